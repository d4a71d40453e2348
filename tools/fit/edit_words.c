#include "fit/edit_words.h"

#include "base/json_writer.h"
#include "support/allocation.h"

/* Names the draft after those that it is written in. An option goes by its name alone. */
static void add_subject(deem_text *text, const deem_draft *draft) {
    const char *name = draft_name(draft);
    const char *input = deem_draft_text(draft, "input");
    if (draft->element == DEEM_ELEMENT_OPTION) {
        deem_text_add(text, name);
    } else if (!draft->parent) {
        deem_text_format(text, "%s \"%s\"", deem_element_rule_of(draft->element)->name, name);
    } else {
        add_subject(text, draft->parent);
    }
    if (draft->element == DEEM_ELEMENT_OPTION || draft->element == DEEM_ELEMENT_POINT ||
        !draft->parent) {
        return;
    }
    if (name) {
        deem_text_format(text, ", \"%s\"", name);
    } else if (input && input[0] != '=') {
        deem_text_format(text, ", %s%s", draft->element == DEEM_ELEMENT_GATE ? "gate on " : "",
                         input);
    } else {
        deem_text_format(text, ", %s", deem_element_rule_of(draft->element)->name);
    }
}

/* NULL stands for the values as they are written. */
static void add_value(deem_text *text, const movable_numbers *numbers, size_t first,
                      const double *edit) {
    const movable_number *number = numbers_at(numbers, first);
    bool is_list = number->setting->value.notation == DEEM_WRITTEN_LIST;
    if (number->formula && edit) {
        numbers_add_formula(numbers, first, edit, text);
    } else if (number->formula) {
        deem_text_add(text, number->formula);
    } else {
        deem_text_add(text, is_list ? "[" : "");
        for (size_t i = first; i < numbers_end_of_setting(numbers, first); i++) {
            deem_text_format(text, "%s%s", i > first ? ", " : "",
                             number_digits(edit ? edit[i] : numbers_at(numbers, i)->original).text);
        }
        deem_text_add(text, is_list ? "]" : "");
    }
}

static const char *take_text(deem_arena *arena, deem_text *text) {
    const char *copy = deem_arena_copy_text(arena, deem_text_string(text));
    deem_text_clear(text);
    return copy;
}

void edit_list_changes(const movable_numbers *numbers, const double *edit, deem_arena *arena,
                       deem_array *changes) {
    deem_text text = new_text();
    for (size_t first = 0, end = 0; first < numbers->list.count; first = end) {
        const movable_number *number = numbers_at(numbers, first);
        bool is_point = number->draft->element == DEEM_ELEMENT_POINT;
        key_change change = {.place = number->setting->place,
                             .key = is_point ? "point" : number->setting->name,
                             .is_formula = number->formula != NULL};
        end = numbers_end_of_setting(numbers, first);
        for (size_t i = first; i < end; i++) {
            change.moved += edit[i] != numbers_at(numbers, i)->original;
        }
        if (change.moved > 0) {
            add_subject(&text, number->draft);
            change.subject = take_text(arena, &text);
            add_value(&text, numbers, first, NULL);
            change.from = take_text(arena, &text);
            add_value(&text, numbers, first, edit);
            change.to = take_text(arena, &text);
            *(key_change *)array_push(changes, sizeof change) = change;
        }
    }
    deem_text_free(&text);
}

void change_add_words(const key_change *change, deem_text *text) {
    const char *quote = change->is_formula ? "\"" : "";
    deem_text_format(text, "%s:%lu: %s: %s %s%s%s → %s%s%s.", change->place.file,
                     (unsigned long)change->place.line, change->subject, change->key, quote,
                     change->from, quote, quote, change->to, quote);
}

static void add_commonest(const checked_edit *edit, deem_text *text) {
    const change_kind *kind = edit->kinds.items;
    if (kind->count == edit->changed) {
        deem_text_add(text, edit->changed == 1 ? ", " : ", all of them ");
    } else if (kind->count * 2 > edit->changed) {
        deem_text_add(text, ", most of them ");
    } else {
        deem_text_format(text, ", %s of them ", console_count(kind->count).text);
    }
    deem_text_format(text, "%s → %s%s", kind->was ? kind->was : "nothing",
                     kind->was == kind->now ? "another " : "", kind->now ? kind->now : "nothing");
}

void edit_add_effect(const fitting *fitted, const checked_edit *edit, deem_text *text) {
    size_t marks = fitted->test.marks.count;
    deem_text_format(text, "Meets %s of %s mark%s", console_count(edit->met_count).text,
                     console_count(marks).text, console_plural(marks));
    if (fitted->other_count > 0) {
        deem_text_format(text, "; %s of %s other decision%s change%s",
                         console_count(edit->changed).text, console_count(fitted->other_count).text,
                         console_plural(fitted->other_count), edit->changed == 1 ? "s" : "");
    }
    if (edit->changed > 0) {
        add_commonest(edit, text);
    }
    deem_text_add(text, ".");
}

static void add_change_json(deem_text *json, const key_change *change) {
    deem_json_open(json, NULL, '{');
    deem_json_add_string(json, "file", change->place.file);
    deem_json_add_count(json, "line", change->place.line);
    deem_json_add_string(json, "subject", change->subject);
    deem_json_add_string(json, "key", change->key);
    (change->is_formula ? deem_json_add_string : deem_json_add_raw)(json, "from", change->from);
    (change->is_formula ? deem_json_add_string : deem_json_add_raw)(json, "to", change->to);
    deem_json_close(json, '}');
}

static void add_effect_json(deem_text *json, const fitting *fitted, const checked_edit *edit) {
    deem_json_add_count(json, "marks", fitted->test.marks.count);
    deem_json_add_count(json, "met", edit->met_count);
    deem_json_add_count(json, "others", fitted->other_count);
    deem_json_add_count(json, "changed", edit->changed);
    deem_json_open(json, "kinds", '[');
    for (size_t i = 0; i < edit->kinds.count; i++) {
        const change_kind *kind = (const change_kind *)edit->kinds.items + i;
        deem_json_open(json, NULL, '{');
        deem_json_add_string(json, "was", kind->was);
        deem_json_add_string(json, "now", kind->now);
        deem_json_add_count(json, "count", kind->count);
        deem_json_close(json, '}');
    }
    deem_json_close(json, ']');
    deem_json_open(json, "unmet", '[');
    for (size_t i = 0; i < fitted->test.marks.count; i++) {
        const choice_mark *mark = playtest_mark(&fitted->test, i);
        if (!edit->met[i]) {
            deem_json_open(json, NULL, '{');
            deem_json_add_string(json, "file", mark->place.file);
            deem_json_add_count(json, "line", mark->place.line);
            deem_json_add_string(json, "reason", mark_why_unmet(mark));
            deem_json_close(json, '}');
        }
    }
    deem_json_close(json, ']');
}

void edit_add_json(deem_text *json, const fitting *fitted, const checked_edit *edit,
                   const deem_array *changes) {
    size_t moved = 0;
    deem_json_open(json, "changes", '[');
    for (size_t i = 0; i < changes->count; i++) {
        const key_change *change = (const key_change *)changes->items + i;
        add_change_json(json, change);
        moved += change->moved;
    }
    deem_json_close(json, ']');
    deem_json_add_count(json, "moved", moved);
    add_effect_json(json, fitted, edit);
}
