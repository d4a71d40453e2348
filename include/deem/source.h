/* Describing a model in C, one element a call. The JSON reader makes these same calls, so whatever
   a file can say, C can. Elements nest between begin and end, and take the keys of the model file:

       deem_source *source = deem_source_create(ai, "level 3");
       deem_source_begin(source, DEEM_ELEMENT_TREE, "charge");
       {
           deem_source_begin(source, DEEM_ELEMENT_SEQUENCE, NULL);
           deem_source_set_bool(source, "reactive", true);
           {
               deem_source_add(source, DEEM_ELEMENT_DO, "approach");
               deem_source_add(source, DEEM_ELEMENT_DO, "strike");
           }
           deem_source_end(source);
       }
       deem_source_end(source);
       if (deem_load_source(ai, source) != DEEM_OK) puts(deem_error_text(ai));

   No call needs a check: mistakes and a lack of memory are remembered, a NULL source is ignored,
   and the load reports them all. Text is copied at once. Use a source from one thread at a time. */
#ifndef DEEM_SOURCE_H
#define DEEM_SOURCE_H

#include <deem/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct deem_source deem_source;

/* What an element is. Each comment gives its `subject`, and then the elements that it holds. */
typedef enum deem_element {
    /* Definitions, at the top level. The subject is the name that they define. */
    DEEM_ELEMENT_CURVE = 0,   /* points; also unnamed, inside a consideration or a group */
    DEEM_ELEMENT_TREE = 1,    /* one node */
    DEEM_ELEMENT_CLAIM = 2,   /* nothing; its key "agents" is how many may hold one context */
    DEEM_ELEMENT_PROFILE = 3, /* options and parents */

    /* These two are definitions at the top level. Elsewhere the subject is a `name`, or NULL. */
    DEEM_ELEMENT_CONSIDERATION = 4, /* a curve, unless its key "curve" names one */
    DEEM_ELEMENT_GROUP = 5,         /* the same, and considerations, groups and references */

    DEEM_ELEMENT_REFERENCE = 6, /* the name of a top-level consideration or group */
    DEEM_ELEMENT_OPTION = 7,    /* its name, or NULL; gates, what a group holds, args, a node */
    DEEM_ELEMENT_GATE = 8,      /* its input */
    DEEM_ELEMENT_POINT = 9,     /* NULL; its key "at" is [x, y] or [x, y, slope_in, slope_out] */
    DEEM_ELEMENT_ARGS = 10,     /* NULL; each key that you set is an argument */
    DEEM_ELEMENT_INPUT = 11,    /* a definition of "inputs": its name; args. Set its key "input" */
    DEEM_ELEMENT_BIND = 12,     /* NULL; inside a `do`, where each key that you set is bound */
    DEEM_ELEMENT_WEIGHT = 13,   /* NULL; one of the "weights" of a `random`, in its key "weight" */
    DEEM_ELEMENT_PARENT = 14,   /* a profile's name; one of several that a profile extends */

    /* Tree nodes. The subject is the node's `name`, or NULL, unless a comment says otherwise. */
    DEEM_ELEMENT_DO = 32,    /* the name of a leaf or a tree; args and bind */
    DEEM_ELEMENT_CHECK = 33, /* its input */
    DEEM_ELEMENT_WAIT = 34,  /* nothing; its key "seconds" is how long */
    DEEM_ELEMENT_SEQUENCE = 35,
    DEEM_ELEMENT_SELECTOR = 36,
    DEEM_ELEMENT_PARALLEL = 37,
    DEEM_ELEMENT_TOGETHER = 38,
    DEEM_ELEMENT_PING_PONG = 39,
    DEEM_ELEMENT_IF = 40, /* the test, `then` and perhaps `else` */
    DEEM_ELEMENT_NOT = 41,
    DEEM_ELEMENT_REPEAT = 42,
    DEEM_ELEMENT_RETRY = 43,
    DEEM_ELEMENT_TIMEOUT = 44,
    DEEM_ELEMENT_COOLDOWN = 45,
    DEEM_ELEMENT_FORCE = 46,
    DEEM_ELEMENT_RANDOM = 47, /* nodes, and no weights or one for each */
    DEEM_ELEMENT_SET = 48,    /* the key that it writes; a NULL string for "to" erases that */
    DEEM_ELEMENT_DECIDE = 49  /* the name of a profile; perhaps one node, which is `then` */
} deem_element;

/* Starts a source, which you own until you load or destroy it; do one or the other before you
   destroy the reasoner. Loading it replaces an earlier source of this name. NULL if memory is short
   or an argument is NULL. Not from a callback of think. */
DEEM_API deem_source *deem_source_create(deem_reasoner *reasoner, const char *name);

/* Frees a source that you will not load after all. NULL is ignored. */
DEEM_API void deem_source_destroy(deem_source *source);

/* Opens an element inside the open one, and closes it. */
DEEM_API void deem_source_begin(deem_source *source, deem_element element, const char *subject);
DEEM_API void deem_source_end(deem_source *source);

/* Begins and ends an element that needs no keys and holds nothing. */
DEEM_API void deem_source_add(deem_source *source, deem_element element, const char *subject);

/* Each sets one key of the open element, once. A key that is not set has its default, or, in an
   option or a profile that extends another, the inherited value. To inherit none of an option's
   "require" or "considerations", set that key to no numbers, as a file does with []. Give a
   formula as a string, with its =. */
DEEM_API void deem_source_set_bool(deem_source *source, const char *key, bool value);
DEEM_API void deem_source_set_number(deem_source *source, const char *key, double value);
DEEM_API void deem_source_set_numbers(deem_source *source, const char *key, const double *values,
                                      size_t count);
DEEM_API void deem_source_set_string(deem_source *source, const char *key, const char *value);

/* Says where the calls that follow come from, for faults: a level file, or __FILE__ and __LINE__.
   Without it, a fault gives the source's name, and the number of the call as its line. */
DEEM_API void deem_source_locate(deem_source *source, const char *file, uint32_t line,
                                 uint32_t column);

#ifdef __cplusplus
}
#endif

#endif
