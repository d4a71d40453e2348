/* Linking a profile. It starts as a copy of its first parent. Then each other ancestor that this
   parent lacks is applied to it, after its own parents, and last of all the profile's own keys. */
#include "base/hash.h"
#include "link/fingerprint.h"
#include "link/linker.h"

typedef struct linked_profile {
    deem_profile *profile;
    const deem_draft *draft;
    struct linked_profile **parents;
    const deem_inheritable_option **inheritable;  /* one for each option */
    const deem_inheritable_option *first_written; /* of those that it writes itself */
    bool has_cutoff;
    bool select_is_unknown;
    bool lacks_parent; /* what it extends, however far back, could not be linked */

    /* The walk over the ancestors of a later profile keeps its stack here. */
    const struct linked_profile *visited_for;
    struct linked_profile *child;
    uint32_t next_parent;
} linked_profile;

/* Counts work against the limit of options, and says whether that is still kept. */
static bool count_inherited(deem_linker *linker, const deem_draft *draft, size_t count) {
    if (linker->option_count > DEEM_MAX_MODEL_OPTIONS) {
        return false;
    }
    linker->option_count += count;
    if (linker->option_count > DEEM_MAX_MODEL_OPTIONS) {
        DEEM_LINK_FAULT(linker, draft->place,
                        "with this one, the profiles have more than %d options in all, which is "
                        "the limit, counting those that they inherit; use fewer",
                        DEEM_MAX_MODEL_OPTIONS);
    }
    return linker->option_count <= DEEM_MAX_MODEL_OPTIONS;
}

static void add_parent(deem_linker *linker, linked_profile *linked, const deem_profile **parents,
                       const char *name, deem_place place) {
    const deem_definition *named = deem_link_require(linker, DEEM_SECTION_PROFILES, name, place);
    linked_profile *parent = named ? named->linked_profile : NULL;
    linked->lacks_parent |= !parent || parent->lacks_parent;
    if (parent) {
        parents[linked->profile->parent_count] = parent->profile;
        linked->parents[linked->profile->parent_count++] = parent;
    }
}

static void link_parents(deem_linker *linker, linked_profile *linked) {
    const deem_draft *draft = linked->draft;
    const deem_setting *only = deem_draft_setting(draft, "extends");
    size_t count = deem_draft_count(draft, DEEM_ELEMENT_PARENT) + (only && only->value.text);
    linked->lacks_parent = draft->broken || deem_draft_is_faulty(draft, "extends");
    linked->parents = (linked_profile **)deem_link_scratch(linker, count, sizeof(void *));
    const deem_profile **parents =
        (const deem_profile **)deem_link_allocate(linker, count, sizeof(void *));
    linked->profile->parents = parents;
    if (!parents || !linked->parents) {
        return;
    }
    if (only && only->value.text) {
        add_parent(linker, linked, parents, only->value.text, only->place);
    }
    for (const deem_draft *child = draft->first; child; child = child->next) {
        if (child->element == DEEM_ELEMENT_PARENT) {
            add_parent(linker, linked, parents, child->subject, child->place);
        }
    }
}

/* These keys depend on "select", which may be inherited, so the builder could not check them. */
static void check_selection(deem_linker *linker, linked_profile *linked) {
    const deem_draft *draft = linked->draft;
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

/* The entry of `linker->options` for an option of this name, which holds NULL if it is new. */
static const deem_inheritable_option **
option_entry(deem_linker *linker, const linked_profile *linked, const char *name) {
    const deem_profile *profile = linked->profile;
    uint64_t hash = name ? deem_hash_text(name) : 0;
    const deem_option *inherited = name && profile->option_count > 0
                                       ? deem_model_option(linker->model, profile->parents[0], hash)
                                       : NULL;
    size_t index = inherited ? inherited->index : linker->options.count;
    deem_map_value *added = name && !inherited
                                ? deem_link_slot(linker, DEEM_LINK_ADDED_OPTIONS, hash,
                                                 (uint32_t)(profile - linker->model->profiles))
                                : NULL;
    if (added) {
        added->count = added->count > 0 ? added->count : index + 1;
        index = added->count - 1;
    }
    if (index == linker->options.count) {
        deem_link_list(linker, &linker->options, NULL);
    }
    return deem_link_is_over(linker)
               ? NULL
               : (const deem_inheritable_option **)linker->options.items + index;
}

/* Applies a written option to the profile. `earlier` is as for deem_link_option(). */
static deem_inheritable_option *apply_option(deem_linker *linker, const linked_profile *linked,
                                             const deem_draft *draft,
                                             const deem_inheritable_option *earlier) {
    const char *name = deem_option_draft_name(draft);
    const deem_inheritable_option **entry = option_entry(linker, linked, name);
    const deem_inheritable_option *known = entry ? *entry : NULL;
    bool collides = known && name && known->option.name && strcmp(known->option.name, name) != 0;
    if (collides) {
        deem_link_report_collision(linker, name, known->option.name, draft->place);
    } else if (known && known->draft->parent == draft->parent) {
        DEEM_LINK_FAULT(linker, draft->place,
                        "this profile has an option \"%s\" already, at line %u; give each a "
                        "\"name\" of its own",
                        name, (unsigned)known->option.place.line);
        collides = true;
    }
    deem_inheritable_option *applied =
        entry ? deem_link_option(linker, linked->profile, draft, collides ? NULL : known, earlier,
                                 linked->lacks_parent)
              : NULL;
    if (!applied || collides) {
        return NULL;
    }
    *entry = applied;
    return applied;
}

static void apply_ancestor(deem_linker *linker, linked_profile *linked,
                           const linked_profile *ancestor) {
    deem_link_keys(linker, ancestor->draft, linked->profile);
    for (const deem_inheritable_option *written = ancestor->first_written;
         written && count_inherited(linker, linked->draft, 1); written = written->next_written) {
        apply_option(linker, linked, written->draft, written);
    }
}

/* Visits a parent and its ancestors, each once and after its own parents. The chain may be as long
   as a file, so this does not recurse. */
static void visit_ancestors(deem_linker *linker, linked_profile *linked, linked_profile *parent,
                            bool applies) {
    linked_profile *top = NULL;
    for (linked_profile *next = parent;
         (next || top) && count_inherited(linker, linked->draft, next != NULL);) {
        if (next && next->visited_for != linked) {
            next->visited_for = linked;
            next->child = top;
            next->next_parent = 0;
            top = next;
        } else if (!next) {
            if (applies) {
                apply_ancestor(linker, linked, top);
            }
            top = top->child;
        }
        next = top && top->next_parent < top->profile->parent_count
                   ? top->parents[top->next_parent++]
                   : NULL;
    }
}

static void inherit_from_parents(deem_linker *linker, linked_profile *linked) {
    deem_profile *profile = linked->profile;
    linked->lacks_parent |=
        profile->parent_count > 0 && linker->option_count > DEEM_MAX_MODEL_OPTIONS;
    if (profile->parent_count == 0 || linker->option_count > DEEM_MAX_MODEL_OPTIONS) {
        return;
    }
    const linked_profile *first = linked->parents[0];
    deem_keys_copy(DEEM_ELEMENT_PROFILE, profile, first->profile);
    profile->option_count = first->profile->option_count;
    for (uint32_t i = 0; i < profile->option_count; i++) {
        deem_link_list(linker, &linker->options, first->inheritable[i]);
    }
    for (uint32_t i = 0; i < profile->parent_count && !deem_link_is_over(linker); i++) {
        linked->has_cutoff |= linked->parents[i]->has_cutoff;
        linked->select_is_unknown |= linked->parents[i]->select_is_unknown;
        if (profile->parent_count > 1) {
            visit_ancestors(linker, linked, linked->parents[i], i > 0);
        }
    }
}

/* Gives the profile its own copies of the options that were gathered, or none past a limit. */
static void place_options(deem_linker *linker, linked_profile *linked) {
    deem_profile *profile = linked->profile;
    size_t count = linker->options.count;
    profile->option_count = 0;
    if (count > DEEM_MAX_OPTIONS) {
        DEEM_LINK_FAULT(linker, linked->draft->place,
                        "this profile has more than %d options, which is the limit, with those "
                        "that it inherits; use fewer",
                        DEEM_MAX_OPTIONS);
    }
    if (!count_inherited(linker, linked->draft, count) || count > DEEM_MAX_OPTIONS) {
        linked->lacks_parent = true;
        return;
    }
    deem_option *options = deem_link_allocate(linker, count, sizeof *options);
    profile->options = options;
    linked->inheritable =
        (const deem_inheritable_option **)deem_link_scratch(linker, count, sizeof(void *));
    const deem_key_rule *persistence = deem_key_find(DEEM_ELEMENT_OPTION, "persistence");
    uint64_t section = DEEM_MODEL_OPTIONS + (uint64_t)(profile - linker->model->profiles);
    for (uint32_t i = 0; i < count && !deem_link_is_over(linker); i++) {
        const deem_inheritable_option *each =
            ((const deem_inheritable_option **)linker->options.items)[i];
        linked->inheritable[profile->option_count++] = each;
        options[i] = each->option;
        options[i].index = i;
        if (deem_key_is_default(persistence, &options[i])) {
            options[i].persistence = profile->persistence;
        }
        if (options[i].name) {
            deem_link_publish(linker, options[i].hash, section, &options[i]);
        }
        if (each->draft->parent == linked->draft) {
            deem_link_note_origin(linker, each->draft, &options[i]);
        }
    }
}

static void publish_profile(deem_linker *linker, const linked_profile *linked) {
    deem_profile *profile = linked->profile;
    uint64_t hash = deem_fingerprint_profile(profile);
    for (uint32_t i = 0; i < profile->option_count; i++) {
        const deem_option *option = &profile->options[i];
        const deem_inheritable_option *written = linked->inheritable[i];
        if (option->group) {
            deem_link_use_group(linker, option->group, profile);
        }
        hash = deem_hash_add(hash, deem_fingerprint_option(option, written->gates_hash));
    }
    profile->written_hash = hash;
    deem_link_fingerprint(linker, DEEM_SECTION_PROFILES, profile->name, hash);
    deem_link_publish(linker, profile->hash, DEEM_MODEL_PROFILES, profile);
}

void deem_link_profile(deem_linker *linker, deem_definition *definition) {
    const deem_draft *draft = definition->draft;
    deem_profile *profile = &linker->model->profiles[definition->index];
    linked_profile *linked = deem_link_scratch(linker, 1, sizeof *linked);
    if (!linked) {
        return;
    }
    *linked = (linked_profile){.profile = profile, .draft = draft};
    profile->place = deem_link_place(linker, draft->place);
    deem_keys_set_defaults(DEEM_ELEMENT_PROFILE, profile);
    linker->options.count = 0;
    link_parents(linker, linked);
    inherit_from_parents(linker, linked);

    deem_link_keys(linker, draft, profile);
    deem_link_note_origin(linker, draft, profile);
    check_selection(linker, linked);
    const deem_inheritable_option **end = &linked->first_written;
    for (const deem_draft *child = draft->first; child && !deem_link_is_over(linker);
         child = child->next) {
        deem_inheritable_option *written = child->element == DEEM_ELEMENT_OPTION
                                               ? apply_option(linker, linked, child, NULL)
                                               : NULL;
        if (written) {
            *end = written;
            end = &written->next_written;
        }
    }
    place_options(linker, linked);
    definition->linked_profile = linked;
    if (!linker->failed) {
        publish_profile(linker, linked);
    }
}

void deem_link_name_profiles(deem_linker *linker) {
    deem_model *model = linker->model;
    model->profile_count = linker->definitions[DEEM_SECTION_PROFILES].count;
    model->profiles = deem_link_allocate(linker, model->profile_count, sizeof *model->profiles);
    const deem_definition *each = linker->definitions[DEEM_SECTION_PROFILES].first;
    for (; each && model->profiles; each = each->next) {
        model->profiles[each->index].name = each->name;
        model->profiles[each->index].hash = each->name ? deem_hash_text(each->name) : 0;
    }
}

const deem_profile *deem_link_inner_profile(deem_linker *linker, const char *name,
                                            deem_place place) {
    const deem_definition *named = deem_link_require(linker, DEEM_SECTION_PROFILES, name, place);
    linker->has_inner_profiles = true;
    return named && linker->model->profiles ? &linker->model->profiles[named->index] : NULL;
}
