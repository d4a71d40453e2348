/* Linking inputs, the keys that they input, and gates. */
#include "base/hash.h"
#include "link/formula.h"

void deem_link_key_name(deem_linker *linker, const char *name, deem_place place) {
    uint64_t hash = deem_hash_text(name);
    const char *known = deem_model_key_name(linker->model, hash);
    if (!known) {
        deem_link_publish(linker, hash, DEEM_MODEL_KEYS, deem_link_text(linker, name));
        known = deem_registry_key_name(linker->host->registry, hash);
    }
    if (known && strcmp(known, name) != 0) {
        deem_link_report_collision(linker, name, known, place);
    }
}

static deem_input_scope scope_of_operand(const deem_model_input *input) {
    switch (input->kind) {
    case DEEM_INPUT_RUNNING:
    case DEEM_INPUT_SINCE_ENDED:
    case DEEM_INPUT_CURRENT:
        return DEEM_SCOPE_OPTION;
    case DEEM_INPUT_CONTEXT:
    case DEEM_INPUT_BEST:
        return DEEM_SCOPE_CONTEXT;
    case DEEM_INPUT_GAME:
        return input->registered->per_agent ? DEEM_SCOPE_AGENT : DEEM_SCOPE_CONTEXT;
    case DEEM_INPUT_AGENT:
    case DEEM_INPUT_ALIVE:
    case DEEM_INPUT_FORMULA:
        break;
    }
    return DEEM_SCOPE_AGENT;
}

static const deem_model_input *share_input(deem_linker *linker, const char *text,
                                           deem_input_kind kind, uint64_t key) {
    deem_map_value *slot = deem_link_slot(linker, DEEM_LINK_INPUTS, key, kind);
    if (!slot || slot->constant) {
        return slot ? slot->constant : NULL;
    }
    deem_model_input *input = deem_link_allocate(linker, 1, sizeof *input);
    if (!input) {
        return NULL;
    }
    *input = (deem_model_input){.kind = kind,
                                .index = (uint32_t)linker->inputs.count,
                                .key = key,
                                .text = deem_link_text(linker, text)};
    if (kind == DEEM_INPUT_GAME) {
        input->registered = deem_registry_input(linker->host->registry, key);
        input->costly = input->registered->costly;
    }
    input->scope = scope_of_operand(input);
    slot->constant = input;
    deem_link_list(linker, &linker->inputs, input);
    return input;
}

const deem_model_input *deem_link_formula(deem_linker *linker, const char *text, deem_place place,
                                          deem_formula_use use) {
    (void)use;
    DEEM_LINK_FAULT(linker, place, "this deem cannot work out the formula \"%s\"", text);
    return NULL;
}

void deem_link_named_inputs(deem_linker *linker) {
    const deem_definition *first = linker->definitions[DEEM_SECTION_INPUTS].first;
    if (first) {
        DEEM_LINK_FAULT(linker, first->draft->place, "this deem cannot link named inputs");
    }
}

const deem_model_input *deem_link_input(deem_linker *linker, const char *text, deem_place place,
                                        deem_formula_use use) {
    if (text && *text == '=' &&
        !deem_registry_input(linker->host->registry, deem_hash_text(text))) {
        return deem_link_formula(linker, text, place, use);
    }
    deem_input_kind kind;
    const char *key;
    if (!text || !deem_input_name_parse(text, &kind, &key)) {
        return NULL;
    }
    if (key != text) {
        deem_link_key_name(linker, key, place);
    } else if (kind == DEEM_INPUT_GAME && !deem_link_resolve(linker, DEEM_NAME_INPUT, text)) {
        deem_link_report_unregistered(linker, DEEM_NAME_INPUT, text, place);
        return NULL;
    }
    return share_input(linker, text, kind, deem_hash_text(key));
}

deem_operand deem_link_operand(deem_linker *linker, const deem_draft *draft) {
    const char *text =
        draft->element == DEEM_ELEMENT_CHECK ? draft->subject : deem_draft_text(draft, "input");
    return (deem_operand){
        .input =
            deem_link_input(linker, text, deem_draft_place(draft, "input"),
                            draft->element == DEEM_ELEMENT_CHECK ? DEEM_USE_NODE : DEEM_USE_INPUT),
        .has_default = deem_draft_setting(draft, "default") != NULL,
        .fallback = deem_parameter_of(deem_draft_number(draft, "default", 0))};
}

void deem_link_gate(deem_linker *linker, const deem_draft *draft, deem_gate *gate) {
    gate->bounds.nonzero =
        !deem_draft_setting(draft, "at_least") && !deem_draft_setting(draft, "at_most");
    gate->place = deem_link_place(linker, draft->place);
    gate->operand = deem_link_operand(linker, draft);
}
