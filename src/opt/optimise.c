/* Optimising a whole file.
 *
 * The functions that can be linked are optimised as instances, which then take the places of their
 * originals. The others are optimised where they stand, each by itself. */
#include "opt/pipeline.h"

#include "ir/scopes.h"
#include "ir/types/decl.h"
#include "opt/library.h"
#include "opt/no_derivative.h"
#include "opt/passes/passes.h"
#include "opt/reach.h"
#include "text/stored.h"

typedef IR_VEC(ir_func *) func_vec;

typedef struct optimiser {
    ir_module *module;
    const ir_pipeline *pipeline;
    ir_map differentiated; /* the names of functions whose derivative is not that of their body */
    ir_map optimised;      /* the functions that came from the linker */
    ir_linker *linker;
} optimiser;

static bool is_unreached(const ir_func *func, void *reached)
{
    return !ir_map_has(reached, ir_map_key(func->name));
}

static bool may_run(const optimiser *o, ir_pass_id pass)
{
    return o->pipeline->before == NULL || o->pipeline->before(o->pipeline->context, pass, NULL);
}

static void has_run(const optimiser *o, ir_pass_id pass)
{
    if (o->pipeline->after != NULL)
        o->pipeline->after(o->pipeline->context, pass, NULL);
}

static void remove_dead_functions(const optimiser *o)
{
    if (!ir_pipeline_has(o->pipeline, IR_PASS_DEAD_FUNCTIONS) ||
        !may_run(o, IR_PASS_DEAD_FUNCTIONS))
        return;
    ir_reach_set r = ir_reach_roots(o->module, true);

    ir_reach_close(&r);
    ir_module_remove_functions(o->module, is_unreached, &r.reached);
    ir_reach_free(&r);
    has_run(o, IR_PASS_DEAD_FUNCTIONS);
}

static void fold_key_paths(const optimiser *o)
{
    if (!ir_pipeline_has(o->pipeline, IR_PASS_KEY_PATHS) || !may_run(o, IR_PASS_KEY_PATHS))
        return;
    ir_program program = {.module = o->module};

    for (uint32_t i = 0; i < o->module->file.functions.count; i++) {
        ir_body body = {.program = &program, .func = o->module->file.functions.items[i]};

        ir_body_run(&body, ir_fold_key_paths);
        ir_body_free(&body);
    }
    ir_program_free(&program);
    has_run(o, IR_PASS_KEY_PATHS);
}

/* What only the stubs called is dead too. */
static void stub_unused_functions(const optimiser *o)
{
    if (!ir_pipeline_has(o->pipeline, IR_PASS_STUB_UNUSED) || !may_run(o, IR_PASS_STUB_UNUSED))
        return;
    bool has_changed = ir_stub_unused_functions(o->module);

    has_run(o, IR_PASS_STUB_UNUSED);
    if (has_changed)
        remove_dead_functions(o);
}

/* A call must stay if a differentiator would treat it otherwise than its body. */
static ir_inlining keep_derivatives(void *context, const ir_inst *call, const ir_func *callee)
{
    const optimiser *o = context;

    return ir_func_is_nonvarying(callee) || ir_call_lends_no_derivative(o->linker, call, callee) ||
                   ir_map_has(&o->differentiated,
                              ir_map_key(ir_link_origin(o->linker, callee).name))
               ? IR_INLINE_NEVER
               : IR_INLINE_IF_CHEAP;
}

/* Whether `func` leads to a specialised function that its witness would no longer name. */
static bool loses_witness(optimiser *o, ir_func *func)
{
    func_vec pending = {0};
    ir_map seen = {0};
    bool loses = false;

    IR_VEC_PUSH(&pending, func);
    while (pending.count > 0 && !loses) {
        const ir_func *next = IR_VEC_POP(&pending);
        ir_instance_origin origin = ir_link_origin(o->linker, next);

        loses =
            origin.arguments.count > 0 && ir_map_has(&o->differentiated, ir_map_key(origin.name));
        IR_FOR_EACH_BLOCK (block, next) {
            IR_FOR_EACH_INST (inst, block) {
                ir_func *callee =
                    inst->op == IR_OP_FUNCTION_REF ? ir_link_reference(o->linker, inst) : NULL;

                if (callee != NULL && (*ir_map_slot(&seen, ir_map_key(callee)))++ == 0)
                    IR_VEC_PUSH(&pending, callee);
            }
        }
    }
    IR_VEC_FREE(&pending);
    ir_map_free(&seen);
    return loses;
}

static bool is_generic(const ir_func *func)
{
    const ir_type *type = ir_type_canonical(func->module, func->type);

    return type == NULL || type->signature == NULL || type->signature->generics != NULL;
}

/* Gives whether any of them is generic. */
static bool find_differentiated(optimiser *o)
{
    const ir_items *file = &o->module->file;
    bool is_any_generic = false;

    for (uint32_t i = 0; i < file->derivative_witnesses.count; i++) {
        const ir_derivative_witness *witness = file->derivative_witnesses.items[i];
        const ir_func *original = ir_module_function(o->module, witness->original);

        if (witness->jvp == NULL && witness->vjp == NULL)
            continue;
        ir_map_put(&o->differentiated, ir_map_key(witness->original), 1);
        is_any_generic |= original != NULL && is_generic(original);
    }
    return is_any_generic;
}

static bool inspects_closures(const ir_items *file)
{
    for (uint32_t i = 0; i < file->functions.count; i++)
        IR_FOR_EACH_BLOCK (block, file->functions.items[i])
            IR_FOR_EACH_INST (inst, block)
                if (inst->op == IR_OP_BUILTIN &&
                    strncmp(ir_inst_string(inst), "closure_", strlen("closure_")) == 0)
                    return true;
    return false;
}

static func_vec optimise_instances(optimiser *o)
{
    ir_pipeline pipeline = *o->pipeline;

    pipeline.renames_closures = !inspects_closures(&o->module->file);
    bool may_lose_witness = find_differentiated(o);
    ir_reach_set roots = ir_reach_roots(o->module, true);
    func_vec instances = {0};
    ir_simplifier *simplifier =
        ir_simplifier_for(o->module, o->linker, &pipeline, keep_derivatives, o);

    for (uint32_t i = 0; i < roots.pending.count; i++) {
        const ir_func *root = roots.pending.items[i];
        ir_func *instance = root->first == NULL || !root->is_ossa || is_generic(root)
                                ? NULL
                                : ir_link(o->linker, root->name, (ir_type_list){0}, IR_NO_SPAN);

        if (instance != NULL && ir_simplify(simplifier, instance) &&
            !(may_lose_witness && loses_witness(o, instance)))
            IR_VEC_PUSH(&instances, instance);
    }
    ir_simplifier_free(simplifier);
    ir_reach_free(&roots);
    return instances;
}

static bool is_renamed(const ir_func *func, void *originals)
{
    return ir_map_has(originals, ir_map_key(func->name));
}

static void rename_references(const ir_func *func, const ir_map *originals)
{
    IR_FOR_EACH_BLOCK (block, func) {
        IR_FOR_EACH_INST (inst, block) {
            const ir_func *original = inst->op == IR_OP_FUNCTION_REF
                                          ? ir_map_get_pointer(originals, ir_inst_symbol(inst))
                                          : NULL;

            if (original != NULL)
                inst->fields[0].name = original->name;
        }
    }
}

static void take_place(ir_func *instance, const ir_func *original)
{
    instance->name = original->name;
    instance->type = original->type;
    instance->linkage = original->linkage;
    ir_module_add_function(instance->module, instance);
}

/* The file's functions from `first` on were exported by the linker. An original stays if its type
 * holds dynamic Self, which that of an instance does not. */
static void replace_originals(optimiser *o, uint32_t first)
{
    const ir_items *file = &o->module->file;
    ir_map originals = {0}; /* by the name of an instance */
    func_vec exported = {0};

    for (uint32_t i = first; i < file->functions.count; i++) {
        ir_func *func = file->functions.items[i];
        ir_instance_origin origin = ir_link_origin(o->linker, func);
        const ir_func *original = ir_module_function(o->module, origin.name);

        IR_VEC_PUSH(&exported, func);
        ir_map_put(&o->optimised, ir_map_key(func), 1);
        if (origin.arguments.count == 0 && original != NULL && original != func &&
            func->type == ir_type_canonical(o->module, original->type) &&
            (original->first != NULL || ir_map_has(&o->differentiated, ir_map_key(origin.name))))
            ir_map_put_pointer(&originals, func->name, original);
    }
    ir_module_remove_functions(o->module, is_renamed, &originals);
    for (uint32_t i = 0; i < exported.count; i++) {
        const ir_func *original = ir_map_get_pointer(&originals, exported.items[i]->name);

        rename_references(exported.items[i], &originals);
        if (original != NULL && original->first != NULL)
            take_place(exported.items[i], original);
    }
    ir_map_free(&originals);
    IR_VEC_FREE(&exported);
}

static void specialise(optimiser *o)
{
    ir_diags ignored = {0}; /* what cannot be linked stays as it is */

    o->linker = ir_linker_new(o->module, &ignored);
    func_vec instances = optimise_instances(o);
    uint32_t first = o->module->file.functions.count;

    ir_link_export_all(o->linker, instances.items, instances.count);
    replace_originals(o, first);
    ir_linker_free(o->linker);
    ir_diags_free(&ignored);
    IR_VEC_FREE(&instances);
    has_run(o, IR_PASS_SPECIALISE);
}

static void optimise_in_place(const optimiser *o)
{
    const ir_items *file = &o->module->file;
    ir_simplifier *simplifier = ir_simplifier_for(o->module, NULL, o->pipeline, NULL, NULL);

    for (uint32_t i = 0; i < file->functions.count; i++)
        if (!ir_map_has(&o->optimised, ir_map_key(file->functions.items[i])))
            ir_simplify(simplifier, file->functions.items[i]);
    ir_simplifier_free(simplifier);
}

static bool changes_functions(const ir_pipeline *pipeline)
{
    for (uint32_t i = 0; i < pipeline->pass_count; i++)
        if (pipeline->passes[i] < IR_PASS_DEAD_FUNCTIONS)
            return true;
    return false;
}

/* The prelude's functions do not fit the types of the library that they model. */
static bool needs_linking(ir_module *module, const ir_pipeline *pipeline)
{
    return !ir_decls_are_of_swift(module->types) &&
           (ir_pipeline_has(pipeline, IR_PASS_SPECIALISE) ||
            ir_pipeline_has(pipeline, IR_PASS_INLINE) ||
            ir_pipeline_has(pipeline, IR_PASS_CLOSURES)) &&
           !ir_uses_real_layouts(module);
}

static bool is_edited(const ir_items *file)
{
    for (uint32_t i = 0; i < file->functions.count; i++)
        if (file->functions.items[i]->is_edited)
            return true;
    return false;
}

void ir_optimise(ir_module *module, const ir_pipeline *pipeline)
{
    optimiser o = {.module = module, .pipeline = pipeline};

    fold_key_paths(&o);
    if (needs_linking(module, pipeline) && may_run(&o, IR_PASS_SPECIALISE))
        specialise(&o);
    remove_dead_functions(&o);
    stub_unused_functions(&o);
    if (changes_functions(pipeline))
        optimise_in_place(&o);
    ir_module_retype_adjoints(module);
    ir_module_clone_scopes(module);
    if (o.optimised.count > 0 || is_edited(&module->file))
        ir_stored_mark(module, o.optimised.count > 0);
    ir_map_free(&o.differentiated);
    ir_map_free(&o.optimised);
}
