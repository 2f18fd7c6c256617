/* What a printed Swift type does not show of its SIL type.
 *
 * A resilient struct or enum is passed by address, but the text does not say whether library
 * evolution is on. And a function type that does not escape is printed, among the substitutions of
 * a pattern, just like one that does. So we may lower a type otherwise than swiftc did. */
#include "verifier/verifier.h"

static bool is_plain_number(const ir_layout *layout)
{
    return layout->is_from_prelude && layout->count == 1 && layout->parts[0].type != NULL &&
           layout->parts[0].type->kind == IR_TYPE_BUILTIN;
}

bool ir_verifier_may_be_resilient(ir_verifier *v, const ir_type *type)
{
    const ir_layout *layout = ir_type_layout(v->module, type);

    if (type == NULL || (layout->kind != IR_LAYOUT_TUPLE && ir_type_optional_payload(type) == NULL))
        return ir_verifier_is_compiler_output(v) &&
               (layout->kind == IR_LAYOUT_ENUM ||
                (layout->kind == IR_LAYOUT_STRUCT && !is_plain_number(layout)));
    for (uint32_t i = 0; i < layout->count; i++)
        if (layout->parts[i].type != NULL && ir_verifier_may_be_resilient(v, layout->parts[i].type))
            return true;
    return false;
}

bool ir_verifier_may_have_one_convention(ir_verifier *v, ir_param one, ir_param other)
{
    return one.convention == other.convention ||
           (ir_convention_is_indirect(one.convention) !=
                ir_convention_is_indirect(other.convention) &&
            !ir_param_is_inout(one) && !ir_param_is_inout(other) &&
            ir_verifier_may_be_resilient(v, one.type));
}

static bool may_be_passed_alike(ir_verifier *v, ir_param one, ir_param other)
{
    if (one.type == NULL || other.type == NULL)
        return one.type == other.type;
    return one.attributes == other.attributes &&
           !ir_verifier_types_differ(v, one.type, other.type) &&
           ir_verifier_may_have_one_convention(v, one, other);
}

/* A function that stands for a generic parameter passes everything by address. */
static bool is_most_general(const ir_signature *signature)
{
    for (uint32_t i = 0; i < signature->param_count; i++)
        if (!ir_convention_is_indirect(signature->params[i].convention))
            return false;
    return signature->result_count == 1 && signature->results[0].convention == IR_OUT;
}

static bool have_like_attributes(const ir_signature *one, const ir_signature *other)
{
    return one->generics == NULL && other->generics == NULL && one->representation == IR_THICK &&
           other->representation == IR_THICK && one->callee == other->callee &&
           one->coroutine == IR_NO_COROUTINE && other->coroutine == IR_NO_COROUTINE &&
           one->is_async == other->is_async && one->is_sendable == other->is_sendable &&
           one->is_differentiable == other->is_differentiable &&
           one->other_attributes == other->other_attributes &&
           (one->is_noescape == other->is_noescape || is_most_general(one));
}

static bool may_be_one_function(ir_verifier *v, const ir_signature *one, const ir_signature *other)
{
    bool may = have_like_attributes(one, other) && one->param_count == other->param_count &&
               one->result_count == other->result_count &&
               may_be_passed_alike(v, one->error, other->error);

    for (uint32_t i = 0; may && i < one->param_count; i++)
        may = may_be_passed_alike(v, one->params[i], other->params[i]);
    for (uint32_t i = 0; may && i < one->result_count; i++)
        may = may_be_passed_alike(v, one->results[i], other->results[i]);
    return may;
}

bool ir_verifier_may_be_one_lowering(ir_verifier *v, const ir_type *one, const ir_type *other)
{
    if (one->kind != other->kind)
        return false;
    if (one->kind == IR_TYPE_SIL_FUNCTION)
        return may_be_one_function(v, one->signature, other->signature);
    bool may = one->count == other->count &&
               (one->kind == IR_TYPE_TUPLE || one->kind == IR_TYPE_BOX ||
                (ir_type_optional_payload(one) != NULL && ir_type_optional_payload(other) != NULL));

    for (uint32_t i = 0; may && i < one->count; i++)
        may = (one->labels == NULL ? NULL : one->labels[i]) ==
                  (other->labels == NULL ? NULL : other->labels[i]) &&
              !ir_verifier_types_differ(v, one->elements[i], other->elements[i]);
    return may;
}
