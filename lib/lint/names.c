/* Definitions whose names are a slip away from one that the game has registered. */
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

static void warn_of_near_name(deem_lint *lint, deem_name_kind kind, const char *defined,
                              const char *registered, const deem_place *place) {
    bool is_leaf = kind == DEEM_NAME_LEAF;
    const deem_leaf *leaf =
        is_leaf ? deem_registry_leaf(lint->registry, deem_hash_text(registered)) : NULL;
    const deem_map_value *use = leaf ? deem_lint_memo(lint, DEEM_MEMO_LEAF_USE, leaf, 0) : NULL;
    place = use && use->constant ? use->constant : place;
    deem_faults_warn(lint->faults, *place,
                     "the %s \"%s\" is one letter away from the %s \"%s\"; correct the name if "
                     "that is a slip, or else rename one",
                     is_leaf ? "tree" : "named input", defined, is_leaf ? "leaf" : "game's input",
                     registered);
}

void deem_lint_defined_name(deem_lint *lint, deem_name_kind kind, const char *name,
                            const deem_place *place) {
    const deem_array *names = &lint->registry->names[kind];
    size_t length = strlen(name);
    for (size_t i = 0;
         length >= SHORTEST_SLIP && i < names->count && !deem_faults_are_full(lint->faults) &&
         deem_lint_may_spend(lint, 1 + length / 8);
         i++) {
        const char *registered = ((const char *const *)names->items)[i];
        if (deem_edit_distance(name, registered, 1) == 1 &&
            !differ_only_in_digits(name, registered)) {
            warn_of_near_name(lint, kind, name, registered, place);
        }
    }
}
