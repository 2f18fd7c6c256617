/* Folding an apply of a known partial_apply or @differentiable bundle into a direct call. */
#include "opt/edit.h"
#include "opt/passes/fold.h"

static ir_inst *behind_conversions(const ir_value *closure)
{
    ir_inst *inst = closure->inst;

    while (inst != NULL &&
           (inst->op == IR_OP_CONVERT_FUNCTION || inst->op == IR_OP_CONVERT_ESCAPE_TO_NOESCAPE))
        inst = ir_inst_operand(inst, 0)->inst;
    return inst;
}

ir_inst *ir_closure_maker(const ir_value *closure)
{
    ir_inst *inst = behind_conversions(closure);

    if (inst == NULL || ir_inst_field(inst, IR_FIELD_SUBSTITUTION) != NULL)
        return NULL;
    return inst->op == IR_OP_PARTIAL_APPLY || inst->op == IR_OP_THIN_TO_THICK_FUNCTION ? inst
                                                                                       : NULL;
}

ir_value *ir_fold_closure_query(ir_body *body, ir_inst *inst, ir_primitive query)
{
    const ir_inst *maker = ir_closure_maker(ir_inst_operand(inst, 0));
    const ir_inst *asked = ir_value_made_by(ir_inst_operand(inst, 1), IR_OP_FUNCTION_REF);
    const ir_inst *actual =
        maker == NULL ? NULL : ir_value_made_by(ir_inst_operand(maker, 0), IR_OP_FUNCTION_REF);
    ir_builder b = ir_builder_before(inst);
    ir_scalar index;

    if (!body->is_implicit || asked == NULL || actual == NULL)
        return NULL;
    bool is_same = ir_inst_symbol(asked) == ir_inst_symbol(actual);

    if (query == IR_PRIM_CLOSURE_IS)
        return ir_build_integer(&b, inst->results->type, is_same);
    if (!is_same || !ir_value_constant(ir_inst_operand(inst, 2), &index) || index.integer < 0 ||
        index.integer + 1 >= maker->operand_count)
        return NULL;
    ir_value *capture = ir_inst_operand(maker, (uint32_t)index.integer + 1);

    return ir_body_same_type(body, capture->type, inst->results->type) ? capture : NULL;
}

ir_value *ir_fold_derivative(ir_body *body, ir_inst *extract)
{
    const ir_inst *bundle = behind_conversions(ir_inst_operand(extract, 0));
    uint32_t index =
        ir_inst_has_flag(extract, IR_FLAG_VJP) ? 2 : ir_inst_has_flag(extract, IR_FLAG_JVP);

    if (!body->is_implicit || bundle == NULL || bundle->op != IR_OP_DIFFERENTIABLE_FUNCTION ||
        index >= bundle->operand_count)
        return NULL;
    ir_value *member = ir_inst_operand(bundle, index);

    if (member->type == extract->results->type)
        return member;
    const ir_signature *have = ir_type_canonical(body->func->module, member->type)->signature;
    const ir_signature *want =
        ir_type_canonical(body->func->module, extract->results->type)->signature;
    ir_signature unescaping = *have;
    ir_builder b = ir_builder_before(extract);

    unescaping.is_noescape = true;
    if (have->is_noescape || !want->is_noescape ||
        ir_type_function(body->func->module, &unescaping) != extract->results->type)
        return NULL;
    return ir_build_cast(&b, IR_OP_CONVERT_ESCAPE_TO_NOESCAPE, member, extract->results->type);
}

static bool same_params(const ir_param *one, const ir_param *other, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (one[i].type != other[i].type ||
            ir_convention_is_indirect(one[i].convention) !=
                ir_convention_is_indirect(other[i].convention) ||
            (ir_convention_is_indirect(one[i].convention) &&
             one[i].convention != other[i].convention))
            return false;
    return true;
}

/* Whether a conversion changed nothing but, at most, that the closure may throw. */
static bool fits(const ir_signature *called, const ir_signature *target, uint32_t capture_count)
{
    return target->generics == NULL && called->coroutine == target->coroutine &&
           called->is_async == target->is_async &&
           called->param_count + capture_count == target->param_count &&
           called->result_count == target->result_count &&
           called->yield_count == target->yield_count &&
           same_params(called->params, target->params, called->param_count) &&
           same_params(called->results, target->results, called->result_count) &&
           same_params(called->yields, target->yields, called->yield_count) &&
           (target->error.type == NULL
                ? called->error.type == NULL || !ir_convention_is_indirect(called->error.convention)
                : same_params(&called->error, &target->error, 1));
}

static bool captures_variable(const ir_inst *maker)
{
    for (uint32_t i = 1; i < maker->operand_count; i++)
        if (ir_type_is_address(ir_inst_operand(maker, i)->type) && !ir_closure_empties(maker, i))
            return true;
    return false;
}

/* A copy of what cannot be loaded, such as an existential, is worth its cost only where it frees a
 * variable from the closure. */
static bool can_keep(ir_body *body, const ir_inst *maker, const ir_type *type)
{
    if (ir_body_is_loadable(body, type))
        return ir_body_triviality(body, type) != IR_UNKNOWN;
    return ir_body_generics(body) == NULL && ir_body_triviality(body, type) == IR_NO &&
           !ir_body_is_noncopyable(body, type) && captures_variable(maker);
}

static bool can_pass_captures(ir_body *body, const ir_inst *call, const ir_inst *maker)
{
    for (uint32_t i = 1; i < maker->operand_count; i++) {
        const ir_type *type = ir_type_object(ir_inst_operand(maker, i)->type);

        if (ir_closure_empties(maker, i) &&
            (call->op == IR_OP_BEGIN_APPLY || body->opens_existentials ||
             !can_keep(body, maker, type)))
            return false;
    }
    return true;
}

static void copy_to(ir_builder *b, ir_value *from, ir_value *to)
{
    ir_field init = ir_build_flag(b, IR_FLAG_INIT);

    ir_build(b, IR_OP_COPY_ADDR, IR_VALUES(from, to), &init, 1);
}

/* Fills `slot` before `call` with what lay at `capture` before `maker` emptied it. A box is a
 * value, so its lifetime is worked out like that of a loaded one. */
static void carry(ir_body *body, ir_value *capture, ir_inst *maker, ir_value *slot, ir_inst *call)
{
    const ir_type *type = ir_type_object(capture->type);
    ir_builder early = ir_builder_before(maker), late = ir_builder_before(call);

    if (ir_body_is_loadable(body, type)) {
        ir_build_store(&late, ir_build_load(&early, capture), slot);
        return;
    }
    ir_field boxed = {.kind = IR_FIELD_TYPE, .type = ir_type_box(body->func->module, type)};
    ir_value *box = ir_build(&early, IR_OP_ALLOC_BOX, IR_NO_VALUES, &boxed, 1)->results;

    copy_to(&early, capture, ir_build_project_box(&early, box));
    copy_to(&late, ir_build_project_box(&late, box), slot);
}

static ir_value *pass_capture(ir_body *body, ir_inst *call, ir_inst *maker,
                              const ir_signature *target, uint32_t index)
{
    ir_value *capture = ir_inst_operand(maker, index);

    if (!ir_closure_empties(maker, index))
        return capture;
    ir_value *slot = ir_body_add_slot(body, call, ir_type_object(capture->type));

    carry(body, capture, maker, slot, call);
    if (ir_call_param(maker, target, index).convention == IR_IN)
        return slot;
    for (uint32_t i = 0; i == 0 || i < call->edge_count; i++) {
        ir_builder b = call->edge_count == 0 ? ir_builder_after(call)
                                             : ir_builder_before(call->edges[i].target->first);
        ir_build_destroy_addr(&b, slot);
    }
    return slot;
}

static void redirect(ir_body *body, ir_inst *call, ir_inst *maker, const ir_signature *target)
{
    uint32_t count = call->operand_count + maker->operand_count - 1;
    ir_value **operands = IR_NEW(&body->scratch, ir_value *, count);

    operands[0] = ir_inst_operand(maker, 0);
    for (uint32_t i = 1; i < call->operand_count; i++)
        operands[i] = ir_inst_operand(call, i);
    for (uint32_t i = 1; i < maker->operand_count; i++)
        operands[call->operand_count + i - 1] = pass_capture(body, call, maker, target, i);
    ir_redirect_call(call, (ir_values){operands, count});
}

static ir_inst *call_without_error(ir_body *body, ir_inst *call)
{
    ir_builder b = ir_builder_before(call);
    ir_value *result =
        ir_build_apply(&b, ir_inst_operand(call, 0), ir_body_operands(body, call, 1));

    ir_branch_instead(call, call->edges[0].target, IR_VALUES(result));
    return result->inst;
}

void ir_fold_call(ir_body *body, ir_inst *call)
{
    ir_inst *maker;

    while (body->is_implicit && (maker = ir_closure_maker(ir_inst_operand(call, 0))) != NULL) {
        const ir_signature *target =
            ir_type_canonical(body->func->module, ir_inst_operand(maker, 0)->type)->signature;

        if (!fits(ir_applied_signature(call), target, maker->operand_count - 1) ||
            !can_pass_captures(body, call, maker))
            return;
        redirect(body, call, maker, target);
        if (target->error.type == NULL)
            ir_inst_remove_flag(call, IR_FLAG_NOTHROW);
        if (target->error.type == NULL && call->op == IR_OP_TRY_APPLY)
            call = call_without_error(body, call);
    }
}
