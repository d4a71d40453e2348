/* A decision's line, and the profile's line that says what its numbers are. */
#include "trace/recorder.h"
#include <math.h>

/* For numbers that are only looked at. Raw inputs and scores are exact. */
enum {
    DECISION_SHOWN_DIGITS = 5
};

static void decision_add_optional(deem_text *line, const char *key, const char *string) {
    if (string) {
        deem_spell_key(line, key);
        deem_spell_string(line, string);
    }
}

static void decision_add_float(deem_text *line, const char *key, float value) {
    deem_spell_key(line, key);
    deem_spell_float(line, value, DEEM_TRACE_EXACT);
}

static void decision_describe_line(deem_text *line, const deem_outline_line *outlined) {
    static const char *const kinds[] = {
        [DEEM_READING_GATE] = "gate",
        [DEEM_READING_CONSIDERATION] = "consideration",
        [DEEM_READING_GROUP] = "group",
    };
    deem_reading reading = deem_outline_reading(outlined);
    deem_spell_token(line, "{");
    decision_add_optional(line, "kind", kinds[reading.kind]);
    deem_spell_key(line, "depth");
    deem_spell_count(line, reading.depth);
    decision_add_optional(line, "name", reading.name);
    decision_add_optional(line, "input", reading.input);
    decision_add_optional(line, "combine", reading.combine);
    if (outlined->consideration) {
        decision_add_optional(line, "curve", outlined->consideration->curve_name);
    }
    if (outlined->operand && outlined->operand->has_default) {
        decision_add_float(line, "default", outlined->operand->fallback);
    }
    if (reading.weight != 1) {
        decision_add_float(line, "weight", reading.weight);
    }
    deem_text_add(line, "}");
}

static void decision_describe_option(deem_text *line, const deem_outline *outline) {
    const deem_option *option = outline->option;
    deem_spell_token(line, "{\"name\":");
    deem_spell_name(line, option->name, option->hash);
    if (option->blueprint) {
        decision_add_optional(line, "blueprint", option->blueprint->callbacks.name);
    }
    deem_spell_key(line, "rank");
    deem_text_format(line, "%ld", (long)option->rank);
    decision_add_float(line, "weight", option->weight);
    decision_add_optional(line, "combine", deem_outline_combine(outline));
    deem_spell_token(line, "\"readings\":[");
    for (uint32_t i = 0; i < outline->line_count; i++) {
        decision_describe_line(line, &outline->lines[i]);
    }
    deem_text_add(line, "]}");
}

/* False if memory is short. */
static bool decision_describe_profile(deem_recorder *recorder) {
    const deem_profile *profile = recorder->facts.situation.profile;
    deem_map_value *described =
        deem_map_insert(&recorder->described, &recorder->reasoner->allocator, profile->hash, 0);
    if (!described || described->count > 0) {
        return described != NULL;
    }
    deem_text *line = deem_recorder_begin(recorder, "profile", NULL);
    deem_spell_key(line, "name");
    deem_spell_name(line, profile->name, profile->hash);
    deem_spell_token(line, "\"options\":[");
    for (uint32_t i = 0; i < profile->option_count; i++) {
        decision_describe_option(line, &recorder->facts.outlines[i]);
    }
    deem_text_add(line, "]");
    described->count = deem_recorder_send(recorder);
    return described->count > 0;
}

/* Which NaN comes out of arithmetic differs between machines, and must not show. */
static void decision_add_derived(deem_text *line, float value) {
    deem_spell_float(line, isnan(value) ? NAN : value, DECISION_SHOWN_DIGITS);
}

static void decision_add_reading(deem_text *line, const deem_reading *reading) {
    deem_spell_token(line, "[");
    if (reading->kind == DEEM_READING_GROUP) {
        decision_add_derived(line, reading->raw);
    } else {
        deem_spell_float(line, reading->raw, DEEM_TRACE_EXACT);
    }
    if (reading->kind == DEEM_READING_CONSIDERATION) {
        decision_add_derived(line, reading->x);
    }
    decision_add_derived(line, reading->y);
    deem_text_add(line, "]");
}

static void decision_begin_identity(deem_text *line, const deem_candidate *candidate) {
    const deem_option *option = deem_fact_of(candidate)->contender.option;
    deem_spell_token(line, "[");
    deem_spell_name(line, option->name, option->hash);
    deem_spell_id(line, candidate->context_id);
    deem_spell_string(line, candidate->label);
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
    deem_spell_string(line, verdicts[candidate->verdict]);
    deem_spell_float(line, candidate->score, DEEM_TRACE_EXACT);
    decision_add_derived(line, candidate->combined);
    decision_add_derived(line, candidate->bonus);
    deem_spell_token(line, "[");
    for (size_t i = 0; i < candidate->reading_count; i++) {
        decision_add_reading(line, candidate->readings[i]);
    }
    deem_text_add(line, "]]");
}

/* Think's own choice rather than the judge's, so that replay checks the one against the other. */
static void decision_add_choice(deem_recorder *recorder, const deem_choice *choice) {
    deem_text *line = &recorder->line;
    deem_spell_key(line, "choice");
    if (choice->held) {
        deem_record_identity(recorder, recorder->facts.situation.agent->decider.running);
        deem_spell_token(line, "\"held\":true");
    } else if (choice->option) {
        deem_instance chosen = {.option = choice->option, .context_id = choice->context_id};
        deem_record_identity(recorder, &chosen);
    } else {
        deem_spell_token(line, "null");
    }
}

void deem_record_decision(deem_recorder *recorder, const deem_observed *observed) {
    const deem_situation *situation = &recorder->facts.situation;
    const deem_ranking *ranking = &recorder->facts.ranking;
    if (!decision_describe_profile(recorder)) {
        deem_recorder_fail(recorder, DEEM_ERROR_MEMORY);
        return;
    }
    deem_text *line = deem_recorder_begin(recorder, "decision", situation->agent);
    deem_spell_key(line, "profile");
    deem_spell_name(line, situation->profile->name, situation->profile->hash);
    decision_add_choice(recorder, observed->choice);
    deem_spell_token(line, "\"candidates\":[");
    for (size_t i = 0; i < ranking->count; i++) {
        decision_add_candidate(line, ranking->candidates[i]);
    }
    deem_text_add(line, "]");
    if (recorder->hooks.full) {
        deem_spell_token(line, "\"state\":{");
        deem_record_state(recorder, observed);
        deem_record_inputs(recorder, observed);
        deem_text_add(line, "}");
    }
    deem_recorder_send(recorder);
}
