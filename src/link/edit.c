/* Pieces of SIL that several parts of the linker make. */
#include "analysis/cfg.h"
#include "ir/types/rewrite.h"
#include "link/linker.h"

const ir_type *ir_linker_replace_types(ir_linker *linker, const ir_type *type,
                                       ir_type_mapper *replacement, void *context)
{
    const ir_type *replaced = type == NULL ? NULL : replacement(context, type);

    if (replaced != type || type == NULL)
        return replaced;
    ir_type shape = *type;
    const ir_type **elements = NULL;

    shape.base = ir_linker_replace_types(linker, type->base, replacement, context);
    for (uint32_t i = 0; i < type->count; i++) {
        const ir_type *element =
            ir_linker_replace_types(linker, type->elements[i], replacement, context);

        if (element == type->elements[i])
            continue;
        if (elements == NULL)
            shape.elements = elements = (const ir_type **)ir_arena_copy(
                &linker->arena, (const void *)type->elements, type->count * sizeof(void *));
        elements[i] = element;
    }
    if (elements == NULL && shape.base == type->base)
        return type;
    shape.signature = NULL;
    return ir_type_canonical(linker->module, ir_type_intern(linker->module->types, &shape));
}

ir_builder ir_linker_begin_function(ir_linker *linker, const char *name, ir_signature signature,
                                    const ir_inst *origin)
{
    signature.representation = IR_THIN;
    ir_func *func = ir_func_new(linker->module, ir_link_fresh_name(linker, name),
                                ir_type_function(linker->module, &signature));

    func->linkage = ir_module_intern(linker->module, "private");
    func->is_ossa = true;
    func->position = origin->position;
    ir_link_adopt(linker, func);
    ir_builder b = ir_builder_at_end(ir_build_entry(func));

    b.origin = origin;
    return b;
}

ir_value *ir_linker_call_model(ir_linker *linker, ir_builder *b, ir_model_function function,
                               ir_type_list types, ir_values arguments)
{
    const ir_func *definition =
        ir_linker_definition(linker, ir_model_symbol(linker->module, function));

    return ir_build_apply(b, ir_build_function_ref(b, ir_linker_reserve(linker, definition, types)),
                          arguments);
}

void ir_linker_set_callee(ir_inst *call, ir_value *callee)
{
    uint32_t kept = 0;

    call->operands[0] = (ir_operand){.value = callee};
    for (uint32_t i = 0; i < call->field_count; i++) {
        if (call->fields[i].kind == IR_FIELD_TYPE)
            call->fields[i].type = callee->type;
        if (call->fields[i].kind != IR_FIELD_SUBSTITUTION)
            call->fields[kept++] = call->fields[i];
    }
    call->field_count = kept;
}

ir_block *ir_linker_split_block(ir_block *block, ir_inst *first)
{
    ir_block *rest = ir_func_add_block(block->func, block);

    for (ir_inst *moved = first, *next; moved != NULL; moved = next) {
        next = moved->next;
        ir_inst_remove(moved);
        ir_block_insert(rest, NULL, moved);
    }
    return rest;
}

void ir_linker_trap(ir_builder *b, const char *message)
{
    ir_build_trap_if(b, ir_build_integer(b, ir_type_builtin(b->func->module, "Int1"), -1), message);
    ir_build(b, IR_OP_UNREACHABLE, IR_NO_VALUES, NULL, 0);
}

void ir_linker_initialize(ir_builder *b, ir_value *from, ir_value *to, bool takes)
{
    ir_field flags[] = {ir_build_flag(b, IR_FLAG_TAKE), ir_build_flag(b, IR_FLAG_INIT)};

    ir_build(b, IR_OP_COPY_ADDR, IR_VALUES(from, to), flags + !takes, takes ? 2 : 1);
}

ir_value *ir_linker_box(ir_builder *b, ir_value *existential, const ir_type *type)
{
    ir_field field = {IR_FIELD_TYPE, .type = type};

    return ir_build(b, IR_OP_INIT_EXISTENTIAL_ADDR, IR_VALUES(existential), &field, 1)->results;
}

ir_inst *ir_linker_switch_cases(ir_builder *b, ir_value *address)
{
    ir_module *module = b->func->module;
    const ir_layout *layout = ir_type_layout(module, ir_type_object(address->type));
    ir_inst *test = ir_inst_new(b->func, IR_OP_SWITCH_ENUM_ADDR, 1, 0, layout->count, 0);

    test->operands[0].value = address;
    ir_inst_copy_origin(test, b->origin);
    ir_block_insert(b->block, NULL, test);
    for (uint32_t i = 0; i < layout->count; i++) {
        const char *spelling =
            ir_arena_printf(&b->func->arena, "%s.%s!enumelt", layout->owner, layout->parts[i].name);

        b->block = ir_func_add_block(b->func, b->block);
        test->edges[i] = (ir_edge){.target = b->block,
                                   .label = ir_member_intern(module, spelling, strlen(spelling)),
                                   .first_argument = 1};
    }
    return test;
}

ir_value *ir_linker_enter_case(ir_builder *b, const ir_inst *test, uint32_t index)
{
    ir_value *address = ir_inst_operand(test, 0);
    ir_field member = {IR_FIELD_MEMBER, .member = test->edges[index].label};

    b->block = test->edges[index].target;
    if (ir_type_layout(b->func->module, ir_type_object(address->type))->parts[index].type == NULL)
        return NULL;
    return ir_build(b, IR_OP_UNCHECKED_TAKE_ENUM_DATA_ADDR, IR_VALUES(address), &member, 1)
        ->results;
}

ir_inst *ir_linker_branch(ir_builder *b, ir_op op, ir_values operands, const ir_field *fields,
                          uint32_t field_count)
{
    ir_inst *inst = ir_inst_new(b->func, op, operands.count, 0, 2, field_count);

    for (uint32_t i = 0; i < operands.count; i++)
        inst->operands[i].value = operands.items[i];
    for (uint32_t i = 0; i < field_count; i++)
        inst->fields[i] = fields[i];
    for (uint32_t i = 2; i-- > 0;)
        inst->edges[i] = (ir_edge){.target = ir_func_add_block(b->func, b->block),
                                   .first_argument = operands.count};
    if (b->origin != NULL)
        ir_inst_copy_origin(inst, b->origin);
    ir_block_insert(b->block, NULL, inst);
    b->block = inst->edges[0].target;
    return inst;
}

ir_block *ir_linker_test_exact(ir_builder *b, ir_value **value, const ir_type *type)
{
    ir_value *tested = *value;
    ir_field fields[] = {ir_build_flag(b, IR_FLAG_EXACT),
                         {IR_FIELD_SWIFT_TYPE, .type = tested->type},
                         {IR_FIELD_SWIFT_TYPE, .type = type}};
    ir_block *other =
        ir_linker_branch(b, IR_OP_CHECKED_CAST_BR, IR_VALUES(tested), fields, IR_COUNT_OF(fields))
            ->edges[1]
            .target;

    *value = ir_block_add_argument(b->block, type, (ir_ownership)tested->ownership);
    ir_block_add_argument(other, tested->type, (ir_ownership)tested->ownership);
    return other;
}

ir_block *ir_linker_try_cast(ir_builder *b, ir_value *from, ir_value *to, const char *consumption,
                             bool is_exact)
{
    ir_field fields[] = {ir_build_flag(b, IR_FLAG_EXACT),
                         ir_build_field(b, IR_FIELD_WORD, consumption),
                         {IR_FIELD_SWIFT_TYPE, .type = ir_type_object(from->type)},
                         {IR_FIELD_SWIFT_TYPE, .type = ir_type_object(to->type)}};

    return ir_linker_branch(b, IR_OP_CHECKED_CAST_ADDR_BR, IR_VALUES(from, to), fields + !is_exact,
                            is_exact ? 4 : 3)
        ->edges[1]
        .target;
}

static ir_field optional_case(ir_builder *b, bool is_some)
{
    const char *spelling = is_some ? "Optional.some!enumelt" : "Optional.none!enumelt";

    return (ir_field){IR_FIELD_MEMBER,
                      .member = ir_member_intern(b->func->module, spelling, strlen(spelling))};
}

void ir_linker_set_optional(ir_builder *b, ir_value *optional, ir_value *payload)
{
    ir_field member = optional_case(b, payload != NULL);

    if (payload != NULL)
        ir_linker_initialize(
            b, payload,
            ir_build(b, IR_OP_INIT_ENUM_DATA_ADDR, IR_VALUES(optional), &member, 1)->results, true);
    ir_build(b, IR_OP_INJECT_ENUM_ADDR, IR_VALUES(optional), &member, 1);
}

ir_block *ir_linker_unwrap(ir_builder *b, ir_value **optional)
{
    ir_field some = optional_case(b, true);
    ir_inst *test = ir_linker_branch(b, IR_OP_SWITCH_ENUM_ADDR, IR_VALUES(*optional), NULL, 0);

    test->edges[0].label = some.member;
    test->edges[1].label = optional_case(b, false).member;
    *optional =
        ir_build(b, IR_OP_UNCHECKED_TAKE_ENUM_DATA_ADDR, IR_VALUES(*optional), &some, 1)->results;
    return test->edges[1].target;
}

void ir_linker_remove_unreachable(ir_func *func)
{
    ir_arena arena = {0};
    const ir_cfg *cfg = ir_cfg_new(func, &arena);

    for (ir_block *block = func->first, *next; block != NULL; block = next) {
        next = block->next;
        if (!ir_cfg_is_reachable(cfg, block))
            ir_block_remove(block);
    }
    ir_arena_free(&arena);
}

const ir_type *ir_linker_lowered(ir_linker *linker, const ir_type *type)
{
    return ir_lower_opaque(&(ir_rewrite){.module = linker->module}, type);
}

const ir_type *ir_linker_plain_function(ir_linker *linker, const ir_type *function)
{
    if (function == NULL || function->signature == NULL)
        return function;
    ir_signature signature = *function->signature;

    if (signature.coroutine == IR_YIELD_ONCE_2)
        signature.coroutine = IR_YIELD_ONCE;
    else if (signature.convention != NULL && strstr(signature.convention, "keypath_") != NULL)
        signature.representation = IR_THIN;
    else
        return function;
    return ir_type_function(linker->module, &signature);
}
