#include "report/histogram.h"

#include "support/allocation.h"
#include "support/json_output.h"
#include <float.h>
#include <math.h>
#include <string.h>

enum {
    MAX_BUCKETS = 1024,
    /* Once it is inexact anyway, neighbours that hold less than one part in this are joined. */
    LEAST_SHARE = 400
};

typedef struct bucket {
    float least;
    float greatest;
    uint64_t count;
} bucket;

/* Rises with the value. */
static uint32_t key_of(const histogram *self, float value) {
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return (bits >> 31 ? ~bits : bits | UINT32_C(0x80000000)) >> self->dropped_bits;
}

static void join(bucket *into, const bucket *other) {
    into->least = fminf(into->least, other->least);
    into->greatest = fmaxf(into->greatest, other->greatest);
    into->count += other->count;
}

static void drop_a_bit(histogram *self) {
    bucket *buckets = self->buckets.items;
    size_t last = 0;
    self->dropped_bits++;
    for (size_t i = 1; i < self->buckets.count; i++) {
        if (key_of(self, buckets[i].least) == key_of(self, buckets[last].least)) {
            join(&buckets[last], &buckets[i]);
        } else {
            buckets[++last] = buckets[i];
        }
    }
    self->buckets.count = last + 1;
}

static size_t first_not_below(const histogram *self, uint32_t key) {
    const bucket *buckets = self->buckets.items;
    size_t low = 0;
    for (size_t high = self->buckets.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (key_of(self, buckets[middle].least) < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

void histogram_add(histogram *self, double value) {
    float number = (float)fmin(fmax(value, -FLT_MAX), FLT_MAX);
    bucket added = {number, number, 1};
    size_t at = first_not_below(self, key_of(self, number));
    bucket *buckets = self->buckets.items;
    self->count++;
    if (at < self->buckets.count && key_of(self, buckets[at].least) == key_of(self, number)) {
        join(&buckets[at], &added);
        return;
    }
    array_push(&self->buckets, sizeof added);
    buckets = self->buckets.items;
    memmove(&buckets[at + 1], &buckets[at], (self->buckets.count - at - 1) * sizeof added);
    buckets[at] = added;
    while (self->buckets.count > MAX_BUCKETS) {
        drop_a_bit(self);
    }
}

void histogram_free(histogram *self) {
    deem_array_free(&self->buckets, &command_allocator, sizeof(bucket));
}

void histogram_add_json(deem_text *json, const char *key, const histogram *self) {
    const bucket *buckets = self->buckets.items;
    uint64_t negligible = self->dropped_bits > 0 ? self->count / LEAST_SHARE : 0;
    deem_json_open(json, key, '[');
    for (size_t i = 0; i < self->buckets.count;) {
        bucket shown = buckets[i++];
        while (i < self->buckets.count && shown.count + buckets[i].count <= negligible) {
            join(&shown, &buckets[i++]);
        }
        deem_json_open(json, NULL, '[');
        deem_json_add_number(json, NULL, (double)shown.least, 9);
        deem_json_add_number(json, NULL, (double)shown.greatest, 9);
        deem_json_add_count(json, NULL, shown.count);
        deem_json_close(json, ']');
    }
    deem_json_close(json, ']');
}
