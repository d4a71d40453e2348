/* A source's elements as they were written, with each key checked by itself. A source outlives many
   links, so drafts refer to other definitions by name alone. */
#ifndef DEEM_SOURCE_DRAFT_H
#define DEEM_SOURCE_DRAFT_H

#include "base/faults.h"
#include "blackboard/value.h"
#include "schema/keys.h"

/* One key with a sound value. */
typedef struct deem_setting {
    struct deem_setting *next;
    deem_place place;
    deem_field field;
    uint32_t count; /* of `numbers` */
    union {
        bool flag;
        double number;
        float numbers[4];
        const char *text;
        unsigned choice;
    } as;
} deem_setting;

typedef struct deem_argument {
    struct deem_argument *next;
    const char *name;
    deem_place place;
    deem_entry entry;
} deem_argument;

typedef struct deem_draft {
    deem_element element;
    bool broken;     /* a fault of it has been reported, so what it lacks is not */
    uint8_t level;   /* from 1, among nodes or among considerations */
    uint32_t size;   /* how many nodes, members, options or points it holds itself */
    uint32_t extras; /* how many gates or arguments */
    /* The name that it defines or stands for; NULL if that is bad. Other subjects are settings. */
    const char *subject;
    deem_place place;
    uint64_t given;   /* a bit for each field that was set, or that a child stands for */
    uint64_t excused; /* and for each whose fault has been reported */
    deem_setting *settings;
    deem_argument *arguments; /* by rising key, once it has ended */
    struct deem_draft *parent;
    struct deem_draft *first;
    struct deem_draft *last;
    struct deem_draft *next;
} deem_draft;

static inline uint64_t deem_field_bit(deem_field field) {
    return UINT64_C(1) << field;
}

static inline bool deem_draft_gives(const deem_draft *draft, deem_field field) {
    return (draft->given & deem_field_bit(field)) != 0;
}

/* Whether a fault of this key has been reported, so that nothing should be concluded from it. */
static inline bool deem_draft_doubts(const deem_draft *draft, deem_field field) {
    return (draft->excused & deem_field_bit(field)) != 0;
}

/* Whether the key is absent, and no fault that was reported accounts for that. */
static inline bool deem_draft_lacks(const deem_draft *draft, deem_field field) {
    return !draft->broken && !deem_draft_gives(draft, field) && !deem_draft_doubts(draft, field);
}

static inline bool deem_element_is_member(deem_element element) {
    return element == DEEM_ELEMENT_CONSIDERATION || element == DEEM_ELEMENT_GROUP ||
           element == DEEM_ELEMENT_REFERENCE;
}

/* NULL unless the key has a sound value. */
const deem_setting *deem_draft_setting(const deem_draft *draft, deem_field field);
const char *deem_draft_text(const deem_draft *draft, deem_field field);

/* Each gives `otherwise` unless the key has a sound value. */
bool deem_draft_flag(const deem_draft *draft, deem_field field, bool otherwise);
double deem_draft_number(const deem_draft *draft, deem_field field, double otherwise);
float deem_draft_float(const deem_draft *draft, deem_field field, float otherwise);
unsigned deem_draft_choice(const deem_draft *draft, deem_field field, unsigned otherwise);

/* Where the key was set, or else where the draft begins. */
deem_place deem_draft_place(const deem_draft *draft, deem_field field);

/* The draft after this one in preorder, or NULL at the end of `root`. */
const deem_draft *deem_draft_after(const deem_draft *draft, const deem_draft *root);

/* A number that is finite as a float, as one. A subnormal is 0, as it is under flush-to-zero. */
float deem_parameter_of(double number);

#endif
