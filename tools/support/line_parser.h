/* Parses the lines of a trace, one at a time. */
#ifndef TOOLS_SUPPORT_LINE_PARSER_H
#define TOOLS_SUPPORT_LINE_PARSER_H

#include "json/document.h"

typedef struct line_parser {
    deem_document document;
    deem_faults faults;
    deem_text shortened;
} line_parser;

void line_parser_init(line_parser *self);
void line_parser_free(line_parser *self);

/* NULL unless the line is whole JSON. The value is good until the next line is read. */
const deem_json *line_parser_read(line_parser *self, const char *text, size_t length);

/* The same, but quicker, since it may leave out what replay does not read. The text is terminated.
 */
const deem_json *line_parser_read_for_replay(line_parser *self, const char *text, size_t length);

#endif
