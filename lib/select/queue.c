/* One agent's candidates, best first. Only the first is ever asked anything, so what is costly is
   asked only of a candidate that could still win.

   An option's rows are cut into chunks, and the queue is a heap of the best candidate of each
   chunk. What is learnt about a candidate is written into its option's scores, where 0 means that
   it is gone. So filling the queue costs little however many contexts there are. A committed
   candidate may have another rank than its neighbours, so it stands in the heap apart from its
   chunk. */
#include "base/heap.h"
#include "select/thinker.h"

enum {
    QUEUE_CHUNK_ROWS = 64
};

/* The first row of the chunk that holds `row`, and the row after its last. */
static void find_chunk(const deem_rows *rows, size_t who, uint32_t row, uint32_t chunk[2]) {
    chunk[0] = row - (row - rows->starts[who]) % QUEUE_CHUNK_ROWS;
    chunk[1] = rows->starts[who + 1] - chunk[0] < QUEUE_CHUNK_ROWS ? rows->starts[who + 1]
                                                                   : chunk[0] + QUEUE_CHUNK_ROWS;
}

/* False if the chunk that holds `row` has no candidate left. */
static bool find_best_of_chunk(deem_block *block, const deem_option *option, size_t who,
                               uint32_t row, deem_contender *best) {
    const deem_option_rows *candidates = &block->options[option->index];
    uint32_t chunk[2];
    find_chunk(candidates->rows, who, row, chunk);
    float peak = candidates->scores[chunk[0]];
    if (chunk[1] - chunk[0] > 1) {
        block->world->kernels->peaks(candidates->scores, chunk, &peak, 1);
    }
    if (!deem_reaches_threshold(block->profile, peak)) {
        return false;
    }
    row = deem_block_running_row(block, option, who);
    if (row < chunk[0] || row >= chunk[1] || candidates->scores[row] != peak) {
        row = deem_block_find_score(block, candidates, chunk[0], chunk[1], peak);
    }
    deem_block_contender(block, option, who, row, best);
    return true;
}

static deem_contender *add_to_queue(deem_thinker *thinker) {
    deem_contender *added =
        deem_array_push(&thinker->queue, thinker->block.allocator, sizeof *added);
    thinker->block.out_of_memory |= !added;
    return added;
}

static void queue_committed(deem_thinker *thinker, size_t who) {
    deem_block *block = &thinker->block;
    const deem_instance *each = NULL;
    for (uint32_t row; (row = deem_next_committed_row(block, who, &each)) != DEEM_NO_ROW;) {
        float *score = &block->options[each->option->index].scores[row];
        deem_contender *added =
            deem_reaches_threshold(block->profile, *score) ? add_to_queue(thinker) : NULL;
        if (added) {
            deem_block_contender(block, each->option, who, row, added);
            added->committed = true;
            *score = 0;
        }
    }
}

void deem_queue_fill(deem_thinker *thinker, size_t who) {
    deem_block *block = &thinker->block;
    deem_array *queue = &thinker->queue;
    queue->count = 0;
    if (block->profile->plan->has_commit) {
        queue_committed(thinker, who);
    }
    /* Which options are in the running cannot be predicted, so they are listed with no branch. */
    uint64_t bar = block->spares && thinker->bars[who] > 0 ? thinker->bars[who] : 1;
    uint16_t *listed = deem_block_take(block, (block->profile->option_count + 1) * sizeof *listed);
    size_t count = 0;
    const deem_plan *plan = block->profile->plan;
    const float *peak = block->peaks + who;
    for (size_t i = 0, end = listed ? block->profile->option_count : 0; i < end; i++) {
        listed[count] = (uint16_t)i;
        count += deem_eligible_merit(plan, i, peak[i * block->peak_stride]) >= bar;
    }
    for (size_t at = 0; at < count; at++) {
        uint32_t i = listed[at];
        const deem_option *option = &block->profile->options[i];
        /* Leaving out an option that is cooling costs less than taking it off the heap. */
        if (option != block->running_options[who] &&
            deem_option_is_cooling(block->agents[who], option)) {
            continue;
        }
        const uint32_t *starts = block->options[i].rows->starts;
        for (uint32_t row = starts[who]; row < starts[who + 1]; row += QUEUE_CHUNK_ROWS) {
            deem_contender *added = add_to_queue(thinker);
            queue->count -= added && !find_best_of_chunk(block, option, who, row, added);
        }
    }
    deem_heap_build(queue->items, queue->count, sizeof(deem_contender), deem_contender_precedes);
}

/* Gives the first candidate a lower score, and puts the queue in order again. */
static void lower_first(deem_thinker *thinker, size_t who, float score) {
    deem_array *queue = &thinker->queue;
    deem_contender *heap = queue->items;
    heap->score = score;
    thinker->block.options[heap->option->index].scores[heap->row] = heap->committed ? 0 : score;
    if (heap->committed
            ? !deem_reaches_threshold(thinker->block.profile, score)
            : !find_best_of_chunk(&thinker->block, heap->option, who, heap->row, heap)) {
        heap[0] = heap[--queue->count];
    }
    deem_heap_sink(heap, queue->count, sizeof *heap, 0, deem_contender_precedes);
}

static bool has_obstacle(const deem_thinker *thinker, size_t who, const deem_contender *candidate) {
    return deem_find_obstacle(thinker->block.agents[who], thinker->block.world->claims,
                              thinker->refusals, candidate) != DEEM_VERDICT_WON;
}

/* What keeps one candidate out, such as a crowd's claims, tends to keep its neighbours out too, and
   looking at them all is quicker than meeting each at the head of the queue. Those that score less
   than the running candidate are left, since they are unlikely to get there. */
static void drop_obstructed_of_chunk(deem_thinker *thinker, size_t who,
                                     const deem_contender *first) {
    const deem_option_rows *candidates = &thinker->block.options[first->option->index];
    uint32_t chunk[2];
    find_chunk(candidates->rows, who, first->row, chunk);
    uint32_t running = deem_block_running_row(&thinker->block, first->option, who);
    float least = running == DEEM_NO_ROW ? 0 : candidates->scores[running];
    for (uint32_t row = chunk[0]; !first->committed && row < chunk[1]; row++) {
        if (candidates->scores[row] <= least || row == first->row) {
            continue;
        }
        deem_contender each;
        deem_block_contender(&thinker->block, first->option, who, row, &each);
        if (has_obstacle(thinker, who, &each)) {
            candidates->scores[row] = 0;
        }
    }
    lower_first(thinker, who, 0);
}

static bool is_same_candidate(const deem_contender *a, const deem_contender *b) {
    return a->option == b->option && a->row == b->row;
}

/* Learns more about the first candidate. True if it is eligible and its score is exact. */
static bool settle_first(deem_thinker *thinker, size_t who) {
    const deem_contender *first = thinker->queue.items;
    if (is_same_candidate(first, &thinker->settled)) {
        return true;
    }
    if (has_obstacle(thinker, who, first)) {
        drop_obstructed_of_chunk(thinker, who, first);
        return false;
    }
    float score = deem_settle_score(thinker, who, first);
    if (score == first->score) {
        return true;
    }
    lower_first(thinker, who, score);
    return false;
}

bool deem_queue_next(deem_thinker *thinker, size_t who, const deem_selection *selection,
                     deem_contender *next) {
    const deem_contender *first = thinker->queue.items;
    while (thinker->queue.count > 0 && !thinker->block.out_of_memory &&
           (!selection || deem_selection_wants(selection, first))) {
        if (settle_first(thinker, who)) {
            *next = *first;
            if (!selection || !deem_is_sure_winner(selection->profile, next)) {
                lower_first(thinker, who, 0);
            }
            return true;
        }
    }
    return false;
}
