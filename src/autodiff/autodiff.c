/* The driver of the differentiator: chooses the witnesses to fill in, and fills them. */
#include "autodiff/autodiff.h"

#include "analysis/lookup.h"
#include "autodiff/custom.h"
#include "autodiff/derive.h"
#include "autodiff/prepare/closure.h"
#include "autodiff/prepare/nested.h"
#include "autodiff/prepare/prepare.h"
#include "autodiff/witness.h"
#include "ir/scopes.h"
#include "text/stored.h"

/* False, with a diagnostic, if the prelude cannot be linked. free_context() is due either way. */
static bool init_context(ir_autodiff *d, ir_module *module, ir_buffer *activity, ir_diags *diags)
{
    *d = (ir_autodiff){
        .module = module,
        .diags = diags,
        .activity = activity,
        .linker = ir_linker_new(module, diags),
        .index_type = ir_type_builtin(module, "Int64"),
        .flag_type = ir_type_builtin(module, "Int1"),
        .cell_type = ir_type_builtin(module, "FPIEEE64"),
        .cells_type = ir_type_named(module, NULL, "_Cells", (ir_type_list){0}),
    };
    if (d->linker == NULL)
        return false;
    ir_linker_assume_whole_program(d->linker);
    d->simplifier = ir_simplifier_new(d->linker, activity != NULL, ir_prepare_inlining, d);
    return true;
}

static void free_context(ir_autodiff *d)
{
    ir_map *maps[] = {
        &d->shapes,       &d->storage,          &d->copiers[0],       &d->copiers[1],
        &d->prepared,     &d->settled,          &d->customs,          &d->warned,
        &d->catchers,     &d->dispatchers,      &d->closures,         &d->programs,
        &d->object_sizes, &d->missing,          &d->instance_customs, &d->stand_ins,
        &d->footprints,   &d->constant_globals, &d->hiders,           &d->with_floats,
        &d->shared_types, &d->sharing_notes,    &d->points_to,        &d->checkpointed,
        &d->loop_depths,  &d->segments,         &d->walkers[0],       &d->walkers[1],
        &d->opaque_notes, &d->opaque_types[0],  &d->opaque_types[1]};

    for (size_t i = 0; i < IR_COUNT_OF(maps); i++)
        ir_map_free(maps[i]);
    ir_table_free(&d->regions);
    ir_table_free(&d->finished);
    IR_VEC_FREE(&d->linked);
    IR_VEC_FREE(&d->closure_kinds);
    if (d->linker != NULL) {
        ir_simplifier_free(d->simplifier);
        ir_linker_free(d->linker);
    }
    ir_arena_free(&d->arena);
}

static bool is_generic(ir_autodiff *d, const ir_func *func)
{
    return ir_type_canonical(d->module, func->type)->signature->generics != NULL;
}

static bool fill_witness(ir_autodiff *d, ir_derivative_witness *witness, ir_func *instance,
                         ir_derivative_kind kind)
{
    if (ir_witness_function(witness, kind) != NULL && d->activity == NULL)
        return true;
    ir_func *derivative =
        ir_derive(d, instance, witness->original,
                  (ir_selection){witness->parameters, witness->results}, kind, witness->span);
    if (derivative == NULL)
        return false;
    if (d->activity == NULL) {
        ir_func_add_attribute(derivative, IR_GENERATED_DERIVATIVE);
        ir_witness_fill(d, witness, kind, derivative);
    }
    return true;
}

static ir_func *instance_of(ir_autodiff *d, const ir_func *func)
{
    return ir_link(d->linker, func->name, (ir_type_list){0}, ir_func_span(func));
}

/* Fills those of `original`, or all if that is NULL, and counts them. */
static bool fill_declared(ir_autodiff *d, const ir_func *original, ir_derivative_kind kind,
                          uint32_t *count)
{
    const ir_items *file = &d->module->file;
    bool is_fine = true;

    for (uint32_t i = 0; i < file->derivative_witnesses.count; i++) {
        ir_derivative_witness *witness = file->derivative_witnesses.items[i];
        const ir_func *func = ir_module_function(d->module, witness->original);

        if (!witness->has_body || func == NULL || (original != NULL && func != original))
            continue;
        *count += 1;
        if (!is_generic(d, func)) {
            ir_func *instance = instance_of(d, func);
            is_fine &= instance != NULL && fill_witness(d, witness, instance, kind);
        } else if (ir_witness_function(witness, kind) == NULL) {
            ir_diag_warning(d->diags, witness->span, "generic-witness",
                            "'%s' is generic, and is differentiated where it is called; -f and "
                            "--generic give it a derivative of its own",
                            ir_autodiff_name(d, func));
        }
    }
    return is_fine;
}

static bool differentiate_all(ir_autodiff *d, ir_derivative_kind kind)
{
    const ir_items *file = &d->module->file;
    uint32_t count = 0, function_count = file->functions.count;
    bool is_fine = fill_declared(d, NULL, kind, &count);

    for (uint32_t i = 0; is_fine && i < function_count; i++) {
        const ir_func *func = file->functions.items[i];

        if (ir_nested_is_needed(func) && !is_generic(d, func)) {
            ir_func *instance = instance_of(d, func);
            is_fine = instance != NULL && ir_prepare(d, instance);
            count++;
        }
    }
    if (count == 0)
        ir_diag_warning(d->diags, IR_NO_SPAN, "no-witness",
                        "nothing here is marked @differentiable; name a function with -f");
    return is_fine;
}

static bool differentiate_one(ir_autodiff *d, const ir_diff_request *request)
{
    const ir_func *original = ir_lookup_function(d->module, request->function, d->diags);
    ir_selection selection;
    uint32_t declared = 0;

    if (original == NULL)
        return false;
    ir_func *instance = ir_link_entry(d->linker, original, request->generic_arguments);
    if (instance == NULL)
        return false;
    if (is_generic(d, original)) {
        if (!ir_prepare(d, instance))
            return false;
        ir_link_export(d->linker, instance);
        original = instance;
    } else if (request->parameters == NULL && request->results == NULL) {
        bool is_fine = fill_declared(d, original, request->kind, &declared);
        if (declared > 0)
            return is_fine;
    }
    return ir_selection_read(d, original, request->parameters, request->results, &selection) &&
           fill_witness(d, ir_witness_for(d, original, selection), instance, request->kind);
}

/* Nothing may be simplified before every custom derivative is known, so this has a differ of its
 * own. */
static bool register_customs(ir_module *module, const ir_diff_request *request, ir_diags *diags)
{
    ir_autodiff d;
    bool is_fine = init_context(&d, module, NULL, diags);

    d.inlines_nothing = true;
    for (size_t i = 0; is_fine && i < request->custom_count; i++) {
        const ir_custom_derivative *custom = &request->customs[i];
        const ir_func *original = ir_lookup_function(module, custom->original, diags);
        const ir_func *function = ir_lookup_function(module, custom->function, diags);

        is_fine = original != NULL && function != NULL &&
                  ir_witness_register(&d, original, function, custom->kind, request->parameters);
    }
    free_context(&d);
    return is_fine;
}

bool ir_differentiate(ir_module *module, const ir_diff_request *request, ir_diags *diags)
{
    size_t errors = ir_diags_error_count(diags);
    ir_autodiff d;

    if (request->custom_count > 0 && !register_customs(module, request, diags))
        return false;
    bool is_fine = init_context(&d, module, request->activity, diags);
    d.checkpoints = request->checkpoints;
    d.fills_whole_file = request->function == NULL;
    uint32_t first_new = module->file.functions.count;
    if (is_fine) {
        ir_custom_collect(&d);
        is_fine = request->function == NULL ? differentiate_all(&d, request->kind)
                                            : differentiate_one(&d, request);
    }
    for (uint32_t i = first_new;
         is_fine && d.has_outer_closures && i < module->file.functions.count; i++)
        ir_closure_accept_originals(&d, module->file.functions.items[i]);
    free_context(&d);
    ir_module_retype_adjoints(module);
    ir_module_clone_scopes(module);
    if (is_fine)
        ir_stored_mark(module, true);
    return is_fine && ir_diags_error_count(diags) == errors;
}
