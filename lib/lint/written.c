/* Warnings about how something was written. They come from the drafts, which have each key's place.
 */
#include "lint/lint.h"
#include "source/source.h"
#include <math.h>

/* A slope that would carry a curve this many times across its whole range is no real slope. */
#define STEEPEST_MEANT_SLOPE 1e3

/* Each space, and what messages call it. */
static const char *const kinds_of_space[][2] = {{" ", "a space"},
                                                {"\t", "a tab"},
                                                {"\n", "a line break"},
                                                {"\r", "a line break"},
                                                {"\xc2\xa0", "a no-break space"},
                                                {"\xe2\x80\xaf", "a no-break space"},
                                                {"\xe2\x80\x87", "a no-break space"},
                                                {"\xe2\x80\x89", "a thin space"},
                                                {"\xe3\x80\x80", "a wide space"},
                                                {"\xe2\x80\x8b", "a zero-width space"},
                                                {"\xef\xbb\xbf", "a zero-width space"}};

/* What messages call the space at an end of the text, or NULL if it has none. */
static const char *space_at_an_end(const char *text) {
    size_t length = strlen(text);
    for (size_t i = 0; i < sizeof kinds_of_space / sizeof *kinds_of_space; i++) {
        size_t width = strlen(kinds_of_space[i][0]);
        if (width <= length && (memcmp(text, kinds_of_space[i][0], width) == 0 ||
                                memcmp(text + length - width, kinds_of_space[i][0], width) == 0)) {
            return kinds_of_space[i][1];
        }
    }
    return NULL;
}

/* `name` is all of `written`, or the key in it. */
static void lint_written_name(deem_lint *lint, const char *written, const char *name,
                              deem_place place) {
    const char *space = space_at_an_end(name);
    if (space) {
        deem_faults_warn(
            lint->faults, place,
            "%s has %s at an end of its name, which makes it another name; remove that",
            deem_words_quoted(written).text, space);
    }
}

/* If the text begins with a character beyond ASCII that looks like a space or an operator, what
   messages call that. Else NULL. */
static const char *lookalike_at(const char *text) {
    static const char *const signs[] = {"\xc3\x97",     "\xc3\xb7",     "\xe2\x88\x92",
                                        "\xe2\x80\x93", "\xe2\x89\xa4", "\xe2\x89\xa5",
                                        "\xe2\x89\xa0"};
    for (size_t i = 0; i < sizeof signs / sizeof *signs; i++) {
        if (strncmp(text, signs[i], strlen(signs[i])) == 0) {
            return signs[i];
        }
    }
    for (size_t i = 0; i < sizeof kinds_of_space / sizeof *kinds_of_space; i++) {
        size_t width = strlen(kinds_of_space[i][0]);
        if (width > 1 && strncmp(text, kinds_of_space[i][0], width) == 0) {
            return kinds_of_space[i][1];
        }
    }
    return NULL;
}

/* A name in a formula may have any character beyond ASCII, so these load. */
static void lint_written_formula(deem_lint *lint, const char *text, deem_place place) {
    bool is_quoted = false;
    for (const char *at = text; *at; at++) {
        is_quoted ^= *at == '\'';
        const char *lookalike = is_quoted || (unsigned char)*at < 0x80 ? NULL : lookalike_at(at);
        if (lookalike) {
            deem_faults_warn(lint->faults, place,
                             "this formula has %s, which is read as part of a name; write a plain "
                             "space or operator",
                             lookalike);
            return;
        }
    }
}

static void lint_written_input(deem_lint *lint, const deem_draft *draft, const char *text,
                               deem_place place) {
    deem_input_kind kind;
    const char *key;
    if (*text == '=' || !deem_input_name_parse(text, &kind, &key)) {
        return;
    }
    lint_written_name(lint, text, key, place);
    if (deem_looks_like_formula(text)) {
        deem_faults_warn(lint->faults, place,
                         "%s is read as the name of one input; if it is a formula, begin it with =",
                         deem_words_quoted(text).text);
    }
    bool is_built_in = key == text && kind != DEEM_INPUT_GAME;
    if (is_built_in && deem_draft_setting(draft, "default")) {
        deem_faults_warn(
            lint->faults, deem_draft_place(draft, "default"),
            "this \"default\" is never used, as \"%s\" is never missing%s; remove it", text,
            kind == DEEM_INPUT_SINCE_ENDED ? ", but infinite before the first end" : "");
    }
}

static void lint_written_text(deem_lint *lint, const deem_draft *draft, const deem_key_rule *key,
                              const char *text, deem_place place) {
    if (key && *text == '=' &&
        (key->formula_offset || key->type == DEEM_KEY_INPUT || key->type == DEEM_KEY_VALUE)) {
        lint_written_formula(lint, text, place);
    } else if (key && (key->type == DEEM_KEY_INPUT || key->type == DEEM_KEY_BOARD_KEY ||
                       key->type == DEEM_KEY_CONTEXT_KEY)) {
        lint_written_input(lint, draft, text, place);
    } else if (!key || (!key->formula_offset && key->type != DEEM_KEY_VALUE)) {
        lint_written_name(lint, text, text, place);
    }
}

static void lint_written_argument(deem_lint *lint, const deem_draft *draft,
                                  const deem_setting *argument) {
    lint_written_name(lint, argument->name, argument->name, argument->place);
    const char *text = argument->value.text;
    if (draft->element == DEEM_ELEMENT_BIND && deem_written_is_formula(&argument->value)) {
        lint_written_formula(lint, text, argument->place);
    } else if (draft->element == DEEM_ELEMENT_ARGS && deem_written_is_formula(&argument->value) &&
               (text[1] == ' ' || strstr(text, "agent.") || strstr(text, "context.") ||
                deem_looks_like_formula(text + strspn(text, "=>")))) {
        deem_faults_warn(
            lint->faults, argument->place,
            "the argument \"%s\" is the text %s, as \"args\" work nothing out; if it is "
            "a formula, put it in the \"bind\" of a \"do\"",
            argument->name, deem_words_quoted(text).text);
    }
}

static void lint_hermite_slopes(deem_lint *lint, const deem_draft *point) {
    const deem_written *from = &deem_draft_setting(point, "at")->value;
    const deem_written *to = &deem_draft_setting(point->next, "at")->value;
    float end = deem_written_float(to, 0);
    float leaving = deem_written_float(from, 3);
    float arriving = deem_written_float(to, 2);
    bool is_leaving = fabsf(leaving) >= fabsf(arriving);
    float slope = is_leaving ? leaving : arriving;
    if (fabs((double)slope) * (double)(end - deem_written_float(from, 0)) < STEEPEST_MEANT_SLOPE) {
        return;
    }
    deem_digits held = deem_float_digits(deem_written_float(from, 1));
    deem_faults_warn(
        lint->faults, is_leaving ? point->place : point->next->place,
        "a slope of %s throws the curve to 0 or 1 between these points; to hold %s until "
        "x = %s, as Unity does for an infinite tangent, make the earlier point's "
        "slope_out 0, and add the point [%s, %s, 0, 0] before the later one",
        deem_float_digits(slope).text, held.text, deem_float_digits(end).text,
        deem_float_digits(end).text, held.text);
}

static void lint_draft(deem_lint *lint, const deem_draft *draft) {
    if (draft->subject) {
        lint_written_text(lint, draft, deem_element_rule_of(draft->element)->subject,
                          draft->subject, draft->place);
    }
    for (const deem_setting *setting = draft->settings;
         setting && !deem_faults_are_full(lint->faults); setting = setting->next) {
        /* Only an option's "name" is ever looked up; the others are just shown. */
        bool is_label = strcmp(setting->name, "name") == 0 && draft->element != DEEM_ELEMENT_OPTION;
        if (!setting->key) {
            lint_written_argument(lint, draft, setting);
        } else if (setting->value.text && !is_label) {
            lint_written_text(lint, draft, setting->key, setting->value.text, setting->place);
        }
    }
    if (draft->element == DEEM_ELEMENT_POINT && draft->next) {
        lint_hermite_slopes(lint, draft);
    } else if (draft->element == DEEM_ELEMENT_INPUT) {
        deem_lint_defined_name(lint, DEEM_NAME_INPUT, draft->subject, &draft->place);
    }
}

void deem_lint_source(deem_lint *lint, const deem_source *source) {
    for (const deem_source_file *file = &source->first_file; file; file = file->next) {
        for (const deem_draft *root = file->first; root; root = root->next) {
            const deem_draft *draft =
                deem_map_find(&lint->model->by_draft, (uintptr_t)root, 0) ? root : NULL;
            for (; draft && !deem_faults_are_full(lint->faults);
                 draft = deem_draft_after(draft, root)) {
                lint_draft(lint, draft);
            }
        }
    }
}
