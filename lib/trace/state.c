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
    STATE_REFUSED
} state_part;

/* A part is one entry or a list of them. An entry is [option, then any id, then its times]. */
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
    [STATE_REFUSED] = {"refused", true, true, 0},
};

enum {
    STATE_PARTS = sizeof state_parts / sizeof *state_parts
};

typedef struct state_entry {
    uint64_t option;
    uint64_t id;
    double times[2];
} state_entry;

/* --- Writing --- */

static void add_state_entry(deem_recorder *recorder, state_part part, state_entry entry) {
    const deem_situation *situation = &recorder->explanation.situation;
    const deem_option *option =
        deem_model_option(situation->model, situation->profile, entry.option);
    if (!option && situation->decider->profile) {
        option = deem_model_option(situation->model, situation->decider->profile, entry.option);
    }
    deem_text *line = &recorder->line;
    deem_json_open(line, state_parts[part].is_list ? NULL : state_parts[part].key, '[');
    deem_line_add_name(line, NULL, option ? option->name : NULL, entry.option);
    if (state_parts[part].has_id) {
        deem_line_add_id(line, NULL, entry.id);
    }
    for (uint32_t i = 0; i < state_parts[part].time_count; i++) {
        deem_line_add_time(line, NULL, entry.times[i]);
    }
    deem_json_close(line, ']');
}

static void add_state_marks(deem_recorder *recorder, state_part part, deem_mark_kind kind) {
    const deem_agent_state *agent = recorder->explanation.situation.agent;
    for (uint32_t i = 0; i < deem_mark_count(agent); i++) {
        const deem_mark *mark = deem_mark_at(agent, i);
        if (mark->kind == kind) {
            add_state_entry(
                recorder, part,
                (state_entry){mark->name, mark->with.id, {mark->at, mark->with.cooling_at}});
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
            add_state_entry(recorder, part,
                            (state_entry){each->option->hash, each->context_id, {each->started}});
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
                            (state_entry){past->success_option, past->success_id, {0}});
        }
        break;
    case STATE_SUSPENDED:
        for (each = deem_decider_suspended(decider); each; each = each->next_suspended) {
            add_state_entry(
                recorder, part,
                (state_entry){each->option->hash, each->context_id, {each->suspended_at}});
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
    case STATE_REFUSED:
        for (size_t i = 0; refusals && i < refusals->count; i++) {
            const deem_contender *passed = &refusals->passed[i];
            add_state_entry(recorder, part, (state_entry){passed->option->hash, passed->id, {0}});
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
    return sound;
}

/* As after a reload, an instance whose option is gone is neither running nor suspended. */
static void restore_state_instance(deem_replayer *replay, const deem_option *option,
                                   const state_entry *entry, bool suspended) {
    deem_instance made = {.option = option,
                          .context_id = entry->id,
                          .started = entry->times[0],
                          .suspended_at = entry->times[0]};
    deem_instance *kept =
        option ? deem_arena_copy(&replay->explanation.arena, &made, sizeof made) : NULL;
    replay->out_of_memory |= option && !kept;
    if (kept && suspended) {
        deem_decider_add_suspended(&replay->agent.decider, kept);
    } else if (kept) {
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
        deem_add_mark(agent, DEEM_MARK_FAILURE, entry.option, entry.id)->at = entry.times[0];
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
