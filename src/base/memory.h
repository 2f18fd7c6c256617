/* Heap allocation that never returns NULL.
 *
 * Exhausting the machine's memory is the library's one fatal condition (docs/limits.md), so
 * callers have no failure path to write. Release the memory with free(). */
#ifndef IR_BASE_MEMORY_H
#define IR_BASE_MEMORY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#define IR_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Has the compiler check a function's arguments against its printf format. */
#define IR_PRINTF(format_index, first_argument) \
    __attribute__((format(printf, format_index, first_argument)))

__attribute__((returns_nonnull)) void *ir_alloc(size_t size);
__attribute__((returns_nonnull)) void *ir_alloc_zeroed(size_t count, size_t size);
__attribute__((returns_nonnull)) void *ir_realloc(void *memory, size_t size);

_Noreturn void ir_out_of_memory(void);

#endif
