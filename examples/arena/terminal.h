/* All that the arena needs of the operating system. Where there is no POSIX, there is no
   terminal. */
#ifndef ARENA_TERMINAL_H
#define ARENA_TERMINAL_H

#include <stdbool.h>

/* Whether standard output is a terminal that can show an animation. */
bool terminal_is_present(void);

/* False under NO_COLOR. */
bool terminal_has_colour(void);

/* From now on a signal to stop only reads as a key. */
void terminal_catch_signals(void);

/* Takes over the screen, the keys and those signals, until terminal_close(). */
void terminal_open(void);

/* Leaves the terminal as it was found. */
void terminal_close(void);

/* Moves to the top left corner, for the next frame, and gives the size. */
void terminal_begin_frame(int *width, int *height);

/* Shows the frame, and waits. Returns the key that cut the wait short, or 0. Ctrl-C, and any other
   signal to stop, reads as 'q'. */
int terminal_end_frame(int milliseconds);

/* After terminal_close(): if such a signal came, dies of it, so that a shell or make stops too. */
void terminal_heed_signal(void);

#endif
