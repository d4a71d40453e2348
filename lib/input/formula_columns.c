/* Formulas in a block: down whole columns by the kernels, and row by row where those cannot. */
#include "formula/evaluate.h"
#include "formula/operations.h"
#include "input/read.h"

enum {
    /* A column asks for those of its named operands by recursion, which must end soon. */
    MOST_COLUMN_NESTING = 16,
    USUAL_OPERAND_COUNT = 16
};

typedef struct row_reader {
    deem_formula_reader reader; /* first, so that it can be cast back */
    deem_block *block;
    const deem_option *option;
    size_t who;
    uint32_t row;
    bool ask;
} row_reader;

static deem_value read_row_operand(const deem_formula_reader *reader,
                                   const deem_model_input *input) {
    const row_reader *at = (const row_reader *)reader;
    return deem_block_typed_value(at->block, at->option, at->who, at->row, input, at->ask);
}

deem_value deem_block_typed_value(deem_block *block, const deem_option *option, size_t who,
                                  uint32_t row, const deem_model_input *input, bool ask) {
    if (input->formula) {
        row_reader reader = {{read_row_operand, NULL}, block, option, who, row, ask};
        return deem_formula_evaluate(input->formula, &reader.reader);
    }
    if (!deem_input_is_key(input)) {
        return deem_value_of_raw(deem_block_value(block, option, who, row, input, ask));
    }
    deem_input_subject subject = {
        .agent = block->agents[who],
        .frame = deem_block_frame(block, deem_block_rows(block, option), who, row)};
    return deem_input_value(input, &subject);
}

static inline void put_point(const deem_value *value, float *x, size_t apart) {
    bool is_point = value->type == DEEM_TYPE_VEC3 && !isnan(value->as.xy[0]);
    bool is_missing =
        value->type == DEEM_TYPE_FLOAT && deem_raw_is(value->as.number, DEEM_RAW_MISSING);
    x[0] = is_point ? value->as.xy[0] : is_missing ? value->as.number : NAN;
    x[apart] = is_point ? value->as.xy[1] : 0;
    x[2 * apart] = is_point ? value->more.z : 0;
}

static void read_agent_points(deem_block *block, const deem_option *option,
                              const deem_model_input *input, float *points, size_t apart) {
    const deem_rows *rows = deem_block_rows(block, option);
    const uint32_t *starts = rows->starts;
    for (size_t who = 0; who < block->count; who++) {
        if (starts[who] == starts[who + 1]) {
            continue;
        }
        deem_value value = deem_block_typed_value(block, option, who, starts[who], input, false);
        float point[3];
        put_point(&value, point, 1);
        for (size_t axis = 0; axis < 3; axis++) {
            deem_block_spread(block, rows, who, point[axis], points + axis * apart);
        }
    }
}

/* What a producer wrote for a context key, if any of it is no float; else NULL. */
static const deem_context_column *typed_column(const deem_rows *rows,
                                               const deem_model_input *input) {
    const deem_context_column *written = input->kind == DEEM_INPUT_CONTEXT
                                             ? deem_context_table_column(&rows->table, input->key)
                                             : NULL;
    return written && written->typed ? written : NULL;
}

/* NULL if there is no such column, or the row has no value in it. */
static inline const deem_value *typed_in_row(const deem_context_column *typed, size_t row) {
    return typed && !deem_raw_is(typed->raw[row], DEEM_RAW_MISSING) ? &typed->values[row] : NULL;
}

/* Copies points from the first row on, and returns the first row that has no sound one. */
static DEEM_NOINLINE size_t copy_written_points(const deem_context_column *typed, size_t count,
                                                float *x, size_t apart) {
    const float *raw = typed->raw;
    const deem_value *point = typed->values;
    float *y = x + apart;
    float *z = y + apart;
    size_t row = 0;
    for (; row < count && deem_raw_is(raw[row], DEEM_RAW_NO_NUMBER) &&
           point->type == DEEM_TYPE_VEC3 && !isnan(point->as.xy[0]);
         row++, point++) {
        x[row] = point->as.xy[0];
        y[row] = point->as.xy[1];
        z[row] = point->more.z;
    }
    return row;
}

static void read_row_points(deem_block *block, const deem_option *option,
                            const deem_model_input *input, float *points, size_t apart) {
    const deem_rows *rows = deem_block_rows(block, option);
    const deem_context_column *typed = typed_column(rows, input);
    size_t count = deem_block_row_count(block, rows);
    size_t row = typed ? copy_written_points(typed, count, points, apart) : 0;
    for (size_t who = 0; row < count; who++) {
        for (; row < rows->starts[who + 1]; row++) {
            const deem_value *written = typed_in_row(typed, row);
            deem_value value =
                written ? *written
                        : deem_block_typed_value(block, option, who, (uint32_t)row, input, false);
            put_point(&value, points + row, apart);
        }
    }
}

/* An argument of distance(), as the kernels take it. It is stored under an index that no input
   has. */
static const float *point_columns(deem_block *block, const deem_option *option,
                                  const deem_model_input *input, size_t apart) {
    uint64_t key =
        deem_stored_key(DEEM_STORED_INPUT, block->world->model->input_count + input->index, option,
                        input->scope == DEEM_SCOPE_OPTION);
    float *points = deem_block_stored(block, key);
    if (points) {
        return points;
    }
    points = deem_block_take_floats(block, 3 * apart);
    if (points && input->scope == DEEM_SCOPE_AGENT) {
        read_agent_points(block, option, input, points, apart);
    } else if (points) {
        read_row_points(block, option, input, points, apart);
    }
    return deem_block_store(block, key, points);
}

/* A side of `==` or `!=` that is quick to read with its type: a literal, a key of the agent, or a
   key of the context that is not all floats. */
typedef struct compared_side {
    const deem_model_input *input;    /* NULL for a literal */
    const deem_context_column *typed; /* for a key of the context */
    deem_value value;
} compared_side;

static bool find_compared_side(const deem_rows *rows, const deem_formula *formula,
                               const deem_formula_step *step, compared_side *side) {
    const deem_operation_rule *rule = deem_operation_rule_of(step->operation);
    *side = (compared_side){0};
    if (step->operation == DEEM_OP_INPUT) {
        side->input = formula->operands[step->as.operand].input;
        side->typed = typed_column(rows, side->input);
        return side->typed || side->input->kind == DEEM_INPUT_AGENT;
    }
    side->value = deem_literal_value(step);
    return rule->takes == 0 && !rule->jumps;
}

static inline const deem_value *read_compared_side(deem_block *block, const deem_option *option,
                                                   size_t who, uint32_t row, bool is_first_row,
                                                   compared_side *side) {
    const deem_value *written = typed_in_row(side->typed, row);
    if (written) {
        return written;
    }
    if (side->typed || (side->input && is_first_row)) {
        side->value = deem_block_typed_value(block, option, who, row, side->input, false);
    }
    return &side->value;
}

/* NULL unless the step compares two such sides. */
static const float *compare_by_types(deem_block *block, const deem_option *option,
                                     const deem_formula *formula, const deem_formula_step *step) {
    const deem_rows *rows = deem_block_rows(block, option);
    compared_side a;
    compared_side b;
    if ((step->operation != DEEM_OP_EQUAL && step->operation != DEEM_OP_UNEQUAL) ||
        !find_compared_side(rows, formula, step - 1, &b) ||
        !find_compared_side(rows, formula, step - 2, &a)) {
        return NULL;
    }
    float *answers = deem_block_new_column(block, rows);
    for (size_t who = 0; answers && who < block->count; who++) {
        uint32_t first = rows->starts[who];
        for (uint32_t row = first, end = rows->starts[who + 1]; row < end; row++) {
            answers[row] = deem_compare_values(
                step, read_compared_side(block, option, who, row, row == first, &a),
                read_compared_side(block, option, who, row, row == first, &b));
        }
    }
    return answers;
}

/* Ids and strings are mostly just compared, as in `context.team != agent.team`. Answering that for
   the kernel is much quicker than working each row out alone. Returns whether it answered any. */
static DEEM_NOINLINE bool answer_comparisons(deem_block *block, const deem_option *option,
                                             const deem_formula *formula,
                                             deem_formula_columns *columns) {
    const float **answers =
        (const float **)deem_block_take(block, formula->step_count * sizeof *answers);
    bool has_answered = false;
    for (uint32_t i = 0; answers && i < formula->step_count; i++) {
        answers[i] = compare_by_types(block, option, formula, &formula->steps[i]);
        has_answered |= answers[i] != NULL;
    }
    columns->answers = answers;
    return has_answered;
}

/* Returns whether it has left rows, as plain NaNs, to be worked out alone. */
static bool run_formula_kernel(deem_block *block, const deem_option *option,
                               const deem_formula *formula, float *column, size_t count) {
    const float *usual[USUAL_OPERAND_COUNT];
    const float **operands =
        formula->operand_count <= USUAL_OPERAND_COUNT
            ? usual
            : (const float **)deem_block_take(block, formula->operand_count * sizeof *operands);
    /* Filling one agent's rows overruns, which must not reach the next axis. */
    size_t apart = (count / DEEM_LANES + 1) * DEEM_LANES + DEEM_SPREAD_ROWS;
    for (uint32_t i = 0; operands && i < formula->operand_count; i++) {
        const deem_formula_operand *operand = &formula->operands[i];
        operands[i] = operand->is_point ? point_columns(block, option, operand->input, apart)
                                        : deem_block_column(block, option, operand->input);
    }
    const deem_kernels *kernels = block->world->kernels;
    deem_formula_columns columns = {
        formula->steps, formula->step_count, formula->height, operands, apart, NULL};
    return !block->out_of_memory && kernels->formula(&columns, column, count) &&
           (!answer_comparisons(block, option, formula, &columns) ||
            kernels->formula(&columns, column, count));
}

void deem_block_work_out(deem_block *block, const deem_option *option,
                         const deem_model_input *input, float *column) {
    const deem_formula *formula = input->formula;
    const deem_rows *rows = deem_block_rows(block, option);
    size_t count = deem_block_row_count(block, rows);
    if (formula->nesting > MOST_COLUMN_NESTING || formula->height >= DEEM_COLUMN_STACK_HEIGHT) {
        deem_raw_fill(column, NAN, count);
    } else if (!run_formula_kernel(block, option, formula, column, count)) {
        return;
    }
    for (size_t who = 0; who < block->count; who++) {
        for (uint32_t row = rows->starts[who]; row < rows->starts[who + 1]; row++) {
            if (isnan(column[row]) && !deem_raw_is(column[row], DEEM_RAW_MISSING)) {
                deem_value value = deem_block_typed_value(block, option, who, row, input, false);
                column[row] = deem_value_raw(&value);
            }
        }
    }
}
