/* Linking a profile, over the one that it extends. */
#include "base/hash.h"
#include "link/fingerprint.h"
#include "link/linker.h"

typedef struct linked_profile {
    deem_profile *profile;
    const deem_inheritable_option **inheritable; /* one for each option */
    bool has_cutoff;
    bool select_is_unknown;
    bool lacks_parent; /* what it extends, however far back, could not be linked */
} linked_profile;

/* These keys depend on "select", which may be inherited, so the builder could not check them. */
static void check_selection(deem_linker *linker, const deem_draft *draft, linked_profile *linked) {
    linked->has_cutoff |= !deem_draft_lacks(draft, "cutoff");
    linked->select_is_unknown |= linked->lacks_parent || deem_draft_is_faulty(draft, "select");
    if (linked->select_is_unknown) {
        return;
    }
    for (const deem_setting *setting = draft->settings; setting; setting = setting->next) {
        if (!deem_key_is_in_mode(setting->key, linked->profile->weighted)) {
            DEEM_LINK_FAULT(linker, setting->place,
                            "\"%s\" only applies to weighted selection; add \"select\": "
                            "\"weighted\", or remove it",
                            setting->name);
        }
    }
    if (linked->profile->weighted && !linked->has_cutoff) {
        DEEM_LINK_FAULT(linker, deem_draft_place(draft, "select"), "%s",
                        deem_key_find(DEEM_ELEMENT_PROFILE, "cutoff")->missing);
        linked->has_cutoff = true;
    }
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
    linked->lacks_parent = true;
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

/* Copies an option into the profile, at that index. */
static void place_option(deem_linker *linker, linked_profile *linked, deem_option *options,
                         uint32_t index, const deem_inheritable_option *written) {
    const deem_profile *profile = linked->profile;
    deem_option *option = &options[index];
    linked->inheritable[index] = written;
    *option = written->option;
    option->index = index;
    if (option->persistence < 0) {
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
    const deem_inheritable_option *inherited =
        parent && replaced ? parent->inheritable[replaced->index] : NULL;
    const deem_inheritable_option *written =
        deem_link_option(linker, profile, draft, inherited, linked->lacks_parent);
    if (!written) {
        return;
    }
    const char *name = written->option.name;
    const deem_option *placed =
        name ? deem_model_option(linker->model, profile, written->option.hash) : NULL;
    if (placed && linked->inheritable[placed->index] != inherited) {
        report_repeated_option(linker, draft, name, placed);
    } else {
        uint32_t index = placed ? placed->index : profile->option_count++;
        place_option(linker, linked, options, index, written);
        deem_link_note_origin(linker, draft, &options[index]);
    }
}

static void link_profile_options(deem_linker *linker, const deem_draft *draft,
                                 const linked_profile *parent, linked_profile *linked) {
    deem_profile *profile = linked->profile;
    uint32_t count = count_profile_options(linker, draft, linked);
    deem_option *options = deem_link_allocate(linker, count, sizeof *options);
    profile->options = options;
    linked->inheritable =
        (const deem_inheritable_option **)deem_link_scratch(linker, count, sizeof(void *));
    if (!options || !linked->inheritable) {
        return;
    }
    for (uint32_t i = 0; parent && i < profile->option_count; i++) {
        place_option(linker, linked, options, i, parent->inheritable[i]);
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
        hash = deem_hash_add(hash,
                             deem_fingerprint_option(option, linked->inheritable[i]->gates_hash));
    }
    deem_link_fingerprint(linker, DEEM_SECTION_PROFILES, profile->name, hash);
    deem_link_publish(linker, profile->hash, DEEM_MODEL_PROFILES, profile);
}

void deem_link_profile(deem_linker *linker, deem_definition *definition) {
    const deem_draft *draft = definition->draft;
    const deem_definition *extended =
        deem_link_require(linker, DEEM_SECTION_PROFILES, deem_draft_text(draft, "extends"),
                          deem_draft_place(draft, "extends"));
    const linked_profile *parent = extended ? extended->linked : NULL;
    linked_profile *linked = deem_link_scratch(linker, 1, sizeof *linked);
    if (!linked) {
        return;
    }
    deem_profile *profile = &linker->model->profiles[definition->index];
    if (parent) {
        *linked = *parent;
        *profile = *parent->profile;
        profile->parent = parent->profile;
    } else {
        deem_keys_set_defaults(DEEM_ELEMENT_PROFILE, profile);
        linked->lacks_parent = !deem_draft_lacks(draft, "extends");
    }
    linked->profile = profile;
    profile->name = definition->name;
    profile->hash = definition->name ? deem_hash_text(definition->name) : 0;
    profile->place = deem_link_place(linker, draft->place);
    deem_link_keys(draft, profile);
    deem_link_note_origin(linker, draft, profile);
    check_selection(linker, draft, linked);
    link_profile_options(linker, draft, parent, linked);
    definition->linked = linked;
    if (!linker->failed) {
        publish_profile(linker, linked);
    }
}
