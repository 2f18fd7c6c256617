/* Allocating and recycling objects. */
#include "interp/heap.h"

static uint64_t bytes_for(uint64_t size)
{
    return sizeof(ir_object) + size * sizeof(ir_slot);
}

static uint32_t inline_size(uint64_t size)
{
    return size > IR_HEAP_MAX_INLINE ? 0 : (uint32_t)size;
}

bool ir_heap_charge(ir_heap *heap, uint64_t bytes)
{
    if (bytes > heap->byte_limit - heap->bytes)
        return false;
    heap->bytes += bytes;
    if (heap->bytes > heap->peak_bytes)
        heap->peak_bytes = heap->bytes;
    return true;
}

static ir_object *take_header(ir_heap *heap, uint32_t inline_count)
{
    ir_object *object = heap->free[inline_count];

    if (object != NULL) {
        heap->free[inline_count] = object->next_free;
        return object;
    }
    object = ir_arena_alloc(&heap->arena, bytes_for(inline_count));
    IR_VEC_PUSH(&heap->headers, object);
    return object;
}

ir_object *ir_heap_allocate(ir_heap *heap, ir_object_kind kind, uint64_t size)
{
    if (size > UINT32_MAX || !ir_heap_charge(heap, bytes_for(size)))
        return NULL;
    uint32_t inline_count = inline_size(size);
    ir_object *object = take_header(heap, inline_count);

    object->slots =
        inline_count == size ? object->inline_slots : ir_alloc_zeroed(size, sizeof(ir_slot));
    for (uint32_t i = 0; i < inline_count; i++)
        object->inline_slots[i].tag = IR_SLOT_UNINITIALIZED;
    object->size = (uint32_t)size;
    object->kind = (uint8_t)kind;
    object->is_deinitializing = false;
    object->references = 1;
    object->shape = NULL;
    object->tail_count = 0;
    object->cell_serial = 0;
    heap->live_count++;
    return object;
}

void ir_heap_deallocate(ir_heap *heap, ir_object *object)
{
    uint32_t inline_count = inline_size(object->size);

    if (inline_count != object->size)
        free(object->slots);
    heap->bytes -= bytes_for(object->size);
    heap->live_count--;
    object->kind = IR_OBJECT_FREE;
    /* A header retires before its generation could repeat. */
    if (++object->generation < UINT16_MAX) {
        object->next_free = heap->free[inline_count];
        heap->free[inline_count] = object;
    }
}

void ir_heap_free(ir_heap *heap)
{
    for (uint32_t i = 0; i < heap->headers.count; i++)
        if (heap->headers.items[i]->kind != IR_OBJECT_FREE)
            ir_heap_deallocate(heap, heap->headers.items[i]);
    IR_VEC_FREE(&heap->headers);
    ir_arena_free(&heap->arena);
}
