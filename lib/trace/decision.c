/* A decision's line, and the profile's line that says what its numbers are. */
#include "trace/recorder.h"

static void decision_add_optional(deem_text *line, const char *key, const char *string) {
    if (string) {
        deem_json_add_string(line, key, string);
    }
}

static void decision_describe_line(deem_text *line, const deem_breakdown_line *outlined) {
    static const char *const kinds[] = {
        [DEEM_READING_GATE] = "gate",
        [DEEM_READING_CONSIDERATION] = "consideration",
        [DEEM_READING_GROUP] = "group",
    };
    deem_reading reading = deem_breakdown_reading(outlined);
    deem_json_open(line, NULL, '{');
    decision_add_optional(line, "kind", kinds[reading.kind]);
    deem_json_add_count(line, "depth", reading.depth);
    decision_add_optional(line, "name", reading.name);
    decision_add_optional(line, "input", reading.input);
    decision_add_optional(line, "combine", reading.combine);
    if (outlined->consideration) {
        decision_add_optional(line, "curve", outlined->consideration->curve_name);
    }
    if (outlined->operand && outlined->operand->has_default) {
        deem_line_add_float(line, "default", outlined->operand->fallback);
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

static void decision_begin_identity(deem_text *line, const deem_candidate *candidate) {
    const deem_option *option = deem_explained_of(candidate)->contender.option;
    deem_json_open(line, NULL, '[');
    deem_line_add_name(line, NULL, option->name, option->hash);
    deem_line_add_id(line, NULL, candidate->context_id);
    deem_json_add_string(line, NULL, candidate->label);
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
    decision_begin_identity(line, candidate);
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

/* Think's own choice rather than the judge's, so that replay checks the one against the other. */
static void decision_add_choice(deem_recorder *recorder, const deem_choice *choice) {
    deem_text *line = &recorder->line;
    deem_json_begin(line, "choice");
    if (choice->held) {
        deem_record_identity(recorder, recorder->explanation.situation.agent->decider.running);
        deem_json_add_bool(line, "held", true);
    } else if (choice->option) {
        deem_instance chosen = {.option = choice->option, .context_id = choice->context_id};
        deem_record_identity(recorder, &chosen);
    } else {
        deem_json_add_string(line, NULL, NULL);
    }
}

void deem_record_decision(deem_recorder *recorder, const deem_observed *observed) {
    const deem_situation *situation = &recorder->explanation.situation;
    const deem_ranking *ranking = &recorder->explanation.ranking;
    if (!decision_describe_profile(recorder)) {
        deem_recorder_fail(recorder, DEEM_ERROR_MEMORY);
        return;
    }
    deem_text *line = deem_recorder_begin(recorder, "decision", situation->agent);
    deem_line_add_name(line, "profile", situation->profile->name, situation->profile->hash);
    decision_add_choice(recorder, observed->choice);
    deem_json_open(line, "candidates", '[');
    for (size_t i = 0; i < ranking->count; i++) {
        decision_add_candidate(line, ranking->candidates[i]);
    }
    deem_json_close(line, ']');
    if (recorder->hooks.full) {
        deem_json_open(line, "state", '{');
        deem_record_state(recorder, observed);
        deem_record_inputs(recorder, observed);
        deem_json_close(line, '}');
    }
    deem_recorder_send(recorder);
}
