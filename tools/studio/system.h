/* What the studio asks of the operating system, beyond what support/platform.h gives. */
#ifndef TOOLS_STUDIO_SYSTEM_H
#define TOOLS_STUDIO_SYSTEM_H

#include "base/platform.h"
#include "base/text.h"
#include <stdio.h>

/* Those that return false set errno. */
bool system_fill_randomly(void *bytes, size_t size);
bool system_enter_folder(const char *path);

/* Makes the folders that lead to a file. Only their user may open those that are private. */
bool system_make_folders_for(const char *path, bool are_private);

/* Appends the working folder in full. */
void system_add_working_folder(deem_text *text);

/* Appends a path that leads to the same file from any working folder. */
void system_add_full_path(deem_text *text, const char *path);

/* Appends the folder for what programs keep between runs. False if the user has none. */
bool system_add_state_folder(deem_text *text);

/* Whether a relative path, with its links followed, stays inside the working folder. The file need
   not exist. */
bool system_is_inside(const char *path);

/* Whether it is marked so, even for a user who could write to it all the same. */
bool system_is_read_only(const char *path);

/* Gives the name of each thing in a folder, in no order. A folder that is missing is empty. */
void system_list_folder(const char *path, void (*visit)(void *user, const char *name), void *user);

/* A number that changes when the file does, and is 0 if there is none. */
uint64_t system_stamp(const char *path);

/* Holds one byte of a file that is open for writing, until that is closed or the process ends.
   False only if another process holds it. */
bool system_try_to_hold(FILE *file, uint32_t byte);

/* These reach past 2 GiB. The first leaves the stream at its end. */
uint64_t system_file_size(FILE *file);
bool system_seek(FILE *file, uint64_t offset);

/* On a clock that never goes back. */
double system_seconds(void);

/* As deem_condition_wait(), but for no longer than this. */
void system_wait(deem_condition_variable *condition, deem_mutex *mutex, int milliseconds);

/* Starts the user's browser, and does not wait for it. */
bool system_open_browser(const char *address);

/* After the first, Ctrl-C and its like no longer end the process, but make the second true. */
void system_catch_interruptions(void);
bool system_is_interrupted(void);

#endif
