#include "think/rules.h"

#include "base/hash.h"

bool deem_contender_precedes(const deem_contender *a, const deem_contender *b) {
    if (a->option->rank != b->option->rank) {
        return a->option->rank > b->option->rank;
    }
    if (a->score != b->score) {
        return a->score > b->score;
    }
    if (a->running != b->running) {
        return a->running;
    }
    if (a->option != b->option) {
        return a->option->index < b->option->index;
    }
    return a->id != b->id ? a->id < b->id : a->row < b->row;
}

bool deem_rule_has_expired(const deem_agent_state *mind, const deem_instance *suspended) {
    return deem_span_is_over(mind->clock - suspended->suspended_at, suspended->option->resume);
}

deem_instance *deem_rule_suspended(const deem_agent_state *mind, const deem_option *option,
                                   uint64_t id) {
    for (deem_instance *each = deem_agent_state_suspended(mind); each;
         each = each->next_suspended) {
        if (each->option == option && each->context_id == id &&
            !deem_rule_has_expired(mind, each)) {
            return each;
        }
    }
    return NULL;
}

static bool has_just_succeeded(const deem_agent_state *mind, const deem_option *option,
                               uint64_t id) {
    return mind->decider.succeeded && mind->past->success_option == option->hash &&
           mind->past->success_id == id;
}

float deem_rule_bonus(const deem_agent_state *mind, const deem_option *option, uint64_t id) {
    if (deem_rule_is_running(mind, option, id) || has_just_succeeded(mind, option, id)) {
        return 1 + option->persistence;
    }
    return deem_rule_suspended(mind, option, id) ? 1 + option->resume_bonus : 1;
}

bool deem_rule_is_cooling(const deem_agent_state *mind, const deem_option *option) {
    const deem_mark *mark = deem_find_mark(mind, DEEM_MARK_OPTION, option->hash, 0);
    return mark && !deem_span_is_over(mind->clock - mark->with.cooling_at, option->cooldown);
}

bool deem_rule_has_failed(const deem_agent_state *mind, const deem_option *option, uint64_t id) {
    const deem_mark *mark = deem_find_mark(mind, DEEM_MARK_FAILURE, option->hash, id);
    return mark && deem_rule_failure_rests(mind, option, mark);
}

static bool instance_holds(const deem_instance *instance, const deem_claim *claim, uint64_t id) {
    return instance->option && instance->option->claim == claim && instance->context_id == id;
}

bool deem_rule_holds_claim(const deem_agent_state *mind, const deem_claim *claim, uint64_t id,
                           const deem_instance *except) {
    if (mind->decider.running && mind->decider.running != except &&
        instance_holds(mind->decider.running, claim, id)) {
        return true;
    }
    for (const deem_instance *each = deem_agent_state_suspended(mind); each;
         each = each->next_suspended) {
        if (each != except && instance_holds(each, claim, id)) {
            return true;
        }
    }
    return false;
}

bool deem_rule_claim_has_room(const deem_map *claims, const deem_agent_state *mind,
                              const deem_option *option, uint64_t id) {
    if (!option->claim) {
        return true;
    }
    const deem_map_value *holders = deem_map_find(claims, option->claim->hash, id);
    return (holders ? holders->count : 0) < option->claim->agents ||
           deem_rule_holds_claim(mind, option->claim, id, NULL);
}

bool deem_rule_is_listed(const deem_profile *profile, const deem_contender *best,
                         const deem_contender *next, size_t listed) {
    return listed < profile->top && next->option->rank == best->option->rank &&
           next->score >= deem_score_scale(best->score, profile->cutoff);
}

size_t deem_rule_draw(const deem_contender *listed, size_t count, uint64_t *random) {
    if (count < 2) {
        return 0;
    }
    double total = 0;
    for (size_t i = 0; i < count; i++) {
        total += listed[i].score;
    }
    double drawn = deem_random_unit(random) * total;
    double reached = 0;
    for (size_t i = 0; i + 1 < count; i++) {
        reached += listed[i].score;
        if (drawn < reached) {
            return i;
        }
    }
    return count - 1;
}
