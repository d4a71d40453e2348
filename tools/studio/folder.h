/* The files that the studio may touch. The model's folder is the working folder, and all paths are
   relative to it. docs/command.md gives the rules. */
#ifndef TOOLS_STUDIO_FOLDER_H
#define TOOLS_STUDIO_FOLDER_H

#include "support/text_set.h"

typedef struct model_folder {
    const char *model;
    text_set model_files; /* all that a load has asked for and been allowed */
    text_set scenarios;   /* all that have been met, even if they are now broken or gone */
    /* Until this is set, the model may include any file, since only its user can have written it.
     */
    bool is_sealed;
} model_folder;

void folder_free(model_folder *self);

/* Whether a load may read this file. If so, it counts as one of the model's from now on. */
bool folder_admit_include(model_folder *self, const char *path);

/* Whether the page may read and write it: a file of the model, a scenario, or a place for one. */
bool folder_allows(model_folder *self, const char *path);

/* Adds the path of each scenario, in byte order. */
void folder_list_scenarios(model_folder *self, text_set *paths);

/* A number that changes when the scenarios do. It reads no file. */
uint64_t folder_stamp_scenarios(const model_folder *self);

#endif
