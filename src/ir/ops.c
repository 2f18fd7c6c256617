/* The instruction table as data. */
#include "ir/ops.h"

#include "ir/phrases.h"

enum { IR_USE_END = 0 };

#define THREE_USES(first, second, third, ...)           \
    {                                                   \
        IR_USE_##first, IR_USE_##second, IR_USE_##third \
    }
#define USES(...) THREE_USES(__VA_ARGS__, END, END, END)

const ir_op_row ir_op_rows[IR_OP_COUNT] = {
    {"unknown instruction", "", USES(VARIES), IR_RESULT_VARIES, IR_RULE_UNKNOWN, IR_MANY_RESULTS},
#define IR_OP(opcode, spelling, uses, ownership, type_rule, traits, format) \
    {spelling, format, USES uses, IR_RESULT_##ownership, IR_RULE_##type_rule, traits},
#include "ir/ops.def"
#undef IR_OP
};

ir_operand_use ir_op_operand_use(ir_op op, uint32_t operand)
{
    uint32_t listed = operand < IR_LISTED_USES ? operand : IR_LISTED_USES - 1;

    while (ir_op_rows[op].uses[listed] == IR_USE_END)
        listed--;
    return (ir_operand_use)ir_op_rows[op].uses[listed];
}

const char *ir_flag_spelling(ir_flag flag)
{
    static const char *const spellings[] = {
#define IR_FLAG(constant, spelling) spelling,
#include "ir/flags.def"
#undef IR_FLAG
    };

    return spellings[flag];
}
