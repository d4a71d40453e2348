/* A block: agents of one profile who think together. Their contexts lie end to end in rows, so that
   one vector loop serves them all. Within a block, an agent is named by its index, `who`. */
#ifndef DEEM_INPUT_BLOCK_H
#define DEEM_INPUT_BLOCK_H

#include "agent/agent.h"
#include "base/hash.h"
#include "input/context_table.h"
#include "input/frame.h"

/* A block is full at this many agents or, soon after, this many contexts of one producer. Its
   columns then stay in the nearest caches. */
enum {
    DEEM_BLOCK_AGENTS = 256,
    DEEM_BLOCK_ROWS = 768,
    DEEM_SPARING_AGENTS = 64 /* the most in a block that may leave producers out */
};

#define DEEM_NO_ROW UINT32_MAX

/* The contexts of one producer. Producer 0 stands for none, and has one empty row for each
   agent. */
typedef struct deem_rows {
    uint32_t producer;
    const deem_option *first_option; /* of the block's profile that has this producer */
    struct deem_rows *next;          /* of the producer that is called after it */
    const deem_option *option;       /* one whose `args` lie beneath them, or NULL */
    /* Agent i has the rows from starts[i] up to starts[i + 1]. */
    uint32_t starts[DEEM_BLOCK_AGENTS + 1];
    const uint64_t *ids;
    uint64_t unwanted; /* a bit for each agent for whom the producer need not be called */
    /* For an option with `commit`, by agent: the first row that its producer did not write, and
       that stands for an instance instead. Else NULL. */
    uint32_t *kept_starts;
    /* Each row's agent, once an input with `read_column` has needed them. */
    const deem_agent *agents;
    void *const *agent_users;
    /* Columns in which one option after another works out its factors; each NULL until needed. */
    float *factor_rooms[DEEM_MOST_FACTORS + 1];
    deem_context_table table;
} deem_rows;

/* The candidates of one option: one for each row. */
typedef struct deem_option_rows {
    deem_rows *rows;
    /* With weight and bonus, and 0 where not eligible. For a costly option, an upper bound. */
    float *scores;
    /* In a block that spares, a bit for each agent for whom it could win. The scores of the others
       mean nothing. */
    uint64_t could_win;
    uint8_t *legality; /* of deem_legality; NULL until one is asked */
} deem_option_rows;

/* An input that made a candidate unsound. Workers never log, so these travel to act. */
typedef struct deem_bad_input {
    const deem_option *option;
    const deem_model_input *input;
    float raw;
    struct deem_bad_input *next;
} deem_bad_input;

/* Why an agent could not decide. */
typedef struct deem_decision_error {
    deem_result error;
    const char *text;      /* static, or in the same memory as this struct */
    const char *blueprint; /* whose producer it concerns, or NULL */
} deem_decision_error;

/* What has gone wrong for one agent of a block. */
typedef struct deem_agent_problems {
    deem_bad_input *bad_inputs;
    deem_decision_error error;
} deem_agent_problems;

/* What all blocks of a reasoner share, and only read. */
typedef struct deem_world {
    deem_reasoner *reasoner; /* only to pass on in calls */
    const deem_model *model;
    const deem_kernels *kernels;
    const deem_map *claims;
    const deem_map *logged; /* holds (an option's address, deem_input_hash()) for each bad input */
    double dt;
    const struct deem_observer *observer; /* NULL unless a trace is on */
} deem_world;

/* A column that the block has worked out, kept for whatever needs it next. */
typedef struct deem_stored_column {
    uint64_t key;
    uint64_t block; /* the number of the block that stored it; for any other the entry is free */
    float *column;
} deem_stored_column;

/* How far the memory of the agents who come after this block has been fetched. */
typedef struct deem_prefetch {
    size_t waiting;                    /* agents after the block's own, in its `agents` */
    deem_agent_state *const *expected; /* and those who are likely to come after them */
    size_t expected_count;
    size_t expected_fetched;
    size_t next_fetched; /* of the next block */
    size_t share;        /* agents to fetch for each step that is scored; 0 if none come next */
    bool boards;         /* this block has read some */
    bool instances;      /* this block has looked for running contexts */
} deem_prefetch;

typedef struct deem_block {
    const deem_world *world;
    const deem_allocator *allocator;
    const deem_profile *profile;
    deem_agent_state *const *agents;
    size_t count;
    deem_decider *decider; /* that decides for its one agent, or NULL for the agents' own */
    deem_option_rows *options;
    /* Each agent's highest score in each option: those of option i begin at i * peak_stride. An
       option with no contexts keeps its `scores` there, and any other keeps its head there until it
       is scored. A score that is lowered later leaves its peak as it was. */
    float *peaks;
    size_t peak_stride;
    bool out_of_memory;
    bool has_problems;     /* without it, `problems` means nothing */
    bool has_past_bonuses; /* some agent has just succeeded, or has suspended something */
    bool spares;           /* it leaves out the candidates that cannot win */

    deem_frame frame;
    deem_arena scratch; /* lasts until the next block */
    uint64_t number;    /* counts the blocks */
    deem_stored_column *stored;
    size_t stored_count;
    size_t stored_capacity;
    deem_array producers;      /* of deem_rows *, by producer */
    deem_rows *first_produced; /* of those that the profile has */
    deem_prefetch prefetch;

    /* Each agent's running candidate, if it was produced again; else NULL and DEEM_NO_ROW. */
    const deem_option *running_options[DEEM_BLOCK_AGENTS];
    uint32_t running_rows[DEEM_BLOCK_AGENTS];
    uint64_t zero_ids[DEEM_BLOCK_AGENTS + DEEM_LANES];
    deem_agent_problems problems[DEEM_BLOCK_AGENTS];
    deem_rows agent_rows; /* those of producer 0 */
} deem_block;

/* The block must be zeroed. It then serves for one group of agents after another. */
void deem_block_init(deem_block *block, const deem_allocator *allocator, const deem_world *world);
void deem_block_free(deem_block *block);

/* Where a profile's contexts come from. */
typedef struct deem_production {
    const deem_option **producers; /* the first option of each distinct producer */
    uint32_t producer_count;
    uint16_t *with_contexts; /* the index of each option that has one */
    uint32_t with_contexts_count;
    bool has_bare_args; /* some option has args but no producer */
} deem_production;

/* Empties the block, and gives it the first `count` of these agents, at least one. */
void deem_block_begin(deem_block *block, const deem_profile *profile, const deem_production *plan,
                      deem_agent_state *const *agents, size_t count);

/* Calls the producers. If the rows fill up, the later agents are dropped from the block. */
void deem_block_produce(deem_block *block);

/* Finds the running candidates. Until the block is `produced`, those with a producer have no row.
 */
void deem_block_find_running(deem_block *block, bool produced);

/* Starts to fetch one share of the memory that later blocks will read. */
void deem_block_prefetch(deem_block *block);

/* The raw input context.KEY in each of the rows, from their contexts or from what lies beneath. */
float *deem_block_context_column(deem_block *block, const deem_rows *rows, uint64_t key);

deem_agent_problems *deem_block_problems(deem_block *block, size_t who);

/* Makes a copy of the error, with its text, the agent's, unless that has one already. */
void deem_block_fail(deem_block *block, size_t who, deem_decision_error error);

static inline deem_decider *deem_block_decider_of(const deem_block *block,
                                                  deem_agent_state *agent) {
    return block->decider ? block->decider : &agent->decider;
}

static inline deem_decider *deem_block_decider(const deem_block *block, size_t who) {
    return deem_block_decider_of(block, block->agents[who]);
}

static inline uint32_t deem_block_row_count(const deem_block *block, const deem_rows *rows) {
    return rows->starts[block->count];
}

/* A bit for each agent of a block that spares. */
static inline uint64_t deem_block_everyone(const deem_block *block) {
    return block->count < DEEM_SPARING_AGENTS ? (UINT64_C(1) << block->count) - 1 : UINT64_MAX;
}

/* The row of the running candidate, if it is this option's; else DEEM_NO_ROW. */
static inline uint32_t deem_block_running_row(const deem_block *block, const deem_option *option,
                                              size_t who) {
    return block->running_options[who] == option ? block->running_rows[who] : DEEM_NO_ROW;
}

/* The agent's instance of a row's candidate, whether running or suspended, or NULL. */
static inline const deem_instance *
deem_block_instance(const deem_block *block, const deem_option *option, size_t who, uint32_t row) {
    return deem_decider_find_instance(deem_block_decider(block, who), block->agents[who]->clock,
                                      option, block->options[option->index].rows->ids[row]);
}

/* The agent's last row with this id, or DEEM_NO_ROW. */
static inline uint32_t deem_rows_find(const deem_rows *rows, size_t who, uint64_t id) {
    size_t found = DEEM_NO_ROW;
    /* There is no early exit, because a processor could not predict its place. */
    DEEM_UNROLL_LANES
    for (size_t row = rows->starts[who]; row < rows->starts[who + 1]; row++) {
        found = rows->ids[row] == id ? row : found;
    }
    return (uint32_t)found;
}

/* Points the block's frame at an agent, and leaves the rest of it as it is. */
static inline void deem_block_frame_agent(deem_block *block, size_t who) {
    block->frame.call.agent = block->agents[who]->handle;
    block->frame.call.agent_user = block->agents[who]->user;
}

/* Points the block's frame at one row, for a callback. */
static inline deem_frame *deem_block_frame(deem_block *block, const deem_rows *rows, size_t who,
                                           uint32_t row) {
    deem_frame *frame = &block->frame;
    deem_block_frame_agent(block, who);
    frame->call.context_id = rows->ids[row];
    frame->table = &rows->table;
    frame->row = row;
    frame->option = rows->option;
    return frame;
}

/* A frame for a callback about one of an agent's instances. */
static inline deem_frame deem_block_instance_frame(deem_block *block, size_t who,
                                                   deem_instance *instance) {
    deem_frame frame = *deem_block_frame(block, &block->agent_rows, who, 0);
    frame.call.context_id = instance->context_id;
    frame.parameters = &instance->parameters;
    frame.option = instance->option;
    return frame;
}

/* Whatever takes a block and returns a pointer returns NULL if memory is short, and sets
   `out_of_memory`. */
static inline void *deem_block_take(deem_block *block, size_t bytes) {
    void *taken = deem_arena_take(&block->scratch, bytes);
    block->out_of_memory |= !taken;
    return taken;
}

/* Gives an agent's value to each of its rows, in a column that the block has taken. It overruns, so
   go from the first agent to the last. */
static inline void deem_block_spread(const deem_block *block, const deem_rows *rows, size_t who,
                                     float raw, float *column) {
    block->world->kernels->spread(&raw, rows->starts + who, column, 1);
}

/* With room for the kernels to overrun, and aligned so that no vector straddles two cache lines. */
static inline float *deem_block_take_floats(deem_block *block, size_t count) {
    size_t vector = DEEM_LANES * sizeof(float);
    float *taken = deem_block_take(block, (count + DEEM_SPREAD_ROWS) * sizeof(float) + vector);
    return taken ? taken + (vector - (uintptr_t)taken % vector) % vector / sizeof(float) : NULL;
}

static inline float *deem_block_new_column(deem_block *block, const deem_rows *rows) {
    return deem_block_take_floats(block, deem_block_row_count(block, rows));
}

static inline void deem_block_make_peaks(deem_block *block) {
    block->peak_stride =
        block->count == 1 ? 1 : (block->count + DEEM_LANES - 1) / DEEM_LANES * DEEM_LANES;
    block->peaks = deem_block_take_floats(block, block->profile->option_count * block->peak_stride);
}

static inline float *deem_block_peaks(const deem_block *block, uint32_t option) {
    return block->peaks + option * block->peak_stride;
}

typedef enum deem_stored_kind {
    DEEM_STORED_INPUT,
    DEEM_STORED_CONSIDERATION
} deem_stored_kind;

/* Names the column of an input or a consideration, by its index. Options with one producer share
   the column, unless its values depend on the option, as those of a time input do. */
static inline uint64_t deem_stored_key(deem_stored_kind kind, uint32_t index,
                                       const deem_option *option, bool depends_on_option) {
    uint64_t owner = 0;
    if (option) {
        bool is_its_own = depends_on_option || deem_option_has_bare_args(option);
        owner = is_its_own ? (uint64_t)option->index * 2 + 1 : (uint64_t)option->producer * 2;
    }
    return (owner * 2 + kind) << 32 | index;
}

/* The entry that has this key, or else the free one that would take it. */
static inline deem_stored_column *deem_block_stored_entry(const deem_block *block, uint64_t key) {
    size_t place = (size_t)(key * DEEM_GOLDEN_RATIO >> 32);
    for (;; place++) {
        deem_stored_column *entry = &block->stored[place & (block->stored_capacity - 1)];
        if (entry->block != block->number || entry->key == key) {
            return entry;
        }
    }
}

/* NULL if none is stored. */
static inline float *deem_block_stored(const deem_block *block, uint64_t key) {
    const deem_stored_column *entry = deem_block_stored_entry(block, key);
    return entry->block == block->number ? entry->column : NULL;
}

/* Stores a column under a key that has none, and returns it. The column may be NULL. */
float *deem_block_store(deem_block *block, uint64_t key, float *column);

#endif
