/* Exposing the lazy initialisers that bear on a derivative. All others stay behind `once`, which
 * the passes can move out of loops, and which needs no tape. */
#include "autodiff/prepare/lazy_globals.h"

#include "analysis/uses.h"
#include "opt/edit.h"

static bool runs_initializer(const ir_step *step)
{
    return step->call != NULL && step->call->kind == IR_CALL_INITIALIZER;
}

static ir_map find_active(const ir_activity *a)
{
    ir_map initializers = {0};

    for (uint32_t i = 0; i < a->variants.count; i++) {
        const ir_variant *variant = a->variants.items[i];
        const ir_linear_program *program = variant->subject->program;

        for (uint32_t k = 0; k < program->step_count; k++) {
            const ir_step *step = program->steps[k];

            if (runs_initializer(step) && ir_step_is_active(variant, step))
                ir_map_put(&initializers, ir_map_key(step->call->callee), 1);
        }
    }
    return initializers;
}

static bool only_orders_addresses(ir_use_list uses)
{
    for (uint32_t i = 0; i < uses.count; i++) {
        if (uses.items[i].inst->op != IR_OP_GLOBAL_ADDR)
            return false;
    }
    return true;
}

/* The initialiser ignores its context, if it has one, so the token can stand for that. */
static bool expose(ir_autodiff *d, ir_inst *once, ir_use_list uses)
{
    ir_value *token = ir_inst_operand(once, 0), *initializer = ir_inst_operand(once, 1);
    ir_builder b = ir_builder_before(once), arms[2];

    if (!only_orders_addresses(uses))
        return false;
    ir_fork(&b, ir_build_builtin(&b, "once_claim", IR_VALUES(token), d->flag_type), arms);
    ir_build_apply(&arms[0], initializer,
                   initializer->type->signature->param_count > 0 ? IR_VALUES(token) : IR_NO_VALUES);
    for (uint32_t i = 0; i < uses.count; i++) {
        uses.items[i].inst->operand_count = 0;
        uses.items[i].inst->is_as_read = false;
    }
    ir_inst_remove(once);
    return true;
}

static bool expose_in(ir_autodiff *d, const ir_linear_program *program, const ir_map *active)
{
    ir_arena arena = {0};
    const ir_uses *uses = ir_uses_new(program->func, &arena);
    bool has_changed = false;

    for (uint32_t i = program->step_count; i-- > 0;) {
        const ir_step *step = program->steps[i];

        if (runs_initializer(step) && ir_map_has(active, ir_map_key(step->call->callee)))
            has_changed |= expose(d, (ir_inst *)step->inst, ir_uses_of(uses, step->inst->results));
    }
    ir_arena_free(&arena);
    if (has_changed)
        ir_resimplify(d->simplifier, program->func);
    return has_changed;
}

/* Any use may be the first, so none may run the initialiser unseen. */
bool ir_expose_initializers(const ir_activity *activity)
{
    ir_map active = find_active(activity);
    bool has_changed = false;

    for (uint32_t i = 0; i < activity->subjects.count && active.count > 0; i++)
        has_changed |= expose_in(activity->d, activity->subjects.items[i]->program, &active);
    ir_map_free(&active);
    if (has_changed) {
        ir_map_clear(&activity->d->programs);
        ir_map_clear(&activity->d->points_to);
    }
    return has_changed;
}
