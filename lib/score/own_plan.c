/* Works out a profile's deem_own_plan. */
#include "score/plan.h"

static bool can_read_alone(const deem_model_input *input) {
    return !input->costly && input->scope != DEEM_SCOPE_OPTION;
}

static uint32_t count_own_steps(const deem_program *program) {
    return program->has_head ? program->head_steps : program->steps.count;
}

static bool fits_own_plan(const deem_program *program, size_t room) {
    const deem_option *option = program->option;
    if ((size_t)count_own_steps(program) + option->gate_count > room) {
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

/* An own plan in the making. Inputs and considerations stand once each, in the order met. */
typedef struct own_draft {
    const void *inputs[DEEM_OWN_OPERANDS];
    const void *considerations[DEEM_OWN_OPERANDS];
    const deem_gate *gates[DEEM_OWN_OPERANDS];
    uint32_t input_count;
    uint32_t consideration_count;
    uint32_t gate_count;
    /* The places in `considerations` of all the options' steps, end to end. */
    uint16_t steps[DEEM_OWN_OPERANDS];
    uint32_t step_count;
} own_draft;

static uint32_t place_in_list(const void **list, uint32_t *count, const void *item) {
    uint32_t place = 0;
    while (place < *count && list[place] != item) {
        place++;
    }
    list[place] = item;
    *count += place == *count;
    return place;
}

/* Its slots are assigned later, once the bank has placed the considerations. */
static deem_own_option draft_own_option(own_draft *draft, const deem_program *program) {
    const deem_option *option = program->option;
    deem_own_option own = {.program = program,
                           .index = (uint16_t)option->index,
                           .slot_count = (uint16_t)count_own_steps(program),
                           .weight = program->has_head ? 1 : option->weight,
                           .is_product =
                               program->steps.count == 0 || program->steps.first->multiplies};
    own.is_product |= program->has_head;
    for (uint32_t i = 0; i < own.slot_count; i++) {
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
            own.is_product &= !gate->only_to_start;
            own.slot_count++;
        }
    }
    return own;
}

/* The place of an operand among the raws. One with a default gets its own, after the inputs. */
static uint32_t place_own_operand(deem_own_plan *plan, own_draft *draft,
                                  const deem_operand *operand) {
    uint32_t place = place_in_list(draft->inputs, &draft->input_count, operand->input);
    if (!operand->has_default) {
        return place;
    }
    plan->defaults[plan->default_count] = (deem_own_default){operand, place};
    return plan->input_count + plan->default_count++;
}

static bool assign_own_slots(deem_own_plan *plan, const own_draft *draft,
                             const uint32_t *bank_slots, deem_arena *arena) {
    const uint16_t *step = draft->steps;
    size_t gate_slot = plan->width;
    for (deem_own_option *own = plan->options; own < plan->options + plan->option_count; own++) {
        uint16_t *slots = deem_arena_zeroed(arena, own->slot_count, sizeof *slots);
        if (!slots) {
            return false;
        }
        for (size_t i = 0; i < own->slot_count; i++) {
            slots[i] =
                (uint16_t)(i < count_own_steps(own->program) ? bank_slots[*step++] : gate_slot++);
        }
        for (size_t i = 0; i < DEEM_MOST_FACTORS; i++) {
            own->first_slots[i] =
                i < own->slot_count ? slots[i] : (uint16_t)(plan->width + plan->gate_count);
        }
        own->is_short_product = own->is_product && own->slot_count <= DEEM_MOST_FACTORS;
        own->slots = slots;
    }
    return true;
}

static bool finish_own_plan(deem_own_plan *plan, own_draft *draft, deem_arena *arena) {
    plan->input_count = draft->input_count;
    plan->consideration_count = draft->consideration_count;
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
    deem_bank_entry entries[DEEM_OWN_OPERANDS];
    uint32_t slots[DEEM_OWN_OPERANDS];
    for (uint32_t i = 0; i < draft->consideration_count; i++) {
        const deem_consideration *consideration = draft->considerations[i];
        entries[i] = (deem_bank_entry){consideration->curve, consideration->range,
                                       place_own_operand(plan, draft, &consideration->operand)};
    }
    plan->bank = deem_bank_compile(arena, entries, draft->consideration_count, slots, &plan->width);
    plan->slots =
        plan->bank ? deem_arena_zeroed(arena, plan->width + plan->gate_count, sizeof *plan->slots)
                   : NULL;
    if (!plan->slots) {
        return false;
    }
    for (uint32_t i = 0; i < draft->consideration_count; i++) {
        plan->slots[slots[i]] = (deem_own_slot){.entry = entries[i]};
    }
    for (uint32_t i = 0; i < draft->gate_count; i++) {
        const deem_gate *gate = draft->gates[i];
        uint32_t raw_index = place_own_operand(plan, draft, &gate->operand);
        deem_gate_batches_set(plan->gates, i, &gate->bounds, raw_index);
        plan->slots[plan->width + i] = (deem_own_slot){{.raw_index = raw_index}, &gate->bounds};
    }
    return assign_own_slots(plan, draft, slots, arena);
}

bool deem_plan_own(deem_plan *plan, const deem_profile *profile, deem_arena *arena) {
    deem_own_plan *own = &plan->own;
    own_draft draft = {0};
    size_t room = DEEM_OWN_OPERANDS;
    own->is_whole = true;
    own->options = deem_arena_zeroed(arena, profile->option_count, sizeof *own->options);
    for (uint32_t i = 0; own->options && i < profile->option_count; i++) {
        const deem_program *program = &plan->options[i].program;
        if (fits_own_plan(program, room)) {
            own->options[own->option_count] = draft_own_option(&draft, program);
            room -= own->options[own->option_count++].slot_count;
        } else {
            own->is_whole &= program->option->producer != 0 && !program->has_head;
        }
    }
    return own->options && finish_own_plan(own, &draft, arena);
}
