/* What an element must have by its end, and how its keys must agree. */
#include "source/builder.h"

void deem_source_require(deem_source *source, deem_draft *draft, deem_field field,
                         const char *message) {
    if (deem_draft_lacks(draft, field)) {
        deem_faults_add(&source->faults, draft->place, "%s %s", deem_element_phrase(draft->element),
                        message);
        draft->excused |= deem_field_bit(field);
    }
}

static void require_children(deem_source *source, deem_draft *draft, uint32_t least,
                             const char *message) {
    if (draft->size < least && !draft->broken) {
        deem_faults_add(&source->faults, draft->place, "%s %s", deem_element_phrase(draft->element),
                        message);
        draft->broken = true;
    }
}

static void finish_option_draft(deem_source *source, deem_draft *option) {
    if (deem_draft_lacks(option, DEEM_FIELD_BLUEPRINT)) {
        deem_source_require(source, option, DEEM_FIELD_NAME, "needs a \"name\" or a \"blueprint\"");
    }
}

static void finish_profile_draft(deem_source *source, deem_draft *profile) {
    if (deem_draft_lacks(profile, DEEM_FIELD_EXTENDS)) {
        deem_source_require(source, profile, DEEM_FIELD_OPTIONS,
                            "needs \"options\", or \"extends\" to inherit them");
    }
}

static void finish_sequence_draft(deem_source *source, const deem_draft *node) {
    if (deem_draft_flag(node, DEEM_FIELD_STOP_FIRST, false) &&
        !deem_draft_flag(node, DEEM_FIELD_REACTIVE, false) &&
        !deem_draft_doubts(node, DEEM_FIELD_REACTIVE)) {
        deem_faults_add(&source->faults, deem_draft_place(node, DEEM_FIELD_STOP_FIRST),
                        "\"stop_first\" only applies to a reactive node; add \"reactive\": true, "
                        "or remove it");
    }
}

static void check_parallel_count(deem_source *source, const deem_draft *node, const char *key) {
    deem_field field = deem_key_find(DEEM_ELEMENT_PARALLEL, key)->field;
    double count = deem_draft_number(node, field, 0);
    if (count > node->size && !node->broken) {
        deem_faults_add(&source->faults, deem_draft_place(node, field),
                        "\"%s\" must be from 1 to the number of children, which is %u, not %s", key,
                        (unsigned)node->size, deem_double_digits(count).text);
    }
}

static void finish_node_draft(deem_source *source, deem_draft *node) {
    switch (node->element) {
    case DEEM_ELEMENT_DO:
        break;
    case DEEM_ELEMENT_CHECK:
        deem_source_require(source, node, DEEM_FIELD_INPUT, "needs an input as its subject");
        break;
    case DEEM_ELEMENT_WAIT:
        deem_source_require(source, node, DEEM_FIELD_SECONDS, "needs \"seconds\"");
        break;
    case DEEM_ELEMENT_SEQUENCE:
    case DEEM_ELEMENT_SELECTOR:
        finish_sequence_draft(source, node);
        break;
    case DEEM_ELEMENT_IF:
        require_children(source, node, 2, "needs a test, and a node for \"then\"");
        break;
    case DEEM_ELEMENT_TIMEOUT:
    case DEEM_ELEMENT_COOLDOWN:
        deem_source_require(source, node, DEEM_FIELD_SECONDS, "needs \"seconds\"");
        require_children(source, node, 1, "may not be empty; give it a node");
        break;
    default:
        require_children(source, node, 1, "may not be empty; give it a node");
        break;
    }
    if (node->element == DEEM_ELEMENT_PARALLEL) {
        check_parallel_count(source, node, "succeed");
        check_parallel_count(source, node, "fail");
    }
}

void deem_source_finish(deem_source *source, deem_draft *draft) {
    switch (draft->element) {
    case DEEM_ELEMENT_CURVE:
        deem_source_finish_curve(source, draft);
        break;
    case DEEM_ELEMENT_TREE:
        require_children(source, draft, 1, "may not be empty; give it a node");
        break;
    case DEEM_ELEMENT_CLAIM:
        deem_source_require(source, draft, DEEM_FIELD_AGENTS,
                            "needs \"agents\": how many may hold one context at once");
        break;
    case DEEM_ELEMENT_PROFILE:
        finish_profile_draft(source, draft);
        break;
    case DEEM_ELEMENT_CONSIDERATION:
    case DEEM_ELEMENT_GATE:
        deem_source_require(source, draft, DEEM_FIELD_INPUT,
                            "needs an \"input\", such as \"agent.health\"");
        break;
    case DEEM_ELEMENT_GROUP:
        if (!deem_draft_doubts(draft, DEEM_FIELD_CONSIDERATIONS)) {
            require_children(source, draft, 1, "may not be empty; give it \"considerations\"");
        }
        break;
    case DEEM_ELEMENT_OPTION:
        finish_option_draft(source, draft);
        break;
    case DEEM_ELEMENT_POINT:
        deem_source_require(source, draft, DEEM_FIELD_AT, "needs \"at\": its x and y");
        break;
    case DEEM_ELEMENT_ARGS:
        deem_source_finish_arguments(source, draft);
        break;
    case DEEM_ELEMENT_REFERENCE:
        break;
    default:
        finish_node_draft(source, draft);
        break;
    }
}
