/* Arguments that nothing can see, because a `do` further in always gives the same key. */
#include "lint/lint.h"
#include "model/formula.h"

enum {
    ARGUMENT_IS_SEEN = 1,
    ARGUMENT_IS_HIDDEN = 2,
    ARGUMENT_IS_KNOWN = 4
};

static bool node_has_argument(const deem_node *node, uint64_t key) {
    bool has = false;
    for (uint32_t i = 0; i < node->arg_count; i++) {
        has |= node->args[i].key == key;
    }
    return has;
}

/* An input from C may read any parameter, and a formula is taken to read all or none. */
static bool input_may_read(const deem_model_input *input, uint64_t key) {
    if (!input || input->kind == DEEM_INPUT_CONTEXT) {
        return input && input->key == key;
    }
    uint32_t kinds = input->formula ? input->formula->kinds : 1U << input->kind;
    return (kinds & (1U << DEEM_INPUT_CONTEXT | 1U << DEEM_INPUT_GAME | 1U << DEEM_INPUT_BEST)) !=
           0;
}

/* What becomes of a key that is given from above a tree. A `bind` hides nothing for certain. */
static size_t fate_of_argument(deem_lint *lint, const deem_tree *tree, uint64_t key) {
    deem_map_value *known = deem_lint_memo(lint, DEEM_MEMO_ARGUMENT, tree, key);
    if (!known || known->count > 0) {
        return known ? known->count : ARGUMENT_IS_SEEN;
    }
    size_t fate = ARGUMENT_IS_KNOWN;
    const deem_node *end = tree->nodes + tree->node_count;
    for (const deem_node *node = tree->nodes; node < end && !(fate & ARGUMENT_IS_SEEN); node++) {
        if (!deem_lint_may_spend(lint, 64 + node->arg_count + deem_node_input_count(node))) {
            return ARGUMENT_IS_SEEN;
        }
        for (uint32_t i = 0; i < deem_node_input_count(node); i++) {
            fate |= input_may_read(deem_node_input(node, i), key) ? ARGUMENT_IS_SEEN : 0;
        }
        if (node_has_argument(node, key)) {
            fate |= ARGUMENT_IS_HIDDEN;
        } else if (node->tree) {
            fate |= fate_of_argument(lint, node->tree, key);
        } else if (node->leaf || node->kind == DEEM_NODE_DECIDE) {
            fate |= ARGUMENT_IS_SEEN;
        }
    }
    known = deem_lint_memo(lint, DEEM_MEMO_ARGUMENT, tree, key);
    if (known) {
        known->count = fate;
    }
    return fate;
}

static void lint_argument(deem_lint *lint, const deem_node *node, uint64_t key) {
    if (deem_lint_may_spend(lint, 64) && !deem_faults_are_full(lint->faults) &&
        fate_of_argument(lint, node->tree, key) == (ARGUMENT_IS_KNOWN | ARGUMENT_IS_HIDDEN)) {
        deem_faults_warn(
            lint->faults, node->place,
            "the argument \"%s\" is never seen: inside the tree \"%s\", the \"args\" of "
            "an inner \"do\" always hide it; remove it from one or the other",
            deem_model_key_name(lint->model, key), node->tree->name);
    }
}

void deem_lint_arguments(deem_lint *lint, const deem_node *node) {
    for (uint32_t i = 0; i < node->arg_count; i++) {
        lint_argument(lint, node, node->args[i].key);
    }
    for (uint32_t i = 0; i < node->bind_count; i++) {
        lint_argument(lint, node, node->binds[i].key);
    }
}
