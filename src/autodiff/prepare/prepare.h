/* Preparing a function and its callees for differentiation. */
#ifndef IR_AUTODIFF_PREPARE_PREPARE_H
#define IR_AUTODIFF_PREPARE_PREPARE_H

#include "autodiff/context.h"

/* Links everything that the instance `func` reaches, fills in the derivatives that this code asks
 * for, simplifies it and notes its closures. False, with diagnostics, if any of that fails. */
bool ir_prepare(ir_autodiff *d, ir_func *func);

/* The same for the function that a derivative is asked of. For a VJP, its long loops are cut into
 * segments (checkpoint.h). */
bool ir_prepare_root(ir_autodiff *d, ir_func *func, ir_derivative_kind kind);

/* Whether the derivatives that this instance asks for are being filled in. */
bool ir_is_being_linked(const ir_autodiff *d, const ir_func *func);

/* Adds the instances that `func` names, and the deinits of the objects that it makes. */
void ir_add_callees(ir_autodiff *d, const ir_func *func, ir_func_vec *pending);

/* What to inline before differentiating. The context is the ir_autodiff. */
ir_inlining ir_prepare_inlining(void *context, const ir_inst *call, const ir_func *callee);

/* Only links what a root reaches, after which it is known which tangents can be passed. */
bool ir_prepare_links(ir_autodiff *d, ir_func *func, ir_derivative_kind kind);

#endif
