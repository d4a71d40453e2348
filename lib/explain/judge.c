#include "explain/judge.h"
#include "base/heap.h"
#include "explain/score.h"

/* The candidates in the order of the ranking, and how far down it selection reached. */
typedef struct judge_field {
    deem_fact **order;
    size_t eligible;
    size_t listed; /* by `weighted` */
    deem_fact *winner;
} judge_field;

deem_interrupt deem_judge_interrupt(const deem_situation *situation) {
    const deem_instance *running = situation->agent->decider.running;
    if (!running || situation->released ||
        situation->profile != situation->agent->decider.profile) {
        return DEEM_INTERRUPT_ALWAYS;
    }
    if (!running->option || situation->uninterruptible) {
        return DEEM_INTERRUPT_NEVER;
    }
    return running->option->interrupt;
}

bool deem_judge_may_compete(const deem_situation *situation, const deem_option *option) {
    deem_interrupt interrupt = deem_judge_interrupt(situation);
    if (interrupt == DEEM_INTERRUPT_HIGHER_RANK) {
        return option->rank > situation->agent->decider.running->option->rank;
    }
    return interrupt == DEEM_INTERRUPT_ALWAYS;
}

void deem_candidate_describe(deem_candidate *candidate, const deem_contender *contender,
                             bool eligible) {
    const deem_option *option = contender->option;
    candidate->option = option->name;
    candidate->blueprint = option->blueprint ? option->blueprint->callbacks.name : NULL;
    candidate->context_id = contender->id;
    candidate->rank = option->rank;
    candidate->score = contender->score;
    candidate->running = contender->running;
    candidate->eligible = eligible;
}

static bool judge_was_refused(const deem_refusals *refusals, const deem_contender *contender) {
    for (size_t i = 0; refusals && i < refusals->count; i++) {
        const deem_contender *passed = &refusals->passed[i];
        if (passed->option == contender->option && passed->id == contender->id) {
            return true;
        }
    }
    return false;
}

static deem_verdict judge_obstacle(const deem_situation *situation, const deem_fact *fact) {
    const deem_agent_state *agent = situation->agent;
    const deem_contender *contender = &fact->contender;
    if (fact->legality == DEEM_LEGALITY_ILLEGAL) {
        return DEEM_VERDICT_ILLEGAL;
    }
    if (!deem_rule_claim_has_room(situation->claims, agent, contender->option, contender->id)) {
        return DEEM_VERDICT_CLAIMED;
    }
    if (judge_was_refused(situation->refusals, contender)) {
        return DEEM_VERDICT_REFUSED;
    }
    if (!contender->running && deem_rule_is_cooling(agent, contender->option)) {
        return DEEM_VERDICT_COOLDOWN;
    }
    if (!contender->running && deem_rule_has_failed(agent, contender->option, contender->id)) {
        return DEEM_VERDICT_FAILURE_COOLDOWN;
    }
    return DEEM_VERDICT_WON;
}

/* Gives the candidate its readings, and returns them to be filled in. */
static deem_reading *judge_make_readings(deem_arena *arena, deem_fact *fact) {
    size_t count = fact->outline->line_count;
    deem_reading *readings = deem_arena_zeroed(arena, count, sizeof *readings);
    const deem_reading **list = deem_arena_zeroed(arena, count, sizeof(deem_reading *));
    if (!readings || !list) {
        return NULL;
    }
    for (size_t i = 0; i < count; i++) {
        list[i] = &readings[i];
    }
    fact->shown.reading_count = count;
    fact->shown.readings = list;
    return readings;
}

static bool judge_candidate(deem_facts *facts, deem_fact *fact) {
    const deem_situation *situation = &facts->situation;
    deem_candidate *shown = &fact->shown;
    deem_reading *readings = judge_make_readings(&facts->arena, fact);
    if (!readings) {
        return false;
    }
    fact->obstacle = judge_obstacle(situation, fact);
    shown->bonus = deem_rule_bonus(situation->agent, fact->contender.option, fact->contender.id);
    deem_assessment assessment = deem_fact_assess(situation->profile, fact, readings);
    fact->contender.score = assessment.score;
    deem_candidate_describe(shown, &fact->contender, assessment.verdict == DEEM_VERDICT_WON);
    shown->verdict = assessment.verdict;
    shown->combine = deem_outline_combine(fact->outline);
    shown->combined = assessment.combined;
    shown->weight = fact->contender.option->weight;
    return true;
}

static bool judge_precedes(const void *first, const void *second) {
    const deem_fact *a = *(const deem_fact *const *)first;
    const deem_fact *b = *(const deem_fact *const *)second;
    if (a->shown.eligible != b->shown.eligible) {
        return a->shown.eligible;
    }
    return deem_contender_precedes(&a->contender, &b->contender);
}

static deem_fact *judge_find_running(const judge_field *field, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (field->order[i]->contender.running) {
            return field->order[i];
        }
    }
    return NULL;
}

static bool judge_draw(deem_facts *facts, judge_field *field) {
    deem_contender *listed = deem_arena_zeroed(&facts->arena, field->eligible, sizeof *listed);
    if (!listed) {
        return false;
    }
    do {
        listed[field->listed] = field->order[field->listed]->contender;
        field->listed++;
    } while (field->listed < field->eligible &&
             deem_rule_is_listed(facts->situation.profile, &listed[0],
                                 &field->order[field->listed]->contender, field->listed));
    field->winner = judge_find_running(field, field->listed);
    if (!field->winner) {
        uint64_t random = facts->situation.random;
        field->winner = field->order[deem_rule_draw(listed, field->listed, &random)];
    }
    return true;
}

static bool judge_select(deem_facts *facts, judge_field *field) {
    const deem_situation *situation = &facts->situation;
    if (field->eligible > 0 &&
        deem_judge_may_compete(situation, field->order[0]->contender.option)) {
        field->winner = field->order[0];
        return !situation->profile->weighted || judge_draw(facts, field);
    }
    if (deem_judge_interrupt(situation) != DEEM_INTERRUPT_ALWAYS) {
        facts->ranking.held = true;
        field->winner = judge_find_running(field, facts->candidates.count);
    }
    return true;
}

static deem_verdict judge_outcome(const judge_field *field, size_t place) {
    const deem_fact *fact = field->order[place];
    const deem_fact *winner = field->winner;
    if (fact == winner) {
        return DEEM_VERDICT_WON;
    }
    if (place < field->listed) {
        return DEEM_VERDICT_NOT_DRAWN;
    }
    if (!winner || judge_precedes(&field->order[place], &field->winner)) {
        return DEEM_VERDICT_HELD_OFF;
    }
    if (fact->shown.rank < winner->shown.rank) {
        return DEEM_VERDICT_LOWER_RANK;
    }
    return fact->shown.score < winner->shown.score ? DEEM_VERDICT_LOWER_SCORE
                                                   : DEEM_VERDICT_LOST_TIE;
}

static bool judge_publish(deem_facts *facts, const judge_field *field) {
    size_t count = facts->candidates.count;
    const deem_candidate **list = deem_arena_zeroed(&facts->arena, count, sizeof(deem_candidate *));
    if (!list) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (i < field->eligible) {
            field->order[i]->shown.verdict = judge_outcome(field, i);
        }
        list[i] = &field->order[i]->shown;
    }
    deem_ranking *ranking = &facts->ranking;
    ranking->agent = facts->situation.agent->handle;
    ranking->profile = facts->situation.profile->name;
    ranking->count = count;
    ranking->candidates = list;
    ranking->winner = field->winner ? &field->winner->shown : NULL;
    return true;
}

bool deem_judge(deem_facts *facts) {
    size_t count = facts->candidates.count;
    judge_field field = {.order = deem_arena_zeroed(&facts->arena, count, sizeof(deem_fact *))};
    if (!field.order) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        field.order[i] = deem_facts_at(facts, i);
        if (!judge_candidate(facts, field.order[i])) {
            return false;
        }
        field.eligible += field.order[i]->shown.eligible;
    }
    deem_sort(field.order, count, sizeof(deem_fact *), judge_precedes);
    return judge_select(facts, &field) && judge_publish(facts, &field);
}
