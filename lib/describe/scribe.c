#include "describe/scribe.h"

#include "schema/wording.h"

enum {
    SCRIBE_PIECE_BYTES = 4096
};

void deem_scribe_flush(deem_scribe *scribe) {
    if (!scribe->text.failed) {
        scribe->write(scribe->user, deem_text_string(&scribe->text), scribe->text.length);
        deem_text_clear(&scribe->text);
    }
}

static deem_text *start_scribed_value(deem_scribe *scribe, const char *key) {
    if (scribe->text.length >= SCRIBE_PIECE_BYTES) {
        deem_scribe_flush(scribe);
    }
    deem_text_add(&scribe->text, scribe->needs_comma ? "," : "");
    scribe->needs_comma = true;
    if (key) {
        deem_text_add_json(&scribe->text, key);
        deem_text_add(&scribe->text, ":");
    }
    return &scribe->text;
}

void deem_scribe_open(deem_scribe *scribe, const char *key, char bracket) {
    deem_text_add_bytes(start_scribed_value(scribe, key), &bracket, 1);
    scribe->needs_comma = false;
}

void deem_scribe_close(deem_scribe *scribe, char bracket) {
    deem_text_add_bytes(&scribe->text, &bracket, 1);
    scribe->needs_comma = true;
}

void deem_scribe_string(deem_scribe *scribe, const char *key, const char *value) {
    deem_text_add_json(start_scribed_value(scribe, key), value);
}

void deem_scribe_bool(deem_scribe *scribe, const char *key, bool value) {
    deem_text_add(start_scribed_value(scribe, key), value ? "true" : "false");
}

void deem_scribe_float(deem_scribe *scribe, const char *key, float value) {
    deem_text_add(start_scribed_value(scribe, key), deem_float_digits(value).text);
}

void deem_scribe_double(deem_scribe *scribe, const char *key, double value) {
    deem_text_add(start_scribed_value(scribe, key), deem_double_digits(value).text);
}

void deem_scribe_whole(deem_scribe *scribe, const char *key, int64_t value) {
    deem_text_add(start_scribed_value(scribe, key), deem_number_text((double)value, 17).text);
}

void deem_scribe_floats(deem_scribe *scribe, const char *key, const float *values, size_t count) {
    deem_scribe_open(scribe, key, '[');
    for (size_t i = 0; i < count; i++) {
        deem_scribe_float(scribe, NULL, values[i]);
    }
    deem_scribe_close(scribe, ']');
}

void deem_scribe_place(deem_scribe *scribe, deem_place place) {
    if (!place.file) {
        deem_scribe_string(scribe, "place", NULL);
        return;
    }
    deem_scribe_open(scribe, "place", '{');
    deem_scribe_string(scribe, "file", place.file);
    deem_scribe_whole(scribe, "line", place.line);
    deem_scribe_whole(scribe, "column", place.column);
    deem_scribe_close(scribe, '}');
}

bool deem_scribe_enlist(deem_scribe *scribe, const void *object, size_t *count) {
    deem_map_value *position =
        deem_map_insert(&scribe->positions, scribe->model->allocator, (uintptr_t)object, 0);
    scribe->text.failed |= !position;
    if (!position || position->count > 0) {
        return false;
    }
    position->count = ++*count;
    return true;
}

void deem_scribe_reference(deem_scribe *scribe, const char *key, const void *object) {
    const deem_map_value *position = deem_map_find(&scribe->positions, (uintptr_t)object, 0);
    if (position) {
        deem_scribe_whole(scribe, key, (int64_t)position->count - 1);
    } else {
        deem_scribe_string(scribe, key, NULL);
    }
}
