/* The view of a function's body as a whole, and of its blocks. */
#include "api/view/view.h"

size_t ir_sil_function_block_count(const ir_sil_function *function)
{
    return ir_view_body_of(function)->block_count;
}

size_t ir_sil_function_inst_count(const ir_sil_function *function)
{
    return ir_view_body_of(function)->inst_count;
}

size_t ir_sil_function_value_count(const ir_sil_function *function)
{
    return ir_view_body_of(function)->value_count;
}

const ir_sil_block *ir_sil_function_block(const ir_sil_function *function, size_t index)
{
    const ir_view_body *body = ir_view_body_of(function);

    return index < body->block_count ? &body->blocks[index] : NULL;
}

const ir_sil_inst *ir_sil_function_inst(const ir_sil_function *function, size_t index)
{
    const ir_view_body *body = ir_view_body_of(function);

    return index < body->inst_count ? &body->insts[index] : NULL;
}

const ir_sil_value *ir_sil_function_value(const ir_sil_function *function, size_t index)
{
    const ir_view_body *body = ir_view_body_of(function);

    return index < body->value_count ? &body->values[index] : NULL;
}

const ir_sil_function *ir_sil_block_function(const ir_sil_block *block)
{
    return block == NULL ? NULL : block->function;
}

size_t ir_sil_block_index(const ir_sil_block *block)
{
    return block == NULL ? 0 : (size_t)(block - block->body->blocks);
}

const char *ir_sil_block_name(const ir_sil_block *block)
{
    return block == NULL || block->block->hides_label ? NULL : block->block->name;
}

const ir_sil_value *ir_sil_block_argument(const ir_sil_block *block, size_t index)
{
    return block != NULL && index < block->block->argument_count ? &block->arguments[index] : NULL;
}

const ir_sil_inst *ir_sil_block_inst(const ir_sil_block *block, size_t index)
{
    return block != NULL && index < block->inst_count ? &block->insts[index] : NULL;
}

const ir_sil_inst *ir_sil_block_terminator(const ir_sil_block *block)
{
    return block != NULL && block->inst_count > 0 ? &block->insts[block->inst_count - 1] : NULL;
}

const ir_sil_block *ir_sil_block_successor(const ir_sil_block *block, const char *role,
                                           size_t index)
{
    const ir_view_successor *successor =
        block == NULL ? NULL : ir_view_find_part(block->successors, role, index);

    return successor == NULL ? NULL : successor->block;
}

const ir_sil_block *ir_sil_block_predecessor(const ir_sil_block *block, size_t index)
{
    if (block == NULL)
        return NULL;
    ir_predecessors from = ir_cfg_predecessors(block->body->dominance->cfg, block->block);

    return index < from.count ? block->body->blocks_by_id[from.items[index].block->id] : NULL;
}

bool ir_sil_block_dominates(const ir_sil_block *block, const ir_sil_block *other)
{
    return block != NULL && other != NULL && block->body == other->body &&
           ir_block_dominates(block->body->dominance, block->block, other->block);
}

const ir_sil_block *ir_sil_block_immediate_dominator(const ir_sil_block *block)
{
    const ir_block *parent =
        block == NULL ? NULL : ir_block_immediate_dominator(block->body->dominance, block->block);

    return parent == NULL ? NULL : block->body->blocks_by_id[parent->id];
}
