/* A reasoner with a model loaded, and a stand-in for each blueprint, input and leaf of the game. */
#ifndef TOOLS_GAME_GAME_H
#define TOOLS_GAME_GAME_H

#include "json/document.h"
#include <deem/deem.h>

enum {
    NAME_KIND_COUNT = 3
};

/* An option that has a blueprint. */
typedef struct option_use {
    const char *name;
    const deem_json *args;     /* NULL if it has none */
    const deem_json *contexts; /* NULL for the blueprint's */
    struct option_use *next;
} option_use;

typedef struct stand_in {
    struct stand_in_game *owner;
    const char *name;
    deem_key key;
    bool instant;
    bool per_agent;
    const char *script;        /* a leaf's results; NULL if it has none */
    size_t position;           /* in the script */
    const deem_json *contexts; /* a blueprint's, by name; NULL for one empty context */
    option_use *options;       /* a blueprint's, once the game `knows_options` */
} stand_in;

/* Gives the bytes of a model's files in place of the file system, as deem_config's hook does. */
typedef struct game_files {
    const void *(*read)(void *user, const char *path, size_t *size);
    void *user;
} game_files;

typedef struct stand_in_game {
    game_files files;
    deem_reasoner *reasoner;
    deem_arena arena;
    deem_array stand_ins[NAME_KIND_COUNT]; /* of stand_in *, by deem_name_kind, as first met */
    deem_map by_name;
    deem_map instants;         /* the hashes of the leaves that are to be instant */
    const deem_map *per_agent; /* during the load: the hashes of such inputs, or NULL for all */
    deem_array context_names;  /* of const char *; a context's id is its index + 1 */
    deem_map context_ids;
    deem_map illegal; /* (a blueprint's key, a context's id, or 0 for all of them) */
    deem_text events; /* what the leaves have done, as terminated strings end to end */
    bool knows_options;
} stand_in_game;

/* Loads a model, or prints its faults and returns NULL. `instants` is a list of leaves' names, and
   may be NULL or malformed. */
stand_in_game *game_open(const char *model, uint64_t seed, const deem_json *instants);

/* The same, from these files unless they are NULL. */
stand_in_game *game_open_files(const game_files *files, const char *model, uint64_t seed,
                               const deem_json *instants);
void game_close(stand_in_game *self);

/* Prints what the last load or check found, and returns how many there were. */
size_t game_print_faults(const stand_in_game *self);

/* Adds the hash of each input that a `rank` reads. */
void game_find_rank_inputs(const stand_in_game *self, deem_map *found);

typedef enum definition_kind {
    DEFINITION_CURVE,
    DEFINITION_BEHAVIOR,
    DEFINITION_PROFILE
} definition_kind;

/* Says that the model has nothing of this name, and what it has instead. The text lasts as long as
   the game. */
const char *game_explain_unknown_name(stand_in_game *self, definition_kind kind, const char *name);

/* NULL if the model does not use that name. */
stand_in *game_find_stand_in(const stand_in_game *self, deem_name_kind kind, const char *name);
stand_in *game_stand_in_at(const stand_in_game *self, deem_name_kind kind, size_t index);

/* Gives these contexts, which may be NULL, to the blueprint of this name, or else to each option of
   this name. False if there is neither. */
bool game_set_contexts(stand_in_game *self, const char *name, const deem_json *contexts);

/* What a blueprint's producer lists for this call; NULL for one empty context. */
const deem_json *stand_in_contexts(const stand_in *self, const deem_call *call);

/* Makes a context's name known; the text is borrowed. Ids are given once all are known. */
void game_add_context(stand_in_game *self, const char *name);
void game_number_contexts(stand_in_game *self);

/* 0 for an unknown name, and "" for an unknown id. */
uint64_t game_context_id(const stand_in_game *self, const char *name);
const char *game_context_name(const stand_in_game *self, uint64_t id);

/* Appends "OPTION(CONTEXT)", or "OPTION" for the empty context. */
void game_add_label(const stand_in_game *self, deem_text *text, const char *option,
                    uint64_t context_id);

/* Finds the blueprint of "BLUEPRINT" or "BLUEPRINT(CONTEXT)", or returns NULL. Either way it
   replaces the texts with the two parts. */
stand_in *game_split_label(const stand_in_game *self, const char *label, deem_text *blueprint,
                           deem_text *context);

/* Registers the callbacks of a stand-in that the game has just made. */
void stand_in_register(stand_in *self, deem_name_kind kind);

const char *status_name(deem_status status);
const char *reason_name(deem_reason reason);

/* A list of three numbers. */
deem_vec3 vec3_of(const deem_json *list);

#endif
