/* Running the families of rules over a function, and over a module's functions on several threads.
 */
#include "base/parallel.h"
#include "ir/shadowing.h"
#include "ir/types/type_store.h"
#include "verifier/dialect.h"
#include "verifier/scopes.h"

static const ir_verify_options default_options;

const ir_uses *ir_verifier_uses(ir_verifier *v)
{
    if (v->uses == NULL)
        v->uses = ir_uses_new(v->func, &v->arena);
    return v->uses;
}

static void count_value(ir_verifier *v, const ir_value *value)
{
    v->stats.values++;
    v->stats.unknown_types += value->type == NULL;
    v->stats.unknown_ownerships += v->ownerships != NULL &&
                                   ir_cfg_is_reachable(v->cfg, ir_value_block(value)) &&
                                   !ir_value_ownership_is_known(v->ownerships, value);
}

static void count_function(ir_verifier *v)
{
    v->stats.functions++;
    IR_FOR_EACH_BLOCK (block, v->func) {
        for (uint32_t i = 0; i < block->argument_count; i++)
            count_value(v, block->arguments[i]);
        IR_FOR_EACH_INST (inst, block) {
            v->stats.instructions++;
            v->stats.unknown_instructions += inst->op == IR_OP_UNKNOWN;
            for (uint32_t i = 0; i < inst->result_count; i++)
                count_value(v, &inst->results[i]);
        }
    }
}

/* Nothing is known of what an unknown instruction does, so its values are left alone from here. */
static void check_inst(ir_verifier *v, const ir_inst *inst)
{
    if (!ir_verifier_understands(v, inst)) {
        ir_check_misplaced_qualifier(v, inst);
        for (uint32_t i = 0; i < inst->operand_count; i++)
            ir_verifier_mark_faulty(v, ir_inst_operand(inst, i));
        for (uint32_t i = 0; i < inst->result_count; i++)
            ir_verifier_mark_mistyped(v, &inst->results[i]);
        for (uint32_t i = 0; i < inst->edge_count; i++)
            for (uint32_t j = 0; j < inst->edges[i].target->argument_count; j++)
                ir_verifier_mark_faulty(v, inst->edges[i].target->arguments[j]);
        return;
    }
    ir_check_form(v, inst);
    ir_check_written_types(v, inst);
    ir_check_types(v, inst);
    ir_check_conversion(v, inst);
    ir_check_existential(v, inst);
    ir_check_method(v, inst);
    ir_check_pack(v, inst);
    ir_check_aggregate(v, inst);
    ir_check_call(v, inst);
    ir_check_concurrency(v, inst);
    ir_check_terminator(v, inst);
    ir_check_differentiation(v, inst);
    ir_note_guessed_types(v, inst);
    ir_excuse_other_versions(v, inst);
}

static void check_block(ir_verifier *v, const ir_block *block)
{
    IR_FOR_EACH_INST (inst, block)
        check_inst(v, inst);
}

static bool is_exempt(const ir_verifier *v, const ir_func *func, const char *attribute)
{
    return !v->options->checks_exempt && ir_func_has_attribute(func, attribute);
}

static void check_body(ir_verifier *v)
{
    if (!ir_check_structure(v))
        return;
    for (uint32_t i = 0; i < v->cfg->order.count; i++)
        check_block(v, v->cfg->order.items[i]);
    IR_FOR_EACH_BLOCK (block, v->func)
        if (!ir_cfg_is_reachable(v->cfg, block))
            check_block(v, block);
    if (v->mentions_opened_type)
        ir_check_opened_types(v);
    ir_check_suspensions(v);
    if (v->func->is_ossa && !is_exempt(v, v->func, "_semantics \"verify.ownership.sil.never\""))
        v->ownerships = ir_ownerships_new(v->cfg, &v->arena);
    ir_verifier_find_scopes(v);
    if (v->ownerships != NULL)
        ir_check_operands(v);
    ir_check_scope_uses(v);
    ir_check_lifetimes(v);
    ir_check_stack_order(v);
    if (v->ownerships != NULL)
        ir_check_memory(v);
    ir_check_read_only(v);
    if (v->options->stats != NULL)
        count_function(v);
}

static void check_unless_ambiguous(ir_verifier *v)
{
    ir_diags *diags = v->diags, found = {.function = diags->function};

    if (v->options->is_for_transforming && ir_func_refuse_redeclared_type(v->func, diags))
        return;
    v->diags = &found;
    check_body(v);
    v->diags = diags;
    if (ir_diags_count(&found) > 0 && !ir_verifier_has_ambiguous_body(v))
        ir_diags_append(diags, &found);
    ir_diags_free(&found);
}

static void begin_values(ir_verifier *v, const ir_func *func)
{
    v->is_faulty = ir_bitset_new(&v->arena, func->value_count);
    v->has_guessed_type = ir_bitset_new(&v->arena, func->value_count);
    v->rejected = NULL;
}

static void check_definition(ir_verifier *v, const ir_func *func)
{
    const ir_type *type = ir_type_in_body(v->module, func->type);

    if (type == NULL || type->signature == NULL)
        return;
    v->signature = type->signature;
    v->generics = func->type->generics;
    v->ownerships = NULL;
    v->uses = NULL;
    begin_values(v, func);
    v->lacks_coroutine_type = v->mentions_opened_type = false;
    ir_map_clear(&v->debug_arguments);
    ir_name attribute = ir_signature_unknown_attribute(v->signature);

    if (attribute != NULL && !v->options->is_for_transforming)
        ir_verifier_error(v, ir_func_span(func), IR_FAULT_UNKNOWN_ATTRIBUTE,
                          "unknown attribute '%s'; the function is not checked", attribute);
    else if (func->has_unknown_attribute && v->options->is_for_transforming)
        ir_verifier_error(v, ir_func_span(func), IR_FAULT_OSSA_FORM,
                          "an argument has an unknown attribute, so the function cannot be used");
    else if (!func->has_unknown_attribute) /* of which the reader has warned */
        check_unless_ambiguous(v);
}

static void check_function(ir_verifier *v, const ir_func *func)
{
    if (is_exempt(v, func, "_semantics \"sil.verify_none\""))
        return;
    ir_diags_set_function(v->diags, func->name);
    v->func = func;
    v->generics = NULL;
    if (v->is_whole_module)
        ir_check_declaration(v, func);
    if (ir_verifier_expect_valid_type(v, ir_func_span(func), func->type) && func->first != NULL)
        check_definition(v, func);
    ir_diags_set_function(v->diags, NULL);
    ir_arena_free(&v->arena);
}

static void finish(ir_verifier *v)
{
    ir_verify_stats *total = v->options->stats;

    if (total != NULL) {
        total->functions += v->stats.functions;
        total->instructions += v->stats.instructions;
        total->unknown_instructions += v->stats.unknown_instructions;
        total->values += v->stats.values;
        total->unknown_types += v->stats.unknown_types;
        total->unknown_ownerships += v->stats.unknown_ownerships;
        total->locations += v->stats.locations;
        total->escaped_locations += v->stats.escaped_locations;
        total->witnesses += v->stats.witnesses;
        total->unknown_witnesses += v->stats.unknown_witnesses;
    }
    ir_map_free(&v->builtins);
    ir_map_free(&v->shadowed_names);
    ir_map_free(&v->type_modules);
    ir_map_free(&v->sound_types);
    ir_map_free(&v->debug_arguments);
    ir_arena_free(&v->lasting_arena);
    ir_arena_free(&v->arena);
}

static ir_verifier new_verifier(ir_module *module, const ir_verify_options *options,
                                const ir_file_dialect *dialect, ir_diags *diags)
{
    return (ir_verifier){.module = module,
                         .options = options != NULL ? options : &default_options,
                         .diags = diags,
                         .has_opaque_values = dialect->has_opaque_values,
                         .is_linked = dialect->is_linked,
                         .is_swift5 = dialect->is_swift5,
                         .scope_functions = &dialect->scope_functions,
                         .own_scopes = &dialect->own_scopes,
                         .witnesses = &dialect->witnesses};
}

bool ir_verify_function(const ir_func *func, const ir_verify_options *options, ir_diags *diags)
{
    ir_file_dialect dialect = {.has_opaque_values = ir_func_opaque_evidence(func) > 0,
                               .is_linked = true};
    ir_verifier v = new_verifier(func->module, options, &dialect, diags);
    size_t errors_before = ir_diags_error_count(diags);

    check_function(&v, func);
    finish(&v);
    return ir_diags_error_count(diags) == errors_before;
}

typedef struct worker {
    ir_verifier verifier;
    ir_diags diags;
} worker;

static void check_nth_function(void *workers, size_t index, unsigned number)
{
    ir_verifier *v = &((worker *)workers)[number].verifier;

    check_function(v, v->module->file.functions.items[index]);
}

/* An initialiser has no signature, control flow or ownership, and Swift checks only the kinds of
 * its types. */
static void check_initializer(ir_verifier *v, const ir_func *initializer)
{
    v->func = initializer;
    begin_values(v, initializer);
    IR_FOR_EACH_BLOCK (block, initializer)
        IR_FOR_EACH_INST (inst, block)
            if (inst->op == IR_OP_APPLY)
                ir_verifier_reject(v, inst, IR_FAULT_STATIC_INITIALIZER,
                                   "the initialiser of a global cannot call a function");
            else
                ir_check_shapes(v, inst);
    ir_arena_free(&v->arena);
}

static void check_other_items(ir_verifier *v)
{
    const ir_items *file = &v->module->file;

    for (uint32_t i = 0; i < file->globals.count; i++) {
        const ir_global *global = file->globals.items[i];

        ir_check_global(v, global);
        if (global->initializer != NULL && !v->options->is_for_transforming)
            check_initializer(v, global->initializer);
    }
    /* Linking refuses a faulty entry if it needs it. */
    for (uint32_t i = 0; i < file->all.count && !v->options->is_for_transforming; i++)
        if (file->all.items[i]->head.form >= IR_FORM_VTABLE)
            ir_check_table(v, file->all.items[i]);
    for (uint32_t i = 0; i < v->module->file.derivative_witnesses.count; i++) {
        const ir_derivative_witness *witness = v->module->file.derivative_witnesses.items[i];

        ir_diags_set_function(v->diags, witness->original);
        ir_check_witness(v, witness);
    }
    ir_diags_set_function(v->diags, NULL);
}

bool ir_verify_module(ir_module *module, const ir_verify_options *options, ir_diags *diags)
{
    unsigned count = options == NULL || options->thread_count == 0 ? 1 : options->thread_count;
    worker *workers = ir_alloc_zeroed(count, sizeof(worker));
    ir_file_dialect dialect = ir_dialect_of(module);
    size_t errors_before = ir_diags_error_count(diags);

    for (unsigned i = 0; i < count; i++) {
        workers[i].verifier = new_verifier(module, options, &dialect, &workers[i].diags);
        workers[i].verifier.is_whole_module =
            !dialect.is_pass_log && (options == NULL || !options->is_fragment);
    }
    ir_parallel_for(module->file.functions.count, count, check_nth_function, workers);
    check_other_items(&workers[0].verifier);
    for (unsigned i = 0; i < count; i++) {
        ir_diags_append(diags, &workers[i].diags);
        finish(&workers[i].verifier);
    }
    free(workers);
    ir_dialect_free(&dialect);
    return ir_diags_error_count(diags) == errors_before;
}

bool ir_verify_for_transforming(ir_module *module, unsigned thread_count, ir_diags *diags)
{
    ir_verify_options options = {
        .checks_exempt = true, .is_for_transforming = true, .thread_count = thread_count};
    bool is_valid = ir_verify_module(module, &options, diags);

    for (uint32_t i = 0; i < module->library.functions.count; i++)
        is_valid &= ir_verify_function(module->library.functions.items[i], &options, diags);
    return is_valid;
}

/* Marks the functions with errors of their own, and counts those. */
static size_t mark_faulty(const ir_items *items)
{
    ir_verify_options options = {.checks_exempt = true, .is_for_transforming = true};
    ir_diags found = {0};

    for (uint32_t i = 0; i < items->functions.count; i++)
        items->functions.items[i]->is_faulty =
            !ir_verify_function(items->functions.items[i], &options, &found);
    size_t count = ir_diags_error_count(&found);

    ir_diags_free(&found);
    return count;
}

bool ir_verify_for_linking(ir_module *module, unsigned thread_count, ir_diags *diags)
{
    ir_diags *found = &module->deferred_faults;

    ir_diags_free(found);
    bool is_valid = ir_verify_for_transforming(module, thread_count, found);

    if (!is_valid &&
        mark_faulty(&module->file) + mark_faulty(&module->library) == ir_diags_error_count(found))
        return true;
    ir_diags_append(diags, found);
    return is_valid;
}

/* swiftc prints both types by the one name, so the library's functions get the wrong one. */
static void note_namesakes(const ir_module *module, ir_diags *diags)
{
    const ir_decls *decls = &module->types->decls;

    for (uint32_t i = 0; i < decls->all.count; i++) {
        const ir_decl *decl = decls->all.items[i];

        if (decl->kind != IR_DECL_UNDECLARED && ir_decl_member(&decls->file, decl->name) == decl &&
            ir_decl_member(&decls->library, decl->name) != NULL)
            ir_diag_note(diags, IR_NO_SPAN,
                         "the file declares a type %s, which SIL does not tell from Swift.%s; "
                         "rename it",
                         decl->name, decl->name);
    }
}

bool ir_verify_transformed(ir_module *module, ir_diags *diags)
{
    ir_verify_options options = {.checks_exempt = true};
    ir_file_dialect dialect = ir_dialect_of(module);
    ir_verifier v = new_verifier(module, &options, &dialect, diags);
    size_t errors_before = ir_diags_error_count(diags);
    const ir_func *faulty = NULL;

    for (ir_rule rule = 0; rule < IR_RULE_COUNT; rule++)
        options.is_disabled[rule] = ir_rule_is_warning(rule);
    for (uint32_t i = 0; i < module->file.functions.count && faulty == NULL; i++) {
        if (module->file.functions.items[i]->is_edited)
            check_function(&v, module->file.functions.items[i]);
        if (ir_diags_error_count(diags) > errors_before)
            faulty = v.func;
    }
    finish(&v);
    ir_dialect_free(&dialect);
    if (faulty == NULL)
        return true;
    ir_diag_note(diags, IR_NO_SPAN,
                 "this shows only in the transformed @%s: either the input contradicts itself "
                 "where the verifier cannot see, or libir is at fault",
                 faulty->name);
    note_namesakes(module, diags);
    return false;
}
