/* One walk over the state serves for saving and for hashing, so neither can miss what the other
   holds. */
#ifndef DEEM_SNAPSHOT_WRITER_H
#define DEEM_SNAPSHOT_WRITER_H

#include "snapshot/format.h"

typedef struct deem_saver {
    deem_reasoner *reasoner;
    const char *function;
    unsigned char *buffer;
    uint64_t capacity; /* 0 while hashing */
    uint64_t size;     /* goes on counting past the capacity */
    uint64_t hash;
    bool hashing;
    uint32_t flags;    /* of the header */
    deem_result error; /* the first, which has been recorded */
} deem_saver;

DEEM_ALWAYS_INLINE void deem_save_number(deem_saver *saver, uint64_t value, size_t width) {
    uint64_t at = saver->size;
    saver->size = at + width;
    if (at + width <= saver->capacity) {
        deem_little_store(saver->buffer + at, value, width);
    } else if (saver->hashing) {
        saver->hash = deem_snapshot_fold(saver->hash, value);
    }
}

/* Their count is not written. */
void deem_save_bytes(deem_saver *saver, const void *bytes, size_t size);

void deem_save_agent(deem_saver *saver, const deem_agent_slot *slot);

#endif
