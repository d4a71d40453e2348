/* The values of one model file, turned into calls on a source. */
#ifndef DEEM_SOURCE_READER_H
#define DEEM_SOURCE_READER_H

#include "source/source.h"
#include "json/document.h"

typedef struct deem_model_reader {
    deem_source *source;
    const deem_document *document; /* whose faults are the source's */
} deem_model_reader;

/* Programs write null for what was never set, and those in Lua cannot tell an empty list from an
   empty object. So the first is NULL for a null, and the second takes either when it is empty. */
const deem_json *deem_member_if_set(const deem_json *object, const char *key);
bool deem_expect_container(const deem_document *document, const deem_json *value,
                           deem_json_type type);

/* Checks all of the top level but its includes and definitions. False if those cannot be read, as
   for a NULL `top` or a version that is too new. */
bool deem_read_heading(const deem_model_reader *reader, const deem_json *top);

void deem_read_definitions(const deem_model_reader *reader, const deem_json *top);

#endif
