/* Loading a model, loading it again, and looking into it.

   Each load is a named source. A new name adds to the model, and a known one replaces its earlier
   self. Everything is then linked again by name, all or nothing. Agents keep their handles, boards,
   clocks and cooldowns. An instance lives on if its option and its tree are still the same, and
   otherwise ends as interrupted before the load returns. A load gives DEEM_ERROR_MODEL with faults,
   DEEM_ERROR_MEMORY, or DEEM_ERROR_BUSY in a callback or between think and act.

   cJSON writes a global whenever it parses, so deem holds a process-wide lock meanwhile; code of
   yours that parses with cJSON on another thread is not covered by it. The memory that cJSON uses
   during a load bypasses the allocator hook. */
#ifndef DEEM_MODEL_H
#define DEEM_MODEL_H

#include <deem/base.h>
#include <deem/source.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Loads a JSON file and those that it includes. The source's name is the path, in UTF-8. A file
   that cannot be read is a fault like any other. */
DEEM_API deem_result deem_load_file(deem_reasoner *reasoner, const char *path);

/* Loads JSON text, which need not be terminated or kept. `name` stands in for its path. */
DEEM_API deem_result deem_load_memory(deem_reasoner *reasoner, const char *name, const void *text,
                                      size_t size);

/* Loads a source built in C, and takes it over, whatever the result. A NULL source gives
   DEEM_ERROR_MEMORY, so that deem_source_create() needs no check. */
DEEM_API deem_result deem_load_source(deem_reasoner *reasoner, deem_source *source);

/* Each makes a source that stands for JSON, as deem_load_file() and deem_load_memory() take it, for
   deem_load_sources(). The text is copied, and files are read when the source is loaded. Add no
   elements to it. NULL as for deem_source_create(). */
DEEM_API deem_source *deem_source_from_file(deem_reasoner *reasoner, const char *path);
DEEM_API deem_source *deem_source_from_memory(deem_reasoner *reasoner, const char *name,
                                              const void *text, size_t size);

/* Loads many sources and links once, all or nothing, so they may name each other in any order. Of
   two with one name, the later counts. It takes them over as deem_load_source() does. */
DEEM_API deem_result deem_load_sources(deem_reasoner *reasoner, deem_source *const *sources,
                                       size_t count);

/* Reads the files of every source again, and loads those sources whose bytes have changed, all or
   nothing. A broken or half-written file leaves the old model running, and its faults are returned
   once, not on every call. `reloaded`, which may be NULL, says whether the model was replaced. */
DEEM_API deem_result deem_load_changes(deem_reasoner *reasoner, bool *reloaded);

typedef struct deem_fault {
    const char *file;
    uint32_t line;       /* from 1; 0 if it concerns the whole file */
    uint32_t column;     /* from 1, in characters */
    const char *message; /* the cause and a mend, without the place */
    bool warning;
} deem_fault;

/* One fault of the last load, or one warning of deem_model_check(), counting from 0; NULL past the
   last. At most 100 are kept. Lent until the next load or check. */
DEEM_API const deem_fault *deem_fault_at(const deem_reasoner *reasoner, size_t index);

/* Looks for what loads but cannot be meant, such as an option that can never win, and leaves it as
   warnings for deem_fault_at(). Warnings are no failure. Not from a callback. */
DEEM_API deem_result deem_model_check(deem_reasoner *reasoner);

/* Writes the linked model as one JSON object, for editors and debuggers: each curve with sampled
   values, each tree, and each profile with what it inherits. After DEEM_ERROR_MEMORY the text may
   be cut off. Not from a callback. */
DEEM_API deem_result deem_model_describe(deem_reasoner *reasoner, deem_writer write, void *user);

/* The hash by which traces know the model; 0 for a NULL reasoner. Allowed in any callback. */
DEEM_API uint64_t deem_model_hash(const deem_reasoner *reasoner);

/* Puts `count` values through a named or stock curve, exactly as think would. A NaN stays NaN.
   DEEM_ERROR_MISSING for an unknown name. Allowed in any callback. */
DEEM_API deem_result deem_curve_evaluate(deem_reasoner *reasoner, const char *curve, const float *x,
                                         float *y, size_t count);

#ifdef __cplusplus
}
#endif

#endif
