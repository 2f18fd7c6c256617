/* Making instructions. */
#include "ir/build.h"

#include <inttypes.h>
#include <stdio.h>

#include "ir/infer.h"
#include "ir/types/decl.h"
#include "ir/types/layout.h"

enum { NUMBER_SIZE = 32 };

ir_builder ir_builder_at_end(ir_block *block)
{
    return (ir_builder){block->func, block, NULL, NULL};
}

ir_builder ir_builder_before(ir_inst *inst)
{
    return (ir_builder){inst->block->func, inst->block, inst, inst};
}

ir_builder ir_builder_after(ir_inst *inst)
{
    return (ir_builder){inst->block->func, inst->block, inst->next, inst};
}

static const ir_type *canonical(const ir_builder *b, const ir_type *type)
{
    return ir_type_canonical(b->func->module, type);
}

static bool is_trivial(const ir_func *func, const ir_type *type)
{
    const ir_signature *signature = func->type == NULL ? NULL : func->type->signature;

    return ir_type_is_address(type) ||
           ir_type_is_trivial(func->module, signature == NULL ? NULL : signature->generics, type) ==
               IR_YES;
}

static const ir_layout *layout_of(const ir_builder *b, const ir_type *type)
{
    return ir_type_layout(b->func->module, canonical(b, ir_type_object(type)));
}

static const ir_signature *signature_of(const ir_builder *b, const ir_value *callee)
{
    return canonical(b, callee->type)->signature;
}

static ir_field type_field(const ir_type *type)
{
    return (ir_field){.kind = IR_FIELD_TYPE, .type = type};
}

ir_field ir_build_field(const ir_builder *b, ir_field_kind kind, const char *text)
{
    return (ir_field){.kind = (uint8_t)kind, .name = ir_module_intern(b->func->module, text)};
}

ir_field ir_build_flag(const ir_builder *b, ir_flag flag)
{
    return ir_build_field(b, IR_FIELD_FLAG, ir_flag_spelling(flag));
}

/* How an instruction selects a part: by index in a tuple, and by member elsewhere. */
static ir_field part_field(const ir_builder *b, const ir_layout *layout, uint32_t part)
{
    ir_buffer text = {0};
    ir_field field = {.kind = IR_FIELD_MEMBER};

    if (layout->kind == IR_LAYOUT_TUPLE) {
        ir_buffer_add_unsigned(&text, part);
        field = ir_build_field(b, IR_FIELD_NUMBER, text.text);
    } else {
        ir_buffer_add_string(&text, layout->owner);
        ir_buffer_add_char(&text, '.');
        ir_buffer_add_string(&text,
                             ir_decl_type_name(b->func->module->types, layout->parts[part].name));
        ir_buffer_add_string(&text, layout->kind == IR_LAYOUT_ENUM ? "!enumelt" : "");
        field.member = ir_member_intern(b->func->module, text.text, text.length);
    }
    ir_buffer_free(&text);
    return field;
}

typedef struct inst_shape {
    ir_op op;
    ir_value *callee; /* if there is one, it comes before the operands */
    ir_values operands;
    const ir_field *fields;
    uint32_t field_count, result_count, edge_count;
} inst_shape;

/* Its results have no types yet, and its edges no targets. */
static ir_inst *insert(ir_builder *b, inst_shape shape)
{
    uint32_t first = shape.callee == NULL ? 0 : 1;
    ir_inst *inst = ir_inst_new(b->func, shape.op, first + shape.operands.count, shape.result_count,
                                shape.edge_count, shape.field_count);

    if (shape.callee != NULL)
        inst->operands[0].value = shape.callee;
    for (uint32_t i = 0; i < shape.operands.count; i++)
        inst->operands[first + i].value = shape.operands.items[i];
    for (uint32_t i = 0; i < shape.field_count; i++)
        inst->fields[i] = shape.fields[i];
    ir_block_insert(b->block, b->before, inst);
    if (b->origin != NULL)
        ir_inst_copy_origin(inst, b->origin);
    return inst;
}

static ir_value *insert_value(ir_builder *b, inst_shape shape, const ir_type *type)
{
    shape.result_count = 1;
    ir_value *result = insert(b, shape)->results;

    result->type = canonical(b, type);
    return result;
}

static uint32_t count_results(const ir_builder *b, const inst_shape *shape)
{
    switch (ir_op_type_rule(shape->op)) {
    case IR_RULE_NOTHING:
        return 0;
    case IR_RULE_BIT_AND_OPERAND:
        return 2;
    case IR_RULE_PARTS:
        return layout_of(b, shape->operands.items[0]->type)->count;
    case IR_RULE_YIELDS: {
        const ir_signature *signature =
            signature_of(b, shape->callee != NULL ? shape->callee : shape->operands.items[0]);

        return signature->yield_count + (signature->coroutine == IR_YIELD_ONCE_2 ? 2 : 1);
    }
    default:
        return 1;
    }
}

static ir_inst *insert_inferred(ir_builder *b, inst_shape shape)
{
    shape.result_count = count_results(b, &shape);
    ir_inst *inst = insert(b, shape);

    for (uint32_t i = 0; i < inst->result_count; i++)
        inst->results[i].type = canonical(b, ir_infer_result(b->func, inst, i));
    return inst;
}

ir_inst *ir_build(ir_builder *b, ir_op op, ir_values operands, const ir_field *fields,
                  uint32_t field_count)
{
    return insert_inferred(
        b,
        (inst_shape){.op = op, .operands = operands, .fields = fields, .field_count = field_count});
}

/* An instruction with one field and one result, whose type the caller knows. */
static ir_value *build_value(ir_builder *b, ir_op op, ir_values operands, ir_field field,
                             const ir_type *type)
{
    return insert_value(
        b, (inst_shape){.op = op, .operands = operands, .fields = &field, .field_count = 1}, type);
}

ir_block *ir_build_entry(ir_func *func)
{
    const ir_signature *signature = ir_type_canonical(func->module, func->type)->signature;
    ir_block *entry = ir_func_add_block(func, NULL);

    for (uint32_t i = 0; i < ir_signature_argument_count(signature); i++) {
        ir_param param = ir_signature_argument(signature, i);
        ir_value *argument = ir_build_argument(entry, ir_param_value_type(func->module, param));

        if (argument->ownership == IR_OWNERSHIP_OWNED && param.convention != IR_OWNED)
            argument->ownership =
                param.convention == IR_GUARANTEED ? IR_OWNERSHIP_GUARANTEED : IR_OWNERSHIP_UNOWNED;
    }
    return entry;
}

ir_value *ir_build_argument(ir_block *block, const ir_type *type)
{
    bool is_owned = block->func->is_ossa && !is_trivial(block->func, type);

    return ir_block_add_argument(block, ir_type_canonical(block->func->module, type),
                                 is_owned ? IR_OWNERSHIP_OWNED : IR_OWNERSHIP_NONE);
}

ir_value *ir_build_unary(ir_builder *b, ir_op op, ir_value *operand)
{
    ir_inst *inst = ir_build(b, op, IR_VALUES(operand), NULL, 0);

    return inst->result_count == 0 ? NULL : inst->results;
}

ir_value *ir_build_cast(ir_builder *b, ir_op op, ir_value *operand, const ir_type *type)
{
    ir_field field = type_field(type);

    return ir_build(b, op, IR_VALUES(operand), &field, 1)->results;
}

static ir_value *build_literal(ir_builder *b, ir_op op, const ir_type *type, const char *text)
{
    ir_field fields[] = {type_field(type), ir_build_field(b, IR_FIELD_NUMBER, text)};

    return insert_value(b, (inst_shape){.op = op, .fields = fields, .field_count = 2}, type);
}

ir_value *ir_build_integer(ir_builder *b, const ir_type *builtin, int64_t number)
{
    char text[NUMBER_SIZE];

    if (number != 0 && strcmp(builtin->name, "Int1") == 0)
        number = -1; /* as swiftc spells true */
    (void)snprintf(text, sizeof(text), "%" PRId64, number);
    return build_literal(b, IR_OP_INTEGER_LITERAL, builtin, text);
}

ir_value *ir_build_float(ir_builder *b, const ir_type *builtin, double number)
{
    char text[NUMBER_SIZE];
    uint64_t bits;

    memcpy(&bits, &number, sizeof(bits));
    if (strcmp(builtin->name, "FPIEEE32") == 0) {
        float narrow = (float)number;
        uint32_t narrow_bits;

        memcpy(&narrow_bits, &narrow, sizeof(narrow_bits));
        bits = narrow_bits;
    }
    (void)snprintf(text, sizeof(text), "0x%" PRIX64, bits);
    return build_literal(b, IR_OP_FLOAT_LITERAL, builtin, text);
}

ir_value *ir_build_builtin(ir_builder *b, const char *name, ir_values operands,
                           const ir_type *result)
{
    ir_field fields[] = {ir_build_field(b, IR_FIELD_STRING, name), type_field(result)};

    return insert_value(
        b,
        (inst_shape){.op = IR_OP_BUILTIN, .operands = operands, .fields = fields, .field_count = 2},
        result);
}

void ir_build_trap_if(ir_builder *b, ir_value *condition, const char *message)
{
    ir_field field = ir_build_field(b, IR_FIELD_STRING, message);

    ir_build(b, IR_OP_COND_FAIL, IR_VALUES(condition), &field, 1);
}

void ir_build_debug_value(ir_builder *b, ir_value *value, const char *variable, const ir_type *type)
{
    ir_field fields[] = {ir_build_field(b, IR_FIELD_WORD, "let"),
                         ir_build_field(b, IR_FIELD_STRING, variable)};

    ir_inst_set_variable_type(ir_build(b, IR_OP_DEBUG_VALUE, IR_VALUES(value), fields, 2), type);
}

ir_value *ir_build_aggregate(ir_builder *b, const ir_type *type, ir_values parts)
{
    type = canonical(b, type);
    if (type->kind != IR_TYPE_TUPLE)
        return build_value(b, IR_OP_STRUCT, parts, type_field(type), type);
    if (type->labels != NULL)
        return build_value(b, IR_OP_TUPLE, parts, type_field(type), type);
    return insert_value(b, (inst_shape){.op = IR_OP_TUPLE, .operands = parts}, type);
}

ir_value *ir_build_tuple(ir_builder *b, ir_values elements)
{
    return ir_build(b, IR_OP_TUPLE, elements, NULL, 0)->results;
}

ir_value *ir_build_extract(ir_builder *b, ir_value *aggregate, uint32_t part)
{
    const ir_layout *layout = layout_of(b, aggregate->type);
    ir_op op = layout->kind == IR_LAYOUT_TUPLE ? IR_OP_TUPLE_EXTRACT : IR_OP_STRUCT_EXTRACT;

    return build_value(b, op, IR_VALUES(aggregate), part_field(b, layout, part),
                       layout->parts[part].type);
}

ir_inst *ir_build_destructure(ir_builder *b, ir_value *aggregate)
{
    bool is_tuple = layout_of(b, aggregate->type)->kind == IR_LAYOUT_TUPLE;

    return ir_build(b, is_tuple ? IR_OP_DESTRUCTURE_TUPLE : IR_OP_DESTRUCTURE_STRUCT,
                    IR_VALUES(aggregate), NULL, 0);
}

ir_value *ir_build_element_address(ir_builder *b, ir_value *address, uint32_t part)
{
    const ir_layout *layout = layout_of(b, address->type);
    ir_op op = layout->kind == IR_LAYOUT_TUPLE   ? IR_OP_TUPLE_ELEMENT_ADDR
               : layout->kind == IR_LAYOUT_CLASS ? IR_OP_REF_ELEMENT_ADDR
                                                 : IR_OP_STRUCT_ELEMENT_ADDR;

    return build_value(b, op, IR_VALUES(address), part_field(b, layout, part),
                       ir_type_address(b->func->module, layout->parts[part].type));
}

ir_value *ir_build_enum(ir_builder *b, const ir_type *type, uint32_t part, ir_value *payload)
{
    ir_field fields[] = {type_field(type), part_field(b, layout_of(b, type), part)};
    ir_values operands = {&payload, payload == NULL ? 0 : 1};

    return insert_value(
        b, (inst_shape){.op = IR_OP_ENUM, .operands = operands, .fields = fields, .field_count = 2},
        type);
}

ir_value *ir_build_enum_data(ir_builder *b, ir_value *value, uint32_t part)
{
    const ir_layout *layout = layout_of(b, value->type);

    return build_value(b, IR_OP_UNCHECKED_ENUM_DATA, IR_VALUES(value), part_field(b, layout, part),
                       layout->parts[part].type);
}

ir_value *ir_build_alloc_stack(ir_builder *b, const ir_type *type)
{
    return build_value(b, IR_OP_ALLOC_STACK, IR_NO_VALUES, type_field(type),
                       ir_type_address(b->func->module, type));
}

/* A load or store. Its address is the last operand. */
static ir_inst *build_access(ir_builder *b, ir_op op, ir_values operands, ir_flag qualifier)
{
    const ir_type *type = ir_type_object(operands.items[operands.count - 1]->type);
    ir_field flag = ir_build_flag(b, is_trivial(b->func, type) ? IR_FLAG_TRIVIAL : qualifier);
    ir_inst *inst = insert(b, (inst_shape){.op = op,
                                           .operands = operands,
                                           .fields = &flag,
                                           .field_count = b->func->is_ossa ? 1 : 0,
                                           .result_count = op == IR_OP_LOAD ? 1 : 0});

    if (op == IR_OP_LOAD)
        inst->results->type = canonical(b, type);
    return inst;
}

ir_value *ir_build_load(ir_builder *b, ir_value *address)
{
    return build_access(b, IR_OP_LOAD, IR_VALUES(address), IR_FLAG_COPY)->results;
}

ir_value *ir_build_take(ir_builder *b, ir_value *address)
{
    return build_access(b, IR_OP_LOAD, IR_VALUES(address), IR_FLAG_TAKE)->results;
}

void ir_build_store(ir_builder *b, ir_value *value, ir_value *address)
{
    build_access(b, IR_OP_STORE, IR_VALUES(value, address), IR_FLAG_INIT);
}

void ir_build_assign(ir_builder *b, ir_value *value, ir_value *address)
{
    build_access(b, IR_OP_STORE, IR_VALUES(value, address), IR_FLAG_ASSIGN);
}

void ir_build_destroy_addr(ir_builder *b, ir_value *address)
{
    if (!is_trivial(b->func, ir_type_object(address->type)))
        ir_build_unary(b, IR_OP_DESTROY_ADDR, address);
}

static ir_value *build_unless_trivial(ir_builder *b, ir_op op, ir_value *value)
{
    return is_trivial(b->func, value->type) ? value : ir_build_unary(b, op, value);
}

ir_value *ir_build_copy(ir_builder *b, ir_value *value)
{
    return build_unless_trivial(b, IR_OP_COPY_VALUE, value);
}

void ir_build_destroy(ir_builder *b, ir_value *value)
{
    build_unless_trivial(b, IR_OP_DESTROY_VALUE, value);
}

ir_value *ir_build_borrow(ir_builder *b, ir_value *value)
{
    return build_unless_trivial(b, IR_OP_BEGIN_BORROW, value);
}

void ir_build_end_borrow(ir_builder *b, ir_value *borrowed)
{
    build_unless_trivial(b, IR_OP_END_BORROW, borrowed);
}

ir_value *ir_build_function_ref(ir_builder *b, const ir_func *func)
{
    ir_field fields[] = {{.kind = IR_FIELD_SYMBOL, .name = func->name}, type_field(func->type)};

    return insert_value(
        b, (inst_shape){.op = IR_OP_FUNCTION_REF, .fields = fields, .field_count = 2}, func->type);
}

static ir_inst *build_call(ir_builder *b, ir_op op, ir_value *callee, ir_values arguments)
{
    ir_field field = type_field(callee->type);

    return insert_inferred(b, (inst_shape){.op = op,
                                           .callee = callee,
                                           .operands = arguments,
                                           .fields = &field,
                                           .field_count = 1,
                                           .edge_count = op == IR_OP_TRY_APPLY ? 2 : 0});
}

ir_value *ir_build_apply(ir_builder *b, ir_value *callee, ir_values arguments)
{
    return build_call(b, IR_OP_APPLY, callee, arguments)->results;
}

ir_value *ir_build_closure(ir_builder *b, ir_value *callee, ir_values captures)
{
    if (captures.count == 0) {
        ir_signature thick = *signature_of(b, callee);

        thick.representation = IR_THICK;
        thick.callee = IR_GUARANTEED;
        return ir_build_cast(b, IR_OP_THIN_TO_THICK_FUNCTION, callee,
                             ir_type_function(b->func->module, &thick));
    }
    ir_field fields[] = {ir_build_flag(b, IR_FLAG_CALLEE_GUARANTEED), type_field(callee->type)};

    return insert_inferred(b, (inst_shape){.op = IR_OP_PARTIAL_APPLY,
                                           .callee = callee,
                                           .operands = captures,
                                           .fields = fields,
                                           .field_count = 2})
        ->results;
}

ir_inst *ir_build_begin_apply(ir_builder *b, ir_value *callee, ir_values arguments)
{
    return build_call(b, IR_OP_BEGIN_APPLY, callee, arguments);
}

ir_value *ir_build_end_apply(ir_builder *b, ir_value *token)
{
    const ir_type *callee = canonical(b, ir_infer_callee(b->func, token->inst));
    const ir_type *type = ir_signature_result_type(b->func->module, callee->signature);

    return build_value(b, IR_OP_END_APPLY, IR_VALUES(token), type_field(type), type);
}

static ir_edge edge_without_arguments(const ir_inst *terminator, ir_block *target)
{
    return (ir_edge){.target = target, .first_argument = terminator->operand_count};
}

static void set_targets(ir_inst *terminator, ir_block *first, ir_block *second)
{
    terminator->edges[0] = edge_without_arguments(terminator, first);
    terminator->edges[1] = edge_without_arguments(terminator, second);
}

void ir_build_br(ir_builder *b, ir_block *target, ir_values arguments)
{
    ir_inst *br = insert(b, (inst_shape){.op = IR_OP_BR, .operands = arguments, .edge_count = 1});

    br->edges[0] = (ir_edge){.target = target, .argument_count = arguments.count};
}

void ir_build_cond_br(ir_builder *b, ir_value *condition, ir_block *if_true, ir_block *if_false)
{
    set_targets(insert(b, (inst_shape){.op = IR_OP_COND_BR,
                                       .operands = IR_VALUES(condition),
                                       .edge_count = 2}),
                if_true, if_false);
}

/* Follows projections and casts back to where the value comes from. */
static bool is_guaranteed(const ir_value *value)
{
    while (value->inst != NULL && value->inst->operand_count > 0 &&
           ir_op_result_ownership(value->inst->op) == IR_RESULT_SAME)
        value = ir_inst_operand(value->inst, 0);
    if (value->inst == NULL)
        return value->ownership == IR_OWNERSHIP_GUARANTEED;
    return ir_op_result_ownership(value->inst->op) == IR_RESULT_GUARANTEED;
}

void ir_build_switch_enum(ir_builder *b, ir_value *value, ir_block *const *targets)
{
    const ir_layout *layout = layout_of(b, value->type);
    ir_inst *inst = insert(b, (inst_shape){.op = IR_OP_SWITCH_ENUM,
                                           .operands = IR_VALUES(value),
                                           .edge_count = layout->count});

    for (uint32_t i = 0; i < layout->count; i++) {
        inst->edges[i] = edge_without_arguments(inst, targets[i]);
        inst->edges[i].label = part_field(b, layout, i).member;
        if (layout->parts[i].type == NULL)
            continue;
        ir_value *payload = ir_build_argument(targets[i], layout->parts[i].type);

        if (payload->ownership == IR_OWNERSHIP_OWNED && is_guaranteed(value))
            payload->ownership = IR_OWNERSHIP_GUARANTEED;
    }
}

ir_value *ir_build_project_box(ir_builder *b, ir_value *box)
{
    ir_field first = ir_build_field(b, IR_FIELD_NUMBER, "0");

    return ir_build(b, IR_OP_PROJECT_BOX, IR_VALUES(box), &first, 1)->results;
}

ir_value *ir_build_string(ir_builder *b, const char *text)
{
    ir_field fields[] = {ir_build_field(b, IR_FIELD_WORD, "utf8"),
                         ir_build_field(b, IR_FIELD_STRING, text)};

    return ir_build(b, IR_OP_STRING_LITERAL, IR_NO_VALUES, fields, 2)->results;
}

void ir_build_name_last_case(ir_inst *inst)
{
    if (inst->op != IR_OP_SWITCH_ENUM || inst->edge_count == 0)
        return;
    ir_builder b = ir_builder_before(inst);
    ir_module *module = b.func->module;
    ir_edge *last = &inst->edges[inst->edge_count - 1];
    const ir_type *type = ir_type_canonical(module, ir_inst_operand(inst, 0)->type);

    if (last->label != NULL || last->target->argument_count == 0 ||
        ir_type_canonical(module, last->target->arguments[0]->type) == type)
        return;
    const ir_layout *layout = ir_type_layout(module, type);
    uint32_t left = 0;

    if (layout->kind != IR_LAYOUT_ENUM || layout->count != inst->edge_count)
        return;
    /* The sum of all the indices, less those that are named. */
    for (uint32_t i = 1; i < layout->count; i++)
        left += i - ir_layout_find(layout, inst->edges[i - 1].label->name);
    if (left < layout->count && layout->parts[left].type != NULL)
        last->label = part_field(&b, layout, left).member;
}

void ir_build_try_apply(ir_builder *b, ir_value *callee, ir_values arguments, ir_block *normal,
                        ir_block *error)
{
    const ir_signature *signature = signature_of(b, callee);

    set_targets(build_call(b, IR_OP_TRY_APPLY, callee, arguments), normal, error);
    ir_build_argument(normal, ir_signature_result_type(b->func->module, signature));
    if (!ir_convention_is_indirect(signature->error.convention))
        ir_build_argument(error, signature->error.type);
}

void ir_build_yield(ir_builder *b, ir_values values, ir_block *resume, ir_block *unwind)
{
    set_targets(insert(b, (inst_shape){.op = IR_OP_YIELD, .operands = values, .edge_count = 2}),
                resume, unwind);
}
