/* Arguments that Swift turns into pointers: `string`, `array`, `&array`, `&array[i]` and
 * `&variable`.
 *
 * Such a pointer is valid for one call. The model lends the memory in the place of the conversion,
 * and the loan ends right after that call. */
#include "link/pointers.h"

/* How far a pointer is followed to its call, through optionals and temporaries. */
enum { MAX_STEPS = 8 };

bool ir_is_array_conversion(ir_name function)
{
    static const char *const symbols[] = {
        "$ss35_convertConstArrayToPointerArgumentyyXlSg_q_tSayxGs01_E0R_r0_lF",
        "$ss37_convertMutableArrayToPointerArgumentyyXlSg_q_tSayxGzs01_E0R_r0_lF"};

    return strcmp(function, symbols[0]) == 0 || strcmp(function, symbols[1]) == 0;
}

/* The call, other than `conversion`, to which `value` or what is stored at it is passed. */
static ir_inst *find_call(const ir_lowering *l, const ir_inst *conversion, const ir_value *value,
                          unsigned steps)
{
    ir_use_list uses = ir_uses_of(l->uses, value);
    ir_inst *call = NULL;

    for (uint32_t i = 0; i < uses.count && call == NULL && steps < MAX_STEPS; i++) {
        ir_inst *user = uses.items[i].inst;

        if (user->op == IR_OP_APPLY || user->op == IR_OP_TRY_APPLY)
            call = user == conversion ? NULL : user;
        else if (user->op == IR_OP_STORE && uses.items[i].index == 0)
            call = find_call(l, conversion, ir_inst_operand(user, 1), steps + 1);
        else if (user->op == IR_OP_LOAD || user->op == IR_OP_ENUM ||
                 user->op == IR_OP_MARK_DEPENDENCE)
            call = find_call(l, conversion, user->results, steps + 1);
    }
    return call;
}

/* Either kind of pointer to one type has the same parts. */
static void store_pointer(ir_builder *b, ir_value *pointer, ir_value *result)
{
    ir_value *owner = ir_build_extract(b, pointer, 0), *offset = ir_build_extract(b, pointer, 1);

    ir_build_store(b, ir_build_aggregate(b, ir_type_object(result->type), IR_VALUES(owner, offset)),
                   result);
}

typedef struct loan {
    ir_inst *conversion, *call;
    const ir_type *pointee;
    bool is_mutable;
} loan;

/* `variable` is NULL unless the end takes one. */
static void lend(const ir_lowering *l, const loan *loan, ir_model_function begin, ir_values lent,
                 ir_model_function end, ir_value *variable)
{
    ir_type_list types = {&loan->pointee, 1};
    ir_builder b = ir_builder_before(loan->conversion);
    ir_value *arguments[] = {ir_linker_call_model(l->linker, &b, begin, types, lent), variable};
    ir_values values = {arguments, variable == NULL ? 1 : 2};

    store_pointer(&b, arguments[0], ir_inst_operand(loan->conversion, 1));
    ir_lowering_remove_call(l, loan->conversion);
    if (loan->call->op == IR_OP_APPLY) {
        b = ir_builder_after(loan->call);
        ir_linker_call_model(l->linker, &b, end, types, values);
    }
    for (uint32_t i = 0; i < loan->call->edge_count; i++) {
        b = ir_builder_before(loan->call->edges[i].target->first);
        ir_linker_call_model(l->linker, &b, end, types, values);
    }
}

/* The conversion gives an owner for the pointer to depend on, which the loan makes needless. */
static void lend_array(const ir_lowering *l, const loan *loan, bool is_string)
{
    ir_value *array = ir_inst_operand(loan->conversion, 2);
    ir_use_list uses = ir_uses_of(l->uses, loan->conversion->results);
    bool is_inout = ir_type_is_address(array->type);

    if (!is_string && ir_type_array_element(ir_type_object(array->type)) != loan->pointee)
        return;
    for (uint32_t i = 0; i < uses.count; i++)
        if (uses.items[i].inst->op != IR_OP_MARK_DEPENDENCE &&
            uses.items[i].inst->op != IR_OP_DESTROY_VALUE)
            return;
    for (uint32_t i = 0; i < uses.count; i++) {
        ir_inst *user = uses.items[i].inst;

        if (user->op == IR_OP_MARK_DEPENDENCE)
            ir_lowering_replace_uses(l, user->results, ir_inst_operand(user, 0));
        ir_inst_remove(user);
    }
    lend(l, loan,
         is_string  ? IR_MODEL_LEND_STRING
         : is_inout ? IR_MODEL_LEND_MUTABLE_ARRAY
                    : IR_MODEL_LEND_ARRAY,
         IR_VALUES(array), is_inout ? IR_MODEL_END_WRITING : IR_MODEL_END_READING, NULL);
}

/* Programs reach the neighbours of `&array[i]` too, so the whole array is lent. */
static bool lend_element(const ir_lowering *l, const loan *loan, const ir_value *element)
{
    ir_inst *access = ir_value_made_by(element, IR_OP_BEGIN_APPLY);
    const ir_inst *callee =
        access == NULL ? NULL : ir_value_made_by(ir_inst_operand(access, 0), IR_OP_FUNCTION_REF);

    if (callee == NULL || strcmp(ir_inst_symbol(callee), "$sSayxSiciM") != 0 ||
        ir_uses_of(l->uses, element).count != 1 || access->operand_count != 3)
        return false;
    ir_use_list ends = ir_uses_of(l->uses, &access->results[1]);

    lend(l, loan, IR_MODEL_LEND_ELEMENT,
         IR_VALUES(ir_inst_operand(access, 1), ir_inst_operand(access, 2)), IR_MODEL_END_WRITING,
         NULL);
    for (uint32_t i = 0; i < ends.count; i++)
        ir_inst_remove(ends.items[i].inst);
    ir_lowering_remove_call(l, access);
    return true;
}

static void lend_variable(const ir_lowering *l, const loan *loan)
{
    ir_inst *cast =
        ir_value_made_by(ir_inst_operand(loan->conversion, 2), IR_OP_ADDRESS_TO_POINTER);
    ir_value *variable = cast == NULL ? NULL : ir_inst_operand(cast, 0);

    if (cast == NULL || ir_uses_of(l->uses, cast->results).count != 1 ||
        ir_type_object(variable->type) != ir_linker_lowered(l->linker, loan->pointee))
        return;
    if (!lend_element(l, loan, variable))
        lend(l, loan, IR_MODEL_LEND_COPY, IR_VALUES(variable),
             loan->is_mutable ? IR_MODEL_END_VARIABLE : IR_MODEL_END_COPY,
             loan->is_mutable ? variable : NULL);
    ir_inst_remove(cast);
}

static void convert_pointer(const ir_lowering *l, const loan *loan)
{
    ir_value *source = ir_inst_operand(loan->conversion, 2);
    ir_builder b = ir_builder_before(loan->conversion);

    if (ir_type_pointee(ir_type_object(source->type)) != loan->pointee)
        return;
    store_pointer(&b, ir_build_load(&b, source), ir_inst_operand(loan->conversion, 1));
    ir_lowering_remove_call(l, loan->conversion);
}

void ir_lower_pointer_argument(const ir_lowering *l, ir_inst *call, ir_name callee)
{
    const ir_type *pointer =
        call->operand_count == 3 ? ir_type_object(ir_inst_operand(call, 1)->type) : NULL;

    if (pointer == NULL || ir_type_pointee(pointer) == NULL)
        return;
    loan loan = {call, find_call(l, call, ir_inst_operand(call, 1), 0), ir_type_pointee(pointer),
                 strcmp(pointer->name, "UnsafeMutablePointer") == 0};

    if (strcmp(callee, "$ss017_convertPointerToB8Argumentyq_xs01_B0RzsABR_r0_lF") == 0)
        convert_pointer(l, &loan);
    else if (loan.call != NULL && ir_is_array_conversion(callee))
        lend_array(l, &loan, false);
    else if (loan.call != NULL &&
             strcmp(callee, "$ss40_convertConstStringToUTF8PointerArgumentyyXlSg_xtSSs01_F0RzlF") ==
                 0)
        lend_array(l, &loan, true);
    else if (loan.call != NULL &&
             strcmp(callee, "$ss30_convertInOutToPointerArgumentyxBps01_E0RzlF") == 0)
        lend_variable(l, &loan);
}
