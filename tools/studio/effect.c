#include "studio/effect.h"

#include "studio/system.h"
#include "support/labels.h"

/* Both stand for the recorded choice, but the second was judged without something that it needed.
 */
static const changed_choice unchanged = {0};
static const changed_choice unchanged_in_doubt = {0};

void effect_free(draft_effect *self) {
    if (self->reasoner) {
        deem_arena_free(&self->arena);
    }
    text_set_free(&self->texts);
    text_set_free(&self->unrecorded);
    array_free_pointers(&self->choices);
    array_free_pointers(&self->kinds);
    deem_map_free(&self->kinds_by_hash, &command_allocator);
    deem_map_free(&self->last_unrecorded, &command_allocator);
    *self = (draft_effect){0};
}

static void keep_up(draft_effect *self, const followed_trace *trace, deem_reasoner *reasoner) {
    if (self->generation != trace->generation) {
        effect_free(self);
        *self = (draft_effect){
            .reasoner = reasoner, .generation = trace->generation, .arena = new_arena()};
    }
    while (self->choices.count < trace->index.decisions.count) {
        array_push_pointer(&self->choices, NULL);
    }
}

static const char *keep_option(draft_effect *self, const deem_ranking *ranking, const char *label) {
    if (!label) {
        return NULL;
    }
    deem_text name = new_text();
    label_add_option(&name, ranking, label);
    const char *kept = text_set_add(&self->texts, deem_text_string(&name));
    deem_text_free(&name);
    return kept;
}

static option_change *kind_of(draft_effect *self, const indexed_decision *decision,
                              const deem_replay *replay) {
    option_change kind = {decision->profile, keep_option(self, replay->ranking, replay->was),
                          keep_option(self, replay->ranking, replay->now), 0};
    deem_map_value *known =
        deem_map_insert(&self->kinds_by_hash, &command_allocator, (uintptr_t)kind.profile,
                        deem_hash_add((uintptr_t)kind.was, (uintptr_t)kind.now));
    if (!known->pointer) {
        known->pointer = deem_arena_copy(&self->arena, &kind, sizeof kind);
        array_push_pointer(&self->kinds, known->pointer);
    }
    return known->pointer;
}

static void judge_one(draft_effect *self, followed_trace *trace, size_t index) {
    const deem_replay *replay = followed_trace_judge(
        trace, self->reasoner, index, NULL, &(deem_replay_listener){.needs_no_readings = true});
    const changed_choice **choice = (const changed_choice **)self->choices.items + index;
    *choice = replay && replay->unrecorded_count == 0 ? &unchanged : &unchanged_in_doubt;
    if (replay && replay->changed) {
        changed_choice change = {kind_of(self, index_decision(&trace->index, index), replay),
                                 text_set_add(&self->texts, replay->was),
                                 text_set_add(&self->texts, replay->now)};
        *choice = deem_arena_copy(&self->arena, &change, sizeof change);
    }
    for (size_t i = 0; replay && i < replay->unrecorded_count; i++) {
        const char *name = text_set_add(&self->unrecorded, replay->unrecorded[i]);
        deem_map_value *last =
            deem_map_insert(&self->last_unrecorded, &command_allocator, (uintptr_t)name, 0);
        last->count = index > last->count ? index : last->count;
    }
}

const changed_choice *effect_judge(draft_effect *self, followed_trace *trace,
                                   deem_reasoner *reasoner, size_t index) {
    keep_up(self, trace, reasoner);
    if (!effect_choice(self, index)) {
        judge_one(self, trace, index);
    }
    return effect_choice(self, index);
}

void effect_borrow(draft_effect *self, followed_trace *trace, deem_reasoner *reasoner,
                   const draft_effect *lender) {
    keep_up(self, trace, reasoner);
    deem_map verdicts = {
        0}; /* by profile: what a choice that the lender leaves unchanged is here */
    for (size_t i = 0; lender->generation == self->generation && i < lender->choices.count; i++) {
        const indexed_decision *decision = index_decision(&trace->index, i);
        if (effect_choice(lender, i) != &unchanged || decision->type == LINE_QUERY) {
            continue;
        }
        deem_map_value *known =
            deem_map_insert(&verdicts, &command_allocator, (uintptr_t)decision->profile, 0);
        if (!known->constant) {
            bool is_alike = hash_of_judging(reasoner, decision->profile) ==
                            hash_of_judging(lender->reasoner, decision->profile);
            known->constant = is_alike ? &unchanged : &unchanged_in_doubt;
        }
        if (known->constant == &unchanged) {
            ((const changed_choice **)self->choices.items)[i] = &unchanged;
        }
    }
    deem_map_free(&verdicts, &command_allocator);
}

void effect_want(draft_effect *self, followed_trace *trace, deem_reasoner *reasoner, size_t first) {
    keep_up(self, trace, reasoner);
    self->asked_at = system_seconds();
    size_t end = self->choices.count;
    first = first < end ? first : end;
    if (first == self->first && end == self->end) {
        return;
    }
    self->settled = first == self->first ? self->settled : first;
    while (self->settled < end && effect_choice(self, self->settled)) {
        self->settled++;
    }
    self->first = first;
    self->end = end;
    self->level = TOP_LEVEL;
    self->next = self->settled;
}

size_t effect_work(draft_effect *self, followed_trace *trace, double deadline) {
    if (self->generation != trace->generation || trace->index.is_light) {
        effect_free(self);
    }
    size_t judged = 0;
    while (!effect_is_whole(self)) {
        for (; self->next < self->end; self->next++) {
            if (index_decision(&trace->index, self->next)->level < self->level ||
                effect_choice(self, self->next)) {
                continue;
            }
            judge_one(self, trace, self->next);
            judged++;
            if (system_seconds() >= deadline) {
                return judged;
            }
        }
        if (self->level == 0) {
            self->settled = self->end;
        } else {
            self->level--;
            self->next = self->settled;
        }
    }
    return judged;
}
