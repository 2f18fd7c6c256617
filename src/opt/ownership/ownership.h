/* Converting between OSSA and the implicit ownership that context.h describes. */
#ifndef IR_OPT_OWNERSHIP_OWNERSHIP_H
#define IR_OPT_OWNERSHIP_OWNERSHIP_H

#include "opt/context.h"

/* What an instruction has to do with ownership. */
typedef enum ir_role {
    IR_ROLE_OPAQUE,   /* not understood: its function keeps its ownership as written */
    IR_ROLE_ALIAS,    /* stripped: its result is its operand */
    IR_ROLE_STRIPPED, /* removed or rewritten in some other way */
    IR_ROLE_PLAIN,    /* uses its operands as the instruction table says; its results are owned */
    IR_ROLE_WRAP,     /* its result holds its operands, and nothing else */
    IR_ROLE_PART,     /* its result is a part of its operand */
    IR_ROLE_INTERIOR, /* its result is an address within an object */
    IR_ROLE_ADDRESS,  /* its result is an address within its first operand */
    IR_ROLE_SWITCH,   /* hands its operand to the argument of a successor */
    IR_ROLE_CALL,
} ir_role;

ir_role ir_op_role(ir_op op);
/* The address from which IR_ROLE_ADDRESS instructions lead to this one. */
const ir_value *ir_address_root(const ir_value *address);

/* Such an instruction defines a type, so it cannot be copied; and a slot of that type is pinned: it
 * stays where it is, with its dealloc_stack. */
bool ir_opens_existential(const ir_inst *inst);
bool ir_inst_is_stack_closure(const ir_inst *inst);
bool ir_slot_is_pinned(const ir_body *body, const ir_value *slot);

/* A pass that changes nothing, but learns from an [ossa] function which undeclared types are
 * trivial. */
void ir_learn_triviality(ir_body *body);

/* Whether every instruction and type is understood. A function without [ossa] must moreover have
 * only trivial values; stripping it makes it [ossa]. */
bool ir_can_strip(ir_body *body);
bool ir_has_only_trivial_values(ir_body *body);

/* A pass that makes ownership implicit, in all of the function or in code that was inlined. */
void ir_strip_ownership(ir_body *body);

/* A pass that puts in the copies, borrows and destroys that are needed. A value is destroyed as
 * soon as it is dead, so a reference never outlives the one that it stands for in the input, and
 * a buffer that was unique at a mutation still is. */
void ir_restore_ownership(ir_body *body);

#endif
