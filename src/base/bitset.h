/* Sets of small numbers, with a size fixed when they are made. */
#ifndef IR_BASE_BITSET_H
#define IR_BASE_BITSET_H

#include "base/arena.h"

/* Holds numbers below `size`. Operations on two sets need equal sizes. */
typedef struct ir_bitset {
    uint64_t *words;
    uint32_t size;
} ir_bitset;

/* An empty set that lives as long as `arena`. */
ir_bitset ir_bitset_new(ir_arena *arena, uint32_t size);

/* False for a number past the size. */
static inline bool ir_bitset_has(const ir_bitset *set, uint32_t number)
{
    return number < set->size && (set->words[number / 64] >> (number % 64) & 1) != 0;
}

/* Returns whether the number is new to the set. */
static inline bool ir_bitset_add(ir_bitset *set, uint32_t number)
{
    bool is_new = !ir_bitset_has(set, number);

    set->words[number / 64] |= UINT64_C(1) << (number % 64);
    return is_new;
}

static inline void ir_bitset_remove(ir_bitset *set, uint32_t number)
{
    set->words[number / 64] &= ~(UINT64_C(1) << (number % 64));
}

void ir_bitset_clear(ir_bitset *set);
void ir_bitset_fill(ir_bitset *set);
void ir_bitset_copy(ir_bitset *set, const ir_bitset *other);
bool ir_bitset_equal(const ir_bitset *set, const ir_bitset *other);
uint32_t ir_bitset_count(const ir_bitset *set);

/* These change `set`, and return whether it differs from before. */
bool ir_bitset_union(ir_bitset *set, const ir_bitset *other);
bool ir_bitset_intersect(ir_bitset *set, const ir_bitset *other);
bool ir_bitset_subtract(ir_bitset *set, const ir_bitset *other);

/* The least member that is at least `from`, or the set's size if there is none. */
uint32_t ir_bitset_next(const ir_bitset *set, uint32_t from);

#endif
