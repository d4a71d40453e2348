/* Reading a snapshot's header, chunks and boards. Nothing in it is trusted. */
#include "snapshot/restorer.h"

#include <inttypes.h>
#include <stdio.h>

void deem_restore_fail(deem_restorer *restorer, deem_result code, const char *format, ...) {
    if (restorer->error == DEEM_OK) {
        char message[DEEM_MESSAGE_SIZE];
        va_list arguments;
        va_start(arguments, format);
        (void)vsnprintf(message, sizeof message, format, arguments);
        va_end(arguments);
        restorer->error =
            deem_fail(restorer->reasoner, code, "%s: %s", restorer->function, message);
    }
    restorer->next = restorer->end;
}

void deem_restore_fail_memory(deem_restorer *restorer) {
    if (restorer->error == DEEM_OK) {
        restorer->error = deem_fail_memory(restorer->reasoner, restorer->function);
    }
    restorer->next = restorer->end;
}

void deem_restore_refuse(deem_restorer *restorer, const char *flaw) {
    deem_restore_fail(restorer, DEEM_ERROR_DATA,
                      "deem did not write this snapshot: %s, before byte %zu", flaw,
                      (size_t)(restorer->next - restorer->start));
}

/* --- The header and the chunks --- */

/* False if the bytes are no whole snapshot that this version can read. */
static bool check_snapshot_envelope(deem_restorer *restorer, size_t size) {
    const unsigned char *start = restorer->start;
    bool has_header = size >= DEEM_SNAPSHOT_HEADER_SIZE + DEEM_SNAPSHOT_CHECKSUM_SIZE;
    uint64_t magic = size >= 8 ? deem_restore_number(restorer, 8) : DEEM_SNAPSHOT_MAGIC;
    uint64_t version = has_header ? deem_restore_number(restorer, 4) : 0;
    uint64_t length = has_header ? deem_little_load(start + DEEM_SNAPSHOT_LENGTH_OFFSET, 8) : 0;
    size_t summed = size - DEEM_SNAPSHOT_CHECKSUM_SIZE;
    if (magic != DEEM_SNAPSHOT_MAGIC) {
        deem_restore_fail(restorer, DEEM_ERROR_DATA,
                          "these bytes are no snapshot, which would begin with \"DEEMSNAP\"");
    } else if (!has_header) {
        deem_restore_fail(restorer, DEEM_ERROR_DATA,
                          "the snapshot is cut off: it has only %zu bytes", size);
    } else if (version > DEEM_SNAPSHOT_VERSION) {
        deem_restore_fail(restorer, DEEM_ERROR_DATA,
                          "the snapshot is too new: its format has version %" PRIu64
                          ", and deem " DEEM_VERSION " reads up to version %d",
                          version, DEEM_SNAPSHOT_VERSION);
    } else if (length != size) {
        deem_restore_fail(restorer, DEEM_ERROR_DATA,
                          "the snapshot is %s: it has %zu bytes, but says that it has %" PRIu64,
                          size < length ? "cut off" : "followed by something else", size, length);
    } else if (deem_snapshot_checksum(start, summed) != deem_little_load(start + summed, 8)) {
        deem_restore_fail(restorer, DEEM_ERROR_DATA,
                          "the snapshot is damaged: its checksum does not match");
    }
    return deem_restore_expect(restorer, version > 0, "its version is 0");
}

static void check_snapshot_flags(deem_restorer *restorer, bool one_agent) {
    deem_restore_expect(restorer, restorer->flags <= DEEM_SAVED_HEADER_FLAGS,
                        "its header has an unknown flag");
    if (one_agent != ((restorer->flags & DEEM_SAVED_ONE_AGENT) != 0)) {
        deem_restore_fail(restorer, DEEM_ERROR_DATA, "the snapshot is of %s",
                          one_agent ? "a whole reasoner; give it to deem_reasoner_restore()"
                                    : "one agent; give it to deem_agent_restore()");
    }
    if ((restorer->flags & DEEM_SAVED_POINTERS) &&
        restorer->binding.scope != DEEM_SNAPSHOT_THIS_PROCESS) {
        deem_restore_fail(restorer, DEEM_ERROR_DATA,
                          "the snapshot is only for the process that made it; if that is this one, "
                          "set the binding's scope to DEEM_SNAPSHOT_THIS_PROCESS");
    }
}

static void find_snapshot_chunk(deem_restorer *restorer, uint32_t wanted) {
    const unsigned char *start = NULL;
    const unsigned char *end = NULL;
    while (deem_restore_left(restorer) > 0) {
        uint64_t tag = deem_restore_number(restorer, 4);
        uint64_t size = deem_restore_number(restorer, 8);
        const unsigned char *contents = deem_restore_bytes(restorer, size);
        if (contents && tag == DEEM_CHUNK_PROFILES) {
            restorer->profile_names = (const char *)contents;
            restorer->profile_names_end = (const char *)restorer->next;
            deem_restore_expect(restorer, size == 0 || contents[size - 1] == 0,
                                "a profile's name has no end");
        } else if (tag == wanted && deem_restore_expect(restorer, !start, "a chunk comes twice")) {
            start = contents;
            end = restorer->next;
        }
    }
    if (deem_restore_expect(restorer, start != NULL, "the chunk with its state is missing")) {
        restorer->next = start;
        restorer->end = end;
    }
}

bool deem_restore_open(deem_restorer *restorer, const void *snapshot, size_t size, uint32_t tag) {
    restorer->start = restorer->next = snapshot;
    restorer->end = restorer->start + size;
    if (!check_snapshot_envelope(restorer, size)) {
        return false;
    }
    restorer->flags = (uint32_t)deem_restore_number(restorer, 4);
    restorer->next = restorer->start + DEEM_SNAPSHOT_HEADER_SIZE;
    restorer->end -= DEEM_SNAPSHOT_CHECKSUM_SIZE;
    check_snapshot_flags(restorer, tag == DEEM_CHUNK_AGENT);
    find_snapshot_chunk(restorer, tag);
    return restorer->error == DEEM_OK;
}

/* --- Values and boards --- */

static void restore_value_bytes(deem_restorer *restorer, deem_value *value) {
    uint32_t size = (uint32_t)deem_restore_number(restorer, 4);
    const char *bytes = (const char *)deem_restore_bytes(restorer, size);
    value->as.bytes = bytes;
    value->more.size = size;
    if (bytes && value->type == DEEM_TYPE_STRING) {
        deem_restore_expect(restorer, size > 0 && memchr(bytes, 0, size) == bytes + size - 1,
                            "a string does not end where it should");
    } else {
        deem_restore_expect(restorer, size <= INT32_MAX, "a value has 2 GiB or more");
    }
}

/* False if it is refused, or its type is unknown. */
static bool restore_value(deem_restorer *restorer, deem_value *value) {
    switch ((deem_type)value->type) {
    case DEEM_TYPE_BOOL: {
        uint64_t flag = deem_restore_number(restorer, 1);
        value->as.boolean = flag;
        return deem_restore_expect(restorer, flag <= 1, "a bool is neither 0 nor 1");
    }
    case DEEM_TYPE_INT:
    case DEEM_TYPE_ID:
        value->as.id = deem_restore_number(restorer, 8);
        return true;
    case DEEM_TYPE_FLOAT:
        value->as.number = deem_restore_float(restorer);
        return true;
    case DEEM_TYPE_VEC3:
        value->as.xy[0] = deem_restore_float(restorer);
        value->as.xy[1] = deem_restore_float(restorer);
        value->more.z = deem_restore_float(restorer);
        return true;
    case DEEM_TYPE_STRING:
    case DEEM_TYPE_BYTES:
        restore_value_bytes(restorer, value);
        return true;
    case DEEM_TYPE_POINTER:
        deem_restore_expect(restorer, restorer->flags & DEEM_SAVED_POINTERS,
                            "it is portable, but holds a pointer");
        value->as.pointer = deem_restore_address(restorer);
        return true;
    case DEEM_TYPE_NONE:
        break;
    }
    return false;
}

bool deem_restore_entry_of_type(deem_restorer *restorer, uint32_t type, deem_entry *entry) {
    *entry = (deem_entry){deem_restore_number(restorer, 8), {.as.id = 0, .type = type}};
    return deem_restore_expect(restorer, restore_value(restorer, &entry->value),
                               "a value has an unknown type");
}

/* Where the board of an incoming agent will be. */
static const deem_blackboard *future_board(deem_restorer *restorer, uint64_t index) {
    if (!deem_restore_expect(restorer, index < restorer->slot_count, "a parent has no slot")) {
        return NULL;
    }
    uint32_t slot = restorer->first_slot + (uint32_t)index;
    return &deem_agents_at(&restorer->reasoner->agents, slot)->agent.board;
}

static const deem_blackboard *restore_parent(deem_restorer *restorer,
                                             const deem_incoming *incoming) {
    const deem_blackboard *kept;
    switch ((deem_saved_parent)deem_restore_number(restorer, 1)) {
    case DEEM_PARENT_NONE:
        return NULL;
    case DEEM_PARENT_OWN_AGENT:
        return future_board(restorer, (uint64_t)(incoming - deem_incoming_at(restorer, 0)));
    case DEEM_PARENT_OTHER_AGENT:
        return restorer->flags & DEEM_SAVED_ONE_AGENT
                   ? &restorer->unbound
                   : future_board(restorer, deem_restore_number(restorer, 4));
    case DEEM_PARENT_HOST:
        kept = deem_restore_address(restorer);
        return kept && !restorer->binding.bind_parent ? kept : &restorer->unbound;
    }
    deem_restore_refuse(restorer, "a parent is of an unknown kind");
    return NULL;
}

void deem_restore_board(deem_restorer *restorer, const deem_incoming *incoming,
                        deem_blackboard *board) {
    deem_restore_entries(restorer, board);
    board->parent = restore_parent(restorer, incoming);
    restorer->has_parents |= board->parent != NULL;
}
