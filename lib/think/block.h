/* The inside of a thinker, and the stages that a block of agents goes through. */
#ifndef DEEM_THINK_BLOCK_H
#define DEEM_THINK_BLOCK_H

#include "think/plan.h"
#include "think/think.h"

/* A block is full at this many agents or, soon after, this many contexts of one producer. Its
   columns then stay in the first-level cache. */
enum {
    DEEM_BLOCK_AGENTS = 256,
    DEEM_BLOCK_ROWS = 512
};

#define DEEM_NO_ROW UINT32_MAX

/* The rows of one producer. Sheet 0 serves options with none: one empty row for each agent. */
typedef struct deem_sheet {
    uint32_t producer;
    uint32_t
        starts[DEEM_BLOCK_AGENTS + 1]; /* agent i has the rows from starts[i] to starts[i + 1] */
    const uint64_t *ids;
    /* Each row's agent, once a column input has needed them. */
    const deem_agent *agents;
    void *const *agent_users;
    deem_context_table table;
} deem_sheet;

typedef struct deem_option_columns {
    deem_sheet *sheet;
    /* With weight and bonus, and 0 where not eligible. For a costly option, an upper bound. */
    float *scores;
    uint8_t *legality; /* of deem_legality; NULL until one is asked */
} deem_option_columns;

/* What few agents have; valid only while the thinker's `has_notes` is set. */
typedef struct deem_agent_notes {
    deem_bad_input *bad_inputs;
    deem_decision_error error;
} deem_agent_notes;

struct deem_thinker {
    const deem_world *world;
    const deem_allocator *allocator;
    const deem_profile *profile;
    deem_agent_state *const *minds;
    size_t count;
    const deem_refusals *refusals;
    deem_option_columns *options;
    const float *lone_scores; /* by option, if the bank scored them all */
    bool out_of_memory;
    bool has_notes;
    bool reads_boards; /* this block has */
    bool has_pasts;    /* some agent has just succeeded, has failed, or has suspended something */

    deem_frame frame;
    deem_arena scratch; /* lasts for one block */
    deem_arena kept;    /* lasts for one tick */
    deem_map columns;   /* reads and shared considerations that this block has worked out */
    deem_array sheets;  /* of deem_sheet *, by producer */
    deem_array queue;   /* of deem_contender: one agent's, as a heap */
    deem_array listed;  /* of deem_contender: those that `weighted` draws from */
    deem_agent_state *opened;

    size_t waiting;                    /* minds after the block's, in `minds` */
    deem_agent_state *const *expected; /* and those that are likely to come after them */
    size_t expected_count;
    size_t expected_fetched;
    size_t next_fetched; /* of the next block */
    size_t fetch_share;  /* agents to fetch for each consideration scored; 0 if none come next */

    /* Each agent's running candidate, if it was produced again; else NULL and DEEM_NO_ROW. */
    const deem_option *running_options[DEEM_BLOCK_AGENTS];
    uint32_t running_rows[DEEM_BLOCK_AGENTS];
    float leader_scores[DEEM_BLOCK_AGENTS];
    float leader_ranks[DEEM_BLOCK_AGENTS];
    float leader_options[DEEM_BLOCK_AGENTS];
    uint64_t zero_ids[DEEM_BLOCK_AGENTS + DEEM_LANES];
    size_t lone_guesses[DEEM_LONE_OPERANDS];
    deem_agent_notes notes[DEEM_BLOCK_AGENTS];
    deem_sheet agent_sheet;
};

static inline uint32_t deem_sheet_rows(const deem_thinker *thinker, const deem_sheet *sheet) {
    return sheet->starts[thinker->count];
}

/* An agent's instances may belong to another profile than the one that a query asks about. */
static inline bool deem_block_has_option(const deem_thinker *thinker, const deem_option *option) {
    return option && option->index < thinker->profile->option_count &&
           &thinker->profile->options[option->index] == option;
}

/* The row of the running candidate, if it is this option's; else DEEM_NO_ROW. */
static inline uint32_t deem_block_running_row(const deem_thinker *thinker,
                                              const deem_option *option, size_t agent) {
    return thinker->running_options[agent] == option ? thinker->running_rows[agent] : DEEM_NO_ROW;
}

/* Each function that returns a pointer returns NULL if memory is short, and sets
   `out_of_memory`. */
static inline void *deem_block_take(deem_thinker *thinker, size_t bytes) {
    void *taken = deem_arena_take(&thinker->scratch, bytes);
    thinker->out_of_memory |= !taken;
    return taken;
}

/* Room for a value in each row, and for the kernels to overrun. It is aligned so that no vector
   straddles two cache lines. */
static inline float *deem_block_new_column(deem_thinker *thinker, const deem_sheet *sheet) {
    size_t vector = DEEM_LANES * sizeof(float);
    float *taken =
        deem_block_take(thinker, deem_sheet_rows(thinker, sheet) * sizeof(float) + 2 * vector);
    return taken ? taken + (vector - (uintptr_t)taken % vector) % vector / sizeof(float) : NULL;
}

/* Points the thinker's frame at one row. */
static inline deem_frame *deem_block_frame(deem_thinker *thinker, const deem_sheet *sheet,
                                           size_t agent, uint32_t row) {
    deem_frame *frame = &thinker->frame;
    frame->call.agent = thinker->minds[agent]->handle;
    frame->call.agent_user = thinker->minds[agent]->user;
    frame->call.context_id = sheet->ids[row];
    frame->table = &sheet->table;
    frame->row = row;
    return frame;
}

static inline float deem_operand_apply(const deem_operand *operand, float raw) {
    return operand->has_default && deem_raw_is(raw, DEEM_RAW_MISSING) ? operand->fallback : raw;
}

/* An agent's key as a raw input. `guess` is where its board may hold it, and learns where it
   does. */
static inline float deem_board_raw_near(const deem_blackboard *board, uint64_t key, size_t *guess) {
    if (*guess < board->used && board->entries[*guess].key == key &&
        board->entries[*guess].value.type == DEEM_TYPE_FLOAT) {
        return board->entries[*guess].value.as.number;
    }
    const deem_entry *own = deem_board_find(board, key);
    if (own) {
        *guess = (size_t)(own - board->entries);
        return deem_value_raw(&own->value);
    }
    return deem_value_raw(board->parent ? deem_board_read(board->parent, key) : NULL);
}

deem_agent_notes *deem_block_notes(deem_thinker *thinker, size_t agent);

static inline uint32_t deem_block_find_row(const deem_thinker *thinker, const deem_option *option,
                                           size_t agent, uint64_t id) {
    const deem_sheet *sheet = thinker->options[option->index].sheet;
    if (option->producer == 0) {
        return id == 0 ? (uint32_t)agent : DEEM_NO_ROW;
    }
    size_t found = DEEM_NO_ROW;
    /* No early exit, whose place a processor could not predict. */
    DEEM_UNROLL_LANES
    for (size_t row = sheet->starts[agent]; row < sheet->starts[agent + 1]; row++) {
        found = sheet->ids[row] == id ? row : found;
    }
    return (uint32_t)found;
}

/* produce.c: makes a block of the first of these minds, at least one, and fills its sheets. */
void deem_block_produce(deem_thinker *thinker, deem_agent_state *const *minds, size_t count);

/* ahead.c: starts fetching one share of what later blocks will read. */
void deem_block_fetch_ahead(deem_thinker *thinker);

/* gather.c: a read in each row of an option, before any default. Not for costly reads. */
const float *deem_block_gather(deem_thinker *thinker, const deem_option *option,
                               const deem_model_input *read);

/* The column that the block has stored for a read or a consideration, by its index; it starts as
   NULL. The place is good until the next call. */
typedef enum deem_stored_kind {
    DEEM_STORED_READ,
    DEEM_STORED_TIME,
    DEEM_STORED_CONSIDERATION
} deem_stored_kind;
deem_map_value *deem_block_stored(deem_thinker *thinker, const deem_sheet *sheet,
                                  deem_stored_kind kind, uint32_t index);

/* score.c: fills in one option's scores, with its weight. */
void deem_block_score(deem_thinker *thinker, const deem_option *option);

/* lone.c: the same for each option in the bank that has sound inputs, in a block of one agent.
   Returns whether that was every option. */
bool deem_block_score_bank(deem_thinker *thinker);

/* complain.c: notes each unsound input of the option that the log has not heard of. */
void deem_block_complain(deem_thinker *thinker, const deem_option *option);
void deem_block_add_complaint(deem_thinker *thinker, size_t agent, const deem_option *option,
                              const deem_model_input *read, float raw);

/* adjust.c: applies each agent's bonuses, and zeroes what rests or was refused. */
void deem_block_adjust(deem_thinker *thinker);

/* bound.c: a costly candidate's score, or its upper bound from what has been asked so far, and then
   `unasked` receives the read to ask next. */
float deem_block_bound(deem_thinker *thinker, size_t agent, const deem_contender *contender,
                       const deem_model_input **unasked);

/* The most that a group can score, given its combination of its members' upper bounds. */
float deem_group_bound(const deem_consideration *group, float combined, bool nested);

/* queue.c: one agent's candidates, best first, with what is costly asked as late as possible. */
void deem_queue_fill(deem_thinker *thinker, size_t agent, int64_t least_rank);
bool deem_block_admits(deem_thinker *thinker, size_t agent, const deem_contender *contender);

/* The next eligible candidate. Given `best`, it stops at the end of what `weighted` would list. */
bool deem_queue_next(deem_thinker *thinker, size_t agent, const deem_contender *best, size_t listed,
                     deem_contender *next);

/* select.c: leaves each mind its decision. */
void deem_block_select(deem_thinker *thinker);

/* keep.c: copies what act needs out of the block. `winner` is NULL for none. */
void deem_block_keep(deem_thinker *thinker, size_t agent, const deem_contender *winner, bool stays);

/* If the agent or its block has met with a mishap, leaves that as its decision. */
bool deem_block_keep_mishap(deem_thinker *thinker, size_t agent);

#endif
