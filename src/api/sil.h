/* What the public handle holds.
 *
 * It keeps text, and each call reads a module of its own from that, as a tool in a pipeline does.
 * So a call that fails changes nothing, and none sees what another has linked from the prelude. */
#ifndef IR_API_SIL_H
#define IR_API_SIL_H

#include "base/diag.h"
#include "libir/ir.h"

struct ir_sil {
    ir_source *source; /* NULL if it could not be read */
    IR_VEC(ir_source *) linked;
    ir_diags diags;
};

#endif
