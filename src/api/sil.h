/* What the public handle holds.
 *
 * It keeps text, and each call that changes a module works on one of its own, as a tool in a
 * pipeline does. So a call that fails changes nothing, and none sees what another has linked from
 * the prelude. */
#ifndef IR_API_SIL_H
#define IR_API_SIL_H

#include <stdatomic.h>

#include "base/diag.h"
#include "ir/module.h"
#include "libir/ir.h"

/* Modules borrow their text, and a view's may outlive the handle. */
typedef struct ir_shared_source {
    ir_source *source;
    atomic_uint holders;
} ir_shared_source;

ir_shared_source *ir_shared_source_retain(ir_shared_source *shared);
void ir_shared_source_release(ir_shared_source *shared); /* which may be NULL */

struct ir_sil {
    ir_shared_source *shared; /* NULL if it could not be read */
    IR_VEC(ir_source *) linked;
    ir_diags diags;
    ir_module *spare;  /* the text as it was read, without linked files; or NULL */
    bool has_warnings; /* from reading, which each call gives again, by reading again */
};

/* A module of the handle's text alone, for the caller to free; NULL if it could not be read. */
ir_module *ir_sil_take_module(ir_sil *sil);

#endif
