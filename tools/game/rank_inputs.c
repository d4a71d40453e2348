/* Finds the game's inputs that a `rank` reads, directly or through named inputs. */
#include "game/game.h"

#include "base/hash.h"
#include "game/description.h"
#include "support/allocation.h"
#include <string.h>

typedef struct name_list {
    const char *name;
    struct name_list *next;
} name_list;

typedef struct rank_search {
    deem_arena arena;
    deem_map
        operands;    /* from the hash of a formula or a named input to the list of what it reads */
    name_list *open; /* what a rank reads, and has not been looked into */
} rank_search;

static void add_name(rank_search *search, name_list **list, const deem_json *name) {
    if (name && name->type == DEEM_JSON_STRING) {
        name_list *added = deem_arena_zeroed(&search->arena, 1, sizeof *added);
        *added = (name_list){deem_arena_copy_text(&search->arena, name->string), *list};
        *list = added;
    }
}

static void note_part(void *user, const char *list, description_part part,
                      const deem_json *object) {
    rank_search *search = user;
    if (part == DESCRIPTION_OPTION) {
        add_name(search, &search->open, deem_json_member(object, "rank"));
    } else if (strcmp(list, "inputs") == 0) {
        name_list *read = NULL;
        const deem_json *operands = deem_json_member(object, "operands");
        add_name(search, &read, deem_json_member(object, "input"));
        for (const deem_json *item = deem_json_first(operands); item; item = item->next) {
            add_name(search, &read, item);
        }
        uint64_t name = deem_hash_text(deem_json_member(object, "name")->string);
        deem_map_insert(&search->operands, &command_allocator, name, 0)->pointer = read;
    }
}

void game_find_rank_inputs(const stand_in_game *self, deem_map *found) {
    rank_search search = {.arena = new_arena()};
    description_visit(self->reasoner, note_part, &search);
    while (search.open) {
        const char *name = search.open->name;
        search.open = search.open->next;
        deem_map_value *known = deem_map_find(&search.operands, deem_hash_text(name), 0);
        if (!known) {
            /* A formula that is just an input is described as that input after "= ". */
            name += name[0] == '=' ? 1 + strspn(name + 1, " ") : 0;
            known = deem_map_find(&search.operands, deem_hash_text(name), 0);
            deem_map_insert(found, &command_allocator, deem_hash_text(name), 0);
        }
        while (known && known->pointer) {
            name_list *operand = known->pointer;
            known->pointer = operand->next;
            operand->next = search.open;
            search.open = operand;
        }
    }
    deem_map_free(&search.operands, &command_allocator);
    deem_arena_free(&search.arena);
}
