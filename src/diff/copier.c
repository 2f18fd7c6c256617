/* Deep copies of values, each made by a function that is generated for its type. */
#include "diff/copier.h"

#include "diff/idiom.h"
#include "diff/shape.h"

bool ir_copy_is_needed(ir_differ *d, const ir_type *type, ir_copy_kind kind)
{
    return kind == IR_COPY_CONSTANT ? ir_type_has_floats(d, type)
                                    : ir_reach_of(d, type)->array_count > 0;
}

static ir_value *copy_array(ir_differ *d, ir_builder *b, ir_value *array, ir_copy_kind kind)
{
    const ir_type *element_type = ir_type_array_element(array->type);
    ir_value *count = ir_emit_call(d, b, "_array_count", element_type, IR_VALUES(array));
    ir_value *slot = ir_build_alloc_stack(b, array->type);

    ir_build_store(b, ir_emit_call(d, b, "_array_new", element_type, IR_VALUES(count)), slot);
    ir_counted_loop loop = ir_emit_loop(d, b, count);
    ir_value *element = ir_emit_read(d, b, "_array_read", array, loop.index);
    ir_emit_append(d, b, "_array_append", slot, ir_emit_replace_by_copy(d, b, element, kind));
    ir_emit_loop_end(d, b, loop);
    ir_value *copy = ir_build_take(b, slot);
    ir_build_unary(b, IR_OP_DEALLOC_STACK, slot);
    return copy;
}

static ir_value *copy_enum(ir_differ *d, ir_builder *b, ir_value *value, const ir_layout *layout,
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

static ir_value *copy_parts(ir_differ *d, ir_builder *b, ir_value *value, const ir_layout *layout,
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

static ir_func *copier_for(ir_differ *d, const ir_type *type, ir_copy_kind kind)
{
    ir_func *copier = ir_map_get_pointer(&d->copiers[kind], type);

    if (copier != NULL)
        return copier;
    ir_param param = ir_differ_param(d, type, IR_GUARANTEED);
    ir_param result = ir_differ_param(d, type, IR_OWNED);
    ir_signature signature = {.params = &param,
                              .param_count = 1,
                              .results = &result,
                              .result_count = 1,
                              .representation = IR_THIN};
    copier = ir_differ_new_function(
        d, "_copy", kind == IR_COPY_CONSTANT ? "_constant" : "_unshared", &signature);
    ir_map_put_pointer(&d->copiers[kind], type, copier);

    ir_builder b = ir_builder_at_end(ir_build_entry(copier));
    ir_value *value = b.block->arguments[0];
    const ir_layout *layout = ir_type_layout(d->module, type);
    ir_value *copy = ir_type_array_element(type) != NULL ? copy_array(d, &b, value, kind)
                     : layout->kind == IR_LAYOUT_ENUM    ? copy_enum(d, &b, value, layout, kind)
                                                         : copy_parts(d, &b, value, layout, kind);
    ir_build_unary(&b, IR_OP_RETURN, copy);
    return copier;
}

ir_value *ir_emit_deep_copy(ir_differ *d, ir_builder *b, ir_value *value, ir_copy_kind kind)
{
    if (!ir_copy_is_needed(d, value->type, kind))
        return ir_build_copy(b, value);
    if (ir_type_is_float(value->type))
        return ir_emit_arithmetic(b, "stop_derivative", IR_VALUES(value));
    return ir_build_apply(b, ir_build_function_ref(b, copier_for(d, value->type, kind)),
                          IR_VALUES(value));
}

ir_value *ir_emit_replace_by_copy(ir_differ *d, ir_builder *b, ir_value *value, ir_copy_kind kind)
{
    if (!ir_copy_is_needed(d, value->type, kind))
        return value;
    if (ir_type_is_address(value->type)) {
        ir_build_store(b, ir_emit_replace_by_copy(d, b, ir_build_take(b, value), kind), value);
        return value;
    }
    ir_value *copy = ir_emit_deep_copy(d, b, value, kind);
    ir_build_destroy(b, value);
    return copy;
}
