/* Sets of small numbers. The bits past the size in the last word are always zero. */
#include "base/bitset.h"

#include <string.h>

static size_t word_count(const ir_bitset *set)
{
    return ((size_t)set->size + 63) / 64;
}

ir_bitset ir_bitset_new(ir_arena *arena, uint32_t size)
{
    ir_bitset set = {.size = size};

    set.words = IR_NEW(arena, uint64_t, word_count(&set));
    return set;
}

void ir_bitset_clear(ir_bitset *set)
{
    memset(set->words, 0, word_count(set) * sizeof(uint64_t));
}

void ir_bitset_fill(ir_bitset *set)
{
    memset(set->words, 0xff, word_count(set) * sizeof(uint64_t));
    if (set->size % 64 != 0)
        set->words[set->size / 64] = (UINT64_C(1) << (set->size % 64)) - 1;
}

void ir_bitset_copy(ir_bitset *set, const ir_bitset *other)
{
    memmove(set->words, other->words, word_count(set) * sizeof(uint64_t));
}

bool ir_bitset_equal(const ir_bitset *set, const ir_bitset *other)
{
    return memcmp(set->words, other->words, word_count(set) * sizeof(uint64_t)) == 0;
}

uint32_t ir_bitset_count(const ir_bitset *set)
{
    uint32_t count = 0;

    for (size_t i = 0; i < word_count(set); i++)
        count += (uint32_t)__builtin_popcountll(set->words[i]);
    return count;
}

/* Returns whether the word changed. */
static bool replace(uint64_t *word, uint64_t value)
{
    bool differs = *word != value;

    *word = value;
    return differs;
}

bool ir_bitset_union(ir_bitset *set, const ir_bitset *other)
{
    bool changed = false;

    for (size_t i = 0; i < word_count(set); i++)
        changed |= replace(&set->words[i], set->words[i] | other->words[i]);
    return changed;
}

bool ir_bitset_intersect(ir_bitset *set, const ir_bitset *other)
{
    bool changed = false;

    for (size_t i = 0; i < word_count(set); i++)
        changed |= replace(&set->words[i], set->words[i] & other->words[i]);
    return changed;
}

bool ir_bitset_subtract(ir_bitset *set, const ir_bitset *other)
{
    bool changed = false;

    for (size_t i = 0; i < word_count(set); i++)
        changed |= replace(&set->words[i], set->words[i] & ~other->words[i]);
    return changed;
}

uint32_t ir_bitset_next(const ir_bitset *set, uint32_t from)
{
    for (uint64_t at = from; at < set->size; at = (at / 64 + 1) * 64) {
        uint64_t rest = set->words[at / 64] >> (at % 64);

        if (rest != 0)
            return (uint32_t)at + (uint32_t)__builtin_ctzll(rest);
    }
    return set->size;
}
