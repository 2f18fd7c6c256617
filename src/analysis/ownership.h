/* Ownership in an OSSA function: the kind of each value, and what each use does to it. */
#ifndef IR_ANALYSIS_OWNERSHIP_H
#define IR_ANALYSIS_OWNERSHIP_H

#include "analysis/cfg.h"
#include "analysis/uses.h"

typedef struct ir_value_facts {
    uint8_t ownership; /* ir_ownership */
    bool is_known;     /* false where it depends on a type or an instruction that is not known */
    bool is_reborrow;
    bool is_managed; /* some use of it shows that its type is not trivial */
} ir_value_facts;

typedef struct ir_ownerships {
    const ir_func *func;
    ir_value_facts *values; /* by id */
} ir_ownerships;

const ir_ownerships *ir_ownerships_new(const ir_cfg *cfg, ir_arena *arena);

/* IR_OWNERSHIP_NONE also where it is not known. */
static inline ir_ownership ir_value_ownership(const ir_ownerships *ownerships,
                                              const ir_value *value)
{
    return ir_value_is_undef(value) ? IR_OWNERSHIP_NONE : ownerships->values[value->id].ownership;
}

static inline bool ir_value_ownership_is_known(const ir_ownerships *ownerships,
                                               const ir_value *value)
{
    return ir_value_is_undef(value) || ownerships->values[value->id].is_known;
}

/* Whether it is a phi that takes over the borrow scopes passed to it, and must itself be ended.
 * That is so if it says @reborrow, or if it is guaranteed and some path ends it. */
static inline bool ir_value_is_reborrow(const ir_ownerships *ownerships, const ir_value *value)
{
    return !ir_value_is_undef(value) && ownerships->values[value->id].is_reborrow;
}

/* What the use does, with flags, callee and successor taken into account. IR_USE_VARIES remains
 * only where that is not known. IR_USE_FORWARD consumes an owned value and no other. */
ir_operand_use ir_use_effect(const ir_ownerships *ownerships, ir_use use);

/* Whether the use ends the lifetime of an owned value. */
bool ir_use_consumes(const ir_ownerships *ownerships, ir_use use);

/* The last ownership in the instruction's text, as in `forwarding: @owned`; else not known. */
ir_value_facts ir_inst_written_ownership(const ir_inst *inst);

/* The ownership that the instruction hands from its operands to its results or successors. */
ir_value_facts ir_inst_forwarded_ownership(const ir_ownerships *ownerships, const ir_inst *inst);

/* The ownership of a value of a type that is not trivial, when it is passed in this way. */
ir_ownership ir_convention_ownership(ir_convention convention);

/* The signature of what a call or a partial_apply calls, before substitution; or NULL. */
const ir_signature *ir_call_signature(const ir_inst *call);

/* The parameter, indirect result or yield that an operand of a call or a yield is passed as. Its
 * type is NULL for the callee, and for an operand too many. */
ir_param ir_use_param(ir_use use);

/* Whether the block's arguments are passed by branches, rather than made by a terminator. */
bool ir_block_has_phis(const ir_cfg *cfg, const ir_block *block);

/* The phi of which `value` is the `borrowed ... from`, and otherwise `value`. */
const ir_value *ir_value_without_borrowed_from(const ir_value *value);

/* "owned", "guaranteed", "unowned" or "none". */
const char *ir_ownership_name(ir_ownership ownership);

#endif
