/* JSON text as people save it, read into a tree of values that know their places.

   Accepted: UTF-8 with or without a byte-order mark, UTF-16, any line ends, comments and trailing
   commas. Everything else that is not JSON is a fault, as are a repeated key, a number that no
   double can hold, and a NUL in a string. This depends on nothing but base/ and cJSON. */
#ifndef DEEM_JSON_DOCUMENT_H
#define DEEM_JSON_DOCUMENT_H

#include "base/faults.h"
#include "base/map.h"
#include "base/memory.h"

enum {
    DEEM_JSON_MAX_BYTES = 16 * 1024 * 1024,
    DEEM_JSON_MAX_DEPTH = 128
};

typedef enum deem_json_type {
    DEEM_JSON_BROKEN, /* a value whose fault has been reported: pass over it in silence */
    DEEM_JSON_NULL,
    DEEM_JSON_BOOL,
    DEEM_JSON_NUMBER,
    DEEM_JSON_STRING,
    DEEM_JSON_ARRAY,
    DEEM_JSON_OBJECT
} deem_json_type;

/* Walk an array or an object with
       for (const deem_json *item = deem_json_first(value); item; item = item->next) */
typedef struct deem_json {
    deem_json_type type;
    uint32_t count;      /* of an array's items or an object's members; else 0 */
    bool is_exact_whole; /* a number that is written as a whole one, of at most 2^53 in size */
    uint32_t line;
    uint32_t column;
    uint32_t key_line; /* the value's own place if it has no key */
    uint32_t key_column;
    deem_span span;  /* of the value alone, with its quotes or brackets but not its key */
    const char *key; /* NULL unless it is a member of an object, in which it is then unique */
    struct deem_json *next;
    union {
        bool boolean;
        double number;      /* finite, and the double nearest to what is written */
        const char *string; /* valid UTF-8 */
        struct deem_json *first;
    };
} deem_json;

/* Owns the values of the text that it read last, and keeps its memory for the next. */
typedef struct deem_document {
    uint32_t first_line; /* the number of the text's first line; 1 unless you set it */
    size_t max_bytes;    /* DEEM_JSON_MAX_BYTES unless you set it; keep it under 4 GiB */

    const char *file; /* as given to the last read */
    deem_faults *faults;

    const deem_allocator *allocator;
    deem_arena values;
    deem_text decoded;  /* UTF-16 as UTF-8 */
    deem_text strict;   /* what cJSON is given next */
    deem_array awaited; /* of deem_json *: the values that `strict` describes, in order */
    deem_map keys;
} deem_document;

/* The allocator must outlive it. Allocates nothing. */
void deem_document_init(deem_document *document, const deem_allocator *allocator);
void deem_document_free(deem_document *document);

/* Returns the outermost object or list, which is good until the next read, and adds what is wrong
   to `faults`. After faults that leave the structure clear there is still a value, so that the
   caller can go on to find its own: ask deem_faults_result() whether all is well. NULL always comes
   with a fault or with `out_of_memory`. The bytes need not be terminated or kept; `file` and
   `faults` must last as long as the functions below are used. */
const deem_json *deem_document_read(deem_document *document, const char *file, const void *bytes,
                                    size_t size, deem_faults *faults);

/* The first item or member. NULL for NULL, and for a value of another type. */
static inline const deem_json *deem_json_first(const deem_json *value) {
    return value && value->count > 0 ? value->first : NULL;
}

/* By exact key, in time that grows with the object. NULL if there is none, or it is no object. */
const deem_json *deem_json_member(const deem_json *object, const char *key);

deem_place deem_json_place(const deem_document *document, const deem_json *value);
deem_place deem_json_key_place(const deem_document *document, const deem_json *value);

/* What follows the opening quote of a string that begins with "=", with its escapes, as UTF-8. NULL
   for any other value. It ends with the closing quote. */
const char *deem_json_written_formula(const deem_document *document, const deem_json *value);

/* The start of some text, for a message that must stay short. */
typedef struct deem_excerpt {
    char text[64];
} deem_excerpt;

deem_excerpt deem_json_excerpt(const char *text);

/* "a number", "a list", "true or false" and so on, for messages. */
const char *deem_json_type_name(deem_json_type type);

/* Whether the value has this type. If not, it reports that `what` must have it, with a mend for a
   number or a bool in quotes; a NULL `what` stands for the value's key. A NULL or broken value
   gives false in silence. */
bool deem_json_expect(const deem_document *document, const deem_json *value, deem_json_type type,
                      const char *what);

/* Reports each key of the object that is not among `known`, which ends with NULL, with the nearest
   or else the whole list. `what` names the object, as in "a step". True if there was none. */
bool deem_json_expect_keys(const deem_document *document, const deem_json *object,
                           const char *const *known, const char *what);

#endif
