/* Generic parameters that shadow others, and types of one name in several files. */
#include "ir/shadowing.h"

#include "ir/module.h"
#include "ir/types/generics.h"
#include "ir/types/type_store.h"

bool ir_generic_may_shadow(const ir_type *inner, const ir_type *outer)
{
    if (inner->name == NULL || outer->name == NULL)
        return false;
    size_t length = ir_name_length(outer->name);
    const char *suffix = inner->name + length;

    return strncmp(inner->name, outer->name, length) == 0 && *suffix != '\0' &&
           suffix[strspn(suffix, "0123456789")] == '\0';
}

/* The type of a generic callee, or of a box, may have a parameter of its own by that name. */
static bool value_mentions(const ir_value *value, const ir_generics *parameter)
{
    const ir_type *type = value->type, *name = parameter->parameters[0];

    if (type == NULL || ir_generics_has(type->generics, name))
        return false;
    return ir_type_mentions(ir_generics_has(type->pattern, name) ? type->substitutions : type,
                            parameter);
}

static bool body_mentions(const ir_func *func, const ir_generics *parameter)
{
    IR_FOR_EACH_BLOCK (block, func) {
        for (uint32_t i = 0; i < block->argument_count; i++)
            if (value_mentions(block->arguments[i], parameter))
                return true;
        IR_FOR_EACH_INST (inst, block)
            for (uint32_t i = 0; i < inst->result_count; i++)
                if (value_mentions(&inst->results[i], parameter))
                    return true;
    }
    return false;
}

static bool is_missing_from_body(const ir_func *func, const ir_type *parameter, bool needs_use)
{
    const ir_type *type = func->type;
    ir_generics alone = {.count = 1, .parameters = &parameter, .numbered = &parameter};
    bool is_in_signature = ir_type_mentions(type->base, &alone);

    for (uint32_t i = 0; i < type->count; i++)
        is_in_signature |= ir_type_mentions(type->elements[i], &alone);
    return (is_in_signature || !needs_use) && !body_mentions(func, &alone);
}

static bool find_shadowing(const ir_func *func, bool needs_use)
{
    const ir_generics *generics = func->type == NULL ? NULL : func->type->generics;

    /* A parameter can shadow only one of an earlier list. */
    if (generics == NULL || generics->clauses[generics->clause_count - 1].depth == 0)
        return false;
    for (uint32_t inner = 1; inner < generics->count; inner++)
        for (uint32_t outer = 0; outer < inner; outer++)
            if (ir_generic_may_shadow(generics->parameters[inner], generics->parameters[outer]) &&
                is_missing_from_body(func, generics->parameters[inner], needs_use))
                return true;
    return false;
}

bool ir_func_has_shadowed_generics(const ir_func *func)
{
    return find_shadowing(func, true);
}

bool ir_func_may_have_shadowed_generics(const ir_func *func)
{
    return find_shadowing(func, false);
}

bool ir_generics_repeat_name(const ir_generics *generics)
{
    for (uint32_t i = 0; i < ir_generics_count(generics); i++)
        if (ir_generics_find(generics, generics->parameters[i]) != i)
            return true;
    return false;
}

static const ir_type *find_in_type(const ir_type *type, ir_name_test *test, void *context)
{
    if (type == NULL || (type->kind == IR_TYPE_NAMED && test(context, type)))
        return type;
    const ir_type *found = find_in_type(type->base, test, context);

    for (uint32_t i = 0; found == NULL && i < type->count; i++)
        found = find_in_type(type->elements[i], test, context);
    return found != NULL ? found : find_in_type(type->substitutions, test, context);
}

const ir_type *ir_func_find_named_type(const ir_func *func, ir_name_test *test, void *context)
{
    const ir_generics *generics = func->type == NULL ? NULL : func->type->generics;
    const ir_type *found = find_in_type(func->type, test, context);

    for (uint32_t i = 0; found == NULL && generics != NULL && i < generics->clause_count; i++)
        found = find_in_type(generics->clauses[i].constraint, test, context);
    IR_FOR_EACH_BLOCK (block, func) {
        for (uint32_t i = 0; found == NULL && i < block->argument_count; i++)
            found = find_in_type(block->arguments[i]->type, test, context);
        IR_FOR_EACH_INST (inst, block)
            for (uint32_t i = 0; found == NULL && i < inst->result_count; i++)
                found = find_in_type(inst->results[i].type, test, context);
    }
    return found;
}

bool ir_type_is_redeclared(const ir_module *module, const ir_type *type)
{
    const ir_types *types = module->types;
    const ir_decl *decl = types->decls.has_redeclared ? ir_decl_lookup(types, type).of[0] : NULL;

    return decl != NULL && (decl->flags & IR_DECL_REDECLARED);
}

static bool is_redeclared(void *module, const ir_type *type)
{
    return ir_type_is_redeclared(module, type);
}

const ir_type *ir_func_redeclared_type(const ir_func *func)
{
    return func->module->types->decls.has_redeclared
               ? ir_func_find_named_type(func, is_redeclared, func->module)
               : NULL;
}

static const ir_decl *library_decl(const ir_types *types, const ir_type *type)
{
    const ir_decl *parent =
        type->base == NULL ? &types->decls.library : library_decl(types, type->base);

    return type->kind == IR_TYPE_NAMED ? ir_decl_member(parent, type->name) : NULL;
}

/* Whether a linked function means another type by this name than the one that lookup finds. */
static bool is_hidden(void *linked_func, const ir_type *type)
{
    const ir_func *func = linked_func;
    const ir_decl *first = library_decl(func->module->types, type), *meant = first;

    if (first == NULL || first->linked_from == NULL)
        return false;
    while (meant != NULL && meant->linked_from != ir_func_span(func).source)
        meant = meant->sibling;
    if (meant == NULL)
        meant = first;
    const ir_decl *found = ir_decl_lookup(func->module->types, type).of[0];

    if (found == NULL || found->kind == IR_DECL_UNDECLARED)
        found = first;
    return meant->kind != IR_DECL_UNDECLARED && meant->kind != IR_DECL_ALIAS &&
           ((meant->flags & IR_DECL_REDECLARED) || !ir_decls_have_same_parts(meant, found));
}

bool ir_func_refuse_redeclared_type(const ir_func *func, ir_diags *diags)
{
    bool is_linked = ir_module_library_function(func->module, func->name) == func &&
                     !ir_span_is_in_prelude(func->module, ir_func_span(func));
    const ir_type *type = is_linked ? ir_func_find_named_type(func, is_hidden, (void *)func)
                                    : ir_func_redeclared_type(func);

    if (type != NULL)
        ir_diag_error(diags, ir_func_span(func), "type-clash",
                      "several files have a %stype '%s', and SIL does not tell them apart; "
                      "rename one%s",
                      is_linked ? "" : "private ", type->name,
                      is_linked ? ", or make one file of the package with irswift" : "");
    return type != NULL;
}
