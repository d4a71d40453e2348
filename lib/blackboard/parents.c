/* The children of each board form a doubly linked list. Few boards have a parent, so the links are
   kept in a map, by the board's address, and not in the boards. */
#include "blackboard/board.h"

typedef enum family_link {
    FIRST_CHILD,
    NEXT_SIBLING,
    PREVIOUS_SIBLING /* of a first child, its parent */
} family_link;

static deem_blackboard *get_link(const deem_store *store, const void *board, family_link link) {
    const deem_map_value *found = deem_map_find(store->children, (uintptr_t)board, link);
    return found ? found->pointer : NULL;
}

static void set_link(const deem_store *store, const void *board, family_link link, const void *to) {
    if (to) {
        deem_map_insert(store->children, NULL, (uintptr_t)board, link)->constant = to;
    } else {
        deem_map_remove(store->children, (uintptr_t)board, link);
    }
}

/* Each child brings one link that leads to it, and one that leads back. */
bool deem_store_reserve_children(const deem_store *store, size_t count) {
    return deem_map_reserve(store->children, &store->allocator, store->children->count + 2 * count);
}

void deem_board_list_as_child(deem_blackboard *board) {
    const deem_store *store = board->store;
    if (!board->parent || board->parent->store != store) {
        return;
    }
    const deem_blackboard *next = get_link(store, board->parent, FIRST_CHILD);
    set_link(store, board->parent, FIRST_CHILD, board);
    set_link(store, board, PREVIOUS_SIBLING, board->parent);
    if (next) {
        set_link(store, board, NEXT_SIBLING, next);
        set_link(store, next, PREVIOUS_SIBLING, board);
    }
}

/* It never looks at the old parent, which the game may have destroyed already. */
static void change_parent(deem_blackboard *board, const deem_blackboard *parent) {
    const deem_store *store = board->store;
    const deem_blackboard *previous = get_link(store, board, PREVIOUS_SIBLING);
    if (previous) {
        const deem_blackboard *next = get_link(store, board, NEXT_SIBLING);
        set_link(store, board, PREVIOUS_SIBLING, NULL);
        set_link(store, board, NEXT_SIBLING, NULL);
        set_link(store, previous, previous == board->parent ? FIRST_CHILD : NEXT_SIBLING, next);
        if (next) {
            set_link(store, next, PREVIOUS_SIBLING, previous);
        }
    }
    board->parent = parent;
    deem_board_list_as_child(board);
}

bool deem_board_set_parent(deem_blackboard *board, const deem_blackboard *parent) {
    const deem_store *store = board->store;
    /* The board of an agent that is already gone has no store, and is lost at once. */
    parent = parent && parent->store ? parent : NULL;
    if (!store->children) {
        board->parent = parent;
        return true;
    }
    if (parent && parent->store == store && !deem_store_reserve_children(store, 1)) {
        return false;
    }
    change_parent(board, parent);
    return true;
}

void deem_board_leave_family(deem_blackboard *board, const deem_blackboard *successor) {
    change_parent(board, NULL);
    for (deem_blackboard *child; (child = get_link(board->store, board, FIRST_CHILD)) != NULL;) {
        change_parent(child, successor);
    }
}
