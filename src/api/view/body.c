/* Laying the view's arrays over the body of one function. */
#include "analysis/ownership.h"
#include "api/view/view.h"

typedef struct builder {
    const ir_sil_function *function;
    ir_view_body *body;
    ir_sil_value **values_by_id;
    ir_walk walk;
    ir_arena scratch;
} builder;

static void allocate(builder *b)
{
    const ir_func *func = b->function->func;
    ir_view_body *body = b->body;
    size_t insts = 0;

    IR_FOR_EACH_BLOCK (block, func)
        IR_FOR_EACH_INST (inst, block)
            insts++;
    body->blocks = IR_NEW(&body->arena, ir_sil_block, func->block_count);
    body->blocks_by_id = IR_NEW(&body->arena, const ir_sil_block *, func->block_count);
    body->insts = IR_NEW(&body->arena, ir_sil_inst, insts);
    body->values = IR_NEW(&body->arena, ir_sil_value, func->value_count);
    b->values_by_id = IR_NEW(&b->scratch, ir_sil_value *, func->value_count);
}

static void add_value(builder *b, const ir_value *value, const ir_sil_block *block,
                      const ir_sil_inst *inst)
{
    uint32_t index = b->body->value_count++;

    b->body->values[index] = (ir_sil_value){value, block, inst, .index = index};
    b->values_by_id[value->id] = &b->body->values[index];
}

static void add_inst(builder *b, ir_inst *inst, const ir_sil_block *block)
{
    ir_view_body *body = b->body;
    ir_sil_inst *added = &body->insts[body->inst_count++];

    *added = (ir_sil_inst){inst, block, .results = &body->values[body->value_count]};
    for (uint32_t i = 0; i < inst->result_count; i++)
        add_value(b, &inst->results[i], block, added);
    for (uint32_t i = 0; i < inst->operand_count; i++)
        if (ir_value_is_undef(ir_inst_operand(inst, i)))
            add_value(b, ir_inst_operand(inst, i), block, NULL);
}

static void add_block(builder *b, const ir_block *block)
{
    ir_view_body *body = b->body;
    ir_sil_block *added = &body->blocks[body->block_count++];

    *added = (ir_sil_block){block, b->function, body, &body->values[body->value_count],
                            .insts = &body->insts[body->inst_count]};
    body->blocks_by_id[block->id] = added;
    for (uint32_t i = 0; i < block->argument_count; i++)
        add_value(b, block->arguments[i], added, NULL);
    IR_FOR_EACH_INST (inst, block) {
        add_inst(b, inst, added);
        added->inst_count++;
    }
}

static void connect_operands(builder *b, ir_sil_inst *user)
{
    const ir_inst *inst = user->inst;

    user->operands =
        ir_view_parts_new(&b->body->arena, inst->operand_count, sizeof(ir_sil_operand));
    ir_sil_operand *operands = user->operands.items;

    for (uint32_t i = 0; i < inst->operand_count; i++) {
        operands[i].inst = user;
        operands[i].value = b->values_by_id[ir_inst_operand(inst, i)->id];
        operands[i].value->use_count++;
    }
    for (uint32_t i = 0; i < inst->edge_count; i++) {
        const ir_edge *edge = &inst->edges[i];

        for (uint32_t k = 0; k < edge->argument_count && k < edge->target->argument_count; k++)
            operands[edge->first_argument + k].destination =
                b->values_by_id[edge->target->arguments[k]->id];
    }
}

static ir_view_parts *connect_successors(ir_view_body *body, const ir_sil_inst *terminator)
{
    const ir_inst *inst = terminator->inst;
    ir_view_parts *parts = &body->blocks[terminator->block - body->blocks].successors;

    *parts = ir_view_parts_new(&body->arena, inst->edge_count, sizeof(ir_view_successor));
    for (uint32_t i = 0; i < inst->edge_count; i++)
        ((ir_view_successor *)parts->items)[i].block =
            body->blocks_by_id[inst->edges[i].target->id];
    return parts;
}

static void add_parts(builder *b, ir_sil_inst *user)
{
    const ir_sil_module *module = b->function->module;
    const ir_inst *inst = user->inst;
    ir_view_parts *successors = inst->next == NULL ? connect_successors(b->body, user) : NULL;

    connect_operands(b, user);
    if (inst->op == IR_OP_UNKNOWN || !ir_walk_inst(&b->walk, module->module, inst))
        return;
    ir_view_name_parts(&b->walk, &user->operands, successors);
    user->fields = ir_view_fields(module, &b->walk, inst, &b->body->arena);
}

static void list_uses(ir_view_body *body)
{
    for (uint32_t i = 0; i < body->value_count; i++) {
        ir_sil_value *value = &body->values[i];

        value->uses = IR_NEW(&body->arena, const ir_sil_operand *, value->use_count);
        value->use_count = 0;
    }
    for (uint32_t i = 0; i < body->inst_count; i++) {
        const ir_sil_operand *operands = body->insts[i].operands.items;

        for (uint32_t k = 0; k < body->insts[i].operands.count; k++)
            operands[k].value->uses[operands[k].value->use_count++] = &operands[k];
    }
}

static const char *ownership_of_use(const ir_ownerships *ownerships, ir_use use)
{
    static const char *const names[IR_USE_VARIES + 1] = {
        [IR_USE_TRIVIAL] = "none",    [IR_USE_ANY] = "none",
        [IR_USE_READ] = "read",       [IR_USE_UNOWNED_READ] = "read",
        [IR_USE_ESCAPE] = "escape",   [IR_USE_BITWISE_ESCAPE] = "escape",
        [IR_USE_BORROW] = "borrow",   [IR_USE_END_BORROW] = "end_borrow",
        [IR_USE_CONSUME] = "consume", [IR_USE_FORWARD] = "project",
        [IR_USE_PROJECT] = "project", [IR_USE_INTERIOR] = "project",
    };
    const ir_value *value = ir_inst_operand(use.inst, use.index);

    if (!ir_value_ownership_is_known(ownerships, value))
        return NULL;
    if (ir_value_ownership(ownerships, value) == IR_OWNERSHIP_NONE)
        return "none";
    return ir_use_consumes(ownerships, use) ? "consume" : names[ir_use_effect(ownerships, use)];
}

static void add_ownership(builder *b)
{
    ir_view_body *body = b->body;
    const ir_ownerships *ownerships = ir_ownerships_new(body->dominance->cfg, &b->scratch);

    for (uint32_t i = 0; i < body->value_count; i++) {
        ir_sil_value *value = &body->values[i];

        if (ir_value_ownership_is_known(ownerships, value->value))
            value->ownership = ir_ownership_name(ir_value_ownership(ownerships, value->value));
    }
    for (uint32_t i = 0; i < body->inst_count; i++) {
        ir_sil_operand *operands = body->insts[i].operands.items;

        for (uint32_t k = 0; k < body->insts[i].operands.count; k++)
            operands[k].ownership = ownership_of_use(ownerships, (ir_use){body->insts[i].inst, k});
    }
}

static ir_view_body *build(const ir_sil_function *function)
{
    ir_view_body *body = ir_alloc_zeroed(1, sizeof(*body));
    builder b = {.function = function, .body = body};

    allocate(&b);
    IR_FOR_EACH_BLOCK (block, function->func)
        add_block(&b, block);
    for (uint32_t i = 0; i < body->inst_count; i++)
        add_parts(&b, &body->insts[i]);
    list_uses(body);
    body->dominance = ir_dominance_new(ir_cfg_new(function->func, &body->arena), &body->arena);
    if (function->func->is_ossa)
        add_ownership(&b);
    ir_walk_free(&b.walk);
    ir_arena_free(&b.scratch);
    return body;
}

/* Threads that meet here each build a body, and all use the one that was finished first. */
const ir_view_body *ir_view_body_of(const ir_sil_function *function)
{
    static const ir_view_body empty;

    if (function == NULL || function->func->first == NULL)
        return &empty;
    ir_view_body *first = atomic_load(&function->body);

    if (first != NULL)
        return first;
    ir_view_body *own = build(function);

    if (atomic_compare_exchange_strong(&((ir_sil_function *)function)->body, &first, own))
        return own;
    ir_view_body_free(own);
    return first;
}

void ir_view_body_free(ir_view_body *body)
{
    if (body != NULL)
        ir_arena_free(&body->arena);
    free(body);
}
