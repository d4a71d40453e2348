/* The agent's part of a decision's "state", written for a full trace and read back for replay.
   Times are kept as they are, never as what the model makes of them, so that an edited cooldown can
   be judged. Options are matched by name. */
#include "trace/recorder.h"
#include "trace/replay.h"

typedef enum state_part {
    STATE_RUNNING,
    STATE_SUCCEEDED,
    STATE_SUSPENDED,
    STATE_ENDED,
    STATE_FAILED,
    STATE_SUCCESSES,
    STATE_GROUPS,
    STATE_REFUSED
} state_part;

/* A part is one entry or a list of them. An entry is [name, then any id, then its times], and may
   end with an object of what only some models need. */
static const struct {
    const char *key;
    bool is_list;
    bool has_id;
    uint32_t time_count;
} state_parts[] = {
    [STATE_RUNNING] = {"running", false, true, 1},
    [STATE_SUCCEEDED] = {"succeeded", false, true, 0},
    [STATE_SUSPENDED] = {"suspended", true, true, 1},
    [STATE_ENDED] = {"ended", true, false, 2},
    [STATE_FAILED] = {"failed", true, true, 1},
    [STATE_SUCCESSES] = {"successes", true, true, 1},
    [STATE_GROUPS] = {"groups", true, false, 2},
    [STATE_REFUSED] = {"refused", true, true, 0},
};

enum {
    STATE_PARTS = sizeof state_parts / sizeof *state_parts
};

typedef struct state_entry {
    uint64_t option; /* or the name of a group */
    uint64_t id;
    double times[2];
    uint32_t repeats;
    bool has_terms;
    bool gave_up_claim;
    deem_terms terms;
} state_entry;

/* --- Writing --- */

/* NULL if the profile, which may be NULL, does not have the name. */
static const char *find_state_name(const deem_model *model, const deem_profile *profile,
                                   state_part part, uint64_t hash) {
    for (uint32_t i = 0; profile && part == STATE_GROUPS && i < profile->option_count; i++) {
        if (profile->options[i].cooldown_group_hash == hash) {
            return profile->options[i].cooldown_group;
        }
    }
    const deem_option *option = profile ? deem_model_option(model, profile, hash) : NULL;
    return option ? option->name : NULL;
}

static void add_state_entry(deem_recorder *recorder, state_part part, state_entry entry) {
    const deem_situation *situation = &recorder->explanation.situation;
    const char *name = find_state_name(situation->model, situation->profile, part, entry.option);
    name = name ? name
                : find_state_name(situation->model, situation->agent->decider.profile, part,
                                  entry.option);
    deem_text *line = &recorder->line;
    deem_json_open(line, state_parts[part].is_list ? NULL : state_parts[part].key, '[');
    deem_line_add_name(line, NULL, name, entry.option);
    if (state_parts[part].has_id) {
        deem_line_add_id(line, NULL, entry.id);
    }
    for (uint32_t i = 0; i < state_parts[part].time_count; i++) {
        deem_line_add_time(line, NULL, entry.times[i]);
    }
    size_t start = line->length;
    deem_json_open(line, NULL, '{');
    if (entry.repeats > 0) {
        deem_json_add_count(line, "repeats", entry.repeats);
    }
    if (entry.has_terms) {
        deem_line_add_id(line, "claim_id", entry.terms.claim_id);
        deem_json_add_integer(line, "rank", entry.terms.rank);
        deem_line_add_float(line, "score", entry.terms.score);
    }
    if (entry.gave_up_claim) {
        deem_json_add_bool(line, "gave_up_claim", true);
    }
    deem_line_close_or_drop(line, start, '}');
    deem_json_close(line, ']');
}

static void add_state_instance(deem_recorder *recorder, state_part part,
                               const deem_instance *instance, double time) {
    add_state_entry(recorder, part,
                    (state_entry){instance->option->hash,
                                  instance->context_id,
                                  {time},
                                  .has_terms = deem_option_needs_terms(instance->option),
                                  .gave_up_claim = instance->gave_up_claim,
                                  .terms = deem_instance_terms(instance)});
}

static void add_state_marks(deem_recorder *recorder, state_part part, deem_mark_kind kind) {
    const deem_agent_state *agent = recorder->explanation.situation.agent;
    for (uint32_t i = 0; i < deem_mark_count(agent); i++) {
        const deem_mark *mark = deem_mark_at(agent, i);
        if (mark->kind == kind) {
            double second = kind == DEEM_MARK_GROUP ? mark->with.seconds : mark->with.cooling_at;
            add_state_entry(
                recorder, part,
                (state_entry){
                    mark->name, mark->with.id, {mark->at, second}, .repeats = mark->repeats});
        }
    }
}

static void add_state_part(deem_recorder *recorder, state_part part, bool uninterruptible) {
    const deem_decider *decider = recorder->explanation.situation.decider;
    const deem_refusals *refusals = recorder->explanation.situation.refusals;
    const deem_instance *each = decider->running;
    switch (part) {
    case STATE_RUNNING:
        if (each && each->option) {
            add_state_instance(recorder, part, each, each->started);
        } else if (each) {
            deem_line_add_id(&recorder->line, "order", each->context_id);
        }
        if (uninterruptible) {
            deem_json_add_bool(&recorder->line, "uninterruptible", true);
        }
        break;
    case STATE_SUCCEEDED:
        if (decider->succeeded) {
            const deem_past *past = decider->past;
            add_state_entry(recorder, part,
                            (state_entry){past->success_option, .id = past->success_id});
        }
        break;
    case STATE_SUSPENDED:
        for (each = deem_decider_suspended(decider); each; each = each->next_suspended) {
            add_state_instance(recorder, part, each, each->suspended_at);
        }
        break;
    case STATE_ENDED:
        add_state_marks(recorder, part, DEEM_MARK_OPTION);
        break;
    case STATE_FAILED:
        add_state_marks(recorder, part, DEEM_MARK_FAILURE);
        break;
    case STATE_SUCCESSES:
        add_state_marks(recorder, part, DEEM_MARK_SUCCESS);
        break;
    case STATE_GROUPS:
        add_state_marks(recorder, part, DEEM_MARK_GROUP);
        break;
    case STATE_REFUSED:
        for (size_t i = 0; refusals && i < refusals->count; i++) {
            const deem_contender *passed = &refusals->passed[i];
            add_state_entry(recorder, part, (state_entry){passed->option->hash, .id = passed->id});
        }
        break;
    }
}

void deem_record_state(deem_recorder *recorder, bool uninterruptible) {
    deem_text *line = &recorder->line;
    deem_line_add_id(line, "random", recorder->explanation.situation.random);
    if (!isnan(recorder->explanation.situation.running_rank)) {
        deem_line_add_float(line, "running_rank", recorder->explanation.situation.running_rank);
    }
    for (unsigned part = 0; part < STATE_PARTS; part++) {
        size_t start = line->length;
        if (state_parts[part].is_list) {
            deem_json_open(line, state_parts[part].key, '[');
        }
        add_state_part(recorder, (state_part)part, uninterruptible);
        if (state_parts[part].is_list) {
            deem_line_close_or_drop(line, start, ']');
        }
    }
}

/* --- Reading --- */

/* Leaves `*number` as it is if the object does not have the key. */
static bool read_state_number(const deem_json *object, const char *key, double least, double most,
                              double *number) {
    const deem_json *value = deem_json_member(object, key);
    return !value || (deem_line_read_time(value, number) && *number >= least && *number <= most);
}

static bool read_state_extras(const deem_json *object, state_entry *entry) {
    const deem_json *claim_id = deem_json_member(object, "claim_id");
    const deem_json *score = deem_json_member(object, "score");
    const deem_json *gave_up = deem_json_member(object, "gave_up_claim");
    double repeats = 0;
    double rank = 0;
    if (!read_state_number(object, "repeats", 0, DEEM_MAX_REPEATS, &repeats) ||
        !read_state_number(object, "rank", INT32_MIN, INT32_MAX, &rank)) {
        return false;
    }
    entry->repeats = (uint32_t)repeats;
    entry->terms.rank = (int32_t)rank;
    entry->gave_up_claim = gave_up && gave_up->type == DEEM_JSON_BOOL && gave_up->boolean;
    entry->has_terms = claim_id != NULL;
    return !claim_id ||
           (deem_line_read_id(claim_id, &entry->terms.claim_id) &&
            deem_line_read_float(score, &entry->terms.score) && entry->terms.score >= 0);
}

static bool read_state_entry(const deem_json *value, state_part part, state_entry *entry) {
    const deem_json *item = value->type == DEEM_JSON_ARRAY ? deem_json_first(value) : NULL;
    if (!item || item->type != DEEM_JSON_STRING) {
        return false;
    }
    *entry = (state_entry){.option = deem_line_name_hash(item->string)};
    bool sound = !state_parts[part].has_id || deem_line_read_id(item = item->next, &entry->id);
    for (uint32_t i = 0; sound && i < state_parts[part].time_count; i++) {
        sound = deem_line_read_time(item = item->next, &entry->times[i]);
    }
    return sound && read_state_extras(item->next, entry);
}

/* As after a reload, an instance whose option is gone is neither running nor suspended. */
static void restore_state_instance(deem_replayer *replay, const deem_option *option,
                                   const state_entry *entry, bool suspended) {
    size_t bytes = sizeof(deem_instance) + sizeof(deem_terms);
    deem_instance *kept = option ? deem_arena_take(&replay->explanation.arena, bytes) : NULL;
    replay->out_of_memory |= option && !kept;
    if (!kept) {
        return;
    }
    *kept = (deem_instance){.option = option,
                            .context_id = entry->id,
                            .started = entry->times[0],
                            .suspended_at = entry->times[0],
                            .has_terms = entry->has_terms,
                            .gave_up_claim = entry->gave_up_claim,
                            .bytes = (uint32_t)bytes};
    deem_instance_set_terms(kept, entry->terms);
    if (suspended) {
        deem_decider_add_suspended(&replay->agent.decider, kept);
    } else {
        deem_decider_set_running(&replay->agent.decider, kept);
    }
}

static void restore_state_entry(deem_replayer *replay, state_part part, const deem_json *value) {
    deem_agent_state *agent = &replay->agent;
    state_entry entry;
    if (!deem_replay_expect(replay, read_state_entry(value, part, &entry), state_parts[part].key)) {
        return;
    }
    if (!deem_reserve_marks(agent, &replay->reasoner->pool, 1)) {
        replay->out_of_memory = true;
        return;
    }
    const deem_profile *profile = agent->decider.profile;
    const deem_option *option =
        profile ? deem_model_option(replay->reasoner->model, profile, entry.option) : NULL;
    deem_refusals *refusals = &replay->refusals;
    deem_mark *mark;
    switch (part) {
    case STATE_RUNNING:
    case STATE_SUSPENDED:
        restore_state_instance(replay, option, &entry, part == STATE_SUSPENDED);
        break;
    case STATE_SUCCEEDED:
        deem_decider_set_succeeded(&agent->decider, entry.option, entry.id);
        break;
    case STATE_ENDED:
        mark = deem_add_mark(agent, DEEM_MARK_OPTION, entry.option, 0);
        mark->at = entry.times[0];
        mark->with.cooling_at = entry.times[1];
        break;
    case STATE_FAILED:
        mark = deem_add_mark(agent, DEEM_MARK_FAILURE, entry.option, entry.id);
        mark->at = entry.times[0];
        mark->repeats = entry.repeats & DEEM_MAX_REPEATS;
        break;
    case STATE_GROUPS:
        mark = deem_add_mark(agent, DEEM_MARK_GROUP, entry.option, 0);
        mark->at = entry.times[0];
        mark->with.seconds = entry.times[1];
        break;
    case STATE_SUCCESSES:
        deem_add_mark(agent, DEEM_MARK_SUCCESS, entry.option, entry.id)->at = entry.times[0];
        break;
    case STATE_REFUSED:
        if (deem_replay_expect(replay, refusals->count < DEEM_MAX_REFUSALS, "refused")) {
            refusals->passed[refusals->count++] =
                (deem_contender){.option = option, .id = entry.id};
        }
        break;
    }
}

void deem_replay_read_state(deem_replayer *replay) {
    const deem_json *random = deem_json_member(replay->state, "random");
    deem_replay_expect(replay, deem_line_read_id(random, &replay->agent.random), "random");
    const deem_json *order = deem_json_member(replay->state, "order");
    if (order &&
        deem_replay_expect(replay, deem_line_read_id(order, &replay->order.context_id), "order")) {
        deem_decider_set_running(&replay->agent.decider, &replay->order);
    }
    for (unsigned part = 0; part < STATE_PARTS; part++) {
        const deem_json *value =
            deem_replay_member(replay, replay->state, state_parts[part].key, DEEM_JSON_ARRAY);
        bool is_list = state_parts[part].is_list;
        for (const deem_json *entry = is_list ? deem_json_first(value) : value; entry;
             entry = is_list ? entry->next : NULL) {
            restore_state_entry(replay, (state_part)part, entry);
        }
    }
}
