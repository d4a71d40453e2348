/* Linking one written option, over the one that it inherits. */
#include "base/hash.h"
#include "link/fingerprint.h"
#include "link/linker.h"

enum {
    OPTION_FAILURE_COOLDOWN = 2
};

const char *deem_option_draft_name(const deem_draft *draft) {
    bool is_named =
        deem_draft_gives(draft, DEEM_FIELD_NAME) || deem_draft_doubts(draft, DEEM_FIELD_NAME);
    return deem_draft_text(draft, is_named ? DEEM_FIELD_NAME : DEEM_FIELD_BLUEPRINT);
}

static void link_option_numbers(const deem_draft *draft, deem_option *option) {
    option->weight = deem_draft_float(draft, DEEM_FIELD_WEIGHT, option->weight);
    option->rank = (int32_t)deem_draft_number(draft, DEEM_FIELD_RANK, option->rank);
    option->persistence = deem_draft_float(draft, DEEM_FIELD_PERSISTENCE, option->persistence);
    option->interrupt =
        (deem_interrupt)deem_draft_choice(draft, DEEM_FIELD_INTERRUPT, option->interrupt);
    option->resume = deem_draft_number(draft, DEEM_FIELD_RESUME, option->resume);
    option->resume_bonus = deem_draft_float(draft, DEEM_FIELD_RESUME_BONUS, option->resume_bonus);
    option->cooldown = deem_draft_number(draft, DEEM_FIELD_COOLDOWN, option->cooldown);
    option->failure_cooldown =
        deem_draft_number(draft, DEEM_FIELD_FAILURE_COOLDOWN, option->failure_cooldown);
}

static void link_option_names(deem_linker *linker, const deem_draft *draft, deem_option *option) {
    const deem_setting *blueprint = deem_draft_setting(draft, DEEM_FIELD_BLUEPRINT);
    if (blueprint && deem_link_resolve(linker, DEEM_NAME_BLUEPRINT, blueprint->as.text)) {
        option->blueprint =
            deem_registry_blueprint(linker->host->registry, deem_hash_text(blueprint->as.text));
        option->producer = option->blueprint->producer;
    } else if (blueprint) {
        deem_link_report_unregistered(linker, DEEM_NAME_BLUEPRINT, blueprint->as.text,
                                      blueprint->place);
    }
    const deem_setting *claim = deem_draft_setting(draft, DEEM_FIELD_CLAIM);
    if (claim) {
        const deem_definition *named =
            deem_link_require(linker, DEEM_LINK_CLAIMS, claim->as.text, claim->place);
        option->claim = named ? named->linked : NULL;
    }
}

static void link_option_tree(deem_linker *linker, const deem_profile *profile,
                             const deem_draft *draft, deem_option *option) {
    if (deem_draft_gives(draft, DEEM_FIELD_BEHAVIOR)) {
        option->has_behavior = true;
        option->tree =
            deem_link_option_behavior(linker, draft, deem_hash_add(profile->hash, option->hash));
    } else if (!option->has_behavior && !linker->failed) {
        option->tree = deem_link_behavior(
            linker, option->blueprint ? option->blueprint->callbacks.name : option->name);
    }
}

static void link_option_gates(deem_linker *linker, const deem_draft *draft,
                              deem_heritage *heritage) {
    deem_gate *gates = deem_link_take(linker, draft->extras, sizeof *gates);
    uint32_t count = 0;
    heritage->has_costly_gate = false;
    for (const deem_draft *child = draft->first; gates && child && !deem_link_is_over(linker);
         child = child->next) {
        if (child->element == DEEM_ELEMENT_GATE) {
            gates[count] = deem_link_gate(linker, child);
            const deem_model_input *read = gates[count++].operand.read;
            heritage->has_costly_gate |= read && read->costly;
        }
    }
    heritage->option.gates = gates;
    heritage->option.gate_count = count;
    heritage->gates_hash = deem_fingerprint_gates(gates, count);
}

/* Many heirs may combine one long list anew, so each way of combining it is linked just once. */
static void link_option_list(deem_linker *linker, const deem_draft *draft,
                             deem_heritage *heritage) {
    const deem_draft *list = heritage->list;
    deem_map_value *slot =
        deem_link_slot(linker, DEEM_LINK_OPTION_GROUPS, (uintptr_t)list, heritage->combine);
    if (!slot || slot->constant) {
        heritage->option.group =
            slot ? ((const deem_heritage *)slot->constant)->option.group : NULL;
        return;
    }
    slot->constant = heritage;
    if (!heritage->combine_is_in_doubt) {
        deem_link_check_weights(linker, list, heritage->combine, list == draft ? NULL : draft);
    }
    heritage->option.group = deem_link_option_group(linker, list, heritage->combine);
}

static void link_option_scoring(deem_linker *linker, const deem_draft *draft,
                                deem_heritage *heritage) {
    if (deem_draft_gives(draft, DEEM_FIELD_REQUIRE)) {
        link_option_gates(linker, draft, heritage);
    }
    if (deem_draft_gives(draft, DEEM_FIELD_CONSIDERATIONS)) {
        heritage->list = draft;
    }
    heritage->combine =
        (deem_combine)deem_draft_choice(draft, DEEM_FIELD_COMBINE, heritage->combine);
    heritage->combine_is_in_doubt =
        deem_draft_doubts(draft, DEEM_FIELD_COMBINE) ||
        (heritage->combine_is_in_doubt && !deem_draft_gives(draft, DEEM_FIELD_COMBINE));
    if (heritage->list) {
        link_option_list(linker, draft, heritage);
    }
    const deem_consideration *group = heritage->option.group;
    heritage->option.costly = heritage->has_costly_gate || (group && group->costly);
}

const deem_heritage *deem_link_option(deem_linker *linker, const deem_profile *profile,
                                      const deem_draft *draft, const deem_heritage *inherited,
                                      bool orphan) {
    deem_heritage *heritage = deem_link_borrow(linker, 1, sizeof *heritage);
    if (!heritage) {
        return NULL;
    }
    deem_option *option = &heritage->option;
    if (inherited) {
        *heritage = *inherited;
    } else {
        option->name = deem_link_text(linker, deem_option_draft_name(draft));
        option->hash = option->name ? deem_hash_text(option->name) : 0;
        option->weight = 1;
        option->failure_cooldown = OPTION_FAILURE_COOLDOWN;
        heritage->combine_is_in_doubt = orphan;
    }
    option->place = deem_link_place(linker, draft->place);
    heritage->has_persistence |= deem_draft_gives(draft, DEEM_FIELD_PERSISTENCE);
    link_option_numbers(draft, option);
    link_option_names(linker, draft, option);
    link_option_scoring(linker, draft, heritage);
    link_option_tree(linker, profile, draft, option);
    return heritage;
}
