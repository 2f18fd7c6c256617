/* The view of instructions, their operands and the values that those use. */
#include "analysis/ownership.h"
#include "api/view/view.h"
#include "text/print.h"

const ir_sil_block *ir_sil_inst_block(const ir_sil_inst *inst)
{
    return inst == NULL ? NULL : inst->block;
}

size_t ir_sil_inst_index(const ir_sil_inst *inst)
{
    return inst == NULL ? 0 : (size_t)(inst - inst->block->body->insts);
}

const char *ir_sil_inst_opcode(const ir_sil_inst *inst)
{
    return inst == NULL ? NULL : ir_inst_name(inst->inst);
}

bool ir_sil_inst_is(const ir_sil_inst *inst, const char *trait)
{
    static const struct {
        const char *name;
        ir_trait trait;
        bool survives_unknown_flag;
    } traits[] = {{"call", IR_CALL, true},
                  {"exit", IR_EXIT, true},
                  {"debug", IR_DEBUG, true},
                  {"pure", IR_PURE, false},
                  {"identity", IR_IDENTITY, false}};

    if (inst == NULL || trait == NULL)
        return false;
    if (inst->inst->op == IR_OP_UNKNOWN)
        return strcmp(trait, "unknown") == 0;
    for (size_t i = 0; i < IR_COUNT_OF(traits); i++)
        if (strcmp(trait, traits[i].name) == 0)
            return ir_op_has(inst->inst->op, traits[i].trait) &&
                   (traits[i].survives_unknown_flag || !inst->inst->has_unknown_flag);
    return false;
}

const char *ir_sil_inst_text(const ir_sil_inst *inst)
{
    if (inst == NULL)
        return NULL;
    const ir_sil_function *function = inst->block->function;
    ir_printer *printer = ir_printer_new(function->func, NULL);
    ir_buffer text = {0};

    ir_printer_inst(printer, &text, inst->inst);
    ir_printer_free(printer);
    return ir_view_keep_text(function->module, &text);
}

const ir_sil_value *ir_sil_inst_result(const ir_sil_inst *inst, size_t index)
{
    return inst != NULL && index < inst->inst->result_count ? &inst->results[index] : NULL;
}

const ir_sil_operand *ir_sil_inst_operand(const ir_sil_inst *inst, const char *role, size_t index)
{
    return inst == NULL ? NULL : ir_view_find_part(inst->operands, role, index);
}

const ir_sil_field *ir_sil_inst_field(const ir_sil_inst *inst, const char *role, size_t index)
{
    return inst == NULL ? NULL : ir_view_find_part(inst->fields, role, index);
}

bool ir_sil_inst_dominates(const ir_sil_inst *inst, const ir_sil_inst *other)
{
    return ir_sil_block_dominates(ir_sil_inst_block(inst), ir_sil_inst_block(other)) &&
           (inst->block != other->block || inst <= other);
}

size_t ir_sil_value_index(const ir_sil_value *value)
{
    return value == NULL ? 0 : value->index;
}

const char *ir_sil_value_name(const ir_sil_value *value)
{
    if (ir_sil_value_block(value) == NULL)
        return NULL;
    return value->inst != NULL && value->inst->inst->hides_results ? NULL : value->value->name;
}

const ir_sil_inst *ir_sil_value_inst(const ir_sil_value *value)
{
    return value == NULL ? NULL : value->inst;
}

const ir_sil_block *ir_sil_value_block(const ir_sil_value *value)
{
    return value == NULL || ir_value_is_undef(value->value) ? NULL : value->block;
}

const ir_sil_type *ir_sil_value_type(const ir_sil_value *value)
{
    return value == NULL ? NULL : ir_view_type(value->block->function->module, value->value->type);
}

const char *ir_sil_value_ownership(const ir_sil_value *value)
{
    return value == NULL ? NULL : value->ownership;
}

const ir_sil_operand *ir_sil_value_use(const ir_sil_value *value, size_t index)
{
    return value != NULL && index < value->use_count ? value->uses[index] : NULL;
}

const ir_sil_inst *ir_sil_operand_inst(const ir_sil_operand *operand)
{
    return operand == NULL ? NULL : operand->inst;
}

size_t ir_sil_operand_index(const ir_sil_operand *operand)
{
    return operand == NULL ? 0
                           : (size_t)(operand - (ir_sil_operand *)operand->inst->operands.items);
}

const char *ir_sil_operand_role(const ir_sil_operand *operand)
{
    return operand == NULL ? NULL : operand->part.role;
}

const ir_sil_value *ir_sil_operand_value(const ir_sil_operand *operand)
{
    return operand == NULL ? NULL : operand->value;
}

const ir_sil_value *ir_sil_operand_destination(const ir_sil_operand *operand)
{
    return operand == NULL ? NULL : operand->destination;
}

const char *ir_sil_operand_convention(const ir_sil_operand *operand)
{
    if (operand == NULL)
        return NULL;
    ir_use use = {operand->inst->inst, (uint32_t)ir_sil_operand_index(operand)};
    ir_op op = use.inst->op;

    if (!ir_op_has(op, IR_CALL) && op != IR_OP_PARTIAL_APPLY && op != IR_OP_YIELD)
        return NULL;
    return ir_view_convention(ir_use_param(use));
}

const char *ir_sil_operand_ownership(const ir_sil_operand *operand)
{
    return operand == NULL ? NULL : operand->ownership;
}
