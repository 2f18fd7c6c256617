/* Whether a program can tell when its objects die. */
#ifndef IR_ANALYSIS_OBSERVABLE_H
#define IR_ANALYSIS_OBSERVABLE_H

#include "ir/module.h"

/* Whether a deinit does more than destroy properties, or a reference can outlive its object. */
bool ir_module_has_observable_lifetimes(const ir_module *module);

#endif
