#include "reference.h"
#include <stdlib.h>

struct reference_node {
    const sketch_node *written;
    reference_node *parent;
    reference_node *children[SKETCH_MAX_CHILDREN];
    int child_count;
    struct {
        bool running;
        bool owed_finish;
        bool backwards;
        int at; /* the child in hand */
        int rounds, successes, failures;
        bool ended[SKETCH_MAX_CHILDREN];
        double began, seconds;
        int bound_tag;
        bool has_inner; /* decide: an instance of the option `at` */
        double decided_at;
    } now;
    struct {
        int at;
        long success_tick;
        double due;
    } lasting;
};

void diary_add(diary *side, diary_entry entry) {
    REQUIRE(side->count < DIARY_CAPACITY);
    side->entries[side->count++] = entry;
    if (entry.verb <= DIARY_FINISH && --side->fuse == 0) {
        side->destroyed = true;
    }
}

void diary_add_end(diary *side, deem_reason reason) {
    if (!side->destroyed) {
        diary_add(side, (diary_entry){.verb = DIARY_END, .detail = (int)reason});
    }
}

deem_status diary_draw_result(diary *side, const sketch_leaf *leaf) {
    if (!leaf->instant && random_chance(&side->results, 0.5)) {
        return DEEM_RUNNING;
    }
    return random_chance(&side->results, 0.6) ? DEEM_SUCCESS : DEEM_FAILURE;
}

static reference_node *expand(const sketch *trees, const sketch_node *written,
                              reference_node *parent) {
    reference_node *node = calloc(1, sizeof *node);
    REQUIRE(node);
    node->written = written;
    node->parent = parent;
    if (written->kind == DEEM_NODE_DO && !written->leaf) {
        node->children[node->child_count++] = expand(trees, trees->roots[written->tree], node);
    }
    bool runs_options = written->kind == DEEM_NODE_DECIDE && written->child_count == 0;
    for (int i = 0; runs_options && i < written->tree; i++) {
        node->children[node->child_count++] = expand(trees, trees->roots[i], node);
    }
    for (int i = 0; i < written->child_count; i++) {
        node->children[node->child_count++] = expand(trees, written->children[i], node);
    }
    return node;
}

reference_node *reference_create(const sketch *trees, int tree) {
    return expand(trees, trees->roots[tree], NULL);
}

void reference_destroy(reference_node *node) {
    for (int i = 0; i < node->child_count; i++) {
        reference_destroy(node->children[i]);
    }
    free(node);
}

static int tag_seen_by(const reference_node *node) {
    if (!node || node->written->tag) {
        return node ? node->written->tag : 0;
    }
    return node->now.bound_tag ? node->now.bound_tag : tag_seen_by(node->parent);
}

static void write_event(reference_world *world, const reference_node *node, diary_verb verb,
                        int detail) {
    const sketch_leaf *leaf = node->written->leaf;
    if (leaf->bare && verb != DIARY_UPDATE) {
        return;
    }
    diary_add(&world->diary,
              (diary_entry){(int)verb, detail, (int)(leaf - sketch_leaves), tag_seen_by(node),
                            leaf->state_size ? node->now.rounds % 256 : 0});
}

static void forget_lasting_state(reference_node *node) {
    node->lasting = (reference_node){0}.lasting;
    for (int i = 0; i < node->child_count; i++) {
        forget_lasting_state(node->children[i]);
    }
}

/* Its leaves have been stopped. */
static void end_inner(reference_world *world, reference_node *node, deem_reason reason) {
    node->now.has_inner = false;
    diary_add_end(&world->diary, reason);
    forget_lasting_state(node);
}

void reference_stop(reference_world *world, reference_node *node, deem_reason reason) {
    for (int i = 0; i < node->child_count; i++) {
        reference_stop(world, node->children[i], reason);
    }
    if (node->now.owed_finish) {
        node->now.owed_finish = false;
        write_event(world, node, DIARY_FINISH, (int)reason);
    }
    if (reason == DEEM_REASON_SUSPENDED) {
        node->lasting.success_tick = 0;
        return;
    }
    if (node->now.has_inner) {
        end_inner(world, node, reason);
    }
    node->now = (reference_node){0}.now;
}

static void stop_later_children(reference_world *world, reference_node *node) {
    for (int i = node->now.at + 1; i < node->child_count; i++) {
        reference_stop(world, node->children[i], DEEM_REASON_INTERRUPTED);
    }
}

static deem_status tick_leaf(reference_world *world, reference_node *node) {
    const sketch_leaf *leaf = node->written->leaf;
    if (!leaf->instant && !node->now.owed_finish) {
        for (reference_node *above = node->parent; above; above = above->parent) {
            if (above->written->stop_first) {
                stop_later_children(world, above);
            }
        }
        if (!world->diary.destroyed) {
            node->now.owed_finish = true;
            write_event(world, node, DIARY_START, node->now.running);
        }
    }
    if (world->diary.destroyed) {
        return DEEM_RUNNING;
    }
    deem_status status = diary_draw_result(&world->diary, leaf);
    node->now.rounds++;
    write_event(world, node, DIARY_UPDATE, (int)status);
    if (status != DEEM_RUNNING) {
        reference_stop(world, node,
                       status == DEEM_SUCCESS ? DEEM_REASON_SUCCESS : DEEM_REASON_FAILURE);
    }
    return status;
}

static deem_status tick_list(reference_world *world, reference_node *node, deem_status onward) {
    if (node->written->reactive || node->written->memory) {
        node->now.at = node->written->memory ? node->lasting.at : 0;
    }
    for (; node->now.at < node->child_count; node->now.at++) {
        node->lasting.at = node->now.at;
        deem_status status = reference_tick(world, node->children[node->now.at]);
        if (status == DEEM_RUNNING && !world->diary.destroyed) {
            stop_later_children(world, node);
        }
        if (status != onward) {
            return status;
        }
    }
    node->lasting.at = 0;
    return onward;
}

static deem_status tick_parallel(reference_world *world, reference_node *node) {
    const sketch_node *written = node->written;
    for (int i = 0; i < node->child_count; i++) {
        if (!node->now.ended[i]) {
            deem_status status = reference_tick(world, node->children[i]);
            node->now.ended[i] = status != DEEM_RUNNING;
            node->now.successes += status == DEEM_SUCCESS;
            node->now.failures += status == DEEM_FAILURE;
        }
        if (node->now.successes == written->succeed) {
            return DEEM_SUCCESS;
        }
        if (node->now.failures == written->fail ||
            node->now.failures + written->succeed > node->child_count) {
            return DEEM_FAILURE;
        }
    }
    return DEEM_RUNNING;
}

static deem_status tick_ping_pong(reference_world *world, reference_node *node) {
    for (int i = 0; i < node->child_count; i++) {
        deem_status status = reference_tick(world, node->children[node->now.at]);
        if (status != DEEM_SUCCESS) {
            return status;
        }
        if (node->now.at == 0 || node->now.at == node->child_count - 1) {
            node->now.backwards = node->now.at > 0;
        }
        if (node->child_count > 1) {
            node->now.at += node->now.backwards ? -1 : 1;
        }
    }
    return DEEM_RUNNING;
}

static deem_status tick_if(reference_world *world, reference_node *node) {
    if (node->now.at == 0) {
        deem_status test = reference_tick(world, node->children[0]);
        if (test == DEEM_RUNNING) {
            return test;
        }
        node->now.at = test == DEEM_SUCCESS ? 1 : 2;
    }
    return node->now.at < node->child_count ? reference_tick(world, node->children[node->now.at])
                                            : DEEM_FAILURE;
}

static deem_status tick_loop(reference_world *world, reference_node *node, deem_status again) {
    for (;;) {
        bool was_running = node->children[0]->now.running;
        deem_status status = reference_tick(world, node->children[0]);
        if (status != again || ++node->now.rounds == node->written->times) {
            return status;
        }
        if (!was_running) {
            return DEEM_RUNNING;
        }
    }
}

static double seconds_of(const reference_world *world, const reference_node *node) {
    return node->written->counts ? world->count : node->written->seconds;
}

static deem_status tick_cooldown(reference_world *world, reference_node *node) {
    const sketch_node *written = node->written;
    if (!node->now.running && world->clock < world->rests_until[written->id]) {
        return DEEM_FAILURE;
    }
    deem_status status = reference_tick(world, node->children[0]);
    if ((status == DEEM_SUCCESS && written->after != DEEM_ENDING_FAILURE) ||
        (status == DEEM_FAILURE && written->after != DEEM_ENDING_SUCCESS)) {
        world->rests_until[written->id] = world->clock + seconds_of(world, node);
    }
    return status;
}

static deem_status tick_wait(const reference_world *world, reference_node *node) {
    if (!node->now.running && node->written->carry && node->lasting.success_tick != 0 &&
        node->lasting.success_tick + 1 >= world->ticks) {
        double earliest = world->elapsed - node->now.seconds;
        node->now.began = node->lasting.due > earliest ? node->lasting.due : earliest;
    }
    if (world->elapsed < node->now.began + node->now.seconds) {
        return DEEM_RUNNING;
    }
    node->lasting.success_tick = world->ticks;
    node->lasting.due = node->now.began + node->now.seconds;
    return DEEM_SUCCESS;
}

static deem_status tick_random(reference_world *world, reference_node *node) {
    node->now.at = node->now.running ? node->now.at : world->count;
    return node->now.at < node->child_count ? reference_tick(world, node->children[node->now.at])
                                            : DEEM_FAILURE;
}

static reference_node *inner_tree(const reference_node *node) {
    return node->children[node->written->child_count > 0 ? 0 : node->now.at];
}

static deem_status tick_decide(reference_world *world, reference_node *node) {
    bool is_due = world->woken || world->clock >= node->now.decided_at + SKETCH_INTERVAL;
    if (!node->now.has_inner || (node->written->reactive && is_due)) {
        int winner = world->count % (node->written->tree + 1);
        if (node->now.has_inner && winner != node->now.at) {
            reference_stop(world, inner_tree(node), DEEM_REASON_INTERRUPTED);
            end_inner(world, node, DEEM_REASON_INTERRUPTED);
        }
        if (winner == node->written->tree) {
            return DEEM_FAILURE;
        }
        node->now.at = winner;
        node->now.has_inner = true;
        node->now.decided_at = world->clock;
    }
    deem_status status = reference_tick(world, inner_tree(node));
    if (status != DEEM_RUNNING) {
        end_inner(world, node, status == DEEM_SUCCESS ? DEEM_REASON_SUCCESS : DEEM_REASON_FAILURE);
    }
    return status;
}

static deem_status inverse(deem_status status) {
    return status == DEEM_RUNNING ? status : status == DEEM_SUCCESS ? DEEM_FAILURE : DEEM_SUCCESS;
}

static deem_status tick_by_kind(reference_world *world, reference_node *node) {
    switch (node->written->kind) {
    case DEEM_NODE_CHECK:
        return world->flag ? DEEM_SUCCESS : DEEM_FAILURE;
    case DEEM_NODE_WAIT:
        return tick_wait(world, node);
    case DEEM_NODE_RANDOM:
        return tick_random(world, node);
    case DEEM_NODE_SET:
        world->count = node->written->counts ? (world->count + 1) % SKETCH_COUNTS : 0;
        return DEEM_SUCCESS;
    case DEEM_NODE_DECIDE:
        return tick_decide(world, node);
    case DEEM_NODE_SEQUENCE:
        return tick_list(world, node, DEEM_SUCCESS);
    case DEEM_NODE_SELECTOR:
        return tick_list(world, node, DEEM_FAILURE);
    case DEEM_NODE_PARALLEL:
        return tick_parallel(world, node);
    case DEEM_NODE_TOGETHER:
        for (int i = 0; i < node->child_count; i++) {
            reference_tick(world, node->children[i]);
        }
        return DEEM_RUNNING;
    case DEEM_NODE_PING_PONG:
        return tick_ping_pong(world, node);
    case DEEM_NODE_IF:
        return tick_if(world, node);
    case DEEM_NODE_NOT:
        return inverse(reference_tick(world, node->children[0]));
    case DEEM_NODE_FORCE:
        if (reference_tick(world, node->children[0]) == DEEM_RUNNING) {
            return DEEM_RUNNING;
        }
        return node->written->forces_success ? DEEM_SUCCESS : DEEM_FAILURE;
    case DEEM_NODE_REPEAT:
        return tick_loop(world, node, DEEM_SUCCESS);
    case DEEM_NODE_RETRY:
        return tick_loop(world, node, DEEM_FAILURE);
    case DEEM_NODE_TIMEOUT:
        return tick_wait(world, node) == DEEM_SUCCESS ? DEEM_FAILURE
                                                      : reference_tick(world, node->children[0]);
    case DEEM_NODE_COOLDOWN:
        return tick_cooldown(world, node);
    case DEEM_NODE_DO:
        break;
    }
    node->now.bound_tag = node->written->counts ? SKETCH_BOUND_TAG + world->count : 0;
    return node->written->leaf ? tick_leaf(world, node) : reference_tick(world, node->children[0]);
}

deem_status reference_tick(reference_world *world, reference_node *node) {
    if (world->diary.destroyed) {
        return DEEM_RUNNING;
    }
    if (!node->now.running) {
        node->now.began = world->elapsed;
        node->now.seconds = seconds_of(world, node);
    }
    deem_status status = tick_by_kind(world, node);
    if (status == DEEM_RUNNING || world->diary.destroyed) {
        node->now.running = true;
        return DEEM_RUNNING;
    }
    reference_stop(world, node, DEEM_REASON_INTERRUPTED);
    return world->diary.destroyed ? DEEM_RUNNING : status;
}

static void write_path(reference_world *world, const reference_node *node) {
    if (node->parent) {
        write_path(world, node->parent);
    }
    diary_add(&world->diary, (diary_entry){.verb = DIARY_PATH, .detail = node->written->id});
    if (node->now.has_inner) {
        diary_add(&world->diary,
                  (diary_entry){.verb = DIARY_PATH, .detail = SKETCH_OPTION_ID + node->now.at});
    }
}

void reference_write_paths(reference_world *world, const reference_node *node) {
    if (node->now.running && node->child_count == 0) {
        write_path(world, node);
    }
    for (int i = 0; i < node->child_count; i++) {
        reference_write_paths(world, node->children[i]);
    }
}

static size_t count_work(const reference_node *node, size_t turns) {
    deem_node_kind kind = node->written->kind;
    turns += kind == DEEM_NODE_REPEAT || kind == DEEM_NODE_RETRY ? 1 : 0;
    turns += kind == DEEM_NODE_PING_PONG ? 2 : 0;
    size_t work = node->written->leaf ? turns : 0;
    for (int i = 0; i < node->child_count; i++) {
        work += count_work(node->children[i], turns);
    }
    return work;
}

size_t reference_work_limit(const reference_node *node) {
    return count_work(node, 1);
}
