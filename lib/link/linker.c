/* The linker's memory and look-ups, and the linking of plain keys. */
#include "base/hash.h"
#include "link/formula.h"

void *deem_link_checked(deem_linker *linker, void *memory) {
    if (!memory) {
        linker->failed = true;
        linker->faults->out_of_memory = true;
    }
    return memory;
}

void *deem_link_allocate(deem_linker *linker, size_t count, size_t size) {
    return deem_link_checked(linker, deem_arena_zeroed(&linker->model->arena, count, size));
}

void *deem_link_scratch(deem_linker *linker, size_t count, size_t size) {
    return deem_link_checked(linker, deem_arena_zeroed(&linker->scratch, count, size));
}

const char *deem_link_text(deem_linker *linker, const char *text) {
    return text ? deem_link_checked(linker, deem_arena_copy_text(&linker->model->arena, text))
                : NULL;
}

deem_map_value *deem_link_slot(deem_linker *linker, unsigned table, uint64_t hash,
                               uint32_t variant) {
    return deem_link_checked(linker, deem_map_insert(&linker->tables, linker->host->allocator, hash,
                                                     (uint64_t)variant << 32 | table));
}

deem_place deem_link_place(deem_linker *linker, deem_place place) {
    /* A source keeps each file's name once, so its address will do. */
    if (place.file != linker->last_file) {
        deem_map_value *copy =
            deem_link_slot(linker, DEEM_LINK_FILE_NAMES, (uintptr_t)place.file, 0);
        if (copy && !copy->constant) {
            copy->constant = deem_link_text(linker, place.file);
        }
        linker->last_file = place.file;
        linker->last_file_copy = copy && copy->constant ? copy->constant : place.file;
    }
    place.file = linker->last_file_copy;
    return place;
}

deem_map_value *deem_link_find_equal(deem_linker *linker, deem_link_table table, uint64_t hash,
                                     const void *object,
                                     bool (*are_equal)(const void *one, const void *other)) {
    for (uint32_t variant = 0;; variant++) {
        deem_map_value *slot = deem_link_slot(linker, table, hash, variant);
        if (!slot || !slot->constant || are_equal(slot->constant, object)) {
            return slot;
        }
    }
}

void deem_link_list(deem_linker *linker, deem_array *list, const void *item) {
    void *end = deem_array_push(list, linker->host->allocator, sizeof item);
    if (deem_link_checked(linker, end)) {
        memcpy(end, (const void *)&item, sizeof item);
    }
}

void deem_link_publish(deem_linker *linker, uint64_t hash, uint64_t section, const void *item) {
    deem_map_value *slot =
        deem_map_insert(&linker->model->by_name, linker->host->allocator, hash, section);
    if (deem_link_checked(linker, slot)) {
        slot->constant = item;
    }
}

void deem_link_fingerprint(deem_linker *linker, deem_section kind, const char *name,
                           uint64_t hash) {
    if (!linker->failed) {
        linker->model->hash += deem_hash_add(deem_hash_add(kind, deem_hash_text(name)), hash);
    }
}

static deem_formula_use use_of_formula(const deem_draft *draft, const deem_setting *setting) {
    if (draft->element != DEEM_ELEMENT_OPTION) {
        return DEEM_USE_NODE;
    }
    return strcmp(setting->name, "rank") == 0 ? DEEM_USE_RANK : DEEM_USE_WEIGHT;
}

void deem_link_keys(deem_linker *linker, const deem_draft *draft, void *linked) {
    for (const deem_setting *setting = draft->settings; setting; setting = setting->next) {
        const deem_key_rule *key = setting->key;
        bool is_formula = key->formula_offset && deem_written_is_formula(&setting->value);
        if (key->field) {
            deem_key_put(key, linked, is_formula ? key->initial : setting->value.numbers->value);
        }
        if (key->formula_offset) {
            const deem_model_input *formula =
                is_formula ? deem_link_formula(linker, setting->value.text, setting->place,
                                               use_of_formula(draft, setting))
                           : NULL;
            memcpy((char *)linked + key->formula_offset, (const void *)&formula, sizeof(void *));
        }
    }
}
