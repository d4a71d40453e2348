/* What keeps a model's cost in step with its text. */
#ifndef DEEM_MODEL_LIMITS_H
#define DEEM_MODEL_LIMITS_H

enum {
    DEEM_MAX_NAME_BYTES = 255,
    DEEM_MAX_FILES = 256, /* that one source reads */
    DEEM_MAX_POINTS = 1024,
    DEEM_MAX_OPTIONS = 4096,            /* in a profile */
    DEEM_MAX_MODEL_OPTIONS = 1 << 20,   /* over all profiles, with those that they inherit */
    DEEM_MAX_MEMBERS = 65535,           /* under a group or an option, at any depth */
    DEEM_MAX_CONSIDERATION_DEPTH = 128, /* an option's own list is one level */
    DEEM_MAX_FORMULA_BYTES = 4096,
    DEEM_MAX_FORMULA_LEVELS = 64,
    DEEM_MAX_FORMULA_STEPS = 4096, /* operands and operations, with those of named formulas */
    DEEM_MAX_PROFILE_DEPTH = 8,    /* one inside another, by `decide` and best() */
    DEEM_MAX_TREE_NODES = 65535,
    DEEM_MAX_NESTED_NODES = 1 << 24, /* with each `decide` counted as its largest option */
    DEEM_MAX_TREE_DEPTH = 128,
    DEEM_MAX_ACTION_STATE = 65536,
    DEEM_MAX_TREE_STATE = 16 << 20 /* of its actions, added up over every place */
};

/* The least double that rounds to an infinite float. */
#define DEEM_FLOAT_OVERFLOW 0x1.ffffffp127

#endif
