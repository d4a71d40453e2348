#include "schema/keys.h"

#include "model/model.h"
#include <string.h>

static const char *const curve_type_choices[] = {
    "linear",      "polynomial", "logistic", "logit",    "normal",    "sine",
    "exponential", "smoothstep", "step",     "constant", "piecewise", NULL};
static const char *const interpolation_choices[] = {"linear", "step", "smooth", "hermite", NULL};
static const char *const combine_choices[] = {
    "product", "compensated", "geometric_mean", "mean", "sum", "min", "max", NULL};
static const char *const interrupt_choices[] = {"always", "higher_rank", "never", NULL};
static const char *const select_choices[] = {"best", "weighted", NULL};

#define KEY_OF(text, what, shape)                                                                  \
    .key = (text), .field = DEEM_FIELD_##what, .form = DEEM_FORM_##shape
#define KEY_DESCRIPTION KEY_OF("description", DESCRIPTION, TEXT)
#define KEY_NAME KEY_OF("name", NAME, NAME)
#define KEY_CURVE KEY_OF("curve", CURVE, NAME), .wanted = "a curve, or the name of one"
#define KEY_COMBINE KEY_OF("combine", COMBINE, CHOICE), .choices = combine_choices
#define KEY_MEMBERS                                                                                \
    KEY_OF("considerations", CONSIDERATIONS, LIST), .wanted = "a list of considerations"

static const deem_key_rule curve_rules[] = {
    {KEY_OF("type", TYPE, CHOICE), .choices = curve_type_choices},
    {KEY_OF("slope", SLOPE, NUMBER)},
    {KEY_OF("exponent", EXPONENT, NUMBER)},
    {KEY_OF("x_shift", X_SHIFT, NUMBER)},
    {KEY_OF("y_shift", Y_SHIFT, NUMBER)},
    {KEY_OF("threshold", THRESHOLD, NUMBER)},
    {KEY_OF("above", ABOVE, NUMBER)},
    {KEY_OF("below", BELOW, NUMBER)},
    {KEY_OF("value", VALUE, NUMBER)},
    {KEY_OF("points", POINTS, LIST), .wanted = "a list of points, such as [[0, 0], [1, 1]]"},
    {KEY_OF("interpolation", INTERPOLATION, CHOICE), .choices = interpolation_choices},
    {KEY_DESCRIPTION},
    {0}};

static const deem_key_rule point_rules[] = {
    {KEY_OF("at", AT, POINT), .label = "a point"}, {KEY_DESCRIPTION}, {0}};

static const deem_key_rule claim_rules[] = {
    {KEY_OF("agents", AGENTS, COUNT), .label = "a claim's number of agents"},
    {KEY_DESCRIPTION},
    {0}};

static const deem_key_rule profile_rules[] = {
    {KEY_OF("extends", EXTENDS, NAME), .wanted = "the name of a profile"},
    {KEY_OF("options", OPTIONS, LIST), .wanted = "a list of options"},
    {KEY_OF("persistence", PERSISTENCE, NONNEGATIVE)},
    {KEY_OF("threshold", THRESHOLD, NONNEGATIVE)},
    {KEY_OF("interval", INTERVAL, NONNEGATIVE)},
    {KEY_OF("select", SELECT, CHOICE), .choices = select_choices},
    {KEY_OF("cutoff", CUTOFF, FRACTION)},
    {KEY_OF("top", TOP, COUNT)},
    {KEY_DESCRIPTION},
    {0}};

static const deem_key_rule consideration_rules[] = {{KEY_OF("input", INPUT, INPUT)},
                                                    {KEY_OF("range", RANGE, RANGE)},
                                                    {KEY_CURVE},
                                                    {KEY_OF("default", DEFAULT, NUMBER)},
                                                    {KEY_OF("weight", WEIGHT, POSITIVE)},
                                                    {KEY_NAME},
                                                    {KEY_DESCRIPTION},
                                                    {0}};

static const deem_key_rule group_rules[] = {
    {KEY_MEMBERS}, {KEY_COMBINE},     {KEY_CURVE}, {KEY_OF("weight", WEIGHT, POSITIVE)},
    {KEY_NAME},    {KEY_DESCRIPTION}, {0}};

static const deem_key_rule option_rules[] = {
    {KEY_OF("blueprint", BLUEPRINT, NAME), .wanted = "the name of a blueprint"},
    {KEY_NAME},
    {KEY_OF("behavior", BEHAVIOR, NAME), .wanted = "a node, or the name of a leaf or a tree"},
    {KEY_OF("require", REQUIRE, LIST), .wanted = "a list of gates"},
    {KEY_MEMBERS},
    {KEY_COMBINE},
    {KEY_OF("weight", WEIGHT, NONNEGATIVE)},
    {KEY_OF("rank", RANK, INTEGER)},
    {KEY_OF("persistence", PERSISTENCE, NONNEGATIVE)},
    {KEY_OF("interrupt", INTERRUPT, CHOICE), .choices = interrupt_choices},
    {KEY_OF("resume", RESUME, NONNEGATIVE)},
    {KEY_OF("resume_bonus", RESUME_BONUS, NONNEGATIVE)},
    {KEY_OF("cooldown", COOLDOWN, NONNEGATIVE)},
    {KEY_OF("failure_cooldown", FAILURE_COOLDOWN, NONNEGATIVE)},
    {KEY_OF("claim", CLAIM, NAME), .wanted = "the name of a claim"},
    {KEY_DESCRIPTION},
    {0}};

static const deem_key_rule gate_rules[] = {{KEY_OF("input", INPUT, INPUT)},
                                           {KEY_OF("at_least", AT_LEAST, NUMBER)},
                                           {KEY_OF("at_most", AT_MOST, NUMBER)},
                                           {KEY_OF("default", DEFAULT, NUMBER)},
                                           {KEY_OF("only_to_start", ONLY_TO_START, BOOL)},
                                           {KEY_DESCRIPTION},
                                           {0}};

static const deem_key_rule reference_rules[] = {{KEY_DESCRIPTION}, {0}};

static const deem_key_rule args_rules[] = {{0}};

static const deem_key_rule do_rules[] = {
    {KEY_OF("args", ARGS, ELEMENT), .wanted = "an object, such as {\"speed\": 2}"},
    {KEY_NAME},
    {KEY_DESCRIPTION},
    {0}};

static const deem_key_rule check_rules[] = {{KEY_OF("at_least", AT_LEAST, NUMBER)},
                                            {KEY_OF("at_most", AT_MOST, NUMBER)},
                                            {KEY_OF("default", DEFAULT, NUMBER)},
                                            {KEY_NAME},
                                            {KEY_DESCRIPTION},
                                            {0}};

static const deem_key_rule wait_rules[] = {
    {KEY_OF("seconds", SECONDS, NONNEGATIVE), .label = "the length of a \"wait\""},
    {KEY_NAME},
    {KEY_DESCRIPTION},
    {0}};

static const deem_key_rule sequence_rules[] = {{KEY_OF("reactive", REACTIVE, BOOL)},
                                               {KEY_OF("stop_first", STOP_FIRST, BOOL)},
                                               {KEY_NAME},
                                               {KEY_DESCRIPTION},
                                               {0}};

static const deem_key_rule parallel_rules[] = {{KEY_OF("succeed", SUCCEED, COUNT)},
                                               {KEY_OF("fail", FAIL, COUNT)},
                                               {KEY_NAME},
                                               {KEY_DESCRIPTION},
                                               {0}};

static const deem_key_rule if_rules[] = {{KEY_OF("then", THEN, ELEMENT), .wanted = "a node"},
                                         {KEY_OF("else", ELSE, ELEMENT), .wanted = "a node"},
                                         {KEY_NAME},
                                         {KEY_DESCRIPTION},
                                         {0}};

static const deem_key_rule repeat_rules[] = {
    {KEY_OF("times", TIMES, COUNT)}, {KEY_NAME}, {KEY_DESCRIPTION}, {0}};

static const deem_key_rule timeout_rules[] = {
    {KEY_OF("seconds", SECONDS, NONNEGATIVE)}, {KEY_NAME}, {KEY_DESCRIPTION}, {0}};

static const deem_key_rule plain_node_rules[] = {{KEY_NAME}, {KEY_DESCRIPTION}, {0}};

static const struct element_entry {
    const char *name;
    const char *phrase;
    const deem_key_rule *rules;
} element_entries[] = {
    [DEEM_ELEMENT_CURVE] = {"curve", "a curve", curve_rules},
    [DEEM_ELEMENT_TREE] = {"tree", "a tree", reference_rules},
    [DEEM_ELEMENT_CLAIM] = {"claim", "a claim", claim_rules},
    [DEEM_ELEMENT_PROFILE] = {"profile", "a profile", profile_rules},
    [DEEM_ELEMENT_CONSIDERATION] = {"consideration", "a consideration", consideration_rules},
    [DEEM_ELEMENT_GROUP] = {"group", "a group", group_rules},
    [DEEM_ELEMENT_REFERENCE] = {"reference", "a reference", reference_rules},
    [DEEM_ELEMENT_OPTION] = {"option", "an option", option_rules},
    [DEEM_ELEMENT_GATE] = {"gate", "a gate", gate_rules},
    [DEEM_ELEMENT_POINT] = {"point", "a point", point_rules},
    [DEEM_ELEMENT_ARGS] = {"args", "\"args\"", args_rules},
    [DEEM_ELEMENT_DO] = {"do", "a \"do\"", do_rules},
    [DEEM_ELEMENT_CHECK] = {"check", "a \"check\"", check_rules},
    [DEEM_ELEMENT_WAIT] = {"wait", "a \"wait\"", wait_rules},
    [DEEM_ELEMENT_SEQUENCE] = {"sequence", "a \"sequence\"", sequence_rules},
    [DEEM_ELEMENT_SELECTOR] = {"selector", "a \"selector\"", sequence_rules},
    [DEEM_ELEMENT_PARALLEL] = {"parallel", "a \"parallel\"", parallel_rules},
    [DEEM_ELEMENT_TOGETHER] = {"together", "a \"together\"", plain_node_rules},
    [DEEM_ELEMENT_PING_PONG] = {"ping_pong", "a \"ping_pong\"", plain_node_rules},
    [DEEM_ELEMENT_IF] = {"if", "an \"if\"", if_rules},
    [DEEM_ELEMENT_NOT] = {"not", "a \"not\"", plain_node_rules},
    [DEEM_ELEMENT_REPEAT] = {"repeat", "a \"repeat\"", repeat_rules},
    [DEEM_ELEMENT_RETRY] = {"retry", "a \"retry\"", repeat_rules},
    [DEEM_ELEMENT_TIMEOUT] = {"timeout", "a \"timeout\"", timeout_rules},
    [DEEM_ELEMENT_COOLDOWN] = {"cooldown", "a \"cooldown\"", timeout_rules}};

const deem_key_rule *deem_keys_of(deem_element element) {
    return (unsigned)element <= DEEM_ELEMENT_COOLDOWN ? element_entries[element].rules : NULL;
}

const deem_key_rule *deem_key_find(deem_element element, const char *key) {
    for (const deem_key_rule *rule = deem_keys_of(element); rule && rule->key; rule++) {
        if (strcmp(rule->key, key) == 0) {
            return rule;
        }
    }
    return NULL;
}

bool deem_curve_takes(deem_curve_type type, deem_field field) {
    switch (field) {
    case DEEM_FIELD_SLOPE:
    case DEEM_FIELD_EXPONENT:
    case DEEM_FIELD_X_SHIFT:
    case DEEM_FIELD_Y_SHIFT:
        return type <= DEEM_CURVE_SMOOTHSTEP;
    case DEEM_FIELD_THRESHOLD:
    case DEEM_FIELD_ABOVE:
    case DEEM_FIELD_BELOW:
        return type == DEEM_CURVE_STEP;
    case DEEM_FIELD_VALUE:
        return type == DEEM_CURVE_CONSTANT;
    case DEEM_FIELD_POINTS:
    case DEEM_FIELD_INTERPOLATION:
        return type == DEEM_CURVE_PIECEWISE;
    default:
        return field == DEEM_FIELD_TYPE || field == DEEM_FIELD_DESCRIPTION;
    }
}

const char *deem_choice_name(deem_field field, unsigned choice) {
    switch (field) {
    case DEEM_FIELD_TYPE:
        return curve_type_choices[choice];
    case DEEM_FIELD_INTERPOLATION:
        return interpolation_choices[choice];
    case DEEM_FIELD_INTERRUPT:
        return interrupt_choices[choice];
    case DEEM_FIELD_SELECT:
        return select_choices[choice];
    default:
        return combine_choices[choice];
    }
}

const char *deem_combine_name(deem_combine combine) {
    return combine_choices[combine];
}

const char *deem_element_name(deem_element element) {
    return element_entries[element].name;
}

const char *deem_element_phrase(deem_element element) {
    return element_entries[element].phrase;
}

const char *deem_node_kind_name(deem_node_kind kind) {
    return element_entries[kind].name;
}
