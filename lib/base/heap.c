#include "base/heap.h"

static void swap_heap_items(unsigned char *items, size_t size, size_t first, size_t second) {
    unsigned char kept[DEEM_HEAP_LARGEST_ITEM];
    memcpy(kept, items + first * size, size);
    memcpy(items + first * size, items + second * size, size);
    memcpy(items + second * size, kept, size);
}

/* Moving each top behind the heap leaves the items in reverse. */
void deem_sort(void *items, size_t count, size_t size, deem_precedes precedes) {
    deem_heap_build(items, count, size, precedes);
    for (size_t left = count; left-- > 1;) {
        swap_heap_items(items, size, 0, left);
        deem_heap_sink(items, left, size, 0, precedes);
    }
    for (size_t i = 0; i < count / 2; i++) {
        swap_heap_items(items, size, i, count - 1 - i);
    }
}
