/* Picks each agent's winner. The best scores of a whole block are found in vectors; only an agent
   whose leader is in doubt, or that draws, goes through the queue. */
#include "think/block.h"

#include <float.h>

static void lead_block(deem_thinker *thinker) {
    const deem_profile *profile = thinker->profile;
    const deem_kernels *kernels = thinker->world->kernels;
    deem_leaders leaders = {thinker->leader_scores, thinker->leader_ranks, thinker->leader_options};
    deem_raw_fill(leaders.score, 0, thinker->count);
    deem_raw_fill(leaders.rank, -1, thinker->count);
    float peaks[DEEM_BLOCK_AGENTS];
    for (uint32_t i = 0; i < profile->option_count; i++) {
        const deem_option_columns *columns = &thinker->options[i];
        if (columns->sheet->producer != 0) {
            kernels->peaks(columns->scores, columns->sheet->starts, peaks, thinker->count);
        }
        kernels->lead(&leaders, columns->sheet->producer ? peaks : columns->scores,
                      profile->threshold, profile->plan->options[i].rank, (float)i, thinker->count);
    }
}

/* One peak for each option, or NULL if memory is short. */
static const float *lone_peaks(deem_thinker *thinker) {
    uint32_t count = thinker->profile->option_count;
    float *peaks = deem_block_take(thinker, ((size_t)count + DEEM_LANES) * sizeof *peaks);
    for (uint32_t i = 0; peaks && i < count; i++) {
        const deem_option_columns *columns = &thinker->options[i];
        if (columns->sheet->producer == 0) {
            peaks[i] = columns->scores[0];
        } else {
            thinker->world->kernels->peaks(columns->scores, columns->sheet->starts, &peaks[i], 1);
        }
    }
    return peaks;
}

/* Floats that are not negative order as their bits do. */
static uint32_t order_of(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static void lead_lone_agent(deem_thinker *thinker) {
    const deem_profile *profile = thinker->profile;
    const deem_option_plan *options = profile->plan->options;
    const float *peaks = thinker->lone_scores ? thinker->lone_scores : lone_peaks(thinker);
    uint32_t least = order_of(profile->threshold > FLT_MIN ? profile->threshold : FLT_MIN);
    uint64_t best = 0;
    for (uint32_t i = 0; peaks && i < profile->option_count; i++) {
        uint64_t standing = options[i].standing | (uint64_t)order_of(peaks[i])
                                                      << DEEM_STANDING_SCORE;
        standing = order_of(peaks[i]) >= least ? standing : 0;
        best = standing > best ? standing : best;
    }
    uint32_t leader = best ? UINT16_MAX - (uint16_t)best : 0;
    thinker->leader_scores[0] = best ? peaks[leader] : 0;
    thinker->leader_options[0] = (float)leader;
}

static deem_contender find_leader(const deem_thinker *thinker, size_t agent) {
    const deem_option *option =
        &thinker->profile->options[(uint32_t)thinker->leader_options[agent]];
    float score = thinker->leader_scores[agent];
    const deem_option *running = thinker->running_options[agent];
    uint32_t row = thinker->running_rows[agent];
    if (running && thinker->options[running->index].scores[row] == score &&
        running->rank == option->rank) {
        return (deem_contender){running, thinker->minds[agent]->decider.running->context_id, score,
                                row, true};
    }
    const deem_option_columns *columns = &thinker->options[option->index];
    const deem_sheet *sheet = columns->sheet;
    row = sheet->starts[agent];
    if (sheet->producer != 0) {
        row += (uint32_t)thinker->world->kernels->find(columns->scores + row, sheet->ids + row,
                                                       score, sheet->starts[agent + 1] - row);
    }
    return (deem_contender){option, sheet->ids[row], score, row, false};
}

static bool is_certain_winner(deem_thinker *thinker, size_t agent, const deem_contender *leader) {
    const deem_profile *profile = thinker->profile;
    if (leader->option->costly || (profile->weighted && !leader->running)) {
        return false;
    }
    return !profile->plan->options[leader->option->index].needs_asking ||
           deem_block_admits(thinker, agent, leader);
}

/* `winner` comes in as the best. A running candidate that is listed ends the listing at once. */
static void draw_winner(deem_thinker *thinker, size_t agent, deem_contender *winner) {
    deem_array *listed = &thinker->listed;
    deem_contender best = *winner;
    listed->count = 0;
    do {
        if (winner->running) {
            return;
        }
        deem_contender *added = deem_array_push(listed, thinker->allocator, sizeof *added);
        if (!added) {
            thinker->out_of_memory = true;
            return;
        }
        *added = *winner;
    } while (deem_queue_next(thinker, agent, &best, listed->count, winner));
    const deem_contender *all = listed->items;
    *winner = all[deem_rule_draw(all, listed->count, &thinker->minds[agent]->random)];
}

static bool choose_winner(deem_thinker *thinker, size_t agent, int64_t least_rank,
                          deem_contender *winner) {
    if (thinker->leader_scores[agent] == 0) {
        return false;
    }
    *winner = find_leader(thinker, agent);
    if (winner->option->rank < least_rank) {
        return false;
    }
    if (is_certain_winner(thinker, agent, winner)) {
        return true;
    }
    deem_queue_fill(thinker, agent, least_rank);
    if (!deem_queue_next(thinker, agent, NULL, 0, winner)) {
        return false;
    }
    if (thinker->profile->weighted) {
        draw_winner(thinker, agent, winner);
    }
    return true;
}

static void review_suspended(deem_thinker *thinker, size_t agent) {
    const deem_agent_state *mind = thinker->minds[agent];
    for (deem_instance *each = deem_agent_state_suspended(mind); each;
         each = each->next_suspended) {
        uint32_t row = deem_block_find_row(thinker, each->option, agent, each->context_id);
        each->illegal =
            row != DEEM_NO_ROW &&
            deem_thinker_legality(thinker, each->option, agent, row, true) == DEEM_LEGALITY_ILLEGAL;
        each->lost = row == DEEM_NO_ROW || each->illegal;
    }
}

static bool game_holds_instance(deem_thinker *thinker, size_t agent) {
    deem_instance *running = thinker->minds[agent]->decider.running;
    const deem_bound_blueprint *blueprint = running->option->blueprint;
    if (!blueprint || !blueprint->callbacks.is_interruptible) {
        return false;
    }
    deem_frame frame = {.call = deem_block_frame(thinker, &thinker->agent_sheet, agent, 0)->call,
                        .parameters = &running->parameters};
    frame.call.user = blueprint->callbacks.user;
    frame.call.context_id = running->context_id;
    return !blueprint->callbacks.is_interruptible(&frame.call);
}

/* The least rank that may replace what the agent is running. */
static int64_t least_replacing_rank(deem_thinker *thinker, size_t agent, deem_choice *choice) {
    const deem_instance *running = thinker->minds[agent]->decider.running;
    if (!running) {
        return INT64_MIN;
    }
    if (running->option->interrupt == DEEM_INTERRUPT_NEVER) {
        return INT64_MAX;
    }
    if (game_holds_instance(thinker, agent)) {
        choice->uninterruptible = true;
        return INT64_MAX;
    }
    return running->option->interrupt == DEEM_INTERRUPT_HIGHER_RANK
               ? (int64_t)running->option->rank + 1
               : INT64_MIN;
}

static void observe_choice(deem_thinker *thinker, size_t agent, deem_choice *choice,
                           const deem_contender *winner) {
    const deem_instance *running = thinker->minds[agent]->decider.running;
    if (winner) {
        choice->option = winner->option;
        choice->context_id = winner->id;
    } else if (choice->held) {
        choice->option = running->option;
        choice->context_id = running->context_id;
    }
    thinker->world->observe(thinker->world->observer, thinker, agent, choice);
}

/* A second context with the running one's id would displace it in every tick. */
static bool reports_double(deem_thinker *thinker, size_t agent, const deem_contender *winner) {
    if (winner->running ||
        !deem_rule_is_running(thinker->minds[agent], winner->option, winner->id)) {
        return false;
    }
    deem_block_notes(thinker, agent)->error =
        (deem_decision_error){DEEM_ERROR_CALLBACK, "gave two contexts one id; give each its own",
                              winner->option->blueprint->callbacks.name};
    return true;
}

static DEEM_NOINLINE void select_for_agent(deem_thinker *thinker, size_t agent) {
    deem_agent_state *mind = thinker->minds[agent];
    deem_choice choice = {.refusals = thinker->refusals};
    if (thinker->profile->weighted || thinker->world->observe) {
        choice.random_before = mind->random;
    }
    if (mind->decider.has_suspended) {
        review_suspended(thinker, agent);
    }
    int64_t least_rank = least_replacing_rank(thinker, agent, &choice);
    deem_contender winner;
    bool has_winner = choose_winner(thinker, agent, least_rank, &winner);
    choice.held = !has_winner && least_rank != INT64_MIN;
    deem_block_keep(thinker, agent, has_winner ? &winner : NULL,
                    has_winner ? winner.running : choice.held);
    if (DEEM_UNLIKELY(thinker->out_of_memory ||
                      (has_winner && reports_double(thinker, agent, &winner)))) {
        mind->random = thinker->profile->weighted ? choice.random_before : mind->random;
        deem_block_keep_mishap(thinker, agent);
    } else if (thinker->world->observe) {
        observe_choice(thinker, agent, &choice, has_winner ? &winner : NULL);
    }
}

/* Passes over agents whose running candidate leads, with nothing to ask and nothing to keep: the
   commonest decision of all. Returns the first agent that needs more, or the block's count. */
static size_t skip_quiet_agents(const deem_thinker *thinker, size_t agent) {
    const deem_option_plan *options = thinker->profile->plan->options;
    bool has_pasts = thinker->has_pasts;
    for (size_t count = thinker->count; agent < count; agent++) {
        const deem_option *running = thinker->running_options[agent];
        bool leads = running &&
                     (int32_t)running->index == (int32_t)thinker->leader_options[agent] &&
                     thinker->leader_scores[agent] > 0;
        if (!leads || !options[running->index].stays_quietly ||
            (has_pasts && thinker->minds[agent]->decider.has_suspended)) {
            break;
        }
    }
    return agent;
}

void deem_block_select(deem_thinker *thinker) {
    if (!thinker->out_of_memory) {
        if (thinker->count == 1) {
            lead_lone_agent(thinker);
        } else {
            lead_block(thinker);
        }
    }
    for (size_t agent = 0; agent < thinker->count; agent++) {
        bool needs_care = thinker->out_of_memory || thinker->has_notes || thinker->world->observe;
        agent = needs_care ? agent : skip_quiet_agents(thinker, agent);
        if (agent < thinker->count && !(needs_care && deem_block_keep_mishap(thinker, agent))) {
            select_for_agent(thinker, agent);
        }
    }
}
