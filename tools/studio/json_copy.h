/* Copies of parsed JSON that outlast their document. */
#ifndef TOOLS_STUDIO_JSON_COPY_H
#define TOOLS_STUDIO_JSON_COPY_H

#include "json/document.h"

/* It is one block of memory. Zeroed, it holds nothing. */
typedef struct json_copy {
    deem_json *root;
    size_t bytes;
} json_copy;

/* Leaves out the object's member of that key, unless that is NULL. */
json_copy json_copy_make(const deem_json *object, const char *left_out);
void json_copy_free(json_copy *self);

#endif
