/* Rewriting what is made of protocols: existentials, their metatypes and generic signatures. */
#include "ir/types/rewrite_kinds.h"

/* Existentials and metatypes */

static int compare_texts(ir_module *module, const ir_type *first, const ir_type *second)
{
    return first == second ? 0 : strcmp(ir_type_text(module, first), ir_type_text(module, second));
}

/* The protocols and classes that the canonical `constraint` is composed of. */
static void add_constraints(ir_module *module, ir_type_vec *list, const ir_type *constraint)
{
    if (constraint == NULL || constraint->kind != IR_TYPE_EXISTENTIAL) {
        IR_VEC_PUSH(list, constraint);
    } else if (constraint->name == module->types->words.any_object) {
        IR_VEC_PUSH(list, ir_type_named(module, NULL, constraint->name, (ir_type_list){0}));
    } else {
        for (uint32_t i = 0; i < constraint->count; i++)
            IR_VEC_PUSH(list, constraint->elements[i]);
    }
}

/* swiftc's order: a class, the protocols by name, `~Copyable`, then AnyObject. */
static int rank_constraint(const ir_types *types, const ir_type *constraint)
{
    const ir_decl *decl = ir_decl_of(types, constraint);

    if (decl != NULL && decl->kind == IR_DECL_CLASS)
        return 0;
    if (ir_type_is_named(constraint, types->words.any_object))
        return 3;
    return constraint->kind == IR_TYPE_MODIFIED ? 2 : 1;
}

static void insert_constraint(const ir_rewrite *rewrite, ir_type_vec *sorted, const ir_type *member)
{
    ir_types *types = rewrite->module->types;
    uint32_t at = sorted->count;

    for (uint32_t i = 0; i < sorted->count; i++) {
        if (sorted->items[i] == member)
            return;
    }
    IR_VEC_PUSH(sorted, member);
    /* The true order is by module first, which is not known: keep what swiftc wrote. */
    for (; at > 0 && !rewrite->keeps_patterns; at--) {
        const ir_type *before = sorted->items[at - 1];
        int order = rank_constraint(types, before) - rank_constraint(types, member);

        if ((order != 0 ? order : compare_texts(rewrite->module, before, member)) < 0)
            break;
        sorted->items[at] = before;
    }
    sorted->items[at] = member;
}

const ir_type *ir_rewrite_existential(const ir_rewrite *rewrite, const ir_type *type)
{
    ir_types *types = rewrite->module->types;
    ir_type_vec members = {0}, sorted = {0};
    bool is_known = true;

    if (type->count == 0)
        return type;
    for (uint32_t i = 0; i < type->count; i++)
        add_constraints(rewrite->module, &members,
                        ir_rewrite_type(rewrite, type->elements[i], IR_AT_SWIFT));
    for (uint32_t i = 0; i < members.count && is_known; i++) {
        is_known = members.items[i] != NULL;
        if (is_known)
            insert_constraint(rewrite, &sorted, members.items[i]);
    }
    ir_type shape = {.kind = IR_TYPE_EXISTENTIAL,
                     .name = sorted.count == 0 ? types->words.any_type : types->words.any,
                     .elements = sorted.items,
                     .count = sorted.count};

    if (sorted.count == 1 && ir_type_is_named(sorted.items[0], types->words.any_object))
        shape = (ir_type){.kind = IR_TYPE_EXISTENTIAL, .name = types->words.any_object};
    type = is_known ? ir_type_intern(types, &shape) : NULL;
    IR_VEC_FREE(&members);
    IR_VEC_FREE(&sorted);
    return type;
}

/* Without `any`, `P.Type` is still the existential metatype, and `P.Protocol` the other. */
static bool names_protocols(const ir_rewrite *rewrite, const ir_type *written, const ir_type *meant)
{
    if (written->kind == IR_TYPE_METATYPE)
        return written->form == IR_FORM_PLAIN && meant->form == IR_FORM_ANY_METATYPE;
    if (meant->kind != IR_TYPE_EXISTENTIAL)
        return false;
    if (ir_type_is_parenthesized(written))
        return meant->count > 0 && names_protocols(rewrite, written->elements[0], meant);
    if (written->kind == IR_TYPE_EXISTENTIAL)
        return written->name == NULL;
    return written->kind == IR_TYPE_NAMED &&
           (meant->count == 0
                ? written->name == meant->name
                : !ir_generics_has(rewrite->generics, ir_type_root(written)) &&
                      (rewrite->self == NULL || written->name == meant->elements[0]->name));
}

/* Makes `instance` what follows the `any` of an existential metatype. */
static const ir_type *as_any_instance(const ir_rewrite *rewrite, const ir_type *instance)
{
    ir_types *types = rewrite->module->types;
    ir_type shape = {.kind = IR_TYPE_EXISTENTIAL, .name = types->words.any, .count = 1};

    if (instance->kind == IR_TYPE_METATYPE) {
        shape = *instance;
        shape.form = IR_FORM_ANY_METATYPE;
        shape.base = as_any_instance(rewrite, instance->base);
        return shape.base == NULL ? NULL : ir_type_intern(types, &shape);
    }
    shape.elements = &instance;
    return instance->kind == IR_TYPE_EXISTENTIAL ? instance : ir_type_intern(types, &shape);
}

const ir_type *ir_rewrite_metatype(const ir_rewrite *rewrite, const ir_type *type)
{
    ir_type shape = *type;

    shape.base = ir_rewrite_type(rewrite, type->base, IR_AT_SWIFT);
    if (shape.base == NULL)
        return NULL;
    if (type->form == IR_FORM_PROTOCOL_METATYPE)
        shape.form = IR_FORM_PLAIN;
    else if (type->form == IR_FORM_PLAIN && names_protocols(rewrite, type->base, shape.base))
        shape.form = IR_FORM_ANY_METATYPE;
    if (shape.form == IR_FORM_ANY_METATYPE || type->form == IR_FORM_PROTOCOL_METATYPE)
        shape.base = as_any_instance(rewrite, shape.base);
    return shape.base == NULL ? NULL : ir_type_intern(rewrite->module->types, &shape);
}

/* Generic signatures */

typedef IR_VEC(ir_clause) clause_vec;

static bool precedes(ir_module *module, const ir_clause *first, const ir_clause *second)
{
    int order = compare_texts(module, first->subject, second->subject);

    return (order != 0 ? order : compare_texts(module, first->constraint, second->constraint)) < 0;
}

static void add_requirement(const ir_rewrite *rewrite, clause_vec *clauses, ir_clause requirement)
{
    uint32_t at = clauses->count;

    IR_VEC_PUSH(clauses, requirement);
    for (; !rewrite->keeps_patterns && !ir_clause_is_parameter(&clauses->items[at - 1]) &&
           precedes(rewrite->module, &requirement, &clauses->items[at - 1]);
         at--)
        clauses->items[at] = clauses->items[at - 1];
    clauses->items[at] = requirement;
}

static void add_requirements(const ir_rewrite *rewrite, clause_vec *clauses, ir_clause written)
{
    ir_clause requirement = {.kind = written.kind == IR_CLAUSE_SAME ? IR_CLAUSE_SAME
                                                                    : IR_CLAUSE_CONFORMS,
                             .depth = clauses->items[clauses->count - 1].depth,
                             .subject = ir_rewrite_type(rewrite, written.subject, IR_AT_SWIFT)};
    /* In `<Shape where Shape : Shape>` the last is a protocol: no parameter is a constraint. */
    ir_rewrite outside = ir_rewrite_fresh(rewrite);
    bool is_hidden =
        written.kind != IR_CLAUSE_SAME && ir_generics_has(rewrite->generics, written.constraint);
    const ir_type *constraint =
        ir_rewrite_type(is_hidden ? &outside : rewrite, written.constraint, IR_AT_SWIFT);
    ir_type_vec members = {0};

    if (written.kind == IR_CLAUSE_SAME)
        IR_VEC_PUSH(&members, constraint);
    else
        add_constraints(rewrite->module, &members, constraint);
    for (uint32_t i = 0; i < members.count; i++) {
        requirement.constraint = members.items[i];
        add_requirement(rewrite, clauses, requirement);
    }
    IR_VEC_FREE(&members);
}

/* The parameters by number, and then all requirements. `numbering` replaces the one by the other.
 */
const ir_generics *ir_rewrite_generics(const ir_rewrite *numbering)
{
    const ir_generics *generics = numbering->generics;
    clause_vec clauses = {0};

    for (uint32_t i = 0; i < generics->clause_count; i++) {
        ir_clause clause = generics->clauses[i];

        if (!ir_clause_is_parameter(&clause))
            continue;
        clause.subject = generics->numbered[clauses.count];
        clause.constraint = clause.kind == IR_CLAUSE_VALUE_PARAMETER ? clause.constraint : NULL;
        IR_VEC_PUSH(&clauses, clause);
    }
    for (uint32_t i = 0; i < generics->clause_count && clauses.count > 0; i++) {
        if (ir_clause_is_conformance(&generics->clauses[i]) ||
            generics->clauses[i].kind == IR_CLAUSE_SAME)
            add_requirements(numbering, &clauses, generics->clauses[i]);
    }
    generics = ir_generics_intern(numbering->module->types, clauses.items, clauses.count);
    IR_VEC_FREE(&clauses);
    return generics;
}
