/* The values of one model file, turned into calls on a source. */
#ifndef DEEM_SOURCE_READER_H
#define DEEM_SOURCE_READER_H

#include "source/source.h"
#include "json/document.h"

typedef struct deem_model_reader {
    deem_source *source;
    const deem_document *document; /* whose faults are the source's */
} deem_model_reader;

/* Checks all of the top level but its includes and definitions. False if those cannot be read, as
   for a NULL `top` or a version that is too new. */
bool deem_read_heading(const deem_model_reader *reader, const deem_json *top);

void deem_read_definitions(const deem_model_reader *reader, const deem_json *top);

#endif
