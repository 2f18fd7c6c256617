/* The `builtin` instruction, and its arithmetic. The commonest primitives have runners of their
 * own; the rest go through ir_builtin_evaluate(), which defines them all. */
#include "interp/translate.h"
#include "link/absent.h"

/* A runner whose result is an expression of the operands x and y, which are ir_scalars. */
#define BINARY_RUNNER(name, expression)                                                  \
    static const ir_action *name(ir_machine *m, const ir_action *action, ir_slot *slots) \
    {                                                                                    \
        ir_scalar x = slots[action->first].number;                                       \
        ir_scalar y = slots[action->second].number;                                      \
                                                                                         \
        (void)m;                                                                         \
        slots[action->result] = expression;                                              \
        return action + 1;                                                               \
    }

#define CHECKED_RUNNER(name, overflows)                                                  \
    static const ir_action *name(ir_machine *m, const ir_action *action, ir_slot *slots) \
    {                                                                                    \
        int64_t result = 0;                                                              \
        bool has_overflowed = overflows(slots[action->first].number.integer,             \
                                        slots[action->second].number.integer, &result);  \
                                                                                         \
        (void)m;                                                                         \
        slots[action->result] = ir_slot_integer(result);                                 \
        slots[action->result + 1] = ir_slot_integer(has_overflowed);                     \
        return action + 1;                                                               \
    }

#define WRAPPING(operator) \
    ir_slot_integer((int64_t)((uint64_t)x.integer operator(uint64_t) y.integer))

BINARY_RUNNER(run_fadd, ir_slot_real(x.real + y.real))
BINARY_RUNNER(run_fsub, ir_slot_real(x.real - y.real))
BINARY_RUNNER(run_fmul, ir_slot_real(x.real *y.real))
BINARY_RUNNER(run_fdiv, ir_slot_real(x.real / y.real))
BINARY_RUNNER(run_scale, ir_slot_real(ir_scale(x.real, y.real)))
BINARY_RUNNER(run_fcmp_oeq, ir_slot_integer(x.real == y.real))
BINARY_RUNNER(run_fcmp_olt, ir_slot_integer(x.real < y.real))
BINARY_RUNNER(run_fcmp_ole, ir_slot_integer(x.real <= y.real))
BINARY_RUNNER(run_add, WRAPPING(+))
BINARY_RUNNER(run_sub, WRAPPING(-))
BINARY_RUNNER(run_mul, WRAPPING(*))
BINARY_RUNNER(run_cmp_eq, ir_slot_integer(x.integer == y.integer))
BINARY_RUNNER(run_cmp_ne, ir_slot_integer(x.integer != y.integer))
BINARY_RUNNER(run_cmp_slt, ir_slot_integer(x.integer < y.integer))
BINARY_RUNNER(run_cmp_sle, ir_slot_integer(x.integer <= y.integer))
BINARY_RUNNER(run_cmp_sgt, ir_slot_integer(x.integer > y.integer))
BINARY_RUNNER(run_cmp_sge, ir_slot_integer(x.integer >= y.integer))
BINARY_RUNNER(run_cmp_ult, ir_slot_integer((uint64_t)x.integer < (uint64_t)y.integer))
BINARY_RUNNER(run_cmp_uge, ir_slot_integer((uint64_t)x.integer >= (uint64_t)y.integer))
CHECKED_RUNNER(run_sadd, __builtin_add_overflow)
CHECKED_RUNNER(run_ssub, __builtin_sub_overflow)
CHECKED_RUNNER(run_smul, __builtin_mul_overflow)

/* For operands of 64 bits. */
static ir_runner *const fast_runners[IR_PRIM_COUNT] = {
    [IR_PRIM_FADD] = run_fadd,
    [IR_PRIM_FSUB] = run_fsub,
    [IR_PRIM_FMUL] = run_fmul,
    [IR_PRIM_FDIV] = run_fdiv,
    [IR_PRIM_SCALE] = run_scale,
    [IR_PRIM_FCMP_OEQ] = run_fcmp_oeq,
    [IR_PRIM_FCMP_OLT] = run_fcmp_olt,
    [IR_PRIM_FCMP_OLE] = run_fcmp_ole,
    [IR_PRIM_ADD] = run_add,
    [IR_PRIM_SUB] = run_sub,
    [IR_PRIM_MUL] = run_mul,
    [IR_PRIM_CMP_EQ] = run_cmp_eq,
    [IR_PRIM_CMP_NE] = run_cmp_ne,
    [IR_PRIM_CMP_SLT] = run_cmp_slt,
    [IR_PRIM_CMP_SLE] = run_cmp_sle,
    [IR_PRIM_CMP_SGT] = run_cmp_sgt,
    [IR_PRIM_CMP_SGE] = run_cmp_sge,
    [IR_PRIM_CMP_ULT] = run_cmp_ult,
    [IR_PRIM_CMP_UGE] = run_cmp_uge,
    [IR_PRIM_SADD_WITH_OVERFLOW] = run_sadd,
    [IR_PRIM_SSUB_WITH_OVERFLOW] = run_ssub,
    [IR_PRIM_SMUL_WITH_OVERFLOW] = run_smul,
};

typedef struct evaluation {
    ir_builtin builtin;
    uint32_t third; /* a register */
} evaluation;

static const ir_action *run_evaluate(ir_machine *m, const ir_action *action, ir_slot *registers)
{
    const evaluation *plan = action->detail;
    const ir_scalar operands[] = {registers[action->first].number, registers[action->second].number,
                                  registers[plan->third].number};
    ir_scalar results[2] = {0};

    if (!ir_builtin_evaluate(plan->builtin, operands, results))
        return IR_FAULT(m, "trap", "builtin \"%s\" has no value for these operands",
                        ir_inst_string(action->inst));
    for (uint32_t i = 0; i < action->size; i++)
        registers[action->result + i] = (ir_slot){.number = results[i], .tag = IR_SLOT_NUMBER};
    return action + 1;
}

static bool keeps_its_operand(ir_builtin builtin)
{
    switch (builtin.primitive) {
    case IR_PRIM_EXPECT:
    case IR_PRIM_ASSUME_NON_NEGATIVE:
    case IR_PRIM_STOP_DERIVATIVE:
        return true;
    case IR_PRIM_TRUNC:
    case IR_PRIM_ZEXT:
    case IR_PRIM_SEXT:
        return builtin.operand.bits == builtin.result.bits;
    case IR_PRIM_FPTRUNC:
        return builtin.result.bits == 64;
    default:
        return false;
    }
}

static void translate_arithmetic(ir_translation *t, ir_builtin builtin)
{
    const ir_primitive_info *info = ir_primitive_describe(builtin.primitive);
    bool has_flag = info->family == IR_FAMILY_SIGNED_OVERFLOW ||
                    info->family == IR_FAMILY_UNSIGNED_OVERFLOW ||
                    info->family == IR_FAMILY_CHECKED_CONVERT;
    ir_runner *fast = builtin.operand.bits == 64 ? fast_runners[builtin.primitive] : NULL;
    evaluation *plan = IR_DETAIL(t, evaluation, 1);

    t->machine->has_single_precision |=
        builtin.primitive == IR_PRIM_FPTRUNC && builtin.operand.bits == 64;
    *plan = (evaluation){builtin, ir_translate_word(t, info->arity > 2 ? 2 : 0)};
    ir_translate_emit(t, (ir_action){.run = fast != NULL ? fast : run_evaluate,
                                     .result = ir_translate_sized_result(t, 1U + has_flag),
                                     .first = ir_translate_word(t, 0),
                                     .second = ir_translate_word(t, info->arity > 1),
                                     .size = 1U + has_flag,
                                     .detail = plan});
}

/* swiftc's StaticString keeps a literal's address as a Word, and a slot carries it as it is. */
static bool is_pointer_cast(const char *name)
{
    return strcmp(name, "ptrtoint_Word") == 0 || strcmp(name, "inttoptr_Word") == 0;
}

static void translate_builtin(ir_translation *t, const ir_inst *inst)
{
    const char *name = ir_inst_string(inst) == NULL ? "" : ir_inst_string(inst);
    ir_builtin builtin = ir_builtin_decode(name);

    if (keeps_its_operand(builtin) || is_pointer_cast(name))
        ir_translate_same_value(t, inst);
    else if (builtin.primitive == IR_PRIM_UNKNOWN)
        ir_translate_refuse(t, "the interpreter does not support \"%s\"%s", name,
                            ir_why_no_builtin(t->machine->module, inst, &t->machine->arena));
    else if (ir_primitive_is_arithmetic(builtin.primitive))
        translate_arithmetic(t, builtin);
    else
        ir_translate_effect(t, inst, builtin.primitive);
}

ir_translator *const ir_builtin_translators[IR_OP_COUNT] = {[IR_OP_BUILTIN] = translate_builtin};
