/* The control-flow graph of a function: predecessors, an order, and where paths can end.
 *
 * Like every analysis here, it lives in the caller's arena, takes time linear in the function or
 * nearly so, uses no recursion, and describes the function as it was when it was made. */
#ifndef IR_ANALYSIS_CFG_H
#define IR_ANALYSIS_CFG_H

#include "base/bitset.h"
#include "ir/function.h"

#define IR_UNREACHABLE UINT32_MAX

typedef struct ir_block_list {
    ir_block **items;
    uint32_t count;
} ir_block_list;

/* One way into a block. A block that branches there twice is listed twice. */
typedef struct ir_predecessor {
    ir_block *block;
    ir_edge *edge; /* of the block's terminator */
} ir_predecessor;

typedef struct ir_predecessors {
    ir_predecessor *items;
    uint32_t count;
} ir_predecessors;

/* Arrays and sets are indexed by block id. */
typedef struct ir_cfg {
    const ir_func *func;
    uint32_t block_count;          /* the function's, when this was made */
    ir_block_list order;           /* the reachable blocks in reverse postorder */
    uint32_t *rank;                /* the place in `order`, or IR_UNREACHABLE */
    ir_predecessors *predecessors; /* in the order of the text, unreachable ones too */
    ir_bitset reaches_return;
    ir_bitset reaches_exit; /* return, throw, throw_addr or unwind */
} ir_cfg;

/* In the order, a block's first successor comes before its second where the graph allows. */
const ir_cfg *ir_cfg_new(const ir_func *func, ir_arena *arena);

/* Whether the terminator hands control back to the caller for good. */
bool ir_inst_exits_function(const ir_inst *inst);

static inline uint32_t ir_block_successor_count(const ir_block *block)
{
    return block->last == NULL ? 0 : block->last->edge_count;
}

static inline ir_block *ir_block_successor(const ir_block *block, uint32_t index)
{
    return block->last->edges[index].target;
}

static inline ir_predecessors ir_cfg_predecessors(const ir_cfg *cfg, const ir_block *block)
{
    return cfg->predecessors[block->id];
}

static inline bool ir_cfg_is_reachable(const ir_cfg *cfg, const ir_block *block)
{
    return cfg->rank[block->id] != IR_UNREACHABLE;
}

static inline bool ir_cfg_reaches_return(const ir_cfg *cfg, const ir_block *block)
{
    return ir_bitset_has(&cfg->reaches_return, block->id);
}

/* Every path from a dead end traps or loops for ever, so nothing need be cleaned up there. */
static inline bool ir_cfg_is_dead_end(const ir_cfg *cfg, const ir_block *block)
{
    return !ir_bitset_has(&cfg->reaches_exit, block->id);
}

#endif
