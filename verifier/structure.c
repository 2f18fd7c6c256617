/* The shape of a function: terminators, edges, the entry block and dominance. */
#include "verifier/verifier.h"

/* An instruction of a later compiler may be a terminator. */
static bool check_terminator(ir_verifier *v, const ir_block *block)
{
    const ir_inst *last = block->last;

    IR_FOR_EACH_INST (inst, block) {
        ir_inst_prefetch_ahead(inst);
        if (inst->next == NULL || !ir_op_is_terminator(inst->op))
            continue;
        ir_verifier_error(v, ir_inst_span(inst->next), IR_FAULT_TERMINATOR,
                          "%s follows the terminator of %s", ir_inst_name(inst->next),
                          ir_verifier_block(v, block));
        return false;
    }
    if (last != NULL && (ir_op_is_terminator(last->op) || last->op == IR_OP_UNKNOWN))
        return true;
    ir_verifier_error(v, last != NULL ? ir_inst_span(last) : ir_block_span(block),
                      IR_FAULT_TERMINATOR, "%s does not end with a terminator",
                      ir_verifier_block(v, block));
    return false;
}

static bool check_entry_predecessors(ir_verifier *v)
{
    ir_predecessors from = ir_cfg_predecessors(v->cfg, v->func->first);

    for (uint32_t i = 0; i < from.count; i++)
        ir_verifier_error(v, ir_inst_span(from.items[i].block->last), IR_FAULT_ENTRY_BLOCK,
                          "branch to the entry block %s", ir_verifier_block(v, v->func->first));
    return from.count == 0;
}

static void check_entry_arguments(ir_verifier *v)
{
    const ir_block *entry = v->func->first;
    uint32_t first = ir_verifier_first_argument(v, v->signature);
    uint32_t count = ir_signature_argument_count(v->signature) - first;

    if (entry->argument_count != count) {
        ir_verifier_error(v, ir_block_span(entry), IR_FAULT_ENTRY_ARGUMENTS,
                          "the entry block has %u argument%s, but the function's type has %u",
                          entry->argument_count, ir_plural(entry->argument_count), count);
        for (uint32_t i = 0; i < entry->argument_count; i++)
            ir_verifier_mark_faulty(v, entry->arguments[i]);
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        const ir_value *argument = entry->arguments[i];
        const ir_type *expected =
            ir_verifier_param_type(v, ir_signature_argument(v->signature, first + i));

        if (!ir_verifier_types_differ(v, argument->type, expected))
            continue;
        ir_verifier_error(v, ir_block_span(entry), IR_FAULT_ENTRY_ARGUMENTS,
                          "%s has type %s, but the function's type makes it %s",
                          ir_verifier_value(v, argument), ir_verifier_type(v, argument->type),
                          ir_verifier_type(v, expected));
        ir_verifier_mark_mistyped(v, argument);
    }
}

/* A yield's edges have a rule of their own. */
static void check_critical_edges(ir_verifier *v, const ir_inst *terminator)
{
    if (terminator->op == IR_OP_COND_BR &&
        terminator->edges[0].target == terminator->edges[1].target) {
        ir_verifier_error(v, ir_inst_span(terminator), IR_FAULT_CRITICAL_EDGE,
                          "both edges of the cond_br lead to %s",
                          ir_verifier_block(v, terminator->edges[0].target));
        return;
    }
    if (!v->func->is_ossa || terminator->edge_count < 2 || terminator->op == IR_OP_YIELD ||
        (v->is_swift5 && terminator->op == IR_OP_COND_BR))
        return;
    for (uint32_t i = 0; i < terminator->edge_count; i++) {
        const ir_block *target = terminator->edges[i].target;

        if (ir_cfg_predecessors(v->cfg, target).count == 1)
            continue;
        ir_verifier_error(v, ir_inst_span(terminator), IR_FAULT_CRITICAL_EDGE,
                          "critical edge from %s to %s", ir_verifier_block(v, terminator->block),
                          ir_verifier_block(v, target));
        return;
    }
}

static void check_single_exit(ir_verifier *v, ir_op op)
{
    const ir_inst *first = NULL;

    IR_FOR_EACH_BLOCK (block, v->func) {
        if (block->last->op != op)
            continue;
        if (first != NULL) {
            ir_verifier_error(v, ir_inst_span(block->last), IR_FAULT_SINGLE_EXIT,
                              "the function has a second %s", ir_op_name(op));
            ir_verifier_note(v, ir_inst_span(first), "the first is here");
            return;
        }
        first = block->last;
    }
}

/* `is_defined` holds the values of the blocks and instructions checked so far. */
static void check_dominance(ir_verifier *v, const ir_block *block, ir_bitset *is_defined)
{
    for (uint32_t i = 0; i < block->argument_count; i++)
        ir_bitset_add(is_defined, block->arguments[i]->id);
    IR_FOR_EACH_INST (inst, block) {
        for (uint32_t i = 0; i < inst->operand_count; i++) {
            const ir_value *value = ir_inst_operand(inst, i);
            const ir_block *home = ir_value_block(value);

            if (ir_verifier_is_faulty(v, value) ||
                (home == block ? ir_bitset_has(is_defined, value->id)
                               : home != NULL && ir_block_dominates(v->dominance, home, block)))
                continue;
            ir_verifier_reject(v, inst, IR_FAULT_DOMINANCE,
                               home == block ? "%s is used before it is defined"
                                             : "%s is not defined on every path to this use",
                               ir_verifier_value(v, value));
            ir_verifier_note(v, ir_value_span(value), "it is defined here");
        }
        for (uint32_t i = 0; i < inst->result_count; i++)
            ir_bitset_add(is_defined, inst->results[i].id);
    }
}

static void check_arguments(ir_verifier *v, const ir_block *block)
{
    for (uint32_t i = 0; i < block->argument_count; i++) {
        const ir_value *argument = block->arguments[i];

        if (!ir_verifier_is_faulty(v, argument) &&
            !ir_verifier_expect_valid_type(v, ir_block_span(block), argument->type))
            ir_verifier_mark_mistyped(v, argument);
        if (argument->ownership == IR_OWNERSHIP_NONE || v->func->is_ossa || v->is_swift5)
            continue;
        ir_verifier_error(v, ir_block_span(block), IR_FAULT_OSSA_FORM,
                          "%s is allowed only in an [ossa] function",
                          ir_ownership_spelling(argument->ownership));
        return;
    }
}

bool ir_check_structure(ir_verifier *v)
{
    bool is_sound = true;

    IR_FOR_EACH_BLOCK (block, v->func)
        is_sound &= check_terminator(v, block);
    if (!is_sound)
        return false;
    v->cfg = ir_cfg_new(v->func, &v->arena);
    if (!check_entry_predecessors(v))
        return false;
    v->dominance = ir_dominance_new(v->cfg, &v->arena);
    check_entry_arguments(v);
    check_single_exit(v, IR_OP_RETURN);
    check_single_exit(v, IR_OP_THROW);
    check_single_exit(v, IR_OP_THROW_ADDR);
    check_single_exit(v, IR_OP_UNWIND);

    ir_bitset is_defined = ir_bitset_new(&v->arena, v->func->value_count);

    IR_FOR_EACH_BLOCK (block, v->func) {
        check_arguments(v, block);
        check_critical_edges(v, block->last);
        if (ir_cfg_is_reachable(v->cfg, block))
            check_dominance(v, block, &is_defined);
    }
    return true;
}
