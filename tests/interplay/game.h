/* A game on two servers that keeps accounts. Whatever deem has begun for a character, and so must
   end exactly once, is a debt; a callback that ends what is not owed fails the test.

   What think asks of the world depends only on the seed, the day, the character and the context, so
   any thread may ask it. The callbacks of act meddle: they destroy, create, order and query. */
#ifndef DEEM_TESTS_INTERPLAY_GAME_H
#define DEEM_TESTS_INTERPLAY_GAME_H

#include "random_model.h"

enum {
    SERVERS = 2,
    MOST_CHARACTERS = 320,
    MOST_DEBTS = 96,
    CONTEXTS = 4
};

typedef enum debt_kind {
    DEBT_FINISH,
    DEBT_END_INSTANCE,
    DEBT_END_ORDER
} debt_kind;

typedef struct debt {
    debt_kind kind;
    uint64_t ticket;
    uint64_t outer_ticket; /* of the nearest instance around it that has one, or 0 */
    size_t blueprint;      /* this and what its claim would be on are an instance's */
    uint64_t claim_id;
} debt;

typedef struct character {
    deem_agent agent; /* 0 while there is no such character */
    size_t server;
    bool destroyed; /* but `end_agent` has yet to come */
    size_t debt_count;
    debt debts[MOST_DEBTS];
    char ticked[32]; /* the candidate whose tree was ticked last, as name_candidate() writes it */
} character;

/* The game's side of a snapshot. */
typedef struct accounts {
    character characters[MOST_CHARACTERS];
    uint64_t tickets;
    uint64_t day;
} accounts;

typedef struct server {
    struct game *played;
    deem_reasoner *ai;
    deem_reasoner *replayer; /* judges each line of a full trace under the same model */
    deem_agent probe;        /* has no profile, and so holds no claim */
    random_model model;
} server;

/* How often the rarer things happened, to show that the test reaches them. */
typedef struct tally {
    size_t resumed, destroyed_in_callback, ended_by_restore, full_claims, foreseen, replayed;
    size_t inner_ended, inner_ended_by_restore, inner_replayed;
} tally;

typedef struct game {
    uint64_t seed;
    size_t move;
    random_source random;
    counting_allocator memory;
    size_t population; /* how many of the characters may be used */
    accounts accounts;
    server servers[SERVERS];
    bool calm; /* no callback meddles or refuses */
    bool restoring;
    character *arriving; /* in a move, until the game learns its new handle */
    uint64_t history;    /* a hash of every callback of act */
    tally tally;
} game;

#define EXPECT(played, condition, format, ...)                                                     \
    REQUIRE_MSG(condition, "seed %llu, move %zu: " format, (unsigned long long)(played)->seed,     \
                (played)->move, __VA_ARGS__)

game *game_create(uint64_t seed, uint32_t thread_count);

/* Destroys both reasoners, and checks that nothing is owed and no memory has leaked. */
void game_destroy(game *played);

/* Loads the server's model into both of its reasoners. */
void game_load(server *host);

/* Finds a character by the number on its board. */
deem_binding game_binding(game *played);

/* A living character of that server, or NULL if the draw finds none. */
character *game_draw_character(game *played, size_t host);
void game_add_character(game *played, size_t host);

/* Does one random thing that a callback of act may do. */
void game_meddle(game *played, size_t host);

/* Checks that a claim is full exactly if enough characters have an instance that holds it. */
void game_check_claims(game *played, size_t host);

void name_candidate(char name[32], const char *option, uint64_t context_id);

#endif
