/* Packs a profile's plain considerations into a bank, for an agent that thinks alone. */
#include "think/plan.h"

static bool is_plain_read(const deem_model_input *read) {
    return !read->costly && read->kind != DEEM_INPUT_RUNNING &&
           read->kind != DEEM_INPUT_SINCE_ENDED;
}

static uint32_t count_members(const deem_option *option) {
    return option->group ? option->group->member_count : 0;
}

static size_t count_operands(const deem_option *option) {
    return (size_t)count_members(option) + option->gate_count;
}

static size_t count_lone_operands(const deem_profile *profile) {
    size_t count = 0;
    for (uint32_t i = 0; i < profile->option_count; i++) {
        count += count_operands(&profile->options[i]);
    }
    return count < DEEM_LONE_OPERANDS ? count : DEEM_LONE_OPERANDS;
}

static bool fits_bank(const deem_option *option, size_t room) {
    if (option->producer != 0 || count_operands(option) > room) {
        return false;
    }
    for (uint32_t i = 0; i < option->gate_count; i++) {
        if (!is_plain_read(option->gates[i].operand.read)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < count_members(option); i++) {
        const deem_consideration *member = option->group->members[i];
        if (member->member_count > 0 || !is_plain_read(member->operand.read)) {
            return false;
        }
    }
    return true;
}

static uint32_t place_lone_operand(deem_lone_plan *lone, const deem_operand *operand) {
    for (uint32_t i = 0; i < lone->operand_count; i++) {
        const deem_operand *placed = &lone->operands[i];
        if (placed->read == operand->read && placed->has_default == operand->has_default &&
            placed->fallback == operand->fallback) {
            return i;
        }
    }
    lone->operands[lone->operand_count] = *operand;
    return lone->operand_count++;
}

/* The distinct considerations, in the order in which they were met. */
typedef struct bank_packing {
    const deem_consideration *considerations[DEEM_LONE_OPERANDS];
    const deem_curve *curves[DEEM_LONE_OPERANDS];
    deem_range ranges[DEEM_LONE_OPERANDS];
    uint32_t slots[DEEM_LONE_OPERANDS];
    uint32_t count;
} bank_packing;

static uint32_t pack_consideration(bank_packing *packing, const deem_consideration *member) {
    for (uint32_t i = 0; i < packing->count; i++) {
        if (packing->considerations[i] == member) {
            return i;
        }
    }
    packing->considerations[packing->count] = member;
    packing->curves[packing->count] = member->curve;
    packing->ranges[packing->count] = member->range;
    return packing->count++;
}

/* Leaves in `slots` each member's index in the packing, until the bank has been compiled. */
static bool pack_option(deem_lone_plan *lone, bank_packing *packing, const deem_option *option,
                        deem_arena *arena) {
    deem_lone_option *packed = &lone->options[lone->option_count++];
    *packed = (deem_lone_option){.option = option,
                                 .folds = option->group ? option->group->folds : NULL,
                                 .member_count = count_members(option)};
    packed->is_bare_product = option->group && option->group->combine == DEEM_COMBINE_PRODUCT &&
                              option->gate_count == 0 && option->weight == 1;
    packed->slots = deem_arena_zeroed(arena, packed->member_count, sizeof(uint32_t));
    packed->gate_operands = deem_arena_zeroed(arena, option->gate_count, sizeof(uint32_t));
    if (!packed->slots || !packed->gate_operands) {
        return false;
    }
    for (uint32_t i = 0; i < packed->member_count; i++) {
        packed->slots[i] = pack_consideration(packing, option->group->members[i]);
    }
    for (uint32_t i = 0; i < option->gate_count; i++) {
        packed->gate_operands[i] = place_lone_operand(lone, &option->gates[i].operand);
    }
    return true;
}

static bool compile_lone_bank(deem_lone_plan *lone, bank_packing *packing, deem_arena *arena) {
    lone->bank = deem_bank_compile(arena, packing->curves, packing->ranges, packing->count,
                                   packing->slots, &lone->width);
    lone->slot_operands =
        lone->bank ? deem_arena_zeroed(arena, lone->width, sizeof(uint16_t)) : NULL;
    if (!lone->slot_operands) {
        return false;
    }
    for (uint32_t i = 0; i < packing->count; i++) {
        lone->slot_operands[packing->slots[i]] =
            (uint16_t)place_lone_operand(lone, &packing->considerations[i]->operand);
    }
    for (deem_lone_option *packed = lone->options; packed < lone->options + lone->option_count;
         packed++) {
        for (uint32_t i = 0; i < packed->member_count; i++) {
            packed->slots[i] = packing->slots[packed->slots[i]];
        }
    }
    return true;
}

bool deem_plan_lone(deem_lone_plan *lone, const deem_profile *profile, deem_arena *arena) {
    lone->operands = deem_arena_zeroed(arena, count_lone_operands(profile), sizeof *lone->operands);
    lone->options = deem_arena_zeroed(arena, profile->option_count, sizeof *lone->options);
    if (!lone->operands || !lone->options) {
        return false;
    }
    bank_packing packing;
    packing.count = 0;
    size_t room = DEEM_LONE_OPERANDS;
    for (uint32_t i = 0; i < profile->option_count; i++) {
        const deem_option *option = &profile->options[i];
        if (!fits_bank(option, room)) {
            continue;
        }
        room -= count_operands(option);
        if (!pack_option(lone, &packing, option, arena)) {
            return false;
        }
    }
    return packing.count == 0 || compile_lone_bank(lone, &packing, arena);
}
