#include "trace/ranking_lines.h"

#include "trace/values.h"

static void decision_add_optional(deem_text *line, const char *key, const char *string) {
    if (string) {
        deem_json_add_string(line, key, string);
    }
}

static void decision_describe_line(deem_text *line, const deem_breakdown_line *shown) {
    static const char *const kinds[] = {
        [DEEM_READING_GATE] = "gate",     [DEEM_READING_CONSIDERATION] = "consideration",
        [DEEM_READING_GROUP] = "group",   [DEEM_READING_OPERAND] = "operand",
        [DEEM_READING_WEIGHT] = "weight", [DEEM_READING_RANK] = "rank",
    };
    deem_reading reading = deem_breakdown_reading(shown);
    deem_json_open(line, NULL, '{');
    decision_add_optional(line, "kind", kinds[reading.kind]);
    deem_json_add_count(line, "depth", reading.depth);
    decision_add_optional(line, "name", reading.name);
    decision_add_optional(line, "input", reading.input);
    decision_add_optional(line, "formula", reading.formula);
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

void deem_line_add_options(deem_text *line, const deem_explanation *explanation) {
    deem_json_open(line, "options", '[');
    for (uint32_t i = 0; i < explanation->situation.profile->option_count; i++) {
        decision_describe_option(line, &explanation->breakdowns[i]);
    }
    deem_json_close(line, ']');
}

static void decision_add_reading(deem_text *line, const deem_reading *reading) {
    deem_json_open(line, NULL, '[');
    switch (reading->kind) {
    case DEEM_READING_GATE:
        deem_line_add_float(line, NULL, reading->raw);
        deem_line_add_rounded(line, NULL, reading->y);
        break;
    case DEEM_READING_CONSIDERATION:
        deem_line_add_float(line, NULL, reading->raw);
        deem_line_add_rounded(line, NULL, reading->x);
        deem_line_add_rounded(line, NULL, reading->y);
        break;
    case DEEM_READING_GROUP:
        deem_line_add_rounded(line, NULL, reading->raw);
        deem_line_add_rounded(line, NULL, reading->y);
        break;
    case DEEM_READING_OPERAND:
    case DEEM_READING_WEIGHT:
    case DEEM_READING_RANK:
        deem_line_add_float(line, NULL, reading->raw);
        if (reading->value) {
            deem_json_add_string(line, NULL, reading->value);
        }
        break;
    }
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
    deem_json_close(line, ']');
    if (option->rank_formula || option->weight_formula || option->commit) {
        deem_json_add_integer(line, NULL, candidate->rank);
        deem_line_add_rounded(line, NULL, candidate->weight);
    }
    deem_json_close(line, ']');
}

void deem_line_add_candidates(deem_text *line, const deem_ranking *ranking) {
    deem_json_open(line, "candidates", '[');
    for (size_t i = 0; i < ranking->count; i++) {
        decision_add_candidate(line, ranking->candidates[i]);
    }
    deem_json_close(line, ']');
}
