/* What calls, closures and `async let` do to regions. The text seldom marks a call that crosses
 * into another domain, so that is worked out from the domains of the caller and the callee. */
#include "verifier/isolation/steps.h"

#include "analysis/ownership.h"
#include "ir/infer.h"

typedef struct call {
    const ir_inst *inst;
    const ir_signature *signature;
    ir_domain domain; /* where it runs, if that is known */
    bool crosses;
    const char *doubt; /* why it may not */
} call;

static bool is_sending(const call *c, uint32_t operand)
{
    return ir_param_has(ir_call_param(c->inst, c->signature, operand), "@sil_sending");
}

static bool is_result(const call *c, uint32_t operand)
{
    return ir_call_param(c->inst, c->signature, operand).convention == IR_OUT;
}

/* The actor that an initialiser makes, or NULL if `func` is no such thing. */
static const ir_type *initialised_actor(const ir_func *func)
{
    const ir_signature *signature =
        func == NULL || func->type == NULL ? NULL : func->type->signature;
    const char *end = signature == NULL ? "" : func->name + strlen(func->name);

    if (signature == NULL || signature->result_count != 1 || end - func->name < 2 ||
        (strcmp(end - 2, "fC") != 0 && strcmp(end - 2, "fc") != 0))
        return NULL;
    const ir_type *type = ir_type_canonical(func->module, signature->results[0].type);

    type = ir_type_optional_payload(type) != NULL ? ir_type_optional_payload(type) : type;
    return ir_type_is_actor(func->module, type) ? type : NULL;
}

/* The generator of a default argument or of a property's initial value. */
static bool makes_default(const ir_func *func)
{
    const char *suffix = strrchr(func->name, 'f');

    return suffix != NULL &&
           (strcmp(suffix, "fi") == 0 ||
            (suffix[1] == 'A' && strcmp(suffix + 2 + strspn(suffix + 2, "0123456789"), "_") == 0));
}

static bool is_thunk(const ir_func *func)
{
    return ir_func_has_attribute(func, "reabstraction_thunk");
}

/* By the callee's isolated parameter, its comment, or its declaration as a method. */
static ir_domain domain_of_callee(ir_region_program *p, const call *c)
{
    const ir_inst *origin = ir_callee_origin(ir_inst_operand(c->inst, 0));
    const ir_func *callee = ir_called_function(c->inst);

    for (uint32_t i = 1; i < c->inst->operand_count; i++) {
        ir_param param = ir_call_param(c->inst, c->signature, i);

        if (ir_param_has(param, "@sil_implicit_leading_param"))
            return (ir_domain){.kind = IR_DOMAIN_CALLER};
        if (ir_param_has(param, "@sil_isolated"))
            return ir_domain_of_actor(p->module, ir_inst_operand(c->inst, i));
    }
    /* A default runs where its value goes, and a thunk where the function that it wraps does. */
    if (callee != NULL &&
        (makes_default(callee) || (c->inst->op == IR_OP_PARTIAL_APPLY && is_thunk(callee))))
        return (ir_domain){.kind = IR_DOMAIN_TASK};
    if (callee != NULL) {
        ir_domain domain = ir_domain_of_function(callee);

        /* A closure is called as its type says, which need not have its isolation. */
        if (!ir_domain_is_actor(domain) || c->signature->representation != IR_THICK)
            return (ir_domain){domain.kind, .global_actor = domain.global_actor};
    }
    if (origin != NULL &&
        (origin->op == IR_OP_CLASS_METHOD || origin->op == IR_OP_WITNESS_METHOD)) {
        const ir_member *method = ir_inst_member(origin);

        if (method->owner != NULL && strcmp(method->owner, "AsyncIteratorProtocol") == 0)
            return (ir_domain){.kind = IR_DOMAIN_TASK};
        return ir_member_facts_of(p->module, method).domain;
    }
    /* A function type with a global actor is printed as only @Sendable. */
    return (ir_domain){.kind = c->signature->is_sendable ? IR_DOMAIN_UNKNOWN : IR_DOMAIN_TASK};
}

/* The caller of a synchronous function hops to its actor first. */
static ir_domain domain_hopped_to(ir_region_program *p, const ir_inst *inst)
{
    do
        inst = inst->prev;
    while (inst != NULL && (ir_inst_keeps_root(inst) || inst->op == IR_OP_END_BORROW));
    return inst != NULL && inst->op == IR_OP_HOP_TO_EXECUTOR
               ? ir_domain_of_actor(p->module, ir_inst_operand(inst, 0))
               : (ir_domain){.kind = IR_DOMAIN_TASK};
}

static bool is_marked_as_crossing(const ir_inst *inst)
{
    for (uint32_t i = 0; i < inst->field_count; i++)
        if (inst->fields[i].kind == IR_FIELD_FLAG &&
            ir_prefix_has(inst->fields[i].name, "callee_isolation"))
            return true;
    return false;
}

static void find_crossing(ir_region_program *p, call *c)
{
    const ir_func *caller = p->cfg->func;
    const ir_type *actor = initialised_actor(ir_called_function(c->inst));
    bool is_async = c->signature->is_async;

    c->domain = domain_of_callee(p, c);
    if (is_marked_as_crossing(c->inst)) {
        c->crosses = true;
    } else if (actor != NULL && c->domain.kind != IR_DOMAIN_GLOBAL_ACTOR) {
        c->crosses =
            initialised_actor(caller) == NULL || initialised_actor(caller)->name != actor->name;
        c->domain = c->crosses ? (ir_domain){IR_DOMAIN_ACTOR, .actor = ir_inst_operand(c->inst, 0)}
                               : p->domain;
    } else if (caller->type->signature->is_async && c->domain.kind != IR_DOMAIN_CALLER) {
        if (!is_async && c->domain.kind == IR_DOMAIN_UNKNOWN)
            c->domain = domain_hopped_to(p, c->inst);
        c->crosses =
            (is_async || ir_domain_is_actor(c->domain)) && !ir_domain_is_same(c->domain, p->domain);
        if (c->domain.kind == IR_DOMAIN_UNKNOWN)
            c->doubt = "the isolation of the function that is called";
        else if (c->crosses && p->domain.kind == IR_DOMAIN_UNKNOWN)
            c->doubt = "the isolation of this function";
    }
}

/* What goes to a nonisolated function comes back when the call ends. What is sent to the sender's
 * own actor stays within its reach. */
static void send(ir_region_program *p, const ir_value *value, ir_region_step step)
{
    step.element = ir_region_element(p, value);
    if (step.domain.kind == IR_DOMAIN_TASK || ir_domain_is_same(step.domain, p->domain))
        step.kind = IR_REGION_LEND;
    if (step.doubt == NULL || (step.element != NULL && ir_region_assumes_worst(p)))
        ir_region_add(p, step);
}

static void pass_sending_arguments(ir_region_program *p, const call *c)
{
    for (uint32_t i = 1; i < c->inst->operand_count; i++) {
        bool is_inout = ir_param_is_inout(ir_call_param(c->inst, c->signature, i));

        if (!is_sending(c, i) || is_result(c, i))
            continue;
        ir_region_gather(p, NULL, ir_inst_operand(c->inst, i));
        send(p, ir_inst_operand(c->inst, i),
             (ir_region_step){is_inout ? IR_REGION_LEND : IR_REGION_SEND,
                              .domain = ir_domain_is_actor(c->domain) ? c->domain : (ir_domain){0},
                              .how = "as a 'sending' argument"});
    }
}

static bool is_plain_argument(const call *c, uint32_t operand)
{
    return !is_sending(c, operand) && !is_result(c, operand);
}

/* Gives an element of the region that the results join, or NULL. */
static const ir_value *pass_plain_arguments(ir_region_program *p, const call *c)
{
    const ir_value *region = NULL;

    for (uint32_t i = 1; i < c->inst->operand_count; i++)
        if (is_plain_argument(c, i))
            region = ir_region_gather(p, c->crosses ? NULL : region, ir_inst_operand(c->inst, i));
    for (uint32_t i = 1; i < c->inst->operand_count && c->crosses; i++)
        if (is_plain_argument(c, i))
            send(p, ir_inst_operand(c->inst, i),
                 (ir_region_step){IR_REGION_SEND, .domain = c->domain, .doubt = c->doubt});
    return c->crosses || c->domain.kind == IR_DOMAIN_UNSAFE ? NULL : region;
}

/* What an actor returns is its own, and cannot be used outside it. */
static void isolate_result(ir_region_program *p, const call *c, const ir_value *result)
{
    const ir_value *element = ir_region_element(p, result);

    if (c->doubt != NULL)
        return;
    ir_region_add(p, (ir_region_step){IR_REGION_ISOLATE, element, .domain = c->domain});
    if (c->crosses)
        ir_region_add(p, (ir_region_step){IR_REGION_LEND, element, .how = "out as a result"});
}

static void receive_results(ir_region_program *p, const call *c, const ir_value *region)
{
    const ir_inst *inst = c->inst;
    bool is_sent =
        c->signature->result_count > 0 && ir_param_has(c->signature->results[0], "@sil_sending");
    bool is_isolated = !is_sent && ir_domain_is_actor(c->domain);

    ir_region_define(p, is_sent ? NULL : region);
    for (uint32_t i = 1; i < inst->operand_count && is_result(c, i); i++) {
        ir_region_store(p, ir_inst_operand(inst, i), is_sent ? NULL : region);
        if (is_isolated && i <= c->signature->result_count)
            isolate_result(p, c, ir_inst_operand(inst, i));
    }
    if (is_isolated && inst->result_count > 0)
        isolate_result(p, c, inst->results);
    else if (is_isolated && inst->edge_count > 0 && inst->edges[0].target->argument_count > 0)
        isolate_result(p, c, inst->edges[0].target->arguments[0]);
}

void ir_region_translate_call(ir_region_program *p, const ir_inst *inst)
{
    call c = {inst, .signature = ir_applied_signature(inst)};

    if (c.signature == NULL ||
        ir_signature_argument_count(c.signature) + 1 != inst->operand_count) {
        ir_region_define(p, NULL);
        return;
    }
    find_crossing(p, &c);
    ir_region_gather(p, NULL, ir_inst_operand(inst, 0));
    pass_sending_arguments(p, &c);
    const ir_value *region = pass_plain_arguments(p, &c);

    if (ir_domain_is_actor(c.domain))
        ir_region_add(p, (ir_region_step){IR_REGION_ISOLATE, region, .domain = c.domain});
    receive_results(p, &c, region);
}

/* A closure that is isolated to an actor sends its captures there. */
void ir_region_translate_closure(ir_region_program *p, const ir_inst *closure)
{
    const ir_type *thin = ir_inst_operand(closure, 0)->type;
    call c = {closure, .signature = thin == NULL ? NULL : thin->signature};
    const ir_value *region = NULL;

    for (uint32_t i = 1; i < closure->operand_count; i++) {
        const ir_value *root = ir_storage_of(ir_inst_operand(closure, i)).root;

        if (ir_variable_is(p->variables, root, IR_VARIABLE_WRITTEN_BY_CLOSURE))
            ir_region_gather(p, NULL, root); /* even if it holds what is Sendable */
    }
    c.domain = c.signature == NULL ? (ir_domain){0} : domain_of_callee(p, &c);
    if (!ir_domain_is_actor(c.domain)) {
        for (uint32_t i = 0; i < closure->operand_count; i++)
            region = ir_region_gather(p, region, ir_inst_operand(closure, i));
        ir_region_define(p, region);
        return;
    }
    for (uint32_t i = 1; i < closure->operand_count; i++)
        ir_region_gather(p, NULL, ir_inst_operand(closure, i));
    for (uint32_t i = 1; i < closure->operand_count; i++)
        send(p, ir_inst_operand(closure, i),
             (ir_region_step){IR_REGION_SEND, .domain = c.domain,
                              .doubt = p->domain.kind == IR_DOMAIN_UNKNOWN
                                           ? "the isolation of this function"
                                           : NULL});
    ir_region_define(p, NULL);
    if (!ir_inst_has_flag(closure, IR_FLAG_ISOLATED_ANY))
        ir_region_add(p, (ir_region_step){IR_REGION_ISOLATE, ir_region_element(p, closure->results),
                                          .domain = c.domain});
}

static bool starts_async_let(const ir_inst *inst)
{
    return inst != NULL && inst->op == IR_OP_BUILTIN && inst->operand_count > 1 &&
           strncmp(ir_inst_string(inst), "startAsyncLet", strlen("startAsyncLet")) == 0;
}

/* Whether the initialiser of an `async let` passes a capture on to an actor. */
static bool sends_captures_on(ir_region_program *p, const ir_inst *start)
{
    const ir_inst *closure = ir_storage_of(ir_inst_operand(start, 1)).root->inst;
    const ir_func *body = NULL;

    for (; closure != NULL && closure->op == IR_OP_PARTIAL_APPLY;
         closure = ir_storage_of(ir_inst_operand(closure, closure->operand_count - 1)).root->inst) {
        body = ir_called_function(closure);
        if (body == NULL || !is_thunk(body))
            break;
    }
    if (body == NULL || body->first == NULL || body->type->signature == NULL ||
        ir_signature_argument_count(body->type->signature) != body->first->argument_count ||
        p->is_nested)
        return false;
    ir_region_program inner = {ir_cfg_new(body, p->arena), p->variables, p->arena,
                               .is_nested = true};
    bool sends = false;

    ir_region_translate(&inner);
    for (uint32_t i = 0; i < inner.steps.count; i++) {
        const ir_region_step *step = &inner.steps.items[i];

        for (uint32_t j = 0; step->kind == IR_REGION_SEND && j < body->first->argument_count; j++)
            sends |= inner.names[step->element->id] != NULL &&
                     inner.names[step->element->id] == inner.names[body->first->arguments[j]->id];
    }
    IR_VEC_FREE(&inner.steps);
    return sends;
}

/* The child task has its captures until it is awaited, and its result until the scope ends. */
bool ir_region_translate_async_let(ir_region_program *p, const ir_inst *inst)
{
    uint32_t first = inst->op == IR_OP_BUILTIN ? 0 : 1;

    if (starts_async_let(inst)) {
        ir_region_gather(p, NULL, ir_inst_operand(inst, 1));
        send(p, ir_inst_operand(inst, 1),
             (ir_region_step){IR_REGION_SEND, .how = "to an 'async let'"});
        return true;
    }
    if ((first == 1 && !ir_op_has(inst->op, IR_CALL)) || inst->operand_count <= first ||
        !starts_async_let(ir_inst_operand(inst, first)->inst))
        return false;
    const ir_inst *start = ir_inst_operand(inst, first)->inst;

    if (inst->op == IR_OP_BUILTIN && inst->operand_count == 2)
        ir_region_gather(p, NULL, ir_inst_operand(inst, 1));
    if (inst->op != IR_OP_BUILTIN && !sends_captures_on(p, start))
        ir_region_add(p, (ir_region_step){IR_REGION_RECLAIM, .element = ir_region_element(
                                                                 p, ir_inst_operand(start, 1))});
    return true;
}
