/* Finds every fault of a scenario, so that playing it need check nothing. */
#include "scenario/scenario.h"

#include "base/nearest.h"
#include "support/allocation.h"
#include <math.h>
#include <string.h>

enum {
    MAX_NAME_BYTES = 255,
    MAX_LABEL_BYTES = 2 * MAX_NAME_BYTES + 2
};

static deem_place place_of(const scenario *self, const deem_json *value) {
    return deem_json_place(&self->document, value);
}

static deem_place key_place_of(const scenario *self, const deem_json *value) {
    return deem_json_key_place(&self->document, value);
}

/* Once the list is full nothing has any type, which ends every walk quickly. */
static bool is(const scenario *self, const deem_json *value, deem_json_type type,
               const char *what) {
    return !deem_faults_are_full(&self->faults) &&
           deem_json_expect(&self->document, value, type, what);
}

static const deem_json *items_of(const scenario *self, const deem_json *value, deem_json_type type,
                                 const char *what) {
    return is(self, value, type, what) ? deem_json_first(value) : NULL;
}

static bool is_whole(scenario *self, const deem_json *value, uint64_t least, uint64_t most) {
    if (!is(self, value, DEEM_JSON_NUMBER, NULL)) {
        return false;
    }
    if (value->number >= (double)least && value->number <= (double)most &&
        !(value->number > floor(value->number))) {
        return true;
    }
    deem_faults_add(&self->faults, place_of(self, value),
                    "\"%s\" is %s, but must be a whole number from %s to %s", value->key,
                    deem_number_text(value->number, 15).text, console_count(least).text,
                    console_count(most).text);
    return false;
}

static void report_unknown(scenario *self, deem_place place, deem_name_kind kind,
                           const char *name) {
    if (deem_faults_are_full(&self->faults)) {
        return;
    }
    const char *what = kind == DEEM_NAME_LEAF ? "leaf" : "blueprint";
    deem_nearest nearest = {.wanted = name};
    for (size_t i = 0; game_stand_in_at(self->game, kind, i); i++) {
        deem_nearest_consider(&nearest, game_stand_in_at(self->game, kind, i)->name);
    }
    if (nearest.best) {
        deem_faults_add(&self->faults, place,
                        "the model uses no %s \"%.255s\"; did you mean \"%s\"?", what, name,
                        nearest.best);
    } else {
        deem_faults_add(&self->faults, place,
                        "the model uses no %s \"%.255s\"; \"deem check\" lists those that it does",
                        what, name);
    }
}

static void check_float(scenario *self, const deem_json *value) {
    /* Halfway from the greatest float to the next power of two, from where it rounds up. */
    if (fabs(value->number) >= 0x1.ffffffp127) {
        deem_faults_add(&self->faults, place_of(self, value),
                        "%s is too large for a float; keep it within 3.4e38 of 0",
                        deem_number_text(value->number, 9).text);
    }
}

static void check_value(scenario *self, const deem_json *value) {
    if (value->type == DEEM_JSON_NUMBER) {
        check_float(self, value);
    } else if (value->type == DEEM_JSON_ARRAY && value->count == 3) {
        for (const deem_json *item = value->first; item; item = item->next) {
            if (is(self, item, DEEM_JSON_NUMBER, "each of [x, y, z]")) {
                check_float(self, item);
            }
        }
    } else if (value->type == DEEM_JSON_ARRAY || value->type == DEEM_JSON_OBJECT) {
        deem_faults_add(&self->faults, place_of(self, value),
                        "\"%.255s\" must be a number, true, false, a string, [x, y, z] or null",
                        value->key);
    }
}

/* `prefix` is how a model reads these keys, which is easily copied into a scenario by mistake. */
static void check_values(scenario *self, const deem_json *object, const char *prefix) {
    for (const deem_json *value = items_of(self, object, DEEM_JSON_OBJECT, NULL); value;
         value = value->next) {
        if (strncmp(value->key, prefix, strlen(prefix)) == 0) {
            deem_faults_add(&self->faults, key_place_of(self, value),
                            "a key is written here without \"%s\"; write \"%.255s\"", prefix,
                            value->key + strlen(prefix));
        }
        check_value(self, value);
    }
}

static void check_contexts(scenario *self, const deem_json *list) {
    if (!game_set_contexts(self->game, list->key, NULL)) {
        report_unknown(self, key_place_of(self, list), DEEM_NAME_BLUEPRINT, list->key);
    }
    for (const deem_json *context = items_of(self, list, DEEM_JSON_OBJECT, NULL); context;
         context = context->next) {
        if (context->key[0] == '\0' || strlen(context->key) > MAX_NAME_BYTES) {
            deem_faults_add(&self->faults, key_place_of(self, context),
                            "a context's name must have 1 to %d bytes", MAX_NAME_BYTES);
        } else {
            game_add_context(self->game, context->key);
        }
        check_values(self, context, "context.");
    }
}

static void report_unknown_context(scenario *self, deem_place place, const char *name) {
    deem_nearest nearest = {.wanted = name};
    for (size_t id = 1; id <= self->game->context_names.count; id++) {
        deem_nearest_consider(&nearest, game_context_name(self->game, id));
    }
    if (nearest.best) {
        deem_faults_add(&self->faults, place, "no step has a context \"%s\"; did you mean \"%s\"?",
                        name, nearest.best);
    } else {
        deem_faults_add(&self->faults, place,
                        "no step has a context \"%s\"; add it under \"contexts\"", name);
    }
}

static void check_illegal(scenario *self, const deem_json *label) {
    deem_place place = place_of(self, label);
    if (strlen(label->string) > MAX_LABEL_BYTES) {
        deem_faults_add(&self->faults, place, "this is too long; a name has at most %d bytes",
                        MAX_NAME_BYTES);
        return;
    }
    deem_text blueprint = new_text();
    deem_text context = new_text();
    if (!game_split_label(self->game, label->string, &blueprint, &context)) {
        report_unknown(self, place, DEEM_NAME_BLUEPRINT, deem_text_string(&blueprint));
    } else if (context.length > 0 && !game_context_id(self->game, deem_text_string(&context))) {
        report_unknown_context(self, place, deem_text_string(&context));
    }
    deem_text_free(&blueprint);
    deem_text_free(&context);
}

static void check_time(scenario *self, const deem_json *step, uint64_t *total) {
    const deem_json *dt = deem_json_member(step, "dt");
    if (is(self, dt, DEEM_JSON_NUMBER, NULL) && (dt->number < 0 || dt->number > 1e9)) {
        deem_faults_add(&self->faults, place_of(self, dt),
                        "\"dt\" is %s, but must be from 0 to 1e9 seconds",
                        deem_number_text(dt->number, 15).text);
    }
    const deem_json *ticks = deem_json_member(step, "ticks");
    uint64_t before = *total;
    *total += is_whole(self, ticks, 1, SCENARIO_MAX_TICKS) ? (uint64_t)ticks->number : 1;
    if (before <= SCENARIO_MAX_TICKS && *total > SCENARIO_MAX_TICKS) {
        deem_faults_add(&self->faults, place_of(self, ticks ? ticks : step),
                        "this takes the scenario past %s ticks; use fewer, with a greater \"dt\"",
                        console_count(SCENARIO_MAX_TICKS).text);
    }
}

static void check_step(scenario *self, const deem_json *step) {
    static const char *const keys[] = {"agent", "contexts", "illegal",     "ticks",
                                       "dt",    "expect",   "description", NULL};
    deem_json_expect_keys(&self->document, step, keys, "a step");
    is(self, deem_json_member(step, "description"), DEEM_JSON_STRING, NULL);
    check_values(self, deem_json_member(step, "agent"), "agent.");
    const deem_json *contexts = deem_json_member(step, "contexts");
    for (const deem_json *list = items_of(self, contexts, DEEM_JSON_OBJECT, NULL); list;
         list = list->next) {
        check_contexts(self, list);
    }
    const deem_json *expect = deem_json_member(step, "expect");
    if (expect && expect->type != DEEM_JSON_NULL) {
        is(self, expect, DEEM_JSON_STRING, "\"expect\", unless it is null,");
    }
}

static void check_steps(scenario *self) {
    const deem_json *steps = deem_json_member(self->root, "steps");
    if (!steps || (steps->type == DEEM_JSON_ARRAY && steps->count == 0)) {
        deem_faults_add(&self->faults, place_of(self, steps ? steps : self->root),
                        "a scenario needs at least one step; \"steps\": [{}] plays one tick");
    }
    const deem_json *first = items_of(self, steps, DEEM_JSON_ARRAY, NULL);
    uint64_t ticks = 0;
    for (const deem_json *step = first; step; step = step->next) {
        if (is(self, step, DEEM_JSON_OBJECT, "a step")) {
            check_step(self, step);
            check_time(self, step, &ticks);
        }
    }
    /* A step may make illegal a context that only a later one has. */
    game_number_contexts(self->game);
    for (const deem_json *step = first; step; step = step->next) {
        const deem_json *illegal = deem_json_member(step, "illegal");
        for (const deem_json *label = items_of(self, illegal, DEEM_JSON_ARRAY, NULL); label;
             label = label->next) {
            if (is(self, label, DEEM_JSON_STRING, "each of \"illegal\"")) {
                check_illegal(self, label);
            }
        }
    }
}

static void check_script(scenario *self, const deem_json *script) {
    stand_in *leaf = game_find_stand_in(self->game, DEEM_NAME_LEAF, script->key);
    if (!leaf) {
        report_unknown(self, key_place_of(self, script), DEEM_NAME_LEAF, script->key);
    }
    if (!is(self, script, DEEM_JSON_STRING, NULL)) {
        return;
    }
    const char *letters = script->string;
    if (letters[strspn(letters, "RSF")] != '\0') {
        deem_faults_add(&self->faults, place_of(self, script),
                        "a script is one or more of the capitals R (running), S (success) and "
                        "F (failure), such as \"RRS\"");
    } else if (leaf && leaf->instant && strchr(letters, 'R')) {
        deem_faults_add(&self->faults, place_of(self, script),
                        "\"%s\" is instant, so it is never running; use only S and F", leaf->name);
    } else if (leaf) {
        leaf->script = letters;
    }
}

static void check_leaves(scenario *self) {
    const deem_json *instants = deem_json_member(self->root, "instant");
    for (const deem_json *name = items_of(self, instants, DEEM_JSON_ARRAY, NULL); name;
         name = name->next) {
        if (is(self, name, DEEM_JSON_STRING, "each of \"instant\"") &&
            !game_find_stand_in(self->game, DEEM_NAME_LEAF, name->string)) {
            report_unknown(self, place_of(self, name), DEEM_NAME_LEAF, name->string);
        }
    }
    const deem_json *scripts = deem_json_member(self->root, "scripts");
    for (const deem_json *script = items_of(self, scripts, DEEM_JSON_OBJECT, NULL); script;
         script = script->next) {
        check_script(self, script);
    }
}

static void create_agent(scenario *self) {
    const deem_json *profile = deem_json_member(self->root, "profile");
    const deem_json *behavior = deem_json_member(self->root, "behavior");
    if (!profile == !behavior) {
        deem_faults_add(&self->faults, key_place_of(self, behavior ? behavior : self->root),
                        "a scenario needs either \"profile\", for an agent that decides, or "
                        "\"behavior\", for one tree alone%s",
                        behavior ? ", but not both" : "");
    }
    const deem_json *name = profile ? profile : behavior;
    if (!is(self, name, DEEM_JSON_STRING, NULL)) {
        return;
    }
    deem_reasoner *reasoner = self->game->reasoner;
    self->behavior = profile ? NULL : name->string;
    self->agent = deem_agent_create(reasoner, profile ? name->string : NULL, NULL);
    if (!self->agent.id || (self->behavior && !deem_behavior_find(reasoner, self->behavior).id)) {
        deem_faults_add(
            &self->faults, place_of(self, name), "%s",
            game_explain_unknown_name(
                self->game, profile ? DEFINITION_PROFILE : DEFINITION_BEHAVIOR, name->string));
    }
}

/* False for a later version, whose keys cannot be judged. */
static bool check_version(scenario *self) {
    const deem_json *version = deem_json_member(self->root, "version");
    if (!is(self, version, DEEM_JSON_NUMBER, NULL)) {
        return true;
    }
    deem_digits written = deem_number_text(version->number, 15);
    if (version->number >= 2) {
        deem_faults_add(&self->faults, place_of(self, version),
                        "version %s is too new; this deem reads version 1, so update deem",
                        written.text);
    } else if (version->number != 1) {
        deem_faults_add(&self->faults, place_of(self, version), "\"version\" is %s, but must be 1",
                        written.text);
    }
    return version->number < 2;
}

static bool is_a_model(scenario *self) {
    const deem_json *profiles = deem_json_member(self->root, "profiles");
    if (!profiles || profiles->type != DEEM_JSON_OBJECT || deem_json_member(self->root, "steps")) {
        return false;
    }
    deem_faults_add(&self->faults, key_place_of(self, profiles),
                    "this is a model, not a scenario; give one model, and then the scenarios");
    return true;
}

void scenario_check(scenario *self) {
    static const char *const keys[] = {"profile", "behavior", "seed",        "scripts", "instant",
                                       "steps",   "version",  "description", "$schema", NULL};
    if (!is(self, self->root, DEEM_JSON_OBJECT, "a scenario") || !check_version(self) ||
        is_a_model(self)) {
        return;
    }
    deem_json_expect_keys(&self->document, self->root, keys, "a scenario");
    is(self, deem_json_member(self->root, "description"), DEEM_JSON_STRING, NULL);
    is(self, deem_json_member(self->root, "$schema"), DEEM_JSON_STRING, NULL);
    is_whole(self, deem_json_member(self->root, "seed"), 0, (UINT64_C(1) << 53) - 1);
    create_agent(self);
    check_leaves(self);
    check_steps(self);
}
