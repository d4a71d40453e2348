#include "game/description.h"

#include "base/hash.h"
#include "support/allocation.h"
#include "support/console.h"
#include "support/json_output.h"
#include <deem/reasoner.h>
#include <string.h>

/* How many brackets are open inside each of these. */
enum {
    TOP_DEPTH = 1,
    ENTRY_DEPTH = 3,
    OPTION_DEPTH = 5
};

typedef struct description_reader {
    /* Called when an object has ended. It is the end of `text`, from `start` on. */
    void (*end_object)(struct description_reader *self, size_t start);
    deem_text text;
    deem_array starts; /* of size_t: where in `text` each open object begins */
    size_t depth;
    bool in_string;
    bool escaped;
    deem_text list;   /* the last string of the top object, which within a list is its key */
    deem_map options; /* from the hash of an option's text to its index + 1 */

    FILE *file;

    description_visitor visit;
    void *user;
    deem_document document;
    deem_faults faults;
} description_reader;

static void read_in_string(description_reader *self, char letter) {
    self->in_string = self->escaped || letter != '"';
    self->escaped = !self->escaped && letter == '\\';
    if (self->in_string && self->depth == TOP_DEPTH) {
        deem_text_add_bytes(&self->list, &letter, 1);
    }
}

static void read_piece(void *user, const char *piece, size_t length) {
    description_reader *self = user;
    size_t copied = 0;
    for (size_t i = 0; i < length; i++) {
        if (self->in_string) {
            read_in_string(self, piece[i]);
        } else if (piece[i] == '"') {
            self->in_string = true;
            if (self->depth == TOP_DEPTH) {
                deem_text_clear(&self->list);
            }
        } else if (piece[i] == '[') {
            self->depth++;
        } else if (piece[i] == ']') {
            self->depth--;
        } else if (piece[i] == '{') {
            self->depth++;
            *(size_t *)array_push(&self->starts, sizeof(size_t)) = self->text.length + i - copied;
        } else if (piece[i] == '}') {
            deem_text_add_bytes(&self->text, piece + copied, i + 1 - copied);
            copied = i + 1;
            self->end_object(self, ((const size_t *)self->starts.items)[--self->starts.count]);
            self->depth--;
        }
    }
    deem_text_add_bytes(&self->text, piece + copied, length - copied);
}

static bool read_description(description_reader *self, deem_reasoner *reasoner) {
    self->text = new_text();
    self->list = new_text();
    bool described = deem_model_describe(reasoner, read_piece, self) == DEEM_OK;
    if (!described) {
        console_fail("%s", deem_error_text(reasoner));
    }
    deem_text_free(&self->text);
    deem_text_free(&self->list);
    deem_array_free(&self->starts, &command_allocator, sizeof(size_t));
    deem_map_free(&self->options, &command_allocator);
    return described;
}

static bool is_in_list(const description_reader *self, const char *list) {
    return strcmp(deem_text_string(&self->list), list) == 0;
}

static bool is_option(const description_reader *self) {
    return self->depth == OPTION_DEPTH && is_in_list(self, "profiles");
}

/* The index + 1 of the option that has just ended, or 0 if it is the first of its kind. */
static size_t earlier_option(description_reader *self, size_t start) {
    deem_map_value *known =
        deem_map_insert(&self->options, &command_allocator,
                        deem_hash_text(self->text.bytes + start), self->text.length - start);
    size_t earlier = known->count;
    if (!earlier) {
        known->count = self->options.count;
    }
    return earlier;
}

static void visit_object(description_reader *self, size_t start) {
    if (self->depth > OPTION_DEPTH && is_in_list(self, "profiles")) {
        return;
    }
    description_part part = self->depth == ENTRY_DEPTH ? DESCRIPTION_ENTRY
                            : is_option(self)          ? DESCRIPTION_OPTION
                                                       : DESCRIPTION_NODE;
    bool wanted = part == DESCRIPTION_ENTRY ||
                  (part == DESCRIPTION_OPTION && !earlier_option(self, start)) ||
                  (self->depth > ENTRY_DEPTH && is_in_list(self, "trees"));
    if (wanted) {
        self->visit(self->user, deem_text_string(&self->list), part,
                    deem_document_read(&self->document, "", self->text.bytes + start,
                                       self->text.length - start, &self->faults));
    }
    self->text.length = start;
    deem_text_add(&self->text, "null");
}

bool description_visit(deem_reasoner *reasoner, description_visitor visit, void *user) {
    description_reader self = {.end_object = visit_object, .visit = visit, .user = user};
    deem_faults_init(&self.faults, &command_allocator);
    deem_document_init(&self.document, &command_allocator);
    bool described = read_description(&self, reasoner);
    deem_document_free(&self.document);
    deem_faults_free(&self.faults);
    return described;
}

static void write_object(description_reader *self, size_t start) {
    size_t earlier = is_option(self) ? earlier_option(self, start) : 0;
    if (earlier) {
        self->text.length = start;
        deem_text_format(&self->text, "%zu", earlier - 1);
    }
    /* No option is open at these depths, so no start that matters is lost. */
    if (self->depth <= ENTRY_DEPTH) {
        json_write(self->file, &self->text);
        deem_text_clear(&self->text);
    }
}

bool description_write(deem_reasoner *reasoner, FILE *file) {
    description_reader self = {.end_object = write_object, .file = file};
    return read_description(&self, reasoner);
}
