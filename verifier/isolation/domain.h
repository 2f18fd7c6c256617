/* Isolation domains, and what the text says of the domain of a function or a declaration. */
#ifndef IR_VERIFIER_ISOLATION_DOMAIN_H
#define IR_VERIFIER_ISOLATION_DOMAIN_H

#include "ir/module.h"
#include "ir/types/decl.h"

typedef enum ir_domain_kind {
    IR_DOMAIN_UNKNOWN,
    IR_DOMAIN_TASK,   /* nonisolated */
    IR_DOMAIN_CALLER, /* nonisolated(nonsending): whatever its caller's is */
    IR_DOMAIN_UNSAFE, /* nonisolated(unsafe) */
    IR_DOMAIN_GLOBAL_ACTOR,
    IR_DOMAIN_ACTOR,
} ir_domain_kind;

typedef struct ir_domain {
    ir_domain_kind kind;
    ir_name global_actor;
    const ir_value *actor; /* NULL if no value stands for it */
} ir_domain;

static inline bool ir_domain_is_actor(ir_domain domain)
{
    return domain.kind >= IR_DOMAIN_GLOBAL_ACTOR;
}

/* An unknown domain is the same as no other. An actor without a value may be any. */
bool ir_domain_is_same(ir_domain one, ir_domain other);

/* Whether a parameter or result has an attribute such as "@sil_sending". */
bool ir_param_has(ir_param param, const char *attribute);
/* Whether the prefix of a declaration, which may be NULL, has this attribute or modifier. */
bool ir_prefix_has(ir_name prefix, const char *word);
bool ir_type_is_actor(ir_module *module, const ir_type *type);

ir_domain ir_domain_of_prefix(ir_module *module, ir_name prefix);
/* As the function's own body sees it. */
ir_domain ir_domain_of_function(const ir_func *func);
/* Of a value that is an actor, or an optional one. */
ir_domain ir_domain_of_actor(ir_module *module, const ir_value *actor);

/* The global actor to which a conformance that `existential` needs of `type` is isolated, or TASK.
 */
ir_domain ir_domain_of_conformance(ir_module *module, const ir_type *type,
                                   const ir_type *existential);

/* What the declarations say of a member. Overloads that disagree leave its domain unknown. */
typedef struct ir_member_facts {
    ir_domain domain;
    bool is_let;
} ir_member_facts;

ir_member_facts ir_member_facts_of(ir_module *module, const ir_member *member);
ir_domain ir_domain_of_value(ir_module *module, const ir_decl *owner, ir_name name);
/* Given the symbol of a global variable or of its addressor. */
ir_domain ir_domain_of_global(ir_module *module, ir_name symbol);

#endif
