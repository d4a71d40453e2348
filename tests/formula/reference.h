/* Random formulas, and what docs/formulas.md says that they come to. It shares no code with the
   library: a formula is a tree here, which is printed for deem and walked for the answer. */
#ifndef DEEM_TESTS_FORMULA_REFERENCE_H
#define DEEM_TESTS_FORMULA_REFERENCE_H

#include "support/support.h"

typedef enum plain_kind {
    PLAIN_MISSING,
    PLAIN_UNSOUND,
    PLAIN_FLOAT,
    PLAIN_BOOL,
    PLAIN_INT,
    PLAIN_ID,
    PLAIN_STRING,
    PLAIN_VEC3
} plain_kind;

typedef struct plain_value {
    plain_kind kind;
    float number; /* of a bool and an int too */
    int64_t integer;
    uint64_t id;
    const char *string;
    deem_vec3 vec3;
} plain_value;

/* An agent and each of its contexts have these keys. The inputs from C, "ask0" and so on, answer
   with the number of the key of that index: the even ones of the context, the odd of the agent. */
enum {
    KEY_COUNT = 9,
    ASKED_COUNT = 4,
    MOST_TERMS = 512
};

extern const char *const key_names[KEY_COUNT];

typedef struct plain_keys {
    plain_value of[KEY_COUNT];
} plain_keys;

void draw_keys(random_source *random, plain_keys *keys);

/* What an input from C answers for a value. */
float answer_for(const plain_value *value);

typedef struct term {
    const char *operation; /* as written; NULL for a literal or an input */
    struct term *arguments[4];
    size_t count;
    char text[40];     /* of a literal or an input */
    plain_value value; /* of a literal */
    enum {
        FROM_NOWHERE,
        FROM_AGENT,
        FROM_CONTEXT,
        FROM_GAME
    } from;
    size_t key;
    bool named; /* it is defined under "inputs" */
} term;

/* The first term is the whole. */
typedef struct random_formula {
    term terms[MOST_TERMS];
    size_t count;
} random_formula;

void draw_formula(random_source *random, random_formula *formula, int depth);

typedef struct formula_text {
    char text[4097];
} formula_text;

/* Defines the formula as the named input "f", and its named parts, in a source. */
formula_text define_formula(const random_formula *formula, deem_source *source);

/* The reasoner is for its stock curves. `needed` gains a bit for each input from C that is read. */
plain_value work_out(const term *part, deem_reasoner *reasoner, const plain_keys *agent,
                     const plain_keys *context, unsigned *needed);

#endif
