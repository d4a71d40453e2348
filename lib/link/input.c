/* Linking inputs, the keys that they read, and gates. */
#include "base/hash.h"
#include "link/linker.h"
#include "source/spelling.h"

#include <math.h>

void deem_link_key(deem_linker *linker, const char *name, deem_place place) {
    uint64_t hash = deem_hash_text(name);
    const char *known = deem_model_key_name(linker->model, hash);
    if (!known) {
        deem_link_publish(linker, hash, DEEM_MODEL_KEYS, deem_link_text(linker, name));
        known = deem_registry_key_name(linker->host->registry, hash);
    }
    if (known && strcmp(known, name) != 0) {
        deem_link_report_collision(linker, name, known, place);
    }
}

static const deem_model_input *share_read(deem_linker *linker, const char *text,
                                          deem_spelling spelling) {
    uint64_t key = deem_hash_text(spelling.name);
    deem_map_value *slot = deem_link_slot(linker, DEEM_LINK_READS, key, spelling.kind);
    if (!slot || slot->constant) {
        return slot ? slot->constant : NULL;
    }
    deem_model_input *read = deem_link_take(linker, 1, sizeof *read);
    if (!read) {
        return NULL;
    }
    *read = (deem_model_input){.kind = spelling.kind,
                               .index = (uint32_t)linker->reads.count,
                               .key = key,
                               .text = deem_link_text(linker, text)};
    if (spelling.kind == DEEM_INPUT_GAME) {
        read->input = deem_registry_input(linker->host->registry, key);
        read->costly = read->input->costly;
    }
    slot->constant = read;
    deem_link_list(linker, &linker->reads, read);
    return read;
}

static const deem_model_input *link_read(deem_linker *linker, const deem_setting *input) {
    const char *text = input->as.text;
    deem_spelling spelling;
    if (!deem_spelling_read(text, &spelling)) {
        return NULL;
    }
    if (spelling.kind == DEEM_INPUT_CONTEXT || spelling.kind == DEEM_INPUT_AGENT) {
        deem_link_key(linker, spelling.name, input->place);
    } else if (spelling.kind == DEEM_INPUT_GAME &&
               !deem_link_resolve(linker, DEEM_NAME_INPUT, text)) {
        deem_link_report_unregistered(linker, DEEM_NAME_INPUT, text, input->place);
        return NULL;
    }
    return share_read(linker, text, spelling);
}

deem_operand deem_link_operand(deem_linker *linker, const deem_draft *draft) {
    const deem_setting *input = deem_draft_setting(draft, DEEM_FIELD_INPUT);
    return (deem_operand){.read = input ? link_read(linker, input) : NULL,
                          .has_default = deem_draft_gives(draft, DEEM_FIELD_DEFAULT),
                          .fallback = deem_draft_float(draft, DEEM_FIELD_DEFAULT, 0)};
}

deem_gate deem_link_gate(deem_linker *linker, const deem_draft *draft) {
    deem_gate gate = {
        .bounds = {.at_least = deem_draft_float(draft, DEEM_FIELD_AT_LEAST, -INFINITY),
                   .at_most = deem_draft_float(draft, DEEM_FIELD_AT_MOST, INFINITY),
                   .nonzero = !deem_draft_gives(draft, DEEM_FIELD_AT_LEAST) &&
                              !deem_draft_gives(draft, DEEM_FIELD_AT_MOST)},
        .only_to_start = deem_draft_flag(draft, DEEM_FIELD_ONLY_TO_START, false),
        .place = deem_link_place(linker, draft->place)};
    gate.operand = deem_link_operand(linker, draft);
    return gate;
}
