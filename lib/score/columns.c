/* The evaluator that runs a program down the columns of a block. */
#include "score/program.h"

#include <math.h>

/* A shorter column is worked out again sooner than it is stored and found. */
enum {
    LEAST_SHARED_ROWS = 64
};

typedef struct column_run {
    deem_block *block;
    const deem_kernels *kernels;
    const deem_option *option; /* NULL for a head, whose rows are the agents */
    const deem_rows *rows;
    size_t count;
    float *spare; /* for values on their way to a kernel; made when first needed */
} column_run;

/* The total of an open group. Groups at one depth take turns with one column. */
typedef struct group_total {
    float *column;
    struct group_total *outer;
    struct group_total *inner;
} group_total;

static bool run_column_steps(column_run *run, deem_score_steps steps, float *total, bool has_total);

static float *spare_column(column_run *run) {
    run->spare = run->spare ? run->spare : deem_block_new_column(run->block, run->rows);
    return run->spare;
}

static inline const float *operand_column(column_run *run, const deem_operand *operand) {
    const float *raw = deem_block_column(run->block, run->option, operand->input);
    if (!raw || !operand->has_default) {
        return raw;
    }
    float *defaulted = spare_column(run);
    for (size_t row = 0; defaulted && row < run->count; row++) {
        defaulted[row] = deem_operand_apply(operand, raw[row]);
    }
    return defaulted;
}

/* With `product`, the kernel also multiplies y into that. */
static inline bool respond_in_column(column_run *run, const deem_consideration *consideration,
                                     const float *product, float *out) {
    const float *raw = operand_column(run, &consideration->operand);
    if (raw) {
        run->kernels->respond(consideration->curve, consideration->range, raw, product, out,
                              run->count);
    }
    return raw != NULL;
}

static void close_column_group(const column_run *run, const deem_consideration *group, bool nested,
                               float *total) {
    if (group->costly) {
        for (size_t row = 0; !deem_total_is_bound(group, nested) && row < run->count; row++) {
            total[row] = deem_group_bound(group, total[row], nested);
        }
    } else if (group->curve) {
        run->kernels->respond(group->curve, (deem_range){0, 1}, total, NULL, total, run->count);
    }
}

/* The y of a consideration that several groups have, which is worked out once for a block. */
static const float *shared_column(column_run *run, const deem_score_step *step) {
    const deem_consideration *shared = step->consideration;
    uint64_t key =
        deem_stored_key(DEEM_STORED_CONSIDERATION, shared->index, run->option, shared->timed);
    float *y = deem_block_stored(run->block, key);
    if (y) {
        return y;
    }
    y = deem_block_store(run->block, key, deem_block_new_column(run->block, run->rows));
    if (!y || !step->called) {
        return y && respond_in_column(run, shared, NULL, y) ? y : NULL;
    }
    if (!run_column_steps(run, *step->called, y, false)) {
        return NULL;
    }
    close_column_group(run, shared, true, y);
    return y;
}

static bool fold_column(const column_run *run, const deem_fold *fold, const float *y,
                        float *total) {
    if (y) {
        run->kernels->fold(fold, y, total, run->count);
    }
    return y != NULL;
}

static inline bool run_respond_step(column_run *run, const deem_score_step *step,
                                    const deem_fold *fold, float *total) {
    const deem_consideration *consideration = step->consideration;
    if (consideration->costly && step->multiplies && !fold->first) {
        return true;
    }
    if (consideration->shared && !consideration->costly && run->count >= LEAST_SHARED_ROWS) {
        return fold_column(run, fold, shared_column(run, step), total);
    }
    if (step->multiplies && !consideration->costly) {
        return respond_in_column(run, consideration, fold->first ? NULL : total, total);
    }
    float *y = spare_column(run);
    if (y && consideration->costly) {
        deem_raw_fill(y, 1, run->count);
    } else if (y && !respond_in_column(run, consideration, NULL, y)) {
        return false;
    }
    return fold_column(run, fold, y, total);
}

static group_total *open_column_group(const column_run *run, group_total *outer) {
    if (!outer->inner) {
        group_total *inner = deem_block_take(run->block, sizeof *inner);
        float *column = deem_block_new_column(run->block, run->rows);
        if (!inner || !column) {
            return NULL;
        }
        *inner = (group_total){column, outer, NULL};
        outer->inner = inner;
    }
    return outer->inner;
}

/* With `has_total`, the steps are further factors of a product that `total` holds. */
static bool run_column_steps(column_run *run, deem_score_steps steps, float *total,
                             bool has_total) {
    group_total outermost = {total, NULL, NULL};
    group_total *open = &outermost;
    bool sound = true;
    for (const deem_score_step *step = steps.first, *end = step + steps.count;
         sound && open && step < end; step++) {
        static const deem_fold later_factor = {.combine = DEEM_COMBINE_PRODUCT};
        const group_total *into = step->kind == DEEM_SCORE_CLOSE ? open->outer : open;
        const deem_fold *fold = has_total && into == &outermost ? &later_factor : step->fold;
        switch (step->kind) {
        case DEEM_SCORE_RESPOND:
            sound = run_respond_step(run, step, fold, open->column);
            break;
        case DEEM_SCORE_OPEN:
            open = open_column_group(run, open);
            break;
        case DEEM_SCORE_CLOSE:
            close_column_group(run, step->consideration, true, open->column);
            sound = open->outer && fold_column(run, fold, open->column, open->outer->column);
            open = open->outer;
            break;
        case DEEM_SCORE_CALL:
            sound = fold_column(run, fold, shared_column(run, step), open->column);
            break;
        }
        if (run->block->prefetch.share > 0) {
            deem_block_prefetch(run->block);
        }
    }
    return sound && open;
}

/* The running candidates keep the scores that they had before a gate that is only to start. */
static void pass_gate_to_start(const column_run *run, const deem_gate *gate, const float *raw,
                               float *scores) {
    const deem_block *block = run->block;
    float kept[DEEM_BLOCK_AGENTS];
    for (size_t who = 0; who < block->count; who++) {
        uint32_t row = deem_block_running_row(block, run->option, who);
        kept[who] = row == DEEM_NO_ROW ? 0 : scores[row];
    }
    run->kernels->gate(&gate->bounds, raw, scores, run->count);
    for (size_t who = 0; who < block->count; who++) {
        uint32_t row = deem_block_running_row(block, run->option, who);
        if (row != DEEM_NO_ROW) {
            scores[row] = kept[who];
        }
    }
}

static bool pass_column_gates(column_run *run, const deem_program *program, float *scores) {
    for (uint32_t i = 0; i < program->option->gate_count; i++) {
        const deem_gate *gate = &program->option->gates[i];
        if (gate->operand.input->costly || deem_is_head_gate(program, gate) != !run->option) {
            continue;
        }
        const float *raw = operand_column(run, &gate->operand);
        if (!raw) {
            return false;
        }
        if (gate->only_to_start) {
            pass_gate_to_start(run, gate, raw, scores);
        } else {
            run->kernels->gate(&gate->bounds, raw, scores, run->count);
        }
    }
    return true;
}

static void note_bad_operand(column_run *run, const deem_operand *operand, bool only_to_start) {
    deem_block *block = run->block;
    if (operand->input->costly ||
        deem_bad_input_is_logged(block->world, run->option, operand->input)) {
        return;
    }
    const float *raw = operand_column(run, operand);
    for (size_t who = 0; raw && who < block->count; who++) {
        uint32_t exempt =
            only_to_start ? deem_block_running_row(block, run->option, who) : DEEM_NO_ROW;
        for (uint32_t row = run->rows->starts[who]; row < run->rows->starts[who + 1]; row++) {
            if (isnan(raw[row]) && row != exempt) {
                deem_block_note_bad_input(block, who, run->option, operand->input, raw[row]);
                break;
            }
        }
    }
}

static void note_bad_steps(column_run *run, deem_score_steps steps) {
    for (uint32_t i = 0; i < steps.count; i++) {
        if (steps.first[i].called) {
            note_bad_steps(run, *steps.first[i].called);
        } else if (steps.first[i].kind == DEEM_SCORE_RESPOND) {
            note_bad_operand(run, &steps.first[i].consideration->operand, false);
        }
    }
}

deem_value deem_block_claim_key(deem_block *block, const deem_option *option, size_t who,
                                uint32_t row) {
    deem_input_subject subject = {
        .agent = block->agents[who],
        .option = option,
        .frame = deem_block_frame(block, block->options[option->index].rows, who, row)};
    return deem_input_value(option->claim_key, &subject);
}

/* Applies a weight that is a formula, and zeroes the candidates whose weight, rank or claim_key is
   unsound. */
static void apply_own_formulas(const column_run *run, float *scores) {
    deem_block *block = run->block;
    const deem_option *option = run->option;
    const float *weights =
        option->weight_formula ? deem_block_column(block, option, option->weight_formula) : NULL;
    const float *ranks =
        option->rank_formula ? deem_block_column(block, NULL, option->rank_formula) : NULL;
    for (size_t who = 0; !block->out_of_memory && who < block->count; who++) {
        for (uint32_t row = run->rows->starts[who]; row < run->rows->starts[who + 1]; row++) {
            deem_value key = option->claim_key ? deem_block_claim_key(block, option, who, row)
                                               : (deem_value){.type = DEEM_TYPE_ID};
            int32_t rank;
            uint64_t id;
            if (weights && !deem_is_weight(weights[row])) {
                deem_block_note_bad_input(block, who, option, option->weight_formula, weights[row]);
            } else if (ranks && !deem_rank_of(ranks[who], &rank)) {
                deem_block_note_bad_input(block, who, option, option->rank_formula, ranks[who]);
            } else if (!deem_claim_id_of(&key, &id)) {
                deem_block_note_bad_input(block, who, option, option->claim_key,
                                          deem_value_raw(&key));
            } else {
                scores[row] = weights ? deem_product_apply(scores[row], weights[row]) : scores[row];
                continue;
            }
            scores[row] = 0;
        }
    }
}

static inline void spread_heads(const column_run *run, const float *heads, float *scores) {
    const deem_block *block = run->block;
    if (block->count == 1 || block->spares) {
        deem_raw_fill(scores, block->count == 1 ? heads[0] : 0, run->count);
    }
    for (deem_agent_range agents = {0};
         block->count > 1 &&
         deem_block_next_could_win(block, &block->options[run->option->index], &agents);) {
        for (size_t who = agents.first; who < agents.end; who++) {
            deem_rows_spread(run->rows, who, heads[who], scores);
        }
    }
}

void deem_score_columns(deem_block *block, const deem_program *program) {
    const deem_option *option = program->option;
    deem_option_rows *candidates = &block->options[option->index];
    column_run run = {.block = block,
                      .kernels = block->world->kernels,
                      .option = option,
                      .rows = candidates->rows,
                      .count = deem_block_row_count(block, candidates->rows)};
    float *peaks = deem_block_peaks(block, option->index);
    bool are_peaks = option->producer == 0 && block->peak_stride > 1;
    float *scores = are_peaks ? peaks : deem_block_new_column(block, run.rows);
    candidates->scores = scores;
    if (!scores || run.count == 0) {
        return;
    }
    if (program->has_head) {
        spread_heads(&run, peaks, scores);
    }
    deem_score_steps rest = {program->steps.first + program->head_steps,
                             program->steps.count - program->head_steps};
    if (!option->group && !program->has_head) {
        deem_raw_fill(scores, 1, run.count);
    } else if (!run_column_steps(&run, rest, scores, program->has_head)) {
        return;
    }
    if (option->group && (option->group->costly || option->group->curve)) {
        close_column_group(&run, option->group, false, scores);
    }
    if (!pass_column_gates(&run, program, scores)) {
        return;
    }
    if (run.kernels->weigh(option->weight_formula ? 1 : option->weight, scores, scores,
                           run.count)) {
        for (uint32_t i = 0; i < option->gate_count; i++) {
            note_bad_operand(&run, &option->gates[i].operand, option->gates[i].only_to_start);
        }
        note_bad_steps(&run, program->steps);
    }
    if (deem_option_has_own_formulas(option)) {
        apply_own_formulas(&run, scores);
    }
    if (option->producer == 0) {
        peaks[0] = scores[0];
        candidates->scores = peaks;
    }
}

void deem_score_head(deem_block *block, const deem_program *program) {
    column_run run = {.block = block,
                      .kernels = block->world->kernels,
                      .rows = &block->agent_rows,
                      .count = block->count};
    float *peaks = deem_block_peaks(block, program->option->index);
    float *heads = block->peak_stride > 1 ? peaks : deem_block_new_column(block, run.rows);
    if (heads && program->head_steps == 0) {
        deem_raw_fill(heads, 1, run.count);
    }
    if (heads &&
        run_column_steps(&run, (deem_score_steps){program->steps.first, program->head_steps}, heads,
                         false) &&
        pass_column_gates(&run, program, heads)) {
        peaks[0] = heads[0];
    }
}
