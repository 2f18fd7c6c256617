/* Calls of withoutDerivative(at:) and of functions that are @noDerivative.
 *
 * The caller makes the results constant, since the callee may have no body, and only the caller
 * knows whether a copy is needed. A function value gets a caller of its own. */
#include "autodiff/prepare/nonvarying.h"

#include "autodiff/analysis/shape.h"
#include "autodiff/codegen/thunk.h"
#include "autodiff/prepare/closure.h"
#include "autodiff/prepare/deep_copy.h"
#include "autodiff/prepare/shape_only.h"
#include "autodiff/prepare/sharing.h"

typedef struct stopper {
    ir_autodiff *d;
    const ir_uses *uses;
    ir_inst *call;
    const ir_func *callee;
} stopper;

/* What the user's code in a function, or in all that it calls, may do. */
enum { USES_GLOBALS = 1, WRITES_STATE = 2, IS_FOUND = 4 };

static uint64_t footprint_of_inst(const ir_inst *inst)
{
    if (inst->op == IR_OP_GLOBAL_ADDR || inst->op == IR_OP_CLASS_METHOD ||
        inst->op == IR_OP_WITNESS_METHOD)
        return USES_GLOBALS | WRITES_STATE;
    return inst->op == IR_OP_REF_ELEMENT_ADDR ? WRITES_STATE : 0;
}

static uint64_t footprint_of(ir_autodiff *d, const ir_func *root)
{
    uint64_t footprint = ir_map_get(&d->footprints, ir_map_key(root), 0);
    IR_VEC(const ir_func *) pending = {0};
    ir_map seen = {0};

    if (footprint == 0)
        IR_VEC_PUSH(&pending, root);
    while (pending.count > 0) {
        const ir_func *func = IR_VEC_POP(&pending);

        if (func == NULL || (*ir_map_slot(&seen, ir_map_key(func)))++ > 0)
            continue;
        footprint |= func->first == NULL ? USES_GLOBALS : 0;
        IR_FOR_EACH_BLOCK (block, func) {
            IR_FOR_EACH_INST (inst, block) {
                if (ir_autodiff_is_users(d, ir_inst_span(inst)))
                    footprint |= footprint_of_inst(inst);
                if (inst->op == IR_OP_FUNCTION_REF)
                    IR_VEC_PUSH(&pending, ir_autodiff_callee(d, inst->results));
            }
        }
    }
    IR_VEC_FREE(&pending);
    ir_map_free(&seen);
    ir_map_put(&d->footprints, ir_map_key(root), footprint | IS_FOUND);
    return footprint;
}

/* As against withoutDerivative(at:), and the accessors that swiftc writes. */
static bool is_handwritten(ir_autodiff *d, const ir_func *func)
{
    return ir_func_is_nonvarying(func) && !ir_link_origin(d->linker, func).is_from_prelude &&
           !ir_func_has_attribute(func, "transparent") &&
           !ir_func_has_attribute(func, "global_init") &&
           func->type->signature->coroutine == IR_NO_COROUTINE;
}

/* Whether nothing varied can get into the function, once its trivial arguments are constant. */
static bool is_closed(ir_autodiff *d, const ir_func *func)
{
    const ir_signature *signature = func->type->signature;

    for (uint32_t i = 0; i < signature->param_count; i++) {
        ir_param param = signature->params[i];

        if (ir_type_shares(d, param.type) ||
            (ir_copy_is_needed(d, param.type, IR_COPY_CONSTANT) &&
             (ir_param_is_inout(param) || !ir_autodiff_is_trivial(d, param.type))))
            return false;
    }
    return is_handwritten(d, func) && (footprint_of(d, func) & USES_GLOBALS) == 0;
}

bool ir_nonvarying_may_leak(ir_autodiff *d, const ir_func *func)
{
    if (!is_handwritten(d, func) || (footprint_of(d, func) & WRITES_STATE) == 0)
        return false;
    const ir_signature *signature = func->type->signature;

    /* A closure that captures addresses is only differentiated where it is inlined. */
    for (uint32_t i = 0; i < signature->param_count; i++) {
        const ir_signature *closure = signature->params[i].type->signature;

        if (signature->params[i].convention == IR_INOUT_ALIASABLE ||
            (closure != NULL && closure->is_noescape))
            return false;
    }
    return !is_closed(d, func);
}

static bool is_call(const ir_inst *inst)
{
    return inst->op == IR_OP_APPLY || inst->op == IR_OP_TRY_APPLY || inst->op == IR_OP_BEGIN_APPLY;
}

/* The `index`th place where the call is over, or false if it has no more. */
static bool find_end(const stopper *s, uint32_t index, ir_builder *b)
{
    ir_inst *call = s->call;

    if (call->op == IR_OP_BEGIN_APPLY) {
        ir_use_list ends =
            ir_uses_of(s->uses, &call->results[s->callee->type->signature->yield_count]);
        if (index < ends.count)
            *b = ir_builder_before(ends.items[index].inst);
        return index < ends.count;
    }
    if (index < call->edge_count)
        *b = ir_builder_before(call->edges[index].target->first);
    else if (index == 0)
        *b = ir_builder_after(call);
    return index == 0 || index < call->edge_count;
}

static void replace_uses(const stopper *s, const ir_value *value, ir_value *replacement)
{
    ir_use_list uses = ir_uses_of(s->uses, value);

    for (uint32_t i = 0; i < uses.count; i++)
        uses.items[i].inst->operands[uses.items[i].index].value = replacement;
}

/* Whether a result has to be made constant. If so, what it may share is noted. */
static bool is_read(const stopper *s, const ir_value *value)
{
    if (ir_is_used_for_shape_only(s->d, s->uses, value, s->call))
        return false;
    /* The callers of such a function answer for what it passes on. */
    if (!ir_func_is_nonvarying(s->call->block->func) && !is_closed(s->d, s->callee))
        ir_sharing_note(s->d, s->call, value->type,
                        ir_link_origin(s->d->linker, s->callee).is_from_prelude);
    return true;
}

static void stop_result(const stopper *s, ir_builder b, ir_value *value)
{
    if (!is_read(s, value))
        return;
    ir_value *constant = ir_emit_constant(s->d, &b, value);
    if (constant != value)
        replace_uses(s, value, constant);
}

/* A constant copy of a borrowed value or of what is at an address, which lasts as the call does. */
static ir_value *lend_constant(const stopper *s, ir_builder b, ir_value *value)
{
    bool is_address = ir_type_is_address(value->type);
    ir_value *copy = is_address ? ir_build_alloc_stack(&b, ir_type_object(value->type))
                                : ir_build_copy(&b, value);

    if (is_address) {
        ir_field init = ir_build_flag(&b, IR_FLAG_INIT);
        ir_build(&b, IR_OP_COPY_ADDR, IR_VALUES(value, copy), &init, 1);
    }
    copy = ir_emit_constant(s->d, &b, copy);
    for (uint32_t i = 0; find_end(s, i, &b); i++) {
        if (is_address) {
            ir_build_destroy_addr(&b, copy);
            ir_build_unary(&b, IR_OP_DEALLOC_STACK, copy);
        } else {
            ir_build_destroy(&b, copy);
        }
    }
    return copy;
}

static void stop_yield(const stopper *s, ir_value *value, ir_param yield)
{
    ir_builder b = ir_builder_after(s->call);

    if (!ir_param_is_inout(yield)) {
        if (is_read(s, value) && ir_copy_is_needed(s->d, value->type, IR_COPY_CONSTANT))
            replace_uses(s, value, lend_constant(s, b, value));
        return;
    }
    /* The `_modify` that swiftc writes lends a stored property, or calls the other accessors. */
    if (!is_read(s, value) || ir_func_has_attribute(s->callee, "transparent"))
        return;
    ir_emit_constant(s->d, &b, value);
    for (uint32_t i = 0; find_end(s, i, &b); i++)
        ir_emit_constant(s->d, &b, value);
}

static void stop_results(const stopper *s)
{
    const ir_signature *signature = s->callee->type->signature;
    ir_inst *call = s->call;
    ir_builder b;

    if (call->op == IR_OP_BEGIN_APPLY) {
        for (uint32_t i = 0; i < signature->yield_count; i++)
            stop_yield(s, &call->results[i], signature->yields[i]);
        return;
    }
    for (uint32_t i = 0; i < ir_signature_first_param(signature); i++) {
        bool is_error = i + 1 == ir_signature_first_param(signature) &&
                        signature->error.type != NULL &&
                        ir_convention_is_indirect(signature->error.convention);

        if (find_end(s, is_error, &b))
            stop_result(s, b, ir_inst_operand(call, 1 + i));
    }
    if (call->op == IR_OP_APPLY)
        stop_result(s, ir_builder_after(call), call->results);
    for (uint32_t i = 0; i < call->edge_count; i++) {
        if (call->edges[i].target->argument_count > 0 && find_end(s, i, &b))
            stop_result(s, b, call->edges[i].target->arguments[0]);
    }
}

/* What an inout parameter held keeps its derivative, as when a method only counts its calls. So it
 * is the other arguments that are made constant, before they can be written there. Trivial ones
 * always are, which costs nothing, since they may be written to an object or a global. */
static void stop_arguments(const stopper *s)
{
    const ir_signature *signature = s->callee->type->signature;
    bool writes = false;

    for (uint32_t i = 0; i < signature->param_count; i++)
        writes |= ir_param_is_inout(signature->params[i]) &&
                  ir_copy_is_needed(s->d, signature->params[i].type, IR_COPY_CONSTANT);
    if (s->call->op == IR_OP_BEGIN_APPLY || (!writes && !is_handwritten(s->d, s->callee)))
        return;
    for (uint32_t i = 0; i < signature->param_count; i++) {
        ir_param param = signature->params[i];
        ir_operand *operand = &s->call->operands[1 + ir_signature_first_param(signature) + i];
        ir_builder b = ir_builder_before(s->call);

        if (ir_param_is_inout(param) || (!writes && (!ir_autodiff_is_trivial(s->d, param.type) ||
                                                     ir_type_shares(s->d, param.type))))
            continue;
        /* The setters that swiftc writes only store what they are given. */
        if (!ir_func_has_attribute(s->callee, "transparent"))
            ir_sharing_note(s->d, s->call, param.type, false);
        if (!ir_copy_is_needed(s->d, param.type, IR_COPY_CONSTANT) &&
            !ir_type_shares(s->d, param.type))
            continue;
        operand->value = param.convention == IR_OWNED || param.convention == IR_IN
                             ? ir_emit_constant(s->d, &b, operand->value)
                             : lend_constant(s, b, operand->value);
    }
}

/* Whoever asks for the derivative of such a function itself means that of its body. */
static bool is_differentiated(const ir_uses *uses, const ir_inst *closure)
{
    ir_use_list list = ir_uses_of(uses, closure->results);

    return list.count > 0 && list.items[0].inst->op == IR_OP_DIFFERENTIABLE_FUNCTION;
}

static void stop_closure(ir_autodiff *d, const ir_uses *uses, ir_inst *inst)
{
    ir_closure_kind kind = ir_closure_made_by(d, inst);

    if (!ir_func_is_nonvarying(kind.function) || is_differentiated(uses, inst))
        return;
    /* The file's own code still makes the closure as it was. */
    ir_closure_register(d, kind);
    ir_builder b = ir_builder_before(inst);
    inst->operands[0].value = ir_build_function_ref(&b, ir_nonvarying_stand_in(d, kind.function));
}

void ir_nonvarying_stop_calls(ir_autodiff *d, ir_func *func, const ir_uses *uses)
{
    IR_VEC(stopper) calls = {0};

    IR_FOR_EACH_BLOCK (block, func) {
        IR_FOR_EACH_INST (inst, block) {
            const ir_func *callee =
                is_call(inst) ? ir_autodiff_callee(d, ir_inst_operand(inst, 0)) : NULL;

            if (ir_func_is_nonvarying(callee) &&
                ir_signature_argument_count(callee->type->signature) + 1 == inst->operand_count)
                IR_VEC_PUSH(&calls, (stopper){d, uses, inst, callee});
            stop_closure(d, uses, inst);
        }
    }
    /* Results come first: they rely on the uses as they are now. */
    for (uint32_t i = 0; i < calls.count; i++)
        stop_results(&calls.items[i]);
    for (uint32_t i = 0; i < calls.count; i++)
        stop_arguments(&calls.items[i]);
    IR_VEC_FREE(&calls);
}

ir_func *ir_nonvarying_stand_in(ir_autodiff *d, ir_func *func)
{
    ir_func *caller = ir_map_get_pointer(&d->stand_ins, func);

    if (caller != NULL || !ir_func_is_nonvarying(func))
        return caller != NULL ? caller : func;
    caller = ir_autodiff_new_function(d, ir_link_origin(d->linker, func).name, ".constant",
                                      func->type->signature);
    caller->position = func->position;
    ir_map_put_pointer(&d->stand_ins, func, caller);
    ir_thunk thunk = ir_thunk_begin(caller);
    ir_thunk_call(&thunk, ir_build_function_ref(&thunk.b, func));
    ir_thunk_end(&thunk);

    ir_arena arena = {0};
    ir_nonvarying_stop_calls(d, caller, ir_uses_new(caller, &arena));
    ir_sharing_note_callees(d, caller);
    ir_arena_free(&arena);
    return caller;
}
