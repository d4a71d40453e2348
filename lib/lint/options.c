/* Options that can never win. Only an option that has run can have a bonus, so it is enough to ask
   whether one could start for the first time. Its name may have a past all the same, since an agent
   keeps that through a change of profile. */
#include "lint/lint.h"
#include "select/selection.h"

static deem_score_range score_range_of_option(const deem_lint *lint, const deem_option *option) {
    deem_score_range certain = {{1, 1}, {{1, 1}, {1, 1}}, true};
    return option->group ? lint->score_ranges[option->group->index] : certain;
}

static bool game_may_hold_back(const deem_option *option) {
    const deem_blueprint *callbacks = option->blueprint ? &option->blueprint->callbacks : NULL;
    return callbacks &&
           (callbacks->produce_contexts || callbacks->produce_instance || callbacks->is_legal);
}

static bool is_always_available(deem_lint *lint, const deem_profile *profile,
                                const deem_option *option) {
    if (option->gate_count > 0 || option->claim || option->cooldown > 0 || option->cooldown_group ||
        option->success_cooldown > 0 || option->weight_formula || option->rank_formula ||
        game_may_hold_back(option) || !score_range_of_option(lint, option).always_sound) {
        return false;
    }
    /* Under a "then" it runs another tree than its own. */
    const deem_map_value *decided = deem_lint_memo(lint, DEEM_MEMO_DECIDED, profile, 0);
    return option->failure_cooldown == 0 || (option->tree && decided && decided->count == 0 &&
                                             !deem_lint_tree_can_fail(lint, option->tree));
}

static deem_contender contender_of_option(const deem_option *option, float combined) {
    return (deem_contender){.option = option,
                            .rank = option->rank,
                            .score = deem_score_scale(combined, option->weight)};
}

/* The best of the options that are eligible at every decision, each with the least that it scores.
   It has no option if there is none. */
static deem_contender find_constant_rival(deem_lint *lint, const deem_profile *profile) {
    deem_contender best = {0};
    for (uint32_t i = 0; i < profile->option_count; i++) {
        const deem_option *option = &profile->options[i];
        deem_contender each =
            contender_of_option(option, score_range_of_option(lint, option).ever.low);
        if (deem_reaches_threshold(profile, each.score) &&
            is_always_available(lint, profile, option) &&
            (!best.option || deem_contender_precedes(&each, &best))) {
            best = each;
        }
    }
    return best;
}

/* Why the rival always wins over an option at its best, or NULL if it does not. */
static const char *why_rival_wins(const deem_profile *profile, const deem_contender *rival,
                                  const deem_contender *best) {
    deem_selection selection = {.profile = profile, .count = 1, .best = *rival};
    if (!rival->option || rival->option == best->option || !deem_contender_precedes(rival, best) ||
        deem_selection_wants(&selection, best)) {
        return NULL;
    }
    if (rival->rank > best->rank) {
        return "has a higher rank";
    }
    if (profile->weighted && profile->top > 1) {
        return "scores so much more that this one is under the cutoff";
    }
    return rival->score > best->score ? "scores more" : "scores as much and comes first";
}

/* Whether an agent with no past under the option's name could start it. */
static bool may_start_afresh(deem_lint *lint, const deem_option *option) {
    bool may_start =
        option->weight > 0 && score_range_of_option(lint, option).to_start[false].high > 0;
    bool checks_gates = may_start && deem_lint_may_spend(lint, option->gate_count);
    for (uint32_t i = 0; checks_gates && i < option->gate_count; i++) {
        may_start &= !deem_gate_bars_start(&option->gates[i], false);
    }
    return may_start;
}

/* The one option of this name that may start afresh, or the search itself if several may. */
static deem_map_value *starters_named_as(deem_lint *lint, const deem_option *option) {
    return deem_lint_memo(lint, DEEM_MEMO_STARTERS, NULL, option->hash);
}

/* Options that inherit from one another share the address of their name. */
static void note_option_uses(deem_lint *lint, const deem_profile *profile) {
    for (uint32_t i = 0; i < profile->option_count; i++) {
        const deem_option *option = &profile->options[i];
        if (option->weight > 0) {
            deem_map_value *noted = deem_lint_memo(lint, DEEM_MEMO_EVER_WEIGHTED, option->name, 0);
            if (noted) {
                noted->count = 1;
            }
        }
        deem_map_value *starters =
            may_start_afresh(lint, option) ? starters_named_as(lint, option) : NULL;
        if (starters) {
            starters->constant = starters->constant ? (const void *)lint : option;
        }
        if (option->tree && option->tree->nodes->leaf && option->tree->name) {
            deem_lint_note_leaf(lint, option->tree->nodes->leaf, &option->place);
        }
    }
}

/* A weight of 0 is how one profile of a family does without an option that another has. */
static bool lint_zero_weight(deem_lint *lint, const deem_option *option) {
    const deem_map_value *weighted = deem_lint_memo(lint, DEEM_MEMO_EVER_WEIGHTED, option->name, 0);
    if (!weighted || weighted->count > 0) {
        return false;
    }
    deem_faults_warn(lint->faults, option->place,
                     "the option \"%s\" can never win: its weight is 0; raise it, or remove the "
                     "option",
                     option->name);
    return true;
}

/* The innermost consideration that holds a group's score at 0 by itself, or else the group. */
static const deem_consideration *
find_zero_member(const deem_lint *lint, const deem_consideration *group, bool may_have_ended) {
    for (uint32_t i = 0; deem_combine_has_veto(group->combine) && i < group->member_count; i++) {
        if (lint->score_ranges[group->members[i]->index].to_start[may_have_ended].high == 0) {
            return find_zero_member(lint, group->members[i], may_have_ended);
        }
    }
    return group;
}

static void warn_of_zero_score(deem_lint *lint, const deem_option *option, bool may_have_ended) {
    const deem_consideration *zero = find_zero_member(lint, option->group, may_have_ended);
    deem_words cause =
        zero->operand.input
            ? deem_words_of("its consideration of %s",
                            deem_words_quoted(zero->operand.input->text).text)
            : deem_words_of("%s", zero == option->group ? "it" : "a group of its considerations");
    bool only_at_first = lint->score_ranges[zero->index].ever.high > 0;
    deem_faults_warn(lint->faults, option->place,
                     "the option \"%s\" can never win: %s %s; change the range or the curve",
                     option->name, cause.text,
                     only_at_first ? "scores 0 until the option has run" : "always scores 0");
}

/* Whether it gave a warning. */
static bool lint_option(deem_lint *lint, const deem_profile *profile, const deem_option *option,
                        const deem_contender *rival) {
    const deem_map_value *starters = starters_named_as(lint, option);
    bool may_have_ended = !starters || (starters->constant && starters->constant != option);
    if (deem_lint_gates(lint, option, may_have_ended)) {
        return true;
    }
    if (option->weight == 0) {
        return lint_zero_weight(lint, option);
    }
    float combined = score_range_of_option(lint, option).to_start[may_have_ended].high;
    if (combined == 0) {
        warn_of_zero_score(lint, option, may_have_ended);
        return true;
    }
    if (option->weight_formula) {
        return false; /* it may score anything */
    }
    deem_contender best = contender_of_option(option, combined);
    if (best.score < profile->threshold) {
        deem_faults_warn(lint->faults, option->place,
                         "the option \"%s\" can never win in the profile \"%s\": its best score, "
                         "%s, is under the threshold of %s; raise its weight, or lower that",
                         option->name, profile->name, deem_float_digits(best.score).text,
                         deem_float_digits(profile->threshold).text);
        return true;
    }
    const char *why = option->rank_formula ? NULL : why_rival_wins(profile, rival, &best);
    if (why) {
        deem_faults_warn(lint->faults, option->place,
                         "the option \"%s\" can never win in the profile \"%s\": \"%s\" is always "
                         "eligible and %s; give that one a gate or a cooldown, or raise this one",
                         option->name, profile->name, rival->option->name, why);
    }
    return why != NULL;
}

/* An option is warned of once where it is written, however many profiles inherit it. */
static deem_map_value *warning_of(deem_lint *lint, const deem_option *option) {
    return deem_lint_memo(lint, DEEM_MEMO_WARNED_OPTION, option->name,
                          (uint64_t)option->place.line << 32 | option->place.column);
}

static void lint_profile(deem_lint *lint, const deem_profile *profile) {
    deem_contender rival = find_constant_rival(lint, profile);
    for (uint32_t i = 0; i < profile->option_count && !deem_faults_are_full(lint->faults); i++) {
        const deem_option *option = &profile->options[i];
        deem_map_value *warned = warning_of(lint, option);
        if (warned && warned->count == 0 && lint_option(lint, profile, option, &rival)) {
            warned = warning_of(lint, option);
            if (warned) {
                warned->count = 1;
            }
        }
    }
}

void deem_lint_options(deem_lint *lint) {
    const deem_model *model = lint->model;
    for (size_t i = 0; i < model->profile_count; i++) {
        note_option_uses(lint, &model->profiles[i]);
    }
    for (size_t i = 0; i < model->profile_count; i++) {
        lint_profile(lint, &model->profiles[i]);
    }
}
