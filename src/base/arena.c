/* Memory that is allocated piece by piece and freed in one go. */
#include "base/arena.h"

#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

/* Every function has an arena, so chunks start small. The cap bounds the unused tail. */
enum { FIRST_CHUNK_SIZE = 256, LARGEST_CHUNK_SIZE = 1 << 21 };

typedef struct ir_arena_chunk {
    struct ir_arena_chunk *older;
    size_t nominal_size; /* its place in the doubling; one large request makes a chunk larger */
    _Alignas(IR_ARENA_ALIGNMENT) char bytes[];
} chunk;

/* The largest size is that of a huge page, which takes one fault instead of 512. */
static chunk *allocate_chunk(size_t size)
{
#ifdef MADV_HUGEPAGE
    chunk *page = size == LARGEST_CHUNK_SIZE ? aligned_alloc(size, size) : NULL;

    if (page != NULL) {
        madvise(page, size, MADV_HUGEPAGE);
        return page;
    }
#endif
    return ir_alloc(size);
}

__attribute__((noinline)) static void add_chunk(ir_arena *arena, size_t needed)
{
    size_t nominal = arena->chunks == NULL ? FIRST_CHUNK_SIZE : arena->chunks->nominal_size * 2;

    if (nominal > LARGEST_CHUNK_SIZE)
        nominal = LARGEST_CHUNK_SIZE;
    size_t size = needed > nominal - sizeof(chunk) ? needed : nominal - sizeof(chunk);
    chunk *added = allocate_chunk(sizeof(chunk) + size);

    added->older = arena->chunks;
    added->nominal_size = nominal;
    *arena = (ir_arena){.chunks = added, .next = added->bytes, .available = size};
}

static inline char *take(ir_arena *arena, size_t size)
{
    if (size > SIZE_MAX / 2)
        ir_out_of_memory();
    size = (size + IR_ARENA_ALIGNMENT - 1) & ~(size_t)(IR_ARENA_ALIGNMENT - 1);
    if (size > arena->available || arena->next == NULL)
        add_chunk(arena, size);
    char *memory = arena->next;

    arena->next += size;
    arena->available -= size;
    return memory;
}

void *ir_arena_alloc(ir_arena *arena, size_t size)
{
    return memset(take(arena, size), 0, size);
}

void *ir_arena_copy(ir_arena *arena, const void *data, size_t size)
{
    char *copy = take(arena, size);

    return size == 0 ? copy : memcpy(copy, data, size);
}

char *ir_arena_string(ir_arena *arena, const char *text, size_t length)
{
    char *copy = take(arena, length + 1);

    if (length > 0)
        memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}

char *ir_arena_vprintf(ir_arena *arena, const char *format, va_list arguments)
{
    va_list trial;

    va_copy(trial, arguments);
    int length = vsnprintf(NULL, 0, format, trial);
    va_end(trial);
    size_t size = length < 0 ? 1 : (size_t)length + 1;
    char *text = ir_arena_alloc(arena, size);

    vsnprintf(text, size, format, arguments);
    return text;
}

char *ir_arena_printf(ir_arena *arena, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    char *text = ir_arena_vprintf(arena, format, arguments);
    va_end(arguments);
    return text;
}

void ir_arena_adopt(ir_arena *arena, ir_arena *other)
{
    chunk **end = &other->chunks;

    if (other->chunks == NULL)
        return;
    while (*end != NULL)
        end = &(*end)->older;
    *end = arena->chunks;
    *arena = *other;
    *other = (ir_arena){0};
}

void ir_arena_clear(ir_arena *arena)
{
    chunk *kept = arena->chunks;

    if (kept == NULL)
        return;
    ir_arena_free(&(ir_arena){.chunks = kept->older});
    kept->older = NULL;
    arena->available += (size_t)(arena->next - kept->bytes);
    arena->next = kept->bytes;
}

void ir_arena_free(ir_arena *arena)
{
    for (chunk *current = arena->chunks, *older; current != NULL; current = older) {
        older = current->older;
        free(current);
    }
    *arena = (ir_arena){0};
}
