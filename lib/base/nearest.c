#include "base/nearest.h"
#include <stdbool.h>
#include <string.h>

static int ascii_lower_case(char c) {
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

static bool letters_match(char a, char b, bool any_case) {
    return any_case ? ascii_lower_case(a) == ascii_lower_case(b) : a == b;
}

static bool within_edits(const char *a, const char *b, size_t edits, bool any_case) {
    while (*a && letters_match(*a, *b, any_case)) {
        a++;
        b++;
    }
    if (!*a || !*b) {
        return strlen(a) + strlen(b) <= edits;
    }
    if (edits == 0) {
        return false;
    }
    bool swapped = letters_match(a[0], b[1], any_case) && letters_match(a[1], b[0], any_case);
    return (swapped && within_edits(a + 2, b + 2, edits - 1, any_case)) ||
           within_edits(a + 1, b + 1, edits - 1, any_case) ||
           within_edits(a + 1, b, edits - 1, any_case) ||
           within_edits(a, b + 1, edits - 1, any_case);
}

static size_t fewest_edits(const char *a, const char *b, size_t limit, bool any_case) {
    size_t a_length = strlen(a);
    size_t b_length = strlen(b);
    size_t edits = a_length > b_length ? a_length - b_length : b_length - a_length;
    while (edits <= limit && !within_edits(a, b, edits, any_case)) {
        edits++;
    }
    return edits <= limit ? edits : limit + 1;
}

size_t deem_edit_distance(const char *a, const char *b, size_t limit) {
    return fewest_edits(a, b, limit, false);
}

/* Past this many edits, a name of this length is another word rather than a slip. */
static size_t most_edits_for_a_slip(size_t length) {
    if (length <= 1) {
        return 0;
    }
    if (length <= 4) {
        return 1;
    }
    return length <= 8 ? 2 : 3;
}

void deem_nearest_consider(deem_nearest *nearest, const char *name) {
    if (nearest->best && nearest->distance == 0) {
        return;
    }
    size_t limit =
        nearest->best ? nearest->distance - 1 : most_edits_for_a_slip(strlen(nearest->wanted));
    size_t distance = fewest_edits(nearest->wanted, name, limit, true);
    if (distance <= limit) {
        nearest->best = name;
        nearest->distance = distance;
    }
}
