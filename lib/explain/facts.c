#include "explain/facts.h"

void deem_facts_init(deem_facts *facts, const deem_allocator *allocator) {
    *facts = (deem_facts){0};
    deem_arena_init(&facts->arena, allocator);
    deem_text_init(&facts->text, allocator);
}

void deem_facts_free(deem_facts *facts) {
    const deem_allocator *allocator = facts->arena.allocator;
    deem_array_free(&facts->candidates, allocator, sizeof(deem_fact));
    deem_array_free(&facts->probes, allocator, sizeof(float));
    deem_outliner_free(&facts->outliner, allocator);
    deem_text_free(&facts->text);
    deem_arena_free(&facts->arena);
}

void deem_facts_reset(deem_facts *facts) {
    deem_arena_reset(&facts->arena);
    facts->candidates.count = 0;
    facts->ranking = (deem_ranking){0};
}

bool deem_facts_begin(deem_facts *facts, const deem_situation *situation) {
    facts->situation = *situation;
    facts->outlines = deem_outline_profile(&facts->outliner, &facts->arena, situation->profile);
    return facts->outlines != NULL;
}

const char *deem_facts_keep_text(deem_facts *facts) {
    if (facts->text.failed) {
        return NULL;
    }
    return deem_arena_copy_text(&facts->arena, deem_text_string(&facts->text));
}

void deem_label_write(deem_text *text, const char *option, uint64_t id, const char *context_name) {
    deem_text_add(text, option);
    if (!context_name) {
        deem_text_format(text, "(%llu)", (unsigned long long)id);
    } else if (*context_name) {
        deem_text_add(text, "(");
        deem_text_add(text, context_name);
        deem_text_add(text, ")");
    }
}

static bool facts_name(deem_facts *facts, deem_fact *fact, const char *context_name) {
    deem_text_clear(&facts->text);
    deem_label_write(&facts->text, fact->contender.option->name, fact->contender.id, context_name);
    fact->shown.label = deem_facts_keep_text(facts);
    fact->context_name = context_name ? deem_arena_copy_text(&facts->arena, context_name) : NULL;
    return fact->shown.label && (fact->context_name || !context_name);
}

deem_fact *deem_facts_add(deem_facts *facts, const deem_option *option, uint64_t id, uint32_t row,
                          const char *context_name) {
    deem_fact *fact = deem_array_push(&facts->candidates, facts->arena.allocator, sizeof *fact);
    if (!fact) {
        return NULL;
    }
    bool running = deem_rule_is_running(facts->situation.agent, option, id);
    *fact = (deem_fact){
        .contender = {.option = option, .id = id, .row = row, .running = running},
        .outline = &facts->outlines[option->index],
    };
    fact->raws = deem_arena_zeroed(&facts->arena, fact->outline->read_count, sizeof(float));
    return fact->raws && facts_name(facts, fact, context_name) ? fact : NULL;
}
