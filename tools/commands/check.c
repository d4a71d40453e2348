/* deem check: faults, warnings, and the names that the game must register. */
#include "commands/commands.h"

#include "base/hash.h"
#include "base/heap.h"
#include "game/description.h"
#include "game/game.h"
#include "support/allocation.h"
#include <string.h>

enum {
    LIST_INDENT = 14,
    LIST_WIDTH = 80
};

/* Finds the leaves that the model names. Each of the others is only the default behavior of an
   option, and the model loads without it. */
typedef struct leaf_search {
    deem_map named;       /* their hashes */
    deem_array lone_leaf; /* of uint64_t, for each tree: its hash if it is a leaf by itself, or 0 */
    deem_array in_tree;   /* of uint64_t: the hashes of the leaves of the tree being read */
} leaf_search;

static bool is_true(const deem_json *object, const char *key) {
    const deem_json *value = deem_json_member(object, key);
    return value && value->type == DEEM_JSON_BOOL && value->boolean;
}

static void find_named_leaves(void *user, const char *list, description_part part,
                              const deem_json *object) {
    leaf_search *search = user;
    const deem_json *leaf = deem_json_member(object, "leaf");
    const deem_json *tree = deem_json_member(object, "tree");
    if (part == DESCRIPTION_NODE && leaf && leaf->type == DEEM_JSON_STRING) {
        *(uint64_t *)array_push(&search->in_tree, sizeof(uint64_t)) = deem_hash_text(leaf->string);
    } else if (part == DESCRIPTION_ENTRY && strcmp(list, "trees") == 0) {
        const uint64_t *leaves = search->in_tree.items;
        uint64_t *lone = array_push(&search->lone_leaf, sizeof *lone);
        for (size_t i = 0; i < search->in_tree.count; i++) {
            if (is_true(object, "is_leaf")) {
                *lone = leaves[i];
            } else {
                deem_map_insert(&search->named, &command_allocator, leaves[i], 0);
            }
        }
        search->in_tree.count = 0;
    } else if (part == DESCRIPTION_OPTION && tree && tree->type == DEEM_JSON_NUMBER &&
               !is_true(object, "default_behavior")) {
        const uint64_t *lone = search->lone_leaf.items;
        deem_map_insert(&search->named, &command_allocator, lone[(size_t)tree->number], 0);
    }
}

static void split_leaves(const stand_in_game *game, deem_array *named, deem_array *defaults) {
    leaf_search search = {0};
    bool described = description_visit(game->reasoner, find_named_leaves, &search);
    stand_in *leaf = NULL;
    for (size_t i = 0; (leaf = game_stand_in_at(game, DEEM_NAME_LEAF, i)); i++) {
        bool is_named = !described || deem_map_find(&search.named, leaf->key.hash, 0);
        array_push_pointer(is_named ? named : defaults, leaf);
    }
    deem_map_free(&search.named, &command_allocator);
    deem_array_free(&search.lone_leaf, &command_allocator, sizeof(uint64_t));
    deem_array_free(&search.in_tree, &command_allocator, sizeof(uint64_t));
}

static bool stand_in_precedes(const void *a, const void *b) {
    return strcmp((*(stand_in *const *)a)->name, (*(stand_in *const *)b)->name) < 0;
}

static void list_names(deem_array *stand_ins, const char *title) {
    if (stand_ins->count == 0) {
        return;
    }
    stand_in **sorted = stand_ins->items;
    deem_sort(sorted, stand_ins->count, sizeof(stand_in *), stand_in_precedes);
    console_print(stdout, STYLE_DIM, "  %-*s", LIST_INDENT - 2, title);
    size_t column = LIST_INDENT;
    for (size_t i = 0; i < stand_ins->count; i++) {
        size_t width = deem_text_width(sorted[i]->name) + 2;
        if (i > 0 && column + width > LIST_WIDTH) {
            printf(",\n%*s", LIST_INDENT, "");
            column = LIST_INDENT;
        } else if (i > 0) {
            fputs(", ", stdout);
        }
        console_print(stdout, STYLE_PLAIN, "%s", sorted[i]->name);
        column += width;
    }
    putchar('\n');
}

static void print_summary(stand_in_game *game, const char *model, size_t warnings) {
    console_print(stdout, STYLE_BOLD, "%s: ", model);
    if (warnings == 0) {
        console_print(stdout, STYLE_GOOD, "no faults.");
    } else {
        console_print(stdout, STYLE_WARNING, "no faults, %s warning%s.",
                      console_count(warnings).text, console_plural(warnings));
    }
    deem_array named = {0};
    deem_array defaults = {0};
    split_leaves(game, &named, &defaults);
    puts(game->by_name.count > defaults.count ? " The game must register:"
                                              : " The game need register nothing.");
    list_names(&game->stand_ins[DEEM_NAME_BLUEPRINT], "blueprints");
    list_names(&game->stand_ins[DEEM_NAME_INPUT], "inputs");
    deem_array per_agent = {0};
    stand_in *input = NULL;
    for (size_t i = 0; (input = game_stand_in_at(game, DEEM_NAME_INPUT, i)); i++) {
        if (input->per_agent) {
            array_push_pointer(&per_agent, input);
        }
    }
    list_names(&per_agent, "per_agent");
    array_free_pointers(&per_agent);
    list_names(&named, "leaves");
    if (defaults.count > 0) {
        puts("Options with no \"behavior\" run these, unless they are only queried:");
        list_names(&defaults, "leaves");
    }
    array_free_pointers(&named);
    array_free_pointers(&defaults);
}

static bool check_model(const char *model, bool quiet) {
    stand_in_game *game = game_open(model, 0, NULL);
    if (!game) {
        return false;
    }
    bool checked = deem_model_check(game->reasoner) == DEEM_OK;
    if (checked) {
        size_t warnings = game_print_faults(game);
        if (!quiet) {
            print_summary(game, model, warnings);
        }
    } else {
        console_fail("%s: %s", model, deem_error_text(game->reasoner));
    }
    game_close(game);
    return checked;
}

exit_status check_command(const arguments *given) {
    exit_status status = STATUS_OK;
    for (size_t i = 0; i < given->count && !console_output_error(); i++) {
        if (!check_model(given->operands[i], given->quiet)) {
            status = STATUS_FAULT;
        }
    }
    return status;
}
