#include "simd/bank.h"

#define NO_SLOT UINT32_MAX

/* Squares and cubes get the same bits as whole powers, and one vector is cheaper than two. */
static deem_form bank_form(const deem_curve *curve) {
    deem_form form = deem_curve_or_identity(curve)->form;
    return form == DEEM_FORM_SQUARE || form == DEEM_FORM_CUBE ? DEEM_FORM_WHOLE_POWER : form;
}

static bool can_share_batch(const deem_curve *a, const deem_curve *b) {
    return a == b || (bank_form(a) == bank_form(b) && (int)bank_form(a) < DEEM_FORMS_OF_TERMS);
}

/* Returns the number of batches. The forms with the longest chains of arithmetic come first, so
   that the others can run in their shadow. */
static uint32_t assign_bank_slots(const deem_bank_entry *entries, size_t count, uint32_t *slots) {
    uint32_t batches = 0;
    for (size_t i = 0; i < count; i++) {
        slots[i] = NO_SLOT;
    }
    for (int form = DEEM_FORM_PRECISE; form >= 0; form--) {
        for (size_t first = 0; first < count; first++) {
            if (slots[first] != NO_SLOT || (int)bank_form(entries[first].curve) != form) {
                continue;
            }
            for (size_t i = first, lane = 0; i < count && lane < DEEM_LANES; i++) {
                if (slots[i] == NO_SLOT &&
                    can_share_batch(entries[first].curve, entries[i].curve)) {
                    slots[i] = batches * DEEM_LANES + (uint32_t)lane++;
                }
            }
            batches++;
        }
    }
    return batches;
}

/* The spare lanes repeat it, so that they hold numbers that suit the form. */
static void append_to_batch(deem_batch *batch, const deem_bank_entry *entry) {
    deem_mapping mapping = deem_mapping_of(entry->range);
    batch->curve = deem_curve_or_identity(entry->curve);
    const deem_curve_terms *terms = &batch->curve->terms;
    for (size_t lane = batch->count; lane < DEEM_LANES; lane++) {
        memcpy(&batch->raw_index[lane], &entry->raw_index, sizeof(float));
        batch->gain[lane] = mapping.gain;
        batch->low[lane] = mapping.low;
        batch->span[lane] = mapping.span;
        batch->centre[lane] = terms->centre;
        batch->centre_rest[lane] = terms->centre_rest;
        batch->rate[lane] = terms->rate;
        batch->scale[lane] = terms->scale;
        batch->offset[lane] = terms->offset;
    }
    batch->form = bank_form(entry->curve);
    batch->mapping = mapping.kind > batch->mapping ? mapping.kind : batch->mapping;
    batch->reads_far |= entry->raw_index >= DEEM_FEW_PIECES;
    batch->count++;
}

const deem_bank *deem_bank_compile(deem_arena *arena, const deem_bank_entry *entries, size_t count,
                                   uint32_t *slots, size_t *width) {
    deem_bank bank = {.batch_count = assign_bank_slots(entries, count, slots)};
    bank.batches = deem_arena_zeroed(arena, bank.batch_count, sizeof *bank.batches);
    if (!bank.batches) {
        return NULL;
    }
    for (size_t i = 0; i < count; i++) {
        append_to_batch(&bank.batches[slots[i] / DEEM_LANES], &entries[i]);
    }
    *width = bank.batch_count * DEEM_LANES;
    return deem_arena_copy(arena, &bank, sizeof bank);
}

void deem_gate_batches_set(deem_gate_batch *batches, size_t place, const deem_bounds *bounds,
                           uint32_t raw_index) {
    deem_gate_batch *batch = &batches[place / DEEM_LANES];
    size_t lane = place % DEEM_LANES;
    memcpy(&batch->raw_index[lane], &raw_index, sizeof(float));
    batch->at_least[lane] = bounds->at_least;
    batch->at_most[lane] = bounds->at_most;
    batch->nonzero[lane] = bounds->nonzero ? 1 : 0;
}
