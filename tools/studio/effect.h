/* How one draft's choices differ from the recorded ones. The decisions are judged a level at a
   time, from the thinnest sample to the whole, so that there is an even answer whenever one is
   wanted. */
#ifndef TOOLS_STUDIO_EFFECT_H
#define TOOLS_STUDIO_EFFECT_H

#include "studio/followed_trace.h"

/* A change from one option to another. NULL is doing nothing. */
typedef struct option_change {
    const char *profile, *was, *now;
    size_t count; /* for whoever is counting */
} option_change;

typedef struct changed_choice {
    option_change *kind;   /* NULL if the choice is the recorded one */
    const char *was, *now; /* labels */
} changed_choice;

/* Zeroed, it has judged nothing. */
typedef struct draft_effect {
    deem_reasoner *reasoner;
    uint64_t generation; /* of the trace */
    double asked_at;     /* by system_seconds() */
    text_set texts;
    deem_arena arena;
    deem_array choices; /* of const changed_choice *, by decision; NULL until it is judged */
    deem_array kinds;   /* of option_change * */
    deem_map kinds_by_hash;
    text_set unrecorded;
    deem_map last_unrecorded; /* from each of those to the greatest index that lacks it */

    /* The decisions that are wanted, and how far the work on those has come. */
    size_t first, end;
    size_t settled; /* all from `first` to here have been judged */
    unsigned level;
    size_t next;
} draft_effect;

void effect_free(draft_effect *self);

/* Takes over the decisions that another draft leaves unchanged, in each profile that the two have
   alike. So a drag judges again only the profiles that it touches. */
void effect_borrow(draft_effect *self, followed_trace *trace, deem_reasoner *reasoner,
                   const draft_effect *lender);

/* Wants the decisions from `first` to the last that has been read. The reasoner is the draft's. */
void effect_want(draft_effect *self, followed_trace *trace, deem_reasoner *reasoner, size_t first);

/* Judges wanted decisions until that time of system_seconds(), or until none is left. Returns how
 * many. */
size_t effect_work(draft_effect *self, followed_trace *trace, double deadline);

static inline bool effect_is_whole(const draft_effect *self) {
    return self->settled >= self->end;
}

/* Judges one decision, unless that has been done. The trace must be full. */
const changed_choice *effect_judge(draft_effect *self, followed_trace *trace,
                                   deem_reasoner *reasoner, size_t index);

/* NULL if it has not been judged. It must be wanted. */
static inline const changed_choice *effect_choice(const draft_effect *self, size_t index) {
    return ((const changed_choice *const *)self->choices.items)[index];
}

#endif
