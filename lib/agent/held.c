#include "agent/held.h"

#include "agent/marks.h"

/* Each inner's decider has a past of its own, with no marks, just behind it. */
enum {
    INNER_BYTES = sizeof(deem_inner) + sizeof(deem_past)
};

static deem_inner **inner_link_at(const deem_instance *outer, uint32_t place) {
    deem_inner **link = &deem_instance_held(outer)->inners;
    while (*link && (*link)->place < place) {
        link = &(*link)->next;
    }
    return link;
}

static deem_bound_args **bound_link_at(const deem_instance *instance, uint32_t place) {
    deem_bound_args **link = &deem_instance_held(instance)->bound;
    while (*link && (*link)->place < place) {
        link = &(*link)->next;
    }
    return link;
}

static void note_what_is_held(deem_instance *instance) {
    const deem_held *held = deem_instance_held(instance);
    instance->holds = held->inners || held->bound;
}

deem_inner *deem_find_inner(const deem_instance *outer, uint32_t place) {
    deem_inner *inner = outer->holds ? *inner_link_at(outer, place) : NULL;
    return inner && inner->place == place ? inner : NULL;
}

deem_bound_args *deem_find_bound_args(const deem_instance *instance, uint32_t place) {
    deem_bound_args *bound = instance->holds ? *bound_link_at(instance, place) : NULL;
    return bound && bound->place == place ? bound : NULL;
}

deem_inner *deem_add_inner(deem_agent_state *agent, deem_pool *pool, const deem_inner *above,
                           deem_instance *outer, uint32_t place) {
    deem_inner *inner = deem_reserve_marks(agent, pool, 2 * DEEM_SPARE_MARKS)
                            ? deem_pool_take(pool, INNER_BYTES)
                            : NULL;
    if (!inner) {
        return NULL;
    }
    deem_inner **link = inner_link_at(outer, place);
    *inner = (deem_inner){.decider.past = memset(inner + 1, 0, sizeof(deem_past)),
                          .next = *link,
                          .above = above,
                          .outer = outer,
                          .place = place};
    *link = inner;
    outer->holds = true;
    agent->decider.past->promised += DEEM_SPARE_MARKS;
    return inner;
}

deem_bound_args *deem_add_bound_args(deem_pool *pool, deem_instance *instance, uint32_t place) {
    deem_bound_args *bound = deem_pool_take(pool, sizeof *bound);
    if (!bound) {
        return NULL;
    }
    deem_bound_args **link = bound_link_at(instance, place);
    *bound = (deem_bound_args){*link, {.store = instance->parameters.store}, place};
    *link = bound;
    instance->holds = true;
    return bound;
}

void deem_remove_inner(deem_agent_state *agent, deem_pool *pool, deem_inner *inner) {
    *inner_link_at(inner->outer, inner->place) = inner->next;
    note_what_is_held(inner->outer);
    agent->decider.past->promised -= DEEM_SPARE_MARKS;
    deem_pool_give(pool, inner, INNER_BYTES);
}

void deem_remove_bound_args(deem_pool *pool, deem_instance *instance, deem_bound_args *bound) {
    *bound_link_at(instance, bound->place) = bound->next;
    note_what_is_held(instance);
    deem_board_free(&bound->values);
    deem_pool_give(pool, bound, sizeof *bound);
}

deem_inner *deem_next_inner(const deem_instance *top, const deem_inner *after) {
    const deem_instance *instance = after ? after->decider.running : top;
    deem_inner *inside = instance ? deem_first_inner(instance) : NULL;
    if (inside || !after) {
        return inside;
    }
    while (!after->next && after->above && after->outer != top) {
        after = after->above;
    }
    return after->next;
}
