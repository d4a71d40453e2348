/* What differs between Windows and the rest. */
#ifndef TOOLS_SUPPORT_PLATFORM_H
#define TOOLS_SUPPORT_PLATFORM_H

#include <stdbool.h>
#include <stdio.h>

/* Makes the standard streams carry UTF-8 unchanged, makes a file that grows past its limit an error
   like any other, and returns main()'s arguments in UTF-8. They last as long as the process. */
char **platform_start(char **words);

/* Whether standard output, or standard error, is a terminal that understands escape sequences. */
bool platform_is_terminal(FILE *stream);

#ifdef _WIN32
#define PLATFORM_SEPARATORS "/\\:"
#else
#define PLATFORM_SEPARATORS "/"
#endif

typedef enum path_content {
    PATH_NOTHING,
    PATH_EMPTY_FILE,
    PATH_FILE,
    PATH_OTHER /* a pipe, a device, a folder or a link to nothing */
} path_content;

path_content platform_path_content(const char *path);

/* The path that a link leads to, or else a copy of the path. Free it with free_string(). */
char *platform_follow_links(const char *path);

/* Creates a file to take the place of `old`, with that file's permissions if it exists. It fails,
   and sets errno, if `path` is taken or `old` may not be written. */
FILE *platform_create_like(const char *path, const char *old);

/* Waits until what was flushed is on the disk. This and the next set errno if they fail. */
bool platform_sync(FILE *file);
bool platform_rename(const char *from, const char *to);
void platform_remove(const char *path);

/* Has this file removed if the process exits or is interrupted, in place of any that was named
   before. The path is borrowed, and NULL names none. */
void platform_remove_at_exit(const char *path);

#endif
