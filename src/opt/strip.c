/* Making ownership implicit. */
#include "opt/edit.h"
#include "opt/ownership.h"

#define ROLE(op, role) [IR_OP_##op] = IR_ROLE_##role

/* clang-format off */
static const uint8_t roles[IR_OP_COUNT] = {
    ROLE(BEGIN_BORROW, ALIAS), ROLE(BORROWED, ALIAS), ROLE(COPY_VALUE, ALIAS),
    ROLE(EXPLICIT_COPY_VALUE, ALIAS), ROLE(MOVE_VALUE, ALIAS),

    ROLE(DEALLOC_STACK, STRIPPED), ROLE(DESTROY_VALUE, STRIPPED),
    ROLE(DESTRUCTURE_STRUCT, STRIPPED), ROLE(DESTRUCTURE_TUPLE, STRIPPED),
    ROLE(END_BORROW, STRIPPED), ROLE(EXTEND_LIFETIME, STRIPPED), ROLE(LOAD_BORROW, STRIPPED),
    ROLE(STORE_BORROW, STRIPPED),

    ROLE(ABORT_APPLY, PLAIN), ROLE(ADDRESS_TO_POINTER, PLAIN), ROLE(ALLOC_BOX, PLAIN),
    ROLE(ALLOC_EXISTENTIAL_BOX, PLAIN), ROLE(ALLOC_GLOBAL, PLAIN), ROLE(ALLOC_REF, PLAIN),
    ROLE(ALLOC_REF_DYNAMIC, PLAIN), ROLE(ALLOC_STACK, PLAIN), ROLE(BR, PLAIN),
    ROLE(BUILTIN, PLAIN), ROLE(CHECKED_CAST_ADDR_BR, PLAIN), ROLE(CLASS_METHOD, PLAIN),
    ROLE(COND_BR, PLAIN), ROLE(COND_FAIL, PLAIN), ROLE(CONVERT_ESCAPE_TO_NOESCAPE, PLAIN),
    ROLE(COPY_ADDR, PLAIN), ROLE(DEALLOC_BOX, PLAIN), ROLE(DEALLOC_EXISTENTIAL_BOX, PLAIN),
    ROLE(DEALLOC_PARTIAL_REF, PLAIN), ROLE(DEALLOC_REF, PLAIN), ROLE(DEBUG_VALUE, PLAIN),
    ROLE(DEINIT_EXISTENTIAL_ADDR, PLAIN), ROLE(DESTROY_ADDR, PLAIN),
    ROLE(DIFFERENTIABILITY_WITNESS_FUNCTION, PLAIN), ROLE(END_APPLY, PLAIN),
    ROLE(FIX_LIFETIME, PLAIN), ROLE(FLOAT_LITERAL, PLAIN), ROLE(FUNCTION_REF, PLAIN),
    ROLE(GLOBAL_ADDR, PLAIN), ROLE(INIT_EXISTENTIAL_METATYPE, PLAIN),
    ROLE(INJECT_ENUM_ADDR, PLAIN), ROLE(INTEGER_LITERAL, PLAIN), ROLE(IS_UNIQUE, PLAIN),
    ROLE(LOAD, PLAIN), ROLE(METATYPE, PLAIN), ROLE(POINTER_TO_ADDRESS, PLAIN),
    ROLE(RETURN, PLAIN), ROLE(SELECT_ENUM, PLAIN), ROLE(SELECT_ENUM_ADDR, PLAIN),
    ROLE(STORE, PLAIN), ROLE(STRING_LITERAL, PLAIN), ROLE(SUPER_METHOD, PLAIN),
    ROLE(SWITCH_ENUM_ADDR, PLAIN), ROLE(SWITCH_VALUE, PLAIN), ROLE(THIN_TO_THICK_FUNCTION, PLAIN),
    ROLE(THROW, PLAIN), ROLE(THROW_ADDR, PLAIN), ROLE(UNCONDITIONAL_CHECKED_CAST_ADDR, PLAIN),
    ROLE(UNREACHABLE, PLAIN), ROLE(UNWIND, PLAIN), ROLE(VALUE_METATYPE, PLAIN),
    ROLE(WITNESS_METHOD, PLAIN), ROLE(YIELD, PLAIN),

    ROLE(CONVERT_FUNCTION, WRAP), ROLE(DIFFERENTIABLE_FUNCTION, WRAP), ROLE(ENUM, WRAP),
    ROLE(INIT_EXISTENTIAL_REF, WRAP), ROLE(STRUCT, WRAP), ROLE(TUPLE, WRAP),
    ROLE(UNCHECKED_ENUM_DATA, WRAP), ROLE(UNCHECKED_REF_CAST, WRAP),
    ROLE(UNCONDITIONAL_CHECKED_CAST, WRAP), ROLE(UPCAST, WRAP),

    ROLE(DIFFERENTIABLE_FUNCTION_EXTRACT, PART), ROLE(STRUCT_EXTRACT, PART),
    ROLE(TUPLE_EXTRACT, PART),

    ROLE(PROJECT_BOX, INTERIOR), ROLE(PROJECT_EXISTENTIAL_BOX, INTERIOR),
    ROLE(REF_ELEMENT_ADDR, INTERIOR), ROLE(REF_TAIL_ADDR, INTERIOR),

    ROLE(INDEX_ADDR, ADDRESS), ROLE(INIT_ENUM_DATA_ADDR, ADDRESS),
    ROLE(INIT_EXISTENTIAL_ADDR, ADDRESS), ROLE(STRUCT_ELEMENT_ADDR, ADDRESS),
    ROLE(TUPLE_ELEMENT_ADDR, ADDRESS), ROLE(UNCHECKED_TAKE_ENUM_DATA_ADDR, ADDRESS),

    ROLE(CHECKED_CAST_BR, SWITCH), ROLE(SWITCH_ENUM, SWITCH),

    ROLE(APPLY, CALL), ROLE(BEGIN_APPLY, CALL), ROLE(PARTIAL_APPLY, CALL), ROLE(TRY_APPLY, CALL),
};
/* clang-format on */

ir_role ir_op_role(ir_op op)
{
    return (ir_role)roles[op];
}

static bool is_known_value(ir_body *body, const ir_value *value)
{
    ir_answer triviality = ir_body_triviality(body, value->type);

    if (ir_type_is_address(value->type))
        return !ir_body_is_noncopyable(body, value->type->base);
    return triviality == IR_YES ||
           (triviality == IR_NO && value->ownership != IR_OWNERSHIP_UNOWNED &&
            !ir_body_is_noncopyable(body, value->type));
}

static bool has_owned_results(ir_body *body, const ir_signature *signature)
{
    if (signature == NULL || signature->coroutine > IR_YIELD_ONCE)
        return false;
    for (uint32_t i = 0; i < signature->result_count; i++) {
        ir_param result = signature->results[i];

        if (result.convention != IR_OWNED && result.convention != IR_OUT &&
            !ir_body_is_trivial(body, result.type))
            return false;
    }
    return true;
}

static bool has_trivial_values(ir_body *body, const ir_inst *inst)
{
    for (uint32_t i = 0; i < inst->operand_count; i++)
        if (!ir_body_is_trivial(body, ir_inst_operand(inst, i)->type))
            return false;
    for (uint32_t i = 0; i < inst->result_count; i++)
        if (!ir_body_is_trivial(body, inst->results[i].type))
            return false;
    return true;
}

static bool is_understood(ir_body *body, const ir_inst *inst)
{
    for (uint32_t i = 0; i < inst->result_count; i++)
        if (!is_known_value(body, &inst->results[i]) &&
            (inst->op != IR_OP_BEGIN_APPLY || i + 1 < inst->result_count))
            return false;
    switch (inst->op) {
    case IR_OP_ADDRESS_TO_POINTER:
        return ir_value_made_by(ir_inst_operand(inst, 0), IR_OP_GLOBAL_ADDR) != NULL;
    case IR_OP_ALLOC_REF:
    case IR_OP_ALLOC_REF_DYNAMIC:
        return !ir_inst_has_flag(inst, "stack");
    case IR_OP_BUILTIN:
        return ir_body_builtin(body, inst).primitive != IR_PRIM_UNKNOWN ||
               has_trivial_values(body, inst);
    case IR_OP_DESTRUCTURE_STRUCT:
    case IR_OP_DESTRUCTURE_TUPLE:
        return ir_body_layout(body, ir_inst_operand(inst, 0)->type)->count == inst->result_count;
    case IR_OP_SELECT_ENUM:
    case IR_OP_SELECT_ENUM_ADDR:
        return ir_body_is_trivial(body, inst->results->type);
    default:
        if (ir_op_role(inst->op) == IR_ROLE_CALL)
            return !ir_inst_has_flag(inst, "on_stack") &&
                   has_owned_results(body, ir_applied_signature(inst));
        return ir_op_role(inst->op) != IR_ROLE_OPAQUE;
    }
}

bool ir_has_only_trivial_values(ir_body *body)
{
    IR_FOR_EACH_BLOCK (block, body->func) {
        for (uint32_t i = 0; i < block->argument_count; i++)
            if (!ir_body_is_trivial(body, block->arguments[i]->type))
                return false;
        IR_FOR_EACH_INST (inst, block)
            if (!has_trivial_values(body, inst))
                return false;
    }
    return true;
}

bool ir_can_strip(ir_body *body)
{
    const ir_func *func = body->func;
    const ir_type *type = ir_type_canonical(func->module, func->type);

    if (type == NULL || !has_owned_results(body, type->signature))
        return false;
    if (!func->is_ossa && (body->program->linker == NULL || !ir_has_only_trivial_values(body)))
        return false;
    IR_FOR_EACH_BLOCK (block, func) {
        for (uint32_t i = 0; i < block->argument_count; i++)
            if (!is_known_value(body, block->arguments[i]) ||
                (block != func->first && ir_type_is_address(block->arguments[i]->type)))
                return false;
        IR_FOR_EACH_INST (inst, block)
            if (!is_understood(body, inst))
                return false;
    }
    return true;
}

/* Gives the instruction what OSSA asks of it, in a function whose values are all trivial. */
static void qualify(ir_body *body, ir_inst *inst)
{
    if (inst->op == IR_OP_LOAD || inst->op == IR_OP_STORE)
        ir_inst_append_flag(inst, "trivial");
    else if (inst->op == IR_OP_SWITCH_ENUM)
        ir_add_payloads(body, inst);
}

static void end_scope(ir_body *body, ir_builder *b, ir_value *scope)
{
    const ir_inst *store = ir_value_made_by(scope, IR_OP_STORE_BORROW);

    if (store != NULL)
        ir_build_destroy_addr(b, ir_inst_operand(store, 1));
    else if (ir_value_made_by(scope, IR_OP_LOAD_BORROW) != NULL)
        ir_body_release(body, b, ir_body_resolve(body, scope));
}

static void strip_special(ir_body *body, ir_inst *inst)
{
    ir_builder b = ir_builder_before(inst);
    ir_value *operand = ir_inst_operand(inst, 0);

    switch (inst->op) {
    case IR_OP_DESTROY_VALUE:
        ir_body_release(body, &b, ir_body_resolve(body, operand));
        break;
    case IR_OP_DESTRUCTURE_STRUCT:
    case IR_OP_DESTRUCTURE_TUPLE:
        for (uint32_t i = 0; i < inst->result_count; i++)
            ir_body_replace(body, &inst->results[i], ir_build_extract(&b, operand, i));
        break;
    case IR_OP_END_BORROW:
        end_scope(body, &b, operand);
        break;
    case IR_OP_LOAD_BORROW:
        ir_body_replace(body, inst->results, ir_build_load(&b, operand));
        break;
    case IR_OP_STORE_BORROW:
        ir_build_store(&b, operand, ir_inst_operand(inst, 1));
        ir_body_replace(body, inst->results, ir_inst_operand(inst, 1));
        break;
    default:
        break;
    }
    ir_inst_remove(inst);
}

/* `forwarding: @owned` and the like say what no longer holds. */
static void forget_forwarding(ir_inst *inst)
{
    if (inst->field_count > 0 && inst->fields[inst->field_count - 1].kind == IR_FIELD_WORD)
        inst->field_count--;
}

static void strip(ir_body *body, ir_inst *inst)
{
    ir_block *entry = body->func->first;
    ir_role role = ir_op_role(inst->op);

    if (role == IR_ROLE_ALIAS)
        ir_body_replace_inst(body, inst, ir_inst_operand(inst, 0));
    else if (role == IR_ROLE_STRIPPED)
        strip_special(body, inst);
    else if (role == IR_ROLE_WRAP || role == IR_ROLE_PART || role == IR_ROLE_SWITCH)
        forget_forwarding(inst);
    else if (inst->op == IR_OP_CONVERT_ESCAPE_TO_NOESCAPE)
        ir_inst_remove_flag(inst, "not_guaranteed");
    else if (inst->op == IR_OP_ALLOC_STACK && inst->block != entry)
        ir_inst_move(inst, entry, entry->first);
}

void ir_strip_ownership(ir_body *body)
{
    ir_func *func = body->func;
    bool was_ossa = func->is_ossa;

    if (!was_ossa)
        ir_func_add_attribute(func, "ossa");
    body->is_implicit = true;
    IR_FOR_EACH_BLOCK (block, func) {
        for (ir_inst *inst = block->first, *next; inst != NULL; inst = next) {
            next = inst->next;
            if (!was_ossa)
                qualify(body, inst);
            strip(body, inst);
        }
    }
}
