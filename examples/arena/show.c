#include "show.h"

#include "draw.h"
#include "terminal.h"
#include <string.h>

enum {
    FRAMES_PER_RELOAD = 5,
    REAL_TIME = 2, /* these two are paces */
    BRISK = 3,
    RELOADED_FRAMES = 30, /* for which the footer says so */
    FRAME_WIDTH = 114,
    FRAME_HEIGHT = 29
};

/* A frame is a tick, so 100 ms is real time. */
static const int frame_milliseconds[] = {400, 200, 100, 45, 20, 5};

typedef struct viewer {
    int watched;
    size_t pace;
    bool paused;
    bool quitting;
    int reloaded_frames;
} viewer;

static const char reloaded[] = "The model was reloaded.";

static canvas screen;

static const char *footer(const viewer *view) {
    if (view->reloaded_frames > 0) {
        return reloaded;
    }
    return view->paused ? "space go on   . one tick   tab next soldier   q quit"
                        : "space pause   + - speed   tab next soldier   q quit";
}

/* Returns whether to play a tick. */
static bool heed_key(viewer *view, int key) {
    if (key == 'q') {
        view->quitting = true;
    } else if (key == ' ') {
        view->paused = !view->paused;
    } else if (key == '\t') {
        view->watched = (view->watched + 1) % SOLDIERS;
    } else if ((key == '+' || key == '=') && view->pace + 1 < COUNT_OF(frame_milliseconds)) {
        view->pace++;
    } else if (key == '-' && view->pace > 0) {
        view->pace--;
    }
    return key == '.' || (key == 0 && !view->paused);
}

static int present(game *match, const viewer *view) {
    int width = 0;
    int height = 0;
    terminal_begin_frame(&width, &height);
    canvas_clear(&screen, width, height);
    draw_frame(&screen, match, view->watched, footer(view));
    canvas_print(&screen, stdout, terminal_has_colour());
    return terminal_end_frame(frame_milliseconds[view->pace]);
}

static void follow_with_next(game *match) {
    if (world_is_over(&match->world)) {
        game_start(match, match->seed + 1, match->profiles[RED], match->profiles[BLUE]);
    }
}

/* A fault does not stop the show: it stays on the screen while the designer mends it. */
void show_match(game *match, int watched, bool endless, bool live) {
    viewer view = {.watched = watched, .pace = live ? REAL_TIME : BRISK};
    terminal_open();
    for (unsigned frame = 0; !view.quitting && !world_is_over(&match->world); frame++) {
        view.reloaded_frames -= view.reloaded_frames > 0;
        if (frame % FRAMES_PER_RELOAD == 0 && game_reload(match)) {
            view.reloaded_frames = RELOADED_FRAMES;
        }
        if (heed_key(&view, present(match, &view))) {
            game_tick(match);
        }
        if (endless) {
            follow_with_next(match);
        }
    }
    terminal_close();
}

void show_in_words(game *match, bool endless) {
    static char told[sizeof match->fault];
    terminal_catch_signals();
    for (unsigned frame = 0;
         !world_is_over(&match->world) && terminal_end_frame(frame_milliseconds[REAL_TIME]) != 'q';
         frame++) {
        if (frame % FRAMES_PER_RELOAD == 0 && game_reload(match)) {
            puts(reloaded);
        }
        game_tick(match);
        if (match->fault[0] && strcmp(match->fault, told) != 0) {
            puts(match->fault);
        }
        memcpy(told, match->fault, sizeof told);
        if (endless) {
            follow_with_next(match);
        }
    }
}

void show_frame(game *match, int watched) {
    canvas_clear(&screen, FRAME_WIDTH, FRAME_HEIGHT);
    draw_frame(&screen, match, watched, "");
    canvas_print(&screen, stdout, terminal_has_colour());
    putchar('\n');
}
