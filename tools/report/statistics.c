#include "report/statistics.h"

#include "base/hash.h"
#include "support/allocation.h"
#include "support/json_output.h"
#include <math.h>
#include <string.h>

/* What an entry of the index is. */
typedef enum entry_kind {
    ENTRY_PROFILE,
    ENTRY_OPTION,
    ENTRY_READING,
    ENTRY_DITHER,
    ENTRY_LAYOUT
} entry_kind;

enum {
    MAX_WORDS = 64
};

/* Finds an entry, or makes a zeroed one and lists it. */
static void *entry(statistics *self, entry_kind kind, uint64_t key, size_t size, deem_array *list) {
    deem_map_value *found = deem_map_insert(&self->index, &command_allocator, key, kind);
    if (!found->pointer) {
        found->pointer = deem_arena_zeroed(&self->arena, 1, size);
        array_push_pointer(list, found->pointer);
    }
    return found->pointer;
}

profile_statistics *statistics_profile(statistics *self, const char *name) {
    profile_statistics *profile =
        entry(self, ENTRY_PROFILE, deem_hash_text(name), sizeof *profile, &self->profiles);
    if (!profile->name) {
        profile->name = deem_arena_copy_text(&self->arena, name);
    }
    return profile;
}

option_statistics *statistics_option(statistics *self, profile_statistics *profile,
                                     const char *name) {
    uint64_t key = deem_hash_add(deem_hash_text(profile->name), name ? deem_hash_text(name) : 0);
    option_statistics *option = entry(self, ENTRY_OPTION, key, sizeof *option, &profile->options);
    if (option->number == 0) {
        option->number = ++self->option_count;
        option->name = name ? deem_arena_copy_text(&self->arena, name) : NULL;
    }
    return option;
}

/* `met` counts the option's earlier readings in this line. NULL for an operand, of which the page
 * shows no totals. */
static reading_statistics *find_reading(statistics *self, option_statistics *option,
                                        const deem_json *reading, deem_map *met) {
    const char *kind = trace_string(reading, "kind");
    if (strcmp(kind, "operand") == 0) {
        return NULL;
    }
    const char *input = trace_string(reading, "input");
    input = input ? input : "";
    uint64_t key = deem_hash_add(deem_hash_text(kind), deem_hash_text(input));
    size_t occurrence = deem_map_insert(met, &command_allocator, key, option->number)->count++;
    key = deem_hash_add(deem_hash_add(key, option->number), occurrence);
    reading_statistics *found = entry(self, ENTRY_READING, key, sizeof *found, &option->readings);
    if (!found->kind) {
        found->kind = deem_arena_copy_text(&self->arena, kind);
        found->input = deem_arena_copy_text(&self->arena, input);
        found->occurrence = occurrence;
    }
    return found;
}

static size_t keep_layout(statistics *self, const trace_line *line) {
    deem_text layout = new_text();
    deem_json_open(&layout, NULL, '{');
    deem_json_add_string(&layout, "name", line->profile);
    json_add_value(&layout, "options", line->list);
    deem_json_close(&layout, '}');
    deem_map_value *number = deem_map_insert(&self->index, &command_allocator,
                                             deem_hash_text(layout.bytes), ENTRY_LAYOUT);
    if (number->count == 0) {
        number->count = ++self->layout_count;
        deem_json_add_raw(&self->layouts, NULL, layout.bytes);
    }
    deem_text_free(&layout);
    return number->count;
}

void statistics_add_layout(statistics *self, const trace_line *line, scoring kind) {
    profile_statistics *profile = statistics_profile(self, line->profile);
    profile->layout[kind] = keep_layout(self, line);
    deem_map met = {0};
    for (const deem_json *item = deem_json_first(line->list); item; item = item->next) {
        option_statistics *option = statistics_option(self, profile, trace_string(item, "name"));
        option->latest_readings[kind].count = 0;
        const deem_json *readings = deem_json_member(item, "readings");
        for (const deem_json *at = deem_json_first(readings); at; at = at->next) {
            array_push_pointer(&option->latest_readings[kind],
                               find_reading(self, option, at, &met));
        }
    }
    deem_map_free(&met, &command_allocator);
}

static void count_word(statistics *self, word_count **list, const char *word) {
    for (size_t passed = 0; *list && strcmp((*list)->word, word) != 0; list = &(*list)->next) {
        if (++passed == MAX_WORDS) {
            return;
        }
    }
    if (!*list) {
        *list = deem_arena_zeroed(&self->arena, 1, sizeof **list);
        (*list)->word = deem_arena_copy_text(&self->arena, word);
    }
    (*list)->count++;
}

static bool is_word(const deem_json *value, const char *word) {
    return value->type == DEEM_JSON_STRING && strcmp(value->string, word) == 0;
}

static void add_readings(const deem_array *layout, const deem_json *readings) {
    size_t index = 0;
    for (const deem_json *reading = deem_json_first(readings); reading; reading = reading->next) {
        reading_statistics *counted = array_pointer_at(layout, index++);
        double raw = trace_number(reading->first);
        if (counted && is_word(reading->first, "skipped")) {
            counted->skipped++;
        } else if (counted && isnan(raw)) {
            counted->unread++;
        } else if (counted) {
            histogram_add(&counted->values, raw);
            counted->passed += trace_number(reading->first->next) > 0;
        }
    }
}

static bool is_among(const char *word, const char *const *words) {
    while (*words && strcmp(*words, word) != 0) {
        words++;
    }
    return *words != NULL;
}

/* How much a reading of this kind did for a candidate with this verdict: below 1 if it may be to
   blame. */
static double strength_of(const deem_json *reading, const char *kind, const char *verdict) {
    static const char *const by_score[] = {"lower_score", "zero", "below_threshold", NULL};
    const deem_json *raw = reading->first;
    if (strcmp(verdict, "unsound") == 0) {
        return strcmp(kind, "group") == 0 || !isnan(trace_number(raw)) || is_word(raw, "skipped");
    }
    if (strcmp(kind, "gate") == 0) {
        return strcmp(verdict, "gated") == 0 && !isnan(trace_number(raw)) ? trace_number(raw->next)
                                                                          : 1;
    }
    if (strcmp(kind, "consideration") == 0 && is_among(verdict, by_score)) {
        return raw->next ? trace_number(raw->next->next) : 1;
    }
    return strcmp(kind, "weight") == 0 && is_among(verdict, by_score) ? trace_number(raw) : 1;
}

static void blame_weakest(const deem_array *layout, const trace_candidate *candidate) {
    reading_statistics *weakest = NULL;
    double least = 1;
    size_t index = 0;
    for (const deem_json *at = deem_json_first(candidate->readings); at; at = at->next) {
        reading_statistics *counted = array_pointer_at(layout, index++);
        double strength = counted ? strength_of(at, counted->kind, candidate->verdict) : 1;
        if (strength < least) {
            least = strength;
            weakest = counted;
        }
    }
    if (weakest) {
        weakest->blamed++;
    }
}

bool statistics_fit(statistics *self, const trace_line *line) {
    profile_statistics *profile = statistics_profile(self, line->profile);
    bool fits = profile->layout[AS_RECORDED] != 0;
    for (const deem_json *item = deem_json_first(line->list); fits && item; item = item->next) {
        trace_candidate candidate;
        trace_candidate_read(&candidate, item);
        const option_statistics *option = statistics_option(self, profile, candidate.who.option);
        fits = candidate.readings->count == option->latest_readings[AS_RECORDED].count;
    }
    return fits;
}

void statistics_add_decision(statistics *self, const trace_line *line, scoring kind) {
    static const char *const outdone[] = {"lower_score", "lower_rank", "lost_tie",
                                          "not_drawn",   "held_off",   NULL};
    profile_statistics *profile = statistics_profile(self, line->profile);
    profile->decisions++;
    profile->queries += line->type == LINE_QUERY;
    option_statistics *winner =
        line->who.option ? statistics_option(self, profile, line->who.option) : NULL;
    if (winner) {
        winner->wins++;
    }
    for (const deem_json *item = deem_json_first(line->list); item; item = item->next) {
        trace_candidate candidate;
        trace_candidate_read(&candidate, item);
        option_statistics *option = statistics_option(self, profile, candidate.who.option);
        add_readings(&option->latest_readings[kind], candidate.readings);
        option->best_score = fmax(option->best_score, candidate.score);
        if (option->last_decision == profile->decisions) {
            continue;
        }
        option->last_decision = profile->decisions;
        count_word(self, &option->verdicts, candidate.verdict);
        if (option != winner) {
            blame_weakest(&option->latest_readings[kind], &candidate);
        }
        if (winner && option != winner && is_among(candidate.verdict, outdone)) {
            count_word(self, &option->lost_to, winner->name);
        }
    }
}

void statistics_add_ending(statistics *self, option_statistics *option, const char *reason) {
    count_word(self, &option->endings, reason);
}

void statistics_add_dither(statistics *self, profile_statistics *profile,
                           const option_statistics *first, const option_statistics *second) {
    /* The sum is the same either way round. */
    uint64_t key = deem_hash_mix(first ? first->number : 0) +
                   deem_hash_mix(second ? second->number : 0) + deem_hash_text(profile->name);
    dither_statistics *dither = entry(self, ENTRY_DITHER, key, sizeof *dither, &profile->dithers);
    if (dither->count++ == 0) {
        dither->pair[0] = first;
        dither->pair[1] = second;
    }
}

static void free_option(option_statistics *option) {
    for (size_t i = 0; i < option->readings.count; i++) {
        histogram_free(&((reading_statistics *)array_pointer_at(&option->readings, i))->values);
    }
    array_free_pointers(&option->readings);
    array_free_pointers(&option->latest_readings[AS_RECORDED]);
    array_free_pointers(&option->latest_readings[AS_JUDGED]);
}

void statistics_free(statistics *self) {
    for (size_t i = 0; i < self->profiles.count; i++) {
        profile_statistics *profile = array_pointer_at(&self->profiles, i);
        for (size_t j = 0; j < profile->options.count; j++) {
            free_option(array_pointer_at(&profile->options, j));
        }
        array_free_pointers(&profile->options);
        array_free_pointers(&profile->dithers);
    }
    array_free_pointers(&self->profiles);
    deem_map_free(&self->index, &command_allocator);
    deem_text_free(&self->layouts);
    deem_arena_free(&self->arena);
}
