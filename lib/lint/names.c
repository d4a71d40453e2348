/* Trees whose names are a slip away from a leaf's. */
#include "base/hash.h"
#include "base/nearest.h"
#include "lint/lint.h"

enum {
    SHORTEST_SLIP = 3 /* any two shorter names are close, so that means nothing */
};

void deem_lint_note_leaf(deem_lint *lint, const deem_leaf *leaf, const deem_place *place) {
    deem_map_value *use = deem_lint_memo(lint, DEEM_MEMO_LEAF_USE, leaf, 0);
    if (use && !use->constant) {
        use->constant = place;
    }
}

/* Such as "attack", "attack1" and "attack2", which are numbered on purpose. */
static bool differ_only_in_digits(const char *one, const char *other) {
    for (;; one++, other++) {
        one += strspn(one, "0123456789");
        other += strspn(other, "0123456789");
        if (*one != *other || !*one) {
            return *one == *other;
        }
    }
}

static void warn_of_near_name(deem_lint *lint, const deem_tree *tree, const char *name) {
    const deem_leaf *leaf = deem_registry_leaf(lint->registry, deem_hash_text(name));
    const deem_map_value *use = deem_lint_memo(lint, DEEM_MEMO_LEAF_USE, leaf, 0);
    const deem_place *place = use && use->constant ? use->constant : &tree->nodes->place;
    deem_faults_warn(lint->faults, *place,
                     "the tree \"%s\" is one letter away from the leaf \"%s\"; correct the name if "
                     "that is a slip, or else rename one",
                     tree->name, name);
}

static void lint_tree_name(deem_lint *lint, const deem_tree *tree) {
    const deem_array *leaves = &lint->registry->names[DEEM_NAME_LEAF];
    size_t length = strlen(tree->name);
    for (size_t i = 0;
         length >= SHORTEST_SLIP && i < leaves->count && !deem_faults_are_full(lint->faults) &&
         deem_lint_may_spend(lint, 1 + length / 8);
         i++) {
        const char *leaf = ((const char *const *)leaves->items)[i];
        if (deem_edit_distance(tree->name, leaf, 1) == 1 &&
            !differ_only_in_digits(tree->name, leaf)) {
            warn_of_near_name(lint, tree, leaf);
        }
    }
}

void deem_lint_tree_names(deem_lint *lint) {
    for (size_t i = 0; i < lint->model->tree_count; i++) {
        lint_tree_name(lint, lint->model->trees[i]);
    }
}
