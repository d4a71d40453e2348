/* Paths as text: nothing here asks the file system, so packed assets follow the same rules. */
#ifndef DEEM_SOURCE_PATH_H
#define DEEM_SOURCE_PATH_H

#include "base/text.h"

/* Replaces `out` with the path, spelt with / and without "." or a ".." that can be resolved. */
void deem_path_normalise(deem_text *out, const char *path);

/* The same for an include of the file at the normalised path `includer`. In an include, \ parts
   folders on every platform. */
void deem_path_resolve(deem_text *out, const char *includer, const char *include);

#endif
