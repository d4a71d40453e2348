/* A step that moves many numbers at once, for those that help only together: the step of Levenberg
   and Marquardt, on how far each wanted candidate is from leading by a margin. */
#ifndef TOOLS_FIT_JOINT_STEP_H
#define TOOLS_FIT_JOINT_STEP_H

#include "fit/search.h"

typedef struct joint_step {
    size_t count;
    size_t *numbers;   /* the indexes of those that move */
    double *curvature; /* count by count */
    double *slope;
    double *factors; /* scratch */
    double *reaches; /* the result: how far each should move */
    deem_arena arena;
} joint_step;

/* Nudges each number that `may_move`, to see how the gaps of the kept model follow. */
void joint_step_measure(joint_step *self, edit_search *search, const bool *may_move, double margin);
void joint_step_free(joint_step *self);

/* Fills in `reaches`. The more damping, which is above 0, the shorter the step. */
void joint_step_solve(joint_step *self, double damping);

/* What a decision with this gap costs. It grows ever more slowly, so that a mark which cannot be
   met does not outweigh many that can. */
double cost_of_gap(double gap, double margin);

#endif
