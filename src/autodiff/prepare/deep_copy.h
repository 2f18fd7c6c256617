/* Deep copies of values: with arrays that nothing else shares, and so with cells of their own. */
#ifndef IR_AUTODIFF_PREPARE_DEEP_COPY_H
#define IR_AUTODIFF_PREPARE_DEEP_COPY_H

#include "autodiff/context.h"

typedef enum ir_copy_kind {
    IR_COPY_UNSHARED, /* the derivative passes through */
    IR_COPY_CONSTANT, /* the copy's derivative is zero */
} ir_copy_kind;

/* Whether such a copy differs from copy_value. References and closures are never copied deeply. */
bool ir_copy_is_needed(ir_autodiff *d, const ir_type *type, ir_copy_kind kind);

/* Whether it is an existential that a constant copy boxes anew. If so, gives what it may hold. */
bool ir_existential_is_copied(ir_autodiff *d, const ir_type *type, ir_type_list *held);

/* An owned copy of a borrowed value. */
ir_value *ir_emit_deep_copy(ir_autodiff *d, ir_builder *b, ir_value *value, ir_copy_kind kind);

/* Consumes an owned value and gives its copy; or, given an address, replaces what is there. */
ir_value *ir_emit_replace_by_copy(ir_autodiff *d, ir_builder *b, ir_value *value,
                                  ir_copy_kind kind);

/* The same with IR_COPY_CONSTANT, where the program asks for a constant. */
ir_value *ir_emit_constant(ir_autodiff *d, ir_builder *b, ir_value *value);

#endif
