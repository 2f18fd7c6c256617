/* Code that converts between a tangent as one value, and as leaves and cells. */
#include "autodiff/analysis/pairing.h"
#include "autodiff/codegen/build_helpers.h"

enum { FIRST_CELL, ELEMENT_COUNT, ELEMENT_LOCATIONS }; /* the parts of an array's location */

static ir_value **new_values(ir_autodiff *d, uint32_t count)
{
    return IR_NEW(&d->arena, ir_value *, count);
}

static ir_value *begin_array(ir_autodiff *d, ir_builder *b, const ir_type *type, ir_value *count)
{
    ir_value *slot = ir_build_alloc_stack(b, type);

    ir_build_store(
        b, ir_emit_call(d, b, IR_MODEL_ARRAY_NEW, ir_type_array_element(type), IR_VALUES(count)),
        slot);
    return slot;
}

static ir_value *end_array(ir_builder *b, ir_value *slot)
{
    ir_value *array = ir_build_take(b, slot);

    ir_build_unary(b, IR_OP_DEALLOC_STACK, slot);
    return array;
}

/* An element, copied out and borrowed. Both are NULL if there is no array. */
typedef struct element {
    ir_value *owned, *borrowed;
} element;

static element begin_element(ir_autodiff *d, ir_builder *b, ir_value *array, ir_value *index)
{
    ir_value *owned = array == NULL ? NULL : ir_emit_read(d, b, IR_MODEL_ARRAY_READ, array, index);

    return (element){owned, owned == NULL ? NULL : ir_build_borrow(b, owned)};
}

static void end_element(ir_builder *b, element e)
{
    if (e.owned != NULL) {
        ir_build_end_borrow(b, e.borrowed);
        ir_build_destroy(b, e.owned);
    }
}

/* Merges .some(payload) from the builder's block with .none from `none`. */
static ir_value *merge_optional(ir_builder *b, const ir_type *type, ir_value *payload,
                                ir_block *none)
{
    ir_block *join = ir_func_add_block(b->func, none);

    ir_build_br(b, join, IR_VALUES(ir_emit_optional(b, type, payload)));
    b->block = none;
    ir_build_br(b, join, IR_VALUES(ir_emit_optional(b, type, NULL)));
    b->block = join;
    return ir_build_argument(join, type);
}

static ir_value *locate_array(ir_autodiff *d, ir_builder *b, const ir_pairing *pairing,
                              ir_value *array, ir_value *scope)
{
    const ir_pairing *child = pairing->children[0];
    ir_value *storage = ir_emit_call(d, b, IR_MODEL_ARRAY_STORAGE, child->primal, IR_VALUES(array));
    ir_value *parts[3] = {
        ir_emit_cells_of(d, b, scope, storage, 0, ir_floats_of(d, child->primal)->count)};

    ir_build_destroy(b, storage);
    parts[ELEMENT_COUNT] =
        ir_emit_call(d, b, IR_MODEL_ARRAY_COUNT, child->primal, IR_VALUES(array));
    if (child->location != NULL) {
        ir_value *slot =
            begin_array(d, b, pairing->location->elements[ELEMENT_LOCATIONS], parts[ELEMENT_COUNT]);
        ir_counted_loop loop = ir_emit_loop(d, b, parts[ELEMENT_COUNT]);
        element e = begin_element(d, b, array, loop.index);

        ir_emit_append(d, b, IR_MODEL_ARRAY_APPEND, slot,
                       ir_emit_locate(d, b, child, e.borrowed, scope));
        end_element(b, e);
        ir_emit_loop_end(d, b, loop);
        parts[ELEMENT_LOCATIONS] = end_array(b, slot);
    }
    return ir_build_tuple(b, (ir_values){parts, pairing->location->count});
}

/* Of a borrowed dictionary, or of its location. */
static ir_value *copy_keys(ir_builder *b, ir_value *dictionary)
{
    return ir_build_copy(b, ir_build_extract(b, dictionary, IR_DICTIONARY_KEYS));
}

ir_value *ir_emit_locate(ir_autodiff *d, ir_builder *b, const ir_pairing *pairing, ir_value *value,
                         ir_value *scope)
{
    if (pairing->location == NULL)
        return ir_build_tuple(b, IR_NO_VALUES);
    if (pairing->kind == IR_PAIR_WRAPPER)
        return ir_emit_locate(d, b, pairing->children[0], value, scope);
    if (pairing->kind == IR_PAIR_CLASS)
        return pairing->child_count == 0
                   ? ir_emit_index(d, b, 0)
                   : ir_emit_cells_of(d, b, scope, value,
                                      *ir_region_of(d, pairing->storage[0])->object_size, 0);
    if (pairing->kind == IR_PAIR_ARRAY)
        return locate_array(d, b, pairing, value, scope);
    if (pairing->kind == IR_PAIR_DICTIONARY) {
        ir_value *values = locate_array(d, b, pairing->children[0],
                                        ir_build_extract(b, value, IR_DICTIONARY_VALUES), scope);

        return ir_build_tuple(b, IR_VALUES(copy_keys(b, value), values));
    }
    if (pairing->kind == IR_PAIR_OPTIONAL) {
        ir_block *some, *none;

        ir_emit_switch_optional(b, value, &some, &none);
        b->block = some;
        return merge_optional(b, pairing->location,
                              ir_emit_locate(d, b, pairing->children[0], some->arguments[0], scope),
                              none);
    }
    ir_value **parts = new_values(d, pairing->child_count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < pairing->child_count; i++) {
        if (pairing->children[i]->location != NULL)
            parts[count++] =
                ir_emit_locate(d, b, pairing->children[i],
                               ir_build_extract(b, value, pairing->primal_parts[i]), scope);
    }
    return ir_emit_join(b, (ir_values){parts, count});
}

/* The location of child `index` of a struct. */
static ir_value *child_location(ir_builder *b, const ir_pairing *pairing, uint32_t index,
                                ir_value *location)
{
    const ir_type *type = pairing->children[index]->location;
    uint32_t part = 0;

    if (type == NULL || type == pairing->location)
        return type == NULL ? NULL : location;
    for (uint32_t i = 0; i < index; i++)
        part += pairing->children[i]->location != NULL;
    return ir_build_extract(b, location, part);
}

static uint32_t first_leaf(ir_conversion *c, const ir_pairing *pairing, uint32_t child)
{
    return ir_floats_of(c->d, pairing->primal)->offsets[pairing->primal_parts[child]];
}

static ir_value *or_zero(ir_builder *b, ir_value *leaf, const ir_type *type)
{
    return leaf != NULL ? leaf : ir_build_float(b, type, 0);
}

static ir_value **load_leaves(ir_conversion *c, const ir_floats *shape, ir_value *first_cell)
{
    ir_value **leaves = new_values(c->d, shape->count);

    for (uint32_t i = 0; i < shape->count; i++)
        leaves[i] = ir_emit_cell_load(c->d, c->b, c->cells,
                                      ir_emit_offset(c->d, c->b, first_cell, i), shape->leaves[i]);
    return leaves;
}

static void unpack_into_cells(ir_conversion *c, const ir_pairing *pairing, ir_value *tangent,
                              ir_value *first_cell, ir_value *location)
{
    const ir_floats *shape = ir_floats_of(c->d, pairing->primal);
    ir_value **leaves = new_values(c->d, shape->count);

    ir_emit_unpack(c, pairing, tangent, leaves, location);
    ir_value **before = load_leaves(c, shape, first_cell);
    for (uint32_t i = 0; i < shape->count; i++) {
        if (leaves[i] != NULL)
            ir_emit_cell_store(c->d, c->b, c->cells, ir_emit_offset(c->d, c->b, first_cell, i),
                               ir_emit_arithmetic(c->b, "fadd", IR_VALUES(before[i], leaves[i])));
    }
}

static ir_value *property_cell(ir_conversion *c, const ir_pairing *pairing, uint32_t child,
                               ir_value *location)
{
    return ir_emit_offset(c->d, c->b, location,
                          ir_region_of(c->d, pairing->storage[child])->offset);
}

/* An object that is passed twice has one adjoint, which must be given out only once. */
static ir_value *pack_property(ir_conversion *c, const ir_pairing *pairing, uint32_t child,
                               ir_value *location)
{
    const ir_floats *shape = ir_floats_of(c->d, pairing->children[child]->primal);
    ir_value *cell = property_cell(c, pairing, child, location);
    ir_value **leaves = load_leaves(c, shape, cell);

    for (uint32_t i = 0; c->is_reverse && i < shape->count; i++)
        ir_emit_cell_store(c->d, c->b, c->cells, ir_emit_offset(c->d, c->b, cell, i),
                           ir_build_float(c->b, c->d->cell_type, 0));
    return ir_emit_pack(c, pairing->children[child], leaves, NULL);
}

/* A loop over the elements of an array, with the first cell and the location of each. */
typedef struct element_loop {
    ir_counted_loop loop;
    const ir_floats *shape;
    ir_value *cell;
    element location;
} element_loop;

static element_loop begin_elements(ir_conversion *c, const ir_pairing *child, ir_value *location,
                                   ir_value *count)
{
    ir_value *first_cell = ir_build_extract(c->b, location, FIRST_CELL);
    ir_value *locations =
        child->location == NULL ? NULL : ir_build_extract(c->b, location, ELEMENT_LOCATIONS);
    element_loop each = {.loop = ir_emit_loop(c->d, c->b, count),
                         .shape = ir_floats_of(c->d, child->primal)};

    each.cell = ir_emit_stride(c->d, c->b, first_cell, each.loop.index, each.shape->count);

    each.location = begin_element(c->d, c->b, locations, each.loop.index);
    return each;
}

static void end_elements(ir_conversion *c, element_loop each)
{
    end_element(c->b, each.location);
    ir_emit_loop_end(c->d, c->b, each.loop);
}

static ir_value *pack_array(ir_conversion *c, const ir_pairing *pairing, ir_value *location)
{
    ir_value *count = ir_build_extract(c->b, location, ELEMENT_COUNT);
    ir_value *slot = begin_array(c->d, c->b, pairing->tangent, count);
    element_loop each = begin_elements(c, pairing->children[0], location, count);

    ir_value **leaves = load_leaves(c, each.shape, each.cell);
    ir_emit_append(c->d, c->b, IR_MODEL_ARRAY_APPEND, slot,
                   ir_emit_pack(c, pairing->children[0], leaves, each.location.borrowed));
    end_elements(c, each);
    return end_array(c->b, slot);
}

ir_value *ir_emit_pack(ir_conversion *c, const ir_pairing *pairing, ir_value *const *leaves,
                       ir_value *location)
{
    const ir_floats *shape = ir_floats_of(c->d, pairing->primal);
    ir_value **parts =
        new_values(c->d, pairing->kind == IR_PAIR_FLAT ? shape->count : pairing->child_count);
    ir_block *some, *none;

    switch (pairing->kind) {
    case IR_PAIR_FLOAT:
        return or_zero(c->b, leaves[0], pairing->tangent);
    case IR_PAIR_FLAT:
        for (uint32_t i = 0; i < shape->count; i++)
            parts[i] = or_zero(c->b, leaves[i], shape->leaves[i]);
        return ir_emit_join(c->b, (ir_values){parts, shape->count});
    case IR_PAIR_OPAQUE:
    case IR_PAIR_WRAPPED:
        return ir_emit_pack(c, pairing->children[0], leaves + first_leaf(c, pairing, 0), location);
    case IR_PAIR_ARRAY:
        return pack_array(c, pairing, location);
    case IR_PAIR_DICTIONARY:
        parts[0] = pack_array(c, pairing->children[0],
                              ir_build_extract(c->b, location, IR_DICTIONARY_VALUES));
        return ir_build_aggregate(c->b, pairing->tangent,
                                  IR_VALUES(copy_keys(c->b, location), parts[0]));
    case IR_PAIR_OPTIONAL:
        ir_emit_switch_optional(c->b, location, &some, &none);
        c->b->block = some;
        return merge_optional(c->b, pairing->tangent,
                              ir_emit_pack(c, pairing->children[0], leaves, some->arguments[0]),
                              none);
    case IR_PAIR_CLASS:
        for (uint32_t i = 0; i < pairing->child_count; i++)
            parts[i] = pack_property(c, pairing, i, location);
        break;
    case IR_PAIR_WRAPPER:
        parts[0] = ir_emit_pack(c, pairing->children[0], leaves, location);
        break;
    case IR_PAIR_STRUCT:
        for (uint32_t i = 0; i < pairing->child_count; i++)
            parts[i] = ir_emit_pack(c, pairing->children[i], leaves + first_leaf(c, pairing, i),
                                    child_location(c->b, pairing, i, location));
        break;
    }
    return ir_build_aggregate(c->b, pairing->tangent, (ir_values){parts, pairing->child_count});
}

static void unpack_array(ir_conversion *c, const ir_pairing *pairing, ir_value *tangent,
                         ir_value *location)
{
    ir_autodiff *d = c->d;
    ir_builder *b = c->b;
    ir_value *count =
        ir_emit_call(d, b, IR_MODEL_ARRAY_COUNT, pairing->children[0]->tangent, IR_VALUES(tangent));
    ir_value *is_filled =
        ir_build_builtin(b, "cmp_ne_Int64", IR_VALUES(count, ir_emit_index(d, b, 0)), d->flag_type);
    ir_value *differs = ir_build_builtin(
        b, "cmp_ne_Int64", IR_VALUES(count, ir_build_extract(b, location, ELEMENT_COUNT)),
        d->flag_type);

    ir_build_trap_if(b, ir_emit_arithmetic(b, "and", IR_VALUES(is_filled, differs)),
                     "a tangent and its array differ in length");
    element_loop each = begin_elements(c, pairing->children[0], location, count);
    element e = begin_element(d, b, tangent, each.loop.index);
    unpack_into_cells(c, pairing->children[0], e.borrowed, each.cell, each.location.borrowed);
    end_element(b, e);
    end_elements(c, each);
}

static void unpack_dictionary(ir_conversion *c, const ir_pairing *pairing, ir_value *tangent,
                              ir_value *location)
{
    ir_builder *b = c->b;
    ir_func *align = ir_link(c->d->linker, ir_model_symbol(c->d->module, IR_MODEL_DICTIONARY_ALIGN),
                             (ir_type_list){pairing->tangent->elements, 2}, IR_NO_SPAN);
    ir_value *keys = ir_build_extract(b, location, IR_DICTIONARY_KEYS);
    ir_value *values = ir_build_apply(b, ir_build_function_ref(b, align), IR_VALUES(tangent, keys));
    element aligned = {values, ir_build_borrow(b, values)};

    unpack_array(c, pairing->children[0], aligned.borrowed,
                 ir_build_extract(b, location, IR_DICTIONARY_VALUES));
    end_element(b, aligned);
}

static void pass_leaves(ir_conversion *c, const ir_floats *shape, ir_value *const *leaves,
                        ir_block *from, ir_block *join)
{
    ir_value **passed = new_values(c->d, shape->count);

    c->b->block = from;
    for (uint32_t i = 0; i < shape->count; i++)
        passed[i] = or_zero(c->b, leaves == NULL ? NULL : leaves[i], shape->leaves[i]);
    ir_build_br(c->b, join, (ir_values){passed, shape->count});
}

static void unpack_optional(ir_conversion *c, const ir_pairing *pairing, ir_value *tangent,
                            ir_value **leaves, ir_value *location)
{
    const ir_floats *shape = ir_floats_of(c->d, pairing->primal);
    ir_block *has_value, *is_nil, *has_tangent, *is_zero;

    ir_emit_switch_optional(c->b, location, &has_value, &is_nil);
    c->b->block = has_value;
    ir_emit_switch_optional(c->b, tangent, &has_tangent, &is_zero);
    c->b->block = has_tangent;
    ir_emit_unpack(c, pairing->children[0], has_tangent->arguments[0], leaves,
                   has_value->arguments[0]);

    ir_block *join = ir_func_add_block(c->b->func, is_nil);
    pass_leaves(c, shape, leaves, c->b->block, join);
    pass_leaves(c, shape, NULL, is_zero, join);
    pass_leaves(c, shape, NULL, is_nil, join);
    c->b->block = join;
    for (uint32_t i = 0; i < shape->count; i++)
        leaves[i] = ir_build_argument(join, shape->leaves[i]);
}

void ir_emit_unpack(ir_conversion *c, const ir_pairing *pairing, ir_value *tangent,
                    ir_value **leaves, ir_value *location)
{
    uint32_t count = ir_floats_of(c->d, pairing->primal)->count;

    switch (pairing->kind) {
    case IR_PAIR_FLOAT:
    case IR_PAIR_FLAT:
        for (uint32_t i = 0; i < count; i++)
            leaves[i] = count == 1 ? tangent : ir_build_extract(c->b, tangent, i);
        break;
    case IR_PAIR_OPAQUE:
    case IR_PAIR_WRAPPED:
        ir_emit_unpack(c, pairing->children[0], tangent, leaves + first_leaf(c, pairing, 0),
                       location);
        break;
    case IR_PAIR_ARRAY:
        unpack_array(c, pairing, tangent, location);
        break;
    case IR_PAIR_DICTIONARY:
        unpack_dictionary(c, pairing, tangent, location);
        break;
    case IR_PAIR_OPTIONAL:
        unpack_optional(c, pairing, tangent, leaves, location);
        break;
    case IR_PAIR_CLASS:
        for (uint32_t i = 0; i < pairing->child_count; i++) {
            ir_value *part = ir_build_extract(c->b, tangent, i);
            unpack_into_cells(c, pairing->children[i], part, property_cell(c, pairing, i, location),
                              NULL);
        }
        break;
    case IR_PAIR_WRAPPER:
        ir_emit_unpack(c, pairing->children[0], ir_build_extract(c->b, tangent, 0), leaves,
                       location);
        break;
    case IR_PAIR_STRUCT:
        for (uint32_t i = 0; i < pairing->child_count; i++) {
            ir_value *part = ir_build_extract(c->b, tangent, i);
            ir_emit_unpack(c, pairing->children[i], part, leaves + first_leaf(c, pairing, i),
                           child_location(c->b, pairing, i, location));
        }
        break;
    }
}
