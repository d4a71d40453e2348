/* Drafts: the model as the page has it, which is the files on the disk with some texts replaced.
   The last few are kept loaded, since one edit brings several calls. */
#ifndef TOOLS_STUDIO_DRAFT_H
#define TOOLS_STUDIO_DRAFT_H

#include "game/game.h"
#include "studio/effect.h"
#include "studio/folder.h"

enum {
    KEPT_DRAFTS = 6
};

/* The text of each file that a load asked for. It reads nothing more from the disk, so another
   thread can load a copy. Zeroed, it is empty. */
typedef struct draft_files {
    text_set paths;   /* the model first */
    deem_array texts; /* of deem_text, by path; one that has no bytes stands for a missing file */
} draft_files;

draft_files draft_files_copy(const draft_files *self);
void draft_files_free(draft_files *self);

/* For game_open_files(). */
game_files draft_files_for_game(draft_files *self);

typedef struct model_draft {
    draft_files files;
    stand_in_game *game; /* NULL if it has faults */
    deem_faults faults;
    draft_effect effect;
} model_draft;

/* Zeroed, it is empty. */
typedef struct draft_cache {
    model_draft *kept[KEPT_DRAFTS]; /* the last that was asked for first, and then NULLs */
} draft_cache;

void drafts_free(draft_cache *self);

/* `texts` is an object of strings by path, or NULL for the disk's. The draft is good until the next
   is asked for. */
model_draft *drafts_get(draft_cache *self, model_folder *folder, const deem_json *texts);

/* The one whose effect was last asked for, or else any. The cache must not be empty. */
model_draft *drafts_last_judged(const draft_cache *self);

#endif
