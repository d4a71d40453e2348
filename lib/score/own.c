/* Scoring by a profile's own plan. The inputs are read first. Then each consideration fills a slot
   with its y, and each gate one with 1 for open or 0 for shut, and most options are a product of
   slots. For a lone agent a slot is one float, and for more agents it is a column. */
#include "score/plan.h"

/* --- A lone agent --- */

static DEEM_NOINLINE float combine_lone_slots(const deem_block *block, const deem_own_option *own,
                                              const float *slots) {
    const deem_program *program = own->program;
    const deem_option *option = program->option;
    float total = 1;
    if (own->is_product) {
        for (size_t i = 0; i < own->slot_count; i++) {
            total *= slots[own->slots[i]];
        }
        return total;
    }
    for (uint32_t i = 0; i < program->steps.count; i++) {
        total = deem_step_fold(&program->steps.first[i], slots[own->slots[i]], total);
    }
    for (uint32_t i = 0; i < option->gate_count; i++) {
        if (!option->gates[i].only_to_start || block->running_options[0] != option) {
            total *= slots[own->slots[program->steps.count + i]];
        }
    }
    return total;
}

/* As the kernel `multiply` ends. It selects among bits, since a branch on a shut gate would often
   be guessed wrong. NaN has greater bits than any number, and so stays. */
static inline float weigh_lone_total(float total, float weight) {
    const float values[] = {total * weight, total, DEEM_LEAST_SCORE};
    uint32_t bits[3];
    memcpy(bits, values, sizeof bits);
    uint32_t lesser = bits[0] < bits[1] ? bits[0] : bits[1];
    bits[0] &= 0 - (uint32_t)(lesser >= bits[2]);
    float score;
    memcpy(&score, bits, sizeof score);
    return score;
}

bool deem_score_lone(deem_block *block, size_t *guesses) {
    const deem_own_plan *plan = &block->profile->plan->own;
    size_t slot_count = plan->width + plan->gate_count + 1;
    float *slots = plan->option_count > 0
                       ? deem_block_take_floats(block, slot_count + plan->input_count +
                                                           plan->default_count + 2 * DEEM_LANES)
                       : NULL;
    if (!slots) {
        return plan->is_whole && plan->option_count == 0;
    }
    float *raws = slots + (slot_count / DEEM_LANES + 2) * DEEM_LANES;
    deem_block_read_lone(block, plan->inputs, plan->input_count, guesses, raws);
    for (uint32_t i = 0; i < plan->default_count; i++) {
        raws[plan->input_count + i] =
            deem_operand_apply(plan->defaults[i].operand, raws[plan->defaults[i].raw_index]);
    }
    block->world->kernels->respond_bank(plan->bank, raws, slots);
    if (plan->gate_count > 0) {
        block->world->kernels->gate_bank(plan->gates, raws, slots + plan->width, plan->gate_count);
    }
    slots[slot_count - 1] = 1;

    deem_option_rows *options = block->options;
    float *scores = block->peaks;
    bool is_whole = plan->is_whole;
    for (const deem_own_option *own = plan->options, *end = own + plan->option_count; own < end;
         own++) {
        _Static_assert(DEEM_MOST_FACTORS == 4, "the product below names each of first_slots");
        const uint16_t *at = own->first_slots;
        float total = DEEM_LIKELY(own->is_short_product)
                          ? slots[at[0]] * slots[at[1]] * slots[at[2]] * slots[at[3]]
                          : combine_lone_slots(block, own, slots);
        /* An unsound option is left to the columns, which find out which input is at fault. */
        if (DEEM_UNLIKELY(isnan(total))) {
            is_whole = false;
            continue;
        }
        scores[own->index] = weigh_lone_total(total, own->weight);
        options[own->index].scores = &scores[own->index];
    }
    return is_whole;
}

/* --- Several agents --- */

typedef struct own_columns {
    deem_block *block;
    const deem_own_plan *plan;
    const float **raws;
    const float **slots; /* NULL until one is needed */
    float *room;         /* for the next slot */
} own_columns;

static bool read_own_columns(own_columns *columns) {
    deem_block *block = columns->block;
    const deem_own_plan *plan = columns->plan;
    for (uint32_t i = 0; i < plan->input_count; i++) {
        columns->raws[i] = deem_block_column(block, NULL, plan->inputs[i]);
    }
    for (uint32_t i = 0; i < plan->default_count && !block->out_of_memory; i++) {
        deem_operand_apply_down(plan->defaults[i].operand,
                                columns->raws[plan->defaults[i].raw_index], columns->room,
                                block->count);
        columns->raws[plan->input_count + i] = columns->room;
        columns->room += block->peak_stride;
    }
    return !block->out_of_memory;
}

static inline const float *slot_column(own_columns *columns, size_t index) {
    deem_block *block = columns->block;
    if (block->prefetch.share > 0) {
        deem_block_prefetch(block);
    }
    if (columns->slots[index]) {
        return columns->slots[index];
    }
    const deem_own_slot *slot = &columns->plan->slots[index];
    const float *raw = columns->raws[slot->entry.raw_index];
    float *column = columns->room;
    columns->room += block->peak_stride;
    columns->slots[index] = column;
    if (slot->bounds) {
        block->world->kernels->gate(slot->bounds, raw, column, block->count);
    } else {
        block->world->kernels->respond(slot->entry.curve, slot->entry.range, raw, column,
                                       block->count);
    }
    return column;
}

/* Returns whether the option is sound for every agent. */
static inline bool multiply_slot_columns(own_columns *columns, const deem_own_option *own,
                                         float *out) {
    const deem_block *block = columns->block;
    deem_factors factors;
    factors.count = 0;
    for (size_t i = 0; i < own->slot_count; i++) {
        if (factors.count == DEEM_MOST_FACTORS) {
            (void)block->world->kernels->multiply(&factors, 1, out, block->count);
            factors = (deem_factors){{out}, 1};
        }
        factors.columns[factors.count++] = slot_column(columns, own->slots[i]);
    }
    return !block->world->kernels->multiply(&factors, own->weight, out, block->count);
}

bool deem_score_own_columns(deem_block *block) {
    const deem_own_plan *plan = &block->profile->plan->own;
    size_t slot_count = plan->width + plan->gate_count;
    size_t raw_count = plan->input_count + plan->default_count;
    size_t column_count = plan->default_count + plan->consideration_count + plan->gate_count;
    own_columns columns = {
        .block = block,
        .plan = plan,
        .slots = (const float **)deem_block_take(block, (slot_count + raw_count) * sizeof(float *)),
        .room = deem_block_take_floats(block, column_count * block->peak_stride)};
    if (!columns.slots || !columns.room) {
        return false;
    }
    memset((void *)columns.slots, 0, slot_count * sizeof *columns.slots);
    columns.raws = columns.slots + slot_count;
    if (!read_own_columns(&columns)) {
        return false;
    }
    bool is_whole = plan->is_whole;
    for (const deem_own_option *own = plan->options, *end = own + plan->option_count; own < end;
         own++) {
        float *peaks = deem_block_peaks(block, own->index);
        if (own->is_product && multiply_slot_columns(&columns, own, peaks)) {
            block->options[own->index].scores = peaks;
        } else {
            is_whole = false;
        }
    }
    return is_whole;
}
