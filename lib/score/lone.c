/* Scoring an agent that thinks alone. Its inputs are read into `raws`. The bank turns them into a
   slot for each consideration, each gate gets a slot of 1 for open or 0 for shut, and most options
   are then a product of slots. */
#include "score/plan.h"

/* --- Planning --- */

static bool can_read_alone(const deem_model_input *input) {
    return !input->costly && input->scope != DEEM_SCOPE_OPTION;
}

static uint32_t count_lone_steps(const deem_program *program) {
    return program->has_head ? program->head_steps : program->steps.count;
}

static bool fits_lone_plan(const deem_program *program, size_t room) {
    const deem_option *option = program->option;
    if ((size_t)count_lone_steps(program) + option->gate_count > room) {
        return false;
    }
    if (option->producer != 0) {
        return program->has_head;
    }
    bool fits = option->arg_count == 0 && !deem_option_has_own_formulas(option);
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

/* A lone plan in the making. Inputs and considerations stand once each, in the order met. */
typedef struct lone_draft {
    const void *inputs[DEEM_LONE_OPERANDS];
    const void *considerations[DEEM_LONE_OPERANDS];
    const deem_gate *gates[DEEM_LONE_OPERANDS];
    uint32_t input_count;
    uint32_t consideration_count;
    uint32_t gate_count;
    /* The places in `considerations` of all the options' steps, end to end. */
    uint16_t steps[DEEM_LONE_OPERANDS];
    uint32_t step_count;
} lone_draft;

static uint32_t place_in_list(const void **list, uint32_t *count, const void *item) {
    uint32_t place = 0;
    while (place < *count && list[place] != item) {
        place++;
    }
    list[place] = item;
    *count += place == *count;
    return place;
}

/* Until the slots are known, `slot_count` counts the steps and gates. */
static deem_lone_option draft_lone_option(lone_draft *draft, const deem_program *program) {
    const deem_option *option = program->option;
    deem_lone_option lone = {.program = program,
                             .index = (uint16_t)option->index,
                             .slot_count = (uint16_t)count_lone_steps(program),
                             .weight = program->has_head ? 1 : option->weight,
                             .is_product =
                                 program->steps.count == 0 || program->steps.first->multiplies};
    lone.is_product |= program->has_head;
    for (uint32_t i = 0; i < lone.slot_count; i++) {
        const deem_consideration *consideration = program->steps.first[i].consideration;
        place_in_list(draft->inputs, &draft->input_count, consideration->operand.input);
        draft->steps[draft->step_count++] = (uint16_t)place_in_list(
            draft->considerations, &draft->consideration_count, consideration);
    }
    for (uint32_t i = 0; i < option->gate_count; i++) {
        const deem_gate *gate = &option->gates[i];
        if (!program->has_head || deem_is_head_gate(program, gate)) {
            place_in_list(draft->inputs, &draft->input_count, gate->operand.input);
            draft->gates[draft->gate_count++] = gate;
            lone.is_product &= !gate->only_to_start;
            lone.slot_count++;
        }
    }
    return lone;
}

/* The place of an operand among the raws. One with a default gets its own, after the inputs. */
static uint32_t place_lone_operand(deem_lone_plan *plan, lone_draft *draft,
                                   const deem_operand *operand) {
    uint32_t place = place_in_list(draft->inputs, &draft->input_count, operand->input);
    if (!operand->has_default) {
        return place;
    }
    plan->defaults[plan->default_count] = (deem_lone_default){operand, place};
    return plan->input_count + plan->default_count++;
}

static bool assign_lone_slots(deem_lone_plan *plan, const lone_draft *draft,
                              const uint32_t *bank_slots, deem_arena *arena) {
    const uint16_t *step = draft->steps;
    size_t gate_slot = plan->width;
    for (deem_lone_option *lone = plan->options; lone < plan->options + plan->option_count;
         lone++) {
        size_t room = lone->slot_count > DEEM_LONE_FACTORS ? lone->slot_count : DEEM_LONE_FACTORS;
        uint16_t *slots = deem_arena_zeroed(arena, room, sizeof *slots);
        if (!slots) {
            return false;
        }
        for (size_t i = 0; i < room; i++) {
            slots[i] = (uint16_t)(i < count_lone_steps(lone->program) ? bank_slots[*step++]
                                  : i < lone->slot_count              ? gate_slot++
                                                         : plan->width + plan->gate_count);
        }
        lone->slots = slots;
    }
    return true;
}

static bool finish_lone_plan(deem_lone_plan *plan, lone_draft *draft, deem_arena *arena) {
    plan->input_count = draft->input_count;
    plan->gate_count = draft->gate_count;
    plan->inputs = deem_arena_zeroed(arena, plan->input_count, sizeof(const deem_model_input *));
    plan->gates = deem_arena_zeroed(arena, plan->gate_count / DEEM_LANES + 1, sizeof *plan->gates);
    plan->defaults = deem_arena_zeroed(arena, draft->consideration_count + draft->gate_count,
                                       sizeof *plan->defaults);
    if (!plan->inputs || !plan->gates || !plan->defaults) {
        return false;
    }
    for (uint32_t i = 0; i < plan->input_count; i++) {
        plan->inputs[i] = draft->inputs[i];
    }
    for (uint32_t i = 0; i < plan->gate_count; i++) {
        deem_gate_batches_set(plan->gates, i, &draft->gates[i]->bounds,
                              place_lone_operand(plan, draft, &draft->gates[i]->operand));
    }
    deem_bank_entry entries[DEEM_LONE_OPERANDS];
    uint32_t slots[DEEM_LONE_OPERANDS];
    for (uint32_t i = 0; i < draft->consideration_count; i++) {
        const deem_consideration *consideration = draft->considerations[i];
        entries[i] = (deem_bank_entry){consideration->curve, consideration->range,
                                       place_lone_operand(plan, draft, &consideration->operand)};
    }
    plan->bank = deem_bank_compile(arena, entries, draft->consideration_count, slots, &plan->width);
    return plan->bank && assign_lone_slots(plan, draft, slots, arena);
}

bool deem_plan_lone(deem_plan *plan, const deem_profile *profile, deem_arena *arena) {
    deem_lone_plan *lone = &plan->lone;
    lone_draft draft = {0};
    size_t room = DEEM_LONE_OPERANDS;
    lone->is_whole = true;
    lone->options = deem_arena_zeroed(arena, profile->option_count, sizeof *lone->options);
    for (uint32_t i = 0; lone->options && i < profile->option_count; i++) {
        const deem_program *program = &plan->options[i].program;
        if (fits_lone_plan(program, room)) {
            lone->options[lone->option_count] = draft_lone_option(&draft, program);
            room -= lone->options[lone->option_count++].slot_count;
        } else {
            lone->is_whole &= program->option->producer != 0 && !program->has_head;
        }
    }
    return lone->options && finish_lone_plan(lone, &draft, arena);
}

/* --- Scoring --- */

static DEEM_NOINLINE float combine_lone_slots(const deem_block *block, const deem_lone_option *lone,
                                              const float *slots) {
    const deem_program *program = lone->program;
    const deem_option *option = program->option;
    float total = 1;
    for (uint32_t i = 0; i < program->steps.count; i++) {
        total = deem_step_fold(&program->steps.first[i], slots[lone->slots[i]], total);
    }
    for (uint32_t i = 0; i < option->gate_count; i++) {
        if (!option->gates[i].only_to_start || block->running_options[0] != option) {
            total *= slots[lone->slots[program->steps.count + i]];
        }
    }
    return total;
}

/* A product only falls, so one look at its floor does for every step. */
static inline float multiply_lone_slots(const deem_lone_option *lone, const float *slots) {
    const uint16_t *at = lone->slots;
    float total = slots[at[0]] * slots[at[1]] * slots[at[2]] * slots[at[3]];
    for (size_t i = DEEM_LONE_FACTORS; i < lone->slot_count; i++) {
        total *= slots[at[i]];
    }
    return deem_product_apply(total, 1);
}

bool deem_score_lone(deem_block *block, size_t *guesses) {
    const deem_lone_plan *plan = &block->profile->plan->lone;
    size_t slot_count = plan->width + plan->gate_count + 1;
    float *slots = plan->option_count > 0
                       ? deem_block_take(block, (slot_count + plan->input_count +
                                                 plan->default_count + 2 * DEEM_LANES) *
                                                    sizeof(float))
                       : NULL;
    if (!slots) {
        return plan->is_whole && plan->option_count == 0;
    }
    float *raws = slots + slot_count + DEEM_LANES;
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
    for (const deem_lone_option *lone = plan->options, *end = lone + plan->option_count; lone < end;
         lone++) {
        float total = DEEM_LIKELY(lone->is_product) ? multiply_lone_slots(lone, slots)
                                                    : combine_lone_slots(block, lone, slots);
        /* An unsound option is left to the columns, which find out which input is at fault. */
        if (DEEM_UNLIKELY(isnan(total))) {
            is_whole = false;
            continue;
        }
        scores[lone->index] = deem_product_apply(total, lone->weight);
        options[lone->index].scores = &scores[lone->index];
    }
    return is_whole;
}
