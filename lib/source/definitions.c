/* A model file's top level, and every element below it but tree nodes. */
#include "schema/keys.h"
#include "source/reader.h"
#include <math.h>
#include <string.h>

enum {
    MODEL_FILE_VERSION = 1
};

static void read_object_as(deem_reader *reader, deem_element element, const char *subject,
                           const deem_json *value);

static void read_point_item(deem_reader *reader, const deem_json *value) {
    deem_read_begin(reader, DEEM_ELEMENT_POINT, NULL, deem_json_place(reader->document, value));
    deem_read_setting(reader, DEEM_ELEMENT_POINT, "at", value);
    deem_source_end(reader->source);
}

static void read_gate_item(deem_reader *reader, const deem_json *value) {
    read_object_as(reader, DEEM_ELEMENT_GATE, NULL, value);
}

static void read_option_item(deem_reader *reader, const deem_json *value) {
    read_object_as(reader, DEEM_ELEMENT_OPTION, NULL, value);
}

/* Any list of elements shows a group, so that one whose key is misspelt gets the right advice. */
static deem_element consideration_or_group(const deem_json *value) {
    if (deem_json_member(value, "considerations")) {
        return DEEM_ELEMENT_GROUP;
    }
    if (deem_json_member(value, "input")) {
        return DEEM_ELEMENT_CONSIDERATION;
    }
    for (const deem_json *member = deem_json_first(value); member; member = member->next) {
        bool is_list = member->type == DEEM_JSON_ARRAY && member->count > 0;
        if (is_list && member->first->type != DEEM_JSON_NUMBER) {
            return DEEM_ELEMENT_GROUP;
        }
    }
    return deem_json_member(value, "combine") ? DEEM_ELEMENT_GROUP : DEEM_ELEMENT_CONSIDERATION;
}

static void read_consideration_item(deem_reader *reader, const deem_json *value) {
    if (value->type == DEEM_JSON_STRING) {
        deem_read_begin(reader, DEEM_ELEMENT_REFERENCE, value->string,
                        deem_json_place(reader->document, value));
        deem_source_end(reader->source);
    } else {
        read_object_as(reader, consideration_or_group(value), NULL, value);
    }
}

static deem_item_reader item_reader_of_field(deem_field field) {
    switch (field) {
    case DEEM_FIELD_POINTS:
        return read_point_item;
    case DEEM_FIELD_REQUIRE:
        return read_gate_item;
    case DEEM_FIELD_OPTIONS:
        return read_option_item;
    case DEEM_FIELD_CONSIDERATIONS:
        return read_consideration_item;
    default:
        return NULL;
    }
}

static void read_element_member(deem_reader *reader, deem_element element,
                                const deem_json *member) {
    const deem_key_rule *rule = deem_key_find(element, member->key);
    deem_item_reader read_item = rule ? item_reader_of_field(rule->field) : NULL;
    if (read_item && member->type == DEEM_JSON_ARRAY && member->count > 0) {
        deem_read_each(reader, member, read_item);
    } else if (rule && rule->field == DEEM_FIELD_CURVE && member->type == DEEM_JSON_OBJECT) {
        read_object_as(reader, DEEM_ELEMENT_CURVE, NULL, member);
    } else if (rule && rule->field == DEEM_FIELD_BEHAVIOR) {
        deem_read_node(reader, member);
    } else {
        deem_read_setting(reader, element, member->key, member);
    }
}

static const char *example_of_element(deem_element element) {
    switch (element) {
    case DEEM_ELEMENT_CURVE:
        return "{\"type\": \"linear\"}";
    case DEEM_ELEMENT_PROFILE:
        return "{\"options\": [...]}";
    case DEEM_ELEMENT_OPTION:
        return "{\"blueprint\": \"attack\"}";
    default:
        return "{\"input\": \"agent.health\"}";
    }
}

static void read_object_as(deem_reader *reader, deem_element element, const char *subject,
                           const deem_json *value) {
    const deem_document *document = reader->document;
    deem_place place = deem_json_key_place(document, value);
    if (value->type != DEEM_JSON_OBJECT) {
        if (value->type != DEEM_JSON_BROKEN) {
            deem_faults_add(document->faults, deem_json_place(document, value),
                            "%s must be an object, not %s; write, say, %s",
                            deem_element_phrase(element), deem_json_type_name(value->type),
                            example_of_element(element));
        }
        deem_read_stand_in(reader, element, subject, place);
        return;
    }
    deem_read_begin(reader, element, subject, place);
    const deem_json *member = deem_json_first(value);
    for (; member && !deem_faults_are_full(document->faults); member = member->next) {
        read_element_member(reader, element, member);
    }
    deem_source_end(reader->source);
}

static void read_curve_definition(deem_reader *reader, const deem_json *value) {
    read_object_as(reader, DEEM_ELEMENT_CURVE, value->key, value);
}

static void read_consideration_definition(deem_reader *reader, const deem_json *value) {
    read_object_as(reader, consideration_or_group(value), value->key, value);
}

static void read_profile_definition(deem_reader *reader, const deem_json *value) {
    read_object_as(reader, DEEM_ELEMENT_PROFILE, value->key, value);
}

static void read_tree_definition(deem_reader *reader, const deem_json *value) {
    deem_read_begin(reader, DEEM_ELEMENT_TREE, value->key,
                    deem_json_key_place(reader->document, value));
    deem_read_node(reader, value);
    deem_source_end(reader->source);
}

static void read_claim_definition(deem_reader *reader, const deem_json *value) {
    deem_read_begin(reader, DEEM_ELEMENT_CLAIM, value->key,
                    deem_json_key_place(reader->document, value));
    deem_read_setting(reader, DEEM_ELEMENT_CLAIM, "agents", value);
    deem_source_end(reader->source);
}

static void read_model_section(deem_reader *reader, const deem_json *section) {
    static const struct {
        const char *key;
        deem_item_reader read;
    } sections[] = {
        {"curves", read_curve_definition},     {"considerations", read_consideration_definition},
        {"trees", read_tree_definition},       {"claims", read_claim_definition},
        {"profiles", read_profile_definition},
    };
    for (size_t i = 0; i < sizeof sections / sizeof *sections; i++) {
        if (strcmp(section->key, sections[i].key) != 0) {
            continue;
        }
        if (deem_json_expect(reader->document, section, DEEM_JSON_OBJECT, NULL)) {
            deem_read_each(reader, section, sections[i].read);
        } else {
            deem_source_mark_incomplete(reader->source);
        }
    }
}

void deem_read_definitions(deem_source *source, const deem_document *document,
                           const deem_json *top) {
    deem_reader reader = {.source = source, .document = document};
    deem_read_each(&reader, top, read_model_section);
    deem_array_free(&reader.numbers, document->allocator, sizeof(double));
}

const char *const *deem_model_file_keys(void) {
    static const char *const keys[] = {
        "$schema",        "version", "description", "include",  "curves",
        "considerations", "trees",   "claims",      "profiles", NULL};
    return keys;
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
                    deem_number_text(version->number, 15).text, MODEL_FILE_VERSION);
    return !too_new;
}

bool deem_read_heading(deem_source *source, const deem_document *document, const deem_json *top) {
    if (!deem_json_expect(document, top, DEEM_JSON_OBJECT, "a model file") ||
        !check_model_version(document, deem_json_member(top, "version"))) {
        return false;
    }
    deem_json_expect(document, deem_json_member(top, "$schema"), DEEM_JSON_STRING, NULL);
    deem_json_expect(document, deem_json_member(top, "description"), DEEM_JSON_STRING, NULL);
    if (!deem_json_expect_keys(document, top, deem_model_file_keys(), "a model file")) {
        deem_source_mark_incomplete(source);
    }
    return true;
}
