/* Whether object lifetimes are observable. In most programs they are not, and then the optimiser is
 * free to release objects early. */
#include "analysis/observable.h"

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

/* Whether the address is in a stack slot, or in the object that the function was given. */
static bool is_own_memory(const ir_value *address)
{
    const ir_inst *root = address->inst;

    while (root != NULL && root->operand_count > 0 &&
           ir_type_is_address(ir_inst_operand(root, 0)->type))
        root = ir_inst_operand(root, 0)->inst;
    return root != NULL && (root->op == IR_OP_ALLOC_STACK ||
                            (root->op == IR_OP_REF_ELEMENT_ADDR &&
                             ir_inst_operand(root, 0)->block == root->block->func->first));
}

static bool only_tears_down(const ir_inst *inst)
{
    switch (inst->op) {
    case IR_OP_ASSIGN:
    case IR_OP_STORE:
        return is_own_memory(ir_inst_operand(inst, 1));
    case IR_OP_ALLOC_STACK:
    case IR_OP_APPLY:
    case IR_OP_BEGIN_ACCESS:
    case IR_OP_DEALLOC_REF:
    case IR_OP_DESTROY_ADDR:
    case IR_OP_END_ACCESS:
    case IR_OP_END_LIFETIME:
    case IR_OP_IS_UNIQUE:
    case IR_OP_DEALLOC_STACK:
    case IR_OP_DESTROY_VALUE:
    case IR_OP_DESTRUCTURE_STRUCT:
    case IR_OP_DESTRUCTURE_TUPLE:
    case IR_OP_END_BORROW:
    case IR_OP_EXTEND_LIFETIME:
    case IR_OP_LOAD_BORROW:
    case IR_OP_MARK_DEPENDENCE:
    case IR_OP_STORE_BORROW:
    case IR_OP_UNCHECKED_OWNERSHIP_CONVERSION:
        return true;
    case IR_OP_TRY_APPLY:
    case IR_OP_UNREACHABLE:
        return false;
    default:
        return ir_op_has(inst->op, IR_PURE | IR_READS | IR_DEBUG | IR_TERMINATOR) ||
               (ir_op_has(inst->op, IR_IDENTITY) && ir_op_has(inst->op, IR_OSSA_ONLY));
    }
}

/* A deinit that nobody wrote destroys properties, a linked list in a loop, and calls at most one
 * other deinit. That one's name goes to `next`. */
static bool has_no_effects_itself(const ir_func *func, ir_name *next)
{
    IR_FOR_EACH_BLOCK (block, func) {
        IR_FOR_EACH_INST (inst, block) {
            if (!only_tears_down(inst))
                return false;
            if (inst->op != IR_OP_APPLY)
                continue;
            const ir_inst *callee = ir_value_made_by(ir_inst_operand(inst, 0), IR_OP_FUNCTION_REF);

            if (callee == NULL || *next != NULL)
                return false;
            *next = ir_inst_symbol(callee);
        }
    }
    return func->first != NULL;
}

static bool has_no_effects(const ir_module *module, ir_name deinit)
{
    for (uint32_t depth = 0; deinit != NULL; depth++) {
        const ir_func *func = ir_module_function(module, deinit);

        deinit = NULL;
        if (func == NULL || depth > MAX_SUPERCLASSES || !has_no_effects_itself(func, &deinit))
            return false;
    }
    return true;
}

static bool deinit_has_effects(const ir_module *module, const ir_dispatch_table *vtable)
{
    for (uint32_t i = 0; i < vtable->count; i++) {
        const ir_entry *entry = &vtable->entries[i];

        if (entry->member != NULL && strcmp(entry->member->name, "deinit") == 0 &&
            !has_no_effects(module, entry->function))
            return true;
    }
    return false;
}

bool ir_module_has_observable_lifetimes(const ir_module *module)
{
    for (uint32_t i = 0; i < module->file.all.count; i++)
        if (module->file.all.items[i]->head.form == IR_FORM_DEINIT)
            return true;
    for (uint32_t i = 0; i < module->file.vtables.count; i++)
        if (deinit_has_effects(module, module->file.vtables.items[i]))
            return true;
    for (uint32_t i = 0; i < module->file.functions.count; i++)
        IR_FOR_EACH_BLOCK (block, module->file.functions.items[i])
            IR_FOR_EACH_INST (inst, block)
                if (lets_reference_dangle(inst))
                    return true;
    return false;
}
