/* Instructions that make a value of one type from a value of another: casts, conversions of
 * functions, and the ways into and out of existentials and weak storage. */
#include "verifier/verifier.h"

/* Where a type must be of a special kind, which no plain type, such as a struct, is. */
static const struct special_types {
    const char *operand, *result; /* of the last operand; NULL for any type */
} special_types[IR_OP_COUNT] = {
    [IR_OP_ALLOC_EXISTENTIAL_BOX] = {NULL, "an existential"},
    [IR_OP_DEINIT_EXISTENTIAL_ADDR] = {"an existential", NULL},
    [IR_OP_EXISTENTIAL_METATYPE] = {"an existential", NULL},
    [IR_OP_INIT_EXISTENTIAL_ADDR] = {"an existential", NULL},
    [IR_OP_INIT_EXISTENTIAL_REF] = {NULL, "an existential"},
    [IR_OP_INIT_EXISTENTIAL_VALUE] = {NULL, "an existential"},
    [IR_OP_LOAD_UNOWNED] = {"@sil_unowned storage", NULL},
    [IR_OP_LOAD_WEAK] = {"@sil_weak storage", NULL},
    [IR_OP_OPEN_EXISTENTIAL_ADDR] = {"an existential", "an @opened type"},
    [IR_OP_OPEN_EXISTENTIAL_BOX] = {"an existential", "an @opened type"},
    [IR_OP_OPEN_EXISTENTIAL_REF] = {"an existential", "an @opened type"},
    [IR_OP_OPEN_EXISTENTIAL_VALUE] = {"an existential", "an @opened type"},
    [IR_OP_REF_TO_UNMANAGED] = {NULL, "@sil_unmanaged storage"},
    [IR_OP_REF_TO_UNOWNED] = {NULL, "@sil_unowned storage"},
    [IR_OP_STORE_UNOWNED] = {"@sil_unowned storage", NULL},
    [IR_OP_STORE_WEAK] = {"@sil_weak storage", NULL},
    [IR_OP_UNMANAGED_TO_REF] = {"@sil_unmanaged storage", NULL},
    [IR_OP_UNOWNED_TO_REF] = {"@sil_unowned storage", NULL},
};

/* A metatype may be an existential one. */
static bool is_plain(ir_verifier *v, const ir_type *written)
{
    const ir_type *type = ir_verifier_known_type(v, ir_type_object(written));

    return type != NULL && type->kind != IR_TYPE_METATYPE;
}

static void check_special_types(ir_verifier *v, const ir_inst *inst, struct special_types wanted)
{
    uint32_t last = inst->operand_count - 1;

    if (wanted.operand != NULL && is_plain(v, ir_operand_type(v, inst, last)))
        ir_verifier_reject(v, inst, IR_FAULT_OPERAND_TYPE, "%s needs %s, but %s has type %s",
                           ir_op_name(inst->op), wanted.operand,
                           ir_verifier_value(v, ir_inst_operand(inst, last)),
                           ir_verifier_type(v, ir_operand_type(v, inst, last)));
    if (wanted.result != NULL && inst->result_count == 1 && is_plain(v, inst->results[0].type))
        ir_verifier_reject(v, inst, IR_FAULT_RESULT_TYPE, "%s makes %s, not %s",
                           ir_op_name(inst->op), wanted.result,
                           ir_verifier_type(v, inst->results[0].type));
}

static void check_upcast(ir_verifier *v, const ir_inst *inst)
{
    const ir_type *source = ir_operand_type(v, inst, 0);

    if (source != NULL && !ir_verifier_may_inherit(v, source, ir_inst_type(inst)))
        ir_verifier_reject(v, inst, IR_FAULT_RESULT_TYPE, "%s is not a superclass of %s",
                           ir_verifier_type(v, ir_inst_type(inst)), ir_verifier_type(v, source));
}

static void check_conformance(ir_verifier *v, const ir_inst *inst, const ir_type *concrete,
                              const ir_type *constraint)
{
    if (ir_verifier_cannot_be(v, concrete, constraint))
        ir_verifier_reject(v, inst, IR_FAULT_OPERAND_TYPE, "%s does not conform to %s",
                           ir_type_text(v->module, concrete), ir_type_text(v->module, constraint));
}

/* What `inst` would change about the function but must not, or NULL. */
static const char *forbidden_change(const ir_inst *inst, const ir_signature *source,
                                    const ir_signature *target)
{
    if (source->param_count != target->param_count)
        return "the number of parameters";
    if (source->result_count != target->result_count)
        return "the number of results";
    if (inst->op != IR_OP_THIN_TO_THICK_FUNCTION &&
        (source->representation == IR_THICK) != (target->representation == IR_THICK))
        return "whether a function has a context";
    return NULL;
}

static void check_function_conversion(ir_verifier *v, const ir_inst *inst)
{
    const ir_type *source = ir_verifier_known_type(v, ir_operand_type(v, inst, 0));
    const ir_type *target = ir_verifier_known_type(v, ir_inst_type(inst));

    if (source == NULL || target == NULL || source->signature == NULL || target->signature == NULL)
        return;
    const char *change = forbidden_change(inst, source->signature, target->signature);

    if (inst->op == IR_OP_THIN_TO_THICK_FUNCTION &&
        (source->signature->representation == IR_THICK ||
         ir_verifier_signatures_differ(v, source->signature, target->signature)))
        ir_verifier_reject(v, inst, IR_FAULT_RESULT_TYPE, "%s is not the thick form of %s",
                           ir_verifier_type(v, ir_inst_type(inst)),
                           ir_verifier_type(v, ir_operand_type(v, inst, 0)));
    else if (change != NULL)
        ir_verifier_reject(v, inst, IR_FAULT_RESULT_TYPE, "%s cannot change %s",
                           ir_op_name(inst->op), change);
    else if (inst->op == IR_OP_CONVERT_ESCAPE_TO_NOESCAPE && !target->signature->is_noescape)
        ir_verifier_reject(v, inst, IR_FAULT_RESULT_TYPE, "%s makes a @noescape function, not %s",
                           ir_op_name(inst->op), ir_verifier_type(v, ir_inst_type(inst)));
}

void ir_check_conversion(ir_verifier *v, const ir_inst *inst)
{
    check_special_types(v, inst, special_types[inst->op]);
    switch (inst->op) {
    case IR_OP_UPCAST:
        check_upcast(v, inst);
        break;
    case IR_OP_INIT_EXISTENTIAL_ADDR:
        check_conformance(v, inst, ir_inst_type(inst), ir_type_object(ir_operand_type(v, inst, 0)));
        break;
    case IR_OP_CONVERT_ESCAPE_TO_NOESCAPE:
    case IR_OP_CONVERT_FUNCTION:
    case IR_OP_THIN_TO_THICK_FUNCTION:
        check_function_conversion(v, inst);
        break;
    default:
        break;
    }
}
