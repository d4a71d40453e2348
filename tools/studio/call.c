#include "studio/call.h"

#include <string.h>

void call_init(page_call *self) {
    *self = (page_call){.body = new_text(), .reply = new_text(), .error = new_text()};
    deem_document_init(&self->document, &command_allocator);
    self->document.max_bytes = SIZE_MAX;
    deem_faults_init(&self->heard, &command_allocator);
    deem_json_open(&self->reply, NULL, '{');
}

void call_free(page_call *self) {
    deem_text_free(&self->body);
    deem_text_free(&self->reply);
    deem_text_free(&self->error);
    deem_document_free(&self->document);
    deem_faults_free(&self->heard);
}

bool call_read_request(page_call *self) {
    self->request = deem_document_read(&self->document, "", deem_text_string(&self->body),
                                       self->body.length, &self->heard);
    if (self->heard.count > 0) {
        call_fail(self, FAILURE_BAD_REQUEST, "The request is not sound JSON: %s.",
                  self->heard.items[0].message);
    } else if (!self->request || self->request->type != DEEM_JSON_OBJECT) {
        call_fail(self, FAILURE_BAD_REQUEST, "The request must be a JSON object.");
    }
    return !self->failure;
}

int call_end(page_call *self) {
    static const struct {
        const char *name;
        int status;
    } codes[] = {[FAILURE_NONE] = {NULL, 200},
                 [FAILURE_REFUSED] = {"refused", 403},
                 [FAILURE_TOO_LARGE] = {"too_large", 413},
                 [FAILURE_BAD_REQUEST] = {"bad_request", 400},
                 [FAILURE_NOT_FOUND] = {"not_found", 404},
                 [FAILURE_CONFLICT] = {"conflict", 409},
                 [FAILURE_UNWRITABLE] = {"unwritable", 507},
                 [FAILURE_FAULTY] = {"faulty", 422},
                 [FAILURE_NO_TRACE] = {"no_trace", 422}};
    if (self->failure) {
        deem_text_clear(&self->reply);
        deem_json_open(&self->reply, NULL, '{');
        deem_json_add_string(&self->reply, "error", deem_text_string(&self->error));
        deem_json_add_string(&self->reply, "code", codes[self->failure].name);
    }
    deem_json_close(&self->reply, '}');
    return codes[self->failure].status;
}

void call_fail(page_call *self, failure_code code, const char *format, ...) {
    if (!self->failure) {
        va_list values;
        va_start(values, format);
        deem_text_format_list(&self->error, format, values);
        va_end(values);
        self->failure = code;
    }
}

void call_fail_as_heard(page_call *self, failure_code code) {
    deem_text message = new_text();
    if (self->heard.count > 0) {
        fault_add_sentence(&message, &self->heard.items[0]);
    }
    call_fail(self, code, "%s", deem_text_string(&message));
    deem_text_free(&message);
}

const deem_json *call_allow(page_call *self, const deem_json *object, const char *key,
                            deem_json_type type) {
    const deem_json *member = deem_json_member(object, key);
    if (member && member->type != type && member->type != DEEM_JSON_NULL) {
        call_fail(self, FAILURE_BAD_REQUEST, "The request's \"%s\" must be %s.", key,
                  deem_json_type_name(type));
    }
    return member && member->type == type ? member : NULL;
}

const deem_json *call_need(page_call *self, const deem_json *object, const char *key,
                           deem_json_type type) {
    const deem_json *member = call_allow(self, object, key, type);
    if (!member) {
        call_fail(self, FAILURE_BAD_REQUEST, "The request lacks its \"%s\".", key);
    }
    return member;
}

const char *call_need_string(page_call *self, const deem_json *object, const char *key) {
    const deem_json *member = call_need(self, object, key, DEEM_JSON_STRING);
    return member ? member->string : NULL;
}

const char *call_allow_string(page_call *self, const deem_json *object, const char *key) {
    const deem_json *member = call_allow(self, object, key, DEEM_JSON_STRING);
    return member ? member->string : NULL;
}

uint64_t call_allow_count(page_call *self, const deem_json *object, const char *key,
                          uint64_t otherwise) {
    const deem_json *member = call_allow(self, object, key, DEEM_JSON_NUMBER);
    if (member && member->is_exact_whole && member->number >= 0) {
        return (uint64_t)member->number;
    }
    if (member) {
        call_fail(self, FAILURE_BAD_REQUEST,
                  "The request's \"%s\" must be a whole number, 0 or more.", key);
    }
    return otherwise;
}

uint64_t call_need_count(page_call *self, const deem_json *object, const char *key) {
    call_need(self, object, key, DEEM_JSON_NUMBER);
    return call_allow_count(self, object, key, 0);
}

void fault_add_sentence(deem_text *text, const deem_fault *fault) {
    size_t start = text->length;
    if (fault->line > 0) {
        deem_text_format(text, "%s, line %u: ", fault->file, (unsigned)fault->line);
    } else if (*fault->file) {
        deem_text_format(text, "%s: ", fault->file);
    }
    deem_text_add(text, fault->message);
    if (text->bytes[text->length - 1] != '?') {
        deem_text_add(text, ".");
    }
    bool begins_with_path =
        *fault->file || strchr("./", fault->message[strcspn(fault->message, " ./")]);
    if (!begins_with_path && text->bytes[start] >= 'a' && text->bytes[start] <= 'z') {
        text->bytes[start] = (char)(text->bytes[start] - 'a' + 'A');
    }
}

void json_add_faults(deem_text *json, const deem_faults *faults, const char *file) {
    deem_json_open(json, "faults", '[');
    for (size_t i = 0; i < faults->count; i++) {
        const deem_fault *fault = &faults->items[i];
        deem_json_open(json, NULL, '{');
        deem_json_add_string(json, "file", *fault->file ? fault->file : file);
        deem_json_add_count(json, "line", fault->line);
        deem_json_add_count(json, "column", fault->column);
        deem_json_add_string(json, "message", fault->message);
        deem_json_add_bool(json, "warning", fault->warning);
        deem_json_close(json, '}');
    }
    deem_json_close(json, ']');
}
