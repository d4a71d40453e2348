/* What all instruction sets share: choosing one, and preparing ranges and folds. */
#include "simd/kernels.h"

#include "curve/form.h"
#include "simd/x86.h"

const deem_kernels *deem_kernels_find(deem_instruction_set wanted) {
    const deem_kernels *(*const fastest_first[])(void) = {deem_kernels_avx512,  deem_kernels_avx2,
                                                          deem_kernels_sse2,    deem_kernels_neon,
                                                          deem_kernels_simd128, deem_kernels_plain};
    if (wanted == DEEM_INSTRUCTIONS_BEST && deem_x86_level_here() == DEEM_X86_EARLY_AVX512) {
        wanted = DEEM_INSTRUCTIONS_AVX2;
    }
    for (size_t i = 0; i < sizeof fastest_first / sizeof *fastest_first; i++) {
        const deem_kernels *kernels = fastest_first[i]();
        if (kernels && (wanted == DEEM_INSTRUCTIONS_BEST || wanted == kernels->instruction_set)) {
            return kernels;
        }
    }
    return NULL;
}

/* The gain is a power of two, so it changes no quotient. It brings a span that would overflow down,
   and differences that would be subnormal up. */
deem_mapping deem_mapping_careful(deem_range range) {
    double low = deem_flush(range.low);
    double high = deem_flush(range.high);
    double size = fabs(low) + fabs(high);
    double gain = size > FLT_MAX ? 0.5 : size < 0x1p30 ? 0x1p30 : 1;
    float span = (float)deem_times(gain, high - low);
    return (deem_mapping){DEEM_MAPPING_CAREFUL, (float)gain, deem_flush((float)(gain * low)),
                          span == 0 ? FLT_MIN : span};
}

static float kernels_weight(const float *weights, size_t index) {
    float weight = weights ? deem_flush(weights[index]) : 1;
    return weight > 0 ? weight : FLT_MIN;
}

/* The power of two that brings the greatest weight to between 1 and 2. */
static double kernels_mean_gain(const float *weights, size_t count) {
    double greatest = FLT_MIN;
    for (size_t i = 0; i < count; i++) {
        double weight = kernels_weight(weights, i);
        greatest = weight > greatest ? weight : greatest;
    }
    double gain = 1;
    while (greatest * gain >= 2) {
        gain /= 2;
    }
    while (greatest * gain < 1) {
        gain *= 2;
    }
    return gain;
}

/* The divisor is added up just as the total will be, so scores of 1 have a mean of exactly 1. */
void deem_folds_init(deem_fold *folds, deem_combine combine, const float *weights, size_t count) {
    double gain = combine == DEEM_COMBINE_MEAN ? kernels_mean_gain(weights, count) : 1;
    float divisor = 0;
    for (size_t i = 0; i < count; i++) {
        folds[i] = (deem_fold){.combine = combine,
                               .first = i == 0,
                               .last = i + 1 == count,
                               .weight = weights ? weights[i] : 1,
                               .members = (float)count,
                               .share = deem_narrow(gain * kernels_weight(weights, i))};
        divisor += folds[i].share;
    }
    for (size_t i = 0; i < count; i++) {
        folds[i].divisor = divisor;
    }
}
