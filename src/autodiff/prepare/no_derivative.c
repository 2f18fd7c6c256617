/* Keeping derivatives out of @noDerivative properties and the results of withoutDerivative(at:).
 *
 * Writes are stopped rather than reads. Such a property then never has a tangent, however it is
 * moved or read, and reading a large one costs nothing. */
#include "autodiff/prepare/no_derivative.h"

#include "analysis/ownership.h"
#include "analysis/uses.h"
#include "autodiff/prepare/deep_copy.h"
#include "autodiff/prepare/nonvarying.h"
#include "autodiff/prepare/shape_only.h"
#include "autodiff/prepare/sharing.h"

typedef struct stopper {
    ir_autodiff *d;
    const ir_uses *uses;
} stopper;

static void stop_operand(stopper *s, ir_inst *inst, uint32_t index)
{
    ir_builder b = ir_builder_before(inst);

    inst->operands[index].value = ir_emit_constant(s->d, &b, ir_inst_operand(inst, index));
}

static void stop_memory(stopper *s, ir_builder b, ir_value *address)
{
    ir_emit_constant(s->d, &b, address);
}

/* The `index`th place at which a call or a yield gives back what it was lent, if it has so many. */
static bool find_end(const stopper *s, ir_inst *inst, uint32_t index, ir_builder *b)
{
    if (inst->op == IR_OP_BEGIN_APPLY) {
        ir_use_list ends =
            ir_uses_of(s->uses, &inst->results[ir_applied_signature(inst)->yield_count]);

        if (index < ends.count)
            *b = ir_builder_after(ends.items[index].inst);
        return index < ends.count;
    }
    if (index < inst->edge_count)
        *b = ir_builder_before(inst->edges[index].target->first);
    else if (index == 0)
        *b = ir_builder_after(inst);
    return index == 0 || index < inst->edge_count;
}

/* To its borrower the place is a variable like any other. It gets a temporary, since inlining
 * would otherwise make constants of what it writes there and reads again. */
static void stop_after_loan(stopper *s, ir_use use, ir_value *address)
{
    const ir_type *type = ir_type_object(address->type);
    ir_builder b = ir_builder_before(use.inst);
    ir_value *slot = ir_type_has_floats(s->d, type) ? ir_build_alloc_stack(&b, type) : NULL;

    if (slot != NULL) {
        ir_linker_initialize(&b, address, slot, true);
        use.inst->operands[use.index].value = slot;
    }
    for (uint32_t i = 0; find_end(s, use.inst, i, &b); i++) {
        if (slot != NULL) {
            ir_linker_initialize(&b, slot, address, true);
            ir_build_unary(&b, IR_OP_DEALLOC_STACK, slot);
        }
        stop_memory(s, b, address);
    }
}

static void stop_after_call(stopper *s, ir_use use, ir_value *address)
{
    const ir_type *callee = ir_inst_operand(use.inst, 0)->type;
    ir_builder b;

    if (callee == NULL || callee->signature == NULL)
        return;
    ir_param param = ir_signature_argument(callee->signature, use.index - 1);
    if (ir_param_is_inout(param))
        stop_after_loan(s, use, address);
    else if (param.convention == IR_OUT && find_end(s, use.inst, 0, &b))
        stop_memory(s, b, address);
}

static void stop_write(stopper *s, ir_use use, ir_value *address, ir_value_vec *derived)
{
    ir_inst *inst = use.inst;

    switch (inst->op) {
    case IR_OP_STRUCT_ELEMENT_ADDR:
    case IR_OP_TUPLE_ELEMENT_ADDR:
    case IR_OP_INIT_ENUM_DATA_ADDR:
    case IR_OP_INIT_EXISTENTIAL_ADDR:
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
            stop_after_loan(s, use, address);
        break;
    default:
        break;
    }
}

static void stop_writes(stopper *s, ir_value *place)
{
    ir_value_vec derived = {0};

    if (ir_copy_is_needed(s->d, place->type, IR_COPY_CONSTANT) || ir_type_shares(s->d, place->type))
        IR_VEC_PUSH(&derived, place);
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
            (!is_borrowed || ir_autodiff_is_trivial(s->d, layout->parts[i].type)))
            stop_operand(s, inst, i);
    }
}

/* Only its addressor says that a global is @noDerivative. That is seen before the initialiser,
 * which it calls, and which takes the address for itself. */
static bool is_initialized_constant(ir_autodiff *d, const ir_inst *address)
{
    const ir_func *func = address->block->func;
    uint64_t global = ir_map_key(ir_inst_symbol(address));

    if (ir_func_is_nonvarying(func) && ir_func_has_attribute(func, "global_init"))
        ir_map_put(&d->constant_globals, global, 1);
    return ir_func_has_attribute(func, "global_init_once_fn") &&
           ir_map_has(&d->constant_globals, global);
}

/* Whether `inst` gives a @noDerivative property or global, or its address, as that result. */
static bool gives_constant(stopper *s, const ir_inst *inst, uint32_t result)
{
    if (inst->op == IR_OP_GLOBAL_ADDR)
        return is_initialized_constant(s->d, inst);
    if (inst->op == IR_OP_POINTER_TO_ADDRESS) {
        const ir_inst *call = ir_inst_operand(inst, 0)->inst;
        const ir_func *addressor = call == NULL || call->op != IR_OP_APPLY
                                       ? NULL
                                       : ir_autodiff_callee(s->d, ir_inst_operand(call, 0));
        return ir_func_is_nonvarying(addressor) && ir_func_has_attribute(addressor, "global_init");
    }
    if (inst->op != IR_OP_STRUCT_ELEMENT_ADDR && inst->op != IR_OP_REF_ELEMENT_ADDR &&
        inst->op != IR_OP_STRUCT_EXTRACT && inst->op != IR_OP_DESTRUCTURE_STRUCT)
        return false;
    const ir_type *aggregate = ir_type_object(ir_inst_operand(inst, 0)->type);
    const ir_layout *layout = ir_type_layout(s->d->module, aggregate);
    uint32_t part = inst->op == IR_OP_DESTRUCTURE_STRUCT ? result : ir_inst_part(inst, aggregate);

    return part < layout->count && layout->parts[part].is_no_derivative;
}

static void find_places(stopper *s, ir_inst *inst, ir_value_vec *places)
{
    for (uint32_t i = 0; i < inst->result_count; i++) {
        ir_value *value = &inst->results[i];

        if (value->type == NULL || !gives_constant(s, inst, i))
            continue;
        /* The callers of a getter answer for what it gives. */
        if (!ir_func_is_nonvarying(inst->block->func) &&
            !ir_is_used_for_shape_only(s->d, s->uses, value, inst))
            ir_sharing_note(s->d, inst, value->type, false);
        if (ir_type_is_address(value->type))
            IR_VEC_PUSH(places, value);
    }
}

void ir_make_constants(ir_autodiff *d, ir_func *func)
{
    ir_arena arena = {0};
    stopper s = {d, ir_uses_new(func, &arena)};
    const ir_ownerships *ownerships = ir_ownerships_new(ir_cfg_new(func, &arena), &arena);
    ir_value_vec places = {0};
    IR_VEC(ir_inst *) structs = {0};

    IR_FOR_EACH_BLOCK (block, func) {
        IR_FOR_EACH_INST (inst, block) {
            if (inst->op == IR_OP_STRUCT)
                IR_VEC_PUSH(&structs, inst);
            find_places(&s, inst, &places);
        }
    }
    ir_nonvarying_stop_calls(d, func, s.uses);
    for (uint32_t i = 0; i < structs.count; i++)
        stop_struct(&s, structs.items[i], ownerships);
    for (uint32_t i = 0; i < places.count; i++)
        stop_writes(&s, places.items[i]);
    ir_sharing_note_callees(d, func);
    IR_VEC_FREE(&structs);
    IR_VEC_FREE(&places);
    ir_arena_free(&arena);
}
