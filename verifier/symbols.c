/* Functions and globals: each is defined once, and is referred to with its own type. */
#include "verifier/verifier.h"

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

void ir_check_reference(ir_verifier *v, const ir_inst *inst)
{
    ir_name symbol = ir_inst_symbol(inst);

    if (inst->op == IR_OP_GLOBAL_ADDR) {
        const ir_global *global = ir_module_global(v->module, symbol);

        if (global != NULL &&
            !expect_type(v, ir_inst_span(inst), symbol, ir_type_object(global->type),
                         ir_type_object(ir_inst_type(inst))))
            ir_verifier_mark_mistyped(v, &inst->results[0]);
        return;
    }
    const ir_func *func = ir_module_function(v->module, symbol);

    if (func != NULL && func->type != ir_inst_type(inst) &&
        !ir_verifier_expect_function(v, ir_inst_span(inst), symbol, ir_inst_type(inst)))
        ir_verifier_mark_mistyped(v, &inst->results[0]);
    else if (func == NULL && v->is_whole_module &&
             ir_module_library_function(v->module, symbol) == NULL)
        ir_verifier_error(v, ir_inst_span(inst), IR_FAULT_UNDECLARED_FUNCTION,
                          "@%s is not declared in this file", symbol);
}

void ir_check_definition(ir_verifier *v, const ir_func *func)
{
    const ir_func *first = ir_module_function(v->module, func->name);

    if (first == NULL || first == func || func->first == NULL)
        return;
    ir_verifier_error(v, ir_func_span(func), IR_FAULT_REDEFINITION, "@%s is defined twice",
                      func->name);
    ir_verifier_note(v, ir_func_span(first), "the first definition is here");
}
