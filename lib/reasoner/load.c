/* The public ways to load. Each reads its sources, and installs them in place of their namesakes.
 */
#include "base/float_mode.h"
#include "base/hash.h"
#include "reasoner/reasoner.h"
#include "source/includes.h"

static const void *read_file_through_hook(void *user, const char *path, size_t *size) {
    deem_reasoner *reasoner = user;
    deem_phase before = deem_enter_phase(reasoner, DEEM_PHASE_READING);
    const void *bytes =
        DEEM_CALL_GAME(reasoner->config.read_file(reasoner->config.user, path, size));
    deem_enter_phase(reasoner, before);
    return bytes;
}

static deem_fetcher fetcher_of(deem_reasoner *reasoner) {
    return (deem_fetcher){.allocator = &reasoner->allocator,
                          .hook = reasoner->config.read_file ? read_file_through_hook : NULL,
                          .user = reasoner};
}

static deem_result fail_load_for_memory(deem_reasoner *reasoner, const char *function) {
    deem_faults_clear(&reasoner->faults);
    return deem_fail_memory(reasoner, function);
}

/* The entry for the source of this name, or an empty one. NULL if memory is short. */
static deem_map_value *entry_for_name(deem_reasoner *reasoner, deem_map *by_name,
                                      const char *name) {
    for (uint64_t variant = 0;; variant++) {
        deem_map_value *entry =
            deem_map_insert(by_name, &reasoner->allocator, deem_hash_text(name), variant);
        const deem_source *known = entry ? entry->pointer : NULL;
        if (!known || strcmp(known->name, name) == 0) {
            return entry;
        }
    }
}

/* Lists the reasoner's sources and then the new ones. Those that a later one of the same name
   replaces come after all the others, which number `*kept`. False if memory is short. */
static bool list_sources(deem_reasoner *reasoner, deem_source *const *added, size_t count,
                         deem_array *list, size_t *kept) {
    deem_source *const *known = reasoner->sources.items;
    size_t known_count = reasoner->sources.count;
    size_t total = known_count + count;
    deem_map newest = {0};
    bool listed = deem_array_reserve(list, &reasoner->allocator, total, sizeof(deem_source *));
    for (size_t i = 0; listed && i < total; i++) {
        deem_source *source = i < known_count ? known[i] : added[i - known_count];
        deem_map_value *entry = entry_for_name(reasoner, &newest, source->name);
        listed = entry != NULL;
        source->replacement = NULL;
        if (entry && entry->pointer) {
            ((deem_source *)entry->pointer)->replacement = source;
        }
        if (entry) {
            entry->pointer = source;
        }
    }
    deem_map_free(&newest, &reasoner->allocator);
    *kept = 0;
    for (size_t i = 0, end = total; listed && i < total; i++) {
        deem_source *source = i < known_count ? known[i] : added[i - known_count];
        ((deem_source **)list->items)[source->replacement ? --end : (*kept)++] = source;
    }
    list->count = listed ? total : 0;
    return listed;
}

/* Reads and installs sources, none of them NULL. After a failure they are still the caller's. */
static deem_result read_and_install(deem_reasoner *reasoner, const char *function,
                                    deem_source *const *sources, size_t count) {
    deem_fetcher fetcher = fetcher_of(reasoner);
    for (size_t i = 0; i < count; i++) {
        deem_read_model(sources[i], &fetcher);
    }
    deem_array_free(&fetcher.buffer, &reasoner->allocator, 1);

    deem_array list = {0};
    size_t kept = 0;
    deem_result result = list_sources(reasoner, sources, count, &list, &kept)
                             ? deem_install_sources(reasoner, list.items, kept)
                             : fail_load_for_memory(reasoner, function);
    for (size_t i = kept; result == DEEM_OK && i < list.count; i++) {
        deem_source_destroy(((deem_source **)list.items)[i]);
    }
    deem_array_free(&list, &reasoner->allocator, sizeof(deem_source *));
    return result;
}

/* Destroys each source once, even if it is listed twice. */
static void destroy_listed_sources(deem_source *const *sources, size_t count) {
    deem_source *chain = NULL;
    for (size_t i = 0; i < count; i++) {
        if (sources[i]) {
            sources[i]->is_listed = false;
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (sources[i] && !sources[i]->is_listed) {
            sources[i]->is_listed = true;
            sources[i]->replacement = chain;
            chain = sources[i];
        }
    }
    for (deem_source *next; chain; chain = next) {
        next = chain->replacement;
        deem_source_destroy(chain);
    }
}

static deem_result admit_source(deem_reasoner *reasoner, const char *function,
                                deem_source *source) {
    if (!source) {
        return fail_load_for_memory(reasoner, function);
    }
    const char *problem = NULL;
    if (source->allocator != &reasoner->allocator) {
        problem = "the source belongs to another reasoner; create one for each";
    } else if (source->is_listed) {
        problem = "a source is listed twice; list it once";
    } else if (source->watch.is_json && source->calls > 0) {
        problem = "elements were added to a source that is read from JSON; put them in a source of "
                  "their own";
    }
    source->is_listed = true;
    return problem ? deem_fail(reasoner, DEEM_ERROR_ARGUMENT, "%s: %s", function, problem)
                   : DEEM_OK;
}

/* Takes the sources over, whatever the result. */
static deem_result load_sources(deem_reasoner *reasoner, const char *function,
                                deem_source *const *sources, size_t count) {
    deem_result result = deem_require_idle(reasoner, function);
    for (size_t i = 0; result == DEEM_OK && i < count; i++) {
        result = admit_source(reasoner, function, sources[i]);
    }
    result = result == DEEM_OK ? read_and_install(reasoner, function, sources, count) : result;
    if (result != DEEM_OK) {
        destroy_listed_sources(sources, count);
    }
    return result;
}

deem_source *deem_source_create(deem_reasoner *reasoner, const char *name) {
    return reasoner && name ? deem_source_new(&reasoner->allocator, name) : NULL;
}

deem_source *deem_source_from_file(deem_reasoner *reasoner, const char *path) {
    return deem_source_set_json(deem_source_create(reasoner, path), NULL, 0);
}

deem_source *deem_source_from_memory(deem_reasoner *reasoner, const char *name, const void *text,
                                     size_t size) {
    return text || size == 0
               ? deem_source_set_json(deem_source_create(reasoner, name), text ? text : "", size)
               : NULL;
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
    deem_source *source = deem_source_from_file(reasoner, path);
    return load_sources(reasoner, __func__, &source, 1);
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
    deem_source *source = deem_source_from_memory(reasoner, name, text, size);
    return load_sources(reasoner, __func__, &source, 1);
}

deem_result deem_load_source(deem_reasoner *reasoner, deem_source *source) {
    DEEM_FLOAT_SCOPE;
    return load_sources(reasoner, __func__, &source, 1);
}

deem_result deem_load_sources(deem_reasoner *reasoner, deem_source *const *sources, size_t count) {
    DEEM_FLOAT_SCOPE;
    if (reasoner && !sources && count > 0) {
        return deem_fail(reasoner, DEEM_ERROR_ARGUMENT,
                         "%s: the list is NULL; give `count` sources", __func__);
    }
    return load_sources(reasoner, __func__, sources, sources ? count : 0);
}

/* Lists a fresh source for each whose files have changed. If there is one, those that were refused
   before get another chance with it, as it may be what they lacked. False if memory is short. */
static bool list_changed_sources(deem_reasoner *reasoner, deem_array *changed) {
    deem_source *const *known = reasoner->sources.items;
    deem_fetcher fetcher = fetcher_of(reasoner);
    bool any_differs = false;
    bool listed = true;
    for (size_t i = 0; i < reasoner->sources.count && listed && !any_differs; i++) {
        listed = deem_watch_compare(&known[i]->watch, &fetcher, &any_differs);
    }
    for (size_t i = 0; i < reasoner->sources.count && listed && any_differs; i++) {
        const deem_watch *watch = &known[i]->watch;
        bool wanted = watch->was_refused;
        listed = wanted || deem_watch_compare(watch, &fetcher, &wanted);
        if (listed && wanted) {
            deem_source **slot =
                deem_array_push(changed, &reasoner->allocator, sizeof(deem_source *));
            if (slot) {
                *slot = deem_source_set_json(deem_source_create(reasoner, known[i]->name),
                                             watch->text, watch->size);
            }
            listed = slot && *slot;
        }
    }
    deem_array_free(&fetcher.buffer, &reasoner->allocator, 1);
    return listed;
}

/* The sources that stay take over what the refused ones found in their files, so that the same
   faults are not returned again. */
static void remember_refusal(deem_reasoner *reasoner) {
    for (size_t i = 0; i < reasoner->sources.count; i++) {
        deem_source *known = ((deem_source **)reasoner->sources.items)[i];
        if (known->replacement) {
            deem_watch outdated = known->watch;
            known->watch = known->replacement->watch;
            known->watch.was_refused = true;
            known->replacement->watch = outdated;
        }
    }
}

deem_result deem_load_changes(deem_reasoner *reasoner, bool *reloaded) {
    DEEM_FLOAT_SCOPE;
    deem_array changed = {0};
    deem_result result = deem_require_idle(reasoner, __func__);
    if (result == DEEM_OK && !list_changed_sources(reasoner, &changed)) {
        result = fail_load_for_memory(reasoner, __func__);
    } else if (changed.count > 0) {
        result = read_and_install(reasoner, __func__, changed.items, changed.count);
    }
    if (result == DEEM_ERROR_MODEL) {
        remember_refusal(reasoner);
    }
    if (result != DEEM_OK) {
        destroy_listed_sources(changed.items, changed.count);
    }
    if (reloaded) {
        *reloaded = result == DEEM_OK && changed.count > 0;
    }
    if (reasoner) {
        deem_array_free(&changed, &reasoner->allocator, sizeof(deem_source *));
    }
    return result;
}
