/* Which element may go inside which, and how many. */
#include "model/tree.h"
#include "source/builder.h"

static bool is_definable(deem_element element) {
    return element <= DEEM_ELEMENT_GROUP;
}

/* How many nodes an element holds at most. */
static uint32_t room_for_nodes(deem_element element) {
    switch (element) {
    case DEEM_ELEMENT_SEQUENCE:
    case DEEM_ELEMENT_SELECTOR:
    case DEEM_ELEMENT_PARALLEL:
    case DEEM_ELEMENT_TOGETHER:
    case DEEM_ELEMENT_PING_PONG:
        return UINT32_MAX;
    case DEEM_ELEMENT_IF:
        return 3;
    case DEEM_ELEMENT_TREE:
    case DEEM_ELEMENT_OPTION:
    case DEEM_ELEMENT_NOT:
    case DEEM_ELEMENT_REPEAT:
    case DEEM_ELEMENT_RETRY:
    case DEEM_ELEMENT_TIMEOUT:
    case DEEM_ELEMENT_COOLDOWN:
        return 1;
    default:
        return 0;
    }
}

static bool may_nest(deem_element parent, deem_element child) {
    switch (child) {
    case DEEM_ELEMENT_CURVE:
        return parent == DEEM_ELEMENT_CONSIDERATION || parent == DEEM_ELEMENT_GROUP;
    case DEEM_ELEMENT_CONSIDERATION:
    case DEEM_ELEMENT_GROUP:
    case DEEM_ELEMENT_REFERENCE:
        return parent == DEEM_ELEMENT_GROUP || parent == DEEM_ELEMENT_OPTION;
    case DEEM_ELEMENT_OPTION:
        return parent == DEEM_ELEMENT_PROFILE;
    case DEEM_ELEMENT_GATE:
        return parent == DEEM_ELEMENT_OPTION;
    case DEEM_ELEMENT_POINT:
        return parent == DEEM_ELEMENT_CURVE;
    case DEEM_ELEMENT_ARGS:
        return parent == DEEM_ELEMENT_DO;
    default:
        return deem_element_is_node(child) && room_for_nodes(parent) > 0;
    }
}

static const char *home_of_element(deem_element element) {
    switch (element) {
    case DEEM_ELEMENT_CURVE:
        return "at the top level, or in a consideration or a group";
    case DEEM_ELEMENT_CONSIDERATION:
    case DEEM_ELEMENT_GROUP:
        return "at the top level, or in an option or a group";
    case DEEM_ELEMENT_REFERENCE:
        return "in an option or a group";
    case DEEM_ELEMENT_OPTION:
        return "in a profile";
    case DEEM_ELEMENT_GATE:
        return "in an option";
    case DEEM_ELEMENT_POINT:
        return "in a curve";
    case DEEM_ELEMENT_ARGS:
        return "in a \"do\"";
    default:
        return deem_element_is_node(element) ? "in a tree, an option, or a node that has children"
                                             : "at the top level";
    }
}

static bool is_well_nested(deem_source *source, deem_element element) {
    const deem_draft *parent = source->open;
    if (!deem_keys_of(element)) {
        DEEM_SOURCE_FAULT(source, "there is no element number %d; pass a DEEM_ELEMENT_ constant",
                          (int)element);
        return false;
    }
    if (parent ? may_nest(parent->element, element) : is_definable(element)) {
        return true;
    }
    DEEM_SOURCE_FAULT(source, "%s cannot go %s%s; it belongs %s, so check each deem_source_end()",
                      deem_element_phrase(element), parent ? "in " : "at the top level",
                      parent ? deem_element_phrase(parent->element) : "", home_of_element(element));
    return false;
}

/* Counts one more. The first that is too many is reported, and the rest are just refused. */
static bool count_up_to(deem_source *source, uint32_t *count, uint32_t most, const char *whole,
                        const char *parts) {
    if (*count == most) {
        DEEM_SOURCE_FAULT(source, "%s has more than %u %s, which is the limit; use fewer", whole,
                          (unsigned)most, parts);
    }
    if (*count <= most) {
        ++*count;
    }
    return *count <= most;
}

static bool has_level_to_spare(deem_source *source, unsigned most, const char *whole) {
    if (source->open->level < most) {
        return true;
    }
    DEEM_SOURCE_FAULT(source, "%s is more than %u levels deep, which is the limit; flatten it",
                      whole, most);
    return false;
}

/* For a child that stands for a key which its parent may give just once. */
static bool admit_as_key(deem_source *source, const char *key) {
    deem_draft *parent = source->open;
    deem_field field = deem_key_find(parent->element, key)->field;
    if (deem_draft_gives(parent, field)) {
        DEEM_SOURCE_FAULT(source, "\"%s\" is given twice; remove one", key);
        return false;
    }
    parent->given |= deem_field_bit(field);
    return true;
}

static bool admit_node(deem_source *source) {
    deem_draft *parent = source->open;
    if (parent->element == DEEM_ELEMENT_OPTION) {
        source->nodes = 1;
        return admit_as_key(source, "behavior");
    }
    if (parent->size == room_for_nodes(parent->element)) {
        DEEM_SOURCE_FAULT(source, "%s holds just %s; put several in a \"sequence\"",
                          deem_element_phrase(parent->element),
                          parent->size == 1 ? "one node" : "its test, \"then\" and \"else\"");
        return false;
    }
    if (!deem_element_is_node(parent->element)) {
        source->nodes = 0;
    } else if (!has_level_to_spare(source, DEEM_MAX_TREE_DEPTH, "this tree")) {
        return false;
    }
    if (!count_up_to(source, &source->nodes, DEEM_MAX_TREE_NODES, "this tree", "nodes")) {
        return false;
    }
    parent->size++;
    return true;
}

static bool admit_member(deem_source *source) {
    deem_draft *parent = source->open;
    const char *whole = "this list of considerations";
    if (parent->level == 1 && parent->size == 0) {
        source->members = 0;
    }
    if (!has_level_to_spare(source, DEEM_MAX_CONSIDERATION_DEPTH, whole) ||
        !count_up_to(source, &source->members, DEEM_MAX_MEMBERS, whole, "members")) {
        return false;
    }
    parent->given |= deem_field_bit(DEEM_FIELD_CONSIDERATIONS);
    parent->size++;
    return true;
}

static bool admit_child(deem_source *source, deem_element element) {
    deem_draft *parent = source->open;
    switch (element) {
    case DEEM_ELEMENT_CURVE:
        return admit_as_key(source, "curve");
    case DEEM_ELEMENT_ARGS:
        return admit_as_key(source, "args");
    case DEEM_ELEMENT_OPTION:
        parent->given |= deem_field_bit(DEEM_FIELD_OPTIONS);
        return count_up_to(source, &parent->size, DEEM_MAX_OPTIONS, "this profile", "options");
    case DEEM_ELEMENT_POINT:
        parent->given |= deem_field_bit(DEEM_FIELD_POINTS);
        return count_up_to(source, &parent->size, DEEM_MAX_POINTS, "this curve", "points");
    case DEEM_ELEMENT_GATE:
        parent->given |= deem_field_bit(DEEM_FIELD_REQUIRE);
        parent->extras++;
        return true;
    default:
        return deem_element_is_node(element) ? admit_node(source) : admit_member(source);
    }
}

bool deem_source_admit(deem_source *source, deem_element element) {
    bool well_nested = is_well_nested(source, element);
    if (well_nested && (!source->open || admit_child(source, element))) {
        return true;
    }
    /* It may have been meant to define a name that is used elsewhere. */
    source->incomplete |= !well_nested && is_definable(element);
    if (source->open) {
        source->open->broken = true;
    }
    return false;
}
