/* Gathers each input into a column, once for a block however many considerations read it. */
#include "think/block.h"

#include <math.h>

deem_map_value *deem_block_stored(deem_thinker *thinker, const deem_sheet *sheet,
                                  deem_stored_kind kind, uint32_t index) {
    deem_map_value *stored = deem_map_insert(&thinker->columns, thinker->allocator,
                                             (uint64_t)kind << 32 | sheet->producer, index);
    thinker->out_of_memory |= !stored;
    return stored;
}

/* Most boards of one profile hold their keys in one order, so the last place is the best guess. */
static void gather_from_boards(deem_thinker *thinker, uint64_t key, float *column) {
    deem_agent_state *const *minds = thinker->minds;
    size_t count = thinker->count;
    size_t guess = 0;
    thinker->reads_boards = true;
    for (size_t agent = 0; agent < count; agent++) {
        column[agent] = deem_board_raw_near(&minds[agent]->board, key, &guess);
    }
}

static bool list_row_agents(deem_thinker *thinker, deem_sheet *sheet) {
    size_t rows = deem_sheet_rows(thinker, sheet);
    deem_agent *agents = deem_block_take(thinker, rows * sizeof *agents);
    void **users = deem_block_take(thinker, rows * sizeof *users);
    if (!agents || !users) {
        return false;
    }
    deem_agent_state *const *minds = thinker->minds;
    for (size_t agent = 0, row = 0; row < rows; agent++) {
        for (size_t end = sheet->starts[agent + 1]; row < end; row++) {
            agents[row] = minds[agent]->handle;
            users[row] = minds[agent]->user;
        }
    }
    sheet->agents = agents;
    sheet->agent_users = users;
    return true;
}

static void ask_by_column(deem_thinker *thinker, deem_sheet *sheet, const deem_input *input,
                          float *column) {
    size_t rows = deem_sheet_rows(thinker, sheet);
    deem_raw_fill(column, deem_raw_marked(DEEM_RAW_MISSING), rows);
    if (rows == 0 || (!sheet->agents && !list_row_agents(thinker, sheet))) {
        return;
    }
    thinker->frame.table = &sheet->table;
    deem_column_frame whole = {{thinker->world->reasoner, input->user, rows, sheet->agents,
                                sheet->agent_users, sheet->ids},
                               &thinker->frame,
                               0};
    input->read_column(&whole.column, column);
}

static void ask_every_row(deem_thinker *thinker, deem_sheet *sheet, const deem_input *input,
                          float *column) {
    thinker->frame.call.user = input->user;
    if (input->read_column) {
        ask_by_column(thinker, sheet, input, column);
        return;
    }
    for (size_t agent = 0; agent < thinker->count; agent++) {
        for (uint32_t row = sheet->starts[agent]; row < sheet->starts[agent + 1]; row++) {
            column[row] = input->read(&deem_block_frame(thinker, sheet, agent, row)->call);
        }
    }
}

static void fill_agent_rows(const deem_sheet *sheet, size_t agent, float raw, float *column) {
    deem_raw_fill(column + sheet->starts[agent], raw,
                  sheet->starts[agent + 1] - sheet->starts[agent]);
}

static bool depends_on_agent_alone(const deem_model_input *read) {
    return read->kind == DEEM_INPUT_AGENT ||
           (read->kind == DEEM_INPUT_GAME && read->input->per_agent);
}

static float *stored_read(deem_thinker *thinker, deem_sheet *sheet, const deem_model_input *read);

static void fill_read(deem_thinker *thinker, deem_sheet *sheet, const deem_model_input *read,
                      float *column) {
    if (read->costly || read->kind == DEEM_INPUT_CONTEXT) {
        deem_raw_fill(column, deem_raw_marked(read->costly ? DEEM_RAW_UNASKED : DEEM_RAW_MISSING),
                      deem_sheet_rows(thinker, sheet));
    } else if (sheet->producer != 0 && depends_on_agent_alone(read)) {
        const float *of_agents = stored_read(thinker, &thinker->agent_sheet, read);
        for (size_t agent = 0; of_agents && agent < thinker->count; agent++) {
            fill_agent_rows(sheet, agent, of_agents[agent], column);
        }
    } else if (read->kind == DEEM_INPUT_AGENT) {
        gather_from_boards(thinker, read->key, column);
    } else {
        ask_every_row(thinker, sheet, read->input, column);
    }
}

static float *stored_read(deem_thinker *thinker, deem_sheet *sheet, const deem_model_input *read) {
    deem_map_value *stored = deem_block_stored(thinker, sheet, DEEM_STORED_READ, read->index);
    if (!stored || stored->pointer) {
        return stored ? stored->pointer : NULL;
    }
    float *column = deem_block_new_column(thinker, sheet);
    stored->pointer = column;
    if (column) {
        fill_read(thinker, sheet, read, column);
    }
    return thinker->out_of_memory ? NULL : column;
}

/* These depend on the option, and so are stored under it. */
static const float *gather_time(deem_thinker *thinker, const deem_option *option,
                                const deem_model_input *read) {
    const deem_sheet *sheet = thinker->options[option->index].sheet;
    bool since_ended = read->kind == DEEM_INPUT_SINCE_ENDED;
    deem_map_value *stored =
        deem_block_stored(thinker, sheet, DEEM_STORED_TIME, option->index * 2 + since_ended);
    if (!stored || stored->pointer) {
        return stored ? stored->pointer : NULL;
    }
    float *column = deem_block_new_column(thinker, sheet);
    stored->pointer = column;
    for (size_t agent = 0; column && agent < thinker->count; agent++) {
        fill_agent_rows(sheet, agent,
                        since_ended ? deem_time_since_ended(thinker->minds[agent], option) : 0,
                        column);
        uint32_t row = deem_block_running_row(thinker, option, agent);
        if (!since_ended && row != DEEM_NO_ROW) {
            column[row] = deem_seconds_raw(deem_time_running(thinker->minds[agent]));
        }
    }
    return column;
}

const float *deem_block_gather(deem_thinker *thinker, const deem_option *option,
                               const deem_model_input *read) {
    deem_sheet *sheet = thinker->options[option->index].sheet;
    if (read->kind == DEEM_INPUT_RUNNING || read->kind == DEEM_INPUT_SINCE_ENDED) {
        return gather_time(thinker, option, read);
    }
    const deem_context_column *written =
        read->kind == DEEM_INPUT_CONTEXT ? deem_context_table_find(&sheet->table, read->key) : NULL;
    return written ? written->raw : stored_read(thinker, sheet, read);
}

static float costly_raw(deem_thinker *thinker, deem_sheet *sheet, size_t agent, uint32_t row,
                        const deem_model_input *read, bool ask) {
    if (read->input->per_agent) {
        sheet = &thinker->agent_sheet;
        row = (uint32_t)agent;
    }
    float *column = stored_read(thinker, sheet, read);
    if (!column) {
        return NAN;
    }
    if (ask && deem_raw_is(column[row], DEEM_RAW_UNASKED)) {
        float raw = deem_frame_ask(deem_block_frame(thinker, sheet, agent, row), read->input);
        column[row] = deem_raw_is(raw, DEEM_RAW_UNASKED) ? NAN : raw;
    }
    return column[row];
}

float deem_thinker_raw(deem_thinker *thinker, const deem_option *option, size_t agent, uint32_t row,
                       const deem_model_input *read, bool ask) {
    if (read->costly) {
        return costly_raw(thinker, thinker->options[option->index].sheet, agent, row, read, ask);
    }
    const float *column = deem_block_gather(thinker, option, read);
    return column ? column[row] : NAN;
}

static const deem_blueprint *legality_judge(const deem_option *option) {
    return option->blueprint && option->blueprint->callbacks.is_legal
               ? &option->blueprint->callbacks
               : NULL;
}

deem_legality deem_thinker_legality(deem_thinker *thinker, const deem_option *option, size_t agent,
                                    uint32_t row, bool ask) {
    const deem_blueprint *blueprint = legality_judge(option);
    if (!blueprint) {
        return DEEM_LEGALITY_LEGAL;
    }
    deem_option_columns *columns = &thinker->options[option->index];
    if (!columns->legality) {
        size_t rows = deem_sheet_rows(thinker, columns->sheet);
        columns->legality = deem_block_take(thinker, rows);
        if (!columns->legality) {
            return DEEM_LEGALITY_UNASKED;
        }
        memset(columns->legality, DEEM_LEGALITY_UNASKED, rows);
    }
    if (ask && columns->legality[row] == DEEM_LEGALITY_UNASKED) {
        deem_frame *frame = deem_block_frame(thinker, columns->sheet, agent, row);
        frame->call.user = blueprint->user;
        columns->legality[row] =
            blueprint->is_legal(&frame->call) ? DEEM_LEGALITY_LEGAL : DEEM_LEGALITY_ILLEGAL;
    }
    return (deem_legality)columns->legality[row];
}
