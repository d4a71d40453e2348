/* Where the bytes of a formula stand in its file, which escapes and UTF-16 set apart from where
   they stand in the string. */
#ifndef DEEM_SOURCE_ORIGIN_H
#define DEEM_SOURCE_ORIGIN_H

#include "base/faults.h"
#include <deem/source.h>

typedef struct deem_string_origin {
    const char *text;    /* as the source keeps it */
    const char *written; /* what stands between its quotes, with its escapes, as UTF-8 */
    deem_place place;    /* of its opening quote */
    uint32_t offset;     /* the same, in the bytes of the file */
    bool is_utf16;
    bool is_plain; /* it is ASCII with no escapes, so `written` is not kept */
} deem_string_origin;

/* Keeps a copy, unless the text has an origin already. `written` may end at its closing quote. */
void deem_source_add_origin(deem_source *source, deem_string_origin origin);

/* By the address of the text. NULL if it is no formula from a file of this source. */
const deem_string_origin *deem_source_find_origin(const deem_source *source, const char *text);

/* Each takes offsets in the text, which lie between characters. */
deem_place deem_origin_place(const deem_string_origin *origin, uint32_t offset);
deem_span deem_origin_span(const deem_string_origin *origin, uint32_t offset, uint32_t length);

#endif
