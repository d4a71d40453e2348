/* Hearing each decision and query, and writing its line and the profile's line that says what its
   numbers are. */
#include "base/hash.h"
#include "trace/ranking_lines.h"
#include "trace/recorder.h"

/* False if memory is short. */
static bool decision_describe_profile(deem_recorder *recorder) {
    const deem_profile *profile = recorder->explanation.situation.profile;
    deem_map_value *described =
        deem_map_insert(&recorder->described, &recorder->reasoner->allocator, profile->hash, 0);
    if (!described || described->count > 0) {
        return described != NULL;
    }
    deem_text *line = deem_recorder_begin(recorder, "profile", NULL);
    deem_line_add_name(line, "name", profile->name, profile->hash);
    deem_line_add_options(line, &recorder->explanation);
    described->count = deem_recorder_send(recorder);
    return described->count > 0;
}

/* Explains what one agent of the block chooses from. False if memory is short. */
static bool explain_for_trace(deem_recorder *recorder, const deem_situation *situation,
                              deem_block *block, size_t who) {
    bool done = deem_explanation_capture(&recorder->explanation, situation, block, who,
                                         recorder->hooks.full, &recorder->reasoner->config) &&
                deem_explanation_judge(&recorder->explanation) &&
                (!deem_recorder_writes(recorder) || decision_describe_profile(recorder));
    if (!done) {
        deem_recorder_fail(recorder, DEEM_ERROR_MEMORY);
    }
    return done;
}

static deem_text *begin_decision_line(deem_recorder *recorder, const char *type) {
    const deem_situation *situation = &recorder->explanation.situation;
    deem_text *line = deem_recorder_begin(recorder, type, situation->agent);
    deem_line_add_name(line, "profile", situation->profile->name, situation->profile->hash);
    return line;
}

static void add_chosen(deem_recorder *recorder, const char *key, const deem_option *option,
                       uint64_t id) {
    deem_record_identity(recorder, key, &(deem_instance){.option = option, .context_id = id});
}

static void add_decision_choice(deem_recorder *recorder, const deem_choice *choice) {
    if (choice->held) {
        deem_record_identity(recorder, "choice", recorder->explanation.situation.decider->running);
        deem_json_add_bool(&recorder->line, "held", true);
    } else if (choice->option) {
        add_chosen(recorder, "choice", choice->option, choice->context_id);
    } else {
        deem_json_add_string(&recorder->line, "choice", NULL);
    }
}

static void add_decision_ranking(deem_recorder *recorder, deem_block *block, size_t who,
                                 bool held) {
    const deem_ranking *ranking = &recorder->explanation.ranking;
    deem_text *line = &recorder->line;
    deem_line_add_candidates(line, ranking);
    if (recorder->hooks.full) {
        /* Think does not ask is_interruptible under `never`, but an edit may take that away. */
        bool uninterruptible = recorder->explanation.situation.uninterruptible ||
                               (held && deem_is_uninterruptible(block, who));
        deem_json_open(line, "state", '{');
        deem_record_state(recorder, uninterruptible);
        deem_record_inputs(recorder, block, who);
        deem_json_close(line, '}');
    }
}

static void write_decision(deem_recorder *recorder, deem_block *block, size_t who,
                           const deem_choice *choice) {
    const deem_inner *inner = (const deem_inner *)block->decider;
    bool is_taken = deem_choice_is_new(recorder->explanation.situation.decider, choice) ||
                    deem_recorder_draws(recorder);
    if (inner && !is_taken) {
        return;
    }
    begin_decision_line(recorder, inner ? "inner_decision" : "decision");
    if (inner) {
        deem_record_inner_path(recorder, inner);
    }
    add_decision_choice(recorder, choice);
    add_decision_ranking(recorder, block, who, choice->held);
    if (inner) {
        deem_recorder_send(recorder);
    } else {
        deem_recorder_send_or_withhold(recorder, block->agents[who], is_taken);
    }
}

/* A line has the choice that was really made, not that of the recorder's explanation, so that
   replay checks each against the other. */
void deem_record_decision(void *user, deem_thinker *thinker, size_t who,
                          const deem_choice *choice) {
    deem_recorder *recorder = user;
    const deem_trace *hooks = &recorder->hooks;
    deem_explanation *explanation = &recorder->explanation;
    const deem_inner *inner = (const deem_inner *)thinker->block.decider;
    bool is_heard = inner ? hooks->on_inner_decision != NULL : hooks->on_decision != NULL;
    if ((!is_heard && !deem_recorder_writes(recorder)) ||
        !deem_recorder_follows(recorder, thinker->block.agents[who])) {
        return;
    }
    deem_situation situation = deem_situation_in_block(thinker, who);
    situation.random = choice->random_before;
    situation.uninterruptible = choice->uninterruptible;
    if (!explain_for_trace(recorder, &situation, &thinker->block, who)) {
        return;
    }
    if (deem_recorder_writes(recorder)) {
        write_decision(recorder, &thinker->block, who, choice);
    }
    if (is_heard && hooks->flips && !deem_explanation_find_flips(explanation)) {
        deem_recorder_fail(recorder, DEEM_ERROR_MEMORY);
    }
    if (is_heard && inner) {
        DEEM_CALL_GAME(hooks->on_inner_decision(hooks->user, &explanation->ranking));
    } else if (is_heard) {
        DEEM_CALL_GAME(hooks->on_decision(hooks->user, &explanation->ranking));
    }
}

void deem_record_query(deem_reasoner *reasoner, const deem_ranking *ranking,
                       const deem_explanation *explained, size_t limit) {
    deem_recorder *recorder = deem_recorder_of(reasoner);
    deem_thinker *thinker = deem_thinker_of(reasoner, 0);
    deem_situation situation =
        explained ? explained->situation : deem_situation_in_block(thinker, 0);
    if (!recorder->hooks.full || !deem_recorder_writes(recorder) ||
        !deem_recorder_follows(recorder, situation.agent) || !deem_recorder_draws(recorder)) {
        return;
    }
    /* A callback that a load causes can query the new model before the load is over. */
    if (recorder->model != reasoner->model->hash) {
        reasoner->watcher->on_load(reasoner);
    }
    if (!explain_for_trace(recorder, &situation, &thinker->block, 0)) {
        return;
    }
    deem_text *line = begin_decision_line(recorder, "query");
    const deem_profile *own = situation.decider->profile;
    if (own) {
        deem_line_add_name(line, "own_profile", own->name, own->hash);
    }
    if (explained) {
        const deem_contender *winner =
            ranking->winner ? &deem_explained_of(ranking->winner)->contender : NULL;
        add_decision_choice(recorder, &(deem_choice){.option = winner ? winner->option : NULL,
                                                     .context_id = winner ? winner->id : 0,
                                                     .held = ranking->held});
    } else {
        if (limit != SIZE_MAX) {
            deem_json_add_count(line, "limit", limit);
        }
        deem_json_open(line, "listed", '[');
        for (size_t i = 0; i < ranking->count; i++) {
            const deem_candidate *listed = ranking->candidates[i];
            uint64_t name = deem_hash_text(listed->option);
            add_chosen(recorder, NULL, deem_model_option(situation.model, situation.profile, name),
                       listed->context_id);
        }
        deem_json_close(line, ']');
    }
    add_decision_ranking(recorder, &thinker->block, 0, ranking->held);
    deem_recorder_send(recorder);
}
