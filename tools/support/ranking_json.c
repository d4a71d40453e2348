#include "support/ranking_json.h"

#include "support/json_output.h"

static void add_float(deem_text *json, const char *key, float value) {
    deem_json_add_number(json, key, (double)value, 9);
}

static void add_reading(deem_text *json, const deem_reading *reading) {
    deem_json_open(json, NULL, '{');
    if (reading->name) {
        deem_json_add_string(json, "name", reading->name);
    }
    if (reading->kind == DEEM_READING_GROUP) {
        deem_json_add_string(json, "combine", reading->combine);
    } else {
        deem_json_add_string(json, "input", reading->input);
    }
    add_float(json, "raw", reading->raw);
    if (reading->kind == DEEM_READING_GATE) {
        deem_json_add_bool(json, "passed", reading->y > 0);
    } else {
        add_float(json, "x", reading->x);
        add_float(json, "y", reading->y);
        add_float(json, "weight", reading->weight);
        deem_json_add_count(json, "depth", reading->depth);
    }
    if (reading->defaulted) {
        deem_json_add_bool(json, "defaulted", true);
    }
    deem_json_close(json, '}');
}

static void add_readings(deem_text *json, const deem_candidate *candidate, bool gates) {
    deem_json_open(json, gates ? "gates" : "considerations", '[');
    for (size_t i = 0; i < candidate->reading_count; i++) {
        if ((candidate->readings[i]->kind == DEEM_READING_GATE) == gates) {
            add_reading(json, candidate->readings[i]);
        }
    }
    deem_json_close(json, ']');
}

static void add_candidate(deem_text *json, const deem_candidate *candidate) {
    deem_json_open(json, NULL, '{');
    deem_json_add_string(json, "label", candidate->label);
    add_float(json, "score", candidate->score);
    deem_json_add_bool(json, "eligible", candidate->eligible);
    deem_json_add_string(json, "reason", deem_verdict_text(candidate->verdict));
    deem_json_add_bool(json, "running", candidate->running);
    deem_json_add_number(json, "rank", candidate->rank, 10);
    deem_json_add_string(json, "combine", candidate->combine);
    add_float(json, "combined", candidate->combined);
    add_float(json, "weight", candidate->weight);
    add_float(json, "bonus", candidate->bonus);
    add_readings(json, candidate, true);
    add_readings(json, candidate, false);
    deem_json_close(json, '}');
}

static void add_flip(deem_text *json, const deem_flip *flip) {
    deem_json_open(json, NULL, '{');
    deem_json_add_string(json, "label", flip->candidate->label);
    deem_json_add_string(json, "input", flip->input);
    add_float(json, "value", flip->value);
    deem_json_add_bool(json, "rising", flip->rising);
    add_float(json, "limit", flip->limit);
    deem_json_add_string(json, "subject", flip->subject ? flip->subject->label : NULL);
    deem_json_add_string(json, "text", flip->text);
    deem_json_close(json, '}');
}

void json_add_ranking(deem_text *json, const deem_ranking *ranking) {
    deem_json_open(json, "candidates", '[');
    for (size_t i = 0; i < ranking->count; i++) {
        add_candidate(json, ranking->candidates[i]);
    }
    deem_json_close(json, ']');
    deem_json_add_bool(json, "held", ranking->held);
    deem_json_open(json, "flips", '[');
    for (size_t i = 0; i < ranking->flip_count; i++) {
        add_flip(json, ranking->flips[i]);
    }
    deem_json_close(json, ']');
}
