/* Looking into the loaded model. */
#include "base/hash.h"
#include "base/nearest.h"
#include "describe/describe.h"
#include "lint/warnings.h"
#include "reasoner/reasoner.h"

enum {
    INSPECT_BATCH = 32 * DEEM_LANES
};

deem_result deem_model_check(deem_reasoner *reasoner) {
    DEEM_FLOAT_SCOPE;
    deem_result result = deem_require_outside_callbacks(reasoner, __func__);
    if (result != DEEM_OK) {
        return result;
    }
    deem_faults_clear(&reasoner->faults);
    deem_model_warn(reasoner->model, &reasoner->registry, reasoner->sources.items,
                    reasoner->sources.count, &reasoner->faults);
    if (reasoner->faults.out_of_memory) {
        deem_faults_clear(&reasoner->faults);
        return deem_fail_memory(reasoner, __func__);
    }
    return DEEM_OK;
}

deem_result deem_model_describe(deem_reasoner *reasoner, deem_writer write, void *user) {
    DEEM_FLOAT_SCOPE;
    deem_result result = deem_require_outside_callbacks(reasoner, __func__);
    if (result != DEEM_OK) {
        return result;
    }
    if (!write) {
        return deem_fail(reasoner, DEEM_ERROR_ARGUMENT,
                         "deem_model_describe: `write` may not be NULL");
    }
    deem_phase before = deem_enter_phase(reasoner, DEEM_PHASE_READING);
    bool written = deem_model_write(reasoner->model, write, user);
    deem_enter_phase(reasoner, before);
    return written ? DEEM_OK : deem_fail_memory(reasoner, __func__);
}

uint64_t deem_model_hash(const deem_reasoner *reasoner) {
    return reasoner ? reasoner->model->hash : 0;
}

static deem_result fail_for_curve(deem_reasoner *reasoner, const char *name) {
    const deem_model *model = reasoner->model;
    deem_nearest nearest = {.wanted = name};
    for (size_t i = 0; i < model->curve_count; i++) {
        deem_nearest_consider(&nearest, model->curves[i].name);
    }
    deem_fail_unknown_name(reasoner, "deem_curve_evaluate", "curve", &nearest);
    return DEEM_ERROR_MISSING;
}

deem_result deem_curve_evaluate(deem_reasoner *reasoner, const char *curve, const float *x,
                                float *y, size_t count) {
    DEEM_FLOAT_SCOPE;
    if (!reasoner) {
        return DEEM_ERROR_ARGUMENT;
    }
    if (!curve || (count > 0 && (!x || !y))) {
        return deem_fail(reasoner, DEEM_ERROR_ARGUMENT,
                         "deem_curve_evaluate: `curve`, `x` and `y` may not be NULL");
    }
    const deem_named_curve *named = deem_model_curve(reasoner->model, deem_hash_text(curve));
    if (!named || strcmp(named->name, curve) != 0) {
        return fail_for_curve(reasoner, curve);
    }
    /* The kernels touch whole lanes, which the caller's arrays need not have. */
    float batch[INSPECT_BATCH] = {0};
    for (size_t done = 0; done < count; done += INSPECT_BATCH) {
        size_t length = count - done < INSPECT_BATCH ? count - done : INSPECT_BATCH;
        memcpy(batch, x + done, length * sizeof *batch);
        reasoner->world.kernels->respond(named->curve, (deem_range){0, 1}, batch, batch, length);
        memcpy(y + done, batch, length * sizeof *batch);
    }
    return DEEM_OK;
}
