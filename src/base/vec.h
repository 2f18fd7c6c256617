/* Growable arrays of any type.
 *
 * Zero-initialised is empty. The macros take a pointer to the vector and evaluate it more than
 * once. Growth moves the items, so hold indices rather than pointers. */
#ifndef IR_BASE_VEC_H
#define IR_BASE_VEC_H

#include "base/memory.h"

#define IR_VEC(type)              \
    struct {                      \
        type *items;              \
        uint32_t count, capacity; \
    }

/* Makes room for `total` items in all. */
#define IR_VEC_RESERVE(vec, total)                                                                 \
    ((size_t)(total) > (vec)->capacity                                                             \
         ? (void)((vec)->items =                                                                   \
                      ir_vec_grow((vec)->items, &(vec)->capacity, (total), sizeof(*(vec)->items))) \
         : (void)0)

/* The item may be a compound literal and may read the vector, but must not change it. */
#define IR_VEC_PUSH(vec, ...)                                                                   \
    (IR_VEC_RESERVE(vec, (size_t)(vec)->count + 1), (vec)->items[(vec)->count] = (__VA_ARGS__), \
     (void)(vec)->count++)

#define IR_VEC_POP(vec) ((vec)->items[--(vec)->count])
#define IR_VEC_LAST(vec) ((vec)->items[(vec)->count - 1])

/* Sets the count. Added items are zero. */
#define IR_VEC_RESIZE(vec, total)                                                                \
    ((void)((vec)->items = ir_vec_resize((vec)->items, &(vec)->count, &(vec)->capacity, (total), \
                                         sizeof(*(vec)->items))))

#define IR_VEC_FREE(vec) \
    (free((void *)(vec)->items), (vec)->items = NULL, (void)((vec)->count = (vec)->capacity = 0))

/* For the macros above. */
__attribute__((returns_nonnull)) void *ir_vec_grow(void *items, uint32_t *capacity, size_t total,
                                                   size_t item_size);
void *ir_vec_resize(void *items, uint32_t *count, uint32_t *capacity, size_t total,
                    size_t item_size);

#endif
