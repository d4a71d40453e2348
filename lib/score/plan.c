/* Compiles each option into its program, and works out the rest of each profile's plan. */
#include "score/plan.h"

#include "base/heap.h"

/* Profiles that extend one another would each have an own plan, so a small file could ask for any
 * number. Past this many, each option runs its program, with the same result. */
enum {
    MAX_OWN_PLANS = 1024
};

typedef struct model_planner {
    deem_model *model;
    deem_score_steps *groups; /* by a consideration's index: its steps, once they are compiled */
    bool failed;
} model_planner;

static bool is_inlined_group(const deem_consideration *member) {
    return member->member_count > 0 && !member->shared;
}

static uint32_t count_group_steps(const deem_consideration *group) {
    uint32_t count = group->member_count;
    for (uint32_t i = 0; i < group->member_count; i++) {
        count += is_inlined_group(group->members[i]) ? 1 + count_group_steps(group->members[i]) : 0;
    }
    return count;
}

static const deem_score_steps *steps_of_group(model_planner *planner,
                                              const deem_consideration *group);

/* Returns the place after the last step that it wrote. */
static deem_score_step *write_group_steps(model_planner *planner, const deem_consideration *group,
                                          deem_score_step *next) {
    for (uint32_t i = 0; i < group->member_count; i++) {
        const deem_consideration *member = group->members[i];
        deem_score_step step = {DEEM_SCORE_RESPOND, group->combine == DEEM_COMBINE_PRODUCT, member,
                                &group->folds[i], NULL};
        if (is_inlined_group(member)) {
            *next = (deem_score_step){.kind = DEEM_SCORE_OPEN, .consideration = member};
            next = write_group_steps(planner, member, next + 1);
            step.kind = DEEM_SCORE_CLOSE;
        } else if (member->member_count > 0) {
            step.kind = DEEM_SCORE_CALL;
            step.called = steps_of_group(planner, member);
        }
        *next++ = step;
    }
    return next;
}

static const deem_score_steps *steps_of_group(model_planner *planner,
                                              const deem_consideration *group) {
    deem_score_steps *steps = &planner->groups[group->index];
    if (steps->count == 0 && !planner->failed) {
        uint32_t count = count_group_steps(group);
        deem_score_step *first = deem_arena_zeroed(&planner->model->arena, count, sizeof *first);
        planner->failed |= !first;
        if (first) {
            write_group_steps(planner, group, first);
            *steps = (deem_score_steps){first, count};
        }
    }
    return steps;
}

static bool has_lower_rank(const void *a, const void *b) {
    return (*(const deem_option *const *)a)->rank < (*(const deem_option *const *)b)->rank;
}

/* The kernels compare ranks as floats, which cannot hold every whole number. `sorted` has room for
   every option. */
static void place_ranks(deem_plan *plan, const deem_profile *profile, const deem_option **sorted) {
    for (uint32_t i = 0; i < profile->option_count; i++) {
        sorted[i] = &profile->options[i];
    }
    deem_sort(sorted, profile->option_count, sizeof(const deem_option *), has_lower_rank);
    for (uint32_t i = 1, place = 0; i < profile->option_count; i++) {
        place += sorted[i]->rank > sorted[i - 1]->rank;
        plan->options[sorted[i]->index].rank_place = (float)place;
    }
}

static void find_head(deem_program *program) {
    const deem_option *option = program->option;
    if (option->producer == 0 ||
        (option->group && option->group->combine != DEEM_COMBINE_PRODUCT)) {
        return;
    }
    const deem_score_step *steps = program->steps.first;
    uint32_t count = 0;
    while (count < program->steps.count && steps[count].kind == DEEM_SCORE_RESPOND &&
           deem_is_known_by_agent(&steps[count].consideration->operand)) {
        count++;
    }
    program->head_steps = count;
    program->has_head = true;
    for (uint32_t i = 0; count == 0 && i < option->gate_count; i++) {
        count += deem_is_head_gate(program, &option->gates[i]);
    }
    program->has_head = count > 0;
}

static const deem_model_input *find_sole_costly_input(const deem_program *program) {
    const deem_model_input *sole = NULL;
    uint32_t count = 0;
    for (uint32_t i = 0; i < program->option->gate_count; i++) {
        const deem_gate *gate = &program->option->gates[i];
        if (gate->operand.input->costly) {
            sole = gate->only_to_start ? NULL : gate->operand.input;
            count++;
        }
    }
    for (uint32_t i = 0; i < program->steps.count; i++) {
        const deem_score_step *step = &program->steps.first[i];
        if (step->consideration->costly) {
            sole = step->kind == DEEM_SCORE_RESPOND ? step->consideration->operand.input : NULL;
            count++;
        }
    }
    return count == 1 && sole && !sole->formula ? sole : NULL;
}

static void plan_option(model_planner *planner, deem_plan *plan, const deem_option *option) {
    static const deem_score_step no_step;
    static const deem_blueprint no_callbacks;
    const deem_blueprint *callbacks =
        option->blueprint ? &option->blueprint->callbacks : &no_callbacks;
    deem_option_plan *planned = &plan->options[option->index];
    planned->program.option = option;
    planned->program.steps =
        option->group ? *steps_of_group(planner, option->group) : (deem_score_steps){&no_step, 0};
    find_head(&planned->program);
    planned->asks_game = option->costly || option->has_is_legal;
    planned->reads_last_context =
        callbacks->end_instance || option->has_is_legal || option->resume > 0;
    planned->sole_costly_input = option->costly ? find_sole_costly_input(&planned->program) : NULL;
    plan->spares |= planned->program.has_head;
    if (option->producer != 0) {
        plan->production.with_contexts[plan->production.with_contexts_count++] =
            (uint16_t)option->index;
    } else if (!planned->asks_game && !option->claim) {
        planned->is_certain = true;
        plan->certain[plan->certain_count++] = (uint16_t)option->index;
    }
    plan->rank_merits[option->index] = deem_merit(option->rank, 0);
    plan->leader_keys[option->index] =
        deem_leader_key((uint32_t)planned->rank_place, 0, option->index);
    planned->stays_quietly =
        option->producer == 0 && !planned->asks_game && !callbacks->is_interruptible;
    plan->has_persistence |= option->persistence > 0;
    plan->production.has_bare_args |= deem_option_has_bare_args(option);
    plan->has_terms |= deem_option_needs_terms(option);
    plan->has_commit |= option->commit;
    plan->ranks_move |= option->commit || option->rank_formula;
    plan->has_claims |= option->claim != NULL;
    plan->step_count += planned->program.steps.count;
    plan->can_hold |= callbacks->is_interruptible || option->interrupt != DEEM_INTERRUPT_ALWAYS;
    if (!plan->unrunnable && !option->tree && !callbacks->produce_instance) {
        plan->unrunnable = option;
    }
}

static bool list_producers(deem_plan *plan, const deem_profile *profile,
                           const deem_allocator *allocator) {
    deem_map seen = {0};
    bool listed = true;
    for (uint32_t i = 0; listed && i < profile->option_count; i++) {
        const deem_option *option = &profile->options[i];
        if (option->producer != 0 && !deem_map_find(&seen, option->producer, 0)) {
            plan->production.producers[plan->production.producer_count++] = option;
            listed = deem_map_insert(&seen, allocator, option->producer, 0) != NULL;
        }
    }
    deem_map_free(&seen, allocator);
    return listed;
}

static bool plan_profile(model_planner *planner, deem_profile *profile, bool with_own_plan) {
    deem_arena *arena = &planner->model->arena;
    deem_plan *plan = deem_arena_zeroed(arena, 1, sizeof *plan);
    if (!plan) {
        return false;
    }
    plan->options = deem_arena_zeroed(arena, profile->option_count, sizeof *plan->options);
    plan->production.producers =
        deem_arena_zeroed(arena, profile->option_count, sizeof(const deem_option *));
    plan->production.with_contexts =
        deem_arena_zeroed(arena, profile->option_count, sizeof(uint16_t));
    plan->certain = deem_arena_zeroed(arena, profile->option_count, sizeof(uint16_t));
    plan->rank_merits = deem_arena_zeroed(arena, profile->option_count, sizeof(uint64_t));
    plan->leader_keys = deem_arena_zeroed(arena, profile->option_count, sizeof(uint64_t));
    if (!plan->rank_merits || !plan->leader_keys || !plan->production.with_contexts ||
        !plan->certain || !plan->options || !plan->production.producers) {
        return false;
    }
    place_ranks(plan, profile, plan->production.producers);
    for (uint32_t i = 0; i < profile->option_count; i++) {
        plan_option(planner, plan, &profile->options[i]);
    }
    plan->spares &= !plan->ranks_move;
    plan->eligible_leader_wins = !profile->weighted && !plan->can_hold && !plan->has_terms;
    plan->greatest_ineligible =
        deem_score_bits(profile->threshold > FLT_MIN ? profile->threshold : FLT_MIN) - 1;
    profile->plan = plan;
    return !planner->failed && list_producers(plan, profile, planner->model->allocator) &&
           (!with_own_plan || deem_plan_own(plan, profile, arena));
}

bool deem_plan_profiles(deem_model *model) {
    model_planner planner = {.model = model};
    planner.groups =
        deem_arena_zeroed(&model->arena, model->consideration_count, sizeof *planner.groups);
    bool planned = planner.groups != NULL;
    for (size_t i = 0; planned && i < model->profile_count; i++) {
        planned = plan_profile(&planner, &model->profiles[i], i < MAX_OWN_PLANS);
    }
    return planned;
}
