#include "formula/operations.h"

#define FUNCTION(called, count, ...)                                                               \
    .name = (called), .takes = (count), .arguments = (count), .parameters = __VA_ARGS__

static const deem_operation_rule operation_rules[DEEM_OPERATION_COUNT] = {
    [DEEM_OP_AND_TEST] = {.jumps = true},
    [DEEM_OP_OR_TEST] = {.jumps = true},
    [DEEM_OP_IF_TEST] = {.jumps = true},
    [DEEM_OP_ELSE] = {.jumps = true},
    [DEEM_OP_OTHERWISE_TEST] = {.jumps = true},

    [DEEM_OP_OR] = {"or", DEEM_BINDS_OR, .takes = 2, .tests = {DEEM_OP_OR_TEST}},
    [DEEM_OP_AND] = {"and", DEEM_BINDS_AND, .takes = 2, .tests = {DEEM_OP_AND_TEST}},
    [DEEM_OP_NOT] = {"not", DEEM_BINDS_NOT, .takes = 1},
    [DEEM_OP_LESS] = {"<", DEEM_BINDS_COMPARISON, .takes = 2},
    [DEEM_OP_AT_MOST] = {"<=", DEEM_BINDS_COMPARISON, .takes = 2},
    [DEEM_OP_GREATER] = {">", DEEM_BINDS_COMPARISON, .takes = 2},
    [DEEM_OP_AT_LEAST] = {">=", DEEM_BINDS_COMPARISON, .takes = 2},
    [DEEM_OP_EQUAL] = {"==", DEEM_BINDS_COMPARISON, .takes = 2},
    [DEEM_OP_UNEQUAL] = {"!=", DEEM_BINDS_COMPARISON, .takes = 2},
    [DEEM_OP_ADD] = {"+", DEEM_BINDS_SUM, .takes = 2},
    [DEEM_OP_SUBTRACT] = {"-", DEEM_BINDS_SUM, .takes = 2},
    [DEEM_OP_MULTIPLY] = {"*", DEEM_BINDS_PRODUCT, .takes = 2},
    [DEEM_OP_DIVIDE] = {"/", DEEM_BINDS_PRODUCT, .takes = 2},
    [DEEM_OP_NEGATE] = {"-", DEEM_BINDS_SIGN, .takes = 1},

    [DEEM_OP_MIN] = {FUNCTION("min", 2, "a, b"), .folds = true},
    [DEEM_OP_MAX] = {FUNCTION("max", 2, "a, b"), .folds = true},
    [DEEM_OP_ABS] = {FUNCTION("abs", 1, "a")},
    [DEEM_OP_FLOOR] = {FUNCTION("floor", 1, "a")},
    [DEEM_OP_SQRT] = {FUNCTION("sqrt", 1, "a")},
    [DEEM_OP_CLAMP] = {FUNCTION("clamp", 3, "x, low, high")},
    [DEEM_OP_MOD] = {FUNCTION("mod", 2, "a, b")},
    [DEEM_OP_IF] = {FUNCTION("if", 3, "test, a, b"), .tests = {DEEM_OP_IF_TEST, DEEM_OP_ELSE}},
    [DEEM_OP_HAS] = {FUNCTION("has", 1, "agent.KEY"), .forms = {DEEM_ARGUMENT_INPUT}},
    [DEEM_OP_OTHERWISE] = {FUNCTION("otherwise", 2, "a, b"), .tests = {DEEM_OP_OTHERWISE_TEST}},
    [DEEM_OP_DISTANCE] = {FUNCTION("distance", 2, "agent.KEY, context.KEY"),
                          .forms = {DEEM_ARGUMENT_POINT, DEEM_ARGUMENT_POINT}},
    [DEEM_OP_RANDOM] = {FUNCTION("random", 2, "low, high")},
    [DEEM_OP_CURVE] = {"curve", .takes = 1, .arguments = 2, .parameters = "'NAME', x",
                       .forms = {DEEM_ARGUMENT_CURVE}},
    [DEEM_OP_BEST] = {"best", .arguments = 1, .parameters = "'PROFILE'",
                      .forms = {DEEM_ARGUMENT_PROFILE}},
};

#undef FUNCTION

const deem_operation_rule *deem_operation_rule_of(deem_operation operation) {
    return &operation_rules[operation];
}
