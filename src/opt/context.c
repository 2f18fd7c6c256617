/* The context of a pass: replacing values, querying types, and splitting aggregates. */
#include "opt/context.h"
#include "opt/library.h"

enum { MAX_SPLIT_DEPTH = 32 };

void ir_program_free(ir_program *program)
{
    ir_map_free(&program->used_as);
    ir_map_free(&program->specialisations);
    ir_map_free(&program->builtins);
    ir_map_free(&program->memory_classes);
    ir_map_free(&program->writes);
    ir_map_free(&program->constant_initializers);
    ir_map_free(&program->buffer_makers);
    ir_arena_free(&program->arena);
}

void ir_body_settle(ir_body *body)
{
    if (body->replacements.count == 0)
        return;
    IR_FOR_EACH_BLOCK (block, body->func)
        IR_FOR_EACH_INST (inst, block)
            ir_body_resolve_operands(body, inst);
    body->replacements.count = 0;
}

bool ir_body_run(ir_body *body, ir_pass *pass)
{
    ir_func *func = body->func;
    bool was_edited = func->is_edited;

    func->is_edited = false;
    pass(body);
    ir_body_settle(body);
    ir_arena_free(&body->scratch);
    bool has_changed = func->is_edited;

    func->is_edited |= was_edited;
    return has_changed;
}

void ir_body_free(ir_body *body)
{
    ir_arena_free(&body->scratch);
    IR_VEC_FREE(&body->replacements);
    ir_map_free(&body->types);
}

void ir_body_renumber(ir_body *body)
{
    ir_func *func = body->func;

    func->value_count = func->block_count = 0;
    IR_FOR_EACH_BLOCK (block, func) {
        block->id = func->block_count++;
        for (uint32_t i = 0; i < block->argument_count; i++)
            block->arguments[i]->id = func->value_count++;
        IR_FOR_EACH_INST (inst, block) {
            for (uint32_t i = 0; i < inst->result_count; i++)
                inst->results[i].id = func->value_count++;
            for (uint32_t i = 0; i < inst->operand_count; i++)
                if (ir_value_is_undef(ir_inst_operand(inst, i)))
                    ir_inst_operand(inst, i)->id = func->value_count++;
        }
    }
}

bool ir_body_is_linked(const ir_body *body)
{
    return body->is_implicit && body->program->linker != NULL;
}

const ir_loops *ir_body_loops(ir_body *body)
{
    ir_arena *scratch = &body->scratch;

    return ir_loops_new(ir_dominance_new(ir_cfg_new(body->func, scratch), scratch), scratch);
}

uint32_t ir_func_size(const ir_func *func)
{
    uint32_t size = 0;

    IR_FOR_EACH_BLOCK (block, func)
        IR_FOR_EACH_INST (inst, block)
            size += inst->op != IR_OP_DEBUG_VALUE;
    return size;
}

void ir_body_replace(ir_body *body, const ir_value *old, ir_value *value)
{
    if (old->id >= body->replacements.count)
        IR_VEC_RESIZE(&body->replacements, body->func->value_count);
    body->replacements.items[old->id] = value;
    body->func->is_edited = true;
}

static ir_value *replacement_of(const ir_body *body, const ir_value *value)
{
    return value->id < body->replacements.count ? body->replacements.items[value->id] : NULL;
}

ir_value *ir_body_resolve(ir_body *body, ir_value *value)
{
    ir_value *last = value;

    for (ir_value *next; (next = replacement_of(body, last)) != NULL;)
        last = next;
    while (value != last) {
        ir_value *next = replacement_of(body, value);

        body->replacements.items[value->id] = last;
        value = next;
    }
    return last;
}

void ir_body_resolve_operands(ir_body *body, ir_inst *inst)
{
    for (uint32_t i = 0; i < inst->operand_count; i++)
        inst->operands[i].value = ir_body_resolve(body, inst->operands[i].value);
}

void ir_body_replace_inst(ir_body *body, ir_inst *inst, ir_value *value)
{
    ir_body_replace(body, inst->results, value);
    ir_inst_remove(inst);
}

const ir_generics *ir_body_generics(const ir_body *body)
{
    const ir_type *type = body->func->type;

    return type == NULL || type->signature == NULL ? NULL : type->signature->generics;
}

bool ir_body_is_loadable(const ir_body *body, const ir_type *type)
{
    return ir_type_is_address_only(body->func->module, ir_body_generics(body), type) == IR_NO;
}

bool ir_body_is_noncopyable(const ir_body *body, const ir_type *type)
{
    if (body->program->linker != NULL && ir_link_allows_copies(body->program->linker))
        return false;
    return ir_type_is_noncopyable(body->func->module, ir_body_generics(body), type) == IR_YES;
}

bool ir_body_same_type(const ir_body *body, const ir_type *one, const ir_type *other)
{
    ir_module *module = body->func->module;

    return one != NULL &&
           (one == other || ir_type_canonical(module, one) == ir_type_canonical(module, other));
}

const ir_layout *ir_body_layout(const ir_body *body, const ir_type *type)
{
    static const ir_layout unknown = {.kind = IR_LAYOUT_UNKNOWN};
    const ir_layout *layout = ir_type_layout(body->func->module, type);

    return body->program->linker == NULL && ir_layout_is_modelled(layout) ? &unknown : layout;
}

typedef union type_facts {
    struct {
        uint8_t triviality; /* ir_answer */
        bool splits;
        bool is_misjudged; /* it holds a library type whose real parts may need more care */
        uint16_t leaf_count;
    };
    uint64_t word;
} type_facts;

static type_facts facts_of(ir_body *body, const ir_type *type, uint32_t depth);

/* More than IR_MAX_SROA_LEAVES if the type must stay whole. */
static uint32_t count_leaves(ir_body *body, const ir_type *type, uint32_t depth)
{
    const ir_layout *layout = ir_body_layout(body, type);
    uint32_t count = 0;

    if ((layout->kind != IR_LAYOUT_STRUCT && layout->kind != IR_LAYOUT_TUPLE) ||
        depth > MAX_SPLIT_DEPTH || !ir_body_is_loadable(body, type) ||
        ir_body_is_noncopyable(body, type))
        return UINT32_MAX;
    for (uint32_t i = 0; i < layout->count && count <= IR_MAX_SROA_LEAVES; i++) {
        type_facts part = facts_of(body, layout->parts[i].type, depth + 1);

        if (part.triviality == IR_UNKNOWN ||
            (layout->parts[i].is_no_derivative &&
             !ir_body_can_stop_derivative(body, layout->parts[i].type)))
            return UINT32_MAX;
        count += part.leaf_count;
    }
    return count;
}

static ir_answer triviality_of(const ir_body *body, const ir_type *type)
{
    ir_answer answer = ir_type_is_trivial(body->func->module, ir_body_generics(body), type);

    if (answer != IR_UNKNOWN || !body->func->is_ossa)
        return answer;
    /* A closure that does not escape has ownership in OSSA, and only there. */
    if (type->kind == IR_TYPE_SIL_FUNCTION)
        return IR_NO;
    return (ir_answer)ir_map_get(&body->program->used_as, ir_map_key(type), IR_UNKNOWN);
}

static bool is_misjudged(ir_body *body, const ir_type *type, uint32_t depth)
{
    const ir_layout *layout = ir_body_layout(body, type);

    if (!ir_real_parts_agree(body->func->module, ir_body_generics(body), type))
        return true;
    if (layout->kind == IR_LAYOUT_CLASS || depth > MAX_SPLIT_DEPTH)
        return false;
    for (uint32_t i = 0; i < layout->count; i++)
        if (facts_of(body, layout->parts[i].type, depth + 1).is_misjudged)
            return true;
    return false;
}

static type_facts facts_of(ir_body *body, const ir_type *type, uint32_t depth)
{
    const uint64_t *known = ir_map_find(&body->types, ir_map_key(type));
    type_facts facts = {.word = 0};

    if (known != NULL)
        return (type_facts){.word = *known};
    facts.leaf_count = 1;
    if (ir_type_is_address(type)) {
        facts.triviality = IR_YES;
    } else if (type != NULL) {
        uint32_t count = count_leaves(body, type, depth);

        facts.is_misjudged = body->program->linker == NULL && is_misjudged(body, type, depth);
        facts.triviality = (uint8_t)(facts.is_misjudged ? IR_UNKNOWN : triviality_of(body, type));
        facts.splits = count <= IR_MAX_SROA_LEAVES;
        if (facts.splits)
            facts.leaf_count = (uint16_t)count;
    }
    ir_map_put(&body->types, ir_map_key(type), facts.word);
    return facts;
}

ir_answer ir_body_triviality(ir_body *body, const ir_type *type)
{
    return (ir_answer)facts_of(body, type, 0).triviality;
}

bool ir_body_is_trivial(ir_body *body, const ir_type *type)
{
    return ir_body_triviality(body, type) == IR_YES;
}

bool ir_body_may_forward(ir_body *body, const ir_value *value)
{
    return body->is_implicit || !body->func->is_ossa || ir_body_is_trivial(body, value->type);
}

bool ir_body_splits(ir_body *body, const ir_type *type)
{
    return facts_of(body, type, 0).splits;
}

uint32_t ir_body_leaf_count(ir_body *body, const ir_type *type)
{
    return facts_of(body, type, 0).leaf_count;
}

const ir_type **ir_body_leaf_types(ir_body *body, const ir_type *type, const ir_type **types)
{
    if (!ir_body_splits(body, type)) {
        *types = type;
        return types + 1;
    }
    const ir_layout *layout = ir_body_layout(body, type);

    for (uint32_t i = 0; i < layout->count; i++)
        types = ir_body_leaf_types(body, layout->parts[i].type, types);
    return types;
}

static ir_value *part_of(ir_body *body, ir_builder *b, ir_value *value, uint32_t index)
{
    const ir_part *part = &ir_body_layout(body, value->type)->parts[index];
    const ir_inst *maker = value->inst;

    if (ir_value_is_undef(value))
        return ir_func_undef(body->func, part->type);
    if (maker != NULL && (maker->op == IR_OP_STRUCT || maker->op == IR_OP_TUPLE) &&
        index < maker->operand_count)
        return ir_body_resolve(body, ir_inst_operand(maker, index));
    return ir_build_extract(b, value, index);
}

ir_value **ir_body_flatten(ir_body *body, ir_builder *b, ir_value *value, ir_value **leaves)
{
    if (!ir_body_splits(body, value->type)) {
        *leaves = value;
        return leaves + 1;
    }
    for (uint32_t i = 0, count = ir_body_layout(body, value->type)->count; i < count; i++)
        leaves = ir_body_flatten(body, b, part_of(body, b, value, i), leaves);
    return leaves;
}

ir_value *ir_body_assemble(ir_body *body, ir_builder *b, const ir_type *type,
                           ir_value *const *leaves)
{
    if (!ir_body_splits(body, type))
        return *leaves;
    const ir_layout *layout = ir_body_layout(body, type);
    ir_value **parts = IR_NEW(&body->scratch, ir_value *, layout->count);

    for (uint32_t i = 0; i < layout->count; i++) {
        parts[i] = ir_body_assemble(body, b, layout->parts[i].type, leaves);
        leaves += ir_body_leaf_count(body, layout->parts[i].type);
    }
    return ir_build_aggregate(b, type, (ir_values){parts, layout->count});
}

/* Whether a value of the type could hold a float. */
static bool may_vary(ir_body *body, const ir_type *type, uint32_t depth)
{
    const ir_layout *layout = ir_type_layout(body->func->module, type);

    if (type->kind == IR_TYPE_BUILTIN)
        return ir_scalar_type_named(type->name).is_float;
    for (uint32_t i = 0; i < layout->count; i++)
        if (layout->parts[i].type != NULL &&
            (depth > MAX_SPLIT_DEPTH || may_vary(body, layout->parts[i].type, depth + 1)))
            return true;
    return false;
}

bool ir_body_can_stop_derivative(ir_body *body, const ir_type *type)
{
    const ir_type *leaves[IR_MAX_SROA_LEAVES];
    const ir_type **end = ir_body_leaf_types(body, type, leaves);

    if (!ir_body_is_trivial(body, type))
        return false;
    for (const ir_type **leaf = leaves; leaf < end; leaf++)
        if ((*leaf)->kind != IR_TYPE_BUILTIN && may_vary(body, *leaf, 0))
            return false;
    return body->program->linker != NULL || !may_vary(body, type, 0);
}

ir_value *ir_body_stop_derivative(ir_body *body, ir_builder *b, ir_value *value)
{
    ir_value *leaves[IR_MAX_SROA_LEAVES];

    if (!may_vary(body, value->type, 0))
        return value;
    ir_value **end = ir_body_flatten(body, b, value, leaves);

    for (ir_value **leaf = leaves; leaf < end; leaf++) {
        const ir_type *type = (*leaf)->type;

        if (may_vary(body, type, 0))
            *leaf = ir_build_builtin(
                b, ir_arena_printf(&body->scratch, "stop_derivative_%s", type->name),
                IR_VALUES(*leaf), type);
    }
    return ir_body_assemble(body, b, value->type, leaves);
}

void ir_body_release(ir_body *body, ir_builder *b, ir_value *value)
{
    if (!body->program->has_observable_lifetimes || ir_body_is_trivial(body, value->type))
        return;
    const ir_inst *previous = b->before == NULL ? b->block->last : b->before->prev;

    if (previous == NULL || previous->op != IR_OP_FIX_LIFETIME ||
        ir_inst_operand(previous, 0) != value)
        ir_build_unary(b, IR_OP_FIX_LIFETIME, value);
}

ir_value *ir_body_add_slot(ir_body *body, const ir_inst *origin, const ir_type *type)
{
    ir_builder b = ir_builder_before(body->func->first->first);

    b.origin = origin;
    return ir_build_alloc_stack(&b, type);
}

ir_builtin ir_body_builtin(ir_body *body, const ir_inst *inst)
{
    if (inst->op != IR_OP_BUILTIN)
        return (ir_builtin){.primitive = IR_PRIM_UNKNOWN};
    ir_program *program = body->program;
    ir_name name = ir_inst_string(inst);
    const ir_builtin *known = ir_map_get_pointer(&program->builtins, name);

    if (known == NULL) {
        ir_builtin builtin = ir_builtin_decode(name);

        known = ir_arena_copy(&program->arena, &builtin, sizeof(builtin));
        ir_map_put_pointer(&program->builtins, name, known);
    }
    return inst->operand_count == ir_primitive_describe(known->primitive)->arity
               ? *known
               : (ir_builtin){.primitive = IR_PRIM_UNKNOWN};
}

ir_primitive ir_body_primitive(ir_body *body, const ir_value *value)
{
    return value->inst == NULL ? IR_PRIM_UNKNOWN : ir_body_builtin(body, value->inst).primitive;
}

ir_value *ir_body_negated(ir_body *body, const ir_value *value)
{
    ir_scalar mask;

    return ir_body_primitive(body, value) == IR_PRIM_XOR &&
                   ir_body_builtin(body, value->inst).operand.bits == 1 &&
                   ir_value_constant(ir_inst_operand(value->inst, 1), &mask) && mask.integer != 0
               ? ir_inst_operand(value->inst, 0)
               : NULL;
}

bool ir_value_constant(const ir_value *value, ir_scalar *constant)
{
    if ((ir_value_made_by(value, IR_OP_INTEGER_LITERAL) == NULL &&
         ir_value_made_by(value, IR_OP_FLOAT_LITERAL) == NULL) ||
        value->type == NULL || value->type->kind != IR_TYPE_BUILTIN)
        return false;
    ir_scalar_type type = ir_scalar_type_named(value->type->name);

    return type.bits != 0 && ir_scalar_parse(type, ir_inst_number(value->inst), constant);
}

bool ir_closure_empties(const ir_inst *inst, uint32_t index)
{
    if (inst->op != IR_OP_PARTIAL_APPLY || !ir_type_is_address(ir_inst_operand(inst, index)->type))
        return false;
    ir_convention convention = ir_call_param(inst, ir_applied_signature(inst), index).convention;

    return convention == IR_IN || convention == IR_IN_GUARANTEED;
}

ir_func *ir_body_callee(const ir_body *body, const ir_inst *call)
{
    return ir_body_function(body, ir_inst_operand(call, 0));
}

ir_func *ir_body_function(const ir_body *body, const ir_value *value)
{
    const ir_inst *reference = ir_value_made_by(value, IR_OP_FUNCTION_REF);

    if (reference == NULL || body->program->linker == NULL)
        return NULL;
    return ir_link_reference(body->program->linker, reference);
}
