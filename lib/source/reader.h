/* The values of one model file, turned into calls on a source. The reader knows which keys hold
   elements; every other key is passed on, for the source to judge. */
#ifndef DEEM_SOURCE_READER_H
#define DEEM_SOURCE_READER_H

#include "source/source.h"
#include "json/document.h"

/* The keys of a file's top level, ending with NULL. */
const char *const *deem_model_file_keys(void);

/* Checks all of the top level but its includes and definitions. False if those cannot be read, as
   for a NULL `top` or a version that is too new. */
bool deem_read_heading(deem_source *source, const deem_document *document, const deem_json *top);

void deem_read_definitions(deem_source *source, const deem_document *document,
                           const deem_json *top);

/* What follows is shared by the reader's own files. */

typedef struct deem_reader {
    deem_source *source;
    const deem_document *document;
    deem_array numbers; /* of double */
} deem_reader;

typedef void (*deem_item_reader)(deem_reader *reader, const deem_json *item);

/* Reads each item or member, until more faults are pointless. */
void deem_read_each(deem_reader *reader, const deem_json *container, deem_item_reader read);

void deem_read_begin(deem_reader *reader, deem_element element, const char *subject,
                     deem_place place);

/* Stands in for an element whose fault has been reported, so that it is not missed as well. */
void deem_read_stand_in(deem_reader *reader, deem_element element, const char *subject,
                        deem_place place);

/* Sets a key of the open element, which is an `element`, to any value. */
void deem_read_setting(deem_reader *reader, deem_element element, const char *key,
                       const deem_json *value);

void deem_read_node(deem_reader *reader, const deem_json *value);

#endif
