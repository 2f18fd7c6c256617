/* Why a program lacks a function or a type, in words for its author. */
#ifndef IR_LINK_ABSENT_H
#define IR_LINK_ABSENT_H

#include "ir/function.h"
#include "ir/module.h"

/* The model has no body for this. A call that the linker cannot work out is left, and refused. */
#define IR_REBINDING_CAST "_rebinding_cast"

/* Why the function `symbol` has no body, and what to do about it. */
const char *ir_why_no_body(ir_module *module, ir_name symbol, ir_arena *arena);

/* Names a type, of those that `type` is made of, that nothing declares; NULL if there is none. */
const char *ir_why_no_layout(ir_module *module, const ir_type *type, ir_arena *arena);

/* Why no value of this type can come from the host or go to it; NULL if nothing of the kind is
 * known. */
const char *ir_why_not_passable(ir_module *module, const ir_type *type);

/* What to add, from a colon on, to saying that this builtin is not supported. It may be empty. */
const char *ir_why_no_builtin(ir_module *module, const ir_inst *builtin, ir_arena *arena);

#endif
