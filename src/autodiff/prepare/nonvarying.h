/* Calls of withoutDerivative(at:) and of functions that are @noDerivative. */
#ifndef IR_AUTODIFF_PREPARE_NONVARYING_H
#define IR_AUTODIFF_PREPARE_NONVARYING_H

#include "analysis/uses.h"
#include "autodiff/context.h"
#include "opt/no_derivative.h"

/* Whether it is the user's and may copy what varies to an object or a global. Its calls have to
 * stay, for the analysis to tell. */
bool ir_nonvarying_may_leak(ir_autodiff *d, const ir_func *func);

/* Makes constant all that such calls in `func` give: results, errors, yields and what they write to
 * inout parameters. `uses` must be up to date, and stay so only for addresses. */
void ir_nonvarying_stop_calls(ir_autodiff *d, ir_func *func, const ir_uses *uses);

/* What to call for `func` from code that is not prepared: `func` itself unless it is nonvarying,
 * and else a function of the same type that calls it and makes the results constant. */
ir_func *ir_nonvarying_stand_in(ir_autodiff *d, ir_func *func);

#endif
