/* The arena: two squads, each soldier an agent. docs/arena.md is the guide, and game.c the
   heart. */
#include "settings.h"
#include "show.h"
#include "terminal.h"
#include "tournament.h"
#include <stdio.h>

static void print_result(const game *match) {
    const world *arena = &match->world;
    printf("Seed %llu, after %d seconds: red (%s) %d, blue (%s) %d.",
           (unsigned long long)match->seed, arena->tick / TICKS_PER_SECOND, match->profiles[RED],
           arena->kills[RED], match->profiles[BLUE], arena->kills[BLUE]);
    int winner = game_leader(match);
    if (!world_is_over(arena)) {
        puts("");
    } else if (winner == NOBODY) {
        puts(" It is a draw.");
    } else {
        puts(winner == RED ? " Red wins." : " Blue wins.");
    }
}

static bool play_unseen(game *match, int last_tick) {
    bool sound = true;
    while (sound && !world_is_over(&match->world) &&
           (last_tick == 0 || match->world.tick < last_tick)) {
        sound = game_tick(match);
    }
    return sound;
}

static bool play_match(game *match, const settings *given) {
    deem_trace trace = {DEEM_SIZE(deem_trace), .path = given->record, .full = true,
                        .one_in = (size_t)given->one_in};
    if (!game_start(match, given->seed, given->red, given->blue) ||
        (given->record && !game_succeeds(match, deem_trace_start(match->ai, &trace)))) {
        return false;
    }
    if (given->frame == 0 && terminal_is_present()) {
        show_match(match, given->watched, given->endless, given->live);
    } else if (given->live) {
        show_in_words(match, given->endless);
    } else if (!play_unseen(match, given->frame)) {
        return false;
    }
    if (given->frame > 0) {
        show_frame(match, given->watched);
    } else {
        print_result(match);
    }
    return game_succeeds(match, deem_trace_stop(match->ai)) && !match->fault[0];
}

static bool play_tournament(game *match, const settings *given) {
    tournament contest = {.profile = given->red,
                          .rival = given->blue,
                          .first_seed = given->seed,
                          .matches = given->matches};
    if (!tournament_play(&contest, match)) {
        return false;
    }
    tournament_print(&contest);
    return true;
}

int main(int argc, char **argv) {
    settings given = settings_read(argc, argv);
    game *match = game_create(NULL);
    if (!match) {
        (void)fputs("arena: out of memory\n", stderr);
        return 1;
    }
    bool sound = game_load(match, given.model) &&
                 (given.matches > 0 ? play_tournament(match, &given) : play_match(match, &given));
    if (match->warning[0]) {
        (void)fprintf(stderr, "warning: %s\n", match->warning);
    }
    if (!sound) {
        (void)fprintf(stderr, "%s\n", match->fault);
    }
    game_destroy(match);
    terminal_heed_signal();
    return !sound;
}
