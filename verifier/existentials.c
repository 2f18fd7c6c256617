/* Existentials and metatypes: what is put in, what is opened, and where an opened type exists. */
#include "ir/types/requirements.h"
#include "verifier/kinds.h"

void ir_verifier_expect_conformance(ir_verifier *v, const ir_inst *inst, const ir_type *concrete,
                                    const ir_type *constraint)
{
    if (ir_verifier_cannot_be(v, concrete, constraint))
        ir_verifier_reject(v, inst, IR_FAULT_OPERAND_TYPE, "%s does not conform to %s",
                           ir_type_text(v->module, concrete), ir_type_text(v->module, constraint));
}

/* A @moveOnly wrapper is of the value, and not of its type. */
static void expect_copyable(ir_verifier *v, const ir_inst *inst, const ir_type *existential)
{
    const ir_type *concrete = ir_verifier_plain_type(v, ir_inst_type(inst));

    if (ir_type_is_noncopyable(v->module, v->generics, concrete) != IR_YES)
        return;
    existential = ir_verifier_plain_type(v, existential);
    const ir_bounds *bounds = existential == NULL || existential->kind != IR_TYPE_EXISTENTIAL
                                  ? NULL
                                  : ir_bounds_of(v->module, NULL, existential);

    if (bounds != NULL && !bounds->is_noncopyable && !bounds->is_partial)
        ir_verifier_reject(v, inst, IR_FAULT_OPERAND_TYPE, "%s does not conform to Copyable",
                           ir_type_text(v->module, concrete));
}

static void check_erasure(ir_verifier *v, const ir_inst *inst)
{
    const ir_type *concrete = ir_inst_type(inst), *found = ir_operand_type(v, inst, 0);

    if (ir_verifier_is_no_lowering(v, found, concrete))
        ir_verifier_expect_operand(v, inst, 0, concrete, IR_FAULT_OPERAND_TYPE);
    ir_verifier_expect_conformance(v, inst, concrete, ir_inst_last_type(inst));
}

static void check_box_content(ir_verifier *v, const ir_inst *inst)
{
    const ir_inst *box = ir_inst_operand(inst, 0)->inst;

    if (box != NULL && box->op == IR_OP_ALLOC_EXISTENTIAL_BOX &&
        ir_verifier_is_no_lowering(v, ir_inst_type(inst), ir_inst_last_type(box)))
        ir_verifier_reject(v, inst, IR_FAULT_RESULT_TYPE, "the box holds %s, not %s",
                           ir_verifier_type(v, ir_inst_last_type(box)),
                           ir_verifier_type(v, ir_inst_type(inst)));
}

/* Metatypes */

static const ir_type *as_metatype(ir_verifier *v, const ir_type *written)
{
    const ir_type *type = ir_verifier_plain_type(v, written);

    return type != NULL && type->kind == IR_TYPE_METATYPE && type->name != NULL ? type : NULL;
}

static void check_metatype_of(ir_verifier *v, const ir_inst *inst)
{
    const ir_type *metatype = as_metatype(v, ir_inst_type(inst));
    const ir_type *value = ir_operand_type(v, inst, 0);

    if (metatype != NULL && ir_verifier_is_no_lowering(v, value, metatype->base))
        ir_verifier_reject(v, inst, IR_FAULT_RESULT_TYPE, "%s is not the metatype of %s",
                           ir_verifier_type(v, ir_inst_type(inst)),
                           ir_verifier_type(v, ir_type_object(value)));
}

static void check_metatype_conversion(ir_verifier *v, const ir_inst *inst)
{
    static const struct {
        const char *from, *to; /* NULL: the same, whichever it is */
    } representations[IR_OP_COUNT] = {
        [IR_OP_THICK_TO_OBJC_METATYPE] = {"thick", "objc_metatype"},
        [IR_OP_OBJC_TO_THICK_METATYPE] = {"objc_metatype", "thick"},
    };
    const ir_type *source = as_metatype(v, ir_operand_type(v, inst, 0));
    const ir_type *target = as_metatype(v, ir_inst_type(inst));
    const char *from = representations[inst->op].from, *to = representations[inst->op].to;

    if (source == NULL || target == NULL)
        return;
    if (from == NULL ? source->name != target->name
                     : strcmp(source->name, from) != 0 || strcmp(target->name, to) != 0 ||
                           ir_verifier_types_differ(v, source->base, target->base))
        ir_verifier_reject(v, inst, IR_FAULT_RESULT_TYPE, "%s cannot make %s from %s",
                           ir_op_name(inst->op), ir_verifier_type(v, target),
                           ir_verifier_type(v, source));
    else if (inst->op == IR_OP_INIT_EXISTENTIAL_METATYPE)
        ir_verifier_expect_conformance(v, inst, source->base, target->base);
}

void ir_check_existential(ir_verifier *v, const ir_inst *inst)
{
    switch (inst->op) {
    case IR_OP_INIT_EXISTENTIAL_ADDR:
        ir_verifier_expect_conformance(v, inst, ir_inst_type(inst),
                                       ir_type_object(ir_operand_type(v, inst, 0)));
        expect_copyable(v, inst, ir_operand_type(v, inst, 0));
        break;
    case IR_OP_INIT_EXISTENTIAL_REF:
    case IR_OP_INIT_EXISTENTIAL_VALUE:
        check_erasure(v, inst);
        break;
    case IR_OP_ALLOC_EXISTENTIAL_BOX:
        ir_verifier_expect_conformance(v, inst, ir_inst_last_type(inst), ir_inst_type(inst));
        break;
    case IR_OP_PROJECT_EXISTENTIAL_BOX:
        check_box_content(v, inst);
        break;
    case IR_OP_VALUE_METATYPE:
    case IR_OP_EXISTENTIAL_METATYPE:
        check_metatype_of(v, inst);
        break;
    case IR_OP_INIT_EXISTENTIAL_METATYPE:
    case IR_OP_OPEN_EXISTENTIAL_METATYPE:
    case IR_OP_THICK_TO_OBJC_METATYPE:
    case IR_OP_OBJC_TO_THICK_METATYPE:
        check_metatype_conversion(v, inst);
        break;
    default:
        break;
    }
}

/* Opened types */

static bool opens_existential(const ir_inst *inst)
{
    return (inst->op >= IR_OP_OPEN_EXISTENTIAL_ADDR &&
            inst->op <= IR_OP_OPEN_EXISTENTIAL_BOX_VALUE) ||
           inst->op == IR_OP_OPEN_COM_EXISTENTIAL;
}

typedef struct openers {
    ir_map first;        /* from the name of an opened type to the instruction that opens it */
    ir_map is_ambiguous; /* the names that several open */
    ir_map is_passed;    /* the instructions that the check has passed */
} openers;

/* Gives false if an instruction may open types unseen. */
static bool find_openers(const ir_verifier *v, openers *found)
{
    IR_FOR_EACH_BLOCK (block, v->func) {
        IR_FOR_EACH_INST (inst, block) {
            const ir_type *type = opens_existential(inst) ? ir_inst_type(inst) : NULL;

            if (inst->op == IR_OP_UNKNOWN || (opens_existential(inst) && !ir_type_has_opened(type)))
                return false;
            while (type != NULL && type->kind != IR_TYPE_OPENED)
                type = type->base != NULL ? type->base : type->count > 0 ? type->elements[0] : NULL;
            if (type != NULL)
                ir_map_put_pointer(ir_map_get_pointer(&found->first, type->name) == NULL
                                       ? &found->first
                                       : &found->is_ambiguous,
                                   type->name, inst);
        }
    }
    return true;
}

static void check_mention(ir_verifier *v, const openers *found, const ir_inst *inst,
                          const ir_type *type)
{
    if (!ir_type_has_opened(type))
        return;
    if (type->kind != IR_TYPE_OPENED) {
        check_mention(v, found, inst, type->base);
        check_mention(v, found, inst, type->substitutions);
        for (uint32_t i = 0; i < type->count; i++)
            check_mention(v, found, inst, type->elements[i]);
        return;
    }
    const ir_inst *opener = ir_map_get_pointer(&found->first, type->name);

    /* Our own passes copy an instruction without naming its type afresh. */
    if (inst == ir_map_get_pointer(&found->is_ambiguous, type->name) && !v->is_linked &&
        !v->options->checks_exempt) {
        ir_verifier_reject(v, inst, IR_FAULT_OPENED_TYPE, "%s is opened twice",
                           ir_verifier_type(v, type));
        ir_verifier_note(v, ir_inst_span(opener), "it is first opened here");
    } else if (opener == NULL)
        ir_verifier_reject(v, inst, IR_FAULT_OPENED_TYPE, "nothing in this function opens %s",
                           ir_verifier_type(v, type));
    else if (ir_map_get_pointer(&found->is_ambiguous, type->name) == NULL &&
             (opener->block == inst->block
                  ? ir_map_get_pointer(&found->is_passed, opener) == NULL
                  : !ir_block_dominates(v->dominance, opener->block, inst->block)))
        ir_verifier_reject(v, inst, IR_FAULT_OPENED_TYPE,
                           "%s is not opened on every path to this use", ir_verifier_type(v, type));
}

static bool has_faulty_operand(const ir_verifier *v, const ir_inst *inst)
{
    for (uint32_t i = 0; i < inst->operand_count; i++)
        if (!ir_value_is_undef(ir_inst_operand(inst, i)) &&
            ir_verifier_is_faulty(v, ir_inst_operand(inst, i)))
            return true;
    return false;
}

void ir_check_opened_types(ir_verifier *v)
{
    openers found = {0};

    for (uint32_t i = find_openers(v, &found) ? 0 : v->cfg->order.count; i < v->cfg->order.count;
         i++) {
        IR_FOR_EACH_INST (inst, v->cfg->order.items[i]) {
            if (opens_existential(inst))
                ir_map_put_pointer(&found.is_passed, inst, inst);
            /* The type of a debug variable is no use, and the optimiser leaves it behind. */
            for (uint32_t j = 0; !ir_op_has(inst->op, IR_DEBUG) && j < inst->field_count; j++)
                if (ir_field_is_type(&inst->fields[j]) && !has_faulty_operand(v, inst))
                    check_mention(v, &found, inst, inst->fields[j].type);
        }
    }
    ir_map_free(&found.first);
    ir_map_free(&found.is_ambiguous);
    ir_map_free(&found.is_passed);
}
