/* Trees whose names are a slip away from a leaf's. */
#include "base/hash.h"
#include "base/nearest.h"
#include "lint/review.h"

enum {
    SHORTEST_SLIP = 3 /* any two shorter names are close, so that means nothing */
};

void deem_review_note_leaf(deem_review *review, const deem_leaf *leaf, const deem_place *place) {
    deem_map_value *use = deem_review_memo(review, DEEM_MEMO_LEAF_USE, leaf, 0);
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

static void warn_of_near_name(deem_review *review, const deem_tree *tree, const char *name) {
    const deem_leaf *leaf = deem_registry_leaf(review->registry, deem_hash_text(name));
    const deem_map_value *use = deem_review_memo(review, DEEM_MEMO_LEAF_USE, leaf, 0);
    const deem_place *place = use && use->constant ? use->constant : &tree->nodes->place;
    deem_faults_warn(review->faults, *place,
                     "the tree \"%s\" is one letter away from the leaf \"%s\"; correct the name if "
                     "that is a slip, or else rename one",
                     tree->name, name);
}

static void review_tree_name(deem_review *review, const deem_tree *tree) {
    const deem_array *leaves = &review->registry->names[DEEM_NAME_LEAF];
    size_t length = strlen(tree->name);
    for (size_t i = 0;
         length >= SHORTEST_SLIP && i < leaves->count && !deem_faults_are_full(review->faults) &&
         deem_review_afford(review, 1 + length / 8);
         i++) {
        const char *leaf = ((const char *const *)leaves->items)[i];
        if (deem_edit_distance(tree->name, leaf, 1) == 1 &&
            !differ_only_in_digits(tree->name, leaf)) {
            warn_of_near_name(review, tree, leaf);
        }
    }
}

void deem_review_tree_names(deem_review *review) {
    for (size_t i = 0; i < review->model->tree_count; i++) {
        review_tree_name(review, review->model->trees[i]);
    }
}
