/* The faults of one load, each with its place. */
#ifndef DEEM_BASE_FAULTS_H
#define DEEM_BASE_FAULTS_H

#include "base/arena.h"
#include "base/compiler.h"
#include "base/text.h"
#include <deem/model.h>

enum {
    DEEM_MAX_FAULTS = 100
};

typedef struct deem_place {
    const char *file;
    uint32_t line;
    uint32_t column;
} deem_place;

/* A run of a file's bytes, as they were saved: a byte-order mark and both bytes of a CRLF count,
   and in UTF-16 a digit takes two. No value is empty, so a length of 0 can stand for none. */
typedef struct deem_span {
    uint32_t offset;
    uint32_t length;
} deem_span;

typedef struct deem_faults {
    deem_arena arena;
    deem_fault *items; /* room for DEEM_MAX_FAULTS, taken when the first is added */
    size_t count;
    bool overflowed;    /* more were found than are kept */
    bool out_of_memory; /* set by whoever ran short, in the list or in the load */
} deem_faults;

void deem_faults_init(deem_faults *faults, const deem_allocator *allocator);
void deem_faults_free(deem_faults *faults);
void deem_faults_clear(deem_faults *faults);

/* Each copies the file's name, makes both it and the message printable, and drops an exact repeat.
   Write numbers with deem_number_text(). */
void deem_faults_add(deem_faults *faults, deem_place place, const char *format, ...)
    DEEM_PRINTF(3, 4);
void deem_faults_warn(deem_faults *faults, deem_place place, const char *format, ...)
    DEEM_PRINTF(3, 4);
void deem_faults_add_all(deem_faults *faults, const deem_faults *more);

/* Whether looking for more is pointless. */
static inline bool deem_faults_are_full(const deem_faults *faults) {
    return faults->overflowed || faults->out_of_memory;
}

/* DEEM_ERROR_MEMORY, else DEEM_ERROR_MODEL if any is more than a warning, else DEEM_OK. */
deem_result deem_faults_result(const deem_faults *faults);

/* Orders them by file, as first met, then by line and column. */
void deem_faults_sort(deem_faults *faults);

/* Appends "FILE:LINE:COLUMN: message" for each, with a line break between them, and says if some
   were left out. */
void deem_faults_write(const deem_faults *faults, deem_text *text);

#endif
