/* Hearing each decision, and writing its line and the profile's line that says what its numbers
   are. */
#include "trace/recorder.h"

static void decision_add_optional(deem_text *line, const char *key, const char *string) {
    if (string) {
        deem_json_add_string(line, key, string);
    }
}

static void decision_describe_line(deem_text *line, const deem_breakdown_line *shown) {
    static const char *const kinds[] = {
        [DEEM_READING_GATE] = "gate",
        [DEEM_READING_CONSIDERATION] = "consideration",
        [DEEM_READING_GROUP] = "group",
    };
    deem_reading reading = deem_breakdown_reading(shown);
    deem_json_open(line, NULL, '{');
    decision_add_optional(line, "kind", kinds[reading.kind]);
    deem_json_add_count(line, "depth", reading.depth);
    decision_add_optional(line, "name", reading.name);
    decision_add_optional(line, "input", reading.input);
    decision_add_optional(line, "combine", reading.combine);
    if (shown->consideration) {
        decision_add_optional(line, "curve", shown->consideration->curve_name);
    }
    if (shown->operand && shown->operand->has_default) {
        deem_line_add_float(line, "default", shown->operand->fallback);
    }
    if (reading.weight != 1) {
        deem_line_add_float(line, "weight", reading.weight);
    }
    deem_json_close(line, '}');
}

static void decision_describe_option(deem_text *line, const deem_breakdown *breakdown) {
    const deem_option *option = breakdown->option;
    deem_json_open(line, NULL, '{');
    deem_line_add_name(line, "name", option->name, option->hash);
    if (option->blueprint) {
        decision_add_optional(line, "blueprint", option->blueprint->callbacks.name);
    }
    deem_json_add_integer(line, "rank", option->rank);
    deem_line_add_float(line, "weight", option->weight);
    decision_add_optional(line, "combine", deem_breakdown_combine(breakdown));
    deem_json_open(line, "readings", '[');
    for (uint32_t i = 0; i < breakdown->line_count; i++) {
        decision_describe_line(line, &breakdown->lines[i]);
    }
    deem_text_add(line, "]}");
}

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
    deem_json_open(line, "options", '[');
    for (uint32_t i = 0; i < profile->option_count; i++) {
        decision_describe_option(line, &recorder->explanation.breakdowns[i]);
    }
    deem_json_close(line, ']');
    described->count = deem_recorder_send(recorder);
    return described->count > 0;
}

static void decision_add_reading(deem_text *line, const deem_reading *reading) {
    deem_json_open(line, NULL, '[');
    if (reading->kind == DEEM_READING_GROUP) {
        deem_line_add_rounded(line, NULL, reading->raw);
    } else {
        deem_line_add_float(line, NULL, reading->raw);
    }
    if (reading->kind == DEEM_READING_CONSIDERATION) {
        deem_line_add_rounded(line, NULL, reading->x);
    }
    deem_line_add_rounded(line, NULL, reading->y);
    deem_json_close(line, ']');
}

static void decision_add_candidate(deem_text *line, const deem_candidate *candidate) {
    static const char *const verdicts[] = {
        [DEEM_VERDICT_WON] = "won",
        [DEEM_VERDICT_LOWER_SCORE] = "lower_score",
        [DEEM_VERDICT_LOWER_RANK] = "lower_rank",
        [DEEM_VERDICT_LOST_TIE] = "lost_tie",
        [DEEM_VERDICT_NOT_DRAWN] = "not_drawn",
        [DEEM_VERDICT_HELD_OFF] = "held_off",
        [DEEM_VERDICT_UNSOUND] = "unsound",
        [DEEM_VERDICT_GATED] = "gated",
        [DEEM_VERDICT_ZERO] = "zero",
        [DEEM_VERDICT_BELOW_THRESHOLD] = "below_threshold",
        [DEEM_VERDICT_COOLDOWN] = "cooldown",
        [DEEM_VERDICT_FAILURE_COOLDOWN] = "failure_cooldown",
        [DEEM_VERDICT_CLAIMED] = "claimed",
        [DEEM_VERDICT_ILLEGAL] = "illegal",
        [DEEM_VERDICT_REFUSED] = "refused",
        [DEEM_VERDICT_SKIPPED] = "skipped",
    };
    const deem_option *option = deem_explained_of(candidate)->contender.option;
    deem_json_open(line, NULL, '[');
    deem_line_add_name(line, NULL, option->name, option->hash);
    deem_line_add_id(line, NULL, candidate->context_id);
    deem_json_add_string(line, NULL, candidate->label);
    deem_json_add_string(line, NULL, verdicts[candidate->verdict]);
    deem_line_add_float(line, NULL, candidate->score);
    deem_line_add_rounded(line, NULL, candidate->combined);
    deem_line_add_rounded(line, NULL, candidate->bonus);
    deem_json_open(line, NULL, '[');
    for (size_t i = 0; i < candidate->reading_count; i++) {
        decision_add_reading(line, candidate->readings[i]);
    }
    deem_text_add(line, "]]");
}

/* The line has think's own choice, not the explanation's, so that replay checks each against the
   other. */
static void write_decision_line(deem_recorder *recorder, const deem_block *block,
                                const deem_choice *choice) {
    const deem_situation *situation = &recorder->explanation.situation;
    const deem_ranking *ranking = &recorder->explanation.ranking;
    if (!decision_describe_profile(recorder)) {
        deem_recorder_fail(recorder, DEEM_ERROR_MEMORY);
        return;
    }
    deem_text *line = deem_recorder_begin(recorder, "decision", situation->agent);
    deem_line_add_name(line, "profile", situation->profile->name, situation->profile->hash);
    if (choice->held) {
        deem_record_identity(recorder, "choice", situation->decider->running);
        deem_json_add_bool(line, "held", true);
    } else if (choice->option) {
        deem_instance chosen = {.option = choice->option, .context_id = choice->context_id};
        deem_record_identity(recorder, "choice", &chosen);
    } else {
        deem_json_add_string(line, "choice", NULL);
    }
    deem_json_open(line, "candidates", '[');
    for (size_t i = 0; i < ranking->count; i++) {
        decision_add_candidate(line, ranking->candidates[i]);
    }
    deem_json_close(line, ']');
    if (recorder->hooks.full) {
        /* Think does not ask is_interruptible under `never`, but an edit may take that away. */
        bool uninterruptible =
            choice->uninterruptible ||
            (choice->held &&
             deem_ask_uninterruptible(block->world, situation->agent, situation->decider));
        deem_json_open(line, "state", '{');
        deem_record_state(recorder, uninterruptible);
        deem_record_inputs(recorder, block);
        deem_json_close(line, '}');
    }
    deem_recorder_send(recorder);
}

void deem_record_decision(void *user, deem_thinker *thinker, size_t who,
                          const deem_choice *choice) {
    deem_recorder *recorder = user;
    const deem_trace *hooks = &recorder->hooks;
    deem_explanation *explanation = &recorder->explanation;
    if ((!hooks->on_decision && !deem_recorder_writes(recorder)) ||
        !deem_recorder_follows(recorder, thinker->block.agents[who])) {
        return;
    }
    deem_situation situation = deem_situation_in_block(thinker, who);
    situation.random = choice->random_before;
    situation.uninterruptible = choice->uninterruptible;
    if (!deem_explanation_capture(explanation, &situation, &thinker->block, who, hooks->full,
                                  &recorder->reasoner->config) ||
        !deem_explanation_judge(explanation)) {
        deem_recorder_fail(recorder, DEEM_ERROR_MEMORY);
        return;
    }
    if (deem_recorder_writes(recorder)) {
        write_decision_line(recorder, &thinker->block, choice);
    }
    if (hooks->on_decision) {
        if (hooks->flips && !deem_explanation_find_flips(explanation)) {
            deem_recorder_fail(recorder, DEEM_ERROR_MEMORY);
        }
        DEEM_CALL_GAME(hooks->on_decision(hooks->user, &explanation->ranking));
    }
}
