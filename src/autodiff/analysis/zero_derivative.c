/* Warning of a result whose derivative is zero everywhere, and of one that may be lost in text or a
 * Duration.
 *
 * The activity analysis takes a call's results to depend on all its arguments. Here tangents are
 * followed through the callee, in one graph of the whole program. It has every path that a tangent
 * can take, so a result that is not reached is surely flat. */
#include "autodiff/analysis/activity.h"

typedef struct edge {
    uint32_t to;
    const struct edge *next;
} edge;

/* The vertices are the heap's nodes, and then the variables and steps of each function. */
typedef struct graph {
    const ir_activity *activity;
    ir_arena arena;
    ir_map first_vertex; /* by program */
    const edge **edges;
    ir_bitset reached;
    ir_var_vec pending;
} graph;

/* The variables of one function, as vertices. */
typedef struct frame {
    const ir_linear_program *program;
    uint32_t first;
} frame;

static frame frame_of(const graph *g, const ir_subject *subject)
{
    return (frame){subject->program,
                   (uint32_t)ir_map_get(&g->first_vertex, ir_map_key(subject->program), 0)};
}

static uint32_t vertex_of(frame f, uint32_t var)
{
    uint32_t node = f.program->vars[var].node;

    return node != IR_NODE_NONE || var == IR_VAR_ZERO ? node : f.first + var;
}

static void connect(graph *g, uint32_t from, uint32_t to)
{
    if (from != IR_NODE_NONE && to != IR_NODE_NONE)
        g->edges[from] = ir_arena_copy(&g->arena, &(edge){to, g->edges[from]}, sizeof(edge));
}

static void reach(graph *g, uint32_t vertex)
{
    if (ir_bitset_add(&g->reached, vertex))
        IR_VEC_PUSH(&g->pending, vertex);
}

static void pass(graph *g, frame from, ir_vars sources, frame to, ir_vars targets)
{
    for (uint32_t i = 0; i < sources.count && i < targets.count; i++)
        connect(g, vertex_of(from, sources.items[i]), vertex_of(to, targets.items[i]));
}

static void connect_call(graph *g, frame caller, const ir_call *call, frame callee)
{
    const ir_signature *signature = call->callee->type->signature;

    for (uint32_t i = 0; i < signature->param_count; i++) {
        ir_vars outer = call->passed[IR_PORT_PARAM][i].leaves;

        pass(g, caller, outer, callee, callee.program->params[i].leaves);
        if (ir_param_is_inout(signature->params[i]))
            pass(g, callee, callee.program->params[i].leaves, caller, outer);
    }
    for (uint32_t i = 0; callee.program->exit != NULL && i < signature->result_count; i++)
        pass(g, callee, callee.program->results[i].leaves, caller,
             call->passed[IR_PORT_RESULT][i].leaves);
}

/* All arrays of a type have one node, but the activity analysis knows some of them as constant. */
static bool is_constant_cell(const graph *g, const ir_subject *subject, uint32_t var)
{
    const ir_variant *root = g->activity->root;

    if (subject->program->vars[var].root == NULL ||
        (subject == root->subject && ir_bitset_has(&root->varied, var)))
        return false;
    for (const ir_variant *each = subject->variants; each != NULL; each = each->next) {
        if (ir_bitset_has(&each->varied, var))
            return false;
    }
    return true;
}

static void connect_step(graph *g, const ir_subject *subject, const ir_step *step)
{
    frame f = frame_of(g, subject);
    const ir_call *call = step->call;
    const ir_subject *callee = call == NULL || call->kind != IR_CALL_EXPLICIT
                                   ? NULL
                                   : ir_map_get_pointer(&g->activity->subject_of, call->callee);
    uint32_t own = f.first + f.program->var_count + step->index;

    if (callee != NULL)
        connect_call(g, f, call, frame_of(g, callee));
    if (callee != NULL && !call->has_custom && step->inst->op != IR_OP_BEGIN_APPLY)
        return;
    /* What a coroutine yields is not followed. */
    if (step->kind == IR_STEP_YIELD || (callee != NULL && callee->has[IR_EFFECT_TOUCHES_VARIED]))
        reach(g, own);
    for (uint32_t i = 0; i < step->reads.count; i++) {
        if (!is_constant_cell(g, subject, step->reads.items[i]))
            connect(g, vertex_of(f, step->reads.items[i]), own);
    }
    for (uint32_t i = 0; i < step->writes.count; i++)
        connect(g, own, vertex_of(f, step->writes.items[i]));
}

static void build(graph *g)
{
    const ir_activity *a = g->activity;
    uint32_t count = IR_FIRST_REGION_NODE + a->d->node_count;

    for (uint32_t i = 0; i < a->subjects.count; i++) {
        const ir_linear_program *program = a->subjects.items[i]->program;

        ir_map_put(&g->first_vertex, ir_map_key(program), count);
        count += program->var_count + program->step_count;
    }
    g->edges = IR_NEW(&g->arena, const edge *, count);
    g->reached = ir_bitset_new(&g->arena, count);
    for (uint32_t i = 0; i < a->subjects.count; i++) {
        const ir_subject *subject = a->subjects.items[i];

        for (uint32_t k = 0; k < subject->program->step_count; k++)
            connect_step(g, subject, subject->program->steps[k]);
    }
}

/* Lists the vertices of a port of the root, those of its arrays and objects too. */
static ir_var_vec vertices_of(const graph *g, const ir_port *port)
{
    frame root = frame_of(g, g->activity->root->subject);
    ir_vars vars = ir_port_vars(root.program, port);
    ir_var_vec vertices = {0};

    for (uint32_t i = 0; i < vars.count; i++)
        IR_VEC_PUSH(&vertices, vertex_of(root, vars.items[i]));
    for (uint32_t i = 0; i < port->pairing->storage_count; i++) {
        const ir_region *region = ir_region_of(g->activity->d, port->pairing->storage[i]);

        for (uint32_t leaf = 0; leaf < region->leaf_count; leaf++)
            IR_VEC_PUSH(&vertices, region->first_node + leaf);
    }
    return vertices;
}

static void spread_from(graph *g, const ir_port *port)
{
    ir_var_vec vertices = vertices_of(g, port);

    for (uint32_t i = 0; i < vertices.count; i++) {
        if (vertices.items[i] != IR_NODE_NONE && vertices.items[i] < g->reached.size)
            reach(g, vertices.items[i]);
    }
    IR_VEC_FREE(&vertices);
    while (g->pending.count > 0) {
        for (const edge *e = g->edges[IR_VEC_POP(&g->pending)]; e != NULL; e = e->next)
            reach(g, e->to);
    }
}

static bool is_flat(const graph *g, const ir_port *port)
{
    ir_var_vec vertices = vertices_of(g, port);
    bool is_cut_off =
        vertices.count > 0 && !ir_vars_meet((ir_vars){vertices.items, vertices.count}, &g->reached);

    IR_VEC_FREE(&vertices);
    return is_cut_off;
}

static bool rounds(const ir_inst *inst)
{
    static const bool is_rounding[IR_PRIM_COUNT] = {
        [IR_PRIM_FLOOR] = true,  [IR_PRIM_CEIL] = true, [IR_PRIM_FTRUNC] = true,
        [IR_PRIM_ROUND] = true,  [IR_PRIM_RINT] = true, [IR_PRIM_FPTOSI] = true,
        [IR_PRIM_FPTOUI] = true,
    };

    return inst->op == IR_OP_BUILTIN && inst->operand_count == 1 &&
           is_rounding[ir_builtin_decode(ir_inst_string(inst)).primitive];
}

static const ir_inst *rounding_in(const graph *g, frame f)
{
    IR_FOR_EACH_BLOCK (block, f.program->func) {
        IR_FOR_EACH_INST (inst, block) {
            if (!rounds(inst) || ir_value_is_undef(ir_inst_operand(inst, 0)))
                continue;
            ir_vars operand = f.program->values[ir_inst_operand(inst, 0)->id];
            if (operand.count == 1 && ir_bitset_has(&g->reached, vertex_of(f, operand.items[0])))
                return inst;
        }
    }
    return NULL;
}

/* The user's place for `inst`, which may be in a library function. A subject's first caller was
 * found before it, so this comes to the root. */
static ir_span place_of(ir_autodiff *d, const ir_activity *a, const ir_subject *subject,
                        const ir_inst *inst)
{
    while (!ir_autodiff_is_users(d, ir_autodiff_span(d, inst)) && subject != a->root->subject) {
        const ir_func *callee = subject->program->func;

        subject = subject->callers.items[0];
        for (uint32_t i = subject->program->step_count; i-- > 0;) {
            const ir_step *step = subject->program->steps[i];

            if (step->call != NULL && step->call->callee == callee)
                inst = step->inst;
        }
    }
    return ir_autodiff_span(d, inst);
}

static void warn(const graph *g, const ir_port *port)
{
    const ir_activity *a = g->activity;
    const ir_linear_program *root = a->root->subject->program;
    ir_autodiff *d = a->d;

    for (uint32_t i = 0; i < a->subjects.count; i++) {
        const ir_inst *rounding = rounding_in(g, frame_of(g, a->subjects.items[i]));

        if (rounding == NULL)
            continue;
        ir_diag_warning(d->diags, place_of(d, a, a->subjects.items[i], rounding), "constant-result",
                        "rounding has derivative zero, and no other path leads from the "
                        "parameters to result %u of '%s'",
                        port->index, ir_autodiff_name(d, root->func));
        return;
    }
    ir_diag_warning(
        d->diags, ir_autodiff_span(d, root->exit->last), "constant-result",
        "result %u of '%s' does not depend on the parameters, so its derivative is zero",
        port->index, ir_autodiff_name(d, root->func));
}

/* The user's place for the first of the model's functions with this attribute, or none. If
 * `is_varied`, its first parameter must be. */
static ir_span find_marked(const graph *g, const char *attribute, bool is_varied)
{
    const ir_activity *a = g->activity;

    for (uint32_t i = 0; i < a->subjects.count; i++) {
        frame f = frame_of(g, a->subjects.items[i]);

        if (!ir_func_has_attribute(f.program->func, attribute))
            continue;
        ir_vars first = f.program->func->type->signature->param_count > 0
                            ? f.program->params->leaves
                            : (ir_vars){0};

        if (!is_varied ||
            (first.count > 0 && ir_bitset_has(&g->reached, vertex_of(f, first.items[0]))))
            return place_of(a->d, a, a->subjects.items[i], f.program->func->first->first);
    }
    return IR_NO_SPAN;
}

/* Text and durations are not followed, so what is read may be anything that was written. */
static void warn_of_conversions(const graph *g)
{
    ir_diags *diags = g->activity->d->diags;
    ir_span written = find_marked(g, "_semantics \"libir.writes_float\"", true);
    ir_span read = find_marked(g, "_semantics \"libir.reads_float\"", false);
    ir_span duration = find_marked(g, "_semantics \"libir.makes_duration\"", true);

    if (written.source != NULL && read.source != NULL) {
        ir_diag_warning(diags, read, "parsed-float",
                        "a float that is read from text has derivative zero, even if the text was "
                        "made from the parameters");
        ir_diag_note(diags, written, "a float that depends on them becomes text here");
    }
    if (duration.source != NULL)
        ir_diag_warning(
            diags, duration, "rounded-duration",
            "a Duration is a whole number of attoseconds, so this one has derivative zero");
}

void ir_activity_warn_of_constants(const ir_activity *activity)
{
    const ir_interface *interface = activity->root->derivative.interface;
    graph g = {.activity = activity};

    if (activity->root->subject->program->exit == NULL)
        return;
    build(&g);
    for (uint32_t i = 0; i < interface->count; i++) {
        if (interface->ports[i].is_input)
            spread_from(&g, &interface->ports[i]);
    }
    for (uint32_t i = 0; i < interface->count; i++) {
        if (interface->ports[i].role == IR_PORT_RESULT && is_flat(&g, &interface->ports[i]))
            warn(&g, &interface->ports[i]);
    }
    warn_of_conversions(&g);
    IR_VEC_FREE(&g.pending);
    ir_map_free(&g.first_vertex);
    ir_arena_free(&g.arena);
}
