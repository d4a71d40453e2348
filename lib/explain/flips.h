/* Finding a flip: the nearest interval of one input's values over which a loser would win. */
#ifndef DEEM_EXPLAIN_FLIPS_H
#define DEEM_EXPLAIN_FLIPS_H

#include "explain/explanation.h"

/* One loser of a judged explanation, and one input that might make it win. */
typedef struct deem_flip_question {
    deem_explanation *explanation;
    const deem_explained *loser;
    const deem_model_input *input;
    const deem_explained *subject; /* whose context it changes for; NULL for all the agent's */
} deem_flip_question;

/* Whether two candidates have one context. With `commit` an option calls its producer by itself,
   and so has rows of its own, but the game has only one value for each thing in them. */
static inline bool deem_share_context(const deem_contender *one, const deem_contender *other) {
    const deem_option *a = one->option;
    const deem_option *b = other->option;
    if (a->args_hash != b->args_hash) {
        return false;
    }
    if (a->producer == b->producer) {
        return one->row == other->row;
    }
    return a->producer != 0 && b->producer != 0 &&
           a->blueprint->producer == b->blueprint->producer && one->id == other->id;
}

/* Whether the change reaches a candidate, if its option reads that input. */
static inline bool deem_flip_reaches(const deem_flip_question *question,
                                     const deem_explained *candidate) {
    return !question->subject ||
           deem_share_context(&candidate->contender, &question->subject->contender);
}

/* Where winning begins or ends: two neighbouring values. At an open end both are that infinity. */
typedef struct deem_edge {
    float wins;
    float loses;
} deem_edge;

typedef struct deem_winning_interval {
    bool found;
    bool rising; /* it lies above the input as it is */
    deem_edge entry;
    deem_edge exit;
    bool ends_with_ranks; /* the exit is only where the loser's rank goes out of range */
} deem_winning_interval;

/* Searches both ways from the input as it is. False if memory is short. */
bool deem_flip_search(const deem_flip_question *question, float origin,
                      deem_winning_interval *interval);

/* Appends "under 2.9", "at least 5", "over 2 and under 3" or "0", rounded so as to stay true. */
void deem_winning_interval_write(const deem_winning_interval *interval, deem_text *text);

#endif
