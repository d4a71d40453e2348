#include "select/decision.h"

const deem_bad_input *deem_keep_bad_inputs(deem_thinker *thinker, const deem_bad_input *bad_input) {
    deem_bad_input *first = NULL;
    for (deem_bad_input **end = &first; bad_input;
         bad_input = bad_input->next, end = &(*end)->next) {
        *end = deem_take_kept(thinker, sizeof **end);
        if (!*end) {
            return NULL;
        }
        **end = *bad_input;
    }
    return first;
}

const deem_decision_error deem_decision_error_memory = {DEEM_ERROR_MEMORY, "ran out of memory",
                                                        NULL};
const deem_decision deem_decision_out_of_memory = {.error = &deem_decision_error_memory};

bool deem_keep_decision_error(deem_thinker *thinker, size_t who) {
    const deem_decision_error *error = deem_thinker_error(thinker, who);
    if (error) {
        deem_decision_error copy = *error;
        copy.text = deem_arena_copy_text(&thinker->kept, error->text);
        deem_decision kept = {
            .error = copy.text ? deem_arena_copy(&thinker->kept, &copy, sizeof copy) : NULL};
        const deem_decision *decision =
            kept.error ? deem_arena_copy(&thinker->kept, &kept, sizeof kept) : NULL;
        thinker->block.agents[who]->decision = decision ? decision : &deem_decision_out_of_memory;
    }
    return error != NULL;
}
