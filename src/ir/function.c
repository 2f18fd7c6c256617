/* Functions: asking about their parts, and editing them. */
#include "ir/function.h"

#include "ir/module.h"
#include "ir/types/layout.h"

ir_span ir_func_span(const ir_func *func)
{
    return ir_module_span(func->module, func->position);
}

ir_span ir_block_span(const ir_block *block)
{
    if (block->position == 0 && block->first != NULL)
        return ir_inst_span(block->first);
    return ir_module_span(block->func->module, block->position);
}

ir_span ir_inst_span(const ir_inst *inst)
{
    if (inst->block == NULL)
        return IR_NO_SPAN;
    return ir_module_span(inst->block->func->module, inst->position);
}

const ir_call_site *ir_inst_call_site(const ir_inst *inst)
{
    return inst->notes == NULL ? NULL : inst->notes->call_site;
}

/* `inst` is in a block. */
static void set_notes(ir_inst *inst, const ir_inst_notes *notes)
{
    inst->notes = ir_arena_copy(&inst->block->func->arena, notes, sizeof(*notes));
}

void ir_inst_set_call_site(ir_inst *inst, const ir_call_site *site)
{
    ir_inst_notes notes = inst->notes == NULL ? (ir_inst_notes){0} : *inst->notes;

    if (notes.call_site == site)
        return;
    notes.call_site = site;
    set_notes(inst, &notes);
}

void ir_inst_inherit_location(ir_inst *inst, const ir_inst *call)
{
    ir_inst_notes notes = inst->notes == NULL ? (ir_inst_notes){0} : *inst->notes;

    if (notes.location != NULL || call->notes == NULL || call->notes->location == NULL)
        return;
    notes.location = call->notes->location;
    notes.scope = call->notes->scope;
    notes.home = call->notes->home;
    set_notes(inst, &notes);
}

void ir_inst_copy_origin(ir_inst *inst, const ir_inst *origin)
{
    inst->position = origin->position;
    inst->notes = origin->notes; /* functions, and so notes, live as long as the module */
}

const char *ir_ownership_spelling(ir_ownership ownership)
{
    static const char *const spellings[] = {"@none", "@unowned", "@owned", "@guaranteed"};

    return spellings[ownership];
}

const char *ir_argument_attribute_spelling(ir_argument_attribute attribute)
{
    static const char *const spellings[] = {"@noImplicitCopy", "@_eagerMove",        "@_lexical",
                                            "@closureCapture", "@inferredImmutable", "@reborrow",
                                            "@pointer_escape"};

    return spellings[__builtin_ctz(attribute)];
}

bool ir_func_has_attribute(const ir_func *func, const char *attribute)
{
    if (strcmp(attribute, "ossa") == 0)
        return func->is_ossa;
    for (uint32_t i = 0; i < func->attribute_count; i++)
        if (strcmp(func->attributes[i], attribute) == 0)
            return true;
    return false;
}

/* Arrays in the arena grow by doubling whenever their count is a power of two. */
static void *make_room(ir_arena *arena, void *items, uint32_t count, size_t size)
{
    if ((count & (count - 1)) != 0)
        return items;
    void *larger = ir_arena_alloc(arena, (count == 0 ? 1 : (size_t)count * 2) * size);

    return count == 0 ? larger : memcpy(larger, items, count * size);
}

void ir_func_add_attribute(ir_func *func, const char *attribute)
{
    if (ir_func_has_attribute(func, attribute))
        return;
    func->is_ossa |= strcmp(attribute, "ossa") == 0;
    ir_name *longer = IR_NEW(&func->arena, ir_name, func->attribute_count + 1);

    for (uint32_t i = 0; i < func->attribute_count; i++)
        longer[i] = func->attributes[i];
    longer[func->attribute_count++] = ir_module_intern(func->module, attribute);
    func->attributes = longer;
}

const ir_field *ir_inst_field(const ir_inst *inst, ir_field_kind kind)
{
    for (uint32_t i = 0; i < inst->field_count; i++)
        if (inst->fields[i].kind == kind)
            return &inst->fields[i];
    return NULL;
}

const ir_type *ir_inst_type(const ir_inst *inst)
{
    const ir_field *field = ir_inst_field(inst, IR_FIELD_TYPE);

    return field == NULL ? NULL : field->type;
}

const ir_member *ir_inst_member(const ir_inst *inst)
{
    const ir_field *field = ir_inst_field(inst, IR_FIELD_MEMBER);

    return field == NULL ? NULL : field->member;
}

static ir_name first_name(const ir_inst *inst, ir_field_kind kind)
{
    const ir_field *field = ir_inst_field(inst, kind);

    return field == NULL ? NULL : field->name;
}

ir_name ir_inst_symbol(const ir_inst *inst)
{
    return first_name(inst, IR_FIELD_SYMBOL);
}

ir_name ir_inst_string(const ir_inst *inst)
{
    return first_name(inst, IR_FIELD_STRING);
}

ir_name ir_inst_number(const ir_inst *inst)
{
    return first_name(inst, IR_FIELD_NUMBER);
}

bool ir_inst_has_flag(const ir_inst *inst, ir_flag flag)
{
    const char *spelling = ir_flag_spelling(flag);

    for (uint32_t i = 0; i < inst->field_count; i++)
        if (inst->fields[i].kind == IR_FIELD_FLAG && *inst->fields[i].name == *spelling &&
            strcmp(inst->fields[i].name, spelling) == 0)
            return true;
    /* Older compilers spell it out, and the text is printed as it was read. */
    return flag == IR_FLAG_INIT && ir_inst_has_flag(inst, IR_FLAG_INITIALIZATION);
}

ir_type_list ir_inst_substitutions(const ir_inst *inst, ir_arena *arena)
{
    const ir_type **types = NULL;
    uint32_t count = 0;

    for (uint32_t i = 0; i < inst->field_count; i++) {
        if (inst->fields[i].kind != IR_FIELD_SUBSTITUTION)
            continue;
        if (types == NULL)
            types = IR_NEW(arena, const ir_type *, inst->field_count - i);
        types[count++] = inst->fields[i].type;
    }
    return (ir_type_list){types, count};
}

const char *ir_inst_name(const ir_inst *inst)
{
    return inst->op == IR_OP_UNKNOWN ? inst->fields[0].name : ir_op_name(inst->op);
}

ir_name ir_inst_variable(const ir_inst *inst)
{
    bool describes = inst->op == IR_OP_DEBUG_VALUE || inst->op == IR_OP_ALLOC_STACK ||
                     inst->op == IR_OP_ALLOC_BOX;

    return describes ? ir_inst_string(inst) : NULL;
}

const ir_type *ir_inst_variable_type(const ir_inst *inst)
{
    return inst->notes != NULL && inst->notes->variable_type != NULL
               ? inst->notes->variable_type
               : ir_type_object(ir_inst_operand(inst, 0)->type);
}

void ir_inst_set_variable_type(ir_inst *inst, const ir_type *type)
{
    ir_inst_notes notes = inst->notes == NULL ? (ir_inst_notes){0} : *inst->notes;

    if (ir_inst_variable_type(inst) == type)
        return;
    notes.variable_type = type;
    set_notes(inst, &notes);
}

ir_name ir_argument_variable(const ir_value *argument)
{
    IR_FOR_EACH_INST (inst, argument->block)
        if (inst->op == IR_OP_DEBUG_VALUE && ir_inst_operand(inst, 0) == argument)
            return ir_inst_variable(inst);
    return NULL;
}

uint32_t ir_inst_part(const ir_inst *inst, const ir_type *aggregate)
{
    const ir_member *member = ir_inst_member(inst);
    ir_name number = ir_inst_number(inst);

    if (member != NULL && inst->block != NULL) {
        ir_module *module = inst->block->func->module;

        return ir_layout_find(ir_type_layout(module, ir_type_object(aggregate)), member->name);
    }
    unsigned long index = number == NULL ? UINT32_MAX : strtoul(number, NULL, 10);

    return index > UINT32_MAX ? UINT32_MAX : (uint32_t)index;
}

ir_block *ir_func_add_block(ir_func *func, ir_block *after)
{
    ir_block *block = IR_NEW(&func->arena, ir_block, 1);

    block->func = func;
    block->id = func->block_count++;
    block->prev = after == NULL ? func->last : after;
    block->next = block->prev == NULL ? NULL : block->prev->next;
    *(block->prev == NULL ? &func->first : &block->prev->next) = block;
    *(block->next == NULL ? &func->last : &block->next->prev) = block;
    func->is_edited = true;
    return block;
}

void ir_block_remove(ir_block *block)
{
    ir_func *func = block->func;

    *(block->prev == NULL ? &func->first : &block->prev->next) = block->next;
    *(block->next == NULL ? &func->last : &block->next->prev) = block->prev;
    func->is_edited = true;
}

ir_value *ir_func_undef(ir_func *func, const ir_type *type)
{
    ir_value *value = IR_NEW(&func->arena, ir_value, 1);

    value->type = type;
    value->id = func->value_count++;
    return value;
}

ir_value *ir_block_add_argument(ir_block *block, const ir_type *type, ir_ownership ownership)
{
    ir_func *func = block->func;
    ir_value *argument = ir_func_undef(func, type);

    argument->block = block;
    argument->ownership = (uint8_t)ownership;
    block->arguments = (ir_value **)make_room(&func->arena, (void *)block->arguments,
                                              block->argument_count, sizeof(ir_value *));
    block->arguments[block->argument_count++] = argument;
    func->is_edited = true;
    return argument;
}

ir_inst *ir_inst_new(ir_func *func, ir_op op, uint32_t operands, uint32_t results, uint32_t edges,
                     uint32_t fields)
{
    size_t size = sizeof(ir_inst) + operands * sizeof(ir_operand) + results * sizeof(ir_value) +
                  edges * sizeof(ir_edge) + fields * sizeof(ir_field);
    ir_inst *inst = ir_arena_alloc(&func->arena, size);

    inst->op = op;
    inst->operand_count = operands;
    inst->result_count = results;
    inst->edge_count = edges;
    inst->field_count = fields;
    inst->operands = (ir_operand *)(inst + 1);
    inst->results = (ir_value *)(inst->operands + operands);
    inst->edges = (ir_edge *)(inst->results + results);
    inst->fields = (ir_field *)(inst->edges + edges);
    for (uint32_t i = 0; i < results; i++) {
        inst->results[i].inst = inst;
        inst->results[i].id = func->value_count++;
    }
    return inst;
}

void ir_block_insert(ir_block *block, ir_inst *before, ir_inst *inst)
{
    inst->block = block;
    inst->next = before;
    inst->prev = before == NULL ? block->last : before->prev;
    *(inst->prev == NULL ? &block->first : &inst->prev->next) = inst;
    *(before == NULL ? &block->last : &before->prev) = inst;
    block->func->is_edited = true;
}

void ir_inst_remove(ir_inst *inst)
{
    ir_block *block = inst->block;

    *(inst->prev == NULL ? &block->first : &inst->prev->next) = inst->next;
    *(inst->next == NULL ? &block->last : &inst->next->prev) = inst->prev;
    inst->block = NULL;
    block->func->is_edited = true;
}

ir_value *ir_pinned_owner(const ir_inst *inst)
{
    const ir_inst *source =
        inst->op == IR_OP_POINTER_TO_ADDRESS ? ir_inst_operand(inst, 0)->inst : NULL;

    return source != NULL && source->op == IR_OP_BUILTIN && source->operand_count == 1 &&
                   strcmp(ir_inst_string(source), "pinned_elements") == 0
               ? ir_inst_operand(source, 0)
               : NULL;
}

const ir_type *ir_inst_aggregate(const ir_inst *inst)
{
    switch (inst->op) {
    case IR_OP_STRUCT:
        return ir_inst_type(inst);
    case IR_OP_DESTRUCTURE_STRUCT:
    case IR_OP_REF_ELEMENT_ADDR:
    case IR_OP_STRUCT_ELEMENT_ADDR:
    case IR_OP_STRUCT_EXTRACT:
        return ir_inst_operand(inst, 0)->type;
    default:
        return NULL;
    }
}
