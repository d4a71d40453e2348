/* Marks: each says what one recorded decision should have been. docs/command.md gives the file. */
#ifndef TOOLS_FIT_MARKS_H
#define TOOLS_FIT_MARKS_H

#include "json/document.h"

typedef enum mark_origin {
    MARK_FROM_FILE,
    MARK_FROM_GAME,
    MARK_FROM_SCENARIO
} mark_origin;

typedef struct choice_mark {
    mark_origin origin;
    deem_place place;
    deem_span span; /* of a mark in a file */
    /* Each is a label or an option's name, or NULL. With neither, nothing should be chosen. */
    const char *want;
    const char *avoid;

    /* The decision that it names. */
    uint64_t tick;
    uint64_t agent;
    uint64_t trace;         /* from 1, counting every header */
    const char *trace_path; /* in place of that number; or NULL */
    const char *inner;      /* the profile of an inner decision, or NULL */

    const char *why_unmet; /* once that is known */
    bool is_blocked;       /* no number can meet it, so the search leaves it out */
} choice_mark;

/* Whether the mark is met by this choice. Both names are NULL if nothing is chosen. */
bool mark_allows(const choice_mark *mark, const char *option, const char *label);

/* Whether `name`, which may be NULL, is that option's or that label. */
bool mark_names(const char *name, const char *option, const char *label);

/* Takes the object's "agent", as a trace writes one. False if it has none such. */
bool mark_read_agent(choice_mark *mark, const deem_json *object);

/* Whether its `trace_path` is this path, or the end of it. */
bool mark_names_trace(const choice_mark *mark, const char *path);

/* Of a mark that an edit leaves unmet. */
const char *mark_why_unmet(const choice_mark *mark);

/* Appends what it asks for, such as "want patrol". */
void mark_add_words(const choice_mark *mark, deem_text *text);

/* marks_file.c: adds a file's marks to an array of choice_mark, with their texts in the arena, and
   adds all that is wrong with the file to `faults`. The path is borrowed. */
void marks_read_file(const char *path, deem_array *marks, deem_arena *arena, deem_faults *faults);

/* The same, from these bytes. */
void marks_read_bytes(const char *path, const void *bytes, size_t size, deem_array *marks,
                      deem_arena *arena, deem_faults *faults);

#endif
