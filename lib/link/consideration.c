/* Linking considerations and groups. Those that say the same become one, to be scored once. */
#include "link/fingerprint.h"
#include "link/linker.h"

/* A consideration with the uses seen so far, from which its `shared` is worked out. */
typedef struct tracked_consideration {
    deem_consideration consideration;
    bool is_member;
    const deem_profile *profile; /* the last in which it was an option's group */
} tracked_consideration;

static const deem_consideration *link_consideration(deem_linker *linker, const deem_draft *draft,
                                                    const char *name, deem_expanded_size *size);

static bool names_are_equal(const char *one, const char *other) {
    return one && other ? strcmp(one, other) == 0 : one == other;
}

static bool considerations_are_equal(const void *one, const void *other) {
    const deem_consideration *a = one;
    const deem_consideration *b = other;
    bool equal = names_are_equal(a->name, b->name) && a->operand.input == b->operand.input &&
                 a->operand.has_default == b->operand.has_default &&
                 a->operand.fallback == b->operand.fallback && a->range.low == b->range.low &&
                 a->range.high == b->range.high && a->written_curve == b->written_curve &&
                 a->member_count == b->member_count &&
                 deem_keys_are_equal(deem_consideration_element(a), a, b);
    for (uint32_t i = 0; equal && i < a->member_count; i++) {
        equal = a->members[i] == b->members[i] && a->member_weights[i] == b->member_weights[i];
    }
    return equal;
}

/* The link's own view of a consideration that it made. */
static tracked_consideration *tracking_of(deem_linker *linker,
                                          const deem_consideration *consideration) {
    return ((void **)linker->considerations.items)[consideration->index];
}

void deem_link_use_group(deem_linker *linker, const deem_consideration *group,
                         const deem_profile *profile) {
    /* An agent has one profile, so options of different profiles have no score to share. */
    tracked_consideration *tracked = tracking_of(linker, group);
    tracked->consideration.shared |= tracked->is_member || tracked->profile == profile;
    tracked->profile = profile;
}

/* Gives a new group the model's own copies of its lists. */
static void adopt_members(deem_linker *linker, deem_consideration *group) {
    size_t count = group->member_count;
    const deem_consideration **members =
        (const deem_consideration **)deem_link_allocate(linker, count, sizeof(void *));
    float *weights = deem_link_allocate(linker, count, sizeof *weights);
    deem_fold *folds = deem_link_allocate(linker, count, sizeof *folds);
    if (!members || !weights || !folds) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        members[i] = group->members[i];
        weights[i] = group->member_weights[i];
        group->costly |= members[i]->costly;
        group->timed |= members[i]->timed;
        tracked_consideration *member = tracking_of(linker, members[i]);
        member->consideration.shared |= member->is_member || member->profile;
        member->is_member = true;
    }
    deem_folds_init(folds, group->combine, weights, count);
    group->members = members;
    group->member_weights = weights;
    group->folds = folds;
}

/* The model's consideration that is equal to `written`, which is made if there is none yet. */
static const deem_consideration *share_consideration(deem_linker *linker,
                                                     deem_consideration *written) {
    if (linker->failed) {
        return NULL;
    }
    written->hash = deem_fingerprint_consideration(written);
    deem_map_value *slot = deem_link_find_equal(linker, DEEM_LINK_EQUAL_CONSIDERATIONS,
                                                written->hash, written, considerations_are_equal);
    if (!slot || slot->constant) {
        return slot ? slot->constant : NULL;
    }
    tracked_consideration *tracked = deem_link_allocate(linker, 1, sizeof *tracked);
    if (!tracked) {
        return NULL;
    }
    deem_consideration *kept = &tracked->consideration;
    slot->constant = kept;
    *kept = *written;
    kept->index = (uint32_t)linker->considerations.count;
    kept->name = deem_link_text(linker, written->name);
    kept->place = deem_link_place(linker, written->place);
    if (kept->member_count > 0) {
        adopt_members(linker, kept);
    }
    deem_link_list(linker, &linker->considerations, tracked);
    return linker->failed ? NULL : kept;
}

/* A reference has the weight of the definition that it names. */
static float member_weight(const deem_linker *linker, const deem_draft *member) {
    const deem_definition *named =
        member->element == DEEM_ELEMENT_REFERENCE
            ? deem_link_find(linker, DEEM_SECTION_CONSIDERATIONS, member->subject)
            : NULL;
    double unweighted = deem_key_find(DEEM_ELEMENT_CONSIDERATION, "weight")->initial;
    return deem_parameter_of(
        deem_draft_number(named ? named->draft : member, "weight", unweighted));
}

static void report_unused_weight(deem_linker *linker, const deem_draft *member,
                                 deem_combine combine, const deem_draft *inheritor) {
    const char *combined = deem_combine_name(combine);
    if (inheritor) {
        DEEM_LINK_FAULT(linker, deem_draft_place(inheritor, "combine"),
                        "this option inherits considerations with a \"weight\", which \"%s\" "
                        "cannot use; combine by \"mean\" or \"sum\", or list them anew",
                        combined);
    } else if (member->element == DEEM_ELEMENT_REFERENCE) {
        DEEM_LINK_FAULT(linker, member->place,
                        "the consideration \"%s\" has a \"weight\", which \"%s\" cannot use; set "
                        "\"combine\" to \"mean\" or \"sum\", or remove the weight",
                        member->subject, combined);
    } else {
        DEEM_LINK_FAULT(linker, deem_draft_place(member, "weight"),
                        "a consideration's \"weight\" has no use under \"%s\"; set \"combine\" to "
                        "\"mean\" or \"sum\", or remove the weight",
                        combined);
    }
}

void deem_link_check_weights(deem_linker *linker, const deem_draft *group, deem_combine combine,
                             const deem_draft *inheritor) {
    if (combine == DEEM_COMBINE_MEAN || combine == DEEM_COMBINE_SUM) {
        return;
    }
    for (const deem_draft *member = group->first; member; member = member->next) {
        if (deem_element_is_member(member->element) && member_weight(linker, member) != 1) {
            report_unused_weight(linker, member, combine, inheritor);
            if (inheritor || deem_link_is_over(linker)) {
                return;
            }
        }
    }
}

static const deem_consideration *link_member(deem_linker *linker, const deem_draft *member,
                                             deem_expanded_size *size) {
    if (member->element != DEEM_ELEMENT_REFERENCE) {
        return link_consideration(linker, member, NULL, size);
    }
    const deem_definition *named =
        deem_link_require(linker, DEEM_SECTION_CONSIDERATIONS, member->subject, member->place);
    *size = named ? named->size : (deem_expanded_size){0};
    return named ? named->linked : NULL;
}

static void check_group_size(deem_linker *linker, const deem_draft *group,
                             deem_expanded_size *size) {
    bool too_many = size->count > DEEM_MAX_MEMBERS;
    if (too_many || size->depth > DEEM_MAX_CONSIDERATION_DEPTH) {
        DEEM_LINK_FAULT(linker, group->place,
                        "%s has more than %d %s, which is the limit, once the considerations that "
                        "it names are counted in; use fewer",
                        deem_element_rule_of(group->element)->phrase,
                        too_many ? DEEM_MAX_MEMBERS : DEEM_MAX_CONSIDERATION_DEPTH,
                        too_many ? "members" : "levels");
        size->over = true;
    }
}

static void link_members(deem_linker *linker, const deem_draft *draft, deem_consideration *group,
                         deem_expanded_size *size) {
    const deem_consideration **members =
        (const deem_consideration **)deem_link_scratch(linker, draft->size, sizeof(void *));
    float *weights = deem_link_scratch(linker, draft->size, sizeof *weights);
    if (!members || !weights) {
        return;
    }
    for (const deem_draft *child = draft->first; child && !deem_link_is_over(linker);
         child = child->next) {
        if (deem_element_is_member(child->element)) {
            deem_expanded_size part;
            members[group->member_count] = link_member(linker, child, &part);
            weights[group->member_count++] = member_weight(linker, child);
            deem_expanded_size_add(size, part);
            size->count++;
        }
    }
    group->members = members;
    group->member_weights = weights;
    if (!size->over) {
        check_group_size(linker, draft, size);
    }
}

static void link_single(deem_linker *linker, const deem_draft *draft, deem_consideration *written) {
    const deem_setting *range = deem_draft_setting(draft, "range");
    if (range) {
        written->range = (deem_range){deem_written_float(&range->value, 0),
                                      deem_written_float(&range->value, 1)};
    }
    written->operand = deem_link_operand(linker, draft);
    const deem_model_input *read = written->operand.input;
    if (read) {
        written->costly = read->costly;
        written->timed = read->scope == DEEM_SCOPE_OPTION;
    }
}

/* `name` is used if the draft has no "name" of its own. */
static const deem_consideration *link_consideration(deem_linker *linker, const deem_draft *draft,
                                                    const char *name, deem_expanded_size *size) {
    const char *own_name = deem_draft_text(draft, "name");
    deem_consideration written = {
        .name = own_name ? own_name : name, .place = draft->place, .range = {0, 1}};
    *size = (deem_expanded_size){.depth = 1};
    deem_keys_set_defaults(draft->element, &written);
    deem_link_keys(linker, draft, &written);
    if (draft->element == DEEM_ELEMENT_GROUP) {
        if (!deem_draft_is_faulty(draft, "combine")) {
            deem_link_check_weights(linker, draft, written.combine, NULL);
        }
        link_members(linker, draft, &written, size);
    } else {
        link_single(linker, draft, &written);
    }
    written.written_curve = deem_link_curve_of(linker, draft);
    if (written.written_curve) {
        written.curve = written.written_curve->curve;
        written.curve_name = written.written_curve->name;
    }
    const deem_consideration *linked = share_consideration(linker, &written);
    deem_link_note_origin(linker, draft, linked);
    return linked;
}

void deem_link_named_consideration(deem_linker *linker, deem_definition *definition) {
    const deem_consideration *linked =
        link_consideration(linker, definition->draft, definition->name, &definition->size);
    definition->linked = linked;
    if (linked) {
        deem_link_fingerprint(linker, DEEM_SECTION_CONSIDERATIONS, definition->name, linked->hash);
    }
}

const deem_consideration *deem_link_option_group(deem_linker *linker, const deem_draft *option,
                                                 deem_combine combine) {
    if (option->size == 0) {
        return NULL;
    }
    deem_consideration written = {.place = option->place, .range = {0, 1}, .combine = combine};
    deem_expanded_size size = {.depth = 1};
    link_members(linker, option, &written, &size);
    return share_consideration(linker, &written);
}
