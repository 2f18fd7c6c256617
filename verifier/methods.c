/* A method's formal type does not fix its SIL type, since the text shows neither resilience nor
 * what an override inherits. So the two are walked side by side, and only what is sure compared. */
#include "verifier/methods.h"

#include "ir/shadowing.h"
#include "ir/types/requirements.h"
#include "verifier/kinds.h"

/* Declarations */

const ir_type *ir_method_owner(ir_verifier *v, const ir_member *member)
{
    const ir_type *type = NULL;

    for (const char *at = member->owner; *at != '\0';) {
        size_t length = strcspn(at, ".");
        ir_name name = ir_decl_name(v->module->types, at, length);

        type = ir_type_named(v->module, type, ir_decl_type_name(v->module->types, name),
                             (ir_type_list){0});
        at += length + (at[length] == '.');
    }
    return type;
}

/* Only the file's own declarations list all their methods. */
static const ir_decl *own_decl(ir_verifier *v, const ir_type *owner)
{
    const ir_decl *decl = ir_verifier_sure_decl(v, owner);

    return decl != NULL && decl == ir_decl_lookup(v->module->types, owner).of[0] ? decl : NULL;
}

/* The one method of that name, or NULL. `*count` is how many there are. */
static const ir_decl_part *find_method(const ir_decl *decl, ir_name name, uint32_t *count)
{
    const ir_decl_part *found = NULL;

    *count = 0;
    for (uint32_t i = 0; i < decl->methods.count; i++)
        if (decl->methods.items[i].name == name)
            found = ++*count == 1 ? &decl->methods.items[i] : NULL;
    return found;
}

static const ir_type *canonical_formal(ir_verifier *v, const ir_type *formal)
{
    return ir_rewrite_type(&(ir_rewrite){.module = v->module}, formal, IR_AT_SWIFT);
}

static bool is_nested_in_generic(ir_verifier *v, const ir_type *type)
{
    for (type = type->base; type != NULL; type = type->base) {
        const ir_decl *decl = ir_decl_of(v->module->types, type);

        if (decl == NULL || decl->generics != NULL)
            return true;
    }
    return false;
}

/* Of a function, `(Parameters) -> Result`, or else of a computed property; with the owner's
 * parameters numbered. NULL unless the file declares the name once. */
static const ir_type *declared_type(ir_verifier *v, const ir_member *member)
{
    ir_types *types = v->module->types;
    const ir_type *owner = ir_method_owner(v, member);
    const ir_decl *decl = own_decl(v, owner);
    uint32_t count;
    const ir_decl_part *method = decl == NULL ? NULL : find_method(decl, member->name, &count);

    if (method == NULL || method->type == NULL ||
        (member->kind != NULL) != ((method->flags & IR_DECL_COMPUTED) != 0) ||
        (member->kind == NULL && method->type->kind != IR_TYPE_FUNCTION) ||
        is_nested_in_generic(v, owner))
        return NULL;
    const ir_type *self = ir_type_named(v->module, NULL, "Self", (ir_type_list){0});
    const ir_generics *generics = ir_generics_intern(types, &(ir_clause){.subject = self}, 1);

    if (decl->kind == IR_DECL_CLASS && ir_type_mentions(method->type, generics))
        return NULL;
    generics = decl->kind == IR_DECL_CLASS ? decl->generics : generics;
    return ir_rewrite_type(&(ir_rewrite){.module = v->module,
                                         .generics = generics,
                                         .arguments = generics == NULL ? NULL : generics->numbered,
                                         .self = owner},
                           method->type, IR_AT_SWIFT);
}

static const ir_type *without_specifiers(const ir_type *type)
{
    while (type->kind == IR_TYPE_MODIFIED && type->name[0] != '@' &&
           strcmp(type->name, "repeat") != 0 && strcmp(type->name, "each") != 0)
        type = type->base;
    return type;
}

static bool is_curried(const ir_type *formal)
{
    return formal != NULL && formal->kind == IR_TYPE_FUNCTION && formal->count == 1 &&
           formal->base->kind == IR_TYPE_FUNCTION;
}

/* What depends on a parameter is spelt otherwise in a declaration than in an instruction, and
 * swiftc declares `T...` as `[T]`. */
static bool is_surely_other(ir_verifier *v, const ir_type *declared, const ir_type *stated)
{
    declared = without_specifiers(declared);
    stated = without_specifiers(stated);
    return !declared->has_swift_function && declared->form != IR_FORM_VARIADIC &&
           stated->form != IR_FORM_VARIADIC && ir_verifier_kinds(v, declared) != IR_KIND_ANY &&
           ir_verifier_is_no_lowering(v, declared, stated);
}

static bool contradicts(ir_verifier *v, const ir_type *declared, const ir_type *stated)
{
    if (declared->count != stated->count)
        return true;
    for (uint32_t i = 0; i < declared->count; i++)
        if (is_surely_other(v, declared->elements[i], stated->elements[i]))
            return true;
    return is_surely_other(v, declared->base, stated->base);
}

/* The formal type begins with `(Owner)`, or with `<Self where Self : Owner>`. */
static bool is_of_another_type(ir_verifier *v, const ir_type *formal, const ir_type *owner)
{
    const ir_type *self = without_specifiers(formal->elements[0]);
    const ir_decl *decl = ir_decl_of(v->module->types, owner);

    if (self->kind == IR_TYPE_METATYPE)
        self = self->base;
    if (ir_generics_has(formal->generics, self)) {
        const ir_bounds *bounds = ir_bounds_of(v->module, formal->generics, self);

        return !bounds->is_partial && !ir_bounds_name(bounds, owner->name);
    }
    return decl != NULL && decl->kind != IR_DECL_ALIAS && self->name != owner->name &&
           self->kind != IR_TYPE_MODIFIED && ir_verifier_kinds(v, self) != IR_KIND_ANY;
}

static const ir_type *stored_type(ir_verifier *v, const ir_type *self, ir_name name)
{
    const ir_layout *layout = ir_type_layout(v->module, self);
    uint32_t index = ir_layout_find(layout, name);

    return index < layout->count && ir_layout_is_exact(layout) ? layout->parts[index].type : NULL;
}

static bool has_kind(const ir_member *member, const char *kind)
{
    return member->kind != NULL && strcmp(member->kind, kind) == 0;
}

static bool contradicts_declaration(ir_verifier *v, const ir_member *member, const ir_type *formal)
{
    const ir_type *inner = formal->base, *declared = declared_type(v, member);

    if (member->kind == NULL)
        return declared != NULL && contradicts(v, declared, inner);
    const ir_type *value = has_kind(member, "getter")                        ? inner->base
                           : has_kind(member, "setter") && inner->count == 1 ? inner->elements[0]
                                                                             : NULL;

    if (declared == NULL)
        declared = stored_type(v, formal->elements[0], member->name);
    return value != NULL && declared != NULL && declared->kind != IR_TYPE_MODIFIED &&
           is_surely_other(v, declared, value);
}

/* Swift lets any name go with !deallocator. */
static bool has_wrong_kind(const ir_member *member)
{
    bool is_init = strcmp(member->name, "init") == 0;
    bool is_accessor =
        has_kind(member, "getter") || has_kind(member, "setter") || has_kind(member, "modify");

    if (strchr(member->spelling, '`') != NULL)
        return false;
    return is_init || strcmp(member->name, "deinit") == 0
               ? is_accessor || (!is_init && has_kind(member, "allocator"))
               : has_kind(member, "allocator");
}

static const char *find_misdeclaration(ir_verifier *v, ir_method method, const ir_type *formal)
{
    const ir_type *owner = ir_method_owner(v, method.member);
    const ir_decl *decl = own_decl(v, owner);
    uint32_t count = 1;

    /* A method may be inherited, and an operator's name is not kept. */
    if (decl != NULL && method.member->kind == NULL && decl->inherited.count == 0 &&
        (decl->kind == IR_DECL_CLASS || decl->kind == IR_DECL_PROTOCOL) &&
        strchr(method.member->spelling, '"') == NULL)
        find_method(decl, method.member->name, &count);
    if (count == 0 || has_wrong_kind(method.member))
        return "is not declared";
    if (owner == NULL || !is_curried(formal))
        return NULL;
    return is_of_another_type(v, formal, owner) || contradicts_declaration(v, method.member, formal)
               ? "is declared with another type"
               : NULL;
}

const char *ir_method_misdeclared(ir_verifier *v, ir_method method)
{
    const ir_type *formal = canonical_formal(v, method.formal);
    const ir_generics *generics = v->generics;

    if (ir_verifier_method_type_problem(v, method.formal) != NULL)
        return "has a type that is not well formed";
    v->generics = formal == NULL ? NULL : formal->generics;
    const char *problem = find_misdeclaration(v, method, formal);

    v->generics = generics;
    return problem;
}

/* Lowering */

/* The SIL parameters or results that formal types have yet to account for. */
typedef struct cursor {
    ir_verifier *v;
    ir_method_use use;
    const ir_type *formal; /* the whole of it, or NULL */
    const ir_param *next, *end;
    bool are_results;
    bool are_consumed; /* the parameters of a setter or an initialiser */
    ir_answer fits;
} cursor;

static bool has_wrong_convention(const cursor *c, const ir_type *specified, ir_param param)
{
    bool is_inout = specified->kind == IR_TYPE_MODIFIED && strcmp(specified->name, "inout") == 0;
    bool is_owned = param.convention == IR_OWNED || param.convention == IR_IN;

    if (is_inout != (param.convention == IR_INOUT))
        return true;
    if (ir_convention_is_indirect(param.convention))
        return !c->are_results && !c->are_consumed && is_owned &&
               specified->kind != IR_TYPE_MODIFIED;
    ir_answer is_trivial = ir_type_is_trivial(c->v->module, c->v->generics, param.type);

    if (param.convention == IR_UNOWNED)
        return is_trivial == IR_NO;
    /* A witness or override keeps the convention of a type that was not yet known to be trivial. */
    if (is_trivial == IR_YES && param.type->count == 0 && param.type->base == NULL)
        return true;
    return specified->kind != IR_TYPE_MODIFIED && specified->kind != IR_TYPE_FUNCTION &&
           is_owned != (c->are_results || c->are_consumed);
}

/* Only a table's entry has the formal type that decides how abstract the method is. */
static bool has_wrong_indirection(const cursor *c, const ir_type *formal, ir_param param)
{
    if (c->formal == NULL || param.convention == IR_INOUT || c->v->has_opaque_values)
        return false;
    ir_module *module = c->v->module;
    const ir_layout *layout = ir_type_layout(module, formal);
    ir_answer is_address_only = ir_type_is_address_only(module, c->formal->generics, formal);

    if (!ir_convention_is_indirect(param.convention))
        return ir_verifier_is_address_only(c->v, c->formal->generics, formal);
    /* A struct or an enum may be resilient. */
    return is_address_only == IR_NO && c->use != IR_METHOD_LOOKED_UP &&
           (layout->kind == IR_LAYOUT_CLASS || formal->kind == IR_TYPE_METATYPE ||
            ir_generics_has(c->formal->generics, formal) ||
            (layout->is_from_prelude && layout->kind == IR_LAYOUT_STRUCT &&
             ir_layout_is_exact(layout)));
}

static bool has_wrong_type(const cursor *c, const ir_type *formal, ir_param param)
{
    if (c->use == IR_METHOD_LOOKED_UP)
        return ir_verifier_is_no_lowering(c->v, param.type, formal);
    return !ir_convention_is_indirect(param.convention) &&
           ir_verifier_is_no_lowering(c->v, param.type, formal) &&
           !ir_verifier_may_share_representation(c->v, param.type, formal);
}

/* A tuple is passed as its elements, unless it stands for a generic parameter. */
static void take(cursor *c, const ir_type *specified)
{
    const ir_type *formal = without_specifiers(specified);
    bool is_last = c->next == c->end;

    if (c->fits != IR_YES)
        return;
    if (formal->kind == IR_TYPE_TUPLE && formal == specified &&
        (is_last || c->next->type->kind != IR_TYPE_TUPLE)) {
        for (uint32_t i = 0; i < formal->count; i++)
            take(c, formal->elements[i]);
    } else if (formal->kind == IR_TYPE_TUPLE || formal->kind == IR_TYPE_MODIFIED ||
               formal->form == IR_FORM_VARIADIC ||
               (!ir_type_is_abstract(c->v->generics, formal) &&
                ir_verifier_kinds(c->v, formal) == IR_KIND_ANY &&
                (is_last || c->next->type != formal))) {
        c->fits = IR_UNKNOWN;
    } else if (is_last || has_wrong_convention(c, specified, *c->next) ||
               has_wrong_indirection(c, formal, *c->next) || has_wrong_type(c, formal, *c->next)) {
        c->fits = IR_NO;
    } else {
        c->next++;
    }
}

static bool fails(const cursor *c)
{
    return c->fits == IR_NO || (c->fits == IR_YES && c->next != c->end);
}

static bool is_implicit(ir_param param)
{
    return param.attributes != NULL && strstr(param.attributes, "implicit_leading") != NULL;
}

/* `formal` is NULL if only its `inner` part is known. */
static const char *compare(ir_verifier *v, const ir_member *member, const ir_type *formal,
                           const ir_type *inner, const ir_signature *lowered, ir_method_use use)
{
    const ir_param *first = lowered->params, *last = first + lowered->param_count - 1;
    const ir_type *self = formal == NULL ? NULL : formal->elements[0];
    bool is_coroutine = has_kind(member, "modify") || has_kind(member, "read");
    cursor params = {v, use, formal, first, last, .fits = IR_YES};
    cursor receiver = {v, use, formal, last, last + 1, .fits = IR_YES};
    cursor results = {v,
                      use,
                      formal,
                      lowered->results,
                      lowered->results + lowered->result_count,
                      .are_results = true,
                      .fits = IR_YES};

    params.are_consumed = has_kind(member, "setter") || has_kind(member, "allocator");
    params.next += first < last && is_implicit(*first);
    for (uint32_t i = 0; i < inner->count; i++)
        take(&params, inner->elements[i]);
    if (self != NULL)
        take(&receiver, self);
    if (!is_coroutine)
        take(&results, inner->base);
    if (fails(&params))
        return "has other parameters";
    if (self != NULL && fails(&receiver))
        return "has another self";
    if (!is_coroutine && fails(&results))
        return "has other results";
    if (is_coroutine != (lowered->coroutine != IR_NO_COROUTINE))
        return is_coroutine ? "is a coroutine" : "is no coroutine";
    bool is_async = inner->effects != NULL && strstr(inner->effects, "async") != NULL;
    bool throws = inner->effects != NULL && strstr(inner->effects, "throws") != NULL;

    if (is_async != lowered->is_async)
        return is_async ? "is @async" : "is not @async";
    if (use != IR_METHOD_LOOKED_UP || inner->thrown != NULL ||
        throws == (lowered->error.type != NULL))
        return NULL;
    return throws ? "can throw" : "cannot throw";
}

static bool is_ordinary(const ir_member *member)
{
    static const char *const kinds[] = {"getter", "setter", "allocator", "modify", "read"};

    for (size_t i = 0; i < IR_COUNT_OF(kinds); i++)
        if (has_kind(member, kinds[i]))
            return true;
    return member->kind == NULL;
}

/* Whether the method's requirements make a concrete type of a generic one within `type`. It is then
 * passed as that: directly, or in parts. */
static bool hides_concrete_type(ir_verifier *v, const ir_generics *generics, const ir_type *type)
{
    ir_rewrite rewrite = {.module = v->module, .scope = generics, .has_scope = true};

    for (uint32_t i = 0; i < type->count; i++)
        if (hides_concrete_type(v, generics, type->elements[i]))
            return true;
    if (!ir_type_is_abstract(generics, type))
        return type->base != NULL && hides_concrete_type(v, generics, type->base);
    type = ir_rewrite_type(&rewrite, type, IR_AT_SWIFT);
    return type != NULL && !ir_type_is_abstract(generics, type);
}

const char *ir_method_mislowered(ir_verifier *v, ir_method method, const ir_type *lowered,
                                 ir_method_use use)
{
    const ir_type *formal = canonical_formal(v, method.formal);
    const ir_type *inner = is_curried(formal)            ? formal->base
                           : method.member->kind == NULL ? declared_type(v, method.member)
                                                         : NULL;

    lowered = ir_type_canonical(v->module, lowered);
    if (inner == NULL || lowered == NULL || lowered->signature == NULL || v->is_swift5 ||
        !is_ordinary(method.member) || ir_signature_unknown_attribute(lowered->signature) != NULL)
        return NULL;
    if (lowered->signature->param_count == 0)
        return "takes self";
    /* Embedded Swift looks a generic method up in a specialised vtable. */
    if (use == IR_METHOD_LOOKED_UP && is_curried(formal) && formal->generics != NULL &&
        lowered->generics == NULL && ir_verifier_is_compiler_output(v))
        return NULL;
    const ir_generics *generics = v->generics;

    /* Where the two have different parameters, none is known to be any other. */
    v->generics =
        use == IR_METHOD_LOOKED_UP && is_curried(formal) &&
                ir_generics_count(formal->generics) == ir_generics_count(lowered->generics)
            ? lowered->generics
            : NULL;
    const char *problem = compare(v, method.member, is_curried(formal) ? formal : NULL, inner,
                                  lowered->signature, use);

    v->generics = generics;
    if (problem != NULL && is_curried(formal) &&
        (ir_generics_repeat_name(method.formal->generics) ||
         hides_concrete_type(v, formal->generics, inner)))
        return NULL;
    return problem;
}

/* Instructions */

static bool is_foreign(const ir_member *member)
{
    return member->kind != NULL && strstr(member->kind, "foreign") != NULL;
}

static void check_class_method(ir_verifier *v, const ir_inst *inst, ir_method method)
{
    const ir_type *type = ir_verifier_known_type(v, ir_inst_type(inst));
    const ir_type *receiver = ir_verifier_plain_type(v, ir_operand_type(v, inst, 0));
    const char *problem = ir_method_mislowered(v, method, type, IR_METHOD_LOOKED_UP);

    if (receiver != NULL && receiver->kind == IR_TYPE_METATYPE &&
        !ir_verifier_may_be(v, receiver->base, IR_KIND_INSTANCE))
        ir_verifier_reject(v, inst, IR_FAULT_OPERAND_TYPE, "%s is not the metatype of a class",
                           ir_verifier_type(v, receiver));
    if (type != NULL && type->signature != NULL && type->signature->representation != IR_METHOD)
        problem = "is @convention(method)";
    if (problem != NULL)
        ir_verifier_reject(v, inst, IR_FAULT_METHOD, "#%s %s, so its type is not %s",
                           method.member->spelling, problem,
                           ir_verifier_type(v, ir_inst_type(inst)));
}

/* Before Swift 4.1 the convention named no protocol. */
static bool names_another_protocol(ir_name convention, const ir_decl *protocol)
{
    const char *name = strchr(convention, ':');

    return name != NULL && protocol->kind == IR_DECL_PROTOCOL && protocol->name[0] != '`' &&
           strstr(name, protocol->name) == NULL;
}

static void check_witness_method(ir_verifier *v, const ir_inst *inst, ir_method method)
{
    const ir_type *type = ir_verifier_known_type(v, ir_inst_last_type(inst));
    const ir_type *protocol = ir_method_owner(v, method.member);
    const ir_decl *decl = own_decl(v, protocol);

    if (decl != NULL && decl->kind != IR_DECL_PROTOCOL && decl->kind != IR_DECL_ALIAS)
        ir_verifier_reject(v, inst, IR_FAULT_METHOD, "#%s is no requirement of a protocol",
                           method.member->spelling);
    ir_verifier_expect_conformance(v, inst, ir_inst_type(inst), protocol);
    if (type == NULL || type->signature == NULL || is_foreign(method.member))
        return;
    const ir_generics *generics = type->generics;
    const ir_bounds *self = ir_generics_count(generics) == 0
                                ? NULL
                                : ir_bounds_of(v->module, generics, generics->parameters[0]);

    if (type->signature->representation != IR_WITNESS_METHOD)
        ir_verifier_reject(v, inst, IR_FAULT_METHOD,
                           "witness_method makes a @convention(witness_method) function, not %s",
                           ir_verifier_type(v, ir_inst_last_type(inst)));
    else if (self != NULL && decl != NULL && !self->is_partial && !ir_bounds_name(self, decl->name))
        ir_verifier_reject(v, inst, IR_FAULT_METHOD, "the Self of %s does not conform to %s",
                           ir_verifier_type(v, ir_inst_last_type(inst)), decl->name);
    else if (decl != NULL && names_another_protocol(type->signature->convention, decl))
        ir_verifier_reject(v, inst, IR_FAULT_METHOD, "#%s is a requirement of %s, so it is not %s",
                           method.member->spelling, decl->name, type->signature->convention);
}

void ir_check_method(ir_verifier *v, const ir_inst *inst)
{
    if (inst->op < IR_OP_CLASS_METHOD || inst->op > IR_OP_WITNESS_METHOD)
        return;
    const ir_field *formal = ir_inst_field(inst, IR_FIELD_SWIFT_TYPE);
    ir_method method = {ir_inst_member(inst), formal == NULL ? NULL : formal->type};
    bool is_objc = inst->op == IR_OP_OBJC_METHOD || inst->op == IR_OP_OBJC_SUPER_METHOD;
    const char *problem = is_objc ? NULL : ir_method_misdeclared(v, method);

    if (inst->op != IR_OP_WITNESS_METHOD && is_objc != is_foreign(method.member))
        problem = is_objc ? "is not !foreign" : "is !foreign, and so in no vtable";
    if (problem != NULL)
        ir_verifier_reject(v, inst, IR_FAULT_METHOD, "#%s %s", method.member->spelling, problem);
    else if (inst->op == IR_OP_WITNESS_METHOD)
        check_witness_method(v, inst, method);
    else if (!is_objc)
        check_class_method(v, inst, method);
}
