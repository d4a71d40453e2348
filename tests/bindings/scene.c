/* The scene that every binding plays, to the hash in scene.hash:  scene scene.json

   The hash is of what the game sees in callbacks of act and in queries. Every number here is exact
   in a double, and every input in a float, so no language needs arithmetic of 32 or 64 bits. */
#include <deem/deem.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    AGENTS = 12,
    TICKS = 240,
    PREY = 4,
    BUSHES = 5,
    FIRST_PREY = 100
};

static int64_t tick;
static int64_t hash;

static void note(int64_t value) {
    hash = (hash * 65599 + value + 1) % 2147483647;
}

/* From 0 to 1 in sixteenths. Each answer holds for four ticks. */
static float ask(int64_t question, int64_t number, uint64_t thing) {
    int64_t seed = (((tick + number) / 4 * 8 + question) * AGENTS + number) * 128 + (int64_t)thing;
    int64_t mixed = seed * 7919 % 65521;
    return (float)(mixed * mixed % 10007 % 17) / 16;
}

static int64_t number_of(deem_reasoner *ai, deem_agent agent) {
    int64_t number = 0;
    deem_blackboard_get_int(deem_agent_blackboard(ai, agent), deem_key_of("number"), &number);
    return number;
}

static float ask_about(int64_t question, const deem_call *call) {
    return ask(question, number_of(call->reasoner, call->agent), call->context_id);
}

static void note_call(int64_t event, const deem_call *call) {
    note(event);
    note(number_of(call->reasoner, call->agent));
    note((int64_t)call->context_id);
}

/* --- Blueprints and inputs --- */

static void list_prey(const deem_call *call, deem_contexts *out) {
    int64_t number = number_of(call->reasoner, call->agent);
    for (uint64_t id = FIRST_PREY; id < FIRST_PREY + PREY; id++) {
        deem_context *prey = deem_contexts_add(out, id);
        deem_context_set_float(prey, deem_key_of("meat"), ask(0, number, id));
        deem_context_set_bool(prey, deem_key_of("asleep"), ask(1, number, id) > 0.5F);
        deem_context_set_int(prey, deem_key_of("effort"), (int64_t)id - FIRST_PREY + 2);
        deem_context_set_string(prey, deem_key_of("kind"), id % 2 ? "boar" : "deer");
        deem_context_set_vec3(prey, deem_key_of("place"), &(deem_vec3){ask(2, number, id), 1, 0});
    }
}

static bool is_prey_alive(const deem_call *call) {
    return ask_about(3, call) > 0.125F;
}

static bool begin_hunt(const deem_call *call, deem_instance *instance) {
    (void)instance;
    note_call(1, call);
    return ask_about(4, call) > 0.125F;
}

static void end_hunt(const deem_call *call, deem_reason reason) {
    note_call(2, call);
    note(reason);
}

static void list_bushes(const deem_call *call, deem_contexts *out) {
    float berries[BUSHES];
    for (uint64_t id = 0; id < BUSHES; id++) {
        berries[id] = ask(0, number_of(call->reasoner, call->agent), id);
    }
    deem_contexts_add_many(out, NULL, 0, BUSHES);
    deem_contexts_set_column(out, deem_key_of("berries"), DEEM_TYPE_FLOAT, berries, sizeof(float),
                             BUSHES);
}

static float read_sight(const deem_call *call) {
    return ask_about(5, call);
}

static float read_danger(const deem_call *call) {
    return ask_about(6, call);
}

static void read_shade(const deem_column *column, float *values) {
    for (size_t i = 0; i < column->count; i++) {
        values[i] = ask(7, number_of(column->reasoner, column->agents[i]), column->context_ids[i]);
    }
}

/* --- Leaves. The action counts in its parameters, so that it needs no state to be saved. --- */

static void start_work(const deem_call *call) {
    note_call(call->resumed ? 4 : 3, call);
    if (!call->resumed) {
        deem_blackboard_set_int(deem_call_parameters(call), deem_key_of("done"), 0);
    }
}

static deem_status update_work(const deem_call *call) {
    int64_t done = 0;
    int64_t effort = 0;
    deem_call_get_int(call, deem_key_of("done"), &done);
    deem_call_get_int(call, deem_key_of("effort"), &effort);
    deem_blackboard_set_int(deem_call_parameters(call), deem_key_of("done"), done + 1);
    note(done);
    return done >= effort ? DEEM_SUCCESS : DEEM_RUNNING;
}

static void finish_work(const deem_call *call, deem_reason reason) {
    note_call(5, call);
    note(reason);
}

static bool toss_coin(const deem_call *call) {
    double draw = 0;
    deem_call_random(call, &draw);
    note((int64_t)(draw * 0x1p30));
    return draw < 0.5;
}

static void end_order(const deem_call *call, deem_reason reason) {
    note_call(6, call);
    note(reason);
}

/* --- The game --- */

static void require(deem_reasoner *ai, bool holds) {
    if (!holds) {
        fprintf(stderr, "%s\n", deem_error_text(ai));
        exit(1);
    }
}

static void register_callbacks(deem_reasoner *ai) {
    deem_add_blueprint(ai, &(deem_blueprint){DEEM_SIZE(deem_blueprint), .name = "hunt",
                                             .produce_contexts = list_prey,
                                             .produce_instance = begin_hunt,
                                             .is_legal = is_prey_alive, .end_instance = end_hunt});
    deem_add_blueprint(ai, &(deem_blueprint){DEEM_SIZE(deem_blueprint), .name = "gather",
                                             .produce_contexts = list_bushes});
    deem_add_input(ai, &(deem_input){DEEM_SIZE(deem_input), .name = "sight", .costly = true,
                                     .read = read_sight});
    deem_add_input(ai, &(deem_input){DEEM_SIZE(deem_input), .name = "danger", .per_agent = true,
                                     .read = read_danger});
    deem_add_input(
        ai, &(deem_input){DEEM_SIZE(deem_input), .name = "shade", .read_column = read_shade});
    deem_add_action(ai, &(deem_action){DEEM_SIZE(deem_action), .name = "work", .start = start_work,
                                       .update = update_work, .finish = finish_work});
    deem_add_instant(ai,
                     &(deem_instant){DEEM_SIZE(deem_instant), .name = "coin", .run = toss_coin});
}

static deem_agent add_agent(deem_reasoner *ai, int64_t number) {
    deem_agent agent = deem_agent_create(ai, "forager", NULL);
    deem_blackboard *board = deem_agent_blackboard(ai, agent);
    require(ai, board);
    deem_blackboard_set_int(board, deem_key_of("number"), number);
    deem_blackboard_set_float(board, deem_key_of("tired"), ask(1, number, 0));
    deem_blackboard_set_vec3(board, deem_key_of("home"), &(deem_vec3){0, ask(2, number, 0), 0.5F});
    return agent;
}

static void order_to_flee(deem_reasoner *ai, deem_agent agent) {
    deem_blackboard *parameters = deem_blackboard_create(NULL);
    deem_blackboard_set_int(parameters, deem_key_of("effort"), 3);
    require(ai, deem_agent_order(ai, agent, deem_behavior_find(ai, "flee"), (uint64_t)tick,
                                 parameters) == DEEM_OK);
    deem_blackboard_destroy(parameters);
}

static void save_and_restore(deem_reasoner *ai) {
    static char bytes[1 << 16];
    size_t size = 0;
    require(ai,
            deem_reasoner_save(ai, DEEM_SNAPSHOT_PORTABLE, bytes, sizeof bytes, &size) == DEEM_OK);
    require(ai, deem_tick(ai, 1) == DEEM_OK);
    require(ai, deem_reasoner_restore(ai, bytes, size, NULL) == DEEM_OK);
}

static void note_best_candidates(deem_reasoner *ai, deem_agent agent) {
    const deem_ranking *ranking = deem_query(ai, agent, NULL, 3);
    require(ai, ranking);
    for (size_t i = 0; i < ranking->count; i++) {
        note((int64_t)ranking->candidates[i]->context_id);
        note((int64_t)((double)ranking->candidates[i]->score * 0x1p30));
    }
}

int main(int argc, char **argv) {
    deem_reasoner *ai = deem_reasoner_create(
        &(deem_config){DEEM_SIZE(deem_config), .seed = 7, .end_order = end_order});
    register_callbacks(ai);
    require(ai, deem_load_file(ai, argc > 1 ? argv[1] : "scene.json") == DEEM_OK);
    deem_agent agents[AGENTS];
    for (int64_t number = 0; number < AGENTS; number++) {
        agents[number] = add_agent(ai, number);
    }
    for (tick = 0; tick < TICKS; tick++) {
        int64_t number = tick % AGENTS;
        if (tick % 17 == 16) {
            require(ai, deem_agent_destroy(ai, agents[number]) == DEEM_OK);
            agents[number] = add_agent(ai, number);
        }
        if (tick % 7 == 6) {
            order_to_flee(ai, agents[number]);
        }
        if (tick == TICKS / 2) {
            save_and_restore(ai);
        }
        require(ai, deem_tick(ai, 0.125) == DEEM_OK);
        note_best_candidates(ai, agents[number]);
    }
    printf("%lld\n", (long long)hash);
    deem_reasoner_destroy(ai);
    return 0;
}
