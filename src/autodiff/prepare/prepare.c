/* Preparing a function and its callees for differentiation: linking, inlining and simplifying. */
#include "autodiff/prepare/prepare.h"

#include "analysis/cfg.h"
#include "analysis/uses.h"
#include "autodiff/custom.h"
#include "autodiff/prepare/checkpoint.h"
#include "autodiff/prepare/closure.h"
#include "autodiff/prepare/loop_depth.h"
#include "autodiff/prepare/nested.h"
#include "autodiff/prepare/no_derivative.h"
#include "autodiff/prepare/nonvarying.h"
#include "autodiff/prepare/opaque_tangent.h"
#include "autodiff/prepare/segment.h"

static bool yields_only_inout(const ir_signature *signature)
{
    for (uint32_t i = 0; i < signature->yield_count; i++) {
        if (signature->yields[i].convention != IR_INOUT)
            return false;
    }
    return signature->coroutine == IR_YIELD_ONCE;
}

/* Such a parameter may alias another, which the adjoints that are passed to a pullback cannot. */
static bool may_capture_addresses(const ir_signature *signature)
{
    for (uint32_t i = 0; i < signature->param_count; i++) {
        const ir_signature *closure = signature->params[i].type->signature;

        if (signature->params[i].convention == IR_INOUT_ALIASABLE ||
            (closure != NULL && closure->is_noescape))
            return true;
    }
    return false;
}

static bool is_derivative_support(ir_instance_origin origin)
{
    return origin.is_from_prelude && (strncmp(origin.name, "_tape_", strlen("_tape_")) == 0 ||
                                      strncmp(origin.name, "_strip_", strlen("_strip_")) == 0 ||
                                      strncmp(origin.name, "_cells_", strlen("_cells_")) == 0);
}

ir_inlining ir_prepare_inlining(void *context, const ir_inst *call, const ir_func *callee)
{
    ir_autodiff *d = context;
    ir_instance_origin origin = ir_link_origin(d->linker, callee);
    const ir_signature *signature = callee->type->signature;

    (void)call;
    if (d->inlines_nothing || ir_nonvarying_may_leak(d, callee) || ir_custom_exists(d, callee) ||
        ir_is_segment(d, callee))
        return IR_INLINE_NEVER;
    /* The analysis tells by the function whether a store to a global is its initial value. */
    if (ir_func_has_attribute(callee, "global_init_once_fn"))
        return IR_INLINE_NEVER;
    /* Left as calls, tapes and cells keep a derivative readable; iropt inlines them. */
    if (is_derivative_support(origin) && d->nesting == 0)
        return IR_INLINE_NEVER;
    /* Inlined, an addressor shows which global it gives. */
    if (may_capture_addresses(signature) || ir_func_has_attribute(callee, "global_init"))
        return IR_INLINE_ALWAYS;
    if (signature->coroutine == IR_NO_COROUTINE)
        return IR_INLINE_IF_CHEAP;
    /* A user's `_modify` gets derivatives of its own. A `_read` has no buffer for its tangent. */
    bool is_accessor = !origin.is_from_prelude && !ir_func_has_attribute(callee, "transparent");
    if (!is_accessor || !yields_only_inout(signature))
        return IR_INLINE_ALWAYS;
    /* In a loop nest, a closure for each access would be most of the work. */
    return ir_is_called_in_loop_nest(d, callee) ? IR_INLINE_IF_CHEAP : IR_INLINE_NEVER;
}

void ir_add_callees(ir_autodiff *d, const ir_func *func, ir_func_vec *pending)
{
    IR_FOR_EACH_BLOCK (block, func) {
        IR_FOR_EACH_INST (inst, block) {
            ir_func *callee = inst->op == IR_OP_FUNCTION_REF ? ir_link_reference(d->linker, inst)
                                                             : ir_autodiff_deinit(d, inst);

            if (callee != NULL)
                IR_VEC_PUSH(pending, callee);
        }
    }
}

enum { VISITING, VISITED };

bool ir_is_being_linked(const ir_autodiff *d, const ir_func *func)
{
    return ir_map_get(&d->prepared, ir_map_key(func), VISITED) == VISITING;
}

/* Applies `visit` to each function that `root` reaches, unless it is in `seen`. */
static bool walk(ir_autodiff *d, ir_func *root, ir_map *seen,
                 bool (*visit)(ir_autodiff *, ir_func *))
{
    ir_func_vec pending = {0};
    bool is_fine = true;

    IR_VEC_PUSH(&pending, root);
    while (is_fine && pending.count > 0) {
        ir_func *func = IR_VEC_POP(&pending);

        if (ir_map_get(seen, ir_map_key(func), VISITED) == VISITING) {
            ir_diag_error(d->diags, ir_func_span(func), "not-differentiable",
                          "'%s' asks for a derivative of code that calls it",
                          ir_autodiff_name(d, func));
            is_fine = false;
        }
        if (ir_map_has(seen, ir_map_key(func)))
            continue;
        ir_map_put(seen, ir_map_key(func), VISITING);
        is_fine = func->first == NULL || visit(d, func);
        ir_map_put(seen, ir_map_key(func), VISITED);
        ir_add_callees(d, func, &pending);
    }
    IR_VEC_FREE(&pending);
    return is_fine;
}

static bool link_function(ir_autodiff *d, ir_func *func)
{
    size_t errors = ir_diags_error_count(d->diags);

    IR_VEC_PUSH(&d->linked, func);
    ir_make_constants(d, func);
    bool is_filled = ir_nested_fill(d, func);

    ir_opaque_note_function(d, func);
    return is_filled && ir_diags_error_count(d->diags) == errors;
}

/* A pullback begins a coroutine where the original ended it. Tokens cannot be merged, so a call
 * that ends in several places has to be inlined. */
static bool inline_calls_with_many_ends(ir_autodiff *d, ir_func *func)
{
    ir_arena arena = {0};
    const ir_cfg *cfg = ir_cfg_new(func, &arena);
    uint32_t *end_count = IR_NEW(&arena, uint32_t, func->value_count);
    IR_VEC(ir_inst *) calls = {0};

    IR_FOR_EACH_BLOCK (block, func) {
        IR_FOR_EACH_INST (inst, block) {
            const ir_value *token = inst->op == IR_OP_END_APPLY ? ir_inst_operand(inst, 0) : NULL;

            if (token != NULL && token->inst != NULL && ir_cfg_reaches_return(cfg, block) &&
                ++end_count[token->id] == 2)
                IR_VEC_PUSH(&calls, token->inst);
        }
    }
    bool has_changed = false;
    for (uint32_t i = 0; i < calls.count; i++) {
        const ir_func *callee = ir_autodiff_callee(d, ir_inst_operand(calls.items[i], 0));

        if (callee != NULL && callee != func && callee->first != NULL &&
            !ir_custom_exists(d, callee))
            has_changed |= ir_inline_call(calls.items[i], callee);
    }
    IR_VEC_FREE(&calls);
    ir_arena_free(&arena);
    return !has_changed || ir_resimplify(d->simplifier, func);
}

static bool settle_function(ir_autodiff *d, ir_func *func)
{
    if (!ir_simplify(d->simplifier, func) || !inline_calls_with_many_ends(d, func))
        return false;
    IR_FOR_EACH_BLOCK (block, func) {
        IR_FOR_EACH_INST (inst, block)
            ir_closure_register(d, ir_closure_made_by(d, inst));
    }
    return true;
}

bool ir_prepare(ir_autodiff *d, ir_func *func)
{
    return walk(d, func, &d->prepared, link_function) &&
           walk(d, func, &d->settled, settle_function);
}

bool ir_prepare_links(ir_autodiff *d, ir_func *func, ir_derivative_kind kind)
{
    return walk(d, func, &d->prepared, link_function) && ir_opaque_survey(d, func, kind);
}

bool ir_prepare_root(ir_autodiff *d, ir_func *func, ir_derivative_kind kind)
{
    ir_func_vec segments = {0};
    bool is_fine = walk(d, func, &d->prepared, link_function);

    if (is_fine)
        ir_find_loop_depths(d, func);
    if (is_fine && kind == IR_VJP && d->activity == NULL && !ir_custom_exists(d, func))
        ir_checkpoint_loops(d, func, &segments);
    is_fine = is_fine && ir_prepare(d, func);
    for (uint32_t i = 0; is_fine && i < segments.count; i++) {
        ir_segment_count_work(d, segments.items[i]);
        is_fine = ir_resimplify(d->simplifier, segments.items[i]);
    }
    IR_VEC_FREE(&segments);
    return is_fine;
}
