/* Lowering checked casts, and type(of:) of an existential, to calls of generated functions.
 *
 * What is left for the back ends is the test of a class, and the [exact] test of what an
 * existential holds. A cast whose outcome cannot be told is left too, for them to refuse. */
#include "link/linker.h"

static bool has_word(const ir_inst *inst, const char *word)
{
    const ir_field *field = ir_inst_field(inst, IR_FIELD_WORD);

    return field != NULL && strcmp(field->name, word) == 0;
}

/* Takes `cast` out, so that `b` ends its block. Gives the block at which success goes on. */
static ir_block *cut(ir_inst *cast, ir_builder *b)
{
    ir_block *success = cast->edge_count > 0 ? cast->edges[0].target
                                             : ir_linker_split_block(cast->block, cast->next);

    *b = ir_builder_at_end(cast->block);
    b->origin = cast;
    ir_inst_remove(cast);
    return success;
}

static void fail(ir_linker *linker, ir_builder *b, const ir_inst *cast, const ir_type *to)
{
    if (cast->edge_count > 0)
        ir_build_br(b, cast->edges[1].target, IR_NO_VALUES);
    else
        ir_linker_trap(b,
                       ir_arena_printf(&linker->arena, "could not cast a value of type %s to %s",
                                       ir_type_text(linker->module,
                                                    ir_type_object(ir_inst_operand(cast, 0)->type)),
                                       ir_type_text(linker->module, to)));
}

static void lower_in_memory(ir_linker *linker, ir_inst *cast)
{
    ir_value *from = ir_inst_operand(cast, 0), *to = ir_inst_operand(cast, 1);
    const ir_type *target = ir_type_object(to->type);
    const ir_func *caster = ir_linker_caster(linker, cast, ir_type_object(from->type), target);
    ir_builder b;

    if (caster == NULL)
        return;
    ir_block *success = cut(cast, &b);
    ir_value *outcome = ir_build_alloc_stack(&b, ir_type_optional(linker->module, target));
    ir_value *payload = outcome;

    ir_build_apply(&b, ir_build_function_ref(&b, caster), IR_VALUES(outcome, from));
    if (cast->edge_count == 0 || has_word(cast, "take_always"))
        ir_build_destroy_addr(&b, from);
    ir_block *none = ir_linker_unwrap(&b, &payload);

    if (has_word(cast, "take_on_success"))
        ir_build_destroy_addr(&b, from);
    ir_linker_initialize(&b, payload, to, true);
    ir_build_unary(&b, IR_OP_DEALLOC_STACK, outcome);
    ir_build_br(&b, success, IR_NO_VALUES);
    b.block = none;
    ir_build_destroy_addr(&b, outcome);
    ir_build_unary(&b, IR_OP_DEALLOC_STACK, outcome);
    fail(linker, &b, cast, target);
}

/* Calls a function of one indirect parameter with a copy of `value`. `result` may be NULL.
 * Without ownership the slot only borrows the value. */
static ir_value *call_on_copy(ir_builder *b, const ir_func *callee, ir_value *result,
                              ir_value *value)
{
    ir_value *slot = ir_build_alloc_stack(b, value->type);

    ir_build_store(b, b->func->is_ossa ? ir_build_copy(b, value) : value, slot);
    result = ir_build_apply(b, ir_build_function_ref(b, callee),
                            result == NULL ? IR_VALUES(slot) : IR_VALUES(result, slot));
    if (b->func->is_ossa)
        ir_build_destroy_addr(b, slot);
    ir_build_unary(b, IR_OP_DEALLOC_STACK, slot);
    return result;
}

static void bind_argument(ir_block *block, ir_value *value, ir_map *replacements)
{
    if (block->argument_count == 1)
        ir_map_put_pointer(replacements, block->arguments[0], value);
    block->argument_count = 0;
}

/* A reference is passed on as it is, so that it keeps its ownership. */
static void lower_on_value(ir_linker *linker, ir_inst *cast, ir_map *replacements)
{
    const ir_block *taker = cast->edge_count > 0 ? cast->edges[0].target : NULL;

    if (taker != NULL && taker->argument_count != 1)
        return;
    ir_value *from = ir_inst_operand(cast, 0);
    const ir_type *target = taker != NULL ? taker->arguments[0]->type : cast->results->type;
    const ir_func *caster = ir_linker_caster(linker, cast, from->type, target);
    ir_builder b;

    if (caster == NULL)
        return;
    ir_block *success = cut(cast, &b);
    ir_value *outcome = ir_build_alloc_stack(&b, ir_type_optional(linker->module, target));
    ir_value *payload = outcome;

    call_on_copy(&b, caster, outcome, from);
    ir_block *none = ir_linker_unwrap(&b, &payload);
    bool is_reference = target->kind != IR_TYPE_METATYPE && from->type->kind != IR_TYPE_METATYPE;
    ir_value *result = is_reference ? ir_build_cast(&b, IR_OP_UNCHECKED_REF_CAST, from, target)
                                    : ir_build_take(&b, payload);

    if (is_reference)
        ir_build_destroy_addr(&b, payload);
    ir_build_unary(&b, IR_OP_DEALLOC_STACK, outcome);
    if (taker == NULL) {
        ir_map_put_pointer(replacements, cast->results, result);
    } else {
        bind_argument(success, result, replacements);
        bind_argument(cast->edges[1].target, from, replacements);
    }
    ir_build_br(&b, success, IR_NO_VALUES);
    b.block = none;
    ir_build_destroy_addr(&b, outcome);
    ir_build_unary(&b, IR_OP_DEALLOC_STACK, outcome);
    fail(linker, &b, cast, target);
}

static void lower_type_of(ir_linker *linker, ir_inst *inst, ir_map *replacements)
{
    ir_value *value = ir_inst_operand(inst, 0);
    const ir_func *finder =
        ir_linker_type_finder(linker, inst, ir_type_object(value->type), inst->results->type);
    ir_builder b = ir_builder_before(inst);

    if (finder == NULL)
        return;
    ir_map_put_pointer(replacements, inst->results,
                       ir_type_is_address(value->type)
                           ? ir_build_apply(&b, ir_build_function_ref(&b, finder), IR_VALUES(value))
                           : call_on_copy(&b, finder, NULL, value));
    ir_inst_remove(inst);
}

bool ir_op_is_checked_cast(ir_op op)
{
    return op == IR_OP_CHECKED_CAST_BR || op == IR_OP_CHECKED_CAST_ADDR_BR ||
           op == IR_OP_UNCONDITIONAL_CHECKED_CAST || op == IR_OP_UNCONDITIONAL_CHECKED_CAST_ADDR;
}

void ir_linker_lower_casts(ir_linker *linker, ir_func *func, ir_map *replacements)
{
    ir_inst_vec casts = {0};

    if (linker->scope == IR_LINK_PART)
        return;
    IR_FOR_EACH_BLOCK (block, func)
        IR_FOR_EACH_INST (inst, block)
            if (inst->op == IR_OP_EXISTENTIAL_METATYPE ||
                (ir_op_is_checked_cast(inst->op) && !ir_inst_has_flag(inst, IR_FLAG_EXACT)))
                IR_VEC_PUSH(&casts, inst);
    for (uint32_t i = 0; i < casts.count; i++) {
        ir_inst *cast = casts.items[i];
        bool is_in_memory = cast->operand_count == 2 &&
                            ir_type_is_address(ir_inst_operand(cast, 0)->type) &&
                            ir_type_is_address(ir_inst_operand(cast, 1)->type);
        bool is_address = ir_type_is_address(ir_inst_operand(cast, 0)->type);

        if (is_in_memory)
            lower_in_memory(linker, cast);
        else if (cast->operand_count != 1)
            continue;
        else if (cast->op == IR_OP_EXISTENTIAL_METATYPE)
            lower_type_of(linker, cast, replacements);
        else if (!is_address)
            lower_on_value(linker, cast, replacements);
    }
    IR_VEC_FREE(&casts);
}
