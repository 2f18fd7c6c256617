/* What the two passes that follow moved values share: moves.c, which calls the deinits of
 * noncopyable values, and then consumed.c, which makes the moves real. */
#ifndef IR_LINK_MOVES_H
#define IR_LINK_MOVES_H

#include "analysis/dataflow.h"
#include "analysis/locations.h"
#include "link/linker.h"

/* These give false, with a diagnostic, if the function would not do what Swift does. */
bool ir_linker_call_value_deinits(ir_linker *linker, ir_func *func);
bool ir_linker_move_consumed(ir_linker *linker, ir_func *func, ir_map *replacements);

/* Whether what a copy_value, load or copy_addr makes is given away, and not only looked at. */
bool ir_linker_passes_copy_on(ir_linker *linker, const ir_uses *uses,
                              const ir_ownerships *ownerships, const ir_inst *copy);

/* As ir_use_of_memory(), but also for the instructions that it gives up on in a variable. */
ir_memory_use ir_linker_use_of_raw_memory(ir_use use);

/* Ends, before the terminator of `block`, the pieces that the flow's facts do not say are gone. */
typedef void ir_life_ender(void *context, ir_block *block);

/* Given a solved flow whose facts say what is gone, has each predecessor of a join end what it
 * still has and another has not. */
void ir_linker_end_before_joins(ir_dataflow *flow, uint32_t fact_count, ir_life_ender *end);

#endif
