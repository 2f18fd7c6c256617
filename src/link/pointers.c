/* Access through typed pointers.
 *
 * SILGen takes a pointer's `_rawValue` for the address of its pointee. The model's pointer is an
 * owner and an offset, so that address becomes an element of the owner, which has cells. */
#include "link/pointers.h"

void ir_lowering_replace_uses(const ir_lowering *l, const ir_value *old, ir_value *value)
{
    ir_map_put_pointer(l->replacements, old, value);
}

static void remove_if_used_once(const ir_lowering *l, ir_inst *inst)
{
    if (ir_uses_of(l->uses, inst->results).count == 1)
        ir_inst_remove(inst);
}

void ir_lowering_remove_call(const ir_lowering *l, ir_inst *call)
{
    remove_if_used_once(l, ir_inst_operand(call, 0)->inst);
    ir_inst_remove(call);
}

ir_inst *ir_lowering_only_user(const ir_lowering *l, const ir_value *value, ir_op op)
{
    ir_use_list uses = ir_uses_of(l->uses, value);

    return uses.count == 1 && uses.items->inst->op == op ? uses.items->inst : NULL;
}

ir_value *ir_build_pointee_address(ir_builder *b, ir_value *pointer, uint32_t index,
                                   const ir_type *type)
{
    ir_value *owner = ir_build_extract(b, pointer, 0);
    ir_value *offset = ir_build_extract(b, ir_build_extract(b, pointer, 1), 0);

    if (index > 0)
        offset = ir_build_builtin(b, "add_Int64",
                                  IR_VALUES(offset, ir_build_integer(b, offset->type, index)),
                                  offset->type);
    ir_value *word = ir_build_builtin(b, "truncOrBitCast_Int64_Word", IR_VALUES(offset),
                                      ir_type_builtin(b->func->module, "Word"));
    ir_value *elements = ir_build_builtin(b, "pinned_elements", IR_VALUES(owner), owner->type);
    ir_value *first = ir_build_cast(b, IR_OP_POINTER_TO_ADDRESS, elements, type);

    return ir_build(b, IR_OP_INDEX_ADDR, IR_VALUES(first, word), NULL, 0)->results;
}

/* The address does not depend on any value: a pin or a coroutine keeps its memory. */
static void replace_address(const ir_lowering *l, ir_inst *inst, ir_value *address)
{
    ir_inst *dependence = ir_lowering_only_user(l, inst->results, IR_OP_MARK_DEPENDENCE);

    ir_lowering_replace_uses(l, (dependence != NULL ? dependence : inst)->results, address);
    if (dependence != NULL)
        ir_inst_remove(dependence);
    ir_inst_remove(inst);
}

/* The `_read` or `_modify` that the model has in the place of this addressor, or NULL. */
static const ir_func *coroutine_for(const ir_lowering *l, const ir_inst *call)
{
    const ir_inst *reference = call == NULL ? NULL : ir_inst_operand(call, 0)->inst;
    ir_name name = reference == NULL ? NULL : ir_inst_symbol(reference);
    int stem = name == NULL ? 0 : (int)strlen(name) - 2;

    if (stem <= 0 || strncmp(name, "$ss", strlen("$ss")) != 0 ||
        (strcmp(name + stem, "lu") != 0 && strcmp(name + stem, "au") != 0))
        return NULL;
    const char *twin =
        ir_arena_printf(&l->linker->arena, "%.*s%c", stem, name, name[stem] == 'l' ? 'r' : 'M');

    return ir_linker_definition(l->linker, ir_module_intern(l->module, twin));
}

/* The coroutine ends where SILGen ends its access to the address. */
static void call_coroutine(const ir_lowering *l, ir_inst *inst, ir_inst *call,
                           const ir_func *coroutine)
{
    const ir_inst *dependence = ir_lowering_only_user(l, inst->results, IR_OP_MARK_DEPENDENCE);
    ir_inst *access = ir_lowering_only_user(l, (dependence != NULL ? dependence : inst)->results,
                                            IR_OP_BEGIN_ACCESS);
    const ir_func *callee =
        ir_linker_reserve(l->linker, coroutine, ir_inst_substitutions(call, &l->linker->arena));

    if (access == NULL || callee == NULL)
        return;
    ir_builder b = ir_builder_before(call);
    ir_value **arguments = IR_NEW(&l->linker->arena, ir_value *, call->operand_count);
    ir_use_list uses = ir_uses_of(l->uses, access->results);

    for (uint32_t i = 1; i < call->operand_count; i++)
        arguments[i - 1] = ir_inst_operand(call, i);
    ir_inst *begin = ir_build_begin_apply(&b, ir_build_function_ref(&b, callee),
                                          (ir_values){arguments, call->operand_count - 1});

    for (uint32_t i = 0; i < uses.count; i++) {
        if (uses.items[i].inst->op != IR_OP_END_ACCESS)
            continue;
        b = ir_builder_after(uses.items[i].inst);
        ir_build_end_apply(&b, &begin->results[1]);
    }
    ir_inst_remove(ir_inst_operand(inst, 0)->inst);
    replace_address(l, inst, begin->results);
    ir_lowering_remove_call(l, call);
}

static void lower_pointee(const ir_lowering *l, ir_inst *inst)
{
    ir_inst *extract = ir_inst_operand(inst, 0)->inst;
    ir_value *pointer = ir_inst_operand(extract, 0);
    const ir_type *pointee = ir_type_pointee(pointer->type), *type = inst->results->type;

    if (pointee == NULL || !ir_type_layout(l->module, pointer->type)->is_from_prelude ||
        ir_type_object(type) != ir_linker_lowered(l->linker, pointee))
        return;
    ir_inst *call =
        pointer->inst != NULL && pointer->inst->op == IR_OP_APPLY ? pointer->inst : NULL;
    const ir_func *coroutine = coroutine_for(l, call);
    ir_builder b = ir_builder_before(inst);

    if (coroutine != NULL) {
        call_coroutine(l, inst, call, coroutine);
        return;
    }
    replace_address(l, inst, ir_build_pointee_address(&b, pointer, 0, type));
    remove_if_used_once(l, extract);
}

static void lower_header(const ir_lowering *l, ir_inst *inst)
{
    ir_value *buffer = ir_inst_operand(inst, 0);
    ir_builder b = ir_builder_before(inst);

    if (strcmp(ir_inst_member(inst)->spelling, "ManagedBuffer.header") != 0 ||
        !ir_type_layout(l->module, buffer->type)->is_from_prelude || buffer->type->count != 2)
        return;
    ir_value *pointer =
        ir_linker_call_model(l->linker, &b, IR_MODEL_MANAGED_HEADER,
                             (ir_type_list){buffer->type->elements, 2}, IR_VALUES(buffer));

    replace_address(l, inst, ir_build_pointee_address(&b, pointer, 0, inst->results->type));
}

static void lower_type_value(const ir_lowering *l, ir_inst *inst)
{
    const ir_type *value = NULL, *type = inst->results->type;
    const ir_layout *layout = ir_type_layout(l->module, type);
    ir_builder b = ir_builder_before(inst);

    for (uint32_t i = 0; i < inst->field_count; i++)
        if (inst->fields[i].kind == IR_FIELD_TYPE || inst->fields[i].kind == IR_FIELD_SWIFT_TYPE)
            value = inst->fields[i].type;
    if (value == NULL || value->kind != IR_TYPE_INTEGER || layout->count != 1)
        return;
    ir_value *number = ir_build_integer(&b, layout->parts[0].type, strtoll(value->name, NULL, 10));

    ir_lowering_replace_uses(l, inst->results, ir_build_aggregate(&b, type, IR_VALUES(number)));
    ir_inst_remove(inst);
}

static bool is_rebinding(ir_name function)
{
    return strncmp(function, "_rebinding_", strlen("_rebinding_")) == 0;
}

static void lower_call(const ir_lowering *l, ir_inst *call)
{
    ir_name callee = ir_inst_symbol(ir_inst_operand(call, 0)->inst);

    if (is_rebinding(callee))
        ir_lower_rebinding(l, call, callee);
    else if (callee[0] == '_')
        ir_lower_inline_primitive(l, call, callee);
    else
        ir_lower_pointer_argument(l, call, callee);
}

typedef void lowering(const ir_lowering *l, ir_inst *inst);

static bool calls_intrinsic(const ir_inst *call)
{
    const ir_inst *reference = ir_inst_operand(call, 0)->inst;
    ir_name name =
        reference != NULL && reference->op == IR_OP_FUNCTION_REF ? ir_inst_symbol(reference) : "";

    return strncmp(name, "_inline_", strlen("_inline_")) == 0 || is_rebinding(name) ||
           (strncmp(name, "$ss", strlen("$ss")) == 0 && strstr(name, "_convert") != NULL);
}

static lowering *lowering_of(const ir_inst *inst)
{
    switch (inst->op) {
    case IR_OP_APPLY:
        return calls_intrinsic(inst) ? lower_call : NULL;
    case IR_OP_BUILTIN:
        return ir_inst_field(inst, IR_FIELD_SUBSTITUTION) != NULL ? ir_lower_memory_layout : NULL;
    case IR_OP_LOAD:
        return ir_stream_read_by(inst) != 0 ? ir_lower_stream : NULL;
    case IR_OP_POINTER_TO_ADDRESS: {
        const ir_inst *source = ir_inst_operand(inst, 0)->inst;

        return source != NULL && source->op == IR_OP_STRUCT_EXTRACT ? lower_pointee
                                                                    : ir_lower_array_literal;
    }
    case IR_OP_REF_ELEMENT_ADDR:
        return strcmp(ir_inst_member(inst)->name, "header") == 0 ? lower_header : NULL;
    case IR_OP_TYPE_VALUE:
        return lower_type_value;
    case IR_OP_VECTOR_BASE_ADDR:
        return ir_lower_inline_literal;
    default:
        return NULL;
    }
}

void ir_linker_lower_pointers(ir_linker *linker, ir_func *func, ir_map *replacements,
                              ir_arena *scratch)
{
    IR_VEC(ir_inst *) found = {0};

    IR_FOR_EACH_BLOCK (block, func)
        IR_FOR_EACH_INST (inst, block)
            if (lowering_of(inst) != NULL)
                IR_VEC_PUSH(&found, inst);
    if (found.count == 0)
        return;
    ir_lowering l = {linker, linker->module, ir_uses_new(func, scratch), replacements};

    for (uint32_t i = 0; i < found.count; i++)
        lowering_of(found.items[i])(&l, found.items[i]);
    IR_VEC_FREE(&found);
}
