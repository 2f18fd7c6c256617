/* The table of instances: finding definitions, naming specialised copies, and exporting them. */
#include "ir/shadowing.h"
#include "ir/types/generics.h"
#include "link/linker.h"
#include "prelude/prelude.h"

#include "mangle/names.h"

/* Polymorphic recursion makes ever larger types, or ever more of them. */
enum { MAX_TYPE_DEPTH = 48, MAX_TYPE_LENGTH = 16384, MAX_BODIES = 250000 };

typedef enum instance_state { RESERVED, READY, REFUSED } instance_state;

typedef struct instance {
    ir_func *func;
    const ir_func *definition; /* NULL for an adopted function or a declaration */
    ir_type_list arguments;
    instance_state state;
} instance;

ir_linker *ir_linker_new(ir_module *module, ir_diags *diags)
{
    ir_linker *linker = ir_alloc_zeroed(1, sizeof(*linker));

    linker->module = module;
    linker->diags = diags;
    ir_linker_define_opaque_results(linker);
    ir_linker_declare_local_types(linker);
    ir_prelude_load(module, diags);
    ir_linker_index_customs(linker);
    ir_linker_index_replacements(linker);
    ir_linker_index_value_deinits(linker);
    return linker;
}

ir_module *ir_linker_module(const ir_linker *linker)
{
    return linker->module;
}

void ir_linker_assume_whole_program(ir_linker *linker)
{
    linker->scope = IR_LINK_WHOLE;
}

void ir_linker_assume_interpreter(ir_linker *linker)
{
    linker->scope = IR_LINK_INTERPRETED;
}

void ir_linker_free(ir_linker *linker)
{
    ir_map_entry entry;

    if (linker == NULL)
        return;
    ir_map_free(&linker->instances);
    ir_table_free(&linker->by_origin);
    ir_map_free(&linker->last_suffixes);
    ir_map_free(&linker->initializers);
    ir_map_free(&linker->with_derivatives);
    ir_map_free(&linker->aliases);
    ir_map_free(&linker->replacements);
    ir_table_free(&linker->dispatchers);
    ir_map_free(&linker->loaded_conformances);
    ir_map_free(&linker->first_witnesses);
    ir_map_free(&linker->last_witnesses);
    ir_map_free(&linker->vtables);
    ir_map_free(&linker->specializations);
    ir_map_free(&linker->held_types);
    IR_VEC_FREE(&linker->generic_roots);
    ir_table_free(&linker->casters);
    ir_map_free(&linker->value_deinits);
    ir_map_free(&linker->with_deinits);
    ir_map_free(&linker->payload_deinits);
    ir_map_free(&linker->ambiguous_homes);
    ir_map_free(&linker->guessed_overloads);
    for (uint32_t at = 0; ir_map_next(&linker->swift_sources, &at, &entry);)
        ir_source_free(ir_map_pointer(entry.value));
    ir_map_free(&linker->swift_sources);
    ir_map_free(&linker->script_globals);
    ir_arena_free(&linker->arena);
    free(linker);
}

static bool is_taken(ir_linker *linker, ir_name name)
{
    return ir_map_has(&linker->last_suffixes, ir_map_key(name)) ||
           ir_module_function(linker->module, name) != NULL ||
           ir_module_library_function(linker->module, name) != NULL ||
           ir_prelude_function(linker->module, name, linker->diags) != NULL;
}

/* The length of `name` without a last `.N`, so that suffixes do not pile up from run to run. */
size_t ir_link_stem_length(const char *name)
{
    const char *dot = strrchr(name, '.');

    if (dot != NULL && dot[1] != '\0' && dot[1 + strspn(dot + 1, "0123456789")] == '\0')
        return (size_t)(dot - name);
    return strlen(name);
}

ir_name ir_link_fresh_name(ir_linker *linker, const char *name)
{
    ir_name fresh = ir_module_intern(linker->module, name);
    ir_name stem = ir_intern(linker->module->names, name, ir_link_stem_length(name));
    ir_buffer text = {0};

    while (is_taken(linker, fresh)) {
        ir_buffer_clear(&text);
        ir_buffer_printf(&text, "%s.", stem);
        ir_buffer_add_unsigned(&text, ++*ir_map_slot(&linker->last_suffixes, ir_map_key(stem)));
        fresh = ir_module_intern(linker->module, text.text);
    }
    ir_buffer_free(&text);
    ir_map_slot(&linker->last_suffixes, ir_map_key(fresh));
    return fresh;
}

static instance *record(ir_linker *linker, ir_func *func, instance_state state)
{
    instance *made = IR_NEW(&linker->arena, instance, 1);

    *made = (instance){.func = func, .state = state};
    ir_map_put_pointer(&linker->instances, func->name, made);
    ir_map_slot(&linker->last_suffixes, ir_map_key(func->name));
    return made;
}

void ir_link_adopt(ir_linker *linker, ir_func *func)
{
    const instance *known = ir_map_get_pointer(&linker->instances, func->name);

    if (known == NULL || known->func != func)
        record(linker, func, READY);
}

/* Whether the body is only swiftc's copy of another module's. Such a copy of the standard
 * library's code relies on layouts that the prelude does not share. */
static bool is_imported(const ir_func *func)
{
    return func->linkage != NULL &&
           (strstr(func->linkage, "external") != NULL || strcmp(func->linkage, "shared") == 0);
}

/* The name in `[asmname "sin"]`, or NULL. */
static ir_name c_name(ir_linker *linker, const ir_func *func)
{
    static const char opening[] = "asmname \"";

    for (uint32_t i = 0; i < func->attribute_count; i++) {
        const char *text = func->attributes[i];

        if (strncmp(text, opening, sizeof(opening) - 1) == 0) {
            text += sizeof(opening) - 1;
            return ir_intern(linker->module->names, text, strcspn(text, "\""));
        }
    }
    return NULL;
}

ir_name ir_link_c_name(ir_linker *linker, const ir_func *func)
{
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
    const ir_func *declaration = ir_module_function(linker->module, func->name);
    ir_name name = c_name(linker, declaration != NULL ? declaration : func);

    if (func->type == NULL || func->type->signature == NULL ||
        func->type->signature->representation != IR_C_FUNCTION)
        return NULL;
    name = name != NULL ? name : func->name;
    return name[0] > '9' && name[strspn(name, letters)] == '\0' ? name : NULL;
}

/* The model's stand-in for a C function with state, which compiled code shares with its host. */
static const ir_func *interpreted_c_function(ir_linker *linker, const ir_func *declaration)
{
    ir_name name = ir_link_c_name(linker, declaration);

    if (name == NULL || linker->scope != IR_LINK_INTERPRETED)
        return NULL;
    name =
        ir_module_intern(linker->module, ir_arena_printf(&linker->arena, "interpreted_%s", name));
    return ir_prelude_function(linker->module, name, linker->diags);
}

const ir_func *ir_linker_own_definition(ir_linker *linker, ir_name name)
{
    const ir_func *in_file = ir_module_function(linker->module, name);
    bool is_in_file = in_file != NULL && in_file->first != NULL;

    if (is_in_file && !is_imported(in_file))
        return in_file;
    const ir_func *found = ir_prelude_function(linker->module, name, linker->diags);

    if (found != NULL || is_in_file)
        return found != NULL ? found : in_file;
    const ir_func *declaration =
        in_file != NULL ? in_file : ir_module_library_function(linker->module, name);

    if (declaration == NULL)
        return NULL;
    ir_name alias = c_name(linker, declaration);

    found = alias == NULL ? NULL : ir_prelude_function(linker->module, alias, linker->diags);
    return found != NULL ? found : interpreted_c_function(linker, declaration);
}

const ir_type *ir_linker_applied_type(ir_linker *linker, const ir_func *definition,
                                      ir_type_list arguments)
{
    const ir_type *type = definition->type;

    if (type == NULL || type->kind != IR_TYPE_SIL_FUNCTION ||
        ir_linker_arity(type) != arguments.count)
        return NULL;
    if (arguments.count > 0)
        type = ir_type_apply(linker->module, type, arguments);
    type = ir_linker_bind_self(linker, ir_type_canonical(linker->module, type), NULL);
    return ir_linker_plain_function(linker, type);
}

static bool are_concrete(ir_type_list types)
{
    for (uint32_t i = 0; i < types.count; i++)
        if (types.items[i] == NULL || ir_type_has_opened(types.items[i]))
            return false;
    return true;
}

/* These say which symbol a function is, or that it is part of its module's interface. */
static bool is_identity(const char *attribute)
{
    static const char *const prefixes[] = {"serialized", "asmname", "clang ",  "_specialize",
                                           "dynamic",    "used",    "section", "export"};

    for (size_t i = 0; i < IR_COUNT_OF(prefixes); i++)
        if (strncmp(attribute, prefixes[i], strlen(prefixes[i])) == 0)
            return true;
    return false;
}

static ir_func *new_copy(ir_linker *linker, const ir_func *definition, const ir_type *type)
{
    ir_func *func = ir_func_new(linker->module, ir_link_fresh_name(linker, definition->name), type);

    func->linkage = ir_module_intern(linker->module, "private");
    func->is_ossa = definition->is_ossa;
    func->position = definition->position;
    for (uint32_t i = 0; i < definition->attribute_count; i++)
        if (!is_identity(definition->attributes[i]))
            ir_func_add_attribute(func, definition->attributes[i]);
    return func;
}

ir_func *ir_linker_reserve(ir_linker *linker, const ir_func *definition, ir_type_list arguments)
{
    size_t size = (arguments.count + 1) * sizeof(void *);
    const void **key = (const void **)ir_alloc(size);

    key[0] = definition;
    for (uint32_t i = 0; i < arguments.count; i++)
        key[i + 1] = arguments.items[i];
    instance *found = ir_table_get(&linker->by_origin, (const void *)key, size);
    const ir_type *type = found != NULL || !are_concrete(arguments)
                              ? NULL
                              : ir_linker_applied_type(linker, definition, arguments);

    if (type != NULL) {
        found = record(linker, new_copy(linker, definition, type), RESERVED);
        found->definition = definition;
        found->arguments.count = arguments.count;
        found->arguments.items = (const ir_type *const *)ir_arena_copy(
            &linker->arena, (const void *)arguments.items, size - sizeof(void *));
        ir_table_put(&linker->by_origin, ir_arena_copy(&linker->arena, (const void *)key, size),
                     size, found);
    }
    free((void *)key);
    return found == NULL ? NULL : found->func;
}

static bool is_too_large(const char *type)
{
    int depth = 0;

    for (const char *at = type; *at != '\0'; at++) {
        depth += *at == '<' || *at == '(';
        depth -= *at == ')' || (*at == '>' && at[-1] != '-');
        if (depth > MAX_TYPE_DEPTH || at - type > MAX_TYPE_LENGTH)
            return true;
    }
    return false;
}

static bool check_bounds(ir_linker *linker, const instance *wanted, ir_span use)
{
    const char *large = NULL;

    for (uint32_t i = 0; i < wanted->arguments.count; i++)
        if (is_too_large(ir_type_text(linker->module, wanted->arguments.items[i])))
            large = ir_type_text(linker->module, wanted->arguments.items[i]);
    if (large == NULL && linker->body_count < MAX_BODIES)
        return true;
    char *name = ir_symbol_simplified_text(wanted->definition->name);

    ir_diag_error(linker->diags, use, "unbounded-specialization",
                  "cannot specialise '%s': its generic arguments have no bound",
                  name == NULL ? wanted->definition->name : name);
    if (large != NULL)
        ir_diag_note(linker->diags, ir_func_span(wanted->definition),
                     "an argument is nested over %d deep or has over %d characters: %.60s...",
                     MAX_TYPE_DEPTH, MAX_TYPE_LENGTH, large);
    else
        ir_diag_note(linker->diags, ir_func_span(wanted->definition),
                     "the program already has %d specialised functions", MAX_BODIES);
    free(name);
    return false;
}

/* Where the body has one name for two generic parameters, they must stand for the same type. */
static bool check_shadowing(ir_linker *linker, const instance *wanted, ir_span use)
{
    const ir_type *const *arguments = wanted->arguments.items;

    if (wanted->arguments.count == 0 || !ir_func_has_shadowed_generics(wanted->definition))
        return true;
    const ir_type *const *parameters = wanted->definition->type->generics->parameters;

    for (uint32_t inner = 1; inner < wanted->arguments.count; inner++)
        for (uint32_t outer = 0; outer < inner; outer++) {
            if (!ir_generic_may_shadow(parameters[inner], parameters[outer]) ||
                arguments[inner] == arguments[outer])
                continue;
            ir_diag_error(linker->diags, use, "shadowed-generic",
                          "the callee has two generic parameters called '%s', here '%s' and '%s', "
                          "which SIL does not tell apart; rename one",
                          parameters[outer]->name, ir_type_text(linker->module, arguments[outer]),
                          ir_type_text(linker->module, arguments[inner]));
            return false;
        }
    return true;
}

static bool check_definition(ir_linker *linker, const instance *wanted, ir_span use)
{
    if (ir_func_refuse_redeclared_type(wanted->definition, linker->diags))
        return false;
    ir_name ambiguous = ir_linker_ambiguous_local_type(linker, wanted->definition);

    if (ambiguous != NULL)
        ir_diag_error(linker->diags, ir_func_span(wanted->definition), "ambiguous-type",
                      "this function declares a type '%s', which SIL does not tell from another "
                      "of that name; rename one",
                      ambiguous);
    else if (wanted->definition->is_faulty)
        ir_diags_append(linker->diags, &linker->module->deferred_faults);
    return ambiguous == NULL && !wanted->definition->is_faulty &&
           check_bounds(linker, wanted, use) && check_shadowing(linker, wanted, use);
}

static ir_func *complete(ir_linker *linker, instance *wanted, ir_span use)
{
    if (wanted->state == RESERVED && wanted->definition != NULL) {
        wanted->state = check_definition(linker, wanted, use) ? READY : REFUSED;
        if (wanted->state == READY) {
            linker->body_count++;
            if (!ir_linker_copy_body(linker, wanted->definition, wanted->arguments, wanted->func))
                wanted->state = REFUSED;
        }
    }
    return wanted->state == READY ? wanted->func : NULL;
}

ir_func *ir_linker_known_function(ir_linker *linker, ir_name name)
{
    const instance *known = ir_map_get_pointer(&linker->instances, name);

    return known == NULL ? NULL : known->func;
}

const ir_func *ir_linker_draft(ir_linker *linker, const ir_func *func)
{
    const instance *known = ir_map_get_pointer(&linker->instances, func->name);

    if (known->definition == NULL)
        return func;
    ir_func *draft = ir_func_new(linker->module, func->name, func->type);

    draft->is_ossa = func->is_ossa;
    draft->position = func->position;
    if (known->definition->is_faulty)
        return draft;
    if (linker->draft_count++ < MAX_BODIES && check_bounds(linker, known, IR_NO_SPAN))
        ir_linker_copy_body(linker, known->definition, known->arguments, draft);
    else
        linker->has_unsurveyed_functions = linker->has_unknown_held_types = true;
    return draft;
}

/* A function without a body that stands for `name`, even where that has a generic one. */
static ir_func *declare(ir_linker *linker, ir_name name, const ir_type *type)
{
    ir_func *known = ir_module_function(linker->module, name);

    if (known != NULL && known->first == NULL)
        return record(linker, known, READY)->func;
    if (known == NULL)
        known = ir_module_library_function(linker->module, name);
    ir_func *func = ir_func_new(linker->module, name, known != NULL ? known->type : type);

    if (known != NULL)
        func->position = known->position;
    return record(linker, func, READY)->func;
}

static ir_func *link_definition(ir_linker *linker, const ir_func *definition,
                                ir_type_list arguments, ir_span use)
{
    const ir_type **canonical = IR_NEW(&linker->arena, const ir_type *, arguments.count);

    for (uint32_t i = 0; i < arguments.count; i++)
        canonical[i] = ir_type_canonical(linker->module, arguments.items[i]);
    ir_func *func =
        ir_linker_reserve(linker, definition, (ir_type_list){canonical, arguments.count});

    if (func != NULL && func->first == NULL && arguments.count > 0 &&
        !ir_span_is_in_prelude(linker->module, ir_func_span(definition))) {
        IR_VEC_PUSH(&linker->generic_roots, func);
        linker->is_surveyed &= linker->has_unknown_held_types;
    }
    if (func != NULL)
        return complete(linker, ir_map_get_pointer(&linker->instances, func->name), use);
    ir_diag_error(linker->diags, use.source != NULL ? use : ir_func_span(definition),
                  "generic-arguments", "@%s takes %u concrete generic arguments, and has %u",
                  definition->name, ir_linker_arity(definition->type), arguments.count);
    return NULL;
}

ir_func *ir_link(ir_linker *linker, ir_name name, ir_type_list arguments, ir_span use)
{
    instance *known = ir_map_get_pointer(&linker->instances, name);

    if (known != NULL && (known->definition != NULL || known->func->first != NULL))
        return complete(linker, known, use);
    const ir_func *definition =
        ir_linker_as_called(linker, ir_linker_definition(linker, name), name, NULL);

    if (definition != NULL)
        return link_definition(linker, definition, arguments, use);
    if (known != NULL)
        return known->func;
    if (ir_module_function(linker->module, name) != NULL ||
        ir_module_library_function(linker->module, name) != NULL)
        return declare(linker, name, NULL);
    ir_diag_error(linker->diags, use, "unknown-function", "there is no function @%s", name);
    return NULL;
}

ir_func *ir_link_entry(ir_linker *linker, const ir_func *original, ir_type_list arguments)
{
    const ir_type *type = ir_type_canonical(linker->module, original->type);
    const ir_signature *signature = type == NULL ? NULL : type->signature;
    uint32_t wanted = signature == NULL || signature->generics == NULL
                          ? 0
                          : ir_generics_count(signature->generics);
    ir_span span = ir_func_span(original);

    if (signature == NULL)
        ir_diag_error(linker->diags, span, "entry-point", "this does not have a function's type");
    else if (wanted != arguments.count)
        ir_diag_error(linker->diags, span, "entry-point",
                      "this function takes %u generic argument%s, and --generic gives %u", wanted,
                      wanted == 1 ? "" : "s", arguments.count);
    else
        return ir_link(linker, original->name, arguments, span);
    return NULL;
}

ir_func *ir_link_reference(ir_linker *linker, const ir_inst *function_ref)
{
    ir_name name = ir_inst_symbol(function_ref);
    instance *known = ir_map_get_pointer(&linker->instances, name);

    if (known != NULL)
        return complete(linker, known, ir_inst_span(function_ref));
    return declare(linker, name, function_ref->results[0].type);
}

ir_func *ir_link_initializer(ir_linker *linker, const ir_global *global)
{
    ir_func *copy = ir_map_get_pointer(&linker->initializers, global);

    if (copy == NULL && global->initializer != NULL) {
        copy = ir_func_new(linker->module, global->name, NULL);
        ir_linker_copy_body(linker, global->initializer, (ir_type_list){0}, copy);
        ir_map_put_pointer(&linker->initializers, global, copy);
    }
    return copy;
}

ir_instance_origin ir_link_origin(const ir_linker *linker, const ir_func *instance_func)
{
    const instance *known = ir_map_get_pointer(&linker->instances, instance_func->name);

    if (known == NULL || known->definition == NULL)
        return (ir_instance_origin){.name = instance_func->name};
    return (ir_instance_origin){
        known->definition->name, known->arguments,
        ir_span_is_in_prelude(linker->module, ir_func_span(known->definition))};
}

/* irdiff differentiates a generic function through a specialised copy, SYMBOL.suffix. */
bool ir_link_has_witness(const ir_linker *linker, const ir_func *instance_func,
                         const ir_derivative_witness *witness)
{
    ir_instance_origin origin = ir_link_origin(linker, instance_func);
    size_t length = ir_name_length(origin.name);

    if (witness->original == origin.name)
        return true;
    return origin.arguments.count > 0 && strncmp(witness->original, origin.name, length) == 0 &&
           witness->original[length] == '.' &&
           ir_type_canonical(linker->module, witness->original_type) == instance_func->type;
}

typedef struct exporter {
    ir_linker *linker;
    ir_map seen;
    IR_VEC(ir_func *) pending;
} exporter;

static void export_function(exporter *e, ir_func *func)
{
    if (func == NULL || (*ir_map_slot(&e->seen, ir_map_key(func)))++ > 0)
        return;
    const ir_func *in_file = ir_module_function(e->linker->module, func->name);

    if (in_file == NULL || (in_file != func && func->first != NULL))
        ir_module_add_function(e->linker->module, func);
    ir_linker_mark_lowered(e->linker, func);
    IR_VEC_PUSH(&e->pending, func);
}

static void export_global(ir_module *module, ir_name name)
{
    ir_global *global = ir_module_global(module, name);

    if (global == NULL || ir_map_has(&module->file.globals_by_name, ir_map_key(name)))
        return;
    ir_items_add(&module->file, ir_arena_copy(&module->arena, global->item, sizeof(ir_item)));
    ir_items_add_global(&module->file, global);
}

static void export_references(exporter *e, const ir_func *func)
{
    IR_FOR_EACH_BLOCK (block, func) {
        IR_FOR_EACH_INST (inst, block) {
            if (inst->op == IR_OP_FUNCTION_REF)
                export_function(e, ir_link_reference(e->linker, inst));
            else if (inst->op == IR_OP_GLOBAL_ADDR)
                export_global(e->linker->module, ir_inst_symbol(inst));
        }
    }
}

void ir_link_export_all(ir_linker *linker, ir_func *const *funcs, uint32_t count)
{
    exporter e = {.linker = linker};

    for (uint32_t i = 0, done = 0; i < count; i++) {
        export_function(&e, funcs[i]);
        while (done < e.pending.count)
            export_references(&e, e.pending.items[done++]);
    }
    ir_map_free(&e.seen);
    IR_VEC_FREE(&e.pending);
}

void ir_link_export(ir_linker *linker, ir_func *func)
{
    ir_link_export_all(linker, &func, 1);
}

ir_name ir_model_symbol(ir_module *module, ir_model_function function)
{
    static const char *const symbols[] = {
#define IR_MODEL_FUNCTION(constant, symbol) symbol,
#include "link/model_functions.def"
#undef IR_MODEL_FUNCTION
    };

    return ir_module_intern(module, symbols[function]);
}
