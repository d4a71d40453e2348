#include "game.h"
#include <string.h>

#define PICK(random, choices) ((choices)[random_below(random, COUNT_OF(choices))])

static void add_input(text_buffer *model, random_source *random, bool has_context) {
    static const char *const contextual[] = {"context.distance", "context.value"};
    static const char *const others[] = {
        "agent.health", "agent.hunger", "agent.health",  "luck",         "sight",
        "sight",        "mood",         "context.value", "time.running", "time.since_ended"};
    bool from_context = has_context && random_chance(random, 0.5);
    buffer_add(model, "'input': '%s'",
               from_context ? PICK(random, contextual) : PICK(random, others));
    if (random_chance(random, 0.4)) {
        buffer_add(model, ", 'default': %zu", random_below(random, 11));
    }
}

static void add_curve(text_buffer *model, random_source *random) {
    static const char *const curves[] = {
        "{'type': 'linear', 'slope': -0.9, 'y_shift': 1}",
        "{'type': 'polynomial', 'exponent': 2.5, 'y_shift': 0.1}",
        "{'type': 'logistic'}",
        "{'type': 'normal', 'exponent': 0.3}",
        "{'type': 'sine'}",
        "{'type': 'step', 'below': 0.25}",
        "{'type': 'piecewise', 'points': [[0, 1], [0.4, 0.2], [0.7, 0.9], [1, 0]]}",
    };
    if (random_chance(random, 0.6)) {
        buffer_add(model, ", 'curve': %s", PICK(random, curves));
    }
}

static void add_members(text_buffer *model, random_source *random, bool has_context, int depth) {
    static const char *const combines[] = {
        "product", "compensated", "geometric_mean", "mean", "sum", "min", "max"};
    static const char *const ranges[] = {"0, 10", "10, 0", "-2, 7", "12, 1.5"};
    const char *combine = PICK(random, combines);
    bool weighted = strcmp(combine, "mean") == 0 || strcmp(combine, "sum") == 0;
    buffer_add(model, "'combine': '%s', 'considerations': [", combine);
    for (size_t left = 1 + random_below(random, 3); left > 0; left--) {
        if (depth < 2 && random_chance(random, 0.1)) {
            buffer_add(model, "'shared',");
            continue;
        }
        buffer_add(model, "{");
        if (depth < 2 && random_chance(random, 0.2)) {
            add_members(model, random, has_context, depth + 1);
        } else {
            add_input(model, random, has_context);
            buffer_add(model, ", 'range': [%s]", PICK(random, ranges));
        }
        add_curve(model, random);
        if (weighted) {
            buffer_add(model, ", 'weight': 0.%zu", 1 + random_below(random, 9));
        }
        buffer_add(model, "},");
    }
    buffer_add(model, "]");
}

static void add_gates(text_buffer *model, random_source *random, bool has_context) {
    static const char *const bounds[] = {"", ", 'at_least': 3", ", 'at_most': 7.5",
                                         ", 'at_least': 2, 'at_most': 8"};
    buffer_add(model, "'require': [");
    while (random_chance(random, 0.3)) {
        buffer_add(model, "{");
        add_input(model, random, has_context);
        buffer_add(model, "%s", PICK(random, bounds));
        buffer_add(model, ", 'only_to_start': %s},", random_chance(random, 0.3) ? "true" : "false");
    }
    buffer_add(model, "],");
}

static void add_commitment(text_buffer *model, random_source *random) {
    static const char *const choices[][4] = {
        {"'rank': 1,", "'rank': -1,", "", ""},
        {"'weight': 1.5,", "'weight': 0.5,", "'weight': 0.9,", ""},
        {"'persistence': 0.5,", "'persistence': 0,", "", ""},
        {"'interrupt': 'never',", "'interrupt': 'higher_rank',", "", ""},
        {"'resume': 2,", "'resume': 1, 'resume_bonus': 0.4,", "'resume': 3, 'resume_bonus': 1,",
         "'resume': 0,"},
        {"'cooldown': 1,", "'cooldown': 0.5,", "", ""},
        {"'failure_cooldown': 0,", "'failure_cooldown': 1,", "'success_cooldown': 1,", ""},
        {"'claim': 'one',", "'claim': 'two',", "'claim': 'one',", ""},
    };
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        if (random_chance(random, 0.55)) {
            buffer_add(model, "%s", PICK(random, choices[i]));
        }
    }
}

static void add_option(text_buffer *model, random_source *random, size_t index) {
    static const char *const blueprints[] = {"attack", "attack", "flee", "loot", "rest", NULL};
    const char *blueprint = PICK(random, blueprints);
    bool has_context = blueprint && strcmp(blueprint, "rest") != 0;
    buffer_add(model, "{'name': 'o%zu', 'behavior': 'work',", index);
    if (blueprint) {
        buffer_add(model, "'blueprint': '%s',", blueprint);
    }
    add_commitment(model, random);
    add_gates(model, random, has_context);
    if (random_chance(random, 0.9)) {
        add_members(model, random, has_context, 0);
    }
    buffer_add(model, "},");
}

void add_random_model(text_buffer *model, random_source *random) {
    static const char *const selections[] = {"", "", "", "'select': 'weighted', 'cutoff': 0.7,",
                                             "'select': 'weighted', 'cutoff': 0.1, 'top': 3,"};
    buffer_add(model, "{'claims': {'one': 1, 'two': 2}, 'considerations': {'shared': {");
    add_members(model, random, false, 2);
    buffer_add(model, "}}, 'profiles': {'p': {%s", PICK(random, selections));
    buffer_add(model, "'persistence': 0.%zu,", random_below(random, 4));
    buffer_add(model, "'threshold': 0.%zu, 'options': [", random_below(random, 2));
    for (size_t left = 2 + random_below(random, 5); left > 0; left--) {
        add_option(model, random, left);
    }
    buffer_add(model, "]}}}");
}
