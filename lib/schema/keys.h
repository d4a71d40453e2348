/* The keys that each element takes. These tables drive all checking of keys, in files and in C. */
#ifndef DEEM_SCHEMA_KEYS_H
#define DEEM_SCHEMA_KEYS_H

#include "curve/curve.h"
#include <deem/source.h>

/* What a key sets. Elements that spell a key alike share its field. */
typedef enum deem_field {
    DEEM_FIELD_ABOVE,
    DEEM_FIELD_AGENTS,
    DEEM_FIELD_ARGS,
    DEEM_FIELD_AT,
    DEEM_FIELD_AT_LEAST,
    DEEM_FIELD_AT_MOST,
    DEEM_FIELD_BEHAVIOR,
    DEEM_FIELD_BELOW,
    DEEM_FIELD_BLUEPRINT,
    DEEM_FIELD_CLAIM,
    DEEM_FIELD_COMBINE,
    DEEM_FIELD_CONSIDERATIONS,
    DEEM_FIELD_COOLDOWN,
    DEEM_FIELD_CURVE,
    DEEM_FIELD_CUTOFF,
    DEEM_FIELD_DEFAULT,
    DEEM_FIELD_DESCRIPTION,
    DEEM_FIELD_ELSE,
    DEEM_FIELD_EXPONENT,
    DEEM_FIELD_EXTENDS,
    DEEM_FIELD_FAIL,
    DEEM_FIELD_FAILURE_COOLDOWN,
    DEEM_FIELD_INPUT,
    DEEM_FIELD_INTERPOLATION,
    DEEM_FIELD_INTERRUPT,
    DEEM_FIELD_INTERVAL,
    DEEM_FIELD_NAME,
    DEEM_FIELD_ONLY_TO_START,
    DEEM_FIELD_OPTIONS,
    DEEM_FIELD_PERSISTENCE,
    DEEM_FIELD_POINTS,
    DEEM_FIELD_RANGE,
    DEEM_FIELD_RANK,
    DEEM_FIELD_REACTIVE,
    DEEM_FIELD_REQUIRE,
    DEEM_FIELD_RESUME,
    DEEM_FIELD_RESUME_BONUS,
    DEEM_FIELD_SECONDS,
    DEEM_FIELD_SELECT,
    DEEM_FIELD_SLOPE,
    DEEM_FIELD_STOP_FIRST,
    DEEM_FIELD_SUCCEED,
    DEEM_FIELD_THEN,
    DEEM_FIELD_THRESHOLD,
    DEEM_FIELD_TIMES,
    DEEM_FIELD_TOP,
    DEEM_FIELD_TYPE,
    DEEM_FIELD_VALUE,
    DEEM_FIELD_WEIGHT,
    DEEM_FIELD_X_SHIFT,
    DEEM_FIELD_Y_SHIFT
} deem_field;

/* What a key's value must be. */
typedef enum deem_key_form {
    DEEM_FORM_BOOL,
    DEEM_FORM_NUMBER,      /* any that is finite as a float */
    DEEM_FORM_NONNEGATIVE, /* 0 or more */
    DEEM_FORM_POSITIVE,    /* above 0 */
    DEEM_FORM_FRACTION,    /* 0 to 1 */
    DEEM_FORM_INTEGER,     /* whole, within 32 bits with a sign */
    DEEM_FORM_COUNT,       /* whole, 1 or more, within 32 bits */
    DEEM_FORM_RANGE,       /* two numbers that differ */
    DEEM_FORM_POINT,       /* two numbers or four */
    DEEM_FORM_TEXT,
    DEEM_FORM_NAME,
    DEEM_FORM_INPUT,
    DEEM_FORM_CHOICE,
    DEEM_FORM_LIST,   /* of elements; setting it to no numbers says that it is empty */
    DEEM_FORM_ELEMENT /* an element; it cannot be set */
} deem_key_form;

typedef struct deem_key_rule {
    const char *key;
    deem_field field;
    deem_key_form form;
    const char *const *choices; /* ending with NULL, in the order of their enum */
    const char *wanted;         /* what the value must be, where the form does not say it all */
    const char *label;          /* what messages call a key that only C spells; else NULL */
} deem_key_rule;

/* An element's keys, those that hold other elements among them, ending with one whose `key` is
   NULL. The key that gives a node its kind is not listed. NULL if there is no such element. */
const deem_key_rule *deem_keys_of(deem_element element);

/* NULL if the element has no such key. */
const deem_key_rule *deem_key_find(deem_element element, const char *key);

/* Whether a curve of this type takes one of the keys of DEEM_ELEMENT_CURVE. */
bool deem_curve_takes(deem_curve_type type, deem_field field);

/* How a file spells one of the choices of a key. */
const char *deem_choice_name(deem_field field, unsigned choice);

/* For messages: "an option", "a \"sequence\"". */
const char *deem_element_phrase(deem_element element);

static inline bool deem_element_is_node(deem_element element) {
    return element >= DEEM_ELEMENT_DO && element <= DEEM_ELEMENT_COOLDOWN;
}

#endif
