/* The loops of kernels.h. Included once for each instruction set; see lanes.h.

   A loop works on copies of its parameters, which no store to a column can be feared to change. */
#include "simd/lanes_respond.h"

#include "simd/lanes_scores.h"

_Static_assert(DEEM_LANES % LANES_WIDTH == 0, "a column's padding must hold whole vectors");

LANES_INLINE void lanes_respond_batch(deem_form form, const deem_batch *batch, const float *raw,
                                      float *y) {
    size_t i = 0;
    do {
        const lanes_mapping mapping = {lanes_load(batch->gain + i), lanes_load(batch->low + i),
                                       lanes_load(batch->span + i), batch->mapping};
        const lanes_terms terms = {lanes_load(batch->centre + i),
                                   lanes_load(batch->centre_rest + i), lanes_load(batch->rate + i),
                                   lanes_load(batch->scale + i), lanes_load(batch->offset + i)};
        lanes_int index = lanes_bits(lanes_load(batch->raw_index + i));
        lanes_float x = lanes_map_for(
            form, &mapping, batch->reads_far ? lanes_gather(raw, index) : lanes_pick(raw, index));
        lanes_store(y + i, lanes_curve(form, batch->curve, &terms, x));
        i += LANES_WIDTH;
    } while (i < DEEM_LANES && i < batch->count);
}

static LANES_TARGET void lanes_respond_bank(const deem_bank *bank, const float *raw, float *y) {
    const deem_batch *end = bank->batches + bank->batch_count;
    for (const deem_batch *batch = bank->batches; batch != end; batch++) {
#define LANES_CASE(form)                                                                           \
    case form:                                                                                     \
        lanes_respond_batch(form, batch, raw, y);                                                  \
        break;
        switch (batch->form) { LANES_EACH_FORM(LANES_CASE) }
#undef LANES_CASE
        y += DEEM_LANES;
    }
}

LANES_INLINE void lanes_fold_as(deem_combine combine, deem_fold fold, const float *y, float *total,
                                size_t count) {
    for (size_t i = 0; i < count; i += LANES_WIDTH) {
        lanes_store(total + i,
                    lanes_combine(combine, &fold, lanes_load(y + i), lanes_load(total + i)));
    }
}

static LANES_TARGET void lanes_fold(const deem_fold *fold, const float *y, float *total,
                                    size_t count) {
#define LANES_CASE(combine)                                                                        \
    case combine:                                                                                  \
        lanes_fold_as(combine, *fold, y, total, count);                                            \
        break;
    switch (fold->combine) { LANES_EACH_COMBINE(LANES_CASE) }
#undef LANES_CASE
}

static LANES_TARGET void lanes_gate(const deem_bounds *shared, const float *raw, float *open,
                                    size_t count) {
    const deem_bounds bounds = *shared;
    for (size_t i = 0; i < count; i += LANES_WIDTH) {
        lanes_float input = lanes_load(raw + i);
        lanes_store(open + i,
                    lanes_carry_nan(input, lanes_keep(lanes_pass(&bounds, input), lanes_all(1))));
    }
}

static LANES_TARGET void lanes_gate_bank(const deem_gate_batch *batches, const float *raw,
                                         float *out, size_t count) {
    const lanes_float one = lanes_all(1);
    for (size_t i = 0; i < count; i += LANES_WIDTH) {
        const deem_gate_batch *batch = &batches[i / DEEM_LANES];
        size_t lane = i % DEEM_LANES;
        lanes_float input = lanes_gather(raw, lanes_bits(lanes_load(batch->raw_index + lane)));
        lanes_mask is_within = lanes_is_within(lanes_load(batch->at_least + lane),
                                               lanes_load(batch->at_most + lane), input);
        lanes_float open =
            lanes_select(lanes_equal(lanes_load(batch->nonzero + lane), one),
                         lanes_keep(lanes_is_nonzero(input), one), lanes_keep(is_within, one));
        lanes_store(out + i, lanes_poison(lanes_unordered(input, input), open));
    }
}

/* True in the first `count` lanes, which are no more than there are. */
LANES_INLINE lanes_mask lanes_leading(size_t count) {
    static const float window[2 * DEEM_LANES] = {1, 1, 1, 1, 1, 1, 1, 1};
    return lanes_less(lanes_all(0), lanes_load(window + DEEM_LANES - count));
}

/* A product only falls, so one look at its floor does for every factor, and it cannot overflow. */
LANES_INLINE lanes_float lanes_weighed_product(lanes_float total, const deem_factors *factors,
                                               size_t factor_count, lanes_float weight,
                                               size_t row) {
    DEEM_UNROLL_LANES
    for (size_t i = 0; i < factor_count; i++) {
        total = lanes_mul(total, lanes_load(factors->columns[i] + row));
    }
    lanes_float score = lanes_mul(total, weight);
    return lanes_drop(lanes_less(lanes_min(total, score), lanes_all(DEEM_LEAST_SCORE)), score);
}

/* No score is negative, so their sum is NaN only if one of them is. */
LANES_INLINE bool lanes_has_nan(lanes_float sum) {
    return lanes_truths(lanes_unordered(sum, sum)) != 0;
}

LANES_INLINE bool lanes_multiply_as(size_t factor_count, deem_factors factors, lanes_float weight,
                                    float *out, size_t count) {
    lanes_float sum = lanes_all(0);
    lanes_float latest = sum;
    for (size_t row = 0; row < count; row += LANES_WIDTH) {
        sum = lanes_add(sum, latest);
        latest = lanes_weighed_product(lanes_all(1), &factors, factor_count, weight, row);
        lanes_store(out + row, latest);
    }
    return lanes_has_nan(
        lanes_add(sum, lanes_keep(lanes_leading((count - 1) % LANES_WIDTH + 1), latest)));
}

static LANES_TARGET bool lanes_multiply(const deem_factors *factors, float weight, float *out,
                                        size_t count) {
#define LANES_CASE(factor_count)                                                                   \
    case factor_count:                                                                             \
        return lanes_multiply_as(factor_count, *factors, lanes_finite_factor(weight), out, count);
    switch (factors->count) { LANES_EACH_FACTOR_COUNT(LANES_CASE) }
#undef LANES_CASE
    return false;
}

LANES_INLINE bool lanes_multiply_listed_as(size_t factor_count, deem_factors factors,
                                           lanes_float weight, deem_listed_agents agents,
                                           float *out, float *peaks) {
    lanes_float sum = lanes_all(0);
    for (size_t i = 0; i < agents.count; i++) {
        size_t who = agents.whos[i];
        size_t row = agents.starts[who];
        size_t end = agents.starts[who + 1];
        lanes_float head = lanes_all(agents.heads ? agents.heads[i] : 1);
        lanes_float peak = lanes_all(0);
        for (; row + LANES_WIDTH < end; row += LANES_WIDTH) {
            lanes_float score = lanes_weighed_product(head, &factors, factor_count, weight, row);
            lanes_store(out + row, score);
            sum = lanes_add(sum, score);
            peak = lanes_max(peak, score);
        }
        lanes_float last =
            lanes_keep(lanes_leading(end - row),
                       lanes_weighed_product(head, &factors, factor_count, weight, row));
        lanes_store(out + row, last);
        sum = lanes_add(sum, last);
        peaks[who] = lanes_greatest(lanes_max(peak, last));
    }
    return lanes_has_nan(sum);
}

static LANES_TARGET bool lanes_multiply_listed(const deem_factors *factors, float weight,
                                               const deem_listed_agents *agents, float *out,
                                               float *peaks) {
#define LANES_CASE(factor_count)                                                                   \
    case factor_count:                                                                             \
        return lanes_multiply_listed_as(factor_count, *factors, lanes_finite_factor(weight),       \
                                        *agents, out, peaks);
    switch (factors->count) { LANES_EACH_FACTOR_COUNT(LANES_CASE) }
#undef LANES_CASE
    return false;
}

/* It writes several vectors at a time. Most agents then need one turn of the inner loop, which a
   processor can predict. */
static LANES_TARGET void lanes_spread(const float *values, const uint32_t *starts, float *out,
                                      size_t count) {
    for (size_t i = 0; i < count; i++) {
        lanes_float value = lanes_all(values[i]);
        size_t row = starts[i];
        size_t end = starts[i + 1];
        do {
            DEEM_UNROLL_LANES
            for (size_t part = 0; part < DEEM_SPREAD_ROWS / DEEM_LANES; part++) {
                lanes_store(out + row, value);
                row += LANES_WIDTH;
            }
        } while (DEEM_UNLIKELY(row < end));
    }
}

/* The last load overlaps the one before, so that only a short run needs a mask. */
LANES_INLINE lanes_float lanes_peak(const float *scores, size_t start, size_t end) {
    lanes_float peak = lanes_load(scores + start);
    if (end - start < LANES_WIDTH) {
        return lanes_keep(lanes_leading(end - start), peak);
    }
    size_t last = end - LANES_WIDTH;
    for (size_t row = start + LANES_WIDTH; row < last; row += LANES_WIDTH) {
        peak = lanes_max(peak, lanes_load(scores + row));
    }
    return lanes_max(peak, lanes_load(scores + last));
}

static LANES_TARGET void lanes_peaks(const float *scores, const uint32_t *starts, float *peaks,
                                     size_t count) {
    size_t start = starts[0];
    for (size_t i = 0; i < count; i++) {
        size_t end = starts[i + 1];
        peaks[i] = lanes_greatest(lanes_peak(scores, start, end));
        start = end;
    }
}

static LANES_TARGET void lanes_lead(const deem_leaders *shared, const float *peaks, float threshold,
                                    float rank, float option, size_t count) {
    const deem_leaders leaders = *shared;
    const lanes_float least = lanes_all(threshold > FLT_MIN ? threshold : FLT_MIN);
    const lanes_float our_rank = lanes_all(rank);
    for (size_t i = 0; i < count; i += LANES_WIDTH) {
        lanes_float peak = lanes_load(peaks + i);
        lanes_float their_score = lanes_load(leaders.score + i);
        lanes_float their_rank = lanes_load(leaders.rank + i);
        lanes_float their_option = lanes_load(leaders.option + i);
        lanes_mask outscores =
            lanes_both(lanes_equal(their_rank, our_rank), lanes_less(their_score, peak));
        lanes_mask wins = lanes_both(lanes_at_most(least, peak),
                                     lanes_either(lanes_less(their_rank, our_rank), outscores));
        lanes_store(leaders.score + i, lanes_select(wins, peak, their_score));
        lanes_store(leaders.rank + i, lanes_select(wins, our_rank, their_rank));
        lanes_store(leaders.option + i, lanes_select(wins, lanes_all(option), their_option));
    }
}

static LANES_TARGET uint64_t lanes_keep_up(const deem_leaders *leaders, const float *scores,
                                           float weight, float rank, size_t count) {
    const lanes_float our_rank = lanes_all(rank);
    uint64_t bits = 0;
    for (size_t i = 0; i < count; i += LANES_WIDTH) {
        lanes_float score = lanes_scale(scores ? lanes_load(scores + i) : lanes_all(1), weight);
        lanes_float their_rank = lanes_load(leaders->rank + i);
        lanes_mask matches = lanes_both(lanes_equal(their_rank, our_rank),
                                        lanes_at_most(lanes_load(leaders->score + i), score));
        lanes_mask keeps_up = lanes_both(lanes_less(lanes_all(0), score),
                                         lanes_either(lanes_less(their_rank, our_rank), matches));
        bits |= (uint64_t)lanes_truths(lanes_either(keeps_up, lanes_unordered(score, score))) << i;
    }
    return bits;
}

/* A bit for each of 1 to 32 rows, so that where the winner stands costs no wrong branch. */
LANES_INLINE uint32_t lanes_matches(const float *score, float wanted, size_t count) {
    uint32_t matches = 0;
    for (size_t i = 0; i < count; i += LANES_WIDTH) {
        matches |= lanes_truths(lanes_equal(lanes_load(score + i), lanes_all(wanted))) << i;
    }
    return matches & UINT32_MAX >> (32 - count);
}

static DEEM_NOINLINE LANES_TARGET size_t lanes_find_among_ties(const float *score,
                                                               const uint64_t *ids, float wanted,
                                                               size_t count) {
    size_t best = count;
    for (size_t start = 0; start < count; start += 32) {
        size_t rows = count - start < 32 ? count - start : 32;
        for (uint32_t left = lanes_matches(score + start, wanted, rows); left; left &= left - 1) {
            size_t row = start + deem_lowest_bit(left);
            if (best == count || ids[row] < ids[best]) {
                best = row;
            }
        }
    }
    return best;
}

static LANES_TARGET size_t lanes_find(const float *score, const uint64_t *ids, float wanted,
                                      size_t count) {
    uint32_t only = count <= 32 ? lanes_matches(score, wanted, count) : 0;
    if (DEEM_LIKELY(only && !(only & (only - 1)))) {
        return deem_lowest_bit(only);
    }
    return lanes_find_among_ties(score, ids, wanted, count);
}

#include "simd/lanes_formulas.h"

static const deem_kernels lanes_kernels = LANES_TABLE(LANES_SET, lanes_respond);
