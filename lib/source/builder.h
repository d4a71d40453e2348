/* The inside of a source, shared by the files that fill it and the one that links it. */
#ifndef DEEM_SOURCE_BUILDER_H
#define DEEM_SOURCE_BUILDER_H

#include "base/map.h"
#include "schema/wording.h"
#include "source/draft.h"
#include "source/source.h"

/* The definitions that follow one call of deem_source_enter_file(). */
typedef struct deem_section {
    struct deem_section *next;
    const char *path; /* or NULL */
    deem_draft *first;
    deem_draft *last;
} deem_section;

struct deem_source {
    const deem_allocator *allocator;
    deem_arena arena;
    deem_faults faults;
    const char *name;
    deem_section first_section;
    deem_section *section;
    bool incomplete;

    deem_draft *open;
    size_t skipped;   /* how many refused elements are open inside it; what they hold is ignored */
    uint32_t nodes;   /* so far, in the tree or the option in hand */
    uint32_t members; /* the same for considerations */
    deem_place place; /* of the call in hand */
    bool located;     /* that place is the caller's */
    uint32_t calls;
    deem_map files; /* so that each file's name is copied once */
};

/* A value on its way to a key. */
typedef struct deem_offer {
    enum {
        DEEM_OFFER_BOOL,
        DEEM_OFFER_NUMBER,
        DEEM_OFFER_NUMBERS,
        DEEM_OFFER_STRING,
        DEEM_OFFER_UNFIT /* `text` says what it is */
    } kind;
    bool flag;
    const double *numbers;
    size_t count;
    const char *text;
} deem_offer;

/* Counts a call. False if there is no source, or no point in going on with it. */
bool deem_source_accept_call(deem_source *source);

/* Each is NULL if memory is short, which the source remembers. What is taken is zeroed. */
void *deem_source_take(deem_source *source, size_t size);
const char *deem_source_keep_text(deem_source *source, const char *text);

/* Reports a fault at the call in hand. */
#define DEEM_SOURCE_FAULT(source, ...)                                                             \
    deem_faults_add(&(source)->faults, (source)->place, __VA_ARGS__)

/* Whether the open element has room for this one, which is then counted in; if not, says why. */
bool deem_source_admit(deem_source *source, deem_element element);

/* Sets a key of the open element, or reports why not. */
void deem_source_apply(deem_source *source, const deem_key_rule *rule, const deem_offer *offer);
void deem_source_add_argument(deem_source *source, const char *name, const deem_offer *offer);

/* Each reports what is wrong with a value, which messages call `what`, or returns true. */
bool deem_source_read_value(deem_source *source, const deem_key_rule *rule, const deem_offer *offer,
                            deem_setting *setting);
bool deem_source_check_name(deem_source *source, const char *what, const char *name);
bool deem_source_check_finite(deem_source *source, const char *what, const deem_offer *offer);

/* What messages call a key, and a value. */
deem_words deem_key_label(const deem_key_rule *rule);
deem_words deem_offer_label(const deem_offer *offer);

/* Each checks what only the whole of an element can show, as it ends. */
void deem_source_finish(deem_source *source, deem_draft *draft);
void deem_source_finish_curve(deem_source *source, deem_draft *curve);
void deem_source_finish_arguments(deem_source *source, deem_draft *args);

/* Reports a key that is absent for no reason that was given already. */
void deem_source_require(deem_source *source, deem_draft *draft, deem_field field,
                         const char *message);

#endif
