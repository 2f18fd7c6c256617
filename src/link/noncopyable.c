/* Making noncopyable values ordinary ones, which may be copied, and whose deinits are calls. */
#include "link/moves.h"

/* An exported function says that this has been done, since it must not be done again. */
#define LOWERED "_semantics \"noncopyable.lowered\""

static const ir_type *unwrap(void *linker, const ir_type *type)
{
    bool is_wrapper = type->kind == IR_TYPE_MODIFIED && strcmp(type->name, "@moveOnly") == 0;

    return is_wrapper ? ir_linker_without_move_only(linker, type->base) : type;
}

const ir_type *ir_linker_without_move_only(ir_linker *linker, const ir_type *type)
{
    return ir_linker_replace_types(linker, type, unwrap, linker);
}

bool ir_link_allows_copies(const ir_linker *linker)
{
    return linker->module->stage == IR_STAGE_RAW && !linker->lacks_value_deinits;
}

static const ir_inst *first_with_deinit(ir_linker *linker, const ir_func *func)
{
    if (linker->value_deinits.count == 0)
        return NULL;
    IR_FOR_EACH_BLOCK (block, func)
        IR_FOR_EACH_INST (inst, block)
            for (uint32_t i = 0; i < inst->operand_count; i++)
                if (ir_linker_runs_deinits(linker, ir_type_object(ir_inst_operand(inst, i)->type)))
                    return inst;
    return NULL;
}

void ir_linker_mark_lowered(ir_linker *linker, ir_func *func)
{
    if (ir_link_allows_copies(linker) && first_with_deinit(linker, func) != NULL &&
        !ir_func_has_attribute(func, LOWERED))
        ir_func_add_attribute(func, LOWERED);
}

/* Raw SIL takes a value out of a variable that it goes on to destroy or assign all the same. */
static bool is_variable(const ir_value *address)
{
    bool is_marked = false, is_consumed = false;

    while (address->inst != NULL && address->inst->operand_count > 0 &&
           address->inst->op != IR_OP_PROJECT_BOX && address->inst->op != IR_OP_REF_ELEMENT_ADDR) {
        is_marked |= address->inst->op == IR_OP_MARK_UNRESOLVED_NON_COPYABLE_VALUE;
        is_consumed |= address->inst->op == IR_OP_BEGIN_ACCESS &&
                       ir_inst_has_flag(address->inst, IR_FLAG_DEINIT);
        address = ir_inst_operand(address->inst, 0);
    }
    return is_marked && is_consumed;
}

static void pass_copy(ir_inst *call, uint32_t operand)
{
    ir_builder b = ir_builder_before(call);
    ir_value *address = ir_inst_operand(call, operand);
    ir_value *slot = ir_build_alloc_stack(&b, ir_type_object(address->type));

    ir_linker_initialize(&b, address, slot, false);
    call->operands[operand] = (ir_operand){.value = slot};
    for (uint32_t i = 0; i < (call->edge_count > 0 ? call->edge_count : 1); i++) {
        b = call->edge_count > 0 ? ir_builder_before(call->edges[i].target->first)
                                 : ir_builder_after(call);
        ir_build_unary(&b, IR_OP_DEALLOC_STACK, slot);
    }
}

static void copy_instead_of_taking(ir_inst *inst, uint32_t operand)
{
    ir_builder b = ir_builder_before(inst);

    if (inst->op == IR_OP_LOAD) {
        inst->fields[0] = ir_build_flag(&b, IR_FLAG_COPY);
    } else if (inst->op == IR_OP_COPY_ADDR) {
        inst->fields++;
        inst->field_count--;
    } else if (inst->op != IR_OP_DESTROY_ADDR) {
        pass_copy(inst, operand);
    }
}

/* `consume x` of a variable that has no object to release early. It is destroyed later. */
static void lower_moves_of_variables(ir_func *func)
{
    IR_FOR_EACH_BLOCK (block, func)
        IR_FOR_EACH_INST (inst, block)
            if (inst->op == IR_OP_MARK_UNRESOLVED_MOVE_ADDR) {
                ir_builder b = ir_builder_before(inst);

                ir_linker_initialize(&b, ir_inst_operand(inst, 0), ir_inst_operand(inst, 1), false);
                ir_inst_remove(inst);
            }
}

/* The load_borrow that `value` is or is a property of, if the next step is each one's only use. */
static ir_inst *only_borrow(const ir_uses *uses, const ir_value *value)
{
    ir_use_list users = ir_uses_of(uses, value);
    uint32_t count = 0;

    for (uint32_t i = 0; i < users.count; i++)
        count += users.items[i].inst->op != IR_OP_END_BORROW;
    if (count != 1)
        return NULL;
    return ir_value_made_by(value, IR_OP_STRUCT_EXTRACT) != NULL
               ? only_borrow(uses, ir_inst_operand(value->inst, 0))
               : ir_value_made_by(value, IR_OP_LOAD_BORROW);
}

/* Removes the instructions of such a value, and gives its address. */
static ir_value *address_instead(ir_builder *b, ir_inst *inst)
{
    ir_value *source = ir_inst_operand(inst, 0);

    if (inst->op == IR_OP_STRUCT_EXTRACT)
        source = ir_build_element_address(b, address_instead(b, source->inst),
                                          ir_inst_part(inst, source->type));
    ir_inst_remove(inst);
    return source;
}

/* SILGen moves a property out of a `let` by copying it from a borrow of the whole. A load of the
 * property can become a take. */
static void load_properties(ir_func *func)
{
    ir_arena arena = {0};
    const ir_uses *uses = ir_uses_new(func, &arena);

    IR_FOR_EACH_BLOCK (block, func)
        IR_FOR_EACH_INST (inst, block) {
            ir_value *source = inst->op == IR_OP_COPY_VALUE ? ir_inst_operand(inst, 0) : NULL;
            const ir_inst *borrow =
                source == NULL || source->inst == NULL ||
                        ir_type_is_noncopyable(func->module, NULL, source->type) != IR_YES
                    ? NULL
                    : only_borrow(uses, source);

            if (borrow == NULL)
                continue;
            ir_builder b = ir_builder_before(inst);
            ir_use_list ends = ir_uses_of(uses, borrow->results);
            ir_field copy = ir_build_flag(&b, IR_FLAG_COPY);

            for (uint32_t i = 0; i < ends.count; i++)
                if (ends.items[i].inst->op == IR_OP_END_BORROW)
                    ir_inst_remove(ends.items[i].inst);
            inst->operands[0] = (ir_operand){.value = address_instead(&b, source->inst)};
            inst->op = IR_OP_LOAD;
            inst->fields = ir_arena_copy(&func->arena, &copy, sizeof(copy));
            inst->field_count = 1;
        }
    ir_arena_free(&arena);
}

static bool is_mark(const ir_inst *inst)
{
    return ir_op_has(inst->op, IR_NONCOPYABLE) && ir_op_has(inst->op, IR_IDENTITY);
}

static void copy_variables(ir_func *func)
{
    IR_FOR_EACH_BLOCK (block, func)
        IR_FOR_EACH_INST (inst, block)
            for (uint32_t i = 0; i < inst->operand_count; i++) {
                const ir_value *operand = ir_inst_operand(inst, i);

                if (ir_type_is_address(operand->type) &&
                    ir_use_of_memory((ir_use){inst, i}) == IR_MEMORY_TAKEN && is_variable(operand))
                    copy_instead_of_taking(inst, i);
            }
}

static void remove_marks(ir_func *func, ir_map *replacements)
{
    IR_FOR_EACH_BLOCK (block, func)
        IR_FOR_EACH_INST (inst, block)
            if (is_mark(inst)) {
                ir_map_put_pointer(replacements, inst->results, ir_inst_operand(inst, 0));
                ir_inst_remove(inst);
            }
}

bool ir_linker_lower_noncopyable(ir_linker *linker, ir_func *func, ir_map *replacements)
{
    const ir_inst *with_deinit = first_with_deinit(linker, func);
    bool has_marks = false;

    if (with_deinit != NULL && linker->scope != IR_LINK_PART && linker->survey == NULL &&
        !(ir_link_allows_copies(linker) && func->is_ossa)) {
        ir_diag_error(linker->diags, ir_inst_span(with_deinit), "value-deinit",
                      "the deinits of noncopyable values are supported only in what "
                      "'swiftc -emit-silgen' prints");
        return false;
    }
    if (!ir_link_allows_copies(linker) || !func->is_ossa)
        return true;
    if (with_deinit != NULL && linker->survey == NULL && !ir_func_has_attribute(func, LOWERED) &&
        !ir_linker_call_value_deinits(linker, func))
        return false;
    IR_FOR_EACH_BLOCK (block, func)
        IR_FOR_EACH_INST (inst, block)
            has_marks |= is_mark(inst);
    if (has_marks) {
        copy_variables(func);
        load_properties(func);
    }
    /* The model releases what it is given before it returns. */
    bool is_faithful = ir_span_is_in_prelude(linker->module, ir_func_span(func)) ||
                       ir_linker_move_consumed(linker, func, replacements);

    lower_moves_of_variables(func);
    if (has_marks)
        remove_marks(func, replacements);
    return is_faithful;
}
