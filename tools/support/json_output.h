/* What the command adds to the library's JSON writer. */
#ifndef TOOLS_SUPPORT_JSON_OUTPUT_H
#define TOOLS_SUPPORT_JSON_OUTPUT_H

#include "base/json_writer.h"
#include "json/document.h"
#include <stdio.h>

/* Adds a value that was read, or null for NULL. Numbers keep 15 digits. */
void json_add_value(deem_text *json, const char *key, const deem_json *value);

/* Writes JSON so that it is inert on a terminal and inside an HTML script element: "<", DEL and
   the C1 controls, which can only be in strings, become escapes. */
void json_write(FILE *stream, const deem_text *json);

#endif
