/* Linking one written option, over the one that it inherits. */
#include "base/hash.h"
#include "link/fingerprint.h"
#include "link/linker.h"

const char *deem_option_draft_name(const deem_draft *draft) {
    bool is_named = deem_draft_gives(draft, "name") || deem_draft_is_faulty(draft, "name");
    return deem_draft_text(draft, is_named ? "name" : "blueprint");
}

static void link_option_names(deem_linker *linker, const deem_draft *draft, deem_option *option) {
    const deem_setting *blueprint = deem_draft_setting(draft, "blueprint");
    if (blueprint && deem_link_resolve(linker, DEEM_NAME_BLUEPRINT, blueprint->value.text)) {
        option->blueprint =
            deem_registry_blueprint(linker->host->registry, deem_hash_text(blueprint->value.text));
        option->producer = option->blueprint->producer;
    } else if (blueprint) {
        deem_link_report_unregistered(linker, DEEM_NAME_BLUEPRINT, blueprint->value.text,
                                      blueprint->place);
    }
    const deem_setting *claim = deem_draft_setting(draft, "claim");
    if (claim) {
        const deem_definition *named =
            deem_link_require(linker, DEEM_SECTION_CLAIMS, claim->value.text, claim->place);
        option->claim = named ? named->linked : NULL;
    }
}

static void link_option_tree(deem_linker *linker, const deem_profile *profile,
                             const deem_draft *draft, deem_option *option) {
    if (deem_draft_gives(draft, "behavior")) {
        option->has_behavior = true;
        option->tree =
            deem_link_option_behavior(linker, draft, deem_hash_add(profile->hash, option->hash));
    } else if (!option->has_behavior && !linker->failed) {
        option->tree = deem_link_behavior(
            linker, option->blueprint ? option->blueprint->callbacks.name : option->name);
    }
}

static void link_option_gates(deem_linker *linker, const deem_draft *draft,
                              deem_inheritable_option *linked) {
    uint32_t count = 0;
    for (const deem_draft *child = draft->first; child; child = child->next) {
        count += child->element == DEEM_ELEMENT_GATE;
    }
    deem_gate *gates = deem_link_allocate(linker, count, sizeof *gates);
    count = 0;
    linked->has_costly_gate = false;
    for (const deem_draft *child = draft->first; gates && child && !deem_link_is_over(linker);
         child = child->next) {
        if (child->element == DEEM_ELEMENT_GATE) {
            deem_gate *gate = &gates[count++];
            deem_keys_set_defaults(DEEM_ELEMENT_GATE, gate);
            deem_link_keys(child, gate);
            deem_link_gate(linker, child, gate);
            deem_link_note_origin(linker, child, gate);
            linked->has_costly_gate |= gate->operand.input && gate->operand.input->costly;
        }
    }
    linked->option.gates = gates;
    linked->option.gate_count = count;
    linked->gates_hash = deem_fingerprint_gates(gates, count);
}

/* Many options may inherit one long list, so each way of combining it is linked just once. */
static void link_option_list(deem_linker *linker, const deem_draft *draft,
                             deem_inheritable_option *linked) {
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
        deem_link_check_weights(linker, list, linked->combine, list == draft ? NULL : draft);
    }
    linked->option.group = deem_link_option_group(linker, list, linked->combine);
}

static void link_option_scoring(deem_linker *linker, const deem_draft *draft,
                                deem_inheritable_option *linked) {
    if (deem_draft_gives(draft, "require")) {
        link_option_gates(linker, draft, linked);
    }
    if (deem_draft_gives(draft, "considerations")) {
        linked->list = draft;
    }
    linked->combine = (deem_combine)deem_draft_number(draft, "combine", linked->combine);
    linked->combine_is_unknown =
        deem_draft_is_faulty(draft, "combine") ||
        (linked->combine_is_unknown && !deem_draft_gives(draft, "combine"));
    if (linked->list) {
        link_option_list(linker, draft, linked);
    }
    const deem_consideration *group = linked->option.group;
    linked->option.costly = linked->has_costly_gate || (group && group->costly);
}

const deem_inheritable_option *deem_link_option(deem_linker *linker, const deem_profile *profile,
                                                const deem_draft *draft,
                                                const deem_inheritable_option *inherited,
                                                bool lacks_parent) {
    deem_inheritable_option *linked = deem_link_scratch(linker, 1, sizeof *linked);
    if (!linked) {
        return NULL;
    }
    deem_option *option = &linked->option;
    if (inherited) {
        *linked = *inherited;
    } else {
        option->name = deem_link_text(linker, deem_option_draft_name(draft));
        option->hash = option->name ? deem_hash_text(option->name) : 0;
        deem_keys_set_defaults(DEEM_ELEMENT_OPTION, option);
        linked->combine_is_unknown = lacks_parent;
    }
    option->place = deem_link_place(linker, draft->place);
    deem_link_keys(draft, option);
    link_option_names(linker, draft, option);
    link_option_scoring(linker, draft, linked);
    link_option_tree(linker, profile, draft, option);
    return linked;
}
