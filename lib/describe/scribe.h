/* Writing the description of a model: JSON in pieces, and the numbers of what is shared. */
#ifndef DEEM_DESCRIBE_SCRIBE_H
#define DEEM_DESCRIBE_SCRIBE_H

#include "model/model.h"

typedef struct deem_scribe {
    const deem_model *model;
    deem_writer write;
    void *user;
    deem_text text;
    bool needs_comma;
    deem_map positions; /* of each curve, tree and list of gates that was written, plus 1 */
} deem_scribe;

/* Each writes one value: under `key` in an object, or for a NULL key in a list. */
void deem_scribe_open(deem_scribe *scribe, const char *key, char bracket);
void deem_scribe_string(deem_scribe *scribe, const char *key, const char *value);
void deem_scribe_bool(deem_scribe *scribe, const char *key, bool value);
void deem_scribe_float(deem_scribe *scribe, const char *key, float value);
void deem_scribe_double(deem_scribe *scribe, const char *key, double value);
void deem_scribe_whole(deem_scribe *scribe, const char *key, int64_t value);
void deem_scribe_floats(deem_scribe *scribe, const char *key, const float *values, size_t count);
void deem_scribe_close(deem_scribe *scribe, char bracket);

/* Writes "place", as null if it has no file. */
void deem_scribe_place(deem_scribe *scribe, deem_place place);

/* Gives an object the next position in a list of `*count`. False if it has one already. */
bool deem_scribe_enlist(deem_scribe *scribe, const void *object, size_t *count);

/* Writes an object's position, or null for NULL. */
void deem_scribe_reference(deem_scribe *scribe, const char *key, const void *object);

/* Hands on all that is written so far. */
void deem_scribe_flush(deem_scribe *scribe);

/* The parts of the description that have files of their own. */
void deem_scribe_curves(deem_scribe *scribe);
void deem_scribe_trees(deem_scribe *scribe);

/* Writes the keys of a gate or a `check` into the open object. */
void deem_scribe_gate(deem_scribe *scribe, const deem_gate *gate);

#endif
