#include "describe/describe.h"

#include "describe/scribe.h"
#include "schema/keys.h"
#include <math.h>

enum {
    DESCRIPTION_VERSION = 1
};

static void describe_operand(deem_scribe *scribe, const deem_operand *operand) {
    deem_scribe_string(scribe, "input", operand->read->text);
    if (operand->has_default) {
        deem_scribe_float(scribe, "default", operand->fallback);
    }
    deem_scribe_bool(scribe, "costly", operand->read->costly);
}

void deem_scribe_gate(deem_scribe *scribe, const deem_gate *gate) {
    describe_operand(scribe, &gate->operand);
    if (gate->bounds.at_least > -INFINITY) {
        deem_scribe_float(scribe, "at_least", gate->bounds.at_least);
    }
    if (gate->bounds.at_most < INFINITY) {
        deem_scribe_float(scribe, "at_most", gate->bounds.at_most);
    }
}

static void describe_members(deem_scribe *scribe, const deem_consideration *group) {
    deem_scribe_string(scribe, "combine", deem_combine_name(group->combine));
    deem_scribe_open(scribe, "members", '[');
    for (uint32_t i = 0; i < group->member_count; i++) {
        deem_scribe_whole(scribe, NULL, group->members[i]->index);
    }
    deem_scribe_close(scribe, ']');
    deem_scribe_floats(scribe, "weights", group->member_weights, group->member_count);
}

static void describe_considerations(deem_scribe *scribe) {
    deem_scribe_open(scribe, "considerations", '[');
    for (size_t i = 0; i < scribe->model->consideration_count; i++) {
        const deem_consideration *consideration = scribe->model->considerations[i];
        deem_scribe_open(scribe, NULL, '{');
        deem_scribe_string(scribe, "name", consideration->name);
        deem_scribe_place(scribe, consideration->place);
        if (consideration->member_count > 0) {
            describe_members(scribe, consideration);
        } else {
            const float ends[] = {consideration->range.low, consideration->range.high};
            describe_operand(scribe, &consideration->operand);
            deem_scribe_floats(scribe, "range", ends, 2);
        }
        deem_scribe_reference(scribe, "curve", consideration->written_curve);
        deem_scribe_close(scribe, '}');
    }
    deem_scribe_close(scribe, ']');
}

static void describe_gate_list(deem_scribe *scribe, const deem_option *option, size_t *count) {
    if (option->gate_count == 0 || !deem_scribe_enlist(scribe, option->gates, count)) {
        return;
    }
    deem_scribe_open(scribe, NULL, '[');
    for (uint32_t i = 0; i < option->gate_count; i++) {
        deem_scribe_open(scribe, NULL, '{');
        deem_scribe_place(scribe, option->gates[i].place);
        deem_scribe_gate(scribe, &option->gates[i]);
        deem_scribe_bool(scribe, "only_to_start", option->gates[i].only_to_start);
        deem_scribe_close(scribe, '}');
    }
    deem_scribe_close(scribe, ']');
}

static void describe_gate_lists(deem_scribe *scribe) {
    size_t count = 0;
    deem_scribe_open(scribe, "gate_lists", '[');
    for (size_t i = 0; i < scribe->model->profile_count; i++) {
        const deem_profile *profile = &scribe->model->profiles[i];
        for (uint32_t j = 0; j < profile->option_count; j++) {
            describe_gate_list(scribe, &profile->options[j], &count);
        }
    }
    deem_scribe_close(scribe, ']');
}

static void describe_commitment(deem_scribe *scribe, const deem_option *option) {
    deem_scribe_float(scribe, "persistence", option->persistence);
    deem_scribe_string(scribe, "interrupt",
                       deem_choice_name(DEEM_FIELD_INTERRUPT, option->interrupt));
    deem_scribe_double(scribe, "resume", option->resume);
    deem_scribe_float(scribe, "resume_bonus", option->resume_bonus);
    deem_scribe_double(scribe, "cooldown", option->cooldown);
    deem_scribe_double(scribe, "failure_cooldown", option->failure_cooldown);
    deem_scribe_string(scribe, "claim", option->claim ? option->claim->name : NULL);
    if (option->claim) {
        deem_scribe_whole(scribe, "claim_agents", option->claim->agents);
    }
}

static void describe_option(deem_scribe *scribe, const deem_option *option) {
    deem_scribe_open(scribe, NULL, '{');
    deem_scribe_string(scribe, "name", option->name);
    deem_scribe_place(scribe, option->place);
    deem_scribe_string(scribe, "blueprint",
                       option->blueprint ? option->blueprint->callbacks.name : NULL);
    deem_scribe_reference(scribe, "tree", option->tree);
    deem_scribe_bool(scribe, "default_behavior", !option->has_behavior);
    deem_scribe_reference(scribe, "gates", option->gate_count > 0 ? option->gates : NULL);
    if (option->group) {
        deem_scribe_whole(scribe, "group", option->group->index);
    } else {
        deem_scribe_string(scribe, "group", NULL);
    }
    deem_scribe_float(scribe, "weight", option->weight);
    deem_scribe_whole(scribe, "rank", option->rank);
    describe_commitment(scribe, option);
    deem_scribe_close(scribe, '}');
}

static void describe_profile(deem_scribe *scribe, const deem_profile *profile) {
    deem_scribe_open(scribe, NULL, '{');
    deem_scribe_string(scribe, "name", profile->name);
    deem_scribe_place(scribe, profile->place);
    deem_scribe_string(scribe, "extends", profile->parent ? profile->parent->name : NULL);
    deem_scribe_float(scribe, "persistence", profile->persistence);
    deem_scribe_float(scribe, "threshold", profile->threshold);
    deem_scribe_double(scribe, "interval", profile->interval);
    deem_scribe_string(scribe, "select", deem_choice_name(DEEM_FIELD_SELECT, profile->weighted));
    if (profile->weighted) {
        deem_scribe_float(scribe, "cutoff", profile->cutoff);
    }
    if (profile->weighted && profile->top != UINT32_MAX) {
        deem_scribe_whole(scribe, "top", profile->top);
    }
    deem_scribe_open(scribe, "options", '[');
    for (uint32_t i = 0; i < profile->option_count; i++) {
        describe_option(scribe, &profile->options[i]);
    }
    deem_scribe_close(scribe, ']');
    deem_scribe_close(scribe, '}');
}

static void describe_model_hash(deem_scribe *scribe) {
    char digits[17] = {0};
    for (int i = 0; i < 16; i++) {
        digits[i] = "0123456789abcdef"[scribe->model->hash >> (60 - 4 * i) & 15];
    }
    deem_scribe_string(scribe, "model", digits);
}

bool deem_model_write(const deem_model *model, deem_writer write, void *user) {
    deem_scribe scribe = {.model = model, .write = write, .user = user};
    deem_text_init(&scribe.text, model->allocator);
    deem_scribe_open(&scribe, NULL, '{');
    deem_scribe_whole(&scribe, "version", DESCRIPTION_VERSION);
    describe_model_hash(&scribe);
    deem_scribe_curves(&scribe);
    describe_considerations(&scribe);
    describe_gate_lists(&scribe);
    deem_scribe_trees(&scribe);
    deem_scribe_open(&scribe, "profiles", '[');
    for (size_t i = 0; i < model->profile_count; i++) {
        describe_profile(&scribe, &model->profiles[i]);
    }
    deem_scribe_close(&scribe, ']');
    deem_scribe_close(&scribe, '}');
    deem_scribe_flush(&scribe);

    bool written = !scribe.text.failed;
    deem_map_free(&scribe.positions, model->allocator);
    deem_text_free(&scribe.text);
    return written;
}
