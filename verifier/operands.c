/* Whether each value has an ownership that its users accept, and that suits its type. */
#include "verifier/scopes.h"

enum {
    OWNED = 1 << IR_OWNERSHIP_OWNED,
    GUARANTEED = 1 << IR_OWNERSHIP_GUARANTEED,
    UNOWNED = 1 << IR_OWNERSHIP_UNOWNED,
    ALL = OWNED | GUARANTEED | UNOWNED,
};

/* Every use also accepts a value without ownership. */
static const struct constraint {
    unsigned accepted;
    const char *need;
} constraints[] = {
    [IR_USE_TRIVIAL] = {0, "needs a value without ownership"},
    [IR_USE_ANY] = {ALL, NULL},
    [IR_USE_READ] = {OWNED | GUARANTEED, "needs an owned or guaranteed value"},
    [IR_USE_UNOWNED_READ] = {ALL, NULL},
    [IR_USE_ESCAPE] = {ALL, NULL},
    [IR_USE_BITWISE_ESCAPE] = {ALL, NULL},
    [IR_USE_BORROW] = {OWNED | GUARANTEED, "needs an owned or guaranteed value"},
    [IR_USE_END_BORROW] = {GUARANTEED, "ends a borrow"},
    [IR_USE_CONSUME] = {OWNED, "consumes it"},
    [IR_USE_FORWARD] = {ALL, NULL},
    [IR_USE_PROJECT] = {GUARANTEED, "needs a guaranteed value"},
    [IR_USE_INTERIOR] = {GUARANTEED, "needs a guaranteed value"},
    [IR_USE_VARIES] = {ALL, NULL},
};

/* An opaque value of a resilient type has ownership, whatever its parts are. */
static ir_answer is_trivial(ir_verifier *v, const ir_type *type)
{
    ir_answer answer =
        ir_type_is_address(type) ? IR_YES : ir_type_is_trivial(v->module, v->generics, type);

    return answer == IR_YES && v->has_opaque_values && ir_verifier_may_be_resilient(v, type)
               ? IR_UNKNOWN
               : answer;
}

static const char *describe(ir_ownership ownership)
{
    return ownership == IR_OWNERSHIP_NONE ? "without ownership" : ir_ownership_name(ownership);
}

static void reject_phi_operand(ir_verifier *v, const ir_inst *inst, const ir_value *value,
                               const ir_value *phi)
{
    if (ir_verifier_is_faulty(v, phi))
        return;
    ir_verifier_reject(
        v, inst, IR_FAULT_ARGUMENT_OWNERSHIP, "%s is %s, but %s takes it as %s, which is %s",
        ir_verifier_value(v, value), describe(ir_value_ownership(v->ownerships, value)),
        ir_verifier_block(v, phi->block), ir_verifier_value(v, phi), describe(phi->ownership));
    ir_verifier_mark_faulty(v, phi);
}

/* Only some guaranteed values begin a scope; the others lie within one. */
static bool may_be_ended(const ir_verifier *v, const ir_value *value)
{
    return v->scopes->of[value->id].own != NULL ||
           (value->inst != NULL && value->inst->op == IR_OP_UNCHECKED_OWNERSHIP_CONVERSION);
}

static void check_mixture(ir_verifier *v, ir_inst *inst)
{
    ir_ownership forwarded = ir_inst_forwarded_ownership(v->ownerships, inst).ownership;

    for (uint32_t i = 0; i < inst->operand_count; i++) {
        const ir_value *value = ir_inst_operand(inst, i);
        ir_ownership ownership = ir_value_ownership(v->ownerships, value);

        if (ownership != IR_OWNERSHIP_NONE && ownership != forwarded &&
            !ir_verifier_is_faulty(v, value) &&
            ir_use_effect(v->ownerships, (ir_use){inst, i}) == IR_USE_FORWARD)
            ir_verifier_reject(v, inst, IR_FAULT_OPERAND_OWNERSHIP,
                               "%s is %s, but this %s forwards values that are %s",
                               ir_verifier_value(v, value), describe(ownership),
                               ir_op_name(inst->op), describe(forwarded));
    }
}

/* What takes its ownership from a faulty value is no better. */
static void pass_on_fault(ir_verifier *v, const ir_inst *inst)
{
    for (uint32_t i = 0; i < inst->result_count; i++)
        ir_verifier_mark_faulty(v, &inst->results[i]);
    for (uint32_t i = 0; inst->op != IR_OP_BR && i < inst->edge_count; i++)
        if (inst->edges[i].target->argument_count == 1)
            ir_verifier_mark_faulty(v, inst->edges[i].target->arguments[0]);
}

static void check_use(ir_verifier *v, ir_use use)
{
    const ir_inst *inst = use.inst;
    const ir_value *value = ir_inst_operand(inst, use.index);
    ir_ownership ownership = ir_value_ownership(v->ownerships, value);

    if (ownership == IR_OWNERSHIP_NONE)
        return;
    ir_operand_use effect = ir_use_effect(v->ownerships, use);

    if (ir_verifier_is_faulty(v, value)) {
        if (effect == IR_USE_FORWARD || effect == IR_USE_PROJECT)
            pass_on_fault(v, inst);
    } else if (effect == IR_USE_VARIES) {
        ir_verifier_mark_faulty(v, value);
    } else if (!(constraints[effect].accepted & 1U << ownership)) {
        if (inst->op == IR_OP_BR)
            reject_phi_operand(v, inst, value, ir_use_destination(use));
        else
            ir_verifier_reject(v, inst, IR_FAULT_OPERAND_OWNERSHIP, "%s is %s, but %s %s",
                               ir_verifier_value(v, value), describe(ownership),
                               ir_op_name(inst->op), constraints[effect].need);
    } else if (effect == IR_USE_END_BORROW && !may_be_ended(v, value)) {
        ir_verifier_reject(v, inst, IR_FAULT_OPERAND_OWNERSHIP,
                           "%s begins no borrow scope, so %s cannot %s one",
                           ir_verifier_value(v, value), ir_op_name(inst->op),
                           inst->op == IR_OP_BR ? "hand on" : "end");
    }
}

static void expect_triviality(ir_verifier *v, const ir_inst *inst, const ir_type *type,
                              bool should_be_trivial)
{
    const ir_field *flag = inst->op == IR_OP_LOAD || inst->op == IR_OP_STORE
                               ? ir_inst_field(inst, IR_FIELD_FLAG)
                               : NULL;

    if (v->rejected == inst || is_trivial(v, type) != (should_be_trivial ? IR_NO : IR_YES))
        return;
    ir_verifier_reject(v, inst, IR_FAULT_TRIVIAL_TYPE, "%s is %s, so %s%s does not apply",
                       ir_verifier_type(v, type), should_be_trivial ? "not trivial" : "trivial",
                       ir_op_name(inst->op),
                       flag == NULL ? "" : ir_arena_printf(&v->arena, " [%s]", flag->name));
}

/* `store [trivial]` also takes a value without ownership whose type has some, such as `nil`. */
static void check_triviality(ir_verifier *v, const ir_inst *inst)
{
    if (inst->operand_count == 0 || ir_verifier_is_faulty(v, ir_inst_operand(inst, 0)))
        return;
    const ir_type *type = ir_type_object(ir_operand_type(v, inst, 0));

    switch (inst->op) {
    case IR_OP_STORE:
        if (!ir_inst_has_flag(inst, IR_FLAG_TRIVIAL))
            expect_triviality(v, inst, type, false);
        else if (ir_value_ownership(v->ownerships, ir_inst_operand(inst, 0)) != IR_OWNERSHIP_NONE)
            expect_triviality(v, inst, type, true);
        break;
    case IR_OP_LOAD:
        expect_triviality(v, inst, type, ir_inst_has_flag(inst, IR_FLAG_TRIVIAL));
        break;
    case IR_OP_COPY_VALUE:
    case IR_OP_DESTROY_VALUE:
    case IR_OP_LOAD_BORROW:
        expect_triviality(v, inst, type, false);
        break;
    case IR_OP_END_LIFETIME:
        if (!ir_type_is_address(ir_operand_type(v, inst, 0)))
            expect_triviality(v, inst, type, false);
        break;
    default:
        break;
    }
}

/* `source` says where the ownership comes from. Returns false after an error. */
static bool expect_argument(ir_verifier *v, const ir_value *argument, ir_ownership expected,
                            ir_rule rule, const char *source)
{
    if (argument->ownership == expected || ir_verifier_is_faulty(v, argument))
        return true;
    ir_answer answer = is_trivial(v, argument->type);

    if (answer == IR_YES || (answer == IR_UNKNOWN && argument->ownership == IR_OWNERSHIP_NONE))
        return true;
    ir_verifier_error(v, ir_block_span(argument->block), rule, "%s is %s, but %s makes it %s",
                      ir_verifier_value(v, argument), describe(argument->ownership), source,
                      describe(expected));
    ir_verifier_mark_faulty(v, argument);
    return false;
}

/* With library evolution, even a struct of numbers has ownership. */
static bool is_surely_trivial(ir_verifier *v, const ir_type *type)
{
    const ir_layout *layout = ir_type_layout(v->module, type);

    return ir_type_is_address(type) ||
           ((layout->kind == IR_LAYOUT_UNKNOWN || (layout->is_from_prelude && type->count == 0)) &&
            is_trivial(v, type) == IR_YES);
}

static void check_entry(ir_verifier *v)
{
    const ir_block *entry = v->func->first;
    uint32_t first = ir_verifier_first_argument(v, v->signature);

    for (uint32_t i = 0; i < entry->argument_count; i++) {
        const ir_value *argument = entry->arguments[i];

        if (ir_verifier_is_faulty(v, argument))
            continue;
        if (argument->ownership != IR_OWNERSHIP_NONE && is_surely_trivial(v, argument->type) &&
            !ir_verifier_may_mistake_name(v, argument->type))
            ir_verifier_error(v, ir_block_span(entry), IR_FAULT_ENTRY_ARGUMENTS,
                              "%s is %s, but its type %s has no ownership",
                              ir_verifier_value(v, argument), describe(argument->ownership),
                              ir_verifier_type(v, argument->type));
        else
            expect_argument(
                v, argument,
                ir_convention_ownership(ir_signature_argument(v->signature, first + i).convention),
                IR_FAULT_ENTRY_ARGUMENTS, "the function's type");
    }
}

static ir_ownership outcome_ownership(const ir_inst *call, uint32_t edge)
{
    const ir_signature *callee = ir_call_signature(call);

    for (uint32_t i = 0; edge == 0 && callee != NULL && i < callee->result_count; i++)
        if (callee->results[i].convention == IR_OWNED)
            return IR_OWNERSHIP_OWNED;
    return edge == 0 ? IR_OWNERSHIP_NONE : IR_OWNERSHIP_OWNED;
}

static void check_terminator_results(ir_verifier *v, const ir_inst *inst)
{
    bool forwards = inst->op == IR_OP_SWITCH_ENUM || inst->op == IR_OP_CHECKED_CAST_BR;

    if (!forwards && inst->op != IR_OP_TRY_APPLY)
        return;
    for (uint32_t i = 0; i < inst->edge_count; i++) {
        const ir_block *target = inst->edges[i].target;
        ir_ownership expected = forwards
                                    ? ir_inst_forwarded_ownership(v->ownerships, inst).ownership
                                    : outcome_ownership(inst, i);

        if (expected != IR_OWNERSHIP_NONE && target->argument_count == 1 &&
            (forwards || target->arguments[0]->ownership != IR_OWNERSHIP_NONE) &&
            !expect_argument(v, target->arguments[0], expected, IR_FAULT_ARGUMENT_OWNERSHIP,
                             ir_op_name(inst->op)))
            pass_on_fault(v, inst);
    }
}

/* An @owned result consumes its value, which the table of uses sees to. */
static void check_returned_borrow(ir_verifier *v, const ir_inst *inst)
{
    if (inst->op != IR_OP_RETURN || v->signature->result_count != 1 ||
        v->signature->results[0].convention != IR_GUARANTEED)
        return;
    const ir_value *value = ir_inst_operand(inst, 0);

    if (!ir_verifier_is_faulty(v, value) &&
        ir_value_ownership(v->ownerships, value) == IR_OWNERSHIP_OWNED)
        ir_verifier_reject(v, inst, IR_FAULT_OPERAND_OWNERSHIP,
                           "%s is owned, but the function's result is @guaranteed",
                           ir_verifier_value(v, value));
}

void ir_check_operands(ir_verifier *v)
{
    check_entry(v);
    for (uint32_t rank = 0; rank < v->cfg->order.count; rank++) {
        const ir_block *block = v->cfg->order.items[rank];

        IR_FOR_EACH_INST (inst, block) {
            check_triviality(v, inst);
            for (uint32_t i = 0; i < inst->operand_count; i++)
                check_use(v, (ir_use){inst, i});
            if (ir_op_operand_use(inst->op, 0) == IR_USE_FORWARD)
                check_mixture(v, inst);
        }
        check_terminator_results(v, block->last);
        check_returned_borrow(v, block->last);
    }
}
