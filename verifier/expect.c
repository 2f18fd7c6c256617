/* Comparing types so that nothing unknown ever differs, and the types that signatures imply. */
#include "ir/types/rewrite.h"
#include "verifier/kinds.h"

/* The body of a function may say more of a value than its signature does. */
static const ir_type *unrefined(const ir_type *type)
{
    while (type->kind == IR_TYPE_MODIFIED &&
           (strcmp(type->name, "@moveOnly") == 0 || strcmp(type->name, "@dynamic_self") == 0))
        type = type->base;
    return type;
}

bool ir_type_is_wrapped(const ir_type *type)
{
    type = ir_type_object(type);
    return type != NULL && type->kind == IR_TYPE_MODIFIED && strcmp(type->name, "@moveOnly") == 0;
}

/* A bare name that nothing declares, not even as a generic parameter of another scope. */
static bool is_undeclared(ir_verifier *v, const ir_type *type)
{
    if (type->kind != IR_TYPE_NAMED || type->base != NULL || type->form == IR_FORM_UNRESOLVED ||
        ir_generics_has(v->generics, type) || strncmp(type->name, "τ_", strlen("τ_")) == 0 ||
        ir_map_has(&v->module->types->decls.parameters, ir_map_key(type->name)))
        return false;
    ir_decl_pair pair = ir_decl_lookup(v->module->types, type);

    return pair.of[0] == NULL && pair.of[1] == NULL;
}

/* Whether two canonical types are the same only if an undeclared name is an alias of a known type.
 */
static bool need_alias(ir_verifier *v, const ir_type *one, const ir_type *other)
{
    if (one == other || one == NULL || other == NULL)
        return false;
    if (is_undeclared(v, one) || is_undeclared(v, other))
        return ir_verifier_known_type(v, one) != NULL || ir_verifier_known_type(v, other) != NULL;
    if (one->kind != other->kind || one->name != other->name || one->count != other->count ||
        one->generics != NULL || other->generics != NULL)
        return false;
    for (uint32_t i = 0; i < one->count; i++)
        if (need_alias(v, one->elements[i], other->elements[i]))
            return true;
    return false;
}

bool ir_verifier_types_differ(ir_verifier *v, const ir_type *one, const ir_type *other)
{
    if (one == other || one == NULL || other == NULL)
        return false;
    if (ir_type_is_address(one) != ir_type_is_address(other) && !v->has_opaque_values)
        return true;
    one = unrefined(ir_type_object(one));
    other = unrefined(ir_type_object(other));
    ir_answer same = ir_type_is_same(v->module, v->generics, one, other);

    if (same == IR_YES || (same == IR_UNKNOWN && !v->options->is_for_transforming))
        return false;
    one = ir_type_canonical(v->module, one);
    other = ir_type_canonical(v->module, other);
    if (same == IR_UNKNOWN)
        return need_alias(v, one, other);
    return !ir_verifier_is_compiler_output(v) || !ir_verifier_may_be_one_lowering(v, one, other);
}

/* Stored properties show who printed a file. Without any, the comment on its first function does.
 */
static bool is_printed(const ir_module *module)
{
    return module->types->decls.is_printed ||
           (module->file.functions.count > 0 &&
            ir_func_isolation(module->file.functions.items[0]) != NULL);
}

bool ir_verifier_is_compiler_output(ir_verifier *v)
{
    const ir_decls *decls = &v->module->types->decls;

    return ir_map_get_pointer(&decls->modules, ir_module_intern(v->module, "SwiftShims")) != NULL &&
           is_printed(v->module);
}

const ir_type *ir_verifier_plain_type(ir_verifier *v, const ir_type *written)
{
    const ir_type *type = ir_resolve_in_scope(
        &(ir_rewrite){.module = v->module, .scope = v->generics}, ir_type_object(written));

    return type == NULL ? NULL : unrefined(type);
}

/* Lowering changes only functions and metatypes, also within tuples and optionals. */
bool ir_verifier_is_no_lowering(ir_verifier *v, const ir_type *lowered, const ir_type *formal)
{
    lowered = ir_verifier_plain_type(v, lowered);
    formal = ir_verifier_plain_type(v, formal);
    if (lowered == formal || lowered == NULL || formal == NULL)
        return false;
    if (formal->kind == IR_TYPE_FUNCTION || formal->kind == IR_TYPE_SIL_FUNCTION)
        return !ir_verifier_may_be(v, lowered, IR_KIND_FUNCTION);
    if (formal->kind == IR_TYPE_METATYPE && lowered->kind == IR_TYPE_METATYPE)
        return ir_verifier_is_no_lowering(v, lowered->base, formal->base);
    if (formal->kind != lowered->kind || formal->count != lowered->count ||
        (formal->kind != IR_TYPE_TUPLE &&
         (ir_type_optional_payload(formal) == NULL || ir_type_optional_payload(lowered) == NULL)))
        return ir_verifier_types_differ(v, lowered, formal);
    for (uint32_t i = 0; i < formal->count; i++)
        if (ir_verifier_is_no_lowering(v, lowered->elements[i], formal->elements[i]))
            return true;
    return false;
}

bool ir_verifier_signatures_differ(ir_verifier *v, const ir_signature *one,
                                   const ir_signature *other)
{
    uint32_t count = ir_signature_argument_count(one);

    if (count != ir_signature_argument_count(other) || one->result_count != other->result_count ||
        one->yield_count != other->yield_count)
        return true;
    for (uint32_t i = 0; i < count; i++)
        if (ir_verifier_types_differ(v, ir_signature_argument(one, i).type,
                                     ir_signature_argument(other, i).type))
            return true;
    for (uint32_t i = 0; i < one->result_count; i++)
        if (ir_verifier_types_differ(v, one->results[i].type, other->results[i].type))
            return true;
    return false;
}

const ir_type *ir_verifier_known_type(ir_verifier *v, const ir_type *written)
{
    const ir_type *type = ir_type_canonical(v->module, written);

    if (type == NULL)
        return NULL;
    type = unrefined(type);
    switch (type->kind) {
    case IR_TYPE_NAMED:
        if (ir_generics_has(v->generics, type))
            return NULL;
        return ir_type_layout(v->module, type)->kind == IR_LAYOUT_UNKNOWN ? NULL : type;
    case IR_TYPE_BUILTIN:
    case IR_TYPE_TUPLE:
    case IR_TYPE_METATYPE:
    case IR_TYPE_BOX:
    case IR_TYPE_SIL_FUNCTION:
        return type;
    default:
        return NULL;
    }
}

void ir_verifier_expect_operand(ir_verifier *v, const ir_inst *inst, uint32_t index,
                                const ir_type *expected, ir_rule rule)
{
    const ir_type *found = ir_operand_type(v, inst, index);

    if (ir_verifier_types_differ(v, found, expected))
        ir_verifier_reject(v, inst, rule, "%s has type %s, but this %s needs %s",
                           ir_verifier_value(v, ir_inst_operand(inst, index)),
                           ir_verifier_type(v, found), ir_op_name(inst->op),
                           ir_verifier_type(v, expected));
}

/* Inference may lose a wrapper, but adds none. Transformations look through wrappers. */
void ir_verifier_expect_unwrapped(ir_verifier *v, const ir_inst *inst, uint32_t index,
                                  const ir_type *expected, ir_rule rule)
{
    const ir_type *found = ir_operand_type(v, inst, index);

    if (ir_type_is_wrapped(found) && expected != NULL && !ir_type_is_wrapped(expected) &&
        !ir_type_is_wrapped(ir_inst_type(inst)) && !v->options->is_for_transforming &&
        !v->func->is_edited)
        ir_verifier_reject(v, inst, rule, "%s is still @moveOnly, but this %s needs %s",
                           ir_verifier_value(v, ir_inst_operand(inst, index)), ir_op_name(inst->op),
                           ir_verifier_type(v, expected));
    else
        ir_verifier_expect_operand(v, inst, index, expected, rule);
}

static bool is_passed_as_object(const ir_verifier *v, ir_param param)
{
    return v->has_opaque_values && !ir_param_is_inout(param) &&
           (param.variant == NULL || strncmp(param.variant, "@pack", strlen("@pack")) != 0);
}

const ir_type *ir_verifier_param_type(ir_verifier *v, ir_param param)
{
    return is_passed_as_object(v, param) ? param.type : ir_param_value_type(v->module, param);
}

uint32_t ir_verifier_first_argument(const ir_verifier *v, const ir_signature *signature)
{
    return v->has_opaque_values ? ir_signature_first_param(signature) : 0;
}

const ir_type *ir_verifier_result_type(ir_verifier *v, const ir_signature *signature)
{
    if (!v->has_opaque_values)
        return ir_signature_result_type(v->module, signature);
    const ir_type **results = IR_NEW(&v->arena, const ir_type *, signature->result_count);

    for (uint32_t i = 0; i < signature->result_count; i++)
        results[i] = signature->results[i].type;
    return signature->result_count == 1
               ? results[0]
               : ir_type_tuple(v->module, (ir_type_list){results, signature->result_count});
}
