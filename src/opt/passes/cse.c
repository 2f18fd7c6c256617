/* Common subexpression elimination (CSE), also of redundant loads and repeated checks.
 *
 * The dominator tree is walked in preorder. A result stays at hand in the blocks that its own
 * dominates. What memory is known to hold stays at hand until its class is written: each block
 * knows the time at which that last happened, for each class, on any path to it. After such a
 * write, a bounded search may still show that it went elsewhere. */
#include "opt/clobber.h"
#include "opt/no_derivative.h"
#include "opt/passes/passes.h"

/* If more blocks than this lie between a join and its dominator, memory is taken as unknown. */
enum { MAX_BETWEEN = 512 };

typedef struct write_times {
    uint32_t of_class[IR_MEMORY_BITS];
} write_times;

typedef struct content {
    ir_value *value;
    const ir_inst *inst;
    const ir_block *block;
    uint32_t time;
    const struct content *earlier;
} content;

typedef struct occurrence {
    ir_inst *inst;
    const struct occurrence *earlier; /* with the same hash */
} occurrence;

typedef struct sharer {
    ir_body *body;
    const ir_dominance *dominance;
    ir_clobbers clobbers;
    ir_map occurrences;       /* by hash */
    const content **contents; /* by the id of an address */
    write_times *times;       /* by depth in the tree, at the end of the block in hand there */
    const ir_block **visitor; /* by block id: the join whose search last passed it */
    IR_VEC(const ir_block *) pending;
    ir_inst_vec needless; /* they go last, as searches meet code that still names them */
    uint32_t now;
} sharer;

static bool can_share(ir_body *body, const ir_inst *inst)
{
    if (inst->op == IR_OP_COND_FAIL)
        return true;
    if (inst->op == IR_OP_BUILTIN) {
        ir_primitive primitive = ir_body_builtin(body, inst).primitive;

        return ir_primitive_is_arithmetic(primitive) || primitive == IR_PRIM_CLOSURE_IS ||
               primitive == IR_PRIM_ONCE;
    }
    if (inst->result_count != 1 || !ir_op_has(inst->op, IR_PURE))
        return false;
    /* An aggregate is cheap to make again, and holding on to it would need copies. */
    return ir_body_is_trivial(body, inst->results->type) ||
           (inst->op != IR_OP_STRUCT && inst->op != IR_OP_TUPLE && inst->op != IR_OP_ENUM);
}

static uint32_t compared_fields(const ir_inst *inst)
{
    return inst->op == IR_OP_COND_FAIL ? 0 : inst->field_count;
}

static uint64_t hash_of(const ir_inst *inst)
{
    uint64_t hash = ir_hash_combine(0, inst->op);

    for (uint32_t i = 0; i < inst->operand_count; i++)
        hash = ir_hash_combine(hash, ir_inst_operand(inst, i)->id);
    for (uint32_t i = 0; i < compared_fields(inst); i++)
        hash = ir_hash_combine(hash, ir_map_key(inst->fields[i].name));
    return hash;
}

static bool is_same(const ir_inst *one, const ir_inst *other)
{
    if (one->op != other->op || one->operand_count != other->operand_count ||
        compared_fields(one) != compared_fields(other))
        return false;
    for (uint32_t i = 0; i < one->operand_count; i++)
        if (ir_inst_operand(one, i) != ir_inst_operand(other, i))
            return false;
    for (uint32_t i = 0; i < compared_fields(one); i++)
        if (one->fields[i].name != other->fields[i].name)
            return false;
    return true;
}

static void share_result(sharer *s, ir_inst *inst)
{
    uint64_t *slot = ir_map_slot(&s->occurrences, hash_of(inst));
    const occurrence *latest = ir_map_pointer(*slot);

    /* In preorder, what does not dominate this block dominates no later one. */
    while (latest != NULL && !ir_block_dominates(s->dominance, latest->inst->block, inst->block))
        latest = latest->earlier;
    if (latest != NULL && is_same(latest->inst, inst)) {
        if (inst->result_count == 1)
            ir_body_replace(s->body, inst->results, latest->inst->results);
        IR_VEC_PUSH(&s->needless, inst);
    } else {
        occurrence added = {inst, latest};

        latest = ir_arena_copy(&s->body->scratch, &added, sizeof(added));
    }
    *slot = ir_map_key(latest);
}

static void note_write(sharer *s, write_times *times, ir_memory_set written)
{
    s->now++;
    for (; written != 0; written &= written - 1)
        times->of_class[__builtin_ctzll(written)] = s->now;
}

static void note_content(sharer *s, const ir_inst *inst, const ir_value *address, ir_value *value)
{
    content added = {value, inst, inst->block, s->now, s->contents[address->id]};

    s->contents[address->id] = ir_arena_copy(&s->body->scratch, &added, sizeof(added));
}

static ir_value *known_content(sharer *s, const write_times *times, const ir_inst *load)
{
    const ir_value *address = ir_inst_operand(load, 0);
    const content **latest = &s->contents[address->id];

    while (*latest != NULL && !ir_block_dominates(s->dominance, (*latest)->block, load->block))
        *latest = (*latest)->earlier;
    if (*latest == NULL)
        return NULL;
    for (ir_memory_set set = ir_memory_of(&s->clobbers.memory, address); set != 0; set &= set - 1)
        if (times->of_class[__builtin_ctzll(set)] > (*latest)->time)
            return ir_is_clobbered_between(&s->clobbers, (*latest)->inst, load, address)
                       ? NULL
                       : (*latest)->value;
    return (*latest)->value;
}

static void share_memory(sharer *s, write_times *times, ir_inst *inst)
{
    if (inst->op == IR_OP_LOAD && !ir_inst_has_flag(inst, IR_FLAG_TAKE)) {
        ir_value *known = known_content(s, times, inst);

        if (known != NULL) {
            ir_body_replace(s->body, inst->results, known);
            IR_VEC_PUSH(&s->needless, inst);
        } else {
            note_content(s, inst, ir_inst_operand(inst, 0), inst->results);
        }
        return;
    }
    note_write(s, times, ir_memory_written(&s->clobbers.memory, inst));
    if (inst->op == IR_OP_STORE &&
        !ir_is_no_derivative_address(s->body->program->linker, ir_inst_operand(inst, 1)) &&
        !s->body->program->has_observable_lifetimes)
        note_content(s, inst, ir_inst_operand(inst, 1), ir_inst_operand(inst, 0));
}

/* What is written on the paths to `join` from the end of its dominator. */
static ir_memory_set written_before(sharer *s, const ir_block *join)
{
    const ir_block *dominator = ir_block_immediate_dominator(s->dominance, join);
    ir_memory_set written = 0;

    s->pending.count = 0;
    IR_VEC_PUSH(&s->pending, join);
    for (uint32_t visits = 0; s->pending.count > 0; visits++) {
        ir_predecessors ways = ir_cfg_predecessors(s->dominance->cfg, IR_VEC_POP(&s->pending));

        if (visits > MAX_BETWEEN)
            return UINT64_MAX;
        for (uint32_t i = 0; i < ways.count; i++) {
            const ir_block *block = ways.items[i].block;

            if (block == dominator || s->visitor[block->id] == join)
                continue;
            s->visitor[block->id] = join;
            written |= s->clobbers.written[block->id];
            IR_VEC_PUSH(&s->pending, block);
        }
    }
    return written;
}

static void share_in_block(sharer *s, ir_block *block)
{
    uint32_t depth = s->dominance->nodes[block->id].depth;
    write_times *times = &s->times[depth];

    if (block != block->func->first) {
        *times = s->times[depth - 1];
        note_write(s, times, written_before(s, block));
    }
    IR_FOR_EACH_INST (inst, block) {
        ir_body_resolve_operands(s->body, inst);
        /* A `once` is both: it need not be repeated, and its initialiser writes. */
        share_memory(s, times, inst);
        if (can_share(s->body, inst))
            share_result(s, inst);
    }
}

void ir_eliminate_common_subexpressions(ir_body *body)
{
    if (!body->is_implicit)
        return;
    const ir_func *func = body->func;
    ir_arena *scratch = &body->scratch;
    sharer s = {.body = body,
                .dominance = ir_dominance_new(ir_cfg_new(func, scratch), scratch),
                .contents = IR_NEW(scratch, const content *, func->value_count),
                .visitor = IR_NEW(scratch, const ir_block *, func->block_count)};
    ir_block_list blocks = s.dominance->preorder;

    s.clobbers = ir_clobbers_new(body, s.dominance);
    s.times = IR_NEW(scratch, write_times, blocks.count + 1);
    for (uint32_t i = 0; i < blocks.count; i++)
        share_in_block(&s, blocks.items[i]);
    for (uint32_t i = 0; i < s.needless.count; i++)
        ir_inst_remove(s.needless.items[i]);
    IR_VEC_FREE(&s.needless);
    ir_map_free(&s.occurrences);
    IR_VEC_FREE(&s.pending);
}
