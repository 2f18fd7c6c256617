/* The driver of the C generator: naming functions and globals, and putting the file together. */
#include "cgen/cgen.h"

#include "cgen/abi/exports.h"
#include "link/absent.h"
#include "mangle/names.h"
#include "opt/pipeline.h"

static const char core_runtime[] =
#include "cgen/runtime/core.inc"
    ;

static const char heap_runtime[] =
#include "cgen/runtime/heap.inc"
    ;

static const char host_runtime[] =
#include "cgen/runtime/host.inc"
    ;

static const char vectors_runtime[] =
#include "cgen/runtime/vectors.inc"
    ;

static const char loans_runtime[] =
#include "cgen/runtime/loans.inc"
    ;

static const char tracking_runtime[] =
#include "cgen/runtime/tracking.inc"
    ;

static const char calls_runtime[] =
#include "cgen/runtime/calls.inc"
    ;

/* Where the user can do something: within the prelude, that is the call that led there. */
static ir_span blame(const ir_cgen *e)
{
    ir_span span = e->inst == NULL ? IR_NO_SPAN : ir_inst_span(e->inst);
    const ir_call_site *site = e->inst == NULL ? NULL : ir_inst_call_site(e->inst);

    for (; site != NULL && ir_span_is_in_prelude(e->module, span); site = site->caller)
        span = site->span;
    if (span.source == NULL)
        span = ir_func_span(e->func);
    return ir_span_is_in_prelude(e->module, span) ? e->caller : span;
}

void ir_c_refuse(ir_cgen *e, const char *rule, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    const char *message = ir_arena_vprintf(&e->arena, format, arguments);

    va_end(arguments);
    if (ir_c_recall(e, message) != NULL)
        return;
    ir_c_remember(e, message, message);
    ir_diag_error(e->diags, blame(e), rule, "%s", message);
}

const char *ir_c_function_word(ir_cgen *e, const ir_func *func)
{
    static const char *const derivatives[] = {[IR_SYMBOL_JVP] = "jvp",
                                              [IR_SYMBOL_VJP] = "vjp",
                                              [IR_SYMBOL_DIFFERENTIAL] = "differential",
                                              [IR_SYMBOL_PULLBACK] = "pullback"};
    const char *symbol = ir_c_format(e, "%.*s", (int)strcspn(func->name, "."), func->name);
    ir_symbol_parts *parts = ir_symbol_parts_of(symbol);
    ir_symbol_derivative *derivative = ir_symbol_derivative_of(symbol);

    if (parts == NULL)
        ir_out_of_memory();
    const char *role = derivative != NULL                 ? derivatives[derivative->kind]
                       : parts->role == IR_SYMBOL_CLOSURE ? "closure"
                                                          : "";
    const char *word = ir_c_identifier(
        e, ir_c_format(e, "%s %s %s %s", parts->context, parts->name, parts->accessor, role));

    free(parts);
    free(derivative);
    return word;
}

static void report_missing_body(ir_cgen *e, const ir_func *func)
{
    char *text = ir_symbol_text(func->name);
    size_t before = ir_diags_error_count(e->diags);

    ir_c_refuse(e, "missing-body", "'%s' has no body; %s", text == NULL ? func->name : text,
                ir_why_no_body(e->module, func->name, &e->arena));
    if (ir_diags_error_count(e->diags) > before)
        ir_diag_note(e->diags, ir_func_span(func),
                     "define @%s in a file, and name that with --link", func->name);
    free(text);
}

bool ir_c_is_callable(ir_cgen *e, const ir_func *func)
{
    return func->first != NULL || ir_link_c_name(e->linker, func) != NULL;
}

const char *ir_c_function_name(ir_cgen *e, ir_func *func)
{
    const char *name = ir_map_get_pointer(&e->function_names, func);

    if (name != NULL)
        return name;
    name = ir_c_unique(e, ir_c_format(e, "swift_%s", ir_c_function_word(e, func)));
    ir_map_put_pointer(&e->function_names, func, name);
    if (func->first == NULL) {
        if (ir_c_is_callable(e, func))
            ir_abi_write_external(e, func, name);
        else
            report_missing_body(e, func);
        return name;
    }
    const ir_signature *signature = func->type->signature;
    const char *returned = ir_c_return_text(e, signature);
    const char *parameters = ir_c_parameters(e, signature, NULL);

    ir_buffer_printf(&e->sections[IR_C_PROTOTYPES], "static %s %s(%s);\n", returned, name,
                     parameters);
    IR_VEC_PUSH(&e->functions, (ir_c_pending){func, blame(e)});
    return name;
}

ir_c_global *ir_c_global_named(ir_cgen *e, ir_name name)
{
    const char *key = ir_c_format(e, "global %s", name);
    ir_c_global *global = ir_c_recall(e, key);

    if (global != NULL)
        return global;
    global = IR_NEW(&e->arena, ir_c_global, 1);
    *global = (ir_c_global){ir_module_global(e->module, name), .first_use = blame(e)};
    if (global->global == NULL) {
        ir_c_refuse(e, "unknown-global", "there is no global @%s", name);
        return NULL;
    }
    const ir_type *type = ir_type_canonical(e->module, global->global->type);

    global->name = ir_c_unique(e, ir_c_function_word(e, &(ir_func){.name = name}));
    /* The token of a `once` starts at zero. */
    global->is_initialized = type == ir_type_builtin(e->module, "Word");
    ir_c_line(&e->sections[IR_C_GLOBALS], "%s;",
              ir_c_declaration(e, ir_c_type_of(e, type), global->name));
    e->needs_heap = true;
    ir_c_remember(e, key, global);
    IR_VEC_PUSH(&e->globals, global);
    return global;
}

static void write_initializer(ir_cgen *e, ir_c_global *global)
{
    ir_func *initializer = ir_link_initializer(e->linker, global->global);

    if (initializer == NULL)
        return;
    e->func = initializer;
    e->caller = global->first_use;
    global->is_initialized = true;
    global->initializer =
        ir_c_write_initializer(e, initializer, ir_type_canonical(e->module, global->global->type));
}

static void write_pending(ir_cgen *e)
{
    uint32_t functions = 0, globals = 0;

    while (functions < e->functions.count || globals < e->globals.count) {
        if (globals < e->globals.count) {
            write_initializer(e, e->globals.items[globals++]);
            continue;
        }
        ir_c_pending next = e->functions.items[functions++];

        e->func = next.func;
        e->caller = next.caller;
        if (!ir_simplify(e->simplifier, next.func))
            return;
        ir_c_write_function(e, next.func);
    }
}

/* What would go wrong only when the code ran. */
static void check_whole_program(ir_cgen *e)
{
    for (uint32_t i = 0; i < e->globals.count; i++)
        if (!e->globals.items[i]->is_initialized)
            ir_diag_error(e->diags, e->globals.items[i]->first_use, "uninitialized-global",
                          "nothing that runs here initialises the global '%s'; if it belongs to "
                          "top-level code, give it its value where it is declared",
                          e->globals.items[i]->name);
    if (e->underived != NULL && e->extraction != NULL && !e->has_derived) {
        e->inst = e->underived;
        ir_c_refuse(
            e, "missing-derivative",
            "the program asks for this function's derivative, which irdiff must make first");
    }
}

static void start_globals(ir_cgen *e, ir_buffer *body, ir_c_entry entry)
{
    if (e->globals.count == 0 || entry == IR_C_RESUMED)
        return;
    if (entry == IR_C_ON_STACK) {
        ir_c_line(body, "rt->globals = &(struct sil_globals){0};");
    } else {
        ir_c_line(body, "rt->globals = sil_malloc(sizeof(*rt->globals));");
        ir_c_line(body, "*rt->globals = (struct sil_globals){0};");
    }
    for (uint32_t i = 0; i < e->globals.count; i++)
        if (e->globals.items[i]->initializer != NULL)
            ir_c_line(body, "rt->globals->%s = %s(rt);", e->globals.items[i]->name,
                      e->globals.items[i]->initializer);
}

static void write_export(ir_cgen *e, const ir_c_export *export)
{
    ir_buffer body = {0};

    if (export->entry != IR_C_ON_STACK)
        ir_c_line(&body, "sil_runtime *rt = sil_call->rt;");
    else if (e->needs_heap)
        ir_c_line(&body, "sil_runtime rt[1];\n\n    sil_start(rt);");
    else
        ir_c_line(&body, "sil_runtime *rt = NULL;");
    start_globals(e, &body, export->entry);
    ir_buffer_add_string(&body, export->statements);
    if (export->entry == IR_C_ON_STACK && e->needs_heap)
        ir_c_line(&body, "sil_finish(rt);");
    if (export->has_result)
        ir_c_line(&body, "return result;");
    ir_c_add_function(e, IR_C_EXPORTS, export->head, &body);
    if (export->caller != NULL)
        ir_buffer_add_string(&e->sections[IR_C_EXPORTS], export->caller);
}

static const char *section(const ir_cgen *e, ir_c_section which)
{
    return ir_buffer_text(&e->sections[which]);
}

static const char *opening_comment(ir_cgen *e, const ir_cgen_request *request)
{
    const char *names = "";

    for (uint32_t i = 0; i < request->function_count; i++) {
        ir_name symbol = request->functions[i].func->name;
        char *text = ir_symbol_text(symbol);

        names = ir_c_list(e, names, ir_c_format(e, "%s", text != NULL ? text : symbol));
        free(text);
    }
    return ir_c_comment(e, ir_c_format(e, "Made by ir2c from %s", names));
}

static void write_files(ir_cgen *e, const ir_cgen_request *request, ir_buffer *source)
{
    static const char includes[] =
        "#include <stdbool.h>\n#include <stddef.h>\n#include <stdint.h>\n";
    const char *opening = opening_comment(e, request);
    ir_buffer *header = request->header;

    for (uint32_t i = 0; i < e->exports.count; i++)
        write_export(e, &e->exports.items[i]);
    ir_buffer_printf(source, "%s\n%s", opening, includes);
    for (uint32_t i = 0; i < request->include_count; i++)
        ir_buffer_printf(source, "#include \"%s\"\n", request->includes[i]);
    if (e->tracks_objects)
        ir_buffer_add_string(source, "\n#define SIL_TRACKS_OBJECTS\n");
    ir_buffer_printf(source, "\n%s%s\n%s\n%s\n%s\n", section(e, IR_C_INTERFACE), core_runtime,
                     heap_runtime, loans_runtime, calls_runtime);
    if (e->needs_host)
        ir_buffer_printf(source, "%s\n", host_runtime);
    if (e->needs_vectors)
        ir_buffer_printf(source, "%s\n", vectors_runtime);
    if (e->tracks_objects)
        ir_buffer_printf(source, "%s\n", tracking_runtime);
    ir_buffer_add_string(source, section(e, IR_C_TYPES));
    if (e->globals.count > 0)
        ir_buffer_printf(source, "struct sil_globals {\n%s};\n\n", section(e, IR_C_GLOBALS));
    ir_buffer_printf(source, "%s\n%s%s%s", section(e, IR_C_PROTOTYPES), section(e, IR_C_HELPERS),
                     section(e, IR_C_FUNCTIONS), section(e, IR_C_EXPORTS));
    ir_buffer_truncate(source, source->length - 1);
    if (header != NULL)
        ir_buffer_printf(header,
                         "%s\n#ifndef IR2C_%s_H\n#define IR2C_%s_H\n\n%s\n#ifdef __cplusplus\n"
                         "extern \"C\" {\n#endif\n\n%s#ifdef __cplusplus\n}\n#endif\n\n#endif\n",
                         opening, e->export_name, e->export_name, includes,
                         section(e, IR_C_INTERFACE));
}

static bool is_taken(ir_cgen *e, const char *name, const char *suffix)
{
    const char *whole = ir_c_format(e, "%s%s", name, suffix);

    return ir_table_get(&e->identifiers, whole, strlen(whole)) != NULL;
}

static bool is_free(ir_cgen *e, const char *name)
{
    return !is_taken(e, name, "") && !is_taken(e, name, "_gradient") && !is_taken(e, name, "_free");
}

static const char *choose_name(ir_cgen *e, ir_cgen_function function)
{
    const char *name = function.name != NULL ? function.name : ir_c_function_word(e, function.func);
    const char *stem = name;

    e->func = function.func;
    /* Nobody calls these by name from Swift, so any will do. */
    for (uint32_t i = 2;
         e->is_for_swift && function.name == NULL && (ir_c_is_reserved(name) || !is_free(e, name));
         i++)
        name = ir_c_identifier(e, ir_c_format(e, "function%u_%s", i, stem));
    if (ir_c_is_reserved(name) ||
        (function.name != NULL && strcmp(name, ir_c_identifier(e, name)) != 0))
        ir_c_refuse(e, "export-name",
                    "a C function cannot be called '%s'; choose another with --name", name);
    else if (!is_free(e, name))
        ir_c_refuse(e, "export-name",
                    "another function's exports use the name '%s'; choose another with --name",
                    name);
    ir_c_unique(e, name);
    ir_c_unique(e, ir_c_format(e, "%s_gradient", name));
    ir_c_unique(e, ir_c_format(e, "%s_free", name));
    return name;
}

static ir_abi_function *name_functions(ir_cgen *e, const ir_cgen_request *request)
{
    ir_abi_function *functions = IR_NEW(&e->arena, ir_abi_function, request->function_count);

    for (uint32_t i = 0; i < request->function_count; i++) {
        const ir_func *func = request->functions[i].func;
        bool takes_arguments =
            request->function_count == 1 || (func->type != NULL && func->type->generics != NULL);

        functions[i].original = func;
        functions[i].name = choose_name(e, request->functions[i]);
        if (takes_arguments)
            functions[i].generic_arguments = request->generic_arguments;
    }
    e->export_name = functions[0].name;
    return functions;
}

/* A coroutine that stays one needs a frame on the heap. */
static ir_inlining inlining(void *context, const ir_inst *call, const ir_func *callee)
{
    (void)context;
    if (ir_func_has_attribute(callee, "noinline"))
        return IR_INLINE_NEVER;
    return call->op == IR_OP_BEGIN_APPLY ? IR_INLINE_ALWAYS : IR_INLINE_IF_CHEAP;
}

static void free_context(ir_cgen *e)
{
    ir_simplifier_free(e->simplifier);
    ir_linker_free(e->linker);
    for (int i = 0; i < IR_C_SECTION_COUNT; i++)
        ir_buffer_free(&e->sections[i]);
    ir_table_free(&e->made);
    ir_table_free(&e->identifiers);
    ir_map_free(&e->types);
    ir_map_free(&e->function_names);
    IR_VEC_FREE(&e->functions);
    IR_VEC_FREE(&e->globals);
    IR_VEC_FREE(&e->exports);
    ir_arena_free(&e->arena);
}

bool ir_generate_c(const ir_cgen_request *request, ir_buffer *source, ir_diags *diags)
{
    ir_module *module = request->functions[0].func->module;
    ir_pipeline pipeline = ir_pipeline_for_speed();
    ir_diags own = {0};
    ir_cgen e = {module, ir_linker_new(module, &own), .diags = &own,
                 .include_count = request->include_count, .is_for_swift = request->swift != NULL};

    ir_linker_assume_whole_program(e.linker);
    e.simplifier = ir_simplifier_for(module, e.linker, &pipeline, inlining, NULL);
    ir_abi_function *functions = name_functions(&e, request);

    if (ir_diags_error_count(&own) == 0)
        ir_abi_write_exports(&e, functions, request->function_count);
    write_pending(&e);
    if (ir_diags_error_count(&own) == 0)
        check_whole_program(&e);
    if (ir_diags_error_count(&own) == 0 && request->swift != NULL)
        ir_abi_write_swift(&e, functions, request->function_count, request->swift);
    bool is_done = ir_diags_error_count(&own) == 0;

    if (is_done)
        write_files(&e, request, source);
    for (uint32_t i = 0; i < request->function_count; i++)
        ir_abi_function_free(&functions[i]);
    free_context(&e);
    ir_diags_append(diags, &own);
    return is_done;
}
