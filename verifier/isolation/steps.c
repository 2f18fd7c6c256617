/* What each instruction does to regions. Calls and closures are in calls.c. */
#include "verifier/isolation/steps.h"

#include "verifier/isolation/live.h"
#include "verifier/isolation/sendable.h"

bool ir_region_assumes_worst(ir_region_program *p)
{
    p->has_doubts = true;
    return p->assumes_worst;
}

/* The addressor or the global_addr whose variable `address` is, or NULL. */
static ir_name global_symbol(const ir_inst *address)
{
    if (address->op == IR_OP_GLOBAL_ADDR)
        return ir_inst_symbol(address);
    const ir_inst *call =
        address->op == IR_OP_POINTER_TO_ADDRESS ? ir_inst_operand(address, 0)->inst : NULL;
    const ir_func *addressor =
        call != NULL && call->op == IR_OP_APPLY ? ir_called_function(call) : NULL;

    return addressor != NULL && ir_func_has_attribute(addressor, "global_init") ? addressor->name
                                                                                : NULL;
}

/* Of the stored property or the global that the instruction selects; TASK if it selects none. */
static ir_domain domain_of_variable(ir_region_program *p, const ir_inst *inst)
{
    ir_name global = global_symbol(inst);
    ir_domain domain = {.kind = IR_DOMAIN_TASK};

    if (global != NULL) {
        domain = ir_domain_of_global(p->module, global);
        return domain.kind == IR_DOMAIN_TASK ? (ir_domain){0} : domain;
    }
    if (inst->op != IR_OP_REF_ELEMENT_ADDR && inst->op != IR_OP_STRUCT_EXTRACT &&
        inst->op != IR_OP_STRUCT_ELEMENT_ADDR)
        return domain;
    ir_domain declared = ir_member_facts_of(p->module, ir_inst_member(inst)).domain;

    const ir_type *owner =
        ir_type_canonical(p->module, ir_type_object(ir_inst_operand(inst, 0)->type));
    const ir_decl *decl = owner == NULL ? NULL : ir_decl_of(p->module->types, owner);

    if (declared.kind == IR_DOMAIN_TASK && decl != NULL)
        declared = ir_domain_of_prefix(p->module, decl->prefix);
    if (declared.kind > IR_DOMAIN_TASK)
        return declared;
    return ir_type_is_actor(p->module, ir_inst_operand(inst, 0)->type)
               ? ir_domain_of_actor(p->module, ir_inst_operand(inst, 0))
               : domain;
}

static void doubt_safety(ir_region_program *p, const ir_value *variable)
{
    if (p->doubts[variable->id] == NULL && p->names[variable->id] != NULL)
        p->doubts[variable->id] = ir_arena_printf(p->arena, "whether '%s' is nonisolated(unsafe)",
                                                  p->names[variable->id]);
}

static bool is_exempt(ir_region_program *p, const ir_value *root)
{
    if (ir_variable_is(p->variables, root, IR_VARIABLE_UNSAFE))
        return true;
    if (ir_variable_is(p->variables, root, IR_VARIABLE_MAY_BE_UNSAFE) &&
        !ir_variable_is(p->variables, root, IR_VARIABLE_SAFE)) {
        doubt_safety(p, root);
        return !ir_region_assumes_worst(p);
    }
    return root->inst != NULL && domain_of_variable(p, root->inst).kind == IR_DOMAIN_UNSAFE;
}

/* A variable that a closure shares is not Sendable, whatever it holds, unless it never changes. */
static bool is_sendable(ir_region_program *p, const ir_value *value, const ir_value *root)
{
    if (value->type != NULL && value->type->kind == IR_TYPE_BOX &&
        ir_variable_is(p->variables, root, IR_VARIABLE_WRITTEN) &&
        ir_variable_is(p->variables, root, IR_VARIABLE_CAPTURED))
        return false;
    ir_sendability found =
        ir_type_sendability(p->module, p->cfg->func->type->generics, value->type);

    if (found.answer != IR_UNKNOWN)
        return found.answer == IR_YES;
    if (p->assumes_worst && p->doubts[root->id] == NULL)
        p->doubts[root->id] = ir_arena_printf(
            p->arena, "whether %s is Sendable",
            found.unknown == NULL ? "its type" : ir_type_text(p->module, found.unknown));
    return !ir_region_assumes_worst(p);
}

const ir_value *ir_region_element(ir_region_program *p, const ir_value *value)
{
    const ir_value *root = ir_storage_of(value).root;

    return ir_value_is_undef(root) || is_sendable(p, value, root) ||
                   (root != value && is_sendable(p, root, root)) || is_exempt(p, root)
               ? NULL
               : root;
}

void ir_region_add(ir_region_program *p, ir_region_step step)
{
    if (step.element == NULL)
        return;
    if (step.other != NULL && p->names[step.element->id] == NULL)
        p->names[step.element->id] = p->names[step.other->id];
    step.inst = p->inst;
    p->has_sends |= step.kind == IR_REGION_SEND || step.kind == IR_REGION_LEND;
    IR_VEC_PUSH(&p->steps, step);
}

static void use(ir_region_program *p, const ir_value *element)
{
    ir_region_add(p, (ir_region_step){IR_REGION_USE, .element = element});
}

static void assign(ir_region_program *p, const ir_value *element, const ir_value *region)
{
    ir_region_add(p, (ir_region_step){IR_REGION_ASSIGN, element, .other = region});
}

const ir_value *ir_region_gather(ir_region_program *p, const ir_value *region,
                                 const ir_value *value)
{
    const ir_value *element = ir_region_element(p, value);

    use(p, element);
    if (region != NULL && element != region)
        ir_region_add(p, (ir_region_step){IR_REGION_MERGE, element, .other = region});
    return region != NULL ? region : element;
}

static ir_param param_of(const ir_value *argument)
{
    const ir_signature *signature = argument->block->func->type->signature;
    uint32_t index = 0;

    while (argument->block->arguments[index] != argument)
        index++;
    return ir_signature_argument(signature, index);
}

/* A capture of a @Sendable closure outside any actor can only be one that was declared unsafe. */
static void isolate_argument(ir_region_program *p, const ir_value *argument, ir_param param)
{
    bool is_unsafe = (argument->attributes & IR_ARGUMENT_CLOSURE_CAPTURE) &&
                     p->cfg->func->type->signature->is_sendable && !ir_domain_is_actor(p->domain);

    if (param.convention != IR_OUT && !ir_param_has(param, "@sil_sending") && !is_unsafe)
        ir_region_add(p, (ir_region_step){IR_REGION_ISOLATE, ir_region_element(p, argument),
                                          .domain = p->domain});
}

/* Only a write to the whole of a variable that nothing else can reach forgets its old value. */
void ir_region_store(ir_region_program *p, const ir_value *address, const ir_value *region)
{
    ir_region_storage storage = ir_storage_of(address);
    const ir_inst *origin = storage.root->inst;
    bool is_argument = storage.root->block == p->cfg->func->first;
    bool is_local =
        origin != NULL && (origin->op == IR_OP_ALLOC_STACK || origin->op == IR_OP_ALLOC_BOX);

    if (storage.is_part || (!is_local && !is_argument) ||
        ir_variable_is(p->variables, storage.root, IR_VARIABLE_CAPTURED)) {
        ir_region_gather(p, region, address);
        return;
    }
    assign(p, ir_region_element(p, address), region);
    if (is_argument)
        isolate_argument(p, storage.root, param_of(storage.root));
}

void ir_region_define(ir_region_program *p, const ir_value *region)
{
    const ir_inst *inst = p->inst;

    for (uint32_t i = 0; i < inst->result_count; i++)
        assign(p, ir_region_element(p, &inst->results[i]), region);
    for (uint32_t i = 0; i < inst->edge_count; i++)
        for (uint32_t j = 0; j < inst->edges[i].target->argument_count; j++)
            assign(p, ir_region_element(p, inst->edges[i].target->arguments[j]), region);
}

/* Whatever is not known better uses its operands, and puts them and its results in one region. */
static void translate_plain(ir_region_program *p, const ir_inst *inst)
{
    const ir_value *region = NULL;

    for (uint32_t i = 0; i < inst->operand_count; i++)
        region = ir_region_gather(p, region, ir_inst_operand(inst, i));
    ir_region_define(p, region);
}

/* A constant of a Sendable type may be read from an object that is elsewhere. */
static void translate_variable(ir_region_program *p, const ir_inst *inst)
{
    const ir_value *element = ir_region_element(p, inst->results);
    ir_region_step step = {IR_REGION_ISOLATE, element, .domain = domain_of_variable(p, inst)};

    if (element == NULL && (step.domain.kind == IR_DOMAIN_UNSAFE ||
                            (inst->op == IR_OP_REF_ELEMENT_ADDR &&
                             ir_member_facts_of(p->module, ir_inst_member(inst)).is_let)))
        return;
    translate_plain(p, inst);
    if (step.domain.kind == IR_DOMAIN_UNKNOWN && element != NULL && ir_region_assumes_worst(p)) {
        step.doubt = "the isolation of a global variable";
        step.domain = p->domain;
    }
    if (step.doubt != NULL || ir_domain_is_actor(step.domain))
        ir_region_add(p, step);
}

/* Even a Sendable part of a variable is in danger, if a closure shares it and one side writes. */
static void translate_access(ir_region_program *p, const ir_inst *access)
{
    const ir_value *root = ir_storage_of(access->results).root;

    if (ir_variable_is(p->variables, root,
                       ir_inst_has_flag(access, IR_FLAG_MODIFY) ? IR_VARIABLE_CAPTURED
                                                                : IR_VARIABLE_WRITTEN_BY_CLOSURE))
        use(p, ir_region_element(p, root));
}

/* A local is often declared nonisolated(unsafe) so that a value of the task's can be sent. */
static void translate_declaration(ir_region_program *p, const ir_value *variable)
{
    const ir_value *element = ir_domain_is_actor(p->domain) ? NULL : ir_region_element(p, variable);

    if (element == NULL || ir_variable_is(p->variables, element, IR_VARIABLE_SAFE))
        return;
    if (ir_region_assumes_worst(p))
        doubt_safety(p, element);
    else
        ir_region_add(p, (ir_region_step){IR_REGION_DETACH, .element = element});
}

/* An existential holds its conformances, and so belongs to any actor that they are isolated to.
 * swiftc 6.3 objects only where a closure takes it along, so this gives no more than a warning. */
static void translate_erasure(ir_region_program *p, const ir_inst *inst)
{
    bool is_in_memory = inst->op == IR_OP_INIT_EXISTENTIAL_ADDR;
    const ir_value *existential = is_in_memory ? ir_inst_operand(inst, 0) : inst->results;
    const ir_field *formal = ir_inst_field(inst, IR_FIELD_SWIFT_TYPE);
    ir_domain domain = ir_domain_of_conformance(
        p->module, formal != NULL ? formal->type : ir_inst_type(inst), existential->type);

    if (!ir_inst_keeps_root(inst))
        translate_plain(p, inst);
    if (ir_domain_is_actor(domain) && ir_region_assumes_worst(p))
        ir_region_add(p, (ir_region_step){
                             IR_REGION_ISOLATE, ir_region_element(p, existential), .domain = domain,
                             .doubt = "whether its isolated conformance is used there"});
}

static void translate_branch(ir_region_program *p, const ir_inst *branch)
{
    for (const ir_edge *edge = branch->edges; edge < branch->edges + branch->edge_count; edge++)
        for (uint32_t i = 0; i < edge->argument_count; i++)
            assign(p, ir_region_element(p, edge->target->arguments[i]),
                   ir_region_element(p, ir_inst_operand(branch, edge->first_argument + i)));
}

static void give_back(ir_region_program *p, ir_region_step_kind kind, const ir_value *value,
                      const char *how)
{
    const ir_value *element = ir_region_element(p, value);

    use(p, element);
    ir_region_add(p, (ir_region_step){kind, element, .how = how});
}

/* The caller gets each `inout sending` parameter back in a region of its own. */
static void translate_exit(ir_region_program *p, const ir_inst *exit)
{
    static const char as_result[] = "as a 'sending' result";
    const ir_block *entry = p->cfg->func->first;
    const ir_signature *signature = p->cfg->func->type->signature;
    bool returns = exit->op == IR_OP_RETURN;
    bool sends_result = returns && signature->result_count > 0 &&
                        ir_param_has(signature->results[0], "@sil_sending");

    if (sends_result)
        give_back(p, IR_REGION_LEND, ir_inst_operand(exit, 0), as_result);
    for (uint32_t i = 0; i < entry->argument_count; i++) {
        ir_param param = ir_signature_argument(signature, i);

        if (param.convention == IR_OUT && sends_result && i < signature->result_count)
            give_back(p, IR_REGION_LEND, entry->arguments[i], as_result);
        else if (ir_param_is_inout(param) && ir_param_has(param, "@sil_sending"))
            give_back(p, IR_REGION_SEND, entry->arguments[i],
                      "back to the caller as an 'inout sending' parameter");
    }
    if (!sends_result)
        translate_plain(p, exit);
}

static void translate_inst(ir_region_program *p, const ir_inst *inst)
{
    const ir_value *region = NULL;

    switch (inst->op) {
    case IR_OP_AUTORELEASE_VALUE:
    case IR_OP_DEALLOC_BOX:
    case IR_OP_DEALLOC_PARTIAL_REF:
    case IR_OP_DEALLOC_REF:
    case IR_OP_DEINIT_EXISTENTIAL_ADDR:
    case IR_OP_DESTROY_ADDR:
    case IR_OP_DESTROY_NOT_ESCAPED_CLOSURE:
    case IR_OP_DESTROY_VALUE:
    case IR_OP_INJECT_ENUM_ADDR:
    case IR_OP_MARK_FUNCTION_ESCAPE:
        return;
    case IR_OP_LOAD:
    case IR_OP_LOAD_BORROW:
    case IR_OP_LOAD_UNOWNED:
    case IR_OP_LOAD_WEAK:
        ir_region_define(p, ir_region_element(p, ir_inst_operand(inst, 0)));
        return;
    case IR_OP_ASSIGN:
    case IR_OP_COPY_ADDR:
    case IR_OP_EXPLICIT_COPY_ADDR:
    case IR_OP_MARK_UNRESOLVED_MOVE_ADDR:
    case IR_OP_STORE:
    case IR_OP_STORE_BORROW:
    case IR_OP_STORE_UNOWNED:
    case IR_OP_STORE_WEAK:
        ir_region_store(p, ir_inst_operand(inst, 1),
                        ir_region_gather(p, NULL, ir_inst_operand(inst, 0)));
        return;
    case IR_OP_TUPLE_ADDR_CONSTRUCTOR:
        for (uint32_t i = 1; i < inst->operand_count; i++)
            region = ir_region_gather(p, region, ir_inst_operand(inst, i));
        ir_region_store(p, ir_inst_operand(inst, 0), region);
        return;
    case IR_OP_GLOBAL_ADDR:
    case IR_OP_POINTER_TO_ADDRESS:
    case IR_OP_REF_ELEMENT_ADDR:
    case IR_OP_STRUCT_ELEMENT_ADDR:
    case IR_OP_STRUCT_EXTRACT:
        if (!ir_inst_keeps_root(inst))
            translate_variable(p, inst);
        return;
    case IR_OP_INIT_EXISTENTIAL_ADDR:
    case IR_OP_INIT_EXISTENTIAL_REF:
        translate_erasure(p, inst);
        return;
    case IR_OP_BEGIN_ACCESS:
        translate_access(p, inst);
        return;
    case IR_OP_BR:
    case IR_OP_COND_BR:
        translate_branch(p, inst);
        return;
    case IR_OP_PARTIAL_APPLY:
    case IR_OP_THIN_TO_THICK_FUNCTION:
        ir_region_translate_closure(p, inst);
        return;
    default:
        break;
    }
    if (ir_region_translate_async_let(p, inst))
        return;
    if (ir_op_has(inst->op, IR_CALL))
        ir_region_translate_call(p, inst);
    else if (ir_op_has(inst->op, IR_EXIT))
        translate_exit(p, inst);
    else if (!ir_op_has(inst->op, IR_DEBUG | IR_MARKER | IR_STACK_DEALLOC) &&
             !ir_inst_keeps_root(inst))
        translate_plain(p, inst);
}

static const ir_member *property_read(const ir_inst *inst)
{
    const ir_inst *callee = inst->op == IR_OP_APPLY ? ir_inst_operand(inst, 0)->inst : NULL;
    const ir_member *method = callee == NULL ? NULL : ir_inst_member(callee);

    if (method != NULL && method->kind != NULL && strcmp(method->kind, "getter") == 0)
        return method;
    return inst->op == IR_OP_REF_ELEMENT_ADDR ? ir_inst_member(inst) : NULL;
}

static void find_names(ir_region_program *p)
{
    IR_FOR_EACH_BLOCK (block, p->cfg->func) {
        IR_FOR_EACH_INST (inst, block) {
            if (property_read(inst) != NULL)
                p->names[inst->results->id] = property_read(inst)->name;
            if (ir_inst_variable(inst) == NULL)
                continue;
            const ir_value *root = ir_declared_root(inst);

            if (!ir_value_is_undef(root) && p->names[root->id] == NULL)
                p->names[root->id] = ir_inst_variable(inst);
        }
    }
}

void ir_region_translate(ir_region_program *p)
{
    const ir_func *func = p->cfg->func;
    ir_block_list order = p->cfg->order;

    p->module = func->module;
    p->domain = ir_domain_of_function(func);
    p->first_step = IR_NEW(p->arena, uint32_t, order.count + 1);
    p->is_live = ir_live_blocks(p->cfg, p->arena);
    p->names = IR_NEW(p->arena, ir_name, func->value_count);
    p->doubts = IR_NEW(p->arena, const char *, func->value_count);
    find_names(p);
    for (uint32_t i = 0; i < func->first->argument_count; i++) {
        assign(p, ir_region_element(p, func->first->arguments[i]), NULL);
        isolate_argument(p, func->first->arguments[i],
                         ir_signature_argument(func->type->signature, i));
    }
    for (uint32_t rank = 0; rank < order.count; rank++) {
        bool is_live = ir_bitset_has(&p->is_live, order.items[rank]->id);

        for (p->inst = order.items[rank]->first; is_live && p->inst != NULL;
             p->inst = p->inst->next) {
            const ir_value *variable = ir_initialised_variable(p->inst);

            translate_inst(p, p->inst);
            if (variable != NULL && p->steps.count > 0 && IR_VEC_LAST(&p->steps).other != NULL)
                translate_declaration(p, variable);
            is_live = !ir_inst_halts(p->inst);
        }
        p->first_step[rank + 1] = p->steps.count;
    }
}
