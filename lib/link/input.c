/* Linking inputs, the keys that they read, and gates. */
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
        return input->registered && input->registered->per_agent ? DEEM_SCOPE_AGENT
                                                                 : DEEM_SCOPE_CONTEXT;
    case DEEM_INPUT_AGENT:
    case DEEM_INPUT_ALIVE:
    case DEEM_INPUT_FORMULA:
        break;
    }
    return DEEM_SCOPE_AGENT;
}

const deem_model_input *deem_link_add_input(deem_linker *linker, const deem_model_input *input) {
    deem_model_input *added = deem_link_allocate(linker, 1, sizeof *added);
    if (added) {
        *added = *input;
        added->index = (uint32_t)linker->inputs.count;
        deem_link_list(linker, &linker->inputs, added);
    }
    return linker->faults->out_of_memory ? NULL : added;
}

/* Finds or adds an input that is no formula, given its kind, its key, and any profile. */
static const deem_model_input *share_input(deem_linker *linker, const char *text,
                                           deem_model_input input) {
    deem_map_value *slot = deem_link_slot(linker, DEEM_LINK_INPUTS, input.key, input.kind);
    if (!slot || slot->constant) {
        return slot ? slot->constant : NULL;
    }
    input.text = deem_link_text(linker, text);
    if (input.kind == DEEM_INPUT_GAME) {
        input.registered = deem_registry_input(linker->host->registry, input.key);
    }
    input.costly = input.registered ? input.registered->costly : input.kind == DEEM_INPUT_BEST;
    input.scope = scope_of_operand(&input);
    slot->constant = deem_link_add_input(linker, &input);
    return slot->constant;
}

const deem_model_input *deem_link_registered_input(deem_linker *linker, const char *name) {
    return share_input(linker, name,
                       (deem_model_input){.kind = DEEM_INPUT_GAME, .key = deem_hash_text(name)});
}

const deem_model_input *deem_link_best(deem_linker *linker, const char *name, deem_place place) {
    const deem_profile *profile = deem_link_inner_profile(linker, name, place);
    if (!profile) {
        return NULL;
    }
    deem_words text = deem_words_of("best('%s')", name);
    return share_input(linker, text.text,
                       (deem_model_input){.kind = DEEM_INPUT_BEST,
                                          .key = deem_hash_text(text.text),
                                          .profile = profile});
}

const deem_model_input *deem_link_input(deem_linker *linker, const char *text, deem_place place,
                                        deem_formula_use use) {
    if (!text || *text == '=') {
        return deem_link_formula(linker, text, place, use);
    }
    deem_input_kind kind;
    const char *key;
    if (!deem_input_name_parse(text, &kind, &key)) {
        return NULL;
    }
    if (kind != DEEM_INPUT_GAME) {
        if (key != text) {
            deem_link_key_name(linker, key, place);
        }
        return share_input(linker, text,
                           (deem_model_input){.kind = kind, .key = deem_hash_text(key)});
    }
    const deem_definition *named = deem_link_find(linker, DEEM_SECTION_INPUTS, text);
    if (named) {
        return named->linked;
    }
    if (!deem_link_resolve(linker, DEEM_NAME_INPUT, text)) {
        deem_link_report_unregistered(linker, DEEM_NAME_INPUT, text, place);
        return NULL;
    }
    return deem_link_registered_input(linker, text);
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
