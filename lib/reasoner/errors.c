/* Errors, the log, and the checks that public functions begin with. */
#include "base/hash.h"
#include "base/nearest.h"
#include "reasoner/reasoner.h"

#include <inttypes.h>
#include <stdio.h>

deem_result deem_fail(deem_reasoner *reasoner, deem_result code, const char *format, ...) {
    if (reasoner->on_workers) {
        return code;
    }
    /* An argument may be the text of the last error. */
    char message[DEEM_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    memcpy(reasoner->message, message, strlen(message) + 1);
    reasoner->error = code;
    reasoner->error_is_long = false;
    return code;
}

deem_result deem_fail_memory(deem_reasoner *reasoner, const char *function) {
    return deem_fail(reasoner, DEEM_ERROR_MEMORY, "%s: ran out of memory, and changed nothing",
                     function);
}

deem_result deem_fail_with_faults(deem_reasoner *reasoner) {
    deem_result result = deem_faults_result(&reasoner->faults);
    if (result == DEEM_OK) {
        return result;
    }
    if (result == DEEM_ERROR_MODEL) {
        deem_faults_sort(&reasoner->faults);
        deem_text_clear(&reasoner->long_message);
        deem_faults_write(&reasoner->faults, &reasoner->long_message);
    }
    if (result == DEEM_ERROR_MEMORY || reasoner->long_message.failed) {
        return deem_fail(reasoner, DEEM_ERROR_MEMORY,
                         "the load ran out of memory, and changed nothing");
    }
    reasoner->error = result;
    reasoner->error_is_long = true;
    return result;
}

void deem_fail_in_tick(deem_reasoner *reasoner, deem_result code, const char *format, ...) {
    if (reasoner->tick_error != DEEM_OK) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(reasoner->tick_message, sizeof reasoner->tick_message, format, arguments);
    va_end(arguments);
    reasoner->tick_error = code;
}

void deem_log(deem_reasoner *reasoner, const char *format, ...) {
    if (!reasoner->config.log) {
        return;
    }
    char message[DEEM_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    deem_phase before = deem_enter_phase(reasoner, DEEM_PHASE_READING);
    DEEM_CALL_GAME(reasoner->config.log(reasoner->config.user, message));
    deem_enter_phase(reasoner, before);
}

deem_result deem_error_code(const deem_reasoner *reasoner) {
    return reasoner ? reasoner->error : DEEM_ERROR_ARGUMENT;
}

const char *deem_error_text(const deem_reasoner *reasoner) {
    if (!reasoner) {
        return "the reasoner is NULL";
    }
    return reasoner->error_is_long ? deem_text_string(&reasoner->long_message) : reasoner->message;
}

const deem_fault *deem_fault_at(const deem_reasoner *reasoner, size_t index) {
    return reasoner && index < reasoner->faults.count ? &reasoner->faults.items[index] : NULL;
}

deem_result deem_require_outside_callbacks(deem_reasoner *reasoner, const char *function) {
    if (!reasoner) {
        return DEEM_ERROR_ARGUMENT;
    }
    if (reasoner->phase != DEEM_PHASE_IDLE) {
        return deem_fail(reasoner, DEEM_ERROR_BUSY,
                         "%s: not allowed from a callback; call it between ticks", function);
    }
    return DEEM_OK;
}

deem_result deem_require_idle(deem_reasoner *reasoner, const char *function) {
    deem_result result = deem_require_outside_callbacks(reasoner, function);
    if (result == DEEM_OK && reasoner->awaiting_act) {
        return deem_fail(reasoner, DEEM_ERROR_BUSY,
                         "%s: not allowed between think and act; call deem_act() first", function);
    }
    return result;
}

deem_result deem_require_changeable(deem_reasoner *reasoner, const char *function) {
    if (!reasoner) {
        return DEEM_ERROR_ARGUMENT;
    }
    if (reasoner->phase == DEEM_PHASE_READING || reasoner->phase == DEEM_PHASE_RESOLVING) {
        return deem_fail(reasoner, DEEM_ERROR_BUSY,
                         "%s: not allowed from a callback that only reads, such as a producer, an "
                         "input or is_legal; call it from a leaf or between ticks",
                         function);
    }
    return DEEM_OK;
}

deem_agent_slot *deem_require_agent(deem_reasoner *reasoner, deem_agent agent,
                                    const char *function) {
    deem_agent_slot *slot = deem_agents_find(&reasoner->agents, agent);
    if (!slot) {
        deem_fail(reasoner, DEEM_ERROR_STALE,
                  "%s: there is no agent %" PRIu64
                  "; it was destroyed, or never created by this reasoner",
                  function, agent.id);
    }
    return slot;
}

void deem_fail_unknown_name(deem_reasoner *reasoner, const char *function, const char *kind,
                            const deem_nearest *nearest) {
    if (nearest->best) {
        deem_fail(reasoner, DEEM_ERROR_MISSING, "%s: there is no %s \"%s\"; did you mean \"%s\"?",
                  function, kind, nearest->wanted, nearest->best);
    } else {
        deem_fail(reasoner, DEEM_ERROR_MISSING,
                  "%s: there is no %s \"%s\"; load a model that has it first", function, kind,
                  nearest->wanted);
    }
}

const deem_profile *deem_require_profile(deem_reasoner *reasoner, const char *name,
                                         const char *function) {
    const deem_model *model = reasoner->model;
    const deem_profile *profile = deem_model_profile(model, deem_hash_text(name));
    if (profile) {
        return profile;
    }
    deem_nearest nearest = {.wanted = name};
    for (size_t i = 0; i < model->profile_count; i++) {
        deem_nearest_consider(&nearest, model->profiles[i].name);
    }
    deem_fail_unknown_name(reasoner, function, "profile", &nearest);
    return NULL;
}
