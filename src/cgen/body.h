/* Writing the body of one C function: what its values are called, and a writer for each kind of
 * instruction.
 *
 * Most values become variables, declared where they are defined. A projection or another name for a
 * value is only an expression, which SSA form keeps true wherever it is used. */
#ifndef IR_CGEN_BODY_H
#define IR_CGEN_BODY_H

#include "analysis/loops.h"
#include "analysis/uses.h"
#include "cgen/context.h"

typedef struct ir_c_value {
    const char *text;           /* NULL until it is defined */
    const char *place;          /* of an address: what lies there, as an lvalue */
    const char *variable;       /* the variable declared for it, or what it put off; or NULL */
    const ir_value *sources[2]; /* what an expression mentions */
    ir_name hint;               /* its name in Swift */
    bool is_read;
    bool is_local; /* the place is a part of a variable, so writing there reads nothing */
} ir_c_value;

typedef struct ir_c_body {
    ir_cgen *e;
    ir_func *func;
    const ir_cfg *cfg;
    const ir_loops *loops;
    ir_block_list order;
    const ir_uses *uses;
    ir_c_value *values; /* by id */
    ir_bitset targets;  /* the blocks that a goto names */
    uint32_t *ranks;    /* by block id: its place in the text */
    const ir_block *next_block;
    bool is_hot; /* the function is small, or this block is in an innermost loop */
    ir_buffer declarations, code;
    const char *frame; /* "frame->" in a coroutine, where all variables are its members; or "" */
    uint32_t temporary_count, yield_count;
} ir_c_body;

typedef void ir_c_writer(ir_c_body *b, const ir_inst *inst);

/* values.c */

const char *ir_c_variable_name(ir_c_body *b, const ir_value *value);
/* These give an expression, which the caller must put into the code. */
const char *ir_c_read(ir_c_body *b, const ir_value *value);
const char *ir_c_operand(ir_c_body *b, const ir_inst *inst, uint32_t index);
const char *ir_c_place(ir_c_body *b, const ir_value *address);
const char *ir_c_place_to_write(ir_c_body *b, const ir_value *address);
/* The same for the caller to make another value's expression from. */
const char *ir_c_peek(ir_c_body *b, const ir_value *value);

/* Defines `value` as the variable `name`, which is declared already. */
void ir_c_bind(ir_c_body *b, const ir_value *value, const char *name);
/* Defines it as a variable declared at the top, which branches or a callee fill in. */
const char *ir_c_declare(ir_c_body *b, const ir_value *value);
void ir_c_declare_slot(ir_c_body *b, const ir_value *address);
/* Defines it as a variable that is given `expression` now. */
void ir_c_define(ir_c_body *b, const ir_value *value, const char *expression);
/* The same for an expression without effects, which is put off to its use if that is the only one.
 */
void ir_c_define_pure(ir_c_body *b, const ir_value *value, const char *expression);
/* Defines it as an expression of `source` and `other`, which may be NULL. */
void ir_c_alias(ir_c_body *b, const ir_value *value, const char *expression,
                const ir_value *source);
void ir_c_alias_place(ir_c_body *b, const ir_value *address, const char *place,
                      const ir_value *source, const ir_value *other);
/* Defines it as a part of a value, or of what lies at an address; "" selects all of it. */
void ir_c_project(ir_c_body *b, const ir_value *value, const ir_value *source,
                  const char *selector);
const char *ir_c_temporary(ir_c_body *b, const char *type, const char *expression);
void ir_c_retain_value(ir_c_body *b, const ir_value *value);
void ir_c_write_release(ir_c_body *b, const ir_c_type *type, const char *value);

/* The function that a function_ref gives `value`, or NULL. */
ir_func *ir_c_direct_callee(ir_c_body *b, const ir_value *value);

/* order.c */

/* The reachable blocks, each after its dominators, and each loop before what follows it. */
ir_block_list ir_c_order_blocks(const ir_loops *loops, ir_arena *arena);

/* instructions.c */

void ir_c_write_instruction(ir_c_body *b, const ir_inst *inst);
void ir_c_refuse_instruction(ir_c_body *b, const ir_inst *inst, const char *reason);
/* The number of an enum's case, with its name in a comment. */
const char *ir_c_tag(ir_c_body *b, const ir_type *type, const ir_member *member);

/* branches.c */

/* A way on from a terminator: where to, and the expressions for the block's arguments. */
typedef struct ir_c_jump {
    const ir_block *target;
    const char *const *arguments;
    const char *statements; /* lines that come first, or NULL */
} ir_c_jump;

void ir_c_branch(ir_c_body *b, const char *condition, ir_c_jump if_true, ir_c_jump if_false);
/* A jump whose target has at most one argument. */
ir_c_jump ir_c_jump_with(ir_c_body *b, const ir_block *target, const char *argument);

ir_c_writer ir_c_write_br, ir_c_write_cond_br, ir_c_write_switch_enum, ir_c_write_switch_value,
    ir_c_write_checked_cast_br, ir_c_write_checked_cast, ir_c_write_checked_cast_addr;

/* vectors.c */

/* If the block leads into a loop that can be vectorised, does most of its iterations. The header's
 * arguments have been given their first values. */
void ir_c_write_vector_loop(ir_c_body *b, const ir_block *preheader);

/* calls.c */

ir_c_writer ir_c_write_apply, ir_c_write_try_apply, ir_c_write_begin_apply, ir_c_write_end_apply,
    ir_c_write_closure, ir_c_write_convert_function, ir_c_write_return, ir_c_write_throw,
    ir_c_write_yield, ir_c_write_differentiable_function, ir_c_write_derivative_extract,
    ir_c_write_missing_derivative;

/* references.c */

ir_c_writer ir_c_write_weaken, ir_c_write_strengthen;

/* primitives.c */

ir_c_writer ir_c_write_builtin, ir_c_write_literal, ir_c_write_string;
const char *ir_c_bit_cast(ir_c_body *b, const ir_value *value, const ir_type *type);

#endif
