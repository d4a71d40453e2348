/* The names that a trace has met, which the page offers for completion. */
#include "studio/trace_index.h"

#include <string.h>

enum {
    MOST_NAMES = 10000 /* of each kind */
};

/* A name that begins with # is only a hash. */
static void add_name(trace_index *self, met_name_kind kind, const char *name) {
    if (name && *name && *name != '#' && self->names[kind].texts.count < MOST_NAMES) {
        text_set_add(&self->names[kind], name);
    }
}

static void add_keys(trace_index *self, met_name_kind kind, const deem_json *owner,
                     const char *key) {
    const deem_json *object = deem_json_member(owner, key);
    for (const deem_json *member = deem_json_first(object); member; member = member->next) {
        add_name(self, kind, member->key);
    }
}

static void add_from_contexts(trace_index *self, const deem_json *by_blueprint) {
    for (const deem_json *list = deem_json_first(by_blueprint); list; list = list->next) {
        for (const deem_json *context = deem_json_first(list); context; context = context->next) {
            add_keys(self, MET_CONTEXT_KEY, context, "values");
            add_keys(self, MET_INPUT, context, "inputs");
        }
    }
}

static void add_from_state(trace_index *self, const deem_json *state) {
    add_keys(self, MET_AGENT_KEY, state, "board");
    add_keys(self, MET_INPUT, state, "inputs");
    add_keys(self, MET_CONTEXT_KEY, state, "outer");
    add_from_contexts(self, deem_json_member(state, "contexts"));
    const deem_json *own = deem_json_first(deem_json_member(state, "own_contexts"));
    for (; own; own = own->next) {
        add_from_contexts(self, deem_json_first(own));
    }
}

/* This is all that a light trace shows. */
static void add_from_option(trace_index *self, const deem_json *option) {
    add_name(self, MET_BLUEPRINT, trace_string(option, "blueprint"));
    const deem_json *reading = deem_json_first(deem_json_member(option, "readings"));
    for (; reading; reading = reading->next) {
        const char *input = trace_string(reading, "input");
        if (input && strncmp(input, "agent.", 6) == 0) {
            add_name(self, MET_AGENT_KEY, input + 6);
        } else if (input && strncmp(input, "context.", 8) == 0) {
            add_name(self, MET_CONTEXT_KEY, input + 8);
        }
    }
}

void index_add_names(trace_index *self, const trace_line *line) {
    if (trace_line_is_decision(line)) {
        add_from_state(self, deem_json_member(line->root, "state"));
    } else if (line->type == LINE_PROFILE) {
        for (const deem_json *option = deem_json_first(line->list); option; option = option->next) {
            add_from_option(self, option);
        }
    } else {
        add_name(self, MET_LEAF, trace_string(line->root, "leaf"));
    }
}
