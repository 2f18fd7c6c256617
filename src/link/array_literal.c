/* Array literals. Swift 6.0 fills one through a raw pointer. That becomes the address of the
 * storage's elements, as in later versions. */
#include "link/pointers.h"

static bool is_result_of(const ir_value *value, ir_op op)
{
    return value->inst != NULL && value->inst->op == op;
}

/* The array that `pointer` came with from _allocateUninitializedArray, or NULL. */
static ir_value *literal_array(ir_value *pointer)
{
    ir_value *array = NULL;

    if (is_result_of(pointer, IR_OP_MARK_DEPENDENCE)) {
        array = ir_inst_operand(pointer->inst, 1);
        pointer = ir_inst_operand(pointer->inst, 0);
    }
    if (is_result_of(pointer, IR_OP_DESTRUCTURE_TUPLE))
        array = &pointer->inst->results[0];
    else if (!is_result_of(pointer, IR_OP_TUPLE_EXTRACT))
        return NULL;
    const ir_value *pair = ir_inst_operand(pointer->inst, 0);
    const ir_value *callee =
        is_result_of(pair, IR_OP_APPLY) ? ir_inst_operand(pair->inst, 0) : NULL;

    if (callee == NULL || !is_result_of(callee, IR_OP_FUNCTION_REF) ||
        strcmp(ir_inst_symbol(callee->inst), "$ss27_allocateUninitializedArrayySayxG_BptBwlF") != 0)
        return NULL;
    return array;
}

static uint32_t part_named(ir_module *module, const ir_type *type, const char *name)
{
    return ir_layout_find(ir_type_layout(module, type), ir_module_intern(module, name));
}

static void replace(const ir_lowering *l, ir_inst *inst, ir_value *value)
{
    ir_lowering_replace_uses(l, inst->results, value);
    ir_inst_remove(inst);
}

/* The array's only other uses consume it, so the borrow of it ends at each of them. */
void ir_lower_array_literal(const ir_lowering *l, ir_inst *inst)
{
    ir_value *pointer = ir_inst_operand(inst, 0);
    ir_value *array = literal_array(pointer);
    const ir_layout *layout = ir_type_layout(l->module, array == NULL ? NULL : array->type);

    if (array == NULL || layout->count != 1 || part_named(l->module, array->type, "_buffer") != 0 ||
        ir_type_layout(l->module, layout->parts[0].type)->count != 1)
        return;
    ir_builder b = ir_builder_before(inst);
    ir_value *borrowed = ir_build_borrow(&b, array);
    ir_value *storage = ir_build_extract(&b, ir_build_extract(&b, borrowed, 0), 0);
    ir_field element = {.kind = IR_FIELD_TYPE, .type = ir_type_object(inst->results[0].type)};
    ir_use_list uses = ir_uses_of(l->uses, array);

    replace(l, inst, ir_build(&b, IR_OP_REF_TAIL_ADDR, IR_VALUES(storage), &element, 1)->results);
    for (uint32_t i = 0; i < uses.count; i++) {
        ir_inst *user = uses.items[i].inst;

        if (user == pointer->inst) {
            replace(l, user, ir_inst_operand(user, 0));
        } else if (borrowed != array && user->op != IR_OP_DEBUG_VALUE) {
            b = ir_builder_before(user);
            ir_build_end_borrow(&b, borrowed);
        }
    }
}
