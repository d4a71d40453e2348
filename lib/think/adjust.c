/* What an agent's past does to its scores. It touches few rows, so it works row by row. */
#include "think/block.h"

static void scale_candidate(deem_thinker *thinker, size_t agent, const deem_option *option,
                            uint64_t id, float factor) {
    uint32_t row = deem_block_find_row(thinker, option, agent, id);
    if (row != DEEM_NO_ROW && row != deem_block_running_row(thinker, option, agent)) {
        float *score = &thinker->options[option->index].scores[row];
        *score = deem_score_scale(*score, factor);
    }
}

/* Every row with the id, in case a producer gave it twice. */
static void rest_candidate(deem_thinker *thinker, size_t agent, const deem_option *option,
                           uint64_t id) {
    const deem_option_columns *columns = &thinker->options[option->index];
    const deem_sheet *sheet = columns->sheet;
    uint32_t exempt = deem_block_running_row(thinker, option, agent);
    for (uint32_t row = sheet->starts[agent]; row < sheet->starts[agent + 1]; row++) {
        if (sheet->ids[row] == id && row != exempt) {
            columns->scores[row] = 0;
        }
    }
}

static void reward_running(deem_thinker *thinker, size_t agent) {
    const deem_option *option = thinker->running_options[agent];
    if (option && option->persistence > 0) {
        float *score = &thinker->options[option->index].scores[thinker->running_rows[agent]];
        *score = deem_score_scale(*score, 1 + option->persistence);
    }
}

static const deem_option *option_named(const deem_thinker *thinker, uint64_t hash) {
    return deem_model_option(thinker->world->model, thinker->profile, hash);
}

static void reward_success(deem_thinker *thinker, size_t agent) {
    const deem_past *past = thinker->minds[agent]->past;
    const deem_option *option = option_named(thinker, past->success_option);
    if (option) {
        scale_candidate(thinker, agent, option, past->success_id, 1 + option->persistence);
    }
}

static void reward_suspended(deem_thinker *thinker, size_t agent) {
    const deem_agent_state *mind = thinker->minds[agent];
    for (const deem_instance *each = deem_agent_state_suspended(mind); each;
         each = each->next_suspended) {
        if (deem_block_has_option(thinker, each->option) && !deem_rule_has_expired(mind, each)) {
            scale_candidate(thinker, agent, each->option, each->context_id,
                            1 + each->option->resume_bonus);
        }
    }
}

static void rest_failures(deem_thinker *thinker, size_t agent) {
    const deem_agent_state *mind = thinker->minds[agent];
    for (uint32_t i = 0; i < mind->past->count; i++) {
        const deem_mark *mark = &mind->past->marks[i];
        const deem_option *option =
            mark->kind == DEEM_MARK_FAILURE ? option_named(thinker, mark->name) : NULL;
        if (option && deem_rule_failure_rests(mind, option, mark)) {
            rest_candidate(thinker, agent, option, mark->with.id);
        }
    }
}

static void rest_option(deem_thinker *thinker, size_t agent, const deem_option *option) {
    const deem_option_columns *columns = &thinker->options[option->index];
    uint32_t exempt = deem_block_running_row(thinker, option, agent);
    for (uint32_t row = columns->sheet->starts[agent]; row < columns->sheet->starts[agent + 1];
         row++) {
        if (row != exempt) {
            columns->scores[row] = 0;
        }
    }
}

static void adjust_for_past(deem_thinker *thinker, size_t agent) {
    const deem_agent_state *mind = thinker->minds[agent];
    const deem_plan *plan = thinker->profile->plan;
    if (mind->decider.succeeded) {
        reward_success(thinker, agent);
    }
    reward_suspended(thinker, agent);
    if (mind->has_failures) {
        rest_failures(thinker, agent);
    }
    for (uint32_t i = 0; i < plan->cooling_count; i++) {
        if (deem_rule_is_cooling(mind, plan->cooling[i])) {
            rest_option(thinker, agent, plan->cooling[i]);
        }
    }
}

void deem_block_adjust(deem_thinker *thinker) {
    const deem_plan *plan = thinker->profile->plan;
    for (size_t agent = 0; plan->has_persistence && agent < thinker->count; agent++) {
        reward_running(thinker, agent);
    }
    bool pasts_matter = thinker->has_pasts || plan->cooling_count > 0;
    for (size_t agent = 0; pasts_matter && agent < thinker->count; agent++) {
        adjust_for_past(thinker, agent);
    }
    for (size_t i = 0; thinker->refusals && i < thinker->refusals->count; i++) {
        const deem_contender *passed = &thinker->refusals->passed[i];
        rest_candidate(thinker, 0, passed->option, passed->id);
    }
}
