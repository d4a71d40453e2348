/* A source's life, its places, and the opening and closing of its elements. */
#include "base/hash.h"
#include "base/memory.h"
#include "source/builder.h"

deem_source *deem_source_new(const deem_allocator *allocator, const char *name) {
    deem_source *source = deem_allocate_zeroed(allocator, 1, sizeof *source);
    if (!source) {
        return NULL;
    }
    source->allocator = allocator;
    deem_arena_init(&source->arena, allocator);
    deem_faults_init(&source->faults, allocator);
    source->section = &source->first_section;
    source->name = deem_arena_copy_text(&source->arena, name);
    if (!source->name) {
        deem_source_destroy(source);
        return NULL;
    }
    return source;
}

void deem_source_destroy(deem_source *source) {
    if (!source) {
        return;
    }
    deem_map_free(&source->files, source->allocator);
    deem_faults_free(&source->faults);
    deem_arena_free(&source->arena);
    deem_release(source->allocator, source, sizeof *source);
}

const char *deem_source_name(const deem_source *source) {
    return source->name;
}

const deem_allocator *deem_source_allocator(const deem_source *source) {
    return source->allocator;
}

deem_faults *deem_source_faults(deem_source *source) {
    return &source->faults;
}

void deem_source_mark_incomplete(deem_source *source) {
    if (source) {
        source->incomplete = true;
    }
}

void *deem_source_take(deem_source *source, size_t size) {
    void *taken = deem_arena_zeroed(&source->arena, 1, size);
    source->faults.out_of_memory |= !taken;
    return taken;
}

const char *deem_source_keep_text(deem_source *source, const char *text) {
    const char *kept = deem_arena_copy_text(&source->arena, text);
    source->faults.out_of_memory |= !kept;
    return kept;
}

void deem_source_enter_file(deem_source *source, const char *path) {
    deem_section *section = source ? deem_source_take(source, sizeof *section) : NULL;
    if (section) {
        section->path = path ? deem_source_keep_text(source, path) : NULL;
        source->section->next = section;
        source->section = section;
    }
}

static const char *keep_file_name(deem_source *source, const char *file) {
    if (source->located && strcmp(source->place.file, file) == 0) {
        return source->place.file;
    }
    deem_map_value *known =
        deem_map_insert(&source->files, source->allocator, deem_hash_text(file), 0);
    if (!known) {
        source->faults.out_of_memory = true;
        return NULL;
    }
    if (!known->constant || strcmp(known->constant, file) != 0) {
        known->constant = deem_source_keep_text(source, file);
    }
    return known->constant;
}

void deem_source_locate(deem_source *source, const char *file, uint32_t line, uint32_t column) {
    if (source) {
        source->place = (deem_place){file ? keep_file_name(source, file) : NULL, line, column};
        source->located = source->place.file != NULL;
    }
}

bool deem_source_accept_call(deem_source *source) {
    if (!source || deem_faults_are_full(&source->faults)) {
        return false;
    }
    source->calls++;
    if (!source->located) {
        source->place = (deem_place){source->name, source->calls, 1};
    }
    return true;
}

static void take_defined_name(deem_source *source, const char *name) {
    deem_words what = {"the name of "};
    deem_words_add(&what, deem_element_phrase(source->open->element));
    if (!deem_source_check_name(source, what.text, name)) {
        return;
    }
    if (strncmp(name, "deem/", strlen("deem/")) == 0) {
        DEEM_SOURCE_FAULT(source,
                          "\"%s\" begins with \"deem/\", which is kept for the stock curves; "
                          "choose another name",
                          name);
    }
    source->open->subject = deem_source_keep_text(source, name);
}

static void take_used_name(deem_source *source, const char *what, const char *name) {
    if (deem_source_check_name(source, what, name)) {
        source->open->subject = deem_source_keep_text(source, name);
    }
}

/* The subject of most elements is a short way to set one of their keys. */
static void take_subject_as_key(deem_source *source, const char *subject) {
    deem_element element = source->open->element;
    const deem_key_rule *rule = element == DEEM_ELEMENT_GATE || element == DEEM_ELEMENT_CHECK
                                    ? deem_key_find(DEEM_ELEMENT_GATE, "input")
                                    : deem_key_find(element, "name");
    if (rule) {
        deem_source_apply(source, rule, &(deem_offer){.kind = DEEM_OFFER_STRING, .text = subject});
    } else {
        DEEM_SOURCE_FAULT(source, "%s takes no subject here, but was given %s; pass NULL",
                          deem_element_phrase(element), deem_words_quoted(subject).text);
    }
}

static void take_subject(deem_source *source, const char *subject) {
    const deem_draft *draft = source->open;
    if (!draft->parent) {
        take_defined_name(source, subject);
    } else if (draft->element == DEEM_ELEMENT_DO) {
        take_used_name(source, "the name of a leaf or a tree", subject);
    } else if (draft->element == DEEM_ELEMENT_REFERENCE) {
        take_used_name(source, "the name of a consideration", subject);
    } else if (subject) {
        take_subject_as_key(source, subject);
    }
}

static void append_draft(deem_draft **first, deem_draft **last, deem_draft *draft) {
    *(*last ? &(*last)->next : first) = draft;
    *last = draft;
}

static void open_element(deem_source *source, deem_element element, const char *subject) {
    if (source->skipped > 0 || !deem_source_admit(source, element)) {
        source->skipped++;
        return;
    }
    deem_draft *draft = deem_source_take(source, sizeof *draft);
    if (!draft) {
        return;
    }
    deem_draft *parent = source->open;
    *draft = (deem_draft){.element = element, .level = 1, .place = source->place, .parent = parent};
    if (parent) {
        bool is_root = deem_element_is_node(element) && !deem_element_is_node(parent->element);
        draft->level = is_root || element == DEEM_ELEMENT_OPTION ? 1 : (uint8_t)(parent->level + 1);
        append_draft(&parent->first, &parent->last, draft);
    }
    source->open = draft;
    take_subject(source, subject);
}

static void close_element(deem_source *source) {
    deem_draft *draft = source->open;
    if (source->skipped > 0) {
        source->skipped--;
    } else if (!draft) {
        DEEM_SOURCE_FAULT(source, "deem_source_end() has no element to end; remove it, or add the "
                                  "deem_source_begin() that is missing");
    } else {
        deem_source_finish(source, draft);
        source->open = draft->parent;
        if (!draft->parent) {
            append_draft(&source->section->first, &source->section->last, draft);
        }
    }
}

void deem_source_begin(deem_source *source, deem_element element, const char *subject) {
    if (deem_source_accept_call(source)) {
        open_element(source, element, subject);
    }
}

void deem_source_end(deem_source *source) {
    if (deem_source_accept_call(source)) {
        close_element(source);
    }
}

void deem_source_add(deem_source *source, deem_element element, const char *subject) {
    if (!deem_source_accept_call(source)) {
        return;
    }
    open_element(source, element, subject);
    if (!deem_faults_are_full(&source->faults)) {
        close_element(source);
    }
}
