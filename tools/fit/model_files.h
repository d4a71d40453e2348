/* The bytes of a model's files, kept in memory so that an edit can be loaded, and then written
   back, with nothing else in them changed. */
#ifndef TOOLS_FIT_MODEL_FILES_H
#define TOOLS_FIT_MODEL_FILES_H

#include "game/game.h"

/* Zeroed, it is empty, and reads each file from the disk when a load first asks for it. */
typedef struct model_files {
    const game_files *source; /* in place of the disk; or NULL */
    deem_array files;         /* of pointers */
} model_files;

void model_files_free(model_files *self);

/* For game_open_files(). They give each file with the replacements that have been made in it. */
game_files model_files_for_game(model_files *self);

/* Puts ASCII text, in the file's own encoding, in place of a span of the file as it was read. The
   spans of one file must not overlap. */
void model_files_replace(model_files *self, const char *path, deem_span span, const char *text);
void model_files_undo_all(model_files *self);

/* Writes every file that has replacements. If one cannot be written, or has changed on the disk
   since it was read, this says why, leaves them all as they were, and returns false. */
bool model_files_write(model_files *self);

/* Appends the text of each such file, as a member that is named by its path. */
void model_files_add_edited_json(model_files *self, deem_text *json);

#endif
