/* Deep copies of values, each made by a function that is generated for its type. */
#include "autodiff/prepare/deep_copy.h"

#include "autodiff/analysis/shape.h"
#include "autodiff/codegen/build_helpers.h"
#include "autodiff/prepare/sharing.h"

bool ir_existential_is_copied(ir_autodiff *d, const ir_type *type, ir_type_list *held)
{
    return type->kind == IR_TYPE_EXISTENTIAL &&
           ir_type_is_address_only(d->module, NULL, type) == IR_YES &&
           ir_link_held_types(d->linker, type, held);
}

/* The box of an indirect case never changes, so what it holds is part of the enum's value. */
static bool search_floats(ir_autodiff *d, const ir_type *root)
{
    IR_VEC(const ir_type *) pending = {0};
    ir_map seen = {0};
    bool is_found = false;

    IR_VEC_PUSH(&pending, root);
    while (!is_found && pending.count > 0 && seen.count < IR_MAX_LEAVES) {
        const ir_type *type = IR_VEC_POP(&pending);

        if (type == NULL || (*ir_map_slot(&seen, ir_map_key(type)))++ > 0)
            continue;
        const ir_layout *layout = ir_type_layout(d->module, type);
        ir_type_list held;

        is_found = ir_type_has_floats(d, type);
        if (ir_existential_is_copied(d, type, &held))
            for (uint32_t i = 0; i < held.count; i++)
                IR_VEC_PUSH(&pending, held.items[i]);
        IR_VEC_PUSH(&pending, ir_type_box_content(type));
        IR_VEC_PUSH(&pending, ir_type_array_element(type));
        for (uint32_t i = 0; layout->kind != IR_LAYOUT_CLASS && i < layout->count; i++) {
            if (!layout->parts[i].is_no_derivative)
                IR_VEC_PUSH(&pending, layout->parts[i].type);
        }
    }
    IR_VEC_FREE(&pending);
    ir_map_free(&seen);
    return is_found;
}

static bool holds_floats(ir_autodiff *d, const ir_type *type)
{
    type = ir_type_object(type);
    if (!ir_map_has(&d->with_floats, ir_map_key(type)))
        ir_map_put(&d->with_floats, ir_map_key(type), search_floats(d, type));
    return ir_map_get(&d->with_floats, ir_map_key(type), 0) != 0;
}

bool ir_copy_is_needed(ir_autodiff *d, const ir_type *type, ir_copy_kind kind)
{
    return kind == IR_COPY_CONSTANT ? holds_floats(d, type) : ir_reach_of(d, type)->array_count > 0;
}

static ir_value *copy_array(ir_autodiff *d, ir_builder *b, ir_value *array, ir_copy_kind kind)
{
    const ir_type *element_type = ir_type_array_element(array->type);
    ir_value *count = ir_emit_call(d, b, IR_MODEL_ARRAY_COUNT, element_type, IR_VALUES(array));
    ir_value *slot = ir_build_alloc_stack(b, array->type);

    ir_build_store(b, ir_emit_call(d, b, IR_MODEL_ARRAY_NEW, element_type, IR_VALUES(count)), slot);
    ir_counted_loop loop = ir_emit_loop(d, b, count);
    ir_value *element = ir_emit_read(d, b, IR_MODEL_ARRAY_READ, array, loop.index);
    ir_emit_append(d, b, IR_MODEL_ARRAY_APPEND, slot, ir_emit_replace_by_copy(d, b, element, kind));
    ir_emit_loop_end(d, b, loop);
    ir_value *copy = ir_build_take(b, slot);
    ir_build_unary(b, IR_OP_DEALLOC_STACK, slot);
    return copy;
}

static ir_value *copy_enum(ir_autodiff *d, ir_builder *b, ir_value *value, const ir_layout *layout,
                           ir_copy_kind kind)
{
    ir_block **cases = IR_NEW(&d->arena, ir_block *, layout->count);

    for (uint32_t i = 0; i < layout->count; i++)
        cases[i] = ir_func_add_block(b->func, NULL);
    ir_block *join = ir_func_add_block(b->func, NULL);
    ir_build_switch_enum(b, value, cases);
    for (uint32_t i = 0; i < layout->count; i++) {
        b->block = cases[i];
        ir_value *payload = layout->parts[i].type == NULL
                                ? NULL
                                : ir_emit_deep_copy(d, b, cases[i]->arguments[0], kind);
        ir_build_br(b, join, IR_VALUES(ir_build_enum(b, value->type, i, payload)));
    }
    b->block = join;
    return ir_build_argument(join, value->type);
}

static ir_value *copy_box(ir_autodiff *d, ir_builder *b, ir_value *box, ir_copy_kind kind)
{
    ir_field type = {.kind = IR_FIELD_TYPE, .type = box->type};
    ir_value *content =
        ir_emit_replace_by_copy(d, b, ir_build_load(b, ir_build_project_box(b, box)), kind);
    ir_value *copy = ir_build(b, IR_OP_ALLOC_BOX, IR_NO_VALUES, &type, 1)->results;

    ir_build_store(b, content, ir_build_project_box(b, copy));
    return copy;
}

/* Goes on where the existential holds no `type`, and else at `done` with a new box in it. */
static void rebox(ir_autodiff *d, ir_builder *b, ir_value *existential, const ir_type *type,
                  ir_block *done)
{
    ir_value *payload = ir_build_alloc_stack(b, type);
    ir_block *other = ir_linker_try_cast(b, existential, payload, "take_on_success", true);
    ir_value *copy = ir_emit_replace_by_copy(d, b, ir_build_take(b, payload), IR_COPY_CONSTANT);

    ir_build_store(b, copy, ir_linker_box(b, existential, type));
    ir_build_unary(b, IR_OP_DEALLOC_STACK, payload);
    ir_build_br(b, done, IR_NO_VALUES);
    b->block = other;
    ir_build_unary(b, IR_OP_DEALLOC_STACK, payload);
}

static ir_value *copy_existential(ir_autodiff *d, ir_builder *b, ir_value *value, ir_type_list held)
{
    ir_value *slot = ir_build_alloc_stack(b, value->type);
    ir_block *done = ir_func_add_block(b->func, NULL);

    ir_build_store(b, ir_build_copy(b, value), slot);
    for (uint32_t i = 0; i < held.count; i++) {
        if (holds_floats(d, held.items[i]))
            rebox(d, b, slot, held.items[i], done);
    }
    ir_build_br(b, done, IR_NO_VALUES);
    b->block = done;
    ir_value *copy = ir_build_take(b, slot);
    ir_build_unary(b, IR_OP_DEALLOC_STACK, slot);
    return copy;
}

static ir_value *copy_parts(ir_autodiff *d, ir_builder *b, ir_value *value, const ir_layout *layout,
                            ir_copy_kind kind)
{
    ir_value **parts = IR_NEW(&d->arena, ir_value *, layout->count);

    for (uint32_t i = 0; i < layout->count; i++) {
        ir_value *part = ir_build_extract(b, value, i);
        parts[i] = layout->parts[i].is_no_derivative ? ir_build_copy(b, part)
                                                     : ir_emit_deep_copy(d, b, part, kind);
    }
    return ir_build_aggregate(b, value->type, (ir_values){parts, layout->count});
}

static ir_func *declare(ir_autodiff *d, const ir_type *type, const char *suffix)
{
    ir_param param = ir_autodiff_param(d, type, IR_GUARANTEED);
    ir_param result = ir_autodiff_param(d, type, IR_OWNED);
    ir_signature signature = {.params = &param,
                              .param_count = 1,
                              .results = &result,
                              .result_count = 1,
                              .representation = IR_THIN};

    return ir_autodiff_new_function(d, "_copy", suffix, &signature);
}

static ir_func *copier_for(ir_autodiff *d, const ir_type *type, ir_copy_kind kind)
{
    ir_func *copier = ir_map_get_pointer(&d->copiers[kind], type);

    if (copier != NULL)
        return copier;
    copier = declare(d, type, kind == IR_COPY_CONSTANT ? "_constant" : "_unshared");
    ir_map_put_pointer(&d->copiers[kind], type, copier);

    ir_builder b = ir_builder_at_end(ir_build_entry(copier));
    ir_value *value = b.block->arguments[0];
    const ir_layout *layout = ir_type_layout(d->module, type);
    ir_type_list held;
    ir_value *copy = ir_existential_is_copied(d, type, &held) ? copy_existential(d, &b, value, held)
                     : ir_type_array_element(type) != NULL    ? copy_array(d, &b, value, kind)
                     : ir_type_box_content(type) != NULL      ? copy_box(d, &b, value, kind)
                     : layout->kind == IR_LAYOUT_ENUM ? copy_enum(d, &b, value, layout, kind)
                                                      : copy_parts(d, &b, value, layout, kind);
    ir_build_unary(&b, IR_OP_RETURN, copy);
    return copier;
}

ir_value *ir_emit_deep_copy(ir_autodiff *d, ir_builder *b, ir_value *value, ir_copy_kind kind)
{
    if (!ir_copy_is_needed(d, value->type, kind))
        return ir_build_copy(b, value);
    if (ir_type_is_float(value->type))
        return ir_emit_arithmetic(b, "stop_derivative", IR_VALUES(value));
    return ir_build_apply(b, ir_build_function_ref(b, copier_for(d, value->type, kind)),
                          IR_VALUES(value));
}

static bool is_loadable(ir_autodiff *d, const ir_type *type)
{
    return !ir_type_is_address(type) ||
           ir_type_is_address_only(d->module, NULL, ir_type_object(type)) != IR_YES;
}

ir_value *ir_emit_replace_by_copy(ir_autodiff *d, ir_builder *b, ir_value *value, ir_copy_kind kind)
{
    if (!ir_copy_is_needed(d, value->type, kind))
        return value;
    const ir_layout *layout = ir_type_layout(d->module, ir_type_object(value->type));
    if (!is_loadable(d, value->type) &&
        (layout->kind == IR_LAYOUT_STRUCT || layout->kind == IR_LAYOUT_TUPLE)) {
        for (uint32_t i = 0; i < layout->count; i++) {
            if (!layout->parts[i].is_no_derivative)
                ir_emit_replace_by_copy(d, b, ir_build_element_address(b, value, i), kind);
        }
        return value;
    }
    if (ir_type_is_address(value->type)) {
        ir_build_store(b, ir_emit_replace_by_copy(d, b, ir_build_take(b, value), kind), value);
        return value;
    }
    ir_value *copy = ir_emit_deep_copy(d, b, value, kind);
    ir_build_destroy(b, value);
    return copy;
}

/* Passes a value through a call that stays. The simplifier could otherwise do away with a closure
 * or an object in it, and leave no storage to show that a derivative gets through (sharing.h). */
static ir_value *hide(ir_autodiff *d, ir_builder *b, ir_value *value)
{
    ir_func *hider = ir_map_get_pointer(&d->hiders, value->type);

    if (hider == NULL) {
        hider = declare(d, value->type, "_hidden");
        ir_func_add_attribute(hider, "noinline");
        ir_map_put_pointer(&d->hiders, value->type, hider);
        ir_builder body = ir_builder_at_end(ir_build_entry(hider));
        ir_build_unary(&body, IR_OP_RETURN, ir_build_copy(&body, body.block->arguments[0]));
    }
    ir_value *hidden = ir_build_apply(b, ir_build_function_ref(b, hider), IR_VALUES(value));
    ir_build_destroy(b, value);
    return hidden;
}

ir_value *ir_emit_constant(ir_autodiff *d, ir_builder *b, ir_value *value)
{
    value = ir_emit_replace_by_copy(d, b, value, IR_COPY_CONSTANT);
    if (!ir_type_shares(d, value->type) || !is_loadable(d, value->type))
        return value;
    if (!ir_type_is_address(value->type))
        return hide(d, b, value);
    ir_build_store(b, hide(d, b, ir_build_take(b, value)), value);
    return value;
}
