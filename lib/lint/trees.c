/* Nodes that can never be reached, found by working out what each node can return. */
#include "lint/review.h"

enum {
    MAY_SUCCEED = 1,
    MAY_FAIL = 2,
    MAY_RUN = 4,
    MAY_END = MAY_SUCCEED | MAY_FAIL
};

static unsigned review_node(deem_review *review, const deem_node *node);

static unsigned outcomes_of_leaf(const deem_leaf *leaf) {
    return leaf->run ? MAY_END : MAY_END | MAY_RUN;
}

static unsigned outcomes_of_tree(deem_review *review, const deem_tree *tree) {
    if (tree->nodes->leaf) {
        return outcomes_of_leaf(tree->nodes->leaf);
    }
    const deem_map_value *known = deem_review_memo(review, DEEM_MEMO_TREE_OUTCOMES, tree, 0);
    return known ? (unsigned)known->count : MAY_END | MAY_RUN;
}

bool deem_review_tree_can_fail(deem_review *review, const deem_tree *tree) {
    return (outcomes_of_tree(review, tree) & MAY_FAIL) != 0;
}

static void warn_of_unreached(deem_review *review, const deem_node *node, const char *why) {
    if (!deem_faults_are_full(review->faults)) {
        deem_faults_warn(review->faults, node->place, "this node can never be reached: %s", why);
    }
}

/* For a node that goes on to its next child when one returns `onward`. */
static unsigned review_chain(deem_review *review, const deem_node *node, unsigned onward) {
    unsigned outcomes = onward;
    const deem_node *child = node + 1;
    for (uint32_t i = 0; i < node->child_count; i++, child += child->span) {
        if (!(outcomes & onward)) {
            warn_of_unreached(review, child,
                              onward == MAY_SUCCEED
                                  ? "the one before it never succeeds; change that, or move this"
                                  : "the one before it never fails; change that, or move this");
            break;
        }
        outcomes = (outcomes & ~onward) | review_node(review, child);
    }
    return outcomes;
}

static unsigned review_parallel(deem_review *review, const deem_node *node) {
    uint32_t out_of_reach = node->child_count - node->succeed + 1;
    uint32_t fail = node->fail < out_of_reach ? node->fail : out_of_reach;
    uint32_t children[(MAY_END | MAY_RUN) + 1] = {0}; /* counted by what they can return */
    uint32_t may_succeed = 0;
    uint32_t may_fail = 0;
    unsigned running = 0;
    const deem_node *child = node + 1;
    for (uint32_t i = 0; i < node->child_count; i++, child += child->span) {
        uint32_t ended = children[MAY_SUCCEED] + children[MAY_FAIL] + children[MAY_END];
        if (children[MAY_SUCCEED] >= node->succeed || children[MAY_FAIL] >= fail ||
            ended >= node->succeed + fail - 1) {
            warn_of_unreached(review, child,
                              "those before it always end the \"parallel\" at once; raise "
                              "\"succeed\" or \"fail\"");
            break;
        }
        unsigned outcomes = review_node(review, child);
        children[outcomes]++;
        may_succeed += outcomes & MAY_SUCCEED ? 1 : 0;
        may_fail += outcomes & MAY_FAIL ? 1 : 0;
        running |= outcomes & MAY_RUN;
    }
    return running | (may_succeed >= node->succeed ? MAY_SUCCEED : 0) |
           (may_fail >= fail ? MAY_FAIL : 0);
}

static unsigned review_together(deem_review *review, const deem_node *node) {
    const deem_node *child = node + 1;
    for (uint32_t i = 0; i < node->child_count; i++, child += child->span) {
        review_node(review, child);
    }
    return MAY_RUN;
}

static unsigned review_if(deem_review *review, const deem_node *node) {
    const deem_node *then = node + 1 + node[1].span;
    unsigned test = review_node(review, node + 1);
    unsigned outcomes = test & MAY_RUN;
    if (test & MAY_SUCCEED) {
        outcomes |= review_node(review, then);
    } else {
        warn_of_unreached(review, then, "the test of its \"if\" never succeeds; change the test");
    }
    if (node->child_count < 3) {
        return outcomes | (test & MAY_FAIL);
    }
    if (test & MAY_FAIL) {
        return outcomes | review_node(review, then + then->span);
    }
    warn_of_unreached(review, then + then->span,
                      "the test of its \"if\" never fails; change the test");
    return outcomes;
}

/* For a node that runs its child again when that returns `again`. */
static unsigned review_loop(deem_review *review, const deem_node *node, unsigned again) {
    unsigned outcomes = review_node(review, node + 1);
    if (node->times != 1 && (outcomes & again)) {
        outcomes |= MAY_RUN;
    }
    return node->times == 0 ? outcomes & ~again : outcomes;
}

static unsigned review_timeout(deem_review *review, const deem_node *node) {
    if (node->seconds == 0) {
        warn_of_unreached(review, node + 1, "its \"timeout\" is over at once; raise \"seconds\"");
        return MAY_FAIL;
    }
    unsigned outcomes = review_node(review, node + 1);
    return outcomes & MAY_RUN ? outcomes | MAY_FAIL : outcomes;
}

static unsigned review_not(deem_review *review, const deem_node *node) {
    unsigned outcomes = review_node(review, node + 1);
    return (outcomes & MAY_RUN) | (outcomes & MAY_SUCCEED ? MAY_FAIL : 0) |
           (outcomes & MAY_FAIL ? MAY_SUCCEED : 0);
}

static unsigned review_cooldown(deem_review *review, const deem_node *node) {
    unsigned outcomes = review_node(review, node + 1);
    return node->seconds > 0 && (outcomes & MAY_END) ? outcomes | MAY_FAIL : outcomes;
}

static unsigned review_do(deem_review *review, const deem_node *node) {
    if (!node->leaf) {
        return outcomes_of_tree(review, node->tree);
    }
    deem_review_note_leaf(review, node->leaf, &node->place);
    return outcomes_of_leaf(node->leaf);
}

static unsigned review_node(deem_review *review, const deem_node *node) {
    switch (node->kind) {
    case DEEM_NODE_DO:
        return review_do(review, node);
    case DEEM_NODE_CHECK:
        /* Its own warning is enough, so what follows it is judged as if it could pass. */
        if (!deem_faults_are_full(review->faults)) {
            deem_review_gate(review, &node->check, "\"check\"");
        }
        return MAY_END;
    case DEEM_NODE_WAIT:
        return node->seconds > 0 ? MAY_SUCCEED | MAY_RUN : MAY_SUCCEED;
    case DEEM_NODE_SEQUENCE:
        return review_chain(review, node, MAY_SUCCEED);
    case DEEM_NODE_SELECTOR:
        return review_chain(review, node, MAY_FAIL);
    case DEEM_NODE_PARALLEL:
        return review_parallel(review, node);
    case DEEM_NODE_TOGETHER:
        return review_together(review, node);
    case DEEM_NODE_PING_PONG:
        return (review_chain(review, node, MAY_SUCCEED) & MAY_FAIL) | MAY_RUN;
    case DEEM_NODE_IF:
        return review_if(review, node);
    case DEEM_NODE_NOT:
        return review_not(review, node);
    case DEEM_NODE_REPEAT:
        return review_loop(review, node, MAY_SUCCEED);
    case DEEM_NODE_RETRY:
        return review_loop(review, node, MAY_FAIL);
    case DEEM_NODE_TIMEOUT:
        return review_timeout(review, node);
    default:
        return review_cooldown(review, node);
    }
}

void deem_review_trees(deem_review *review) {
    const deem_model *model = review->model;
    for (size_t i = 0; i < model->all_tree_count && !deem_faults_are_full(review->faults); i++) {
        const deem_tree *tree = model->all_trees[i];
        unsigned outcomes = review_node(review, tree->nodes);
        deem_map_value *known = deem_review_memo(review, DEEM_MEMO_TREE_OUTCOMES, tree, 0);
        if (known) {
            known->count = outcomes;
        }
    }
}
