/* Finding the closures that an inner derivative may be handed, before their makers are prepared. */
#include "autodiff/prepare/outer_closures.h"

#include "autodiff/analysis/shape.h"
#include "autodiff/prepare/closure.h"
#include "autodiff/prepare/prepare.h"

/* Extends the list to all that its functions reach, each once. They are linked but left as they
 * are. */
static void add_all_reached(ir_autodiff *d, ir_func_vec *funcs)
{
    ir_map seen = {0};
    uint32_t kept = 0;

    for (uint32_t i = 0; i < funcs->count; i++) {
        ir_func *func = funcs->items[i];

        if ((*ir_map_slot(&seen, ir_map_key(func)))++ == 0) {
            funcs->items[kept++] = func;
            ir_add_callees(d, func, funcs);
        }
    }
    funcs->count = kept;
    ir_map_free(&seen);
}

/* Such as the body of a training loop, which cannot be prepared before the derivative is made. */
static bool leads_to_unfinished(ir_autodiff *d, ir_func *func)
{
    ir_func_vec reached = {0};
    bool is_found = false;

    IR_VEC_PUSH(&reached, func);
    add_all_reached(d, &reached);
    for (uint32_t i = 0; i < reached.count; i++)
        is_found |= ir_is_being_linked(d, reached.items[i]);
    IR_VEC_FREE(&reached);
    return is_found;
}

static bool uses_global_closures(ir_autodiff *d, const ir_func *func)
{
    IR_FOR_EACH_BLOCK (block, func)
        IR_FOR_EACH_INST (inst, block)
            if (inst->op == IR_OP_GLOBAL_ADDR &&
                ir_reach_of(d, ir_type_object(inst->results->type))->has_closures)
                return true;
    return false;
}

static bool is_given_closures(ir_autodiff *d, ir_func *func)
{
    const ir_signature *signature = func->type->signature;
    ir_func_vec reached = {0};
    bool is_given = false;

    for (uint32_t i = 0; i < signature->param_count; i++)
        if (ir_reach_of(d, signature->params[i].type)->has_closures)
            return true;
    IR_VEC_PUSH(&reached, func);
    add_all_reached(d, &reached);
    for (uint32_t i = 0; i < reached.count && !is_given; i++)
        is_given = uses_global_closures(d, reached.items[i]);
    IR_VEC_FREE(&reached);
    return is_given;
}

static bool names_any(const ir_func *func, const ir_map *names)
{
    IR_FOR_EACH_BLOCK (block, func)
        IR_FOR_EACH_INST (inst, block)
            if (inst->op == IR_OP_FUNCTION_REF &&
                ir_map_has(names, ir_map_key(ir_inst_symbol(inst))))
                return true;
    return false;
}

/* The names of the file's functions that lead to the one which asks for the derivative. */
static ir_map find_callers(const ir_autodiff *d)
{
    const ir_items *file = &d->module->file;
    ir_map callers = {0};

    for (uint32_t i = 0; i < d->linked.count; i++)
        if (ir_is_being_linked(d, d->linked.items[i]))
            ir_map_put(&callers, ir_map_key(ir_link_origin(d->linker, d->linked.items[i]).name), 1);
    for (size_t known = 0; known < callers.count;) {
        known = callers.count;
        for (uint32_t i = 0; i < file->functions.count; i++)
            if (names_any(file->functions.items[i], &callers))
                ir_map_put(&callers, ir_map_key(file->functions.items[i]->name), 1);
    }
    return callers;
}

static bool has_derivative(const ir_items *file, const ir_func *func)
{
    for (uint32_t i = 0; i < file->derivative_witnesses.count; i++) {
        const ir_derivative_witness *witness = file->derivative_witnesses.items[i];

        if (witness->original == func->name && (witness->vjp != NULL || witness->jvp != NULL))
            return true;
    }
    return false;
}

/* The file's own code gets the derivative too, and must go on working for the callers that have
 * been asked for: all of them, or those of this run and of earlier ones. */
static void add_other_callers(ir_autodiff *d, ir_func_vec *makers)
{
    const ir_items *file = &d->module->file;
    ir_map callers = find_callers(d);

    for (uint32_t i = 0; i < file->functions.count; i++) {
        const ir_func *func = file->functions.items[i];

        if (!ir_map_has(&callers, ir_map_key(func->name)) ||
            !(d->fills_whole_file || has_derivative(file, func)) ||
            ir_type_canonical(d->module, func->type)->signature->generics != NULL)
            continue;
        ir_func *instance = ir_link(d->linker, func->name, (ir_type_list){0}, ir_func_span(func));

        if (instance != NULL)
            IR_VEC_PUSH(makers, instance);
    }
    ir_map_free(&callers);
}

bool ir_prepare_outer_closures(ir_autodiff *d, ir_func *func)
{
    if (!is_given_closures(d, func))
        return true;
    uint32_t known = d->closure_kinds.count;
    ir_func_vec makers = {0};

    d->has_outer_closures = true;
    for (uint32_t i = 0; i < d->linked.count; i++)
        IR_VEC_PUSH(&makers, d->linked.items[i]);
    add_other_callers(d, &makers);
    add_all_reached(d, &makers);
    for (uint32_t i = 0; i < makers.count; i++) {
        IR_FOR_EACH_BLOCK (block, makers.items[i]) {
            IR_FOR_EACH_INST (inst, block) {
                ir_closure_kind kind = ir_closure_made_by(d, inst);

                if (kind.function != NULL && !leads_to_unfinished(d, kind.function))
                    ir_closure_register(d, kind);
            }
        }
    }
    IR_VEC_FREE(&makers);
    for (uint32_t i = known; i < d->closure_kinds.count; i++) {
        if (!ir_prepare(d, d->closure_kinds.items[i].function))
            return false;
    }
    return true;
}
