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
        double began;
    } now;
};

void diary_add(diary *side, diary_entry entry) {
    REQUIRE(side->count < DIARY_CAPACITY);
    side->entries[side->count++] = entry;
    if (entry.verb <= DIARY_FINISH && --side->fuse == 0) {
        side->destroyed = true;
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

static void write_event(reference_world *world, const reference_node *node, diary_verb verb,
                        int detail) {
    const sketch_leaf *leaf = node->written->leaf;
    if (leaf->bare && verb != DIARY_UPDATE) {
        return;
    }
    const reference_node *tagged = node;
    while (tagged->parent && !tagged->written->tag) {
        tagged = tagged->parent;
    }
    diary_add(&world->diary,
              (diary_entry){(int)verb, detail, (int)(leaf - sketch_leaves), tagged->written->tag,
                            leaf->state_size ? node->now.rounds % 256 : 0});
}

void reference_stop(reference_world *world, reference_node *node, deem_reason reason) {
    for (int i = 0; i < node->child_count; i++) {
        reference_stop(world, node->children[i], reason);
    }
    if (node->now.owed_finish) {
        node->now.owed_finish = false;
        write_event(world, node, DIARY_FINISH, (int)reason);
    }
    if (reason != DEEM_REASON_SUSPENDED) {
        node->now = (reference_node){0}.now;
    }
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
    if (node->written->reactive) {
        node->now.at = 0;
    }
    for (; node->now.at < node->child_count; node->now.at++) {
        deem_status status = reference_tick(world, node->children[node->now.at]);
        if (status == DEEM_RUNNING && !world->diary.destroyed) {
            stop_later_children(world, node);
        }
        if (status != onward) {
            return status;
        }
    }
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

static deem_status tick_cooldown(reference_world *world, reference_node *node) {
    int id = node->written->id;
    if (!node->now.running && world->cooling[id] &&
        world->clock - world->ended_at[id] < node->written->seconds) {
        return DEEM_FAILURE;
    }
    deem_status status = reference_tick(world, node->children[0]);
    if (status != DEEM_RUNNING) {
        world->cooling[id] = true;
        world->ended_at[id] = world->clock;
    }
    return status;
}

static deem_status inverse(deem_status status) {
    return status == DEEM_RUNNING ? status : status == DEEM_SUCCESS ? DEEM_FAILURE : DEEM_SUCCESS;
}

static deem_status tick_by_kind(reference_world *world, reference_node *node) {
    bool time_is_up = world->elapsed - node->now.began >= node->written->seconds;
    switch (node->written->kind) {
    case DEEM_NODE_CHECK:
        return world->flag ? DEEM_SUCCESS : DEEM_FAILURE;
    case DEEM_NODE_WAIT:
        return time_is_up ? DEEM_SUCCESS : DEEM_RUNNING;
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
        return time_is_up ? DEEM_FAILURE : reference_tick(world, node->children[0]);
    case DEEM_NODE_COOLDOWN:
        return tick_cooldown(world, node);
    case DEEM_NODE_DO:
        break;
    }
    return node->written->leaf ? tick_leaf(world, node) : reference_tick(world, node->children[0]);
}

deem_status reference_tick(reference_world *world, reference_node *node) {
    if (world->diary.destroyed) {
        return DEEM_RUNNING;
    }
    if (!node->now.running) {
        node->now.began = world->elapsed;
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
