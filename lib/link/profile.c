/* Linking a profile, over the one that it extends. */
#include "base/hash.h"
#include "link/fingerprint.h"
#include "link/linker.h"

typedef struct linked_profile {
    deem_profile *profile;
    const deem_heritage **heritages; /* one for each option */
    bool has_cutoff;
    bool select_is_in_doubt;
    bool orphan; /* what it extends, however far back, could not be linked */
} linked_profile;

static const linked_profile *link_parent(deem_linker *linker, const deem_draft *draft) {
    const deem_definition *named =
        deem_link_require(linker, DEEM_LINK_PROFILES, deem_draft_text(draft, DEEM_FIELD_EXTENDS),
                          deem_draft_place(draft, DEEM_FIELD_EXTENDS));
    return named ? named->linked : NULL;
}

static void refuse_unless_weighted(deem_linker *linker, const deem_draft *draft, const char *key) {
    const deem_setting *setting =
        deem_draft_setting(draft, deem_key_find(DEEM_ELEMENT_PROFILE, key)->field);
    if (setting) {
        DEEM_LINK_FAULT(linker, setting->place,
                        "\"%s\" only applies to weighted selection; add \"select\": \"weighted\", "
                        "or remove it",
                        key);
    }
}

static void link_selection(deem_linker *linker, const deem_draft *draft, linked_profile *linked) {
    deem_profile *profile = linked->profile;
    profile->weighted = deem_draft_choice(draft, DEEM_FIELD_SELECT, profile->weighted) != 0;
    profile->cutoff = deem_draft_float(draft, DEEM_FIELD_CUTOFF, profile->cutoff);
    profile->top = (uint32_t)deem_draft_number(draft, DEEM_FIELD_TOP, profile->top);
    linked->has_cutoff |= !deem_draft_lacks(draft, DEEM_FIELD_CUTOFF);
    linked->select_is_in_doubt |= linked->orphan || deem_draft_doubts(draft, DEEM_FIELD_SELECT);
    if (linked->select_is_in_doubt) {
        return;
    }
    if (!profile->weighted) {
        refuse_unless_weighted(linker, draft, "cutoff");
        refuse_unless_weighted(linker, draft, "top");
    } else if (!linked->has_cutoff) {
        DEEM_LINK_FAULT(linker, deem_draft_place(draft, DEEM_FIELD_SELECT),
                        "weighted selection needs a \"cutoff\": the share of the best score, from "
                        "0 to 1, that a candidate must reach");
        linked->has_cutoff = true;
    }
}

static void link_profile_keys(deem_linker *linker, const deem_definition *definition,
                              linked_profile *linked) {
    const deem_draft *draft = definition->draft;
    deem_profile *profile = linked->profile;
    profile->name = definition->name;
    profile->hash = definition->name ? deem_hash_text(definition->name) : 0;
    profile->place = deem_link_place(linker, draft->place);
    profile->persistence = deem_draft_float(draft, DEEM_FIELD_PERSISTENCE, profile->persistence);
    profile->threshold = deem_draft_float(draft, DEEM_FIELD_THRESHOLD, profile->threshold);
    profile->interval = deem_draft_number(draft, DEEM_FIELD_INTERVAL, profile->interval);
    link_selection(linker, draft, linked);
}

/* The parent's option that this draft replaces, if any. */
static const deem_option *replaced_option(const deem_linker *linker, const deem_profile *parent,
                                          const deem_draft *draft) {
    const char *name = deem_option_draft_name(draft);
    const deem_option *option =
        parent && name ? deem_model_option(linker->model, parent, deem_hash_text(name)) : NULL;
    return option && strcmp(option->name, name) == 0 ? option : NULL;
}

/* How many options the profile will have; past a limit, that is reported, and it inherits none. */
static uint32_t count_profile_options(deem_linker *linker, const deem_draft *draft,
                                      linked_profile *linked) {
    deem_profile *profile = linked->profile;
    uint32_t written = 0;
    uint32_t count = profile->option_count;
    for (const deem_draft *child = draft->first; child; child = child->next) {
        written++;
        count += replaced_option(linker, profile->parent, child) ? 0 : 1;
    }
    bool was_over = linker->option_count > DEEM_MAX_MODEL_OPTIONS;
    linker->option_count += was_over ? 0 : count;
    if (count > DEEM_MAX_OPTIONS) {
        DEEM_LINK_FAULT(linker, draft->place,
                        "this profile has more than %d options, which is the limit, with those "
                        "that it inherits; use fewer",
                        DEEM_MAX_OPTIONS);
    } else if (linker->option_count <= DEEM_MAX_MODEL_OPTIONS) {
        return count;
    } else if (!was_over) {
        DEEM_LINK_FAULT(linker, draft->place,
                        "with this one, the profiles have more than %d options in all, which is "
                        "the limit, counting those that they inherit; use fewer",
                        DEEM_MAX_MODEL_OPTIONS);
    }
    profile->parent = NULL;
    profile->option_count = 0;
    linked->orphan = true;
    return written;
}

static void report_repeated_option(deem_linker *linker, const deem_draft *draft, const char *name,
                                   const deem_option *first) {
    if (strcmp(first->name, name) != 0) {
        deem_link_report_collision(linker, name, first->name, draft->place);
        return;
    }
    DEEM_LINK_FAULT(linker, draft->place,
                    "this profile has an option \"%s\" already, at line %u; give each a \"name\" "
                    "of its own",
                    name, (unsigned)first->place.line);
}

/* Makes a heritage the profile's option of that index. */
static void seat_option(deem_linker *linker, linked_profile *linked, deem_option *options,
                        uint32_t index, const deem_heritage *heritage) {
    const deem_profile *profile = linked->profile;
    deem_option *option = &options[index];
    linked->heritages[index] = heritage;
    *option = heritage->option;
    option->index = index;
    if (!heritage->has_persistence) {
        option->persistence = profile->persistence;
    }
    if (option->name) {
        uint64_t section = DEEM_MODEL_OPTIONS + (uint64_t)(profile - linker->model->profiles);
        deem_link_publish(linker, option->hash, section, option);
    }
}

static void link_written_option(deem_linker *linker, const linked_profile *parent,
                                linked_profile *linked, deem_option *options,
                                const deem_draft *draft) {
    deem_profile *profile = linked->profile;
    const deem_option *replaced = replaced_option(linker, profile->parent, draft);
    const deem_heritage *inherited = parent && replaced ? parent->heritages[replaced->index] : NULL;
    const deem_heritage *heritage =
        deem_link_option(linker, profile, draft, inherited, linked->orphan);
    if (!heritage) {
        return;
    }
    const char *name = heritage->option.name;
    const deem_option *seated =
        name ? deem_model_option(linker->model, profile, heritage->option.hash) : NULL;
    if (seated && linked->heritages[seated->index] != inherited) {
        report_repeated_option(linker, draft, name, seated);
    } else {
        seat_option(linker, linked, options, seated ? seated->index : profile->option_count++,
                    heritage);
    }
}

static void link_profile_options(deem_linker *linker, const deem_draft *draft,
                                 const linked_profile *parent, linked_profile *linked) {
    deem_profile *profile = linked->profile;
    uint32_t count = count_profile_options(linker, draft, linked);
    deem_option *options = deem_link_take(linker, count, sizeof *options);
    profile->options = options;
    linked->heritages = (const deem_heritage **)deem_link_borrow(linker, count, sizeof(void *));
    if (!options || !linked->heritages) {
        return;
    }
    for (uint32_t i = 0; parent && i < profile->option_count; i++) {
        seat_option(linker, linked, options, i, parent->heritages[i]);
    }
    for (const deem_draft *child = draft->first; child && !deem_link_is_over(linker);
         child = child->next) {
        link_written_option(linker, parent, linked, options, child);
    }
}

static void publish_profile(deem_linker *linker, const linked_profile *linked) {
    const deem_profile *profile = linked->profile;
    uint64_t hash = deem_fingerprint_profile(profile);
    for (uint32_t i = 0; i < profile->option_count; i++) {
        const deem_option *option = &profile->options[i];
        if (option->group) {
            deem_link_use_group(linker, option->group, profile);
        }
        hash =
            deem_hash_add(hash, deem_fingerprint_option(option, linked->heritages[i]->gates_hash));
    }
    deem_link_fingerprint(linker, DEEM_LINK_PROFILES, profile->name, hash);
    deem_link_publish(linker, profile->hash, DEEM_MODEL_PROFILES, profile);
}

void deem_link_profile(deem_linker *linker, deem_definition *definition) {
    const deem_draft *draft = definition->draft;
    const linked_profile *parent = link_parent(linker, draft);
    linked_profile *linked = deem_link_borrow(linker, 1, sizeof *linked);
    if (!linked) {
        return;
    }
    deem_profile *profile = &linker->model->profiles[definition->index];
    if (parent) {
        *linked = *parent;
        *profile = *parent->profile;
        profile->parent = parent->profile;
    } else {
        profile->top = UINT32_MAX;
        linked->orphan = !deem_draft_lacks(draft, DEEM_FIELD_EXTENDS);
    }
    linked->profile = profile;
    link_profile_keys(linker, definition, linked);
    link_profile_options(linker, draft, parent, linked);
    definition->linked = linked;
    if (!linker->failed) {
        publish_profile(linker, linked);
    }
}
