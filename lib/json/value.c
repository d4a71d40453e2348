/* Looking into values, and reporting those that are not what a reader wants. */
#include "base/nearest.h"
#include "json/scanner.h"
#include <string.h>

const deem_json *deem_json_member(const deem_json *object, const char *key) {
    for (const deem_json *member = deem_json_first(object); member; member = member->next) {
        if (member->key && *member->key == *key && strcmp(member->key, key) == 0) {
            return member;
        }
    }
    return NULL;
}

deem_place deem_json_place(const deem_document *document, const deem_json *value) {
    return (deem_place){document->file, value->line, value->column};
}

deem_place deem_json_key_place(const deem_document *document, const deem_json *value) {
    return (deem_place){document->file, value->key_line, value->key_column};
}

deem_excerpt deem_json_excerpt(const char *text) {
    return deem_scan_excerpt(text, text + strlen(text));
}

const char *deem_json_type_name(deem_json_type type) {
    static const char *const names[] = {
        [DEEM_JSON_BROKEN] = "a faulty value", [DEEM_JSON_NULL] = "null",
        [DEEM_JSON_BOOL] = "true or false",    [DEEM_JSON_NUMBER] = "a number",
        [DEEM_JSON_STRING] = "a string",       [DEEM_JSON_ARRAY] = "a list",
        [DEEM_JSON_OBJECT] = "an object",
    };
    return names[type];
}

static bool is_quoted_form_of(const deem_json *value, deem_json_type type) {
    if (value->type != DEEM_JSON_STRING) {
        return false;
    }
    const char *text = value->string;
    if (type == DEEM_JSON_BOOL) {
        return strcmp(text, "true") == 0 || strcmp(text, "false") == 0;
    }
    return type == DEEM_JSON_NUMBER && deem_scan_is_digit(text[*text == '-']) &&
           text[strspn(text, "0123456789+-.eE")] == '\0';
}

static const char *mend_for_wrong_type(const deem_json *value, deem_json_type type) {
    if (is_quoted_form_of(value, type)) {
        return "; take away the quotes";
    }
    if (value->type == DEEM_JSON_NULL) {
        return "; give one, or leave it out";
    }
    if (type == DEEM_JSON_ARRAY) {
        return "; write it within [ ]";
    }
    if (type == DEEM_JSON_OBJECT) {
        return "; write {\"key\": value}";
    }
    return type == DEEM_JSON_STRING ? "; write text in quotes" : "";
}

bool deem_json_expect(const deem_document *document, const deem_json *value, deem_json_type type,
                      const char *what) {
    if (!value || value->type == DEEM_JSON_BROKEN) {
        return false;
    }
    if (value->type == type) {
        return true;
    }
    deem_excerpt key = deem_json_excerpt(value->key ? value->key : "");
    const char *quote = !what && value->key ? "\"" : "";
    const char *unnamed = value->key ? key.text : "this";
    deem_faults_add(document->faults, deem_json_place(document, value),
                    "%s%s%s must be %s, not %s%s", quote, what ? what : unnamed, quote,
                    deem_json_type_name(type), deem_json_type_name(value->type),
                    mend_for_wrong_type(value, type));
    return false;
}

static void report_unknown_member(const deem_document *document, const deem_json *member,
                                  const char *const *known, const char *what) {
    deem_nearest nearest = {.wanted = member->key};
    deem_text list;
    deem_text_init(&list, document->allocator);
    for (size_t i = 0; known[i]; i++) {
        deem_nearest_consider(&nearest, known[i]);
        deem_text_format(&list, "%s\"%s\"", i > 0 ? ", " : "", known[i]);
    }
    deem_place place = deem_json_key_place(document, member);
    deem_excerpt key = deem_json_excerpt(member->key);
    if (nearest.best) {
        deem_faults_add(document->faults, place, "%s has no key \"%s\"; did you mean \"%s\"?", what,
                        key.text, nearest.best);
    } else {
        deem_faults_add(document->faults, place, "%s has no key \"%s\"; its keys are %s", what,
                        key.text, deem_text_string(&list));
    }
    document->faults->out_of_memory |= list.failed;
    deem_text_free(&list);
}

static bool json_key_is_among(const char *key, const char *const *known) {
    while (*known && strcmp(*known, key) != 0) {
        known++;
    }
    return *known != NULL;
}

bool deem_json_expect_keys(const deem_document *document, const deem_json *object,
                           const char *const *known, const char *what) {
    bool all_known = true;
    for (const deem_json *member = deem_json_first(object); member; member = member->next) {
        if (member->key && !json_key_is_among(member->key, known)) {
            all_known = false;
            report_unknown_member(document, member, known, what);
            if (deem_faults_are_full(document->faults)) {
                break;
            }
        }
    }
    return all_known;
}
