/* A ranking as text. There is no allocator here, so it goes to the writer piece by piece. */
#include "base/float_mode.h"
#include "base/text.h"
#include "score/program.h"
#include <deem/query.h>
#include <math.h>
#include <string.h>

enum {
    TABLE_BAR_CELLS = 12,
    TABLE_WIDEST_NAME = 44,
    TABLE_SCORE_WIDTH = 9,
    TABLE_VALUE_WIDTH = 9,
    TABLE_READING_INDENT = 6,
    TABLE_DIGITS = 4
};

typedef struct table_pen {
    deem_writer write; /* NULL only measures */
    void *user;
    size_t column;
    size_t name_width;
    float full_score; /* what fills a candidate's bar */
} table_pen;

const char *deem_verdict_text(deem_verdict verdict) {
    static const char *const texts[] = {
        [DEEM_VERDICT_WON] = "won",
        [DEEM_VERDICT_LOWER_SCORE] = "lower score",
        [DEEM_VERDICT_LOWER_RANK] = "lower rank",
        [DEEM_VERDICT_LOST_TIE] = "lost the tie",
        [DEEM_VERDICT_NOT_DRAWN] = "not drawn",
        [DEEM_VERDICT_HELD_OFF] = "may not interrupt",
        [DEEM_VERDICT_UNSOUND] = "an input is missing or no number",
        [DEEM_VERDICT_GATED] = "a gate fails",
        [DEEM_VERDICT_ZERO] = "scores 0",
        [DEEM_VERDICT_BELOW_THRESHOLD] = "below the threshold",
        [DEEM_VERDICT_COOLDOWN] = "resting under its cooldown",
        [DEEM_VERDICT_FAILURE_COOLDOWN] = "resting after a failure",
        [DEEM_VERDICT_CLAIMED] = "claimed by others",
        [DEEM_VERDICT_ILLEGAL] = "illegal",
        [DEEM_VERDICT_REFUSED] = "refused in this tick",
        [DEEM_VERDICT_SKIPPED] = "could not win, so costly inputs were skipped",
    };
    return (size_t)verdict < sizeof texts / sizeof *texts ? texts[verdict] : "unknown verdict";
}

static void table_put_bytes(table_pen *pen, const char *bytes, size_t length) {
    pen->column += deem_utf8_width(bytes, length);
    if (pen->write && length > 0) {
        DEEM_CALL_GAME(pen->write(pen->user, bytes, length));
    }
}

static void table_put(table_pen *pen, const char *text) {
    table_put_bytes(pen, text, strlen(text));
}

static void table_end_line(table_pen *pen) {
    table_put(pen, "\n");
    pen->column = 0;
}

/* The length of the character here, or 0 if a terminal must not be given it. */
static size_t table_safe_length(const char *text, size_t left) {
    const unsigned char *bytes = (const unsigned char *)text;
    size_t length = left > 0 ? deem_utf8_length(text, left) : 0;
    bool control =
        bytes[0] < 0x20 || bytes[0] == 0x7f || (length == 2 && bytes[0] == 0xc2 && bytes[1] < 0xa0);
    return control ? 0 : length;
}

static void table_put_name(table_pen *pen, const char *name) {
    static const char hex[] = "0123456789abcdef";
    const char *end = name + strlen(name);
    while (name < end) {
        const char *start = name;
        for (size_t length = 1; length > 0; name += length) {
            length = table_safe_length(name, (size_t)(end - name));
        }
        table_put_bytes(pen, start, (size_t)(name - start));
        if (name < end) {
            unsigned char byte = (unsigned char)*name++;
            char escape[] = {'\\', 'x', hex[byte >> 4], hex[byte & 15]};
            table_put_bytes(pen, escape, sizeof escape);
        }
    }
}

static void table_pad(table_pen *pen, size_t column) {
    do {
        table_put(pen, " ");
    } while (pen->column < column);
}

static void table_put_number(table_pen *pen, const char *before, float value) {
    table_put(pen, before);
    table_put(pen, isnan(value) ? "?" : deem_number_text((double)value, TABLE_DIGITS).text);
}

static void table_put_cell(table_pen *pen, const char *before, float value, size_t width) {
    size_t end = pen->column + strlen(before) + width;
    table_put_number(pen, before, value);
    table_pad(pen, end);
}

static void table_put_bar(table_pen *pen, float share, const char *filled) {
    int cells = share > 0 ? (int)(share * TABLE_BAR_CELLS + 0.5F) : 0;
    table_pad(pen, pen->name_width + 2);
    for (int cell = 0; cell < TABLE_BAR_CELLS; cell++) {
        table_put(pen, cell < cells ? filled : "\xc2\xb7");
    }
    table_put(pen, " ");
}

static void table_put_label(table_pen *pen, const deem_candidate *candidate, bool wins) {
    table_put(pen, wins ? "> " : "  ");
    table_put_name(pen, candidate->label ? candidate->label : candidate->option);
    if (!candidate->label && candidate->has_target) {
        char digits[24];
        size_t at = sizeof digits;
        digits[--at] = ')';
        uint64_t id = candidate->context_id;
        do {
            digits[--at] = (char)('0' + id % 10);
            id /= 10;
        } while (id > 0);
        digits[--at] = '(';
        table_put_bytes(pen, digits + at, sizeof digits - at);
    }
}

static void table_put_reading_name(table_pen *pen, const deem_reading *reading) {
    table_pad(pen, TABLE_READING_INDENT + 2 * (size_t)reading->depth);
    if (reading->kind == DEEM_READING_GATE) {
        table_put(pen, "require ");
    } else if (reading->kind == DEEM_READING_WEIGHT || reading->kind == DEEM_READING_RANK) {
        table_put(pen, reading->kind == DEEM_READING_WEIGHT ? "weight " : "rank ");
    }
    if (reading->name) {
        table_put_name(pen, reading->name);
        table_put(pen, ": ");
    }
    table_put_name(pen, reading->input ? reading->input : reading->combine);
}

/* An operand, a weight or a rank has a value but no score, and so no bar. */
static void table_put_value(table_pen *pen, const deem_reading *reading) {
    table_pad(pen, pen->name_width + 3 + TABLE_BAR_CELLS);
    if (reading->value) {
        table_put_name(pen, reading->value);
    } else if (isnan(reading->raw)) {
        table_put(pen, reading->skipped ? "skipped" : "unsound");
    } else {
        table_put_number(pen, "", reading->raw);
    }
    table_end_line(pen);
}

/* Whether a formula is just this operand, whose value it has shown already. */
static bool table_repeats(const deem_reading *formula, const deem_reading *operand) {
    return operand->kind == DEEM_READING_OPERAND && !operand->value && !formula->defaulted &&
           formula->depth < operand->depth && *formula->input == '=' &&
           strcmp(formula->input + strspn(formula->input, "= "), operand->input) == 0;
}

static void table_put_reading(table_pen *pen, const deem_reading *reading) {
    table_put_reading_name(pen, reading);
    if (pen->column > pen->name_width && reading->input && *reading->input == '=') {
        table_end_line(pen);
    }
    if (reading->kind == DEEM_READING_OPERAND || reading->kind == DEEM_READING_WEIGHT ||
        reading->kind == DEEM_READING_RANK) {
        table_put_value(pen, reading);
        return;
    }
    table_put_bar(pen, reading->y, "\xe2\x96\x92");
    if (reading->input && isnan(reading->raw)) {
        table_put(pen, reading->skipped ? "skipped" : "missing or no number");
    } else if (reading->kind == DEEM_READING_GATE) {
        table_put(pen, reading->y > 0 ? "passes" : "fails");
        table_pad(pen, pen->name_width + 3 + TABLE_BAR_CELLS + TABLE_SCORE_WIDTH + 2);
        table_put_number(pen, "raw ", reading->raw);
    } else {
        table_put_cell(pen, "y ", reading->y, TABLE_SCORE_WIDTH);
        if (reading->input) {
            table_put_cell(pen, "raw ", reading->raw, TABLE_VALUE_WIDTH);
        }
        table_put_number(pen, "x ", reading->x);
    }
    if (reading->weight != 1) {
        table_put_number(pen, ", weight ", reading->weight);
    }
    table_put(pen, reading->defaulted ? ", by default" : "");
    table_end_line(pen);
}

static void table_put_factors(table_pen *pen, const deem_candidate *candidate) {
    /* Only `commit` lifts a score above its factors by more than rounding does. */
    float factors = candidate->combined * candidate->weight * candidate->bonus;
    bool is_kept = candidate->score > factors * 1.001F && candidate->score > 0;
    bool plain = candidate->weight == 1 && candidate->bonus == 1 && !is_kept;
    if (plain && (candidate->reading_count < 2 || strcmp(candidate->combine, "product") == 0)) {
        return;
    }
    table_pad(pen, TABLE_READING_INDENT);
    table_put(pen, "= ");
    table_put(pen, candidate->combine);
    table_put_number(pen, " ", candidate->combined);
    table_put_number(pen, " \xc3\x97 weight ", candidate->weight);
    if (candidate->bonus != 1) {
        table_put_number(pen, " \xc3\x97 bonus ", candidate->bonus);
    }
    table_put(pen, is_kept ? ", but commit keeps the score that it started with" : "");
    table_end_line(pen);
}

/* A weight or a rank can be a number and still be unsound, which the verdict alone does not say. */
static const char *table_verdict_text(const deem_candidate *candidate) {
    for (size_t i = 0; candidate->verdict == DEEM_VERDICT_UNSOUND && i < candidate->reading_count;
         i++) {
        const deem_reading *reading = candidate->readings[i];
        int32_t rank;
        if (isnan(reading->raw)) {
            continue;
        }
        if (reading->kind == DEEM_READING_WEIGHT && !deem_is_weight(reading->raw)) {
            return reading->raw < 0 ? "its weight is negative" : "its weight is infinite";
        }
        if (reading->kind == DEEM_READING_RANK && !deem_rank_of(reading->raw, &rank)) {
            return "its rank is out of range";
        }
    }
    return deem_verdict_text(candidate->verdict);
}

static void table_put_candidate(table_pen *pen, const deem_ranking *ranking,
                                const deem_candidate *candidate) {
    bool wins = candidate == ranking->winner;
    table_put_label(pen, candidate, wins);
    table_put_bar(pen, candidate->score / pen->full_score, "\xe2\x96\x88");
    if (candidate->label) {
        table_put_cell(pen, "", candidate->score, TABLE_SCORE_WIDTH + 2);
        table_put(pen, table_verdict_text(candidate));
    } else {
        table_put_number(pen, "", candidate->score);
    }
    if (candidate->rank != 0) {
        table_put(pen, ", rank ");
        table_put(pen, deem_number_text(candidate->rank, 10).text);
    }
    table_put(pen, candidate->running ? ", running" : "");
    table_end_line(pen);
    for (size_t i = 0; i < candidate->reading_count; i++) {
        if (i == 0 || !table_repeats(candidate->readings[i - 1], candidate->readings[i])) {
            table_put_reading(pen, candidate->readings[i]);
        }
    }
    if (candidate->label) {
        table_put_factors(pen, candidate);
    }
}

static void table_widen(table_pen *pen, table_pen *ruler) {
    if (ruler->column > pen->name_width && ruler->column <= TABLE_WIDEST_NAME) {
        pen->name_width = ruler->column;
    }
    ruler->column = 0;
}

static void table_measure(table_pen *pen, const deem_candidate *candidate) {
    table_pen ruler = {0};
    table_put_label(&ruler, candidate, false);
    table_widen(pen, &ruler);
    for (size_t i = 0; i < candidate->reading_count; i++) {
        table_put_reading_name(&ruler, candidate->readings[i]);
        table_widen(pen, &ruler);
    }
    if (candidate->score > pen->full_score) {
        pen->full_score = candidate->score;
    }
}

static void table_put_notes(table_pen *pen, const deem_ranking *ranking, size_t left_out) {
    if (left_out > 0) {
        table_put(pen, "  and ");
        table_put(pen, deem_number_text((double)left_out, 17).text);
        table_put(pen, " more\n");
    }
    if (ranking->count == 0) {
        table_put(pen, "  no candidates\n");
    }
    if (ranking->held) {
        table_put(pen, "  what is running stays: nothing here may interrupt it\n");
    }
    for (size_t i = 0; i < ranking->flip_count; i++) {
        table_put(pen, "  ");
        table_put_name(pen, ranking->flips[i]->text);
        table_end_line(pen);
    }
}

/* A winner that was drawn or held may stand anywhere, and then takes the last place that is
   shown. */
static const deem_candidate *table_row(const deem_ranking *ranking, size_t row, size_t rows) {
    for (size_t i = rows; row + 1 == rows && i < ranking->count; i++) {
        if (ranking->candidates[i] == ranking->winner) {
            return ranking->winner;
        }
    }
    return ranking->candidates[row];
}

deem_result deem_ranking_write(const deem_ranking *ranking, size_t limit, deem_writer write,
                               void *user) {
    DEEM_FLOAT_SCOPE;
    if (!ranking || !write) {
        return DEEM_ERROR_ARGUMENT;
    }
    table_pen pen = {.write = write, .user = user, .full_score = 1};
    size_t rows = limit < ranking->count ? limit : ranking->count;
    for (size_t row = 0; row < rows; row++) {
        table_measure(&pen, table_row(ranking, row, rows));
    }
    for (size_t row = 0; row < rows; row++) {
        table_put_candidate(&pen, ranking, table_row(ranking, row, rows));
    }
    table_put_notes(&pen, ranking, ranking->count - rows);
    return DEEM_OK;
}
