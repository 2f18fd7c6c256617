/* Arrays that are passed to C as pointers, as in `cblas_ddot(n, x, 1, y, 1)`.
 *
 * Such a pointer is valid for that one call. So the call is made to take the array itself, or its
 * address if C may write to it, and no analysis has to follow a pointer. Only the C that is
 * generated for the call asks for the elements. */
#include "link/pointers.h"

static ir_name callee_name(const ir_inst *call)
{
    const ir_inst *reference = ir_value_made_by(ir_inst_operand(call, 0), IR_OP_FUNCTION_REF);

    return reference == NULL ? NULL : ir_inst_symbol(reference);
}

static bool is_conversion(const ir_inst *call)
{
    ir_name name = call == NULL || call->operand_count != 3 ? NULL : callee_name(call);

    return name != NULL && ir_is_array_conversion(name);
}

/* How SILGen makes the argument. The conversion gives the elements' owner, and stores the pointer.
 */
typedef struct lending {
    ir_inst *conversion, *load, *dependence;
    ir_inst *optional; /* NULL if the parameter is not one */
} lending;

static bool is_used_once(const ir_uses *uses, const ir_inst *inst)
{
    return inst != NULL && ir_uses_of(uses, inst->results).count == 1;
}

static bool find_lending(const ir_uses *uses, const ir_value *argument, lending *l)
{
    l->optional = ir_value_made_by(argument, IR_OP_ENUM);
    if (l->optional != NULL &&
        (l->optional->operand_count != 1 || !is_used_once(uses, l->optional)))
        return false;
    l->dependence = ir_value_made_by(
        l->optional == NULL ? argument : ir_inst_operand(l->optional, 0), IR_OP_MARK_DEPENDENCE);
    if (!is_used_once(uses, l->dependence))
        return false;
    l->load = ir_value_made_by(ir_inst_operand(l->dependence, 0), IR_OP_LOAD);
    l->conversion = ir_value_made_by(ir_inst_operand(l->dependence, 1), IR_OP_APPLY);
    if (!is_used_once(uses, l->load) || !is_conversion(l->conversion) ||
        ir_inst_operand(l->load, 0) != ir_inst_operand(l->conversion, 1))
        return false;
    ir_use_list owners = ir_uses_of(uses, l->conversion->results);

    for (uint32_t i = 0; i < owners.count; i++)
        if (owners.items[i].inst != l->dependence &&
            owners.items[i].inst->op != IR_OP_DESTROY_VALUE)
            return false;
    return true;
}

/* Removes the pointer, and gives what to pass. A copy of the array takes the owner's place. */
static ir_value *remove_lending(const ir_uses *uses, const lending *l)
{
    ir_value *array = ir_inst_operand(l->conversion, 2);
    const ir_value *callee = ir_inst_operand(l->conversion, 0);
    ir_use_list owners = ir_uses_of(uses, l->conversion->results);
    ir_builder b = ir_builder_before(l->conversion);
    bool is_inout = ir_type_is_address(array->type);

    if (!is_inout)
        array = ir_build_copy(&b, array);
    for (uint32_t i = 0; i < owners.count; i++) {
        ir_inst *user = owners.items[i].inst;

        if (is_inout || user == l->dependence)
            ir_inst_remove(user);
        else
            user->operands[0] = (ir_operand){.value = array};
    }
    if (l->optional != NULL)
        ir_inst_remove(l->optional);
    ir_inst_remove(l->load);
    ir_inst_remove(l->conversion);
    if (is_used_once(uses, callee->inst))
        ir_inst_remove(callee->inst);
    return array;
}

/* Another declaration of the same C function. */
static ir_func *redeclare(ir_linker *linker, const ir_func *func, const ir_signature *signature)
{
    ir_func *copy = ir_func_new(linker->module, ir_link_fresh_name(linker, func->name),
                                ir_type_function(linker->module, signature));

    copy->linkage = func->linkage;
    copy->position = func->position;
    ir_func_add_attribute(
        copy, ir_arena_printf(&linker->arena, "asmname \"%s\"", ir_link_c_name(linker, func)));
    ir_link_adopt(linker, copy);
    return copy;
}

static void pass_arrays(ir_linker *linker, const ir_uses *uses, ir_inst *call, const ir_func *func)
{
    ir_signature signature = *ir_inst_operand(call, 0)->type->signature;
    ir_inst *reference = ir_inst_operand(call, 0)->inst;
    ir_param *params =
        ir_arena_copy(&linker->arena, signature.params, signature.param_count * sizeof(*params));
    bool has_arrays = false;
    lending l;

    for (uint32_t i = 0; i < signature.param_count; i++) {
        if (!find_lending(uses, ir_inst_operand(call, i + 1), &l))
            continue;
        ir_value *array = remove_lending(uses, &l);

        call->operands[i + 1] = (ir_operand){.value = array};
        params[i] =
            (ir_param){ir_type_object(array->type),
                       .convention = ir_type_is_address(array->type) ? IR_INOUT : IR_GUARANTEED};
        has_arrays = true;
    }
    if (!has_arrays)
        return;
    ir_builder b = ir_builder_before(call);

    signature.params = params;
    ir_linker_set_callee(call, ir_build_function_ref(&b, redeclare(linker, func, &signature)));
    if (is_used_once(uses, reference))
        ir_inst_remove(reference);
}

/* NULL unless `inst` calls a C function that has no definition. */
static const ir_func *external_callee(ir_linker *linker, const ir_inst *inst)
{
    const ir_type *type = inst->op == IR_OP_APPLY ? ir_inst_operand(inst, 0)->type : NULL;

    if (type == NULL || type->signature == NULL ||
        type->signature->representation != IR_C_FUNCTION || type->signature->param_count == 0 ||
        type->signature->param_count + 1 != inst->operand_count || callee_name(inst) == NULL ||
        ir_linker_definition(linker, callee_name(inst)) != NULL)
        return NULL;
    const ir_func *func = ir_module_function(linker->module, callee_name(inst));

    return func != NULL && ir_link_c_name(linker, func) != NULL ? func : NULL;
}

void ir_linker_pass_arrays_to_c(ir_linker *linker, ir_func *func, ir_arena *scratch)
{
    const ir_uses *uses = NULL;

    IR_FOR_EACH_BLOCK (block, func)
        IR_FOR_EACH_INST (inst, block) {
            const ir_func *callee = func->is_ossa ? external_callee(linker, inst) : NULL;

            if (callee == NULL)
                continue;
            if (uses == NULL)
                uses = ir_uses_new(func, scratch);
            if (!ir_lower_c_memory_call(&(ir_lowering){linker, linker->module, uses, NULL}, inst,
                                        ir_link_c_name(linker, callee)))
                pass_arrays(linker, uses, inst, callee);
        }
}
