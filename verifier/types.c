/* The types of the operands and results of ordinary instructions. */
#include "ir/types/rewrite.h"
#include "verifier/verifier.h"

#include <stdlib.h>
#include <string.h>

static void check_stated_operands(ir_verifier *v, const ir_inst *inst)
{
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        const ir_type *written = inst->operands[i].written;
        const ir_type *actual = ir_operand_type(v, inst, i);

        if (written != NULL && written != actual && ir_verifier_types_differ(v, written, actual))
            ir_verifier_reject(v, inst, IR_FAULT_OPERAND_TYPE,
                               "%s has type %s, but is written with %s",
                               ir_verifier_value(v, ir_inst_operand(inst, i)),
                               ir_verifier_type(v, actual), ir_verifier_type(v, written));
    }
}

/* A literal may be written signed or unsigned. */
static void check_integer_literal(ir_verifier *v, const ir_inst *inst)
{
    const ir_type *type = ir_inst_type(inst);
    const char *digits = ir_inst_number(inst);

    if (digits[1] == '\0' && digits[0] <= '1')
        return;
    unsigned long bits = type != NULL && type->kind == IR_TYPE_BUILTIN && type->name[0] == 'I'
                             ? strtoul(type->name + strlen("Int"), NULL, 10)
                             : 0;

    if (bits == 0 || bits >= 63)
        return;
    long long value = strtoll(digits, NULL, strchr(digits, 'x') != NULL ? 16 : 10);

    if (value >= 1LL << bits || value < -(1LL << (bits - 1)))
        ir_verifier_reject(v, inst, IR_FAULT_RESULT_TYPE, "%s does not fit in %s", digits,
                           ir_verifier_type(v, type));
}

static void check_unwrapping(ir_verifier *v, const ir_inst *inst)
{
    const ir_value *value = ir_inst_operand(inst, 0);

    /* Only the type of an argument is sure to show its wrapper. */
    if (value->block != NULL && value->type != NULL && !ir_type_is_wrapped(value->type))
        ir_verifier_reject(v, inst, IR_FAULT_OPERAND_TYPE, "%s is not @moveOnly",
                           ir_verifier_value(v, value));
}

static void check_deallocation(ir_verifier *v, const ir_inst *inst)
{
    const ir_value *allocation = ir_inst_operand(inst, 1);

    if (!ir_verifier_is_faulty(v, allocation) &&
        (allocation->inst == NULL || (allocation->inst->op != IR_OP_ALLOC_REF &&
                                      allocation->inst->op != IR_OP_ALLOC_REF_DYNAMIC)))
        ir_verifier_reject(v, inst, IR_FAULT_SCOPE_OPERAND,
                           "%s needs an alloc_ref, which %s is not", ir_op_name(inst->op),
                           ir_verifier_value(v, allocation));
}

static void check_box_field(ir_verifier *v, const ir_inst *inst)
{
    const ir_type *box = ir_verifier_known_type(v, ir_operand_type(v, inst, 0));
    const ir_field *index = ir_inst_field(inst, IR_FIELD_NUMBER);

    if (box != NULL && index != NULL && strtoul(index->name, NULL, 10) >= box->count)
        ir_verifier_reject(v, inst, IR_FAULT_MEMBER, "%s has only %u field%s",
                           ir_verifier_type(v, box), box->count, ir_plural(box->count));
}

static void check_relations(ir_verifier *v, const ir_inst *inst)
{
    switch (inst->op) {
    case IR_OP_STORE:
    case IR_OP_STORE_BORROW:
    case IR_OP_ASSIGN:
        ir_verifier_expect_operand(v, inst, 0, ir_type_object(ir_operand_type(v, inst, 1)),
                                   IR_FAULT_OPERAND_TYPE);
        break;
    case IR_OP_COPY_ADDR:
    case IR_OP_EXPLICIT_COPY_ADDR:
        ir_verifier_expect_operand(v, inst, 0, ir_operand_type(v, inst, 1), IR_FAULT_OPERAND_TYPE);
        break;
    case IR_OP_FUNCTION_REF:
    case IR_OP_DYNAMIC_FUNCTION_REF:
    case IR_OP_PREV_DYNAMIC_FUNCTION_REF:
    case IR_OP_ALLOC_GLOBAL:
    case IR_OP_GLOBAL_ADDR:
    case IR_OP_GLOBAL_VALUE:
        ir_check_reference(v, inst);
        break;
    case IR_OP_PROJECT_BOX:
        check_box_field(v, inst);
        break;
    case IR_OP_INTEGER_LITERAL:
        check_integer_literal(v, inst);
        break;
    case IR_OP_MOVEONLYWRAPPER_TO_COPYABLE:
    case IR_OP_MOVEONLYWRAPPER_TO_COPYABLE_ADDR:
        check_unwrapping(v, inst);
        break;
    case IR_OP_BEGIN_DEALLOC_REF:
        check_deallocation(v, inst);
        break;
    case IR_OP_KEYPATH:
        ir_check_key_path(v, inst);
        break;
    case IR_OP_BUILTIN:
        ir_check_builtin(v, inst);
        break;
    default:
        break;
    }
}

/* A result's type is no better than the operand's or the layout that it was inferred from. */
static bool infers_by_guess(ir_verifier *v, const ir_inst *inst)
{
    ir_type_rule rule = ir_op_type_rule(inst->op);

    if (rule == IR_RULE_YIELDS)
        return v->has_opaque_values;
    if (rule == IR_RULE_PART || rule == IR_RULE_PART_ADDRESS || rule == IR_RULE_PARTS)
        return !ir_layout_is_exact(
            ir_type_layout(v->module, ir_type_object(ir_operand_type(v, inst, 0))));
    for (uint32_t i = 0; i < inst->operand_count; i++)
        if (ir_operand_type(v, inst, i) == NULL)
            return ir_inst_type(inst) == NULL;
    return false;
}

/* A call gives `T.Element` as an opaque value, which a requirement may make a trivial one. */
static bool may_return_trivial_member(ir_verifier *v, const ir_inst *inst)
{
    const ir_type *type =
        inst->op == IR_OP_APPLY && inst->result_count == 1 ? inst->results[0].type : NULL;

    return type != NULL && type->kind == IR_TYPE_NAMED && type->base != NULL &&
           ir_type_is_abstract(v->generics, type) &&
           !ir_verifier_types_differ(v, type, v->module->types->empty_tuple);
}

void ir_note_guessed_types(ir_verifier *v, const ir_inst *inst)
{
    if (v->has_opaque_values && may_return_trivial_member(v, inst))
        ir_verifier_mark_faulty(v, &inst->results[0]);
    if (inst->result_count > 0 && (v->rejected == inst || infers_by_guess(v, inst)))
        for (uint32_t i = 0; i < inst->result_count; i++)
            ir_bitset_add(&v->has_guessed_type, inst->results[i].id);
}

void ir_check_types(ir_verifier *v, const ir_inst *inst)
{
    check_stated_operands(v, inst);
    ir_check_shapes(v, inst);
    check_relations(v, inst);
}
