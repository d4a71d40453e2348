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
            lanes_float x = lanes_map(mapping, lanes_load(raw + start + i));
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
        lanes_float x = lanes_map(mapping, lanes_load(raw + i));
        lanes_store(out + i, lanes_curve(form, curve, terms, x));
    }
}

/* The test for a range is a good part of a short formula's loop, so those get a loop without it. */
LANES_INLINE void lanes_respond_as(deem_form form, const deem_curve *shared, deem_mapping range,
                                   const float *raw, float *out, size_t count) {
    const deem_curve curve = {.pieces = shared->pieces, .precise = shared->precise};
    const lanes_terms terms = lanes_terms_of(&shared->terms);
    const lanes_mapping mapping = lanes_mapping_of(range);
    const lanes_mapping none = lanes_mapping_of((deem_mapping){DEEM_MAPPING_NONE, 1, 0, 1});
    bool is_long = form >= DEEM_FORM_POWER && form <= DEEM_FORM_EXPONENTIAL;
    bool is_short = form <= DEEM_FORM_CUBE || form == DEEM_FORM_FEW_LINES;
    if (is_long && count > (size_t)2 * LANES_WIDTH) {
        lanes_respond_in_stages(form, &terms, &mapping, raw, out, count);
    } else if (!is_short || range.kind != DEEM_MAPPING_NONE) {
        lanes_respond_at_once(form, &curve, &terms, &mapping, raw, out, count);
    } else {
        lanes_respond_at_once(form, &curve, &terms, &none, raw, out, count);
    }
}

/* Each form has a function of its own, so that a short column pays only for the registers and the
   stack that its form needs. The range is a plain division, or none. */
#define LANES_RESPONDER(form)                                                                      \
    static DEEM_NOINLINE LANES_TARGET void LANES_NAME(respond_##form)(                             \
        const deem_curve *curve, const float *raw, float *out, size_t count, bool divides,         \
        float low, float span) {                                                                   \
        deem_mapping range = {divides ? DEEM_MAPPING_DIVIDE : DEEM_MAPPING_NONE, 1, low, span};    \
        lanes_respond_as(form, curve, range, raw, out, count);                                     \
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
