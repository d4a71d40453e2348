#include "snapshot/format.h"

enum {
    CHECKSUM_WORD = 8,
    CHECKSUM_BLOCK = 4 * CHECKSUM_WORD
};

/* Four sums, so that the processor need not wait for one multiplication to begin the next. */
typedef struct checksum_lanes {
    uint64_t a, b, c, d;
} checksum_lanes;

static inline checksum_lanes checksum_block(checksum_lanes lanes, const unsigned char *block) {
    return (checksum_lanes){deem_snapshot_fold(lanes.a, deem_little_load(block, 8)),
                            deem_snapshot_fold(lanes.b, deem_little_load(block + 8, 8)),
                            deem_snapshot_fold(lanes.c, deem_little_load(block + 16, 8)),
                            deem_snapshot_fold(lanes.d, deem_little_load(block + 24, 8))};
}

uint64_t deem_snapshot_checksum(const unsigned char *bytes, size_t size) {
    checksum_lanes lanes = {0, 0, 0, 0};
    size_t done = 0;
    for (; size - done >= CHECKSUM_BLOCK; done += CHECKSUM_BLOCK) {
        lanes = checksum_block(lanes, bytes + done);
    }
    unsigned char last[CHECKSUM_BLOCK] = {0};
    memcpy(last, bytes + done, size - done);
    lanes = checksum_block(lanes, last);
    uint64_t sum = deem_snapshot_fold(deem_snapshot_fold(size, lanes.a), lanes.b);
    return deem_snapshot_fold(deem_snapshot_fold(sum, lanes.c), lanes.d);
}

void deem_snapshot_seal(unsigned char *bytes, size_t size) {
    size_t summed = size - DEEM_SNAPSHOT_CHECKSUM_SIZE;
    deem_little_store(bytes + DEEM_SNAPSHOT_LENGTH_OFFSET, size, 8);
    deem_little_store(bytes + summed, deem_snapshot_checksum(bytes, summed), 8);
}

uint32_t deem_slot_of_board(const deem_agents *agents, const deem_blackboard *board,
                            size_t *chunk) {
    if (board->store && board->store->standalone) {
        return DEEM_NO_SLOT;
    }
    deem_agent_slot *const *chunks = agents->chunks.items;
    for (size_t tried = 0; tried < agents->chunks.count; tried++) {
        uintptr_t offset = (uintptr_t)board - (uintptr_t)chunks[*chunk];
        if (offset < DEEM_AGENTS_PER_CHUNK * sizeof(deem_agent_slot)) {
            return (uint32_t)(*chunk * DEEM_AGENTS_PER_CHUNK + offset / sizeof(deem_agent_slot));
        }
        *chunk = *chunk + 1 < agents->chunks.count ? *chunk + 1 : 0;
    }
    return DEEM_NO_SLOT;
}
