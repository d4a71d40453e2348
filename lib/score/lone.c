/* Scoring an agent that thinks alone, with its considerations side by side in a bank. */
#include "score/plan.h"

static bool can_read_alone(const deem_model_input *input) {
    return !input->costly && deem_input_scope_of(input) != DEEM_SCOPE_OPTION;
}

static bool fits_bank(const deem_program *program, size_t room) {
    const deem_option *option = program->option;
    bool fits = option->producer == 0 && option->arg_count == 0 && !deem_option_has_terms(option) &&
                (size_t)program->steps.count + option->gate_count <= room;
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

/* What goes into a bank. Inputs and considerations stand once each, in the order met. */
typedef struct bank_packing {
    const void *inputs[DEEM_LONE_OPERANDS];
    const void *considerations[DEEM_LONE_OPERANDS];
    uint32_t input_count;
    uint32_t consideration_count;
    uint16_t steps[DEEM_LONE_OPERANDS]; /* each one's place in `considerations` */
    uint32_t step_count;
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

static void pack_program(bank_packing *packing, const deem_program *program) {
    for (uint32_t i = 0; i < program->option->gate_count; i++) {
        place_in_list(packing->inputs, &packing->input_count,
                      program->option->gates[i].operand.input);
    }
    for (uint32_t i = 0; i < program->steps.count; i++) {
        const deem_consideration *consideration = program->steps.first[i].consideration;
        place_in_list(packing->inputs, &packing->input_count, consideration->operand.input);
        packing->steps[packing->step_count++] = (uint16_t)place_in_list(
            packing->considerations, &packing->consideration_count, consideration);
    }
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
    uint16_t *step_slots = deem_arena_zeroed(arena, packing->step_count, sizeof *step_slots);
    if (!lone->bank || !lone->slot_operands || !lone->slot_inputs || !step_slots) {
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
    for (uint32_t i = 0; i < packing->step_count; i++) {
        step_slots[i] = (uint16_t)slots[packing->steps[i]];
    }
    for (uint32_t i = 0; i < lone->option_count; i++) {
        lone->options[i].slots = step_slots;
        step_slots += lone->options[i].program.steps.count;
    }
    return true;
}

bool deem_plan_lone(deem_plan *plan, const deem_profile *profile, deem_arena *arena) {
    deem_lone_plan *lone = &plan->lone;
    bank_packing packing = {0};
    size_t room = DEEM_LONE_OPERANDS;
    lone->options = deem_arena_zeroed(arena, profile->option_count, sizeof *lone->options);
    for (uint32_t i = 0; lone->options && i < profile->option_count; i++) {
        const deem_program *program = &plan->options[i].program;
        if (fits_bank(program, room)) {
            room -= program->steps.count + program->option->gate_count;
            lone->options[lone->option_count++] = (deem_lone_option){
                .program = *program,
                .index = i,
                .is_plain_product = program->steps.count > 0 && program->steps.first->multiplies &&
                                    program->option->gate_count == 0 &&
                                    program->option->weight == 1};
            pack_program(&packing, program);
        }
    }
    lone->inputs = deem_arena_zeroed(arena, packing.input_count, sizeof(const deem_model_input *));
    if (!lone->options || !lone->inputs) {
        return false;
    }
    for (; lone->input_count < packing.input_count; lone->input_count++) {
        lone->inputs[lone->input_count] = packing.inputs[lone->input_count];
    }
    return packing.step_count == 0 || compile_lone_bank(lone, &packing, arena);
}

bool deem_score_lone(deem_block *block, size_t *guesses) {
    const deem_lone_plan *lone = &block->profile->plan->lone;
    float *y =
        deem_block_take(block, (lone->width + block->world->model->input_count) * sizeof(float));
    if (!y) {
        return false;
    }
    float *raws = y + lone->width;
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
    return deem_score_from_bank(block, lone, raws, y) &&
           lone->option_count == block->profile->option_count;
}
