/* One curve down a column, through `count` rounded up to LANES_WIDTH rows. Included once for each
   instruction set; see lanes.h. */
#include "simd/lanes_math.h"

#include "simd/lanes_curves.h"

LANES_INLINE void lanes_emit(lanes_float y, const float *product, float *out, size_t row) {
    lanes_store(out + row, product ? lanes_product(lanes_load(product + row), y) : y);
}

/* A long formula is one chain of dependent steps, of which a processor can overlap only a few. Cut
   into three loops, it runs half again as fast. */
LANES_INLINE void lanes_respond_in_stages(deem_form form, const lanes_terms *terms,
                                          const lanes_mapping *mapping, const float *raw,
                                          const float *product, float *out, size_t count) {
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
            lanes_emit(lanes_last_stage(form, terms, lanes_load(staged + i)), product, out,
                       start + i);
        }
    }
}

LANES_INLINE void lanes_respond_as(deem_form form, const deem_curve *shared, deem_mapping range,
                                   const float *raw, const float *product, float *out,
                                   size_t count) {
    const deem_curve curve = {.pieces = shared->pieces, .precise = shared->precise};
    const lanes_terms terms = lanes_terms_of(&shared->terms);
    const lanes_mapping mapping = lanes_mapping_of(range);
    if (form >= DEEM_FORM_POWER && form <= DEEM_FORM_EXPONENTIAL) {
        lanes_respond_in_stages(form, &terms, &mapping, raw, product, out, count);
        return;
    }
    for (size_t i = 0; i < count; i += LANES_WIDTH) {
        lanes_float x = lanes_map(&mapping, lanes_load(raw + i));
        lanes_emit(lanes_curve(form, &curve, &terms, x), product, out, i);
    }
}

static LANES_TARGET void lanes_respond(const deem_curve *curve, deem_range range, const float *raw,
                                       const float *product, float *out, size_t count) {
    const deem_mapping mapping = deem_mapping_of(range);
    curve = deem_curve_or_identity(curve);
#define LANES_CASE(form)                                                                           \
    case form:                                                                                     \
        lanes_respond_as(form, curve, mapping, raw, product, out, count);                          \
        break;
    switch (curve->form) { LANES_EACH_FORM(LANES_CASE) }
#undef LANES_CASE
}
