/* Conversions of functions, which may change only what a caller cannot notice. */
#include "verifier/kinds.h"

#include <string.h>

/* A marker protocol has no representation, and may be dropped from anywhere in a type. */
static bool has_marker(ir_verifier *v, const ir_type *type)
{
    return strstr(ir_type_text(v->module, type), "Sendable") != NULL;
}

bool ir_verifier_may_share_representation(ir_verifier *v, const ir_type *one, const ir_type *other)
{
    static const unsigned families[] = {IR_KIND_HEAP_OBJECT | IR_KIND_OPTIONAL_REFERENCE,
                                        IR_KIND_METATYPE, IR_KIND_FUNCTION};

    if (!ir_verifier_types_differ(v, one, other))
        return true;
    one = ir_verifier_plain_type(v, one);
    other = ir_verifier_plain_type(v, other);
    if (one->kind == IR_TYPE_TUPLE && other->kind == IR_TYPE_TUPLE && one->count == other->count) {
        for (uint32_t i = 0; i < one->count; i++)
            if (!ir_verifier_may_share_representation(v, one->elements[i], other->elements[i]))
                return false;
        return true;
    }
    const ir_type *payload = ir_type_optional_payload(one);
    const ir_type *other_payload = ir_type_optional_payload(other);

    if (payload != NULL && other_payload != NULL)
        return ir_verifier_may_share_representation(v, payload, other_payload);
    for (size_t i = 0; i < IR_COUNT_OF(families); i++)
        if (ir_verifier_may_be(v, payload != NULL ? payload : one, families[i]) &&
            ir_verifier_may_be(v, other_payload != NULL ? other_payload : other, families[i]))
            return true;
    return has_marker(v, one) || has_marker(v, other);
}

static bool are_passed_alike(ir_verifier *v, const ir_param *one, const ir_param *other,
                             uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (!ir_verifier_may_have_one_convention(v, one[i], other[i]) ||
            (!ir_convention_is_indirect(one[i].convention) &&
             !ir_verifier_may_share_representation(v, one[i].type, other[i].type)))
            return false;
    return true;
}

/* What `inst` would change about the function but must not, or NULL. */
static const char *forbidden_change(ir_verifier *v, const ir_inst *inst, const ir_signature *source,
                                    const ir_signature *target)
{
    if (source->param_count != target->param_count)
        return "the number of parameters";
    if (source->result_count != target->result_count)
        return "the number of results";
    if (source->is_async != target->is_async)
        return "whether a function is @async";
    if (!are_passed_alike(v, source->params, target->params, source->param_count))
        return "how a parameter is passed";
    if (!are_passed_alike(v, source->results, target->results, source->result_count))
        return "how a result is returned";
    if (inst->op == IR_OP_THIN_TO_THICK_FUNCTION)
        return source->is_sendable != target->is_sendable ? "whether a function is @Sendable"
                                                          : NULL;
    if (source->error.type != NULL && target->error.type != NULL &&
        !are_passed_alike(v, &source->error, &target->error, 1))
        return "how an error is thrown";
    if ((source->representation == IR_THICK) != (target->representation == IR_THICK))
        return "whether a function has a context";
    if (source->representation != target->representation)
        return "a function's @convention";
    if (inst->op == IR_OP_CONVERT_FUNCTION && source->representation == IR_THICK &&
        source->is_noescape != target->is_noescape)
        return "whether a closure is @noescape";
    return NULL;
}

void ir_check_function_conversion(ir_verifier *v, const ir_inst *inst)
{
    const ir_type *source = ir_verifier_known_type(v, ir_operand_type(v, inst, 0));
    const ir_type *target = ir_verifier_known_type(v, ir_inst_type(inst));

    if (source == NULL || target == NULL || source->signature == NULL ||
        target->signature == NULL || ir_signature_unknown_attribute(source->signature) != NULL ||
        ir_signature_unknown_attribute(target->signature) != NULL)
        return;
    const char *change = forbidden_change(v, inst, source->signature, target->signature);

    if (inst->op == IR_OP_THIN_TO_THICK_FUNCTION &&
        (source->signature->representation != IR_THIN ||
         ir_verifier_signatures_differ(v, source->signature, target->signature)))
        ir_verifier_reject(v, inst, IR_FAULT_RESULT_TYPE, "%s is not the thick form of %s",
                           ir_verifier_type(v, ir_inst_type(inst)),
                           ir_verifier_type(v, ir_operand_type(v, inst, 0)));
    else if (change != NULL)
        ir_verifier_reject(v, inst, IR_FAULT_RESULT_TYPE, "%s cannot change %s",
                           ir_op_name(inst->op), change);
    else if (inst->op == IR_OP_CONVERT_ESCAPE_TO_NOESCAPE && !target->signature->is_noescape)
        ir_verifier_reject(v, inst, IR_FAULT_RESULT_TYPE, "%s makes a @noescape function, not %s",
                           ir_op_name(inst->op), ir_verifier_type(v, ir_inst_type(inst)));
    else if (inst->op == IR_OP_CONVERT_ESCAPE_TO_NOESCAPE && source->signature->is_noescape)
        ir_verifier_reject(v, inst, IR_FAULT_OPERAND_TYPE, "%s is @noescape already",
                           ir_verifier_value(v, ir_inst_operand(inst, 0)));
}
