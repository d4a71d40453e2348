/* A soldier who chooses cover and target independently. The legs and the gun are two agents of one
   character, so each has its own commitment, and 3 covers and 3 enemies make 6 candidates, not 9.
   Run it with the path of soldier.json. */
#include <deem/deem.h>
#include <math.h>
#include <stdio.h>

enum {
    THINGS = 3
};

/* A cover or an enemy, somewhere along a street. */
struct thing {
    const char *name;
    float x;
    float worth; /* a cover's protection, or an enemy's threat */
};

static struct thing covers[THINGS] = {{"cart", 2, 0.6F}, {"wall", 6, 0.9F}, {"crate", 12, 0.7F}};
static struct thing enemies[THINGS] = {
    {"scout", 14, 0.3F}, {"gunner", 25, 0.6F}, {"sniper", 40, 1}};
static float position;
static float smoke_from = 30;
static int second;

/* deem_key_of() hashes its name, so keys that every decision uses are made once. */
static deem_key worth_key;
static deem_key x_key;

static void list_things(const deem_call *call, deem_contexts *out) {
    const struct thing *things = call->user;
    deem_contexts_add_many(out, NULL, 0, THINGS);
    deem_contexts_set_column(out, worth_key, DEEM_TYPE_FLOAT, &things->worth, sizeof *things,
                             THINGS);
    deem_contexts_set_column(out, x_key, DEEM_TYPE_FLOAT, &things->x, sizeof *things, THINGS);
}

static float read_distance(const deem_call *call) {
    float x = position;
    deem_call_get_float(call, x_key, &x);
    return fabsf(x - position);
}

/* In a real game this is a ray cast, so it is registered as costly. */
static float read_visible(const deem_call *call) {
    return enemies[call->context_id].x < smoke_from ? 1 : 0;
}

static void start_moving(const deem_call *call) {
    printf("%d s  runs for the %s\n", second, covers[call->context_id].name);
}

static deem_status move(const deem_call *call) {
    float stride = 3 * (float)call->dt;
    position += fmaxf(-stride, fminf(stride, covers[call->context_id].x - position));
    return DEEM_RUNNING;
}

static void start_firing(const deem_call *call) {
    printf("%d s  fires at the %s\n", second, enemies[call->context_id].name);
}

static deem_status fire(const deem_call *call) {
    (void)call;
    return DEEM_RUNNING;
}

static void play(deem_reasoner *ai) {
    deem_agent_create(ai, "legs", NULL);
    deem_agent_create(ai, "gun", NULL);
    for (; second < 8 && deem_tick(ai, 1) == DEEM_OK; second++) {
        if (second == 2) {
            printf("     the smoke clears\n");
            smoke_from = 100;
        } else if (second == 5) {
            printf("     the wall is blown up\n");
            covers[1].worth = 0;
        }
    }
}

int main(int argc, char **argv) {
    worth_key = deem_key_of("worth");
    x_key = deem_key_of("x");
    deem_reasoner *ai = deem_reasoner_create(NULL);
    deem_add_blueprint(ai, &(deem_blueprint){DEEM_SIZE(deem_blueprint), .name = "move",
                                             .user = covers, .produce_contexts = list_things});
    deem_add_blueprint(ai, &(deem_blueprint){DEEM_SIZE(deem_blueprint), .name = "fire",
                                             .user = enemies, .produce_contexts = list_things});
    deem_add_action(ai, &(deem_action){DEEM_SIZE(deem_action), .name = "move", .update = move,
                                       .start = start_moving});
    deem_add_action(ai, &(deem_action){DEEM_SIZE(deem_action), .name = "fire", .update = fire,
                                       .start = start_firing});
    deem_add_input(ai,
                   &(deem_input){DEEM_SIZE(deem_input), .name = "distance", .read = read_distance});
    deem_add_input(ai, &(deem_input){DEEM_SIZE(deem_input), .name = "visible", .read = read_visible,
                                     .costly = true});
    if (deem_load_file(ai, argc > 1 ? argv[1] : "soldier.json") == DEEM_OK) {
        play(ai);
    }
    bool failed = deem_error_code(ai) != DEEM_OK;
    if (failed) {
        (void)fprintf(stderr, "%s\n", deem_error_text(ai));
    }
    deem_reasoner_destroy(ai);
    return failed;
}
