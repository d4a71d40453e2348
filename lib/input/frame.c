/* How a callback reads its parameters, and how the game's inputs are asked. */
#include "input/frame.h"

#include "input/context_table.h"

static const deem_value *find_in_args(const deem_args *args, uint64_t key) {
    for (; args; args = args->outer) {
        for (uint32_t i = 0; i < args->count && args->entries[i].key <= key; i++) {
            if (args->entries[i].key == key) {
                return &args->entries[i].value;
            }
        }
    }
    return NULL;
}

/* Here and below, a value that is not stored as one is built in `spare`. */
static inline const deem_value *find_argument(const deem_args *args, uint64_t key, deem_type wanted,
                                              deem_value *spare) {
    const deem_value *arg = find_in_args(args, key);
    if (arg && arg->type == DEEM_TYPE_INT && wanted == DEEM_TYPE_FLOAT) {
        *spare =
            (deem_value){.as.number = deem_int_to_float(arg->as.integer), .type = DEEM_TYPE_FLOAT};
        return spare;
    }
    if (arg && arg->type == DEEM_TYPE_INT && wanted == DEEM_TYPE_ID && arg->as.integer >= 0) {
        *spare = (deem_value){.as.id = (uint64_t)arg->as.integer, .type = DEEM_TYPE_ID};
        return spare;
    }
    return arg;
}

static const deem_value *find_parameter(const deem_frame *frame, uint64_t key, deem_type wanted,
                                        deem_value *spare) {
    for (; frame; frame = frame->outer) {
        const deem_value *value = find_argument(frame->args, key, wanted, spare);
        if (!value && frame->table &&
            deem_context_table_get(frame->table, frame->row, key, spare)) {
            return spare;
        }
        value = value ? value : deem_board_read(frame->parameters, key);
        if (!value && frame->option) {
            deem_args beneath = {frame->option->args, frame->option->arg_count, NULL};
            value = find_argument(&beneath, key, wanted, spare);
        }
        if (value) {
            return value;
        }
    }
    return NULL;
}

const deem_value *deem_frame_value(const deem_frame *frame, uint64_t key, deem_value *spare) {
    return find_parameter(frame, key, DEEM_TYPE_NONE, spare);
}

float deem_frame_raw(const deem_frame *frame, uint64_t key) {
    deem_value spare;
    return deem_value_raw(find_parameter(frame, key, DEEM_TYPE_FLOAT, &spare));
}

static deem_result get_parameter(const deem_call *call, deem_key key, deem_type type, void *to,
                                 size_t *size) {
    if (!call || !to) {
        return DEEM_ERROR_ARGUMENT;
    }
    deem_value spare;
    return deem_value_unwrap(find_parameter((const deem_frame *)call, key.hash, type, &spare), type,
                             to, size);
}

deem_result deem_call_get_bool(const deem_call *call, deem_key key, bool *value) {
    return get_parameter(call, key, DEEM_TYPE_BOOL, value, NULL);
}

deem_result deem_call_get_int(const deem_call *call, deem_key key, int64_t *value) {
    return get_parameter(call, key, DEEM_TYPE_INT, value, NULL);
}

deem_result deem_call_get_float(const deem_call *call, deem_key key, float *value) {
    return get_parameter(call, key, DEEM_TYPE_FLOAT, value, NULL);
}

deem_result deem_call_get_id(const deem_call *call, deem_key key, uint64_t *value) {
    return get_parameter(call, key, DEEM_TYPE_ID, value, NULL);
}

deem_result deem_call_get_vec3(const deem_call *call, deem_key key, deem_vec3 *value) {
    return get_parameter(call, key, DEEM_TYPE_VEC3, value, NULL);
}

deem_result deem_call_get_string(const deem_call *call, deem_key key, const char **value) {
    return get_parameter(call, key, DEEM_TYPE_STRING, value, NULL);
}

deem_result deem_call_get_bytes(const deem_call *call, deem_key key, const void **value,
                                size_t *size) {
    return size ? get_parameter(call, key, DEEM_TYPE_BYTES, value, size) : DEEM_ERROR_ARGUMENT;
}

deem_result deem_call_get_pointer(const deem_call *call, deem_key key, void **value) {
    return get_parameter(call, key, DEEM_TYPE_POINTER, value, NULL);
}

deem_type deem_call_type(const deem_call *call, deem_key key) {
    deem_value spare;
    const deem_value *value = deem_frame_value((const deem_frame *)call, key.hash, &spare);
    return value ? (deem_type)value->type : DEEM_TYPE_NONE;
}

typedef struct key_list {
    deem_key *keys;
    size_t capacity;
    size_t count; /* past the capacity, it counts repeats too */
} key_list;

static void list_key(key_list *list, uint64_t key) {
    for (size_t i = 0; i < list->count && i < list->capacity; i++) {
        if (list->keys[i].hash == key) {
            return;
        }
    }
    if (list->count < list->capacity) {
        list->keys[list->count].hash = key;
    }
    list->count++;
}

static void list_keys_of_entries(key_list *list, const deem_entry *entries, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (entries[i].value.type != DEEM_TYPE_NONE) {
            list_key(list, entries[i].key);
        }
    }
}

size_t deem_call_keys(const deem_call *call, deem_key *keys, size_t capacity) {
    key_list list = {keys, keys ? capacity : 0, 0};
    for (const deem_frame *frame = (const deem_frame *)call; frame; frame = frame->outer) {
        for (const deem_args *args = frame->args; args; args = args->outer) {
            list_keys_of_entries(&list, args->entries, args->count);
        }
        deem_entry entry;
        for (size_t cursor = 0;
             frame->table && deem_context_table_next(frame->table, frame->row, &cursor, &entry);) {
            list_key(&list, entry.key);
        }
        for (const deem_blackboard *board = frame->parameters; board; board = board->parent) {
            list_keys_of_entries(&list, board->entries, board->used);
        }
        if (frame->option) {
            list_keys_of_entries(&list, frame->option->args, frame->option->arg_count);
        }
    }
    return list.count;
}

const char *deem_call_option(const deem_call *call) {
    const deem_frame *frame = (const deem_frame *)call;
    return frame && frame->parameters && frame->option ? frame->option->name : NULL;
}

deem_blackboard *deem_call_parameters(const deem_call *call) {
    deem_blackboard *parameters = call ? ((const deem_frame *)call)->parameters : NULL;
    return parameters && !parameters->store->frozen ? parameters : NULL;
}

const deem_call *deem_call_outer(const deem_call *call) {
    const deem_frame *outer = call ? ((const deem_frame *)call)->outer : NULL;
    return outer ? &outer->call : NULL;
}

float deem_input_missing(void) {
    return deem_raw_marked(DEEM_RAW_MISSING);
}

const deem_call *deem_column_call(const deem_column *column, size_t row) {
    if (!column || row >= column->count) {
        return NULL;
    }
    const deem_column_frame *whole = (const deem_column_frame *)column;
    deem_frame *frame = whole->frame;
    frame->call.agent = column->agents[row];
    frame->call.agent_user = column->agent_users[row];
    frame->call.context_id = column->context_ids[row];
    frame->row = whole->first_row + (uint32_t)row;
    return &frame->call;
}

static float ask_with_frame(deem_frame *frame, const deem_input *input) {
    frame->call.user = input->user;
    if (input->read) {
        return DEEM_CALL_GAME(input->read(&frame->call));
    }
    const deem_call *call = &frame->call;
    deem_column_frame one = {
        {call->reasoner, input->user, 1, &call->agent, &call->agent_user, &call->context_id},
        frame,
        frame->row};
    float raw = deem_input_missing();
    DEEM_CALL_GAME(input->read_column(&one.column, &raw));
    return raw;
}

float deem_frame_ask(deem_frame *frame, const deem_model_input *input) {
    if (!input->registered->per_agent && !input->named) {
        return ask_with_frame(frame, input->registered);
    }
    deem_frame asked = *frame;
    if (input->registered->per_agent) {
        asked = (deem_frame){.call = frame->call, .outer = frame->outer, .block = frame->block};
        asked.call.context_id = 0;
    }
    deem_input_args args;
    asked.args = deem_input_args_over(&args, input, asked.args);
    return ask_with_frame(&asked, input->registered);
}
