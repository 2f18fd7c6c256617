/* Result types, by the rule in each instruction's row. */
#include "ir/infer_call.h"

const ir_type *ir_infer_last_field(const ir_inst *inst, ir_field_kind kind)
{
    for (uint32_t i = inst->field_count; i-- > 0;) {
        if (inst->fields[i].kind == kind)
            return inst->fields[i].type;
    }
    return NULL;
}

static bool is_modified_by(const ir_type *type, const char *attribute)
{
    return type != NULL && type->kind == IR_TYPE_MODIFIED && strcmp(type->name, attribute) == 0;
}

static const ir_type *without(const ir_type *type, const char *attribute)
{
    return is_modified_by(type, attribute) ? type->base : type;
}

static const ir_type *with(ir_module *module, const char *attribute, const ir_type *type)
{
    return ir_type_modified(module->types, ir_module_intern(module, attribute), type);
}

/* The operand's type without its `*` and its sugar. */
static const ir_type *operand_object(const ir_func *func, const ir_inst *inst)
{
    return ir_infer_plain(func, ir_type_object(ir_infer_operand(inst, 0)));
}

/* Parts */

static const ir_type *declared_part(const ir_func *func, const ir_type *aggregate,
                                    const ir_decl_part *part)
{
    static const char topic;
    ir_types *types = func->module->types;
    ir_rewrite rewrite = ir_infer_rewrite(func);

    if (!ir_type_mentions(aggregate, rewrite.scope))
        rewrite.scope = NULL;
    ir_question question = {&topic, {rewrite.scope, aggregate, part}};
    const ir_type *type = ir_types_recall(types, &question);

    if (type != NULL)
        return type;
    type = ir_part_type(&rewrite, aggregate, part);
    /* It may be only the spelling that is in doubt. */
    rewrite.keeps_patterns = false;
    if (type != NULL && type->is_doubtful)
        type = ir_part_type(&rewrite, aggregate, part);
    if (type != NULL)
        ir_types_remember(types, &question, type);
    return type;
}

static const ir_decl_part *find_part(const ir_decl_parts *parts, ir_name name)
{
    for (uint32_t i = 0; i < parts->count; i++) {
        if (parts->items[i].name == name)
            return &parts->items[i];
    }
    return NULL;
}

static const ir_type *named_part(const ir_func *func, const ir_type *aggregate, const ir_decl *decl,
                                 const ir_member *member)
{
    const ir_decl_part *part = find_part(&decl->parts, member->name);

    if (part == NULL)
        part = find_part(&decl->real_parts, member->name);
    /* On some platforms a library type is made of others than here. */
    if (part == NULL || (member->owner != NULL && decl->name[0] != '`' &&
                         strstr(member->owner, decl->name) == NULL))
        return NULL;
    return declared_part(func, aggregate, part);
}

/* A result of destructure_struct. Only their number tells the prelude's parts from Swift's. */
static const ir_type *numbered_part(const ir_func *func, const ir_inst *inst,
                                    const ir_type *aggregate, const ir_decl *decl, uint32_t index)
{
    uint32_t count = inst->result_count > 0 ? inst->result_count : decl->parts.count;
    bool is_real =
        decl->real_parts.count == count && !ir_span_is_in_prelude(func->module, ir_inst_span(inst));
    const ir_type *modelled = NULL;

    if (index >= count || (decl->flags & IR_DECL_HIDES_STORAGE))
        return NULL;
    if (decl->parts.count == count)
        modelled = declared_part(func, aggregate, &decl->parts.items[index]);
    if (!is_real || inst->block == NULL)
        return modelled;
    const ir_type *real = declared_part(func, aggregate, &decl->real_parts.items[index]);

    return modelled == NULL || modelled == real ? real : NULL;
}

static bool mentions_bridged_buffer(const char *text)
{
    static const char name[] = "_ArrayBuffer";

    while ((text = strstr(text, name)) != NULL) {
        text += strlen(name);
        if (*text == '<' || *text == '.')
            return true;
    }
    return false;
}

/* Where Swift is bridged to Objective-C, an array holds another buffer than the prelude's. */
static bool is_bridged_array(const ir_func *func, const ir_inst *inst, const ir_type *aggregate)
{
    static const char topic, yes, no;
    ir_types *types = func->module->types;

    if (aggregate->base != NULL || strcmp(aggregate->name, "Array") != 0 || inst->block == NULL ||
        ir_decl_lookup(types, aggregate).of[1] == NULL)
        return false;
    const ir_source *source = ir_inst_span(inst).source;
    ir_question question = {&topic, {source}};
    const void *answer = source == NULL ? &no : ir_types_recall(types, &question);

    if (answer == NULL) {
        answer = mentions_bridged_buffer(source->text) ? &yes : &no;
        ir_types_remember(types, &question, answer);
    }
    return answer == &yes;
}

static const ir_type *bare_part(const ir_func *func, const ir_inst *inst, const ir_type *aggregate,
                                uint32_t index)
{
    const ir_member *member = ir_inst_member(inst);
    bool is_destructured = ir_op_type_rule(inst->op) == IR_RULE_PARTS;

    if (aggregate->kind == IR_TYPE_TUPLE) {
        index = is_destructured ? index : ir_inst_part(inst, aggregate);
        return member == NULL && index < aggregate->count ? aggregate->elements[index] : NULL;
    }
    const ir_decl *decl = ir_decl_of(func->module->types, aggregate);

    if (decl == NULL || (member == NULL && !is_destructured) ||
        is_bridged_array(func, inst, aggregate))
        return NULL;
    /* Its payload is lowered already. */
    if (member != NULL && aggregate->count == 1 &&
        ir_type_is_named(aggregate, func->module->types->words.optional))
        return strcmp(member->name, "some") == 0 ? aggregate->elements[0] : NULL;
    return member != NULL ? named_part(func, aggregate, decl, member)
                          : numbered_part(func, inst, aggregate, decl, index);
}

static const ir_type *part(const ir_func *func, const ir_inst *inst, uint32_t index)
{
    const ir_type *operand = operand_object(func, inst);
    const ir_type *aggregate = without(without(operand, "@moveOnly"), "@dynamic_self");
    const ir_type *type = aggregate == NULL ? NULL : bare_part(func, inst, aggregate, index);

    /* A part of a move-only wrapper has one too, unless it is noncopyable anyway. */
    if (!is_modified_by(operand, "@moveOnly") || inst->op == IR_OP_REF_ELEMENT_ADDR)
        return type;
    return ir_type_is_noncopyable(func->module, NULL, type) == IR_NO
               ? with(func->module, "@moveOnly", type)
               : NULL;
}

static const ir_type *box_content(const ir_func *func, const ir_inst *inst)
{
    const ir_type *box = operand_object(func, inst);
    uint32_t index = ir_inst_part(inst, box);
    ir_rewrite rewrite = ir_infer_rewrite(func);

    if (box == NULL || box->kind != IR_TYPE_BOX || index >= box->count)
        return NULL;
    if (box->pattern == NULL || box->substitutions == NULL)
        return box->elements[index];
    rewrite.generics = box->pattern;
    rewrite.arguments = box->substitutions->elements;
    return ir_rewrite_type(&rewrite, box->elements[index], IR_AT_SIL);
}

static const ir_type *tuple_of_operands(ir_module *module, const ir_inst *inst)
{
    ir_type_vec elements = {0};

    for (uint32_t i = 0; i < inst->operand_count; i++)
        IR_VEC_PUSH(&elements, ir_infer_operand(inst, i));
    const ir_type *tuple = ir_type_tuple(module, (ir_type_list){elements.items, elements.count});

    IR_VEC_FREE(&elements);
    return tuple;
}

static const ir_type *vector_of_operands(ir_module *module, const ir_inst *inst)
{
    ir_buffer digits = {0};

    ir_buffer_add_unsigned(&digits, inst->operand_count);
    ir_type count = {.kind = IR_TYPE_INTEGER, .name = ir_module_intern(module, digits.text)};
    const ir_type *arguments[] = {ir_type_intern(module->types, &count), ir_infer_operand(inst, 0)};

    ir_buffer_free(&digits);
    return ir_type_intern(module->types, &(ir_type){.kind = IR_TYPE_BUILTIN,
                                                    .name = ir_module_intern(module, "FixedArray"),
                                                    .elements = arguments,
                                                    .count = 2});
}

/* Wrappers */

static const ir_type *rewrap(ir_module *module, const ir_type *type, bool is_move_only)
{
    if (type == NULL)
        return NULL;
    if (type->kind == IR_TYPE_ADDRESS)
        return ir_type_address(module, rewrap(module, type->base, is_move_only));
    if (is_move_only)
        return with(module, "@moveOnly", without(type, "@moveOnly"));
    if (type->kind != IR_TYPE_BOX || type->count != 1)
        return without(type, "@moveOnly");
    const ir_type *content = without(type->elements[0], "@moveOnly");
    ir_type shape = *type;

    shape.elements = &content;
    return ir_type_intern(module->types, &shape);
}

static const ir_type *unwrapped(const ir_type *type)
{
    return type != NULL && type->kind == IR_TYPE_MODIFIED ? type->base : NULL;
}

/* A Swift type that stands after `$`, where a function type is read as SIL's, as it is in a tuple,
 * an optional or another function type. */
static const ir_type *as_formal(ir_types *types, const ir_type *written)
{
    if (written == NULL)
        return NULL;
    ir_type shape = *written;

    if (written->kind == IR_TYPE_SIL_FUNCTION && !ir_function_is_lowered(written))
        shape.kind = IR_TYPE_FUNCTION;
    else if (written->kind != IR_TYPE_TUPLE && written->kind != IR_TYPE_MODIFIED &&
             ir_type_optional_payload(written) == NULL)
        return written;
    ir_type_vec elements = {0};

    for (uint32_t i = 0; i < written->count; i++)
        IR_VEC_PUSH(&elements, as_formal(types, written->elements[i]));
    shape.elements = elements.items;
    shape.base = as_formal(types, written->base);
    written = ir_type_intern(types, &shape);
    IR_VEC_FREE(&elements);
    return written;
}

static const ir_type *payload(const ir_func *func, const ir_type *written)
{
    ir_rewrite rewrite = ir_infer_rewrite(func);

    return ir_lower_opaque(&rewrite, ir_infer_plain(func, as_formal(func->module->types, written)));
}

/* A cast works on the most general representation. */
static const ir_type *lowered(const ir_func *func, const ir_type *written)
{
    ir_rewrite rewrite = ir_infer_rewrite(func);

    return ir_lower_opaque(&rewrite, without(ir_infer_plain(func, written), "@dynamic_self"));
}

/* The rules */

static const ir_type *fixed_type(ir_module *module, ir_type_rule rule)
{
    static const char *const builtins[] = {
        [IR_RULE_BIT] = "Int1",
        [IR_RULE_WORD] = "Word",
        [IR_RULE_RAW_POINTER] = "RawPointer",
        [IR_RULE_BRIDGE_OBJECT] = "BridgeObject",
        [IR_RULE_PACK_INDEX] = "PackIndex",
        [IR_RULE_TOKEN] = "SILToken",
        [IR_RULE_CONTINUATION] = "RawUnsafeContinuation",
        [IR_RULE_EXECUTOR] = "Executor",
    };

    if (rule == IR_RULE_TWO_BITS) {
        const ir_type *bit = fixed_type(module, IR_RULE_BIT);

        return ir_type_tuple(module, (ir_type_list){(const ir_type *[]){bit, bit}, 2});
    }
    if (rule == IR_RULE_ISOLATION)
        return ir_type_optional(
            module,
            ir_type_canonical(module, ir_type_named(module, NULL, "Actor", (ir_type_list){0})));
    return rule < IR_COUNT_OF(builtins) && builtins[rule] != NULL
               ? ir_type_builtin(module, builtins[rule])
               : NULL;
}

static const ir_type *borrow_of(ir_module *module, const ir_type *referent)
{
    return ir_type_intern(module->types, &(ir_type){.kind = IR_TYPE_BUILTIN,
                                                    .name = ir_module_intern(module, "Borrow"),
                                                    .elements = &referent,
                                                    .count = 1});
}

static const ir_type *referent_of(const ir_type *borrow)
{
    return borrow != NULL && borrow->kind == IR_TYPE_BUILTIN && borrow->count == 1
               ? borrow->elements[0]
               : NULL;
}

static const ir_type *by_rule(const ir_func *func, const ir_inst *inst, uint32_t index)
{
    ir_module *module = func->module;
    ir_type_rule rule = ir_op_type_rule(inst->op);
    const ir_type *type = NULL;

    switch (rule) {
    case IR_RULE_WRITTEN:
        return ir_infer_last_field(inst, IR_FIELD_TYPE);
    case IR_RULE_WRITTEN_OR_VOID:
        type = ir_inst_type(inst);
        return type != NULL ? type : module->types->empty_tuple;
    case IR_RULE_FIRST_WRITTEN:
        return ir_inst_type(inst);
    case IR_RULE_WRITTEN_ADDRESS:
        return ir_type_address(module, ir_inst_type(inst));
    case IR_RULE_PAYLOAD_ADDRESS:
        return ir_type_address(module, payload(func, ir_inst_type(inst)));
    case IR_RULE_LOWERED:
        return lowered(func, ir_infer_last_field(inst, IR_FIELD_SWIFT_TYPE));
    case IR_RULE_OPERAND:
        return ir_infer_operand(inst, 0);
    case IR_RULE_LAST_OPERAND:
        return ir_infer_operand(inst, inst->operand_count - 1);
    case IR_RULE_OBJECT:
        return ir_type_object(ir_infer_operand(inst, 0));
    case IR_RULE_PART:
    case IR_RULE_PARTS:
        return part(func, inst, index);
    case IR_RULE_PART_ADDRESS:
        return ir_type_address(module, part(func, inst, index));
    case IR_RULE_TUPLE:
        type = ir_inst_type(inst);
        return type != NULL ? type : tuple_of_operands(module, inst);
    case IR_RULE_VECTOR:
        return vector_of_operands(module, inst);
    case IR_RULE_VECTOR_ELEMENT:
        type = operand_object(func, inst);
        return type != NULL && type->count == 2
                   ? ir_type_address(module, payload(func, type->elements[1]))
                   : NULL;
    case IR_RULE_BORROW:
        return borrow_of(module, operand_object(func, inst));
    case IR_RULE_REFERENT:
        return referent_of(operand_object(func, inst));
    case IR_RULE_REFERENT_ADDRESS:
        return ir_type_address(module, referent_of(operand_object(func, inst)));
    case IR_RULE_BOX_CONTENT:
        return ir_type_address(module, box_content(func, inst));
    case IR_RULE_BLOCK_CAPTURE:
        return ir_type_address(module, unwrapped(operand_object(func, inst)));
    case IR_RULE_CALL:
    case IR_RULE_YIELDS:
    case IR_RULE_CLOSURE:
    case IR_RULE_DIFFERENTIABLE:
    case IR_RULE_EXTRACTED:
    case IR_RULE_DERIVATIVE:
        return ir_infer_from_function(func, inst, index);
    case IR_RULE_STRONG:
        return unwrapped(operand_object(func, inst));
    case IR_RULE_UNOWNED:
        return with(module, "@sil_unowned", ir_infer_operand(inst, 0));
    case IR_RULE_WEAK:
        return with(module, "@sil_weak", ir_infer_operand(inst, 0));
    case IR_RULE_MOVE_ONLY:
    case IR_RULE_COPYABLE:
        return rewrap(module, ir_infer_operand(inst, 0), rule == IR_RULE_MOVE_ONLY);
    case IR_RULE_BIT_AND_OPERAND:
        return index == 0 ? fixed_type(module, IR_RULE_BIT) : ir_infer_operand(inst, 0);
    default:
        return fixed_type(module, rule);
    }
}

const ir_type *ir_infer_result(const ir_func *func, const ir_inst *inst, uint32_t index)
{
    const ir_type *type = by_rule(func, inst, index);

    return type != NULL && type->is_doubtful ? NULL : type;
}

bool ir_infer_results(const ir_func *func, ir_inst *inst)
{
    bool is_complete = true;

    for (uint32_t i = 0; i < inst->result_count; i++) {
        if (inst->results[i].type == NULL)
            inst->results[i].type = ir_infer_result(func, inst, i);
        is_complete &= inst->results[i].type != NULL;
    }
    return is_complete;
}
