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
