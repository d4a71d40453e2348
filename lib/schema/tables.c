/* The tables of types, keys, elements and sections. Messages list keys in the order given here.
   After an edit, run "make schema". */
#include "schema/schema.h"

#include <float.h>
#include <math.h>

#define ONE_NUMBER(low, high) DEEM_WRITTEN_NUMBER, .least = (low), .most = (high)

const deem_type_rule deem_type_rules[] = {
    [DEEM_KEY_BOOL] = {"bool", DEEM_WRITTEN_BOOL, .wanted = "true or false"},
    [DEEM_KEY_NUMBER] = {"number", ONE_NUMBER(-DBL_MAX, DBL_MAX), .wanted = "a number"},
    [DEEM_KEY_NONNEGATIVE] = {"number", ONE_NUMBER(0, DBL_MAX), .forgiven = 1,
                              .wanted = "a number, 0 or more"},
    [DEEM_KEY_POSITIVE] = {"number", ONE_NUMBER(FLT_MIN, DBL_MAX), .wanted = "a number above 0"},
    [DEEM_KEY_FRACTION] = {"number", ONE_NUMBER(0, 1), .forgiven = 1,
                           .wanted = "a number from 0 to 1"},
    [DEEM_KEY_FACTOR] = {"number", ONE_NUMBER(1, DBL_MAX), .forgiven = 1,
                         .wanted = "a number, 1 or more"},
    [DEEM_KEY_INTEGER] = {"number", ONE_NUMBER(INT32_MIN, INT32_MAX), .whole = true,
                          .wanted = "a whole number from -2147483648 to 2147483647"},
    [DEEM_KEY_COUNT] = {"number", ONE_NUMBER(1, UINT32_MAX), .whole = true,
                        .wanted = "a whole number from 1 to 4294967295"},
    [DEEM_KEY_RANGE] = {"range", DEEM_WRITTEN_LIST, .wanted = "two numbers, [low, high]"},
    [DEEM_KEY_POINT] = {"point", DEEM_WRITTEN_LIST, .least = 0, .most = 1, .forgiven = 2,
                        .wanted = "[x, y] or [x, y, slope_in, slope_out]"},
    [DEEM_KEY_TEXT] = {"text", DEEM_WRITTEN_STRING, .wanted = "text in quotes"},
    [DEEM_KEY_NAME] = {"name", DEEM_WRITTEN_STRING, .wanted = "a name in quotes"},
    [DEEM_KEY_INPUT] = {"input", DEEM_WRITTEN_STRING,
                        .wanted = "the name of an input, such as \"agent.health\""},
    [DEEM_KEY_BOARD_KEY] = {"board key", DEEM_WRITTEN_STRING,
                            .wanted = "\"agent.KEY\" or \"context.KEY\""},
    [DEEM_KEY_CONTEXT_KEY] = {"context key", DEEM_WRITTEN_STRING,
                              .wanted = "a key of the context, such as \"context.target\""},
    [DEEM_KEY_VALUE] = {"value",
                        .wanted = "true, false, a number, a string, [x, y, z], a formula or null"},
    [DEEM_KEY_CHOICE] = {"choice", .notation = DEEM_WRITTEN_STRING},
    [DEEM_KEY_CHILD] = {"child", DEEM_WRITTEN_OTHER, .holds_elements = true},
    [DEEM_KEY_CHILD_OR_NAME] = {"child or name", DEEM_WRITTEN_STRING, .holds_elements = true},
    [DEEM_KEY_CHILDREN_OR_NAME] = {"children or name", DEEM_WRITTEN_STRING, .holds_elements = true},
    [DEEM_KEY_CHILDREN] = {"children", DEEM_WRITTEN_LIST, .holds_elements = true}};

/* A choice is hashed by its number, so add new ones at the end. */
static const char *const curve_types[] = {"linear", "polynomial", "logistic",    "logit",
                                          "normal", "sine",       "exponential", "smoothstep",
                                          "step",   "constant",   "piecewise",   NULL};
static const char *const interpolations[] = {"linear", "step", "smooth", "hermite", NULL};
static const char *const combine_choices[] = {
    "product", "compensated", "geometric_mean", "mean", "sum", "min", "max", NULL};
static const char *const interrupt_choices[] = {"always", "higher_rank", "never", NULL};
static const char *const select_choices[] = {"best", "weighted", NULL};
static const char *const result_choices[] = {"success", "failure", NULL};
static const char *const after_choices[] = {"success", "failure", "either", NULL};

#define KEY(text, what) .name = (text), .type = DEEM_KEY_##what
#define CHOICE(text, list) KEY(text, CHOICE), .choices = (list)
#define HOLDS(element, text) .child = DEEM_ELEMENT_##element, .wanted = (text)
#define FIELD(owner, member)                                                                       \
    .offset = offsetof(owner, member), .field = _Generic(((owner *)0)->member, bool                \
                                                         : DEEM_FIELD_BYTE, uint8_t                \
                                                         : DEEM_FIELD_BYTE, int32_t                \
                                                         : DEEM_FIELD_INT32, uint32_t              \
                                                         : DEEM_FIELD_UINT32, float                \
                                                         : DEEM_FIELD_FLOAT, double                \
                                                         : DEEM_FIELD_DOUBLE)
#define OR_FORMULA(owner, member) .formula_offset = offsetof(owner, member)
#define HASHED(position) .hash_position = (position)
#define BY_HAND HASHED(DEEM_HASHED_BY_HAND)
#define UNSET_IS(mark) .initial = (mark), .no_default = true

#define KEY_NAME KEY("name", NAME)
#define KEY_DESCRIPTION KEY("description", TEXT)
#define KEY_INPUT KEY("input", INPUT), .missing = "needs an \"input\", such as \"agent.health\""
#define KEY_DEFAULT KEY("default", NUMBER), .no_default = true
#define KEY_CURVE KEY("curve", CHILD_OR_NAME), HOLDS(CURVE, "a curve, or the name of one")
#define KEY_MEMBERS                                                                                \
    KEY("considerations", CHILDREN), HOLDS(CONSIDERATION, "a list of considerations")
#define KEY_ARGS KEY("args", CHILD), HOLDS(ARGS, "an object, such as {\"speed\": 2}")
#define KEY_MEMBER_WEIGHT KEY("weight", POSITIVE), .initial = 1

/* The parameters of each type of curve. */
#define CURVES_OF(type) (1U << DEEM_CURVE_##type)
#define PARAMETER(member, types) KEY(#member, NUMBER), FIELD(deem_shape, member), .modes = (types)

static const deem_key_rule curve_keys[] = {
    {CHOICE("type", curve_types), FIELD(deem_shape, type), BY_HAND,
     .missing = "needs a \"type\", such as \"linear\""},
    {PARAMETER(slope, DEEM_CURVES_WITH_SLOPE), .initial = 1, HASHED(2)},
    {PARAMETER(exponent, DEEM_CURVES_WITH_SLOPE), .initial = 1, HASHED(3)},
    {PARAMETER(x_shift, DEEM_CURVES_WITH_SLOPE), HASHED(4)},
    {PARAMETER(y_shift, DEEM_CURVES_WITH_SLOPE), HASHED(5)},
    {PARAMETER(threshold, CURVES_OF(STEP)), .initial = 0.5, HASHED(6)},
    {PARAMETER(above, CURVES_OF(STEP)), .initial = 1, HASHED(8)},
    {PARAMETER(below, CURVES_OF(STEP)), HASHED(7)},
    {PARAMETER(value, CURVES_OF(CONSTANT)), HASHED(9),
     .missing = "of type \"constant\" needs a \"value\""},
    {KEY("points", CHILDREN), HOLDS(POINT, "a list of points, such as [[0, 0], [1, 1]]"),
     .most = DEEM_MAX_POINTS, .modes = CURVES_OF(PIECEWISE),
     .missing = "of type \"piecewise\" needs \"points\": one or more [x, y]"},
    {CHOICE("interpolation", interpolations), FIELD(deem_shape, interpolation), HASHED(1),
     .modes = CURVES_OF(PIECEWISE)},
    {KEY_DESCRIPTION},
    {0}};

const deem_type_rule *deem_exponent_rule_of(deem_curve_type type) {
    static const deem_type_rule power = {"number", ONE_NUMBER(0, DBL_MAX), .wanted = "0 or more"};
    static const deem_type_rule rate = {"number", ONE_NUMBER(-50, 50), .wanted = "from -50 to 50"};
    if (type == DEEM_CURVE_POLYNOMIAL || type == DEEM_CURVE_NORMAL) {
        return &power;
    }
    return type == DEEM_CURVE_EXPONENTIAL ? &rate : NULL;
}

static const deem_key_rule point_keys[] = {
    {KEY("at", POINT), .label = "a point", .missing = "needs \"at\": its x and y"},
    {KEY_DESCRIPTION},
    {0}};

static const deem_key_rule claim_keys[] = {
    {KEY("agents", COUNT), FIELD(deem_claim, agents), BY_HAND,
     .label = "a claim's number of agents",
     .missing = "needs \"agents\": how many may hold one context at once"},
    {KEY_DESCRIPTION},
    {0}};

#define PROFILE_KEY(member, what) KEY(#member, what), FIELD(deem_profile, member)
#define IF_WEIGHTED .modes = 1U << 1

static const deem_key_rule profile_keys[] = {
    {KEY("extends", CHILDREN_OR_NAME), HOLDS(PARENT, "the name of a profile, or a list of them")},
    {KEY("options", CHILDREN), HOLDS(OPTION, "a list of options"), .most = DEEM_MAX_OPTIONS},
    {PROFILE_KEY(persistence, NONNEGATIVE), HASHED(1)},
    {PROFILE_KEY(threshold, NONNEGATIVE), HASHED(2)},
    {PROFILE_KEY(interval, NONNEGATIVE), HASHED(3)},
    {CHOICE("select", select_choices), FIELD(deem_profile, weighted), HASHED(4)},
    {PROFILE_KEY(cutoff, FRACTION), IF_WEIGHTED, HASHED(5),
     .missing = "weighted selection needs a \"cutoff\": the share of the best score, from 0 to 1, "
                "that a candidate must reach"},
    {PROFILE_KEY(top, COUNT), IF_WEIGHTED, UNSET_IS(UINT32_MAX), HASHED(6)},
    {KEY_DESCRIPTION},
    {0}};

#define OPTION_KEY(member, what) KEY(#member, what), FIELD(deem_option, member)

static const deem_key_rule option_keys[] = {
    {KEY("blueprint", NAME), .wanted = "the name of a blueprint"},
    {KEY_NAME},
    {KEY("behavior", CHILD_OR_NAME), HOLDS(DO, "a node, or the name of a leaf or a tree")},
    {KEY("require", CHILDREN), HOLDS(GATE, "a list of gates")},
    {KEY_MEMBERS},
    {CHOICE("combine", combine_choices)},
    {OPTION_KEY(weight, NONNEGATIVE), OR_FORMULA(deem_option, weight_formula), .initial = 1,
     HASHED(3)},
    {OPTION_KEY(rank, INTEGER), OR_FORMULA(deem_option, rank_formula), HASHED(1)},
    {OPTION_KEY(persistence, NONNEGATIVE), UNSET_IS(-1), HASHED(4)},
    {CHOICE("interrupt", interrupt_choices), FIELD(deem_option, interrupt), HASHED(2)},
    {OPTION_KEY(resume, NONNEGATIVE), HASHED(5)},
    {OPTION_KEY(resume_bonus, NONNEGATIVE), HASHED(6)},
    {OPTION_KEY(cooldown, NONNEGATIVE), HASHED(7)},
    {OPTION_KEY(failure_cooldown, NONNEGATIVE), .initial = 2, HASHED(8)},
    {OPTION_KEY(success_cooldown, NONNEGATIVE)},
    {OPTION_KEY(failure_backoff, FACTOR), .initial = 1},
    {KEY("cooldown_group", NAME)},
    {KEY("claim", NAME), .wanted = "the name of a claim"},
    {KEY("claim_key", CONTEXT_KEY)},
    {OPTION_KEY(keep_claim, BOOL), .initial = 1},
    {OPTION_KEY(commit, BOOL)},
    {KEY_ARGS},
    {KEY_DESCRIPTION},
    {0}};

static const deem_key_rule consideration_keys[] = {
    {KEY_INPUT}, {KEY("range", RANGE)}, {KEY_CURVE}, {KEY_DEFAULT}, {KEY_MEMBER_WEIGHT},
    {KEY_NAME},  {KEY_DESCRIPTION},     {0}};

static const deem_key_rule group_keys[] = {
    {KEY_MEMBERS, .missing = "may not be empty; give it \"considerations\""},
    {CHOICE("combine", combine_choices), FIELD(deem_consideration, combine), BY_HAND},
    {KEY_CURVE},
    {KEY_MEMBER_WEIGHT},
    {KEY_NAME},
    {KEY_DESCRIPTION},
    {0}};

static const deem_key_rule gate_keys[] = {
    {KEY_INPUT},
    {KEY("at_least", NUMBER), FIELD(deem_gate, bounds.at_least), UNSET_IS(-INFINITY), HASHED(1)},
    {KEY("at_most", NUMBER), FIELD(deem_gate, bounds.at_most), UNSET_IS(INFINITY), HASHED(2)},
    {KEY_DEFAULT},
    {KEY("only_to_start", BOOL), FIELD(deem_gate, only_to_start), HASHED(3)},
    {KEY_DESCRIPTION},
    {0}};

static const deem_key_rule named_input_keys[] = {{KEY_INPUT}, {KEY_ARGS}, {KEY_DESCRIPTION}, {0}};

static const deem_key_rule weight_keys[] = {
    {KEY("weight", NONNEGATIVE), FIELD(deem_weight, number), OR_FORMULA(deem_weight, formula),
     .initial = 1, .label = "each of \"weights\"", .missing = "needs its key \"weight\""},
    {KEY_DESCRIPTION},
    {0}};

static const deem_key_rule description_only[] = {{KEY_DESCRIPTION}, {0}};
static const deem_key_rule no_keys[] = {{0}};

/* The key that gives a node its kind is not listed. */
#define NODE_KEY(member, what) KEY(#member, what), FIELD(deem_node, member)
#define KEY_SECONDS                                                                                \
    NODE_KEY(seconds, NONNEGATIVE), OR_FORMULA(deem_node, seconds_formula), BY_HAND,               \
        .missing = "needs \"seconds\""
#define KEY_REACTIVE NODE_KEY(reactive, BOOL), BY_HAND
#define KEY_STOP_FIRST NODE_KEY(stop_first, BOOL), BY_HAND
#define KEY_THEN KEY("then", CHILD), HOLDS(DO, "a node")
/* clang-format off */
#define LAST_NODE_KEYS {KEY_NAME}, {KEY_DESCRIPTION}, {0}
/* clang-format on */

static const deem_key_rule plain_node_keys[] = {LAST_NODE_KEYS};
static const deem_key_rule do_keys[] = {
    {KEY_ARGS},
    {KEY("bind", CHILD), HOLDS(BIND, "an object, such as {\"speed\": \"= agent.pace\"}")},
    LAST_NODE_KEYS};
static const deem_key_rule check_keys[] = {
    {KEY("at_least", NUMBER), FIELD(deem_node, check.bounds.at_least), UNSET_IS(-INFINITY),
     BY_HAND},
    {KEY("at_most", NUMBER), FIELD(deem_node, check.bounds.at_most), UNSET_IS(INFINITY), BY_HAND},
    {KEY_DEFAULT},
    LAST_NODE_KEYS};
static const deem_key_rule wait_keys[] = {
    {KEY_SECONDS, .label = "the length of a \"wait\""}, {NODE_KEY(carry, BOOL)}, LAST_NODE_KEYS};
static const deem_key_rule sequence_keys[] = {
    {KEY_REACTIVE}, {KEY_STOP_FIRST}, {NODE_KEY(memory, BOOL)}, LAST_NODE_KEYS};
static const deem_key_rule selector_keys[] = {{KEY_REACTIVE}, {KEY_STOP_FIRST}, LAST_NODE_KEYS};
static const deem_key_rule parallel_keys[] = {{NODE_KEY(succeed, COUNT), UNSET_IS(0), BY_HAND},
                                              {NODE_KEY(fail, COUNT), .initial = 1, BY_HAND},
                                              LAST_NODE_KEYS};
static const deem_key_rule if_keys[] = {
    {KEY_THEN}, {KEY("else", CHILD), HOLDS(DO, "a node")}, LAST_NODE_KEYS};
static const deem_key_rule repeat_keys[] = {{NODE_KEY(times, COUNT), UNSET_IS(0), BY_HAND},
                                            LAST_NODE_KEYS};
static const deem_key_rule timeout_keys[] = {{KEY_SECONDS}, LAST_NODE_KEYS};
static const deem_key_rule cooldown_keys[] = {
    {KEY_SECONDS},
    {CHOICE("after", after_choices), FIELD(deem_node, after), .initial = DEEM_ENDING_EITHER},
    LAST_NODE_KEYS};
static const deem_key_rule force_keys[] = {
    {CHOICE("result", result_choices), FIELD(deem_node, result),
     .missing = "needs a \"result\": \"success\" or \"failure\""},
    LAST_NODE_KEYS};
static const deem_key_rule random_keys[] = {
    {KEY("weights", CHILDREN), HOLDS(WEIGHT, "a list with a number or a formula for each child")},
    LAST_NODE_KEYS};
static const deem_key_rule set_keys[] = {
    {KEY("to", VALUE), .missing = "needs \"to\": the value to write, or null to erase the key"},
    LAST_NODE_KEYS};
static const deem_key_rule decide_keys[] = {{KEY_THEN}, {KEY_REACTIVE}, LAST_NODE_KEYS};

static const deem_key_rule profile_subject = {KEY_NAME, .label = "the name of a profile"};
static const deem_key_rule set_subject = {KEY("set", BOARD_KEY),
                                          .missing = "needs the key to write as its subject"};
static const deem_key_rule do_subject = {KEY_NAME, .label = "the name of a leaf or a tree"};
static const deem_key_rule reference_subject = {KEY_NAME, .label = "the name of a consideration"};
static const deem_key_rule check_subject = {KEY("input", INPUT),
                                            .missing = "needs an input as its subject"};

#define AT_THE_TOP .home = "at the top level"
#define INPUT_EXAMPLE .example = "{\"input\": \"agent.health\"}"
#define MEMBER_HOME .home = "at the top level, or in an option or a group", INPUT_EXAMPLE
#define NODE_HOME .home = "in a tree, an option, or a node that has children"
#define NODE(article, text, list, least, most)                                                     \
    text, article " \"" text "\"", list, NODE_HOME, .least_nodes = (least), .most_nodes = (most)

const deem_element_rule deem_element_rules[] = {
    [DEEM_ELEMENT_CURVE] = {"curve", "a curve", curve_keys, .mode = "type",
                            .home = "at the top level, or in a consideration or a group",
                            .example = "{\"type\": \"linear\"}"},
    [DEEM_ELEMENT_TREE] = {"tree", "a tree", description_only, AT_THE_TOP, .least_nodes = 1,
                           .most_nodes = 1},
    [DEEM_ELEMENT_CLAIM] = {"claim", "a claim", claim_keys, AT_THE_TOP},
    [DEEM_ELEMENT_PROFILE] = {"profile", "a profile", profile_keys, .mode = "select", AT_THE_TOP,
                              .example = "{\"options\": [...]}"},
    [DEEM_ELEMENT_CONSIDERATION] = {"consideration", "a consideration", consideration_keys,
                                    MEMBER_HOME},
    [DEEM_ELEMENT_GROUP] = {"group", "a group", group_keys, MEMBER_HOME},
    [DEEM_ELEMENT_REFERENCE] = {"reference", "a reference", description_only, &reference_subject,
                                .home = "in an option or a group"},
    [DEEM_ELEMENT_OPTION] = {"option", "an option", option_keys, .home = "in a profile",
                             .example = "{\"blueprint\": \"attack\"}"},
    [DEEM_ELEMENT_GATE] = {"gate", "a gate", gate_keys, .home = "in an option", INPUT_EXAMPLE},
    [DEEM_ELEMENT_POINT] = {"point", "a point", point_keys, .home = "in a curve"},
    [DEEM_ELEMENT_ARGS] = {"args", "\"args\"", no_keys,
                           .home = "in a \"do\", an option or a named input"},
    [DEEM_ELEMENT_INPUT] = {"input", "a named input", named_input_keys, AT_THE_TOP,
                            .example = "\"= agent.health / 100\""},
    [DEEM_ELEMENT_BIND] = {"bind", "\"bind\"", no_keys, .home = "in a \"do\""},
    [DEEM_ELEMENT_WEIGHT] = {"weight", "a weight", weight_keys, .home = "in a \"random\""},
    [DEEM_ELEMENT_PARENT] = {"parent", "a parent", description_only, &profile_subject,
                             .home = "in a profile"},

    [DEEM_NODE_DO] = {NODE("a", "do", do_keys, 0, 0), .subject = &do_subject},
    [DEEM_NODE_CHECK] = {NODE("a", "check", check_keys, 0, 0), .subject = &check_subject,
                         .never = DEEM_MAY_RUN},
    [DEEM_NODE_WAIT] = {NODE("a", "wait", wait_keys, 0, 0)},
    [DEEM_NODE_SEQUENCE] = {NODE("a", "sequence", sequence_keys, 0, UINT32_MAX)},
    [DEEM_NODE_SELECTOR] = {NODE("a", "selector", selector_keys, 0, UINT32_MAX)},
    [DEEM_NODE_PARALLEL] = {NODE("a", "parallel", parallel_keys, 1, UINT32_MAX)},
    [DEEM_NODE_TOGETHER] = {NODE("a", "together", plain_node_keys, 1, UINT32_MAX),
                            .never = DEEM_MAY_END},
    [DEEM_NODE_PING_PONG] = {NODE("a", "ping_pong", plain_node_keys, 1, UINT32_MAX),
                             .never = DEEM_MAY_SUCCEED},
    [DEEM_NODE_IF] = {NODE("an", "if", if_keys, 2, 3),
                      .too_few = "needs a test, and a node for \"then\""},
    [DEEM_NODE_NOT] = {NODE("a", "not", plain_node_keys, 1, 1)},
    [DEEM_NODE_REPEAT] = {NODE("a", "repeat", repeat_keys, 1, 1)},
    [DEEM_NODE_RETRY] = {NODE("a", "retry", repeat_keys, 1, 1)},
    [DEEM_NODE_TIMEOUT] = {NODE("a", "timeout", timeout_keys, 1, 1)},
    [DEEM_NODE_COOLDOWN] = {NODE("a", "cooldown", cooldown_keys, 1, 1)},
    [DEEM_NODE_FORCE] = {NODE("a", "force", force_keys, 1, 1)},
    [DEEM_NODE_RANDOM] = {NODE("a", "random", random_keys, 1, UINT32_MAX)},
    [DEEM_NODE_SET] = {NODE("a", "set", set_keys, 0, 0), .subject = &set_subject,
                       .never = DEEM_MAY_RUN},
    [DEEM_NODE_DECIDE] = {NODE("a", "decide", decide_keys, 0, 1), .subject = &profile_subject},
};

const size_t deem_element_rule_count = sizeof deem_element_rules / sizeof *deem_element_rules;

const deem_section_rule deem_section_rules[DEEM_SECTION_COUNT] = {
    {"curves", DEEM_ELEMENT_CURVE, "define it under \"curves\", or write the curve in place"},
    {"considerations", DEEM_ELEMENT_CONSIDERATION,
     "define it under \"considerations\", or write it in place"},
    {"trees", DEEM_ELEMENT_TREE, "define it under \"trees\""},
    {"claims", DEEM_ELEMENT_CLAIM, "define it under \"claims\", with its number of agents"},
    {"profiles", DEEM_ELEMENT_PROFILE, "define it under \"profiles\""},
    {"inputs", DEEM_ELEMENT_INPUT, "define it under \"inputs\""}};

const char *deem_combine_name(deem_combine combine) {
    return combine_choices[combine];
}

const char *deem_node_kind_name(deem_node_kind kind) {
    return deem_element_rules[kind].name;
}
