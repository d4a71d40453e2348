/* Now a part of reasoner.h. */
#include "reasoner/reasoner.h"
