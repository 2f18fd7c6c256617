/* Building a function's linear program, and linearising the instructions on values and branches. */
#include "autodiff/analysis/linearizer.h"
#include "autodiff/prepare/closure.h"

/* The bits may be those of an untracked float, but not of one that an existential holds. */
static void reinterpret(ir_linearizer *l)
{
    if (ir_floats_of(l->d, l->inst->results->type)->count > 0)
        ir_vars_add(&l->reads, ir_vars_of_node(l, IR_NODE_UNTRACKED));
    ir_linearize_opaque(l, "a bit pattern has no derivative", ir_vars_of_operand(l, 0).count > 0,
                        false);
}

static void read_capture(ir_linearizer *l)
{
    const ir_inst *inst = l->inst;
    const ir_func *function = ir_autodiff_callee(l->d, ir_inst_operand(inst, 1));
    const ir_inst *literal = ir_inst_operand(inst, 2)->inst;
    ir_scalar index;

    if (ir_type_is_address(inst->results->type) || function == NULL || literal == NULL ||
        literal->op != IR_OP_INTEGER_LITERAL ||
        !ir_scalar_parse(ir_scalar_type_named("Int64"), ir_inst_number(literal), &index)) {
        ir_linearize_opaque(l, "this captured value is not tracked", false, true);
        return;
    }
    ir_storage storage = {IR_STORAGE_CAPTURE, (uint32_t)index.integer,
                          ir_closure_family(l->d, function), inst->results->type};
    ir_vars_copy(l, ir_vars_define(l, inst->results), ir_vars_of_cells(l, storage, NULL));
}

static void primitive(ir_linearizer *l)
{
    const ir_inst *inst = l->inst;
    ir_primitive primitive = ir_builtin_decode(ir_inst_string(inst)).primitive;
    const ir_derivative_rule *rule = ir_derivative_rule_of(primitive);

    if (rule != NULL && inst->operand_count == ir_primitive_describe(primitive)->arity &&
        ir_type_is_float(inst->results->type)) {
        for (uint32_t i = 0; i < inst->operand_count; i++) {
            ir_vars operand = ir_vars_of_operand(l, i);
            IR_VEC_PUSH(&l->reads, rule->terms[i].kind == IR_TERM_ZERO || operand.count != 1
                                       ? IR_VAR_ZERO
                                       : operand.items[0]);
        }
        ir_vars_add(&l->writes, ir_vars_define(l, inst->results));
        ir_step_add(l, IR_STEP_ASSIGN, inst->block)->rule = rule;
    } else if (primitive == IR_PRIM_CLOSURE_CAPTURE && inst->operand_count == 3) {
        read_capture(l);
    } else if (primitive == IR_PRIM_ONCE && inst->operand_count == 2) {
        ir_linearize_once(l);
    } else if (primitive == IR_PRIM_BITCAST && inst->operand_count == 1) {
        reinterpret(l);
    } else if (primitive == IR_PRIM_UNKNOWN || ir_floats_of(l->d, inst->results->type)->count > 0) {
        ir_linearize_opaque(l,
                            ir_arena_printf(&l->d->arena, "the builtin '%s' has no derivative",
                                            ir_inst_string(inst)),
                            false, false);
    }
}

static void make_closure(ir_linearizer *l)
{
    const ir_inst *inst = l->inst;
    ir_closure_kind kind = ir_closure_made_by(l->d, inst);

    if (kind.function == NULL)
        ir_linearize_unknown_closure(l);
    for (uint32_t i = 0; kind.function != NULL && i < kind.capture_count; i++) {
        const ir_signature *signature = kind.function->type->signature;
        ir_param param = signature->params[signature->param_count - kind.capture_count + i];

        if (!ir_param_is_inout(param)) {
            ir_storage storage = {IR_STORAGE_CAPTURE, i, ir_closure_family(l->d, kind.function),
                                  param.type};
            ir_vars_copy(l, ir_vars_of_cells(l, storage, NULL), ir_vars_of_operand(l, 1 + i));
            continue;
        }
        ir_vars_add(&l->reads, ir_vars_of_operand(l, 1 + i));
        ir_vars_add(&l->writes, ir_vars_of_operand(l, 1 + i));
        ir_vars_add(&l->reads, ir_vars_of_node(l, IR_NODE_UNTRACKED));
        ir_vars_add(&l->writes, ir_vars_of_node(l, IR_NODE_UNTRACKED));
        ir_step_add(l, IR_STEP_OPAQUE, inst->block)->reason =
            "this closure captures the address of a variable, and could not be inlined where it is "
            "called";
    }
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        ir_vars_add(&l->reads, ir_vars_of_operand(l, i));
        ir_vars_add_reach(l, &l->reads, ir_inst_operand(inst, i)->type);
    }
    ir_vars_add(&l->writes, ir_vars_of_node(l, IR_NODE_CLOSURES));
    ir_step_add(l, IR_STEP_CAPTURE, inst->block);
}

/* A struct or tuple has an operand for each part, and an enum for at most the one it selects. */
static void aggregate(ir_linearizer *l)
{
    const ir_inst *inst = l->inst;
    const ir_type *type = inst->results->type;
    const ir_floats *shape = ir_floats_of(l->d, type);
    uint32_t first_part = inst->op == IR_OP_ENUM ? ir_inst_part(inst, type) : 0;

    if (ir_type_layout(l->d->module, type)->count < first_part + inst->operand_count) {
        ir_linearize_opaque(l, "the layout of this type is not known", true, false);
        return;
    }
    uint32_t *items = IR_NEW(&l->d->arena, uint32_t, shape->count);
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        ir_vars part = ir_vars_of_operand(l, i);
        const uint32_t *offset = &shape->offsets[first_part + i];

        for (uint32_t leaf = 0; leaf < offset[1] - offset[0] && leaf < part.count; leaf++)
            items[offset[0] + leaf] = part.items[leaf];
    }
    ir_vars_bind(l, inst->results, (ir_vars){items, shape->count});
}

static void project(ir_linearizer *l)
{
    const ir_inst *inst = l->inst;
    const ir_type *type = ir_type_object(ir_inst_operand(inst, 0)->type);

    if (ir_type_layout(l->d->module, type)->kind == IR_LAYOUT_UNKNOWN) {
        ir_require_part_types(l);
        ir_linearize_opaque(l, "the layout of this type is not known", false, true);
        return;
    }
    for (uint32_t i = 0; i < inst->result_count; i++) {
        uint32_t part = ir_op_has(inst->op, IR_MANY_RESULTS) ? i : ir_inst_part(inst, type);
        ir_vars_bind(l, &inst->results[i],
                     ir_vars_of_part(l, ir_vars_of_operand(l, 0), type, part));
    }
}

static void switch_enum(ir_linearizer *l)
{
    const ir_type *type = ir_inst_operand(l->inst, 0)->type;
    const ir_layout *layout = ir_type_layout(l->d->module, type);

    if (layout->kind == IR_LAYOUT_UNKNOWN) {
        ir_linearize_opaque(l, "the layout of this type is not known", false, true);
        return;
    }
    for (uint32_t i = 0; i < l->inst->edge_count; i++) {
        const ir_edge *edge = &l->inst->edges[i];
        ir_vars whole = ir_vars_of_operand(l, 0);

        if (edge->target->argument_count > 0)
            ir_vars_bind(
                l, edge->target->arguments[0],
                edge->label == NULL
                    ? whole
                    : ir_vars_of_part(l, whole, type, ir_layout_find(layout, edge->label->name)));
    }
}

/* A block's arguments are all assigned at once, and one may be passed to another. */
static void branch(ir_linearizer *l)
{
    const ir_inst *inst = l->inst;
    const ir_block *target = inst->edges[0].target;
    const ir_cfg *cfg = l->program->cfg;
    bool goes_back = cfg->rank[target->id] <= cfg->rank[inst->block->id];
    ir_vars *passed = IR_NEW(&l->d->arena, ir_vars, inst->operand_count);

    for (uint32_t i = 0; i < inst->operand_count; i++) {
        passed[i] =
            goes_back ? ir_vars_new(l, target->arguments[i]->type) : ir_vars_of_operand(l, i);
        if (goes_back)
            ir_vars_copy(l, passed[i], ir_vars_of_operand(l, i));
    }
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        if (l->program->values[target->arguments[i]->id].items == NULL)
            ir_vars_define(l, target->arguments[i]);
        ir_vars_copy(l, ir_vars_of(l, target->arguments[i]), passed[i]);
    }
}

static void pass_out(ir_linearizer *l, ir_step_kind kind)
{
    ir_passed *passed = IR_NEW(&l->d->arena, ir_passed, l->inst->operand_count);

    for (uint32_t i = 0; i < l->inst->operand_count; i++) {
        passed[i].leaves = ir_vars_of_operand(l, i);
        if (kind == IR_STEP_YIELD) {
            ir_vars_add(&l->reads, passed[i].leaves);
            ir_vars_add(&l->writes, passed[i].leaves);
        }
    }
    ir_step_add(l, kind, l->inst->block)->passed = passed;
}

static void leave(ir_linearizer *l)
{
    ir_linear_program *program = l->program;
    const ir_signature *signature = program->func->type->signature;

    program->exit = l->inst->block;
    program->results =
        ir_results_split(l, signature, ir_vars_of_operand(l, 0), program->func->first->arguments);
    for (uint32_t i = 0; i < signature->result_count; i++)
        ir_vars_add(&l->reads, program->results[i].leaves);
    for (uint32_t i = 0; i < signature->param_count; i++) {
        if (ir_param_is_inout(signature->params[i]))
            ir_vars_add(&l->reads, program->params[i].leaves);
    }
    ir_step_add(l, IR_STEP_RETURN, l->inst->block);
}

static void enter(ir_linearizer *l)
{
    ir_linear_program *program = l->program;
    const ir_block *entry = program->func->first;
    uint32_t first_param = ir_signature_first_param(program->func->type->signature);

    l->inst = entry->first;
    program->params = IR_NEW(&l->d->arena, ir_passed, entry->argument_count);
    for (uint32_t i = 0; i < entry->argument_count; i++) {
        ir_vars vars = ir_vars_define(l, entry->arguments[i]);

        if (i >= first_param) {
            program->params[i - first_param].leaves = vars;
            ir_vars_add(&l->writes, vars);
        }
    }
    ir_step_add(l, IR_STEP_ENTER, entry);
}

static void yield(ir_linearizer *l)
{
    pass_out(l, IR_STEP_YIELD);
}

static void name_variable(ir_linearizer *l)
{
    pass_out(l, IR_STEP_NAME);
}

static void identity(ir_linearizer *l)
{
    ir_vars_bind(l, l->inst->results, ir_vars_of_operand(l, 0));
}

/* It may be given an address, but changes no float that is read afterwards. */
static void inert(ir_linearizer *l)
{
    (void)l;
}

static ir_linearize_rule *const linearizations[IR_OP_COUNT] = {
    [IR_OP_BUILTIN] = primitive,
    [IR_OP_STRUCT] = aggregate,
    [IR_OP_TUPLE] = aggregate,
    [IR_OP_ENUM] = aggregate,
    [IR_OP_UNCHECKED_TRIVIAL_BIT_CAST] = reinterpret,
    [IR_OP_UNCHECKED_BITWISE_CAST] = reinterpret,
    [IR_OP_UNCHECKED_VALUE_CAST] = reinterpret,
    [IR_OP_PARTIAL_APPLY] = make_closure,
    [IR_OP_APPLY] = ir_linearize_call,
    [IR_OP_TRY_APPLY] = ir_linearize_call,
    [IR_OP_BEGIN_APPLY] = ir_linearize_call,
    [IR_OP_END_APPLY] = ir_linearize_call_end,
    [IR_OP_ABORT_APPLY] = ir_linearize_call_end,
    [IR_OP_BR] = branch,
    [IR_OP_SWITCH_ENUM] = switch_enum,
    [IR_OP_RETURN] = leave,
    [IR_OP_YIELD] = yield,
    [IR_OP_DEBUG_VALUE] = name_variable,
    [IR_OP_DEALLOC_STACK] = inert,
    [IR_OP_DESTROY_ADDR] = inert,
    [IR_OP_INJECT_ENUM_ADDR] = inert,
    [IR_OP_SWITCH_ENUM_ADDR] = inert,
    [IR_OP_MARK_FUNCTION_ESCAPE] = inert,
    [IR_OP_IS_UNIQUE] = inert,
    [IR_OP_FLOAT_LITERAL] = inert,

    /* Identities that tangents are not followed through. */
    [IR_OP_MARK_UNINITIALIZED] = ir_linearize_unknown,
    [IR_OP_UNCHECKED_OWNERSHIP] = ir_linearize_unknown,
    [IR_OP_END_COW_MUTATION] = ir_linearize_unknown,
    [IR_OP_END_INIT_LET_REF] = ir_linearize_unknown,
    [IR_OP_BEGIN_DEALLOC_REF] = ir_linearize_unknown,
    [IR_OP_COPYABLE_TO_MOVEONLYWRAPPER_ADDR] = ir_linearize_unknown,
    [IR_OP_MOVEONLYWRAPPER_TO_COPYABLE_ADDR] = ir_linearize_unknown,
    [IR_OP_MOVEONLYWRAPPER_TO_COPYABLE_BOX] = ir_linearize_unknown,
};

static ir_linearize_rule *linearization_of(ir_op op)
{
    ir_type_rule result = ir_op_type_rule(op);

    if (linearizations[op] != NULL)
        return linearizations[op];
    if (ir_memory_linearizations[op] != NULL)
        return ir_memory_linearizations[op];
    if (result == IR_RULE_PART || result == IR_RULE_PART_ADDRESS || result == IR_RULE_PARTS)
        return project;
    if (ir_op_has(op, IR_IDENTITY))
        return identity;
    return ir_op_has(op, IR_MARKER) ? inert : ir_linearize_unknown;
}

bool ir_op_can_be_linearized(ir_op op)
{
    return linearization_of(op) != ir_linearize_unknown;
}

static ir_step_index index_steps(ir_autodiff *d, const ir_linear_program *program, bool by_writes)
{
    ir_step_index index = {IR_NEW(&d->arena, uint32_t, program->var_count + 2), NULL};

    /* Counted two places on and filled one place on, `start` ends up as the header describes. */
    for (uint32_t i = 0; i < program->step_count; i++) {
        ir_vars vars = by_writes ? program->steps[i]->writes : program->steps[i]->reads;
        for (uint32_t k = 0; k < vars.count; k++)
            index.start[vars.items[k] + 2]++;
    }
    for (uint32_t var = 1; var < program->var_count + 2; var++)
        index.start[var] += index.start[var - 1];
    index.steps = IR_NEW(&d->arena, const ir_step *, index.start[program->var_count + 1]);
    for (uint32_t i = 0; i < program->step_count; i++) {
        ir_vars vars = by_writes ? program->steps[i]->writes : program->steps[i]->reads;
        for (uint32_t k = 0; k < vars.count; k++)
            index.steps[index.start[vars.items[k] + 1]++] = program->steps[i];
    }
    return index;
}

const ir_linear_program *ir_linearize(ir_autodiff *d, ir_func *func)
{
    ir_linear_program *program = ir_map_get_pointer(&d->programs, func);

    if (program != NULL)
        return program;
    program = IR_NEW(&d->arena, ir_linear_program, 1);
    program->func = func;
    program->cfg = ir_cfg_new(func, &d->arena);
    program->loops = ir_loops_new(ir_dominance_new(program->cfg, &d->arena), &d->arena);
    program->may_extend_lifetimes = ir_simplifier_may_extend_lifetimes(d->simplifier, func);
    program->points_to = ir_points_to_of(d, func);
    program->values = IR_NEW(&d->arena, ir_vars, func->value_count);
    program->blocks = IR_NEW(&d->arena, ir_step_list, func->block_count);

    ir_linearizer l = {.d = d, .program = program};
    IR_VEC_PUSH(&l.vars, (ir_var){0});
    enter(&l);
    ir_linearize_argument_deinits(&l);
    for (uint32_t i = 0; i < program->cfg->order.count; i++) {
        const ir_block *block = program->cfg->order.items[i];

        for (l.inst = block->first; l.inst != NULL && ir_cfg_reaches_return(program->cfg, block);
             l.inst = l.inst->next)
            linearization_of(l.inst->op)(&l);
    }
    program->var_count = l.vars.count;
    program->vars = ir_arena_copy(&d->arena, l.vars.items, l.vars.count * sizeof(ir_var));
    program->step_count = l.steps.count;
    program->steps = ir_arena_copy(&d->arena, l.steps.items, l.steps.count * sizeof(ir_step *));
    program->readers = index_steps(d, program, false);
    program->writers = index_steps(d, program, true);
    IR_VEC_FREE(&l.vars);
    IR_VEC_FREE(&l.steps);
    IR_VEC_FREE(&l.reads);
    ir_map_free(&l.node_vars);
    ir_map_free(&l.begins);
    ir_map_free(&l.holders);
    if (l.has_failed)
        return NULL;
    ir_map_put_pointer(&d->programs, func, program);
    return program;
}
