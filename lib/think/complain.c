/* Finds which input made a candidate unsound, so that act can tell the log. */
#include "think/block.h"

#include <math.h>

/* Of one decision. Any more are found by the next, once these have been told. */
enum {
    DEEM_MAX_COMPLAINTS = 64
};

static bool has_been_told(const deem_thinker *thinker, const deem_option *option,
                          const deem_model_input *read) {
    return deem_map_find(thinker->world->logged, option->hash, deem_input_hash(read)) != NULL;
}

void deem_block_add_complaint(deem_thinker *thinker, size_t agent, const deem_option *option,
                              const deem_model_input *read, float raw) {
    if (has_been_told(thinker, option, read)) {
        return;
    }
    deem_bad_input **end = &deem_block_notes(thinker, agent)->bad_inputs;
    for (size_t count = 1; *end; end = &(*end)->next, count++) {
        if (count == DEEM_MAX_COMPLAINTS || ((*end)->option == option && (*end)->read == read)) {
            return;
        }
    }
    *end = deem_block_take(thinker, sizeof **end);
    if (*end) {
        **end = (deem_bad_input){option, read, raw, NULL};
    }
}

static void complain_of_operand(deem_thinker *thinker, const deem_option *option,
                                const deem_operand *operand, bool only_to_start) {
    if (operand->read->costly || has_been_told(thinker, option, operand->read)) {
        return;
    }
    const deem_sheet *sheet = thinker->options[option->index].sheet;
    const float *raw = deem_block_gather(thinker, option, operand->read);
    for (size_t agent = 0; raw && agent < thinker->count; agent++) {
        uint32_t exempt =
            only_to_start ? deem_block_running_row(thinker, option, agent) : DEEM_NO_ROW;
        for (uint32_t row = sheet->starts[agent]; row < sheet->starts[agent + 1]; row++) {
            if (isnan(deem_operand_apply(operand, raw[row])) && row != exempt) {
                deem_block_add_complaint(thinker, agent, option, operand->read, raw[row]);
                break;
            }
        }
    }
}

static void complain_of_consideration(deem_thinker *thinker, const deem_option *option,
                                      const deem_consideration *consideration) {
    if (consideration->member_count == 0) {
        complain_of_operand(thinker, option, &consideration->operand, false);
    }
    for (uint32_t i = 0; i < consideration->member_count; i++) {
        complain_of_consideration(thinker, option, consideration->members[i]);
    }
}

void deem_block_complain(deem_thinker *thinker, const deem_option *option) {
    for (uint32_t i = 0; i < option->gate_count; i++) {
        complain_of_operand(thinker, option, &option->gates[i].operand,
                            option->gates[i].only_to_start);
    }
    if (option->group) {
        complain_of_consideration(thinker, option, option->group);
    }
}
