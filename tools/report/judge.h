/* Judges a recorded decision under the loaded model, and gives the result in the form of a trace's
   own lines, so that the same code can count and show either. */
#ifndef TOOLS_REPORT_JUDGE_H
#define TOOLS_REPORT_JUDGE_H

#include "explain/explanation.h"
#include "report/trace_line.h"
#include <deem/trace.h>

typedef struct judge {
    deem_reasoner *reasoner;
    deem_text text;
    deem_document document;
    deem_faults faults;
    const trace_line *recorded; /* the line in hand */
    bool wants_profile;
} judge;

/* It is lent until the next decision is judged. */
typedef struct judgement {
    const deem_replay *replay;
    bool has_lines; /* false if the model lacks the profile */
    trace_line decision;
    trace_line profile; /* only if it was asked for */
} judgement;

void judge_init(judge *self, deem_reasoner *reasoner);
void judge_free(judge *self);

/* Each returns NULL, or what is wrong with the line. A full recording's header comes first. */
const char *judge_header(judge *self, const deem_json *header);
const char *judge_decision(judge *self, const trace_line *recorded, bool wants_profile,
                           judgement *result);

/* Appends the "choice" of a decision's line. An instance that is held need not be among the
   candidates, and so takes this label, which may be NULL. */
void judged_add_choice(deem_text *json, const deem_explanation *judged, const char *held_label);

#endif
