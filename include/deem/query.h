/* Queries: think without consequences, and the reasons for a choice.

   A query changes no clock, cooldown or random stream, and needs no behaviors. It may be made from
   a callback of act, but not of think. Its ranking, with all that it points to, is lent until the
   next query, load or restore. On failure it is NULL, and deem_error_code() says why:
   DEEM_ERROR_STALE, DEEM_ERROR_MISSING for a profile that is unknown or that the agent lacks,
   DEEM_ERROR_CALLBACK for a producer's mistake, DEEM_ERROR_MEMORY or DEEM_ERROR_BUSY. */
#ifndef DEEM_QUERY_H
#define DEEM_QUERY_H

#include <deem/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Why a candidate won or lost. Those up to DEEM_VERDICT_HELD_OFF are eligible. */
typedef enum deem_verdict {
    DEEM_VERDICT_WON = 0,
    DEEM_VERDICT_LOWER_SCORE = 1,
    DEEM_VERDICT_LOWER_RANK = 2,
    DEEM_VERDICT_LOST_TIE = 3,
    DEEM_VERDICT_NOT_DRAWN = 4, /* listed by `weighted`, but another was drawn or stayed */
    DEEM_VERDICT_HELD_OFF = 5,  /* it may not interrupt what is running */
    DEEM_VERDICT_UNSOUND = 6,   /* an input is missing, NaN or no number */
    DEEM_VERDICT_GATED = 7,
    DEEM_VERDICT_ZERO = 8,
    DEEM_VERDICT_BELOW_THRESHOLD = 9,
    DEEM_VERDICT_COOLDOWN = 10, /* or success_cooldown */
    DEEM_VERDICT_FAILURE_COOLDOWN = 11,
    DEEM_VERDICT_CLAIMED = 12,
    DEEM_VERDICT_ILLEGAL = 13,
    DEEM_VERDICT_REFUSED = 14, /* passed over earlier in this tick */
    DEEM_VERDICT_SKIPPED = 15  /* it could not win, so what is costly was not asked */
} deem_verdict;

typedef enum deem_reading_kind {
    DEEM_READING_GATE = 0,
    DEEM_READING_CONSIDERATION = 1,
    DEEM_READING_GROUP = 2,
    /* Of the numbers of a reading, these three have only `raw`. */
    DEEM_READING_OPERAND = 3, /* an input of the formula above it, which is one less deep */
    DEEM_READING_WEIGHT = 4,  /* the option's weight, if that is a formula */
    DEEM_READING_RANK = 5     /* likewise its rank, before it is rounded down */
} deem_reading_kind;

/* One line of a candidate's breakdown. */
typedef struct deem_reading {
    deem_reading_kind kind;
    uint32_t depth;      /* 0 in the option itself; a group's members follow it, one deeper */
    const char *name;    /* NULL if it has none */
    const char *input;   /* NULL for a group */
    const char *combine; /* NULL but for a group */
    float raw;           /* the input, or a group's combined score; NaN if unsound or skipped */
    float x;             /* `raw` within its range */
    float y;             /* `x` through the curve; for a gate, 1 if it passes and else 0 */
    float weight;        /* under `mean` and `sum`; else 1 */
    bool defaulted;      /* the input was missing, so `raw` is the model's default */
    bool skipped;        /* the input is costly, and was not asked */
    const char *formula; /* what a named `input` stands for, if that is a formula; else NULL */
    /* An operand that `raw` cannot show: 'guard', [1, 2, 3], id 7, 16777217, missing. Else NULL. */
    const char *value;
} deem_reading;

typedef struct deem_candidate {
    const char *option;
    const char *blueprint; /* NULL if the option has none */
    uint64_t context_id;
    int32_t rank;
    /* combined * weight * bonus, whatever the gates say, or more if `commit` keeps it up; 0 if
       unsound or unknown. */
    float score;
    bool running;
    bool eligible;
    bool has_target; /* its context is from a producer, and is not just the empty one */
    /* The rest is zero unless the ranking is explained. */
    /* "attack(troll)", by the `name_context` hook; "idle" with no producer, or for the name "". */
    const char *label;
    deem_verdict verdict;
    const char *combine;
    float combined;
    float weight;
    float bonus; /* the factor from persistence or resume_bonus; 1 for none */
    /* Gates and then considerations, in file order, and then any weight and rank. After 1,024 of
       them, a group or a formula that is used again is listed without its members or operands. */
    size_t reading_count;
    const deem_reading *const *readings;
} deem_candidate;

/* The least change of one input that would make a loser win; under `weighted`, whatever is drawn.
   An input of the agent is taken to change for every candidate, and any other for the candidates
   that share that context. Each range is searched in steps, so a spike in a curve can be missed. */
typedef struct deem_flip {
    const deem_candidate *candidate;
    const char *input;
    float value;                   /* it wins with this raw input, and no longer just short of it */
    bool rising;                   /* `value` is above the input as it was */
    float limit;                   /* it wins from `value` as far as this, which may be infinite */
    const deem_candidate *subject; /* whose input it is: this one or the winner; NULL: the agent */
    const char *text;              /* "attack(troll) wins if its distance is under 2.9" */
} deem_flip;

typedef struct deem_ranking {
    deem_agent agent;
    const char *profile;
    size_t count;
    /* The eligible first: by rank, score, the running one, the earlier option, the lower id. */
    const deem_candidate *const *candidates;
    /* The rest is zero unless the ranking is explained. */
    const deem_candidate *winner; /* what the agent would run; NULL for none of these */
    bool held;                    /* the running instance stays since it may not be interrupted */
    /* For the best eligible loser, then for the best that its inputs keep out. There are none
       unless they were asked for, or if anything was skipped. */
    size_t flip_count;
    const deem_flip *const *flips;
} deem_ranking;

/* Lists the best `limit` eligible candidates of a profile for an agent; SIZE_MAX for all. A NULL
   profile means the agent's own. What is costly is asked only as far as the list needs. */
DEEM_API const deem_ranking *deem_query(deem_reasoner *reasoner, deem_agent agent,
                                        const char *profile, size_t limit);

/* Lists every candidate, eligible or not, with its breakdown and verdict. Every input is asked.
   `flips` also searches for those, which judges the decision some hundreds of times. */
DEEM_API const deem_ranking *deem_explain(deem_reasoner *reasoner, deem_agent agent,
                                          const char *profile, bool flips);

/* Writes a ranking as a table with bars, in UTF-8, for a console or a debug overlay: at most
   `limit` candidates, the winner among them, then the flips. Control characters in names are
   escaped. It allocates nothing, and is allowed wherever the ranking is lent. */
DEEM_API deem_result deem_ranking_write(const deem_ranking *ranking, size_t limit,
                                        deem_writer write, void *user);

/* A few words for a verdict, never NULL. Static text; any thread. */
DEEM_API const char *deem_verdict_text(deem_verdict verdict);

#ifdef __cplusplus
}
#endif

#endif
