/* The closures that an inner derivative is handed by the code around it. */
#ifndef IR_AUTODIFF_PREPARE_OUTER_CLOSURES_H
#define IR_AUTODIFF_PREPARE_OUTER_CLOSURES_H

#include "autodiff/context.h"

/* If the instance `func` may get closures from its arguments or from globals, notes and prepares
 * all that its callers may make. False, with diagnostics, if that fails. */
bool ir_prepare_outer_closures(ir_autodiff *d, ir_func *func);

#endif
