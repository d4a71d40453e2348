/* The studio's file of marks, which it reads as `deem fit` does, and edits in place. */
#ifndef TOOLS_STUDIO_MARKS_TEXT_H
#define TOOLS_STUDIO_MARKS_TEXT_H

#include "fit/marks.h"
#include "studio/followed_trace.h"
#include "studio/text_file.h"

typedef struct marks_text {
    text_file file;
    deem_array marks; /* of choice_mark, whose spans are in the file's `text` */
    deem_arena arena;
    deem_faults faults;
} marks_text;

/* The path is borrowed. A file that is missing has no marks. */
void marks_text_read(marks_text *self, const char *path);
void marks_text_free(marks_text *self);

static inline const choice_mark *marks_text_at(const marks_text *self, size_t index) {
    return index < self->marks.count ? (const choice_mark *)self->marks.items + index : NULL;
}

/* Writes the file without the marks on the same decision as this one, and then with this one unless
   it `is_removal`. Nothing else in it changes. Says why, if it fails. */
bool marks_text_put(const marks_text *self, const followed_trace *trace, const choice_mark *mark,
                    bool is_removal);

/* The decision that a mark of the file is about, or NO_DECISION. `trace` may be NULL. */
size_t mark_find_decision(const choice_mark *mark, const followed_trace *trace);

#endif
