/* With tens of thousands of agents, a block would spend as long waiting for their memory as scoring
   them. So the fetching for later blocks is spread over the scoring of this one. */
#include "think/block.h"

enum {
    FETCHED_BOARD_ENTRIES = 8
};

void deem_thinker_expect(deem_thinker *thinker, deem_agent_state *const *minds, size_t count) {
    thinker->expected = minds;
    thinker->expected_count = count;
    thinker->expected_fetched = 0;
}

/* A compiler may drop a call of a function that only prefetches. */
DEEM_ALWAYS_INLINE void fetch_for_next_block(const deem_agent_state *mind, bool board,
                                             bool instance) {
    DEEM_PREFETCH(mind->user);
    if (instance && mind->decider.running) {
        DEEM_PREFETCH(&mind->decider.running->context_id);
    }
    if (board && mind->board.used > 0) {
        const deem_entry *entries = mind->board.entries;
        size_t count =
            mind->board.used < FETCHED_BOARD_ENTRIES ? mind->board.used : FETCHED_BOARD_ENTRIES;
        DEEM_PREFETCH(entries);
        DEEM_PREFETCH(&entries[count / 3].value);
        DEEM_PREFETCH(&entries[count * 2 / 3].value);
        DEEM_PREFETCH(&entries[count - 1].value.type);
    }
}

static void fetch_expected(deem_thinker *thinker, size_t count) {
    size_t first = thinker->expected_fetched;
    size_t end = first + count < thinker->expected_count ? first + count : thinker->expected_count;
    bool board = thinker->reads_boards;
    for (size_t i = first; i < end; i++) {
        DEEM_PREFETCH(thinker->expected[i]);
        if (board) {
            DEEM_PREFETCH(&thinker->expected[i]->board);
        }
    }
    thinker->expected_fetched = end;
}

void deem_block_fetch_ahead(deem_thinker *thinker) {
    size_t first = thinker->next_fetched;
    size_t end = first + thinker->fetch_share;
    if (first >= thinker->count) {
        return;
    }
    thinker->next_fetched = end;
    fetch_expected(thinker, thinker->fetch_share);
    bool board = thinker->reads_boards;
    bool instance = thinker->profile->plan->producer_count > 0;
    size_t waiting = thinker->waiting;
    deem_agent_state *const *next =
        waiting > 0 ? thinker->minds + thinker->count : thinker->expected;
    size_t available = waiting > 0 ? waiting : thinker->expected_fetched;
    for (size_t i = first; i < end && i < available; i++) {
        fetch_for_next_block(next[i], board, instance);
    }
}
