/* Whether a program could tell when an object dies. Most cannot, and then the optimiser is free to
 * release objects early. */
#include "opt/ownership.h"

enum { MAX_SUPERCLASSES = 64 };

static bool lets_reference_dangle(const ir_inst *inst)
{
    switch (inst->op) {
    case IR_OP_ADDRESS_TO_POINTER:
        return ir_value_made_by(ir_inst_operand(inst, 0), IR_OP_GLOBAL_ADDR) == NULL;
    case IR_OP_REF_TO_RAW_POINTER:
    case IR_OP_REF_TO_UNMANAGED:
    case IR_OP_REF_TO_UNOWNED:
    case IR_OP_STORE_UNOWNED:
    case IR_OP_STORE_WEAK:
    case IR_OP_UNOWNED_COPY_VALUE:
    case IR_OP_WEAK_COPY_VALUE:
        return true;
    default:
        return false;
    }
}

static bool only_tears_down(ir_op op)
{
    switch (op) {
    case IR_OP_APPLY:
    case IR_OP_BEGIN_ACCESS:
    case IR_OP_BEGIN_BORROW:
    case IR_OP_DEALLOC_REF:
    case IR_OP_DEBUG_VALUE:
    case IR_OP_DESTROY_ADDR:
    case IR_OP_END_ACCESS:
    case IR_OP_END_BORROW:
    case IR_OP_END_LIFETIME:
    case IR_OP_RETURN:
    case IR_OP_UNCHECKED_OWNERSHIP_CONVERSION:
        return true;
    default:
        return ir_op_has(op, IR_PURE);
    }
}

/* A deinit that nobody wrote destroys properties, and calls at most one other deinit. */
static bool is_silent(const ir_module *module, ir_name deinit)
{
    for (uint32_t depth = 0; deinit != NULL; depth++) {
        const ir_func *func = ir_module_function(module, deinit);

        if (func == NULL || func->first == NULL || depth > MAX_SUPERCLASSES)
            return false;
        deinit = NULL;
        IR_FOR_EACH_INST (inst, func->first) {
            if (!only_tears_down(inst->op))
                return false;
            if (inst->op != IR_OP_APPLY)
                continue;
            const ir_inst *callee = ir_value_made_by(ir_inst_operand(inst, 0), IR_OP_FUNCTION_REF);

            if (callee == NULL || deinit != NULL)
                return false;
            deinit = ir_inst_symbol(callee);
        }
    }
    return true;
}

static bool has_audible_deinit(const ir_module *module, const ir_dispatch_table *vtable)
{
    for (uint32_t i = 0; i < vtable->count; i++) {
        const ir_entry *entry = &vtable->entries[i];

        if (entry->member != NULL && strcmp(entry->member->name, "deinit") == 0 &&
            !is_silent(module, entry->function))
            return true;
    }
    return false;
}

bool ir_module_watches_lifetimes(const ir_module *module)
{
    for (uint32_t i = 0; i < module->file.vtables.count; i++)
        if (has_audible_deinit(module, module->file.vtables.items[i]))
            return true;
    for (uint32_t i = 0; i < module->file.functions.count; i++)
        IR_FOR_EACH_BLOCK (block, module->file.functions.items[i])
            IR_FOR_EACH_INST (inst, block)
                if (lets_reference_dangle(inst))
                    return true;
    return false;
}
