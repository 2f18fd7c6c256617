/* The rules that the verifier checks, by number and by name. */
#ifndef IR_VERIFIER_RULES_H
#define IR_VERIFIER_RULES_H

#include <stdbool.h>

typedef enum ir_rule {
#define IR_RULE(id, name, family, summary, explanation) IR_FAULT_##id,
#include "verifier/rules.def"
#undef IR_RULE
    IR_RULE_COUNT
} ir_rule;

typedef struct ir_rule_info {
    const char *name;
    const char *family;
    const char *summary;     /* one sentence */
    const char *explanation; /* lines of text, without a last newline */
} ir_rule_info;

const ir_rule_info *ir_rule_describe(ir_rule rule);

/* These point at likely mistakes that the compiler lets pass. */
static inline bool ir_rule_is_warning(ir_rule rule)
{
    return rule == IR_FAULT_UNKNOWN_ATTRIBUTE || rule == IR_FAULT_UNDECLARED_FUNCTION ||
           rule == IR_FAULT_BUILTIN_TYPES || rule == IR_FAULT_BUNDLE_TYPES ||
           rule == IR_FAULT_POSSIBLE_RACE;
}

/* The reader finds these, and cannot make a function of text that breaks them. */
static inline bool ir_rule_is_essential(ir_rule rule)
{
    return rule <= IR_FAULT_RESULT_COUNT && rule != IR_FAULT_CUT_OFF;
}

/* IR_RULE_COUNT if no rule has that name. */
ir_rule ir_rule_find(const char *name);

#endif
