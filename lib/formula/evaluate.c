#include "formula/evaluate.h"

#include "base/hash.h"
#include "curve/form.h"
#include "formula/operations.h"
#include "model/limits.h"

#include <math.h>

/* The analyzer cannot know that the parser puts a step's arguments on the stack before it. */
/* NOLINTBEGIN(clang-analyzer-core.uninitialized.*,clang-analyzer-core.Undefined*) */

enum {
    /* The type of a whole literal that is too large for an int. No result has it. */
    TYPE_LARGE_WHOLE = 255,
    USUAL_STACK_HEIGHT = 64
};

/* A chain of named formulas may be thousands long, so the stack holds the callers too. */
typedef union formula_slot {
    deem_value value;
    struct {
        const deem_formula *formula;
        const deem_formula_step *next;
    } caller;
} formula_slot;

/* Where several arguments are not sound, the last of these decides the result. One that has not
   been asked may yet prove unsound, so it outweighs one that is missing. */
typedef enum value_state {
    VALUE_SOUND,
    VALUE_MISSING,
    VALUE_UNASKED,
    VALUE_UNSOUND
} value_state;

static inline value_state state_of_value(const deem_value *value) {
    if (value->type != DEEM_TYPE_FLOAT || !isnan(value->as.number)) {
        return VALUE_SOUND;
    }
    if (deem_raw_is(value->as.number, DEEM_RAW_MISSING)) {
        return VALUE_MISSING;
    }
    return deem_raw_is(value->as.number, DEEM_RAW_UNASKED) ? VALUE_UNASKED : VALUE_UNSOUND;
}

/* NaN for a value that is no number. */
static inline float number_of_value(const deem_value *value) {
    return value->type == TYPE_LARGE_WHOLE ? (float)value->as.id : deem_value_raw(value);
}

/* Processors differ over the bits of a NaN that they make or pass on. */
static inline deem_value result_of_number(float number) {
    return deem_value_of_raw(isnan(number) ? NAN : deem_formula_flush(number));
}

deem_value deem_literal_value(const deem_formula_step *step) {
    deem_value value = result_of_number(step->number);
    if (step->operation == DEEM_OP_WHOLE) {
        value.as.id = step->as.whole;
        value.type = step->as.whole > INT64_MAX ? TYPE_LARGE_WHOLE : DEEM_TYPE_INT;
    } else if (step->operation == DEEM_OP_BOOL) {
        deem_value_wrap(&value, DEEM_TYPE_BOOL, &(bool){step->number != 0});
    } else if (step->operation == DEEM_OP_TEXT) {
        deem_value_wrap(&value, DEEM_TYPE_STRING, (const void *)&step->as.text);
    }
    return value;
}

static bool is_exact_value(const deem_value *value) {
    return value->type == DEEM_TYPE_INT || value->type == DEEM_TYPE_ID ||
           value->type == TYPE_LARGE_WHOLE;
}

static bool are_both(const deem_value *a, const deem_value *b, deem_type type) {
    return a->type == (uint32_t)type && b->type == (uint32_t)type;
}

static float apply_to_numbers(deem_operation operation, float a, float b, float c) {
    return isnan(a) || isunordered(b, c) ? NAN : deem_operation_apply(operation, a, b, c);
}

/* 1, 0, or NaN for a pair that cannot be compared. */
static float equality_of(const deem_value *a, const deem_value *b) {
    if (is_exact_value(a) && is_exact_value(b)) {
        bool differ_in_sign = (a->type == DEEM_TYPE_INT) != (b->type == DEEM_TYPE_INT);
        return a->as.id == b->as.id && !(differ_in_sign && a->as.integer < 0) ? 1 : 0;
    }
    if (are_both(a, b, DEEM_TYPE_STRING)) {
        return strcmp(a->as.bytes, b->as.bytes) == 0 ? 1 : 0;
    }
    if (are_both(a, b, DEEM_TYPE_VEC3)) {
        return apply_to_numbers(DEEM_OP_EQUAL, a->as.xy[0], b->as.xy[0], 0) *
               apply_to_numbers(DEEM_OP_EQUAL, a->as.xy[1], b->as.xy[1], 0) *
               apply_to_numbers(DEEM_OP_EQUAL, a->more.z, b->more.z, 0);
    }
    return apply_to_numbers(DEEM_OP_EQUAL, number_of_value(a), number_of_value(b), 0);
}

static float distance_between(const deem_value *a, const deem_value *b) {
    const float from[] = {a->as.xy[0], a->as.xy[1], a->more.z};
    const float to[] = {b->as.xy[0], b->as.xy[1], b->more.z};
    return deem_distance_apply(from, to);
}

/* What rounds up to `high` becomes `low`, to which only half as much rounds down. */
static float draw_between(float low, float high, uint64_t *random) {
    if (!random || !isfinite(low) || !isfinite(high) || low > high) {
        return NAN;
    }
    double above = deem_times(deem_random_unit(random), (double)high - (double)low);
    float drawn = deem_formula_flush((float)((double)low + above));
    return drawn < high ? drawn : low;
}

/* An operation whose arguments are all sound, and of the types that it takes. */
static float apply_to_values(const deem_formula_step *step, const formula_slot *arguments,
                             size_t count, uint64_t *random) {
    const deem_value *a = &arguments[0].value;
    const deem_value *b = &arguments[count > 1].value;
    deem_operation operation = step->operation;
    if (operation == DEEM_OP_EQUAL || operation == DEEM_OP_UNEQUAL) {
        return operation == DEEM_OP_EQUAL ? equality_of(a, b) : 1 - equality_of(a, b);
    }
    if (operation == DEEM_OP_DISTANCE) {
        return distance_between(a, b);
    }
    float x = number_of_value(a);
    float y = number_of_value(b);
    if (operation == DEEM_OP_CURVE) {
        return deem_curve_apply(step->as.curve, x);
    }
    if (operation == DEEM_OP_RANDOM) {
        return draw_between(x, y, random);
    }
    return deem_operation_apply(operation, x, y, number_of_value(&arguments[count - 1].value));
}

/* An argument of the wrong type is unsound, even beside one that is missing. */
static inline value_state state_of_argument(deem_operation operation, const deem_value *value) {
    value_state state = state_of_value(value);
    if (state != VALUE_SOUND || operation == DEEM_OP_EQUAL || operation == DEEM_OP_UNEQUAL) {
        return state;
    }
    bool fits = operation == DEEM_OP_DISTANCE ? value->type == DEEM_TYPE_VEC3
                                              : !isnan(number_of_value(value));
    return fits ? VALUE_SOUND : VALUE_UNSOUND;
}

/* Takes the arguments of an operation off the stack, and returns the new top. */
static formula_slot *apply_step(const deem_formula_step *step, formula_slot *top,
                                uint64_t *random) {
    size_t count = deem_operation_rule_of(step->operation)->takes;
    formula_slot *first = top + 1 - count;
    value_state worst = VALUE_SOUND;
    for (size_t i = 0; i < count; i++) {
        value_state state = state_of_argument(step->operation, &first[i].value);
        worst = state > worst ? state : worst;
    }
    if (worst == VALUE_SOUND || worst == VALUE_UNSOUND) {
        first->value = result_of_number(
            worst == VALUE_SOUND ? apply_to_values(step, first, count, random) : NAN);
    } else {
        first->value = deem_value_of_raw(
            deem_raw_marked(worst == VALUE_MISSING ? DEEM_RAW_MISSING : DEEM_RAW_UNASKED));
    }
    return first;
}

float deem_compare_values(const deem_formula_step *step, const deem_value *a, const deem_value *b) {
    if (a->type == b->type && is_exact_value(a)) {
        return (a->as.id == b->as.id) == (step->operation == DEEM_OP_EQUAL) ? 1 : 0;
    }
    formula_slot sides[] = {{*a}, {*b}};
    return apply_step(step, &sides[1], NULL)->value.as.number;
}

/* Turns a value into 1 or 0, unless it is not sound or no number. Returns it as a raw input. */
static float make_truth(deem_value *value) {
    if (state_of_value(value) == VALUE_SOUND) {
        *value = result_of_number(apply_to_numbers(DEEM_OP_AND, number_of_value(value), 1, 0));
    }
    return value->as.number;
}

static void make_presence(deem_value *value) {
    value_state state = state_of_value(value);
    if (state == VALUE_SOUND || state == VALUE_MISSING) {
        *value = deem_value_of_raw(state == VALUE_SOUND ? 1 : 0);
    }
}

static deem_value read_formula_operand(const deem_formula_reader *reader,
                                       const deem_model_input *input) {
    deem_value value = reader->read_operand(reader, input);
    if (value.type == DEEM_TYPE_FLOAT) {
        bool is_unsound = state_of_value(&value) == VALUE_UNSOUND;
        return deem_value_of_raw(is_unsound ? NAN : deem_formula_flush(value.as.number));
    }
    return value;
}

typedef struct formula_run {
    const deem_formula *formula;
    const deem_formula_step *next;
    formula_slot *top;
} formula_run;

static inline void push_operand(formula_run *run, const deem_model_input *input,
                                const deem_formula_reader *reader) {
    run->top++;
    if (input->formula) {
        run->top->caller.formula = run->formula;
        run->top->caller.next = run->next;
        run->formula = input->formula;
        run->next = input->formula->steps;
    } else {
        run->top->value = read_formula_operand(reader, input);
    }
}

/* A test that is neither true nor false is the result, so it lands on the jump to the end. */
static inline void run_if_test(formula_run *run, const deem_formula_step *step) {
    float truth = make_truth(&run->top->value);
    run->top -= !isnan(truth);
    if (truth != 1) {
        run->next = step + step->as.jump + (truth == 0);
    }
}

static inline void run_formula_step(formula_run *run, const deem_formula_reader *reader) {
    const deem_formula_step *step = run->next++;
    deem_operation operation = step->operation;
    if (operation == DEEM_OP_INPUT) {
        push_operand(run, run->formula->operands[step->as.operand].input, reader);
    } else if (operation == DEEM_OP_AND_TEST || operation == DEEM_OP_OR_TEST) {
        bool is_open = make_truth(&run->top->value) == (operation == DEEM_OP_AND_TEST ? 1 : 0);
        run->next = is_open ? run->next : step + step->as.jump;
    } else if (operation == DEEM_OP_IF_TEST) {
        run_if_test(run, step);
    } else if (operation == DEEM_OP_OTHERWISE_TEST &&
               state_of_value(&run->top->value) == VALUE_MISSING) {
        run->top--;
    } else if (operation == DEEM_OP_OTHERWISE_TEST || operation == DEEM_OP_ELSE) {
        run->next = step + step->as.jump;
    } else if (operation == DEEM_OP_HAS) {
        make_presence(&run->top->value);
    } else if (deem_operation_rule_of(operation)->takes == 0) {
        (++run->top)->value = deem_literal_value(step);
    } else if (operation != DEEM_OP_IF && operation != DEEM_OP_OTHERWISE) {
        run->top = apply_step(step, run->top, reader->random);
    }
}

/* The first slot of the stack stays empty. */
static deem_value run_formula(const deem_formula *formula, const deem_formula_reader *reader,
                              formula_slot *stack) {
    formula_run run = {formula, formula->steps, stack};
    stack[1].value = deem_value_of_raw(NAN);
    for (;;) {
        while (run.next < run.formula->steps + run.formula->step_count) {
            run_formula_step(&run, reader);
        }
        if (run.top == stack + 1) {
            break;
        }
        formula_slot *result = run.top--;
        run.formula = run.top->caller.formula;
        run.next = run.top->caller.next;
        *run.top = *result;
    }
    const deem_value *result = &run.top->value;
    return result->type == TYPE_LARGE_WHOLE ? deem_value_of_raw(number_of_value(result)) : *result;
}

static DEEM_NOINLINE deem_value run_tall_formula(const deem_formula *formula,
                                                 const deem_formula_reader *reader) {
    formula_slot stack[1 + DEEM_MAX_FORMULA_STEPS];
    return run_formula(formula, reader, stack);
}

deem_value deem_formula_evaluate(const deem_formula *formula, const deem_formula_reader *reader) {
    if (formula->whole_height > USUAL_STACK_HEIGHT) {
        return run_tall_formula(formula, reader);
    }
    formula_slot stack[1 + USUAL_STACK_HEIGHT];
    return run_formula(formula, reader, stack);
}

/* NOLINTEND(clang-analyzer-core.uninitialized.*,clang-analyzer-core.Undefined*) */
