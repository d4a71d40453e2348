/* A file as the page edits it: in UTF-8, with no byte-order mark, and "\n" for every line end. */
#ifndef TOOLS_STUDIO_TEXT_FILE_H
#define TOOLS_STUDIO_TEXT_FILE_H

#include "base/file.h"
#include "base/text.h"

typedef struct text_file {
    const char *path;
    bool exists;
    const char *unreadable; /* why a file that exists could not be read, or NULL */
    deem_array bytes;       /* of char, as they are on the disk */
    char version[17];       /* a hash of those */

    deem_text text;
    bool is_lossy; /* some bytes are no text, so that a save would lose them */
    bool is_utf16;
    size_t mark_size;     /* of the byte-order mark */
    deem_array line_ends; /* of const char *: what each "\n" of the text stands for */
} text_file;

/* The path is borrowed. A file that is missing or unreadable has no bytes. */
void text_file_read(text_file *self, const char *path);
void text_file_free(text_file *self);

/* NULL for a file that is missing. */
const char *text_file_version(const text_file *self);

/* Appends why a save would fail, as sentences, or returns false if there is no known reason. */
bool text_file_add_problem(const text_file *self, deem_text *problem);

/* Gives the files these new texts, each in its own encoding and with its own line ends; or says
   why not, and leaves them all as they were. */
bool text_files_write(const text_file *files, const char *const *texts, size_t count);

#endif
