/* deem curve: a curve's values, or its plot in Braille dots. */
#include "commands/commands.h"

#include "game/game.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A cell is 2 dots wide and 4 high. Counts are odd, so that each tick mark has a cell. */
enum {
    PLOT_COLUMNS = 61,
    PLOT_ROWS = 17,
    DOTS_ACROSS = PLOT_COLUMNS * 2 - 1,
    DOTS_UP = PLOT_ROWS * 4 - 3,
    SAMPLES_PER_DOT = 8,
    PLOT_SAMPLES = (DOTS_ACROSS - 1) * SAMPLES_PER_DOT + 1,
    COLUMNS_PER_MARK = 6,
    ROWS_PER_MARK = 4
};

typedef struct plot {
    unsigned char cells[PLOT_ROWS][PLOT_COLUMNS];
} plot;

static bool read_x(const char *word, float *x) {
    char *end = NULL;
    *x = strtof(word, &end);
    return end != word && *end == '\0' && !isnan(*x);
}

static float evaluate(deem_reasoner *reasoner, const char *curve, float x) {
    float y = 0;
    deem_curve_evaluate(reasoner, curve, &x, &y, 1);
    return y;
}

/* `down` counts from the second dot of the top cell, which is level with that cell's mark. */
static void set_dot(plot *self, int across, int down) {
    static const unsigned char bits[4][2] = {{1, 8}, {2, 16}, {4, 32}, {64, 128}};
    self->cells[(down + 1) / 4][across / 2] |= bits[(down + 1) % 4][across % 2];
}

static void draw(plot *self, deem_reasoner *reasoner, const char *curve) {
    int last = 0;
    for (int i = 0; i < PLOT_SAMPLES; i++) {
        float y = evaluate(reasoner, curve, (float)i / (PLOT_SAMPLES - 1));
        int down = (int)lroundf((1 - y) * (DOTS_UP - 1));
        int across = (i + SAMPLES_PER_DOT / 2) / SAMPLES_PER_DOT;
        /* Between columns, only what is steep or narrow needs more dots. */
        if (i % SAMPLES_PER_DOT != 0 && abs(down - last) <= 1) {
            continue;
        }
        while (i > 0 && abs(down - last) > 1) {
            last += down > last ? 1 : -1;
            set_dot(self, across, last);
        }
        set_dot(self, across, down);
        last = down;
    }
}

static void print_row(const plot *self, int row) {
    bool marked = row % ROWS_PER_MARK == 0;
    if (marked) {
        console_print(stdout, STYLE_DIM, "%5.2f ┤", 1 - (double)row / (PLOT_ROWS - 1));
    } else {
        console_print(stdout, STYLE_DIM, "      │");
    }
    int blanks = 0;
    for (int column = 0; column < PLOT_COLUMNS; column++) {
        int dots = self->cells[row][column];
        if (dots) {
            /* U+2800 + dots, in UTF-8. */
            console_print(stdout, STYLE_ACCENT, "%*s\xe2%c%c", blanks, "", 0xa0 | dots >> 6,
                          0x80 | (dots & 0x3f));
            blanks = 0;
        } else if (marked && column > 0 && column % COLUMNS_PER_MARK == 0) {
            console_print(stdout, STYLE_DIM, "%*s·", blanks, "");
            blanks = 0;
        } else {
            blanks++;
        }
    }
    putchar('\n');
}

static void print_axis(deem_reasoner *reasoner, const char *curve) {
    console_print(stdout, STYLE_DIM, "      └");
    for (int column = 0; column < PLOT_COLUMNS; column++) {
        console_print(stdout, STYLE_DIM, "%s", column % COLUMNS_PER_MARK ? "─" : "┬");
    }
    fputs("\n  x", stdout);
    for (int tenth = 0; tenth <= 10; tenth++) {
        console_print(stdout, STYLE_DIM, "%6.1f", tenth / 10.0);
    }
    fputs("\n  y ", stdout);
    for (int tenth = 0; tenth <= 10; tenth++) {
        printf("%6.2f", (double)evaluate(reasoner, curve, (float)tenth / 10));
    }
    putchar('\n');
}

static void print_plot(deem_reasoner *reasoner, const char *curve) {
    plot drawn = {{{0}}};
    draw(&drawn, reasoner, curve);
    console_line(stdout, STYLE_BOLD, "%s", curve);
    for (int row = 0; row < PLOT_ROWS; row++) {
        print_row(&drawn, row);
    }
    print_axis(reasoner, curve);
}

static exit_status print_curve(stand_in_game *game, const arguments *given) {
    deem_reasoner *reasoner = game->reasoner;
    const char *curve = given->operands[1];
    float x = 0;
    float y = 0;
    if (deem_curve_evaluate(reasoner, curve, &x, &y, 1) != DEEM_OK) {
        return console_fail("%s: %s", given->operands[0],
                            game_explain_unknown_name(game, DEFINITION_CURVE, curve));
    }
    if (given->count == 2) {
        print_plot(reasoner, curve);
    }
    for (size_t i = 2; i < given->count; i++) {
        read_x(given->operands[i], &x);
        printf("%.9g\n", (double)evaluate(reasoner, curve, x));
    }
    return STATUS_OK;
}

exit_status curve_command(const arguments *given) {
    for (size_t i = 2; i < given->count; i++) {
        const char *word = given->operands[i];
        float x = 0;
        if (!read_x(word, &x)) {
            return usage_fail(given->command, "\"%s\" is not a number; write X as in 0.25%s", word,
                              strchr(word, ',') ? ", with a point and no comma" : "");
        }
    }
    stand_in_game *game = game_open(given->operands[0], 0, NULL);
    if (!game) {
        return STATUS_FAULT;
    }
    exit_status status = print_curve(game, given);
    game_close(game);
    return status;
}
