/* What trees ask of the reasoner, which lies above them: to read inputs with the game held
   read-only, and to decide for a decide node just as for an agent. */
#include "reasoner/lifecycle.h"
#include "reasoner/tick.h"

static float read_for_tree(const deem_model_input *input, const deem_input_subject *subject) {
    deem_reasoner *reasoner = subject->frame->call.reasoner;
    deem_phase before = deem_enter_phase(reasoner, DEEM_PHASE_READING);
    float raw = deem_input_read(input, subject);
    deem_enter_phase(reasoner, before);
    if (DEEM_UNLIKELY(input->costly)) {
        deem_report_lookahead(reasoner, subject->agent);
    }
    return raw;
}

static deem_value read_value_for_tree(const deem_model_input *input,
                                      const deem_input_subject *subject) {
    deem_reasoner *reasoner = subject->frame->call.reasoner;
    deem_phase before = deem_enter_phase(reasoner, DEEM_PHASE_READING);
    deem_value value = deem_input_value(input, subject);
    deem_enter_phase(reasoner, before);
    deem_report_lookahead(reasoner, subject->agent);
    return value;
}

static void vet_inner_instance(deem_run *run) {
    deem_instance *instance = run->decider->running;
    if (!deem_instance_is_legal(run, instance)) {
        deem_end_running(run, DEEM_REASON_ILLEGAL);
        return;
    }
    deem_start_result claimed = deem_retake_claim(run, instance);
    if (claimed == DEEM_START_ERROR) {
        run->on_error(run, DEEM_TREE_NO_MEMORY, run->inner->node);
    }
    if (claimed != DEEM_START_DONE) {
        deem_end_running_with(run, DEEM_REASON_INTERRUPTED, false);
    }
}

void deem_lend_to_trees(deem_reasoner *reasoner) {
    static const deem_inner_calls inner_calls = {vet_inner_instance, deem_decide_now,
                                                 deem_end_running_with};
    deem_run *run = &reasoner->run;
    run->pool = &reasoner->pool;
    run->on_error = deem_report_tree_error;
    run->read = read_for_tree;
    run->read_value = read_value_for_tree;
    run->inner_calls = &inner_calls;
}
