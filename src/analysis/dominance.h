/* Dominators: the blocks that every path from the entry to a block must pass. */
#ifndef IR_ANALYSIS_DOMINANCE_H
#define IR_ANALYSIS_DOMINANCE_H

#include "analysis/cfg.h"

/* A block's place in the dominator tree. An unreachable block's is all zero. */
typedef struct ir_dominator_node {
    ir_block *parent;                     /* the immediate dominator; NULL for the entry */
    ir_block *first_child, *next_sibling; /* in reverse postorder */
    uint32_t depth;
    uint32_t first, size; /* the blocks that it dominates, itself first, as a range of `preorder` */
} ir_dominator_node;

typedef struct ir_dominance {
    const ir_cfg *cfg;
    ir_dominator_node *nodes; /* by block id */
    ir_block_list preorder;   /* of the tree, so that it can be walked without recursion */
} ir_dominance;

const ir_dominance *ir_dominance_new(const ir_cfg *cfg, ir_arena *arena);

/* A reachable block dominates itself. False if either block is unreachable. */
static inline bool ir_block_dominates(const ir_dominance *dominance, const ir_block *dominator,
                                      const ir_block *block)
{
    const ir_dominator_node *above = &dominance->nodes[dominator->id];
    const ir_dominator_node *below = &dominance->nodes[block->id];

    return below->size > 0 && below->first - above->first < above->size;
}

static inline ir_block *ir_block_immediate_dominator(const ir_dominance *dominance,
                                                     const ir_block *block)
{
    return dominance->nodes[block->id].parent;
}

/* The deepest block that dominates both of two reachable blocks. */
ir_block *ir_block_common_dominator(const ir_dominance *dominance, ir_block *one, ir_block *other);

/* Dominance frontiers: where what a block defines meets what comes by other paths. */
typedef struct ir_frontiers ir_frontiers;

ir_frontiers *ir_frontiers_new(const ir_dominance *dominance, ir_arena *arena);

/* The iterated frontier of `blocks`, which may repeat: the blocks that need an argument for a
 * variable that those assign. Valid until the next call. The time depends on the frontiers
 * visited, not on the size of the function. */
ir_block_list ir_frontiers_iterate(ir_frontiers *frontiers, ir_block_list blocks);

#endif
