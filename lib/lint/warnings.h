/* Finding what loads but cannot be meant. A warning is given only for what is certain. */
#ifndef DEEM_LINT_WARNINGS_H
#define DEEM_LINT_WARNINGS_H

#include "model/model.h"

/* Adds the warnings to `faults`, in order of their places. */
void deem_model_warn(const deem_model *model, const deem_registry *registry,
                     const deem_source *const *sources, size_t source_count, deem_faults *faults);

#endif
