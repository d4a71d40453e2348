/* One curve down a column, through `count` rounded up to LANES_WIDTH rows. Included once for each
   instruction set; see lanes.h. */
#include "simd/lanes_math.h"

#include "simd/lanes_curves.h"

/* A long formula is one chain of dependent steps, of which a processor can overlap only a few. Cut
   into three loops, it runs half again as fast. */
LANES_INLINE void lanes_respond_in_stages(deem_form form, const lanes_terms *terms,
                                          const lanes_mapping *mapping, const float *raw,
                                          float *out, size_t count) {
    _Alignas(LANES_WIDTH * sizeof(float)) float staged[LANES_STAGED_ROWS];
    for (size_t start = 0; start < count; start += LANES_STAGED_ROWS) {
        size_t rows = count - start < LANES_STAGED_ROWS ? count - start : LANES_STAGED_ROWS;
        for (size_t i = 0; i < rows; i += LANES_WIDTH) {
            lanes_float x = lanes_map_for(form, mapping, lanes_load(raw + start + i));
            lanes_store(staged + i, lanes_first_stage(form, terms, x));
        }
        for (size_t i = 0; i < rows; i += LANES_WIDTH) {
            lanes_store(staged + i, lanes_second_stage(form, terms, lanes_load(staged + i)));
        }
        for (size_t i = 0; i < rows; i += LANES_WIDTH) {
            lanes_store(out + start + i, lanes_last_stage(form, terms, lanes_load(staged + i)));
        }
    }
}

LANES_INLINE void lanes_respond_at_once(deem_form form, const deem_curve *curve,
                                        const lanes_terms *terms, const lanes_mapping *mapping,
                                        const float *raw, float *out, size_t count) {
    for (size_t i = 0; i < count; i += LANES_WIDTH) {
        lanes_float x = lanes_map_for(form, mapping, lanes_load(raw + i));
        lanes_store(out + i, lanes_curve(form, curve, terms, x));
    }
}

/* The tables are copied so that the compiler knows that writing `out` cannot change them, and keeps
   them in registers. */
LANES_INLINE void lanes_respond_in_four_lines(const deem_pieces *pieces,
                                              const lanes_mapping *mapping, const float *raw,
                                              float *out, size_t count) {
    float starts[DEEM_FEW_PIECES], heights[DEEM_FEW_PIECES], slopes[DEEM_FEW_PIECES];
    memcpy(starts, pieces->starts, sizeof starts);
    memcpy(heights, pieces->powers[0], sizeof heights);
    memcpy(slopes, pieces->powers[1], sizeof slopes);
    const deem_curve copy = {.pieces = {.starts = starts, .powers = {heights, slopes}, .count = 4}};
    lanes_respond_at_once(DEEM_FORM_FEW_LINES, &copy, NULL, mapping, raw, out, count);
}

LANES_INLINE void lanes_respond_as(deem_form form, const deem_curve *shared, deem_mapping range,
                                   const float *raw, float *out, size_t count) {
    const deem_curve curve = {.pieces = shared->pieces, .precise = shared->precise};
    const lanes_terms terms = lanes_terms_of(&shared->terms);
    const lanes_mapping mapping = lanes_mapping_of(range);
    bool is_long = count > (size_t)2 * LANES_WIDTH;
    if (is_long && form >= DEEM_FORM_POWER && form <= DEEM_FORM_EXPONENTIAL) {
        lanes_respond_in_stages(form, &terms, &mapping, raw, out, count);
    } else if (is_long && form == DEEM_FORM_FEW_LINES && curve.pieces.count <= 4) {
        lanes_respond_in_four_lines(&curve.pieces, &mapping, raw, out, count);
    } else if (form <= DEEM_FORM_CUBE && shared->terms.centre == 0) {
        /* Most of these have no shift, and a constant 0 need not be subtracted. */
        const lanes_terms unshifted = {
            .centre = lanes_all(0), .scale = terms.scale, .offset = terms.offset};
        lanes_respond_at_once(form, &curve, &unshifted, &mapping, raw, out, count);
    } else {
        lanes_respond_at_once(form, &curve, &terms, &mapping, raw, out, count);
    }
}

/* The test for a range is a good part of a cheap loop, so the common forms get loops without it. */
LANES_INLINE void lanes_respond_by_range(deem_form form, const deem_curve *curve,
                                         deem_mapping range, const float *raw, float *out,
                                         size_t count) {
    bool is_common =
        form <= DEEM_FORM_CUBE || form == DEEM_FORM_LOGISTIC || form == DEEM_FORM_FEW_LINES;
    if (is_common && range.kind == DEEM_MAPPING_NONE) {
        lanes_respond_as(form, curve, (deem_mapping){DEEM_MAPPING_NONE, 1, 0, 1}, raw, out, count);
    } else {
        lanes_respond_as(form, curve, range, raw, out, count);
    }
}

/* Each form has a function of its own, so that a short column pays only for the registers and the
   stack that its form needs. The range is a plain division, or none. */
#define LANES_RESPONDER(form)                                                                      \
    static DEEM_NOINLINE LANES_TARGET void LANES_NAME(respond_##form)(                             \
        const deem_curve *curve, const float *raw, float *out, size_t count, bool divides,         \
        float low, float span) {                                                                   \
        deem_mapping range = {divides ? DEEM_MAPPING_DIVIDE : DEEM_MAPPING_NONE, 1, low, span};    \
        lanes_respond_by_range(form, curve, range, raw, out, count);                               \
    }
LANES_EACH_FORM(LANES_RESPONDER)
#undef LANES_RESPONDER

LANES_INLINE void lanes_respond_by_form(const deem_curve *curve, deem_mapping range,
                                        const float *raw, float *out, size_t count) {
#define LANES_CASE(form)                                                                           \
    case form:                                                                                     \
        LANES_NAME(respond_##form)                                                                 \
        (curve, raw, out, count, range.kind != DEEM_MAPPING_NONE, range.low, range.span);          \
        break;
    switch (curve->form) { LANES_EACH_FORM(LANES_CASE) }
#undef LANES_CASE
}

/* Such a range is rare, so it is mapped beforehand. Mapping x again by [0, 1] changes nothing. */
static DEEM_NOINLINE LANES_TARGET void lanes_respond_carefully(const deem_curve *curve,
                                                               deem_range range, const float *raw,
                                                               float *out, size_t count) {
    const lanes_mapping mapping = lanes_mapping_of(deem_mapping_careful(range));
    float x[LANES_STAGED_ROWS];
    for (size_t start = 0; start < count; start += LANES_STAGED_ROWS) {
        size_t rows = count - start < LANES_STAGED_ROWS ? count - start : LANES_STAGED_ROWS;
        for (size_t i = 0; i < rows; i += LANES_WIDTH) {
            lanes_store(x + i, lanes_map(&mapping, lanes_load(raw + start + i)));
        }
        lanes_respond_by_form(curve, deem_mapping_of((deem_range){0, 1}), x, out + start, rows);
    }
}

static LANES_TARGET void lanes_respond(const deem_curve *curve, deem_range range, const float *raw,
                                       float *out, size_t count) {
    deem_mapping mapping = {deem_mapping_kind_of(range), 1, range.low, range.high - range.low};
    curve = deem_curve_or_identity(curve);
    if (DEEM_UNLIKELY(mapping.kind == DEEM_MAPPING_CAREFUL)) {
        lanes_respond_carefully(curve, range, raw, out, count);
    } else {
        lanes_respond_by_form(curve, mapping, raw, out, count);
    }
}
