/* What the model's withMemoryRebound asks of two types, its copies between them, and unsafeBitCast.
 *
 * Numbers are copied as numbers and never as bits, so derivatives pass as through any assignment.
 */
#include "link/absent.h"
#include "link/memory_layout.h"
#include "link/pointers.h"

/* The copy of one element is unrolled. */
enum { MAX_NUMBERS = 1024 };

/* The one builtin type of all the numbers of which a type of known layout is made, or NULL. */
static const ir_type *only_number(ir_module *module, const ir_type *type)
{
    const ir_layout *layout = ir_type_layout(module, type);
    const ir_type *number = type->kind == IR_TYPE_BUILTIN ? type : NULL;

    if (layout->kind == IR_LAYOUT_CLASS || ir_type_pointee(type) != NULL)
        return NULL;
    for (uint32_t i = 0; i < layout->count; i++) {
        const ir_type *own = only_number(module, layout->parts[i].type);

        if (own == NULL || (i > 0 && own != number))
            return NULL;
        number = own;
    }
    return number;
}

/* The bytes that the numbers take. The alignment of a vector may leave more between them. */
static int64_t bytes_in_use(ir_module *module, const ir_type *type)
{
    const ir_layout *layout = ir_type_layout(module, type);
    int64_t sum = type->kind == IR_TYPE_BUILTIN ? ir_memory_size(module, type) : 0;

    for (uint32_t i = 0; i < layout->count; i++)
        sum += bytes_in_use(module, layout->parts[i].type);
    return sum;
}

static bool is_packed(ir_module *module, const ir_type *type)
{
    return bytes_in_use(module, type) == ir_memory_stride(module, type);
}

static bool divides(ir_module *module, const ir_type *whole, const ir_type *part)
{
    int64_t size = ir_memory_size(module, whole), part_size = ir_memory_size(module, part);
    const ir_type *number = size > 0 && part_size > 0 ? only_number(module, whole) : NULL;

    return number != NULL && number == only_number(module, part) && size % part_size == 0 &&
           size / ir_memory_size(module, number) <= MAX_NUMBERS && is_packed(module, whole) &&
           is_packed(module, part);
}

typedef IR_VEC(ir_value *) value_vec;

/* Adds the numbers of a value, in order. */
static void take_apart(ir_builder *b, ir_value *value, value_vec *numbers)
{
    const ir_layout *layout = ir_type_layout(b->func->module, value->type);

    if (value->type->kind == IR_TYPE_BUILTIN)
        IR_VEC_PUSH(numbers, value);
    for (uint32_t i = 0; i < layout->count; i++)
        take_apart(b, ir_build_extract(b, value, i), numbers);
}

/* Takes what it needs from the numbers, from `*next` on. */
static ir_value *put_together(ir_builder *b, const ir_type *type, const value_vec *numbers,
                              uint32_t *next)
{
    if (type->kind == IR_TYPE_BUILTIN)
        return numbers->items[(*next)++];
    const ir_layout *layout = ir_type_layout(b->func->module, type);
    ir_value **parts = IR_NEW(&b->func->arena, ir_value *, layout->count);

    for (uint32_t i = 0; i < layout->count; i++)
        parts[i] = put_together(b, layout->parts[i].type, numbers, next);
    return ir_build_aggregate(b, type, (ir_values){parts, layout->count});
}

/* Copies as many bytes as the larger of the two pointees has. */
static void copy(const ir_lowering *l, ir_builder *b, ir_value *source, ir_value *target)
{
    const ir_type *from = ir_linker_lowered(l->linker, ir_type_pointee(source->type));
    const ir_type *to = ir_linker_lowered(l->linker, ir_type_pointee(target->type));
    int64_t from_size = ir_memory_size(l->module, from), to_size = ir_memory_size(l->module, to);
    value_vec numbers = {0};

    for (uint32_t i = 0; i * from_size < to_size; i++) {
        ir_value *place = ir_build_pointee_address(b, source, i, ir_type_address(l->module, from));

        take_apart(b, ir_build_load(b, place), &numbers);
    }
    for (uint32_t i = 0, next = 0; next < numbers.count; i++) {
        ir_value *value = put_together(b, to, &numbers, &next);

        ir_build_store(b, value,
                       ir_build_pointee_address(b, target, i, ir_type_address(l->module, to)));
    }
    IR_VEC_FREE(&numbers);
}

/* Whether each number of one type is a number of the other: the same, or its bits. */
static bool have_like_numbers(ir_module *module, const ir_type *from, const ir_type *to)
{
    if (ir_memory_size(module, from) != ir_memory_size(module, to) ||
        !divides(module, from, from) || !divides(module, to, to))
        return false;
    const ir_type *own = only_number(module, from), *other = only_number(module, to);

    return own == other ||
           (ir_memory_size(module, own) == ir_memory_size(module, other) &&
            (strstr(own->name, "FPIEEE") != NULL) != (strstr(other->name, "FPIEEE") != NULL));
}

static void cast(const ir_lowering *l, ir_builder *b, ir_value *source, ir_value *target)
{
    const ir_type *to = ir_type_object(target->type), *number = only_number(l->module, to);
    value_vec numbers = {0};
    uint32_t next = 0;

    take_apart(b, ir_build_load(b, source), &numbers);
    for (uint32_t i = 0; i < numbers.count && numbers.items[i]->type != number; i++) {
        const char *name = ir_arena_printf(&b->func->arena, "bitcast_%s_%s",
                                           numbers.items[i]->type->name, number->name);

        numbers.items[i] = ir_build_builtin(b, name, IR_VALUES(numbers.items[i]), number);
    }
    ir_build_store(b, put_together(b, to, &numbers, &next), target);
    IR_VEC_FREE(&numbers);
}

void ir_lower_rebinding(const ir_lowering *l, ir_inst *call, ir_name callee)
{
    ir_type_list types = ir_inst_substitutions(call, &l->linker->arena);

    if (types.count != 2 || call->operand_count != 3)
        return;
    const ir_type *from = ir_linker_lowered(l->linker, types.items[0]);
    const ir_type *to = ir_linker_lowered(l->linker, types.items[1]);
    ir_builder b = ir_builder_before(call);
    ir_value *result;

    if (callee == ir_model_symbol(l->module, IR_MODEL_REBINDING_IS_SAME)) {
        result = ir_build_integer(&b, call->results->type, from == to ? -1 : 0);
    } else if (strcmp(callee, IR_REBINDING_CAST) == 0) {
        if (from == to)
            ir_linker_initialize(&b, ir_inst_operand(call, 2), ir_inst_operand(call, 1), false);
        else if (have_like_numbers(l->module, from, to))
            cast(l, &b, ir_inst_operand(call, 2), ir_inst_operand(call, 1));
        else
            return;
        result = ir_build_tuple(&b, IR_NO_VALUES);
    } else if (divides(l->module, from, to) || divides(l->module, to, from)) {
        copy(l, &b, ir_inst_operand(call, 1), ir_inst_operand(call, 2));
        result = ir_build_tuple(&b, IR_NO_VALUES);
    } else {
        return;
    }
    ir_lowering_replace_uses(l, call->results, result);
    ir_lowering_remove_call(l, call);
}
