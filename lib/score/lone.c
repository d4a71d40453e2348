/* Scoring an agent that thinks alone, with its considerations side by side in a bank. */
#include "score/plan.h"

static bool can_read_alone(const deem_model_input *input) {
    return !input->costly && deem_input_scope_of(input) != DEEM_SCOPE_OPTION;
}

/* The steps and gates of a program that a lone plan would work out. */
static uint32_t count_lone_steps(const deem_program *program) {
    return program->has_head ? program->head_steps : program->steps.count;
}

static bool is_lone_gate(const deem_program *program, const deem_gate *gate) {
    return !program->has_head || deem_is_head_gate(program, gate);
}

static bool fits_bank(const deem_program *program, size_t room) {
    const deem_option *option = program->option;
    if ((size_t)count_lone_steps(program) + option->gate_count > room) {
        return false;
    }
    if (option->producer != 0) {
        return program->has_head;
    }
    bool fits = option->arg_count == 0 && !deem_option_has_terms(option);
    for (uint32_t i = 0; fits && i < option->gate_count; i++) {
        fits = can_read_alone(option->gates[i].operand.input);
    }
    for (uint32_t i = 0; fits && i < program->steps.count; i++) {
        const deem_score_step *step = &program->steps.first[i];
        fits =
            step->kind == DEEM_SCORE_RESPOND && can_read_alone(step->consideration->operand.input);
    }
    return fits;
}

static bool is_lone_product(const deem_program *program) {
    bool is_product = program->steps.count == 0 || program->steps.first->multiplies;
    for (uint32_t i = 0; i < program->option->gate_count; i++) {
        is_product &= !program->option->gates[i].only_to_start;
    }
    return is_product || program->has_head;
}

/* What goes into a bank. Inputs and considerations stand once each, in the order met. */
typedef struct bank_packing {
    const void *inputs[DEEM_LONE_OPERANDS];
    const void *considerations[DEEM_LONE_OPERANDS];
    uint32_t input_count;
    uint32_t consideration_count;
    const deem_gate *gates[DEEM_LONE_OPERANDS];
    uint32_t gate_count;
    /* Each option's factors, end to end: a place in `considerations`, or DEEM_LONE_OPERANDS and a
       place in `gates`. */
    uint16_t factors[DEEM_LONE_OPERANDS];
    uint32_t factor_count;
} bank_packing;

static uint32_t place_in_list(const void **list, uint32_t *count, const void *item) {
    uint32_t place = 0;
    while (place < *count && list[place] != item) {
        place++;
    }
    list[place] = item;
    *count += place == *count;
    return place;
}

static deem_lone_option pack_program(bank_packing *packing, const deem_program *program) {
    const deem_option *option = program->option;
    uint32_t first_factor = packing->factor_count;
    bool is_product = is_lone_product(program);
    for (uint32_t i = 0; i < count_lone_steps(program); i++) {
        const deem_consideration *consideration = program->steps.first[i].consideration;
        place_in_list(packing->inputs, &packing->input_count, consideration->operand.input);
        packing->factors[packing->factor_count++] = (uint16_t)place_in_list(
            packing->considerations, &packing->consideration_count, consideration);
    }
    for (const deem_gate *gate = option->gates;
         option->gate_count > 0 && gate < option->gates + option->gate_count; gate++) {
        if (is_lone_gate(program, gate)) {
            place_in_list(packing->inputs, &packing->input_count, gate->operand.input);
        }
        if (is_lone_gate(program, gate) && is_product) {
            packing->factors[packing->factor_count++] =
                (uint16_t)(DEEM_LONE_OPERANDS + packing->gate_count);
            packing->gates[packing->gate_count++] = gate;
        }
    }
    return (deem_lone_option){.program = *program,
                              .index = option->index,
                              .is_product = is_product,
                              .weight = program->has_head ? 1 : option->weight,
                              .factor_count = packing->factor_count - first_factor};
}

static bool compile_lone_bank(deem_lone_plan *lone, const bank_packing *packing,
                              deem_arena *arena) {
    const deem_curve *curves[DEEM_LONE_OPERANDS];
    deem_range ranges[DEEM_LONE_OPERANDS];
    uint32_t slots[DEEM_LONE_OPERANDS];
    for (uint32_t i = 0; i < packing->consideration_count; i++) {
        const deem_consideration *consideration = packing->considerations[i];
        curves[i] = consideration->curve;
        ranges[i] = consideration->range;
    }
    lone->bank =
        deem_bank_compile(arena, curves, ranges, packing->consideration_count, slots, &lone->width);
    lone->slot_operands = deem_arena_zeroed(arena, lone->width, sizeof *lone->slot_operands);
    lone->slot_inputs = deem_arena_zeroed(arena, lone->width, sizeof *lone->slot_inputs);
    uint16_t *factors = deem_arena_zeroed(arena, packing->factor_count, sizeof *factors);
    lone->gates =
        deem_arena_copy(arena, packing->gates, packing->gate_count * sizeof(const deem_gate *));
    lone->gate_count = packing->gate_count;
    if (!lone->bank || !lone->slot_operands || !lone->slot_inputs || !factors || !lone->gates) {
        return false;
    }
    /* The spare slots may hold any input, so long as it has been read. */
    for (size_t slot = 0; slot < lone->width; slot++) {
        lone->slot_inputs[slot] = lone->inputs[0]->index;
    }
    for (uint32_t i = 0; i < packing->consideration_count; i++) {
        const deem_consideration *consideration = packing->considerations[i];
        lone->slot_operands[slots[i]] = consideration->operand;
        lone->slot_inputs[slots[i]] = consideration->operand.input->index;
        lone->has_defaults |= consideration->operand.has_default;
    }
    for (uint32_t i = 0; i < packing->factor_count; i++) {
        size_t place = packing->factors[i];
        factors[i] =
            (uint16_t)(place < DEEM_LONE_OPERANDS ? slots[place]
                                                  : lone->width + place - DEEM_LONE_OPERANDS);
    }
    for (uint32_t i = 0; i < lone->option_count; i++) {
        lone->options[i].slots = factors;
        factors += lone->options[i].factor_count;
    }
    return true;
}

bool deem_plan_lone(deem_plan *plan, const deem_profile *profile, deem_arena *arena) {
    deem_lone_plan *lone = &plan->lone;
    bank_packing packing = {0};
    size_t room = DEEM_LONE_OPERANDS;
    lone->is_whole = true;
    lone->options = deem_arena_zeroed(arena, profile->option_count, sizeof *lone->options);
    for (uint32_t i = 0; lone->options && i < profile->option_count; i++) {
        const deem_program *program = &plan->options[i].program;
        if (fits_bank(program, room)) {
            room -= count_lone_steps(program) + program->option->gate_count;
            lone->options[lone->option_count++] = pack_program(&packing, program);
        } else {
            lone->is_whole &= program->option->producer != 0 && !program->has_head;
        }
    }
    lone->inputs = deem_arena_zeroed(arena, packing.input_count, sizeof(const deem_model_input *));
    if (!lone->options || !lone->inputs) {
        return false;
    }
    for (; lone->input_count < packing.input_count; lone->input_count++) {
        lone->inputs[lone->input_count] = packing.inputs[lone->input_count];
    }
    return packing.factor_count == 0 || compile_lone_bank(lone, &packing, arena);
}

bool deem_score_lone(deem_block *block, size_t *guesses) {
    const deem_lone_plan *lone = &block->profile->plan->lone;
    float *y = deem_block_take(
        block, (lone->width + lone->gate_count + block->world->model->input_count) * sizeof(float));
    if (!y) {
        return false;
    }
    float *raws = y + lone->width + lone->gate_count;
    deem_block_read_lone(block, lone->inputs, lone->input_count, guesses, raws);
    for (size_t first = 0; first < lone->width; first += DEEM_LANES) {
        DEEM_UNROLL_LANES
        for (size_t lane = 0; lane < DEEM_LANES; lane++) {
            y[first + lane] = raws[lone->slot_inputs[first + lane]];
        }
    }
    for (size_t slot = 0; lone->has_defaults && slot < lone->width; slot++) {
        y[slot] = deem_operand_apply(&lone->slot_operands[slot], y[slot]);
    }
    if (lone->bank) {
        block->world->kernels->respond_bank(lone->bank, y, y);
    }
    for (uint32_t i = 0; i < lone->gate_count; i++) {
        const deem_operand *operand = &lone->gates[i]->operand;
        float raw = deem_operand_apply(operand, raws[operand->input->index]);
        y[lone->width + i] =
            DEEM_UNLIKELY(isnan(raw)) ? raw : (float)deem_bounds_pass(&lone->gates[i]->bounds, raw);
    }
    return deem_score_from_bank(block, lone, raws, y) && lone->is_whole;
}
