/* Copying instructions and bodies, within a function or into another. */
#ifndef IR_IR_CLONE_H
#define IR_IR_CLONE_H

#include "ir/build.h"

typedef const ir_type *ir_type_mapper(void *context, const ir_type *type);

typedef struct ir_cloner {
    const ir_func *from;
    ir_func *to;
    /* The copies, by the ids of the originals; NULL where there is none yet. The caller may fill
     * in or replace entries. They cover the ids that `from` had when the cloner was made. */
    ir_value **values;
    ir_block **blocks;
    uint32_t value_count, block_count;
    /* Optional. Gets the type of each value and type field, unless that is unknown. */
    ir_type_mapper *map_type;
    void *context;
    bool keeps_names; /* of values and blocks; right only if they cannot collide in `to` */
    ir_arena arena;
} ir_cloner;

ir_cloner ir_cloner_new(const ir_func *from, ir_func *to);
void ir_cloner_free(ir_cloner *cloner);

/* The copy of a value. `undef` becomes an `undef` of `to`; any other value without a copy stands
 * for itself. */
ir_value *ir_clone_value(ir_cloner *cloner, ir_value *value);

/* Adds a block after `after` (NULL: at the end) with copies of the arguments, and no instructions.
 */
ir_block *ir_clone_block(ir_cloner *cloner, const ir_block *block, ir_block *after);

/* Inserts at `b` a copy of `inst`, with its origin, and records its results. The values and blocks
 * that it names must have been copied already, or else stay as they are. */
ir_inst *ir_clone_inst(ir_cloner *cloner, ir_builder *b, const ir_inst *inst);

/* Copies every block, in order, after `after` (NULL: at the end), and gives the copy of the entry.
 * Blocks may come in any order. An argument that already has a copy is left out of its block. */
ir_block *ir_clone_body(ir_cloner *cloner, ir_block *after);

#endif
