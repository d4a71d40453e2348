/* A random model for the game of game.h. A new feature joins it as a row of one of the tables in
   random_model.c: of inputs, of nodes, or of the keys of an option or a profile.

   It has the profiles "p0" and up, of which each may decide by the later ones; the trees "errand0",
   which makes no decision, and "errand1"; and the profile "probe", whose option number n has claim
   number n and nothing else. */
#ifndef DEEM_TESTS_INTERPLAY_RANDOM_MODEL_H
#define DEEM_TESTS_INTERPLAY_RANDOM_MODEL_H

#include "support/support.h"

enum {
    PROFILES = 3,
    BLUEPRINTS = 4,
    KEYED_BLUEPRINT = 1,    /* its claim is on context.spot */
    YIELDING_BLUEPRINT = 2, /* it gives up its claim while it is suspended */
    ERRANDS = 2,
    CLAIMS = 2,
    NO_CLAIM = CLAIMS,
    MODEL_PARTS = 1 + ERRANDS + PROFILES * (1 + 2 * (BLUEPRINTS + 1))
};

extern const char *const profile_names[PROFILES];

/* Each part is drawn from a seed of its own, so that an edit can leave the others as they were. */
typedef struct random_model {
    uint64_t seeds[MODEL_PARTS];
    bool has_claims;

    /* These follow from the seeds. */
    size_t claim_limits[CLAIMS];
    size_t claim_of[BLUEPRINTS]; /* the same in every profile */
    size_t length;
    char text[1 << 16]; /* written with ' for " */
} random_model;

void random_model_draw(random_model *model, random_source *random);

/* Draws some of its parts again. */
void random_model_edit(random_model *model, random_source *random);

#endif
