/* Reading the model's inputs, one value or a whole column at a time, for scoring, for checks in
   trees, and for replay. What is read is a raw input: a float, in which a NaN says what is wrong
   (see blackboard/value.h). */
#ifndef DEEM_INPUT_READ_H
#define DEEM_INPUT_READ_H

#include "input/block.h"

/* Tells one input from another, across loads too. */
static inline uint64_t deem_input_hash(const deem_model_input *input) {
    return input->key + input->kind;
}

static inline bool deem_operand_is_defaulted(const deem_operand *operand, float raw) {
    return operand->has_default && deem_raw_is(raw, DEEM_RAW_MISSING);
}

/* A raw input as the model takes it, with the default in place of a missing one. */
static inline float deem_operand_apply(const deem_operand *operand, float raw) {
    return deem_operand_is_defaulted(operand, raw) ? operand->fallback : raw;
}

static inline void deem_operand_apply_down(const deem_operand *operand, const float *raw,
                                           float *out, size_t count) {
    for (size_t row = 0; row < count; row++) {
        out[row] = deem_operand_apply(operand, raw[row]);
    }
}

/* The candidate or instance that one input is read for. */
typedef struct deem_input_subject {
    const deem_agent_state *agent;
    const deem_option *option; /* NULL for an order */
    double running_time;       /* 0 unless it runs */
    deem_frame *frame;         /* has its context; time inputs and candidate.current need none */
    uint64_t *random;          /* the stream that random() draws from; NULL outside a node */
    bool current;              /* the value of candidate.current */
} deem_input_subject;

/* Reads one value, which may call the game. */
float deem_input_read(const deem_model_input *input, const deem_input_subject *subject);

/* The same with its type. One that is missing or unsound is a float, which holds that raw input. A
   whole literal is an int, as in `args`. A string or bytes is borrowed from where it was read. */
deem_value deem_input_value(const deem_model_input *input, const deem_input_subject *subject);

static inline bool deem_value_is_sound(const deem_value *value) {
    return value->type != DEEM_TYPE_FLOAT || !isnan(value->as.number);
}

/* Reads inputs that do not depend on the option, for the empty context of a block's first agent,
   into `raws`. `guesses` has an entry for each, which it keeps from call to call. */
void deem_block_read_lone(deem_block *block, const deem_model_input *const *inputs, size_t count,
                          size_t *guesses, float *raws);

/* The rows of an option, or with NULL one empty row for each agent. */
static inline const deem_rows *deem_block_rows(const deem_block *block, const deem_option *option) {
    return option ? block->options[option->index].rows : &block->agent_rows;
}

/* The part of deem_block_column() that reads. */
float *deem_block_read_column(deem_block *block, const deem_option *option,
                              const deem_model_input *input);

/* The input in each row of an option, or with NULL for each agent. It is read once for a block,
   however many use it. A costly input is DEEM_RAW_UNASKED wherever it has not been asked. */
static inline float *deem_block_column(deem_block *block, const deem_option *option,
                                       const deem_model_input *input) {
    bool is_timed = input->scope == DEEM_SCOPE_OPTION;
    uint64_t key = deem_stored_key(DEEM_STORED_INPUT, input->index, option, is_timed);
    float *column = deem_block_stored(block, key);
    return column ? column
                  : deem_block_store(block, key, deem_block_read_column(block, option, input));
}

/* The input in one row. If it is costly and has not been asked, `ask` says whether to ask now. */
float deem_block_value(deem_block *block, const deem_option *option, size_t who, uint32_t row,
                       const deem_model_input *input, bool ask);

/* The same with its type, as deem_input_value() gives one. A formula is worked out afresh. */
deem_value deem_block_typed_value(deem_block *block, const deem_option *option, size_t who,
                                  uint32_t row, const deem_model_input *input, bool ask);

/* Fills the column of a formula that is not costly. */
void deem_block_work_out(deem_block *block, const deem_option *option,
                         const deem_model_input *input, float *column);

/* Notes for act that an input makes a candidate unsound, unless the log has heard of that. */
void deem_block_note_bad_input(deem_block *block, size_t who, const deem_option *option,
                               const deem_model_input *input, float raw);

static inline bool deem_bad_input_is_logged(const deem_world *world, const deem_option *option,
                                            const deem_model_input *input) {
    return deem_map_find(world->logged, (uintptr_t)option, deem_input_hash(input)) != NULL;
}

#endif
