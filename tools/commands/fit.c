/* deem fit: prints the edits that fitting finds, and writes the best if it is asked to. */
#include "commands/commands.h"

#include "fit/edit_words.h"
#include "support/allocation.h"
#include "support/json_output.h"

enum {
    SHOWN_UNMET = 20
};

static void print_json(const fitting *fitted, const checked_edit *edit, const deem_array *changes) {
    deem_text json = new_text();
    deem_json_open(&json, NULL, '{');
    edit_add_json(&json, fitted, edit, changes);
    deem_text_add(&json, "}\n");
    json_write(stdout, &json);
    deem_text_free(&json);
}

static void print_words(const fitting *fitted, const checked_edit *edit,
                        const deem_array *changes) {
    deem_text text = new_text();
    bool is_best = edit == fitted->edits;
    if (!is_best) {
        puts("\nOr:");
    }
    for (size_t i = 0; i < changes->count; i++) {
        deem_text_clear(&text);
        change_add_words((const key_change *)changes->items + i, &text);
        console_print(stdout, is_best ? STYLE_BOLD : STYLE_PLAIN, "%s", deem_text_string(&text));
        putchar(changes->count > 1 ? '\n' : ' ');
    }
    deem_text_clear(&text);
    if (changes->count > 0) {
        edit_add_effect(fitted, edit, &text);
    } else {
        size_t marks = fitted->test.marks.count;
        deem_text_format(&text, "No edit %s: the model meets %s of %s mark%s as it is.",
                         edit->met_count == marks ? "is needed" : "helps",
                         console_count(edit->met_count).text, console_count(marks).text,
                         console_plural(marks));
    }
    console_line(stdout, STYLE_PLAIN, "%s", deem_text_string(&text));
    deem_text_free(&text);
}

/* Returns whether it changes anything. */
static bool print_edit(const fitting *fitted, const checked_edit *edit, bool as_json) {
    deem_arena arena = new_arena();
    deem_array changes = {0};
    edit_list_changes(&fitted->numbers, edit->values, &arena, &changes);
    (as_json ? print_json : print_words)(fitted, edit, &changes);
    bool has_changes = changes.count > 0;
    deem_array_free(&changes, &command_allocator, sizeof(key_change));
    deem_arena_free(&arena);
    return has_changes;
}

/* In learning some misses are expected, so only those with a known cause are named. */
static void print_unmet(const fitting *fitted) {
    deem_text text = new_text();
    size_t count = 0;
    for (size_t i = 0; i < fitted->test.marks.count; i++) {
        const choice_mark *mark = playtest_mark(&fitted->test, i);
        if (fitted->edits[0].met[i] || (fitted->request->learns && !mark->why_unmet) ||
            count++ >= SHOWN_UNMET) {
            continue;
        }
        deem_text_clear(&text);
        deem_text_format(&text, "tick %llu, ", (unsigned long long)mark->tick);
        mark_add_words(mark, &text);
        deem_text_format(&text, ": not met, since %s", mark_why_unmet(mark));
        console_fault(&(deem_fault){.file = mark->place.file,
                                    .line = mark->place.line,
                                    .column = mark->place.column,
                                    .message = deem_text_string(&text)});
    }
    if (count > SHOWN_UNMET) {
        console_note("only the first %d are listed; --json lists every mark that is not met",
                     SHOWN_UNMET);
    }
    deem_text_free(&text);
}

static exit_status report_and_write(fitting *fitted, const arguments *given) {
    const checked_edit *best = &fitted->edits[0];
    bool has_changes = print_edit(fitted, best, given->json);
    for (size_t i = 1; i < fitted->edit_count; i++) {
        print_edit(fitted, &fitted->edits[i], given->json);
    }
    fflush(stdout);
    print_unmet(fitted);
    if (given->write && fitted->is_at_odds) {
        console_fail("marks contradict each other, so nothing was written; remove one of them");
        return given->all ? STATUS_FAULT : STATUS_UNMET;
    }
    if (given->write && has_changes) {
        if (console_output_error() || !fit_write(fitted, best)) {
            return STATUS_FAULT;
        }
        if (!given->json) {
            printf("\nWrote the %sedit.\n", fitted->edit_count > 1 ? "first " : "");
        }
    }
    return given->all || best->met_count == fitted->test.marks.count ? STATUS_OK : STATUS_UNMET;
}

exit_status fit_command(const arguments *given) {
    if (given->count == 1 && (given->marks || given->scenarios.count == 0)) {
        return usage_fail(given->command, given->marks
                                              ? "--marks needs the trace that they are about"
                                              : "fit needs a trace or a --scenario");
    }
    fit_request request = {.model = given->operands[0],
                           .marks = given->marks,
                           .traces = {.items = given->operands + 1, .count = given->count - 1},
                           .scenarios = given->scenarios,
                           .only = given->only,
                           .learns = given->all};
    fitting fitted;
    exit_status status = fit_open(&fitted, &request);
    if (status == STATUS_OK) {
        status = fit_find_edits(&fitted) ? report_and_write(&fitted, given) : STATUS_FAULT;
    }
    fit_close(&fitted);
    return status;
}
