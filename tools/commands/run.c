/* deem run: plays scenarios, shows each tick, and checks what they expect. */
#include "commands/commands.h"

#include "scenario/scenario.h"
#include "support/allocation.h"
#include "support/json_output.h"
#include "support/output.h"
#include "support/ranking_json.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    SHOWN_CANDIDATES = 8
};

typedef struct viewer {
    const arguments *given;
    FILE *record;
    deem_text line;     /* the tick being shown */
    size_t happenings;  /* where in it the events begin */
    deem_text previous; /* the tick shown last */
    uint64_t shown;     /* its number */
    uint64_t ticks;
    expectations expected;
} viewer;

static const char *next_event(const played_tick *tick, const char *event) {
    const char *first = deem_text_string(tick->events);
    const char *next = event ? event + strlen(event) + 1 : first;
    return next < first + tick->events->length ? next : NULL;
}

static void describe_as_json(void *user, const deem_ranking *ranking, deem_text *out) {
    (void)user;
    json_add_ranking(out, ranking);
}

static void describe_as_table(void *user, const deem_ranking *ranking, deem_text *out) {
    const viewer *self = user;
    deem_ranking_write(ranking, self->given->all ? SIZE_MAX : SHOWN_CANDIDATES, write_to_text, out);
}

static const tick_detail *detail_at(const played_tick *tick, size_t index) {
    return index < tick->details->count ? (const tick_detail *)tick->details->items + index : NULL;
}

static void add_details(deem_text *json, const played_tick *tick) {
    const tick_detail *detail = NULL;
    deem_json_open(json, "inner", '[');
    for (size_t i = 0; (detail = detail_at(tick, i)); i++) {
        if (!detail->is_check) {
            deem_json_open(json, NULL, '{');
            deem_json_add_string(json, "profile", detail->name);
            deem_json_add_raw(json, NULL, detail->decision);
            deem_json_close(json, '}');
        }
    }
    deem_json_close(json, ']');
    deem_json_open(json, "checks", '[');
    for (size_t i = 0; (detail = detail_at(tick, i)); i++) {
        if (detail->is_check) {
            deem_json_open(json, NULL, '{');
            deem_json_add_string(json, "input", detail->name);
            deem_json_add_number(json, "raw", (double)detail->value, 9);
            deem_json_add_bool(json, "passed", detail->passed);
            deem_json_close(json, '}');
        }
    }
    deem_json_close(json, ']');
}

static void show_json(deem_text *json, const played_tick *tick) {
    deem_text_clear(json);
    deem_json_open(json, NULL, '{');
    deem_json_add_count(json, "tick", tick->number);
    deem_json_add_string(json, "acted", tick->acted);
    deem_json_add_string(json, "status", tick->acted ? status_name(tick->status) : NULL);
    deem_json_open(json, "events", '[');
    for (const char *event = NULL; (event = next_event(tick, event));) {
        deem_json_add_string(json, NULL, event);
    }
    deem_json_close(json, ']');
    deem_json_add_raw(json, NULL, tick->decision ? tick->decision : "\"candidates\":null");
    add_details(json, tick);
    deem_json_add_number(json, "clock", tick->clock, 12);
    deem_json_add_string(json, "scenario", tick->source->path);
    if (tick->expect) {
        deem_json_add_bool(json, "met", tick->met);
    }
    deem_text_add(json, "}\n");
    json_write(stdout, json);
}

/* Stands for the ticks that were like the one shown last, up to and including `last`. */
static void show_repeats(viewer *self, uint64_t last) {
    if (last == self->shown + 1) {
        console_line(stdout, STYLE_DIM, "tick %s is the same", console_count(last).text);
    } else if (last > self->shown) {
        console_line(stdout, STYLE_DIM, "ticks %s to %s are the same",
                     console_count(self->shown + 1).text, console_count(last).text);
    }
    self->shown = last;
}

/* With as few digits as read back to the same float, so that it agrees with the check's result. */
static deem_digits shortest_digits(float value) {
    int digits = 6;
    while (digits < 9 && strtof(deem_number_text((double)value, digits).text, NULL) != value) {
        digits++;
    }
    return deem_number_text((double)value, digits);
}

static void add_detail_lines(deem_text *text, const tick_detail *detail) {
    deem_text_add(text, detail->is_check ? "- check " : "- decide ");
    deem_text_add_printable(text, detail->name);
    if (detail->is_check) {
        deem_text_format(text, " %s with %s", detail->passed ? "passes" : "fails",
                         isnan(detail->value) ? "no value" : shortest_digits(detail->value).text);
    }
    for (const char *line = detail->is_check ? "" : detail->decision; *line;) {
        size_t length = strcspn(line, "\n");
        deem_text_format(text, "\n  %.*s", (int)length, line);
        line += length + (line[length] == '\n');
    }
    deem_text_add(text, "\n");
}

/* Adds a line for each event and check, and the table of each inner decision, in order. */
static void add_happenings(deem_text *text, const played_tick *tick) {
    size_t shown = 0;
    for (const char *event = next_event(tick, NULL);; event = next_event(tick, event)) {
        size_t position = event ? (size_t)(event - tick->events->bytes) : SIZE_MAX;
        while (detail_at(tick, shown) && detail_at(tick, shown)->position <= position) {
            add_detail_lines(text, detail_at(tick, shown++));
        }
        if (!event) {
            return;
        }
        deem_text_add(text, "- ");
        deem_text_add_printable(text, event);
        deem_text_add(text, "\n");
    }
}

static bool repeats_previous(viewer *self, const played_tick *tick) {
    deem_text older = self->previous;
    self->previous = self->line;
    self->line = older;
    deem_text_clear(&self->line);
    deem_text_format(&self->line, "%d%d%s\n%s", (int)tick->status, (int)tick->met,
                     tick->acted ? tick->acted : "", tick->decision ? tick->decision : "");
    self->happenings = self->line.length;
    add_happenings(&self->line, tick);
    return tick->number > 1 && self->line.length == self->previous.length &&
           memcmp(self->line.bytes, self->previous.bytes, self->line.length) == 0;
}

static void show_heading(const played_tick *tick) {
    static const style looks[] = {
        [DEEM_FAILURE] = STYLE_WARNING, [DEEM_SUCCESS] = STYLE_GOOD, [DEEM_RUNNING] = STYLE_ACCENT};
    console_print(stdout, STYLE_PLAIN, "tick %s at %s s: ", console_count(tick->number).text,
                  deem_number_text(tick->clock, 6).text);
    if (tick->acted) {
        console_print(stdout, STYLE_BOLD, "%s", tick->acted);
        fputs(", ", stdout);
        console_line(stdout, looks[tick->status], "%s", status_name(tick->status));
    } else {
        console_line(stdout, STYLE_BOLD, "nothing acts");
    }
}

static void show_text(viewer *self, const played_tick *tick) {
    if (repeats_previous(self, tick)) {
        return;
    }
    show_repeats(self, tick->number - 1);
    self->shown = tick->number;
    if (tick->number > 1) {
        putchar('\n');
    }
    show_heading(tick);
    if (tick->decision) {
        console_block(STYLE_PLAIN, tick->decision);
    }
    console_block(STYLE_DIM, self->line.bytes + self->happenings);
}

static bool output_has_failed(FILE *record) {
    return console_output_error() || (record && ferror(record));
}

static bool show(void *user, const played_tick *tick) {
    viewer *self = user;
    self->ticks = tick->number;
    if (self->given->json) {
        show_json(&self->line, tick);
    } else if (!self->given->quiet) {
        show_text(self, tick);
    }
    expectations_count(&self->expected, tick);
    return !output_has_failed(self->record);
}

static void show_summary(viewer *self, const char *path) {
    show_repeats(self, self->ticks);
    putchar('\n');
    console_print(stdout, STYLE_BOLD, "%s: ", path);
    printf("%s tick%s", console_count(self->ticks).text, console_plural(self->ticks));
    if (self->expected.count > 0) {
        fputs(", ", stdout);
        console_print(
            stdout, self->expected.unmet ? STYLE_BAD : STYLE_GOOD, "%s of %s expectation%s met",
            console_count(self->expected.count - self->expected.unmet).text,
            console_count(self->expected.count).text, console_plural(self->expected.count));
    }
    putchar('\n');
}

static void record_line(void *user, const char *text, size_t length) {
    fwrite(text, 1, length, ((const viewer *)user)->record);
}

static bool watch(scenario *played, const arguments *given, FILE *record) {
    viewer self = {.given = given, .record = record, .line = new_text(), .previous = new_text()};
    scenario_observer observer = {
        .user = &self, .show = show, .record = record ? record_line : NULL};
    bool readable = !given->json && !given->quiet;
    if (given->json) {
        observer.describe = describe_as_json;
    } else if (readable) {
        observer.describe = describe_as_table;
    }
    if (readable && given->count > 2) {
        console_line(stdout, STYLE_BOLD, "== %s", played->path);
    }
    bool finished = scenario_play(played, &observer);
    if (readable) {
        show_summary(&self, played->path);
    }
    deem_text_free(&self.line);
    deem_text_free(&self.previous);
    return finished && self.expected.unmet == 0;
}

exit_status run_command(const arguments *given) {
    if (given->output && output_would_destroy(given->output, OUTPUT_TRACE)) {
        return usage_fail(given->command,
                          "--record %s would overwrite a file that is not a trace; give the "
                          "trace a name of its own, as in --record trace.jsonl",
                          given->output);
    }
    bool passed = true;
    bool can_go_on = true;
    output_file record = {0};
    for (size_t i = 1; can_go_on && i < given->count; i++) {
        scenario played;
        bool playable = scenario_open(&played, NULL, given->operands[0], given->operands[i]);
        can_go_on = played.game != NULL;
        /* Not sooner, so that a faulty file leaves an earlier trace alone. */
        if (playable && given->output && !record.stream) {
            playable = can_go_on = output_open(&record, given->output);
        }
        passed &= playable && watch(&played, given, record.stream);
        can_go_on &= !output_has_failed(record.stream);
        scenario_close(&played);
    }
    if (record.stream && console_output_error()) {
        output_discard(&record);
    } else if (record.stream) {
        passed &= output_commit(&record);
    }
    return passed ? STATUS_OK : STATUS_FAULT;
}
