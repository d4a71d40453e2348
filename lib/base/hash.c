#include "base/hash.h"

#define FNV_OFFSET_BASIS UINT64_C(0xcbf29ce484222325)

static uint64_t hash_in_byte(uint64_t hash, unsigned char byte) {
    return (hash ^ byte) * UINT64_C(0x100000001b3);
}

uint64_t deem_hash_bytes(const void *bytes, size_t size) {
    uint64_t hash = FNV_OFFSET_BASIS;
    for (size_t i = 0; i < size; i++) {
        hash = hash_in_byte(hash, ((const unsigned char *)bytes)[i]);
    }
    return hash;
}

uint64_t deem_hash_text(const char *text) {
    uint64_t hash = FNV_OFFSET_BASIS;
    for (; *text; text++) {
        hash = hash_in_byte(hash, (unsigned char)*text);
    }
    return hash;
}
