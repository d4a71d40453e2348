/* The values that each input comes to over a trace, for histograms. One pass gathers those of all
   inputs, and they hold until the model reads something else, which a drag does not make it do. */
#ifndef TOOLS_STUDIO_SURVEY_H
#define TOOLS_STUDIO_SURVEY_H

#include "report/histogram.h"
#include "studio/followed_trace.h"

/* Zeroed, it is empty. */
typedef struct input_survey {
    uint64_t key;      /* a hash of the trace's generation, the level and what the model reads */
    unsigned level;    /* of the sample */
    size_t end;        /* of the decisions that it covers */
    size_t candidates; /* in those */
    text_set texts;
    deem_array series; /* of pointers: the values of one input in one option */
    deem_map by_hash;
} input_survey;

void survey_free(input_survey *self);

/* Makes it cover all that has been read of a full trace, under the reasoner's model. */
void survey_update(input_survey *self, followed_trace *trace, deem_reasoner *reasoner);

/* Adds one value for each candidate that reads the input, and returns for how many it was missing
   or no number. A NULL profile or option stands for all. */
uint64_t survey_gather(const input_survey *self, const char *input, const char *profile,
                       const char *option, histogram *values);

#endif
