/* Calls, returns, errors and coroutines. */
#include "interp/translate.h"

const ir_action *ir_run_call(ir_machine *m, const ir_action *action, ir_slot *registers)
{
    const ir_call_plan *plan = action->detail;
    const ir_slot *callee = &registers[action->first];
    ir_frame *frame = callee->tag == IR_SLOT_FUNCTION
                          ? ir_frame_new(m, callee->routine, action, plan->argument_size)
                          : ir_closure_frame(m, callee, action);

    if (frame == NULL)
        return NULL;
    for (uint32_t i = 0; i < plan->argument_size; i++)
        frame->registers[i] = registers[plan->arguments[i]];
    frame->results = &registers[action->result];
    frame->result_size = action->size;
    frame->ways_back = (uint8_t)plan->ways_back;
    return ir_frame_enter(m, frame);
}

/* A @differentiable function is called through its first slot, the original. */
static ir_call_plan *emit_call(ir_translation *t, unsigned ways_back, ir_place result)
{
    const ir_inst *inst = t->inst;
    ir_place callee = ir_translate_operand(t, 0);
    const ir_signature *signature = callee.shape->type ? callee.shape->type->signature : NULL;
    ir_call_plan *plan = IR_DETAIL(t, ir_call_plan, 1);
    IR_VEC(uint32_t) arguments = {0};

    if (!ir_translate_require(t, signature != NULL && callee.size > 0, "it calls no function"))
        return plan;
    for (uint32_t i = 1; i < inst->operand_count && t->refusal == NULL; i++) {
        ir_place argument = ir_translate_operand(t, i);

        for (uint32_t at = 0; at < argument.size; at++)
            IR_VEC_PUSH(&arguments, argument.first + at);
    }
    callee.first = ir_translate_callee(t, signature, arguments.items);
    plan->ways_back = ways_back;
    plan->consumes_callee = signature->representation == IR_THICK && signature->callee == IR_OWNED;
    plan->argument_size = arguments.count;
    plan->arguments =
        ir_arena_copy(&t->machine->arena, arguments.items, arguments.count * sizeof(uint32_t));
    IR_VEC_FREE(&arguments);
    ir_translate_emit(t, (ir_action){.run = ir_run_call,
                                     .result = result.first,
                                     .first = callee.first,
                                     .size = result.size,
                                     .detail = plan});
    return plan;
}

static void translate_apply(ir_translation *t, const ir_inst *inst)
{
    (void)inst;
    emit_call(t, IR_BACK_BY_RETURN, ir_translate_result(t, 0));
}

static ir_place successor_argument(ir_translation *t, uint32_t edge)
{
    const ir_block *block = edge < t->inst->edge_count ? t->inst->edges[edge].target : NULL;

    if (block == NULL || block->argument_count == 0)
        return (ir_place){0};
    return ir_translate_argument(t, block, 0);
}

static void translate_try_apply(ir_translation *t, const ir_inst *inst)
{
    ir_place error = successor_argument(t, 1);
    ir_call_plan *plan =
        emit_call(t, IR_BACK_BY_RETURN | IR_BACK_BY_THROW, successor_argument(t, 0));

    (void)inst;
    plan->error = error.first;
    plan->error_size = error.size;
    ir_translate_emit_jump(t, 0);
    ir_translate_emit_jump(t, 1);
}

/* The token's register follows those of the yielded values. */
static void translate_begin_apply(ir_translation *t, const ir_inst *inst)
{
    const ir_type *callee = ir_translate_operand(t, 0).shape->type;
    uint32_t yields = callee != NULL && callee->signature ? callee->signature->yield_count : 0;
    ir_place yielded = {.first = t->registers.count};

    for (uint32_t i = 0; i < yields && t->refusal == NULL; i++)
        yielded.size += ir_translate_result(t, i).size;
    ir_translate_require(t, ir_translate_result(t, yields).size == 1, "it gives no token");
    (void)inst;
    emit_call(t, IR_BACK_BY_YIELD, yielded);
}

/* Whether the caller is ready for the running frame to come back in this way. */
static bool may_come_back(ir_machine *m, unsigned way, uint32_t size, uint32_t expected)
{
    if ((m->frame->ways_back & way) == 0)
        ir_machine_fail(m, "invalid-sil", "the caller does not expect '%s' here",
                        ir_op_name(m->action->inst->op));
    else if (size != expected)
        ir_machine_fail(m, "invalid-sil", "the caller expects a value of another type");
    return !m->has_failed;
}

const ir_action *ir_run_return(ir_machine *m, const ir_action *action, ir_slot *registers)
{
    ir_frame *frame = m->frame;

    if (!may_come_back(m, IR_BACK_BY_RETURN, action->size, frame->result_size))
        return NULL;
    ir_slots_copy(frame->results, &registers[action->first], action->size);
    return ir_frame_leave(m, frame->call);
}

static const ir_action *run_throw(ir_machine *m, const ir_action *action, ir_slot *registers)
{
    ir_frame *frame = m->frame;

    if (!may_come_back(m, IR_BACK_BY_THROW, 0, 0))
        return NULL;
    const ir_call_plan *plan = frame->call->detail;

    if (!may_come_back(m, IR_BACK_BY_THROW, action->size, plan->error_size))
        return NULL;
    ir_slots_copy(&frame->caller->registers[plan->error], &registers[action->first], action->size);
    return ir_frame_leave(m, frame->call + 1);
}

static const ir_action *run_unwind(ir_machine *m, const ir_action *action, ir_slot *registers)
{
    (void)action, (void)registers;
    return may_come_back(m, IR_BACK_BY_UNWIND, 0, 0) ? ir_frame_leave(m, m->frame->call) : NULL;
}

static const ir_action *run_yield(ir_machine *m, const ir_action *action, ir_slot *registers)
{
    ir_frame *frame = m->frame;

    if (!may_come_back(m, IR_BACK_BY_YIELD, action->size, frame->result_size))
        return NULL;
    ir_slots_copy(frame->results, &registers[action->first], action->size);
    frame->results[action->size] =
        (ir_slot){.frame = frame, .generation = frame->generation, .tag = IR_SLOT_TOKEN};
    frame->yield = action;
    m->frame = frame->caller;
    return frame->call + 1;
}

static void translate_exit(ir_translation *t, const ir_inst *inst)
{
    static ir_runner *const runners[IR_OP_COUNT] = {
        [IR_OP_RETURN] = ir_run_return, [IR_OP_THROW] = run_throw, [IR_OP_THROW_ADDR] = run_throw,
        [IR_OP_UNWIND] = run_unwind,    [IR_OP_YIELD] = run_yield,
    };
    ir_place value = ir_translate_gather(t, 0, inst->operand_count);

    ir_translate_emit(
        t, (ir_action){.run = runners[inst->op], .first = value.first, .size = value.size});
    if (inst->op == IR_OP_YIELD) {
        ir_translate_emit_jump(t, 0);
        ir_translate_emit_jump(t, 1);
    }
}

/* `second` is 0 to resume the coroutine, and 1 to unwind it. */
static const ir_action *run_resume(ir_machine *m, const ir_action *action, ir_slot *registers)
{
    const ir_slot *token = &registers[action->first];

    if (token->tag != IR_SLOT_TOKEN || token->frame->yield == NULL ||
        token->frame->generation != token->generation)
        return IR_FAULT(m, "invalid-sil", "the token is not that of a suspended coroutine");
    ir_frame *frame = token->frame;
    const ir_action *next = frame->yield + 1 + action->second;

    frame->yield = NULL;
    frame->generation++;
    frame->caller = m->frame;
    frame->call = action;
    frame->results = &registers[action->result];
    frame->result_size = action->size;
    frame->ways_back = action->second ? IR_BACK_BY_UNWIND : IR_BACK_BY_RETURN;
    m->frame = frame;
    return next;
}

static void translate_resume(ir_translation *t, const ir_inst *inst)
{
    ir_place result = inst->result_count > 0 ? ir_translate_result(t, 0) : (ir_place){0};

    ir_translate_emit(t, (ir_action){.run = run_resume,
                                     .result = result.first,
                                     .first = ir_translate_word(t, 0),
                                     .second = inst->op == IR_OP_ABORT_APPLY,
                                     .size = result.size});
}

static void translate_function_ref(ir_translation *t, const ir_inst *inst)
{
    ir_translate_constant(t, ir_slot_function(ir_routine_of_reference(t->machine, inst)));
}

/* The linker turns every method that it can find into a function_ref. That of an opened
 * existential, which has it as an operand, is found by each call. */
static void translate_method(ir_translation *t, const ir_inst *inst)
{
    const ir_member *member = ir_inst_member(inst);

    if (inst->op == IR_OP_WITNESS_METHOD && inst->operand_count > 0)
        return;
    ir_translate_refuse(t, "no implementation of #%s is known here",
                        member == NULL ? "" : member->spelling);
}

ir_translator *const ir_call_translators[IR_OP_COUNT] = {
    [IR_OP_FUNCTION_REF] = translate_function_ref,
    [IR_OP_WITNESS_METHOD] = translate_method,
    [IR_OP_CLASS_METHOD] = translate_method,
    [IR_OP_SUPER_METHOD] = translate_method,

    [IR_OP_APPLY] = translate_apply,
    [IR_OP_TRY_APPLY] = translate_try_apply,
    [IR_OP_BEGIN_APPLY] = translate_begin_apply,
    [IR_OP_END_APPLY] = translate_resume,
    [IR_OP_ABORT_APPLY] = translate_resume,

    [IR_OP_RETURN] = translate_exit,
    [IR_OP_THROW] = translate_exit,
    [IR_OP_THROW_ADDR] = translate_exit,
    [IR_OP_UNWIND] = translate_exit,
    [IR_OP_YIELD] = translate_exit,
};
