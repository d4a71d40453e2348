/* What a model may say: its elements, their keys, and the types of those keys.

   The tables are in tables.c. The builder's checks, the reader of files, the linking of plain keys,
   the fingerprint, the description and curves/model.schema.json all come from them. */
#ifndef DEEM_SCHEMA_SCHEMA_H
#define DEEM_SCHEMA_SCHEMA_H

#include "model/model.h"
#include "schema/wording.h"

/* How a value is written, in a file or in a call. */
typedef enum deem_notation {
    DEEM_WRITTEN_OTHER, /* an object, say, to which no key can be set */
    DEEM_WRITTEN_NULL,
    DEEM_WRITTEN_BOOL,
    DEEM_WRITTEN_NUMBER,
    DEEM_WRITTEN_LIST, /* of numbers, or empty */
    DEEM_WRITTEN_STRING
} deem_notation;

typedef enum deem_key_type {
    DEEM_KEY_BOOL,
    DEEM_KEY_NUMBER,
    DEEM_KEY_NONNEGATIVE,
    DEEM_KEY_POSITIVE,
    DEEM_KEY_FRACTION,
    DEEM_KEY_FACTOR,
    DEEM_KEY_INTEGER,
    DEEM_KEY_COUNT,
    DEEM_KEY_RANGE,
    DEEM_KEY_POINT,
    DEEM_KEY_TEXT,
    DEEM_KEY_NAME,
    DEEM_KEY_INPUT,
    DEEM_KEY_BOARD_KEY,
    DEEM_KEY_CONTEXT_KEY,
    DEEM_KEY_CHOICE,
    DEEM_KEY_VALUE, /* as in `args`, or a formula, or null */
    DEEM_KEY_CHILD,
    DEEM_KEY_CHILD_OR_NAME,
    DEEM_KEY_CHILDREN_OR_NAME,
    DEEM_KEY_CHILDREN /* setting it to no numbers says that there are none */
} deem_key_type;

#define DEEM_FORGIVEN_ROUNDING 1e-6

typedef struct deem_type_rule {
    const char *name;
    deem_notation notation;
    const char *wanted; /* for messages: "a number above 0" */
    double least, most; /* of one number */
    size_t forgiven;    /* how many of its numbers may lie DEEM_FORGIVEN_ROUNDING outside those */
    bool whole;
    bool holds_elements;
} deem_type_rule;

/* The C type of the field that a key fills. A key that has one is called plain. */
typedef enum deem_field_type {
    DEEM_FIELD_NONE,
    DEEM_FIELD_BYTE,
    DEEM_FIELD_INT32,
    DEEM_FIELD_UINT32,
    DEEM_FIELD_FLOAT,
    DEEM_FIELD_DOUBLE
} deem_field_type;

enum {
    DEEM_MOST_KEYS = 32, /* of one element */
    DEEM_HASHED_BY_HAND = -1
};

typedef struct deem_key_rule {
    const char *name;
    deem_key_type type;
    const char *const *choices; /* ending with NULL, in the order of their enum */
    deem_element child; /* what it holds: DO stands for any node, CONSIDERATION for any member */
    uint32_t most;      /* children, or 0 if the key sets no limit */
    uint32_t modes;     /* a bit for each choice of the element's `mode` that has it; 0 for all */

    deem_field_type field;
    size_t offset;         /* of the field, in the struct that the element is linked into */
    double initial;        /* the default; a bool or a choice is a number here */
    bool no_default;       /* `initial` only marks that the key was left out */
    size_t formula_offset; /* of the field for a formula in place of the number; else 0 */

    /* Where the key stands, from 1, in the hash that format 1 stores; never change one. Leave a new
       key at 0: it is then hashed only when it differs from `initial`, so stored hashes hold. */
    int hash_position;

    const char *missing; /* the fault if it is left out; NULL if it is optional */
    const char *wanted;  /* what the value must be, where the type does not say it all */
    const char *label;   /* what messages call a first key, if a file gives only its value */
} deem_key_rule;

typedef enum deem_outcome_bit {
    DEEM_MAY_SUCCEED = 1,
    DEEM_MAY_FAIL = 2,
    DEEM_MAY_RUN = 4,
    DEEM_MAY_END = DEEM_MAY_SUCCEED | DEEM_MAY_FAIL
} deem_outcome_bit;

typedef struct deem_element_rule {
    const char *name;
    const char *phrase;           /* for messages: "an option" */
    const deem_key_rule *keys;    /* ending with one that has no name */
    const deem_key_rule *subject; /* what its subject must be, if that does not set a key */
    const char *mode;             /* the key whose choice decides which other keys it has */
    const char *home;             /* for messages: where it belongs */
    const char *example;
    uint32_t least_nodes, most_nodes; /* among its children */
    const char *too_few;              /* the fault, if "may not be empty" would be wrong */
    unsigned never;                   /* the outcomes that a node of this kind cannot have */
} deem_element_rule;

/* The kinds of definition. These values feed the model's hash, so add new ones at the end. */
typedef enum deem_section {
    DEEM_SECTION_CURVES = 0,
    DEEM_SECTION_CONSIDERATIONS = 1,
    DEEM_SECTION_TREES = 2,
    DEEM_SECTION_CLAIMS = 3,
    DEEM_SECTION_PROFILES = 4,
    DEEM_SECTION_INPUTS = 5,
    DEEM_SECTION_COUNT
} deem_section;

typedef struct deem_section_rule {
    const char *key; /* at the top level of a file */
    deem_element element;
    const char *mend; /* for a name that is not defined */
} deem_section_rule;

extern const deem_type_rule deem_type_rules[];
extern const deem_section_rule deem_section_rules[DEEM_SECTION_COUNT];
extern const deem_element_rule deem_element_rules[];
extern const size_t deem_element_rule_count; /* with the gaps between the elements' numbers */

static inline const deem_type_rule *deem_type_rule_of(const deem_key_rule *key) {
    return &deem_type_rules[key->type];
}

static inline const deem_section_rule *deem_section_rule_of(deem_section section) {
    return &deem_section_rules[section];
}

/* The element must be one that exists. */
static inline const deem_element_rule *deem_element_rule_of(deem_element element) {
    return &deem_element_rules[element];
}

static inline bool deem_element_exists(deem_element element) {
    return (size_t)element < deem_element_rule_count && deem_element_rules[element].name;
}

/* The least and the greatest `exponent` that a type of curve takes, with words for a message. NULL
   if it takes any. */
const deem_type_rule *deem_exponent_rule_of(deem_curve_type type);

/* DEEM_SECTION_COUNT if the element cannot be a definition. */
deem_section deem_section_of(deem_element element);

/* Nodes are numbered from DEEM_ELEMENT_DO with no gaps. */
static inline bool deem_element_is_node(deem_element element) {
    return element >= DEEM_ELEMENT_DO && (size_t)element < deem_element_rule_count;
}

/* Whether it can stand in a list of considerations. */
static inline bool deem_element_is_member(deem_element element) {
    return element == DEEM_ELEMENT_CONSIDERATION || element == DEEM_ELEMENT_GROUP ||
           element == DEEM_ELEMENT_REFERENCE;
}

/* Whether its keys are the designer's to choose. */
static inline bool deem_element_has_own_keys(deem_element element) {
    return element == DEEM_ELEMENT_ARGS || element == DEEM_ELEMENT_BIND;
}

/* Most names differ in their first letter, which saves the call. */
static inline bool deem_names_match(const char *one, const char *other) {
    return *one == *other && strcmp(one, other) == 0;
}

/* Each is NULL if the element has no such key. */
const deem_key_rule *deem_key_find(deem_element element, const char *name);
const deem_key_rule *deem_key_holding(deem_element element, deem_element child);
const deem_key_rule *deem_key_with_label(deem_element element);

static inline uint32_t deem_key_bit(deem_element element, const deem_key_rule *key) {
    return UINT32_C(1) << (key - deem_element_rule_of(element)->keys);
}

static inline bool deem_key_holds_list(const deem_key_rule *key) {
    return key->type == DEEM_KEY_CHILDREN || key->type == DEEM_KEY_CHILDREN_OR_NAME;
}

static inline bool deem_key_is_in_mode(const deem_key_rule *key, unsigned mode) {
    return key->modes == 0 || (key->modes >> mode & 1) != 0;
}

/* The field of a plain key, in the struct that its element is linked into. */
double deem_key_get(const deem_key_rule *key, const void *linked);
void deem_key_put(const deem_key_rule *key, void *linked, double value);
const deem_model_input *deem_key_formula(const deem_key_rule *key, const void *linked);
bool deem_key_is_default(const deem_key_rule *key, const void *linked);

/* These three work on all the plain keys of an element. */
void deem_keys_set_defaults(deem_element element, void *linked);
void deem_keys_copy(deem_element element, void *linked, const void *from);
bool deem_keys_are_equal(deem_element element, const void *linked, const void *other);

/* Rounds a number to a finite float. A subnormal becomes 0, as it would under flush-to-zero. */
float deem_parameter_of(double number);

/* The names that a model file uses. */
const char *deem_combine_name(deem_combine combine);
const char *deem_node_kind_name(deem_node_kind kind);

typedef struct deem_built_in_input {
    const char *name;
    deem_input_kind kind;
    bool takes_key; /* after a dot */
} deem_built_in_input;

/* The inputs that deem supplies, ending with one that has no name. */
const deem_built_in_input *deem_built_in_inputs(void);

/* The kind of an input's name, such as "agent.health" or "line_of_sight". `key` is set to what
   follows "context." or "agent.", or else to the whole text. False if the text has a dot, but is
   nothing that a dot can mean. */
bool deem_input_name_parse(const char *text, deem_input_kind *kind, const char **key);

/* What to write in place of a text that could not be parsed. */
deem_words deem_input_name_mend(const char *text);

#endif
