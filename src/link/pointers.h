/* What the lowerings of pointers and inline arrays share. */
#ifndef IR_LINK_POINTERS_H
#define IR_LINK_POINTERS_H

#include "analysis/uses.h"
#include "link/linker.h"

/* The uses are those from before any change. A lowering that meets a pattern which it does not know
 * leaves it alone, and the back ends then refuse it. */
typedef struct ir_lowering {
    ir_linker *linker;
    ir_module *module;
    const ir_uses *uses;
    ir_map *replacements; /* of values, made at the end */
} ir_lowering;

void ir_lowering_replace_uses(const ir_lowering *l, const ir_value *old, ir_value *value);
/* Removes a call, and its function_ref unless another has that too. */
void ir_lowering_remove_call(const ir_lowering *l, ir_inst *call);
/* The only instruction that uses `value`, if it is an `op`. */
ir_inst *ir_lowering_only_user(const ir_lowering *l, const ir_value *value, ir_op op);

/* The address of `pointer[index]`, of this type. Nothing checks it. */
ir_value *ir_build_pointee_address(ir_builder *b, ir_value *pointer, uint32_t index,
                                   const ir_type *type);

/* Whether SILGen calls it to pass an array as a pointer. */
bool ir_is_array_conversion(ir_name function);

/* Whether it has put a call of the model in the place of this one of a C function. */
bool ir_lower_c_memory_call(const ir_lowering *l, ir_inst *call, ir_name c_name);

/* The descriptor of the standard stream whose variable this loads, or 0. */
int ir_stream_read_by(const ir_inst *load);

/* Each of these looks at one instruction, and may remove it and others. */
void ir_lower_pointer_argument(const ir_lowering *l, ir_inst *call, ir_name callee); /* loans.c */
void ir_lower_array_literal(const ir_lowering *l, ir_inst *inst);
void ir_lower_inline_literal(const ir_lowering *l, ir_inst *vector_base_addr);
void ir_lower_inline_primitive(const ir_lowering *l, ir_inst *call, ir_name callee);
void ir_lower_memory_layout(const ir_lowering *l, ir_inst *builtin);
void ir_lower_stream(const ir_lowering *l, ir_inst *load);
void ir_lower_rebinding(const ir_lowering *l, ir_inst *call, ir_name callee);

#endif
