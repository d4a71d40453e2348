/* With tens of thousands of agents, a block would spend as long waiting for their memory as scoring
   them. So the fetching for later blocks is spread over the scoring of this one. */
#include "input/block.h"

enum {
    FETCHED_BOARD_ENTRIES = 8
};

/* It is inlined because a compiler may drop a call of a function that only prefetches. */
DEEM_ALWAYS_INLINE void fetch_for_next_block(const deem_agent_state *agent, bool board,
                                             bool instance) {
    DEEM_PREFETCH(agent->user);
    if (instance && agent->decider.running) {
        DEEM_PREFETCH(&agent->decider.running->context_id);
    }
    if (board && agent->board.used > 0) {
        const deem_entry *entries = agent->board.entries;
        size_t count =
            agent->board.used < FETCHED_BOARD_ENTRIES ? agent->board.used : FETCHED_BOARD_ENTRIES;
        DEEM_PREFETCH(entries);
        DEEM_PREFETCH(&entries[count / 3].value);
        DEEM_PREFETCH(&entries[count * 2 / 3].value);
        DEEM_PREFETCH(&entries[count - 1].value.type);
    }
}

void deem_block_prefetch(deem_block *block) {
    deem_prefetch *ahead = &block->prefetch;
    size_t first = ahead->next_fetched;
    if (first >= block->count) {
        return;
    }
    ahead->next_fetched += ahead->share;
    bool boards = ahead->boards;
    size_t end = ahead->expected_fetched + ahead->share;
    end = end < ahead->expected_count ? end : ahead->expected_count;
    for (size_t i = ahead->expected_fetched; i < end; i++) {
        DEEM_PREFETCH(ahead->expected[i]);
        if (boards) {
            DEEM_PREFETCH(&ahead->expected[i]->board);
        }
    }
    ahead->expected_fetched = end;
    deem_agent_state *const *next =
        ahead->waiting > 0 ? block->agents + block->count : ahead->expected;
    size_t available = ahead->waiting > 0 ? ahead->waiting : end;
    for (size_t i = first; i < ahead->next_fetched && i < available; i++) {
        fetch_for_next_block(next[i], boards, ahead->instances);
    }
}
