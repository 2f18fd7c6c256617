/* Aliasing between @noDerivative values and active storage that a deep copy cannot separate:
 * objects, errors and the captures of closures.
 *
 * A derivative would flow through those although the program says that it should not. Each such
 * place is noted while functions are prepared, and refused if the storage turns out active. */
#ifndef IR_AUTODIFF_PREPARE_SHARING_H
#define IR_AUTODIFF_PREPARE_SHARING_H

#include "autodiff/analysis/activity.h"

/* Whether a constant copy of a value of this type may still share floats with it. */
bool ir_type_shares(ir_autodiff *d, const ir_type *type);

/* Notes that `inst` gives a value of `type` as a constant. It is `is_explicit` if this comes from
 * withoutDerivative(at:). */
void ir_sharing_note(ir_autodiff *d, const ir_inst *inst, const ir_type *type, bool is_explicit);

/* Notes what `func` refers to, before inlining hides that. */
void ir_sharing_note_callees(ir_autodiff *d, const ir_func *func);

/* False, with errors, if a derivative would flow through a noted constant. Where the analysis
 * cannot tell, there is a warning. */
bool ir_sharing_check(const ir_activity *activity);

#endif
