/* All that one decision rests on, apart from the game: gathered from think by a survey, or from a
   trace by replay, and then judged. */
#ifndef DEEM_EXPLAIN_FACTS_H
#define DEEM_EXPLAIN_FACTS_H

#include "explain/outline.h"
#include "think/think.h"

/* One candidate. */
typedef struct deem_fact {
    deem_candidate shown; /* first, so that a ranking's candidate can be cast back */
    deem_contender contender;
    const deem_outline *outline;
    const char *context_name; /* NULL to show the id */
    float *raws;              /* one for each of the outline's reads, before any default */
    deem_legality legality;
    deem_verdict obstacle; /* the judge's: what keeps it out whatever its inputs, or WON */
} deem_fact;

/* The state of the agent and the world. */
typedef struct deem_situation {
    const deem_agent_state *agent;
    const deem_profile *profile;
    const deem_map *claims;
    const deem_refusals *refusals; /* or NULL */
    uint64_t random;
    bool uninterruptible; /* the game's is_interruptible says no */
    bool released;        /* the running instance is about to end, so it holds nothing off */
} deem_situation;

typedef struct deem_facts {
    deem_situation situation;
    const deem_outline *outlines; /* by option */
    deem_array candidates;        /* of deem_fact, by option, then by row */
    deem_ranking ranking;

    deem_arena arena; /* holds all that the ranking points to */
    deem_outliner outliner;
    deem_array probes; /* of float: the values that the search for a flip tries */
    deem_text text;
} deem_facts;

void deem_facts_init(deem_facts *facts, const deem_allocator *allocator);
void deem_facts_free(deem_facts *facts);

/* Forgets the last decision and its ranking, and keeps the memory. */
void deem_facts_reset(deem_facts *facts);

/* After a reset, starts on a decision with no candidates. False if memory is short. */
bool deem_facts_begin(deem_facts *facts, const deem_situation *situation);

/* Adds a candidate, whose `raws` and `legality` the caller then fills in. The name is copied. The
   result is good until the next is added, and NULL if memory is short. */
deem_fact *deem_facts_add(deem_facts *facts, const deem_option *option, uint64_t id, uint32_t row,
                          const char *context_name);

static inline deem_fact *deem_facts_at(const deem_facts *facts, size_t index) {
    return (deem_fact *)facts->candidates.items + index;
}

static inline const deem_fact *deem_fact_of(const deem_candidate *candidate) {
    return (const deem_fact *)(const void *)candidate;
}

/* A copy of `facts->text` in the arena, or NULL if memory is or was short. */
const char *deem_facts_keep_text(deem_facts *facts);

/* Appends "option(name)", or "option(id)" for a NULL name, or "option" for an empty one. */
void deem_label_write(deem_text *text, const char *option, uint64_t id, const char *context_name);

#endif
