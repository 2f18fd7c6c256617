/* How the floats of a value correspond to the parts of its tangent, and code to convert them.
 *
 * Inside a derivative a tangent is a value's leaves and the cells of its arrays. At a function's
 * boundary it is one value, of Swift's tangent type or else a flat tuple of the leaves. */
#ifndef IR_AUTODIFF_ANALYSIS_PAIRING_H
#define IR_AUTODIFF_ANALYSIS_PAIRING_H

#include "autodiff/analysis/region.h"

typedef enum ir_pairing_kind {
    IR_PAIR_FLOAT,
    IR_PAIR_FLAT,    /* a tuple of all the leaves, or the only one */
    IR_PAIR_STRUCT,  /* a child for each part of the tangent */
    IR_PAIR_CLASS,   /* the same, for properties that are in cells */
    IR_PAIR_WRAPPER, /* a struct around the one child: DifferentiableView, Optional.TangentVector */
    IR_PAIR_WRAPPED, /* a property wrapper, whose tangent is that of its wrappedValue */
    IR_PAIR_OPAQUE,  /* the leaves carry those of the one child; see prepare/opaque_tangent.h */
    IR_PAIR_OPTIONAL, /* nil is zero */
    IR_PAIR_ARRAY,    /* empty is zero */
    /* The child is the array of values. A missing key is zero. */
    IR_PAIR_DICTIONARY,
} ir_pairing_kind;

/* The parts of a dictionary, and of its location. */
enum { IR_DICTIONARY_KEYS, IR_DICTIONARY_VALUES, IR_DICTIONARY_PARTS };

typedef struct ir_pairing {
    ir_pairing_kind kind;
    const ir_type *primal, *tangent;
    /* What the forward pass must note about a value for its tangent to be converted: which
     * optionals are nil, and the lengths and cells of arrays. NULL if nothing. */
    const ir_type *location;
    const struct ir_pairing **children;
    uint32_t child_count;
    uint32_t *primal_parts;    /* of each child of a struct */
    const ir_storage *storage; /* that holds part of the tangent */
    uint32_t storage_count;
    bool has_classes, has_opaque;
    bool is_complete; /* every float of the value has a place in the tangent */
} ir_pairing;

/* NULL if the tangent does not mirror the value. */
const ir_pairing *ir_pair(ir_autodiff *d, const ir_type *primal, const ir_type *tangent);

/* With Swift's tangent, for a witness or a custom derivative. It may have opaque parts, which must
 * be claimed before it is used. */
const ir_pairing *ir_pair_at_boundary(ir_autodiff *d, const ir_type *primal,
                                      ir_derivative_kind kind);
void ir_pairing_claim(ir_autodiff *d, const ir_pairing *pairing, ir_derivative_kind kind);

/* For calls between our own derivatives: Swift's tangent if that is just the leaves, else flat. */
const ir_pairing *ir_pair_leaves(ir_autodiff *d, const ir_type *primal);

/* The location of a borrowed value; owned. */
ir_value *ir_emit_locate(ir_autodiff *d, ir_builder *b, const ir_pairing *pairing, ir_value *value,
                         ir_value *scope);

typedef struct ir_conversion {
    ir_autodiff *d;
    ir_builder *b;
    ir_value *cells;
    bool is_reverse;
} ir_conversion;

/* An owned tangent. A NULL leaf is zero. `location` is borrowed. */
ir_value *ir_emit_pack(ir_conversion *c, const ir_pairing *pairing, ir_value *const *leaves,
                       ir_value *location);

/* Sets the leaves that a borrowed tangent has, and adds the rest of it into the cells. */
void ir_emit_unpack(ir_conversion *c, const ir_pairing *pairing, ir_value *tangent,
                    ir_value **leaves, ir_value *location);

#endif
