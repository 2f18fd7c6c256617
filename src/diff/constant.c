/* Keeping derivatives out of @noDerivative properties and the results of withoutDerivative(at:).
 *
 * Writes are stopped rather than reads. Such a property then never has a tangent, however it is
 * moved or read, and reading a large one costs nothing. */
#include "diff/constant.h"

#include "analysis/ownership.h"
#include "analysis/uses.h"
#include "diff/copier.h"
#include "diff/idiom.h"
#include "diff/shape.h"

typedef struct stopper {
    ir_differ *d;
    const ir_uses *uses;
} stopper;

static void stop_operand(stopper *s, ir_inst *inst, uint32_t index)
{
    ir_builder b = ir_builder_before(inst);

    inst->operands[index].value =
        ir_emit_replace_by_copy(s->d, &b, ir_inst_operand(inst, index), IR_COPY_CONSTANT);
}

static void stop_memory(stopper *s, ir_builder b, ir_value *address)
{
    ir_emit_replace_by_copy(s->d, &b, address, IR_COPY_CONSTANT);
}

static void stop_on_edges(stopper *s, const ir_inst *terminator, uint32_t count, ir_value *address)
{
    for (uint32_t i = 0; i < count; i++)
        stop_memory(s, ir_builder_before(terminator->edges[i].target->first), address);
}

static void stop_after_call(stopper *s, ir_use use, ir_value *address)
{
    ir_inst *call = use.inst;
    const ir_type *callee = ir_inst_operand(call, 0)->type;

    if (callee == NULL || callee->signature == NULL)
        return;
    ir_param param = ir_signature_argument(callee->signature, use.index - 1);
    if (!ir_param_is_inout(param) && param.convention != IR_OUT)
        return;
    if (call->op == IR_OP_APPLY) {
        stop_memory(s, ir_builder_after(call), address);
    } else if (call->op == IR_OP_TRY_APPLY) {
        stop_on_edges(s, call, param.convention == IR_OUT ? 1 : 2, address);
    } else {
        ir_use_list ends = ir_uses_of(s->uses, &call->results[callee->signature->yield_count]);
        for (uint32_t i = 0; i < ends.count; i++)
            stop_memory(s, ir_builder_after(ends.items[i].inst), address);
    }
}

static void stop_write(stopper *s, ir_use use, ir_value *address, ir_value_vec *derived)
{
    ir_inst *inst = use.inst;

    switch (inst->op) {
    case IR_OP_STRUCT_ELEMENT_ADDR:
    case IR_OP_TUPLE_ELEMENT_ADDR:
    case IR_OP_INIT_ENUM_DATA_ADDR:
    case IR_OP_UNCHECKED_TAKE_ENUM_DATA_ADDR:
    case IR_OP_BEGIN_ACCESS:
    case IR_OP_MARK_UNINITIALIZED:
        IR_VEC_PUSH(derived, inst->results);
        break;
    case IR_OP_STORE:
    case IR_OP_ASSIGN:
        stop_operand(s, inst, 0);
        break;
    case IR_OP_COPY_ADDR:
        if (use.index == 1)
            stop_memory(s, ir_builder_after(inst), address);
        break;
    case IR_OP_APPLY:
    case IR_OP_TRY_APPLY:
    case IR_OP_BEGIN_APPLY:
        stop_after_call(s, use, address);
        break;
    case IR_OP_YIELD:
        if (ir_param_is_inout(inst->block->func->type->signature->yields[use.index]))
            stop_on_edges(s, inst, inst->edge_count, address);
        break;
    default:
        break;
    }
}

static void stop_property(stopper *s, ir_inst *projection)
{
    const ir_type *aggregate = ir_type_object(ir_inst_operand(projection, 0)->type);
    const ir_layout *layout = ir_type_layout(s->d->module, aggregate);
    uint32_t part = ir_inst_part(projection, aggregate);
    ir_value_vec derived = {0};

    if (part < layout->count && layout->parts[part].is_no_derivative &&
        ir_type_has_floats(s->d, layout->parts[part].type))
        IR_VEC_PUSH(&derived, projection->results);
    while (derived.count > 0) {
        ir_value *address = IR_VEC_POP(&derived);
        ir_use_list uses = ir_uses_of(s->uses, address);

        for (uint32_t i = 0; i < uses.count; i++)
            stop_write(s, uses.items[i], address, &derived);
    }
    IR_VEC_FREE(&derived);
}

static void stop_struct(stopper *s, ir_inst *inst, const ir_ownerships *ownerships)
{
    const ir_layout *layout = ir_type_layout(s->d->module, inst->results->type);
    /* A borrowed struct is only ever put together from the parts of another, which are constant. */
    bool is_borrowed = ir_value_ownership(ownerships, inst->results) == IR_OWNERSHIP_GUARANTEED;

    for (uint32_t i = 0; i < layout->count && i < inst->operand_count; i++) {
        if (layout->parts[i].is_no_derivative &&
            (!is_borrowed || ir_differ_is_trivial(s->d, layout->parts[i].type)))
            stop_operand(s, inst, i);
    }
}

static bool gives_no_floats(stopper *s, const ir_inst *call)
{
    const ir_func *callee = ir_differ_callee(s->d, ir_inst_operand(call, 0));

    /* The library's functions keep nothing for later. */
    if (callee == NULL || !ir_link_origin(s->d->linker, callee).is_from_prelude)
        return false;
    const ir_signature *signature = callee->type->signature;
    for (uint32_t i = 0; i < signature->result_count; i++) {
        const ir_type *type = signature->results[i].type;

        if (ir_type_has_floats(s->d, type) || !ir_differ_is_trivial(s->d, type))
            return false;
    }
    return signature->param_count == 1;
}

/* Whether a value is only asked for its count or the like, as in `withoutDerivative(at: a).count`.
 * Copying the array for that would make a loop quadratic. */
static bool is_only_measured(stopper *s, const ir_value *value, const ir_inst *maker,
                             unsigned depth)
{
    enum { MAX_DEPTH = 8 };
    ir_use_list uses = ir_uses_of(s->uses, value);
    bool is_measured =
        depth < MAX_DEPTH && (!ir_type_is_address(value->type) ||
                              (value->inst != NULL && (value->inst->op == IR_OP_ALLOC_STACK ||
                                                       value->inst->op == IR_OP_STORE_BORROW)));

    for (uint32_t i = 0; is_measured && i < uses.count; i++) {
        const ir_inst *user = uses.items[i].inst;
        ir_op op = user->op;

        if (user == maker || op == IR_OP_DEALLOC_STACK || op == IR_OP_DESTROY_ADDR ||
            op == IR_OP_DESTROY_VALUE || op == IR_OP_END_BORROW)
            continue;
        if (op == IR_OP_LOAD || op == IR_OP_LOAD_BORROW || op == IR_OP_BEGIN_BORROW ||
            op == IR_OP_COPY_VALUE || op == IR_OP_STORE_BORROW)
            is_measured = is_only_measured(s, user->results, user, depth + 1);
        else if (op == IR_OP_STORE)
            is_measured = uses.items[i].index == 0 &&
                          is_only_measured(s, ir_inst_operand(user, 1), user, depth + 1);
        else
            is_measured = op == IR_OP_APPLY && gives_no_floats(s, user);
    }
    return is_measured;
}

static void stop_results(stopper *s, ir_inst *call)
{
    const ir_func *callee = ir_differ_callee(s->d, ir_inst_operand(call, 0));

    if (callee == NULL || !ir_func_has_attribute(callee, "_semantics \"autodiff.nonvarying\""))
        return;
    const ir_signature *signature = callee->type->signature;
    ir_builder b = ir_builder_after(call);
    for (uint32_t i = 0; i < ir_signature_first_param(signature); i++) {
        if (!is_only_measured(s, ir_inst_operand(call, 1 + i), call, 0))
            stop_memory(s, b, ir_inst_operand(call, 1 + i));
    }
    ir_value *constant = ir_emit_replace_by_copy(s->d, &b, call->results, IR_COPY_CONSTANT);
    ir_use_list uses = ir_uses_of(s->uses, call->results);
    for (uint32_t i = 0; i < uses.count; i++)
        uses.items[i].inst->operands[uses.items[i].index].value = constant;

    for (uint32_t i = 0; i < signature->result_count; i++) {
        const ir_type *type = signature->results[i].type;

        if (ir_type_layout(s->d->module, type)->kind == IR_LAYOUT_CLASS &&
            ir_reach_of(s->d, type)->shared_count > 0)
            ir_diag_warning(s->d->diags, ir_differ_span(s->d, call), "shared-constant",
                            "'%s' is a class, so derivatives still flow through its properties; "
                            "apply withoutDerivative(at:) to those instead",
                            ir_type_text(s->d->module, type));
    }
}

void ir_make_constants(ir_differ *d, ir_func *func)
{
    ir_arena arena = {0};
    stopper s = {d, ir_uses_new(func, &arena)};
    const ir_ownerships *ownerships = ir_ownerships_new(ir_cfg_new(func, &arena), &arena);

    /* Results come first: they rely on the uses as they are now. */
    IR_FOR_EACH_BLOCK (block, func) {
        IR_FOR_EACH_INST (inst, block) {
            if (inst->op == IR_OP_APPLY)
                stop_results(&s, inst);
        }
    }
    IR_FOR_EACH_BLOCK (block, func) {
        IR_FOR_EACH_INST (inst, block) {
            if (inst->op == IR_OP_STRUCT)
                stop_struct(&s, inst, ownerships);
            else if (inst->op == IR_OP_STRUCT_ELEMENT_ADDR || inst->op == IR_OP_REF_ELEMENT_ADDR)
                stop_property(&s, inst);
        }
    }
    ir_arena_free(&arena);
}
