#include "snapshot/format.h"

enum {
    CHECKSUM_BLOCK = 32
};

/* Four sums, so that the processor need not wait for one multiplication to begin the next. */
DEEM_ALWAYS_INLINE void add_checksum_block(uint64_t sums[4], const unsigned char *block) {
    sums[0] = deem_snapshot_fold(sums[0], deem_little_load(block, 8));
    sums[1] = deem_snapshot_fold(sums[1], deem_little_load(block + 8, 8));
    sums[2] = deem_snapshot_fold(sums[2], deem_little_load(block + 16, 8));
    sums[3] = deem_snapshot_fold(sums[3], deem_little_load(block + 24, 8));
}

uint64_t deem_snapshot_checksum(const unsigned char *bytes, size_t size) {
    uint64_t sums[4] = {0};
    size_t done = 0;
    for (; size - done >= CHECKSUM_BLOCK; done += CHECKSUM_BLOCK) {
        add_checksum_block(sums, bytes + done);
    }
    unsigned char last[CHECKSUM_BLOCK] = {0};
    memcpy(last, bytes + done, size - done);
    add_checksum_block(sums, last);
    uint64_t sum = deem_snapshot_fold(deem_snapshot_fold(size, sums[0]), sums[1]);
    return deem_snapshot_fold(deem_snapshot_fold(sum, sums[2]), sums[3]);
}

void deem_snapshot_seal(unsigned char *bytes, size_t size) {
    size_t summed = size - DEEM_SNAPSHOT_CHECKSUM_SIZE;
    deem_little_store(bytes + DEEM_SNAPSHOT_LENGTH_OFFSET, size, 8);
    deem_little_store(bytes + summed, deem_snapshot_checksum(bytes, summed), 8);
}
