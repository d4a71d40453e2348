/* The evaluator that runs a program down the columns of a block. An option's score is a product of
   factors: its head, each member of its group or else that group's total, and each gate. */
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
    deem_rows *rows;
    size_t count;
    deem_factors factors;      /* so far */
    deem_listed_agents agents; /* for whom it could win, if the rows are contexts */
    float *peaks;
    const float *weights, *ranks; /* the columns of the option's own formulas */
} column_run;

/* Where a group puts the y of each member in turn. Groups at one depth take turns with it. */
typedef struct member_room {
    float *y;
    struct member_room *inner;
} member_room;

static inline float *spare_column(column_run *run, size_t place) {
    float **spare = &run->rows->spares[place];
    *spare = *spare ? *spare : deem_block_new_column(run->block, run->rows);
    return *spare;
}

/* --- Considerations. Each function returns its column, which is `out` unless the block had it
   already, or NULL if memory is short. --- */

static inline const float *operand_column(const column_run *run, const deem_operand *operand,
                                          float *out) {
    const float *raw = deem_block_column(run->block, run->option, operand->input);
    if (!raw || !operand->has_default) {
        return raw;
    }
    deem_operand_apply_down(operand, raw, out, run->count);
    return out;
}

static inline const float *respond_in_column(const column_run *run,
                                             const deem_consideration *consideration, float *out) {
    if (consideration->costly) {
        deem_raw_fill(out, 1, run->count);
        return out;
    }
    const float *raw = operand_column(run, &consideration->operand, out);
    if (raw) {
        run->kernels->respond(consideration->curve, consideration->range, raw, out, run->count);
    }
    return raw ? out : NULL;
}

static const float *group_column(const column_run *run, const deem_consideration *group,
                                 const deem_score_step **next, const deem_score_step *end,
                                 member_room **room, float *out);

/* The y of a consideration that several groups have, which is worked out once for a block. */
static inline const float *shared_column(const column_run *run, const deem_score_step *step,
                                         member_room **room) {
    const deem_consideration *shared = step->consideration;
    uint64_t key =
        deem_stored_key(DEEM_STORED_CONSIDERATION, shared->index, run->option, shared->timed);
    float *y = deem_block_stored(run->block, key);
    if (y) {
        return y;
    }
    y = deem_block_store(run->block, key, deem_block_new_column(run->block, run->rows));
    if (!y || !step->called) {
        return y ? respond_in_column(run, shared, y) : NULL;
    }
    const deem_score_step *first = step->called->first;
    return group_column(run, shared, &first, first + step->called->count, room, y);
}

/* The y of the member that begins at `*next`, which it leaves at that member's last step. */
DEEM_ALWAYS_INLINE const float *member_column(const column_run *run, const deem_score_step **next,
                                              const deem_score_step *end, member_room **room,
                                              float *out) {
    const deem_score_step *step = *next;
    const deem_consideration *member = step->consideration;
    if (run->block->prefetch.share > 0) {
        deem_block_prefetch(run->block);
    }
    switch (step->kind) {
    case DEEM_SCORE_RESPOND:
        if (!member->shared || run->count < LEAST_SHARED_ROWS) {
            return respond_in_column(run, member, out);
        }
        break;
    case DEEM_SCORE_OPEN:
        ++*next;
        return group_column(run, member, next, end, room, out);
    case DEEM_SCORE_CALL:
    case DEEM_SCORE_CLOSE:
        break;
    }
    return shared_column(run, step, room);
}

static member_room *make_member_room(const column_run *run) {
    member_room *room = deem_block_take(run->block, sizeof *room);
    if (room) {
        *room = (member_room){deem_block_new_column(run->block, run->rows), NULL};
    }
    return room && room->y ? room : NULL;
}

/* Runs steps from `*next` until the one that closes the group, or else until `end`. */
static const float *group_column(const column_run *run, const deem_consideration *group,
                                 const deem_score_step **next, const deem_score_step *end,
                                 member_room **room, float *out) {
    *room = *room ? *room : make_member_room(run);
    for (; *room && *next < end && (*next)->kind != DEEM_SCORE_CLOSE; ++*next) {
        const float *y = member_column(run, next, end, &(*room)->inner, (*room)->y);
        if (!y) {
            return NULL;
        }
        run->kernels->fold((*next)->fold, y, out, run->count);
    }
    if (!*room) {
        return NULL;
    }
    bool nested = !run->option || group != run->option->group;
    if (group->costly) {
        for (size_t row = 0; !deem_total_is_bound(group, nested) && row < run->count; row++) {
            out[row] = deem_group_bound(group, out[row], nested);
        }
    } else if (group->curve) {
        run->kernels->respond(group->curve, (deem_range){0, 1}, out, out, run->count);
    }
    return out;
}

/* --- Factors --- */

/* Returns whether any row is unsound. */
static inline bool multiply_factors(const column_run *run, float weight, float *out) {
    return run->agents.whos
               ? run->kernels->multiply_listed(&run->factors, weight, &run->agents, out, run->peaks)
               : run->kernels->multiply(&run->factors, weight, out, run->count);
}

static DEEM_NOINLINE bool make_factors_one(column_run *run) {
    float *product = spare_column(run, DEEM_MOST_FACTORS);
    if (product) {
        (void)multiply_factors(run, 1, product);
        run->rows->spares[DEEM_MOST_FACTORS] = run->rows->spares[0];
        run->rows->spares[0] = product;
        run->factors = (deem_factors){{product}, 1};
        run->agents.heads = NULL;
    }
    return product != NULL;
}

/* A column for the next factor to be worked out in. */
static inline float *room_for_factor(column_run *run) {
    bool has_room = run->factors.count < DEEM_MOST_FACTORS || make_factors_one(run);
    return has_room ? spare_column(run, run->factors.count) : NULL;
}

static inline bool add_factor(column_run *run, const float *column) {
    if (column) {
        run->factors.columns[run->factors.count++] = column;
    }
    return column != NULL;
}

static bool add_members(column_run *run, deem_score_steps steps) {
    member_room *room = NULL;
    for (const deem_score_step *step = steps.first, *end = step + steps.count; step < end; step++) {
        if (step->consideration->costly && step->kind == DEEM_SCORE_RESPOND) {
            continue;
        }
        float *out = room_for_factor(run);
        if (!out || !add_factor(run, member_column(run, &step, end, &room, out))) {
            return false;
        }
    }
    return true;
}

static bool add_considerations(column_run *run, const deem_program *program) {
    const deem_consideration *group = program->option->group;
    deem_score_steps rest = {program->steps.first + program->head_steps,
                             program->steps.count - program->head_steps};
    if (!group || (group->combine == DEEM_COMBINE_PRODUCT && !group->curve)) {
        return add_members(run, rest);
    }
    member_room *room = NULL;
    float *out = room_for_factor(run);
    return out && add_factor(run, group_column(run, group, &rest.first, rest.first + rest.count,
                                               &room, out));
}

static void open_for_running(const column_run *run, float *open) {
    for (size_t who = 0; who < run->block->count; who++) {
        uint32_t row = deem_block_running_row(run->block, run->option, who);
        if (row != DEEM_NO_ROW) {
            open[row] = 1;
        }
    }
}

static inline bool add_gates(column_run *run, const deem_program *program) {
    for (uint32_t i = 0; i < program->option->gate_count; i++) {
        const deem_gate *gate = &program->option->gates[i];
        if (gate->operand.input->costly || deem_is_head_gate(program, gate) != !run->option) {
            continue;
        }
        float *open = room_for_factor(run);
        const float *raw = open ? operand_column(run, &gate->operand, open) : NULL;
        if (!raw) {
            return false;
        }
        run->kernels->gate(&gate->bounds, raw, open, run->count);
        if (gate->only_to_start) {
            open_for_running(run, open);
        }
        (void)add_factor(run, open);
    }
    return true;
}

/* --- What is unsound --- */

static void note_bad_operand(column_run *run, const deem_operand *operand, bool only_to_start) {
    deem_block *block = run->block;
    if (operand->input->costly ||
        deem_bad_input_is_logged(block->world, run->option, operand->input)) {
        return;
    }
    float *spare = spare_column(run, 0);
    const float *raw = spare ? operand_column(run, operand, spare) : NULL;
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

/* Applies a weight that is a formula to one score, and zeroes it if the weight, the rank or the
   claim_key is unsound. */
static float apply_own_formulas(const column_run *run, size_t who, uint32_t row, float score) {
    deem_block *block = run->block;
    const deem_option *option = run->option;
    const deem_model_input *weight_formula = option->weight_formula;
    const deem_model_input *rank_formula = option->rank_formula;
    float weight = weight_formula ? run->weights[row] : 1;
    deem_value key = option->claim_key ? deem_block_claim_key(block, option, who, row)
                                       : (deem_value){.type = DEEM_TYPE_ID};
    int32_t rank;
    uint64_t id;
    if (!deem_is_weight(weight)) {
        deem_block_note_bad_input(block, who, option, weight_formula, weight);
    } else if (rank_formula && !deem_rank_of(run->ranks[who], &rank)) {
        deem_block_note_bad_input(block, who, option, rank_formula, run->ranks[who]);
    } else if (!deem_claim_id_of(&key, &id)) {
        deem_block_note_bad_input(block, who, option, option->claim_key, deem_value_raw(&key));
    } else {
        return deem_product_apply(score, weight);
    }
    return 0;
}

/* Does row by row what the kernels cannot, and finds the peaks again. */
static DEEM_NOINLINE void finish_by_rows(column_run *run, float *scores) {
    deem_block *block = run->block;
    const deem_option *option = run->option;
    bool has_formulas = deem_option_has_own_formulas(option);
    run->weights =
        option->weight_formula ? deem_block_column(block, option, option->weight_formula) : NULL;
    run->ranks = option->rank_formula ? deem_block_column(block, NULL, option->rank_formula) : NULL;
    size_t count = run->agents.whos ? run->agents.count : block->count;
    for (size_t i = 0; !block->out_of_memory && i < count; i++) {
        size_t who = run->agents.whos ? run->agents.whos[i] : i;
        float peak = 0;
        for (uint32_t row = run->rows->starts[who]; row < run->rows->starts[who + 1]; row++) {
            float score = isnan(scores[row]) ? 0 : scores[row];
            scores[row] = has_formulas ? apply_own_formulas(run, who, row, score) : score;
            peak = scores[row] > peak ? scores[row] : peak;
        }
        run->peaks[who] = peak;
    }
}

static DEEM_NOINLINE void note_bad_inputs(column_run *run, const deem_program *program) {
    const deem_option *option = program->option;
    for (uint32_t i = 0; i < option->gate_count; i++) {
        note_bad_operand(run, &option->gates[i].operand, option->gates[i].only_to_start);
    }
    note_bad_steps(run, program->steps);
}

/* --- Options --- */

static inline void begin_column_run(column_run *run, deem_block *block, const deem_option *option,
                                    deem_rows *rows) {
    run->block = block;
    run->kernels = block->world->kernels;
    run->option = option;
    run->rows = rows;
    run->count = deem_block_row_count(block, rows);
    run->factors.count = 0;
    run->agents.whos = NULL;
}

typedef struct spared_list {
    uint32_t whos[DEEM_SPARING_AGENTS];
    float heads[DEEM_SPARING_AGENTS];
} spared_list;

/* Lists the agents for whom an option with contexts could win. The others get a peak of 0. */
static inline void list_agents(column_run *run, const deem_program *program, spared_list *list) {
    const deem_block *block = run->block;
    float *peaks = run->peaks;
    run->agents = (deem_listed_agents){block->agent_rows.starts, block->count, run->rows->starts,
                                       program->has_head ? peaks : NULL};
    if (!block->spares) {
        return;
    }
    size_t count = 0;
    for (uint64_t left = block->options[run->option->index].could_win & deem_block_everyone(block);
         left; left &= left - 1) {
        list->whos[count] = (uint32_t)deem_lowest_bit(left);
        list->heads[count] = program->has_head ? peaks[list->whos[count]] : 1;
        count++;
    }
    run->agents = (deem_listed_agents){list->whos, count, run->rows->starts, list->heads};
    if (block->peak_stride == 1) {
        peaks[0] = 0;
    } else {
        deem_raw_fill(peaks, 0, block->count);
    }
}

void deem_score_columns(deem_block *block, const deem_program *program) {
    const deem_option *option = program->option;
    deem_option_rows *candidates = &block->options[option->index];
    column_run run;
    spared_list list;
    begin_column_run(&run, block, option, candidates->rows);
    run.peaks = deem_block_peaks(block, option->index);
    if (option->producer != 0) {
        list_agents(&run, program, &list);
        if (run.agents.count == 0) {
            return;
        }
    }
    bool are_peaks = option->producer == 0 && block->peak_stride > 1;
    float *scores = are_peaks ? run.peaks : deem_block_new_column(block, run.rows);
    candidates->scores = scores;
    if (run.count == 0) {
        memset(run.peaks, 0, block->count * sizeof *run.peaks);
        return;
    }
    if (!scores || !add_considerations(&run, program) || !add_gates(&run, program)) {
        return;
    }
    bool is_unsound = multiply_factors(&run, option->weight, scores);
    if (is_unsound) {
        note_bad_inputs(&run, program);
    }
    if (is_unsound || deem_option_has_own_formulas(option)) {
        finish_by_rows(&run, scores);
    }
    if (option->producer == 0) {
        run.peaks[0] = scores[0];
        candidates->scores = run.peaks;
    }
}

void deem_score_head(deem_block *block, const deem_program *program) {
    column_run run;
    begin_column_run(&run, block, NULL, &block->agent_rows);
    float *peaks = deem_block_peaks(block, program->option->index);
    float *heads = block->peak_stride > 1 ? peaks : deem_block_new_column(block, run.rows);
    if (heads && add_members(&run, (deem_score_steps){program->steps.first, program->head_steps}) &&
        add_gates(&run, program)) {
        (void)multiply_factors(&run, 1, heads);
        peaks[0] = heads[0];
    }
}
