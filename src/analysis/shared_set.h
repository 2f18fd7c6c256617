/* Sets of small numbers that share their unchanged parts.
 *
 * A dataflow analysis keeps a set for each block. With plain bitsets that costs blocks times
 * numbers; with these, keeping a set is free, and a change or a meet costs in proportion to what
 * differs. */
#ifndef IR_ANALYSIS_SHARED_SET_H
#define IR_ANALYSIS_SHARED_SET_H

#include "base/arena.h"

/* NULL is the empty set. */
typedef struct ir_set_node *ir_set;

/* A family of sets over the same numbers, which live in `arena`. */
typedef struct ir_sets {
    ir_arena *arena;
    uint32_t height;
    uint32_t generation; /* only the nodes made in this one may be changed in place */
} ir_sets;

/* The numbers from `first` up to, but without, `end`. */
typedef struct ir_range {
    uint32_t first, end;
} ir_range;

ir_sets ir_sets_new(ir_arena *arena, uint32_t size);

/* Keeps every set made so far as it is now. Until then a change may reuse the set it is given. */
static inline void ir_sets_freeze(ir_sets *sets)
{
    sets->generation++;
}

bool ir_set_has(const ir_sets *sets, ir_set set, uint32_t number);

/* The first number of `range` that is a member, or that is not one; `range.end` if none is. */
uint32_t ir_set_find(const ir_sets *sets, ir_set set, ir_range range, bool is_member);

/* Adds or removes the numbers of `range`. */
void ir_set_assign(ir_sets *sets, ir_set *set, ir_range range, bool is_member);

/* These take frozen sets, and give `one` itself if the result equals it. */
ir_set ir_set_intersect(ir_sets *sets, ir_set one, ir_set other);
ir_set ir_set_union(ir_sets *sets, ir_set one, ir_set other);
ir_set ir_set_subtract(ir_sets *sets, ir_set one, ir_set other);

#endif
