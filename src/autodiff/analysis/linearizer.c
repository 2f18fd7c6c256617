/* The variables and steps of a linear program under construction. */
#include "autodiff/analysis/linearizer.h"

static const ir_floats *shape_of(ir_linearizer *l, const ir_type *type)
{
    const ir_floats *shape = ir_floats_of(l->d, type);

    if (shape->is_too_large && !l->has_failed) {
        ir_diag_error(
            l->d->diags, ir_autodiff_span(l->d, l->inst), "limit",
            "'%s' holds more than %d floats outside arrays, or is nested more than %d deep",
            ir_type_text(l->d->module, ir_type_object(type)), IR_MAX_LEAVES, IR_MAX_SHAPE_DEPTH);
        l->has_failed = true;
    }
    return shape;
}

void ir_require_part_types(ir_linearizer *l)
{
    const ir_type *whole = ir_type_object(ir_inst_operand(l->inst, 0)->type);

    for (uint32_t i = 0; i < l->inst->result_count && !l->has_failed; i++) {
        if (l->inst->results[i].type != NULL)
            continue;
        ir_diag_error(l->d->diags, ir_autodiff_span(l->d, l->inst), "not-differentiable",
                      "neither the input nor the supported library declares the parts of '%s'",
                      whole == NULL ? "this value" : ir_type_text(l->d->module, whole));
        l->has_failed = true;
    }
}

static uint32_t add_var(ir_linearizer *l, ir_var var)
{
    IR_VEC_PUSH(&l->vars, var);
    return l->vars.count - 1;
}

static ir_vars add_vars(ir_linearizer *l, const ir_type *type, const ir_cell_root *root)
{
    const ir_floats *shape = shape_of(l, type);
    uint32_t *items = IR_NEW(&l->d->arena, uint32_t, shape->count);

    for (uint32_t leaf = 0; leaf < shape->count; leaf++)
        items[leaf] =
            add_var(l, (ir_var){shape->leaves[leaf], root, leaf,
                                root == NULL ? IR_NODE_NONE : root->region->first_node + leaf});
    return (ir_vars){items, shape->count};
}

ir_vars ir_vars_new(ir_linearizer *l, const ir_type *type)
{
    return add_vars(l, type, NULL);
}

ir_vars ir_vars_of_cells(ir_linearizer *l, ir_storage storage, const ir_cell_root *base)
{
    if (shape_of(l, storage.content)->count == 0)
        return (ir_vars){0};
    ir_cell_root *root = IR_NEW(&l->d->arena, ir_cell_root, 1);
    *root = (ir_cell_root){l->inst, ir_region_of(l->d, storage), base};
    return add_vars(l, root->region->storage.content, root);
}

ir_vars ir_vars_define(ir_linearizer *l, const ir_value *value)
{
    return l->program->values[value->id] = ir_vars_new(l, value->type);
}

ir_vars ir_vars_of(ir_linearizer *l, const ir_value *value)
{
    uint32_t count = shape_of(l, value->type)->count;

    if (!ir_value_is_undef(value) && l->program->values[value->id].count == count)
        return l->program->values[value->id];
    return (ir_vars){IR_NEW(&l->d->arena, uint32_t, count), count};
}

ir_vars ir_vars_of_part(ir_linearizer *l, ir_vars whole, const ir_type *type, uint32_t part)
{
    const ir_floats *shape = shape_of(l, type);

    if (whole.count == 0 || part >= ir_type_layout(l->d->module, ir_type_object(type))->count)
        return (ir_vars){0};
    return (ir_vars){whole.items + shape->offsets[part],
                     shape->offsets[part + 1] - shape->offsets[part]};
}

static uint32_t var_of_node(ir_linearizer *l, uint32_t node)
{
    if (!ir_map_has(&l->node_vars, node))
        ir_map_put(&l->node_vars, node, add_var(l, (ir_var){.node = node}));
    return (uint32_t)ir_map_get(&l->node_vars, node, IR_VAR_ZERO);
}

ir_vars ir_vars_of_node(ir_linearizer *l, uint32_t node)
{
    uint32_t var = var_of_node(l, node);

    return (ir_vars){ir_arena_copy(&l->d->arena, &var, sizeof(var)), 1};
}

ir_vars ir_vars_of_storage(ir_linearizer *l, const ir_storage *storage, uint32_t count)
{
    ir_var_vec vars = {0};

    for (uint32_t i = 0; i < count; i++) {
        const ir_region *region = ir_region_of(l->d, storage[i]);

        for (uint32_t leaf = 0; leaf < region->leaf_count; leaf++)
            IR_VEC_PUSH(&vars, var_of_node(l, region->first_node + leaf));
    }
    return ir_vars_keep(l, &vars);
}

void ir_vars_add(ir_var_vec *vec, ir_vars vars)
{
    for (uint32_t i = 0; i < vars.count; i++)
        IR_VEC_PUSH(vec, vars.items[i]);
}

void ir_vars_add_reach(ir_linearizer *l, ir_var_vec *vec, const ir_type *type)
{
    const ir_reach *reach = ir_reach_of(l->d, type);

    ir_vars_add(vec, ir_vars_of_storage(l, reach->arrays, reach->array_count));
    ir_vars_add(vec, ir_vars_of_storage(l, reach->shared, reach->shared_count));
    if (reach->has_closures)
        ir_vars_add(vec, ir_vars_of_node(l, IR_NODE_CLOSURES));
}

void ir_vars_add_hidden(ir_linearizer *l, ir_var_vec *vec)
{
    ir_vars_add(vec, ir_vars_of_node(l, IR_NODE_UNTRACKED));
    ir_vars_add(vec, ir_vars_of_node(l, IR_NODE_EXISTENTIALS));
}

ir_vars ir_vars_keep(ir_linearizer *l, ir_var_vec *vec)
{
    ir_vars vars = {ir_arena_copy(&l->d->arena, vec->items, vec->count * sizeof(*vec->items)),
                    vec->count};

    IR_VEC_FREE(vec);
    return vars;
}

ir_step *ir_step_add(ir_linearizer *l, ir_step_kind kind, const ir_block *block)
{
    ir_step_list *list = &l->program->blocks[block->id];
    ir_step *step = IR_NEW(&l->d->arena, ir_step, 1);

    *step = (ir_step){
        .kind = kind,
        .index = l->steps.count,
        .inst = l->inst,
        .block = block,
        .reads = ir_vars_keep(l, &l->reads),
        .writes = ir_vars_keep(l, &l->writes),
        .prev = list->last,
    };
    *(list->last == NULL ? &list->first : &list->last->next) = step;
    list->last = step;
    IR_VEC_PUSH(&l->steps, step);
    return step;
}

ir_passed *ir_results_split(ir_linearizer *l, const ir_signature *signature, ir_vars direct,
                            ir_value *const *indirect)
{
    ir_passed *results = IR_NEW(&l->d->arena, ir_passed, signature->result_count);
    uint32_t next = 0;

    for (uint32_t i = 0; i < signature->result_count; i++) {
        uint32_t count = shape_of(l, signature->results[i].type)->count;

        if (ir_convention_is_indirect(signature->results[i].convention)) {
            results[i].leaves = ir_vars_of(l, *indirect++);
        } else if (count > 0 && next + count <= direct.count) {
            results[i].leaves = (ir_vars){direct.items + next, count};
            next += count;
        }
    }
    return results;
}

bool ir_vars_meet(ir_vars vars, const ir_bitset *set)
{
    for (uint32_t i = 0; i < vars.count; i++) {
        if (ir_bitset_has(set, vars.items[i]))
            return true;
    }
    return false;
}

ir_vars ir_vars_of_operand(ir_linearizer *l, uint32_t index)
{
    return ir_vars_of(l, ir_inst_operand(l->inst, index));
}

void ir_vars_bind(ir_linearizer *l, const ir_value *value, ir_vars vars)
{
    l->program->values[value->id] = vars;
}

void ir_vars_copy_in(ir_linearizer *l, const ir_block *block, ir_vars to, ir_vars from)
{
    for (uint32_t i = 0; i < to.count && i < from.count; i++) {
        if (to.items[i] == IR_VAR_ZERO) /* a @noDerivative property */
            continue;
        IR_VEC_PUSH(&l->reads, from.items[i]);
        IR_VEC_PUSH(&l->writes, to.items[i]);
        ir_step_add(l, IR_STEP_ASSIGN, block);
    }
}

void ir_vars_copy(ir_linearizer *l, ir_vars to, ir_vars from)
{
    ir_vars_copy_in(l, l->inst->block, to, from);
}

void ir_vars_define_untracked(ir_linearizer *l, const ir_value *address)
{
    ir_var_vec vars = {0};

    for (uint32_t i = ir_floats_of(l->d, address->type)->count; i > 0; i--)
        ir_vars_add(&vars, ir_vars_of_node(l, IR_NODE_UNTRACKED));
    ir_vars_bind(l, address, ir_vars_keep(l, &vars));
}

static void write_opaque_result(ir_linearizer *l, const ir_value *result)
{
    if (ir_type_is_address(result->type))
        ir_vars_define_untracked(l, result);
    else
        ir_vars_add(&l->writes, ir_vars_define(l, result));
}

void ir_linearize_opaque(ir_linearizer *l, const char *reason, bool hides, bool reveals)
{
    const ir_inst *inst = l->inst;
    bool may_write = !ir_op_has(inst->op, IR_PURE | IR_READS);

    for (uint32_t i = 0; i < inst->result_count; i++) {
        write_opaque_result(l, &inst->results[i]);
        hides |= ir_reach_of(l->d, inst->results[i].type)->has_unknown ||
                 ir_type_is_address(inst->results[i].type);
    }
    for (uint32_t i = 0; i < inst->edge_count; i++) {
        for (uint32_t k = 0; k < inst->edges[i].target->argument_count; k++)
            write_opaque_result(l, inst->edges[i].target->arguments[k]);
    }
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        const ir_type *type = ir_inst_operand(inst, i)->type;
        bool is_unknown = ir_reach_of(l->d, type)->has_unknown;

        ir_vars_add(&l->reads, ir_vars_of_operand(l, i));
        if (ir_type_is_address(type) && (may_write || hides))
            ir_vars_add(&l->writes, ir_vars_of_operand(l, i));
        reveals |= is_unknown || (hides && ir_type_is_address(type));
        hides |= is_unknown && may_write && ir_type_is_address(type);
    }
    for (uint32_t i = 0; hides && i < inst->operand_count; i++)
        ir_vars_add_reach(l, &l->reads, ir_inst_operand(inst, i)->type);
    if (reveals)
        ir_vars_add_hidden(l, &l->reads);
    if (hides && l->reads.count > 0)
        ir_vars_add(&l->writes, ir_vars_of_node(l, IR_NODE_UNTRACKED));
    if (l->writes.count > 0)
        ir_step_add(l, IR_STEP_OPAQUE, inst->block)->reason = reason;
    l->reads.count = 0;
}

/* What a Swift programmer wrote, where the instruction's name would not tell. */
static const char *const constructs[IR_OP_COUNT] = {
    [IR_OP_UNCONDITIONAL_CHECKED_CAST] = "a cast with 'as!'",
    [IR_OP_UNCONDITIONAL_CHECKED_CAST_ADDR] = "a cast with 'as!'",
    [IR_OP_CHECKED_CAST_ADDR_BR] = "a cast with 'as?' or 'is'",
    [IR_OP_ADDRESS_TO_POINTER] = "a pointer to a variable",
    [IR_OP_POINTER_TO_ADDRESS] = "access through a pointer",
    [IR_OP_UNCHECKED_ADDR_CAST] = "reinterpreted memory",
    [IR_OP_ALLOC_EXISTENTIAL_BOX] = "an 'any Error'",
    [IR_OP_KEYPATH] = "this key path",
    [IR_OP_OPEN_PACK_ELEMENT] = "an expansion of a parameter pack",
};

void ir_linearize_unknown(ir_linearizer *l)
{
    const char *construct = constructs[l->inst->op];

    ir_linearize_opaque(
        l,
        construct != NULL
            ? ir_arena_printf(&l->d->arena, "%s has no derivative", construct)
            : ir_arena_printf(&l->d->arena, "'%s' has no derivative", ir_op_name(l->inst->op)),
        false, false);
}
