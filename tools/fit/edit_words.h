/* An edit in a designer's words, and as JSON. */
#ifndef TOOLS_FIT_EDIT_WORDS_H
#define TOOLS_FIT_EDIT_WORDS_H

#include "fit/fit.h"

/* One key whose value an edit changes. */
typedef struct key_change {
    deem_place place;
    const char *subject; /* such as `flee, "dying"` */
    const char *key;
    bool is_formula;
    const char *from, *to; /* a formula as it is, and any other value as JSON */
    size_t moved;          /* how many of its numbers */
} key_change;

/* Adds the changes to an array of key_change, with their texts in the arena. */
void edit_list_changes(const movable_numbers *numbers, const double *edit, deem_arena *arena,
                       deem_array *changes);

/* Appends `veteran.json:89: flee, "dying": range [50, 20] → [65, 20].` */
void change_add_words(const key_change *change, deem_text *text);

/* Appends `Meets 10 of 10 marks; 31 of 1,966 other decisions change, most of them A → B.` */
void edit_add_effect(const fitting *fitted, const checked_edit *edit, deem_text *text);

/* Appends the members that docs/command.md gives for a line of --json. */
void edit_add_json(deem_text *json, const fitting *fitted, const checked_edit *edit,
                   const deem_array *changes);

#endif
