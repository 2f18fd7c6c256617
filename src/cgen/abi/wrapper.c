/* The statements by which an exported function calls compiled ones. */
#include "cgen/abi/exports.h"

const char *ir_abi_variable(ir_abi_wrapper *w, const char *type, const char *value)
{
    const char *name = ir_c_format(w->e, "sil_%u", w->variable_count++);

    ir_c_line(&w->code, "%s = %s;", ir_c_declaration(w->e, &(ir_c_type){.text = type}, name),
              value);
    return name;
}

/* Puts an owned value in a variable, and gives the argument that passes it. */
static const char *pass(ir_abi_wrapper *w, ir_param param, const char *value, const char **variable)
{
    const ir_c_type *type = ir_c_type_of(w->e, param.type);

    *variable = ir_abi_variable(w, type->text, value != NULL ? value : ir_c_zero(w->e, type));
    if (param.convention != IR_OWNED && param.convention != IR_IN)
        ir_c_release(w->e, &w->cleanup, type, *variable);
    return ir_convention_is_indirect(param.convention) ? ir_c_format(w->e, "&%s", *variable)
                                                       : *variable;
}

static void name_direct_results(ir_abi_wrapper *w, const ir_abi_call *c, const char *direct)
{
    const ir_signature *signature = c->signature;
    uint32_t count = 0, index = 0;

    for (uint32_t i = 0; i < signature->result_count; i++)
        count += c->results[i] == NULL;
    for (uint32_t i = 0; i < signature->result_count; i++)
        if (c->results[i] == NULL)
            c->results[i] = count == 1 ? direct : ir_c_format(w->e, "%s._%u", direct, index++);
}

void ir_abi_write_call(ir_abi_wrapper *w, ir_abi_call *c)
{
    ir_cgen *e = w->e;
    const ir_signature *signature = c->signature;
    const ir_c_type *direct = ir_c_result_type(e, signature);
    const char *arguments = "rt", *variable;

    c->results = IR_NEW(&e->arena, const char *, signature->result_count);
    for (uint32_t i = 0; i < signature->result_count; i++)
        if (ir_convention_is_indirect(signature->results[i].convention))
            arguments =
                ir_c_list(e, arguments, pass(w, signature->results[i], NULL, &c->results[i]));
    if (signature->error.type != NULL && ir_convention_is_indirect(signature->error.convention))
        arguments = ir_c_list(
            e, arguments,
            pass(w, (ir_param){signature->error.type, .convention = IR_IN}, NULL, &variable));
    for (uint32_t i = 0; i < signature->param_count; i++)
        arguments =
            ir_c_list(e, arguments, pass(w, signature->params[i], c->values[i], &c->values[i]));
    const char *text = signature->representation == IR_THICK
                           ? ir_c_indirect_call(e, signature, c->callee, arguments)
                           : ir_c_format(e, "%s(%s)", c->callee, arguments);

    if (direct->kind == IR_C_EMPTY)
        ir_c_line(&w->code, "%s;", text);
    variable = direct->kind == IR_C_EMPTY ? "0" : ir_abi_variable(w, direct->text, text);
    ir_c_release(e, &w->cleanup, direct, variable);
    name_direct_results(w, c, variable);
    if (signature->error.type == NULL)
        return;
    e->needs_heap = true;
    ir_c_line(&w->code, "if (rt->has_thrown)\n        sil_pass_error_on();");
}

/* Importing makes an object for each array that it meets, even where two have the same elements.
 * So the arguments are already unshared, and need no copies. */
static ir_func *past_unsharing(ir_cgen *e, ir_func *func)
{
    if (!ir_func_has_attribute(func, IR_UNSHARING_THUNK))
        return func;
    IR_FOR_EACH_BLOCK (block, func) {
        IR_FOR_EACH_INST (inst, block) {
            ir_func *callee =
                inst->op == IR_OP_FUNCTION_REF ? ir_link_reference(e->linker, inst) : NULL;

            if (callee != NULL && ir_is_behind_unsharing_thunk(func, callee))
                return callee;
        }
    }
    return func;
}

ir_abi_call ir_abi_call_with_arguments(ir_abi_wrapper *w, ir_func *func, bool are_inouts_pointers)
{
    const ir_abi_function *f = w->f;
    ir_abi_call c = {func->type->signature, ir_c_function_name(w->e, past_unsharing(w->e, func)),
                     .values = IR_NEW(&w->e->arena, const char *, f->signature->param_count)};

    for (uint32_t i = 0; i < f->signature->param_count; i++) {
        bool is_pointer = are_inouts_pointers && ir_param_is_inout(f->signature->params[i]);

        if (f->plains[i]->kind != IR_ABI_NOTHING)
            c.values[i] = ir_abi_import(w->e, f->plains[i],
                                        ir_c_format(w->e, is_pointer ? "*%s" : "%s", f->names[i]));
    }
    ir_abi_write_call(w, &c);
    return c;
}

const char *ir_abi_export_result(ir_abi_wrapper *w, const ir_abi_call *c)
{
    const ir_abi_function *f = w->f;
    const char *parts = "";

    for (uint32_t i = 0; i < f->signature->result_count; i++)
        parts = ir_c_list(w->e, parts, c->results[i]);
    if (f->signature->result_count > 1)
        parts = ir_c_format(w->e, "(%s){%s}", ir_c_type_of(w->e, f->result->type)->text, parts);
    return ir_abi_export(w->e, f->result, parts);
}

const char *ir_abi_parameter_list(ir_cgen *e, const ir_abi_function *f)
{
    const char *list = "";

    for (uint32_t i = 0; i < f->signature->param_count; i++)
        if (f->plains[i]->kind != IR_ABI_NOTHING)
            list = ir_c_list(e, list,
                             ir_c_format(e, "%s %s%s", f->plains[i]->text,
                                         ir_param_is_inout(f->signature->params[i]) ? "*" : "",
                                         f->names[i]));
    return list;
}

static void free_wrapper(ir_abi_wrapper *w)
{
    ir_buffer_free(&w->code);
    ir_buffer_free(&w->cleanup);
}

void ir_abi_add_loop(ir_abi_wrapper *w, const char *head, ir_abi_wrapper *loop, const char *last)
{
    ir_buffer_add_string(&loop->code, ir_buffer_text(&loop->cleanup));
    ir_buffer_add_string(&loop->code, last);
    ir_c_line(&w->code, "%s {", head);
    ir_c_indent(&w->code, loop->code.text);
    ir_c_line(&w->code, "}");
    free_wrapper(loop);
}

/* The value has the function's own name, which a language that reads the header may not want. In
 * Swift it would overload the original. */
static const char *hiding_macro(const ir_cgen *e, const char *name)
{
    return e->is_for_swift ? "__swift__" : ir_c_is_only_cxx_keyword(name) ? "__cplusplus" : NULL;
}

void ir_abi_finish(ir_abi_wrapper *w, const char *comment, const char *suffix,
                   const char *parameters)
{
    ir_cgen *e = w->e;
    const ir_abi_type *result = w->f->result;
    const char *head = ir_c_format(e, "%s %s%s(%s)", result->text, w->f->name, suffix,
                                   *parameters == '\0' ? "void" : parameters);
    const char *macro = *suffix == '\0' ? hiding_macro(e, w->f->name) : NULL;

    if (w->cleanup.length > 0 || e->has_loans) {
        ir_abi_end_loans(e, &w->cleanup);
        ir_c_line(&w->code, "if (SIL_CHECK_HEAP) {");
        ir_c_indent(&w->code, w->cleanup.text);
        ir_c_line(&w->code, "}");
    }
    ir_buffer_printf(&e->sections[IR_C_INTERFACE], "%s\n%s\n\n", comment,
                     macro == NULL ? ir_c_format(e, "%s;", head)
                                   : ir_c_format(e, "#ifndef %s\n%s;\n#endif", macro, head));
    IR_VEC_PUSH(&e->exports, (ir_c_export){head, ir_c_format(e, "%s", ir_buffer_text(&w->code)),
                                           .has_result = result->kind != IR_ABI_NOTHING});
    free_wrapper(w);
}
