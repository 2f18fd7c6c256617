/* Memory that is allocated piece by piece and freed in one go. */
#ifndef IR_BASE_ARENA_H
#define IR_BASE_ARENA_H

#include <stdarg.h>

#include "base/memory.h"

/* Zero-initialised is empty. An allocation never moves. One thread uses an arena at a time. */
typedef struct ir_arena {
    struct ir_arena_chunk *chunks;
    char *next;
    size_t available;
} ir_arena;

/* Enough for pointers, 64-bit integers and doubles; not for long double or __int128. */
enum { IR_ARENA_ALIGNMENT = 8 };

/* Zeroed memory; never NULL, even for no bytes. */
__attribute__((returns_nonnull)) void *ir_arena_alloc(ir_arena *arena, size_t size);

#define IR_NEW(arena, type, count) ((type *)ir_arena_alloc((arena), sizeof(type) * (size_t)(count)))

/* `data` may be NULL if `size` is 0. */
void *ir_arena_copy(ir_arena *arena, const void *data, size_t size);

/* These return NUL-terminated text. */
char *ir_arena_string(ir_arena *arena, const char *text, size_t length);
IR_PRINTF(2, 3) char *ir_arena_printf(ir_arena *arena, const char *format, ...);
IR_PRINTF(2, 0) char *ir_arena_vprintf(ir_arena *arena, const char *format, va_list arguments);

/* Makes `arena` the owner of everything in `other`, which is left empty. */
void ir_arena_adopt(ir_arena *arena, ir_arena *other);

/* Ends all allocations, but keeps the last chunk for the next ones. */
void ir_arena_clear(ir_arena *arena);

/* Leaves the arena empty and ready for use. */
void ir_arena_free(ir_arena *arena);

#endif
