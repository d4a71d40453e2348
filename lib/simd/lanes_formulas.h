/* The arithmetic of formulas, and their steps down columns. Included once for each instruction set;
   see lanes.h.

   What is under 1e-30 in size is made 0 as it is used, and not as it is made, so that a step can
   read an input's column where it lies. */

LANES_INLINE lanes_float lanes_counted(lanes_float a) {
    return lanes_drop(lanes_less(lanes_abs(a), lanes_all(DEEM_LEAST_SCORE)), a);
}

LANES_INLINE lanes_mask lanes_is_true(lanes_float a) {
    return lanes_less(lanes_all(0), lanes_abs(a));
}

/* Only one pattern of bits is equal to 1. */
LANES_INLINE lanes_mask lanes_is_marked(lanes_float a, uint32_t mark) {
    lanes_int moved = lanes_int_sub(lanes_bits(a), lanes_int_all(mark - 0x3f800000U));
    return lanes_equal(lanes_from_bits(moved), lanes_all(1));
}

/* Adding 2^23 rounds to a whole number, and what is larger than that is whole already. */
LANES_INLINE lanes_float lanes_floor(lanes_float a) {
    lanes_float rounder =
        lanes_select(lanes_less(a, lanes_all(0)), lanes_all(-0x1p23F), lanes_all(0x1p23F));
    lanes_float nearest = lanes_sub(lanes_add(a, rounder), rounder);
    lanes_float below = lanes_sub(nearest, lanes_keep(lanes_less(a, nearest), lanes_all(1)));
    return lanes_select(lanes_less(lanes_abs(a), lanes_all(0x1p23F)), below, a);
}

LANES_INLINE lanes_float lanes_squared_gap(lanes_float a, lanes_float b) {
    /* A gap that would count as 0 has a square that does too. */
    lanes_float gap = lanes_sub(lanes_counted(a), lanes_counted(b));
    return lanes_floor_at(DEEM_LEAST_SCORE, lanes_mul(gap, gap));
}

/* Each point has its x, y and z this far apart. */
LANES_INLINE lanes_float lanes_distance(const float *a, const float *b, size_t apart) {
    lanes_float x = lanes_squared_gap(lanes_load(a), lanes_load(b));
    lanes_float y = lanes_squared_gap(lanes_load(a + apart), lanes_load(b + apart));
    lanes_float z = lanes_squared_gap(lanes_load(a + 2 * apart), lanes_load(b + 2 * apart));
    return lanes_sqrt(lanes_add(lanes_add(x, y), z));
}

/* Of arguments that have been counted, and are not NaN. */
LANES_INLINE lanes_float lanes_operate(deem_operation operation, lanes_float a, lanes_float b,
                                       lanes_float c) {
    const lanes_float one = lanes_all(1);
    switch (operation) {
    case DEEM_OP_OR:
        return lanes_keep(lanes_either(lanes_is_true(a), lanes_is_true(b)), one);
    case DEEM_OP_AND:
        return lanes_keep(lanes_both(lanes_is_true(a), lanes_is_true(b)), one);
    case DEEM_OP_NOT:
        return lanes_drop(lanes_is_true(a), one);
    case DEEM_OP_LESS:
        return lanes_keep(lanes_less(a, b), one);
    case DEEM_OP_AT_MOST:
        return lanes_keep(lanes_at_most(a, b), one);
    case DEEM_OP_GREATER:
        return lanes_keep(lanes_less(b, a), one);
    case DEEM_OP_AT_LEAST:
        return lanes_keep(lanes_at_most(b, a), one);
    case DEEM_OP_EQUAL:
        return lanes_keep(lanes_equal(a, b), one);
    case DEEM_OP_UNEQUAL:
        return lanes_drop(lanes_equal(a, b), one);
    case DEEM_OP_ADD:
        return lanes_add(a, b);
    case DEEM_OP_SUBTRACT:
        return lanes_sub(a, b);
    case DEEM_OP_MULTIPLY:
        return lanes_mul(a, b);
    case DEEM_OP_DIVIDE:
        return lanes_div(a, b);
    case DEEM_OP_NEGATE:
        return lanes_sub(lanes_all(0), a);
    case DEEM_OP_MIN:
        return lanes_min(a, b);
    case DEEM_OP_MAX:
        return lanes_max(a, b);
    case DEEM_OP_ABS:
        return lanes_abs(a);
    case DEEM_OP_FLOOR:
        return lanes_floor(a);
    case DEEM_OP_SQRT:
        return lanes_sqrt(a);
    case DEEM_OP_CLAMP:
        return lanes_min(lanes_max(a, b), c);
    case DEEM_OP_MOD:
        return lanes_sub(a, lanes_mul(b, lanes_floor(lanes_counted(lanes_div(a, b)))));
    case DEEM_OP_IF:
        return lanes_select(lanes_is_true(a), b, c);
    case DEEM_OP_HAS:
    case DEEM_OP_OTHERWISE:
    case DEEM_OP_DISTANCE:
    case DEEM_OP_CURVE:
    case DEEM_OP_RANDOM:
    case DEEM_OP_BEST:
    case DEEM_OP_NUMBER:
    case DEEM_OP_WHOLE:
    case DEEM_OP_BOOL:
    case DEEM_OP_TEXT:
    case DEEM_OP_INPUT:
    case DEEM_OP_AND_TEST:
    case DEEM_OP_OR_TEST:
    case DEEM_OP_IF_TEST:
    case DEEM_OP_ELSE:
    case DEEM_OP_OTHERWISE_TEST:
        break;
    }
    return a;
}

/* The result in a lane where one of the arguments is NaN: missing if that is all that is wrong with
   them, and else a plain NaN, which says only that the row must be worked out alone. */
LANES_INLINE lanes_float lanes_mark(lanes_float result, lanes_float a, lanes_float b,
                                    lanes_float c) {
    lanes_mask a_missing = lanes_is_marked(a, DEEM_RAW_MISSING);
    lanes_mask b_missing = lanes_is_marked(b, DEEM_RAW_MISSING);
    lanes_mask c_missing = lanes_is_marked(c, DEEM_RAW_MISSING);
    a = lanes_drop(a_missing, a);
    lanes_mask other = lanes_either(
        lanes_unordered(a, a), lanes_unordered(lanes_drop(b_missing, b), lanes_drop(c_missing, c)));
    result = lanes_select(lanes_either(a_missing, lanes_either(b_missing, c_missing)),
                          lanes_from_bits(lanes_int_all(DEEM_RAW_MISSING)), result);
    return lanes_select(other, lanes_all(NAN), result);
}

/* One operation on raw inputs. Those of its arguments that a lane does not need are made 0. */
LANES_INLINE lanes_float lanes_operate_raw(deem_operation operation, lanes_float a, lanes_float b,
                                           lanes_float c) {
    if (operation == DEEM_OP_OTHERWISE) {
        return lanes_select(lanes_is_marked(a, DEEM_RAW_MISSING), b, a);
    }
    if (operation == DEEM_OP_HAS) {
        lanes_mask present =
            lanes_either(lanes_equal(a, a), lanes_is_marked(a, DEEM_RAW_NO_NUMBER));
        return lanes_select(present, lanes_all(1),
                            lanes_drop(lanes_is_marked(a, DEEM_RAW_MISSING), lanes_all(NAN)));
    }
    if (operation == DEEM_OP_AND) {
        b = lanes_keep(lanes_is_true(a), b);
    } else if (operation == DEEM_OP_OR) {
        b = lanes_keep(lanes_equal(a, lanes_all(0)), b);
    } else if (operation == DEEM_OP_IF) {
        b = lanes_keep(lanes_is_true(a), b);
        c = lanes_keep(lanes_equal(a, lanes_all(0)), c);
    }
    lanes_float result = lanes_operate(operation, a, b, c);
    if (operation == DEEM_OP_EQUAL || operation == DEEM_OP_UNEQUAL) {
        /* From here on, two ints that differ may be one float. */
        lanes_mask is_large = lanes_at_most(lanes_all(0x1p24F), lanes_abs(a));
        result = lanes_poison(lanes_both(lanes_equal(a, b), is_large), result);
    }
    lanes_mask is_nan = lanes_unordered(a, b);
    if (operation == DEEM_OP_IF || operation == DEEM_OP_CLAMP) {
        is_nan = lanes_either(is_nan, lanes_unordered(c, c));
    }
    return DEEM_UNLIKELY(lanes_truths(is_nan)) ? lanes_mark(result, a, b, c) : result;
}

/* `takes` is a constant too, so the arguments that an operation lacks cost nothing. */
LANES_INLINE void lanes_operate_down(deem_operation operation, size_t takes,
                                     const float *const *arguments, float *out, size_t count) {
    const float *first = arguments[0];
    const float *second = arguments[takes > 1];
    const float *third = arguments[takes - 1];
    size_t i = 0;
    do {
        lanes_float a = lanes_counted(lanes_load(first + i));
        lanes_float b = takes > 1 ? lanes_counted(lanes_load(second + i)) : a;
        lanes_float c = takes > 2 ? lanes_counted(lanes_load(third + i)) : a;
        lanes_store(out + i, lanes_operate_raw(operation, a, b, c));
        i += LANES_WIDTH;
    } while (i < count);
}

static LANES_TARGET void lanes_distance_down(const float *const *points, size_t apart, float *out,
                                             size_t count) {
    for (size_t i = 0; i < count; i += LANES_WIDTH) {
        lanes_float result = lanes_distance(points[0] + i, points[1] + i, apart);
        if (DEEM_UNLIKELY(lanes_truths(lanes_unordered(result, result)))) {
            lanes_float a = lanes_load(points[0] + i);
            result = lanes_select(lanes_unordered(result, result), lanes_all(NAN), result);
            result = lanes_mark(result, a, lanes_load(points[1] + i), a);
        }
        lanes_store(out + i, result);
    }
}

/* `spare` is a further column. */
static LANES_TARGET void lanes_curve_down(const deem_curve *curve, const float *x, float *out,
                                          float *spare, size_t count) {
    for (size_t i = 0; i < count; i += LANES_WIDTH) {
        lanes_store(spare + i, lanes_counted(lanes_load(x + i)));
    }
    lanes_respond(curve, (deem_range){0, 1}, spare, out, count);
    for (size_t i = 0; i < count; i += LANES_WIDTH) {
        lanes_float given = lanes_load(spare + i);
        lanes_store(out + i, lanes_mark(lanes_load(out + i), given, given, given));
    }
}

/* Runs the steps for `count` rows from `first` on, and returns where the result is. Each level of
   the stack has a column in `room`, `width` after the one below. */
LANES_INLINE const float *lanes_run_steps(const deem_formula_columns *formula, size_t first,
                                          size_t count, float *room, size_t width) {
    const float *stack[DEEM_COLUMN_STACK_HEIGHT];
    size_t height = 0;
    stack[0] = room;
    for (const deem_formula_step *step = formula->steps, *end = step + formula->step_count;
         step < end; step++) {
#define LANES_CASE(operation, takes)                                                               \
    case operation:                                                                                \
        height -= (takes);                                                                         \
        if (((operation) == DEEM_OP_EQUAL || (operation) == DEEM_OP_UNEQUAL) &&                    \
            formula->answers && formula->answers[step - formula->steps]) {                         \
            stack[height++] = formula->answers[step - formula->steps] + first;                     \
            continue;                                                                              \
        }                                                                                          \
        lanes_operate_down(operation, takes, stack + height, room + height * width, count);        \
        break;
        switch (step->operation) {
            LANES_EACH_OPERATION(LANES_CASE)
        case DEEM_OP_INPUT:
            stack[height++] = formula->operands[step->as.operand] + first;
            continue;
        case DEEM_OP_NUMBER:
        case DEEM_OP_WHOLE:
        case DEEM_OP_BOOL:
        case DEEM_OP_TEXT:
            for (size_t i = 0; i < count; i += LANES_WIDTH) {
                lanes_store(room + height * width + i, lanes_all(step->number));
            }
            break;
        case DEEM_OP_DISTANCE:
            height -= 2;
            lanes_distance_down(stack + height, formula->apart, room + height * width, count);
            break;
        case DEEM_OP_CURVE:
            height--;
            lanes_curve_down(step->as.curve, stack[height], room + height * width,
                             room + (height + 1) * width, count);
            break;
        case DEEM_OP_AND_TEST:
        case DEEM_OP_OR_TEST:
        case DEEM_OP_IF_TEST:
        case DEEM_OP_ELSE:
        case DEEM_OP_OTHERWISE_TEST:
        case DEEM_OP_RANDOM:
        case DEEM_OP_BEST:
            continue;
        }
#undef LANES_CASE
        stack[height] = room + height * width;
        height++;
    }
    return stack[0];
}

static LANES_TARGET bool lanes_formula(const deem_formula_columns *formula, float *out,
                                       size_t count) {
    _Alignas(32) float room[DEEM_COLUMN_STACK_HEIGHT * DEEM_LANES];
    size_t width = DEEM_COLUMN_STACK_HEIGHT / (formula->height + 1) * (size_t)DEEM_LANES;
    bool has_rows_left = false;
    for (size_t first = 0; first < count; first += width) {
        size_t rows = count - first < width ? count - first : width;
        const float *result = lanes_run_steps(formula, first, rows, room, width);
        for (size_t i = 0; i < rows; i += LANES_WIDTH) {
            lanes_float raw = lanes_counted(lanes_load(result + i));
            lanes_store(out + first + i, raw);
            if (DEEM_UNLIKELY(lanes_truths(lanes_unordered(raw, raw)))) {
                raw = lanes_drop(lanes_is_marked(raw, DEEM_RAW_MISSING), raw);
                lanes_mask wanted = lanes_leading(rows - i < LANES_WIDTH ? rows - i : LANES_WIDTH);
                has_rows_left |= lanes_truths(lanes_both(wanted, lanes_unordered(raw, raw))) != 0;
            }
        }
    }
    return has_rows_left;
}
