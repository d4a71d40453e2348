#include "blackboard/board.h"
#include "base/compiler.h"
#include "base/hash.h"
#include "base/memory.h"

enum {
    BOARD_FIRST_CAPACITY = 4,
    BOARD_MOST_CAPACITY = 1 << 26, /* so that its bytes fit in 32 bits */
    BOARD_STAGED_ON_STACK = 16
};

/* --- Room. The capacity is a power of two. The index has twice as many slots, each holding the
   position of an entry plus 1, or 0. An erased entry keeps its slot until the board is packed.
   --- */

static size_t board_index_slots(uint32_t capacity) {
    return capacity > DEEM_BOARD_SCANNED ? (size_t)capacity * 2 : 0;
}

static size_t board_bytes(uint32_t capacity) {
    return capacity * sizeof(deem_entry) + board_index_slots(capacity) * sizeof(uint32_t);
}

static uint32_t *board_index(const deem_blackboard *board) {
    return (uint32_t *)(board->entries + board->capacity);
}

/* The slot of the key's living entry, or the empty one where it would go. */
static uint32_t *board_probe(const deem_blackboard *board, uint64_t key) {
    uint32_t *index = board_index(board);
    size_t mask = (size_t)board->capacity * 2 - 1;
    size_t slot = (size_t)deem_hash_mix(key) & mask;
    for (; index[slot]; slot = (slot + 1) & mask) {
        const deem_entry *entry = &board->entries[index[slot] - 1];
        if (entry->key == key && entry->value.type != DEEM_TYPE_NONE) {
            break;
        }
    }
    return &index[slot];
}

const deem_entry *deem_board_find_indexed(const deem_blackboard *board, uint64_t key) {
    uint32_t position = *board_probe(board, key);
    return position ? &board->entries[position - 1] : NULL;
}

static deem_value *board_own_value(deem_blackboard *board, uint64_t key) {
    const deem_entry *entry = deem_board_find(board, key);
    return entry ? &board->entries[entry - board->entries].value : NULL;
}

static void board_forget_entries(deem_blackboard *board) {
    board->used = 0;
    if (board->capacity > DEEM_BOARD_SCANNED) {
        memset(board_index(board), 0, board_index_slots(board->capacity) * sizeof(uint32_t));
    }
}

/* The keys are new to the board, and it has room. Skips any of DEEM_TYPE_NONE. */
static void board_append(deem_blackboard *board, const deem_entry *entries, size_t count) {
    uint32_t used = board->used;
    for (size_t i = 0; i < count; i++) {
        if (entries[i].value.type != DEEM_TYPE_NONE) {
            board->entries[used++] = entries[i];
        }
    }
    if (board->capacity > DEEM_BOARD_SCANNED) {
        for (uint32_t i = board->used; i < used; i++) {
            *board_probe(board, board->entries[i].key) = i + 1;
        }
    }
    board->used = used;
}

/* Packs the living entries, into new memory if `needed` entries would not fit in the old. */
static bool board_repack(deem_blackboard *board, size_t needed) {
    deem_blackboard old = *board;
    if (needed > board->capacity) {
        uint32_t capacity = BOARD_FIRST_CAPACITY;
        while (capacity < needed && capacity < BOARD_MOST_CAPACITY) {
            capacity *= 2;
        }
        deem_entry *entries = capacity < needed
                                  ? NULL
                                  : deem_allocate(&board->store->allocator, board_bytes(capacity));
        if (!entries) {
            return false;
        }
        board->entries = entries;
        board->capacity = capacity;
    }
    board_forget_entries(board);
    board_append(board, old.entries, old.used);
    if (board->entries != old.entries) {
        deem_release(&board->store->allocator, old.entries, board_bytes(old.capacity));
    }
    return true;
}

static bool board_reserve(deem_blackboard *board, size_t extra) {
    if (extra <= board->capacity - board->used) {
        return true;
    }
    size_t living = 0;
    for (uint32_t i = 0; i < board->used; i++) {
        living += board->entries[i].value.type != DEEM_TYPE_NONE;
    }
    /* With no slack, a full board that erases and adds by turns would be packed every time. */
    size_t slack = board->capacity > DEEM_BOARD_SCANNED ? living / 4 : 0;
    return board_repack(board, living + extra + slack);
}

/* --- Strings and bytes, each in a block of its own --- */

static size_t board_block_bytes(const deem_value *value) {
    return value->more.size ? value->more.size : 1;
}

/* Points a borrowed value at a copy of its bytes, if it has any. */
static bool board_adopt(const deem_blackboard *board, deem_value *value) {
    if (!deem_value_has_bytes(value)) {
        return true;
    }
    void *block = deem_allocate(&board->store->allocator, board_block_bytes(value));
    if (!block) {
        return false;
    }
    if (value->more.size) {
        memcpy(block, value->as.bytes, value->more.size);
    }
    value->as.pointer = block;
    return true;
}

static void board_drop(const deem_blackboard *board, const deem_value *value) {
    if (DEEM_UNLIKELY(deem_value_has_bytes(value))) {
        deem_release(&board->store->allocator, value->as.pointer, board_block_bytes(value));
    }
}

static void board_drop_all(const deem_blackboard *board, const deem_entry *entries, size_t count) {
    for (size_t i = 0; i < count; i++) {
        board_drop(board, &entries[i].value);
    }
}

/* Writing such a value again needs no memory, and leaves lent pointers good. */
static bool board_has_same_bytes(const deem_value *held, const deem_value *value) {
    return held && deem_value_has_bytes(value) && held->type == value->type &&
           held->more.size == value->more.size &&
           (!value->more.size || memcmp(held->as.bytes, value->as.bytes, value->more.size) == 0);
}

/* --- Removing --- */

void deem_board_free(deem_blackboard *board) {
    if (!board->entries) {
        return;
    }
    board_drop_all(board, board->entries, board->used);
    deem_release(&board->store->allocator, board->entries, board_bytes(board->capacity));
    board->entries = NULL;
    board->used = 0;
    board->capacity = 0;
}

void deem_board_clear(deem_blackboard *board) {
    board_drop_all(board, board->entries, board->used);
    board_forget_entries(board);
}

bool deem_board_erase(deem_blackboard *board, uint64_t key) {
    deem_value *held = board_own_value(board, key);
    if (!held) {
        return false;
    }
    board_drop(board, held);
    held->type = DEEM_TYPE_NONE;
    return true;
}

/* --- Writing --- */

/* Takes the entry over, bytes and all. `held` is the key's present value; with none, there is
   room. */
static void board_commit(deem_blackboard *board, deem_value *held, const deem_entry *entry) {
    if (held) {
        board_drop(board, held);
        *held = entry->value;
    } else {
        board_append(board, entry, 1);
    }
}

bool deem_board_put(deem_blackboard *board, uint64_t key, const deem_value *value) {
    deem_value *held = board_own_value(board, key);
    deem_entry entry = {key, *value};
    if (board_has_same_bytes(held, value)) {
        return true;
    }
    if (!board_adopt(board, &entry.value)) {
        return false;
    }
    if (!held && !board_reserve(board, 1)) {
        board_drop(board, &entry.value);
        return false;
    }
    board_commit(board, held, &entry);
    return true;
}

/* Does all that can fail before it changes anything. `staged` has room for `count`. */
static bool board_put_staged(deem_blackboard *board, const deem_entry *entries, size_t count,
                             deem_entry *staged) {
    size_t changes = 0;
    size_t additions = 0;
    for (size_t i = 0; i < count; i++) {
        const deem_value *held = board_own_value(board, entries[i].key);
        if (entries[i].value.type == DEEM_TYPE_NONE ||
            board_has_same_bytes(held, &entries[i].value)) {
            continue;
        }
        staged[changes] = entries[i];
        if (!board_adopt(board, &staged[changes].value)) {
            board_drop_all(board, staged, changes);
            return false;
        }
        changes++;
        additions += !held;
    }
    if (!board_reserve(board, additions)) {
        board_drop_all(board, staged, changes);
        return false;
    }
    for (size_t i = 0; i < changes; i++) {
        board_commit(board, board_own_value(board, staged[i].key), &staged[i]);
    }
    return true;
}

DEEM_NOINLINE static bool board_put_any(deem_blackboard *board, const deem_entry *entries,
                                        size_t count) {
    deem_entry few[BOARD_STAGED_ON_STACK];
    if (count <= BOARD_STAGED_ON_STACK) {
        return board_put_staged(board, entries, count, few);
    }
    deem_entry *many = deem_allocate(&board->store->allocator, count * sizeof *many);
    bool done = many && board_put_staged(board, entries, count, many);
    deem_release(&board->store->allocator, many, count * sizeof *many);
    return done;
}

static bool board_is_plain_value(const deem_value *value) {
    return value->type != DEEM_TYPE_NONE && !deem_value_has_bytes(value);
}

/* Whether the board begins with these keys, and no bytes are involved. */
static bool board_begins_with(const deem_blackboard *board, const deem_entry *entries,
                              size_t count) {
    if (count > board->used) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        const deem_entry *held = &board->entries[i];
        if (held->key != entries[i].key || !board_is_plain_value(&held->value) ||
            !board_is_plain_value(&entries[i].value)) {
            return false;
        }
    }
    return true;
}

/* For a board with no memory yet, and few enough entries to be scanned. */
static bool board_fill(deem_blackboard *board, const deem_entry *entries, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (DEEM_UNLIKELY(!board_is_plain_value(&entries[i].value))) {
            return board_put_any(board, entries, count);
        }
    }
    uint32_t capacity = count <= BOARD_FIRST_CAPACITY ? BOARD_FIRST_CAPACITY : DEEM_BOARD_SCANNED;
    board->entries = deem_allocate(&board->store->allocator, board_bytes(capacity));
    if (!board->entries) {
        return false;
    }
    /* For so few bytes GCC turns memcpy into a string instruction, which is slow to start. */
    DEEM_UNROLL_LANES
    for (size_t i = 0; i < DEEM_BOARD_SCANNED; i++) {
        if (i < count) {
            board->entries[i] = entries[i];
        }
    }
    board->used = (uint32_t)count;
    board->capacity = capacity;
    return true;
}

bool deem_board_put_all(deem_blackboard *board, const deem_entry *entries, size_t count) {
    if (count == 0) {
        return true;
    }
    if (board->capacity == 0 && count <= DEEM_BOARD_SCANNED) {
        return board_fill(board, entries, count);
    }
    if (board_begins_with(board, entries, count)) {
        memmove(board->entries, entries, count * sizeof *entries);
        return true;
    }
    return board_put_any(board, entries, count);
}

static DEEM_NOINLINE void board_refill_slowly(deem_blackboard *board, const deem_entry *entries,
                                              size_t count) {
    board_drop_all(board, board->entries, board->used);
    board_forget_entries(board);
    board_append(board, entries, count);
}

/* Most often there are as many entries as before, with no bytes to drop and no index to make. */
void deem_board_refill(deem_blackboard *board, const deem_entry *entries, size_t count) {
    deem_entry *own = board->entries;
    size_t done = 0;
    if (DEEM_LIKELY(board->used == count && board->capacity <= DEEM_BOARD_SCANNED)) {
        for (; done < count && !deem_value_has_bytes(&own[done].value); done++) {
            own[done] = entries[done];
        }
        if (done == count) {
            return;
        }
    }
    board_refill_slowly(board, entries, count);
}
