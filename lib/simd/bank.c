/* Packs considerations side by side, by form. */
#include "simd/bank.h"

/* Squares and cubes get the same bits as whole powers, and one vector is cheaper than two. */
static deem_form bank_form(const deem_curve *curve) {
    deem_form form = deem_curve_or_identity(curve)->form;
    return form == DEEM_FORM_SQUARE || form == DEEM_FORM_CUBE ? DEEM_FORM_WHOLE_POWER : form;
}

static void bank_fill_lane(deem_batch *batch, size_t lane, const deem_terms *terms,
                           const deem_mapping *mapping) {
    batch->gain[lane] = mapping->gain;
    batch->low[lane] = mapping->low;
    batch->span[lane] = mapping->span;
    batch->centre[lane] = terms->centre;
    batch->centre_rest[lane] = terms->centre_rest;
    batch->rate[lane] = terms->rate;
    batch->scale[lane] = terms->scale;
    batch->offset[lane] = terms->offset;
}

/* The spare lanes repeat it, so that they hold numbers that suit the form. */
static void bank_append(deem_batch *batch, const deem_curve *curve, deem_range range) {
    deem_mapping mapping = deem_mapping_of(range);
    for (size_t lane = batch->count; lane < DEEM_LANES; lane++) {
        bank_fill_lane(batch, lane, &deem_curve_or_identity(curve)->terms, &mapping);
    }
    batch->form = bank_form(curve);
    batch->mapping = mapping.kind > batch->mapping ? mapping.kind : batch->mapping;
    batch->count++;
}

/* Counts the batches and the loners, and finds the first slot of each form. The forms with the
   longest chains of arithmetic come first, so that the others can run in their shadow. */
static void bank_measure(deem_bank *bank, const deem_curve *const *curves, size_t count,
                         size_t *first_slots) {
    size_t members[DEEM_FORM_PRECISE + 1] = {0};
    for (size_t i = 0; i < count; i++) {
        members[bank_form(curves[i])]++;
    }
    bank->loner_count = count;
    for (size_t form = DEEM_BANKED_FORMS; form-- > 0;) {
        first_slots[form] = bank->batch_count * DEEM_LANES;
        bank->batch_count += (members[form] + DEEM_LANES - 1) / DEEM_LANES;
        bank->loner_count -= members[form];
    }
}

const deem_bank *deem_bank_compile(deem_arena *arena, const deem_curve *const *curves,
                                   const deem_range *ranges, size_t count, uint32_t *slots,
                                   size_t *width) {
    deem_bank bank = {0};
    size_t next_slots[DEEM_BANKED_FORMS];
    bank_measure(&bank, curves, count, next_slots);
    bank.batches = deem_arena_zeroed(arena, bank.batch_count, sizeof *bank.batches);
    bank.loners = deem_arena_zeroed(arena, bank.loner_count, sizeof *bank.loners);
    if (!bank.batches || !bank.loners) {
        return NULL;
    }
    size_t loners = 0;
    for (size_t i = 0; i < count; i++) {
        size_t form = bank_form(curves[i]);
        if (form < DEEM_BANKED_FORMS) {
            slots[i] = (uint32_t)next_slots[form]++;
            bank_append(&bank.batches[slots[i] / DEEM_LANES], curves[i], ranges[i]);
        } else {
            slots[i] = (uint32_t)(bank.batch_count * DEEM_LANES + loners);
            bank.loners[loners++] = (deem_loner){curves[i], ranges[i]};
        }
    }
    *width = (bank.batch_count + (loners + DEEM_LANES - 1) / DEEM_LANES) * DEEM_LANES;
    return deem_arena_copy(arena, &bank, sizeof bank);
}

void deem_bank_respond_loners(const deem_bank *bank, const float *raw, float *y) {
    for (size_t i = 0; i < bank->loner_count; i++) {
        const deem_loner *loner = &bank->loners[i];
        y[i] = deem_curve_apply(loner->curve, deem_range_apply(loner->range, raw[i]));
    }
}
