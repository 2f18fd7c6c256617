/* Steps for calls of code that is not known.
 *
 * Such code may read all that its arguments reach, write all that it can, keep anything for later,
 * and call back into the program through closures, methods and witnesses. */
#include "autodiff/analysis/linearizer.h"
#include "autodiff/custom.h"
#include "link/absent.h"
#include "text/read.h"

bool ir_value_is_generic(const ir_value *function)
{
    const ir_signature *signature = function->type == NULL ? NULL : function->type->signature;

    return signature != NULL && signature->generics != NULL;
}

/* The program's code may use any global. */
static void add_globals(ir_linearizer *l, ir_var_vec *vec)
{
    const ir_items *file = &l->d->module->file;

    for (uint32_t i = 0; i < file->globals.count; i++) {
        const ir_global *global = file->globals.items[i];
        const ir_type *type = ir_type_object(ir_type_canonical(l->d->module, global->type));

        if (type == NULL)
            continue;
        ir_vars_add(
            vec, ir_vars_of_storage(l, &(ir_storage){IR_STORAGE_GLOBAL, 0, global->name, type}, 1));
        ir_vars_add_reach(l, vec, type);
    }
    ir_vars_add(vec, ir_vars_of_node(l, IR_NODE_GLOBALS));
}

static void may_call_anything(ir_linearizer *l)
{
    add_globals(l, &l->reads);
    ir_vars_add(&l->writes, ir_vars_of_node(l, IR_NODE_EFFECTS));
}

/* Whether an object of `class` may be among what a value reaches. A superclass from another module
 * has no layout. */
static bool may_reach(ir_autodiff *d, const ir_reach *reach, const ir_type *class)
{
    for (unsigned depth = 0; class != NULL && depth < IR_MAX_SHAPE_DEPTH; depth++) {
        const ir_layout *layout = ir_type_layout(d->module, class);

        if (layout->kind == IR_LAYOUT_UNKNOWN)
            return reach->has_unknown;
        for (uint32_t i = 0; i < reach->class_count && !layout->is_from_prelude; i++) {
            if (reach->classes[i] == class)
                return true;
        }
        class = layout->superclass;
    }
    return false;
}

/* Adds the objects that an argument may be, as their own classes. True if it has methods or
 * witnesses that may be the program's. */
static bool pass_objects(ir_linearizer *l, const ir_reach *reach)
{
    if (reach->class_count == 0 && !reach->has_unknown)
        return false;
    ir_type_list classes = ir_link_classes(l->d->linker);
    bool has_methods = reach->has_existentials;

    for (uint32_t i = 0; i < classes.count; i++) {
        if (!may_reach(l->d, reach, classes.items[i]))
            continue;
        has_methods = true;
        ir_vars_add_reach(l, &l->reads, classes.items[i]);
        ir_vars_add_reach(l, &l->writes, classes.items[i]);
    }
    return has_methods;
}

/* C and Swift's own library are taken to keep no numbers from one call to the next. */
static bool may_have_globals(const ir_func *callee)
{
    return callee != NULL && strncmp(callee->name, "$s", strlen("$s")) == 0 &&
           callee->name[2] >= '1' && callee->name[2] <= '9';
}

/* What is written to a missing module's global is untracked, or in the arrays and objects of it. */
static void expose_global(ir_linearizer *l)
{
    for (const ir_inst *user = l->inst->next; user != NULL; user = user->next) {
        if (user->op == IR_OP_POINTER_TO_ADDRESS && ir_inst_operand(user, 0)->inst == l->inst) {
            ir_vars_add_reach(l, &l->reads, user->results->type);
            break;
        }
    }
    ir_vars_add_hidden(l, &l->reads);
    ir_vars_add(&l->writes, ir_vars_of_node(l, IR_NODE_LIBRARY));
}

static const char *why_callee_unknown(ir_autodiff *d, const ir_value *function)
{
    while (function->inst != NULL && function->inst->operand_count == 1 &&
           ir_inst_member(function->inst) == NULL && function->inst->op != IR_OP_APPLY)
        function = ir_inst_operand(function->inst, 0);
    const ir_member *method = function->inst == NULL ? NULL : ir_inst_member(function->inst);
    ir_name parameter = function->block == NULL ? NULL : ir_argument_variable(function);

    if (function->type != NULL && function->type->signature != NULL &&
        function->type->signature->representation == IR_C_FUNCTION)
        return "a call through a @convention(c) value is not followed; use a Swift function type";
    if (method != NULL && function->inst->op == IR_OP_REF_ELEMENT_ADDR &&
        strstr(method->owner, "KeyPath") != NULL)
        return "the key path is not known; it must be made within the function that is "
               "differentiated";
    if (method != NULL && function->inst->op == IR_OP_STRUCT_EXTRACT)
        parameter = method->name;
    if (parameter != NULL)
        return ir_arena_printf(
            &d->arena, "the closure '%s' comes from outside, so its body is not known", parameter);
    if (method == NULL)
        return "the function that is called here is not known";
    const char *cause =
        ir_why_no_layout(d->module, ir_read_type(d->module, method->owner), &d->arena);

    return ir_arena_printf(&d->arena, "no implementation of '%s.%s' is known here%s%s",
                           method->owner, method->name, cause == NULL ? "" : ": ",
                           cause == NULL ? "" : cause);
}

static const char *why_unknown(ir_linearizer *l, const ir_func *callee)
{
    ir_autodiff *d = l->d;

    if (callee == NULL)
        return why_callee_unknown(d, ir_inst_operand(l->inst, 0));
    return ir_arena_printf(
        &d->arena, "'%s' has no body%s; %s", ir_autodiff_name(d, callee),
        ir_custom_exists(d, callee) ? " to specialise, which its custom derivative needs"
                                    : " and no custom derivative",
        ir_why_no_body(d->module, ir_link_origin(d->linker, callee).name, &d->arena));
}

void ir_linearize_unknown_call(ir_linearizer *l, const ir_signature *signature,
                               const ir_func *callee)
{
    const ir_value *function = ir_inst_operand(l->inst, 0);
    bool remembers = callee == NULL || ir_value_is_generic(function);
    bool calls_anything = callee == NULL; /* such as a method of an existential */
    bool calls_methods = false;

    for (uint32_t i = 0; i < signature->param_count; i++) {
        const ir_reach *reach = ir_reach_of(l->d, signature->params[i].type);

        ir_vars_add_reach(l, &l->reads, signature->params[i].type);
        ir_vars_add(&l->writes, ir_vars_of_storage(l, reach->shared, reach->shared_count));
        if (ir_param_is_inout(signature->params[i]))
            ir_vars_add(&l->writes, ir_vars_of_storage(l, reach->arrays, reach->array_count));
        remembers |= reach->has_unknown || !ir_autodiff_is_trivial(l->d, signature->params[i].type);
        calls_anything |= reach->has_closures;
        calls_methods |= pass_objects(l, reach);
    }
    for (uint32_t i = 0; i < signature->result_count; i++)
        ir_vars_add_reach(l, &l->writes, signature->results[i].type);
    if (callee == NULL && signature->representation == IR_THICK)
        ir_vars_add_reach(l, &l->reads, function->type);
    if (calls_anything)
        may_call_anything(l);
    else if (calls_methods || ir_value_is_generic(function)) /* through its arguments' witnesses */
        add_globals(l, &l->reads);
    if (calls_methods)
        add_globals(l, &l->writes);
    if (remembers)
        ir_vars_add_hidden(l, &l->reads);
    if (callee != NULL && ir_func_has_attribute(callee, "global_init")) {
        expose_global(l);
    } else if (may_have_globals(callee)) {
        ir_vars_add(&l->reads, ir_vars_of_node(l, IR_NODE_LIBRARY));
        ir_vars_add(&l->writes, ir_vars_of_node(l, IR_NODE_LIBRARY));
    }
    ir_vars_add(&l->writes, ir_vars_of_node(l, IR_NODE_UNTRACKED));
    ir_step_add(l, IR_STEP_OPAQUE, l->inst->block)->reason = why_unknown(l, callee);
}

/* No dispatcher can call such a closure, so what it captures would be lost. */
void ir_linearize_unknown_closure(ir_linearizer *l)
{
    for (uint32_t i = 0; i < l->inst->operand_count; i++) {
        ir_vars_add(&l->reads, ir_vars_of(l, ir_inst_operand(l->inst, i)));
        ir_vars_add_reach(l, &l->reads, ir_inst_operand(l->inst, i)->type);
    }
    ir_vars_add(&l->writes, ir_vars_of_node(l, IR_NODE_EFFECTS));
    ir_step_add(l, IR_STEP_OPAQUE, l->inst->block)->reason =
        why_unknown(l, ir_autodiff_callee(l->d, ir_inst_operand(l->inst, 0)));
}
