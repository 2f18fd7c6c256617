/* Stack order: what was allocated last is deallocated first.
 *
 * That each allocation is deallocated exactly once is a matter of lifetimes, which are checked
 * first. Allocations that failed there are left out, so all paths into a block agree on the rest,
 * except into a dead end. */
#include "verifier/scopes.h"

typedef struct stack {
    const ir_value *allocation;
    const struct stack *below;
} stack;

/* The stack where nothing is known of it. */
static const stack *const unknown = NULL;

static const stack *stack_on_entry(const ir_verifier *v, const ir_block *block,
                                   const stack *const *stack_after)
{
    ir_predecessors from = ir_cfg_predecessors(v->cfg, block);
    const stack *top = unknown;

    for (uint32_t i = 0; i < from.count; i++) {
        const ir_block *source = from.items[i].block;

        if (v->cfg->rank[source->id] >= v->cfg->rank[block->id])
            continue;
        if (stack_after[source->id] == unknown ||
            (top != unknown && top != stack_after[source->id]))
            return unknown;
        top = stack_after[source->id];
    }
    return top;
}

static const stack *deallocate(ir_verifier *v, const ir_inst *inst, const stack *top)
{
    const ir_value *allocation = ir_inst_operand(inst, 0);

    if (top == unknown || ir_verifier_is_faulty(v, allocation) ||
        v->scopes->of[allocation->id].stack == NULL)
        return top;
    if (top->allocation == allocation)
        return top->below;
    ir_verifier_error(v, ir_inst_span(inst), IR_FAULT_STACK_ORDER,
                      "%s is deallocated before %s, which lies above it on the stack",
                      ir_verifier_value(v, allocation), ir_verifier_value(v, top->allocation));
    ir_verifier_note(v, ir_value_span(top->allocation), "%s is allocated here",
                     ir_verifier_value(v, top->allocation));
    return unknown;
}

static const stack *step(ir_verifier *v, const ir_inst *inst, const stack *top)
{
    if (ir_op_has(inst->op, IR_STACK_DEALLOC))
        return deallocate(v, inst, top);
    for (uint32_t i = 0; i < inst->result_count; i++) {
        const ir_value *result = &inst->results[i];

        if (v->scopes->of[result->id].stack != NULL && !ir_verifier_is_faulty(v, result))
            top = ir_arena_copy(&v->arena, &(stack){result, top}, sizeof(stack));
    }
    return top;
}

void ir_check_stack_order(ir_verifier *v)
{
    const stack **stack_after = IR_NEW(&v->arena, const stack *, v->cfg->block_count);

    for (uint32_t i = 0; i < v->cfg->order.count; i++) {
        const ir_block *block = v->cfg->order.items[i];
        const stack *top = stack_on_entry(v, block, stack_after);

        IR_FOR_EACH_INST (inst, block)
            top = step(v, inst, top);
        stack_after[block->id] = top;
    }
}
