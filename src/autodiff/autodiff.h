/* Automatic differentiation: adding derivative functions, and witnesses for them, to a module.
 * docs/differentiation.md describes the method. */
#ifndef IR_AUTODIFF_AUTODIFF_H
#define IR_AUTODIFF_AUTODIFF_H

#include "base/diag.h"
#include "ir/module.h"
#include "ir/types/derivative.h"

/* A function that the user gives as the JVP or VJP of another. Both are names as `-f` takes them.
 */
typedef struct ir_custom_derivative {
    ir_derivative_kind kind;
    const char *original, *function;
} ir_custom_derivative;

typedef struct ir_diff_request {
    ir_derivative_kind kind;
    const char *function; /* NULL: every differentiability witness */
    /* If both are NULL, those of the function's witnesses; otherwise NULL is all with a tangent. */
    const ir_indices *parameters, *results;
    ir_type_list generic_arguments;
    const ir_custom_derivative *customs;
    size_t custom_count;
    bool checkpoints;    /* trade a second run of long loops for memory */
    ir_buffer *activity; /* if not NULL, gets a listing of activity in place of derivatives */
} ir_diff_request;

/* False, with diagnostics, if something cannot be differentiated. The module is then still valid,
 * but may hold some of the derivatives. */
bool ir_differentiate(ir_module *module, const ir_diff_request *request, ir_diags *diags);

#endif
