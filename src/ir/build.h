/* Making instructions.
 *
 * The builder works out result types, which must be known and are canonical, and the ownership
 * qualifiers of an OSSA function. Where a copy, borrow or destroy is of a trivial value it makes
 * nothing and gives the value back. */
#ifndef IR_IR_BUILD_H
#define IR_IR_BUILD_H

#include "ir/module.h"

typedef struct ir_builder {
    ir_func *func;
    ir_block *block;
    ir_inst *before;       /* NULL: at the end of the block */
    const ir_inst *origin; /* lends new instructions its position; may be NULL */
} ir_builder;

typedef struct ir_values {
    ir_value *const *items;
    uint32_t count;
} ir_values;

#define IR_VALUES(...)                             \
    ((ir_values){(ir_value *const[]){__VA_ARGS__}, \
                 sizeof((ir_value *const[]){__VA_ARGS__}) / sizeof(ir_value *)})
#define IR_NO_VALUES ((ir_values){0})

ir_builder ir_builder_at_end(ir_block *block);
ir_builder ir_builder_before(ir_inst *inst);
ir_builder ir_builder_after(ir_inst *inst);

/* The entry block, with the arguments that the function's type asks for. */
ir_block *ir_build_entry(ir_func *func);
/* An argument that is owned unless its type is trivial. */
ir_value *ir_build_argument(ir_block *block, const ir_type *type);

/* A flag, word, number, string or symbol. */
ir_field ir_build_field(const ir_builder *b, ir_field_kind kind, const char *text);
ir_field ir_build_flag(const ir_builder *b, ir_flag flag);

/* Any instruction, with its results inferred. */
ir_inst *ir_build(ir_builder *b, ir_op op, ir_values operands, const ir_field *fields,
                  uint32_t field_count);
/* An instruction that is only an operand, or an operand `to` a type. NULL if it has no result. */
ir_value *ir_build_unary(ir_builder *b, ir_op op, ir_value *operand);
ir_value *ir_build_cast(ir_builder *b, ir_op op, ir_value *operand, const ir_type *type);

ir_value *ir_build_integer(ir_builder *b, const ir_type *builtin, int64_t number);
ir_value *ir_build_float(ir_builder *b, const ir_type *builtin, double number);
ir_value *ir_build_string(ir_builder *b, const char *text); /* a pointer to its UTF-8 */
ir_value *ir_build_builtin(ir_builder *b, const char *name, ir_values operands,
                           const ir_type *result);
void ir_build_trap_if(ir_builder *b, ir_value *condition, const char *message); /* cond_fail */
void ir_build_debug_value(ir_builder *b, ir_value *value, const char *variable,
                          const ir_type *type);

/* Structs and tuples alike; `part` indexes the type's layout. */
ir_value *ir_build_aggregate(ir_builder *b, const ir_type *type, ir_values parts);
ir_value *ir_build_tuple(ir_builder *b, ir_values elements);
ir_value *ir_build_extract(ir_builder *b, ir_value *aggregate, uint32_t part);
ir_inst *ir_build_destructure(ir_builder *b, ir_value *aggregate);
/* Takes the address of a struct or tuple, or a borrowed instance of a class. */
ir_value *ir_build_element_address(ir_builder *b, ir_value *address, uint32_t part);
ir_value *ir_build_project_box(ir_builder *b, ir_value *box);
ir_value *ir_build_enum(ir_builder *b, const ir_type *type, uint32_t part, ir_value *payload);
ir_value *ir_build_enum_data(ir_builder *b, ir_value *value, uint32_t part);

ir_value *ir_build_alloc_stack(ir_builder *b, const ir_type *type);
ir_value *ir_build_load(ir_builder *b, ir_value *address);               /* [copy] */
ir_value *ir_build_take(ir_builder *b, ir_value *address);               /* load [take] */
void ir_build_store(ir_builder *b, ir_value *value, ir_value *address);  /* [init] */
void ir_build_assign(ir_builder *b, ir_value *value, ir_value *address); /* store [assign] */
void ir_build_destroy_addr(ir_builder *b, ir_value *address);
ir_value *ir_build_copy(ir_builder *b, ir_value *value);
void ir_build_destroy(ir_builder *b, ir_value *value);
ir_value *ir_build_borrow(ir_builder *b, ir_value *value);
void ir_build_end_borrow(ir_builder *b, ir_value *borrowed);

/* Calls of functions that are not generic. */
ir_value *ir_build_function_ref(ir_builder *b, const ir_func *func);
ir_value *ir_build_apply(ir_builder *b, ir_value *callee, ir_values arguments);
/* A @callee_guaranteed closure that consumes `captures`; thin_to_thick_function if there are none.
 */
ir_value *ir_build_closure(ir_builder *b, ir_value *callee, ir_values captures);
ir_inst *ir_build_begin_apply(ir_builder *b, ir_value *callee,
                              ir_values arguments); /* token last */
ir_value *ir_build_end_apply(ir_builder *b, ir_value *token);

/* Terminators. `return`, `throw`, `unwind` and `unreachable` come from ir_build(). */
void ir_build_br(ir_builder *b, ir_block *target, ir_values arguments);
void ir_build_cond_br(ir_builder *b, ir_value *condition, ir_block *if_true, ir_block *if_false);
/* `targets` has a block for each case, to which this adds the payload's argument. */
void ir_build_switch_enum(ir_builder *b, ir_value *value, ir_block *const *targets);
/* Where one case is left for the default of a switch_enum, swiftc may give the default its payload
 * in place of the enum. This makes that default an ordinary case. */
void ir_build_name_last_case(ir_inst *inst);
/* Adds the arguments of `normal` and `error`. */
void ir_build_try_apply(ir_builder *b, ir_value *callee, ir_values arguments, ir_block *normal,
                        ir_block *error);
void ir_build_yield(ir_builder *b, ir_values values, ir_block *resume, ir_block *unwind);

#endif
