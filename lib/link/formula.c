/* Linking a formula: looking up what it names, measuring it, and holding it to its place. */
#include "link/formula.h"

#include "base/hash.h"
#include "formula/parse.h"
#include "source/origin.h"

typedef struct formula_in_link {
    deem_linker *linker;
    const char *text;
    deem_place place;
    deem_formula_step *steps;
    deem_formula_operand *operands;
    uint32_t operand_count;
    uint64_t curves_hash;
} formula_in_link;

deem_place deem_link_place_within(const deem_linker *linker, const char *text, deem_place place,
                                  uint32_t offset) {
    for (size_t i = 0; i < linker->source_count; i++) {
        const deem_string_origin *origin = deem_source_find_origin(linker->sources[i], text);
        if (origin) {
            return deem_origin_place(origin, offset);
        }
    }
    return place;
}

/* The message gives the column within the formula too, since a formula that was set from C has no
   place in a file. */
static void report_formula_fault(deem_linker *linker, const char *text, deem_place place,
                                 uint32_t offset, const char *message) {
    unsigned column = 1;
    for (uint32_t i = 0; i < offset; i++) {
        column += (text[i] & 0xc0) != 0x80;
    }
    DEEM_LINK_FAULT(linker, deem_link_place_within(linker, text, place, offset),
                    "in the formula %s, at column %u: %s", deem_words_quoted(text).text, column,
                    message);
}

static const deem_model_input *link_operand_name(const formula_in_link *link,
                                                 const deem_formula_name *name, deem_place place) {
    if (name->form == DEEM_ARGUMENT_PROFILE) {
        return deem_link_best(link->linker, name->text, place);
    }
    deem_input_kind kind;
    const char *key;
    deem_words fault;
    if (!deem_input_name_parse(name->text, &kind, &key)) {
        fault = deem_words_of("unknown input %s; %s", deem_words_quoted(name->text).text,
                              deem_input_name_mend(name->text).text);
    } else if (*key == '\0') {
        fault = deem_words_of("the key after \"%s\" is empty; write it straight after the dot",
                              name->text);
    } else if (strlen(key) > DEEM_MAX_NAME_BYTES) {
        fault = deem_words_of("this name is longer than %d bytes, which is the limit; shorten it",
                              DEEM_MAX_NAME_BYTES);
    } else {
        return deem_link_input(link->linker, name->text, place, DEEM_USE_INPUT);
    }
    report_formula_fault(link->linker, link->text, link->place, name->offset, fault.text);
    return NULL;
}

static bool link_formula_name(formula_in_link *link, const deem_formula_name *name) {
    deem_place place = deem_link_place_within(link->linker, link->text, link->place, name->offset);
    deem_formula_step *step = &link->steps[name->step];
    if (name->form == DEEM_ARGUMENT_CURVE) {
        const deem_definition *named =
            deem_link_require(link->linker, DEEM_SECTION_CURVES, name->text, place);
        const deem_named_curve *curve = named ? named->linked : NULL;
        if (curve) {
            step->as.curve = curve->curve;
            link->curves_hash = deem_hash_add(link->curves_hash, curve->hash);
        }
        return named != NULL;
    }
    deem_formula_operand operand = {link_operand_name(link, name, place), name->offset,
                                    name->form == DEEM_ARGUMENT_POINT};
    uint32_t at = 0;
    while (at < link->operand_count && (link->operands[at].input != operand.input ||
                                        link->operands[at].is_point != operand.is_point)) {
        at++;
    }
    if (at == link->operand_count) {
        link->operands[link->operand_count++] = operand;
    }
    step->as.operand = at;
    return operand.input != NULL;
}

static uint32_t greater_of(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

static void measure_formula(deem_formula *formula) {
    uint32_t height = 0;
    for (uint32_t i = 0; i < formula->step_count; i++) {
        const deem_formula_step *step = &formula->steps[i];
        const deem_operation_rule *rule = deem_operation_rule_of(step->operation);
        if (rule->jumps) {
            continue;
        }
        const deem_model_input *input =
            step->operation == DEEM_OP_INPUT ? formula->operands[step->as.operand].input : NULL;
        const deem_formula *named = input ? input->formula : NULL;
        height = height + 1 - rule->takes;
        formula->height = greater_of(formula->height, height);
        formula->whole_height =
            greater_of(formula->whole_height, height + (named ? named->whole_height : 0));
        formula->nesting = greater_of(formula->nesting, named ? named->nesting + 1 : 0);
        formula->kinds |= (input ? UINT32_C(1) << input->kind : 0) | (named ? named->kinds : 0);
        /* A name stands for its formula's steps. Where it is all there is, it costs one more, so
           that no chain of names is free. */
        formula->size += named ? named->size + (formula->step_count == 1) : 1;
    }
}

static uint64_t hash_of_formula(const deem_formula *formula, uint64_t curves_hash) {
    uint64_t hash = curves_hash;
    for (uint32_t i = 0; i < formula->step_count; i++) {
        const deem_formula_step *step = &formula->steps[i];
        uint32_t bits;
        memcpy(&bits, &step->number, sizeof bits);
        uint64_t detail = bits;
        if (step->operation == DEEM_OP_WHOLE) {
            detail = step->as.whole;
        } else if (step->operation == DEEM_OP_TEXT) {
            detail = deem_hash_text(step->as.text);
        } else if (step->operation == DEEM_OP_INPUT) {
            const deem_model_input *input = formula->operands[step->as.operand].input;
            detail = deem_hash_add(input->kind, input->key);
        }
        hash = deem_hash_add(deem_hash_add(hash, step->operation), detail);
    }
    return hash;
}

static bool link_parsed_formula(formula_in_link *link, const deem_parsed_formula *parsed,
                                deem_formula *formula) {
    link->steps = parsed->steps;
    link->operands = deem_link_allocate(link->linker, parsed->name_count, sizeof *link->operands);
    bool sound = link->operands != NULL;
    for (uint32_t i = 0; link->operands && i < parsed->name_count; i++) {
        sound &= link_formula_name(link, &parsed->names[i]);
    }
    *formula = (deem_formula){.text = deem_link_text(link->linker, link->text),
                              .steps = parsed->steps,
                              .operands = link->operands,
                              .literals = parsed->literals,
                              .step_count = parsed->step_count,
                              .operand_count = link->operand_count,
                              .literal_count = parsed->literal_count,
                              .draw_offset = parsed->draw_offset};
    return sound && formula->text;
}

const deem_model_input *deem_link_new_formula(deem_linker *linker, const char *text,
                                              deem_place place, const char *name) {
    formula_in_link link = {.linker = linker, .text = text, .place = place};
    deem_parsed_formula parsed;
    deem_formula_fault fault;
    if (!deem_formula_parse(text, &linker->model->arena, &linker->scratch, &parsed, &fault)) {
        if (!*fault.message.text) {
            return deem_link_checked(linker, NULL);
        }
        report_formula_fault(linker, text, place, fault.offset, fault.message.text);
        return NULL;
    }
    deem_formula *formula = deem_link_allocate(linker, 1, sizeof *formula);
    if (!formula || !link_parsed_formula(&link, &parsed, formula)) {
        return NULL;
    }
    measure_formula(formula);
    if (formula->size > DEEM_MAX_FORMULA_STEPS) {
        deem_words message =
            deem_words_of("with the named inputs that it uses it has more than %d steps, which is "
                          "the limit; simplify it, or have the game work a part of it out",
                          DEEM_MAX_FORMULA_STEPS);
        report_formula_fault(linker, text, place, 0, message.text);
        return NULL;
    }
    deem_model_input input = {.kind = DEEM_INPUT_FORMULA,
                              .key = hash_of_formula(formula, link.curves_hash),
                              .text = name ? name : formula->text,
                              .named = name != NULL,
                              .formula = formula};
    for (uint32_t i = 0; i < formula->operand_count; i++) {
        deem_model_input *operand =
            ((deem_model_input **)linker->inputs.items)[formula->operands[i].input->index];
        operand->is_operand = true;
        input.costly |= operand->costly;
        input.scope = (deem_input_scope)greater_of(input.scope, operand->scope);
    }
    return deem_link_add_input(linker, &input);
}

static bool may_read(const deem_model_input *input, deem_formula_use use) {
    switch (use) {
    case DEEM_USE_WEIGHT:
        return !input->costly;
    case DEEM_USE_RANK:
        return !input->costly && input->scope == DEEM_SCOPE_AGENT;
    case DEEM_USE_INPUT:
    case DEEM_USE_NODE:
        break;
    }
    return true;
}

static const deem_formula_operand *first_barred_operand(const deem_formula *formula,
                                                        deem_formula_use use) {
    const deem_formula_operand *operand = formula->operands;
    while (may_read(operand->input, use)) {
        operand++;
    }
    return operand;
}

static deem_words barred_read_in_words(const deem_model_input *read, deem_formula_use use) {
    const deem_model_input *barred = read;
    while (barred->formula) {
        barred = first_barred_operand(barred->formula, use)->input;
    }
    deem_words what =
        barred == read ? deem_words_quoted(read->text)
                       : deem_words_of("\"%.100s\", through \"%.100s\"", barred->text, read->text);
    if (use == DEEM_USE_WEIGHT) {
        return deem_words_of("a weight cannot read the costly input %s; read it in a consideration",
                             what.text);
    }
    return deem_words_of("a rank cannot read %s; it may read only agent.KEY, time.alive, and "
                         "per_agent inputs that are not costly, so read this in a gate",
                         what.text);
}

const deem_model_input *deem_link_check_use(deem_linker *linker, const deem_model_input *input,
                                            const char *text, deem_place place,
                                            deem_formula_use use) {
    const deem_formula *formula = input ? input->formula : NULL;
    if (formula && formula->draw_offset != 0 && use != DEEM_USE_NODE) {
        report_formula_fault(
            linker, text, place, formula->draw_offset,
            "random can be used only in a node of a tree; draw there with "
            "{\"set\": \"agent.KEY\", \"to\": \"= random(...)\"}, and read that key");
        return NULL;
    }
    if (!input || may_read(input, use)) {
        return input;
    }
    const deem_formula_operand *operand = formula ? first_barred_operand(formula, use) : NULL;
    report_formula_fault(linker, text, place, operand ? operand->offset : 0,
                         barred_read_in_words(operand ? operand->input : input, use).text);
    return NULL;
}

static bool has_formula_text(const void *input, const void *text) {
    return strcmp(((const deem_model_input *)input)->text, text) == 0;
}

const deem_model_input *deem_link_formula(deem_linker *linker, const char *text, deem_place place,
                                          deem_formula_use use) {
    if (!text) {
        return NULL;
    }
    /* The game may have registered an input whose name begins with "=". */
    if (deem_link_is_registered(linker, DEEM_NAME_INPUT, text)) {
        return deem_link_check_use(linker, deem_link_registered_input(linker, text), text, place,
                                   use);
    }
    uint64_t hash = deem_hash_text(text);
    deem_map_value *slot =
        deem_link_find_equal(linker, DEEM_LINK_FORMULAS, hash, text, has_formula_text);
    const deem_model_input *input = slot ? slot->constant : NULL;
    if (slot && !input) {
        /* Linking it adds to the table, which moves the entry. */
        input = deem_link_new_formula(linker, text, place, NULL);
        slot = deem_link_find_equal(linker, DEEM_LINK_FORMULAS, hash, text, has_formula_text);
        if (slot) {
            slot->constant = input;
        }
    }
    deem_link_note_origin(linker, text, input);
    return deem_link_check_use(linker, input, text, place, use);
}
