/* Profiles inside profiles, by `decide` and best(): none may reach itself, they may lie only so
   deep and run only so many nodes, and one that is decided must have something to run.

   Every part's depth is worked out from those of the parts that it uses. Only profiles can use what
   comes later, so each round settles one more level of them. */
#include "link/formula.h"
#include "score/plan.h"

/* How many profiles lie one inside another in some part, and the outermost of them. */
typedef struct profile_depth {
    uint32_t levels;
    const deem_profile *profile;
    const deem_place *place; /* of the node or the option that uses that one */
} profile_depth;

typedef struct nesting_check {
    deem_linker *linker;
    profile_depth *inside;         /* by a profile's index: of what its options use */
    profile_depth *inputs;         /* by an input's */
    profile_depth *considerations; /* by a consideration's */
    uint64_t *largest;             /* by a profile's index: the nodes of its largest option */
    uint32_t round;
} nesting_check;

/* What is known of a tree or a list of gates, each of which many options may share. */
typedef struct shared_depth {
    profile_depth depth;
    uint64_t nodes;
    uint32_t round;
} shared_depth;

static void deepen(profile_depth *whole, profile_depth part) {
    *whole = part.levels > whole->levels ? part : *whole;
}

static profile_depth depth_of_profile(const nesting_check *check, const deem_profile *profile) {
    return (profile_depth){check->inside[profile - check->linker->model->profiles].levels + 1,
                           profile, NULL};
}

static profile_depth depth_of_input(const nesting_check *check, const deem_model_input *input) {
    return input ? check->inputs[input->index] : (profile_depth){0};
}

/* NULL if memory is short. */
static shared_depth *shared_depth_of(nesting_check *check, const void *part) {
    deem_map_value *slot = deem_link_slot(check->linker, DEEM_LINK_DEPTHS, (uintptr_t)part, 0);
    if (slot && !slot->pointer) {
        slot->pointer = deem_link_scratch(check->linker, 1, sizeof(shared_depth));
    }
    return slot ? slot->pointer : NULL;
}

static profile_depth depth_of_tree(nesting_check *check, const deem_tree *tree) {
    const shared_depth *known = tree ? shared_depth_of(check, tree) : NULL;
    return known ? known->depth : (profile_depth){0};
}

static uint64_t nodes_of_tree(nesting_check *check, const deem_tree *tree) {
    const shared_depth *known = tree ? shared_depth_of(check, tree) : NULL;
    return known ? known->nodes : 0;
}

/* The most nodes that one tick of a tree can reach. It stops counting just past the limit. */
static uint64_t count_nested_nodes(nesting_check *check, const deem_tree *tree) {
    uint64_t count = tree->node_count;
    for (const deem_node *node = tree->nodes; node < tree->nodes + tree->node_count; node++) {
        count += nodes_of_tree(check, node->tree);
        if (node->kind == DEEM_NODE_DECIDE && node->child_count == 0) {
            count += check->largest[node->profile - check->linker->model->profiles];
        }
    }
    return count > DEEM_MAX_NESTED_NODES ? DEEM_MAX_NESTED_NODES + 1 : count;
}

static profile_depth depth_of_node(nesting_check *check, const deem_node *node) {
    profile_depth depth = depth_of_tree(check, node->tree);
    for (const deem_node *child = node + 1; child < node + node->span; child += child->span) {
        deepen(&depth, depth_of_node(check, child));
    }
    if (node->kind == DEEM_NODE_DECIDE) {
        depth.levels++; /* "then" runs inside the profile */
        depth.profile = depth.profile ? depth.profile : node->profile;
        deepen(&depth, depth_of_profile(check, node->profile));
    }
    for (uint32_t i = 0; i < deem_node_input_count(node); i++) {
        deepen(&depth, depth_of_input(check, deem_node_input(node, i)));
    }
    depth.place = depth.place ? depth.place : &node->place;
    return depth;
}

static profile_depth depth_of_option(nesting_check *check, const deem_option *option) {
    shared_depth *gates = shared_depth_of(check, option->gates);
    for (uint32_t i = 0; gates && gates->round != check->round && i < option->gate_count; i++) {
        deepen(&gates->depth, depth_of_input(check, option->gates[i].operand.input));
    }
    profile_depth depth = depth_of_tree(check, option->tree);
    if (gates && option->gate_count > 0) {
        gates->round = check->round;
        deepen(&depth, gates->depth);
    }
    if (option->group) {
        deepen(&depth, check->considerations[option->group->index]);
    }
    depth.place = depth.place ? depth.place : &option->place;
    return depth;
}

static void settle_one_level(nesting_check *check) {
    const deem_model *model = check->linker->model;
    for (uint32_t i = 0; i < model->input_count; i++) {
        const deem_model_input *input = model->inputs[i];
        if (input->kind == DEEM_INPUT_BEST) {
            check->inputs[i] = depth_of_profile(check, input->profile);
        }
        for (uint32_t j = 0; input->formula && j < input->formula->operand_count; j++) {
            deepen(&check->inputs[i], depth_of_input(check, input->formula->operands[j].input));
        }
    }
    for (uint32_t i = 0; i < model->consideration_count; i++) {
        const deem_consideration *each = model->considerations[i];
        check->considerations[i] = depth_of_input(check, each->operand.input);
        for (uint32_t j = 0; j < each->member_count; j++) {
            deepen(&check->considerations[i], check->considerations[each->members[j]->index]);
        }
    }
    for (size_t i = 0; i < model->all_tree_count; i++) {
        shared_depth *known = shared_depth_of(check, model->all_trees[i]);
        if (known) {
            known->depth = depth_of_node(check, model->all_trees[i]->nodes);
            known->nodes = count_nested_nodes(check, model->all_trees[i]);
        }
    }
    for (size_t i = 0; i < model->profile_count; i++) {
        for (uint32_t j = 0; j < model->profiles[i].option_count; j++) {
            const deem_option *option = &model->profiles[i].options[j];
            deepen(&check->inside[i], depth_of_option(check, option));
            uint64_t nodes = nodes_of_tree(check, option->tree);
            check->largest[i] = nodes > check->largest[i] ? nodes : check->largest[i];
        }
    }
}

/* Follows the deepest way in from a profile, and reports the cycle that it meets or else the depth.
 */
static void report_deep_profile(nesting_check *check, const deem_profile *outermost) {
    const deem_profile *way[DEEM_MAX_PROFILE_DEPTH + 2] = {outermost};
    size_t count = 1;
    size_t first = 0;
    bool is_cycle = false;
    for (; !is_cycle && count < DEEM_MAX_PROFILE_DEPTH + 2; count++) {
        way[count] = check->inside[way[count - 1] - check->linker->model->profiles].profile;
        if (!way[count]) {
            break;
        }
        for (size_t i = 0; i < count && !is_cycle; i++) {
            is_cycle = way[i] == way[count];
            first = is_cycle ? i : 0;
        }
    }
    deem_words names = deem_words_of("%s", way[first]->name);
    for (size_t i = first + 1; i < count; i++) {
        names = deem_words_of("%s -> %s", names.text, way[i]->name);
    }
    if (is_cycle) {
        const deem_place *closing =
            check->inside[way[count - 2] - check->linker->model->profiles].place;
        DEEM_LINK_FAULT(check->linker, *closing,
                        "the profile \"%s\" reaches itself by \"decide\" or best(): %s; break the "
                        "cycle",
                        way[first]->name, names.text);
    } else {
        DEEM_LINK_FAULT(check->linker, outermost->place,
                        "more than %d profiles lie one inside another, which is the limit: %s; use "
                        "fewer levels of \"decide\" and best()",
                        DEEM_MAX_PROFILE_DEPTH, names.text);
    }
}

static void check_decide_nodes(nesting_check *check, const deem_tree *tree, bool checks_limits) {
    if (checks_limits && depth_of_tree(check, tree).levels > DEEM_MAX_PROFILE_DEPTH) {
        DEEM_LINK_FAULT(check->linker, tree->nodes->place,
                        "in this tree more than %d profiles lie one inside another, which is the "
                        "limit; use fewer levels of \"decide\" and best()",
                        DEEM_MAX_PROFILE_DEPTH);
    } else if (checks_limits && nodes_of_tree(check, tree) > DEEM_MAX_NESTED_NODES) {
        DEEM_LINK_FAULT(
            check->linker, tree->nodes->place,
            "this tree has more than %d nodes, which is the limit, once each \"decide\" "
            "is counted as its largest option; use fewer",
            DEEM_MAX_NESTED_NODES);
    }
    for (const deem_node *node = tree->nodes; node < tree->nodes + tree->node_count; node++) {
        const deem_option *option = node->kind == DEEM_NODE_DECIDE && node->child_count == 0
                                        ? node->profile->plan->unrunnable
                                        : NULL;
        if (option && !deem_link_is_over(check->linker)) {
            DEEM_LINK_FAULT(check->linker, node->place,
                            "the option \"%s\" of the profile \"%s\" has nothing to run; give it a "
                            "\"behavior\", or give this node a \"then\"",
                            option->name, node->profile->name);
        }
    }
}

void deem_link_check_nesting(deem_linker *linker) {
    const deem_model *model = linker->model;
    nesting_check check = {
        linker,
        deem_link_scratch(linker, model->profile_count, sizeof(profile_depth)),
        deem_link_scratch(linker, model->input_count, sizeof(profile_depth)),
        deem_link_scratch(linker, model->consideration_count, sizeof(profile_depth)),
        deem_link_scratch(linker, model->profile_count, sizeof(uint64_t)),
        0};
    while (!linker->failed && check.round++ <= DEEM_MAX_PROFILE_DEPTH) {
        settle_one_level(&check);
    }
    /* One mistake makes all that is around it too deep, so only the first is reported. */
    for (size_t i = 0; i < model->profile_count && !linker->failed; i++) {
        if (depth_of_profile(&check, &model->profiles[i]).levels > DEEM_MAX_PROFILE_DEPTH) {
            report_deep_profile(&check, &model->profiles[i]);
        }
    }
    for (size_t i = 0; i < model->all_tree_count && !deem_link_is_over(linker); i++) {
        check_decide_nodes(&check, model->all_trees[i], !linker->failed);
    }
}
