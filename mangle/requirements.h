/* The operators that follow `R`: one for each kind of requirement and each form of its subject. */
#ifndef IR_MANGLE_REQUIREMENTS_H
#define IR_MANGLE_REQUIREMENTS_H

#include "mangle/node.h"

typedef enum {
    SUBJECT_PARAMETER, /* T: its index trails the operator */
    SUBJECT_MEMBER,    /* T.A: the name is an operand */
    SUBJECT_PATH,      /* T.A.B: the list of names is an operand */
    SUBJECT_TYPE,      /* the whole type is an operand, usually as a substitution */
    SUBJECT_FORM_COUNT
} ir_subject_form;

typedef struct {
    char letters[SUBJECT_FORM_COUNT + 1]; /* by form; `-` where there is no such form */
    ir_node_kind kind;
    bool takes_type; /* as an operand */
} ir_requirement_syntax;

/* Ends with the conformance to a protocol, whose first form has no letter. */
extern const ir_requirement_syntax ir_requirement_syntaxes[];

static inline bool requirement_takes_protocol(const ir_requirement_syntax *syntax)
{
    return syntax->letters[SUBJECT_PARAMETER] == '-';
}

#endif
