/* Growable arrays of any type. */
#include "base/vec.h"

#include <string.h>

enum { FIRST_CAPACITY = 4 };

void *ir_vec_grow(void *items, uint32_t *capacity, size_t total, size_t item_size)
{
    uint64_t grown = *capacity == 0 ? FIRST_CAPACITY : (uint64_t)*capacity * 2;

    if (grown < total || grown > UINT32_MAX)
        grown = total;
    if (grown > UINT32_MAX || grown > SIZE_MAX / item_size)
        ir_out_of_memory();
    *capacity = (uint32_t)grown;
    return ir_realloc(items, (size_t)grown * item_size);
}

void *ir_vec_resize(void *items, uint32_t *count, uint32_t *capacity, size_t total,
                    size_t item_size)
{
    if (total > *capacity)
        items = ir_vec_grow(items, capacity, total, item_size);
    if (total > *count)
        memset((char *)items + *count * item_size, 0, (total - *count) * item_size);
    *count = (uint32_t)total;
    return items;
}
