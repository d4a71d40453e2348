/* The way back from a linked model to the text of its numbers. */
#include "link/linker.h"

void deem_link_note_origin(deem_linker *linker, const deem_draft *draft, const void *linked) {
    deem_map_value *entry =
        deem_map_insert(&linker->model->by_draft, linker->host->allocator, (uintptr_t)draft, 0);
    if (deem_link_checked(linker, entry)) {
        entry->constant = linked;
    }
}

static void visit_numbers_of(const deem_model *model, const deem_draft *draft,
                             deem_number_visitor visit, void *user) {
    bool is_part =
        draft->element == DEEM_ELEMENT_POINT || deem_element_has_own_keys(draft->element);
    const deem_map_value *linked =
        deem_map_find(&model->by_draft, (uintptr_t)(is_part ? draft->parent : draft), 0);
    for (const deem_setting *setting = draft->settings; linked && setting;
         setting = setting->next) {
        deem_notation notation = setting->value.notation;
        if (notation == DEEM_WRITTEN_NUMBER ||
            (notation == DEEM_WRITTEN_LIST && setting->value.count > 0)) {
            visit(user, setting, draft, linked->constant);
        }
    }
}

void deem_model_visit_numbers(const deem_model *model, const deem_source *source,
                              deem_number_visitor visit, void *user) {
    for (const deem_source_file *file = &source->first_file; file; file = file->next) {
        for (const deem_draft *root = file->first; root; root = root->next) {
            for (const deem_draft *draft = root; draft; draft = deem_draft_after(draft, root)) {
                visit_numbers_of(model, draft, visit, user);
            }
        }
    }
}
