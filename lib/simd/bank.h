/* A bank as the kernels read it. */
#ifndef DEEM_SIMD_BANK_H
#define DEEM_SIMD_BANK_H

#include "curve/form.h"
#include "simd/kernels.h"

/* Up to DEEM_LANES considerations of one form. */
typedef struct deem_batch {
    float gain[DEEM_LANES], low[DEEM_LANES], span[DEEM_LANES];
    float centre[DEEM_LANES], centre_rest[DEEM_LANES];
    float rate[DEEM_LANES], scale[DEEM_LANES], offset[DEEM_LANES];
    deem_form form;
    deem_mapping_kind mapping;
    size_t count;
} deem_batch;

/* A consideration whose form cannot share a vector. */
typedef struct deem_loner {
    const deem_curve *curve;
    deem_range range;
} deem_loner;

/* Its columns hold the batches, DEEM_LANES slots each, and then the loners. */
struct deem_bank {
    deem_batch *batches;
    size_t batch_count;
    deem_loner *loners;
    size_t loner_count;
};

/* `raw` and `y` start at the first loner. */
void deem_bank_respond_loners(const deem_bank *bank, const float *raw, float *y);

#endif
