/* Defunctionalisation: calls of closures become direct calls. */
#include "autodiff/prepare/closure.h"

#include "analysis/cfg.h"
#include "autodiff/analysis/shape.h"
#include "autodiff/codegen/build_helpers.h"
#include "autodiff/codegen/thunk.h"
#include "autodiff/prepare/nonvarying.h"

ir_closure_kind ir_closure_made_by(ir_autodiff *d, const ir_inst *inst)
{
    if (inst->op != IR_OP_PARTIAL_APPLY && inst->op != IR_OP_THIN_TO_THICK_FUNCTION)
        return (ir_closure_kind){0};
    ir_func *function = ir_autodiff_callee(d, ir_inst_operand(inst, 0));

    /* One that is still generic has no body, and its type does not say what is captured. */
    if (ir_inst_field(inst, IR_FIELD_SUBSTITUTION) != NULL)
        function = NULL;
    return (ir_closure_kind){function, inst->operand_count - 1};
}

bool ir_closure_register(ir_autodiff *d, ir_closure_kind kind)
{
    if (kind.function == NULL || ir_map_has(&d->closures, ir_map_key(kind.function)))
        return false;
    ir_map_put(&d->closures, ir_map_key(kind.function), 1);
    IR_VEC_PUSH(&d->closure_kinds, kind);
    /* The dispatchers so far do not know it, nor do the linear programs that call them. */
    ir_map_clear(&d->dispatchers);
    ir_map_clear(&d->programs);
    return true;
}

ir_name ir_closure_family(ir_autodiff *d, const ir_func *function)
{
    return ir_module_intern(
        d->module, ir_arena_printf(&d->arena, "%.*s %s", (int)ir_link_stem_length(function->name),
                                   function->name, ir_type_text(d->module, function->type)));
}

static bool are_same(const ir_param *these, const ir_param *those, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (these[i].type != those[i].type || these[i].convention != those[i].convention)
            return false;
    }
    return true;
}

bool ir_closure_can_be(ir_closure_kind kind, const ir_signature *wanted)
{
    const ir_signature *given = kind.function->type->signature;

    return given->param_count == wanted->param_count + kind.capture_count &&
           given->result_count == wanted->result_count &&
           given->yield_count == wanted->yield_count && given->coroutine == wanted->coroutine &&
           are_same(given->params, wanted->params, wanted->param_count) &&
           are_same(given->results, wanted->results, wanted->result_count) &&
           are_same(given->yields, wanted->yields, wanted->yield_count) &&
           (given->error.type == NULL || are_same(&given->error, &wanted->error, 1));
}

ir_value *ir_emit_capture(ir_autodiff *d, ir_builder *b, ir_value *closure, ir_value *function,
                          uint32_t index, ir_param param)
{
    const ir_type *type =
        ir_param_is_inout(param) ? ir_type_address(d->module, param.type) : param.type;

    return ir_build_builtin(b, "closure_capture",
                            IR_VALUES(closure, function, ir_emit_index(d, b, index)), type);
}

static void pass_capture(ir_thunk *thunk, ir_value *value, ir_param param)
{
    if (param.convention == IR_IN || param.convention == IR_IN_GUARANTEED) {
        ir_value *slot = ir_build_alloc_stack(&thunk->b, param.type);
        ir_build_store(&thunk->b, value, slot);
        value = slot;
    }
    if (param.convention == IR_IN)
        IR_VEC_PUSH(&thunk->slots, value);
    else if (param.convention != IR_OWNED && !ir_param_is_inout(param))
        IR_VEC_PUSH(&thunk->temporaries, value);
    IR_VEC_PUSH(&thunk->arguments, value);
}

/* The dispatcher's last argument. A @differentiable function is a bundle of three closures. */
static ir_value *dispatched_closure(ir_builder *b)
{
    ir_value *value = b->block->arguments[b->block->argument_count - 1];
    ir_field original = ir_build_flag(b, IR_FLAG_ORIGINAL);

    if (!value->type->signature->is_differentiable)
        return value;
    return ir_build(b, IR_OP_DIFFERENTIABLE_FUNCTION_EXTRACT, IR_VALUES(value), &original, 1)
        ->results;
}

static void call_if_it_is(ir_autodiff *d, ir_thunk *thunk, ir_value *closure, ir_closure_kind kind)
{
    ir_builder *b = &thunk->b;
    ir_block *entry = b->func->first;
    const ir_signature *own = b->func->type->signature;
    const ir_signature *signature = kind.function->type->signature;
    ir_value *function = ir_build_function_ref(b, kind.function);
    ir_block *it_is = ir_func_add_block(b->func, b->block);
    ir_block *it_is_not = ir_func_add_block(b->func, it_is);

    ir_build_cond_br(b,
                     ir_build_builtin(b, "closure_is", IR_VALUES(closure, function), d->flag_type),
                     it_is, it_is_not);
    b->block = it_is;
    thunk->arguments.count = 0;
    for (uint32_t i = 0; i + 1 < entry->argument_count; i++) {
        bool is_unused_error =
            i >= ir_signature_first_param(signature) && i < ir_signature_first_param(own);

        if (!is_unused_error)
            IR_VEC_PUSH(&thunk->arguments, entry->arguments[i]);
    }
    for (uint32_t i = 0; i < kind.capture_count; i++) {
        ir_param param = signature->params[signature->param_count - kind.capture_count + i];
        pass_capture(thunk, ir_emit_capture(d, b, closure, function, i, param), param);
    }
    if (ir_func_is_nonvarying(kind.function))
        function = ir_build_function_ref(b, ir_nonvarying_stand_in(d, kind.function));
    ir_thunk_call(thunk, function);
    b->block = it_is_not;
}

/* The library wraps closures on paths that a program may never take, as when it appends key paths.
 * If none comes from outside, such a wrapper of one that nothing makes is never called. */
static bool may_be_dead(ir_autodiff *d, const ir_inst *call)
{
    const ir_signature *root = d->root == NULL ? NULL : d->root->type->signature;

    for (uint32_t i = 0; root != NULL && i < root->param_count; i++)
        if (ir_reach_of(d, root->params[i].type)->has_closures)
            return false;
    const ir_inst *source = ir_inst_operand(call, 0)->inst;
    bool is_captured = source == NULL ? ir_map_has(&d->closures, ir_map_key(call->block->func))
                                      : source->op == IR_OP_BUILTIN;

    return is_captured && ir_span_is_in_prelude(d->module, ir_inst_span(call));
}

static bool has_kinds(const ir_autodiff *d, const ir_type *closure)
{
    for (uint32_t i = 0; i < d->closure_kinds.count; i++)
        if (ir_closure_can_be(d->closure_kinds.items[i], closure->signature))
            return true;
    return false;
}

ir_func *ir_closure_dispatcher(ir_autodiff *d, const ir_inst *call)
{
    const ir_type *closure = ir_inst_operand(call, 0)->type;
    ir_func *dispatcher = ir_map_get_pointer(&d->dispatchers, closure);

    if (closure->signature->representation != IR_THICK ||
        closure->signature->callee != IR_GUARANTEED ||
        !(has_kinds(d, closure) || may_be_dead(d, call)))
        return NULL;
    if (dispatcher != NULL)
        return dispatcher;
    ir_signature signature = ir_thunk_closure_signature(d, closure);

    dispatcher = ir_autodiff_new_function(d, "_call_closure", "", &signature);
    ir_thunk thunk = ir_thunk_begin(dispatcher);
    ir_value *called = dispatched_closure(&thunk.b);

    for (uint32_t i = 0; i < d->closure_kinds.count; i++)
        if (ir_closure_can_be(d->closure_kinds.items[i], closure->signature))
            call_if_it_is(d, &thunk, called, d->closure_kinds.items[i]);
    ir_emit_trap(d, &thunk.b, "this closure was not differentiated");
    ir_thunk_end(&thunk);
    ir_map_put_pointer(&d->dispatchers, closure, dispatcher);
    return dispatcher;
}

/* The file's function, if `test` asks whether a closure was made from its copy. */
static const ir_func *original_asked_for(ir_autodiff *d, const ir_inst *test)
{
    if (test->op != IR_OP_BUILTIN || strcmp(ir_inst_string(test), "closure_is") != 0)
        return NULL;
    const ir_func *copy = ir_autodiff_callee(d, ir_inst_operand(test, 1));

    if (copy == NULL)
        return NULL;
    ir_instance_origin origin = ir_link_origin(d->linker, copy);
    return origin.arguments.count == 0 && origin.name != copy->name
               ? ir_module_function(d->module, origin.name)
               : NULL;
}

static void accept_original(ir_autodiff *d, ir_operand *condition)
{
    ir_inst *test = condition->value->inst;
    const ir_func *original = test == NULL ? NULL : original_asked_for(d, test);

    if (original == NULL)
        return;
    ir_builder b = ir_builder_after(test);
    ir_value *function = ir_build_function_ref(&b, original);
    ir_value *is_original = ir_build_builtin(
        &b, "closure_is", IR_VALUES(ir_inst_operand(test, 0), function), d->flag_type);

    condition->value = ir_emit_arithmetic(&b, "or", IR_VALUES(condition->value, is_original));
}

void ir_closure_accept_originals(ir_autodiff *d, ir_func *func)
{
    if (func->first == NULL)
        return;
    /* In this order, what is added lies before the user in hand. */
    ir_arena arena = {0};
    ir_block_list order = ir_cfg_new(func, &arena)->order;

    for (uint32_t rank = 0; rank < order.count; rank++)
        IR_FOR_EACH_INST (inst, order.items[rank])
            for (uint32_t i = 0; i < inst->operand_count; i++)
                accept_original(d, &inst->operands[i]);
    ir_arena_free(&arena);
}
