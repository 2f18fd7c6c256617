/* What the passes must leave for a later differentiator to find of @noDerivative. */
#ifndef IR_OPT_NO_DERIVATIVE_H
#define IR_OPT_NO_DERIVATIVE_H

#include "opt/context.h"

/* Whether it is withoutDerivative(at:), or is @noDerivative as an accessor may be. NULL is not. */
static inline bool ir_func_is_nonvarying(const ir_func *func)
{
    return func != NULL && ir_func_has_attribute(func, "_semantics \"autodiff.nonvarying\"");
}

/* Whether the address is seen to lie in a @noDerivative property or global. A value stored there
 * has a derivative, but what is loaded has none. The linker may be NULL. */
bool ir_is_no_derivative_address(ir_linker *linker, const ir_value *address);

/* Whether the call lends or yields such an address. The differentiator makes its content constant
 * where the call ends, and would not find all the writes among the inlined code. */
bool ir_call_lends_no_derivative(ir_linker *linker, const ir_inst *call, const ir_func *callee);

#endif
