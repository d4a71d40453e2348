/* The call that counts and lists what a draft changes. */
#include "studio/studio.h"

#include "base/heap.h"
#include "studio/system.h"
#include <string.h>

/* How long the call judges before it answers with a sample, and how long if the whole is in reach.
   Both leave the page time to show the effect of a drag within a tenth of a second. */
#define SAMPLE_SECONDS 0.025
#define WHOLE_SECONDS 0.06

enum {
    SLICES = 100,
    LISTED_CHANGES = 100
};

typedef struct change_list {
    bool is_of_one_kind;
    option_change kind;
    uint64_t skip, limit;
} change_list;

static change_list read_change_list(page_call *call) {
    const deem_json *only = call_allow(call, call->request, "only", DEEM_JSON_OBJECT);
    change_list list = {.is_of_one_kind = only != NULL};
    list.skip = call_allow_count(call, call->request, "skip", 0);
    list.limit = call_allow_count(call, call->request, "limit", LISTED_CHANGES);
    if (only) {
        list.kind.profile = call_need_string(call, only, "profile");
        list.kind.was = call_allow_string(call, only, "was");
        list.kind.now = call_allow_string(call, only, "now");
    }
    return list;
}

static int compare_names(const char *a, const char *b) {
    return a && b ? strcmp(a, b) : (a != NULL) - (b != NULL);
}

static int compare_kinds(const option_change *a, const option_change *b) {
    int order = compare_names(a->profile, b->profile);
    order = order ? order : compare_names(a->was, b->was);
    return order ? order : compare_names(a->now, b->now);
}

static bool kind_precedes(const void *first, const void *second) {
    const option_change *a = *(option_change *const *)first;
    const option_change *b = *(option_change *const *)second;
    return a->count != b->count ? a->count > b->count : compare_kinds(a, b) < 0;
}

/* Gives the lowest level whose whole sample has been judged, and how many decisions have not. */
static unsigned finished_level(const draft_effect *effect, const trace_index *index, size_t *left) {
    unsigned finished = 0;
    for (size_t i = effect->settled; i < effect->end; i++) {
        if (!effect_choice(effect, i)) {
            unsigned level = index_decision(index, i)->level;
            finished = level >= finished ? level + 1 : finished;
            ++*left;
        }
    }
    return finished;
}

static void judge_for_a_moment(draft_effect *effect, followed_trace *trace) {
    double start = system_seconds();
    size_t judged = effect_work(effect, trace, start + SAMPLE_SECONDS);
    size_t left = 0;
    finished_level(effect, &trace->index, &left);
    if ((double)(judged + left) * SAMPLE_SECONDS <= (double)judged * WHOLE_SECONDS) {
        effect_work(effect, trace, start + WHOLE_SECONDS);
    }
}

/* Appends all that goes by single decisions, and leaves the count of each kind in it. */
static void add_changes(deem_text *json, const draft_effect *effect, const trace_index *index,
                        unsigned level, const change_list *list) {
    size_t slices[SLICES] = {0};
    size_t judged = 0;
    size_t changed = 0;
    size_t listed = 0;
    deem_json_open(json, "changes", '[');
    for (size_t i = effect->first; i < effect->end; i++) {
        const changed_choice *choice = effect_choice(effect, i);
        bool is_counted = index_decision(index, i)->level >= level;
        judged += is_counted;
        if (!is_counted || !choice->kind) {
            continue;
        }
        changed++;
        choice->kind->count++;
        slices[(uint64_t)(i - effect->first) * SLICES / (effect->end - effect->first)]++;
        if (list->is_of_one_kind && compare_kinds(choice->kind, &list->kind) != 0) {
            continue;
        }
        if (listed >= list->skip && listed - list->skip < list->limit) {
            deem_json_open(json, NULL, '{');
            index_add_heading(json, index, i);
            deem_json_add_string(json, "was", choice->was);
            deem_json_add_string(json, "now", choice->now);
            deem_json_close(json, '}');
        }
        listed++;
    }
    deem_json_close(json, ']');
    deem_json_add_count(json, "judged", judged);
    deem_json_add_count(json, "changed", changed);
    deem_json_add_count(json, "listed", listed);
    deem_json_open(json, "slices", '[');
    for (size_t i = 0; i < SLICES; i++) {
        deem_json_add_count(json, NULL, slices[i]);
    }
    deem_json_close(json, ']');
}

/* Sets their counts back to 0. */
static void add_kinds(deem_text *json, draft_effect *effect) {
    if (effect->kinds.count > 1) {
        deem_sort(effect->kinds.items, effect->kinds.count, sizeof(option_change *), kind_precedes);
    }
    deem_json_open(json, "kinds", '[');
    for (size_t i = 0; i < effect->kinds.count; i++) {
        option_change *kind = array_pointer_at(&effect->kinds, i);
        if (kind->count > 0) {
            deem_json_open(json, NULL, '{');
            deem_json_add_string(json, "profile", kind->profile);
            deem_json_add_string(json, "was", kind->was);
            deem_json_add_string(json, "now", kind->now);
            deem_json_add_count(json, "count", kind->count);
            deem_json_close(json, '}');
        }
        kind->count = 0;
    }
    deem_json_close(json, ']');
}

static void add_unrecorded(deem_text *json, draft_effect *effect) {
    const char *name = NULL;
    text_set_sort(&effect->unrecorded);
    deem_json_open(json, "unrecorded", '[');
    for (size_t i = 0; (name = text_set_at(&effect->unrecorded, i)); i++) {
        if (deem_map_find(&effect->last_unrecorded, (uintptr_t)name, 0)->count >= effect->first) {
            deem_json_add_string(json, NULL, name);
        }
    }
    deem_json_close(json, ']');
}

void answer_effect(studio *self, page_call *call) {
    uint64_t since = call_allow_count(call, call->request, "since", 0);
    change_list list = read_change_list(call);
    followed_trace *trace = studio_full_trace(self, call);
    model_draft *draft = studio_sound_draft(self, call);
    if (!draft) {
        return;
    }
    draft_effect *effect = &draft->effect;
    const model_draft *before = drafts_last_judged(&self->drafts);
    if (before != draft) {
        effect_borrow(effect, trace, draft->game->reasoner, &before->effect);
    }
    effect_want(effect, trace, draft->game->reasoner, (size_t)since);
    judge_for_a_moment(effect, trace);

    deem_text *json = &call->reply;
    size_t total = effect->end - effect->first;
    size_t left = 0;
    unsigned level = finished_level(effect, &trace->index, &left);
    deem_json_add_count(json, "generation", trace->generation);
    deem_json_add_count(json, "total", total);
    deem_json_add_bool(json, "sampled", left > 0);
    deem_json_add_number(json, "progress", left > 0 ? 1 - (double)left / (double)total : 1, 15);
    add_changes(json, effect, &trace->index, level, &list);
    add_kinds(json, effect);
    add_unrecorded(json, effect);
}
