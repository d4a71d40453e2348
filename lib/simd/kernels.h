/* The arithmetic of scoring, down columns and for single values. Every kernel set, and the
   single-value functions, give the same bits, with flush-to-zero on or off.

   A NaN raw input gives a NaN score, which survives every later step. A kernel reads
   and writes `count` rounded up to DEEM_LANES floats, at any alignment; what lies past `count` may
   be any bits and comes out as any bits. An output may be the same column as an input. */
#ifndef DEEM_SIMD_KERNELS_H
#define DEEM_SIMD_KERNELS_H

#include "curve/curve.h"
#include "simd/formula_steps.h"
#include <deem/reasoner.h>

/* What columns are padded to, and how many lanes a bank's batch has. It is not the width of a
   vector, which is each instruction set's own business. */
enum {
    DEEM_LANES = 8
};

/* These values feed the hashes that snapshots and traces store, and are in the order of the names
   in schema/tables.c. Add new ones at the end. */
typedef enum deem_combine {
    DEEM_COMBINE_PRODUCT,
    DEEM_COMBINE_COMPENSATED,
    DEEM_COMBINE_GEOMETRIC_MEAN,
    DEEM_COMBINE_MEAN,
    DEEM_COMBINE_SUM,
    DEEM_COMBINE_MIN,
    DEEM_COMBINE_MAX
} deem_combine;

/* One member's turn in a combination. Members are folded in file order: the first ignores the total
   so far, and the last leaves the combined score. In between, the total is the kernels'
   business. */
typedef struct deem_fold {
    deem_combine combine;
    bool first;
    bool last;
    float weight;  /* the member's, under mean and sum */
    float members; /* n */
    float share;   /* the weight, under mean scaled so that the sum of them cannot overflow */
    float divisor; /* the sum of the shares, under mean */
} deem_fold;

/* Fills folds[0..count) from the members' weights, which are above 0 and may be of any size. */
void deem_folds_init(deem_fold *folds, deem_combine combine, const float *weights, size_t count);

typedef struct deem_bounds {
    float at_least; /* or -infinity */
    float at_most;  /* or infinity */
    bool nonzero;   /* neither was given */
} deem_bounds;

/* Many considerations, each with a range and a curve of its own, packed side by side so that one
   agent's inputs can fill the lanes. */
typedef struct deem_bank deem_bank;

typedef struct deem_bank_entry {
    const deem_curve *curve; /* which must outlive the bank */
    deem_range range;
    uint32_t raw_index; /* of its input, among those that respond_bank is given */
} deem_bank_entry;

/* slots[i] receives where the y of entry i stands, and `width` the number of slots, a multiple of
   DEEM_LANES. NULL if memory is short. */
const deem_bank *deem_bank_compile(deem_arena *arena, const deem_bank_entry *entries, size_t count,
                                   uint32_t *slots, size_t *width);

/* DEEM_LANES gates of one agent, side by side. */
typedef struct deem_gate_batch {
    float raw_index[DEEM_LANES]; /* the bits of whole numbers, for the kernels to load */
    float at_least[DEEM_LANES];
    float at_most[DEEM_LANES];
    float nonzero[DEEM_LANES]; /* 1 or 0 */
} deem_gate_batch;

/* Makes a gate the one at `place` in an array of batches that began zeroed. */
void deem_gate_batches_set(deem_gate_batch *batches, size_t place, const deem_bounds *bounds,
                           uint32_t raw_index);

enum {
    DEEM_MOST_FACTORS = 4
};

/* Columns whose values are from 0 to 1, or NaN, to be multiplied in this order. */
typedef struct deem_factors {
    const float *columns[DEEM_MOST_FACTORS];
    size_t count;
} deem_factors;

/* Some agents of a block. The ith has the rows from starts[whos[i]] up to starts[whos[i] + 1]. */
typedef struct deem_listed_agents {
    const uint32_t *whos; /* rising */
    size_t count;
    const uint32_t *starts;
    const float *heads; /* NULL, or for the ith a factor that comes before the columns */
} deem_listed_agents;

enum {
    DEEM_SPREAD_ROWS = 4 * DEEM_LANES
};

/* The best option so far of each agent in a block. */
typedef struct deem_leaders {
    float *score; /* 0 while there is none */
    float *rank;
    float *option;
} deem_leaders;

enum {
    DEEM_COLUMN_STACK_HEIGHT = 256
};

/* A formula that does not draw, with a column of raw inputs for each of its operands. An argument
   of distance() has three, for x, y and z, and its x says whether it is missing or no vec3. */
typedef struct deem_formula_columns {
    const deem_formula_step *steps;
    uint32_t step_count;
    uint32_t height; /* of its stack, which is under DEEM_COLUMN_STACK_HEIGHT */
    const float *const *operands;
    size_t apart; /* from a point's x to its y, and on to its z */
    /* NULL, or by step: a column that answers an `==` or a `!=` by the types of its sides, or NULL.
     */
    const float *const *answers;
} deem_formula_columns;

typedef struct deem_kernels {
    deem_instruction_set instruction_set;
    /* y = curve(range(raw)), where a NULL curve is y = x. */
    void (*respond)(const deem_curve *curve, deem_range range, const float *raw, float *y,
                    size_t count);
    /* Fills the slots of a bank. It may read DEEM_LANES raws, however few are used. */
    void (*respond_bank)(const deem_bank *bank, const float *raw, float *y);
    /* Gives each of `count` gates 1 if it is open, 0 if it is shut, and NaN if its input is. */
    void (*gate_bank)(const deem_gate_batch *batches, const float *raw, float *out, size_t count);
    void (*fold)(const deem_fold *fold, const float *y, float *total, size_t count);
    /* 1 where the gate is open, 0 where it is shut, and NaN where its input is. */
    void (*gate)(const deem_bounds *bounds, const float *raw, float *open, size_t count);
    /* out = deem_score_scale() of the factors' product, which is 1 if there are none. Returns
       whether any of the first `count` is NaN. */
    bool (*multiply)(const deem_factors *factors, float weight, float *out, size_t count);
    /* The same for the rows of some agents, which spoils the other rows, so `out` is none of the
       factors. Unless it returns true, peaks[who] is each one's greatest result, or 0. */
    bool (*multiply_listed)(const deem_factors *factors, float weight,
                            const deem_listed_agents *agents, float *out, float *peaks);
    /* Gives values[i] to the rows from starts[i] up to starts[i + 1]. It overruns the last by up to
       DEEM_SPREAD_ROWS. */
    void (*spread)(const float *values, const uint32_t *starts, float *out, size_t count);
    /* peaks[i] is the greatest of the scores from starts[i] up to starts[i + 1], which are finite
       and not negative; 0 if there are none. */
    void (*peaks)(const float *scores, const uint32_t *starts, float *peaks, size_t count);
    /* Makes `option` the leader where its peak is above 0 and at least `threshold`, and it has the
       higher rank, or the same rank and a higher score. Ranks are 0 or more; -1 stands for none. */
    void (*lead)(const deem_leaders *leaders, const float *peaks, float threshold, float rank,
                 float option, size_t count);
    /* A bit for each of up to 64 agents whose score, once weighed, is NaN, or is above 0 and not
       behind the leader's by rank and score. NULL `scores` are all 1. Bits past `count` are any. */
    uint64_t (*keep_up)(const deem_leaders *leaders, const float *scores, float weight, float rank,
                        size_t count);
    /* Of the rows below `count` whose score is `wanted`, the first with the lowest id. There is
       one. */
    size_t (*find)(const float *score, const uint64_t *ids, float wanted, size_t count);
    /* Gives each row a number or DEEM_RAW_MISSING, or else another NaN if the row is unsound or
       depends on types. Returns whether it left any such, to be worked out alone. */
    bool (*formula)(const deem_formula_columns *formula, float *out, size_t count);
} deem_kernels;

/* Each is NULL if this machine or this build lacks the set. */
const deem_kernels *deem_kernels_plain(void);
const deem_kernels *deem_kernels_sse2(void);
const deem_kernels *deem_kernels_avx2(void);
const deem_kernels *deem_kernels_avx512(void);
const deem_kernels *deem_kernels_neon(void);
const deem_kernels *deem_kernels_simd128(void);
const deem_kernels *deem_kernels_find(deem_instruction_set wanted);

/* The same arithmetic for single values. A NULL curve is y = x. */
float deem_range_apply(deem_range range, float raw);
float deem_curve_apply(const deem_curve *curve, float x);
float deem_fold_apply(const deem_fold *fold, float y, float total);

/* deem_fold_apply() for a product, whose total begins as 1. */
static inline float deem_product_apply(float total, float y) {
    return total * y < DEEM_LEAST_SCORE ? 0 : total * y;
}

/* False for NaN. */
bool deem_bounds_pass(const deem_bounds *bounds, float raw);

/* score * factor, for a weight or a bonus: 0 under 1e-30, and saturating at FLT_MAX. NaN stays. */
float deem_score_scale(float score, float factor);

/* One operation of a formula on numbers, none of which is NaN. The result is yet to be flushed. */
float deem_operation_apply(deem_operation operation, float a, float b, float c);
float deem_distance_apply(const float a[3], const float b[3]);

/* In a formula, what is under 1e-30 in size counts as 0. */
static inline float deem_formula_flush(float value) {
    return value > -DEEM_LEAST_SCORE && value < DEEM_LEAST_SCORE ? 0 : value;
}

#endif
