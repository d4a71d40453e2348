/* What the loader knows of a source beyond the public calls that fill it. */
#ifndef DEEM_SOURCE_SOURCE_H
#define DEEM_SOURCE_SOURCE_H

#include "base/faults.h"
#include <deem/source.h>

/* The allocator must outlive it. NULL if memory is short. */
deem_source *deem_source_new(const deem_allocator *allocator, const char *name);

const char *deem_source_name(const deem_source *source);
const deem_allocator *deem_source_allocator(const deem_source *source);

/* Its faults so far. A reader of files adds its own here. */
deem_faults *deem_source_faults(deem_source *source);

/* Says that the definitions that follow, until the next call, are the whole of the file at this
   normalised path; NULL for ones that are not from a file. Where several sources hold one file, the
   link takes its definitions from the newest alone, so that all may include it. */
void deem_source_enter_file(deem_source *source, const char *path);

/* Sets a key to something that no key takes, such as "null" or "an object", as `what` says. This
   reports the key as unknown, or its value as of the wrong type. */
void deem_source_set_unfit(deem_source *source, const char *key, const char *what);

/* Marks the open element as broken by a fault that the caller has reported, so that what it then
   lacks is not reported too. With a key, it marks just that key, as given but bad. */
void deem_source_excuse(deem_source *source, const char *key);

/* Says that part of the source could not be read at all, so that unknown names are not reported. */
void deem_source_mark_incomplete(deem_source *source);

#endif
