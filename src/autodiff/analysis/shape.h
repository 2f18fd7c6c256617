/* Where a type keeps its floats.
 *
 * The floats that a value holds directly are its leaves, in the order of its parts; an enum has
 * those of all its cases, one after another. Any others are in storage that it refers to. */
#ifndef IR_AUTODIFF_ANALYSIS_SHAPE_H
#define IR_AUTODIFF_ANALYSIS_SHAPE_H

#include "autodiff/context.h"

enum { IR_MAX_LEAVES = 10000, IR_MAX_SHAPE_DEPTH = 256 };

typedef struct ir_floats {
    const ir_type **leaves;
    uint32_t count;
    uint32_t *offsets; /* the first leaf of each part, and then `count` */
    bool is_too_large; /* past a limit above; then it has no leaves */
} ir_floats;

/* Of an address, the shape of what it points to. A @noDerivative part has no leaves. */
const ir_floats *ir_floats_of(ir_autodiff *d, const ir_type *type);

typedef enum ir_storage_kind {
    IR_STORAGE_TAIL,        /* the elements of every array of `content` */
    IR_STORAGE_BOX,         /* every box of `content` */
    IR_STORAGE_EXISTENTIAL, /* every `any P` that holds a `content` */
    IR_STORAGE_FIELD,       /* property `part` of every instance of the class `owner` */
    IR_STORAGE_CAPTURE,     /* capture `part` of every closure of the family `owner` */
    IR_STORAGE_GLOBAL,      /* the global named `owner` */
} ir_storage_kind;

typedef struct ir_storage {
    ir_storage_kind kind;
    uint32_t part;
    const void *owner;
    const ir_type *content;
} ir_storage;

/* The storage with floats that a value can reach. */
typedef struct ir_reach {
    const ir_storage *arrays; /* part of its value, since arrays have value semantics */
    const ir_storage *shared; /* behind references, or in @noDerivative parts */
    const ir_type *const *classes;
    uint32_t array_count, shared_count, class_count;
    bool has_closures, has_existentials;
    bool has_unknown; /* an existential, a pointer or an undeclared type, which may hide anything */
} ir_reach;

const ir_reach *ir_reach_of(ir_autodiff *d, const ir_type *type);

/* Whether this is one of the model's types that share elements of their generic arguments, though
 * no part says so: pointers, spans and managed buffers. */
bool ir_type_points_into_storage(const ir_type *type);

/* Whether the value itself, arrays included, has any floats. */
bool ir_type_has_floats(ir_autodiff *d, const ir_type *type);

#endif
