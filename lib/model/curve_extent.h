/* How low and how high a curve goes, and samples that draw it. */
#ifndef DEEM_MODEL_CURVE_EXTENT_H
#define DEEM_MODEL_CURVE_EXTENT_H

#include "model/model.h"

typedef struct deem_interval {
    float low;
    float high;
} deem_interval;

/* The least and the greatest y for these x, which are within 0..1; or wider, but never narrower. */
deem_interval deem_curve_extent(const deem_named_curve *curve, deem_interval x);

/* Hears values of the curve from x = 0 to 1, x rising, so that straight lines between them draw it.
   A jump is two values at neighbouring floats. */
typedef void (*deem_sample_visitor)(void *user, float x, float y);
void deem_curve_sample(const deem_named_curve *curve, deem_sample_visitor visit, void *user);

#endif
