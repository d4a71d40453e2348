/* Linking sources into a model: what is defined, and in which order it is linked. */
#include "base/hash.h"
#include "link/formula.h"
#include "score/plan.h"

static void gather_source_faults(deem_linker *linker, const deem_source *source) {
    bool is_full = deem_faults_are_full(&source->faults);
    deem_faults_add_all(linker->faults, &source->faults);
    linker->failed |= is_full || deem_faults_result(&source->faults) != DEEM_OK;
    linker->incomplete |= source->incomplete || source->open;
    if (source->incomplete && !linker->failed) {
        DEEM_LINK_FAULT(linker, ((deem_place){source->name, 0, 0}), "part of it could not be read");
    }
    if (source->open && !is_full) {
        DEEM_LINK_FAULT(linker, source->open->place,
                        "%s begins here and never ends; add a deem_source_end()",
                        deem_element_rule_of(source->open->element)->phrase);
    }
}

static bool paths_are_equal(const void *one, const void *other) {
    return strcmp(((const deem_source_file *)one)->path, ((const deem_source_file *)other)->path) ==
           0;
}

/* The entry for the newest copy of a file that the sources hold; NULL for definitions from C. */
static deem_map_value *newest_copy_of(deem_linker *linker, const deem_source_file *file) {
    return file->path ? deem_link_find_equal(linker, DEEM_LINK_PATHS, deem_hash_text(file->path),
                                             file, paths_are_equal)
                      : NULL;
}

static void define_sources(deem_linker *linker, const deem_source *const *sources, size_t count) {
    for (size_t i = 0; i < count; i++) {
        gather_source_faults(linker, sources[i]);
        for (const deem_source_file *file = &sources[i]->first_file; file; file = file->next) {
            deem_map_value *newest = newest_copy_of(linker, file);
            if (newest) {
                newest->constant = file;
            }
        }
    }
    for (size_t i = 0; deem_stock_curve_at(i); i++) {
        deem_link_define(linker, DEEM_SECTION_CURVES, deem_stock_curve_at(i)->name, NULL);
    }
    for (size_t i = 0; i < count; i++) {
        for (const deem_source_file *file = &sources[i]->first_file; file; file = file->next) {
            const deem_map_value *newest = newest_copy_of(linker, file);
            const deem_draft *draft = !newest || newest->constant == file ? file->first : NULL;
            for (; draft && !deem_link_is_over(linker); draft = draft->next) {
                deem_link_define(linker, deem_section_of(draft->element), draft->subject, draft);
            }
        }
    }
}

static void link_claim(deem_linker *linker, deem_definition *definition) {
    deem_claim *claim = linker->failed ? NULL : deem_link_allocate(linker, 1, sizeof *claim);
    if (claim) {
        *claim = (deem_claim){.name = definition->name, .hash = deem_hash_text(definition->name)};
        deem_link_keys(linker, definition->draft, claim);
        deem_link_note_origin(linker, definition->draft, claim);
        deem_link_fingerprint(linker, DEEM_SECTION_CLAIMS, claim->name, claim->agents);
    }
    definition->linked = claim;
}

/* Trees share their names with leaves, and named inputs with those of the game. This comes last,
   since the `resolve` hook may register any name that it likes. */
static void check_against_registry(deem_linker *linker, deem_section section, deem_name_kind kind) {
    for (const deem_definition *each = linker->definitions[section].first;
         each && !deem_link_is_over(linker); each = each->next) {
        const char *taken = each->name ? deem_registry_name(linker->host->registry, kind,
                                                            deem_hash_text(each->name))
                                       : NULL;
        if (taken && strcmp(taken, each->name) != 0) {
            deem_link_report_collision(linker, each->name, taken, each->draft->place);
        } else if (taken) {
            DEEM_LINK_FAULT(linker, each->draft->place,
                            "the game has registered %s named \"%s\"; give %s another name",
                            kind == DEEM_NAME_LEAF ? "a leaf" : "an input", taken,
                            kind == DEEM_NAME_LEAF ? "the tree" : "this one");
        }
    }
}

static void link_definitions(deem_linker *linker) {
    deem_model *model = linker->model;
    deem_link_name_profiles(linker);
    deem_link_named_curves(linker);
    deem_link_named_inputs(linker);
    deem_link_in_order(linker, DEEM_SECTION_CLAIMS, link_claim);
    deem_link_in_order(linker, DEEM_SECTION_CONSIDERATIONS, deem_link_named_consideration);
    deem_link_in_order(linker, DEEM_SECTION_TREES, deem_link_named_tree);
    model->tree_count = linker->trees.count;
    deem_link_in_order(linker, DEEM_SECTION_PROFILES, deem_link_profile);
    check_against_registry(linker, DEEM_SECTION_TREES, DEEM_NAME_LEAF);
    check_against_registry(linker, DEEM_SECTION_INPUTS, DEEM_NAME_INPUT);
}

/* Moves a list of pointers into the model. */
static const void *hand_over_list(deem_linker *linker, deem_array *list) {
    void *kept = deem_link_allocate(linker, list->count, sizeof(void *));
    if (kept && list->count > 0) {
        memcpy(kept, list->items, list->count * sizeof(void *));
    }
    deem_array_free(list, linker->host->allocator, sizeof(void *));
    return kept;
}

static void list_inner_profiles(deem_linker *linker) {
    deem_model *model = linker->model;
    const deem_profile **listed =
        deem_link_checked(linker, deem_arena_zeroed(&model->arena, model->profile_count,
                                                    sizeof(const deem_profile *)));
    for (size_t i = 0; listed && i < model->all_tree_count; i++) {
        const deem_tree *tree = model->all_trees[i];
        for (const deem_node *node = tree->nodes; node < tree->nodes + tree->node_count; node++) {
            if (node->kind == DEEM_NODE_DECIDE) {
                listed[node->profile - model->profiles] = node->profile;
            }
        }
    }
    for (size_t i = 0; listed && i < model->profile_count; i++) {
        if (listed[i]) {
            listed[model->inner_profile_count++] = listed[i];
        }
    }
    model->inner_profiles = listed;
}

/* A profile that best() looks into may itself read a best() or an input with `args`. So an edit to
   any of those counts for every best(). */
static void define_best_inputs(const deem_model *model) {
    uint64_t sum = 0;
    for (uint32_t i = 0; i < model->input_count; i++) {
        const deem_model_input *input = model->inputs[i];
        sum += input->kind == DEEM_INPUT_BEST ? input->profile->written_hash : input->definition;
    }
    for (uint32_t i = 0; i < model->input_count; i++) {
        if (model->inputs[i]->kind == DEEM_INPUT_BEST) {
            ((deem_model_input *)model->inputs[i])->definition = sum;
        }
    }
}

static void hand_over_lists(deem_linker *linker) {
    deem_model *model = linker->model;
    model->input_count = (uint32_t)linker->inputs.count;
    model->inputs = (const deem_model_input *const *)hand_over_list(linker, &linker->inputs);
    model->consideration_count = (uint32_t)linker->considerations.count;
    model->considerations =
        (const deem_consideration *const *)hand_over_list(linker, &linker->considerations);
    model->all_curve_count = linker->curves.count;
    model->all_curves = (const deem_named_curve *const *)hand_over_list(linker, &linker->curves);
    model->all_tree_count = linker->trees.count;
    model->all_trees = (const deem_tree *const *)hand_over_list(linker, &linker->trees);
    model->trees = model->all_trees;
}

deem_model *deem_model_link(const deem_link_host *host, const deem_source *const *sources,
                            size_t count, deem_faults *faults) {
    deem_model *model = deem_allocate_zeroed(host->allocator, 1, sizeof *model);
    if (!model) {
        faults->out_of_memory = true;
        return NULL;
    }
    model->allocator = host->allocator;
    deem_arena_init(&model->arena, host->allocator);
    deem_linker linker = {.host = host,
                          .sources = sources,
                          .source_count = count,
                          .model = model,
                          .faults = faults,
                          .failed = deem_faults_are_full(faults)};
    deem_arena_init(&linker.scratch, host->allocator);

    define_sources(&linker, sources, count);
    link_definitions(&linker);
    hand_over_lists(&linker);
    if (!linker.failed) {
        deem_link_checked(&linker, deem_plan_profiles(model) ? model : NULL);
    }
    if (!linker.failed && linker.has_inner_profiles) {
        deem_link_check_nesting(&linker);
        list_inner_profiles(&linker);
        define_best_inputs(model);
    }

    deem_array_free(&linker.options, host->allocator, sizeof(void *));
    deem_map_free(&linker.tables, host->allocator);
    deem_arena_free(&linker.scratch);
    if (linker.failed) {
        deem_faults_sort(faults);
        deem_model_destroy(model);
        return NULL;
    }
    return model;
}
