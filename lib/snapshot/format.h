/* What writing and reading a snapshot agree on. docs/snapshots.md gives the layout. */
#ifndef DEEM_SNAPSHOT_FORMAT_H
#define DEEM_SNAPSHOT_FORMAT_H

#include "base/hash.h"
#include "reasoner/rebind.h"

#define DEEM_SNAPSHOT_MAGIC UINT64_C(0x50414e534d454544) /* "DEEMSNAP" */

enum {
    DEEM_SNAPSHOT_VERSION = 1,
    DEEM_SNAPSHOT_HEADER_SIZE = 24,
    DEEM_SNAPSHOT_LENGTH_OFFSET = 16,
    DEEM_SNAPSHOT_CHECKSUM_SIZE = 8
};

/* The flags of the header. */
enum {
    DEEM_SAVED_ONE_AGENT = 1 << 0,
    DEEM_SAVED_POINTERS = 1 << 1,
    DEEM_SAVED_HEADER_FLAGS = (1 << 2) - 1
};

enum {
    DEEM_CHUNK_PROFILES = 0x464f5250, /* "PROF" */
    DEEM_CHUNK_REASONER = 0x4e534552, /* "RESN" */
    DEEM_CHUNK_AGENT = 0x544e4741     /* "AGNT" */
};

/* The flags of an agent. */
enum {
    DEEM_SAVED_DUE = 1 << 0,
    DEEM_SAVED_PROFILE_MISSING = 1 << 1,
    DEEM_SAVED_SUCCEEDED = 1 << 2,
    DEEM_SAVED_RUNNING = 1 << 3,
    DEEM_SAVED_USER = 1 << 4,
    DEEM_SAVED_WOKEN =
        1 << 5, /* only for an agent with an inner instance, to whose node it matters */
    DEEM_SAVED_AGENT_FLAGS = (1 << 6) - 1
};

/* Added to the kind of a mark that has what its kind mostly lacks: a failure its `repeats`, or a
   timer its seconds. */
enum {
    DEEM_SAVED_LONG_MARK = 1 << 7
};

/* The flags of an instance. */
enum {
    DEEM_SAVED_ORDER = 1 << 0,
    DEEM_SAVED_CHOSEN_TREE = 1 << 1,
    DEEM_SAVED_LOST = 1 << 2,
    DEEM_SAVED_ILLEGAL = 1 << 3,
    DEEM_SAVED_TERMS = 1 << 4,
    DEEM_SAVED_GAVE_UP_CLAIM = 1 << 5,
    DEEM_SAVED_INSTANCE_FLAGS = (1 << 6) - 1
};

/* An instance ends with a list of these. */
typedef enum deem_saved_part {
    DEEM_PART_END,
    DEEM_PART_FINISH,
    DEEM_PART_INNER,
    DEEM_PART_BOUND_ARGS,
    DEEM_PART_OPTION_ARGS
} deem_saved_part;

typedef enum deem_saved_parent {
    DEEM_PARENT_NONE,
    DEEM_PARENT_OWN_AGENT,
    DEEM_PARENT_OTHER_AGENT, /* in a snapshot of a reasoner, its slot follows */
    DEEM_PARENT_HOST         /* with DEEM_SAVED_POINTERS, its address follows */
} deem_saved_parent;

/* With a constant width, GCC and Clang make one load or store of these. */
static inline uint64_t deem_little_load(const unsigned char *at, size_t width) {
    unsigned char bytes[8] = {0};
    memcpy(bytes, at, width);
    return (uint64_t)bytes[0] | (uint64_t)bytes[1] << 8 | (uint64_t)bytes[2] << 16 |
           (uint64_t)bytes[3] << 24 | (uint64_t)bytes[4] << 32 | (uint64_t)bytes[5] << 40 |
           (uint64_t)bytes[6] << 48 | (uint64_t)bytes[7] << 56;
}

static inline void deem_little_store(unsigned char *at, uint64_t value, size_t width) {
    const unsigned char bytes[8] = {(unsigned char)value,         (unsigned char)(value >> 8),
                                    (unsigned char)(value >> 16), (unsigned char)(value >> 24),
                                    (unsigned char)(value >> 32), (unsigned char)(value >> 40),
                                    (unsigned char)(value >> 48), (unsigned char)(value >> 56)};
    memcpy(at, bytes, width);
}

/* A bijection of either argument while the other is held, so that no change to a single word can
   be lost, however many are folded in after it. */
static inline uint64_t deem_snapshot_fold(uint64_t sum, uint64_t word) {
    return deem_hash_mix((sum + DEEM_GOLDEN_RATIO) ^ word);
}

uint64_t deem_snapshot_checksum(const unsigned char *bytes, size_t size);

/* Fills in the length and the checksum of a snapshot that has room for both. */
void deem_snapshot_seal(unsigned char *bytes, size_t size);

#endif
