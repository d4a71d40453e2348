/* The order of linking. A chain of names may be as long as a file, so this does not recurse. */
#include "formula/parse.h"
#include "link/formula.h"

enum {
    CYCLE_NAMES_SHOWN = 6
};

/* The definition of that kind which a draft names, if any. */
static deem_definition *definition_named_by(const deem_linker *linker, deem_section kind,
                                            const deem_draft *draft) {
    if (draft->element == DEEM_ELEMENT_PROFILE) {
        return deem_link_find(linker, kind, deem_draft_text(draft, "extends"));
    }
    bool names_one = draft->element == (kind == DEEM_SECTION_PROFILES ? DEEM_ELEMENT_PARENT
                                        : kind == DEEM_SECTION_TREES  ? DEEM_ELEMENT_DO
                                                                      : DEEM_ELEMENT_REFERENCE);
    return names_one ? deem_link_find(linker, kind, draft->subject) : NULL;
}

/* `last` is on top of the stack, and names `first`, which is on it too. */
static deem_words cycle_in_words(const deem_definition *first, const deem_definition *last) {
    deem_words tail = deem_words_of("%s", first->name);
    const deem_definition *step = last;
    for (int shown = 0; step && step != first && shown < CYCLE_NAMES_SHOWN; shown++) {
        tail = deem_words_of("%s -> %s", step->name, tail.text);
        step = step->user;
    }
    return deem_words_of("%s -> %s%s", first->name, step == first ? "" : "... -> ", tail.text);
}

static void report_cycle(deem_linker *linker, const deem_definition *first,
                         const deem_definition *last, deem_place place) {
    deem_element element = first->draft->element;
    DEEM_LINK_FAULT(linker, place, "the %s \"%s\" %s itself: %s; break the cycle",
                    deem_element_rule_of(element)->name, first->name,
                    element == DEEM_ELEMENT_PROFILE ? "extends"
                    : element == DEEM_ELEMENT_INPUT ? "reads"
                                                    : "contains",
                    cycle_in_words(first, last).text);
}

static deem_definition *push_definition(deem_definition *definition, deem_definition *user) {
    definition->progress = DEEM_DEFINITION_ON_STACK;
    definition->user = user;
    definition->cursor = definition->draft;
    return definition;
}

/* Moves on to the definition's next draft. If the one that it leaves names a definition, it returns
   that and sets `place`. */
static deem_definition *follow_draft(const deem_linker *linker, deem_section kind,
                                     deem_definition *top, deem_place *place) {
    const deem_draft *use = top->cursor;
    top->cursor = kind == DEEM_SECTION_PROFILES && use != top->draft
                      ? use->next
                      : deem_draft_after(use, top->draft);
    deem_definition *named = definition_named_by(linker, kind, use);
    if (named) {
        *place = deem_draft_place(use, "extends");
    }
    return named;
}

/* The same for the tokens of a named input. */
static deem_definition *follow_formula(const deem_linker *linker, deem_definition *top,
                                       deem_place *place) {
    const char *text = deem_draft_text(top->draft, "input");
    *place = deem_draft_place(top->draft, "input");
    if (!text || *text != '=') {
        top->cursor = NULL;
        return deem_link_find(linker, DEEM_SECTION_INPUTS, text);
    }
    deem_token token = deem_token_at(text + top->text_cursor);
    uint32_t offset = (uint32_t)(token.start - text);
    top->text_cursor = offset + token.length;
    if (token.kind == DEEM_TOKEN_END || offset > DEEM_MAX_FORMULA_BYTES) {
        top->cursor = NULL;
    }
    if (!top->cursor || !deem_token_names_input(&token)) {
        return NULL;
    }
    *place = deem_link_place_within(linker, text, *place, offset);
    return deem_link_find(linker, DEEM_SECTION_INPUTS,
                          deem_words_of("%.*s", (int)token.length, token.start).text);
}

/* Looks a little further into the definition on top of the stack, and returns the new top. */
static deem_definition *follow_next_name(deem_linker *linker, deem_section kind,
                                         deem_definition *top) {
    deem_place place = {0};
    deem_definition *named = kind == DEEM_SECTION_INPUTS ? follow_formula(linker, top, &place)
                                                         : follow_draft(linker, kind, top, &place);
    if (named && named->progress == DEEM_DEFINITION_WAITING) {
        return push_definition(named, top);
    }
    if (named && named->progress == DEEM_DEFINITION_ON_STACK) {
        report_cycle(linker, named, top, place);
    }
    return top;
}

void deem_link_in_order(deem_linker *linker, deem_section kind,
                        void (*link)(deem_linker *linker, deem_definition *definition)) {
    for (deem_definition *start = linker->definitions[kind].first; start; start = start->next) {
        deem_definition *top =
            start->progress == DEEM_DEFINITION_WAITING ? push_definition(start, NULL) : NULL;
        while (top && !deem_link_is_over(linker)) {
            if (top->cursor) {
                top = follow_next_name(linker, kind, top);
            } else {
                link(linker, top);
                top->progress = DEEM_DEFINITION_LINKED;
                top = top->user;
            }
        }
    }
}
