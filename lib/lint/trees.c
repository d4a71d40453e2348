/* Nodes that can never be reached, found by working out what each node can return. */
#include "lint/lint.h"
#include "schema/schema.h"

static unsigned lint_node(deem_lint *lint, const deem_node *node);

static unsigned outcomes_of_leaf(const deem_leaf *leaf) {
    return leaf->run ? DEEM_MAY_END : DEEM_MAY_END | DEEM_MAY_RUN;
}

static unsigned outcomes_of_tree(deem_lint *lint, const deem_tree *tree) {
    if (tree->nodes->leaf) {
        return outcomes_of_leaf(tree->nodes->leaf);
    }
    const deem_map_value *known = deem_lint_memo(lint, DEEM_MEMO_TREE_OUTCOMES, tree, 0);
    return known ? (unsigned)known->count : DEEM_MAY_END | DEEM_MAY_RUN;
}

bool deem_lint_tree_can_fail(deem_lint *lint, const deem_tree *tree) {
    return (outcomes_of_tree(lint, tree) & DEEM_MAY_FAIL) != 0;
}

static void warn_of_unreached(deem_lint *lint, const deem_node *node, const char *why) {
    if (!deem_faults_are_full(lint->faults)) {
        deem_faults_warn(lint->faults, node->place, "this node can never be reached: %s", why);
    }
}

/* For a node that goes on to its next child when one returns `onward`. */
static unsigned lint_chain(deem_lint *lint, const deem_node *node, unsigned onward) {
    unsigned outcomes = onward;
    const deem_node *child = node + 1;
    for (uint32_t i = 0; i < node->child_count; i++, child += child->span) {
        if (!(outcomes & onward)) {
            warn_of_unreached(lint, child,
                              onward == DEEM_MAY_SUCCEED
                                  ? "the one before it never succeeds; change that, or move this"
                                  : "the one before it never fails; change that, or move this");
            break;
        }
        outcomes = (outcomes & ~onward) | lint_node(lint, child);
    }
    return outcomes;
}

static unsigned lint_parallel(deem_lint *lint, const deem_node *node) {
    uint32_t out_of_reach = node->child_count - node->succeed + 1;
    uint32_t fail = node->fail < out_of_reach ? node->fail : out_of_reach;
    uint32_t children[(DEEM_MAY_END | DEEM_MAY_RUN) + 1] = {
        0}; /* counted by what they can return */
    uint32_t may_succeed = 0;
    uint32_t may_fail = 0;
    unsigned running = 0;
    const deem_node *child = node + 1;
    for (uint32_t i = 0; i < node->child_count; i++, child += child->span) {
        uint32_t ended =
            children[DEEM_MAY_SUCCEED] + children[DEEM_MAY_FAIL] + children[DEEM_MAY_END];
        if (children[DEEM_MAY_SUCCEED] >= node->succeed || children[DEEM_MAY_FAIL] >= fail ||
            ended >= node->succeed + fail - 1) {
            warn_of_unreached(lint, child,
                              "those before it always end the \"parallel\" at once; raise "
                              "\"succeed\" or \"fail\"");
            break;
        }
        unsigned outcomes = lint_node(lint, child);
        children[outcomes]++;
        may_succeed += outcomes & DEEM_MAY_SUCCEED ? 1 : 0;
        may_fail += outcomes & DEEM_MAY_FAIL ? 1 : 0;
        running |= outcomes & DEEM_MAY_RUN;
    }
    return running | (may_succeed >= node->succeed ? DEEM_MAY_SUCCEED : 0) |
           (may_fail >= fail ? DEEM_MAY_FAIL : 0);
}

static unsigned lint_if(deem_lint *lint, const deem_node *node) {
    const deem_node *then = node + 1 + node[1].span;
    unsigned test = lint_node(lint, node + 1);
    unsigned outcomes = test & DEEM_MAY_RUN;
    if (test & DEEM_MAY_SUCCEED) {
        outcomes |= lint_node(lint, then);
    } else {
        warn_of_unreached(lint, then, "the test of its \"if\" never succeeds; change the test");
    }
    if (node->child_count < 3) {
        return outcomes | (test & DEEM_MAY_FAIL);
    }
    if (test & DEEM_MAY_FAIL) {
        return outcomes | lint_node(lint, then + then->span);
    }
    warn_of_unreached(lint, then + then->span,
                      "the test of its \"if\" never fails; change the test");
    return outcomes;
}

/* For a node that runs its child again when that returns `again`. */
static unsigned lint_loop(deem_lint *lint, const deem_node *node, unsigned again) {
    unsigned outcomes = lint_node(lint, node + 1);
    if (node->times != 1 && (outcomes & again)) {
        outcomes |= DEEM_MAY_RUN;
    }
    return node->times == 0 ? outcomes & ~again : outcomes;
}

static unsigned lint_timeout(deem_lint *lint, const deem_node *node) {
    if (node->seconds == 0 && !node->seconds_formula) {
        warn_of_unreached(lint, node + 1, "its \"timeout\" is over at once; raise \"seconds\"");
        return DEEM_MAY_FAIL;
    }
    unsigned outcomes = lint_node(lint, node + 1);
    return (outcomes & DEEM_MAY_RUN) || node->seconds_formula ? outcomes | DEEM_MAY_FAIL : outcomes;
}

static unsigned lint_not(deem_lint *lint, const deem_node *node) {
    unsigned outcomes = lint_node(lint, node + 1);
    return (outcomes & DEEM_MAY_RUN) | (outcomes & DEEM_MAY_SUCCEED ? DEEM_MAY_FAIL : 0) |
           (outcomes & DEEM_MAY_FAIL ? DEEM_MAY_SUCCEED : 0);
}

static unsigned lint_cooldown(deem_lint *lint, const deem_node *node) {
    unsigned outcomes = lint_node(lint, node + 1);
    return (node->seconds > 0 || node->seconds_formula) && (outcomes & DEEM_MAY_END)
               ? outcomes | DEEM_MAY_FAIL
               : outcomes;
}

static unsigned lint_force(deem_lint *lint, const deem_node *node) {
    unsigned outcomes = lint_node(lint, node + 1);
    unsigned forced = node->result == DEEM_ENDING_SUCCESS ? DEEM_MAY_SUCCEED : DEEM_MAY_FAIL;
    return (outcomes & DEEM_MAY_RUN) | (outcomes & DEEM_MAY_END ? forced : 0);
}

static unsigned lint_random(deem_lint *lint, const deem_node *node) {
    unsigned outcomes = 0;
    bool always_draws = false;
    const deem_node *child = node + 1;
    for (uint32_t i = 0; i < node->child_count; i++, child += child->span) {
        const deem_weight *weight = &node->weights[i];
        always_draws |= !weight->formula && weight->number > 0;
        if (weight->formula || weight->number > 0) {
            outcomes |= lint_node(lint, child);
        } else {
            warn_of_unreached(lint, child, "its weight is 0; raise that, or remove it");
        }
    }
    return always_draws ? outcomes : outcomes | DEEM_MAY_FAIL;
}

/* The game may choose another behavior than "then", so that tells nothing of the node's outcomes.
 */
static void lint_decide(deem_lint *lint, const deem_node *node) {
    if (node->child_count > 0) {
        lint_node(lint, node + 1);
    }
    deem_map_value *decided = deem_lint_memo(lint, DEEM_MEMO_DECIDED, node->profile, 0);
    bool is_new = decided && decided->count++ == 0;
    for (uint32_t i = 0;
         is_new && i < node->profile->option_count && !deem_faults_are_full(lint->faults); i++) {
        const deem_option *option = &node->profile->options[i];
        if (option->resume > 0) {
            deem_faults_warn(lint->faults, node->place,
                             "the option \"%s\" of the profile \"%s\" has \"resume\", which has no "
                             "effect under a \"decide\"; put it on the outer option",
                             option->name, node->profile->name);
        }
    }
}

static unsigned lint_do(deem_lint *lint, const deem_node *node) {
    if (!node->leaf) {
        deem_lint_arguments(lint, node);
        return outcomes_of_tree(lint, node->tree);
    }
    deem_lint_note_leaf(lint, node->leaf, &node->place);
    return outcomes_of_leaf(node->leaf);
}

/* Of the outcomes that the node's keys and children allow, lint_node() drops those that its kind
   never has. */
static unsigned lint_node_by_kind(deem_lint *lint, const deem_node *node) {
    switch (node->kind) {
    case DEEM_NODE_DO:
        return lint_do(lint, node);
    case DEEM_NODE_CHECK:
        /* Its own warning is enough, so what follows it is judged as if it could pass. */
        if (!deem_faults_are_full(lint->faults)) {
            deem_lint_gate(lint, &node->check, "\"check\"");
        }
        break;
    case DEEM_NODE_WAIT:
        if (node->seconds_formula) {
            break;
        }
        return node->seconds > 0 ? DEEM_MAY_SUCCEED | DEEM_MAY_RUN : DEEM_MAY_SUCCEED;
    case DEEM_NODE_SEQUENCE:
        return lint_chain(lint, node, DEEM_MAY_SUCCEED);
    case DEEM_NODE_SELECTOR:
        return lint_chain(lint, node, DEEM_MAY_FAIL);
    case DEEM_NODE_PARALLEL:
        return lint_parallel(lint, node);
    case DEEM_NODE_TOGETHER:
        for (const deem_node *child = node + 1; child < node + node->span; child += child->span) {
            lint_node(lint, child);
        }
        break;
    case DEEM_NODE_PING_PONG:
        return lint_chain(lint, node, DEEM_MAY_SUCCEED) | DEEM_MAY_RUN;
    case DEEM_NODE_IF:
        return lint_if(lint, node);
    case DEEM_NODE_NOT:
        return lint_not(lint, node);
    case DEEM_NODE_REPEAT:
        return lint_loop(lint, node, DEEM_MAY_SUCCEED);
    case DEEM_NODE_RETRY:
        return lint_loop(lint, node, DEEM_MAY_FAIL);
    case DEEM_NODE_TIMEOUT:
        return lint_timeout(lint, node);
    case DEEM_NODE_COOLDOWN:
        return lint_cooldown(lint, node);
    case DEEM_NODE_FORCE:
        return lint_force(lint, node);
    case DEEM_NODE_RANDOM:
        return lint_random(lint, node);
    case DEEM_NODE_SET:
        /* A write can fail for lack of memory, but a model is not to count on that. */
        return node->set->formula ? DEEM_MAY_END : DEEM_MAY_SUCCEED;
    case DEEM_NODE_DECIDE:
        lint_decide(lint, node);
        break;
    }
    return DEEM_MAY_END | DEEM_MAY_RUN;
}

static unsigned lint_node(deem_lint *lint, const deem_node *node) {
    return lint_node_by_kind(lint, node) & ~deem_element_rule_of((deem_element)node->kind)->never;
}

void deem_lint_trees(deem_lint *lint) {
    const deem_model *model = lint->model;
    for (size_t i = 0; i < model->all_tree_count && !deem_faults_are_full(lint->faults); i++) {
        const deem_tree *tree = model->all_trees[i];
        unsigned outcomes = lint_node(lint, tree->nodes);
        deem_map_value *known = deem_lint_memo(lint, DEEM_MEMO_TREE_OUTCOMES, tree, 0);
        if (known) {
            known->count = outcomes;
        }
    }
}
