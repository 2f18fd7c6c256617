/* Scalar promotion: a number that a loop updates at one address, as in `c[i] += ...`, lives in a
 * stack slot meanwhile. mem2reg then makes it a value, and a derivative needs no cell for it. */
#include "analysis/uses.h"
#include "opt/clobber.h"
#include "opt/edit.h"
#include "opt/loop_entry.h"
#include "opt/no_derivative.h"
#include "opt/ownership/ownership.h"
#include "opt/passes/passes.h"

/* The most addresses that one loop is searched for. */
enum { MAX_ADDRESSES = 16 };

typedef struct promoter {
    ir_body *body;
    const ir_loops *loops;
    ir_clobbers clobbers;
    const ir_loop *loop;
    ir_inst *entry;
} promoter;

/* Of a load or a store; else NULL. */
static ir_value *address_of(const ir_inst *inst)
{
    return inst->op == IR_OP_LOAD || inst->op == IR_OP_STORE
               ? ir_inst_operand(inst, inst->op == IR_OP_STORE)
               : NULL;
}

/* Whether only loads and stores of the whole of it touch the address. */
static bool find_accesses(promoter *p, const ir_value *address, ir_inst_vec *accesses)
{
    for (uint32_t i = 0; i < p->loop->blocks.count; i++) {
        IR_FOR_EACH_INST (inst, p->loop->blocks.items[i]) {
            if (address_of(inst) == address)
                IR_VEC_PUSH(accesses, inst);
            else if (!ir_op_has(inst->op, IR_PURE | IR_DEBUG) &&
                     (ir_may_clobber(&p->clobbers, inst, address) ||
                      ir_may_read(&p->clobbers, inst, address)))
                return false;
        }
    }
    return accesses->count > 0;
}

/* A buffer has a count from the start. Other memory shows that it has a value by being read. */
static bool is_initialised(promoter *p, const ir_value *address, const ir_inst_vec *accesses)
{
    const ir_inst *first = accesses->items[0];

    for (uint32_t i = 0; i < accesses->count && !ir_is_count_address(address); i++)
        if (first->op != IR_OP_LOAD ||
            !ir_block_dominates(p->loops->dominance, first->block, accesses->items[i]->block))
            return false;
    return ir_is_readable_before(&p->clobbers, address, p->entry);
}

static void copy_before(ir_inst *inst, const ir_inst *origin, ir_value *from, ir_value *to)
{
    ir_builder b = ir_builder_before(inst);

    b.origin = origin;
    ir_build_store(&b, ir_build_load(&b, from), to);
}

static bool has_no_derivative(const promoter *p, const ir_value *address)
{
    return ir_is_no_derivative_address(p->body->program->linker, address);
}

/* The slot stands for a @noDerivative property, which would have dropped the derivative. */
static void stop_stores(promoter *p, const ir_inst_vec *accesses)
{
    for (uint32_t i = 0; i < accesses->count; i++) {
        ir_inst *inst = accesses->items[i];
        ir_builder b = ir_builder_before(inst);

        if (inst->op == IR_OP_STORE)
            ir_inst_set_operand(inst, 0,
                                ir_body_stop_derivative(p->body, &b, ir_inst_operand(inst, 0)));
    }
}

static void promote(promoter *p, ir_value *address, const ir_inst_vec *accesses)
{
    const ir_inst *origin = IR_VEC_LAST(accesses);
    ir_value *slot = ir_body_add_slot(p->body, origin, ir_type_object(address->type));

    copy_before(p->entry, origin, address, slot);
    if (has_no_derivative(p, address))
        stop_stores(p, accesses);
    for (uint32_t i = 0; i < accesses->count; i++)
        ir_inst_set_operand(accesses->items[i], accesses->items[i]->op == IR_OP_STORE, slot);
    for (uint32_t i = 0; i < p->loop->blocks.count; i++) {
        const ir_block *block = p->loop->blocks.items[i];

        for (uint32_t j = 0; j < ir_block_successor_count(block); j++)
            if (!ir_loop_contains(p->loops, p->loop, ir_block_successor(block, j)))
                copy_before(ir_block_successor(block, j)->first, origin, slot, address);
    }
}

static bool is_candidate(const promoter *p, const ir_inst *inst)
{
    return inst->op == IR_OP_STORE && ir_inst_has_flag(inst, IR_FLAG_TRIVIAL) &&
           ir_loop_is_invariant(p->loops, p->loop, address_of(inst)) &&
           ir_value_made_by(ir_address_root(address_of(inst)), IR_OP_ALLOC_STACK) == NULL &&
           (!has_no_derivative(p, address_of(inst)) ||
            ir_body_can_stop_derivative(p->body, ir_inst_operand(inst, 0)->type));
}

typedef struct promotion {
    const ir_loop *loop;
    ir_value *address;
    ir_inst_vec accesses;
} promotion;

typedef IR_VEC(promotion) promotions;

static void plan_loop(promoter *p, promotions *plan)
{
    ir_map tried = {0};

    for (uint32_t i = 0; i < p->loop->blocks.count; i++) {
        IR_FOR_EACH_INST (inst, p->loop->blocks.items[i]) {
            if (tried.count == MAX_ADDRESSES || !is_candidate(p, inst) ||
                (*ir_map_slot(&tried, ir_map_key(address_of(inst))))++ > 0)
                continue;
            promotion found = {p->loop, .address = address_of(inst)};

            if (find_accesses(p, found.address, &found.accesses) &&
                is_initialised(p, found.address, &found.accesses))
                IR_VEC_PUSH(plan, found);
            else
                IR_VEC_FREE(&found.accesses);
        }
    }
    ir_map_free(&tried);
}

void ir_promote_scalars(ir_body *body)
{
    if (!ir_body_is_linked(body) || body->func->first == body->func->last)
        return;
    promoter p = {body, .loops = ir_body_loops(body)};
    promotions plan = {0};

    if (p.loops->count == 0)
        return;
    p.clobbers = ir_clobbers_new(body, p.loops->dominance);
    for (p.loop = p.loops->items; p.loop < p.loops->items + p.loops->count; p.loop++) {
        const ir_block *preheader = ir_loop_preheader(p.loops, p.loop);

        if (preheader != NULL && p.loop->is_innermost) {
            p.entry = preheader->last;
            plan_loop(&p, &plan);
        }
    }
    for (uint32_t i = 0; i < plan.count; i++) {
        promotion *each = &plan.items[i];

        p.loop = each->loop;
        p.entry = ir_loop_preheader(p.loops, p.loop)->last;
        promote(&p, each->address, &each->accesses);
        IR_VEC_FREE(&each->accesses);
    }
    IR_VEC_FREE(&plan);
}
