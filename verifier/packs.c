/* Packs: indices against the packs that they are made for and used on, and metadata markers. */
#include "ir/types/type_store.h"
#include "verifier/kinds.h"

static bool is_expansion(const ir_verifier *v, const ir_type *element)
{
    return ir_type_has_modifier(element, v->module->types->words.repeat);
}

/* The pack or tuple in `written`, or NULL. */
static const ir_type *as_list(ir_verifier *v, const ir_type *written)
{
    const ir_type *type = ir_verifier_plain_type(v, written);

    return type != NULL && (type->kind == IR_TYPE_PACK || type->kind == IR_TYPE_TUPLE) ? type
                                                                                       : NULL;
}

static void check_index(ir_verifier *v, const ir_inst *inst)
{
    const ir_type *pack = as_list(v, ir_inst_type(inst));

    if (!ir_verifier_may_be(v, ir_inst_type(inst), IR_KIND_PACK))
        ir_verifier_reject(v, inst, IR_FAULT_PACK, "%s is no pack",
                           ir_verifier_type(v, ir_inst_type(inst)));
    if (pack == NULL || inst->op != IR_OP_SCALAR_PACK_INDEX)
        return;
    unsigned long index = strtoul(ir_inst_number(inst), NULL, 10);

    if (index >= pack->count || is_expansion(v, pack->elements[index]))
        ir_verifier_reject(v, inst, IR_FAULT_PACK, "%s has no scalar component %lu",
                           ir_verifier_type(v, pack), index);
}

static bool have_one_shape(const ir_verifier *v, const ir_type *one, const ir_type *other)
{
    for (uint32_t i = 0; one->count == other->count && i < one->count; i++)
        if (is_expansion(v, one->elements[i]) != is_expansion(v, other->elements[i]))
            return false;
    return one->count == other->count;
}

/* pack_pack_index turns an index into a run of a pack's components into one into the whole. */
static void check_slice(ir_verifier *v, const ir_inst *inst)
{
    const ir_inst *index = ir_inst_operand(inst, 0)->inst;
    const ir_type *pack = as_list(v, ir_inst_type(inst));
    const ir_type *slice =
        index == NULL || index->op < IR_OP_SCALAR_PACK_INDEX || index->op > IR_OP_DYNAMIC_PACK_INDEX
            ? NULL
            : as_list(v, ir_inst_type(index));
    unsigned long start = strtoul(ir_inst_number(inst), NULL, 10);

    if (pack == NULL || slice == NULL)
        return;
    bool fits = start <= pack->count && slice->count <= pack->count - start;

    for (uint32_t i = 0; fits && i < slice->count; i++)
        fits = is_expansion(v, slice->elements[i]) == is_expansion(v, pack->elements[start + i]);
    if (!fits)
        ir_verifier_reject(v, inst, IR_FAULT_PACK,
                           "%s does not have the shape of %s from component %lu",
                           ir_verifier_type(v, pack), ir_verifier_type(v, slice), start);
}

/* The pack follows the index among the operands. */
static void check_element(ir_verifier *v, const ir_inst *inst, uint32_t operand,
                          const ir_type *element)
{
    const ir_inst *index = ir_inst_operand(inst, operand)->inst;
    const ir_type *pack = as_list(v, ir_operand_type(v, inst, operand + 1));

    if (index == NULL || index->op < IR_OP_SCALAR_PACK_INDEX ||
        index->op > IR_OP_DYNAMIC_PACK_INDEX || pack == NULL ||
        ir_verifier_is_faulty(v, &index->results[0]))
        return;
    const ir_type *indexed = as_list(v, ir_inst_type(index));

    if (indexed != NULL && !have_one_shape(v, indexed, pack)) {
        ir_verifier_reject(v, inst, IR_FAULT_PACK, "an index into %s does not suit %s",
                           ir_verifier_type(v, indexed), ir_verifier_type(v, pack));
    } else if (indexed != NULL && index->op == IR_OP_SCALAR_PACK_INDEX) {
        unsigned long number = strtoul(ir_inst_number(index), NULL, 10);

        if (number < pack->count && ir_verifier_is_no_lowering(v, element, pack->elements[number]))
            ir_verifier_reject(v, inst, IR_FAULT_PACK, "component %lu of %s is no %s", number,
                               ir_verifier_type(v, pack),
                               ir_verifier_type(v, ir_type_object(element)));
    }
}

/* Any type with a name may hold a pack. */
static bool may_hold_pack(const ir_type *type)
{
    type = ir_type_object(type);
    return type == NULL ||
           (type->kind != IR_TYPE_BUILTIN && (type->kind != IR_TYPE_TUPLE || type->count > 0));
}

static void check_metadata_marker(ir_verifier *v, const ir_inst *marker)
{
    const ir_inst *next = marker->next;

    for (uint32_t i = 0; i < next->operand_count; i++)
        if (may_hold_pack(ir_inst_operand(next, i)->type))
            return;
    for (uint32_t i = 0; i < next->field_count; i++)
        if (ir_field_is_type(&next->fields[i]) && may_hold_pack(next->fields[i].type))
            return;
    if (next->op != IR_OP_UNKNOWN)
        ir_verifier_reject(v, marker, IR_FAULT_PACK, "the %s after it needs no pack metadata",
                           ir_op_name(next->op));
}

void ir_check_pack(ir_verifier *v, const ir_inst *inst)
{
    switch (inst->op) {
    case IR_OP_PACK_LENGTH:
    case IR_OP_SCALAR_PACK_INDEX:
    case IR_OP_DYNAMIC_PACK_INDEX:
        check_index(v, inst);
        break;
    case IR_OP_PACK_PACK_INDEX:
        check_index(v, inst);
        check_slice(v, inst);
        break;
    case IR_OP_PACK_ELEMENT_GET:
    case IR_OP_TUPLE_PACK_ELEMENT_ADDR:
    case IR_OP_TUPLE_PACK_EXTRACT:
        check_element(v, inst, 0, ir_inst_type(inst));
        break;
    case IR_OP_PACK_ELEMENT_SET:
        check_element(v, inst, 1, ir_operand_type(v, inst, 0));
        break;
    case IR_OP_ALLOC_PACK_METADATA:
        check_metadata_marker(v, inst);
        break;
    default:
        break;
    }
}
