/* Linking one written option, over the one that it inherits. */
#include "base/hash.h"
#include "link/fingerprint.h"
#include "link/formula.h"

const char *deem_option_draft_name(const deem_draft *draft) {
    bool is_named = deem_draft_gives(draft, "name") || deem_draft_is_faulty(draft, "name");
    return deem_draft_text(draft, is_named ? "name" : "blueprint");
}

static void link_option_names(deem_linker *linker, const deem_draft *draft, deem_option *option) {
    const deem_setting *blueprint = deem_draft_setting(draft, "blueprint");
    if (blueprint && deem_link_resolve(linker, DEEM_NAME_BLUEPRINT, blueprint->value.text)) {
        option->blueprint =
            deem_registry_blueprint(linker->host->registry, deem_hash_text(blueprint->value.text));
    } else if (blueprint) {
        deem_link_report_unregistered(linker, DEEM_NAME_BLUEPRINT, blueprint->value.text,
                                      blueprint->place);
    }
    const char *group = deem_draft_text(draft, "cooldown_group");
    if (group) {
        option->cooldown_group = deem_link_text(linker, group);
        option->cooldown_group_hash = deem_hash_text(group);
    }
}

static void link_option_claim(deem_linker *linker, deem_inheritable_option *linked) {
    const deem_setting *claim = deem_draft_setting(linked->draft, "claim");
    if (claim) {
        const deem_definition *named =
            deem_link_require(linker, DEEM_SECTION_CLAIMS, claim->value.text, claim->place);
        linked->option.claim = named ? named->linked : NULL;
    }
    linked->may_have_claim |= !deem_draft_lacks(linked->draft, "claim");
    const deem_setting *key = deem_draft_setting(linked->draft, "claim_key");
    if (key && !linked->may_have_claim) {
        DEEM_LINK_FAULT(linker, key->place,
                        "\"claim_key\" says what a claim is on, but this option has none; add a "
                        "\"claim\", or remove it");
    } else if (key) {
        linked->option.claim_key =
            deem_link_input(linker, key->value.text, key->place, DEEM_USE_INPUT);
    }
}

static void link_option_gates(deem_linker *linker, deem_inheritable_option *linked) {
    const deem_draft *draft = linked->draft;
    deem_gate *gates =
        deem_link_allocate(linker, deem_draft_count(draft, DEEM_ELEMENT_GATE), sizeof *gates);
    uint32_t count = 0;
    linked->has_costly_gate = false;
    for (const deem_draft *child = draft->first; gates && child && !deem_link_is_over(linker);
         child = child->next) {
        if (child->element == DEEM_ELEMENT_GATE) {
            deem_gate *gate = &gates[count++];
            deem_keys_set_defaults(DEEM_ELEMENT_GATE, gate);
            deem_link_keys(linker, child, gate);
            deem_link_gate(linker, child, gate);
            deem_link_note_origin(linker, child, gate);
            linked->has_costly_gate |= gate->operand.input && gate->operand.input->costly;
        }
    }
    linked->option.gates = gates;
    linked->option.gate_count = count;
    linked->gates_hash = deem_fingerprint_gates(gates, count);
}

/* Many options may inherit one long list of considerations, so it is linked just once for each
   "combine" that they use. */
static void link_option_considerations(deem_linker *linker, deem_inheritable_option *linked) {
    const deem_draft *list = linked->list;
    deem_map_value *slot =
        deem_link_slot(linker, DEEM_LINK_OPTION_GROUPS, (uintptr_t)list, linked->combine);
    if (!slot || slot->constant) {
        linked->option.group =
            slot ? ((const deem_inheritable_option *)slot->constant)->option.group : NULL;
        return;
    }
    slot->constant = linked;
    if (!linked->combine_is_unknown) {
        deem_link_check_weights(linker, list, linked->combine,
                                list == linked->draft ? NULL : linked->draft);
    }
    linked->option.group = deem_link_option_group(linker, list, linked->combine);
}

static void link_option_scoring(deem_linker *linker, deem_inheritable_option *linked,
                                const deem_inheritable_option *earlier) {
    const deem_draft *draft = linked->draft;
    if (deem_draft_gives(draft, "require") && earlier) {
        linked->option.gates = earlier->option.gates;
        linked->option.gate_count = earlier->option.gate_count;
        linked->gates_hash = earlier->gates_hash;
        linked->has_costly_gate = earlier->has_costly_gate;
    } else if (deem_draft_gives(draft, "require")) {
        link_option_gates(linker, linked);
    }
    if (deem_draft_gives(draft, "considerations")) {
        linked->list = draft;
    }
    linked->combine = (deem_combine)deem_draft_number(draft, "combine", linked->combine);
    linked->combine_is_unknown =
        deem_draft_is_faulty(draft, "combine") ||
        (linked->combine_is_unknown && !deem_draft_gives(draft, "combine"));
    if (linked->list) {
        link_option_considerations(linker, linked);
    }
    const deem_consideration *group = linked->option.group;
    linked->option.costly = linked->has_costly_gate || (group && group->costly);
}

static void link_option_args(deem_linker *linker, deem_inheritable_option *linked,
                             const deem_inheritable_option *earlier) {
    deem_option *option = &linked->option;
    if (deem_draft_child(linked->draft, DEEM_ELEMENT_ARGS) && earlier) {
        option->args = earlier->option.args;
        option->arg_count = earlier->option.arg_count;
        option->args_hash = earlier->option.args_hash;
    } else if (deem_draft_child(linked->draft, DEEM_ELEMENT_ARGS)) {
        option->args = deem_link_args(linker, linked->draft, &option->arg_count);
        option->args_hash =
            linker->failed ? 0 : deem_fingerprint_args(option->args, option->arg_count);
    }
}

static void link_option_tree(deem_linker *linker, const deem_profile *profile,
                             deem_inheritable_option *linked,
                             const deem_inheritable_option *earlier) {
    deem_option *option = &linked->option;
    if (deem_draft_gives(linked->draft, "behavior")) {
        option->has_behavior = true;
        option->tree = earlier
                           ? earlier->option.tree
                           : deem_link_option_behavior(linker, linked->draft,
                                                       deem_hash_add(profile->hash, option->hash));
    } else if (!option->has_behavior && !linker->failed) {
        option->tree = deem_link_behavior(
            linker, option->blueprint ? option->blueprint->callbacks.name : option->name);
    }
}

/* See `producer` in deem_option. */
static uint32_t number_option_producer(deem_linker *linker, const deem_option *option) {
    uint32_t registered = option->blueprint ? option->blueprint->producer : 0;
    if (registered == 0) {
        return 0;
    }
    uint64_t sharers = deem_hash_add(option->args_hash, option->commit ? option->hash : 0);
    deem_map_value *number = deem_link_slot(linker, DEEM_LINK_PRODUCERS, sharers, registered);
    if (number && number->count == 0) {
        number->count = ++linker->producer_count;
    }
    return number ? (uint32_t)number->count : 0;
}

deem_inheritable_option *deem_link_option(deem_linker *linker, const deem_profile *profile,
                                          const deem_draft *draft,
                                          const deem_inheritable_option *inherited,
                                          const deem_inheritable_option *earlier,
                                          bool lacks_parent) {
    deem_inheritable_option *linked = deem_link_scratch(linker, 1, sizeof *linked);
    if (!linked) {
        return NULL;
    }
    deem_option *option = &linked->option;
    if (inherited) {
        *linked = *inherited;
    } else {
        option->name =
            earlier ? earlier->option.name : deem_link_text(linker, deem_option_draft_name(draft));
        option->hash = option->name ? deem_hash_text(option->name) : 0;
        deem_keys_set_defaults(DEEM_ELEMENT_OPTION, option);
        linked->combine_is_unknown = linked->may_have_claim = lacks_parent;
    }
    linked->draft = draft;
    linked->next_written = NULL;
    option->place = deem_link_place(linker, draft->place);
    deem_link_keys(linker, draft, option);
    link_option_names(linker, draft, option);
    link_option_claim(linker, linked);
    link_option_scoring(linker, linked, earlier);
    link_option_args(linker, linked, earlier);
    link_option_tree(linker, profile, linked, earlier);
    option->producer = number_option_producer(linker, option);
    option->has_is_legal = option->blueprint && option->blueprint->callbacks.is_legal;
    option->has_terms = option->commit || option->rank_formula || option->claim_key;
    return linked;
}
