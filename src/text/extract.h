/* Cutting a module down to one function. */
#ifndef IR_TEXT_EXTRACT_H
#define IR_TEXT_EXTRACT_H

#include "ir/module.h"

/* Takes out of the file all but `func` and what it needs to verify: the stage and imports, the
 * Swift declarations, globals, scopes and differentiability witnesses that it refers to, directly
 * or not, and the other functions that these name, without their bodies. */
void ir_module_extract(ir_module *module, const ir_func *func);

#endif
