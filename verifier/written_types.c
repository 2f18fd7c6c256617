/* Whether a type, as it is written, can exist at all. */
#include "ir/types/type_store.h"
#include "verifier/kinds.h"

/* The generic signatures around a part of a type, innermost first. */
typedef struct binder {
    const ir_generics *generics;
    const struct binder *outer;
} binder;

/* A method's type uses a parameter for each `some P`, but its signature does not list those. */
typedef enum role { FORMAL, LOWERED, OF_METHOD } role;

typedef struct walk {
    ir_verifier *v;
    role role;           /* of the whole type */
    const char *problem; /* the first */
    bool needs_function; /* it is well formed only in the function in hand */
} walk;

static void visit(walk *w, const binder *scope, const ir_type *type, bool is_lowered);

static void complain(walk *w, const ir_type *part, const char *problem)
{
    if (w->problem == NULL)
        w->problem =
            ir_arena_printf(&w->v->arena, "%s %s", ir_type_text(w->v->module, part), problem);
}

static bool is_bound(walk *w, const binder *scope, const ir_type *type)
{
    while (type->kind == IR_TYPE_NAMED && type->base != NULL)
        type = type->base;
    for (; scope != NULL; scope = scope->outer)
        if (ir_generics_has(scope->generics, type))
            return true;
    w->needs_function |= ir_generics_has(w->v->generics, type);
    return ir_generics_has(w->v->generics, type);
}

static const ir_decl *sure_decl(walk *w, const binder *scope, const ir_type *type)
{
    return is_bound(w, scope, type) ? NULL : ir_verifier_sure_decl(w->v, type);
}

static bool is_declared_as(walk *w, const binder *scope, const ir_type *type, ir_decl_kind kind)
{
    const ir_decl *decl = sure_decl(w, scope, type);

    return decl != NULL && decl->kind == kind;
}

static bool is_struct_or_enum(walk *w, const binder *scope, const ir_type *type)
{
    return is_declared_as(w, scope, type, IR_DECL_STRUCT) ||
           is_declared_as(w, scope, type, IR_DECL_ENUM);
}

/* Builtin.AnyObject is how the library spells that constraint. */
static bool is_no_constraint(walk *w, const binder *scope, const ir_type *type)
{
    if (ir_type_has_modifier(type, w->v->module->types->words.inverse))
        return is_no_constraint(w, scope, type->base) ||
               is_declared_as(w, scope, type->base, IR_DECL_CLASS);
    return type->kind == IR_TYPE_BUILTIN ? strcmp(type->name, "AnyObject") != 0
                                         : is_struct_or_enum(w, scope, type);
}

static bool is_no_protocol(walk *w, const binder *scope, const ir_type *type)
{
    return is_no_constraint(w, scope, type) || is_declared_as(w, scope, type, IR_DECL_CLASS);
}

/* Asks in the innermost signature that binds `type`, if any does. */
static void expect_conformance(walk *w, const binder *scope, const ir_type *type,
                               const ir_type *constraint)
{
    const ir_generics *generics = w->v->generics;

    if (type->kind != IR_TYPE_NAMED || (type->base != NULL && is_bound(w, scope, type)))
        return;
    while (scope != NULL && !ir_generics_has(scope->generics, type))
        scope = scope->outer;
    w->v->generics = scope != NULL ? scope->generics : is_bound(w, NULL, type) ? generics : NULL;
    if (type->count == 0 && ir_verifier_cannot_be(w->v, type, constraint))
        complain(w, type,
                 ir_arena_printf(&w->v->arena, "does not conform to %s",
                                 ir_type_text(w->v->module, constraint)));
    w->v->generics = generics;
}

static void visit_arguments(walk *w, const binder *scope, const ir_type *type,
                            const ir_generics *parameters, const ir_generics *requirements)
{
    for (uint32_t i = 0; requirements != NULL && i < requirements->clause_count; i++) {
        const ir_clause *clause = &requirements->clauses[i];
        uint32_t index = ir_generics_find(parameters, clause->subject);

        if (ir_clause_is_conformance(clause) && index < type->count &&
            !ir_type_mentions(clause->constraint, parameters))
            expect_conformance(w, scope, type->elements[index], clause->constraint);
    }
}

static bool has_pack_parameter(const ir_generics *generics)
{
    for (uint32_t i = 0; generics != NULL && i < generics->clause_count; i++)
        if (generics->clauses[i].kind == IR_CLAUSE_PACK_PARAMETER)
            return true;
    return false;
}

static void visit_name(walk *w, const binder *scope, const ir_type *type)
{
    const ir_decl *decl = type->count == 0 ? NULL : sure_decl(w, scope, type);

    if (type->base == NULL && strncmp(type->name, "τ_", strlen("τ_")) == 0 &&
        w->role != OF_METHOD && !is_bound(w, scope, type))
        complain(w, type, "is no generic parameter of this function");
    if (decl == NULL || has_pack_parameter(decl->generics))
        return;
    /* A printed name may also be that of an imported type. */
    if (type->count != ir_generics_count(decl->generics)) {
        if (!ir_verifier_is_compiler_output(w->v))
            complain(w, type, "has the wrong number of generic arguments");
    } else if (type->base == NULL) {
        visit_arguments(w, scope, type, decl->generics, decl->generics);
        visit_arguments(w, scope, type, decl->generics, decl->requirements);
    }
}

static void visit_attribute(walk *w, const binder *scope, const ir_type *type)
{
    static const char *const misplaced[] = {"@thin",          "@thick",      "@objc_metatype",
                                            "@owned",         "@guaranteed", "@in",
                                            "@in_guaranteed", "@inout",      "@out"};
    const ir_type *payload = ir_type_optional_payload(type->base);
    unsigned kinds = ir_verifier_kinds(w->v, type);

    for (size_t i = 0; i < IR_COUNT_OF(misplaced); i++)
        if (strcmp(type->name, misplaced[i]) == 0 && sure_decl(w, scope, type->base) != NULL &&
            !is_declared_as(w, scope, type->base, IR_DECL_ALIAS))
            complain(w, type, "has an attribute that does not apply to it");
    if (kinds == IR_KIND_WEAK && payload == NULL && sure_decl(w, scope, type->base) != NULL &&
        sure_decl(w, scope, type->base)->kind != IR_DECL_ALIAS)
        complain(w, type, "needs an Optional");
    else if ((kinds & ~(unsigned)(IR_KIND_WEAK | IR_KIND_UNOWNED | IR_KIND_UNMANAGED)) == 0 &&
             is_struct_or_enum(w, scope, payload != NULL ? payload : type->base))
        complain(w, type, "needs a reference");
}

static void visit_generics(walk *w, const binder *scope, const ir_generics *generics)
{
    for (uint32_t i = 0; generics != NULL && i < generics->clause_count; i++) {
        const ir_clause *clause = &generics->clauses[i];

        if (ir_clause_is_conformance(clause) && is_no_constraint(w, scope, clause->constraint))
            complain(w, clause->constraint, "is neither a protocol nor a class");
    }
}

/* In `@convention(witness_method: P)`, the last parameter is the Self that conforms to P. */
static void visit_witness(walk *w, const binder *scope, const ir_signature *signature)
{
    const char *name = strchr(signature->convention, ':');
    const ir_type *self = signature->params[signature->param_count - 1].type;

    if (name == NULL)
        return;
    name += 1 + (name[1] == ' ');
    const ir_type *protocol = ir_type_named(
        w->v->module, NULL, ir_arena_printf(&w->v->arena, "%.*s", (int)strcspn(name, ")"), name),
        (ir_type_list){0});

    if (is_no_protocol(w, NULL, protocol) || strchr(name, '<') != NULL ||
        strcmp(name, "Any)") == 0 || strncmp(name, "Builtin.", strlen("Builtin.")) == 0)
        complain(w, protocol, "is no protocol");
    else if (!is_bound(w, scope, self->kind == IR_TYPE_METATYPE ? self->base : self))
        expect_conformance(w, scope, self->kind == IR_TYPE_METATYPE ? self->base : self, protocol);
}

/* A function runs on one actor, which may be optional. */
static void visit_isolation(walk *w, const binder *scope, const ir_type *type)
{
    uint32_t count = 0;

    for (uint32_t i = 0; i < type->signature->param_count; i++) {
        ir_param param = type->signature->params[i];

        if (param.attributes == NULL || strstr(param.attributes, "@sil_isolated") == NULL)
            continue;
        const ir_type *payload = ir_type_optional_payload(param.type);

        if (++count > 1)
            complain(w, type, "has more than one isolated parameter");
        if (is_struct_or_enum(w, scope, payload != NULL ? payload : param.type))
            complain(w, param.type, "is no actor, so a parameter of it cannot be isolated");
    }
}

static void visit_signature(walk *w, const binder *scope, const ir_type *type)
{
    const ir_signature *signature = type->signature;

    if (signature->yield_count > 0 && signature->coroutine == IR_NO_COROUTINE &&
        signature->other_attributes == NULL)
        complain(w, type, "yields, but is no coroutine");
    if (signature->representation == IR_WITNESS_METHOD && signature->param_count > 0)
        visit_witness(w, scope, signature);
    visit_isolation(w, scope, type);
    for (uint32_t i = 0; i < signature->param_count; i++) {
        if (signature->params[i].convention == IR_OUT)
            complain(w, type, "has a parameter with the convention of a result");
        visit(w, scope, signature->params[i].type, true);
    }
    for (uint32_t i = 0; i < signature->result_count; i++) {
        ir_param result = signature->results[i];

        if ((result.convention == IR_IN || result.convention == IR_IN_GUARANTEED) &&
            result.variant == NULL)
            complain(w, type, "has a result with the convention of a parameter");
        visit(w, scope, result.type, true);
    }
    for (uint32_t i = 0; i < signature->yield_count; i++)
        visit(w, scope, signature->yields[i].type, true);
    visit(w, scope, signature->error.type, true);
}

static void visit_parts(walk *w, const binder *outer, const ir_type *type, bool is_lowered)
{
    binder generic = {type->generics, outer}, pattern = {type->pattern, &generic};
    bool are_lowered =
        is_lowered && (type->kind == IR_TYPE_ADDRESS || type->kind == IR_TYPE_TUPLE ||
                       ir_type_optional_payload(type) != NULL);

    visit_generics(w, &generic, type->generics);
    visit(w, &generic, type->substitutions, false);
    if (is_lowered && type->signature != NULL) {
        visit_signature(w, &pattern, type);
        return;
    }
    visit(w, &pattern, type->base, are_lowered);
    for (uint32_t i = 0; i < type->count; i++)
        visit(w, &pattern, type->elements[i], are_lowered);
}

static const ir_type *constraint_in(const ir_type *type)
{
    return type->kind == IR_TYPE_METATYPE ? constraint_in(type->base) : type;
}

static void visit(walk *w, const binder *scope, const ir_type *type, bool is_lowered)
{
    /* A pack's element is named after a parameter of the instruction that opens it. */
    if (type == NULL || w->problem != NULL ||
        (type->kind == IR_TYPE_MODIFIED && strncmp(type->name, "@pack_element", 13) == 0))
        return;
    if (type->kind == IR_TYPE_NAMED)
        visit_name(w, scope, type);
    else if (type->kind == IR_TYPE_MODIFIED && is_lowered)
        visit_attribute(w, scope, type);
    else if (type->kind == IR_TYPE_METATYPE && is_lowered && type->name == NULL)
        complain(w, type, "needs @thin, @thick or @objc_metatype");
    else if (type->kind == IR_TYPE_EXISTENTIAL && type->count == 1 &&
             is_no_protocol(w, scope, constraint_in(type->elements[0])))
        complain(w, constraint_in(type->elements[0]), "is no protocol");
    else if (type->form == IR_FORM_ANY_METATYPE && is_no_protocol(w, scope, constraint_in(type)))
        complain(w, constraint_in(type), "is no protocol");
    visit_parts(w, scope, type, is_lowered);
}

/* A type is walked once, or once for each function if it depends on that. */
static const char *find_problem(ir_verifier *v, const ir_type *type, role role)
{
    uint64_t *sound_in =
        type == NULL ? NULL : ir_map_slot(&v->sound_types, ir_map_key(type) | role);
    walk w = {.v = v, .role = role};

    if (type == NULL || *sound_in == ir_map_key(v) ||
        (v->generics != NULL && *sound_in == ir_map_key(v->generics)))
        return NULL;
    visit(&w, NULL, type, role == LOWERED);
    if (w.problem != NULL && ir_verifier_may_mistake_name(v, type))
        w.problem = NULL;
    if (w.problem == NULL)
        *sound_in = w.needs_function ? ir_map_key(v->generics) : ir_map_key(v);
    return w.problem;
}

const char *ir_verifier_method_type_problem(ir_verifier *v, const ir_type *type)
{
    const ir_generics *generics = v->generics;

    v->generics = NULL;
    const char *problem = find_problem(v, type, OF_METHOD);

    v->generics = generics;
    return problem;
}

bool ir_verifier_expect_valid_type(ir_verifier *v, ir_span span, const ir_type *type)
{
    const char *problem = find_problem(v, type, LOWERED);

    if (problem != NULL)
        ir_verifier_error(v, span, IR_FAULT_INVALID_TYPE, "%s", problem);
    return problem == NULL;
}

/* Other types that an instruction writes after `$` may be formal, or have their own parameters. */
static const ir_type *written_result(const ir_inst *inst)
{
    ir_type_rule rule = ir_op_type_rule(inst->op);

    return inst->result_count == 1 && (rule == IR_RULE_WRITTEN || rule == IR_RULE_FIRST_WRITTEN ||
                                       rule == IR_RULE_WRITTEN_ADDRESS)
               ? inst->results[0].type
               : NULL;
}

void ir_check_written_types(ir_verifier *v, const ir_inst *inst)
{
    const char *problem = find_problem(v, written_result(inst), LOWERED);

    for (uint32_t i = 0; i < inst->field_count; i++) {
        const ir_field *field = &inst->fields[i];

        if (!ir_field_is_type(field))
            continue;
        v->mentions_opened_type |= ir_type_has_opened(field->type);
        if (problem != NULL || inst->op == IR_OP_KEYPATH)
            continue;
        if (i > 0 && field[-1].kind == IR_FIELD_MEMBER && field->kind == IR_FIELD_SWIFT_TYPE)
            problem = ir_verifier_method_type_problem(v, field->type);
        else if (field->kind != IR_FIELD_TYPE || inst->op == IR_OP_WITNESS_METHOD)
            problem = find_problem(v, field->type, FORMAL);
    }
    if (problem != NULL)
        ir_verifier_reject(v, inst, IR_FAULT_INVALID_TYPE, "%s", problem);
}
