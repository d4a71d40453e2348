/* The statistics, as page/types.js describes them. */
#include "report/statistics.h"

#include "support/allocation.h"
#include "support/json_output.h"

static void add_words(deem_text *json, const char *key, const word_count *words) {
    deem_json_open(json, key, '[');
    for (; words; words = words->next) {
        deem_json_open(json, NULL, '[');
        deem_json_add_string(json, NULL, words->word);
        deem_json_add_count(json, NULL, words->count);
        deem_json_close(json, ']');
    }
    deem_json_close(json, ']');
}

static void add_objects(deem_text *json, const char *key, const deem_array *pointers,
                        void (*add_members)(deem_text *json, const void *item)) {
    deem_json_open(json, key, '[');
    for (size_t i = 0; i < pointers->count; i++) {
        deem_json_open(json, NULL, '{');
        add_members(json, array_pointer_at(pointers, i));
        deem_json_close(json, '}');
    }
    deem_json_close(json, ']');
}

static void add_reading(deem_text *json, const void *item) {
    const reading_statistics *counted = item;
    deem_json_add_string(json, "kind", counted->kind);
    deem_json_add_string(json, "input", counted->input);
    deem_json_add_count(json, "occurrence", counted->occurrence);
    deem_json_add_count(json, "count", counted->values.count);
    deem_json_add_count(json, "unread", counted->unread);
    deem_json_add_count(json, "skipped", counted->skipped);
    deem_json_add_count(json, "passed", counted->passed);
    deem_json_add_count(json, "blamed", counted->blamed);
    histogram_add_json(json, "buckets", &counted->values);
}

static void add_option(deem_text *json, const void *item) {
    const option_statistics *option = item;
    deem_json_add_string(json, "name", option->name);
    deem_json_add_number(json, "seconds", option->seconds, 9);
    deem_json_add_count(json, "starts", option->starts);
    deem_json_add_count(json, "wins", option->wins);
    deem_json_add_number(json, "best", option->best_score, 6);
    add_words(json, "verdicts", option->verdicts);
    add_words(json, "lost_to", option->lost_to);
    add_words(json, "endings", option->endings);
    add_objects(json, "readings", &option->readings, add_reading);
}

static void add_dither(deem_text *json, const void *item) {
    const dither_statistics *dither = item;
    deem_json_add_string(json, "first", dither->pair[0] ? dither->pair[0]->name : NULL);
    deem_json_add_string(json, "second", dither->pair[1] ? dither->pair[1]->name : NULL);
    deem_json_add_count(json, "count", dither->count);
}

static void add_profile(deem_text *json, const void *item) {
    const profile_statistics *profile = item;
    deem_json_add_string(json, "name", profile->name);
    deem_json_add_count(json, "decisions", profile->decisions);
    deem_json_add_count(json, "queries", profile->queries);
    deem_json_add_count(json, "unjudged", profile->unjudged);
    deem_json_add_number(json, "inner", profile->inner_seconds, 9);
    deem_json_add_count(json, "switches", profile->switches);
    deem_json_add_number(json, "idle", profile->idle_seconds, 9);
    add_objects(json, "options", &profile->options, add_option);
    add_objects(json, "dithers", &profile->dithers, add_dither);
}

void statistics_add_json(deem_text *json, const statistics *self) {
    deem_json_open(json, "layouts", '[');
    deem_text_format(json, "%s]", deem_text_string(&self->layouts));
    add_objects(json, "profiles", &self->profiles, add_profile);
}
