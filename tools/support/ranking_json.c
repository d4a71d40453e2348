#include "support/ranking_json.h"

#include "support/json_output.h"

static void add_float(deem_text *json, const char *key, float value) {
    deem_json_add_number(json, key, (double)value, 9);
}

static void add_scored_reading(deem_text *json, const deem_reading *reading) {
    add_float(json, "x", reading->x);
    add_float(json, "y", reading->y);
    add_float(json, "weight", reading->weight);
    deem_json_add_count(json, "depth", reading->depth);
}

/* Leaves the object open. */
static void open_reading(deem_text *json, const char *key, const deem_reading *reading) {
    const char *const texts[][2] = {{"name", reading->name},
                                    {"combine", reading->combine},
                                    {"input", reading->input},
                                    {"formula", reading->formula},
                                    {"value", reading->value}};
    deem_json_open(json, key, '{');
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        if (texts[i][1]) {
            deem_json_add_string(json, texts[i][0], texts[i][1]);
        }
    }
    add_float(json, "raw", reading->raw);
    switch (reading->kind) {
    case DEEM_READING_GATE:
        deem_json_add_bool(json, "passed", reading->y > 0);
        break;
    case DEEM_READING_CONSIDERATION:
    case DEEM_READING_GROUP:
        add_scored_reading(json, reading);
        break;
    case DEEM_READING_OPERAND:
    case DEEM_READING_WEIGHT:
    case DEEM_READING_RANK:
        break;
    }
    if (reading->defaulted) {
        deem_json_add_bool(json, "defaulted", true);
    }
}

/* Adds each reading of these two kinds, with the operands that follow it. */
static void add_readings(deem_text *json, const char *key, const deem_candidate *candidate,
                         deem_reading_kind kind, deem_reading_kind other_kind) {
    const deem_reading *const *readings = candidate->readings;
    for (size_t i = 0; i < candidate->reading_count; i++) {
        if (readings[i]->kind != kind && readings[i]->kind != other_kind) {
            continue;
        }
        open_reading(json, key, readings[i]);
        size_t next = i + 1;
        for (; next < candidate->reading_count && readings[next]->kind == DEEM_READING_OPERAND;
             next++) {
            if (next == i + 1) {
                deem_json_open(json, "operands", '[');
            }
            open_reading(json, NULL, readings[next]);
            deem_json_add_count(json, "depth", readings[next]->depth - readings[i]->depth - 1);
            deem_json_close(json, '}');
        }
        if (next > i + 1) {
            deem_json_close(json, ']');
        }
        deem_json_close(json, '}');
    }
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
    deem_json_open(json, "gates", '[');
    add_readings(json, NULL, candidate, DEEM_READING_GATE, DEEM_READING_GATE);
    deem_json_close(json, ']');
    deem_json_open(json, "considerations", '[');
    add_readings(json, NULL, candidate, DEEM_READING_CONSIDERATION, DEEM_READING_GROUP);
    deem_json_close(json, ']');
    add_readings(json, "weight_formula", candidate, DEEM_READING_WEIGHT, DEEM_READING_WEIGHT);
    add_readings(json, "rank_formula", candidate, DEEM_READING_RANK, DEEM_READING_RANK);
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
    json_add_held_and_flips(json, ranking);
}

void json_add_held_and_flips(deem_text *json, const deem_ranking *ranking) {
    deem_json_add_bool(json, "held", ranking->held);
    deem_json_open(json, "flips", '[');
    for (size_t i = 0; i < ranking->flip_count; i++) {
        add_flip(json, ranking->flips[i]);
    }
    deem_json_close(json, ']');
}
