/* Comparing types: against a pattern, and for sameness where not everything is known. */
#include "ir/types/requirements.h"

bool ir_type_mentions(const ir_type *type, const ir_generics *generics)
{
    if (type == NULL || generics == NULL)
        return false;
    if (type->kind == IR_TYPE_NAMED && type->base == NULL && type->count == 0)
        return ir_generics_has(generics, type);
    bool is_found = ir_type_mentions(type->base, generics) ||
                    ir_type_mentions(type->thrown, generics) ||
                    ir_type_mentions(type->substitutions, generics);

    for (uint32_t i = 0; !is_found && i < type->count; i++)
        is_found = ir_type_mentions(type->elements[i], generics);
    return is_found;
}

/* Whether the two differ in no more than their bases and elements. */
static bool have_one_shape(const ir_type *first, const ir_type *second)
{
    if (first->kind != second->kind || first->form != second->form || first->name != second->name ||
        first->count != second->count || first->effects != second->effects ||
        (first->base == NULL) != (second->base == NULL) ||
        (first->thrown == NULL) != (second->thrown == NULL))
        return false;
    for (uint32_t i = 0; i < first->count; i++) {
        if ((first->labels == NULL ? NULL : first->labels[i]) !=
            (second->labels == NULL ? NULL : second->labels[i]))
            return false;
    }
    return true;
}

static bool match(const ir_type *pattern, const ir_type *type, const ir_generics *generics,
                  const ir_type **arguments)
{
    if (pattern == NULL || type == NULL)
        return pattern == type;
    if (ir_generics_has(generics, pattern)) {
        const ir_type **argument = &arguments[ir_generics_find(generics, pattern)];

        if (*argument == NULL)
            *argument = type;
        return *argument == type;
    }
    /* A member of a parameter tells nothing of that parameter. */
    if (pattern->kind == IR_TYPE_NAMED && ir_generics_has(generics, ir_type_root(pattern)))
        return true;
    if (pattern->generics != NULL || type->generics != NULL)
        return pattern == type;
    bool is_match = have_one_shape(pattern, type) &&
                    match(pattern->base, type->base, generics, arguments) &&
                    match(pattern->thrown, type->thrown, generics, arguments);

    for (uint32_t i = 0; is_match && i < pattern->count; i++)
        is_match = match(pattern->elements[i], type->elements[i], generics, arguments);
    return is_match;
}

bool ir_type_match(ir_module *module, const ir_type *pattern, const ir_type *type,
                   const ir_generics *generics, const ir_type **arguments)
{
    ir_rewrite rewrite = {.module = module, .scope = generics, .has_scope = generics != NULL};

    pattern = ir_rewrite_type(&rewrite, pattern, IR_AT_SIL);
    return pattern != NULL && match(pattern, ir_type_canonical(module, type), generics, arguments);
}

/* Sameness */

/* A side such as `repeat each T` may stand for any parameter. */
static bool may_name(const ir_generics *scope, const ir_type *side, const ir_type *parameter)
{
    return side == NULL || side->kind == IR_TYPE_MODIFIED ||
           ir_generics_find(scope, side) == ir_generics_find(scope, parameter);
}

/* swiftc minimises signatures, so a parameter that equals another type is itself a side of some
 * requirement. `A.Output == B.Input` says nothing of A and B. */
static bool has_same_type_requirement(const ir_generics *scope, const ir_type *parameter)
{
    for (uint32_t i = 0; i < scope->clause_count; i++) {
        const ir_clause *clause = &scope->clauses[i];

        if (clause->kind == IR_CLAUSE_SAME && (may_name(scope, clause->subject, parameter) ||
                                               may_name(scope, clause->constraint, parameter)))
            return true;
    }
    return false;
}

static bool has_same_type_clause(const ir_generics *generics)
{
    for (uint32_t i = 0; generics != NULL && i < generics->clause_count; i++)
        if (generics->clauses[i].kind == IR_CLAUSE_SAME ||
            (generics->clauses[i].constraint != NULL && generics->clauses[i].constraint->count > 0))
            return true;
    return false;
}

/* Arguments, as in `P<Int>`, are requirements too. The prelude leaves some of a protocol's out. */
static bool may_equate(const ir_types *types, const ir_decl *decl)
{
    bool may =
        has_same_type_clause(decl->requirements) ||
        (decl->kind == IR_DECL_PROTOCOL && ir_decl_member(&types->decls.file, decl->name) != decl);

    for (uint32_t i = 0; !may && i < decl->inherited.count; i++)
        may = decl->inherited.items[i].type->count > 0;
    for (uint32_t i = 0; !may && i < decl->associated_types.count; i++)
        may = may_equate(types, decl->associated_types.items[i]);
    return may;
}

/* Whether `member` is an associated type that no requirement can make the same as another type. */
static bool is_free_member(ir_module *module, const ir_generics *scope, const ir_type *member)
{
    const ir_type *owner = member->base;

    if (owner == NULL || has_same_type_clause(scope) ||
        (owner->kind == IR_TYPE_OPENED
             ? owner->base->kind != IR_TYPE_EXISTENTIAL || owner->base->count != 1 ||
                   owner->base->elements[0]->count > 0
             : !ir_generics_has(scope, owner)) ||
        ir_bounds_of(module, scope, member)->is_partial)
        return false;
    const ir_bounds *bounds = ir_bounds_of(module, scope, owner);

    for (uint32_t i = 0; i < bounds->protocols.count; i++) {
        const ir_decl *declared = ir_decl_member(bounds->protocols.items[i], member->name);

        if (may_equate(module->types, bounds->protocols.items[i]) ||
            (declared != NULL && declared->kind != IR_DECL_ASSOCIATED_TYPE))
            return false;
    }
    return bounds->superclass == NULL;
}

/* Whether `type` may be another name for something else. */
static bool may_be_alias(ir_module *module, const ir_generics *scope, const ir_type *type)
{
    if (type->form == IR_FORM_UNRESOLVED || type->kind == IR_TYPE_PACK)
        return true;
    if (type->kind == IR_TYPE_MODIFIED)
        return type->name[0] != '@' || strchr(type->name, '(') != NULL;
    if (type->kind == IR_TYPE_EXISTENTIAL)
        return ir_bounds_of(module, NULL, type)->is_partial;
    if (type->kind != IR_TYPE_NAMED)
        return false;
    if (ir_generics_has(scope, type))
        return has_same_type_requirement(scope, type);
    return ir_type_is_abstract(scope, type) ? !is_free_member(module, scope, type)
                                            : ir_decl_of(module->types, type) == NULL;
}

static bool has_expansion(const ir_type *type)
{
    for (uint32_t i = 0; i < type->count; i++) {
        if (type->elements[i]->kind == IR_TYPE_MODIFIED && type->elements[i]->name[0] != '@')
            return true;
    }
    return false;
}

/* swiftc prints it in some places, and its class in others. */
static bool is_dynamic_self(const ir_type *type)
{
    return type->kind == IR_TYPE_MODIFIED && strcmp(type->name, "@dynamic_self") == 0;
}

/* The one requirement of a signature, if that is a conformance. */
static const ir_clause *only_conformance(const ir_generics *generics)
{
    const ir_clause *found = NULL;

    for (uint32_t i = 0; generics != NULL && i < generics->clause_count; i++) {
        if (generics->clauses[i].constraint == NULL)
            continue;
        if (found != NULL || !ir_clause_is_conformance(&generics->clauses[i]))
            return NULL;
        found = &generics->clauses[i];
    }
    return found;
}

/* Several requirements can be spelt in many ways, but one cannot. */
static bool require_otherwise(ir_module *module, const ir_generics *first,
                              const ir_generics *second)
{
    const ir_clause *one = only_conformance(first), *other = only_conformance(second);

    return one != NULL && other != NULL && one->constraint->count <= 1 &&
           other->constraint->count <= 1 &&
           ir_type_is_same(module, first, one->constraint, other->constraint) == IR_NO;
}

/* Canonical forms know no scope, so they take a parameter called `Error` for the protocol. Its
 * `Error.Type` then comes out as `any Error.Type` where written, and `(any Error).Type` where
 * substituted. */
static bool is_metatype_of_parameter(const ir_generics *scope, const ir_type *type)
{
    const ir_type *instance = type->base;

    return type->kind == IR_TYPE_METATYPE && instance->kind == IR_TYPE_EXISTENTIAL &&
           instance->count == 1 && ir_generics_has(scope, instance->elements[0]);
}

static bool may_be_same(ir_module *module, const ir_generics *scope, const ir_type *first,
                        const ir_type *second)
{
    if (first == second)
        return true;
    if (first == NULL || second == NULL)
        return false;
    if (is_dynamic_self(first) != is_dynamic_self(second))
        return is_dynamic_self(first) ? may_be_same(module, scope, first->base, second)
                                      : may_be_same(module, scope, first, second->base);
    if (may_be_alias(module, scope, first) || may_be_alias(module, scope, second))
        return true;
    if (first->kind == IR_TYPE_EXISTENTIAL && second->kind == IR_TYPE_EXISTENTIAL &&
        (first->count > 1 || second->count > 1))
        return true; /* one protocol may imply another */
    if (!have_one_shape(first, second))
        return first->kind == second->kind && first->name == second->name &&
               (has_expansion(first) || has_expansion(second) ||
                (first->base == second->base && is_metatype_of_parameter(scope, first)));
    if (ir_generics_count(first->generics) != ir_generics_count(second->generics) ||
        require_otherwise(module, first->generics, second->generics))
        return false;
    scope = first->generics != NULL ? first->generics : scope;
    bool may = may_be_same(module, scope, first->base, second->base) &&
               may_be_same(module, scope, first->thrown, second->thrown);

    for (uint32_t i = 0; may && i < first->count; i++)
        may = may_be_same(module, scope, first->elements[i], second->elements[i]);
    return may;
}

ir_answer ir_type_is_same(ir_module *module, const ir_generics *scope, const ir_type *first,
                          const ir_type *second)
{
    if (first != second) {
        first = ir_type_canonical(module, first);
        second = ir_type_canonical(module, second);
    }
    if (first == NULL || second == NULL)
        return IR_UNKNOWN;
    if (first == second)
        return first->is_doubtful ? IR_UNKNOWN : IR_YES;
    return may_be_same(module, scope, first, second) ? IR_UNKNOWN : IR_NO;
}
