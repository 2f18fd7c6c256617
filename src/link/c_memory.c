/* memcpy, memmove and memset on typed memory.
 *
 * Where each raw pointer is made for the call from elements of one type, it becomes a typed pointer
 * and the model copies the elements, so derivatives pass. Any other call stays a call of C. */
#include "link/memory_layout.h"
#include "link/pointers.h"

/* How SILGen makes the argument: the conversion stores it in a slot, from which it is loaded. */
typedef struct raw_argument {
    ir_inst *slot, *load;
    ir_value *value;
    const ir_type *element;
} raw_argument;

static const ir_type *element_of(const ir_inst *conversion)
{
    const ir_inst *callee = ir_value_made_by(ir_inst_operand(conversion, 0), IR_OP_FUNCTION_REF);

    if (callee == NULL || conversion->operand_count != 3 ||
        strstr(ir_inst_symbol(callee), "_convert") == NULL)
        return NULL;
    const ir_value *source = ir_inst_operand(conversion, 2);
    const ir_inst *variable = ir_value_made_by(source, IR_OP_ADDRESS_TO_POINTER);

    if (variable != NULL)
        return ir_type_object(ir_inst_operand(variable, 0)->type);
    return ir_is_array_conversion(ir_inst_symbol(callee))
               ? ir_type_array_element(ir_type_object(source->type))
               : ir_type_pointee(ir_type_object(source->type));
}

static bool find_raw_argument(const ir_uses *uses, ir_value *value, raw_argument *found)
{
    const ir_inst *dependence = ir_value_made_by(value, IR_OP_MARK_DEPENDENCE);
    ir_inst *load =
        ir_value_made_by(dependence != NULL ? ir_inst_operand(dependence, 0) : value, IR_OP_LOAD);
    ir_inst *slot =
        load == NULL ? NULL : ir_value_made_by(ir_inst_operand(load, 0), IR_OP_ALLOC_STACK);

    if (slot == NULL || ir_uses_of(uses, value).count != 1 ||
        ir_uses_of(uses, load->results).count != 1)
        return false;
    ir_use_list users = ir_uses_of(uses, slot->results);

    *found = (raw_argument){slot, load, value, NULL};
    for (uint32_t i = 0; i < users.count; i++) {
        const ir_inst *user = users.items[i].inst;

        if (user->op == IR_OP_APPLY && users.items[i].index == 1)
            found->element = element_of(user);
        else if (user != load && user->op != IR_OP_DEALLOC_STACK)
            return false;
    }
    return found->element != NULL;
}

/* The conversion goes by the type of its slot. */
static void give_type(ir_module *module, const raw_argument *argument, const char *pointer)
{
    const ir_type *type = ir_type_canonical(
        module, ir_type_named(module, NULL, pointer, (ir_type_list){&argument->element, 1}));

    for (uint32_t i = 0; i < argument->slot->field_count; i++)
        if (argument->slot->fields[i].kind == IR_FIELD_TYPE)
            argument->slot->fields[i].type = type;
    argument->slot->results->type = ir_type_address(module, type);
    argument->load->results->type = argument->value->type = type;
}

static bool is_only_numbers(ir_module *module, const ir_type *type)
{
    const ir_layout *layout = ir_type_layout(module, type);
    bool is = layout->kind == IR_LAYOUT_STRUCT || layout->kind == IR_LAYOUT_TUPLE;

    for (uint32_t i = 0; i < layout->count; i++)
        is = is && is_only_numbers(module, layout->parts[i].type);
    return type->kind == IR_TYPE_BUILTIN
               ? strstr(type->name, "Int") != NULL || strstr(type->name, "FPIEEE") != NULL
               : is;
}

static ir_value *build_zero(ir_builder *b, const ir_type *type)
{
    if (type->kind == IR_TYPE_BUILTIN)
        return strstr(type->name, "FPIEEE") != NULL ? ir_build_float(b, type, 0)
                                                    : ir_build_integer(b, type, 0);
    const ir_layout *layout = ir_type_layout(b->func->module, type);
    ir_value **parts = IR_NEW(&b->func->arena, ir_value *, layout->count);

    for (uint32_t i = 0; i < layout->count; i++)
        parts[i] = build_zero(b, layout->parts[i].type);
    return ir_build_aggregate(b, type, (ir_values){parts, layout->count});
}

/* An Int32 that is written as 0. */
static bool is_zero(const ir_value *value)
{
    const ir_inst *call = ir_value_made_by(value, IR_OP_APPLY);

    if (call == NULL || call->operand_count != 3)
        return false;
    const ir_inst *callee = ir_value_made_by(ir_inst_operand(call, 0), IR_OP_FUNCTION_REF);
    const ir_inst *literal = ir_value_made_by(ir_inst_operand(call, 1), IR_OP_INTEGER_LITERAL);

    return callee != NULL && literal != NULL &&
           strcmp(ir_inst_symbol(callee), "$ss5Int32V22_builtinIntegerLiteralABBI_tcfC") == 0 &&
           strcmp(ir_inst_field(literal, IR_FIELD_NUMBER)->name, "0") == 0;
}

static bool is_ignored(const ir_uses *uses, const ir_value *result)
{
    ir_use_list users = ir_uses_of(uses, result);

    return users.count == 0 || (users.count == 1 && users.items->inst->op == IR_OP_IGNORED_USE);
}

bool ir_lower_c_memory_call(const ir_lowering *l, ir_inst *call, ir_name c_name)
{
    bool sets = strcmp(c_name, "memset") == 0;
    raw_argument target, source;

    if (!(sets || strcmp(c_name, "memcpy") == 0 || strcmp(c_name, "memmove") == 0) ||
        call->operand_count != 4 || !is_ignored(l->uses, call->results) ||
        !find_raw_argument(l->uses, ir_inst_operand(call, 1), &target) ||
        !is_only_numbers(l->module, target.element) ||
        ir_memory_size(l->module, target.element) <= 0)
        return false;
    if (sets ? !is_zero(ir_inst_operand(call, 2))
             : !find_raw_argument(l->uses, ir_inst_operand(call, 2), &source) ||
                   source.element != target.element)
        return false;
    ir_builder b = ir_builder_before(call);
    ir_type_list types = {&target.element, 1};
    ir_value *bytes = ir_inst_operand(call, 3);

    give_type(l->module, &target, "UnsafeMutablePointer");
    if (sets) {
        ir_value *zero = ir_build_alloc_stack(&b, target.element);

        ir_build_store(&b, build_zero(&b, target.element), zero);
        ir_linker_call_model(l->linker, &b, IR_MODEL_FILL_BYTES, types,
                             IR_VALUES(target.value, zero, bytes));
        ir_build_unary(&b, IR_OP_DEALLOC_STACK, zero);
    } else {
        give_type(l->module, &source, "UnsafePointer");
        ir_linker_call_model(l->linker, &b, IR_MODEL_MOVE_BYTES, types,
                             IR_VALUES(target.value, source.value, bytes));
    }
    if (ir_uses_of(l->uses, call->results).count > 0)
        ir_inst_remove(ir_uses_of(l->uses, call->results).items->inst);
    ir_lowering_remove_call(l, call);
    return true;
}
