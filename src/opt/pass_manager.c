/* The pass manager: runs the pipeline on each function, callees first, and decides what to inline.
 */
#include "analysis/observable.h"
#include "ir/types/derivative.h"
#include "opt/alias.h"
#include "opt/edit.h"
#include "opt/invariants.h"
#include "opt/ownership/ownership.h"
#include "opt/passes/inline.h"
#include "opt/passes/passes.h"
#include "opt/passes/specialise.h"
#include "opt/pipeline.h"

#include <stdio.h>

enum {
    MAX_ROUNDS = 32,
    TINY_SIZE = 32, /* hardly more than the call */
    /* Otherwise each function in a chain of calls would hold a copy of all those below it. */
    MAX_NESTING = 10,
    /* A function may take in this many of the largest cheap functions, and for each of its own
     * instructions this many more instructions. Calls that must go have a wider bound. */
    CHEAP_CALLS = 8,
    CHEAP_GROWTH = 16,
    FORCED_SIZE = 200000,
    FORCED_GROWTH = 128,
    /* A round inlines only so many coroutines with several yields: each costs a sweep. */
    MAX_COSTLY_COROUTINES = 16,
    /* A copy that is specialised for closures may ask for another, but not for ever. */
    MAX_SPECIALISING = 4,
};

typedef struct summary {
    bool is_done, is_recursive;
    bool can_be_copied;
    bool fits_anywhere; /* it needs nothing of the ownership in its caller */
    uint32_t size, yield_count;
    uint32_t nesting; /* of the inlined calls in it that were not tiny */
} summary;

struct ir_simplifier {
    ir_program program;
    ir_pipeline pipeline;
    ir_inline_policy *policy;
    void *context;
    uint32_t specialising; /* the copies that are being simplified */
    ir_map summaries;      /* of each function that has been started */
};

/* The simplification of one function. */
typedef struct job {
    ir_body body; /* first, so that a pass can find the job */
    ir_simplifier *simplifier;
    uint64_t size, inlined;
    uint32_t nesting;
} job;

ir_simplifier *ir_simplifier_for(ir_module *module, ir_linker *linker, const ir_pipeline *pipeline,
                                 ir_inline_policy *policy, void *context)
{
    ir_simplifier *simplifier = ir_alloc_zeroed(1, sizeof(*simplifier));

    simplifier->program.module = module;
    simplifier->program.linker = linker;
    simplifier->program.has_observable_lifetimes =
        linker == NULL || ir_module_has_observable_lifetimes(module);
    simplifier->pipeline = *pipeline;
    simplifier->policy = policy;
    simplifier->context = context;
    return simplifier;
}

ir_simplifier *ir_simplifier_new(ir_linker *linker, bool keeps_dead_code, ir_inline_policy *policy,
                                 void *context)
{
    ir_pipeline pipeline = ir_pipeline_for_derivatives(keeps_dead_code);

    return ir_simplifier_for(ir_linker_module(linker), linker, &pipeline, policy, context);
}

void ir_simplifier_free(ir_simplifier *simplifier)
{
    if (simplifier == NULL)
        return;
    ir_program_free(&simplifier->program);
    ir_map_free(&simplifier->summaries);
    free(simplifier);
}

static summary *summary_of(const ir_simplifier *simplifier, const ir_func *func)
{
    return ir_map_get_pointer(&simplifier->summaries, func);
}

bool ir_simplifier_may_extend_lifetimes(const ir_simplifier *simplifier, const ir_func *func)
{
    const summary *known = summary_of(simplifier, func);

    return known != NULL && known->can_be_copied && !simplifier->program.has_observable_lifetimes;
}

static ir_inlining wish_for(const job *j, const ir_inst *call, const ir_func *callee)
{
    const ir_simplifier *simplifier = j->simplifier;

    return simplifier->policy == NULL ? IR_INLINE_IF_CHEAP
                                      : simplifier->policy(simplifier->context, call, callee);
}

static bool has_room(const job *j, uint32_t size)
{
    return j->inlined + size <=
           (uint64_t)CHEAP_CALLS * j->simplifier->pipeline.inline_limit + CHEAP_GROWTH * j->size;
}

static bool is_worth_inlining(const job *j, const ir_inst *call, const ir_func *callee,
                              const summary *known)
{
    ir_inlining wish = wish_for(j, call, callee);

    if (wish == IR_INLINE_NEVER || j->inlined + known->size > FORCED_SIZE + FORCED_GROWTH * j->size)
        return false;
    if (wish == IR_INLINE_ALWAYS)
        return true;
    if (ir_func_has_attribute(callee, "noinline") ||
        ir_is_behind_unsharing_thunk(j->body.func, callee))
        return false;
    return known->size <= TINY_SIZE || (known->size <= j->simplifier->pipeline.inline_limit &&
                                        known->nesting < MAX_NESTING && has_room(j, known->size));
}

/* What the call should be replaced by, or NULL. */
static const ir_func *choose_callee(job *j, const ir_inst *call)
{
    const ir_func *callee = ir_op_has(call->op, IR_CALL) ? ir_body_callee(&j->body, call) : NULL;
    const summary *known = callee == NULL ? NULL : summary_of(j->simplifier, callee);

    if (known == NULL || !known->is_done || known->is_recursive || !known->can_be_copied ||
        (!j->body.is_implicit && !known->fits_anywhere) ||
        callee->first->argument_count + 1 != call->operand_count ||
        !is_worth_inlining(j, call, callee, known))
        return NULL;
    j->inlined += known->size;
    if (known->size > TINY_SIZE && known->nesting >= j->nesting)
        j->nesting = known->nesting + 1;
    return callee;
}

typedef struct choice {
    ir_inst *call;
    const ir_func *callee;
} choice;

typedef IR_VEC(choice) choices;

static ir_use_list ends_of(const ir_uses *uses, const ir_inst *call)
{
    return uses != NULL && call->op == IR_OP_BEGIN_APPLY ? ir_uses_of(uses, ir_call_token(call))
                                                         : (ir_use_list){0};
}

static void absorb_copies(ir_body *body)
{
    if (body->is_implicit)
        ir_strip_ownership(body);
    ir_body_settle(body);
    ir_remove_unreachable(body);
}

void ir_inline_calls(ir_body *body)
{
    job *j = (job *)body;
    choices plain = {0};
    choices costly = {0};
    const ir_uses *uses = NULL;

    IR_FOR_EACH_BLOCK (block, body->func) {
        IR_FOR_EACH_INST (inst, block) {
            choice chosen = {inst, choose_callee(j, inst)};

            if (chosen.callee == NULL)
                continue;
            if (summary_of(j->simplifier, chosen.callee)->yield_count > 1)
                IR_VEC_PUSH(&costly, chosen);
            else
                IR_VEC_PUSH(&plain, chosen);
            if (inst->op == IR_OP_BEGIN_APPLY && uses == NULL)
                uses = ir_uses_new(body->func, &body->scratch);
        }
    }
    for (uint32_t i = plain.count; i-- > 0;)
        ir_inline(body, plain.items[i].call, plain.items[i].callee,
                  ends_of(uses, plain.items[i].call));
    for (uint32_t i = 0; i < MAX_COSTLY_COROUTINES && plain.count == 0 && costly.count > 0; i++) {
        choice chosen = IR_VEC_POP(&costly);
        ir_arena arena = {0};

        if (ir_inline(body, chosen.call, chosen.callee,
                      ends_of(ir_uses_new(body->func, &arena), chosen.call)))
            absorb_copies(body);
        ir_arena_free(&arena);
    }
    if (plain.count > 0)
        absorb_copies(body);
    IR_VEC_FREE(&plain);
    IR_VEC_FREE(&costly);
}

/* The function to specialise for the closures that `inst` passes, or NULL. */
static const ir_func *choose_specialised(job *j, const ir_inst *inst)
{
    const ir_simplifier *simplifier = j->simplifier;
    bool is_candidate = ir_op_has(inst->op, IR_CALL) ||
                        (inst->op == IR_OP_PARTIAL_APPLY && simplifier->pipeline.renames_closures);
    const ir_func *callee = is_candidate ? ir_body_callee(&j->body, inst) : NULL;
    const summary *known = callee == NULL ? NULL : summary_of(simplifier, callee);

    if (known == NULL || !known->is_done || !known->can_be_copied || !has_room(j, known->size) ||
        !ir_gains_by_specialising(&j->body, inst, callee) ||
        wish_for(j, inst, callee) == IR_INLINE_NEVER)
        return NULL;
    if (simplifier->pipeline.specialises_only_recursion &&
        (!known->is_recursive || wish_for(j, inst, callee) != IR_INLINE_ALWAYS))
        return NULL;
    j->inlined += known->size;
    return callee;
}

void ir_specialise_closures(ir_body *body)
{
    job *j = (job *)body;

    if (j->simplifier->specialising == MAX_SPECIALISING)
        return;
    j->simplifier->specialising++;
    IR_FOR_EACH_BLOCK (block, body->func) {
        IR_FOR_EACH_INST (inst, block) {
            const ir_func *callee = choose_specialised(j, inst);
            ir_func *copy = callee == NULL ? NULL : ir_specialise_call(body, inst, callee);

            if (copy != NULL)
                ir_simplify(j->simplifier, copy);
        }
    }
    j->simplifier->specialising--;
}

/* `configure --enable-sanitizers` turns this on, and it ends the process as a sanitizer does. */
static void check_invariants(const ir_body *body, const char *step)
{
#ifdef IR_CHECK_INVARIANTS
    const char *broken = ir_broken_invariant(body->func, body->is_implicit);

    if (broken != NULL) {
        fprintf(stderr, "after '%s', @%s breaks the invariant: %s\n", step, body->func->name,
                broken);
        abort();
    }
#else
    (void)body;
    (void)step;
#endif
}

static bool run_pass(job *j, ir_pass_id pass)
{
    const ir_pipeline *pipeline = &j->simplifier->pipeline;
    ir_body *body = &j->body;
    bool is_implicit = body->is_implicit;

    if (ir_pass_function(pass) == NULL ||
        (pipeline->before != NULL && !pipeline->before(pipeline->context, pass, body->func)) ||
        !ir_body_run(body, ir_pass_function(pass)))
        return false;
    check_invariants(body, ir_pass_name(pass));
    if (pipeline->after != NULL) {
        if (is_implicit)
            ir_body_run(body, ir_restore_ownership);
        pipeline->after(pipeline->context, pass, body->func);
        if (is_implicit)
            ir_body_run(body, ir_strip_ownership);
    }
    return true;
}

/* Passes on loops wait until the code around has its shape. Predication waits for all others,
 * as it hides from them what the checks said. */
typedef enum stage { EARLY, LOOPS, LAST } stage;

static stage stage_of(ir_pass_id pass)
{
    switch (pass) {
    case IR_PASS_CHECKS:
    case IR_PASS_INDUCTION:
    case IR_PASS_LICM:
    case IR_PASS_PROMOTE_SCALARS:
    case IR_PASS_UNIQUENESS:
        return LOOPS;
    default:
        return pass == IR_PASS_PREDICATE ? LAST : EARLY;
    }
}

static bool reshapes(ir_pass_id pass)
{
    return pass == IR_PASS_INLINE || pass == IR_PASS_JUMP_THREADING;
}

/* Gives whether anything changed. */
static bool run_round(job *j)
{
    const ir_pipeline *pipeline = &j->simplifier->pipeline;
    stage ready = LAST;

    for (uint32_t i = 0; i < pipeline->pass_count; i++) {
        ir_pass_id pass = pipeline->passes[i];

        if ((stage_of(pass) <= ready || !pipeline->repeats) && run_pass(j, pass))
            ready = reshapes(pass) || ready == EARLY ? EARLY : LOOPS;
    }
    return ready != LAST;
}

static void run_pipeline(job *j)
{
    uint32_t rounds = j->simplifier->pipeline.repeats ? MAX_ROUNDS : 1;

    while (rounds-- > 0 && run_round(j))
        ir_body_renumber(&j->body);
}

static bool fits_anywhere(ir_body *body)
{
    IR_FOR_EACH_BLOCK (block, body->func)
        IR_FOR_EACH_INST (inst, block)
            if (inst->op == IR_OP_LOAD || inst->op == IR_OP_STORE || inst->op == IR_OP_YIELD ||
                inst->op == IR_OP_SWITCH_ENUM || inst->op == IR_OP_ALLOC_STACK)
                return false;
    return ir_has_only_trivial_values(body);
}

static bool calls_unfinished(const job *j)
{
    IR_FOR_EACH_BLOCK (block, j->body.func) {
        IR_FOR_EACH_INST (inst, block) {
            const ir_func *callee =
                ir_op_has(inst->op, IR_CALL) ? ir_body_callee(&j->body, inst) : NULL;
            const summary *known = callee == NULL ? NULL : summary_of(j->simplifier, callee);

            if (known != NULL && !known->is_done)
                return true;
        }
    }
    return false;
}

/* Whether all instructions and types are known. The text does not say which properties a wrapper or
 * an init accessor initialises. */
static bool is_legible(const ir_func *func)
{
    IR_FOR_EACH_BLOCK (block, func) {
        if (block->last == NULL || !ir_op_is_terminator(block->last->op))
            return false;
        IR_FOR_EACH_INST (inst, block) {
            if (inst->op == IR_OP_UNKNOWN || inst->op == IR_OP_ASSIGN_OR_INIT ||
                inst->op == IR_OP_ASSIGN_BY_WRAPPER)
                return false;
            for (uint32_t i = 0; i < inst->result_count; i++)
                if (inst->results[i].type == NULL)
                    return false;
        }
    }
    return true;
}

static void make_implicit(ir_body *body)
{
    IR_FOR_EACH_BLOCK (block, body->func)
        ir_build_name_last_case(block->last);
    ir_body_run(body, ir_remove_unreachable);
    ir_body_run(body, ir_split_edges);
    if (body->func->is_ossa)
        ir_body_run(body, ir_learn_triviality);
    if (body->program->linker != NULL || body->func->module->stage == IR_STAGE_RAW) {
        ir_body_run(body, ir_lower_initialisation);
        ir_body_run(body, ir_lower_raw);
    }
    if (ir_can_strip(body))
        ir_body_run(body, ir_strip_ownership);
    check_invariants(body, "preparation");
}

bool ir_simplifier_open(ir_simplifier *simplifier, ir_func *func, ir_body *body)
{
    *body = (ir_body){.program = &simplifier->program, .func = func};
    if (summary_of(simplifier, func) != NULL || !is_legible(func))
        return false;
    make_implicit(body);
    ir_body_run(body, ir_promote_boxes);
    return body->is_implicit && !body->opens_existentials;
}

static void simplify_body(job *j, summary *result)
{
    ir_body *body = &j->body;

    make_implicit(body);
    run_pipeline(j);
    result->is_recursive = calls_unfinished(j);
    result->size = ir_func_size(body->func);
    result->nesting = j->nesting;
    result->yield_count = ir_func_yield_count(body->func);
    if (body->is_implicit) {
        result->can_be_copied = !body->opens_existentials;
        result->fits_anywhere = fits_anywhere(body);
        ir_body_run(body, ir_summarise_writes);
        ir_body_run(body, ir_restore_ownership);
    }
    ir_body_renumber(body);
}

/* A function on the way down the call graph, and the next of its instructions to look at. */
typedef struct visit {
    ir_func *func;
    const ir_inst *next;
} visit;

static const ir_inst *following(const ir_inst *inst)
{
    const ir_block *block = inst->block->next;

    return inst->next != NULL || block == NULL ? inst->next : block->first;
}

static visit start(ir_simplifier *simplifier, ir_func *func)
{
    ir_map_put_pointer(&simplifier->summaries, func,
                       IR_NEW(&simplifier->program.arena, summary, 1));
    return (visit){func, func->first->first};
}

static void finish(ir_simplifier *simplifier, ir_func *func)
{
    job j = {
        {.program = &simplifier->program, .func = func}, simplifier, .size = ir_func_size(func)};
    summary *result = summary_of(simplifier, func);

    if (is_legible(func))
        simplify_body(&j, result);
    result->is_done = true;
    ir_body_free(&j.body);
}

bool ir_resimplify(ir_simplifier *simplifier, ir_func *func)
{
    ir_linker *linker = simplifier->program.linker;
    IR_VEC(visit) path = {0};
    bool is_linked = true;

    if (func->first != NULL)
        IR_VEC_PUSH(&path, start(simplifier, func));
    while (path.count > 0) {
        visit *top = &IR_VEC_LAST(&path);
        const ir_inst *inst = top->next;

        if (inst == NULL || linker == NULL) {
            finish(simplifier, IR_VEC_POP(&path).func);
            continue;
        }
        top->next = following(inst);
        if (inst->op != IR_OP_FUNCTION_REF)
            continue;
        ir_func *callee = ir_link_reference(linker, inst);

        if (callee == NULL) {
            is_linked = false;
            break;
        }
        if (callee->first != NULL && summary_of(simplifier, callee) == NULL)
            IR_VEC_PUSH(&path, start(simplifier, callee));
    }
    while (path.count > 0)
        ir_map_remove(&simplifier->summaries, ir_map_key(IR_VEC_POP(&path).func));
    IR_VEC_FREE(&path);
    return is_linked;
}

bool ir_simplify(ir_simplifier *simplifier, ir_func *func)
{
    return summary_of(simplifier, func) != NULL || ir_resimplify(simplifier, func);
}

bool ir_inline_call(ir_inst *call, const ir_func *callee)
{
    ir_program program = {.module = callee->module};
    ir_body body = {.program = &program, .func = call->block->func};
    ir_body callee_body = {.program = &program, .func = callee->first->func};
    bool is_done =
        ir_can_strip(&body) && ir_can_strip(&callee_body) && !callee_body.opens_existentials;

    if (is_done) {
        const ir_uses *uses =
            call->op == IR_OP_BEGIN_APPLY ? ir_uses_new(body.func, &body.scratch) : NULL;

        is_done = ir_inline(&body, call, callee, ends_of(uses, call));
        ir_body_settle(&body);
        ir_remove_unreachable(&body);
    }
    ir_body_free(&body);
    ir_body_free(&callee_body);
    ir_program_free(&program);
    return is_done;
}
