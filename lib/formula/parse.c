/* One pass, which writes each step as soon as its arguments have been written. Every function that
   returns a bool gives false after a fault, which ends the parse. */
#include "formula/parse.h"

#include "base/memory.h"
#include "base/nearest.h"
#include "schema/schema.h"

#include <math.h>
#include <stdio.h>

typedef struct formula_parser {
    const char *text;
    deem_arena *arena;
    deem_arena *scratch;
    deem_formula_fault *fault;
    deem_token token; /* the next, which has not been taken */
    deem_array steps;
    deem_array names;
    deem_array literals;
    uint32_t draw_offset;
    uint32_t parentheses; /* how many are open */
    uint32_t prefixes;    /* how many times `not` or a sign awaits its operand */
} formula_parser;

static bool parse_above(formula_parser *parser, deem_precedence floor);

static uint32_t offset_of_token(const formula_parser *parser, const deem_token *token) {
    return (uint32_t)(token->start - parser->text);
}

DEEM_PRINTF(3, 4)
static bool refuse_formula(const formula_parser *parser, const char *at, const char *format, ...) {
    deem_formula_fault *fault = parser->fault;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(fault->message.text, sizeof fault->message.text, format, arguments);
    va_end(arguments);
    fault->offset = (uint32_t)(at - parser->text);
    return false;
}

/* How many bytes of a token a message shows. */
static int shown_length(const deem_token *token) {
    uint32_t length = token->length < 64 ? token->length : 64;
    while (length > 0 && length < token->length && (token->start[length] & 0xc0) == 0x80) {
        length--;
    }
    return (int)length;
}

static deem_token take_token(formula_parser *parser) {
    deem_token taken = parser->token;
    parser->token = deem_token_at(taken.start + taken.length);
    return taken;
}

static bool take_if(formula_parser *parser, const char *word) {
    bool is_next = deem_token_is(&parser->token, word);
    if (is_next) {
        take_token(parser);
    }
    return is_next;
}

/* The operator that a token is, with one operand or with two. False if it is none. */
static bool find_operator(const deem_token *token, uint8_t takes, deem_operation *found) {
    for (int i = 0; i < DEEM_OPERATION_COUNT; i++) {
        const deem_operation_rule *rule = deem_operation_rule_of((deem_operation)i);
        if (rule->binding != DEEM_BINDS_NOTHING && rule->takes == takes &&
            deem_token_is(token, rule->name)) {
            *found = (deem_operation)i;
            return true;
        }
    }
    return false;
}

static bool is_bool_token(const deem_token *token) {
    return deem_token_is(token, "true") || deem_token_is(token, "false");
}

static bool is_name_token(const deem_token *token) {
    deem_operation operation;
    return token->kind == DEEM_TOKEN_NAME && !is_bool_token(token) &&
           !find_operator(token, 1, &operation) && !find_operator(token, 2, &operation);
}

bool deem_token_names_input(const deem_token *token) {
    return is_name_token(token) && *deem_token_at(token->start + token->length).start != '(';
}

static bool is_decimal_comma(const deem_token *token) {
    return *token->start == ',' && strspn(token->start - 1, "0123456789") > 0 &&
           strspn(token->start + 1, "0123456789") > 0;
}

/* --- Writing steps. --- */

static bool add_to_parsed(const formula_parser *parser, deem_array *list, const void *item,
                          size_t size) {
    void *added = deem_array_push(list, parser->arena->allocator, size);
    if (added) {
        memcpy(added, item, size);
    }
    return added != NULL;
}

static bool add_formula_step(formula_parser *parser, deem_formula_step step) {
    return add_to_parsed(parser, &parser->steps, &step, sizeof step);
}

static bool add_operation(formula_parser *parser, deem_operation operation) {
    return add_formula_step(parser, (deem_formula_step){.operation = operation});
}

/* Adds the test, if any, that follows an argument. `*test` is the place of the one before, whose
   jump lands on it, or 0. */
static bool add_test(formula_parser *parser, deem_operation operation, uint32_t *test) {
    if (!deem_operation_rule_of(operation)->jumps) {
        return true;
    }
    if (*test != 0) {
        ((deem_formula_step *)parser->steps.items)[*test].as.jump =
            (uint32_t)parser->steps.count - *test;
    }
    *test = (uint32_t)parser->steps.count;
    return add_operation(parser, operation);
}

/* Adds an operation, and makes its last test jump to just past it. */
static bool add_tested_operation(formula_parser *parser, deem_operation operation, uint32_t test) {
    if (test != 0) {
        ((deem_formula_step *)parser->steps.items)[test].as.jump =
            (uint32_t)parser->steps.count + 1 - test;
    }
    return add_operation(parser, operation);
}

/* --- Operands. --- */

static DEEM_NOINLINE bool parse_number_literal(formula_parser *parser) {
    deem_token token = take_token(parser);
    deem_token_number number;
    if (!deem_token_read_number(&token, parser->scratch, &number)) {
        return false;
    }
    if (number.value >= DEEM_FLOAT_OVERFLOW) {
        return refuse_formula(parser, token.start,
                              "this number is not finite as a float; keep it under 3.4e38");
    }
    deem_formula_literal literal = {offset_of_token(parser, &token), token.length,
                                    (uint32_t)parser->steps.count, number.value};
    deem_formula_step step = {.operation = DEEM_OP_NUMBER,
                              .number = deem_parameter_of(number.value)};
    if (number.is_whole) {
        step = (deem_formula_step){DEEM_OP_WHOLE, (float)number.whole, .as.whole = number.whole};
    }
    return add_to_parsed(parser, &parser->literals, &literal, sizeof literal) &&
           add_formula_step(parser, step);
}

static DEEM_NOINLINE bool parse_text_literal(formula_parser *parser) {
    deem_token token = take_token(parser);
    const char *text = deem_token_text(&token, parser->arena);
    return text &&
           add_formula_step(parser, (deem_formula_step){DEEM_OP_TEXT, NAN, .as.text = text});
}

/* The step of a curve comes after its other argument, so parse_call() fills that in. */
static DEEM_NOINLINE bool parse_name(formula_parser *parser, deem_argument_form form) {
    deem_token token = take_token(parser);
    deem_formula_name name = {form, deem_token_text(&token, parser->scratch),
                              offset_of_token(parser, &token), (uint32_t)parser->steps.count};
    return name.text && add_to_parsed(parser, &parser->names, &name, sizeof name) &&
           (form == DEEM_ARGUMENT_CURVE || add_operation(parser, DEEM_OP_INPUT));
}

/* --- What is wrong with the next token. These and their buffers stay out of the recursion. --- */

static DEEM_NOINLINE bool refuse_as_operand(const formula_parser *parser) {
    const deem_token *token = &parser->token;
    const char *mend = token->fault ? token->fault : deem_token_foreign_mend(token);
    const char *values = "a number, an input or a function";
    if (parser->steps.count == 0 && *token->start == '=') {
        return refuse_formula(parser, token->start, "it begins with a single =; remove this one");
    }
    if (mend) {
        return refuse_formula(parser, token->start, "%s", mend);
    }
    if (token->kind == DEEM_TOKEN_END) {
        return refuse_formula(parser, token->start, "it ends where a value is wanted; add %s",
                              values);
    }
    if (deem_token_is(token, "not")) {
        return refuse_formula(parser, token->start,
                              "not binds more loosely than what is before it; write (not ...)");
    }
    return refuse_formula(parser, token->start,
                          "%.*s stands where a value is wanted; remove it, or put %s before it",
                          shown_length(token), token->start, values);
}

/* For a token that follows a whole value. `opener` is the parenthesis that is open, or NULL. */
static DEEM_NOINLINE bool refuse_after_value(const formula_parser *parser, const char *opener) {
    const deem_token *token = &parser->token;
    const char *mend = token->fault ? token->fault : deem_token_foreign_mend(token);
    if (token->kind == DEEM_TOKEN_END && opener) {
        return refuse_formula(parser, opener, "this ( is never closed; add a )");
    }
    if (is_decimal_comma(token)) {
        mend = "a number has a decimal point, not a comma; write, say, 0.5";
    } else if (deem_token_is(token, ",")) {
        mend = "a comma only parts the arguments of a function; remove it, or write an operator";
    } else if (deem_token_is(token, ")")) {
        mend = "this ) closes nothing; remove it, or add a (";
    }
    if (mend) {
        return refuse_formula(parser, token->start, "%s", mend);
    }
    bool is_stray = token->kind == DEEM_TOKEN_SYMBOL && !deem_token_is(token, "(");
    return refuse_formula(parser, token->start,
                          is_stray
                              ? "%.*s has no meaning in a formula; remove it, or give an input "
                                "that has it in its name another name under \"inputs\""
                              : "an operator is missing before %.*s; add one, such as * or and",
                          shown_length(token), token->start);
}

/* --- Functions. --- */

static DEEM_NOINLINE bool find_function(const formula_parser *parser, const deem_token *name,
                                        deem_operation *found) {
    const char *names[DEEM_OPERATION_COUNT + 1] = {0};
    size_t count = 0;
    for (int i = 0; i < DEEM_OPERATION_COUNT; i++) {
        const deem_operation_rule *rule = deem_operation_rule_of((deem_operation)i);
        if (rule->parameters && deem_token_is(name, rule->name)) {
            *found = (deem_operation)i;
            return true;
        }
        names[count] = rule->parameters ? rule->name : NULL;
        count += rule->parameters != NULL;
    }
    deem_words written = deem_words_of("%.*s", shown_length(name), name->start);
    deem_words all = deem_words_of("the functions are %s", deem_words_list(names, " and ").text);
    return refuse_formula(parser, name->start, "unknown function \"%s\"; %s", written.text,
                          deem_words_suggest(deem_nearest_of(written.text, names), all.text).text);
}

static bool ends_argument(const deem_token *token) {
    return deem_token_is(token, ",") || deem_token_is(token, ")") || token->kind == DEEM_TOKEN_END;
}

/* An argument that must be an input, or a name in quotes. */
static DEEM_NOINLINE bool parse_named_argument(formula_parser *parser,
                                               const deem_operation_rule *rule,
                                               deem_argument_form form) {
    const deem_token *token = &parser->token;
    deem_token after = deem_token_at(token->start + token->length);
    bool is_input = form == DEEM_ARGUMENT_INPUT || form == DEEM_ARGUMENT_POINT;
    if (token->fault) {
        return refuse_as_operand(parser);
    }
    if (!(is_input ? is_name_token(token) : token->kind == DEEM_TOKEN_TEXT) ||
        !(ends_argument(&after) || deem_token_foreign_mend(&after))) {
        return refuse_formula(parser, token->start, "%s takes %s here; write %s(%s)", rule->name,
                              is_input ? "just the name of an input" : "just a name in quotes",
                              rule->name, rule->parameters);
    }
    return parse_name(parser, form);
}

static bool open_level(formula_parser *parser, uint32_t *levels) {
    if (++*levels > DEEM_MAX_FORMULA_LEVELS) {
        return refuse_formula(parser, parser->token.start,
                              "it is more than %d levels deep, which is the limit; give a part of "
                              "it a name under \"inputs\"",
                              DEEM_MAX_FORMULA_LEVELS);
    }
    take_token(parser);
    return true;
}

static bool close_parenthesis(formula_parser *parser, const char *opener) {
    parser->parentheses--;
    return take_if(parser, ")") || refuse_after_value(parser, opener);
}

/* The arguments of one call, so far. */
typedef struct parsed_arguments {
    uint32_t count;
    uint32_t test;
    bool has_decimal_comma;
} parsed_arguments;

static bool parse_arguments(formula_parser *parser, deem_operation function,
                            parsed_arguments *given) {
    const deem_operation_rule *rule = deem_operation_rule_of(function);
    do {
        uint32_t at = given->count++;
        bool is_listed = at < rule->arguments;
        bool parsed = is_listed && rule->forms[at] != DEEM_ARGUMENT_ANY
                          ? parse_named_argument(parser, rule, rule->forms[at])
                          : parse_above(parser, DEEM_BINDS_NOTHING);
        if (!parsed || (is_listed && !add_test(parser, rule->tests[at], &given->test)) ||
            (rule->folds && at > 0 && !add_operation(parser, function))) {
            return false;
        }
        given->has_decimal_comma |= is_decimal_comma(&parser->token);
    } while (take_if(parser, ","));
    return true;
}

static bool parse_call(formula_parser *parser) {
    deem_token name = take_token(parser);
    const char *opener = parser->token.start;
    deem_operation function = DEEM_OP_NUMBER;
    parsed_arguments given = {0};
    size_t first_name = parser->names.count;
    if (!find_function(parser, &name, &function) || !open_level(parser, &parser->parentheses)) {
        return false;
    }
    if (function == DEEM_OP_RANDOM && parser->draw_offset == 0) {
        parser->draw_offset = offset_of_token(parser, &name);
    }
    if ((!deem_token_is(&parser->token, ")") && !parse_arguments(parser, function, &given)) ||
        !close_parenthesis(parser, opener)) {
        return false;
    }
    const deem_operation_rule *rule = deem_operation_rule_of(function);
    if (given.count < rule->arguments || (given.count > rule->arguments && !rule->folds)) {
        return refuse_formula(
            parser, name.start, "%s takes %d%s argument%s, not %u; write %s(%s)%s", rule->name,
            rule->arguments, rule->folds ? " or more" : "", rule->arguments > 1 ? "s" : "",
            (unsigned)given.count, rule->name, rule->parameters,
            given.has_decimal_comma && given.count > rule->arguments
                ? ", and a decimal point in place of any decimal comma"
                : "");
    }
    if (rule->forms[0] == DEEM_ARGUMENT_CURVE) {
        ((deem_formula_name *)parser->names.items)[first_name].step = (uint32_t)parser->steps.count;
    }
    return rule->folds || rule->takes == 0 || add_tested_operation(parser, function, given.test);
}

/* --- Operators. --- */

static bool parse_operand(formula_parser *parser) {
    const deem_token *token = &parser->token;
    const char *start = token->start;
    if (token->kind == DEEM_TOKEN_NUMBER && !token->fault) {
        return parse_number_literal(parser);
    }
    if (token->kind == DEEM_TOKEN_TEXT && !token->fault) {
        return parse_text_literal(parser);
    }
    if (is_bool_token(token)) {
        take_token(parser);
        return add_formula_step(parser, (deem_formula_step){.operation = DEEM_OP_BOOL,
                                                            .number = *start == 't' ? 1 : 0});
    }
    if (is_name_token(token)) {
        return deem_token_names_input(token) ? parse_name(parser, DEEM_ARGUMENT_INPUT)
                                             : parse_call(parser);
    }
    if (!deem_token_is(token, "(")) {
        return refuse_as_operand(parser);
    }
    return open_level(parser, &parser->parentheses) && parse_above(parser, DEEM_BINDS_NOTHING) &&
           close_parenthesis(parser, start);
}

static bool parse_prefixed(formula_parser *parser, deem_precedence floor) {
    deem_operation prefix;
    if (!find_operator(&parser->token, 1, &prefix) ||
        deem_operation_rule_of(prefix)->binding <= floor) {
        return parse_operand(parser);
    }
    /* Its operand may begin with the same operator again. */
    deem_precedence looser = (deem_precedence)(deem_operation_rule_of(prefix)->binding - 1);
    if (!open_level(parser, &parser->prefixes) || !parse_above(parser, looser)) {
        return false;
    }
    parser->prefixes--;
    return add_operation(parser, prefix);
}

/* Parses a value, with the operators in it that bind more tightly than `floor`. */
static bool parse_above(formula_parser *parser, deem_precedence floor) {
    if (!parse_prefixed(parser, floor)) {
        return false;
    }
    deem_operation infix;
    bool has_compared = false;
    while (find_operator(&parser->token, 2, &infix) &&
           deem_operation_rule_of(infix)->binding > floor) {
        const deem_operation_rule *rule = deem_operation_rule_of(infix);
        if (has_compared && rule->binding == DEEM_BINDS_COMPARISON) {
            return refuse_formula(parser, parser->token.start,
                                  "comparisons do not chain; write a < b and b < c");
        }
        has_compared = rule->binding == DEEM_BINDS_COMPARISON;
        uint32_t test = 0;
        take_token(parser);
        if (!add_test(parser, rule->tests[0], &test) || !parse_above(parser, rule->binding) ||
            !add_tested_operation(parser, infix, test)) {
            return false;
        }
    }
    return true;
}

/* Moves a list into an arena, if `*kept` is still true. */
static void *keep_parsed_list(deem_arena *arena, deem_array *list, size_t size, bool *kept) {
    void *items =
        *kept && list->count > 0 ? deem_arena_copy(arena, list->items, list->count * size) : NULL;
    *kept &= items || list->count == 0;
    deem_array_free(list, arena->allocator, size);
    return items;
}

bool deem_formula_parse(const char *text, deem_arena *arena, deem_arena *scratch,
                        deem_parsed_formula *parsed, deem_formula_fault *fault) {
    formula_parser parser = {text, arena, scratch, fault, .token = deem_token_at(text + 1)};
    fault->message.text[0] = '\0';
    if (strlen(text) > DEEM_MAX_FORMULA_BYTES) {
        return refuse_formula(&parser, text,
                              "it is longer than %d bytes, which is the limit; give parts of it "
                              "names under \"inputs\"",
                              DEEM_MAX_FORMULA_BYTES);
    }
    bool sound = parse_above(&parser, DEEM_BINDS_NOTHING) &&
                 (parser.token.kind == DEEM_TOKEN_END || refuse_after_value(&parser, NULL));
    *parsed = (deem_parsed_formula){.step_count = (uint32_t)parser.steps.count,
                                    .name_count = (uint32_t)parser.names.count,
                                    .literal_count = (uint32_t)parser.literals.count,
                                    .draw_offset = parser.draw_offset};
    parsed->steps = keep_parsed_list(arena, &parser.steps, sizeof *parsed->steps, &sound);
    parsed->names = keep_parsed_list(scratch, &parser.names, sizeof *parsed->names, &sound);
    parsed->literals = keep_parsed_list(arena, &parser.literals, sizeof *parsed->literals, &sound);
    return sound;
}
