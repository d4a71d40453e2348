/* Act does more than start the winner of think. It first ends instances that are illegal or no
   longer produced, which can begin a cooldown or free a claim, and it may then decide again. So
   that an explanation names what the tick would run, those steps are played on a copy of the
   agent. */
#include "reasoner/foresee.h"

#include "agent/held.h"
#include "base/float_mode.h"
#include "reasoner/lifecycle.h"

/* The row of an instance's candidate in the open block, or DEEM_NO_ROW. */
static uint32_t row_of_instance(const deem_block *block, const deem_instance *instance) {
    return deem_rows_find(block->options[instance->option->index].rows, 0, instance->context_id);
}

/* As act would ask it, once the fresh context has been written over the parameters. */
static bool would_be_illegal(deem_block *block, deem_instance *instance) {
    if (!deem_option_asks_legality(instance->option) || instance->outdated) {
        return false;
    }
    const deem_blueprint *blueprint = &instance->option->blueprint->callbacks;
    deem_frame frame = deem_block_instance_frame(block, 0, instance);
    frame.call.user = blueprint->user;
    frame.row = row_of_instance(block, instance);
    frame.table =
        frame.row == DEEM_NO_ROW ? NULL : &block->options[instance->option->index].rows->table;
    return !DEEM_CALL_GAME(blueprint->is_legal(&frame.call));
}

static bool would_be_over(deem_block *block, const deem_instance *suspended) {
    return !suspended->outdated &&
           (deem_suspension_has_expired(suspended, block->agents[0]->clock) ||
            deem_review_suspended(block, 0, suspended) != DEEM_LEGALITY_LEGAL);
}

/* With the instances inside it, which end first. */
static void mark_ended_on_copy(deem_foresight *sight, deem_instance *instance, bool was_running) {
    for (deem_inner *inner = NULL; (inner = deem_next_inner(instance, inner)) != NULL;) {
        if (inner->decider.running) {
            deem_mark_ended(&sight->copy, inner->decider.running, DEEM_REASON_ILLEGAL, was_running);
        }
    }
    deem_mark_ended(&sight->copy, instance, DEEM_REASON_ILLEGAL, was_running);
}

/* Gives the copy the suspended instances that `ends` does not mark, and the claims that go with
   them. False if memory is short. */
static bool copy_agent(deem_foresight *sight, const bool *ends, bool running_ends) {
    deem_reasoner *reasoner = sight->reasoner;
    deem_decider *decider = &sight->copy.decider;
    deem_foresight_end(sight);
    sight->copy = *sight->agent;
    if (!deem_copy_past(&sight->copy, &reasoner->pool)) {
        return false;
    }
    sight->has_copy = true;
    deem_instance **link = &decider->past->suspended;
    bool copied = true;
    for (deem_instance *each = deem_decider_suspended(&sight->agent->decider); each;
         each = each->next_suspended) {
        if (*ends++) {
            mark_ended_on_copy(sight, each, false);
        } else if ((*link = deem_pool_take(&reasoner->pool, each->bytes)) != NULL) {
            memcpy(*link, each, each->bytes);
            link = &(*link)->next_suspended;
        } else {
            copied = false;
        }
    }
    *link = NULL;
    decider->has_suspended = decider->past->suspended != NULL;
    if (running_ends) {
        mark_ended_on_copy(sight, decider->running, true);
        deem_decider_set_running(decider, NULL);
    }
    deem_release_all_claims(&reasoner->claims, sight->agent);
    deem_take_all_claims(&reasoner->claims, &sight->copy);
    return copied;
}

void deem_foresight_end(deem_foresight *sight) {
    if (!sight->has_copy) {
        return;
    }
    deem_reasoner *reasoner = sight->reasoner;
    deem_release_all_claims(&reasoner->claims, &sight->copy);
    deem_take_all_claims(&reasoner->claims, sight->agent);
    for (deem_instance *each = deem_decider_suspended(&sight->copy.decider), *next; each;
         each = next) {
        next = each->next_suspended;
        deem_pool_give(&reasoner->pool, each, each->bytes);
    }
    deem_free_past(&sight->copy, &reasoner->pool);
    sight->has_copy = false;
}

static bool explain_open_block(deem_foresight *sight, deem_thinker *thinker,
                               deem_explanation *explanation) {
    deem_situation situation = deem_situation_in_block(thinker, 0);
    situation.uninterruptible = situation.profile == situation.decider->profile &&
                                deem_game_holds_running(&thinker->block, 0);
    return deem_explanation_capture(explanation, &situation, &thinker->block, 0, true,
                                    &sight->reasoner->config) &&
           deem_explanation_judge(explanation);
}

static bool explain_again(deem_foresight *sight, deem_thinker *thinker,
                          deem_explanation *explanation) {
    sight->copy.random = explanation->random_after;
    return deem_thinker_open(thinker, &sight->copy, sight->agent->decider.profile,
                             &sight->refusals) &&
           explain_open_block(sight, thinker, explanation);
}

/* The place of the winner's instance among the agent's suspended ones, if act would find it
   illegal; else -1. */
static int find_illegal_to_resume(deem_foresight *sight, deem_block *block,
                                  const deem_contender *winner, const bool *ends) {
    int place = 0;
    for (deem_instance *each = deem_decider_suspended(&sight->agent->decider); each;
         each = each->next_suspended, place++) {
        if (!ends[place] && deem_instance_is_of(each, winner->option, winner->id)) {
            return would_be_illegal(block, each) ? place : -1;
        }
    }
    return -1;
}

bool deem_foresee(deem_foresight *sight, deem_thinker *thinker, deem_explanation *explanation) {
    deem_block *block = &thinker->block;
    const deem_decider *decider = &sight->agent->decider;
    bool sound = explain_open_block(sight, thinker, explanation);
    if (!sound || block->profile != decider->profile || decider->ordered) {
        return sound;
    }
    bool ends[DEEM_MAX_SUSPENDED + 1] = {0};
    bool running_ends = decider->running && would_be_illegal(block, decider->running);
    bool any_ends = running_ends;
    size_t place = 0;
    for (const deem_instance *each = deem_decider_suspended(decider); each;
         each = each->next_suspended) {
        ends[place] = would_be_over(block, each);
        any_ends |= ends[place++];
    }
    sound = (!any_ends || copy_agent(sight, ends, running_ends)) &&
            (!running_ends || explain_again(sight, thinker, explanation));
    while (sound && explanation->ranking.winner && !explanation->ranking.winner->running &&
           sight->refusals.count < DEEM_MAX_REFUSALS) {
        deem_contender winner = deem_explained_of(explanation->ranking.winner)->contender;
        int illegal = find_illegal_to_resume(sight, block, &winner, ends);
        if (illegal >= 0) {
            ends[illegal] = true;
            sound = copy_agent(sight, ends, running_ends);
        } else if (!sight->has_copy || deem_claim_has_room(&sight->reasoner->claims, &sight->copy,
                                                           winner.option, winner.claim_id)) {
            break;
        }
        sight->refusals.passed[sight->refusals.count++] = winner;
        sound = sound && explain_again(sight, thinker, explanation);
    }
    return sound;
}
