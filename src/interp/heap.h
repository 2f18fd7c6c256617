/* The interpreted program's memory: stack slots, globals and counted objects alike.
 *
 * An object's header is recycled but never given back, and its generation changes when it dies.
 * So a slot that points to a dead object can always be told from a good one. */
#ifndef IR_INTERP_HEAP_H
#define IR_INTERP_HEAP_H

#include "base/vec.h"
#include "interp/shape.h"
#include "ir/function.h"

typedef enum ir_object_kind {
    IR_OBJECT_FREE,
    IR_OBJECT_STACK,
    IR_OBJECT_GLOBAL,
    IR_OBJECT_INSTANCE,    /* properties, then tail elements */
    IR_OBJECT_BOX,         /* also any other counted run of slots */
    IR_OBJECT_EXISTENTIAL, /* a box whose `shape` is the dynamic type */
    IR_OBJECT_CLOSURE,     /* the callee, then the captures */
} ir_object_kind;

struct ir_object {
    ir_slot *slots;
    uint32_t size;
    uint16_t generation;
    uint8_t kind;
    bool is_deinitializing;
    int64_t references;
    union {
        const ir_slot_shape *shape;
        const struct ir_closure_plan *plan;
        ir_object *next_free;
    };
    const ir_inst *site;  /* where it was made, for the report of a leak */
    uint32_t tail_count;  /* elements, not slots */
    uint32_t cell_serial; /* the opening of cell scope 0 that gave it `first_cell` */
    uint64_t first_cell;
    ir_slot inline_slots[];
};

/* A larger object has its slots in an allocation of their own. */
enum { IR_HEAP_MAX_INLINE = 16 };

typedef struct ir_heap {
    ir_arena arena;
    ir_object *free[IR_HEAP_MAX_INLINE + 1]; /* by the number of inline slots */
    IR_VEC(ir_object *) headers;
    uint64_t live_count;
    uint64_t bytes, peak_bytes, byte_limit;
} ir_heap;

/* Counts memory against the limit. False if it would pass it. */
bool ir_heap_charge(ir_heap *heap, uint64_t bytes);

/* Uninitialised slots and one reference; NULL past the limit. */
ir_object *ir_heap_allocate(ir_heap *heap, ir_object_kind kind, uint64_t size);
/* Releases nothing that the object holds. */
void ir_heap_deallocate(ir_heap *heap, ir_object *object);
void ir_heap_free(ir_heap *heap);

static inline ir_slot ir_slot_reference(ir_object *object)
{
    return (ir_slot){.object = object, .generation = object->generation, .tag = IR_SLOT_REFERENCE};
}

static inline ir_slot ir_slot_address(ir_object *object, uint32_t offset)
{
    return (ir_slot){.object = object,
                     .offset = offset,
                     .generation = object->generation,
                     .tag = IR_SLOT_ADDRESS};
}

/* For a slot that is known to be an address or a reference. */
static inline bool ir_slot_is_alive(const ir_slot *slot)
{
    return slot->object->generation == slot->generation;
}

#endif
