#include "reference.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *const key_names[KEY_COUNT] = {"a", "b", "c", "d", "whole", "word", "any", "at", "to"};

enum {
    KEY_WHOLE = 4,
    KEY_WORD,
    KEY_ANY,
    KEY_AT
};

#define ONE_OF(random, list) (list)[random_below(random, COUNT_OF(list))]

static const char *const words[] = {"", "a", "it's", "A"};

/* --- Drawing --- */

static float draw_float(random_source *random) {
    static const float odd[] = {0,       -0.0F,   1e-30F,     9.9e-31F,    -1e-31F,     1e-40F,
                                1e-15F,  -3e-16F, 8388607.5F, -8388607.5F, 8388609,     16777216,
                                FLT_MAX, -1e20F,  INFINITY,   -INFINITY,   0.49999997F, NAN};
    if (random_chance(random, 0.12)) {
        return ONE_OF(random, odd);
    }
    return random_chance(random, 0.4) ? (float)random_below(random, 7) / 2 - 1
                                      : random_between(random, -3, 9);
}

static plain_value draw_value(random_source *random, plain_kind kind) {
    static const int64_t wholes[] = {0, 1, 2, -1, 16777216, 16777217, INT64_MAX, INT64_MAX - 1};
    plain_value value = {.kind = kind, .integer = ONE_OF(random, wholes)};
    value.id = (uint64_t)value.integer;
    value.string = ONE_OF(random, words);
    value.number = kind == PLAIN_INT    ? (float)value.integer
                   : kind == PLAIN_BOOL ? (float)random_below(random, 2)
                                        : draw_float(random);
    value.vec3 = (deem_vec3){1, 2, 0};
    if (random_chance(random, 0.7)) {
        value.vec3.x = draw_float(random);
        value.vec3.y = draw_float(random);
        value.vec3.z = draw_float(random);
    }
    return value;
}

void draw_keys(random_source *random, plain_keys *keys) {
    for (size_t key = 0; key < KEY_COUNT; key++) {
        plain_kind kind = key >= KEY_AT      ? PLAIN_VEC3
                          : key == KEY_WORD  ? PLAIN_STRING
                          : key == KEY_WHOLE ? (random_chance(random, 0.7) ? PLAIN_INT : PLAIN_ID)
                                             : PLAIN_FLOAT;
        if (key == KEY_ANY || random_chance(random, 0.02)) {
            kind = (plain_kind)(PLAIN_FLOAT + random_below(random, 6));
        }
        keys->of[key] = draw_value(random, random_chance(random, 0.07) ? PLAIN_MISSING : kind);
    }
}

static bool is_number(const plain_value *value) {
    return value->kind == PLAIN_FLOAT || value->kind == PLAIN_BOOL || value->kind == PLAIN_INT;
}

float answer_for(const plain_value *value) {
    return is_number(value) ? value->number : deem_input_missing();
}

static term *new_term(random_formula *formula) {
    REQUIRE(formula->count < MOST_TERMS);
    formula->terms[formula->count] = (term){0};
    return &formula->terms[formula->count++];
}

static term *draw_key_term(random_source *random, random_formula *formula, size_t key) {
    term *drawn = new_term(formula);
    drawn->from = random_chance(random, 0.6) ? FROM_CONTEXT : FROM_AGENT;
    drawn->key = key;
    if (key < ASKED_COUNT && random_chance(random, 0.4)) {
        drawn->from = FROM_GAME;
        snprintf(drawn->text, sizeof drawn->text, "ask%zu", key);
    } else {
        snprintf(drawn->text, sizeof drawn->text, "%s.%s",
                 drawn->from == FROM_AGENT ? "agent" : "context", key_names[key]);
    }
    return drawn;
}

static term *draw_literal(random_source *random, random_formula *formula, bool is_text) {
    static const struct {
        const char *text;
        plain_value value;
    } literals[] = {{"''", {PLAIN_STRING, .string = ""}},
                    {"'it''s'", {PLAIN_STRING, .string = "it's"}},
                    {"true", {PLAIN_BOOL, .number = 1}},
                    {"false", {PLAIN_BOOL, .number = 0}},
                    {"0", {PLAIN_INT, 0, .integer = 0}},
                    {"1", {PLAIN_INT, 1, .integer = 1}},
                    {"2.0", {PLAIN_INT, 2, .integer = 2}},
                    {"1.6777217E+7", {PLAIN_INT, 16777216, .integer = 16777217}},
                    {"9223372036854775807", {PLAIN_INT, 0x1p63F, .integer = INT64_MAX}},
                    {"0.1", {PLAIN_FLOAT, .number = 0.1F}},
                    {"2.5", {PLAIN_FLOAT, .number = 2.5F}},
                    {"75e-2", {PLAIN_FLOAT, .number = 0.75F}},
                    {"1e-16", {PLAIN_FLOAT, .number = 1e-16F}},
                    {"1e-33", {PLAIN_FLOAT, .number = 1e-33F}}};
    size_t which =
        is_text ? random_below(random, 2) : 2 + random_below(random, COUNT_OF(literals) - 2);
    term *drawn = new_term(formula);
    snprintf(drawn->text, sizeof drawn->text, "%s", literals[which].text);
    drawn->value = literals[which].value;
    return drawn;
}

static term *draw_leaf(random_source *random, random_formula *formula, bool may_be_typed) {
    if (random_chance(random, 0.3)) {
        return draw_literal(random, formula, may_be_typed && random_chance(random, 0.4));
    }
    return draw_key_term(random, formula,
                         may_be_typed ? KEY_WHOLE + random_below(random, KEY_COUNT - KEY_WHOLE)
                                      : random_below(random, ASKED_COUNT));
}

static bool is(const term *part, const char *operation) {
    return part->operation && strcmp(part->operation, operation) == 0;
}

static term *draw_term(random_source *random, random_formula *formula, int depth, bool typed) {
    static const struct {
        const char *operation;
        size_t count;
    } operations[] = {{"or", 2},    {"and", 2},      {"not", 1},      {"<", 2},     {"<=", 2},
                      {">", 2},     {">=", 2},       {"==", 2},       {"!=", 2},    {"+", 2},
                      {"+", 2},     {"-", 2},        {"-", 2},        {"*", 2},     {"*", 2},
                      {"/", 2},     {"/", 2},        {"-", 1},        {"min", 2},   {"max", 2},
                      {"min", 3},   {"max", 4},      {"abs", 1},      {"floor", 1}, {"sqrt", 1},
                      {"clamp", 3}, {"mod", 2},      {"distance", 2}, {"has", 1},   {"curve", 1},
                      {"if", 3},    {"otherwise", 2}};
    if (depth == 0 || random_chance(random, typed ? 0.6 : 0.1)) {
        return draw_leaf(random, formula, typed || random_chance(random, 0.04));
    }
    size_t last = COUNT_OF(operations) - 1;
    size_t which = typed ? last - random_below(random, 2) : random_below(random, last + 1);
    term *drawn = new_term(formula);
    drawn->operation = operations[which].operation;
    drawn->count = operations[which].count;
    drawn->named = random_chance(random, 0.1);
    typed |= (is(drawn, "==") || is(drawn, "!=")) && random_chance(random, 0.6);
    for (size_t i = 0; i < drawn->count; i++) {
        bool wants_name = is(drawn, "has") || is(drawn, "distance");
        if (wants_name && random_chance(random, 0.85)) {
            drawn->arguments[i] =
                draw_key_term(random, formula,
                              is(drawn, "has") ? random_below(random, KEY_COUNT)
                                               : KEY_AT + random_below(random, 2));
        } else {
            bool is_test = is(drawn, "if") && i == 0;
            drawn->arguments[i] =
                draw_term(random, formula, depth - 1, (typed && !is_test) || is(drawn, "distance"));
            drawn->arguments[i]->named |= wants_name;
        }
    }
    return drawn;
}

void draw_formula(random_source *random, random_formula *formula, int depth) {
    formula->count = 0;
    draw_term(random, formula, depth, false);
}

/* --- Printing, with no more parentheses than the levels of the operators call for --- */

static int level_of(const term *part) {
    if (!part->operation) {
        return 9;
    }
    if (strchr("<>=!", *part->operation)) {
        return 4;
    }
    if (is(part, "+") || is(part, "-")) {
        return part->count == 2 ? 5 : 7;
    }
    if (is(part, "*") || is(part, "/")) {
        return 6;
    }
    return is(part, "or") ? 1 : is(part, "and") ? 2 : is(part, "not") ? 3 : 9;
}

static void print(formula_text *out, const char *text) {
    size_t length = strlen(out->text);
    REQUIRE(length + strlen(text) < sizeof out->text);
    memcpy(out->text + length, text, strlen(text) + 1);
}

static void print_term(formula_text *out, const random_formula *formula, const term *part);

static void print_argument(formula_text *out, const random_formula *formula, const term *part,
                           int least_level) {
    if (part->named) {
        char name[32];
        snprintf(name, sizeof name, "part%d", (int)(part - formula->terms));
        print(out, name);
        return;
    }
    print(out, level_of(part) < least_level ? "(" : "");
    print_term(out, formula, part);
    print(out, level_of(part) < least_level ? ")" : "");
}

static void print_term(formula_text *out, const random_formula *formula, const term *part) {
    int level = level_of(part);
    if (!part->operation) {
        print(out, part->text);
    } else if (level == 9) {
        print(out, part->operation);
        print(out, is(part, "curve") ? "('deem/quadratic', " : "(");
        for (size_t i = 0; i < part->count; i++) {
            print_argument(out, formula, part->arguments[i], 0);
            print(out, i + 1 < part->count ? ", " : ")");
        }
    } else {
        const char *space = level <= 3 ? " " : "";
        if (part->count == 2) {
            print_argument(out, formula, part->arguments[0], level + (level == 4));
            print(out, space);
        }
        print(out, part->operation);
        print(out, space);
        print_argument(out, formula, part->arguments[part->count - 1], level + (part->count == 2));
    }
}

formula_text define_formula(const random_formula *formula, deem_source *source) {
    formula_text out;
    for (size_t i = formula->count; i-- > 0;) {
        if (i == 0 || formula->terms[i].named) {
            char name[32] = "f";
            if (i > 0) {
                snprintf(name, sizeof name, "part%zu", i);
            }
            strcpy(out.text, "= ");
            print_term(&out, formula, &formula->terms[i]);
            deem_source_begin(source, DEEM_ELEMENT_INPUT, name);
            deem_source_set_string(source, "input", out.text);
            deem_source_end(source);
        }
    }
    return out;
}

/* --- The answer --- */

/* Rounds to a float, whatever the compiler would like to fuse. */
static float step(float value) {
    volatile float rounded = value;
    return fabsf(rounded) < 1e-30F ? 0 : rounded;
}

static plain_value number(float value) {
    return (plain_value){isnan(value) ? PLAIN_UNSOUND : PLAIN_FLOAT, .number = step(value)};
}

static plain_value truth(bool value) {
    return number(value ? 1 : 0);
}

static bool has_nan(deem_vec3 point) {
    return isnan(point.x) || isnan(point.y) || isnan(point.z);
}

static plain_value equality(plain_value a, plain_value b, bool wanted) {
    bool are_whole =
        (a.kind == PLAIN_INT || a.kind == PLAIN_ID) && (b.kind == PLAIN_INT || b.kind == PLAIN_ID);
    if (are_whole && a.kind == b.kind) {
        return truth((a.kind == PLAIN_INT ? a.integer == b.integer : a.id == b.id) == wanted);
    }
    if (are_whole) {
        int64_t integer = a.kind == PLAIN_INT ? a.integer : b.integer;
        uint64_t id = a.kind == PLAIN_ID ? a.id : b.id;
        return truth((integer >= 0 && (uint64_t)integer == id) == wanted);
    }
    if (a.kind == PLAIN_STRING && b.kind == PLAIN_STRING) {
        return truth((strcmp(a.string, b.string) == 0) == wanted);
    }
    if (a.kind == PLAIN_VEC3 && b.kind == PLAIN_VEC3 && !has_nan(a.vec3) && !has_nan(b.vec3)) {
        return truth((step(a.vec3.x) == step(b.vec3.x) && step(a.vec3.y) == step(b.vec3.y) &&
                      step(a.vec3.z) == step(b.vec3.z)) == wanted);
    }
    return is_number(&a) && is_number(&b) ? truth((a.number == b.number) == wanted) : number(NAN);
}

static float squared_gap(float a, float b) {
    float gap = step(step(a) - step(b));
    return step(gap * gap);
}

static plain_value distance(plain_value a, plain_value b) {
    float flat = step(squared_gap(a.vec3.x, b.vec3.x) + squared_gap(a.vec3.y, b.vec3.y));
    return number(sqrtf(step(flat + squared_gap(a.vec3.z, b.vec3.z))));
}

static plain_value arithmetic(const term *part, deem_reasoner *reasoner, const float *x) {
    float result = x[0];
    if (is(part, "curve")) {
        REQUIRE_OK(reasoner, deem_curve_evaluate(reasoner, "deem/quadratic", x, &result, 1));
        return number(result);
    }
    if (is(part, "min") || is(part, "max")) {
        for (size_t i = 1; i < part->count; i++) {
            result = is(part, "min") ? fminf(result, x[i]) : fmaxf(result, x[i]);
        }
        return number(result);
    }
    const struct {
        const char *operation;
        plain_value result;
    } results[] = {{"not", truth(x[0] == 0)},
                   {"<", truth(x[0] < x[1])},
                   {"<=", truth(x[0] <= x[1])},
                   {">", truth(x[0] > x[1])},
                   {">=", truth(x[0] >= x[1])},
                   {"+", number(x[0] + x[1])},
                   {"-", number(part->count == 1 ? -x[0] : x[0] - x[1])},
                   {"*", number(x[0] * x[1])},
                   {"/", number(x[0] / x[1])},
                   {"abs", number(fabsf(x[0]))},
                   {"floor", number(floorf(x[0]))},
                   {"sqrt", number(sqrtf(x[0]))},
                   {"clamp", number(fminf(fmaxf(x[0], x[1]), x[2]))},
                   {"mod", number(x[0] - step(x[1] * floorf(step(x[0] / x[1]))))}};
    size_t which = 0;
    while (!is(part, results[which].operation)) {
        which++;
    }
    return results[which].result;
}

static plain_value work_out_leaf(const term *part, const plain_keys *agent,
                                 const plain_keys *context, unsigned *needed) {
    plain_value value = part->value;
    if (part->from == FROM_GAME) {
        *needed |= 1U << part->key;
        value = (part->key % 2 ? agent : context)->of[part->key];
        value.kind = is_number(&value) ? PLAIN_FLOAT : PLAIN_MISSING;
    } else if (part->from != FROM_NOWHERE) {
        value = (part->from == FROM_AGENT ? agent : context)->of[part->key];
    }
    return value.kind == PLAIN_FLOAT ? number(value.number) : value;
}

/* As a test, which is missing, unsound, 1 or 0. */
static plain_value tested(plain_value value) {
    if (value.kind == PLAIN_MISSING) {
        return value;
    }
    return is_number(&value) ? truth(value.number != 0) : number(NAN);
}

plain_value work_out(const term *part, deem_reasoner *reasoner, const plain_keys *agent,
                     const plain_keys *context, unsigned *needed) {
    if (!part->operation) {
        return work_out_leaf(part, agent, context, needed);
    }
#define ARGUMENT(i) work_out(part->arguments[i], reasoner, agent, context, needed)
    plain_value values[4] = {ARGUMENT(0)};
    plain_value test = tested(values[0]);
    if (is(part, "otherwise")) {
        return values[0].kind == PLAIN_MISSING ? ARGUMENT(1) : values[0];
    }
    if (is(part, "has")) {
        return values[0].kind == PLAIN_UNSOUND ? values[0] : truth(values[0].kind != PLAIN_MISSING);
    }
    if (is(part, "if")) {
        return test.kind != PLAIN_FLOAT ? test : ARGUMENT(test.number != 0 ? 1 : 2);
    }
    if (is(part, "and") || is(part, "or")) {
        bool is_open = test.kind == PLAIN_FLOAT && (test.number != 0) == is(part, "and");
        return is_open ? tested(ARGUMENT(1)) : test;
    }
    bool any[PLAIN_VEC3 + 1] = {0};
    float numbers[4] = {0};
    for (size_t i = 0; i < part->count; i++) {
        values[i] = i > 0 ? ARGUMENT(i) : values[0];
        any[values[i].kind] = true;
        numbers[i] = values[i].number;
    }
#undef ARGUMENT
    bool compares = is(part, "==") || is(part, "!=");
    bool has_number = any[PLAIN_FLOAT] || any[PLAIN_BOOL] || any[PLAIN_INT];
    any[PLAIN_UNSOUND] |= !compares && (any[PLAIN_ID] || any[PLAIN_STRING] ||
                                        (is(part, "distance") ? has_number : any[PLAIN_VEC3]));
    if (any[PLAIN_UNSOUND] || any[PLAIN_MISSING]) {
        return (plain_value){.kind = any[PLAIN_UNSOUND] ? PLAIN_UNSOUND : PLAIN_MISSING};
    }
    if (compares) {
        return equality(values[0], values[1], is(part, "=="));
    }
    return is(part, "distance") ? distance(values[0], values[1])
                                : arithmetic(part, reasoner, numbers);
}
