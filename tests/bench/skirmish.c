/* deem's side of the skirmish workload, and its rows. */
#include "skirmish.h"
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* Who decides, and what must come of it. */
typedef struct skirmish_schedule {
    uint32_t period; /* in ticks, between one agent's decisions */
    uint32_t checksum, decisions, starts;
    bool formulas; /* deem is given contexts in bulk, and works out distance and threat itself */
} skirmish_schedule;

static const skirmish_schedule every_tick = {1, SKIRMISH_CHECKSUM, 128089, 5466, false};
static const skirmish_schedule every_13_ticks = {13, 3409832657, 11133, 4440, false};
static const skirmish_schedule with_formulas = {1, SKIRMISH_CHECKSUM, 128089, 5466, true};

typedef struct skirmish_side skirmish_side;

/* The user pointer of a callback that is registered for each kind, stat or option. */
typedef struct skirmish_place {
    skirmish_side *side;
    uint32_t index;
} skirmish_place;

struct skirmish_side {
    const skirmish_schedule *schedule;
    deem_instruction_set instructions;
    bool traced;
    uint32_t decisions;
    deem_key keys[SKIRMISH_TRAITS], x_key, y_key;
    skirmish_place places[SKIRMISH_OPTIONS];
    skirmish_model model;
    skirmish_world world;
};

static void produce_seen(const deem_call *call, deem_contexts *out) {
    const skirmish_place *kind = call->user;
    const skirmish_side *side = kind->side;
    const skirmish_agent *agent = call->agent_user;
    for (uint32_t i = 0; i < agent->seen[kind->index]; i++) {
        uint32_t id = skirmish_seen(agent, kind->index, i);
        deem_context *context = deem_contexts_add(out, id);
        for (size_t j = 0; j < SKIRMISH_TRAITS; j++) {
            deem_context_set_float(context, side->keys[j], side->world.things[id].traits[j]);
        }
    }
}

/* What an agent sees is scattered among all things, so it is gathered first. */
static void produce_seen_in_bulk(const deem_call *call, deem_contexts *out) {
    const skirmish_place *kind = call->user;
    const skirmish_side *side = kind->side;
    const skirmish_agent *agent = call->agent_user;
    uint32_t count = agent->seen[kind->index];
    if (count == 0) {
        return;
    }
    uint64_t ids[SKIRMISH_MOST_SEEN];
    float traits[SKIRMISH_TRAITS][SKIRMISH_MOST_SEEN];
    float x[SKIRMISH_MOST_SEEN];
    float y[SKIRMISH_MOST_SEEN];
    for (uint32_t i = 0; i < count; i++) {
        ids[i] = skirmish_seen(agent, kind->index, i);
        const skirmish_thing *thing = &side->world.things[ids[i]];
        traits[0][i] = thing->traits[0];
        traits[1][i] = thing->traits[1];
        traits[2][i] = thing->traits[2];
        x[i] = thing->x;
        y[i] = thing->y;
    }
    deem_contexts_add_many(out, ids, sizeof *ids, count);
    for (size_t j = 0; j < SKIRMISH_TRAITS; j++) {
        deem_contexts_set_column(out, side->keys[j], DEEM_TYPE_FLOAT, traits[j], sizeof(float),
                                 count);
    }
    deem_contexts_set_column(out, side->x_key, DEEM_TYPE_FLOAT, x, sizeof *x, count);
    deem_contexts_set_column(out, side->y_key, DEEM_TYPE_FLOAT, y, sizeof *y, count);
}

static bool is_alive(const deem_call *call) {
    return ((const skirmish_place *)call->user)->side->world.things[call->context_id].alive;
}

static float read_stat(const deem_call *call) {
    const skirmish_agent *agent = call->agent_user;
    return agent->stats[((const skirmish_place *)call->user)->index];
}

static float read_distance(const deem_call *call) {
    const skirmish_world *world = call->user;
    return skirmish_distance(call->agent_user, &world->things[call->context_id]);
}

static float read_threat(const deem_call *call) {
    const skirmish_world *world = call->user;
    return skirmish_threat(call->agent_user, &world->things[call->context_id]);
}

static float read_sight(const deem_call *call) {
    return skirmish_in_sight(call->user, call->agent_user, (uint32_t)call->context_id);
}

static float read_path(const deem_call *call) {
    return skirmish_path(call->user, call->agent_user, (uint32_t)call->context_id);
}

static deem_status update(const deem_call *call) {
    const skirmish_place *option = call->user;
    bool succeeded = skirmish_update(&option->side->world, call->agent_user, option->index,
                                     (uint32_t)call->context_id, call->state);
    return succeeded ? DEEM_SUCCESS : DEEM_RUNNING;
}

static void register_callbacks(deem_reasoner *reasoner, skirmish_side *side) {
    char name[16];
    for (uint32_t i = 0; i < SKIRMISH_OPTIONS; i++) {
        side->places[i] = (skirmish_place){side, i};
        snprintf(name, sizeof name, "option%" PRIu32, i);
        const deem_action action = {DEEM_SIZE(deem_action), .name = name, .user = &side->places[i],
                                    .update = update, .state_size = sizeof(uint32_t)};
        bench_require(reasoner, deem_add_action(reasoner, &action));
    }
    for (int i = 0; i < SKIRMISH_KINDS; i++) {
        snprintf(name, sizeof name, "kind%d", i);
        const deem_blueprint blueprint = {
            DEEM_SIZE(deem_blueprint), .name = name, .user = &side->places[i],
            .produce_contexts = side->schedule->formulas ? produce_seen_in_bulk : produce_seen,
            .is_legal = is_alive};
        bench_require(reasoner, deem_add_blueprint(reasoner, &blueprint));
    }
    for (int i = 0; i < SKIRMISH_TRAITS; i++) {
        snprintf(name, sizeof name, "trait%d", i);
        side->keys[i] = deem_key_of(name);
    }
    side->x_key = deem_key_of("x");
    side->y_key = deem_key_of("y");
    for (int i = 0; i < SKIRMISH_STATS; i++) {
        snprintf(name, sizeof name, "stat%d", i);
        const deem_input stat = {DEEM_SIZE(deem_input), .name = name, .user = &side->places[i],
                                 .read = read_stat, .per_agent = true};
        bench_require(reasoner, deem_add_input(reasoner, &stat));
    }
    deem_input inputs[] = {
        {DEEM_SIZE(deem_input), .name = "sight", .read = read_sight, .costly = true},
        {DEEM_SIZE(deem_input), .name = "path", .read = read_path, .costly = true},
        {DEEM_SIZE(deem_input), .name = "dist", .read = read_distance},
        {DEEM_SIZE(deem_input), .name = "threat", .read = read_threat},
    };
    for (size_t i = 0; i < (side->schedule->formulas ? 2 : COUNT_OF(inputs)); i++) {
        inputs[i].user = &side->world;
        bench_require(reasoner, deem_add_input(reasoner, &inputs[i]));
    }
}

static void write_curve(bench_text *text, const skirmish_curve *curve) {
    static const char *const types[] = {[SKIRMISH_LINE] = "linear",
                                        [SKIRMISH_SQUARE] = "polynomial",
                                        [SKIRMISH_POWER] = "polynomial",
                                        [SKIRMISH_LOGISTIC] = "logistic"};
    if (curve->shape != SKIRMISH_PIECES) {
        bench_write(text, "{'type': '%s', 'slope': %g, 'exponent': %g, 'y_shift': %g},",
                    types[curve->shape], curve->slope, curve->exponent, curve->y_shift);
        return;
    }
    bench_write(text, "{'type': 'piecewise', 'points': [");
    for (size_t i = 0; i < SKIRMISH_POINTS; i++) {
        bench_write(text, "[%g, %g],", curve->x[i], curve->y[i]);
    }
    bench_write(text, "]},");
}

static void write_considerations(bench_text *text, const skirmish_model *model,
                                 const skirmish_option *option) {
    for (size_t i = 0; i < option->stat_count; i++) {
        bench_write(text, "{'input': 'stat%d', 'curve': 'curve%d'},", option->of_stats[i].input,
                    option->of_stats[i].curve);
    }
    for (size_t i = 0; i < option->context_count; i++) {
        skirmish_consideration consideration = option->of_context[i];
        if (consideration.input == SKIRMISH_DISTANCE) {
            bench_write(text, "{'input': 'dist', 'range': [%g, 0],", model->farthest);
        } else if (consideration.input == SKIRMISH_THREAT) {
            bench_write(text, "{'input': 'threat',");
        } else {
            bench_write(text, "{'input': 'context.trait%d',", consideration.input);
        }
        bench_write(text, "'curve': 'curve%d'},", consideration.curve);
    }
    if (option->scores_path) {
        bench_write(text, "{'input': 'path', 'curve': 'curve%d'},", model->path_curve);
    }
}

static void write_options(bench_text *text, const skirmish_model *model, int profile) {
    for (int i = 0; i < SKIRMISH_OPTIONS; i++) {
        const skirmish_option *option = &model->profiles[profile][i];
        bench_write(text, "{'name': 'option%d', 'behavior': 'option%d', 'weight': %g,", i, i,
                    option->weight);
        if (option->context_count > 0) {
            bench_write(text, "'blueprint': 'kind%d',", option->kind);
        }
        bench_write(text,
                    "'cooldown': %g, %s 'require': [{'input': 'stat%d', 'at_least': %g}, %s],",
                    option->cooldown, option->claims ? "'claim': 'thing'," : "", option->gate_stat,
                    option->gate_least, option->needs_sight ? "{'input': 'sight'}" : "");
        bench_write(text, "'considerations': [");
        write_considerations(text, model, option);
        bench_write(text, "]},");
    }
}

void skirmish_write_model(bench_text *text, const skirmish_model *model, bool formulas,
                          bool always_due) {
    bench_write(text, "{");
    if (formulas) {
        bench_write(text, "'inputs': {'dist': '=sqrt((stat0 - context.x) * (stat0 - context.x)"
                          " + (stat1 - context.y) * (stat1 - context.y))',"
                          " 'threat': '=context.trait0 * (1 - stat2)'},");
    }
    bench_write(text, "'claims': {'thing': 1}, 'curves': {");
    for (int i = 0; i < SKIRMISH_CURVES; i++) {
        bench_write(text, "'curve%d': ", i);
        write_curve(text, &model->curves[i]);
    }
    bench_write(text, "}, 'profiles': {");
    for (int i = 0; i < SKIRMISH_PROFILES; i++) {
        bench_write(text, "'profile%d': {'persistence': %g, 'interval': %g, 'options': [", i,
                    model->persistence, always_due ? 0 : 1e9);
        write_options(text, model, i);
        bench_write(text, "]},");
    }
    bench_write(text, "}}");
}

/* The first agent to wake in a tick; the others follow a period apart. With a period of 1 everyone
   decides anyway, and so nobody is woken. */
static uint32_t first_woken(const skirmish_schedule *schedule, uint32_t tick) {
    uint32_t period = schedule->period;
    return period == 1 ? SKIRMISH_AGENTS : (period - tick % period) % period;
}

static void require_count(const char *what, uint32_t count, uint32_t expected) {
    if (count != expected) {
        char why[64];
        snprintf(why, sizeof why, "%" PRIu32 " %s, not %" PRIu32, count, what, expected);
        bench_fail("skirmish", why);
    }
}

/* Also clears the side for its next round. */
static bench_round finish_round(skirmish_side *side, double seconds) {
    uint32_t checksum = 0;
    for (size_t i = 0; i < SKIRMISH_AGENTS; i++) {
        checksum += side->world.agents[i].sum;
    }
    require_count("starts", side->world.starts, side->schedule->starts);
    side->world = (skirmish_world){0};
    return (bench_round){seconds / (SKIRMISH_TICKS * SKIRMISH_AGENTS), checksum};
}

static bench_round play_baseline(void *state) {
    skirmish_side *side = state;
    const skirmish_schedule *schedule = side->schedule;
    skirmish_loop *loop = skirmish_loop_create(&side->model, &side->world);
    uint32_t decisions = 0;
    double seconds = 0;
    for (uint32_t tick = 0; tick < SKIRMISH_TICKS; tick++) {
        skirmish_set_world(&side->world, tick);
        double start = bench_now();
        for (uint32_t i = first_woken(schedule, tick); i < SKIRMISH_AGENTS; i += schedule->period) {
            skirmish_loop_wake(loop, i);
        }
        decisions += skirmish_loop_tick(loop, schedule->period == 1);
        seconds += bench_since(start);
    }
    free(loop);
    require_count("decisions of the baseline", decisions, schedule->decisions);
    return finish_round(side, seconds);
}

static void count_decision(void *user, const deem_ranking *ranking) {
    (void)ranking;
    ((skirmish_side *)user)->decisions++;
}

/* Each round has a new reasoner, so that no cooldown or claim is left from the one before. */
static bench_round play_library(void *state) {
    skirmish_side *side = state;
    const skirmish_schedule *schedule = side->schedule;
    deem_reasoner *reasoner = bench_reasoner((deem_config){.instruction_set = side->instructions});
    register_callbacks(reasoner, side);
    bench_text text = {0};
    skirmish_write_model(&text, &side->model, schedule->formulas, schedule->period == 1);
    bench_load(reasoner, &text);
    deem_agent agents[SKIRMISH_AGENTS];
    for (int i = 0; i < SKIRMISH_AGENTS; i++) {
        char profile[16];
        snprintf(profile, sizeof profile, "profile%d", i % SKIRMISH_PROFILES);
        agents[i] = bench_agent(reasoner, profile, &side->world.agents[i]);
    }
    if (side->traced) {
        const deem_trace trace = {DEEM_SIZE(deem_trace), .user = side,
                                  .on_decision = count_decision};
        bench_require(reasoner, deem_trace_start(reasoner, &trace));
    }
    double seconds = 0;
    for (uint32_t tick = 0; tick < SKIRMISH_TICKS; tick++) {
        skirmish_set_world(&side->world, tick);
        double start = bench_now();
        for (uint32_t i = first_woken(schedule, tick); i < SKIRMISH_AGENTS; i += schedule->period) {
            bench_require(reasoner, deem_agent_wake(reasoner, agents[i]));
        }
        bench_require(reasoner, deem_tick(reasoner, 1.0 / SKIRMISH_TICK_RATE));
        seconds += bench_since(start);
    }
    deem_reasoner_destroy(reasoner);
    return finish_round(side, seconds);
}

static skirmish_side *create_side(const skirmish_schedule *schedule) {
    skirmish_side *side = bench_zeroed(1, sizeof *side);
    side->schedule = schedule;
    skirmish_set_model(&side->model);
    return side;
}

static void play_skirmish(const bench_options *options, const char *name,
                          const skirmish_schedule *schedule) {
    bench_contest contest = {.name = name, .unit = "agent", .checksum = schedule->checksum};
    bench_enter(&contest, (bench_side){"by hand", NULL, create_side(schedule), play_baseline});
    bench_set sets[BENCH_MAX_SIDES];
    size_t set_count = bench_sets(options, sets);
    for (size_t i = 0; i < set_count; i++) {
        skirmish_side *side = create_side(schedule);
        side->instructions = sets[i].instructions;
        bench_enter(&contest, (bench_side){"deem", sets[i].suffix, side, play_library});
    }
    bench_play(options, &contest);
    for (size_t i = 0; i < contest.side_count; i++) {
        free(contest.sides[i].state);
    }
}

/* Only a trace can count deem's decisions, and it is too slow to have on in a timed round. */
static void count_decisions(const char *name, const skirmish_schedule *schedule) {
    skirmish_side *side = create_side(schedule);
    side->traced = true;
    if (play_library(side).checksum != schedule->checksum) {
        bench_fail(name, "the checksum is wrong");
    }
    require_count("decisions", side->decisions, schedule->decisions);
    printf("%s %" PRIu32 "  which started %" PRIu32 " instances\n", name, side->decisions,
           schedule->starts);
    free(side);
}

void bench_skirmish(const bench_options *options, const char *name) {
    play_skirmish(options, name, &every_tick);
}

void bench_skirmish_13(const bench_options *options, const char *name) {
    play_skirmish(options, name, &every_13_ticks);
}

void bench_skirmish_formulas(const bench_options *options, const char *name) {
    play_skirmish(options, name, &with_formulas);
}

void bench_skirmish_decisions(const bench_options *options, const char *name) {
    (void)options;
    count_decisions(name, &every_tick);
}

void bench_skirmish_13_decisions(const bench_options *options, const char *name) {
    (void)options;
    count_decisions(name, &every_13_ticks);
}
