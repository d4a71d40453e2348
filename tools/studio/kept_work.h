/* The page's unsaved work, kept among the user's own files so that it outlasts a run. A model has
   several slots for it, so that studios that are open on it together do not overwrite each other.
 */
#ifndef TOOLS_STUDIO_KEPT_WORK_H
#define TOOLS_STUDIO_KEPT_WORK_H

#include "base/text.h"
#include <stdio.h>

typedef struct kept_work {
    uint64_t model;   /* a hash of its path */
    deem_text folder; /* empty if the user has no place for it */
    deem_text path;   /* of this run's slot; empty until that is first needed */
    FILE *locks;      /* holds the slot for as long as it is open; or NULL */
    char *text;       /* or NULL */
} kept_work;

kept_work kept_work_make(const char *model_folder, const char *model);
void kept_work_free(kept_work *self);

/* What was last put, even by an earlier run; or NULL. */
const char *kept_work_get(kept_work *self);

/* NULL removes it. If it cannot be stored this says why, and it lasts only for this run. */
bool kept_work_put(kept_work *self, const char *text);

#endif
