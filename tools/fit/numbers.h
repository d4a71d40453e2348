/* The numbers of a model that an edit may move, and the model that other values of them make.

   An edit is an array with a value for each number. To try one, its values are put into the drafts
   of the model's source, which is then linked again. So whatever shares or inherits a number moves
   with it, by the library's own rules. */
#ifndef TOOLS_FIT_NUMBERS_H
#define TOOLS_FIT_NUMBERS_H

#include "fit/model_files.h"
#include "source/source.h"

typedef struct movable_number {
    const deem_draft *draft;
    deem_setting *setting;
    const char *formula; /* as written, if the number stands in one; else NULL */
    deem_span in_formula;
    deem_span span; /* in the file of the setting's place */
    double original;
    double least, most;
    /* Numbers that it must stay above and below, such as the other end of its range; or NULL. */
    const deem_written_number *floor, *ceiling;
    deem_written_number *written; /* where the draft keeps it, unless it stands in a formula */
    double scale;                 /* the size of a large move */
    bool is_factor;               /* it moves by being multiplied */
    deem_text tried;              /* the first number of a formula keeps the text being tried */
} movable_number;

typedef struct movable_numbers {
    deem_reasoner *reasoner;
    deem_array list; /* of movable_number; those of one setting lie side by side */
    double *values;  /* the edit that is in the drafts */
    deem_faults faults;
    deem_arena arena;
} movable_numbers;

/* Lists the numbers of the reasoner's model, and takes its source over: the reasoner keeps its
   model, and may never load again. `only` holds patterns, in which * and ? are wild. If there are
   any, a number must be written in something that one of them names. Returns a pattern that names
   no number, or NULL. */
const char *numbers_find(movable_numbers *self, deem_reasoner *reasoner, const deem_array *only);
void numbers_free(movable_numbers *self);

static inline movable_number *numbers_at(const movable_numbers *self, size_t index) {
    return (movable_number *)self->list.items + index;
}

/* The name of a definition, an option, a consideration or a group; NULL if it has none. */
const char *draft_name(const deem_draft *draft);

/* One past the last number of the setting that holds this one. */
size_t numbers_end_of_setting(const movable_numbers *self, size_t index);

/* A copy of an edit that lasts as long as the numbers. NULL stands for the edit that moves none. */
double *numbers_copy_edit(movable_numbers *self, const double *edit);

void numbers_set(movable_numbers *self, size_t index, double value);
void numbers_set_all(movable_numbers *self, const double *edit);

/* The model with the values that have been set, but no trees, for the caller to destroy; NULL if it
 * has faults.
 */
deem_model *numbers_link(movable_numbers *self);

/* The value that lies `reach` large moves from `from`, or the nearest that the number may have
   while the others are as they have been set. */
double number_moved(const movable_number *number, double from, double reach);

/* The reach that leads from one value to another. */
double number_reach(const movable_number *number, double from, double to);

/* How many large moves a value lies from the original, and how many more digits it has than a large
   move would need. */
double number_distance(const movable_number *number, double value);
double number_fineness(const movable_number *number, double value);

/* The value with the fewest digits from one bound to the other, given in either order. */
double roundest_between(double one, double other);

/* As it is written into a file. */
deem_digits number_digits(double value);

/* Appends the formula that begins with this number, as the edit has it. */
void numbers_add_formula(const movable_numbers *self, size_t first, const double *edit,
                         deem_text *text);

/* Makes the files hold this edit and no other. */
void numbers_edit_files(const movable_numbers *self, const double *edit, model_files *files);

#endif
