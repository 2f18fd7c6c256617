/* Arithmetic builtins against the types in their names. */
#include "ir/builtins.h"

#include "verifier/verifier.h"

static bool differs_from_scalar(ir_verifier *v, const ir_type *written, ir_scalar_type expected)
{
    const ir_type *type = ir_verifier_known_type(v, written);

    if (type == NULL || expected.bits == 0)
        return false;
    ir_scalar_type found =
        type->kind == IR_TYPE_BUILTIN ? ir_scalar_type_named(type->name) : (ir_scalar_type){0};

    return found.bits != expected.bits || found.is_float != expected.is_float;
}

/* The type of an arithmetic primitive's one result; no bits where it has two. */
static ir_scalar_type primitive_result(ir_builtin builtin, ir_family family)
{
    switch (family) {
    case IR_FAMILY_FLOAT_COMPARE:
    case IR_FAMILY_FLOAT_UNORDERED:
    case IR_FAMILY_SIGNED_COMPARE:
    case IR_FAMILY_UNSIGNED_COMPARE:
        return (ir_scalar_type){.bits = 1};
    case IR_FAMILY_FLOAT:
    case IR_FAMILY_MATH:
    case IR_FAMILY_SIGNED:
    case IR_FAMILY_UNSIGNED:
    case IR_FAMILY_CONVERT:
        return builtin.result;
    default:
        return (ir_scalar_type){0};
    }
}

/* Decoding searches a table, so each name is decoded once. */
static ir_builtin decode_builtin(ir_verifier *v, ir_name name)
{
    uint64_t *slot = ir_map_slot(&v->builtins, ir_map_key(name));

    if (*slot == 0) {
        ir_builtin builtin = ir_builtin_decode(name);

        *slot = ir_map_key(ir_arena_copy(&v->lasting_arena, &builtin, sizeof(builtin)));
    }
    return *(const ir_builtin *)ir_map_pointer(*slot);
}

void ir_check_builtin(ir_verifier *v, const ir_inst *inst)
{
    ir_name name = ir_inst_string(inst);
    ir_builtin builtin = decode_builtin(v, name);
    const ir_primitive_info *info = ir_primitive_describe(builtin.primitive);

    if (!ir_primitive_is_arithmetic(builtin.primitive))
        return;
    if (inst->operand_count != info->arity) {
        ir_verifier_error(v, ir_inst_span(inst), IR_FAULT_BUILTIN_TYPES,
                          "builtin \"%s\" takes %u operand%s, not %u", name, info->arity,
                          ir_plural(info->arity), inst->operand_count);
        return;
    }
    /* A third operand is a flag, or has the type of the first two. */
    for (uint32_t i = 0; i < inst->operand_count && i < 2; i++) {
        if (!differs_from_scalar(v, ir_operand_type(v, inst, i), builtin.operand))
            continue;
        ir_verifier_error(v, ir_inst_span(inst), IR_FAULT_BUILTIN_TYPES,
                          "builtin \"%s\" does not take %s, which has type %s", name,
                          ir_verifier_value(v, ir_inst_operand(inst, i)),
                          ir_verifier_type(v, ir_operand_type(v, inst, i)));
        return;
    }
    if (differs_from_scalar(v, ir_inst_type(inst), primitive_result(builtin, info->family)))
        ir_verifier_error(v, ir_inst_span(inst), IR_FAULT_BUILTIN_TYPES,
                          "builtin \"%s\" does not make %s", name,
                          ir_verifier_type(v, ir_inst_type(inst)));
}
