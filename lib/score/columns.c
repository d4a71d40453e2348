/* The evaluator that runs a program down the columns of a block. An option's score is a product of
   factors: its head, each member of its group or else that group's total, and each gate. */
#include "score/program.h"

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
    deem_factors factors; /* so far */
    float *peaks;
    /* The agents to score. If the rows are contexts, the kernels go agent by agent. */
    deem_listed_agents agents;
} column_run;

/* Where a group puts the y of each member in turn. Groups at one depth take turns with it. */
typedef struct member_room {
    float *y;
    struct member_room *inner;
} member_room;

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

/* Returns whether any row is unsound. If none is, and the rows are contexts, it also writes each
   agent's peak. Going agent by agent is slower, and serves only heads and sparing. */
static inline bool multiply_factors(const column_run *run, float weight, float *out) {
    const deem_kernels *kernels = run->kernels;
    bool has_contexts = run->rows->producer != 0;
    if (has_contexts && (run->agents.heads || run->agents.count < run->block->count)) {
        return kernels->multiply_listed(&run->factors, weight, &run->agents, out, run->peaks);
    }
    bool is_unsound = kernels->multiply(&run->factors, weight, out, run->count);
    if (has_contexts && !is_unsound) {
        kernels->peaks(out, run->rows->starts, run->peaks, run->block->count);
    }
    return is_unsound;
}

static inline float *factor_room(column_run *run, size_t place) {
    float **room = &run->rows->factor_rooms[place];
    *room = *room ? *room : deem_block_new_column(run->block, run->rows);
    return *room;
}

/* Replaces the head and the factors so far by their product, which makes room for more. */
static DEEM_NOINLINE bool merge_factors(column_run *run) {
    float *product = factor_room(run, DEEM_MOST_FACTORS);
    if (product) {
        (void)multiply_factors(run, 1, product);
        run->rows->factor_rooms[DEEM_MOST_FACTORS] = run->rows->factor_rooms[0];
        run->rows->factor_rooms[0] = product;
        run->factors = (deem_factors){{product}, 1};
        run->agents.heads = NULL;
    }
    return product != NULL;
}

/* A column for the next factor to be worked out in. */
static inline float *room_for_factor(column_run *run) {
    bool has_room = run->factors.count < DEEM_MOST_FACTORS || merge_factors(run);
    return has_room ? factor_room(run, run->factors.count) : NULL;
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
        /* Until it is asked, a costly one counts as 1. */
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

/* An option's own group has no curve, and has a head only if it is a product. */
static bool add_considerations(column_run *run, const deem_program *program) {
    const deem_consideration *group = program->option->group;
    deem_score_steps rest = {program->steps.first + program->head_steps,
                             program->steps.count - program->head_steps};
    if (!group || group->combine == DEEM_COMBINE_PRODUCT) {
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

/* --- Options --- */

static inline void begin_column_run(column_run *run, deem_block *block, const deem_program *program,
                                    const deem_option *option) {
    run->block = block;
    run->kernels = block->world->kernels;
    run->option = option;
    run->rows = option ? block->options[option->index].rows : &block->agent_rows;
    run->count = deem_block_row_count(block, run->rows);
    run->factors.count = 0;
    run->peaks = deem_block_peaks(block, program->option->index);
    /* The agents' own rows start at 0, 1, 2 and so on, which also serves to list them all. */
    run->agents = (deem_listed_agents){block->agent_rows.starts, block->count, run->rows->starts,
                                       program->has_head ? run->peaks : NULL};
}

typedef struct hopeful_agents {
    uint32_t whos[DEEM_SPARING_AGENTS];
    float heads[DEEM_SPARING_AGENTS];
} hopeful_agents;

/* Leaves only the agents for whom an option with contexts could win. The others get a peak of 0. */
static inline void keep_hopeful_agents(column_run *run, hopeful_agents *list) {
    const deem_block *block = run->block;
    size_t count = 0;
    for (uint64_t left = block->options[run->option->index].could_win & deem_block_everyone(block);
         left; left &= left - 1) {
        list->whos[count] = (uint32_t)deem_lowest_bit(left);
        list->heads[count] = run->agents.heads ? run->agents.heads[list->whos[count]] : 1;
        count++;
    }
    run->agents = (deem_listed_agents){list->whos, count, run->rows->starts, list->heads};
    if (block->peak_stride == 1) {
        run->peaks[0] = 0;
    } else {
        deem_raw_fill(run->peaks, 0, block->count);
    }
}

void deem_score_columns(deem_block *block, const deem_program *program) {
    const deem_option *option = program->option;
    deem_option_rows *candidates = &block->options[option->index];
    column_run run;
    hopeful_agents hopeful;
    begin_column_run(&run, block, program, option);
    if (option->producer != 0 && block->spares) {
        keep_hopeful_agents(&run, &hopeful);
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
        deem_note_bad_operands(block, program);
    }
    if (is_unsound || deem_option_has_own_formulas(option)) {
        deem_finish_by_rows(block, option, &run.agents);
    }
    if (option->producer == 0) {
        run.peaks[0] = scores[0];
        candidates->scores = run.peaks;
    }
}

void deem_score_head(deem_block *block, const deem_program *program) {
    column_run run;
    begin_column_run(&run, block, program, NULL);
    float *heads = block->peak_stride > 1 ? run.peaks : deem_block_new_column(block, run.rows);
    if (heads && add_members(&run, (deem_score_steps){program->steps.first, program->head_steps}) &&
        add_gates(&run, program)) {
        (void)multiply_factors(&run, 1, heads);
        run.peaks[0] = heads[0];
    }
}
