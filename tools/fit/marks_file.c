/* Reading a file of marks: JSON objects one after another, in any encoding that a model may have.
 */
#include "fit/marks.h"

#include "base/file.h"
#include "support/allocation.h"
#include "trace/values.h"

enum {
    MARKS_VERSION = 1,
    MOST_BYTES = 256 * 1024 * 1024
};

typedef struct marks_reader {
    deem_document document;
    deem_faults *faults;
    deem_array *marks;
    deem_arena *arena;
    size_t offset; /* of the document's text in the file */
    bool is_too_new;
} marks_reader;

/* A place in the file's bytes. All that parts one value from the next is ASCII, so finding where
   they end needs no decoding. */
typedef struct cursor {
    const unsigned char *bytes;
    size_t size, at;
    size_t unit;     /* the bytes of one character of ASCII */
    size_t low_byte; /* which of them holds it */
    uint32_t line;
} cursor;

static cursor cursor_over(const unsigned char *bytes, size_t size) {
    bool is_big = size >= 2 && (bytes[0] == 0 || (bytes[0] == 0xfe && bytes[1] == 0xff));
    bool is_little = size >= 2 && (bytes[1] == 0 || (bytes[0] == 0xff && bytes[1] == 0xfe));
    return (cursor){bytes, size, 0, is_big || is_little ? 2 : 1, is_big, 1};
}

/* The character `ahead` places on, as 0x80 if it is beyond ASCII, and EOF past the end. */
static int peek(const cursor *self, size_t ahead) {
    size_t at = self->at + ahead * self->unit;
    if (at + self->unit > self->size) {
        return EOF;
    }
    unsigned char low = self->bytes[at + self->low_byte];
    return low >= 0x80 || (self->unit == 2 && self->bytes[at + 1 - self->low_byte]) ? 0x80 : low;
}

static void advance(cursor *self) {
    self->line += peek(self, 0) == '\n' || (peek(self, 0) == '\r' && peek(self, 1) != '\n');
    self->at = peek(self, 0) == EOF ? self->size : self->at + self->unit;
}

static bool is_at_line_end(const cursor *self) {
    return peek(self, 0) == EOF || peek(self, 0) == '\n' || peek(self, 0) == '\r';
}

static bool skip_comment(cursor *self) {
    int kind = peek(self, 0) == '/' ? peek(self, 1) : EOF;
    while (kind == '/' && !is_at_line_end(self)) {
        advance(self);
    }
    if (kind == '*') {
        cursor end = *self;
        for (end.at += 2 * end.unit; peek(&end, 0) != '*' || peek(&end, 1) != '/'; advance(&end)) {
            if (peek(&end, 0) == EOF) {
                return false;
            }
        }
        *self = end;
        self->at += 2 * self->unit;
    }
    return kind == '/' || kind == '*';
}

static bool skip_byte_order_mark(cursor *self) {
    const char *mark = self->unit == 1 ? "\xef\xbb\xbf" : self->low_byte ? "\xfe\xff" : "\xff\xfe";
    size_t length = strlen(mark);
    bool is_there =
        self->size - self->at >= length && memcmp(self->bytes + self->at, mark, length) == 0;
    self->at += is_there ? length : 0;
    return is_there;
}

/* Skips what may stand between two marks. Returns where the text of the next should begin so that
   its columns are right: at the start of its line, if only blanks come before it there. */
static cursor skip_to_value(cursor *self) {
    for (cursor start = *self;;) {
        int next = peek(self, 0);
        if (next == ' ' || next == '\t') {
            advance(self);
        } else if (next == ',' || next == '\n' || next == '\r') {
            advance(self);
            start = *self;
        } else if (skip_comment(self) || skip_byte_order_mark(self)) {
            start = *self;
        } else {
            return start;
        }
    }
}

static void skip_string(cursor *self) {
    for (advance(self); peek(self, 0) != '"' && !is_at_line_end(self); advance(self)) {
        if (peek(self, 0) == '\\') {
            advance(self);
        }
    }
}

/* Skips an object or a list, or else the rest of the line. */
static void skip_value(cursor *self) {
    bool is_bracketed = peek(self, 0) == '{' || peek(self, 0) == '[';
    size_t depth = 0;
    do {
        if (skip_comment(self)) {
            continue;
        }
        int next = peek(self, 0);
        if (next == '"') {
            skip_string(self);
        }
        depth += next == '{' || next == '[';
        depth -= next == '}' || next == ']';
        advance(self);
    } while (is_bracketed ? depth > 0 && self->at < self->size : !is_at_line_end(self));
}

#define REPORT(self, value, ...)                                                                   \
    deem_faults_add((self)->faults, deem_json_place(&(self)->document, value), __VA_ARGS__)

/* A program may write null for a key that it leaves out. */
static const deem_json *member_if_set(const deem_json *object, const char *key) {
    const deem_json *member = deem_json_member(object, key);
    return member && member->type != DEEM_JSON_NULL ? member : NULL;
}

static const char *read_name(marks_reader *self, const deem_json *object, const char *key) {
    const deem_json *value = member_if_set(object, key);
    if (!deem_json_expect(&self->document, value, DEEM_JSON_STRING, NULL)) {
        return NULL;
    }
    if (!*value->string) {
        REPORT(self, value, "\"%s\" is empty; give it a name, or leave it out", key);
    }
    return deem_arena_copy_text(self->arena, value->string);
}

static uint64_t read_whole(marks_reader *self, const deem_json *object, const char *key) {
    const deem_json *value = member_if_set(object, key);
    uint64_t whole = 0;
    if (!value) {
        REPORT(self, object, "a mark needs its \"%s\", as \"deem replay --json\" gives it", key);
    } else if (value->type == DEEM_JSON_NUMBER && value->number >= 0 && value->number < 0x1p53 &&
               value->number == (double)(uint64_t)value->number) {
        whole = (uint64_t)value->number;
    } else if (value->type != DEEM_JSON_BROKEN && !deem_line_read_id(value, &whole)) {
        REPORT(self, value, "\"%s\" must be a whole number, 0 or more; put a long one in quotes",
               key);
    }
    return whole;
}

static void read_header(marks_reader *self, const deem_json *version) {
    self->is_too_new = version->type == DEEM_JSON_NUMBER && version->number > MARKS_VERSION;
    if (self->is_too_new) {
        REPORT(self, version,
               "the marks are too new: they have version %s, and this deem reads up to %d; use a "
               "newer deem",
               deem_number_text(version->number, 9).text, MARKS_VERSION);
    } else if (version->type != DEEM_JSON_NUMBER || version->number != MARKS_VERSION) {
        REPORT(self, version, "\"deem_marks\" must be %d", MARKS_VERSION);
    }
}

static void read_mark(marks_reader *self, const deem_json *object) {
    static const char *const keys[] = {"tick",  "agent", "want",        "avoid",
                                       "trace", "inner", "description", NULL};
    const deem_json *version = deem_json_member(object, "deem_marks");
    if (version) {
        read_header(self, version);
        if (!self->is_too_new && object->count > 1) {
            REPORT(self, object,
                   "the header holds only \"deem_marks\"; put each mark on a line of its own");
        }
        return;
    }
    if (!deem_json_expect(&self->document, object, DEEM_JSON_OBJECT, "a mark") ||
        !deem_json_expect_keys(&self->document, object, keys, "a mark")) {
        return;
    }
    choice_mark *mark = array_push(self->marks, sizeof *mark);
    mark->origin = MARK_FROM_FILE;
    mark->place = deem_json_place(&self->document, object);
    mark->span = (deem_span){(uint32_t)self->offset + object->span.offset, object->span.length};
    mark->tick = read_whole(self, object, "tick");
    mark->agent = read_whole(self, object, "agent");
    mark->want = read_name(self, object, "want");
    mark->avoid = read_name(self, object, "avoid");
    mark->inner = read_name(self, object, "inner");
    const deem_json *trace = member_if_set(object, "trace");
    mark->trace = 1;
    if (trace && trace->type == DEEM_JSON_STRING) {
        mark->trace_path = read_name(self, object, "trace");
    } else if (trace) {
        mark->trace = read_whole(self, object, "trace");
    }
    if (!mark->avoid && !deem_json_member(object, "want")) {
        REPORT(self, object,
               "a mark needs \"want\" or \"avoid\": a label, or the name of an option");
    }
}

static void read_values(marks_reader *self, const char *path, cursor place) {
    while (!deem_faults_are_full(self->faults) && !self->is_too_new) {
        cursor start = skip_to_value(&place);
        if (place.at == place.size) {
            return;
        }
        bool is_json = peek(&place, 0) == '{' || peek(&place, 0) == '[';
        skip_value(&place);
        /* Only the start of the file tells its encoding, if that is one that cannot be read. */
        size_t first = !is_json && start.line == 1 ? 0 : start.at;
        self->offset = first;
        self->document.first_line = start.line;
        const deem_json *value = deem_document_read(&self->document, path, place.bytes + first,
                                                    place.at - first, self->faults);
        if (!value) {
            return;
        }
        if (value->type != DEEM_JSON_ARRAY) {
            read_mark(self, value);
        }
        for (const deem_json *item = value->type == DEEM_JSON_ARRAY ? deem_json_first(value) : NULL;
             item; item = item->next) {
            read_mark(self, item);
        }
    }
}

void marks_read_bytes(const char *path, const void *bytes, size_t size, deem_array *marks,
                      deem_arena *arena, deem_faults *faults) {
    marks_reader self = {.faults = faults, .marks = marks, .arena = arena};
    deem_document_init(&self.document, &command_allocator);
    if (size > 0) {
        read_values(&self, path, cursor_over(bytes, size));
    }
    deem_document_free(&self.document);
}

void marks_read_file(const char *path, deem_array *marks, deem_arena *arena, deem_faults *faults) {
    deem_array bytes = {0};
    deem_file_status status = deem_file_read(&command_allocator, path, MOST_BYTES, &bytes);
    if (status != DEEM_FILE_READ) {
        deem_faults_add(faults, (deem_place){.file = path}, "%s", deem_file_status_text(status));
    } else if (bytes.count > MOST_BYTES) {
        deem_faults_add(faults, (deem_place){.file = path}, "this is over %d MiB; are these marks?",
                        MOST_BYTES >> 20);
    } else {
        marks_read_bytes(path, bytes.items, bytes.count, marks, arena, faults);
    }
    deem_array_free(&bytes, &command_allocator, 1);
}
