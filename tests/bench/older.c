/* Stands in for the calls that an older library lacks, so that `make bench-other` can link against
   it. A row that needs one of them sees DEEM_ERROR_MISSING, and is left out. */
#include <deem/deem.h>

__attribute__((weak)) deem_source *
deem_source_from_memory(deem_reasoner *reasoner, const char *name, const void *text, size_t size) {
    (void)reasoner;
    (void)name;
    (void)text;
    (void)size;
    return NULL;
}

__attribute__((weak)) deem_result deem_load_sources(deem_reasoner *reasoner,
                                                    deem_source *const *sources, size_t count) {
    (void)reasoner;
    (void)sources;
    (void)count;
    return DEEM_ERROR_MISSING;
}
