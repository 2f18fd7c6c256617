/* Making one derivative with Swift's name and type, and all the derivatives that it calls. */
#include "autodiff/derive.h"

#include "autodiff/chart.h"
#include "autodiff/codegen/derivation.h"
#include "autodiff/codegen/replay.h"
#include "autodiff/codegen/thunk.h"
#include "autodiff/custom.h"
#include "autodiff/prepare/checkpoint.h"
#include "autodiff/prepare/deep_copy.h"
#include "autodiff/prepare/lazy_globals.h"
#include "autodiff/prepare/prepare.h"
#include "autodiff/prepare/sharing.h"
#include "mangle/names.h"

#include <stdlib.h>

ir_func *ir_derive_declare(ir_autodiff *d, ir_name symbol, const ir_interface *interface,
                           ir_derivative_kind kind, const ir_signature *map, const char *suffix)
{
    static const ir_symbol_derivative_kind kinds[2][2] = {
        [IR_JVP] = {IR_SYMBOL_JVP, IR_SYMBOL_DIFFERENTIAL},
        [IR_VJP] = {IR_SYMBOL_VJP, IR_SYMBOL_PULLBACK},
    };
    /* The grammar of names has no empty mask. */
    ir_symbol_derivative parts = {symbol, kinds[kind][map != NULL],
                                  interface->parameter_mask[0] == '\0' ? "U"
                                                                       : interface->parameter_mask,
                                  interface->result_mask[0] == '\0' ? "U" : interface->result_mask};
    char *name = ir_symbol_of_derivative(&parts);
    ir_signature signature = map != NULL ? *map : *interface->type->signature;

    if (map != NULL || signature.representation == IR_C_FUNCTION) {
        signature.representation = IR_THIN;
        signature.callee = IR_UNOWNED;
    }
    ir_func *func = ir_autodiff_new_function(d, name != NULL ? name : symbol, suffix, &signature);
    free(name);
    return func;
}

static bool declare_customs(ir_activity *a, ir_variant *variant)
{
    const ir_linear_program *program = variant->subject->program;

    for (uint32_t i = 0; i < program->step_count; i++) {
        const ir_step *step = program->steps[i];
        ir_target *target = &variant->targets[i];

        if (step->kind != IR_STEP_CALL || !ir_step_is_active(variant, step))
            continue;
        target->derivative = target->variant != NULL
                                 ? &target->variant->derivative
                                 : ir_custom_link(a->d, step->call->callee, target->custom, a->kind,
                                                  ir_autodiff_span(a->d, step->inst));
        if (target->derivative == NULL)
            return false;
    }
    return true;
}

static bool is_borrowed(ir_convention convention)
{
    return convention == IR_IN_GUARANTEED || convention == IR_GUARANTEED ||
           convention == IR_UNOWNED;
}

/* Whether the port is a parameter with arrays, and is borrowed or not as `borrowed` says. */
static bool is_array_input(ir_autodiff *d, const ir_interface *interface, const ir_port *port,
                           bool borrowed)
{
    return port->role == IR_PORT_PARAM && port->is_input &&
           is_borrowed(interface->type->signature->params[port->index].convention) == borrowed &&
           ir_copy_is_needed(d, port->pairing->primal, IR_COPY_UNSHARED);
}

static bool takes_arrays(ir_autodiff *d, const ir_interface *interface, bool borrowed)
{
    for (uint32_t i = 0; i < interface->count; i++) {
        if (is_array_input(d, interface, &interface->ports[i], borrowed))
            return true;
    }
    return false;
}

/* Makes `func` call `callee` with deep copies of its borrowed arrays, or else of the others. */
static void build_copying_thunk(ir_autodiff *d, ir_func *func, const ir_interface *interface,
                                ir_func *callee, bool borrowed)
{
    const ir_signature *signature = func->type->signature;
    ir_thunk thunk = ir_thunk_begin(func);
    ir_builder *b = &thunk.b;

    for (uint32_t i = 0; i < interface->count; i++) {
        const ir_port *port = &interface->ports[i];

        if (!is_array_input(d, interface, port, borrowed))
            continue;
        ir_value **argument =
            &thunk.arguments.items[ir_signature_first_param(signature) + port->index];
        if (signature->params[port->index].convention == IR_IN_GUARANTEED) {
            ir_value *slot = ir_build_alloc_stack(b, port->pairing->primal);
            ir_build_store(b, ir_build_load(b, *argument), slot);
            *argument = slot;
        } else if (borrowed) {
            *argument = ir_build_copy(b, *argument);
        }
        *argument = ir_emit_replace_by_copy(d, b, *argument, IR_COPY_UNSHARED);
        if (borrowed)
            IR_VEC_PUSH(&thunk.temporaries, *argument);
    }
    ir_thunk_call(&thunk, ir_build_function_ref(b, callee));
    ir_thunk_end(&thunk);
    if (borrowed)
        ir_func_add_attribute(func, IR_UNSHARING_THUNK);
}

/* Two elements or arguments that share an array's buffer would share its cells. Each must have a
 * derivative of its own, so the derivative proper is given deep copies. Those of borrowed arrays
 * come first, and can be bypassed. The others also make an array unique, which saves the derivative
 * of copy-on-write. */
static void build_unsharing_thunk(ir_autodiff *d, ir_func *func, ir_derivative inner)
{
    bool borrows = takes_arrays(d, inner.interface, true);
    ir_func *callee = inner.func;

    if (borrows && takes_arrays(d, inner.interface, false)) {
        callee = ir_autodiff_new_function(d, func->name, ".owning", func->type->signature);
        build_copying_thunk(d, callee, inner.interface, inner.func, false);
    }
    build_copying_thunk(d, func, inner.interface, callee, borrows);
}

/* A root that is just what a caller would ask for need not be made again for one. */
static void share_root(ir_activity *a)
{
    const ir_interface *interface = a->root->derivative.interface;
    const ir_interface *ours = ir_interface_of_ours(a->d, a->root->subject->program->func->type,
                                                    interface->parameter_mask, a->kind, false);

    if (ours->type == interface->type && strcmp(ours->result_mask, interface->result_mask) == 0)
        ir_activity_share(a, a->root, interface->parameter_mask);
}

static void emit_variant(ir_activity *a, const ir_variant *variant, ir_func *map)
{
    ir_func *taping = variant->derivative.func;

    if (ir_func_has_attribute(variant->subject->program->func, "noinline"))
        ir_func_add_attribute(taping, "noinline");
    if (a->kind == IR_VJP && ir_is_segment(a->d, variant->subject->program->func)) {
        taping = ir_autodiff_new_function(a->d, taping->name, ".taping", taping->type->signature);
        ir_func_add_attribute(taping, "noinline");
        ir_emit_replay(a->d, variant, taping);
    }
    ir_emit_derivative(a->d, variant, taping, map, a->kind);
}

static ir_func *emit_all(ir_activity *a, ir_name symbol)
{
    ir_autodiff *d = a->d;
    ir_derivative *root = &a->root->derivative;
    ir_func *thunk =
        takes_arrays(d, root->interface, true) || takes_arrays(d, root->interface, false)
            ? ir_derive_declare(d, symbol, root->interface, a->kind, NULL, "")
            : NULL;
    ir_func **maps = IR_NEW(&a->arena, ir_func *, a->variants.count);

    for (uint32_t i = 0; i < a->variants.count; i++) {
        ir_variant *variant = a->variants.items[i];
        ir_derivative *derivative = &variant->derivative;
        const ir_func *func = variant->subject->program->func;
        ir_name name = i == 0 ? symbol : ir_link_origin(d->linker, func).name;

        if (i > 0)
            derivative->interface = ir_interface_of_ours(
                d, func->type, variant->mask, a->kind, variant->subject->has[IR_EFFECT_USES_CELLS]);
        const char *suffix = derivative->interface->takes_cells ? ".cells" : "";
        derivative->func = ir_derive_declare(d, name, derivative->interface, a->kind, NULL,
                                             i == 0 && thunk != NULL ? ".unshared" : suffix);
        maps[i] = ir_derive_declare(d, name, derivative->interface, a->kind,
                                    derivative->interface->map_type->signature, suffix);
    }
    for (uint32_t i = 0; i < a->variants.count; i++)
        emit_variant(a, a->variants.items[i], maps[i]);
    for (uint32_t i = 1; i < a->variants.count; i++)
        ir_activity_share(a, a->variants.items[i], a->variants.items[i]->mask);
    share_root(a);
    if (thunk != NULL)
        build_unsharing_thunk(d, thunk, *root);
    return thunk != NULL ? thunk : root->func;
}

/* The body of a function with a custom derivative is not what defines its derivative, but a call
 * of it is. This serves for other parameters than the custom one's, and for a function with no
 * body. */
static ir_func *caller_of(ir_autodiff *d, ir_func *func)
{
    ir_signature signature = *func->type->signature;

    signature.representation =
        signature.representation == IR_C_FUNCTION ? IR_THIN : signature.representation;
    ir_func *caller =
        ir_autodiff_new_function(d, ir_link_origin(d->linker, func).name, ".caller", &signature);
    ir_thunk thunk = ir_thunk_begin(caller);
    caller->position = func->position;
    ir_thunk_call(&thunk, ir_build_function_ref(&thunk.b, func));
    ir_thunk_end(&thunk);
    return caller;
}

static ir_func *derive(ir_autodiff *d, ir_func *func, ir_name symbol, const ir_interface *interface,
                       ir_derivative_kind kind)
{
    ir_activity activity;

    if (!ir_prepare_root(d, func, kind))
        return NULL;
    if (func->first == NULL || ir_custom_exists(d, func))
        func = caller_of(d, func);
    bool is_fine = ir_activity_analyse(&activity, d, func, interface, kind);
    while (is_fine && ir_expose_initializers(&activity)) {
        ir_activity_free(&activity);
        is_fine = ir_activity_analyse(&activity, d, func, interface, kind);
    }
    if (is_fine && d->activity != NULL && d->nesting == 0) {
        ir_activity_print(&activity, d->activity);
        ir_activity_free(&activity);
        return func;
    }
    bool is_analysed = is_fine;
    is_fine = is_fine && ir_sharing_check(&activity) && ir_activity_check(&activity);
    for (uint32_t i = 0; is_fine && i < activity.variants.count; i++)
        is_fine = declare_customs(&activity, activity.variants.items[i]);
    if (is_fine)
        ir_activity_warn_of_hidden_state(&activity);
    if (is_analysed)
        ir_activity_warn_of_missing(&activity);
    ir_func *derivative = is_fine ? emit_all(&activity, symbol) : NULL;
    ir_activity_free(&activity);
    return derivative != NULL && ir_simplify(d->simplifier, derivative) ? derivative : NULL;
}

static ir_func *derive_by_chart(ir_autodiff *d, const ir_func *func, ir_func *chart, ir_name symbol,
                                ir_selection selection, ir_derivative_kind kind, ir_span span)
{
    const ir_func *of_chart = ir_derive(d, chart, chart->name, selection, kind, span);

    if (of_chart == NULL || (d->activity != NULL && d->nesting == 0))
        return of_chart == NULL ? NULL : chart;
    ir_interface interface = *ir_interface_of_swift(d, chart->type, selection, kind, span);

    interface.parameter_mask =
        ir_arena_string(&d->arena, interface.parameter_mask, func->type->signature->param_count);
    interface.type =
        ir_derivative_type(d->module, func->type, selection.parameters, selection.results, kind);
    ir_func *derivative = ir_derive_declare(d, symbol, &interface, kind, NULL, "");

    ir_chart_emit_derivative(d, derivative, of_chart);
    return derivative;
}

ir_func *ir_derive(ir_autodiff *d, ir_func *func, ir_name symbol, ir_selection selection,
                   ir_derivative_kind kind, ir_span span)
{
    if (!ir_prepare_links(d, func, kind))
        return NULL;
    ir_func *chart = ir_chart_function(d, func, selection, kind);

    if (chart != NULL)
        return derive_by_chart(d, func, chart, symbol, selection, kind, span);
    const ir_interface *interface = ir_interface_of_swift(d, func->type, selection, kind, span);

    if (interface == NULL)
        return NULL;
    const char *key = ir_arena_printf(&d->arena, "%s %d %s %s", func->name, (int)kind,
                                      interface->parameter_mask, interface->result_mask);
    ir_func *derivative = ir_table_get(&d->finished, key, strlen(key));
    if (derivative == NULL && (derivative = derive(d, func, symbol, interface, kind)) != NULL)
        ir_table_put(&d->finished, key, strlen(key), derivative);
    return derivative;
}
