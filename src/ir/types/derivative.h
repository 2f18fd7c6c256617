/* The types of tangents and of derivative functions, as swiftc computes them. */
#ifndef IR_IR_TYPES_DERIVATIVE_H
#define IR_IR_TYPES_DERIVATIVE_H

#include "ir/module.h"

typedef enum ir_derivative_kind { IR_JVP, IR_VJP } ir_derivative_kind;

/* Canonical. NULL if `type` is not known to be Differentiable. That of a generic parameter `T` is
 * `T.TangentVector`; that of a tuple leaves out the elements that have none. */
const ir_type *ir_tangent_type(ir_module *module, const ir_type *type);

/* `parameters` index the signature's params. `results` count its results, then its inout
 * parameters, then its yields. Both ascend. These give a canonical type, or NULL if an index is out
 * of range or something selected has no known tangent. */

/* The differential (IR_JVP) or the pullback (IR_VJP). */
const ir_type *ir_linear_map_type(ir_module *module, const ir_type *original, ir_indices parameters,
                                  ir_indices results, ir_derivative_kind kind);

/* The original's type with the linear map as one more result. */
const ir_type *ir_derivative_type(ir_module *module, const ir_type *original, ir_indices parameters,
                                  ir_indices results, ir_derivative_kind kind);

/* The numbers of a flag such as `[parameters 0 1]`; none if the instruction lacks it. */
ir_indices ir_inst_indices(const ir_inst *inst, ir_flag flag, ir_arena *arena);

/* Results count the formal results, then the inout parameters, then the yields. */
uint32_t ir_semantic_result_count(const ir_signature *signature);

bool ir_indices_have(ir_indices indices, uint32_t index);

/* Marks the functions that witnesses name, so that a later run can tell them from custom ones. */
#define IR_GENERATED_DERIVATIVE "_semantics \"derivative.generated\""

/* Marks a derivative that only copies its borrowed arrays, so that none shares a buffer, and then
 * calls a function of its own type. A caller whose arrays are unshared may call that instead. */
#define IR_UNSHARING_THUNK "_semantics \"derivative.unshares\""

/* Of a `callee` that `caller` calls: whether it is the function behind such a thunk. */
static inline bool ir_is_behind_unsharing_thunk(const ir_func *caller, const ir_func *callee)
{
    return callee->type == caller->type && ir_func_has_attribute(caller, IR_UNSHARING_THUNK);
}

/* A property `x` with a wrapper is stored as `_x`, and its tangent is that of `_x.wrappedValue`. */
#define IR_WRAPPER_PREFIX "_"
#define IR_WRAPPED_VALUE "wrappedValue"

/* Where a struct or class keeps the property that a part of its tangent belongs to. */
typedef struct ir_primal_property {
    const ir_type *type; /* NULL if it has no such property */
    uint32_t part;
    bool is_wrapped;
    uint32_t wrapped_part; /* within that part, if it is a wrapper */
} ir_primal_property;

ir_primal_property ir_primal_property_of(ir_module *module, const ir_type *primal,
                                         ir_name tangent_part);

#endif
