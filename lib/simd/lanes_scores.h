/* Combining, gating and weighing. Included once for each instruction set; see lanes.h. */

LANES_INLINE lanes_float lanes_compensate(const deem_fold *fold, lanes_float y) {
    lanes_float make_up = lanes_mul(lanes_sub(lanes_all(1), y), lanes_all(1 - 1 / fold->members));
    return lanes_mad(make_up, y, y);
}

/* The running total is a sum of logarithms, which cannot underflow. */
LANES_INLINE lanes_float lanes_geometric_mean(const deem_fold *fold, lanes_float y,
                                              lanes_float total) {
    if (fold->first && fold->last) {
        return y;
    }
    lanes_mask zero = lanes_less(y, lanes_all(DEEM_LEAST_SCORE));
    lanes_float logarithm = lanes_select(zero, lanes_all(-1e20F), lanes_log2(y));
    total = lanes_add(total, lanes_carry_nan(y, logarithm));
    if (!fold->last) {
        return total;
    }
    return lanes_saturate(DEEM_LEAST_SCORE, lanes_exp2(lanes_div(total, lanes_all(fold->members))));
}

LANES_INLINE lanes_float lanes_combine(deem_combine combine, const deem_fold *fold, lanes_float y,
                                       lanes_float total) {
    if (fold->first) {
        bool from_one = combine == DEEM_COMBINE_PRODUCT || combine == DEEM_COMBINE_COMPENSATED ||
                        combine == DEEM_COMBINE_MIN;
        total = lanes_all(from_one ? 1.0F : 0.0F);
    }
    switch (combine) {
    case DEEM_COMBINE_COMPENSATED:
        return lanes_product(total, lanes_compensate(fold, y));
    case DEEM_COMBINE_GEOMETRIC_MEAN:
        return lanes_geometric_mean(fold, y, total);
    case DEEM_COMBINE_MEAN:
        total = lanes_add(total, lanes_product(lanes_all(fold->share), y));
        return fold->last
                   ? lanes_saturate(DEEM_LEAST_SCORE, lanes_div(total, lanes_all(fold->divisor)))
                   : total;
    case DEEM_COMBINE_SUM:
        return lanes_min(lanes_all(1), lanes_add(total, lanes_product(lanes_all(fold->share), y)));
    case DEEM_COMBINE_MIN:
        return lanes_carry_nan(total, lanes_min(total, y));
    case DEEM_COMBINE_MAX:
        return lanes_carry_nan(total, lanes_max(total, y));
    case DEEM_COMBINE_PRODUCT:
        break;
    }
    return lanes_product(total, y);
}

LANES_INLINE lanes_mask lanes_is_nonzero(lanes_float raw) {
    return lanes_at_most(lanes_all(FLT_MIN), lanes_abs(raw));
}

LANES_INLINE lanes_mask lanes_is_within(lanes_float at_least, lanes_float at_most,
                                        lanes_float raw) {
    raw = lanes_flush(raw);
    return lanes_both(lanes_at_most(lanes_flush(at_least), raw),
                      lanes_at_most(raw, lanes_flush(at_most)));
}

LANES_INLINE lanes_mask lanes_pass(const deem_bounds *bounds, lanes_float raw) {
    if (bounds->nonzero) {
        return lanes_is_nonzero(raw);
    }
    return lanes_is_within(lanes_all(bounds->at_least), lanes_all(bounds->at_most), raw);
}

LANES_INLINE lanes_float lanes_finite_factor(float factor) {
    return lanes_min(lanes_all(FLT_MAX), lanes_flush(lanes_all(factor)));
}

LANES_INLINE lanes_float lanes_scale(lanes_float score, float factor) {
    return lanes_min(lanes_all(FLT_MAX), lanes_product(score, lanes_finite_factor(factor)));
}
