/* An explanation holds the operands of formulas, and never their results. So a flip or an edited
   model works each formula out again. */
#include "explain/explanation.h"
#include "formula/evaluate.h"

enum {
    OPERAND_DIGITS = 4
};

void deem_explanation_load_inputs(deem_explanation *explanation, const deem_explained *candidate,
                                  const deem_model_input *changed, float raw) {
    const deem_breakdown *breakdown = candidate->breakdown;
    for (uint32_t i = 0; i < breakdown->input_count; i++) {
        const deem_model_input *input = breakdown->inputs[i];
        explanation->raws[input->index] = input == changed ? raw : candidate->raws[i];
    }
    for (uint32_t i = 0; candidate->typed && i < breakdown->input_count; i++) {
        const deem_model_input *input = breakdown->inputs[i];
        deem_value *value = &explanation->typed[input->index];
        *value = candidate->typed[i];
        /* An int that is changed to a whole number stays one, and can still be compared exactly. */
        if (input == changed && value->type == DEEM_TYPE_INT && fabsf(raw) < 0x1p63F &&
            raw == (float)(int64_t)raw) {
            value->as.integer = (int64_t)raw;
        } else if (input == changed || value->type == DEEM_TYPE_NONE) {
            *value = deem_value_of_raw(explanation->raws[input->index]);
        }
    }
}

typedef struct explanation_reader {
    deem_formula_reader reader; /* first, so that it can be cast back */
    const deem_value *typed;
} explanation_reader;

static deem_value read_explained_operand(const deem_formula_reader *reader,
                                         const deem_model_input *input) {
    return ((const explanation_reader *)reader)->typed[input->index];
}

deem_value deem_explanation_value(const deem_explanation *explanation,
                                  const deem_model_input *input) {
    explanation_reader reader = {{read_explained_operand, NULL}, explanation->typed};
    return input->formula ? deem_formula_evaluate(input->formula, &reader.reader)
                          : explanation->typed[input->index];
}

/* Writes nothing for a value that its raw input shows well enough. */
static void write_operand_value(deem_text *text, const deem_value *value, float raw) {
    switch ((deem_type)value->type) {
    case DEEM_TYPE_INT:
        if (fabsf(raw) >= 0x1p24F) {
            deem_text_format(text, "%lld", (long long)value->as.integer);
        }
        break;
    case DEEM_TYPE_ID:
        deem_text_format(text, "id %llu", (unsigned long long)value->as.id);
        break;
    case DEEM_TYPE_VEC3:
        deem_text_format(text, "[%s, %s, %s]",
                         deem_number_text((double)value->as.xy[0], OPERAND_DIGITS).text,
                         deem_number_text((double)value->as.xy[1], OPERAND_DIGITS).text,
                         deem_number_text((double)value->more.z, OPERAND_DIGITS).text);
        break;
    case DEEM_TYPE_STRING:
        deem_text_format(text, "'%s'", value->as.bytes);
        break;
    case DEEM_TYPE_NONE:
    case DEEM_TYPE_BOOL:
    case DEEM_TYPE_FLOAT:
    case DEEM_TYPE_BYTES:
    case DEEM_TYPE_POINTER:
        deem_text_add(text, deem_raw_is(raw, DEEM_RAW_MISSING)     ? "missing"
                            : deem_raw_is(raw, DEEM_RAW_NO_NUMBER) ? "no number"
                                                                   : "");
        break;
    }
}

bool deem_explanation_show_operand(deem_explanation *explanation, const deem_model_input *input,
                                   deem_reading *reading) {
    /* A weight or a rank may be an input that the game has registered under its text. */
    deem_value value = input->formula || reading->kind == DEEM_READING_OPERAND
                           ? deem_explanation_value(explanation, input)
                           : deem_value_of_raw(explanation->raws[input->index]);
    reading->raw = deem_value_raw(&value);
    reading->skipped = deem_raw_is(reading->raw, DEEM_RAW_UNASKED);
    deem_text_clear(&explanation->text);
    write_operand_value(&explanation->text, &value, reading->raw);
    if (explanation->text.length == 0 && !explanation->text.failed) {
        return true;
    }
    reading->value = deem_explanation_keep_text(explanation);
    return reading->value != NULL;
}
