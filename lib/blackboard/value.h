/* A typed value, and how a model reads one as a number. */
#ifndef DEEM_BLACKBOARD_VALUE_H
#define DEEM_BLACKBOARD_VALUE_H

#include "base/float_mode.h"
#include <deem/blackboard.h>
#include <string.h>

typedef struct deem_value {
    union {
        bool boolean;
        int64_t integer;
        float number;
        uint64_t id;
        void *pointer;
        const char *bytes; /* of a string too, which is terminated */
        float xy[2];
    } as;
    union {
        uint32_t size; /* of bytes, or of a string with its terminator */
        float z;
    } more;
    uint32_t type; /* a deem_type */
} deem_value;

_Static_assert(offsetof(deem_value, more) == offsetof(deem_vec3, z),
               "a value begins with the bytes of what it holds, a vec3 too");

typedef struct deem_entry {
    uint64_t key;
    deem_value value;
} deem_entry;

/* A raw input is a float. Any NaN is unsound, but these say why, in a payload that arithmetic never
   makes. */
enum {
    DEEM_RAW_MISSING = 0x7fcdee01,
    DEEM_RAW_NO_NUMBER = 0x7fcdee02,
    DEEM_RAW_UNASKED = 0x7fcdee03
};

static inline float deem_raw_marked(uint32_t mark) {
    float raw;
    memcpy(&raw, &mark, sizeof raw);
    return raw;
}

static inline bool deem_raw_is(float raw, uint32_t mark) {
    uint32_t bits;
    memcpy(&bits, &raw, sizeof bits);
    return bits == mark;
}

/* `value` may be NULL, for a missing key. */
static inline float deem_value_raw(const deem_value *value) {
    if (!value) {
        return deem_raw_marked(DEEM_RAW_MISSING);
    }
    if (value->type == DEEM_TYPE_FLOAT) {
        return value->as.number;
    }
    if (value->type == DEEM_TYPE_INT) {
        return deem_int_to_float(value->as.integer);
    }
    if (value->type == DEEM_TYPE_BOOL) {
        return value->as.boolean ? 1.0F : 0.0F;
    }
    return deem_raw_marked(DEEM_RAW_NO_NUMBER);
}

static inline deem_value deem_value_of_raw(float raw) {
    deem_value value = {.as.id = 0, .type = DEEM_TYPE_FLOAT};
    value.as.number = raw;
    return value;
}

static inline bool deem_value_has_bytes(const deem_value *value) {
    return value->type == DEEM_TYPE_STRING || value->type == DEEM_TYPE_BYTES;
}

/* How many bytes of the host's hold a value of this type; for a string or bytes, the pointer's. */
static inline size_t deem_type_width(deem_type type) {
    switch (type) {
    case DEEM_TYPE_BOOL:
        return sizeof(bool);
    case DEEM_TYPE_FLOAT:
        return sizeof(float);
    case DEEM_TYPE_INT:
    case DEEM_TYPE_ID:
        return sizeof(uint64_t);
    case DEEM_TYPE_VEC3:
        return sizeof(deem_vec3);
    case DEEM_TYPE_STRING:
    case DEEM_TYPE_BYTES:
    case DEEM_TYPE_POINTER:
        return sizeof(void *);
    case DEEM_TYPE_NONE:
        break;
    }
    return 0;
}

/* Wraps what `from` points to: a bool, int64_t, float, uint64_t, deem_vec3, const char * or void *,
   by `type`, at any alignment. A string is borrowed. False for a NULL or overlong string, and for
   any other type. */
static inline bool deem_value_wrap(deem_value *value, deem_type type, const void *from) {
    size_t width = deem_type_width(type);
    if (!from || width == 0 || type == DEEM_TYPE_BYTES) {
        return false;
    }
    *value = (deem_value){.as.id = 0, .type = type};
    if (type == DEEM_TYPE_BOOL) {
        value->as.boolean = *(const unsigned char *)from != 0;
        return true;
    }
    memcpy(value, from, width);
    if (type != DEEM_TYPE_STRING) {
        return true;
    }
    size_t length = value->as.bytes ? strlen(value->as.bytes) : SIZE_MAX;
    value->more.size = (uint32_t)(length + 1);
    return length <= INT32_MAX;
}

/* Borrows the bytes. False if they are too many, or NULL with a size. */
static inline bool deem_value_wrap_bytes(deem_value *value, const void *bytes, size_t size) {
    *value = (deem_value){.as.id = 0, .more.size = (uint32_t)size, .type = DEEM_TYPE_BYTES};
    value->as.bytes = bytes ? bytes : "";
    return size <= INT32_MAX && (bytes || size == 0);
}

/* The reverse, with the errors of the public getters. `value` may be NULL. `size` is for bytes. */
static inline deem_result deem_value_unwrap(const deem_value *value, deem_type type, void *to,
                                            size_t *size) {
    if (!to || (type == DEEM_TYPE_BYTES && !size)) {
        return DEEM_ERROR_ARGUMENT;
    }
    if (!value || value->type == DEEM_TYPE_NONE) {
        return DEEM_ERROR_MISSING;
    }
    if (value->type != (uint32_t)type) {
        return DEEM_ERROR_WRONG_TYPE;
    }
    memcpy(to, value, deem_type_width(type));
    if (type == DEEM_TYPE_BYTES) {
        *size = value->more.size;
    }
    return DEEM_OK;
}

#endif
