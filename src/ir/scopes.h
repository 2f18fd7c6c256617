/* Debug scopes for code that has been copied into another function. */
#ifndef IR_IR_SCOPES_H
#define IR_IR_SCOPES_H

#include "ir/module.h"

/* A sil_scope belongs to one function. This gives each function of the file copies of the scopes
 * that its instructions have brought from others, nested as they were. */
void ir_module_clone_scopes(ir_module *module);

#endif
