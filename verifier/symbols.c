/* Functions and globals: each is defined once, with a linkage that suits it, and is referred to
 * with its own type from where it can be seen. */
#include "verifier/kinds.h"

#include <string.h>

/* A function is thin even where its declaration names no convention. */
static const ir_type *declared_type(ir_verifier *v, const ir_func *func)
{
    const ir_type *type = ir_type_canonical(v->module, func->type);

    if (type == NULL || type->signature == NULL || type->signature->representation != IR_THICK)
        return func->type;
    ir_signature thin = *type->signature;

    thin.representation = IR_THIN;
    thin.callee = IR_UNOWNED;
    return ir_type_function(v->module, &thin);
}

static bool expect_type(ir_verifier *v, ir_span span, ir_name symbol, const ir_type *declared,
                        const ir_type *stated)
{
    if (!ir_verifier_types_differ(v, stated, declared))
        return true;
    ir_verifier_error(v, span, IR_FAULT_SYMBOL_TYPE, "@%s is declared with type %s, not %s", symbol,
                      ir_verifier_type(v, declared), ir_verifier_type(v, stated));
    return false;
}

bool ir_verifier_expect_function(ir_verifier *v, ir_span span, ir_name symbol,
                                 const ir_type *stated)
{
    const ir_func *func = ir_module_function(v->module, symbol);

    return func == NULL || func->type == stated ||
           expect_type(v, span, symbol, declared_type(v, func), stated);
}

/* Linkage */

static bool is_external(ir_name linkage)
{
    return strstr(linkage, "_external") != NULL;
}

static bool is_serialized(const ir_func *func)
{
    return ir_func_has_attribute(func, "serialized") ||
           ir_func_has_attribute(func, "serializable") ||
           ir_func_has_attribute(func, "serialized_for_package");
}

static bool is_internal(ir_name linkage)
{
    return linkage != NULL && (strncmp(linkage, "hidden", strlen("hidden")) == 0 ||
                               strcmp(linkage, "private") == 0 || strcmp(linkage, "shared") == 0);
}

/* Another module may inline a serialized body, and must then be able to name what that names. The
 * instances that libir makes, whose names have a dot, are only for libir to link. */
static void expect_visible(ir_verifier *v, const ir_inst *inst, ir_name linkage)
{
    if (v->is_whole_module && !v->options->is_for_transforming && !v->is_swift5 &&
        ir_func_has_attribute(v->func, "serialized") && strchr(ir_inst_symbol(inst), '.') == NULL)
        ir_verifier_reject(v, inst, IR_FAULT_LINKAGE,
                           "@%s is %s and not [serialized], but this function is [serialized]",
                           ir_inst_symbol(inst), linkage);
}

static void check_global_reference(ir_verifier *v, const ir_inst *inst, const ir_global *global)
{
    ir_inst head = ir_record_as_parts(&global->item->head);
    const ir_field *linkage = ir_inst_field(&head, IR_FIELD_WORD);
    const ir_field *flag = ir_inst_field(&head, IR_FIELD_FLAG);
    const ir_block *initializer = global->initializer == NULL ? NULL : global->initializer->first;

    if (inst->op != IR_OP_ALLOC_GLOBAL &&
        !expect_type(v, ir_inst_span(inst), global->name, ir_type_object(global->type),
                     ir_type_object(ir_inst_type(inst))))
        ir_verifier_mark_mistyped(v, &inst->results[0]);
    else if (inst->op == IR_OP_GLOBAL_ADDR && initializer != NULL && initializer->last != NULL &&
             initializer->last->op == IR_OP_OBJECT)
        ir_verifier_reject(v, inst, IR_FAULT_STATIC_INITIALIZER,
                           "@%s is a static object, which only global_value can get", global->name);
    else if (linkage != NULL && is_internal(linkage->name) &&
             (flag == NULL || strncmp(flag->name, "serialized", strlen("serialized")) != 0))
        expect_visible(v, inst, linkage->name);
}

static void check_function_reference(ir_verifier *v, const ir_inst *inst, const ir_func *func)
{
    const ir_signature *signature =
        ir_inst_type(inst) == NULL ? NULL : ir_inst_type(inst)->signature;

    if (func->type != ir_inst_type(inst) &&
        !ir_verifier_expect_function(v, ir_inst_span(inst), func->name, ir_inst_type(inst)))
        ir_verifier_mark_mistyped(v, &inst->results[0]);
    else if (signature != NULL && signature->representation == IR_THICK &&
             signature->callee != IR_UNOWNED)
        ir_verifier_reject(v, inst, IR_FAULT_RESULT_TYPE, "%s makes a function without a context",
                           ir_op_name(inst->op));
    else if (is_internal(func->linkage) && !is_serialized(func))
        expect_visible(v, inst, func->linkage);
    else if (inst->op == IR_OP_FUNCTION_REF && !v->func->is_edited &&
             ir_func_has_attribute(func, "dynamically_replacable"))
        ir_verifier_reject(v, inst, IR_FAULT_LINKAGE,
                           "@%s can be replaced, so it needs dynamic_function_ref", func->name);
    else if (inst->op == IR_OP_PREV_DYNAMIC_FUNCTION_REF &&
             ir_func_has_attribute(func, "dynamically_replacable"))
        ir_verifier_reject(v, inst, IR_FAULT_LINKAGE,
                           "%s takes a replacement, not @%s, which can be replaced",
                           ir_op_name(inst->op), func->name);
}

void ir_check_reference(ir_verifier *v, const ir_inst *inst)
{
    ir_name symbol = ir_inst_symbol(inst);

    if (inst->op == IR_OP_ALLOC_GLOBAL || inst->op == IR_OP_GLOBAL_ADDR ||
        inst->op == IR_OP_GLOBAL_VALUE) {
        const ir_global *global = ir_module_global(v->module, symbol);

        if (global != NULL)
            check_global_reference(v, inst, global);
        else if (v->is_whole_module)
            ir_verifier_error(v, ir_inst_span(inst), IR_FAULT_UNDECLARED_FUNCTION,
                              "@%s is not declared in this file", symbol);
        return;
    }
    const ir_func *func = ir_module_function(v->module, symbol);

    if (func != NULL)
        check_function_reference(v, inst, func);
    else if (v->is_whole_module && ir_module_library_function(v->module, symbol) == NULL)
        ir_verifier_error(v, ir_inst_span(inst), IR_FAULT_UNDECLARED_FUNCTION,
                          "@%s is not declared in this file", symbol);
}

static bool is_from_clang(const ir_func *func)
{
    for (uint32_t i = 0; i < func->attribute_count; i++)
        if (strncmp(func->attributes[i], "clang ", strlen("clang ")) == 0)
            return true;
    return false;
}

/* What is wrong with the linkage of a function that is the first or only one of its name. */
static const char *linkage_problem(ir_verifier *v, const ir_func *func)
{
    if (func->first == NULL)
        return is_external(func->linkage) || is_from_clang(func) ? NULL : "needs a body";
    if (strcmp(func->linkage, "hidden_external") == 0)
        return "cannot have a body";
    /* swiftc drops the attribute once it has serialised the module. */
    if (strcmp(func->linkage, "non_abi") == 0 && !is_serialized(func) &&
        (v->module->stage == IR_STAGE_RAW || !ir_verifier_is_compiler_output(v)))
        return "must be [serialized]";
    return is_internal(func->linkage) && strcmp(func->linkage, "shared") != 0 &&
                   ir_func_has_attribute(func, "serialized")
               ? "cannot be [serialized]"
               : NULL;
}

void ir_check_declaration(ir_verifier *v, const ir_func *func)
{
    const ir_func *first = ir_module_function(v->module, func->name);
    const ir_signature *signature = func->type == NULL ? NULL : func->type->signature;
    const char *problem = first != func || func->linkage == NULL || v->is_swift5 ||
                                  v->module->stage == IR_STAGE_UNSTATED ||
                                  v->options->is_for_transforming
                              ? NULL
                              : linkage_problem(v, func);

    if (problem != NULL)
        ir_verifier_error(v, ir_func_span(func), IR_FAULT_LINKAGE, "a %s function %s",
                          func->linkage, problem);
    if (ir_verifier_kinds(v, func->type) == IR_KIND_VALUE)
        ir_verifier_error(v, ir_func_span(func), IR_FAULT_INVALID_TYPE, "%s is no function type",
                          ir_verifier_type(v, func->type));
    else if (signature != NULL && signature->representation == IR_METHOD &&
             signature->param_count == 0)
        ir_verifier_error(v, ir_func_span(func), IR_FAULT_INVALID_TYPE, "the method takes no self");
    if (first == NULL || first == func ||
        (func->first == NULL && !ir_verifier_types_differ(v, func->type, first->type)))
        return;
    ir_verifier_error(v, ir_func_span(func), IR_FAULT_REDEFINITION,
                      func->first != NULL ? "@%s is defined twice"
                                          : "@%s is declared with two types",
                      func->name);
    ir_verifier_note(v, ir_func_span(first),
                     func->first != NULL ? "the first definition is here" : "the other is here");
}

void ir_check_global(ir_verifier *v, const ir_global *global)
{
    const ir_block *block = global->initializer == NULL ? NULL : global->initializer->first;
    const ir_inst *last = block == NULL ? NULL : block->last;

    v->generics = NULL;
    if (ir_verifier_expect_valid_type(v, ir_record_span(v->module, &global->item->head),
                                      global->type) &&
        last != NULL && last->result_count == 1 && last->op != IR_OP_VECTOR &&
        ir_verifier_types_differ(v, last->results[0].type, ir_type_object(global->type)))
        ir_verifier_error(v, ir_inst_span(last), IR_FAULT_STATIC_INITIALIZER,
                          "@%s has type %s, but its initialiser makes %s", global->name,
                          ir_verifier_type(v, global->type),
                          ir_verifier_type(v, last->results[0].type));
}
