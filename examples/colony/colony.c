/* A small colony. Each job is claimed by one colonist, lunch suspends work without losing it, and
   personalities are a few lines that extend one profile. Run it with the path of colony.json. */
#include <deem/deem.h>
#include <stdio.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

struct job {
    const char *name;
    float urgency;
    float effort; /* in hours */
    bool done;
};

struct colonist {
    const char *profile;
    float hunger;
};

static struct job jobs[] = {
    {"roof", 0.9F, 6, false}, {"well", 0.6F, 4, false}, {"fence", 0.3F, 2, false}};
static struct colonist colonists[] = {{"glutton", 30}, {"colonist", 10}, {"idler", 0}};
static int hour;

static void say(const deem_call *call, const char *verb, const char *object) {
    const struct colonist *colonist = call->agent_user;
    printf("%2d:00 the %s %s%s\n", hour, colonist->profile, verb, object);
}

static void list_jobs(const deem_call *call, deem_contexts *out) {
    (void)call;
    deem_key urgency = deem_key_of("urgency");
    for (size_t id = 0; id < COUNT_OF(jobs); id++) {
        if (!jobs[id].done) {
            deem_context_set_float(deem_contexts_add(out, id), urgency, jobs[id].urgency);
        }
    }
}

static void start_work(const deem_call *call) {
    say(call, call->resumed ? "goes back to the " : "starts on the ", jobs[call->context_id].name);
}

/* The hours worked so far are the action's own state, which a suspension keeps. */
static deem_status work(const deem_call *call) {
    struct job *job = &jobs[call->context_id];
    float *worked = call->state;
    *worked += (float)call->dt;
    job->done = *worked >= job->effort;
    return job->done ? DEEM_SUCCESS : DEEM_RUNNING;
}

static void finish_work(const deem_call *call, deem_reason reason) {
    say(call, reason == DEEM_REASON_SUCCESS ? "finishes the " : "leaves the ",
        jobs[call->context_id].name);
}

static void start_eating(const deem_call *call) {
    say(call, "has lunch", "");
}

static deem_status eat(const deem_call *call) {
    struct colonist *colonist = call->agent_user;
    colonist->hunger -= 40 * (float)call->dt;
    return DEEM_RUNNING;
}

static float read_hunger(const deem_call *call) {
    const struct colonist *colonist = call->agent_user;
    return colonist->hunger;
}

static void play(deem_reasoner *ai) {
    for (size_t i = 0; i < COUNT_OF(colonists); i++) {
        deem_agent_create(ai, colonists[i].profile, &colonists[i]);
    }
    for (hour = 8; hour < 17 && deem_tick(ai, 1) == DEEM_OK; hour++) {
        for (size_t i = 0; i < COUNT_OF(colonists); i++) {
            colonists[i].hunger += 10;
        }
    }
}

int main(int argc, char **argv) {
    deem_reasoner *ai = deem_reasoner_create(NULL);
    deem_add_blueprint(ai, &(deem_blueprint){DEEM_SIZE(deem_blueprint), .name = "work",
                                             .produce_contexts = list_jobs});
    deem_add_action(ai, &(deem_action){DEEM_SIZE(deem_action), .name = "work", .update = work,
                                       .start = start_work, .finish = finish_work,
                                       .state_size = sizeof(float)});
    deem_add_action(ai, &(deem_action){DEEM_SIZE(deem_action), .name = "eat", .update = eat,
                                       .start = start_eating});
    deem_add_input(ai, &(deem_input){DEEM_SIZE(deem_input), .name = "hunger", .read = read_hunger,
                                     .per_agent = true});
    if (deem_load_file(ai, argc > 1 ? argv[1] : "colony.json") == DEEM_OK) {
        play(ai);
    }
    bool failed = deem_error_code(ai) != DEEM_OK;
    if (failed) {
        (void)fprintf(stderr, "%s\n", deem_error_text(ai));
    }
    deem_reasoner_destroy(ai);
    return failed;
}
