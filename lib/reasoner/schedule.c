/* The think half of a tick: who decides, and on which thread. */
#include "base/heap.h"
#include "reasoner/tick.h"

/* The roster is gone through a batch at a time, and the deciding agents of several batches may
   share a window. */
enum {
    SCHEDULE_BATCH = 512,
    SCHEDULE_WINDOW = 768,
    LEAST_AGENTS_PER_TASK = 32,
    AMPLE_AGENTS_PER_RANGE = 128,
    MOST_RANGES_PER_TASK = 8,
    /* A round is the thinks that a budget needs to let everyone decide once. With a head start of
       two, the woken go first for as long as they take at most half of the budget. */
    WOKEN_ROUNDS = 2
};

typedef struct think_round {
    deem_reasoner *reasoner;
    size_t task_count;
    bool clocks_advanced; /* and DEEM_AGENT_DECIDING set, by the budget */
} think_round;

static inline bool has_reached_interval(const deem_agent_slot *slot, double before) {
    double interval = slot->agent.decider.profile->interval;
    /* The last term lets a clock that rounding left just short of a multiple count as there. */
    double offset = slot->phase * 0x1p-32 + 1e-9;
    double step = slot->agent.clock - before;
    /* An interval longer than a step that moved the clock gives quotients that fit. */
    return step >= interval || (step > 0 && (int64_t)(slot->agent.clock / interval + offset) >
                                                (int64_t)(before / interval + offset));
}

/* Returns whether the agent wants to decide. */
static inline bool advance_clock(deem_agent_slot *slot, double dt) {
    deem_agent_state *agent = &slot->agent;
    double before = agent->clock;
    agent->clock += dt;
    agent->flags |= DEEM_AGENT_THOUGHT;
    if (!agent->decider.profile) {
        return false;
    }
    if (!(agent->flags & DEEM_AGENT_DUE) && agent->decider.profile->interval > 0 &&
        !has_reached_interval(slot, before)) {
        return false;
    }
    return deem_decider_may_decide(&agent->decider);
}

static inline void let_decide(deem_agent_slot *slot) {
    uint8_t flags = slot->agent.flags;
    if (DEEM_UNLIKELY(flags & DEEM_AGENT_WAITING)) {
        slot->waited = 0;
    }
    slot->agent.flags =
        (flags & (uint8_t) ~(DEEM_AGENT_DUE | DEEM_AGENT_WAITING)) | DEEM_AGENT_DECIDING;
}

static bool has_less_priority(const void *a, const void *b) {
    return ((const deem_waiting_agent *)a)->priority < ((const deem_waiting_agent *)b)->priority;
}

/* Greater for a longer wait, and then for an earlier place in the roster. Being woken counts as
   waiting, rather than going before any wait, so that a flood of waking starves nobody. */
static uint64_t wait_priority(const deem_agent_slot *slot, uint64_t head_start, uint32_t place) {
    uint64_t waited = slot->waited & ~DEEM_WAITED_WOKEN;
    waited += slot->waited & DEEM_WAITED_WOKEN ? head_start : 0;
    return waited << 32 | (UINT32_MAX - place);
}

/* The heap keeps the greatest priorities so far, with the least of them on top. Returns how much of
   the budget is left. */
static size_t spend_budget(deem_reasoner *reasoner, deem_waiting_agent *heap) {
    size_t budget = reasoner->budget;
    size_t round = budget ? (deem_roster_count(reasoner) + budget - 1) / budget : 0;
    for (size_t i = 0; i < budget; i++) {
        heap[i] = (deem_waiting_agent){0};
    }
    deem_agent_state *batch[SCHEDULE_BATCH];
    size_t end = deem_roster_end(reasoner);
    uint32_t place = 0;
    for (size_t position = 0; position < end;) {
        size_t count = deem_roster_list(reasoner, &position, end, batch, SCHEDULE_BATCH);
        for (size_t i = 0; i < count; i++) {
            deem_agent_slot *slot = (deem_agent_slot *)batch[i];
            if (!advance_clock(slot, reasoner->world.dt)) {
                continue;
            }
            slot->agent.flags |= DEEM_AGENT_DUE | DEEM_AGENT_WAITING;
            slot->waited += (slot->waited | DEEM_WAITED_WOKEN) < UINT32_MAX;
            uint64_t priority = wait_priority(slot, (uint64_t)round * WOKEN_ROUNDS, place++);
            if (budget > 0 && priority > heap[0].priority) {
                heap[0] = (deem_waiting_agent){priority, slot};
                deem_heap_sink(heap, budget, sizeof *heap, 0, has_less_priority);
            }
        }
    }
    size_t left = budget;
    for (size_t i = 0; i < budget; i++) {
        if (heap[i].slot) {
            let_decide(heap[i].slot);
            left--;
        }
    }
    return left;
}

/* Moves those with the first one's profile to `alike`, and returns how many are left. */
static size_t take_first_profile(deem_agent_state **window, size_t count,
                                 deem_agent_state **alike) {
    const deem_profile *profile = window[0]->decider.profile;
    size_t left = 0;
    for (size_t i = 0; i < count; i++) {
        if (window[i]->decider.profile == profile) {
            *alike++ = window[i];
        } else {
            window[left++] = window[i];
        }
    }
    return left;
}

static DEEM_NOINLINE void decide_by_profile(deem_thinker *thinker, deem_agent_state **window,
                                            size_t count) {
    deem_agent_state *alike[SCHEDULE_WINDOW];
    while (count > 0) {
        size_t left = take_first_profile(window, count, alike);
        deem_thinker_decide(thinker, alike, count - left, NULL);
        count = left;
    }
}

static inline bool takes_its_turn(deem_agent_slot *slot, bool clocks_advanced, double dt) {
    if (clocks_advanced) {
        return slot->agent.flags & DEEM_AGENT_DECIDING;
    }
    if (!advance_clock(slot, dt)) {
        return false;
    }
    let_decide(slot);
    return true;
}

/* Deciding agents wait here until there are enough to fill blocks, even of several profiles. */
typedef struct think_window {
    size_t count;
    bool mixed;
    deem_agent_state *agents[SCHEDULE_WINDOW];
} think_window;

static void gather_deciding(const think_round *round, deem_agent_state *const *agents, size_t count,
                            think_window *window) {
    double dt = round->reasoner->world.dt;
    bool clocks_advanced = round->clocks_advanced;
    size_t gathered = window->count;
    const deem_profile *profile =
        gathered > 0 ? window->agents[0]->decider.profile : agents[0]->decider.profile;
    bool mixed = window->mixed;
    for (size_t i = 0; i < count; i++) {
        deem_agent_state *agent = agents[i];
        if (takes_its_turn((deem_agent_slot *)agent, clocks_advanced, dt)) {
            mixed |= agent->decider.profile != profile;
            window->agents[gathered++] = agent;
        }
    }
    window->count = gathered;
    window->mixed = mixed;
}

static void decide_for_window(deem_thinker *thinker, think_window *window) {
    if (window->mixed) {
        decide_by_profile(thinker, window->agents, window->count);
    } else {
        deem_thinker_decide(thinker, window->agents, window->count, NULL);
    }
    window->count = 0;
    window->mixed = false;
}

static void think_for_range(const think_round *round, deem_thinker *thinker, size_t position,
                            size_t end) {
    think_window window;
    window.count = 0;
    window.mixed = false;
    deem_agent_state *batch[SCHEDULE_BATCH];
    for (size_t count = deem_roster_list(round->reasoner, &position, end, batch, SCHEDULE_BATCH);
         count > 0;) {
        gather_deciding(round, batch, count, &window);
        count = deem_roster_list(round->reasoner, &position, end, batch, SCHEDULE_BATCH);
        if (count == 0 || window.count + count > SCHEDULE_WINDOW) {
            deem_thinker_expect(thinker, batch, count);
            decide_for_window(thinker, &window);
        }
    }
}

/* Agents who were created together tend to cost alike, so the roster is cut into stretches, and
   each task takes a range of each. The ranges are the same in every tick, or a warm task could meet
   a block that its scratch is too small for.

   A worker of deem's own pool has slept since the last tick, so it starts late and runs slowly at
   first. The caller's share is therefore larger than a worker's, by 1 / (2 * tasks). */
static void think_task(void *data, size_t index) {
    DEEM_FLOAT_SCOPE;
    const think_round *round = data;
    size_t tasks = round->task_count;
    size_t ample = deem_roster_count(round->reasoner) / tasks / AMPLE_AGENTS_PER_RANGE;
    uint64_t stretches = ample < 1                      ? 1
                         : ample < MOST_RANGES_PER_TASK ? ample
                                                        : MOST_RANGES_PER_TASK;
    uint64_t parts_each = (uint64_t)tasks * 2;
    uint64_t extra = !round->reasoner->config.parallel_for;
    uint64_t parts = tasks * parts_each + extra;
    uint64_t first = index == 0 ? 0 : index * parts_each + extra;
    uint64_t last = (index + 1) * parts_each + extra;
    uint64_t end = deem_roster_end(round->reasoner);
    deem_thinker *thinker = deem_thinker_of(round->reasoner, index);
    deem_thinker_begin_tick(thinker);
    for (uint64_t start = 0; start < stretches * parts; start += parts) {
        think_for_range(round, thinker, (size_t)(end * (start + first) / (stretches * parts)),
                        (size_t)(end * (start + last) / (stretches * parts)));
    }
}

/* Each task has scratch of its own, so there is at most one for each thread. */
static size_t count_tasks(const deem_reasoner *reasoner) {
    size_t threads = reasoner->watcher ? 1 : reasoner->config.thread_count;
    size_t worthwhile = deem_roster_count(reasoner) / LEAST_AGENTS_PER_TASK;
    return worthwhile < 1 ? 1 : worthwhile < threads ? worthwhile : threads;
}

bool deem_reserve_thinkers(deem_reasoner *reasoner, size_t count) {
    deem_array *thinkers = &reasoner->thinkers;
    if (!deem_array_reserve(thinkers, &reasoner->allocator, count, sizeof(deem_thinker *))) {
        return false;
    }
    while (thinkers->count < count) {
        deem_thinker *thinker = deem_thinker_create(&reasoner->allocator, &reasoner->world);
        if (!thinker) {
            return false;
        }
        ((deem_thinker **)thinkers->items)[thinkers->count++] = thinker;
    }
    return true;
}

static void run_tasks(deem_reasoner *reasoner, think_round *round) {
    if (round->task_count == 1) {
        deem_thinker *thinker = deem_thinker_of(reasoner, 0);
        deem_thinker_begin_tick(thinker);
        think_for_range(round, thinker, 0, deem_roster_end(reasoner));
        return;
    }
    reasoner->on_workers = true;
    if (reasoner->config.parallel_for) {
        DEEM_CALL_GAME(reasoner->config.parallel_for(reasoner->config.user, think_task, round,
                                                     round->task_count));
    } else {
        DEEM_CALL_GAME(deem_threads_run(reasoner->threads, think_task, round, round->task_count));
    }
    reasoner->on_workers = false;
}

bool deem_think_roster(deem_reasoner *reasoner) {
    think_round round = {reasoner, count_tasks(reasoner),
                         reasoner->budget < deem_roster_count(reasoner)};
    if (round.task_count > reasoner->thinkers.count &&
        !deem_reserve_thinkers(reasoner, round.task_count)) {
        return false;
    }
    reasoner->budget_left = SIZE_MAX;
    if (round.clocks_advanced) {
        if (!deem_array_reserve(&reasoner->longest_waits, &reasoner->allocator, reasoner->budget,
                                sizeof(deem_waiting_agent))) {
            return false;
        }
        size_t left = spend_budget(reasoner, reasoner->longest_waits.items);
        reasoner->budget_left = reasoner->config.flags & DEEM_STRICT_BUDGET ? left : SIZE_MAX;
    }
    reasoner->ticks++;
    deem_enter_phase(reasoner, DEEM_PHASE_READING);
    if (DEEM_UNLIKELY(reasoner->watcher)) {
        reasoner->watcher->on_think(reasoner);
    }
    run_tasks(reasoner, &round);
    deem_enter_phase(reasoner, DEEM_PHASE_IDLE);
    return true;
}
