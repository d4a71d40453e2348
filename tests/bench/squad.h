/* The squad workload: every agent runs one tree, whose leaves do next to nothing. */
#ifndef DEEM_BENCH_SQUAD_H
#define DEEM_BENCH_SQUAD_H

#include "bench.h"

typedef struct squad_soldier {
    uint32_t senses; /* random bits, new before each tick */
    uint32_t sum;    /* a hash of every callback so far */
    uint32_t timer;
    uint32_t work; /* the id of the running leaf, or 0; only the baseline keeps it */
} squad_soldier;

typedef enum squad_kind {
    SQUAD_TOGETHER,
    SQUAD_SEQUENCE,
    SQUAD_SELECTOR,
    SQUAD_NOT,
    SQUAD_SUCCEED,
    SQUAD_IF_ANY,  /* of the senses in `mask` */
    SQUAD_IF_NONE, /* of them */
    SQUAD_WORK
} squad_kind;

/* A tree is an array of these, each followed by its children. */
typedef struct squad_node {
    squad_kind kind;
    uint8_t id;
    uint8_t children;
    uint16_t mask;
} squad_node;

/* What the leaves do, on both sides. */
enum {
    SQUAD_START = 100,
    SQUAD_FINISH = 200
};

static inline void squad_note(squad_soldier *soldier, uint32_t event) {
    soldier->sum = soldier->sum * 31 + event;
}

static inline bool squad_senses_any(squad_soldier *soldier, uint32_t id, uint32_t mask) {
    squad_note(soldier, id);
    return (soldier->senses & mask) != 0;
}

static inline deem_status squad_work(squad_soldier *soldier, uint32_t id) {
    squad_note(soldier, id);
    return (++soldier->timer & 3) ? DEEM_RUNNING : DEEM_SUCCESS;
}

/* With no agents yet. It has the tree "squad", for agents whose user pointer is a soldier. */
deem_reasoner *squad_reasoner(bool reactive, const deem_allocator *allocator);

/* One tick of the tree, written by hand. */
void squad_tick_by_hand(squad_soldier *soldiers, size_t count);

/* The same with every sequence and selector reactive, and a start and a finish for work. */
void squad_react_by_hand(squad_soldier *soldiers, size_t count);

#endif
