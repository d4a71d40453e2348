/* The way back from a linked model to the text of its numbers. */
#include "link/linker.h"
#include "model/formula.h"
#include "source/origin.h"

void deem_link_note_origin(deem_linker *linker, const void *written, const void *linked) {
    deem_map_value *entry =
        deem_map_insert(&linker->model->by_draft, linker->host->allocator, (uintptr_t)written, 0);
    if (deem_link_checked(linker, entry)) {
        entry->constant = linked;
    }
}

typedef struct number_walk {
    const deem_model *model;
    const deem_source *source;
    deem_number_visitor visit;
    void *user;
} number_walk;

static const void *linked_from(const number_walk *walk, const void *written) {
    const deem_map_value *entry = deem_map_find(&walk->model->by_draft, (uintptr_t)written, 0);
    return entry ? entry->constant : NULL;
}

/* `setting` holds a text, which may be a formula. */
static void visit_literals(const number_walk *walk, const deem_draft *draft, deem_setting setting) {
    const deem_model_input *input = linked_from(walk, setting.value.text);
    const deem_string_origin *origin =
        input ? deem_source_find_origin(walk->source, setting.value.text) : NULL;
    for (uint32_t i = 0; input && input->formula && i < input->formula->literal_count; i++) {
        const deem_formula_literal *literal = &input->formula->literals[i];
        deem_written_number number = {.value = literal->value};
        if (origin) {
            number.span = deem_origin_span(origin, literal->offset, literal->length);
        }
        setting.value = (deem_written){DEEM_WRITTEN_NUMBER, NULL, 1, &number};
        walk->visit(walk->user, &setting, draft, input);
    }
}

static void visit_numbers_of(const number_walk *walk, const deem_draft *draft) {
    bool is_part =
        draft->element == DEEM_ELEMENT_POINT || deem_element_has_own_keys(draft->element);
    const void *linked = linked_from(walk, is_part ? draft->parent : draft);
    if (draft->element == DEEM_ELEMENT_CHECK) {
        visit_literals(
            walk, draft,
            (deem_setting){.name = "check", .place = draft->place, .value.text = draft->subject});
    }
    for (const deem_setting *setting = draft->settings; linked && setting;
         setting = setting->next) {
        const deem_written *value = &setting->value;
        if (deem_written_is_formula(value)) {
            visit_literals(walk, draft, *setting);
        } else if (value->count > 0 && (value->notation == DEEM_WRITTEN_NUMBER ||
                                        value->notation == DEEM_WRITTEN_LIST)) {
            walk->visit(walk->user, setting, draft, linked);
        }
    }
}

void deem_model_visit_numbers(const deem_model *model, const deem_source *source,
                              deem_number_visitor visit, void *user) {
    number_walk walk = {model, source, visit, user};
    for (const deem_source_file *file = &source->first_file; file; file = file->next) {
        for (const deem_draft *root = file->first; root; root = root->next) {
            for (const deem_draft *draft = root; draft; draft = deem_draft_after(draft, root)) {
                visit_numbers_of(&walk, draft);
            }
        }
    }
}
