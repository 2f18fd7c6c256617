/* Sorting a function's operands by the value that they use. */
#include "analysis/uses.h"

/* Counts two places ahead, so that filling, which advances start[id + 1], leaves it right. */
static void count_uses(uint32_t *start, const ir_block *block)
{
    IR_FOR_EACH_INST (inst, block)
        for (uint32_t i = 0; i < inst->operand_count; i++)
            if (!ir_value_is_undef(ir_inst_operand(inst, i)))
                start[ir_inst_operand(inst, i)->id + 2]++;
}

static void record_uses(ir_uses *uses, const ir_block *block)
{
    IR_FOR_EACH_INST (inst, block)
        for (uint32_t i = 0; i < inst->operand_count; i++)
            if (!ir_value_is_undef(ir_inst_operand(inst, i)))
                uses->all[uses->start[ir_inst_operand(inst, i)->id + 1]++] = (ir_use){inst, i};
}

const ir_uses *ir_uses_new(const ir_func *func, ir_arena *arena)
{
    ir_uses *uses = IR_NEW(arena, ir_uses, 1);

    uses->value_count = func->value_count;
    uses->start = IR_NEW(arena, uint32_t, func->value_count + 2);
    IR_FOR_EACH_BLOCK (block, func)
        count_uses(uses->start, block);
    for (uint32_t id = 0; id < func->value_count; id++)
        uses->start[id + 2] += uses->start[id + 1];
    uses->all = IR_NEW(arena, ir_use, uses->start[func->value_count + 1]);
    IR_FOR_EACH_BLOCK (block, func)
        record_uses(uses, block);
    return uses;
}

ir_value *ir_use_destination(ir_use use)
{
    for (uint32_t i = 0; i < use.inst->edge_count; i++) {
        const ir_edge *edge = &use.inst->edges[i];
        uint32_t position = use.index - edge->first_argument;

        if (position < edge->argument_count && position < edge->target->argument_count)
            return edge->target->arguments[position];
    }
    return NULL;
}
