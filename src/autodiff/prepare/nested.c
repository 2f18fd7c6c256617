/* Nested differentiation: derivatives that the program asks for. Once they are made they are
 * ordinary code, which is how a second derivative comes about. */
#include "autodiff/prepare/nested.h"

#include "analysis/uses.h"
#include "autodiff/codegen/build_helpers.h"
#include "autodiff/codegen/thunk.h"
#include "autodiff/custom.h"
#include "autodiff/derive.h"
#include "autodiff/prepare/closure.h"
#include "autodiff/prepare/outer_closures.h"

#include <stdlib.h>

static bool lacks_derivatives(const ir_inst *inst)
{
    return inst->op == IR_OP_DIFFERENTIABLE_FUNCTION && inst->operand_count == 1;
}

bool ir_nested_is_needed(const ir_func *func)
{
    IR_FOR_EACH_BLOCK (block, func) {
        IR_FOR_EACH_INST (inst, block) {
            if (lacks_derivatives(inst))
                return true;
        }
    }
    return false;
}

/* A function value, as a function and the captured values to apply to its derivatives too. */
typedef struct function_value {
    ir_func *function;
    const ir_inst *closure; /* that made it, or NULL if `function` only calls the value */
} function_value;

static const ir_inst *definition_of(const ir_value *value)
{
    const ir_inst *inst = value->inst;

    while (inst != NULL && (inst->op == IR_OP_COPY_VALUE || inst->op == IR_OP_BEGIN_BORROW ||
                            inst->op == IR_OP_MOVE_VALUE))
        inst = ir_inst_operand(inst, 0)->inst;
    return inst;
}

static ir_func *caller_of_closure(ir_autodiff *d, const ir_type *type)
{
    ir_signature signature = ir_thunk_closure_signature(d, type);
    ir_func *caller = ir_autodiff_new_function(d, "_apply_closure", "", &signature);
    ir_thunk thunk = ir_thunk_begin(caller);

    ir_thunk_call(&thunk, IR_VEC_POP(&thunk.arguments));
    ir_thunk_end(&thunk);
    return caller;
}

static function_value resolve(ir_autodiff *d, const ir_inst *inst, bool is_in_file)
{
    const ir_value *value = ir_inst_operand(inst, 0);
    const ir_inst *made = definition_of(value);
    bool is_closure = made != NULL &&
                      (made->op == IR_OP_PARTIAL_APPLY || made->op == IR_OP_THIN_TO_THICK_FUNCTION);
    const ir_inst *reference = is_closure ? ir_inst_operand(made, 0)->inst : made;

    if (reference == NULL || reference->op != IR_OP_FUNCTION_REF)
        return (function_value){is_in_file ? NULL : caller_of_closure(d, value->type), NULL};
    if (!is_in_file)
        return (function_value){ir_link_reference(d->linker, reference), made};
    bool is_generic = ir_inst_field(made, IR_FIELD_SUBSTITUTION) != NULL;
    return (function_value){is_generic ? NULL
                                       : ir_link(d->linker, ir_inst_symbol(reference),
                                                 (ir_type_list){0}, ir_inst_span(inst)),
                            made};
}

static ir_value *bind(ir_autodiff *d, ir_inst *inst, function_value of, const ir_func *derivative)
{
    ir_builder b = ir_builder_before(inst);
    ir_value *value = ir_inst_operand(inst, 0), *function = ir_build_function_ref(&b, derivative);
    const ir_signature *signature = of.function->type->signature;

    if (of.closure == NULL)
        return ir_build_closure(&b, function, IR_VALUES(ir_build_copy(&b, value)));
    if (of.closure->op == IR_OP_FUNCTION_REF)
        return function;
    uint32_t count = of.closure->operand_count - 1;
    ir_value **captures = IR_NEW(&d->arena, ir_value *, count),
             **slots = IR_NEW(&d->arena, ir_value *, count);
    for (uint32_t i = 0; i < count; i++) {
        ir_param param = signature->params[signature->param_count - count + i];
        bool is_in_memory =
            ir_convention_is_indirect(param.convention) && !ir_param_is_inout(param);

        /* The closure has consumed its other operands. */
        captures[i] = ir_inst_operand(of.closure, 1 + i);
        if (is_in_memory || (!ir_param_is_inout(param) && !ir_autodiff_is_trivial(d, param.type)))
            captures[i] = ir_emit_capture(d, &b, value, ir_inst_operand(of.closure, 0), i, param);
        if (is_in_memory) {
            slots[i] = ir_build_alloc_stack(&b, param.type);
            ir_build_store(&b, captures[i], slots[i]);
            captures[i] = slots[i];
        }
    }
    ir_value *closure = ir_build_closure(&b, function, (ir_values){captures, count});
    while (count-- > 0) {
        if (slots[count] != NULL)
            ir_build_unary(&b, IR_OP_DEALLOC_STACK, slots[count]);
    }
    return closure;
}

/* Swift asks for both derivatives, although programs mostly use the VJP alone. So a JVP that cannot
 * be made is an error only when it runs. */
static ir_func *jvp_or_trap(ir_autodiff *d, ir_func *func, ir_name symbol, ir_selection selection,
                            ir_span span)
{
    ir_diags *diags = d->diags, unheard = {0};

    d->diags = &unheard;
    ir_func *jvp = ir_derive(d, func, symbol, selection, IR_JVP, span);
    d->diags = diags;
    ir_diags_free(&unheard);
    if (jvp != NULL)
        return jvp;
    const ir_interface *interface = ir_interface_of_swift(d, func->type, selection, IR_JVP, span);
    if (interface == NULL)
        return NULL;
    jvp = ir_derive_declare(d, symbol, interface, IR_JVP, NULL, "");
    ir_builder b = ir_builder_at_end(ir_build_entry(jvp));
    ir_emit_trap(d, &b, "this function has no derivative in forward mode");
    return jvp;
}

/* iropt may bundle a borrowed closure. Its derivatives are then borrowed for as long. */
static void borrow_derivatives(ir_inst *inst)
{
    ir_value *original = ir_inst_operand(inst, 0);

    if (original->inst == NULL || original->inst->op != IR_OP_BEGIN_BORROW)
        return;
    ir_arena arena = {0};
    ir_use_list uses = ir_uses_of(ir_uses_new(inst->block->func, &arena), original);

    for (uint32_t i = 1; i < inst->operand_count; i++) {
        ir_builder b = ir_builder_before(inst);
        ir_value *owned = ir_inst_operand(inst, i), *borrowed = ir_build_borrow(&b, owned);

        inst->operands[i].value = borrowed;
        for (uint32_t k = 0; k < uses.count; k++) {
            if (uses.items[k].inst->op != IR_OP_END_BORROW)
                continue;
            b = ir_builder_before(uses.items[k].inst);
            ir_build_end_borrow(&b, borrowed);
            ir_build_destroy(&b, owned);
        }
    }
    ir_arena_free(&arena);
}

static bool fill(ir_autodiff *d, ir_inst *inst, bool is_in_file)
{
    function_value of = resolve(d, inst, is_in_file);
    ir_selection selection = {ir_inst_indices(inst, IR_FLAG_PARAMETERS, &d->arena),
                              ir_inst_indices(inst, IR_FLAG_RESULTS, &d->arena)};
    ir_span span = ir_autodiff_span(d, inst);

    if (of.function == NULL)
        return is_in_file;
    if (d->nesting > IR_MAX_DERIVATIVE_NESTING) {
        ir_diag_error(d->diags, span, "limit", "derivatives are nested more than %d deep",
                      IR_MAX_DERIVATIVE_NESTING);
        return false;
    }
    ir_name symbol = ir_link_origin(d->linker, of.function).name;
    if (!ir_prepare_outer_closures(d, of.function))
        return false;
    ir_func *vjp = ir_derive(d, of.function, symbol, selection, IR_VJP, span);
    ir_func *jvp = vjp == NULL ? NULL : jvp_or_trap(d, of.function, symbol, selection, span);
    if (jvp == NULL) {
        ir_diag_note(d->diags, span, "the derivative is asked for here");
        return false;
    }
    ir_operand operands[] = {
        inst->operands[0], {bind(d, inst, of, jvp), NULL}, {bind(d, inst, of, vjp), NULL}};
    inst->operands = ir_arena_copy(&inst->block->func->arena, operands, sizeof(operands));
    inst->operand_count = IR_COUNT_OF(operands);
    inst->is_as_read = false;
    borrow_derivatives(inst);
    if (is_in_file) {
        if (!ir_func_has_attribute(vjp, IR_GENERATED_DERIVATIVE))
            ir_func_add_attribute(vjp, IR_GENERATED_DERIVATIVE);
        ir_link_export(d->linker, jvp);
        ir_link_export(d->linker, vjp);
    }
    return true;
}

static const ir_func *vjp_of(ir_autodiff *d, const ir_inst *bundle, bool is_in_file)
{
    const ir_inst *made = definition_of(ir_inst_operand(bundle, 2));

    if (made == NULL || !is_in_file)
        return made == NULL ? NULL : ir_closure_made_by(d, made).function;
    const ir_inst *reference = made->operand_count == 0
                                   ? NULL
                                   : ir_value_made_by(ir_inst_operand(made, 0), IR_OP_FUNCTION_REF);

    return reference == NULL ? NULL : ir_module_function(d->module, ir_inst_symbol(reference));
}

/* An earlier run's derivatives call copies, which have no custom derivatives and know only that
 * run's closures. So code that is itself to be differentiated gets new ones. */
static void forget_generated(ir_autodiff *d, ir_inst *inst, bool is_in_file)
{
    if (inst->op != IR_OP_DIFFERENTIABLE_FUNCTION || inst->operand_count != 3)
        return;
    const ir_func *vjp = vjp_of(d, inst, is_in_file);

    if (vjp == NULL || !ir_func_has_attribute(vjp, IR_GENERATED_DERIVATIVE))
        return;
    ir_builder b = ir_builder_before(inst);
    ir_build_destroy(&b, ir_inst_operand(inst, 1));
    ir_build_destroy(&b, ir_inst_operand(inst, 2));
    inst->operand_count = 1;
}

/* Whether the file has derivatives here that should learn this run's closures, and can. */
static bool may_lack_closures(ir_autodiff *d, const ir_inst *inst)
{
    return d->has_outer_closures && inst->op == IR_OP_DIFFERENTIABLE_FUNCTION &&
           ir_value_made_by(ir_inst_operand(inst, 0), IR_OP_BEGIN_BORROW) == NULL &&
           resolve(d, inst, true).function != NULL;
}

static bool fill_function(ir_autodiff *d, ir_func *func, bool is_in_file)
{
    IR_FOR_EACH_BLOCK (block, func) {
        IR_FOR_EACH_INST (inst, block) {
            if (!is_in_file || may_lack_closures(d, inst))
                forget_generated(d, inst, is_in_file);
            if (lacks_derivatives(inst) && !fill(d, inst, is_in_file))
                return false;
        }
    }
    return true;
}

bool ir_nested_fill(ir_autodiff *d, ir_func *instance)
{
    ir_instance_origin origin = ir_link_origin(d->linker, instance);
    ir_func *original =
        origin.arguments.count == 0 ? ir_module_function(d->module, origin.name) : NULL;

    d->nesting++;
    bool is_filled =
        fill_function(d, instance, false) && (original == NULL || fill_function(d, original, true));
    d->nesting--;
    return is_filled;
}
