/* The library's own exp, log and sin. Included once for each instruction set; see lanes.h.

   Each polynomial is a minimax fit of the relative error, and is summed in pairs (Estrin's scheme)
   to keep its chain of dependent steps short. */

/* a * b + c, rounded twice. */
LANES_INLINE lanes_float lanes_mad(lanes_float a, lanes_float b, lanes_float c) {
    return lanes_add(lanes_mul(a, b), c);
}

LANES_INLINE lanes_float lanes_line(lanes_float x, float constant, float slope) {
    return lanes_mad(x, lanes_all(slope), lanes_all(constant));
}

/* What is under `least` becomes +0, and NaN stays. */
LANES_INLINE lanes_float lanes_floor_at(float least, lanes_float value) {
    return lanes_drop(lanes_less(value, lanes_all(least)), value);
}

/* The same, and what is over 1 becomes 1. */
LANES_INLINE lanes_float lanes_saturate(float least, lanes_float value) {
    return lanes_drop(lanes_less(value, lanes_all(least)), lanes_min(lanes_all(1), value));
}

LANES_INLINE lanes_float lanes_product(lanes_float total, lanes_float y) {
    return lanes_floor_at(DEEM_LEAST_SCORE, lanes_mul(total, y));
}

LANES_INLINE lanes_float lanes_flush(lanes_float value) {
    return lanes_drop(lanes_less(lanes_abs(value), lanes_all(FLT_MIN)), value);
}

/* For a result of comparisons or bits, which has forgotten that its source was NaN. */
LANES_INLINE lanes_float lanes_carry_nan(lanes_float source, lanes_float result) {
    return lanes_poison(lanes_unordered(source, source), result);
}

/* Splits t into a whole n and the f that is left. Gives 2^n as `power`, and returns
   2^f - 1 + `constant`, within 2e-7. It saturates well short of subnormals. */
LANES_INLINE lanes_float lanes_exp2_parts(lanes_float t, float constant, lanes_float *power) {
    /* Adding this rounds to a whole number, and leaves the biased exponent in the lowest bits. */
    lanes_float rounder = lanes_all(0x1.8p23F + 127);
    t = lanes_min(lanes_all(110), lanes_max(lanes_all(-110), t));
    lanes_float rounded = lanes_add(t, rounder);
    *power = lanes_from_bits(lanes_to_exponent(lanes_bits(rounded)));

    lanes_float f = lanes_sub(t, lanes_sub(rounded, rounder));
    lanes_float f2 = lanes_mul(f, f);
    lanes_float low = lanes_line(f, constant, 0.693147144F);
    lanes_float middle = lanes_line(f, 0.240223513F, 0.0555050023F);
    lanes_float high = lanes_line(f, 0.0096662454F, 0.00133335334F);
    return lanes_mad(lanes_mul(f2, f2), high, lanes_mad(f2, middle, low));
}

LANES_INLINE lanes_float lanes_exp2(lanes_float t) {
    lanes_float power;
    lanes_float fraction = lanes_exp2_parts(t, 1, &power);
    return lanes_mul(power, fraction);
}

/* 2^t - 1, which keeps its digits near t = 0. */
LANES_INLINE lanes_float lanes_exp2m1(lanes_float t) {
    lanes_float power;
    lanes_float fraction = lanes_exp2_parts(t, 0, &power);
    return lanes_mad(power, fraction, lanes_sub(power, lanes_all(1)));
}

/* Of a normal float above 0; anything else gives some finite number. The mantissa m is taken
   between the square roots of 1/2 and 2, where log2(m) is odd and nearly linear in
   s = (m - 1) / (m + 1). */
LANES_INLINE lanes_float lanes_log2(lanes_float value) {
    lanes_int bits = lanes_bits(value);
    lanes_int exponent = lanes_from_exponent(lanes_int_sub(bits, lanes_int_all(0x3f3504f3)));
    lanes_float m = lanes_from_bits(lanes_int_sub(bits, lanes_to_exponent(exponent)));
    lanes_float s = lanes_div(lanes_sub(m, lanes_all(1)), lanes_add(m, lanes_all(1)));
    lanes_float s2 = lanes_mul(s, s);
    lanes_float low = lanes_mad(s, lanes_all(2.88539042F), lanes_convert(exponent));
    return lanes_mad(lanes_mul(s, s2), lanes_line(s2, 0.961588326F, 0.595780713F), low);
}

/* sin(2 * pi * turns), for a few turns either way. */
LANES_INLINE lanes_float lanes_sine(lanes_float turns) {
    lanes_float rounder = lanes_all(0x1.8p23F);
    lanes_float r = lanes_sub(turns, lanes_sub(lanes_add(turns, rounder), rounder));
    r = lanes_max(lanes_sub(lanes_all(-0.5F), r), lanes_min(lanes_sub(lanes_all(0.5F), r), r));
    lanes_float r2 = lanes_mul(r, r);
    lanes_float r4 = lanes_mul(r2, r2);
    lanes_float low = lanes_line(r2, 6.28318527F, -41.3416775F);
    lanes_float middle = lanes_line(r2, 81.6022312F, -76.574992F);
    lanes_float high = lanes_mad(r4, lanes_all(39.7109171F), middle);
    return lanes_mul(r, lanes_mad(r4, high, low));
}
