/* A winning interval in words. Its ends are rounded inwards, so that the loser wins at every
   value that the words allow. Only an end at which its rank goes out of range is left unsaid. */
#include "explain/flips.h"
#include <float.h>
#include <math.h>

enum {
    INTERVAL_FEWEST_DIGITS = 3,
    INTERVAL_MOST_DIGITS = 9
};

/* A formula counts what is tiny as 0, so an edge that lies this near to 0 is put there. */
#define INTERVAL_NEAR_ZERO 1e-24F

typedef struct interval_bound {
    double value;
    bool included;
} interval_bound;

/* The place value of the last digit, when `value` has that many significant digits. */
static double interval_unit(double value, int digits) {
    double unit = 1;
    double size = fabs(value);
    while (unit * 10 <= size) {
        unit *= 10;
    }
    while (unit > size && size > 0) {
        unit /= 10;
    }
    for (int i = 1; i < digits; i++) {
        unit /= 10;
    }
    return unit;
}

static interval_bound interval_round(deem_edge edge, int digits) {
    if (isinf(edge.wins)) {
        return (interval_bound){(double)edge.wins, true};
    }
    if (edge.wins == 0 || edge.loses == 0) {
        return (interval_bound){0, edge.wins == 0};
    }
    if (fabsf(edge.wins) < INTERVAL_NEAR_ZERO && edge.wins != edge.loses) {
        return (interval_bound){0, (edge.wins < edge.loses) == (edge.wins > 0)};
    }
    double wins = (double)edge.wins;
    double unit = interval_unit(wins, digits);
    double near = floor(wins / unit + 0.5) * unit;
    if (fabs(near) <= (double)FLT_MAX && ((float)near == edge.wins || (float)near == edge.loses)) {
        return (interval_bound){near, (float)near == edge.wins};
    }
    double units = edge.wins > edge.loses ? ceil(wins / unit) : floor(wins / unit);
    return (interval_bound){units * unit, false};
}

static void interval_write_bound(deem_text *text, const char *words, double value) {
    deem_text_add(text, words);
    deem_text_add(text, deem_number_text(value, INTERVAL_MOST_DIGITS).text);
}

static double interval_shortest(float value) {
    interval_bound bound = {0};
    for (int digits = 1; !bound.included && digits <= INTERVAL_MOST_DIGITS; digits++) {
        bound = interval_round((deem_edge){value, value}, digits);
    }
    return bound.value;
}

void deem_winning_interval_write(const deem_winning_interval *interval, deem_text *text) {
    float end = interval->rising ? INFINITY : -INFINITY;
    deem_edge exit = interval->ends_with_ranks ? (deem_edge){end, end} : interval->exit;
    deem_edge lower = interval->rising ? interval->entry : exit;
    deem_edge upper = interval->rising ? exit : interval->entry;
    if (lower.wins == upper.wins) {
        interval_write_bound(text, "", interval_shortest(lower.wins));
        return;
    }
    if (lower.wins <= 0 && upper.wins >= 0 && upper.wins - lower.wins < INTERVAL_NEAR_ZERO) {
        interval_write_bound(text, "", 0);
        return;
    }
    interval_bound low;
    interval_bound high;
    int digits = INTERVAL_FEWEST_DIGITS;
    do {
        low = interval_round(lower, digits);
        high = interval_round(upper, digits);
    } while (low.value >= high.value && digits++ < INTERVAL_MOST_DIGITS);
    if (!isinf(lower.wins)) {
        interval_write_bound(text, low.included ? "at least " : "over ", low.value);
    }
    if (!isinf(upper.wins)) {
        deem_text_add(text, isinf(lower.wins) ? "" : " and ");
        interval_write_bound(text, high.included ? "at most " : "under ", high.value);
    }
}
