/* Recognising the addresses of @noDerivative properties and globals. */
#include "opt/no_derivative.h"

/* Only its addressor says that a global is @noDerivative. */
static bool is_from_nonvarying_addressor(ir_linker *linker, const ir_value *pointer)
{
    const ir_inst *call = ir_value_made_by(pointer, IR_OP_APPLY);
    const ir_inst *reference =
        call == NULL ? NULL : ir_value_made_by(ir_inst_operand(call, 0), IR_OP_FUNCTION_REF);

    return linker != NULL && reference != NULL &&
           ir_func_is_nonvarying(ir_link_reference(linker, reference));
}

bool ir_is_no_derivative_address(ir_linker *linker, const ir_value *address)
{
    for (const ir_inst *inst = address->inst; inst != NULL && inst->operand_count > 0;) {
        const ir_value *whole = ir_inst_operand(inst, 0);

        if (inst->op == IR_OP_POINTER_TO_ADDRESS)
            return is_from_nonvarying_addressor(linker, whole);
        if (inst->op == IR_OP_STRUCT_ELEMENT_ADDR || inst->op == IR_OP_REF_ELEMENT_ADDR) {
            const ir_layout *layout = ir_type_layout(inst->block->func->module, whole->type);
            uint32_t part = ir_inst_part(inst, whole->type);

            if (part >= layout->count || layout->parts[part].is_no_derivative)
                return true;
        }
        inst = ir_type_is_address(whole->type) ? whole->inst : NULL;
    }
    return false;
}

static bool yields_no_derivative(ir_linker *linker, const ir_func *coroutine)
{
    IR_FOR_EACH_BLOCK (block, coroutine)
        for (uint32_t i = 0; block->last->op == IR_OP_YIELD && i < block->last->operand_count; i++)
            if (ir_param_is_inout(coroutine->type->signature->yields[i]) &&
                ir_is_no_derivative_address(linker, ir_inst_operand(block->last, i)))
                return true;
    return false;
}

bool ir_call_lends_no_derivative(ir_linker *linker, const ir_inst *call, const ir_func *callee)
{
    bool is_library = ir_link_origin(linker, callee).is_from_prelude;

    for (uint32_t i = 1; i < call->operand_count; i++) {
        const ir_value *operand = ir_inst_operand(call, i);

        if (!ir_param_is_inout(ir_call_param(call, ir_applied_signature(call), i)) ||
            !ir_is_no_derivative_address(linker, operand))
            continue;
        /* The library's operators, such as `+=`, only store a number there. */
        if (!is_library || call->op == IR_OP_BEGIN_APPLY ||
            ir_type_is_trivial(callee->module, NULL, ir_type_object(operand->type)) != IR_YES)
            return true;
    }
    return call->op == IR_OP_BEGIN_APPLY && yields_no_derivative(linker, callee);
}
