#include "agent/slots.h"

/* An allocator's memory need not begin on a cache line, and an agent that straddles three lines
   costs half as much again to visit. The byte before a chunk's first agent says how far in it
   is. */
enum {
    AGENT_CHUNK_ALIGNMENT = 64,
    AGENT_CHUNK_SPAN = DEEM_AGENTS_PER_CHUNK * sizeof(deem_agent_slot),
    AGENT_CHUNK_BYTES = AGENT_CHUNK_SPAN + AGENT_CHUNK_ALIGNMENT
};

/* Makes an array of words long enough for that many bits. */
static bool reserve_bits(deem_array *words, const deem_allocator *allocator, size_t bits) {
    while (words->count * 64 < bits) {
        uint64_t *added = deem_array_push(words, allocator, sizeof *added);
        if (!added) {
            return false;
        }
        *added = 0;
    }
    return true;
}

/* Returns whether any bit of its word is then set. */
static bool set_bit(const deem_array *words, size_t index, bool value) {
    uint64_t *word = (uint64_t *)words->items + index / 64;
    *word = (*word & ~(UINT64_C(1) << index % 64)) | (uint64_t)value << index % 64;
    return *word != 0;
}

/* The bits from that index to the end of its word. */
static uint64_t bits_from(const deem_array *words, size_t index) {
    return ((const uint64_t *)words->items)[index / 64] >> index % 64;
}

static size_t count_low_zeroes(uint64_t bits) {
#if defined(__GNUC__)
    return bits ? (size_t)__builtin_ctzll(bits) : 64;
#else
    size_t count = 0;
    while (count < 64 && !(bits >> count & 1)) {
        count++;
    }
    return count;
#endif
}

static bool add_agent_chunk(deem_agents *agents, const deem_allocator *allocator) {
    size_t index = agents->chunks.count;
    if (!deem_map_reserve(&agents->chunks_by_address, allocator, index + 1) ||
        !reserve_bits(&agents->living[0], allocator, (index + 1) * DEEM_AGENTS_PER_CHUNK) ||
        !reserve_bits(&agents->living[1], allocator, agents->living[0].count)) {
        return false;
    }
    unsigned char *memory = deem_allocate_zeroed(allocator, 1, AGENT_CHUNK_BYTES);
    void **chunk = memory ? deem_array_push(&agents->chunks, allocator, sizeof(void *)) : NULL;
    if (!chunk) {
        deem_release(allocator, memory, AGENT_CHUNK_BYTES);
        return false;
    }
    size_t skipped = AGENT_CHUNK_ALIGNMENT - (uintptr_t)memory % AGENT_CHUNK_ALIGNMENT;
    memory[skipped - 1] = (unsigned char)skipped;
    *chunk = memory + skipped;
    uintptr_t page = (uintptr_t)*chunk / AGENT_CHUNK_SPAN;
    deem_map_insert(&agents->chunks_by_address, allocator, 0, page)->count = index;
    return true;
}

/* Divide memory into pages the size of a chunk. No two chunks begin in one page, and a board lies
   in the page where its chunk begins, or in the next. */
uint32_t deem_agents_owner(const deem_agents *agents, const deem_blackboard *board) {
    void *const *chunks = agents->chunks.items;
    for (uintptr_t back = 0; back < 2; back++) {
        const deem_map_value *chunk = deem_map_find(&agents->chunks_by_address, 0,
                                                    (uintptr_t)board / AGENT_CHUNK_SPAN - back);
        uintptr_t offset = chunk ? (uintptr_t)board - (uintptr_t)chunks[chunk->count] : UINTPTR_MAX;
        if (offset < AGENT_CHUNK_SPAN) {
            return (uint32_t)(chunk->count * DEEM_AGENTS_PER_CHUNK +
                              offset / sizeof(deem_agent_slot));
        }
    }
    return DEEM_NO_SLOT;
}

bool deem_agents_reserve(deem_agents *agents, const deem_allocator *allocator, size_t count) {
    if (count > DEEM_MAX_AGENTS) {
        return false;
    }
    while (agents->chunks.count * DEEM_AGENTS_PER_CHUNK < count) {
        if (!add_agent_chunk(agents, allocator)) {
            return false;
        }
    }
    return true;
}

void deem_agents_put(deem_agents *agents, uint32_t index, const deem_agent_slot *slot) {
    *deem_agents_at(agents, index) = *slot;
    bool is_alive = deem_slot_is_alive(slot);
    if (is_alive != (bits_from(&agents->living[0], index) & 1)) {
        set_bit(&agents->living[1], index / 64, set_bit(&agents->living[0], index, is_alive));
    }
}

size_t deem_agents_list(const deem_agents *agents, size_t *index, size_t end,
                        deem_agent_state **listed, size_t most) {
    size_t count = 0;
    size_t at = *index;
    while (at < end && count < most) {
        uint64_t bits = bits_from(&agents->living[0], at);
        if (bits & 1) {
            size_t stop = at + count_low_zeroes(~bits);
            stop = stop < end ? stop : end;
            stop = stop - at < most - count ? stop : at + most - count;
            deem_agent_slot *slot = deem_agents_at(agents, (uint32_t)at);
            DEEM_UNROLL_LANES
            for (; at < stop; at++) {
                listed[count++] = &slot++->agent;
            }
        } else if (bits) {
            at += count_low_zeroes(bits);
        } else {
            size_t word = at / 64;
            uint64_t later = bits_from(&agents->living[1], word) >> 1;
            at = 64 * (later ? word + 1 + count_low_zeroes(later) : (word | 63) + 1);
        }
    }
    *index = at;
    return count;
}

deem_agent_slot *deem_agents_add(deem_agents *agents, const deem_allocator *allocator) {
    uint32_t index = deem_agents_next_slot(agents);
    uint32_t generation = 0;
    if (agents->first_free) {
        const deem_agent_slot *freed = deem_agents_at(agents, index);
        agents->first_free = freed->waited;
        generation = deem_handle_generation(freed->agent.handle) + 1;
    } else if (deem_agents_reserve(agents, allocator, (size_t)index + 1)) {
        agents->slot_count++;
    } else {
        return NULL;
    }
    deem_agent handle = deem_agent_handle(index, generation);
    deem_agents_put(agents, index,
                    &(deem_agent_slot){.agent = {.handle = handle, .flags = DEEM_AGENT_ALIVE},
                                       .serial = agents->created++});
    agents->alive++;
    return deem_agents_at(agents, index);
}

void deem_agents_remove(deem_agents *agents, deem_agent_slot *slot) {
    deem_agent handle = slot->agent.handle;
    deem_agents_put(agents, deem_handle_slot(handle), &(deem_agent_slot){.agent.handle = handle});
    agents->alive--;
    /* A slot whose generations have run out is retired, so that no handle ever comes round
       again. */
    if (deem_handle_generation(handle) < UINT32_MAX) {
        slot->waited = agents->first_free;
        agents->first_free = deem_handle_slot(handle) + 1;
    }
}

void deem_agents_free(deem_agents *agents, const deem_allocator *allocator) {
    void **chunks = agents->chunks.items;
    for (size_t i = 0; i < agents->chunks.count; i++) {
        unsigned char *first = chunks[i];
        deem_release(allocator, first - first[-1], AGENT_CHUNK_BYTES);
    }
    deem_array_free(&agents->chunks, allocator, sizeof(void *));
    deem_array_free(&agents->living[0], allocator, sizeof(uint64_t));
    deem_array_free(&agents->living[1], allocator, sizeof(uint64_t));
    deem_map_free(&agents->chunks_by_address, allocator);
    *agents = (deem_agents){0};
}
