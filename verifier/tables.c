/* Vtables, witness tables and the other items that list functions. */
#include "ir/types/type_store.h"
#include "mangle/names.h"
#include "verifier/kinds.h"
#include "verifier/methods.h"

static const ir_func *expect_declared(ir_verifier *v, const ir_record *entry, ir_name symbol)
{
    const ir_func *func = symbol == NULL ? NULL : ir_module_function(v->module, symbol);

    if (symbol != NULL && func == NULL && v->is_whole_module &&
        ir_module_library_function(v->module, symbol) == NULL)
        ir_verifier_error(v, ir_record_span(v->module, entry), IR_FAULT_TABLE,
                          "@%s is not declared in this file", symbol);
    return func;
}

static const char *entry_problem(ir_verifier *v, ir_method method, const ir_func *func,
                                 ir_method_use use)
{
    const ir_type *type = func == NULL ? NULL : ir_type_canonical(v->module, func->type);

    if (type == NULL || type->signature == NULL)
        return NULL;
    const ir_signature *s = type->signature;

    if (use == IR_METHOD_WITNESSING && s->representation != IR_WITNESS_METHOD)
        return "is @convention(witness_method)";
    if (use == IR_METHOD_OVERRIDING && s->representation != IR_METHOD && !v->is_swift5)
        return "is @convention(method)";
    if (method.member->kind != NULL && strcmp(method.member->kind, "deallocator") == 0)
        return s->param_count != 1 || s->result_count != 0 || s->params[0].convention != IR_OWNED ||
                       !ir_verifier_may_be(v, s->params[0].type,
                                           IR_KIND_HEAP_OBJECT | IR_KIND_OPTIONAL_REFERENCE)
                   ? "takes an @owned object and nothing else"
                   : NULL;
    return ir_method_mislowered(v, method, type, use);
}

/* Embedded Swift specialises a table's functions, which then take directly what was generic. */
static bool is_specialization(const ir_func *func)
{
    return ir_symbol_role_of(func->name) == IR_SYMBOL_SPECIALIZATION;
}

static void check_entry(ir_verifier *v, const ir_record *entry, ir_method_use use)
{
    ir_inst parts = ir_record_as_parts(entry);
    const ir_field *formal = ir_inst_field(&parts, IR_FIELD_SWIFT_TYPE);
    ir_method method = {ir_inst_member(&parts), formal == NULL ? NULL : formal->type};
    const char *problem;

    ir_diags_set_function(v->diags, ir_inst_symbol(&parts));
    const ir_func *func = expect_declared(v, entry, ir_inst_symbol(&parts));

    if (entry->form != IR_FORM_VTABLE_METHOD && entry->form != IR_FORM_METHOD)
        return;
    if ((problem = ir_method_misdeclared(v, method)) != NULL &&
        !ir_verifier_may_mistake_name(v, method.formal))
        ir_verifier_error(v, ir_record_span(v->module, entry), IR_FAULT_TABLE, "#%s %s",
                          method.member->spelling, problem);
    else if ((problem = entry_problem(v, method, func, use)) != NULL && !is_specialization(func) &&
             !ir_verifier_may_mistake_name(v, func->type) &&
             !ir_verifier_may_mistake_name(v, ir_method_owner(v, method.member)))
        ir_verifier_error(v, ir_record_span(v->module, entry), IR_FAULT_TABLE,
                          "#%s %s, so @%s of type %s cannot stand for it", method.member->spelling,
                          problem, func->name, ir_verifier_type(v, func->type));
}

/* Gives false after an error. A parameter of the table may be named like the protocol. */
static bool expect_declared_as(ir_verifier *v, const ir_record *record, const ir_type *type,
                               ir_decl_kind kind)
{
    if (ir_generics_has(v->generics, type) && ir_decl_of(v->module->types, type) != NULL)
        return true;
    const ir_decl *decl = ir_verifier_sure_decl(v, type);

    if (decl != NULL ? decl->kind == kind || decl->kind == IR_DECL_ALIAS
                     : ir_verifier_may_be(
                           v, type, kind == IR_DECL_CLASS ? IR_KIND_CLASS : IR_KIND_EXISTENTIAL))
        return true;
    if (!ir_verifier_may_mistake_name(v, type))
        ir_verifier_error(v, ir_record_span(v->module, record), IR_FAULT_TABLE, "%s is no %s",
                          ir_type_text(v->module, type),
                          kind == IR_DECL_CLASS ? "class" : "protocol");
    return false;
}

static const ir_type *nth_type(const ir_record *record, uint32_t index)
{
    for (uint32_t i = 0; i < record->field_count; i++)
        if (ir_field_is_type(&record->fields[i]) && index-- == 0)
            return record->fields[i].type;
    return NULL;
}

static bool check_conformance(ir_verifier *v, const ir_record *record, const ir_type *type,
                              const ir_type *protocol)
{
    if (protocol == NULL || !expect_declared_as(v, record, protocol, IR_DECL_PROTOCOL))
        return protocol == NULL;
    /* The conditions of a generic one are stated in its own parameters. */
    if (v->generics != NULL || type == NULL || !ir_verifier_cannot_be(v, type, protocol))
        return true;
    ir_verifier_error(v, ir_record_span(v->module, record), IR_FAULT_TABLE,
                      "nothing declares that %s conforms to %s", ir_type_text(v->module, type),
                      ir_type_text(v->module, protocol));
    return false;
}

/* A vtable names a nested class without the types around it. */
static bool may_be_nested_class(ir_verifier *v, const ir_type *type)
{
    const ir_decls *decls = &v->module->types->decls;

    for (uint32_t i = 0; i < decls->all.count; i++)
        if (decls->all.items[i]->name == type->name && decls->all.items[i]->kind == IR_DECL_CLASS)
            return true;
    return false;
}

static bool check_class(ir_verifier *v, const ir_record *head)
{
    const ir_type *type = nth_type(head, 0);
    const ir_decl *decl = ir_verifier_sure_decl(v, type);

    return (decl != NULL && (decl->kind == IR_DECL_CLASS || may_be_nested_class(v, type))) ||
           expect_declared_as(v, head, type, IR_DECL_CLASS);
}

static bool check_head(ir_verifier *v, const ir_record *head)
{
    switch (head->form) {
    case IR_FORM_VTABLE:
    case IR_FORM_DEFAULT_OVERRIDE_TABLE:
        /* After `$` stands a specialised class, or one that a macro has named so. */
        return head->fields[head->field_count - 1].kind == IR_FIELD_TYPE || check_class(v, head);
    case IR_FORM_DEFAULT_WITNESS_TABLE:
        return expect_declared_as(v, head, nth_type(head, 0), IR_DECL_PROTOCOL);
    case IR_FORM_WITNESS_TABLE:
        return check_conformance(v, head, nth_type(head, 0), nth_type(head, 1));
    case IR_FORM_DEINIT:
        if (nth_type(head, 0)->kind == IR_TYPE_NAMED)
            return true;
        ir_verifier_error(v, ir_record_span(v->module, head), IR_FAULT_TABLE,
                          "%s is no struct or enum", ir_type_text(v->module, nth_type(head, 0)));
        return false;
    default:
        return false;
    }
}

static void check_associated_type(ir_verifier *v, const ir_record *head, const ir_record *entry)
{
    const ir_type *protocol = nth_type(head, head->form == IR_FORM_WITNESS_TABLE);
    const ir_decl *decl = ir_verifier_sure_decl(v, protocol);
    const char *name = entry->fields[0].name;

    /* The prelude leaves some of a protocol's members out, and a member may be inherited. */
    if (decl != NULL && decl->kind == IR_DECL_PROTOCOL && decl->inherited.count == 0 &&
        decl == ir_decl_lookup(v->module->types, protocol).of[0] &&
        ir_decl_member(decl, ir_decl_type_name(v->module->types, name)) == NULL &&
        !ir_verifier_may_mistake_name(v, protocol))
        ir_verifier_error(v, ir_record_span(v->module, entry), IR_FAULT_TABLE,
                          "%s has no associated type %s", decl->name, name);
}

void ir_check_table(ir_verifier *v, const ir_item *item)
{
    ir_inst head = ir_record_as_parts(&item->head);
    const ir_field *generics = ir_inst_field(&head, IR_FIELD_GENERICS);

    v->generics = generics == NULL ? NULL : generics->generics;
    ir_diags_set_function(v->diags, NULL);
    if (!check_head(v, &item->head))
        return;
    for (uint32_t i = 0; i < item->entry_count; i++) {
        const ir_record *entry = &item->entries[i];

        if (entry->form == IR_FORM_BASE_PROTOCOL)
            check_conformance(v, entry,
                              item->head.form == IR_FORM_WITNESS_TABLE ? nth_type(&item->head, 0)
                                                                       : NULL,
                              nth_type(entry, 0));
        else if (entry->form == IR_FORM_ASSOCIATED_CONFORMANCE)
            expect_declared_as(v, entry, nth_type(entry, 1), IR_DECL_PROTOCOL);
        else if (entry->form == IR_FORM_ASSOCIATED_TYPE)
            check_associated_type(v, &item->head, entry);
        else
            check_entry(v, entry,
                        entry->form == IR_FORM_METHOD ? IR_METHOD_WITNESSING
                                                      : IR_METHOD_OVERRIDING);
    }
}
