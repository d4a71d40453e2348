/* An evenly chosen part of a stream whose length is not known: one text out of each 2^level in a
   row, where the level rises whenever the texts outgrow their budget. Which one of a row is kept
   varies, so that a stream that repeats itself is not seen always at the same point. */
#ifndef TOOLS_REPORT_SAMPLE_H
#define TOOLS_REPORT_SAMPLE_H

#include "base/memory.h"

typedef struct sample_item {
    uint64_t ordinal;
    uint64_t owner;
    char *text;
} sample_item;

/* Set `budget`, in bytes, and zero the rest. */
typedef struct sample {
    size_t budget;
    deem_array items; /* of sample_item, as they were added */
    size_t bytes;
    unsigned level;
    uint64_t met; /* the next ordinal */
} sample;

/* Whether this ordinal is the one of its row. If it is, it also was at every lower level. */
bool sample_chooses(uint64_t ordinal, unsigned level);

/* Copies the text, if the ordinal is chosen. */
void sample_add(sample *self, uint64_t ordinal, uint64_t owner, const char *text);

void sample_drop_owners(sample *self, bool (*is_gone)(const void *user, uint64_t owner),
                        const void *user);

void sample_free(sample *self);

#endif
