/* The table of rules. */
#include "verifier/rules.h"

#include <string.h>

#define FAMILY_INPUT "Input"
#define FAMILY_STRUCTURE "Structure"
#define FAMILY_TYPES "Types"
#define FAMILY_OWNERSHIP "Ownership"
#define FAMILY_MEMORY "Memory"
#define FAMILY_COROUTINES "Coroutines"
#define FAMILY_DERIVATIVES "Derivatives"
#define FAMILY_ISOLATION "Data races, with --isolation"

static const ir_rule_info rules[] = {
#define IR_RULE(id, name, family, summary, explanation) \
    {name, FAMILY_##family, summary, explanation},
#include "verifier/rules.def"
#undef IR_RULE
};

const ir_rule_info *ir_rule_describe(ir_rule rule)
{
    return &rules[rule];
}

ir_rule ir_rule_find(const char *name)
{
    ir_rule rule = 0;

    while (rule < IR_RULE_COUNT && strcmp(rules[rule].name, name) != 0)
        rule++;
    return rule;
}
