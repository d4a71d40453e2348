/* The calls that fill a source: opening and closing elements, and setting their keys. */
#include "source/builder.h"

#include "source/checks.h"

/* Counts a call. False if there is no source, or no point in going on with it. */
static bool accept_source_call(deem_source *source) {
    if (!source || deem_faults_are_full(&source->faults)) {
        return false;
    }
    source->calls++;
    if (!source->located) {
        source->place = (deem_place){source->name, source->calls, 1};
    }
    return true;
}

void deem_source_mark_faulty(deem_source *source, const char *name) {
    deem_draft *draft = source->skipped > 0 ? NULL : source->open;
    if (draft) {
        const deem_key_rule *key = name ? deem_key_find(draft->element, name) : NULL;
        draft->faulty |= key ? deem_key_bit(draft->element, key) : 0;
        draft->broken |= !key || key->type == DEEM_KEY_CHILD;
    }
}

/* Notes that the open element gives a key. False, after a fault, if it may not do so again. */
static bool give_key(deem_source *source, const deem_key_rule *key, bool may_repeat) {
    uint32_t bit = deem_key_bit(source->open->element, key);
    if ((source->open->given & bit) && !may_repeat) {
        DEEM_SOURCE_FAULT(source, "%s is given twice; remove one", deem_key_label(key).text);
        return false;
    }
    source->open->given |= bit;
    return true;
}

/* Copies a sound value into the open element. */
static void add_setting(deem_source *source, const deem_key_rule *key, const char *name,
                        deem_written value) {
    bool is_choice = key && key->choices;
    deem_setting *setting = deem_source_take(source, sizeof *setting);
    deem_written_number *numbers =
        deem_source_take(source, (value.count + is_choice) * sizeof *numbers);
    const char *text =
        value.notation == DEEM_WRITTEN_STRING ? deem_source_keep_text(source, value.text) : NULL;
    if (!setting || !numbers || source->faults.out_of_memory) {
        return;
    }
    for (size_t i = 0; i < value.count; i++) {
        numbers[i] = value.numbers[i];
        numbers[i].value += 0.0; /* turns -0 into 0, so that equal models hash alike */
    }
    if (is_choice) {
        numbers[value.count++] =
            (deem_written_number){.value = deem_choice_number(key, value.text)};
    }
    *setting = (deem_setting){
        NULL, key, name, source->place, {value.notation, text, value.count, numbers}};
    deem_draft *draft = source->open;
    *(draft->settings ? &draft->last_setting->next : &draft->settings) = setting;
    draft->last_setting = setting;
}

static void set_known_key(deem_source *source, const deem_key_rule *key, deem_written value) {
    deem_written_number numbers[DEEM_MOST_LISTED_NUMBERS];
    value = deem_forgive_rounding(key, value, numbers);
    if (!give_key(source, key, false) || !deem_check_value(source, key, &value)) {
        deem_source_mark_faulty(source, key->name);
    } else if (key->type != DEEM_KEY_TEXT) {
        add_setting(source, key, key->name, value);
    }
}

static void set_argument(deem_source *source, const char *name, deem_written value) {
    /* The name is noted for the node, since a key may not be in both its "args" and its "bind". */
    deem_map_value *earlier = deem_check_argument(source, name, &value)
                                  ? deem_source_name_entry(source, name, source->open->parent)
                                  : NULL;
    if (earlier && earlier->constant && strcmp(earlier->constant, name) == 0) {
        DEEM_SOURCE_FAULT(source, "the argument \"%s\" is given twice%s; remove one", name,
                          deem_draft_setting(source->open, name) ? ""
                                                                 : ", in \"args\" and in \"bind\"");
    } else if (earlier) {
        earlier->constant = deem_source_keep_text(source, name);
        add_setting(source, NULL, earlier->constant, value);
        source->open->size++;
    }
}

static void report_unknown_key(deem_source *source, const char *name) {
    const deem_element_rule *rule = deem_element_rule_of(source->open->element);
    const char *known[DEEM_MOST_KEYS + 1] = {0};
    for (size_t i = 0; rule->keys[i].name; i++) {
        known[i] = rule->keys[i].name;
    }
    const char *nearest = deem_nearest_of(name, known);
    deem_words all = deem_words_of("it takes %s", deem_words_list(known, " and ").text);
    DEEM_SOURCE_FAULT(source, "unknown key %s in %s; %s", deem_words_quoted(name).text,
                      rule->phrase, deem_words_suggest(nearest, all.text).text);
    if (nearest) {
        deem_source_mark_faulty(source, nearest);
    }
}

void deem_source_set(deem_source *source, const char *name, deem_written value) {
    if (!accept_source_call(source) || source->skipped > 0) {
        return;
    }
    const deem_key_rule *key =
        name && source->open ? deem_key_find(source->open->element, name) : NULL;
    if (key) {
        set_known_key(source, key, value);
    } else if (!name) {
        DEEM_SOURCE_FAULT(source, "a key is NULL; pass its name, as a model file spells it");
        deem_source_mark_faulty(source, NULL);
    } else if (!source->open) {
        DEEM_SOURCE_FAULT(source, "%s is set outside any element; call deem_source_begin() first",
                          deem_words_quoted(name).text);
    } else if (deem_element_has_own_keys(source->open->element)) {
        set_argument(source, name, value);
    } else {
        report_unknown_key(source, name);
    }
}

static const deem_written written_null_pointer = {DEEM_WRITTEN_NULL, .text = "NULL"};

void deem_source_set_bool(deem_source *source, const char *key, bool value) {
    DEEM_FLOAT_SCOPE;
    deem_written_number number = {.value = value};
    deem_source_set(source, key, (deem_written){DEEM_WRITTEN_BOOL, NULL, 1, &number});
}

void deem_source_set_number(deem_source *source, const char *key, double value) {
    DEEM_FLOAT_SCOPE;
    deem_written_number number = {.value = value};
    deem_source_set(source, key, (deem_written){DEEM_WRITTEN_NUMBER, NULL, 1, &number});
}

void deem_source_set_numbers(deem_source *source, const char *key, const double *values,
                             size_t count) {
    DEEM_FLOAT_SCOPE;
    deem_written_number numbers[DEEM_MOST_LISTED_NUMBERS] = {0};
    for (size_t i = 0; values && i < count && i < DEEM_MOST_LISTED_NUMBERS; i++) {
        numbers[i].value = values[i];
    }
    deem_written list = {DEEM_WRITTEN_LIST, NULL, count, numbers};
    deem_source_set(source, key, values || count == 0 ? list : written_null_pointer);
}

void deem_source_set_string(deem_source *source, const char *key, const char *value) {
    DEEM_FLOAT_SCOPE;
    deem_written string = {DEEM_WRITTEN_STRING, .text = value};
    deem_source_set(source, key, value ? string : written_null_pointer);
}

/* If the element may stand here, `key` is set to the key that holds it. That is NULL for a
   definition, and for a child of a node or a tree. */
static bool is_well_nested(deem_source *source, deem_element element, const deem_key_rule **key) {
    if (!deem_element_exists(element)) {
        DEEM_SOURCE_FAULT(source, "there is no element number %d; pass a DEEM_ELEMENT_ constant",
                          (int)element);
        return false;
    }
    const deem_element_rule *rule = deem_element_rule_of(element);
    const deem_element_rule *parent =
        source->open ? deem_element_rule_of(source->open->element) : NULL;
    bool is_child_node = parent && deem_element_is_node(element) && parent->most_nodes > 0;
    *key = parent && !is_child_node ? deem_key_holding(source->open->element, element) : NULL;
    if (parent ? is_child_node || *key : deem_section_of(element) != DEEM_SECTION_COUNT) {
        return true;
    }
    DEEM_SOURCE_FAULT(source, "%s cannot go %s%s; it belongs %s, so check each deem_source_end()",
                      rule->phrase, parent ? "in " : "at the top level",
                      parent ? parent->phrase : "", rule->home);
    /* It may have been meant to define a name that is used elsewhere. */
    source->incomplete |= deem_section_of(element) != DEEM_SECTION_COUNT;
    return false;
}

/* Counts one more. The first that is too many is reported, and the rest are just refused. */
static bool count_up_to(deem_source *source, uint32_t *count, uint32_t most, const char *whole,
                        const char *parts) {
    if (*count == most) {
        DEEM_SOURCE_FAULT(source, "this %s has more than %u %s, which is the limit; use fewer",
                          whole, (unsigned)most, parts);
    }
    *count += *count <= most;
    return *count <= most;
}

static bool has_room_for_level(deem_source *source, unsigned most, const char *whole) {
    if (source->open->level >= most) {
        DEEM_SOURCE_FAULT(source,
                          "this %s is more than %u levels deep, which is the limit; flatten it",
                          whole, most);
    }
    return source->open->level < most;
}

static bool admit_node(deem_source *source) {
    deem_draft *parent = source->open;
    const deem_element_rule *rule = deem_element_rule_of(parent->element);
    if (parent->size == rule->most_nodes) {
        DEEM_SOURCE_FAULT(source, "%s holds just %s; put several in a \"sequence\"", rule->phrase,
                          parent->size == 1 ? "one node" : "its test, \"then\" and \"else\"");
        return false;
    }
    source->nodes = parent->element == DEEM_ELEMENT_TREE ? 0 : source->nodes;
    bool fits = has_room_for_level(source, DEEM_MAX_TREE_DEPTH, "tree") &&
                count_up_to(source, &source->nodes, DEEM_MAX_TREE_NODES, "tree", "nodes");
    parent->size += fits;
    return fits;
}

static bool admit_member(deem_source *source) {
    deem_draft *parent = source->open;
    const char *whole = "list of considerations";
    source->members = parent->level == 1 && parent->size == 0 ? 0 : source->members;
    bool fits = has_room_for_level(source, DEEM_MAX_CONSIDERATION_DEPTH, whole) &&
                count_up_to(source, &source->members, DEEM_MAX_MEMBERS, whole, "members");
    parent->size += fits;
    return fits;
}

/* Whether the open element has room for this child, which is then counted in. */
static bool admit_child(deem_source *source, deem_element element, const deem_key_rule *key) {
    deem_draft *parent = source->open;
    const deem_element_rule *rule = deem_element_rule_of(parent->element);
    if (!key) {
        return admit_node(source);
    }
    bool may_repeat = deem_key_holds_list(key) && !(key->type == DEEM_KEY_CHILDREN_OR_NAME &&
                                                    deem_draft_text(parent, key->name));
    if (!give_key(source, key, may_repeat)) {
        return false;
    }
    if (deem_element_is_member(element)) {
        return admit_member(source);
    }
    source->nodes = deem_element_is_node(element) ? 1 : source->nodes;
    return !key->most || count_up_to(source, &parent->size, key->most, rule->name, key->name);
}

static void take_defined_name(deem_source *source, const char *phrase, const char *name) {
    if (!deem_name_is_sound(name)) {
        deem_refuse_name(source, deem_words_of("the name of %s", phrase).text, name);
        return;
    }
    if (strncmp(name, "deem/", strlen("deem/")) == 0) {
        DEEM_SOURCE_FAULT(source,
                          "\"%s\" begins with \"deem/\", which is kept for the stock curves; "
                          "choose another name",
                          name);
    }
    source->open->subject = deem_source_keep_text(source, name);
}

static void take_subject(deem_source *source, const char *subject) {
    deem_draft *draft = source->open;
    const deem_element_rule *rule = deem_element_rule_of(draft->element);
    deem_written value = {DEEM_WRITTEN_STRING, .text = subject};
    if (!draft->parent) {
        take_defined_name(source, rule->phrase, subject);
    } else if (rule->subject && (subject || !rule->subject->missing)) {
        bool is_sound = deem_check_value(source, rule->subject, &value);
        draft->subject = is_sound ? deem_source_keep_text(source, subject) : NULL;
        draft->broken = !draft->subject;
    } else if (subject) {
        /* The subject of the other elements is a short way to set one of their keys. */
        const deem_key_rule *key =
            deem_key_find(draft->element, draft->element == DEEM_ELEMENT_GATE ? "input" : "name");
        if (key) {
            set_known_key(source, key, value);
        } else {
            DEEM_SOURCE_FAULT(source, "%s takes no subject here, but was given %s; pass NULL",
                              rule->phrase, deem_words_quoted(subject).text);
        }
    }
}

static void append_draft(deem_draft **first, deem_draft **last, deem_draft *draft) {
    *(*last ? &(*last)->next : first) = draft;
    *last = draft;
}

static void open_element(deem_source *source, deem_element element, const char *subject) {
    deem_draft *parent = source->open;
    const deem_key_rule *key = NULL;
    if (source->skipped > 0 || !is_well_nested(source, element, &key) ||
        (parent && !admit_child(source, element, key))) {
        deem_source_mark_faulty(source, NULL);
        source->skipped++;
        return;
    }
    bool is_root = !parent || element == DEEM_ELEMENT_OPTION ||
                   (deem_element_is_node(element) && !deem_element_is_node(parent->element));
    deem_draft *draft = deem_source_take(source, sizeof *draft);
    if (draft) {
        *draft = (deem_draft){.element = element,
                              .level = (uint8_t)(is_root ? 1 : parent->level + 1),
                              .place = source->place,
                              .parent = parent};
        if (parent) {
            append_draft(&parent->first, &parent->last, draft);
        }
        source->open = draft;
        take_subject(source, subject);
    }
}

static void close_element(deem_source *source) {
    deem_draft *draft = source->open;
    if (source->skipped > 0) {
        source->skipped--;
    } else if (!draft) {
        DEEM_SOURCE_FAULT(source, "deem_source_end() has no element to end; remove it, or add the "
                                  "deem_source_begin() that is missing");
    } else {
        deem_check_complete(source, draft);
        source->open = draft->parent;
        if (!draft->parent) {
            append_draft(&source->last_file->first, &source->last_file->last, draft);
        }
    }
}

void deem_source_begin(deem_source *source, deem_element element, const char *subject) {
    DEEM_FLOAT_SCOPE;
    if (accept_source_call(source)) {
        open_element(source, element, subject);
    }
}

void deem_source_end(deem_source *source) {
    DEEM_FLOAT_SCOPE;
    if (accept_source_call(source)) {
        close_element(source);
    }
}

void deem_source_add(deem_source *source, deem_element element, const char *subject) {
    DEEM_FLOAT_SCOPE;
    deem_source_begin(source, element, subject);
    if (source && !deem_faults_are_full(&source->faults)) {
        close_element(source);
    }
}
