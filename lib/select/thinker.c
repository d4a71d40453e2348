/* A thinker's life, and the order of the stages that a block goes through. */
#include "select/thinker.h"

/* So few agents are scored sooner one by one, each in a bank, than together in columns. */
enum {
    MOST_LONE_AGENTS = 3
};

static float find_best_score(deem_lookahead *lookahead, const deem_profile *profile,
                             const deem_agent_state *agent, const deem_frame *asking);

deem_thinker *deem_thinker_create(const deem_allocator *allocator, const deem_world *world) {
    deem_thinker *thinker = deem_allocate_zeroed(allocator, 1, sizeof *thinker);
    if (thinker) {
        deem_block_init(&thinker->block, allocator, world);
        deem_arena_init(&thinker->kept, allocator);
        thinker->sparing_agents = DEEM_SPARING_AGENTS;
        thinker->lookahead.best = find_best_score;
        thinker->block.frame.lookahead = &thinker->lookahead;
    }
    return thinker;
}

void deem_thinker_destroy(deem_thinker *thinker) {
    const deem_allocator *allocator = thinker->block.allocator;
    if (thinker->inner) {
        deem_thinker_destroy(thinker->inner);
    }
    deem_block_free(&thinker->block);
    deem_array_free(&thinker->queue, allocator, sizeof(deem_contender));
    deem_array_free(&thinker->listed, allocator, sizeof(deem_contender));
    deem_arena_free(&thinker->kept);
    deem_release(allocator, thinker, sizeof *thinker);
}

static inline void raise_score(deem_block *block, const deem_option *option, size_t who,
                               uint32_t row, float score) {
    float *peak = deem_block_peaks(block, option->index) + who;
    *peak = score > *peak ? score : *peak;
    block->options[option->index].scores[row] = score;
}

/* For a candidate that does not run, and may no longer be produced. */
static void add_bonus(deem_block *block, size_t who, const deem_option *option, uint64_t id) {
    const deem_option_rows *candidates = &block->options[option->index];
    uint32_t row = deem_rows_find(candidates->rows, who, id);
    if (row != DEEM_NO_ROW && row != deem_block_running_row(block, option, who)) {
        float bonus = deem_decider_bonus(deem_block_decider(block, who), block->agents[who]->clock,
                                         option, id);
        raise_score(block, option, who, row, deem_score_times(candidates->scores[row], bonus));
    }
}

/* A query may ask about another profile than the one that the agent's instances belong to. */
static void add_past_bonuses(deem_block *block, size_t who) {
    const deem_decider *decider = deem_block_decider(block, who);
    const deem_option *succeeded =
        decider->succeeded
            ? deem_model_option(block->world->model, block->profile, decider->past->success_option)
            : NULL;
    if (succeeded) {
        add_bonus(block, who, succeeded, decider->past->success_id);
    }
    for (const deem_instance *each = deem_decider_suspended(decider);
         each && decider->profile == block->profile; each = each->next_suspended) {
        if (!each->outdated &&
            !deem_decider_just_succeeded(decider, each->option, each->context_id)) {
            add_bonus(block, who, each->option, each->context_id);
        }
    }
}

/* Few candidates have a bonus, so this goes from each agent's past to its rows. */
static void add_bonuses(deem_block *block) {
    for (size_t who = 0; block->profile->plan->has_persistence && who < block->count; who++) {
        const deem_option *option = block->running_options[who];
        if (option) {
            uint32_t row = block->running_rows[who];
            raise_score(block, option, who, row,
                        deem_score_times(block->options[option->index].scores[row],
                                         deem_persistence_bonus(option)));
        }
    }
    for (size_t who = 0; block->has_past_bonuses && who < block->count; who++) {
        add_past_bonuses(block, who);
    }
}

/* The columns know nothing of what `commit` keeps, so those few rows are scored again. */
static void score_committed(deem_block *block) {
    for (size_t who = 0; who < block->count; who++) {
        const deem_instance *each = NULL;
        const deem_model_input *unasked;
        for (uint32_t row; (row = deem_next_committed_row(block, who, &each)) != DEEM_NO_ROW;) {
            raise_score(block, each->option, who, row,
                        deem_score_row(block, each->option, who, row, &unasked));
        }
    }
}

/* Scores all that depends on no context. */
DEEM_ALWAYS_INLINE void score_agents(deem_thinker *thinker) {
    deem_block *block = &thinker->block;
    const deem_plan *plan = block->profile->plan;
    deem_block_make_peaks(block);
    /* The bank keeps no inputs, and an observer must see the very ones that were scored. */
    bool is_done = !block->out_of_memory &&
                   (block->count > 1
                        ? deem_score_own_columns(block)
                        : !block->world->observer && deem_score_lone(block, thinker->lone_guesses));
    for (uint32_t i = 0; !is_done && i < block->profile->option_count && !block->out_of_memory;
         i++) {
        const deem_program *program = &plan->options[i].program;
        if (!block->options[i].scores && program->option->producer == 0) {
            deem_score_columns(block, program);
        } else if (!block->options[i].scores && program->has_head) {
            deem_score_head(block, program);
        }
    }
}

static void plan_prefetch(deem_block *block, size_t waiting) {
    deem_prefetch *ahead = &block->prefetch;
    ahead->waiting = waiting;
    ahead->next_fetched = 0;
    ahead->instances = block->profile->plan->production.producer_count > 0;
    bool is_worth_it = block->count > MOST_LONE_AGENTS && waiting + ahead->expected_count > 0;
    ahead->share = is_worth_it ? block->count / (block->profile->plan->step_count + 1) + 1 : 0;
}

/* Scores a block of the first of these agents. Unless every candidate is wanted, `spares` leaves
   out those that cannot win. */
static inline void score_block(deem_thinker *thinker, const deem_profile *profile,
                               deem_agent_state *const *agents, size_t count, bool spares) {
    deem_block *block = &thinker->block;
    const deem_plan *plan = profile->plan;
    size_t most = spares ? thinker->sparing_agents : DEEM_BLOCK_AGENTS;
    most = count <= MOST_LONE_AGENTS && plan->own.option_count > 0 ? 1 : most;
    most = count < most ? count : most;
    deem_block_begin(block, profile, &plan->production, agents, most);
    block->spares = spares;
    thinker->settled.option = NULL;
    if (spares && !block->out_of_memory) {
        block->prefetch.share = 0;
        deem_block_find_running(block, false);
        score_agents(thinker);
        if (!block->out_of_memory) {
            deem_spare_contexts(thinker);
        }
    }
    if (block->out_of_memory) {
        return;
    }
    if (plan->production.producer_count > 0) {
        deem_block_produce(block);
    }
    deem_block_find_running(block, true);
    plan_prefetch(block, count - block->count);
    if (spares) {
        /* An agent that finds no room has been scored in vain, so the next block takes fewer. */
        size_t next = block->count < most ? block->count : thinker->sparing_agents + 1;
        thinker->sparing_agents = next < DEEM_SPARING_AGENTS ? next : DEEM_SPARING_AGENTS;
    } else {
        score_agents(thinker);
    }
    for (uint32_t i = 0; i < plan->production.with_contexts_count && !block->out_of_memory; i++) {
        deem_score_columns(block, &plan->options[plan->production.with_contexts[i]].program);
    }
    if (!block->out_of_memory) {
        if (plan->has_commit) {
            score_committed(block);
        }
        add_bonuses(block);
        deem_find_leaders(thinker);
    }
}

void deem_thinker_decide(deem_thinker *thinker, deem_agent_state *const *agents, size_t count,
                         const deem_refusals *refusals) {
    thinker->refusals = refusals;
    for (size_t done = 0; done < count; done += thinker->block.count) {
        const deem_profile *profile = deem_block_decider_of(&thinker->block, agents[done])->profile;
        score_block(thinker, profile, agents + done, count - done,
                    profile->plan->spares && !thinker->block.world->observer);
        deem_decide_for_block(thinker);
    }
}

static void enter_inner_decision(deem_thinker *thinker, deem_decider *decider,
                                 const deem_frame *outer) {
    thinker->block.decider = decider;
    thinker->block.frame.outer = outer;
}

const deem_decision *deem_thinker_decide_inner(deem_thinker *thinker, deem_agent_state *agent,
                                               deem_decider *decider, const deem_frame *outer,
                                               const deem_refusals *refusals) {
    DEEM_FLOAT_SCOPE;
    const deem_decision *own = agent->decision;
    agent->decision = NULL;
    thinker->opened = agent;
    enter_inner_decision(thinker, decider, outer);
    deem_thinker_decide(thinker, &thinker->opened, 1, refusals);
    enter_inner_decision(thinker, NULL, NULL);
    const deem_decision *decision = agent->decision;
    agent->decision = own;
    return decision;
}

bool deem_thinker_open(deem_thinker *thinker, deem_agent_state *agent, const deem_profile *profile,
                       const deem_refusals *refusals) {
    thinker->opened = agent;
    thinker->refusals = refusals;
    score_block(thinker, profile, &thinker->opened, 1, false);
    if (!thinker->block.out_of_memory) {
        deem_queue_fill(thinker, 0);
    }
    return !deem_thinker_error(thinker, 0);
}

const deem_decision_error *deem_thinker_error(const deem_thinker *thinker, size_t who) {
    const deem_block *block = &thinker->block;
    if (block->out_of_memory) {
        return &deem_decision_error_memory;
    }
    bool has_error = block->has_problems && block->problems[who].error.error != DEEM_OK;
    return has_error ? &block->problems[who].error : NULL;
}

/* The block of the candidate that asks is still in use, so another thinker does the work. */
static float find_best_score(deem_lookahead *lookahead, const deem_profile *profile,
                             const deem_agent_state *agent, const deem_frame *asking) {
    deem_thinker *outer = (void *)((char *)lookahead - offsetof(deem_thinker, lookahead));
    if (lookahead->error) {
        return NAN;
    }
    if (!outer->inner) {
        outer->inner = deem_thinker_create(outer->block.allocator, outer->block.world);
    }
    deem_thinker *thinker = outer->inner;
    if (!thinker) {
        lookahead->error = &deem_decision_error_memory;
        return NAN;
    }
    deem_decider idle = {0};
    deem_contender best = {0};
    enter_inner_decision(thinker, &idle, asking);
    /* With an idle decider, and no decision made, nothing writes to the agent. */
    if (deem_thinker_open(thinker, (deem_agent_state *)agent, profile, NULL)) {
        (void)deem_queue_next(thinker, 0, NULL, &best);
    }
    enter_inner_decision(thinker, NULL, NULL);
    /* The inner block may serve again before this is logged. Any others are found next time. */
    const deem_bad_input *bad = deem_thinker_bad_inputs(thinker, 0);
    if (bad && !lookahead->bad_input) {
        outer->inner_bad_input = (deem_bad_input){bad->option, bad->input, bad->raw, NULL};
        lookahead->bad_input = &outer->inner_bad_input;
    }
    lookahead->error = deem_thinker_error(thinker, 0);
    return lookahead->error ? NAN : best.score;
}
