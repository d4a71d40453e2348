/* A bank as the kernels read it. */
#ifndef DEEM_SIMD_BANK_H
#define DEEM_SIMD_BANK_H

#include "curve/form.h"
#include "simd/kernels.h"

/* Up to DEEM_LANES considerations of one form, or of one curve if its form has more than terms. */
typedef struct deem_batch {
    float raw_index[DEEM_LANES]; /* the bits of whole numbers, for the kernels to load */
    float gain[DEEM_LANES], low[DEEM_LANES], span[DEEM_LANES];
    float centre[DEEM_LANES], centre_rest[DEEM_LANES];
    float rate[DEEM_LANES], scale[DEEM_LANES], offset[DEEM_LANES];
    const deem_curve *curve;
    deem_form form;
    deem_mapping_kind mapping;
    uint32_t count;
    bool reads_far; /* past the first DEEM_FEW_PIECES raws */
} deem_batch;

/* Each batch has DEEM_LANES slots. */
struct deem_bank {
    deem_batch *batches;
    size_t batch_count;
};

#endif
