#include "support/line_parser.h"

#include "support/allocation.h"
#include "support/trace_file.h"
#include <string.h>

void line_parser_init(line_parser *self) {
    self->shortened = new_text();
    deem_document_init(&self->document, &command_allocator);
    self->document.max_bytes = TRACE_MAX_LINE_BYTES;
    deem_faults_init(&self->faults, &command_allocator);
}

void line_parser_free(line_parser *self) {
    deem_text_free(&self->shortened);
    deem_document_free(&self->document);
    deem_faults_free(&self->faults);
}

const deem_json *line_parser_read(line_parser *self, const char *text, size_t length) {
    deem_faults_clear(&self->faults);
    const deem_json *line = deem_document_read(&self->document, "", text, length, &self->faults);
    return deem_faults_result(&self->faults) == DEEM_OK ? line : NULL;
}

/* A decision's "candidates" are most of its line, so they are cut out where the line is as deem
   writes it. No string can hold these texts, since it escapes quotes. */
const deem_json *line_parser_read_for_replay(line_parser *self, const char *text, size_t length) {
    const char *cut =
        strncmp(text, "{\"type\":\"", 9) == 0 ? strstr(text, ",\"candidates\":[") : NULL;
    const char *rest = cut ? strstr(cut, "],\"state\":{") : NULL;
    const char *next_key =
        rest ? memchr(strchr(cut, '['), ':', (size_t)(rest - strchr(cut, '['))) : NULL;
    if (!rest || rest >= text + length || next_key) {
        return line_parser_read(self, text, length);
    }
    deem_text_clear(&self->shortened);
    deem_text_add_bytes(&self->shortened, text, (size_t)(cut - text));
    deem_text_add_bytes(&self->shortened, rest + 1, length - (size_t)(rest + 1 - text));
    return line_parser_read(self, self->shortened.bytes, self->shortened.length);
}
