#include "select/selection.h"

bool deem_was_refused(const deem_refusals *refusals, const deem_option *option, uint64_t id) {
    for (size_t i = 0; i < refusals->count; i++) {
        if (refusals->passed[i].option == option &&
            (refusals->passed[i].id == id || refusals->count == DEEM_MAX_REFUSALS)) {
            return true;
        }
    }
    return false;
}

bool deem_is_uninterruptible(deem_block *block, size_t who) {
    deem_instance *running = deem_block_decider(block, who)->running;
    const deem_option *option = running ? running->option : NULL;
    if (!option || !option->blueprint || !option->blueprint->callbacks.is_interruptible) {
        return false;
    }
    deem_frame frame = deem_block_instance_frame(block, who, running);
    frame.call.user = option->blueprint->callbacks.user;
    return !DEEM_CALL_GAME(option->blueprint->callbacks.is_interruptible(&frame.call));
}

bool deem_selection_take(deem_selection *selection, const deem_allocator *allocator,
                         const deem_contender *next) {
    if (selection->profile->weighted) {
        selection->listed->count = selection->count;
        deem_contender *listed = deem_array_push(selection->listed, allocator, sizeof *listed);
        if (!listed) {
            return false;
        }
        *listed = *next;
    }
    if (selection->count++ == 0) {
        selection->best = selection->winner = *next;
    } else if (next->running && !selection->winner.running) {
        selection->winner = *next;
    }
    return true;
}

const deem_contender *deem_selection_finish(const deem_selection *selection, uint64_t *random) {
    if (!deem_selection_draws(selection)) {
        return selection->count > 0 ? &selection->winner : NULL;
    }
    const deem_contender *listed = selection->listed->items;
    const deem_contender *last = listed + selection->count - 1;
    double total = 0;
    for (const deem_contender *each = listed; each <= last; each++) {
        total += each->score;
    }
    double drawn = deem_random_unit(random) * total;
    for (double reached = listed->score; listed < last && drawn >= reached;) {
        reached += (++listed)->score;
    }
    return listed;
}
