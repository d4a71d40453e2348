/* Durations of game time. */
#ifndef DEEM_BASE_DURATION_H
#define DEEM_BASE_DURATION_H

#include <stdbool.h>

/* Forgives the rounding of a float `dt`, which is at most 6e-8 of the duration, and that of a clock
   that has been running for a year. */
static inline bool deem_duration_is_over(double elapsed, double duration) {
    return elapsed >= duration * (1 - 2.5e-7);
}

#endif
