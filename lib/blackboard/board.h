/* The inside of a blackboard, so that agents and instances can hold one by value. */
#ifndef DEEM_BLACKBOARD_BOARD_H
#define DEEM_BLACKBOARD_BOARD_H

#include "base/map.h"
#include "blackboard/value.h"

/* Where a family of boards gets its memory. */
typedef struct deem_store {
    deem_allocator allocator;
    deem_map *children; /* which of its boards have which as their parent; NULL if standalone */
    bool frozen;        /* the public functions refuse changes */
    bool standalone;    /* it belongs to one board from deem_blackboard_create() */
} deem_store;

/* Up to this capacity a board is scanned; above it, a hash index follows the entries. */
enum {
    DEEM_BOARD_SCANNED = 8
};

struct deem_blackboard {
    deem_entry *entries; /* in order of insertion; an erased one stays as DEEM_TYPE_NONE for now */
    const deem_blackboard *parent;
    const deem_store *store;
    uint32_t used;
    uint32_t capacity;
};

static inline void deem_board_init(deem_blackboard *board, const deem_store *store) {
    *board = (deem_blackboard){.store = store};
}

/* Gives back all its memory, and leaves it empty and usable. */
void deem_board_free(deem_blackboard *board);

/* Empties it, keeping the room for its entries. */
void deem_board_clear(deem_blackboard *board);

const deem_entry *deem_board_find_indexed(const deem_blackboard *board, uint64_t key);

/* This board's own entry, or NULL. */
static inline const deem_entry *deem_board_find(const deem_blackboard *board, uint64_t key) {
    if (board->capacity > DEEM_BOARD_SCANNED) {
        return deem_board_find_indexed(board, key);
    }
    for (uint32_t i = 0; i < board->used; i++) {
        const deem_entry *entry = &board->entries[i];
        if (entry->key == key && entry->value.type != DEEM_TYPE_NONE) {
            return entry;
        }
    }
    return NULL;
}

/* The value here or in a parent, or NULL. */
static inline const deem_value *deem_board_read(const deem_blackboard *board, uint64_t key) {
    for (; board; board = board->parent) {
        const deem_entry *entry = deem_board_find(board, key);
        if (entry) {
            return &entry->value;
        }
    }
    return NULL;
}

/* False if this board has no such key. No other entry moves. */
bool deem_board_erase(deem_blackboard *board, uint64_t key);

/* Copies the value, and any bytes, which may be the board's own. False if memory is short. */
bool deem_board_put(deem_blackboard *board, uint64_t key, const deem_value *value);

/* Writes entries with distinct keys over the board, all or nothing, skipping any of DEEM_TYPE_NONE.
   An instance that starts fills an empty board this way, and every decision that keeps one writes
   the same keys in the same order again, so both are quick. */
bool deem_board_put_all(deem_blackboard *board, const deem_entry *entries, size_t count);

/* Whether it has room for that many entries, and not so much more that keeping it would be a waste
   of memory, and of the time that clearing its index takes. */
static inline bool deem_board_suits(const deem_blackboard *board, size_t count) {
    return count <= board->capacity &&
           (board->capacity <= DEEM_BOARD_SCANNED || board->capacity / 4 <= count);
}

/* Makes it hold just these entries, for which it has room. Their keys are distinct, and their
   values have no bytes. */
void deem_board_refill(deem_blackboard *board, const deem_entry *entries, size_t count);

/* --- parents.c. A board of a reasoner is listed under its parent if that is of the same reasoner,
   so that it can lose the parent when that goes. --- */

/* Makes room to list that many more children. False if memory is short. */
bool deem_store_reserve_children(const deem_store *store, size_t count);

/* False, with nothing changed, if memory is short. */
bool deem_board_set_parent(deem_blackboard *board, const deem_blackboard *parent);

/* Lists a board whose `parent` was written directly, in room that was reserved. */
void deem_board_list_as_child(deem_blackboard *board);

/* Takes a board that is about to go out of the lists, and gives its children `successor` for a
   parent, which may be NULL. */
void deem_board_leave_family(deem_blackboard *board, const deem_blackboard *successor);

/* Leaves a board that a reasoner owns with no parent and no children. */
static inline void deem_board_part_from_family(deem_blackboard *board) {
    if (board->store->children->count > 0) {
        deem_board_leave_family(board, NULL);
    }
    board->parent = NULL;
}

/* For the end of a board that a reasoner owns. */
static inline void deem_board_destroy(deem_blackboard *board) {
    deem_board_part_from_family(board);
    if (board->entries) {
        deem_board_free(board);
    }
}

#endif
