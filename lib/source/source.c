/* A source's memory and places, and looking into its drafts. */
#include "source/source.h"

#include "base/hash.h"

deem_source *deem_source_new(const deem_allocator *allocator, const char *name) {
    deem_source *source = deem_allocate_zeroed(allocator, 1, sizeof *source);
    if (!source) {
        return NULL;
    }
    source->allocator = allocator;
    deem_arena_init(&source->arena, allocator);
    deem_arena_init(&source->watch.arena, allocator);
    deem_faults_init(&source->faults, allocator);
    source->last_file = &source->first_file;
    source->name = deem_source_keep_text(source, name);
    if (!source->name) {
        deem_source_destroy(source);
        return NULL;
    }
    return source;
}

void deem_source_destroy(deem_source *source) {
    if (source) {
        deem_map_free(&source->names, source->allocator);
        deem_faults_free(&source->faults);
        deem_arena_free(&source->watch.arena);
        deem_arena_free(&source->arena);
        deem_release(source->allocator, source, sizeof *source);
    }
}

void *deem_source_keep(deem_source *source, const void *bytes, size_t size) {
    void *kept = deem_source_take(source, size);
    return kept && size > 0 ? memcpy(kept, bytes, size) : kept;
}

const char *deem_source_keep_text(deem_source *source, const char *text) {
    return deem_source_keep(source, text, strlen(text) + 1);
}

deem_map_value *deem_source_name_entry(deem_source *source, const char *name, const void *owner) {
    deem_map_value *entry =
        deem_map_insert(&source->names, source->allocator, deem_hash_text(name), (uintptr_t)owner);
    source->faults.out_of_memory |= !entry;
    return entry;
}

void deem_source_enter_file(deem_source *source, const char *path) {
    deem_source_file file = {.path = deem_source_keep_text(source, path)};
    deem_source_file *kept = deem_source_keep(source, &file, sizeof file);
    if (kept) {
        source->last_file->next = kept;
        source->last_file = kept;
    }
}

static const char *keep_file_name(deem_source *source, const char *file) {
    if (source->located && strcmp(source->place.file, file) == 0) {
        return source->place.file;
    }
    deem_map_value *known = deem_source_name_entry(source, file, NULL);
    if (known && (!known->constant || strcmp(known->constant, file) != 0)) {
        known->constant = deem_source_keep_text(source, file);
    }
    return known ? known->constant : NULL;
}

void deem_source_locate(deem_source *source, const char *file, uint32_t line, uint32_t column) {
    if (source) {
        source->place = (deem_place){file ? keep_file_name(source, file) : NULL, line, column};
        source->located = source->place.file != NULL;
    }
}

bool deem_draft_key_is_among(const deem_draft *draft, const char *key, uint32_t bits) {
    const deem_key_rule *rule = deem_element_rule_of(draft->element)->keys;
    for (; bits != 0; bits >>= 1, rule++) {
        if ((bits & 1) && deem_names_match(rule->name, key)) {
            return true;
        }
    }
    return false;
}

const deem_setting *deem_draft_setting(const deem_draft *draft, const char *key) {
    const deem_setting *setting = draft->settings;
    while (setting && !deem_names_match(setting->name, key)) {
        setting = setting->next;
    }
    return setting;
}

const char *deem_draft_text(const deem_draft *draft, const char *key) {
    const deem_setting *setting = deem_draft_setting(draft, key);
    return setting ? setting->value.text : NULL;
}

double deem_draft_number(const deem_draft *draft, const char *key, double otherwise) {
    const deem_setting *setting = deem_draft_setting(draft, key);
    return setting && setting->value.count > 0 ? setting->value.numbers->value : otherwise;
}

deem_place deem_draft_place(const deem_draft *draft, const char *key) {
    const deem_setting *setting = deem_draft_setting(draft, key);
    return setting ? setting->place : draft->place;
}

const deem_draft *deem_draft_child(const deem_draft *draft, deem_element element) {
    const deem_draft *child = draft->first;
    while (child && child->element != element) {
        child = child->next;
    }
    return child;
}

uint32_t deem_draft_count(const deem_draft *draft, deem_element element) {
    uint32_t count = 0;
    for (const deem_draft *child = draft->first; child; child = child->next) {
        count += child->element == element;
    }
    return count;
}

const deem_draft *deem_draft_after(const deem_draft *draft, const deem_draft *root) {
    if (draft->first) {
        return draft->first;
    }
    while (draft != root && !draft->next) {
        draft = draft->parent;
    }
    return draft == root ? NULL : draft->next;
}
