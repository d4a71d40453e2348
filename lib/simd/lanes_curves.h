/* Ranges and curves. Included once for each instruction set; see lanes.h.

   Wherever `form` is a constant, all but one formula melts away, and what depends on the terms
   alone leaves the caller's loop. */

typedef struct lanes_terms {
    lanes_float centre, centre_rest, rate, scale, offset;
} lanes_terms;

typedef struct lanes_mapping {
    lanes_float gain, low, span;
    deem_mapping_kind kind;
} lanes_mapping;

LANES_INLINE lanes_terms lanes_terms_of(const deem_curve_terms *terms) {
    return (lanes_terms){lanes_all(terms->centre), lanes_all(terms->centre_rest),
                         lanes_all(terms->rate), lanes_all(terms->scale), lanes_all(terms->offset)};
}

LANES_INLINE lanes_mapping lanes_mapping_of(deem_mapping mapping) {
    return (lanes_mapping){lanes_all(mapping.gain), lanes_all(mapping.low), lanes_all(mapping.span),
                           mapping.kind};
}

LANES_INLINE lanes_float lanes_map_unclamped(const lanes_mapping *mapping, lanes_float raw) {
    if (mapping->kind != DEEM_MAPPING_NONE) {
        if (DEEM_UNLIKELY(mapping->kind == DEEM_MAPPING_CAREFUL)) {
            raw = lanes_mul(lanes_flush(raw), mapping->gain);
        }
        raw = lanes_div(lanes_sub(raw, mapping->low), mapping->span);
    }
    return raw;
}

/* FLT_MIN itself becomes 0, since processors disagree on flushing a quotient that rounds up to
   it. */
LANES_INLINE lanes_float lanes_map(const lanes_mapping *mapping, lanes_float raw) {
    return lanes_saturate(0x1.000002p-126F, lanes_map_unclamped(mapping, raw));
}

/* Under a curve of this form, it gives the y that lanes_map() would, and may be quicker. */
LANES_INLINE lanes_float lanes_map_for(deem_form form, const lanes_mapping *mapping,
                                       lanes_float raw) {
    if (form != DEEM_FORM_LINE && form != DEEM_FORM_LOGISTIC && form != DEEM_FORM_FEW_LINES) {
        return lanes_map(mapping, raw);
    }
    return lanes_max(lanes_all(DEEM_NEGLIGIBLE_X),
                     lanes_min(lanes_all(1), lanes_map_unclamped(mapping, raw)));
}

/* `power` if this binary digit of the exponent is set, and else 1. Takes the digit off. */
LANES_INLINE lanes_float lanes_power_digit(lanes_float *exponent, float digit, lanes_float power) {
    lanes_mask set = lanes_at_most(lanes_all(digit), *exponent);
    *exponent = lanes_sub(*exponent, lanes_keep(set, lanes_all(digit)));
    return lanes_select(set, power, lanes_all(1));
}

LANES_INLINE lanes_float lanes_whole_power(lanes_float u, lanes_float exponent) {
    lanes_float u2 = lanes_mul(u, u);
    lanes_float u4 = lanes_mul(u2, u2);
    lanes_float eights = lanes_power_digit(&exponent, 8, lanes_mul(u4, u4));
    lanes_float fours = lanes_power_digit(&exponent, 4, u4);
    lanes_float twos = lanes_power_digit(&exponent, 2, u2);
    lanes_float ones = lanes_power_digit(&exponent, 1, u);
    return lanes_mul(lanes_mul(lanes_mul(ones, twos), fours), eights);
}

/* Where u is not above 0, this is so low that the power is lost in rounding. */
LANES_INLINE lanes_float lanes_log_of_power(lanes_float u, lanes_float exponent) {
    lanes_float t = lanes_mul(lanes_carry_nan(u, exponent), lanes_log2(u));
    return lanes_select(lanes_at_most(u, lanes_all(0)), lanes_all(-FLT_MAX), t);
}

/* The limits are finite, but beyond what any scale or offset of this form can bring back. */
LANES_INLINE lanes_float lanes_logit(const lanes_terms *terms, lanes_float x, lanes_float u) {
    lanes_float gap = lanes_add(lanes_sub(terms->rate, x), terms->centre_rest);
    lanes_float f = lanes_log2(lanes_div(u, gap));
    f = lanes_select(lanes_at_most(u, lanes_all(0)), lanes_all(-1e9F), f);
    f = lanes_select(lanes_at_most(gap, lanes_all(0)), lanes_all(1e9F), f);
    return lanes_carry_nan(x, f);
}

LANES_INLINE lanes_float lanes_smoothstep(lanes_float u) {
    lanes_float t = lanes_saturate(0, u);
    return lanes_mul(lanes_mul(t, t), lanes_line(t, 3, -2));
}

/* The forms that are scale * f(u) + offset go from x to y in three stages, each fed by the last. */
LANES_INLINE lanes_float lanes_first_stage(deem_form form, const lanes_terms *terms,
                                           lanes_float x) {
    lanes_float u = lanes_sub(x, terms->centre);
    lanes_float exact_u = lanes_sub(u, terms->centre_rest);
    switch (form) {
    case DEEM_FORM_POWER:
        return lanes_log_of_power(u, terms->rate);
    case DEEM_FORM_LOGISTIC:
    case DEEM_FORM_EXPONENTIAL:
        return lanes_mul(terms->rate, exact_u);
    case DEEM_FORM_NORMAL:
        return lanes_mul(lanes_mul(terms->rate, exact_u), exact_u);
    case DEEM_FORM_LOGIT:
        return lanes_logit(terms, x, u);
    case DEEM_FORM_LINE:
    case DEEM_FORM_SQUARE:
    case DEEM_FORM_CUBE:
    case DEEM_FORM_WHOLE_POWER:
    case DEEM_FORM_SINE:
    case DEEM_FORM_SMOOTHSTEP:
    case DEEM_FORM_STEP:
    case DEEM_FORM_FEW_LINES:
    case DEEM_FORM_FEW_CUBICS:
    case DEEM_FORM_MANY_CUBICS:
    case DEEM_FORM_PRECISE:
        break;
    }
    return u;
}

LANES_INLINE lanes_float lanes_second_stage(deem_form form, const lanes_terms *terms,
                                            lanes_float u) {
    switch (form) {
    case DEEM_FORM_SQUARE:
        return lanes_mul(u, u);
    case DEEM_FORM_CUBE:
        return lanes_mul(u, lanes_mul(u, u));
    case DEEM_FORM_WHOLE_POWER:
        return lanes_whole_power(u, terms->rate);
    case DEEM_FORM_POWER:
    case DEEM_FORM_LOGISTIC:
    case DEEM_FORM_NORMAL:
        return lanes_exp2(u);
    case DEEM_FORM_SINE:
        return lanes_sine(u);
    case DEEM_FORM_EXPONENTIAL:
        return lanes_exp2m1(u);
    case DEEM_FORM_SMOOTHSTEP:
        return lanes_smoothstep(u);
    case DEEM_FORM_LINE:
    case DEEM_FORM_LOGIT:
    case DEEM_FORM_STEP:
    case DEEM_FORM_FEW_LINES:
    case DEEM_FORM_FEW_CUBICS:
    case DEEM_FORM_MANY_CUBICS:
    case DEEM_FORM_PRECISE:
        break;
    }
    return u;
}

LANES_INLINE lanes_float lanes_last_stage(deem_form form, const lanes_terms *terms, lanes_float f) {
    lanes_float scaled = form == DEEM_FORM_LOGISTIC
                             ? lanes_div(terms->scale, lanes_add(lanes_all(1), f))
                             : lanes_mul(terms->scale, f);
    return lanes_saturate(DEEM_LEAST_Y, lanes_add(scaled, terms->offset));
}

LANES_INLINE lanes_int lanes_count_start(lanes_int count, float start, lanes_float x) {
    return lanes_int_count(count, lanes_at_most(lanes_all(start), x));
}

/* The index of the piece that holds x, among four. */
LANES_INLINE lanes_int lanes_scan_four_pieces(const float *starts, lanes_float x) {
    lanes_int index = lanes_count_start(lanes_int_all(0), starts[1], x);
    return lanes_count_start(lanes_count_start(index, starts[2], x), starts[3], x);
}

/* The same among DEEM_FEW_PIECES. */
LANES_INLINE lanes_int lanes_scan_pieces(const float *starts, lanes_float x) {
    return lanes_int_add(lanes_count_start(lanes_scan_four_pieces(starts, x), starts[4], x),
                         lanes_scan_four_pieces(starts + 4, x));
}

/* The same among any number, by bisection. */
LANES_INLINE lanes_int lanes_search_pieces(const deem_pieces *pieces, lanes_float x) {
    lanes_int index = lanes_int_all(0);
    for (uint32_t step = pieces->room / 2; step > 0; step /= 2) {
        lanes_mask beyond = lanes_at_most(lanes_gather(pieces->starts + step, index), x);
        lanes_float stride = lanes_keep(beyond, lanes_from_bits(lanes_int_all(step)));
        index = lanes_int_add(index, lanes_bits(stride));
    }
    return index;
}

/* `most` is a constant, and no fewer than the pieces. */
LANES_INLINE lanes_float lanes_look_up(uint32_t most, const float *table, lanes_int index) {
    return most <= 4                 ? lanes_pick_of_four(table, index)
           : most <= DEEM_FEW_PIECES ? lanes_pick(table, index)
                                     : lanes_gather(table, index);
}

LANES_INLINE lanes_float lanes_piece(deem_form form, const deem_pieces *pieces, uint32_t most,
                                     lanes_int index, lanes_float x) {
    lanes_float d = lanes_sub(x, lanes_look_up(most, pieces->starts, index));
    lanes_float slope = lanes_look_up(most, pieces->powers[1], index);
    if (form != DEEM_FORM_FEW_LINES) {
        lanes_float bend = lanes_mad(d, lanes_look_up(most, pieces->powers[3], index),
                                     lanes_look_up(most, pieces->powers[2], index));
        slope = lanes_mad(d, bend, slope);
    }
    return lanes_mad(d, slope, lanes_look_up(most, pieces->powers[0], index));
}

LANES_INLINE lanes_float lanes_piecewise(deem_form form, const deem_pieces *pieces, lanes_float x) {
    if (form == DEEM_FORM_MANY_CUBICS) {
        return lanes_piece(form, pieces, UINT32_MAX, lanes_search_pieces(pieces, x), x);
    }
    if (DEEM_LIKELY(pieces->count <= 4)) {
        return lanes_piece(form, pieces, 4, lanes_scan_four_pieces(pieces->starts, x), x);
    }
    return lanes_piece(form, pieces, DEEM_FEW_PIECES, lanes_scan_pieces(pieces->starts, x), x);
}

LANES_INLINE lanes_float lanes_precise(const deem_shape *shape, lanes_float x) {
    float values[LANES_WIDTH];
    lanes_store(values, x);
    for (size_t i = 0; i < LANES_WIDTH; i++) {
        values[i] = deem_precise_apply(shape, values[i]);
    }
    return lanes_load(values);
}

/* The y of a mapped x. Only the forms that have more than terms read `curve`. */
LANES_INLINE lanes_float lanes_curve(deem_form form, const deem_curve *curve,
                                     const lanes_terms *terms, lanes_float x) {
    if (form < DEEM_FORM_STEP) {
        lanes_float f = lanes_second_stage(form, terms, lanes_first_stage(form, terms, x));
        return lanes_last_stage(form, terms, f);
    }
    if (form == DEEM_FORM_STEP) {
        lanes_float y = lanes_select(lanes_less(x, terms->centre), terms->offset, terms->scale);
        return lanes_carry_nan(x, lanes_saturate(DEEM_LEAST_Y, y));
    }
    if (form == DEEM_FORM_PRECISE) {
        return lanes_precise(curve->precise, x);
    }
    return lanes_saturate(DEEM_LEAST_Y, lanes_piecewise(form, &curve->pieces, x));
}
