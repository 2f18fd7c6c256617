/* Rematerialisation: which primal values the linear map recomputes, and which are taped.
 *
 * What does not change in a loop is obtained once for the loop. Induction variables follow from its
 * counter. Of the rest, a minimum cut chooses which to save in the block's record, and from those
 * the map recomputes cheap arithmetic and reads unchanged arrays again. */
#include "autodiff/codegen/build_helpers.h"
#include "autodiff/codegen/derivation.h"
#include "base/min_cut.h"

#include <stdlib.h>

/* How far back a block looks. The first keeps recomputing cheaper than saving, and the others keep
 * the time and the code linear. */
enum { MAX_FLOAT_DEPTH = 5, MAX_DEPTH = 24, MAX_RECOMPUTED = 512 };
/* A reference on a tape must also be retained and released. */
enum { COST_OF_NUMBER = 1, COST_OF_REFERENCE = 4 };

/* Where the map gets a value from. */
typedef enum source {
    FROM_LITERAL,
    FROM_CAPTURE,
    FROM_COUNTER,
    FROM_LOOP,
    FROM_RECORD,
    FROM_OPERANDS,
} source;

typedef struct node {
    ir_value *value, *in_map;
    source source;
    const ir_loop *loop; /* that has its counter, or in which it does not change */
    uint32_t index, depth, float_depth;
    bool is_requested;
} node;

typedef struct plan {
    ir_derivation *e;
    const ir_block *block;
    IR_VEC(node *) nodes;
    ir_map node_of;
    uint32_t recomputed_count;
} plan;

static bool is_literal(const ir_value *value)
{
    return ir_value_is_undef(value) ||
           (value->inst != NULL &&
            (value->inst->op == IR_OP_FLOAT_LITERAL || value->inst->op == IR_OP_INTEGER_LITERAL));
}

static ir_value *rebuild_literal(ir_derivation *e, const ir_value *value)
{
    const ir_inst *inst = value->inst;

    return inst == NULL
               ? ir_tape_stand_in(e, &e->b, value->type)
               : ir_build(&e->b, inst->op, IR_NO_VALUES, inst->fields, inst->field_count)->results;
}

ir_value *ir_request_value(ir_derivation *e, ir_value *value)
{
    if (is_literal(value))
        return rebuild_literal(e, value);
    if (ir_tape_can_capture(e, ir_primal_home(e, value)))
        return ir_tape_capture(e, value, ir_primal_home(e, value));
    if (!ir_map_has(&e->fetched, ir_map_key(value))) {
        ir_value *slot = ir_build_alloc_stack(&e->setup, value->type);
        ir_value *loaded = ir_build_load(&e->b, slot);

        IR_VEC_PUSH(&e->blocks[e->block->id].requests, (ir_request){value, slot, loaded->inst});
        ir_map_put_pointer(&e->fetched, value, loaded);
    }
    return ir_map_get_pointer(&e->fetched, value);
}

static void request_outside(ir_derivation *e, const ir_loop *loop, const ir_block *block,
                            ir_request request)
{
    if (!ir_loop_contains(e->loops, loop, block) && ir_cfg_reaches_return(e->program->cfg, block))
        IR_VEC_PUSH(&e->blocks[block->id].requests, request);
}

void ir_request_for_loop(ir_derivation *e, const ir_loop *loop, ir_value *value, ir_value *slot)
{
    ir_predecessors from = ir_cfg_predecessors(e->program->cfg, loop->header);
    ir_request request = {value, slot, NULL};

    for (uint32_t i = 0; !e->is_reverse && i < from.count; i++)
        request_outside(e, loop, from.items[i].block, request);
    for (uint32_t i = 0; e->is_reverse && i < loop->blocks.count; i++) {
        for (uint32_t k = 0; k < ir_block_successor_count(loop->blocks.items[i]); k++)
            request_outside(e, loop, ir_block_successor(loop->blocks.items[i], k), request);
    }
}

static bool is_cheap_builtin(const ir_inst *inst)
{
    ir_primitive primitive = ir_builtin_decode(ir_inst_string(inst)).primitive;

    switch (primitive) {
    case IR_PRIM_FABS:
    case IR_PRIM_COPYSIGN:
        return true;
    case IR_PRIM_FDIV:
    case IR_PRIM_UNSCALE:
    case IR_PRIM_TANH_SLOPE:
    case IR_PRIM_POW_SLOPE:
    case IR_PRIM_BESSEL_J:
    case IR_PRIM_BESSEL_Y:
        return false;
    case IR_PRIM_SDIV:
    case IR_PRIM_SREM:
    case IR_PRIM_UDIV:
    case IR_PRIM_UREM:
        return is_literal(ir_inst_operand(inst, 1));
    default:
        return ir_primitive_is_arithmetic(primitive) &&
               ir_primitive_describe(primitive)->family != IR_FAMILY_MATH;
    }
}

/* Only a stable load leads to an address, and that is always within an array. */
static bool can_recompute(const ir_derivation *e, const ir_value *value)
{
    const ir_inst *inst = value->inst;

    if (inst == NULL)
        return false;
    switch (inst->op) {
    case IR_OP_BUILTIN:
        return is_cheap_builtin(inst);
    case IR_OP_STRUCT_EXTRACT:
    case IR_OP_TUPLE_EXTRACT:
        return ir_autodiff_is_trivial(e->d, ir_inst_operand(inst, 0)->type) ||
               can_recompute(e, ir_primal_source(e, ir_inst_operand(inst, 0)));
    default:
        return ir_type_is_address(value->type) || ir_map_has(&e->stable_loads, ir_map_key(value));
    }
}

/* The outermost loop around the block that does not contain `home`. */
static const ir_loop *loop_without(const plan *p, const ir_block *home)
{
    const ir_loop *outermost = NULL;

    for (const ir_loop *loop = p->e->loops->innermost[p->block->id];
         ir_counters_of(p->e, loop) != NULL && !ir_loop_contains(p->e->loops, loop, home);
         loop = loop->parent)
        outermost = loop;
    return outermost;
}

static source source_of(plan *p, node *n)
{
    const ir_derivation *e = p->e;

    if (is_literal(n->value))
        return FROM_LITERAL;
    if (ir_type_is_address(n->value->type))
        return FROM_OPERANDS;
    const ir_block *home = ir_primal_home(e, n->value);
    if (ir_tape_can_capture(e, home))
        return FROM_CAPTURE;
    n->loop = ir_map_get_pointer(&e->iterations, n->value);
    if (n->loop != NULL && ir_loop_contains(e->loops, n->loop, p->block))
        return FROM_COUNTER;
    n->loop = loop_without(p, home);
    if (n->loop != NULL)
        return FROM_LOOP;
    bool is_near = n->depth < MAX_DEPTH && n->float_depth < MAX_FLOAT_DEPTH;
    return ir_block_is_in_cycle(e->loops, p->block) && is_near && can_recompute(e, n->value) &&
                   p->recomputed_count++ < MAX_RECOMPUTED
               ? FROM_OPERANDS
               : FROM_RECORD;
}

static bool is_float_arithmetic(const ir_value *value)
{
    return value->inst->op == IR_OP_BUILTIN && ir_type_is_float(value->type);
}

/* `user` is NULL for a request. */
static node *node_for(plan *p, ir_value *value, const node *user)
{
    ir_derivation *e = p->e;
    ir_value *equivalent = ir_map_get_pointer(&e->equivalents, value);

    if (equivalent != NULL && loop_without(p, ir_primal_home(e, value)) == NULL)
        value = equivalent;
    value = ir_primal_source(e, value);
    node *n = ir_map_get_pointer(&p->node_of, value);
    if (n != NULL)
        return n;
    n = IR_NEW(&e->arena, node, 1);
    *n = (node){.value = value, .index = p->nodes.count};
    if (user != NULL) {
        n->depth = user->depth + 1;
        n->float_depth = user->float_depth + is_float_arithmetic(user->value);
    }
    n->source = source_of(p, n);
    ir_map_put_pointer(&p->node_of, value, n);
    IR_VEC_PUSH(&p->nodes, n);
    return n;
}

static uint32_t operand_count(const node *n)
{
    return n->source == FROM_OPERANDS ? n->value->inst->operand_count : 0;
}

static node *operand_of(plan *p, const node *n, uint32_t index)
{
    return node_for(p, ir_inst_operand(n->value->inst, index), n);
}

/* An aggregate costs more than any part of it that is wanted. */
static uint32_t cost_of(const plan *p, const node *n)
{
    const ir_type *type = n->value->type;

    if (ir_type_is_address(type))
        return IR_CUT_NEVER;
    if (!ir_autodiff_is_trivial(p->e->d, type))
        return COST_OF_REFERENCE;
    return type->kind == IR_TYPE_BUILTIN
               ? COST_OF_NUMBER
               : COST_OF_NUMBER * (1 + ir_floats_of(p->e->d, type)->count);
}

/* In the graph a value is an edge, from the side of its users to that of its operands. */
static uint32_t users_side(const node *n)
{
    return IR_CUT_FIRST_NODE + 2 * n->index;
}

static uint32_t operands_side(const node *n)
{
    return users_side(n) + 1;
}

static bool is_undecided(const node *n)
{
    return n->source == FROM_OPERANDS || (n->source == FROM_RECORD && !n->is_requested);
}

/* Leaves FROM_RECORD only what is to be saved. */
static void choose_what_to_save(plan *p, ir_value_vec *record)
{
    IR_VEC(ir_cut_edge) edges = {0};
    ir_arena arena = {0};

    for (uint32_t i = 0; i < p->nodes.count; i++) {
        const node *n = p->nodes.items[i];

        if (!is_undecided(n))
            continue;
        IR_VEC_PUSH(&edges, (ir_cut_edge){users_side(n), operands_side(n), cost_of(p, n)});
        if (n->is_requested)
            IR_VEC_PUSH(&edges, (ir_cut_edge){IR_CUT_SOURCE, users_side(n), IR_CUT_NEVER});
        if (n->source == FROM_RECORD)
            IR_VEC_PUSH(&edges, (ir_cut_edge){operands_side(n), IR_CUT_SINK, IR_CUT_NEVER});
        for (uint32_t k = 0; k < operand_count(n); k++)
            IR_VEC_PUSH(&edges, (ir_cut_edge){operands_side(n), users_side(operand_of(p, n, k)),
                                              IR_CUT_NEVER});
    }
    ir_bitset near =
        ir_min_cut(edges.items, edges.count, IR_CUT_FIRST_NODE + 2 * p->nodes.count, &arena);
    for (uint32_t i = 0; i < p->nodes.count; i++) {
        node *n = p->nodes.items[i];

        if (is_undecided(n)
                ? ir_bitset_has(&near, users_side(n)) && !ir_bitset_has(&near, operands_side(n))
                : n->source == FROM_RECORD)
            IR_VEC_PUSH(record, n->value);
    }
    IR_VEC_FREE(&edges);
    ir_arena_free(&arena);
}

/* Sorted by type, more records are alike and share a tape. */
static int compare_fields(const void *left, const void *right)
{
    const ir_value *one = *(ir_value *const *)left, *other = *(ir_value *const *)right;
    int by_type = strcmp(one->type->name == NULL ? "" : one->type->name,
                         other->type->name == NULL ? "" : other->type->name);

    return by_type != 0 ? by_type : (one->id > other->id) - (one->id < other->id);
}

static void save_record(plan *p, ir_value_vec *fields)
{
    ir_derivation *e = p->e;
    ir_builder forward = ir_primal_end(e, p->block);
    ir_value_vec read = {0};

    qsort((void *)fields->items, fields->count, sizeof(ir_value *), compare_fields);
    ir_value *record = ir_emit_join(&forward, ir_values_of(fields));
    ir_tape_slot *saved = ir_tape_record(e, record->type, p->block);
    ir_tape_write(e, &forward, saved, ir_build_copy(&forward, record));
    ir_emit_split(&e->b, ir_tape_read(e, saved), fields->count, &read);
    for (uint32_t i = 0; i < fields->count; i++)
        ((node *)ir_map_get_pointer(&p->node_of, fields->items[i]))->in_map = read.items[i];
    IR_VEC_FREE(&read);
}

static ir_value *load_invariant(ir_derivation *e, const ir_loop *loop, ir_value *value)
{
    uint64_t key = (uint64_t)loop->header->id << 32U | value->id;
    ir_value *slot = ir_map_pointer(ir_map_get(&e->invariants, key, 0));

    if (slot == NULL) {
        slot = ir_build_alloc_stack(&e->setup, value->type);
        ir_map_put(&e->invariants, key, ir_map_key(slot));
        ir_request_for_loop(e, loop, value, slot);
    }
    return ir_build_load(&e->b, slot);
}

static ir_value *obtain(plan *p, node *n);

static ir_value *recompute(plan *p, const node *n)
{
    const ir_inst *inst = n->value->inst;
    ir_value **operands = IR_NEW(&p->e->arena, ir_value *, inst->operand_count);

    for (uint32_t i = 0; i < inst->operand_count; i++)
        operands[i] = obtain(p, operand_of(p, n, i));
    if (inst->op == IR_OP_LOAD || inst->op == IR_OP_LOAD_BORROW)
        return ir_build_load(&p->e->b, operands[0]);
    return ir_build(&p->e->b, inst->op, (ir_values){operands, inst->operand_count}, inst->fields,
                    inst->field_count)
        ->results;
}

static ir_value *obtain(plan *p, node *n)
{
    ir_derivation *e = p->e;

    if (n->in_map != NULL)
        return n->in_map;
    switch (n->source) {
    case FROM_LITERAL:
        return n->in_map = rebuild_literal(e, n->value);
    case FROM_CAPTURE:
        return n->in_map = ir_tape_capture(e, n->value, ir_primal_home(e, n->value));
    case FROM_COUNTER:
        return n->in_map = ir_build_load(&e->b, ir_counters_of(e, n->loop)->counter);
    case FROM_LOOP:
        return n->in_map = load_invariant(e, n->loop, n->value);
    default:
        return n->in_map = recompute(p, n);
    }
}

static void deliver(plan *p, ir_request request)
{
    ir_build_store(&p->e->b, obtain(p, node_for(p, request.value, NULL)), request.slot);
}

static void fulfil_block(ir_derivation *e, const ir_block *block)
{
    ir_block_state *state = &e->blocks[block->id];
    plan p = {.e = e, .block = block};
    ir_value_vec record = {0};

    for (uint32_t i = 0; i < state->requests.count; i++)
        node_for(&p, state->requests.items[i].value, NULL)->is_requested = true;
    for (uint32_t i = 0; i < p.nodes.count; i++) {
        for (uint32_t k = 0; k < operand_count(p.nodes.items[i]); k++)
            operand_of(&p, p.nodes.items[i], k);
    }
    choose_what_to_save(&p, &record);
    e->b = ir_builder_before(state->map_start->first);
    if (record.count > 0)
        save_record(&p, &record);
    for (uint32_t i = 0; i < state->requests.count; i++) {
        if (state->requests.items[i].before == NULL)
            deliver(&p, state->requests.items[i]);
    }
    for (uint32_t i = 0; i < state->requests.count; i++) {
        if (state->requests.items[i].before != NULL) {
            e->b = ir_builder_before(state->requests.items[i].before);
            deliver(&p, state->requests.items[i]);
        }
    }
    IR_VEC_FREE(&record);
    IR_VEC_FREE(&p.nodes);
    ir_map_free(&p.node_of);
}

static void fulfil_blocks(ir_derivation *e, ir_block_list blocks, const ir_loop *loop)
{
    for (uint32_t i = 0; i < blocks.count; i++) {
        ir_block_state *state = &e->blocks[blocks.items[i]->id];

        if (e->loops->innermost[blocks.items[i]->id] == loop && state->requests.count > 0) {
            fulfil_block(e, blocks.items[i]);
            IR_VEC_FREE(&state->requests);
        }
    }
}

/* Holding an array that its owner writes later costs a copy. That is bearable only once. */
static void find_stable_loads(ir_derivation *e)
{
    const ir_points_to *points_to = e->program->points_to;
    ir_buffers shared = e->variant->subject->may_repeat ? points_to->escaped | ~IR_BUFFER_SITES : 0;

    for (uint32_t i = 0; e->program->may_extend_lifetimes && i < e->program->cfg->order.count;
         i++) {
        IR_FOR_EACH_INST (inst, e->program->cfg->order.items[i]) {
            if (inst->result_count == 1 &&
                ir_bitset_has(&points_to->stable_loads, inst->results->id) &&
                (ir_buffers_of(points_to, ir_inst_operand(inst, 0)) & shared) == 0)
                ir_map_put_pointer(&e->stable_loads, ir_clone_value(&e->cloner, inst->results),
                                   inst);
        }
    }
}

/* Inner loops come first, since they pass requests outwards. */
void ir_requests_fulfil(ir_derivation *e)
{
    find_stable_loads(e);
    for (uint32_t i = 0; i < e->loops->count; i++)
        fulfil_blocks(e, e->loops->items[i].blocks, &e->loops->items[i]);
    fulfil_blocks(e, e->program->cfg->order, NULL);
}
