/* The public ways to load, and what is remembered of each source in order to load it again. */
#include "reasoner/reasoner.h"
#include "source/includes.h"
#include "source/source.h"
#include <string.h>

/* A source that depends on files, and what they held when they were last read. */
typedef struct watched_source {
    deem_file_log log; /* whose arena holds the name and the text too */
    const char *name;
    const void *text; /* NULL unless it was loaded from memory */
    size_t size;
    bool refused; /* the model still has an earlier state of it */
    struct watched_source *next;
} watched_source;

/* Sources that have been read, to be installed together. */
typedef struct load_batch {
    deem_reasoner *reasoner;
    deem_fetcher fetcher;
    deem_array sources; /* of deem_source * */
    watched_source *watches;
} load_batch;

static void free_watched_sources(deem_reasoner *reasoner, void *first) {
    for (watched_source *watch = first, *next = NULL; watch; watch = next) {
        next = watch->next;
        deem_arena_free(&watch->log.arena);
        deem_release(&reasoner->allocator, watch, sizeof *watch);
    }
}

static watched_source *first_watched_source(const deem_reasoner *reasoner) {
    return reasoner->attachments[DEEM_ATTACHED_FILES].data;
}

static void set_watched_sources(deem_reasoner *reasoner, watched_source *first) {
    reasoner->attachments[DEEM_ATTACHED_FILES] = (deem_attachment){first, free_watched_sources};
}

/* The link that leads to the watch of this name, or else the last, which leads nowhere. */
static watched_source **link_to_watch(watched_source **link, const char *name) {
    while (*link && strcmp((*link)->name, name) != 0) {
        link = &(*link)->next;
    }
    return link;
}

/* Takes the watch over, in place of any of its name. One that has no files only removes that. */
static void keep_watched_source(deem_reasoner *reasoner, watched_source *watch) {
    watched_source *first = first_watched_source(reasoner);
    watched_source **link = link_to_watch(&first, watch->name);
    watched_source *earlier = *link;
    if (earlier) {
        *link = earlier->next;
        earlier->next = NULL;
        free_watched_sources(reasoner, earlier);
    }
    watch->next = NULL;
    if (watch->log.first) {
        *link_to_watch(link, watch->name) = watch;
    } else {
        free_watched_sources(reasoner, watch);
    }
    set_watched_sources(reasoner, first);
}

static const void *read_file_through_hook(void *user, const char *path, size_t *size) {
    deem_reasoner *reasoner = user;
    deem_phase before = deem_enter_phase(reasoner, DEEM_PHASE_READING);
    const void *bytes =
        DEEM_CALL_GAME(reasoner->config.read_file(reasoner->config.user, path, size));
    deem_enter_phase(reasoner, before);
    return bytes;
}

static load_batch start_load_batch(deem_reasoner *reasoner) {
    return (load_batch){
        .reasoner = reasoner,
        .fetcher = {.allocator = &reasoner->allocator,
                    .hook = reasoner->config.read_file ? read_file_through_hook : NULL,
                    .user = reasoner},
    };
}

static void free_load_batch(load_batch *batch) {
    const deem_allocator *allocator = &batch->reasoner->allocator;
    deem_source **sources = batch->sources.items;
    for (size_t i = 0; i < batch->sources.count; i++) {
        deem_source_destroy(sources[i]);
    }
    deem_array_free(&batch->sources, allocator, sizeof(deem_source *));
    deem_array_free(&batch->fetcher.buffer, allocator, 1);
    free_watched_sources(batch->reasoner, batch->watches);
}

/* Takes the source over, and returns its watch. NULL if memory is short, as for a NULL source. */
static watched_source *add_to_load_batch(load_batch *batch, deem_source *source) {
    const deem_allocator *allocator = &batch->reasoner->allocator;
    deem_source **slot =
        source ? deem_array_push(&batch->sources, allocator, sizeof(deem_source *)) : NULL;
    if (!slot) {
        deem_source_destroy(source);
        return NULL;
    }
    *slot = source;
    watched_source *watch = deem_allocate_zeroed(allocator, 1, sizeof *watch);
    if (!watch) {
        return NULL;
    }
    deem_arena_init(&watch->log.arena, allocator);
    watch->name = deem_arena_copy_text(&watch->log.arena, source->name);
    if (!watch->name) {
        free_watched_sources(batch->reasoner, watch);
        return NULL;
    }
    *link_to_watch(&batch->watches, watch->name) = watch;
    return watch;
}

/* With no text, from the file of that name. False if memory is short. */
static bool read_into_load_batch(load_batch *batch, const char *name, const void *text,
                                 size_t size) {
    deem_source *source = deem_source_new(&batch->reasoner->allocator, name);
    watched_source *watch = add_to_load_batch(batch, source);
    if (!watch) {
        return false;
    }
    deem_read_model(source, &batch->fetcher, &watch->log, text, size);
    if (!text || !watch->log.first) {
        return true;
    }
    watch->text = deem_arena_copy(&watch->log.arena, text, size);
    watch->size = size;
    return watch->text != NULL;
}

static void keep_batch_watches(load_batch *batch, bool refused) {
    while (batch->watches) {
        watched_source *watch = batch->watches;
        batch->watches = watch->next;
        watch->refused = refused;
        keep_watched_source(batch->reasoner, watch);
    }
}

static deem_result fail_load_for_memory(deem_reasoner *reasoner, const char *function) {
    deem_faults_clear(&reasoner->faults);
    return deem_fail_memory(reasoner, function);
}

static deem_result install_load_batch(load_batch *batch) {
    deem_array_free(&batch->fetcher.buffer, &batch->reasoner->allocator, 1);
    size_t count = batch->sources.count;
    batch->sources.count = 0;
    deem_result result = deem_install_sources(batch->reasoner, batch->sources.items, count);
    if (result == DEEM_OK) {
        keep_batch_watches(batch, false);
    }
    return result;
}

static deem_result load_one_text(deem_reasoner *reasoner, const char *function, const char *name,
                                 const void *text, size_t size) {
    load_batch batch = start_load_batch(reasoner);
    deem_result result = read_into_load_batch(&batch, name, text, size)
                             ? install_load_batch(&batch)
                             : fail_load_for_memory(reasoner, function);
    free_load_batch(&batch);
    return result;
}

deem_result deem_load_file(deem_reasoner *reasoner, const char *path) {
    DEEM_FLOAT_SCOPE;
    deem_result result = deem_require_idle(reasoner, __func__);
    if (result != DEEM_OK) {
        return result;
    }
    if (!path || *path == '\0') {
        return deem_fail(reasoner, DEEM_ERROR_ARGUMENT, "%s: the path is %s; name a model file",
                         __func__, path ? "empty" : "NULL");
    }
    return load_one_text(reasoner, __func__, path, NULL, 0);
}

deem_result deem_load_memory(deem_reasoner *reasoner, const char *name, const void *text,
                             size_t size) {
    DEEM_FLOAT_SCOPE;
    deem_result result = deem_require_idle(reasoner, __func__);
    if (result != DEEM_OK) {
        return result;
    }
    if (!name || *name == '\0') {
        return deem_fail(reasoner, DEEM_ERROR_ARGUMENT,
                         "%s: the name is %s; give one that stands in for a path", __func__,
                         name ? "empty" : "NULL");
    }
    if (!text && size > 0) {
        return deem_fail(reasoner, DEEM_ERROR_ARGUMENT, "%s: the text is NULL; give its bytes",
                         __func__);
    }
    return load_one_text(reasoner, __func__, name, text ? text : "", size);
}

deem_source *deem_source_create(deem_reasoner *reasoner, const char *name) {
    return reasoner && name ? deem_source_new(&reasoner->allocator, name) : NULL;
}

static deem_result admit_built_source(deem_reasoner *reasoner, const deem_source *source,
                                      const char *function) {
    deem_result result = deem_require_idle(reasoner, function);
    if (result == DEEM_OK && source && source->allocator != &reasoner->allocator) {
        return deem_fail(reasoner, DEEM_ERROR_ARGUMENT,
                         "%s: the source belongs to another reasoner; create one for each",
                         function);
    }
    return result;
}

deem_result deem_load_source(deem_reasoner *reasoner, deem_source *source) {
    DEEM_FLOAT_SCOPE;
    deem_result result = admit_built_source(reasoner, source, __func__);
    if (result != DEEM_OK) {
        deem_source_destroy(source);
        return result;
    }
    load_batch batch = start_load_batch(reasoner);
    result = add_to_load_batch(&batch, source) ? install_load_batch(&batch)
                                               : fail_load_for_memory(reasoner, __func__);
    free_load_batch(&batch);
    return result;
}

/* Reads each source whose files have changed. If there is one, those that were refused before get
   another chance with it, as it may be what they lacked. False if memory is short. */
static bool read_changed_sources(load_batch *batch) {
    const watched_source *first = first_watched_source(batch->reasoner);
    bool any_differs = false;
    for (const watched_source *watch = first; watch && !any_differs; watch = watch->next) {
        if (!deem_file_log_compare(&watch->log, &batch->fetcher, &any_differs)) {
            return false;
        }
    }
    for (const watched_source *watch = first; watch && any_differs; watch = watch->next) {
        bool wanted = watch->refused;
        if (!wanted && !deem_file_log_compare(&watch->log, &batch->fetcher, &wanted)) {
            return false;
        }
        if (wanted && !read_into_load_batch(batch, watch->name, watch->text, watch->size)) {
            return false;
        }
    }
    return true;
}

deem_result deem_load_changes(deem_reasoner *reasoner, bool *reloaded) {
    DEEM_FLOAT_SCOPE;
    bool replaced = false;
    deem_result result = deem_require_idle(reasoner, __func__);
    if (result == DEEM_OK) {
        load_batch batch = start_load_batch(reasoner);
        if (!read_changed_sources(&batch)) {
            result = fail_load_for_memory(reasoner, __func__);
        } else if (batch.sources.count > 0) {
            result = install_load_batch(&batch);
            replaced = result == DEEM_OK;
        }
        if (result == DEEM_ERROR_MODEL) {
            keep_batch_watches(&batch, true);
        }
        free_load_batch(&batch);
    }
    if (reloaded) {
        *reloaded = replaced;
    }
    return result;
}
