/* Building the control-flow graph. */
#include "analysis/cfg.h"

#include <string.h>

bool ir_inst_exits_function(const ir_inst *inst)
{
    return ir_op_has(inst->op, IR_EXIT);
}

static bool is_return(const ir_inst *inst)
{
    return inst->op == IR_OP_RETURN || inst->op == IR_OP_RETURN_BORROW;
}

static void find_predecessors(ir_cfg *cfg, ir_arena *arena)
{
    ir_predecessors *lists = IR_NEW(arena, ir_predecessors, cfg->block_count);

    IR_FOR_EACH_BLOCK (block, cfg->func)
        for (uint32_t i = 0; i < ir_block_successor_count(block); i++)
            lists[ir_block_successor(block, i)->id].count++;
    for (uint32_t id = 0; id < cfg->block_count; id++)
        lists[id] = (ir_predecessors){IR_NEW(arena, ir_predecessor, lists[id].count), 0};
    IR_FOR_EACH_BLOCK (block, cfg->func) {
        for (uint32_t i = 0; i < ir_block_successor_count(block); i++) {
            ir_predecessors *list = &lists[ir_block_successor(block, i)->id];

            list->items[list->count++] = (ir_predecessor){block, &block->last->edges[i]};
        }
    }
    cfg->predecessors = lists;
}

/* During the search, a block's rank counts the successors that are still to be visited. */
static void find_order(ir_cfg *cfg, ir_block **stack, ir_arena *arena)
{
    ir_block **end = IR_NEW(arena, ir_block *, cfg->block_count) + cfg->block_count;
    ir_block **start = end;
    uint32_t depth = 0;

    cfg->rank = IR_NEW(arena, uint32_t, cfg->block_count);
    memset(cfg->rank, 0xff, cfg->block_count * sizeof(uint32_t));
    if (cfg->func->first != NULL) {
        stack[depth++] = cfg->func->first;
        cfg->rank[stack[0]->id] = ir_block_successor_count(stack[0]);
    }
    while (depth > 0) {
        ir_block *block = stack[depth - 1];

        if (cfg->rank[block->id] == 0) {
            *--start = stack[--depth];
            continue;
        }
        ir_block *next = ir_block_successor(block, --cfg->rank[block->id]);

        if (!ir_cfg_is_reachable(cfg, next)) {
            cfg->rank[next->id] = ir_block_successor_count(next);
            stack[depth++] = next;
        }
    }
    cfg->order = (ir_block_list){start, (uint32_t)(end - start)};
    for (uint32_t i = 0; i < cfg->order.count; i++)
        cfg->rank[start[i]->id] = i;
}

static ir_bitset blocks_that_reach(const ir_cfg *cfg, bool (*is_goal)(const ir_inst *),
                                   ir_block **stack, ir_arena *arena)
{
    ir_bitset reached = ir_bitset_new(arena, cfg->block_count);
    uint32_t depth = 0;

    IR_FOR_EACH_BLOCK (block, cfg->func)
        if (block->last != NULL && is_goal(block->last) && ir_bitset_add(&reached, block->id))
            stack[depth++] = block;
    while (depth > 0) {
        ir_predecessors from = ir_cfg_predecessors(cfg, stack[--depth]);

        for (uint32_t i = 0; i < from.count; i++)
            if (ir_bitset_add(&reached, from.items[i].block->id))
                stack[depth++] = from.items[i].block;
    }
    return reached;
}

const ir_cfg *ir_cfg_new(const ir_func *func, ir_arena *arena)
{
    ir_cfg *cfg = IR_NEW(arena, ir_cfg, 1);
    ir_block **stack = IR_NEW(arena, ir_block *, func->block_count);

    cfg->func = func;
    cfg->block_count = func->block_count;
    find_predecessors(cfg, arena);
    find_order(cfg, stack, arena);
    cfg->reaches_return = blocks_that_reach(cfg, is_return, stack, arena);
    cfg->reaches_exit = blocks_that_reach(cfg, ir_inst_exits_function, stack, arena);
    return cfg;
}
