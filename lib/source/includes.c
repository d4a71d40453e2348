#include "source/includes.h"
#include "base/file.h"
#include "base/hash.h"
#include "source/path.h"
#include "source/reader.h"
#include <string.h>

enum {
    INCLUDE_MAX_PATH = 4096
};

typedef struct deem_logged_file {
    const char *path;
    uint64_t fingerprint;
    struct deem_logged_file *next;
} deem_logged_file;

typedef struct fetched_file {
    deem_file_status status;
    const void *bytes;
    size_t size;
} fetched_file;

/* One link of the chain of includes that leads to the current file. */
typedef struct included_file {
    const char *path; /* normalised */
    const char *name; /* for faults */
    deem_place asked_at;
    const struct included_file *includer;
} included_file;

typedef struct include_walk {
    deem_source *source;
    deem_faults *faults;
    deem_fetcher *fetcher;
    size_t file_count;
    size_t byte_count;
    bool past_limit;
} include_walk;

static void read_included_text(include_walk *walk, const included_file *file, const void *text,
                               size_t size);

static fetched_file fetch_model_file(deem_fetcher *fetcher, const char *path) {
    fetched_file file = {0};
    if (fetcher->hook) {
        file.bytes = fetcher->hook(fetcher->user, path, &file.size);
        file.status = file.bytes ? DEEM_FILE_READ : DEEM_FILE_MISSING;
        return file;
    }
    file.status = deem_file_read(fetcher->allocator, path, DEEM_JSON_MAX_BYTES, &fetcher->buffer);
    file.bytes = fetcher->buffer.items;
    file.size = fetcher->buffer.count;
    return file;
}

/* This is never stored, so it may depend on the byte order, and take eight bytes at a time. */
static uint64_t fetched_fingerprint(fetched_file file) {
    if (file.status != DEEM_FILE_READ || file.size > DEEM_JSON_MAX_BYTES) {
        return (uint64_t)file.status;
    }
    size_t odd_bytes = file.size % sizeof(uint64_t);
    uint64_t hash = deem_hash_add(file.size, deem_hash_bytes(file.bytes, odd_bytes));
    for (size_t at = odd_bytes; at < file.size; at += sizeof(uint64_t)) {
        uint64_t word;
        memcpy(&word, (const char *)file.bytes + at, sizeof word);
        hash = deem_hash_mix(hash ^ word);
    }
    return hash;
}

bool deem_watch_compare(const deem_watch *watch, deem_fetcher *fetcher, bool *differs) {
    *differs = false;
    for (const deem_logged_file *seen = watch->files; seen && !*differs; seen = seen->next) {
        fetched_file now = fetch_model_file(fetcher, seen->path);
        if (now.status == DEEM_FILE_NO_MEMORY) {
            return false;
        }
        *differs = fetched_fingerprint(now) != seen->fingerprint;
    }
    return true;
}

static bool log_fetched_file(deem_watch *watch, const char *path, fetched_file file) {
    deem_logged_file *entry = deem_arena_take(&watch->arena, sizeof *entry);
    const char *copy = deem_arena_copy_text(&watch->arena, path);
    if (!entry || !copy) {
        return false;
    }
    *entry = (deem_logged_file){copy, fetched_fingerprint(file), watch->files};
    watch->files = entry;
    return true;
}

static bool file_is_logged(const deem_watch *watch, const char *path) {
    const deem_logged_file *entry = watch->files;
    while (entry && strcmp(entry->path, path) != 0) {
        entry = entry->next;
    }
    return entry != NULL;
}

/* In JSON, as in C, a backslash before some letters makes one character of the two. */
static deem_words advice_on_backslash(const char *path) {
    static const char escapes[] = "\t\n\r\b\f";
    static const char *const names[] = {"a tab", "a line break", "a carriage return", "a backspace",
                                        "a form feed"};
    const char *found = strpbrk(path, escapes);
    size_t which = found ? (size_t)(strchr(escapes, *found) - escapes) : 0;
    return found ? deem_words_of("; \\%c in the path was read as %s, so write / between folders",
                                 "tnrbf"[which], names[which])
                 : (deem_words){""};
}

static void read_included_file(include_walk *walk, const included_file *file) {
    fetched_file fetched = fetch_model_file(walk->fetcher, file->name);
    if (fetched.status == DEEM_FILE_NO_MEMORY ||
        !log_fetched_file(&walk->source->watch, file->name, fetched)) {
        walk->faults->out_of_memory = true;
        return;
    }
    if (fetched.status == DEEM_FILE_READ) {
        read_included_text(walk, file, fetched.bytes, fetched.size);
        return;
    }
    const char *cause = deem_file_status_text(fetched.status);
    if (file->includer) {
        deem_faults_add(walk->faults, file->asked_at, "cannot include \"%s\": %s%s", file->name,
                        cause, advice_on_backslash(file->name).text);
    } else {
        deem_faults_add(walk->faults, file->asked_at, "cannot read it: %s%s", cause,
                        advice_on_backslash(file->name).text);
    }
    walk->source->incomplete = true;
}

static const included_file *find_among_includers(const included_file *file) {
    const included_file *earlier = file->includer;
    while (earlier && strcmp(earlier->path, file->path) != 0) {
        earlier = earlier->includer;
    }
    return earlier;
}

static void write_include_chain(deem_text *text, const included_file *first,
                                const included_file *last) {
    if (last != first) {
        write_include_chain(text, first, last->includer);
        deem_text_add(text, " -> ");
    }
    deem_text_add(text, last->name);
}

static void report_include_cycle(include_walk *walk, const included_file *first,
                                 const included_file *again) {
    deem_text chain;
    deem_text_init(&chain, walk->fetcher->allocator);
    write_include_chain(&chain, first, again);
    deem_faults_add(walk->faults, again->asked_at,
                    "the includes form a cycle; remove one of them: %s", deem_text_string(&chain));
    walk->faults->out_of_memory |= chain.failed;
    deem_text_free(&chain);
}

static void refuse_more_files(include_walk *walk, deem_place place) {
    deem_faults_add(walk->faults, place, "a load reads at most %d files; join some of them",
                    DEEM_MAX_FILES);
    walk->source->incomplete = true;
    walk->past_limit = true;
}

static void visit_included_file(include_walk *walk, const included_file *file) {
    const included_file *earlier = find_among_includers(file);
    if (earlier) {
        report_include_cycle(walk, earlier, file);
        return;
    }
    if (file_is_logged(&walk->source->watch, file->path)) {
        return;
    }
    if (++walk->file_count > DEEM_MAX_FILES) {
        refuse_more_files(walk, file->asked_at);
        return;
    }
    read_included_file(walk, file);
}

static void follow_include(include_walk *walk, const included_file *includer, const char *written,
                           deem_place place) {
    deem_text path;
    deem_text_init(&path, walk->fetcher->allocator);
    deem_path_resolve(&path, includer->path, written);
    if (path.failed) {
        walk->faults->out_of_memory = true;
    } else if (*written == '\0' || path.length == 0 || path.length > INCLUDE_MAX_PATH) {
        deem_faults_add(walk->faults, place, "an include must name a file, in 1 to %d bytes",
                        INCLUDE_MAX_PATH);
        walk->source->incomplete = true;
    } else {
        const char *normal = deem_text_string(&path);
        visit_included_file(walk, &(included_file){normal, normal, place, includer});
    }
    deem_text_free(&path);
}

static void follow_includes(include_walk *walk, const included_file *file,
                            const deem_document *document, const deem_json *list) {
    if (!deem_expect_container(document, list, DEEM_JSON_ARRAY)) {
        walk->source->incomplete = true;
        return;
    }
    if (list->count > DEEM_MAX_FILES) {
        refuse_more_files(walk, deem_json_key_place(document, list));
    }
    for (const deem_json *item = deem_json_first(list); item; item = item->next) {
        if (walk->past_limit || deem_faults_are_full(walk->faults)) {
            return;
        }
        if (deem_json_expect(document, item, DEEM_JSON_STRING, "an include")) {
            follow_include(walk, file, item->string, deem_json_place(document, item));
        } else {
            walk->source->incomplete = true;
        }
    }
}

static bool admit_included_bytes(include_walk *walk, const included_file *file, size_t size) {
    if (size <= DEEM_JSON_MAX_BYTES - walk->byte_count) {
        walk->byte_count += size;
        return true;
    }
    deem_place place = file->includer ? file->asked_at : (deem_place){file->name, 1, 1};
    deem_faults_add(walk->faults, place,
                    "a load reads at most %d MiB of text, and this file goes past that; load the "
                    "model in several parts",
                    DEEM_JSON_MAX_BYTES >> 20);
    walk->past_limit = true;
    return false;
}

static void read_included_text(include_walk *walk, const included_file *file, const void *text,
                               size_t size) {
    deem_document document;
    deem_document_init(&document, walk->fetcher->allocator);
    const deem_json *top = admit_included_bytes(walk, file, size)
                               ? deem_document_read(&document, file->name, text, size, walk->faults)
                               : NULL;
    deem_model_reader reader = {walk->source, &document};
    if (deem_read_heading(&reader, top)) {
        const deem_json *includes = deem_member_if_set(top, "include");
        if (includes) {
            follow_includes(walk, file, &document, includes);
        }
        deem_source_enter_file(walk->source, file->path);
        deem_read_definitions(&reader, top);
    } else {
        walk->source->incomplete = true;
    }
    deem_document_free(&document);
}

deem_source *deem_source_set_json(deem_source *source, const void *text, size_t size) {
    if (!source) {
        return NULL;
    }
    deem_watch *watch = &source->watch;
    watch->is_json = true;
    watch->size = size;
    /* A text that is past the limit is refused by its size alone. */
    watch->text =
        text ? deem_arena_copy(&watch->arena, text, size <= DEEM_JSON_MAX_BYTES ? size : 0) : NULL;
    if (text && !watch->text) {
        deem_source_destroy(source);
        return NULL;
    }
    return source;
}

void deem_read_model(deem_source *source, deem_fetcher *fetcher) {
    deem_watch *watch = &source->watch;
    if (!watch->is_json) {
        return;
    }
    include_walk walk = {source, &source->faults, fetcher, 1, 0, false};
    const char *name = source->name;
    deem_text path;
    deem_text_init(&path, fetcher->allocator);
    deem_path_normalise(&path, name);
    included_file file = {deem_text_string(&path), name, {name, 0, 0}, NULL};
    if (path.failed) {
        walk.faults->out_of_memory = true;
    } else if (watch->text) {
        read_included_text(&walk, &file, watch->text, watch->size);
    } else {
        read_included_file(&walk, &file);
    }
    deem_text_free(&path);
    if (!watch->files) { /* nothing can change, so the text is not needed again */
        deem_arena_free(&watch->arena);
        *watch = (deem_watch){0};
        deem_arena_init(&watch->arena, source->allocator);
    }
}
