/* Every name of automatic differentiation, built from its parts and taken apart again.
 * names.h has the common cases. */
#ifndef IR_MANGLE_DERIVATIVE_H
#define IR_MANGLE_DERIVATIVE_H

#include "mangle/demangler.h"

typedef enum {
    IR_DERIVATIVE_FUNCTION,
    IR_DERIVATIVE_VTABLE_THUNK,
    IR_DERIVATIVE_SUBSET_THUNK,
    IR_DERIVATIVE_REORDERING_THUNK,
    IR_DERIVATIVE_WITNESS
} ir_derivative_form;

/* What a form does not have is NULL. Types and the signature are manglings without a prefix, each
 * complete in itself; a type may also be spelled as ir_demangle_spelled_type() takes it. */
typedef struct {
    ir_derivative_form form;
    char kind; /* AUTODIFF-FUNCTION-KIND; for a witness, DIFFERENTIABILITY-KIND */
    const char *original;
    const char *type;
    const char *to_type;
    const char *signature;
    const char *parameters;
    const char *results;
    const char *to_parameters;
} ir_derivative_name;

/* The caller frees the symbol. NULL if a part is malformed or memory runs out. */
char *ir_derivative_name_build(const ir_derivative_name *name);

/* The parts of the outermost such name in `symbol`, or NULL if it has none. One free() releases
 * the result and its strings. */
ir_derivative_name *ir_derivative_name_split(const char *symbol);

/* The same with the caller's demangler, whose status tells of a failure. */
ir_derivative_name *ir_derivative_name_read(ir_demangler *d, const char *symbol);

/* The `TJrSpSr` that ends the symbol, or NULL. It looks at nothing before that. */
const char *ir_derivative_operator_of(const char *symbol);

/* How many letters the masks of the derivatives of `original` have; 0 where the symbol does not
 * settle it. */
typedef struct {
    size_t parameters;
    size_t results;
} ir_derivative_counts;

ir_derivative_counts ir_derivative_counts_of(const char *original);

/* Reads a type's mangling, the name of a standard type, or a SIL function type of these as
 * irdemangle prints it: "@convention(thin) @yield_once (@inout 1m1SV) -> (@yields @inout Double)".
 */
ir_node *ir_demangle_spelled_type(ir_demangler *d, const char *text);

#endif
