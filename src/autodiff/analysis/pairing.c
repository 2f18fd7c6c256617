/* Matching the parts of a type with those of its tangent. */
#include "autodiff/analysis/pairing.h"

#include "autodiff/prepare/opaque_tangent.h"

/* Also the end of a type that holds an array of itself, whose location would be infinite. */
enum { MAX_DEPTH = 32 };

static const ir_pairing *pair_at(ir_autodiff *d, const ir_type *primal, const ir_type *tangent,
                                 unsigned depth);

static ir_pairing *new_pairing(ir_autodiff *d, ir_pairing_kind kind, const ir_type *primal,
                               const ir_type *tangent, uint32_t child_count)
{
    ir_pairing *pairing = IR_NEW(&d->arena, ir_pairing, 1);

    *pairing = (ir_pairing){
        .kind = kind,
        .primal = primal,
        .tangent = tangent,
        .children = IR_NEW(&d->arena, const ir_pairing *, child_count),
        .child_count = child_count,
        .primal_parts = IR_NEW(&d->arena, uint32_t, child_count),
        .is_complete = true,
    };
    return pairing;
}

static void add_storage(ir_autodiff *d, ir_pairing *pairing, const ir_storage *more, uint32_t count)
{
    ir_storage *all = IR_NEW(&d->arena, ir_storage, pairing->storage_count + count);

    for (uint32_t i = 0; i < pairing->storage_count + count; i++)
        all[i] =
            i < pairing->storage_count ? pairing->storage[i] : more[i - pairing->storage_count];
    pairing->storage = all;
    pairing->storage_count += count;
}

static void add_child(ir_autodiff *d, ir_pairing *pairing, uint32_t index, const ir_pairing *child)
{
    pairing->children[index] = child;
    pairing->is_complete &= child->is_complete;
    pairing->has_classes |= child->has_classes;
    pairing->has_opaque |= child->has_opaque;
    if (child->storage_count > 0)
        add_storage(d, pairing, child->storage, child->storage_count);
}

static const ir_pairing *pair_container(ir_autodiff *d, ir_pairing_kind kind, const ir_type *primal,
                                        const ir_type *tangent, const ir_pairing *child)
{
    if (child == NULL)
        return NULL;
    ir_pairing *pairing = new_pairing(d, kind, primal, tangent, 1);
    const ir_type *inner = child->location;
    add_child(d, pairing, 0, child);
    if (kind == IR_PAIR_WRAPPER) {
        pairing->location = inner;
    } else if (kind == IR_PAIR_OPTIONAL) {
        pairing->location = ir_type_optional(
            d->module, inner != NULL ? inner : ir_type_tuple(d->module, (ir_type_list){0}));
    } else {
        add_storage(d, pairing, &(ir_storage){.kind = IR_STORAGE_TAIL, .content = child->primal},
                    1);
        /* The first cell, the count, and the locations of the elements if they have any. */
        const ir_type *parts[] = {
            d->index_type, d->index_type,
            inner == NULL ? NULL
                          : ir_type_named(d->module, NULL, "Array", (ir_type_list){&inner, 1})};
        pairing->location = ir_type_tuple(d->module, (ir_type_list){parts, inner == NULL ? 2 : 3});
    }
    return pairing;
}

static const ir_pairing *pair_wrapped(ir_autodiff *d, const ir_type *wrapper, uint32_t part,
                                      const ir_pairing *child)
{
    ir_pairing *pairing = new_pairing(d, IR_PAIR_WRAPPED, wrapper, child->tangent, 1);

    add_child(d, pairing, 0, child);
    pairing->primal_parts[0] = part;
    pairing->location = child->location;
    return pairing;
}

static ir_pairing *pair_struct(ir_autodiff *d, const ir_type *primal, const ir_type *tangent,
                               unsigned depth)
{
    const ir_layout *values = ir_type_layout(d->module, primal);
    const ir_layout *tangents = ir_type_layout(d->module, tangent);
    ir_pairing *pairing = new_pairing(d, IR_PAIR_STRUCT, primal, tangent, tangents->count);
    const ir_type **locations = IR_NEW(&d->arena, const ir_type *, tangents->count);
    uint32_t location_count = 0;

    for (uint32_t i = 0; i < tangents->count; i++) {
        ir_primal_property property =
            ir_primal_property_of(d->module, primal, tangents->parts[i].name);

        if (property.type == NULL || values->parts[property.part].is_no_derivative)
            return NULL;
        const ir_pairing *child = pair_at(d, property.type, tangents->parts[i].type, depth + 1);
        if (child == NULL)
            return NULL;
        if (property.is_wrapped)
            child =
                pair_wrapped(d, values->parts[property.part].type, property.wrapped_part, child);
        pairing->primal_parts[i] = property.part;
        add_child(d, pairing, i, child);
        if (child->location != NULL)
            locations[location_count++] = child->location;
    }
    for (uint32_t i = 0; i < values->count; i++) {
        if (!values->parts[i].is_no_derivative && ir_type_has_floats(d, values->parts[i].type))
            pairing->is_complete &=
                ir_layout_find(tangents, values->parts[i].name) < tangents->count;
    }
    pairing->location = location_count <= 1
                            ? (location_count == 0 ? NULL : locations[0])
                            : ir_type_tuple(d->module, (ir_type_list){locations, location_count});
    return pairing;
}

/* An object's arrays cannot be given buffers of their own without changing it, so it has none. */
static const ir_pairing *pair_class(ir_autodiff *d, const ir_type *primal, const ir_type *tangent,
                                    unsigned depth)
{
    ir_pairing *pairing = pair_struct(d, primal, tangent, depth);

    if (pairing == NULL || pairing->location != NULL)
        return NULL;
    pairing->kind = IR_PAIR_CLASS;
    pairing->location = d->index_type;
    pairing->has_classes = true;
    for (uint32_t i = 0; i < pairing->child_count; i++)
        add_storage(d, pairing,
                    &(ir_storage){IR_STORAGE_FIELD, pairing->primal_parts[i], primal,
                                  pairing->children[i]->primal},
                    1);
    return pairing;
}

/* That of format 1 has other parts. */
static bool is_dictionary(ir_autodiff *d, const ir_type *type)
{
    const ir_layout *layout = ir_type_layout(d->module, type);

    return layout->is_from_prelude && strcmp(layout->owner, "Dictionary") == 0 &&
           layout->count == IR_DICTIONARY_PARTS &&
           strcmp(layout->parts[IR_DICTIONARY_KEYS].name, "_table") == 0;
}

/* Swift's library gives a dictionary no tangent. Packages make it one with the same keys. */
static const ir_pairing *pair_dictionary(ir_autodiff *d, const ir_type *primal,
                                         const ir_type *tangent, unsigned depth)
{
    const ir_part *own = ir_type_layout(d->module, primal)->parts;
    const ir_part *other = ir_type_layout(d->module, tangent)->parts;
    const ir_pairing *values =
        pair_at(d, own[IR_DICTIONARY_VALUES].type, other[IR_DICTIONARY_VALUES].type, depth + 1);

    if (values == NULL || own[IR_DICTIONARY_KEYS].type != other[IR_DICTIONARY_KEYS].type)
        return NULL;
    ir_pairing *pairing = new_pairing(d, IR_PAIR_DICTIONARY, primal, tangent, 1);
    const ir_type *parts[] = {own[IR_DICTIONARY_KEYS].type, values->location};

    add_child(d, pairing, 0, values);
    pairing->location = ir_type_tuple(d->module, (ir_type_list){parts, IR_DICTIONARY_PARTS});
    return pairing;
}

/* The first leaves of a struct stand for those of its tangent, if they are enough and alike. */
static const ir_pairing *pair_opaque(ir_autodiff *d, const ir_type *primal, const ir_type *tangent,
                                     unsigned depth)
{
    const ir_floats *room = ir_floats_of(d, primal), *carried = ir_floats_of(d, tangent);
    const ir_pairing *child = primal == tangent ? NULL : pair_at(d, tangent, tangent, depth + 1);

    if (child == NULL || child->location != NULL || carried->count == 0 ||
        carried->count > room->count ||
        memcmp((const void *)room->leaves, (const void *)carried->leaves,
               carried->count * sizeof(void *)) != 0)
        return NULL;
    ir_pairing *pairing = new_pairing(d, IR_PAIR_OPAQUE, primal, tangent, 1);

    add_child(d, pairing, 0, child);
    pairing->has_opaque = true;
    return pairing;
}

static const ir_pairing *pair_at(ir_autodiff *d, const ir_type *primal, const ir_type *tangent,
                                 unsigned depth)
{
    const ir_type *element = ir_type_array_element(primal),
                  *payload = ir_type_optional_payload(primal);
    const ir_layout *tangents = ir_type_layout(d->module, tangent);

    if (tangent == NULL || depth > MAX_DEPTH)
        return NULL;
    if (ir_type_is_float(primal))
        return primal == tangent ? new_pairing(d, IR_PAIR_FLOAT, primal, tangent, 0) : NULL;
    if (element != NULL && ir_type_array_element(tangent) != NULL)
        return pair_container(d, IR_PAIR_ARRAY, primal, tangent,
                              pair_at(d, element, ir_type_array_element(tangent), depth + 1));
    if (payload != NULL && ir_type_optional_payload(tangent) != NULL)
        return pair_container(d, IR_PAIR_OPTIONAL, primal, tangent,
                              pair_at(d, payload, ir_type_optional_payload(tangent), depth + 1));
    if (tangents->kind != IR_LAYOUT_STRUCT)
        return NULL;
    if (element != NULL || payload != NULL)
        return tangents->count != 1
                   ? NULL
                   : pair_container(d, IR_PAIR_WRAPPER, primal, tangent,
                                    pair_at(d, primal, tangents->parts[0].type, depth + 1));
    if (ir_type_layout(d->module, primal)->kind == IR_LAYOUT_CLASS)
        return pair_class(d, primal, tangent, depth);
    if (ir_type_layout(d->module, primal)->kind != IR_LAYOUT_STRUCT)
        return NULL;
    if (is_dictionary(d, primal) && is_dictionary(d, tangent))
        return pair_dictionary(d, primal, tangent, depth);
    const ir_pairing *mirror = pair_struct(d, primal, tangent, depth);

    return mirror != NULL ? mirror : pair_opaque(d, primal, tangent, depth);
}

const ir_pairing *ir_pair(ir_autodiff *d, const ir_type *primal, const ir_type *tangent)
{
    const ir_pairing *pairing = pair_at(d, primal, tangent, 0);

    return pairing == NULL || pairing->has_opaque ? NULL : pairing;
}

static bool can_be_claimed(ir_autodiff *d, const ir_pairing *pairing, ir_derivative_kind kind)
{
    bool can = pairing->kind != IR_PAIR_OPAQUE || ir_opaque_is_possible(d, pairing->primal, kind);

    for (uint32_t i = 0; can && pairing->has_opaque && i < pairing->child_count; i++)
        can = can_be_claimed(d, pairing->children[i], kind);
    return can;
}

const ir_pairing *ir_pair_at_boundary(ir_autodiff *d, const ir_type *primal,
                                      ir_derivative_kind kind)
{
    const ir_pairing *pairing = pair_at(d, primal, ir_tangent_type(d->module, primal), 0);

    return pairing != NULL && can_be_claimed(d, pairing, kind) ? pairing : NULL;
}

void ir_pairing_claim(ir_autodiff *d, const ir_pairing *pairing, ir_derivative_kind kind)
{
    if (pairing->kind == IR_PAIR_OPAQUE)
        ir_opaque_claim(d, pairing->primal, kind);
    for (uint32_t i = 0; pairing->has_opaque && i < pairing->child_count; i++)
        ir_pairing_claim(d, pairing->children[i], kind);
}

const ir_pairing *ir_pair_leaves(ir_autodiff *d, const ir_type *primal)
{
    const ir_floats *shape = ir_floats_of(d, primal);
    const ir_pairing *swift = ir_pair(d, primal, ir_tangent_type(d->module, primal));

    if (swift != NULL && swift->is_complete && swift->location == NULL)
        return swift;
    const ir_type *flat =
        shape->count == 1 ? shape->leaves[0]
                          : ir_type_tuple(d->module, (ir_type_list){shape->leaves, shape->count});
    return new_pairing(d, IR_PAIR_FLAT, primal, flat, 0);
}
