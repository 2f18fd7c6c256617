/* Shared sets as tries of one height, with bits in the leaves. An empty subtree is always NULL.
 * The recursion follows the height, which is at most 8. */
#include "analysis/shared_set.h"

#include <string.h>

enum { WORD_SHIFT = 6, WORD_BITS = 1 << WORD_SHIFT, SLOT_SHIFT = 3, SLOTS = 1 << SLOT_SHIFT };

typedef struct ir_set_node {
    uint32_t generation;
    uint64_t slots[SLOTS]; /* bits in a leaf, and otherwise the children */
} node;

typedef enum operation { INTERSECT, UNION, SUBTRACT } operation;

static node *child(const node *parent, uint32_t slot)
{
    return (node *)(uintptr_t)parent->slots[slot];
}

/* How far to shift a number to find its slot at this height; leaves have height 0. */
static uint32_t slot_shift(uint32_t height)
{
    return WORD_SHIFT + SLOT_SHIFT * height;
}

static uint32_t slot_of(uint32_t number, uint32_t height)
{
    return number >> slot_shift(height) & (SLOTS - 1);
}

static bool is_empty(const node *set)
{
    uint64_t any = 0;

    for (uint32_t slot = 0; slot < SLOTS; slot++)
        any |= set->slots[slot];
    return any == 0;
}

ir_sets ir_sets_new(ir_arena *arena, uint32_t size)
{
    ir_sets sets = {.arena = arena};

    while ((uint64_t)size >> slot_shift(sets.height + 1) != 0)
        sets.height++;
    return sets;
}

/* The word that holds `number`. It stands for `*span` numbers: more where a subtree is empty. */
static uint64_t find_word(const ir_sets *sets, const node *set, uint32_t number, uint64_t *span)
{
    uint32_t height = sets->height;

    for (; set != NULL && height > 0; height--)
        set = child(set, slot_of(number, height));
    *span = set == NULL ? UINT64_C(1) << slot_shift(height + 1) : WORD_BITS;
    return set == NULL ? 0 : set->slots[slot_of(number, 0)];
}

bool ir_set_has(const ir_sets *sets, ir_set set, uint32_t number)
{
    uint64_t span;

    return (find_word(sets, set, number, &span) >> number % WORD_BITS & 1) != 0;
}

uint32_t ir_set_find(const ir_sets *sets, ir_set set, ir_range range, bool is_member)
{
    for (uint64_t at = range.first, span; at < range.end; at = (at | (span - 1)) + 1) {
        uint64_t word = find_word(sets, set, (uint32_t)at, &span);

        word = (is_member ? word : ~word) >> at % WORD_BITS;
        if (word != 0) {
            at += (uint64_t)__builtin_ctzll(word);
            return at < range.end ? (uint32_t)at : range.end;
        }
    }
    return range.end;
}

static node *assign_word(ir_sets *sets, node *set, uint32_t height, uint32_t number, uint64_t word)
{
    if (set == NULL || set->generation != sets->generation) {
        set = set == NULL ? IR_NEW(sets->arena, node, 1)
                          : ir_arena_copy(sets->arena, set, sizeof(node));
        set->generation = sets->generation;
    }
    uint32_t slot = slot_of(number, height);

    if (height > 0)
        word = (uintptr_t)assign_word(sets, child(set, slot), height - 1, number, word);
    set->slots[slot] = word;
    return word == 0 && is_empty(set) ? NULL : set;
}

void ir_set_assign(ir_sets *sets, ir_set *set, ir_range range, bool is_member)
{
    for (uint32_t at = range.first; at < range.end; at = (at | (WORD_BITS - 1)) + 1) {
        uint64_t span;
        uint64_t before = find_word(sets, *set, at, &span);
        uint64_t mask = range.end - at < WORD_BITS ? (UINT64_C(1) << (range.end - at)) - 1 : ~0ULL;

        mask <<= at % WORD_BITS;
        uint64_t after = is_member ? before | mask : before & ~mask;

        if (after != before)
            *set = assign_word(sets, *set, sets->height, at, after);
    }
}

static uint64_t combine_words(operation op, uint64_t one, uint64_t other)
{
    if (op == UNION)
        return one | other;
    return one & (op == INTERSECT ? other : ~other);
}

static node *combine(ir_sets *sets, operation op, node *one, node *other, uint32_t height)
{
    if (one == other)
        return op == SUBTRACT ? NULL : one;
    if (one == NULL)
        return op == UNION ? other : NULL;
    if (other == NULL)
        return op == INTERSECT ? NULL : one;
    node result = {.generation = sets->generation};

    for (uint32_t slot = 0; slot < SLOTS; slot++)
        result.slots[slot] = height == 0 ? combine_words(op, one->slots[slot], other->slots[slot])
                                         : (uintptr_t)combine(sets, op, child(one, slot),
                                                              child(other, slot), height - 1);
    if (memcmp(result.slots, one->slots, sizeof(result.slots)) == 0)
        return one;
    if (memcmp(result.slots, other->slots, sizeof(result.slots)) == 0)
        return other;
    return is_empty(&result) ? NULL : ir_arena_copy(sets->arena, &result, sizeof(result));
}

ir_set ir_set_intersect(ir_sets *sets, ir_set one, ir_set other)
{
    return combine(sets, INTERSECT, one, other, sets->height);
}

ir_set ir_set_union(ir_sets *sets, ir_set one, ir_set other)
{
    return combine(sets, UNION, one, other, sets->height);
}

ir_set ir_set_subtract(ir_sets *sets, ir_set one, ir_set other)
{
    return combine(sets, SUBTRACT, one, other, sets->height);
}
