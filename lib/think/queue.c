/* One agent's candidates in a heap, by their upper bounds. Only the top is ever asked anything. */
#include "think/block.h"

static void sift_contender_down(deem_contender *heap, size_t count, size_t place) {
    deem_contender sinking = heap[place];
    for (size_t child = place * 2 + 1; child < count; child = place * 2 + 1) {
        if (child + 1 < count && deem_contender_precedes(&heap[child + 1], &heap[child])) {
            child++;
        }
        if (!deem_contender_precedes(&heap[child], &sinking)) {
            break;
        }
        heap[place] = heap[child];
        place = child;
    }
    heap[place] = sinking;
}

static void pop_contender(deem_array *queue) {
    deem_contender *heap = queue->items;
    heap[0] = heap[--queue->count];
    sift_contender_down(heap, queue->count, 0);
}

static void queue_option(deem_thinker *thinker, size_t agent, const deem_option *option) {
    const deem_option_columns *columns = &thinker->options[option->index];
    const deem_sheet *sheet = columns->sheet;
    deem_array *queue = &thinker->queue;
    size_t most = queue->count + sheet->starts[agent + 1] - sheet->starts[agent];
    if (most > queue->capacity &&
        !deem_array_reserve(queue, thinker->allocator, most, sizeof(deem_contender))) {
        thinker->out_of_memory = true;
        return;
    }
    deem_contender *heap = queue->items;
    uint32_t running_row = deem_block_running_row(thinker, option, agent);
    for (uint32_t row = sheet->starts[agent]; row < sheet->starts[agent + 1]; row++) {
        heap[queue->count] = (deem_contender){option, sheet->ids[row], columns->scores[row], row,
                                              row == running_row};
        queue->count += deem_rule_reaches_threshold(thinker->profile, columns->scores[row]);
    }
}

void deem_queue_fill(deem_thinker *thinker, size_t agent, int64_t least_rank) {
    deem_array *queue = &thinker->queue;
    queue->count = 0;
    for (uint32_t i = 0; i < thinker->profile->option_count; i++) {
        if (thinker->profile->options[i].rank >= least_rank) {
            queue_option(thinker, agent, &thinker->profile->options[i]);
        }
    }
    for (size_t place = queue->count / 2; place-- > 0;) {
        sift_contender_down(queue->items, queue->count, place);
    }
}

bool deem_block_admits(deem_thinker *thinker, size_t agent, const deem_contender *contender) {
    return deem_rule_claim_has_room(thinker->world->claims, thinker->minds[agent],
                                    contender->option, contender->id) &&
           deem_thinker_legality(thinker, contender->option, agent, contender->row, true) ==
               DEEM_LEGALITY_LEGAL;
}

static void rescore_top(deem_thinker *thinker, float score) {
    deem_contender *heap = thinker->queue.items;
    if (deem_rule_reaches_threshold(thinker->profile, score)) {
        heap[0].score = score;
        sift_contender_down(heap, thinker->queue.count, 0);
    } else {
        pop_contender(&thinker->queue);
    }
}

/* Learns one more thing about the top, or returns true if it is eligible and its score is exact.
   What others have asked is used first, then is_legal, which spares a ray cast at a dead target. */
static bool settle_top(deem_thinker *thinker, size_t agent) {
    const deem_contender *top = thinker->queue.items;
    const deem_model_input *unasked = NULL;
    float bound =
        top->option->costly ? deem_block_bound(thinker, agent, top, &unasked) : top->score;
    if (bound != top->score) {
        rescore_top(thinker, bound);
    } else if (!deem_block_admits(thinker, agent, top)) {
        pop_contender(&thinker->queue);
    } else if (unasked) {
        (void)deem_thinker_raw(thinker, top->option, agent, top->row, unasked, true);
    } else {
        return true;
    }
    return false;
}

bool deem_queue_next(deem_thinker *thinker, size_t agent, const deem_contender *best, size_t listed,
                     deem_contender *next) {
    const deem_contender *top = thinker->queue.items;
    while (thinker->queue.count > 0 && !thinker->out_of_memory) {
        if (best && !deem_rule_is_listed(thinker->profile, best, top, listed)) {
            return false;
        }
        if (settle_top(thinker, agent)) {
            *next = *top;
            pop_contender(&thinker->queue);
            return true;
        }
    }
    return false;
}
