/* The reader follows the keys that hold elements. It passes every other key on to the builder,
   which judges it as it would a call from C. */
#include "source/reader.h"

#include "base/nearest.h"
#include "source/builder.h"
#include "source/origin.h"
#include <math.h>

enum {
    MODEL_FILE_VERSION = 1,
    MOST_KEYS_TRIED_AS_KINDS = 8
};

static void read_element(const deem_model_reader *reader, deem_element element, const char *name,
                         const deem_json *value);

static bool is_empty_container(const deem_json *value) {
    return (value->type == DEEM_JSON_ARRAY || value->type == DEEM_JSON_OBJECT) && value->count == 0;
}

static bool reads_as_object(const deem_json *value) {
    return value->type == DEEM_JSON_OBJECT || is_empty_container(value);
}

/* Unity's serialiser writes "" for a string that was never set. */
static bool is_blank_value(const deem_json *value) {
    return value->type == DEEM_JSON_NULL || (value->type == DEEM_JSON_STRING && !*value->string);
}

const deem_json *deem_member_if_set(const deem_json *object, const char *key) {
    const deem_json *value = deem_json_member(object, key);
    return value && value->type != DEEM_JSON_NULL ? value : NULL;
}

static const deem_json *member_unless_blank(const deem_json *object, const char *key) {
    const deem_json *value = deem_json_member(object, key);
    return value && !is_blank_value(value) ? value : NULL;
}

bool deem_expect_container(const deem_document *document, const deem_json *value,
                           deem_json_type type) {
    return is_empty_container(value) || deem_json_expect(document, value, type, NULL);
}

static bool is_key_of_some_node(const char *name) {
    bool is_key = false;
    for (deem_element kind = DEEM_ELEMENT_DO; deem_element_is_node(kind); kind++) {
        is_key |= deem_key_find(kind, name) || strcmp(deem_element_rule_of(kind)->name, name) == 0;
    }
    return is_key;
}

/* Whether a key counts as left out, as it may if its value is null or "". A program may write all
   nodes from one class, or both considerations and groups, so this may be a key of another kind. */
static bool is_left_out(deem_element element, const deem_key_rule *key, const deem_json *json) {
    if (!is_blank_value(json) || deem_element_has_own_keys(element)) {
        return json->type == DEEM_JSON_NULL;
    }
    if (key && !key->label) {
        bool takes_string = deem_type_rule_of(key)->notation == DEEM_WRITTEN_STRING ||
                            key->child == DEEM_ELEMENT_DO;
        return (!key->missing || key->modes) && (json->type == DEEM_JSON_NULL || takes_string);
    }
    if (deem_element_is_member(element)) {
        return deem_key_find(DEEM_ELEMENT_GROUP, json->key) ||
               deem_key_find(DEEM_ELEMENT_CONSIDERATION, json->key);
    }
    return deem_element_is_node(element) && is_key_of_some_node(json->key);
}

/* Whether to go on to this item or member: there is one, and more faults are not pointless. */
static bool is_worth_reading(const deem_model_reader *reader, const deem_json *item) {
    return item && !deem_faults_are_full(&reader->source->faults);
}

/* deem_read_definitions() has given the source the name of the file. */
static void locate_within_file(deem_source *source, deem_place place) {
    source->place.line = place.line;
    source->place.column = place.column;
}

static void begin_element_at(const deem_model_reader *reader, deem_element element,
                             const char *subject, deem_place place) {
    locate_within_file(reader->source, place);
    deem_source_begin(reader->source, element, subject);
}

/* If the builder has just kept this value as a formula, notes where its bytes stand. */
static void note_formula_origin(const deem_model_reader *reader, const deem_json *json) {
    const deem_document *document = reader->document;
    const char *written = deem_json_written_formula(document, json);
    const deem_draft *draft = written ? reader->source->open : NULL;
    if (draft) {
        const char *kept = draft->settings ? draft->last_setting->value.text : draft->subject;
        if (kept && strcmp(kept, json->string) == 0) {
            deem_place place = deem_json_place(document, json);
            place.file = reader->source->place.file;
            deem_source_add_origin(reader->source,
                                   (deem_string_origin){kept, written, place, json->span.offset,
                                                        .is_utf16 = document->decoded.length > 0});
        }
    }
}

/* False after a fault. */
static bool read_listed_numbers(const deem_model_reader *reader, const deem_json *list,
                                deem_written_number *numbers) {
    size_t count = 0;
    for (const deem_json *item = deem_json_first(list); is_worth_reading(reader, item);
         item = item->next) {
        if (deem_json_expect(reader->document, item, DEEM_JSON_NUMBER, "each item of this list") &&
            count++ < DEEM_MOST_LISTED_NUMBERS) {
            numbers[count - 1] = (deem_written_number){item->number, item->span};
        }
    }
    return count == list->count;
}

/* Sets a key of the open element, which is an `element`, to any value. */
static void read_key_value(const deem_model_reader *reader, deem_element element, const char *name,
                           const deem_json *json) {
    deem_place place = deem_json_key_place(reader->document, json);
    locate_within_file(reader->source, place);
    const deem_key_rule *key = json->type == DEEM_JSON_ARRAY || is_empty_container(json)
                                   ? deem_key_find(element, name)
                                   : NULL;
    bool takes_vector = element == DEEM_ELEMENT_ARGS || (key && key->type == DEEM_KEY_VALUE);
    bool takes_numbers =
        takes_vector || (key && (key->type == DEEM_KEY_RANGE || key->type == DEEM_KEY_POINT));
    bool is_list = json->type == DEEM_JSON_ARRAY ? takes_numbers || json->count == 0
                                                 : key && deem_key_holds_list(key);
    deem_written_number numbers[DEEM_MOST_LISTED_NUMBERS] = {{.span = json->span}};
    if (json->type == DEEM_JSON_BROKEN ||
        (is_list && !read_listed_numbers(reader, json, numbers))) {
        deem_source_mark_faulty(reader->source, name);
        return;
    }
    deem_written value = {DEEM_WRITTEN_OTHER, .text = deem_json_type_name(json->type)};
    if (json->type == DEEM_JSON_BOOL) {
        numbers->value = json->boolean;
        value = (deem_written){DEEM_WRITTEN_BOOL, NULL, 1, numbers};
    } else if (json->type == DEEM_JSON_NUMBER) {
        /* 2^53 + 1 rounds to 2^53, the last number in "args" that is an int. Keep it past that. */
        bool is_past_ints = fabs(json->number) == 0x1p53 && !json->is_exact_whole;
        numbers->value = is_past_ints ? nextafter(json->number, 2 * json->number) : json->number;
        value = (deem_written){DEEM_WRITTEN_NUMBER, NULL, 1, numbers};
    } else if (json->type == DEEM_JSON_STRING) {
        value = (deem_written){DEEM_WRITTEN_STRING, .text = json->string};
    } else if (json->type == DEEM_JSON_NULL) {
        value.notation = DEEM_WRITTEN_NULL;
    } else if (is_list && json->count == 3 && !takes_vector) {
        value.text = "three numbers; if a comma there is a decimal one, write a point";
    } else if (is_list) {
        value = (deem_written){DEEM_WRITTEN_LIST, NULL, json->count, numbers};
    }
    deem_source_set(reader->source, name, value);
    note_formula_origin(reader, json);
}

/* Reads each item of a list, or each member of an object as a definition. */
static void read_elements(const deem_model_reader *reader, deem_element element,
                          const deem_json *container) {
    for (const deem_json *item = deem_json_first(container); is_worth_reading(reader, item);
         item = item->next) {
        read_element(reader, element, item->key, item);
    }
}

static bool key_holds_node(const deem_key_rule *key) {
    return key->child == DEEM_ELEMENT_DO;
}

static void read_element_key(const deem_model_reader *reader, deem_element element,
                             const deem_json *json) {
    const deem_key_rule *key = deem_key_find(element, json->key);
    bool is_list = key && deem_key_holds_list(key);
    bool is_child = key && !is_list && deem_type_rule_of(key)->holds_elements;
    if (is_left_out(element, key, json)) {
        return;
    }
    if (key && key->label) {
        const deem_element_rule *rule = deem_element_rule_of(element);
        deem_faults_add(reader->document->faults, deem_json_key_place(reader->document, json),
                        "%s has no key \"%s\"; write that value straight after \"%s\"",
                        rule->phrase, json->key, rule->name);
    } else if (is_list && json->type == DEEM_JSON_ARRAY && json->count > 0) {
        read_elements(reader, key->child, json);
    } else if (!is_child || (!key_holds_node(key) && !reads_as_object(json))) {
        read_key_value(reader, element, json->key, json);
    } else if (!key_holds_node(key) || !deem_element_is_node(element)) {
        /* A node's children count by their order, so read_node_children() reads those. */
        read_element(reader, key->child, NULL, json);
    }
}

static void read_element_keys(const deem_model_reader *reader, deem_element element,
                              const deem_json *object, const deem_json *except) {
    for (const deem_json *json = deem_json_first(object); is_worth_reading(reader, json);
         json = json->next) {
        if (json != except) {
            read_element_key(reader, element, json);
        }
    }
}

static void report_kindless_node(const deem_document *document, const deem_json *node) {
    const deem_json *json = deem_json_first(node);
    for (int tried = 0; json && tried < MOST_KEYS_TRIED_AS_KINDS; json = json->next, tried++) {
        deem_nearest nearest = {.wanted = json->key};
        for (deem_element kind = DEEM_ELEMENT_DO; deem_element_is_node(kind); kind++) {
            deem_nearest_consider(&nearest, deem_element_rule_of(kind)->name);
        }
        if (nearest.best && !is_key_of_some_node(json->key)) {
            deem_faults_add(document->faults, deem_json_key_place(document, json),
                            "\"%s\" is no kind of node; did you mean \"%s\"?", json->key,
                            nearest.best);
            return;
        }
    }
    deem_words kinds = {""};
    for (deem_element kind = DEEM_ELEMENT_DO; deem_element_is_node(kind); kind++) {
        kinds = deem_words_of("%s%s\"%s\"", kinds.text, *kinds.text ? ", " : "",
                              deem_element_rule_of(kind)->name);
    }
    deem_faults_add(document->faults, deem_json_place(document, node),
                    "this node has no key that gives its kind; add one of %s", kinds.text);
}

/* The one key that gives the node its kind, or NULL after a fault. A key whose value is null or ""
   counts only if the node has no other such key. */
static const deem_json *find_node_kind(const deem_document *document, const deem_json *node,
                                       deem_element *found_kind) {
    const deem_json *found = NULL;
    for (const deem_json *json = deem_json_first(node); json; json = json->next) {
        for (deem_element kind = DEEM_ELEMENT_DO; deem_element_is_node(kind); kind++) {
            if (!deem_names_match(json->key, deem_element_rule_of(kind)->name)) {
                continue;
            }
            if (found && is_blank_value(json)) {
                break;
            }
            if (found && !is_blank_value(found)) {
                deem_faults_add(document->faults, deem_json_key_place(document, json),
                                "a node has one kind, but this is both \"%s\" and \"%s\"; make two "
                                "nodes, one inside the other",
                                found->key, json->key);
                return NULL;
            }
            found = json;
            *found_kind = kind;
            break;
        }
    }
    if (!found) {
        report_kindless_node(document, node);
    }
    return found;
}

/* Reads `body`, which is the value of the key that gives the node its kind, and then the keys that
   hold further children. */
static void read_node_children(const deem_model_reader *reader, deem_element kind,
                               const deem_json *node, const deem_json *body) {
    const deem_element_rule *rule = deem_element_rule_of(kind);
    if (deem_key_with_label(kind)) {
        read_key_value(reader, kind, deem_key_with_label(kind)->name, body);
    } else if (rule->most_nodes != UINT32_MAX) {
        if (!rule->subject) {
            read_element(reader, DEEM_ELEMENT_DO, NULL, body);
        }
    } else if (deem_expect_container(reader->document, body, DEEM_JSON_ARRAY)) {
        read_elements(reader, DEEM_ELEMENT_DO, body);
    } else {
        deem_source_mark_faulty(reader->source, NULL);
    }
    /* It stops at one that is absent, since "else" would otherwise be taken for "then". */
    for (const deem_key_rule *key = deem_key_holding(kind, DEEM_ELEMENT_DO);
         key && key_holds_node(key) && member_unless_blank(node, key->name); key++) {
        read_element(reader, DEEM_ELEMENT_DO, NULL, deem_json_member(node, key->name));
    }
}

/* Reads a node that is not just a name. */
static void read_node(const deem_model_reader *reader, const deem_json *node) {
    const deem_document *document = reader->document;
    deem_element kind = DEEM_ELEMENT_DO;
    const deem_json *body = NULL;
    if (node->type == DEEM_JSON_OBJECT) {
        body = find_node_kind(document, node, &kind);
    } else if (node->type != DEEM_JSON_BROKEN) {
        deem_faults_add(document->faults, deem_json_place(document, node),
                        "a node must be a name or an object, not %s; write, say, %s",
                        deem_json_type_name(node->type),
                        node->type == DEEM_JSON_ARRAY ? "{\"sequence\": [...]}" : "{\"wait\": 1}");
    }
    bool has_subject = deem_element_rule_of(kind)->subject != NULL;
    if (!body || (has_subject && !deem_json_expect(document, body, DEEM_JSON_STRING, NULL))) {
        /* A node stands in for it, so that it is not reported as missing too. */
        begin_element_at(reader, DEEM_ELEMENT_SEQUENCE, NULL, deem_json_place(document, node));
        deem_source_mark_faulty(reader->source, NULL);
    } else {
        begin_element_at(reader, kind, has_subject ? body->string : NULL,
                         deem_json_place(document, has_subject ? body : node));
        note_formula_origin(reader, body);
        read_element_keys(reader, kind, node, body);
        read_node_children(reader, kind, node, body);
    }
    deem_source_end(reader->source);
}

/* An object with any list of elements is taken for a group, so that a misspelt "considerations"
   gets the right advice. */
static deem_element consideration_or_group(const deem_json *value) {
    if (member_unless_blank(value, "considerations")) {
        return DEEM_ELEMENT_GROUP;
    }
    if (member_unless_blank(value, "input")) {
        return DEEM_ELEMENT_CONSIDERATION;
    }
    for (const deem_json *json = deem_json_first(value); json; json = json->next) {
        if (json->type == DEEM_JSON_ARRAY && json->count > 0 &&
            json->first->type != DEEM_JSON_NUMBER) {
            return DEEM_ELEMENT_GROUP;
        }
    }
    return member_unless_blank(value, "combine") ? DEEM_ELEMENT_GROUP : DEEM_ELEMENT_CONSIDERATION;
}

/* `element` is as a key's `child`. `name` is NULL unless this is a definition. */
static void read_element(const deem_model_reader *reader, deem_element element, const char *name,
                         const deem_json *value) {
    const deem_document *document = reader->document;
    bool is_node = element == DEEM_ELEMENT_DO;
    bool is_member = element == DEEM_ELEMENT_CONSIDERATION;
    if (value->type == DEEM_JSON_STRING && !name && (is_node || is_member)) {
        begin_element_at(reader, is_node ? DEEM_ELEMENT_DO : DEEM_ELEMENT_REFERENCE, value->string,
                         deem_json_place(document, value));
        deem_source_end(reader->source);
        return;
    }
    if (is_node) {
        read_node(reader, value);
        return;
    }
    if (element == DEEM_ELEMENT_PARENT) {
        if (deem_json_expect(document, value, DEEM_JSON_STRING, "each item of \"extends\"")) {
            begin_element_at(reader, element, value->string, deem_json_place(document, value));
            deem_source_end(reader->source);
        } else {
            deem_source_mark_faulty(reader->source, "extends");
        }
        return;
    }
    element = is_member ? consideration_or_group(value) : element;
    const deem_element_rule *rule = deem_element_rule_of(element);
    begin_element_at(reader, element, name, deem_json_key_place(document, value));
    if (element == DEEM_ELEMENT_TREE) {
        read_element(reader, DEEM_ELEMENT_DO, NULL, value);
    } else if (deem_key_with_label(element)) {
        read_key_value(reader, element, deem_key_with_label(element)->name, value);
    } else if (element == DEEM_ELEMENT_INPUT && value->type == DEEM_JSON_STRING) {
        read_key_value(reader, element, "input", value);
    } else if (reads_as_object(value)) {
        read_element_keys(reader, element, value, NULL);
    } else {
        if (value->type != DEEM_JSON_BROKEN) {
            deem_faults_add(document->faults, deem_json_place(document, value),
                            "%s must be an object, not %s; write, say, %s", rule->phrase,
                            deem_json_type_name(value->type), rule->example);
        }
        deem_source_mark_faulty(reader->source, NULL);
    }
    deem_source_end(reader->source);
}

void deem_read_definitions(const deem_model_reader *reader, const deem_json *top) {
    deem_source_locate(reader->source, reader->document->file, top->line, top->column);
    for (const deem_json *json = deem_json_first(top); is_worth_reading(reader, json);
         json = json->next) {
        for (deem_section section = 0; section != DEEM_SECTION_COUNT; section++) {
            const deem_section_rule *rule = deem_section_rule_of(section);
            if (strcmp(json->key, rule->key) != 0 || json->type == DEEM_JSON_NULL) {
                continue;
            }
            if (deem_expect_container(reader->document, json, DEEM_JSON_OBJECT)) {
                read_elements(reader, rule->element, json);
            } else {
                reader->source->incomplete = true;
            }
        }
    }
}

/* False only if it is too new, since the rest of such a file may mean something else. */
static bool check_model_version(const deem_document *document, const deem_json *version) {
    if (!deem_json_expect(document, version, DEEM_JSON_NUMBER, NULL) ||
        version->number == MODEL_FILE_VERSION) {
        return true;
    }
    bool too_new =
        version->number > MODEL_FILE_VERSION && version->number == floor(version->number);
    deem_faults_add(document->faults, deem_json_place(document, version),
                    too_new ? "version %s is too new; this deem reads version %d, so update it"
                            : "there is no version %s of the model file; write %d",
                    deem_double_digits(version->number).text, MODEL_FILE_VERSION);
    return !too_new;
}

bool deem_read_heading(const deem_model_reader *reader, const deem_json *top) {
    const deem_document *document = reader->document;
    if (!top ||
        !(reads_as_object(top) ||
          deem_json_expect(document, top, DEEM_JSON_OBJECT, "a model file")) ||
        !check_model_version(document, deem_member_if_set(top, "version"))) {
        return false;
    }
    deem_json_expect(document, deem_member_if_set(top, "$schema"), DEEM_JSON_STRING, NULL);
    deem_json_expect(document, deem_member_if_set(top, "description"), DEEM_JSON_STRING, NULL);
    const char *keys[4 + DEEM_SECTION_COUNT + 1] = {"$schema", "version", "description", "include"};
    for (deem_section section = 0; section != DEEM_SECTION_COUNT; section++) {
        keys[4 + section] = deem_section_rule_of(section)->key;
    }
    reader->source->incomplete |= !deem_json_expect_keys(document, top, keys, "a model file");
    return true;
}
