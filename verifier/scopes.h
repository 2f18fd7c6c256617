/* Scopes: everything that a function begins and must end exactly once, and what relies on each.
 *
 * An owned value, a borrow, an access, a suspended coroutine and a stack allocation all follow the
 * same rule, so one walk checks them all. */
#ifndef IR_VERIFIER_SCOPES_H
#define IR_VERIFIER_SCOPES_H

#include "verifier/verifier.h"

typedef enum ir_scope_kind {
    IR_SCOPE_OWNED,
    IR_SCOPE_BORROW,
    IR_SCOPE_ACCESS,
    IR_SCOPE_COROUTINE,
    IR_SCOPE_STACK,
} ir_scope_kind;

typedef struct ir_scope {
    const ir_value *value;
    ir_scope_kind kind;
} ir_scope;

/* Past this many, a value's further enclosing scopes go unchecked, which keeps time linear. */
enum { IR_MAX_ENCLOSING_SCOPES = 32 };

/* Shared between values, and never changed. NULL is the empty list. */
typedef struct ir_scope_list {
    const ir_scope *scope;
    const struct ir_scope_list *rest;
    uint32_t count;
} ir_scope_list;

typedef struct ir_value_scopes {
    const ir_scope *own;            /* the scope that the value begins or stands for, or NULL */
    const ir_scope *stack;          /* its allocation, if it is on the stack; may be `own` */
    const ir_scope_list *enclosing; /* the others that must be open wherever it is used */
} ir_value_scopes;

typedef struct ir_scopes {
    ir_scope *items;
    uint32_t count;
    ir_value_scopes *of; /* by value id */
} ir_scopes;

/* Sets v->scopes. */
void ir_verifier_find_scopes(ir_verifier *v);

/* The scope that this use ends, or NULL. */
const ir_scope *ir_use_ended_scope(const ir_verifier *v, ir_use use);

bool ir_scope_list_has(const ir_scope_list *list, const ir_scope *scope);

/* Whether it is the token of a `begin_apply`. */
bool ir_value_is_token(const ir_value *value);

#endif
