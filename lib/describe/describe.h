/* The linked model as JSON; docs/describe.md gives the format. */
#ifndef DEEM_DESCRIBE_DESCRIBE_H
#define DEEM_DESCRIBE_DESCRIBE_H

#include "model/model.h"

/* False if memory ran short, and then the text may be cut off. */
bool deem_model_write(const deem_model *model, deem_writer write, void *user);

#endif
