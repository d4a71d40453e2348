/* A source: the elements of one load as they were written, each of which is called a draft.

   A source outlives many links, so a draft refers to other definitions by name alone. reader.c
   calls builder.c, which has values.c check each value and complete.c each element as it ends. */
#ifndef DEEM_SOURCE_SOURCE_H
#define DEEM_SOURCE_SOURCE_H

#include "schema/schema.h"

enum {
    DEEM_MOST_LISTED_NUMBERS = 4 /* no key takes a longer list */
};

typedef struct deem_written_number {
    double value;
    deem_span span; /* empty if it did not come from text */
} deem_written_number;

/* A value as it was given. A bool has one number, and so has a choice once it has been checked. */
typedef struct deem_written {
    deem_notation notation;
    const char *text; /* a string, or what messages call a value that is null or other */
    size_t count;
    const deem_written_number *numbers; /* no more than DEEM_MOST_LISTED_NUMBERS are kept */
} deem_written;

static inline bool deem_written_is_formula(const deem_written *value) {
    return value->notation == DEEM_WRITTEN_STRING && value->text[0] == '=';
}

/* One key, or one argument of `args`, with a sound value. */
typedef struct deem_setting {
    struct deem_setting *next;
    const deem_key_rule *key; /* NULL for an argument */
    const char *name;
    deem_place place;
    deem_written value;
} deem_setting;

typedef struct deem_draft {
    deem_element element;
    bool broken;         /* a fault of the whole has been reported, so what it lacks is not */
    uint8_t level;       /* from 1, among nodes or among considerations */
    uint32_t size;       /* how many nodes, members, options, points or arguments it holds itself */
    uint32_t given;      /* a bit for each key that was set, or that a child stands for */
    uint32_t faulty;     /* and for each key whose fault has been reported */
    const char *subject; /* what it defines or names; NULL if that is bad, or sets a key */
    deem_place place;
    deem_setting *settings, *last_setting;
    struct deem_draft *parent, *first, *last, *next;
} deem_draft;

/* The definitions that came from one file. Where several sources hold a file, the link takes its
   definitions from the newest alone, so that all of them may include it. */
typedef struct deem_source_file {
    struct deem_source_file *next;
    const char *path; /* normalised; NULL for definitions that were made in C */
    deem_draft *first, *last;
} deem_source_file;

/* Where a source's JSON comes from, so that it can be read again. */
typedef struct deem_watch {
    deem_arena arena;
    bool is_json;
    bool was_refused; /* the source has an earlier state of these files */
    const void *text; /* NULL for the file that has the source's name */
    size_t size;
    struct deem_logged_file *files; /* what was found at each path that was tried */
} deem_watch;

struct deem_source {
    const deem_allocator *allocator;
    deem_arena arena;
    deem_faults faults;
    const char *name;
    deem_source_file first_file, *last_file;
    bool incomplete; /* part of it could not be read, so unknown names are not reported */
    deem_watch watch;

    /* These serve a load that is under way. */
    bool is_listed;
    deem_source *replacement;

    deem_draft *open;
    size_t skipped;   /* how many refused elements are open inside it; what they hold is ignored */
    uint32_t nodes;   /* so far, in the tree or the option that is open */
    uint32_t members; /* the same for considerations */
    deem_place place; /* of the current call */
    bool located;     /* that place is the caller's */
    uint32_t calls;
    deem_map names; /* of files, so that each is copied once, and of each draft's arguments */
};

/* Reports a fault at the current call. */
#define DEEM_SOURCE_FAULT(source, ...)                                                             \
    deem_faults_add(&(source)->faults, (source)->place, __VA_ARGS__)

/* The allocator must outlive it. NULL if memory is short. */
deem_source *deem_source_new(const deem_allocator *allocator, const char *name);

/* Each is NULL if memory is short, which the source remembers. */
static inline void *deem_source_take(deem_source *source, size_t size) {
    void *taken = deem_arena_take(&source->arena, size);
    source->faults.out_of_memory |= !taken;
    return taken;
}

void *deem_source_keep(deem_source *source, const void *bytes, size_t size);
const char *deem_source_keep_text(deem_source *source, const char *text);
deem_map_value *deem_source_name_entry(deem_source *source, const char *name, const void *owner);

/* Says that the definitions that follow, until the next call, are the whole of this file. */
void deem_source_enter_file(deem_source *source, const char *path);

/* Whether the key has its bit among `bits`, which are those of `given` or of `faulty`. */
bool deem_draft_key_is_among(const deem_draft *draft, const char *key, uint32_t bits);

static inline bool deem_draft_gives(const deem_draft *draft, const char *key) {
    return deem_draft_key_is_among(draft, key, draft->given);
}

/* Nothing should be concluded from a key whose fault has been reported. */
static inline bool deem_draft_is_faulty(const deem_draft *draft, const char *key) {
    return draft->faulty != 0 && deem_draft_key_is_among(draft, key, draft->faulty);
}

/* Whether the key is absent, and no fault that was reported accounts for that. */
static inline bool deem_draft_lacks(const deem_draft *draft, const char *key) {
    return !draft->broken && !deem_draft_key_is_among(draft, key, draft->given | draft->faulty);
}

/* Each gives NULL, or `otherwise`, unless the key has a sound value. */
const deem_setting *deem_draft_setting(const deem_draft *draft, const char *key);
const char *deem_draft_text(const deem_draft *draft, const char *key);
double deem_draft_number(const deem_draft *draft, const char *key, double otherwise);

/* Where the key was set, or else where the draft begins. */
deem_place deem_draft_place(const deem_draft *draft, const char *key);

/* The first child that is this element, or NULL. */
const deem_draft *deem_draft_child(const deem_draft *draft, deem_element element);

/* How many of the children are this element. */
uint32_t deem_draft_count(const deem_draft *draft, deem_element element);

/* The draft after this one in preorder, or NULL at the end of `root`. */
const deem_draft *deem_draft_after(const deem_draft *draft, const deem_draft *root);

/* One of a list's numbers as the model keeps it; 0 past the end. */
static inline float deem_written_float(const deem_written *value, size_t index) {
    return index < value->count ? deem_parameter_of(value->numbers[index].value) : 0;
}

#endif
