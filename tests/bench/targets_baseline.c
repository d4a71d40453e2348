#include "targets.h"
#include <math.h>

/* What can be worked out of a blueprint's curves before any input is known. */
typedef struct prepared_curves {
    targets_curves curves;
    float logistic_slope, logistic_shift;
    float piece_slopes[TARGETS_POINTS - 1];
} prepared_curves;

static prepared_curves prepare(const targets_curves *curves) {
    prepared_curves prepared = {*curves, .logistic_slope = -10 * curves->steepness};
    prepared.logistic_shift = -prepared.logistic_slope * (curves->centre_shift + 0.5F);
    for (size_t i = 0; i + 1 < TARGETS_POINTS; i++) {
        prepared.piece_slopes[i] =
            (curves->y[i + 1] - curves->y[i]) / (curves->x[i + 1] - curves->x[i]);
    }
    return prepared;
}

/* Every curve of the workload stays within 0..1, so nothing is clamped. */
static float score(const prepared_curves *prepared, const float *input, size_t stride) {
    const targets_curves *curves = &prepared->curves;
    float line = curves->line_slope * input[0] + curves->line_shift;
    float raised = input[stride];
    for (int i = 1; i < curves->power; i++) {
        raised *= input[stride];
    }
    float power = curves->power_slope * raised + curves->power_shift;
    float x = input[3 * stride];
    int piece = (x >= curves->x[1]) + (x >= curves->x[2]);
    float pieces = curves->y[piece] + (x - curves->x[piece]) * prepared->piece_slopes[piece];
    return line * power * pieces /
           (1 + expf(prepared->logistic_slope * input[2 * stride] + prepared->logistic_shift));
}

void targets_choose(const targets_curves *blueprints, const float *inputs, size_t agents,
                    size_t targets, uint32_t *winners) {
    prepared_curves prepared[TARGETS_BLUEPRINTS];
    for (size_t i = 0; i < TARGETS_BLUEPRINTS; i++) {
        prepared[i] = prepare(&blueprints[i]);
    }
    for (size_t agent = 0; agent < agents; agent++, inputs += TARGETS_INPUTS * targets) {
        float best = 0;
        size_t winner = 0;
        for (size_t blueprint = 0; blueprint < TARGETS_BLUEPRINTS; blueprint++) {
            for (size_t target = 0; target < targets; target++) {
                float candidate = score(&prepared[blueprint], inputs + target, targets);
                if (candidate > best) {
                    best = candidate;
                    winner = blueprint * targets + target;
                }
            }
        }
        winners[agent] = (uint32_t)winner;
    }
}
