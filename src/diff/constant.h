/* Keeping derivatives out of @noDerivative properties and the results of withoutDerivative(at:). */
#ifndef IR_DIFF_CONSTANT_H
#define IR_DIFF_CONSTANT_H

#include "diff/differ.h"

/* Makes every value that `func` puts in such a place a constant copy. This must come before
 * simplifying, which would forward the value past the property that stops its derivative. */
void ir_make_constants(ir_differ *d, ir_func *func);

#endif
