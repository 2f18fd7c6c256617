/* Giving the values of a function that was just read their types. */
#include "base/bitset.h"
#include "ir/infer.h"
#include "text/reader.h"

typedef struct visit {
    ir_inst *inst;
    uint32_t next_operand;
} visit;

static bool lacks_types(const ir_inst *inst)
{
    for (uint32_t i = 0; i < inst->result_count; i++)
        if (inst->results[i].type == NULL)
            return true;
    return false;
}

/* Blocks need not come in dominance order, so a definition may follow its use. */
static void infer_definitions_first(ir_func *func, ir_inst *root, ir_bitset *seen)
{
    IR_VEC(visit) stack = {0};

    IR_VEC_PUSH(&stack, (visit){root, 0});
    while (stack.count > 0) {
        visit *top = &IR_VEC_LAST(&stack);

        if (top->next_operand == top->inst->operand_count) {
            ir_infer_results(func, IR_VEC_POP(&stack).inst);
            continue;
        }
        ir_inst *definition = ir_inst_operand(top->inst, top->next_operand++)->inst;

        if (definition != NULL && lacks_types(definition) &&
            ir_bitset_add(seen, definition->results[0].id))
            IR_VEC_PUSH(&stack, (visit){definition, 0});
    }
    IR_VEC_FREE(&stack);
}

static void infer_the_rest(ir_func *func)
{
    ir_arena arena = {0};
    ir_bitset seen = ir_bitset_new(&arena, func->value_count);

    IR_FOR_EACH_BLOCK (block, func)
        IR_FOR_EACH_INST (inst, block)
            if (lacks_types(inst) && ir_bitset_add(&seen, inst->results[0].id))
                infer_definitions_first(func, inst, &seen);
    ir_arena_free(&arena);
}

static void take_types_from_uses(const ir_inst *inst)
{
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        const ir_operand *operand = &inst->operands[i];

        if (operand->value->type == NULL && operand->written != NULL) {
            operand->value->type = operand->written;
            operand->value->is_typed_by_use = true;
        }
    }
}

void ir_type_values(ir_func *func)
{
    bool is_complete = true;

    IR_FOR_EACH_BLOCK (block, func)
        IR_FOR_EACH_INST (inst, block)
            if (inst->result_count > 0)
                is_complete &= ir_infer_results(func, inst);
    if (is_complete)
        return;
    infer_the_rest(func);
    IR_FOR_EACH_BLOCK (block, func)
        IR_FOR_EACH_INST (inst, block)
            take_types_from_uses(inst);
    infer_the_rest(func);
}
