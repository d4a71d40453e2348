#include "explain/outline.h"

/* Named groups that use each other twice over would otherwise double the lines at every level. */
enum {
    OUTLINE_REPEAT_LIMIT = 1024
};

typedef struct outline_draft {
    deem_outliner *scratch;
    const deem_allocator *allocator;
    const deem_option *option;
} outline_draft;

void deem_outliner_free(deem_outliner *outliner, const deem_allocator *allocator) {
    deem_array_free(&outliner->lines, allocator, sizeof(deem_outline_line));
    deem_array_free(&outliner->reads, allocator, sizeof(const deem_model_input *));
    deem_map_free(&outliner->seen, allocator);
}

/* Where this option first met a read or a group, which is at `here` if it has not before. */
static bool outline_first_place(const outline_draft *draft, bool group, uint32_t index, size_t here,
                                uint32_t *place) {
    uint64_t owner = (uint64_t)draft->option->index * 2 + group;
    deem_map_value *seen = deem_map_insert(&draft->scratch->seen, draft->allocator, owner, index);
    if (!seen) {
        return false;
    }
    if (seen->count == 0) {
        seen->count = here + 1;
    }
    *place = (uint32_t)(seen->count - 1);
    return true;
}

static bool outline_push(const outline_draft *draft, const deem_outline_line *line) {
    deem_outline_line *added =
        deem_array_push(&draft->scratch->lines, draft->allocator, sizeof *added);
    if (added) {
        *added = *line;
    }
    return added != NULL;
}

static bool outline_push_read(const outline_draft *draft, deem_outline_line line) {
    deem_array *reads = &draft->scratch->reads;
    const deem_model_input *read = line.operand->read;
    if (!outline_first_place(draft, false, read->index, reads->count, &line.slot)) {
        return false;
    }
    if (line.slot == reads->count) {
        const deem_model_input **added =
            deem_array_push(reads, draft->allocator, sizeof(deem_model_input *));
        if (!added) {
            return false;
        }
        *added = read;
    }
    return outline_push(draft, &line);
}

static bool outline_members(const outline_draft *draft, const deem_consideration *group,
                            uint32_t depth);

static bool outline_push_group(const outline_draft *draft, deem_outline_line line) {
    uint32_t here = (uint32_t)draft->scratch->lines.count;
    if (!outline_first_place(draft, true, line.consideration->index, here, &line.expanded_at)) {
        return false;
    }
    if (here < OUTLINE_REPEAT_LIMIT) {
        line.expanded_at = here;
    }
    return outline_push(draft, &line) &&
           (line.expanded_at != here || outline_members(draft, line.consideration, line.depth + 1));
}

static bool outline_members(const outline_draft *draft, const deem_consideration *group,
                            uint32_t depth) {
    bool weighted = group->combine == DEEM_COMBINE_MEAN || group->combine == DEEM_COMBINE_SUM;
    for (uint32_t i = 0; i < group->member_count; i++) {
        const deem_consideration *member = group->members[i];
        bool is_group = member->member_count > 0;
        deem_outline_line line = {
            .kind = is_group ? DEEM_READING_GROUP : DEEM_READING_CONSIDERATION,
            .depth = depth,
            .consideration = member,
            .operand = is_group ? NULL : &member->operand,
            .weight = weighted ? group->member_weights[i] : 1,
        };
        if (!(is_group ? outline_push_group(draft, line) : outline_push_read(draft, line))) {
            return false;
        }
    }
    return true;
}

static bool outline_lines(const outline_draft *draft) {
    const deem_option *option = draft->option;
    draft->scratch->lines.count = 0;
    draft->scratch->reads.count = 0;
    for (uint32_t i = 0; i < option->gate_count; i++) {
        const deem_gate *gate = &option->gates[i];
        deem_outline_line line = {
            .kind = DEEM_READING_GATE, .gate = gate, .operand = &gate->operand, .weight = 1};
        if (!outline_push_read(draft, line)) {
            return false;
        }
    }
    return !option->group || outline_members(draft, option->group, 0);
}

static bool outline_keep(const outline_draft *draft, deem_arena *arena, deem_outline *outline) {
    const deem_array *lines = &draft->scratch->lines;
    const deem_array *reads = &draft->scratch->reads;
    outline->option = draft->option;
    if (lines->count == 0) {
        return true;
    }
    outline->line_count = (uint32_t)lines->count;
    outline->read_count = (uint32_t)reads->count;
    outline->lines = deem_arena_copy(arena, lines->items, lines->count * sizeof(deem_outline_line));
    outline->reads =
        deem_arena_copy(arena, reads->items, reads->count * sizeof(deem_model_input *));
    outline->totals = deem_arena_zeroed(arena, lines->count, sizeof(float));
    return outline->lines && outline->reads && outline->totals;
}

const deem_outline *deem_outline_profile(deem_outliner *outliner, deem_arena *arena,
                                         const deem_profile *profile) {
    deem_outline *outlines = deem_arena_zeroed(arena, profile->option_count, sizeof *outlines);
    deem_map_clear(&outliner->seen);
    for (uint32_t i = 0; outlines && i < profile->option_count; i++) {
        outline_draft draft = {outliner, arena->allocator, &profile->options[i]};
        if (!outline_lines(&draft) || !outline_keep(&draft, arena, &outlines[i])) {
            return NULL;
        }
    }
    return outlines;
}

uint32_t deem_outline_slot(const deem_outline *outline, const deem_model_input *read) {
    uint32_t slot = 0;
    while (slot < outline->read_count && outline->reads[slot] != read) {
        slot++;
    }
    return slot;
}

deem_reading deem_outline_reading(const deem_outline_line *line) {
    return (deem_reading){
        .kind = line->kind,
        .depth = line->depth,
        .name = line->consideration ? line->consideration->name : NULL,
        .input = line->operand ? line->operand->read->text : NULL,
        .combine = line->consideration && !line->operand
                       ? deem_combine_name(line->consideration->combine)
                       : NULL,
        .weight = line->weight,
    };
}

const char *deem_outline_combine(const deem_outline *outline) {
    const deem_consideration *group = outline->option->group;
    return deem_combine_name(group ? group->combine : DEEM_COMBINE_PRODUCT);
}
