/* What the reader of files needs of the builder, beyond the public calls of <deem/source.h>. */
#ifndef DEEM_SOURCE_BUILDER_H
#define DEEM_SOURCE_BUILDER_H

#include "source/source.h"

/* Sets a key of the open element to any value, or reports why not. */
void deem_source_set(deem_source *source, const char *name, deem_written value);

/* Says that the caller has reported a fault of this key of the open element, or for NULL of the
   whole element, so that what it then lacks is not reported too. */
void deem_source_mark_faulty(deem_source *source, const char *name);

#endif
