/* Tree nodes: finding the key that gives each its kind, and reading what that key holds. */
#include "base/nearest.h"
#include "model/model.h"
#include "schema/keys.h"
#include "source/reader.h"
#include <string.h>

static bool key_names_node_kind(const char *key, deem_element *kind) {
    for (int element = DEEM_ELEMENT_DO; deem_element_is_node((deem_element)element); element++) {
        if (strcmp(key, deem_element_name((deem_element)element)) == 0) {
            *kind = (deem_element)element;
            return true;
        }
    }
    return false;
}

static bool some_node_takes_key(const char *key) {
    for (int element = DEEM_ELEMENT_DO; deem_element_is_node((deem_element)element); element++) {
        if (deem_key_find((deem_element)element, key)) {
            return true;
        }
    }
    return false;
}

/* Reports the first key that is nearly a kind, if there is one. */
static bool report_misspelt_node_kind(const deem_document *document, const deem_json *node) {
    const deem_json *member = deem_json_first(node);
    for (int tried = 0; member && tried < 8; member = member->next, tried++) {
        deem_nearest nearest = {.wanted = member->key};
        for (int kind = DEEM_ELEMENT_DO; deem_element_is_node((deem_element)kind); kind++) {
            deem_nearest_offer(&nearest, deem_element_name((deem_element)kind));
        }
        if (nearest.best && !some_node_takes_key(member->key)) {
            deem_faults_add(document->faults, deem_json_key_place(document, member),
                            "\"%s\" is no kind of node; did you mean \"%s\"?", member->key,
                            nearest.best);
            return true;
        }
    }
    return false;
}

static void report_kindless_node(const deem_document *document, const deem_json *node) {
    if (report_misspelt_node_kind(document, node)) {
        return;
    }
    deem_text kinds;
    deem_text_init(&kinds, document->allocator);
    for (int kind = DEEM_ELEMENT_DO; deem_element_is_node((deem_element)kind); kind++) {
        deem_text_format(&kinds, "%s\"%s\"", kind > DEEM_ELEMENT_DO ? ", " : "",
                         deem_element_name((deem_element)kind));
    }
    deem_faults_add(document->faults, deem_json_place(document, node),
                    "this node has no key that gives its kind; add one of %s",
                    deem_text_string(&kinds));
    document->faults->out_of_memory |= kinds.failed;
    deem_text_free(&kinds);
}

/* The one member that gives the node its kind, or NULL after a fault. */
static const deem_json *find_node_kind(const deem_document *document, const deem_json *node,
                                       deem_element *kind) {
    const deem_json *found = NULL;
    for (const deem_json *member = deem_json_first(node); member; member = member->next) {
        if (!key_names_node_kind(member->key, kind)) {
            continue;
        }
        if (found) {
            deem_faults_add(document->faults, deem_json_key_place(document, member),
                            "a node has one kind, but this is both \"%s\" and \"%s\"; make two "
                            "nodes, one inside the other",
                            found->key, member->key);
            return NULL;
        }
        found = member;
    }
    if (!found) {
        report_kindless_node(document, node);
    }
    return found;
}

static void read_if_branches(deem_reader *reader, const deem_json *node) {
    const deem_json *then = deem_json_member(node, "then");
    const deem_json *otherwise = deem_json_member(node, "else");
    if (then) {
        deem_read_node(reader, then);
    }
    /* Without `then`, whose lack the source reports, `else` would be taken for it. */
    if (then && otherwise) {
        deem_read_node(reader, otherwise);
    }
}

static void read_node_body(deem_reader *reader, deem_element kind, const deem_json *body) {
    switch (kind) {
    case DEEM_ELEMENT_DO:
    case DEEM_ELEMENT_CHECK:
        break;
    case DEEM_ELEMENT_WAIT:
        deem_read_setting(reader, kind, "seconds", body);
        break;
    case DEEM_ELEMENT_SEQUENCE:
    case DEEM_ELEMENT_SELECTOR:
    case DEEM_ELEMENT_PARALLEL:
    case DEEM_ELEMENT_TOGETHER:
    case DEEM_ELEMENT_PING_PONG:
        if (deem_json_expect(reader->document, body, DEEM_JSON_ARRAY, NULL)) {
            deem_read_each(reader, body, deem_read_node);
        } else {
            deem_source_excuse(reader->source, NULL);
        }
        break;
    default:
        deem_read_node(reader, body);
        break;
    }
}

static void read_node_argument(deem_reader *reader, const deem_json *argument) {
    deem_read_setting(reader, DEEM_ELEMENT_ARGS, argument->key, argument);
}

static void read_node_member(deem_reader *reader, deem_element kind, const deem_json *member) {
    const deem_key_rule *rule = deem_key_find(kind, member->key);
    deem_place place = deem_json_key_place(reader->document, member);
    if (rule && rule->label) {
        deem_faults_add(reader->document->faults, place,
                        "%s has no key \"%s\"; write that value straight after \"%s\"",
                        deem_element_phrase(kind), member->key, deem_element_name(kind));
    } else if (rule && rule->field == DEEM_FIELD_ARGS && member->type == DEEM_JSON_OBJECT) {
        deem_read_begin(reader, DEEM_ELEMENT_ARGS, NULL, place);
        deem_read_each(reader, member, read_node_argument);
        deem_source_end(reader->source);
    } else if (!rule || (rule->field != DEEM_FIELD_THEN && rule->field != DEEM_FIELD_ELSE)) {
        deem_read_setting(reader, kind, member->key, member);
    }
}

/* False after a fault that leaves nothing of the node. */
static bool read_node_object(deem_reader *reader, const deem_json *node) {
    const deem_document *document = reader->document;
    deem_element kind = DEEM_ELEMENT_DO;
    const deem_json *body = find_node_kind(document, node, &kind);
    bool has_subject = kind == DEEM_ELEMENT_DO || kind == DEEM_ELEMENT_CHECK;
    if (!body || (has_subject && !deem_json_expect(document, body, DEEM_JSON_STRING, NULL))) {
        return false;
    }
    deem_read_begin(reader, kind, has_subject ? body->string : NULL,
                    deem_json_place(document, has_subject ? body : node));
    const deem_json *member = deem_json_first(node);
    for (; member && !deem_faults_are_full(document->faults); member = member->next) {
        if (member != body) {
            read_node_member(reader, kind, member);
        }
    }
    read_node_body(reader, kind, body);
    if (kind == DEEM_ELEMENT_IF) {
        read_if_branches(reader, node);
    }
    deem_source_end(reader->source);
    return true;
}

void deem_read_node(deem_reader *reader, const deem_json *value) {
    deem_place place = deem_json_place(reader->document, value);
    if (value->type == DEEM_JSON_STRING) {
        deem_read_begin(reader, DEEM_ELEMENT_DO, value->string, place);
        deem_source_end(reader->source);
        return;
    }
    if (value->type == DEEM_JSON_OBJECT && read_node_object(reader, value)) {
        return;
    }
    if (value->type != DEEM_JSON_OBJECT && value->type != DEEM_JSON_BROKEN) {
        deem_faults_add(reader->document->faults, place,
                        "a node must be a name or an object, not %s; write, say, %s",
                        deem_json_type_name(value->type),
                        value->type == DEEM_JSON_ARRAY ? "{\"sequence\": [...]}" : "{\"wait\": 1}");
    }
    deem_read_stand_in(reader, DEEM_ELEMENT_SEQUENCE, NULL, place);
}
