/* Which instructions and qualifiers a function may use, by its stage and by whether it is OSSA. */
#include "verifier/verifier.h"

static bool is_noncopyable(ir_verifier *v, const ir_inst *inst)
{
    return ir_type_is_noncopyable(v->module, v->generics,
                                  ir_type_object(ir_operand_type(v, inst, 0))) == IR_YES;
}

/* The move checker removes these. They are not IR_RAW_ONLY, since no pass has to lower them. */
static bool awaits_move_checker(ir_op op)
{
    return op == IR_OP_MARK_UNRESOLVED_NON_COPYABLE_VALUE ||
           op == IR_OP_MARK_UNRESOLVED_MOVE_ADDR || op == IR_OP_MARK_UNRESOLVED_REFERENCE_BINDING;
}

static void check_stage(ir_verifier *v, const ir_inst *inst)
{
    if (v->module->stage <= IR_STAGE_RAW)
        return;
    if (ir_op_has(inst->op, IR_RAW_ONLY) || awaits_move_checker(inst->op) ||
        (inst->op == IR_OP_CONVERT_ESCAPE_TO_NOESCAPE &&
         ir_inst_has_flag(inst, IR_FLAG_NOT_GUARANTEED)))
        ir_verifier_reject(v, inst, IR_FAULT_STAGE, "%s%s is allowed only in raw SIL",
                           ir_op_name(inst->op),
                           inst->op == IR_OP_CONVERT_ESCAPE_TO_NOESCAPE ? " [not_guaranteed]" : "");
    else if ((inst->op == IR_OP_COPY_VALUE ||
              (inst->op == IR_OP_LOAD && v->func->is_ossa &&
               ir_inst_has_flag(inst, IR_FLAG_COPY)) ||
              (inst->op == IR_OP_COPY_ADDR && !ir_inst_has_flag(inst, IR_FLAG_TAKE))) &&
             is_noncopyable(v, inst))
        ir_verifier_reject(v, inst, IR_FAULT_STAGE,
                           "%s is noncopyable, so only raw SIL may copy it",
                           ir_verifier_value(v, ir_inst_operand(inst, 0)));
}

static void check_qualifier(ir_verifier *v, const ir_inst *inst)
{
    const ir_field *qualifier = ir_inst_field(inst, IR_FIELD_FLAG);

    if (v->func->is_ossa && qualifier == NULL)
        ir_verifier_reject(v, inst, IR_FAULT_OSSA_FORM,
                           "in an [ossa] function, %s needs %s or [trivial]", ir_op_name(inst->op),
                           inst->op == IR_OP_LOAD ? "[copy], [take]" : "[init], [assign]");
    else if (!v->func->is_ossa && qualifier != NULL)
        ir_verifier_reject(v, inst, IR_FAULT_OSSA_FORM,
                           "%s [%s] is allowed only in an [ossa] function", ir_op_name(inst->op),
                           qualifier->name);
}

/* Whatever a later compiler adds, it will not lend one of these another's qualifier. */
void ir_check_misplaced_qualifier(ir_verifier *v, const ir_inst *inst)
{
    static const struct {
        ir_op op;
        ir_flag flag;
    } misplaced[] = {
        {IR_OP_LOAD, IR_FLAG_INIT},
        {IR_OP_LOAD, IR_FLAG_ASSIGN},
        {IR_OP_STORE, IR_FLAG_COPY},
        {IR_OP_STORE, IR_FLAG_TAKE},
        {IR_OP_COPY_ADDR, IR_FLAG_ASSIGN},
        {IR_OP_COPY_ADDR, IR_FLAG_TRIVIAL},
        {IR_OP_STORE_WEAK, IR_FLAG_ASSIGN},
        {IR_OP_STORE_WEAK, IR_FLAG_TRIVIAL},
        {IR_OP_STORE_UNOWNED, IR_FLAG_ASSIGN},
        {IR_OP_STORE_UNOWNED, IR_FLAG_TRIVIAL},
        {IR_OP_LOAD_WEAK, IR_FLAG_TRIVIAL},
        {IR_OP_LOAD_UNOWNED, IR_FLAG_TRIVIAL},
    };

    for (size_t i = 0; i < IR_COUNT_OF(misplaced); i++)
        if (inst->op == misplaced[i].op && ir_inst_has_flag(inst, misplaced[i].flag))
            ir_verifier_reject(v, inst, IR_FAULT_OSSA_FORM, "[%s] is no qualifier of %s",
                               ir_flag_spelling(misplaced[i].flag), ir_op_name(inst->op));
}

static void check_ownership_names(ir_verifier *v, const ir_inst *inst)
{
    for (uint32_t i = 0; i < inst->field_count; i++) {
        ir_name name = inst->fields[i].name;
        bool is_known = strcmp(name, "@any") == 0 || strcmp(name, "@trivial") == 0; /* Swift 5's */

        for (ir_ownership kind = 0; kind <= IR_OWNERSHIP_GUARANTEED; kind++)
            is_known |= strcmp(name, ir_ownership_spelling(kind)) == 0;
        if (!is_known)
            ir_verifier_reject(v, inst, IR_FAULT_OSSA_FORM, "%s is no ownership", name);
    }
}

void ir_check_form(ir_verifier *v, const ir_inst *inst)
{
    /* Swift 5.0 has ownership in raw SIL, but no [ossa] to say so. */
    if (v->is_swift5 && v->module->stage == IR_STAGE_RAW && !v->func->is_ossa)
        return;
    if (ir_op_has(inst->op, v->func->is_ossa ? IR_NOT_OSSA : IR_OSSA_ONLY))
        ir_verifier_reject(v, inst, IR_FAULT_OSSA_FORM, "%s is %s in an [ossa] function",
                           ir_op_name(inst->op), v->func->is_ossa ? "not allowed" : "allowed only");
    check_stage(v, inst);
    switch (inst->op) {
    case IR_OP_LOAD:
    case IR_OP_STORE:
        check_qualifier(v, inst);
        break;
    case IR_OP_ALLOC_BOX:
    case IR_OP_ALLOC_STACK:
    case IR_OP_DEBUG_VALUE:
        ir_check_debug_variable(v, inst);
        break;
    case IR_OP_BEGIN_ACCESS:
    case IR_OP_BEGIN_UNPAIRED_ACCESS:
    case IR_OP_END_ACCESS:
    case IR_OP_END_UNPAIRED_ACCESS:
        ir_check_access(v, inst);
        break;
    case IR_OP_DEALLOC_BOX:
    case IR_OP_DESTROY_VALUE:
    case IR_OP_EXTEND_LIFETIME:
        ir_check_dead_end(v, inst);
        break;
    case IR_OP_UNCHECKED_OWNERSHIP_CONVERSION:
        check_ownership_names(v, inst);
        break;
    case IR_OP_OBJECT:
    case IR_OP_VECTOR:
        ir_verifier_reject(v, inst, IR_FAULT_STATIC_INITIALIZER,
                           "%s is allowed only in the initialiser of a global",
                           ir_op_name(inst->op));
        break;
    default:
        break;
    }
}
