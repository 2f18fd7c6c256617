/* Calls against their callees' types. */
#include "ir/infer.h"
#include "ir/types/requirements.h"
#include "verifier/scopes.h"

static uint32_t substitution_count(const ir_inst *call)
{
    uint32_t count = 0;

    for (uint32_t i = 0; i < call->field_count; i++)
        count += call->fields[i].kind == IR_FIELD_SUBSTITUTION;
    return count;
}

/* `@_specialize(where T: _Class)` has the optimiser test T at run time, and then pass it on. */
static bool may_be_tested(ir_verifier *v, const ir_type *constraint)
{
    return v->module->stage > IR_STAGE_RAW && constraint->kind == IR_TYPE_NAMED &&
           strcmp(constraint->name, "AnyObject") == 0 && ir_verifier_is_compiler_output(v);
}

static void check_requirements(ir_verifier *v, const ir_inst *call, const ir_generics *generics)
{
    ir_type_list arguments = ir_inst_substitutions(call, &v->arena);

    for (uint32_t i = 0; i < generics->clause_count; i++) {
        const ir_clause *clause = &generics->clauses[i];
        uint32_t index = ir_clause_is_conformance(clause)
                             ? ir_generics_find(generics, clause->subject)
                             : UINT32_MAX;

        if (index < arguments.count &&
            ir_verifier_cannot_be(v, arguments.items[index], clause->constraint) &&
            !may_be_tested(v, clause->constraint))
            ir_verifier_reject(v, call, IR_FAULT_CALL_SUBSTITUTIONS, "%s does not conform to %s",
                               ir_type_text(v->module, arguments.items[index]),
                               ir_type_text(v->module, clause->constraint));
    }
    for (uint32_t i = 0; i < arguments.count; i++) {
        if (ir_type_is_noncopyable(v->module, v->generics, arguments.items[i]) != IR_YES)
            continue;
        const ir_bounds *bounds = ir_bounds_of(v->module, generics, generics->parameters[i]);

        if (!bounds->is_noncopyable && !bounds->is_partial)
            ir_verifier_reject(v, call, IR_FAULT_CALL_SUBSTITUTIONS,
                               "%s does not conform to Copyable",
                               ir_type_text(v->module, arguments.items[i]));
    }
}

/* The isolated deinit of a generic class passes its own arguments to a function of the runtime. */
static bool calls_runtime(const ir_inst *call)
{
    const ir_inst *callee = ir_inst_operand(call, 0)->inst;

    return callee != NULL && callee->op == IR_OP_FUNCTION_REF &&
           strncmp(ir_inst_symbol(callee), "swift_", strlen("swift_")) == 0;
}

static void check_substitutions(ir_verifier *v, const ir_inst *call, const ir_signature *callee)
{
    uint32_t expected = callee->generics == NULL ? 0 : ir_generics_count(callee->generics);
    uint32_t found = substitution_count(call);

    if (found != expected && (expected > 0 || !calls_runtime(call)))
        ir_verifier_reject(v, call, IR_FAULT_CALL_SUBSTITUTIONS,
                           "the callee has %u generic parameter%s, but the call substitutes %u",
                           expected, ir_plural(expected), found);
    else if (ir_inst_type(call)->generics != NULL)
        check_requirements(v, call, ir_inst_type(call)->generics);
}

static void check_arguments(ir_verifier *v, const ir_inst *call, const ir_signature *callee)
{
    bool is_partial = call->op == IR_OP_PARTIAL_APPLY;
    uint32_t total = ir_signature_argument_count(callee);
    uint32_t expected =
        is_partial ? callee->param_count : total - ir_verifier_first_argument(v, callee);
    uint32_t found = call->operand_count - 1;

    if (is_partial ? found > expected : found != expected) {
        ir_verifier_reject(v, call, IR_FAULT_CALL_ARGUMENTS,
                           "the callee takes %u argument%s, but the call passes %u", expected,
                           ir_plural(expected), found);
        return;
    }
    for (uint32_t i = 0; i < found; i++)
        ir_verifier_expect_unwrapped(
            v, call, i + 1,
            ir_verifier_param_type(v, ir_signature_argument(callee, total - found + i)),
            IR_FAULT_CALL_ARGUMENTS);
}

static void check_async(ir_verifier *v, const ir_inst *call, const ir_signature *callee)
{
    if (callee->is_async && !v->signature->is_async && !ir_inst_has_flag(call, IR_FLAG_NOASYNC))
        ir_verifier_reject(v, call, IR_FAULT_ASYNC,
                           "a synchronous function calls an @async one without [noasync]");
    else if (!callee->is_async && ir_inst_has_flag(call, IR_FLAG_NOASYNC))
        ir_verifier_reject(v, call, IR_FAULT_ASYNC,
                           "[noasync] is on a call whose callee is not @async");
}

static void check_throwing(ir_verifier *v, const ir_inst *call, const ir_signature *callee)
{
    bool is_try = call->op == IR_OP_TRY_APPLY;
    bool is_handled = is_try || ir_inst_has_flag(call, IR_FLAG_NOTHROW);

    if (callee->error.type != NULL && !is_handled)
        ir_verifier_reject(v, call, IR_FAULT_THROWING_CALL,
                           "the callee can throw, so the call needs %s[nothrow]",
                           call->op == IR_OP_APPLY ? "try_apply or " : "");
    else if (callee->error.type == NULL && is_handled)
        ir_verifier_reject(v, call, IR_FAULT_THROWING_CALL,
                           "%s is for a callee that can throw, and this one cannot",
                           is_try ? "try_apply" : "[nothrow]");
}

static void check_coroutine_call(ir_verifier *v, const ir_inst *call, const ir_signature *callee)
{
    uint32_t results = callee->yield_count + (callee->coroutine == IR_YIELD_ONCE_2 ? 2 : 1);

    if (call->op != IR_OP_BEGIN_APPLY) {
        if (callee->coroutine != IR_NO_COROUTINE)
            ir_verifier_reject(v, call, IR_FAULT_COROUTINE_CALL, "%s cannot call a coroutine",
                               ir_op_name(call->op));
    } else if (callee->coroutine != IR_YIELD_ONCE && callee->coroutine != IR_YIELD_ONCE_2) {
        ir_verifier_reject(v, call, IR_FAULT_COROUTINE_CALL,
                           "begin_apply needs a coroutine that yields once");
    } else if (call->result_count != results && !call->hides_results) {
        ir_verifier_reject(v, call, IR_FAULT_COROUTINE_CALL,
                           "this begin_apply has %u result%s, not %u", results, ir_plural(results),
                           call->result_count);
    }
}

static void check_outcomes(ir_verifier *v, const ir_inst *call, const ir_signature *callee)
{
    bool has_error_value =
        v->has_opaque_values || !ir_convention_is_indirect(callee->error.convention);

    ir_verifier_expect_block(v, call, call->edges[0].target, 1, ir_verifier_result_type(v, callee));
    ir_verifier_expect_block(v, call, call->edges[1].target, has_error_value ? 1 : 0,
                             callee->error.type);
}

/* A closure on the stack only borrows what it captures. */
static void check_captures(ir_verifier *v, const ir_inst *call, const ir_signature *callee)
{
    for (uint32_t i = 1; i < call->operand_count && i <= callee->param_count; i++)
        if (callee->params[callee->param_count - i].convention == IR_OWNED && !v->is_swift5)
            ir_verifier_reject(v, call, IR_FAULT_CALL_ARGUMENTS,
                               "a closure [on_stack] cannot capture an @owned argument");
}

/* An @isolated(any) closure keeps its `(any Actor)?` before its other captures. */
static void check_isolation_capture(ir_verifier *v, const ir_inst *call)
{
    const ir_type *first =
        call->operand_count < 2 ? NULL : ir_verifier_known_type(v, ir_operand_type(v, call, 1));

    if (call->operand_count < 2 || (first != NULL && ir_type_optional_payload(first) == NULL) ||
        ir_type_is_address(ir_operand_type(v, call, 1)))
        ir_verifier_reject(v, call, IR_FAULT_CALL_ARGUMENTS,
                           "a closure [isolated_any] first captures an Optional<any Actor>");
}

static void check_application(ir_verifier *v, const ir_inst *call)
{
    const ir_signature *callee = ir_call_signature(call);

    ir_verifier_expect_operand(v, call, 0, ir_inst_type(call), IR_FAULT_OPERAND_TYPE);
    if (callee == NULL) {
        if (ir_verifier_known_type(v, ir_inst_type(call)) != NULL)
            ir_verifier_reject(v, call, IR_FAULT_OPERAND_TYPE,
                               "the callee's type %s is not a SIL function type",
                               ir_verifier_type(v, ir_inst_type(call)));
        return;
    }
    if (call->op != IR_OP_PARTIAL_APPLY) {
        check_coroutine_call(v, call, callee);
        check_async(v, call, callee);
        check_throwing(v, call, callee);
    }
    check_substitutions(v, call, callee);

    const ir_type *applied = v->rejected == call ? NULL : ir_infer_callee(v->func, call);

    if (applied == NULL)
        return;
    check_arguments(v, call, applied->signature);
    if (call->op == IR_OP_TRY_APPLY)
        check_outcomes(v, call, applied->signature);
    else if (call->op == IR_OP_PARTIAL_APPLY && ir_inst_has_flag(call, IR_FLAG_ON_STACK))
        check_captures(v, call, callee);
    if (call->op == IR_OP_PARTIAL_APPLY && ir_inst_has_flag(call, IR_FLAG_ISOLATED_ANY))
        check_isolation_capture(v, call);
}

static void check_end_apply(ir_verifier *v, const ir_inst *end)
{
    const ir_value *token = ir_inst_operand(end, 0);
    const ir_type *stated = ir_inst_type(end);

    if (stated == NULL || ir_verifier_is_faulty(v, token) || !ir_value_is_token(token))
        return;
    const ir_type *callee = ir_infer_callee(v->func, token->inst);
    const ir_type *returned = callee == NULL ? NULL : ir_verifier_result_type(v, callee->signature);

    if (ir_verifier_types_differ(v, stated, returned))
        ir_verifier_reject(v, end, IR_FAULT_COROUTINE_CALL, "the coroutine returns %s, not %s",
                           ir_verifier_type(v, returned), ir_verifier_type(v, stated));
}

static void check_abort_apply(ir_verifier *v, const ir_inst *end)
{
    const ir_value *token = ir_inst_operand(end, 0);
    const ir_signature *callee = ir_value_is_token(token) ? ir_call_signature(token->inst) : NULL;

    if (callee != NULL && callee->coroutine == IR_YIELD_ONCE_2)
        ir_verifier_reject(v, end, IR_FAULT_COROUTINE_CALL,
                           "a @yield_once_2 coroutine is always ended, never aborted");
}

void ir_check_call(ir_verifier *v, const ir_inst *inst)
{
    switch (inst->op) {
    case IR_OP_APPLY:
    case IR_OP_BEGIN_APPLY:
    case IR_OP_PARTIAL_APPLY:
    case IR_OP_TRY_APPLY:
        check_application(v, inst);
        break;
    case IR_OP_END_APPLY:
        check_end_apply(v, inst);
        break;
    case IR_OP_ABORT_APPLY:
        check_abort_apply(v, inst);
        break;
    default:
        break;
    }
}
