/* Skirmish written by hand, under the rules of docs/decisions.md. It scores the running candidate
   first, so that most others can be dropped as soon as their product falls below the best. */
#include "skirmish.h"

enum {
    NO_OPTION = SKIRMISH_OPTIONS
};

typedef struct candidate {
    uint32_t option;
    uint32_t id;
} candidate;

typedef struct agent_state {
    candidate favored; /* it is running, or succeeded in the last tick */
    candidate winner;
    uint32_t updates;
    bool running;
    bool due;
    float rests_until[SKIRMISH_OPTIONS];
} agent_state;

struct skirmish_loop {
    const skirmish_model *model;
    skirmish_world *world;
    float now;
    float nearness_slope;
    float piece_slopes[SKIRMISH_CURVES][SKIRMISH_POINTS - 1];
    const agent_state *holders[SKIRMISH_THINGS];
    agent_state states[SKIRMISH_AGENTS];
};

typedef struct context {
    uint32_t id;
    float inputs[SKIRMISH_CONTEXT_INPUTS];
} context;

/* The living things of one kind that an agent sees, listed when the first option needs them. */
typedef struct context_list {
    bool listed;
    uint32_t count;
    context contexts[SKIRMISH_MOST_SEEN];
} context_list;

typedef struct decision {
    const skirmish_loop *loop;
    const skirmish_agent *agent;
    const agent_state *state;
    candidate winner;
    float best;
} decision;

static inline float respond(const skirmish_loop *loop, uint8_t index, float x) {
    const skirmish_curve *curve = &loop->model->curves[index];
    switch (curve->shape) {
    case SKIRMISH_LINE:
        return curve->slope * x + curve->y_shift;
    case SKIRMISH_SQUARE:
        return curve->slope * x * x + curve->y_shift;
    case SKIRMISH_POWER:
        return curve->slope * powf(x, curve->exponent) + curve->y_shift;
    case SKIRMISH_LOGISTIC:
        return curve->slope / (1 + expf(curve->exponent * (5 - 10 * x))) + curve->y_shift;
    case SKIRMISH_PIECES:
        break;
    }
    int piece = (x >= curve->x[1]) + (x >= curve->x[2]);
    return curve->y[piece] + (x - curve->x[piece]) * loop->piece_slopes[index][piece];
}

/* Stops early, with a product that is too high, once that is below the best. */
static inline float multiply(const decision *choice, float score,
                             const skirmish_consideration *considerations, uint8_t count,
                             const float *inputs) {
    for (uint8_t i = 0; i < count && score >= choice->best; i++) {
        score *= respond(choice->loop, considerations[i].curve, inputs[considerations[i].input]);
    }
    return score;
}

static inline context read_context(const decision *choice, uint32_t id) {
    const skirmish_thing *thing = &choice->loop->world->things[id];
    float nearness = 1 - skirmish_distance(choice->agent, thing) * choice->loop->nearness_slope;
    return (context){id,
                     {thing->traits[0], thing->traits[1], thing->traits[2], nearness,
                      skirmish_threat(choice->agent, thing)}};
}

static bool has_room(const skirmish_loop *loop, const agent_state *state, uint32_t id) {
    return !loop->holders[id] || loop->holders[id] == state;
}

static bool is_same(candidate a, candidate b) {
    return a.option == b.option && a.id == b.id;
}

/* Options are tried in order, so a tie only ever goes to a lower id of the same option. */
static inline void challenge(decision *choice, candidate rival, float score) {
    if (score > choice->best ||
        (score == choice->best && rival.option == choice->winner.option &&
         rival.id < choice->winner.id && !is_same(choice->winner, choice->state->favored))) {
        choice->best = score;
        choice->winner = rival;
    }
}

static inline void try_context(decision *choice, const skirmish_option *option, uint32_t index,
                               float score, const context *target) {
    const skirmish_loop *loop = choice->loop;
    score = multiply(choice, score, option->of_context, option->context_count, target->inputs);
    if (score < choice->best || (option->claims && !has_room(loop, choice->state, target->id)) ||
        (option->needs_sight && !skirmish_in_sight(loop->world, choice->agent, target->id))) {
        return;
    }
    if (option->scores_path) {
        score *= respond(loop, loop->model->path_curve,
                         skirmish_path(loop->world, choice->agent, target->id));
    }
    challenge(choice, (candidate){index, target->id}, score);
}

static inline bool is_open(const decision *choice, const skirmish_option *option, uint32_t index) {
    return (choice->agent->stats[option->gate_stat] >= option->gate_least) &
           (choice->state->rests_until[index] <= choice->loop->now);
}

static bool sees(const skirmish_agent *agent, uint32_t kind, uint32_t id) {
    for (uint32_t i = 0; i < agent->seen[kind]; i++) {
        if (skirmish_seen(agent, kind, i) == id) {
            return true;
        }
    }
    return false;
}

static void try_favored(decision *choice, const skirmish_option *options) {
    candidate favored = choice->state->favored;
    const skirmish_option *option = &options[favored.option];
    if (favored.option == NO_OPTION || !is_open(choice, option, favored.option)) {
        return;
    }
    float score = multiply(choice, option->weight * (1 + choice->loop->model->persistence),
                           option->of_stats, option->stat_count, choice->agent->stats);
    if (option->context_count == 0) {
        challenge(choice, favored, score);
    } else if (choice->loop->world->things[favored.id].alive &&
               sees(choice->agent, option->kind, favored.id)) {
        context target = read_context(choice, favored.id);
        try_context(choice, option, favored.option, score, &target);
    }
}

static void list_contexts(const decision *choice, uint32_t kind, context_list *list) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < choice->agent->seen[kind]; i++) {
        uint32_t id = skirmish_seen(choice->agent, kind, i);
        list->contexts[count] = read_context(choice, id);
        count += choice->loop->world->things[id].alive;
    }
    list->count = count;
    list->listed = true;
}

static candidate decide(const skirmish_loop *loop, uint32_t number) {
    const skirmish_option *options = loop->model->profiles[number % SKIRMISH_PROFILES];
    decision choice = {
        loop, &loop->world->agents[number], &loop->states[number], {NO_OPTION, 0}, 0};
    context_list lists[SKIRMISH_KINDS];
    for (uint32_t kind = 0; kind < SKIRMISH_KINDS; kind++) {
        lists[kind].listed = false;
    }
    try_favored(&choice, options);

    /* Gates are as good as random, so the open options are listed without a branch. */
    uint8_t open[SKIRMISH_OPTIONS];
    uint32_t open_count = 0;
    for (uint32_t i = 0; i < SKIRMISH_OPTIONS; i++) {
        open[open_count] = (uint8_t)i;
        open_count += is_open(&choice, &options[i], i) & (options[i].weight > choice.best);
    }
    for (uint32_t i = 0; i < open_count; i++) {
        const skirmish_option *option = &options[open[i]];
        float score = multiply(&choice, option->weight, option->of_stats, option->stat_count,
                               choice.agent->stats);
        if (score <= choice.best) {
            continue;
        }
        if (option->context_count == 0) {
            challenge(&choice, (candidate){open[i], 0}, score);
            continue;
        }
        context_list *list = &lists[option->kind];
        if (!list->listed) {
            list_contexts(&choice, option->kind, list);
        }
        for (uint32_t j = 0; j < list->count; j++) {
            try_context(&choice, option, open[i], score, &list->contexts[j]);
        }
    }
    return choice.winner;
}

static void end_running(skirmish_loop *loop, agent_state *state, const skirmish_option *options,
                        bool cools) {
    const skirmish_option *option = &options[state->favored.option];
    if (option->claims) {
        loop->holders[state->favored.id] = NULL;
    }
    if (cools) {
        state->rests_until[state->favored.option] = loop->now + option->cooldown;
    }
    state->running = false;
}

static void follow_winner(skirmish_loop *loop, agent_state *state, const skirmish_option *options) {
    candidate winner = state->winner;
    if (state->running && is_same(winner, state->favored)) {
        return;
    }
    if (state->running) {
        end_running(loop, state, options, winner.option != state->favored.option);
    }
    state->favored = winner;
    state->running = winner.option != NO_OPTION;
    state->updates = 0;
    if (state->running && options[winner.option].claims) {
        loop->holders[winner.id] = state;
    }
}

/* Returns whether the agent had to decide again. */
static bool act(skirmish_loop *loop, uint32_t number) {
    skirmish_world *world = loop->world;
    const skirmish_option *options = loop->model->profiles[number % SKIRMISH_PROFILES];
    agent_state *state = &loop->states[number];
    bool illegal = state->running && options[state->favored.option].context_count > 0 &&
                   !world->things[state->favored.id].alive;
    if (illegal) {
        end_running(loop, state, options, true);
        state->favored.option = NO_OPTION;
    }
    bool again = illegal ||
                 (state->due && state->winner.option != NO_OPTION &&
                  options[state->winner.option].claims && !has_room(loop, state, state->winner.id));
    if (again) {
        state->winner = decide(loop, number);
    }
    if (again || state->due) {
        follow_winner(loop, state, options);
    }
    state->due =
        state->running && skirmish_update(world, &world->agents[number], state->favored.option,
                                          state->favored.id, &state->updates);
    if (state->due) {
        end_running(loop, state, options, true);
    }
    return again;
}

skirmish_loop *skirmish_loop_create(const skirmish_model *model, skirmish_world *world) {
    skirmish_loop *loop = bench_zeroed(1, sizeof *loop);
    loop->model = model;
    loop->world = world;
    loop->nearness_slope = 1 / model->farthest;
    for (size_t i = 0; i < SKIRMISH_CURVES; i++) {
        const skirmish_curve *curve = &model->curves[i];
        for (size_t j = 0; curve->shape == SKIRMISH_PIECES && j + 1 < SKIRMISH_POINTS; j++) {
            loop->piece_slopes[i][j] =
                (curve->y[j + 1] - curve->y[j]) / (curve->x[j + 1] - curve->x[j]);
        }
    }
    for (size_t i = 0; i < SKIRMISH_AGENTS; i++) {
        loop->states[i] = (agent_state){.favored = {NO_OPTION, 0}, .due = true};
    }
    return loop;
}

void skirmish_loop_wake(skirmish_loop *loop, uint32_t agent) {
    loop->states[agent].due = true;
}

uint32_t skirmish_loop_tick(skirmish_loop *loop, bool everyone_decides) {
    uint32_t decisions = 0;
    loop->now += 1.0F / SKIRMISH_TICK_RATE;
    for (uint32_t i = 0; i < SKIRMISH_AGENTS; i++) {
        agent_state *state = &loop->states[i];
        state->due |= everyone_decides;
        if (state->due) {
            state->winner = decide(loop, i);
            decisions++;
        }
    }
    for (uint32_t i = 0; i < SKIRMISH_AGENTS; i++) {
        decisions += act(loop, i);
    }
    return decisions;
}
