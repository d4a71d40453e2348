/* Whether a value is of the type that its key wants. */
#include "source/checks.h"

#include <math.h>

deem_written deem_forgive_rounding(const deem_key_rule *key, deem_written value,
                                   deem_written_number *numbers) {
    const deem_type_rule *type = deem_type_rule_of(key);
    if (type->forgiven == 0 || value.notation != type->notation) {
        return value;
    }
    for (size_t i = 0; i < value.count && i < DEEM_MOST_LISTED_NUMBERS; i++) {
        numbers[i] = value.numbers[i];
        double inside = fmin(fmax(numbers[i].value, type->least), type->most);
        if (i < type->forgiven &&
            islessequal(fabs(inside - numbers[i].value), DEEM_FORGIVEN_ROUNDING)) {
            numbers[i].value = inside;
        }
    }
    value.numbers = numbers;
    return value;
}

deem_words deem_key_label(const deem_key_rule *key) {
    return key->label ? deem_words_of("%s", key->label) : deem_words_quoted(key->name);
}

static deem_words value_in_words(const deem_written *value) {
    switch (value->notation) {
    case DEEM_WRITTEN_BOOL:
        return deem_words_of("%s", value->numbers->value != 0 ? "true" : "false");
    case DEEM_WRITTEN_NUMBER:
        return deem_words_of("%s", deem_double_digits(value->numbers->value).text);
    case DEEM_WRITTEN_LIST:
        return value->count == 0 ? deem_words_of("an empty list")
                                 : deem_words_of("a list of %zu number%s", value->count,
                                                 value->count == 1 ? "" : "s");
    case DEEM_WRITTEN_STRING:
        return deem_words_quoted(value->text);
    case DEEM_WRITTEN_NULL:
    case DEEM_WRITTEN_OTHER:
        break;
    }
    return deem_words_of("%s", value->text);
}

/* Whether a + or a - follows a digit, as in 1 + 2 but not in -1e-3. */
static bool has_inner_sign(const char *text) {
    for (const char *at = text; (at = strpbrk(at, "0123456789")) != NULL; at++) {
        char next = at[1 + strspn(at + 1, " ")];
        if (next == '+' || next == '-') {
            return true;
        }
    }
    return false;
}

/* The mend for a number or a bool that was put in quotes, or for a misplaced formula. */
static const char *mend_for_string(const deem_key_rule *key, const char *text) {
    deem_notation wanted = deem_type_rule_of(key)->notation;
    if (wanted == DEEM_WRITTEN_NUMBER && strpbrk(text, "0123456789") && !has_inner_sign(text) &&
        text[strspn(text, "0123456789+-.,eE ")] == '\0') {
        return strchr(text, ',')
                   ? "; a number in quotes is text, so remove them, and write a decimal point"
                   : "; a number in quotes is text, so remove the quotes";
    }
    if (key->formula_offset) {
        return "; if this is a formula, begin it with =";
    }
    if (wanted == DEEM_WRITTEN_NUMBER && *text == '=') {
        return "; a formula cannot stand here, so write the number";
    }
    bool is_bool = strcmp(text, "true") == 0 || strcmp(text, "false") == 0;
    return wanted == DEEM_WRITTEN_BOOL && is_bool ? "; remove the quotes" : "";
}

static bool refuse_value(deem_source *source, const deem_key_rule *key, const deem_written *value) {
    const deem_type_rule *type = deem_type_rule_of(key);
    const char *wanted = key->wanted ? key->wanted : type->wanted;
    DEEM_SOURCE_FAULT(source, "%s must be %s, not %s%s", deem_key_label(key).text,
                      key->choices ? deem_words_list(key->choices, " or ").text : wanted,
                      value_in_words(value).text,
                      value->notation == DEEM_WRITTEN_STRING ? mend_for_string(key, value->text)
                                                             : "");
    return false;
}

static bool numbers_are_finite(const deem_written *value) {
    size_t i = 0;
    while (i < value->count && isless(fabs(value->numbers[i].value), DEEM_FLOAT_OVERFLOW)) {
        i++;
    }
    return i == value->count;
}

static bool refuse_infinite(deem_source *source, deem_words what) {
    DEEM_SOURCE_FAULT(
        source, "%s has a value that is not finite as a float; keep it between -3.4e38 and 3.4e38",
        what.text);
    return false;
}

bool deem_name_is_sound(const char *name) {
    return name && *name && strlen(name) <= DEEM_MAX_NAME_BYTES;
}

bool deem_refuse_name(deem_source *source, const char *what, const char *name) {
    if (!name || !*name) {
        DEEM_SOURCE_FAULT(source, "%s is %s; give it at least one character", what,
                          name ? "empty" : "NULL");
    } else {
        DEEM_SOURCE_FAULT(source, "%s is longer than %d bytes, which is the limit; shorten %s",
                          what, DEEM_MAX_NAME_BYTES, deem_words_quoted(name).text);
    }
    return false;
}

static bool check_one_number(deem_source *source, const deem_key_rule *key,
                             const deem_written *value) {
    if (!numbers_are_finite(value)) {
        return refuse_infinite(source, deem_key_label(key));
    }
    const deem_type_rule *type = deem_type_rule_of(key);
    double number = value->numbers->value;
    bool fits = number >= type->least && number <= type->most;
    return (fits && (!type->whole || number == floor(number))) || refuse_value(source, key, value);
}

static bool check_number_list(deem_source *source, const deem_key_rule *key,
                              const deem_written *value) {
    if (value->count != 2 && (key->type == DEEM_KEY_RANGE || value->count != 4)) {
        return refuse_value(source, key, value);
    }
    if (!numbers_are_finite(value)) {
        return refuse_infinite(source, deem_key_label(key));
    }
    float x = deem_written_float(value, 0);
    float y = deem_written_float(value, 1);
    if (key->type == DEEM_KEY_RANGE && x == y) {
        DEEM_SOURCE_FAULT(source, "\"range\" is empty, as both its ends are %s; make them differ",
                          deem_float_digits(x).text);
        return false;
    }
    if (key->type == DEEM_KEY_POINT && (x < 0 || x > 1 || y < 0 || y > 1)) {
        DEEM_SOURCE_FAULT(source,
                          "the point [%s, %s] is out of range; keep x and y from 0 to 1, and scale "
                          "the input with the consideration's \"range\"",
                          deem_float_digits(x).text, deem_float_digits(y).text);
        return false;
    }
    return true;
}

int deem_choice_number(const deem_key_rule *key, const char *text) {
    int choice = 0;
    while (key->choices[choice] && strcmp(key->choices[choice], text) != 0) {
        choice++;
    }
    return key->choices[choice] ? choice : -1;
}

static bool check_choice(deem_source *source, const deem_key_rule *key, const deem_written *value) {
    if (deem_choice_number(key, value->text) >= 0) {
        return true;
    }
    const char *nearest = deem_nearest_of(value->text, key->choices);
    if (!nearest) {
        return refuse_value(source, key, value);
    }
    DEEM_SOURCE_FAULT(source, "unknown \"%s\" %s; did you mean \"%s\"?", key->name,
                      deem_words_quoted(value->text).text, nearest);
    return false;
}

static bool check_input_name(deem_source *source, const char *text) {
    deem_input_kind kind;
    const char *key;
    if (*text == '=') {
        return true; /* the link reads formulas, since they use names */
    }
    if (!deem_input_name_parse(text, &kind, &key)) {
        DEEM_SOURCE_FAULT(source, "unknown input %s; %s", deem_words_quoted(text).text,
                          deem_looks_like_formula(text) ? "if this is a formula, begin it with ="
                                                        : deem_input_name_mend(text).text);
        return false;
    }
    return deem_name_is_sound(key) ||
           deem_refuse_name(
               source, key == text ? "the name of an input" : "the key after an input's dot", key);
}

static bool check_board_key(deem_source *source, const deem_key_rule *key,
                            const deem_written *value) {
    deem_input_kind kind;
    const char *name;
    deem_input_name_parse(value->text, &kind, &name);
    bool fits =
        kind == DEEM_INPUT_CONTEXT || (kind == DEEM_INPUT_AGENT && key->type == DEEM_KEY_BOARD_KEY);
    return fits ? check_input_name(source, value->text) : refuse_value(source, key, value);
}

/* Whether a blackboard can hold it. */
static bool is_board_value(const deem_written *value) {
    return value->notation == DEEM_WRITTEN_BOOL || value->notation == DEEM_WRITTEN_NUMBER ||
           (value->notation == DEEM_WRITTEN_LIST && value->count == 3) ||
           (value->notation == DEEM_WRITTEN_STRING && strlen(value->text) <= INT32_MAX);
}

bool deem_check_value(deem_source *source, const deem_key_rule *key, const deem_written *value) {
    if ((key->formula_offset && deem_written_is_formula(value)) ||
        (deem_key_holds_list(key) && value->notation == DEEM_WRITTEN_LIST && value->count == 0)) {
        return true;
    }
    if (value->notation != deem_type_rule_of(key)->notation && key->type != DEEM_KEY_VALUE) {
        return refuse_value(source, key, value);
    }
    switch (key->type) {
    case DEEM_KEY_BOOL:
    case DEEM_KEY_TEXT:
        return true;
    case DEEM_KEY_NUMBER:
    case DEEM_KEY_NONNEGATIVE:
    case DEEM_KEY_POSITIVE:
    case DEEM_KEY_FRACTION:
    case DEEM_KEY_FACTOR:
    case DEEM_KEY_INTEGER:
    case DEEM_KEY_COUNT:
        return check_one_number(source, key, value);
    case DEEM_KEY_RANGE:
    case DEEM_KEY_POINT:
        return check_number_list(source, key, value);
    case DEEM_KEY_NAME:
    case DEEM_KEY_CHILD_OR_NAME:
    case DEEM_KEY_CHILDREN_OR_NAME:
        return deem_name_is_sound(value->text) ||
               deem_refuse_name(source, deem_key_label(key).text, value->text);
    case DEEM_KEY_INPUT:
        return check_input_name(source, value->text);
    case DEEM_KEY_CHOICE:
        return check_choice(source, key, value);
    case DEEM_KEY_BOARD_KEY:
    case DEEM_KEY_CONTEXT_KEY:
        return check_board_key(source, key, value);
    case DEEM_KEY_VALUE:
        if (is_board_value(value) || value->notation == DEEM_WRITTEN_NULL) {
            return numbers_are_finite(value) || refuse_infinite(source, deem_key_label(key));
        }
        break;
    case DEEM_KEY_CHILD:
    case DEEM_KEY_CHILDREN:
        break;
    }
    return refuse_value(source, key, value);
}

bool deem_check_argument(deem_source *source, const char *name, const deem_written *value) {
    if (!deem_name_is_sound(name)) {
        return deem_refuse_name(source, "the name of an argument", name);
    }
    if (source->open->element == DEEM_ELEMENT_BIND && !deem_written_is_formula(value)) {
        DEEM_SOURCE_FAULT(source,
                          "\"bind\" wants a formula for \"%s\", not %s; begin it with =, or put a "
                          "fixed value in \"args\"",
                          name, value_in_words(value).text);
        return false;
    }
    if (!is_board_value(value)) {
        DEEM_SOURCE_FAULT(
            source,
            "the argument \"%s\" must be true, false, a number, a string or [x, y, z], not %s",
            name, value_in_words(value).text);
        return false;
    }
    return numbers_are_finite(value) ||
           refuse_infinite(source, deem_words_of("the argument \"%s\"", name));
}
