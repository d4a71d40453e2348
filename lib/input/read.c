#include "input/read.h"

#include "agent/marks.h"
#include "formula/evaluate.h"

#include <math.h>

/* Of one decision. Any more are found by the next, once these have been logged. */
enum {
    MOST_BAD_INPUTS = 64
};

static float search_board(const deem_blackboard *board, uint64_t key, size_t *guess) {
    const deem_entry *own = deem_board_find(board, key);
    if (own) {
        *guess = (size_t)(own - board->entries);
        return deem_value_raw(&own->value);
    }
    return deem_value_raw(board->parent ? deem_board_read(board->parent, key) : NULL);
}

/* Most boards of one profile hold their keys in one order, so the place where the key was last
   found is the best guess. */
DEEM_ALWAYS_INLINE float read_board(const deem_blackboard *board, uint64_t key, size_t *guess) {
    if (DEEM_LIKELY(*guess < board->used && board->entries[*guess].key == key &&
                    board->entries[*guess].value.type == DEEM_TYPE_FLOAT)) {
        return board->entries[*guess].value.as.number;
    }
    return search_board(board, key, guess);
}

typedef struct subject_reader {
    deem_formula_reader reader; /* first, so that it can be cast back */
    const deem_input_subject *subject;
} subject_reader;

static deem_value read_subject_operand(const deem_formula_reader *reader,
                                       const deem_model_input *input) {
    return deem_input_value(input, ((const subject_reader *)reader)->subject);
}

static deem_value work_out_for(const deem_model_input *input, const deem_input_subject *subject) {
    DEEM_FLOAT_SCOPE;
    subject_reader reader = {{read_subject_operand, subject->random}, subject};
    return deem_formula_evaluate(input->formula, &reader.reader);
}

static DEEM_NOINLINE float work_out_raw(const deem_model_input *input,
                                        const deem_input_subject *subject) {
    deem_value value = work_out_for(input, subject);
    return deem_value_raw(&value);
}

float deem_input_read(const deem_model_input *input, const deem_input_subject *subject) {
    size_t guess = 0;
    switch (input->kind) {
    case DEEM_INPUT_AGENT:
        return read_board(&subject->agent->board, input->key, &guess);
    case DEEM_INPUT_CONTEXT:
        return deem_frame_raw(subject->frame, input->key);
    case DEEM_INPUT_RUNNING:
        return deem_seconds_raw(subject->running_time);
    case DEEM_INPUT_SINCE_ENDED:
        return deem_time_since_ended(subject->agent, subject->option);
    case DEEM_INPUT_ALIVE:
        return deem_seconds_raw(subject->agent->clock);
    case DEEM_INPUT_CURRENT:
        return subject->current ? 1 : 0;
    case DEEM_INPUT_FORMULA:
        return work_out_raw(input, subject);
    case DEEM_INPUT_BEST:
        return subject->frame->lookahead->best(subject->frame->lookahead, input->profile,
                                               subject->agent, subject->frame);
    case DEEM_INPUT_GAME:
        break;
    }
    return deem_frame_ask(subject->frame, input);
}

deem_value deem_input_value(const deem_model_input *input, const deem_input_subject *subject) {
    deem_value spare;
    const deem_value *found = NULL;
    if (input->kind == DEEM_INPUT_AGENT) {
        found = deem_board_read(&subject->agent->board, input->key);
    } else if (input->kind == DEEM_INPUT_CONTEXT) {
        found = deem_frame_value(subject->frame, input->key, &spare);
    } else {
        return input->formula ? work_out_for(input, subject)
                              : deem_value_of_raw(deem_input_read(input, subject));
    }
    return found ? *found : deem_value_of_raw(deem_raw_marked(DEEM_RAW_MISSING));
}

void deem_block_read_lone(deem_block *block, const deem_model_input *const *inputs, size_t count,
                          size_t *guesses, float *raws) {
    deem_input_subject subject = {.agent = block->agents[0],
                                  .frame = deem_block_frame(block, &block->agent_rows, 0, 0)};
    const deem_blackboard *board = &subject.agent->board;
    for (size_t i = 0; i < count; i++) {
        const deem_model_input *input = inputs[i];
        if (DEEM_LIKELY(input->kind == DEEM_INPUT_AGENT)) {
            raws[i] = read_board(board, input->key, &guesses[i]);
        } else if (input->is_operand || input->formula) {
            /* The block keeps these, so that none is asked or worked out twice. */
            raws[i] = deem_block_value(block, NULL, 0, 0, input, false);
        } else if (input->kind == DEEM_INPUT_GAME && !input->named && input->registered->read) {
            subject.frame->call.user = input->registered->user;
            raws[i] = DEEM_CALL_GAME(input->registered->read(&subject.frame->call));
        } else {
            raws[i] = deem_input_read(input, &subject);
        }
    }
}

static bool list_row_agents(deem_block *block, deem_rows *rows) {
    size_t count = deem_block_row_count(block, rows);
    deem_agent *handles = deem_block_take(block, count * sizeof *handles);
    void **users = deem_block_take(block, count * sizeof *users);
    if (!handles || !users) {
        return false;
    }
    deem_agent_state *const *agents = block->agents;
    for (size_t who = 0, row = 0; row < count; who++) {
        for (size_t end = rows->starts[who + 1]; row < end; row++) {
            handles[row] = agents[who]->handle;
            users[row] = agents[who]->user;
        }
    }
    rows->agents = handles;
    rows->agent_users = users;
    return true;
}

/* These two run in the game's floating-point mode, so they only move floats. */
static DEEM_NOINLINE void ask_agent_by_agent(deem_block *block, float (*read)(const deem_call *),
                                             float *column) {
    deem_call *call = &block->frame.call;
    call->context_id = 0;
    block->frame.row = 0;
    for (deem_agent_state *const *agent = block->agents, *const *end = agent + block->count;
         agent < end; agent++) {
        call->agent = (*agent)->handle;
        call->agent_user = (*agent)->user;
        *column++ = read(call);
    }
}

static DEEM_NOINLINE void ask_row_by_row(deem_block *block, const deem_rows *rows,
                                         float (*read)(const deem_call *), float *column) {
    deem_frame *frame = &block->frame;
    const uint64_t *ids = rows->ids;
    for (size_t who = 0, row = 0, count = block->count; who < count; who++) {
        frame->call.agent = block->agents[who]->handle;
        frame->call.agent_user = block->agents[who]->user;
        for (size_t end = rows->starts[who + 1]; row < end; row++) {
            frame->call.context_id = ids[row];
            frame->row = (uint32_t)row;
            column[row] = read(&frame->call);
        }
    }
}

static void ask_every_row(deem_block *block, deem_rows *rows, const deem_input *input,
                          float *column) {
    size_t count = deem_block_row_count(block, rows);
    deem_frame *frame = &block->frame;
    frame->option = rows->option;
    frame->call.user = input->user;
    frame->table = &rows->table;
    if (input->read && rows->producer == 0) {
        DEEM_CALL_GAME(ask_agent_by_agent(block, input->read, column));
        return;
    }
    if (input->read) {
        DEEM_CALL_GAME(ask_row_by_row(block, rows, input->read, column));
        return;
    }
    deem_raw_fill(column, deem_raw_marked(DEEM_RAW_MISSING), count);
    if (count > 0 && (rows->agents || list_row_agents(block, rows))) {
        deem_column whole = {block->world->reasoner, input->user,       count,
                             rows->agents,           rows->agent_users, rows->ids};
        DEEM_CALL_GAME(input->read_column(&(deem_column_frame){whole, frame, 0}.column, column));
    }
}

static void read_game_column(deem_block *block, deem_rows *rows, const deem_model_input *input,
                             float *column) {
    deem_input_args args;
    block->frame.args = deem_input_args_over(&args, input, NULL);
    ask_every_row(block, rows, input->registered, column);
    block->frame.args = NULL;
}

/* Each has one value for an agent's running candidate, and one for all the others. */
static void read_time_column(deem_block *block, const deem_option *option,
                             const deem_model_input *input, float *column) {
    for (size_t who = 0; who < block->count; who++) {
        deem_input_subject subject = {
            .agent = block->agents[who], .option = option, .frame = &block->frame};
        deem_block_spread(block, deem_block_rows(block, option), who,
                          deem_input_read(input, &subject), column);
        uint32_t row = option ? deem_block_running_row(block, option, who) : DEEM_NO_ROW;
        if (row != DEEM_NO_ROW) {
            subject.running_time =
                deem_instance_seconds(subject.agent, deem_block_decider(block, who)->running);
            column[row] = deem_input_read(input, &subject);
        }
    }
}

static void read_current_column(const deem_block *block, const deem_option *option, float *column) {
    const deem_rows *rows = deem_block_rows(block, option);
    deem_raw_fill(column, 0, deem_block_row_count(block, rows));
    for (size_t who = 0; who < block->count; who++) {
        const deem_decider *decider = deem_block_decider(block, who);
        uint32_t running = deem_block_running_row(block, option, who);
        if (running != DEEM_NO_ROW) {
            column[running] = 1;
        }
        bool has_past = decider->succeeded || decider->has_suspended;
        for (uint32_t row = rows->starts[who]; has_past && row < rows->starts[who + 1]; row++) {
            if (deem_decider_is_current(decider, block->agents[who]->clock, option,
                                        rows->ids[row])) {
                column[row] = 1;
            }
        }
    }
}

static void read_board_column(deem_block *block, uint64_t key, float *column) {
    deem_agent_state *const *agents = block->agents;
    size_t guess = 0;
    block->prefetch.boards = true;
    for (size_t who = 0, count = block->count; who < count; who++) {
        column[who] = read_board(&agents[who]->board, key, &guess);
    }
}

static void read_own_column(deem_block *block, const deem_option *option, deem_rows *rows,
                            const deem_model_input *input, float *column) {
    switch (input->kind) {
    case DEEM_INPUT_AGENT:
        read_board_column(block, input->key, column);
        break;
    case DEEM_INPUT_GAME:
        read_game_column(block, rows, input, column);
        break;
    case DEEM_INPUT_FORMULA:
        deem_block_work_out(block, option, input, column);
        break;
    case DEEM_INPUT_RUNNING:
    case DEEM_INPUT_SINCE_ENDED:
    case DEEM_INPUT_ALIVE:
        read_time_column(block, option, input, column);
        break;
    case DEEM_INPUT_CURRENT:
        read_current_column(block, option, column);
        break;
    case DEEM_INPUT_CONTEXT:
    case DEEM_INPUT_BEST:
        break;
    }
}

float *deem_block_read_column(deem_block *block, const deem_option *option,
                              const deem_model_input *input) {
    deem_rows *rows = option ? block->options[option->index].rows : &block->agent_rows;
    if (input->kind == DEEM_INPUT_CONTEXT) {
        return deem_block_context_column(block, rows, input->key);
    }
    float *column = deem_block_new_column(block, rows);
    if (!column) {
        return NULL;
    }
    if (input->costly) {
        deem_raw_fill(column, deem_raw_marked(DEEM_RAW_UNASKED), deem_block_row_count(block, rows));
    } else if (input->scope == DEEM_SCOPE_AGENT && rows != &block->agent_rows) {
        const float *by_agent = deem_block_column(block, NULL, input);
        if (by_agent) {
            block->world->kernels->spread(by_agent, rows->starts, column, block->count);
        }
    } else {
        read_own_column(block, option, rows, input, column);
    }
    return block->out_of_memory ? NULL : column;
}

float deem_block_value(deem_block *block, const deem_option *option, size_t who, uint32_t row,
                       const deem_model_input *input, bool ask) {
    if (input->scope == DEEM_SCOPE_AGENT) {
        option = NULL;
        row = (uint32_t)who;
    }
    float *column = deem_block_column(block, option, input);
    if (!column) {
        return NAN;
    }
    if (!input->costly || !deem_raw_is(column[row], DEEM_RAW_UNASKED)) {
        return column[row];
    }
    if (input->formula) {
        /* What it needs may be cheap in this row, or may have been asked for another's sake. */
        deem_value value = deem_block_typed_value(block, option, who, row, input, ask);
        column[row] = deem_value_raw(&value);
    } else if (ask) {
        deem_input_subject subject = {
            .agent = block->agents[who],
            .option = option,
            .frame = deem_block_frame(block, deem_block_rows(block, option), who, row)};
        float raw = deem_input_read(input, &subject);
        column[row] = deem_raw_is(raw, DEEM_RAW_UNASKED) ? NAN : raw;
    }
    return column[row];
}

void deem_block_note_bad_input(deem_block *block, size_t who, const deem_option *option,
                               const deem_model_input *input, float raw) {
    if (deem_bad_input_is_logged(block->world, option, input)) {
        return;
    }
    deem_bad_input **end = &deem_block_problems(block, who)->bad_inputs;
    for (size_t count = 1; *end; end = &(*end)->next, count++) {
        if (count == MOST_BAD_INPUTS || ((*end)->option == option && (*end)->input == input)) {
            return;
        }
    }
    *end = deem_block_take(block, sizeof **end);
    if (*end) {
        **end = (deem_bad_input){option, input, raw, NULL};
    }
}
