/* Watching a match in a terminal. */
#ifndef ARENA_SHOW_H
#define ARENA_SHOW_H

#include "game.h"

/* Animates the match that has been started, until it is over or the user quits, and reloads the
   model as it is edited. If `endless`, each match is followed by that of the next seed. If
   `live`, it starts in real time, and else faster. */
void show_match(game *match, int watched, bool endless, bool live);

/* Plays in real time with no terminal, and prints each reload and each fault. */
void show_in_words(game *match, bool endless);

/* Prints the match as it stands, as one frame. */
void show_frame(game *match, int watched);

#endif
