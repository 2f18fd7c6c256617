/* The differentiability witnesses of the file, and the indices that users give for them. */
#include "autodiff/witness.h"

#include "link/absent.h"

static ir_indices indices_of(ir_autodiff *d, const bool *chosen, uint32_t count)
{
    uint32_t *items = IR_NEW(&d->module->arena, uint32_t, count), found = 0;

    for (uint32_t i = 0; i < count; i++) {
        if (chosen[i])
            items[found++] = i;
    }
    return (ir_indices){items, found};
}

static bool is_differentiable(ir_autodiff *d, ir_param param)
{
    return !param.is_no_derivative && ir_tangent_type(d->module, param.type) != NULL;
}

static void note_undeclared_type(ir_autodiff *d, const ir_func *func)
{
    const ir_signature *signature = func->type->signature;
    uint32_t count =
        signature->generics != NULL ? 0 : signature->param_count + signature->result_count;
    const char *cause = NULL;

    for (uint32_t i = 0; cause == NULL && i < count; i++) {
        ir_param param = i < signature->param_count
                             ? signature->params[i]
                             : signature->results[i - signature->param_count];

        cause = ir_why_no_layout(d->module, param.type, &d->arena);
        cause = cause != NULL ? cause : ir_why_not_passable(d->module, param.type);
    }
    if (cause != NULL)
        ir_diag_note(d->diags, IR_NO_SPAN, "%s", cause);
}

static bool choose(ir_autodiff *d, const ir_func *func, const ir_indices *given, bool *chosen,
                   uint32_t count, const char *noun)
{
    for (uint32_t i = 0; given != NULL && i < given->count; i++) {
        if (given->items[i] >= count) {
            ir_diag_error(d->diags, ir_func_span(func), "bad-indices",
                          "there is no %s %u: '%s' has %u, counted from 0", noun, given->items[i],
                          ir_autodiff_name(d, func), count);
            return false;
        }
        chosen[given->items[i]] = true;
    }
    if (memchr(chosen, true, count) != NULL)
        return true;
    ir_diag_error(d->diags, ir_func_span(func), "no-tangent", "'%s' has no %s %s",
                  ir_autodiff_name(d, func), given == NULL ? "Differentiable" : "selected", noun);
    if (given == NULL)
        note_undeclared_type(d, func);
    return false;
}

bool ir_selection_read(ir_autodiff *d, const ir_func *func, const ir_indices *parameters,
                       const ir_indices *results, ir_selection *selection)
{
    const ir_signature *signature = ir_type_canonical(d->module, func->type)->signature;
    uint32_t result_count = ir_semantic_result_count(signature);
    bool *is_input = IR_NEW(&d->arena, bool, signature->param_count),
         *is_output = IR_NEW(&d->arena, bool, result_count);

    for (uint32_t i = 0; parameters == NULL && i < signature->param_count; i++)
        is_input[i] = is_differentiable(d, signature->params[i]);
    for (uint32_t i = 0; results == NULL && i < result_count; i++)
        is_output[i] = is_differentiable(d, ir_semantic_result(signature, i));
    if (!choose(d, func, parameters, is_input, signature->param_count, "parameter") ||
        !choose(d, func, results, is_output, result_count, "result"))
        return false;
    /* An inout parameter has one buffer for both directions, so as an input it is a result too. */
    for (uint32_t i = 0, result = signature->result_count; i < signature->param_count; i++) {
        if (ir_param_is_inout(signature->params[i]))
            is_output[result++] |= is_input[i];
    }
    *selection = (ir_selection){indices_of(d, is_input, signature->param_count),
                                indices_of(d, is_output, result_count)};
    return true;
}

static bool are_equal(ir_indices one, ir_indices other)
{
    return one.count == other.count &&
           (one.count == 0 || memcmp(one.items, other.items, one.count * sizeof(*one.items)) == 0);
}

ir_derivative_witness *ir_witness_for(ir_autodiff *d, const ir_func *original,
                                      ir_selection selection)
{
    const ir_items *file = &d->module->file;

    for (uint32_t i = 0; i < file->derivative_witnesses.count; i++) {
        ir_derivative_witness *witness = file->derivative_witnesses.items[i];

        if (witness->original == original->name &&
            are_equal(witness->parameters, selection.parameters) &&
            are_equal(witness->results, selection.results))
            return witness;
    }
    return ir_module_add_derivative_witness(
        d->module, &(ir_derivative_witness){
                       .linkage = original->first == NULL ? NULL : original->linkage,
                       .kind = ir_module_intern(d->module, "reverse"),
                       .parameters = selection.parameters,
                       .results = selection.results,
                       .original = original->name,
                       .original_type = original->type,
                       .span = ir_func_span(original),
                   });
}

void ir_witness_fill(ir_autodiff *d, ir_derivative_witness *witness, ir_derivative_kind kind,
                     ir_func *derivative)
{
    if (!witness->has_body && witness->linkage != NULL &&
        strstr(witness->linkage, "external") != NULL)
        witness->linkage = NULL;
    derivative->linkage = witness->linkage;
    ir_link_export(d->linker, derivative);
    witness->has_body = true;
    *(kind == IR_VJP ? &witness->vjp : &witness->jvp) = derivative->name;
    *(kind == IR_VJP ? &witness->vjp_type : &witness->jvp_type) = derivative->type;
}
