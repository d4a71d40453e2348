/* A profile learns from the hand-written AI that it is to replace. docs/tuning.md is the guide.

   apprentice MODEL        prints how often the two agree
   apprentice MODEL TRACE  records other moments, with the old AI's choices as marks */
#include <deem/deem.h>
#include <stdio.h>
#include <string.h>

enum {
    MOMENTS = 1000
};

static const char *choose_by_hand(float health, float distance, float ammo) {
    if (health < 30 && distance < 15) {
        return "flee";
    }
    if (health < 60 && distance > 25) {
        return "heal";
    }
    if (ammo < 2) {
        return "reload";
    }
    return distance < 20 ? "attack" : "patrol";
}

/* Every option's leaf only says that it ran. */
static bool act(const deem_call *call) {
    *(const char **)call->agent_user = call->user;
    return true;
}

/* Gives a key of the agent a random value from 0 to `most`, and returns it. */
static float draw(deem_blackboard *board, const char *key, float most, uint32_t *seed) {
    *seed = *seed * 1664525U + 1013904223U;
    float value = most * (float)(*seed >> 8) / (1 << 24);
    deem_blackboard_set_float(board, deem_key_of(key), value);
    return value;
}

static int count_agreements(deem_reasoner *ai, uint32_t seed) {
    const char *acted = "";
    deem_agent agent = deem_agent_create(ai, "apprentice", &acted);
    deem_blackboard *board = deem_agent_blackboard(ai, agent);
    int agreed = 0;
    for (int i = 0; i < MOMENTS; i++) {
        float health = draw(board, "health", 100, &seed);
        float distance = draw(board, "distance", 40, &seed);
        const char *wanted = choose_by_hand(health, distance, draw(board, "ammo", 12, &seed));
        acted = "";
        deem_tick(ai, 1);
        deem_trace_mark(ai, agent, wanted, NULL);
        agreed += strcmp(acted, wanted) == 0;
    }
    deem_agent_destroy(ai, agent);
    return agreed;
}

int main(int argc, char **argv) {
    static char leaves[][8] = {"flee", "heal", "reload", "attack", "patrol"};
    deem_reasoner *ai = deem_reasoner_create(NULL);
    for (size_t i = 0; i < sizeof leaves / sizeof *leaves; i++) {
        deem_add_instant(ai, &(deem_instant){DEEM_SIZE(deem_instant), .name = leaves[i],
                                             .user = leaves[i], .run = act});
    }
    const char *trace = argc > 2 ? argv[2] : NULL;
    deem_result result = deem_load_file(ai, argc > 1 ? argv[1] : "apprentice.json");
    if (result == DEEM_OK && trace) {
        result =
            deem_trace_start(ai, &(deem_trace){DEEM_SIZE(deem_trace), .path = trace, .full = true});
    }
    if (result == DEEM_OK) {
        printf("They agree in %d of %d moments.\n", count_agreements(ai, trace ? 1 : 2), MOMENTS);
        result = deem_trace_stop(ai);
    }
    if (result != DEEM_OK) {
        fprintf(stderr, "%s\n", deem_error_text(ai));
    }
    deem_reasoner_destroy(ai);
    return result != DEEM_OK;
}
