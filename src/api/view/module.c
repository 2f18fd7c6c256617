/* The view of a module, its records, and the heads of its functions. */
#include "api/view/view.h"

static ir_sil_function *find_function(const ir_sil_module *module, const char *symbol)
{
    return ir_table_get(&module->functions_by_symbol, symbol, strlen(symbol));
}

static void add_functions(ir_sil_module *view)
{
    const ir_items *file = &view->module->file;

    view->functions = IR_NEW(&view->arena, ir_sil_function, file->functions.count);
    for (uint32_t i = 0; i < file->functions.count; i++) {
        const ir_func *func = file->functions.items[i];

        view->functions[i].func = func;
        view->functions[i].module = view;
        if (ir_module_function(view->module, func->name) == func)
            ir_table_put(&view->functions_by_symbol, func->name, ir_name_length(func->name),
                         &view->functions[i]);
    }
}

static void locate_function(ir_sil_module *view, ir_debug_scope scope)
{
    ir_sil_function *function = scope.function == NULL ? NULL : find_function(view, scope.function);

    if (function != NULL && function->location == NULL)
        function->location = scope.location;
}

static ir_sil_record view_record(ir_sil_module *view, const ir_record *record, ir_walk *walk)
{
    ir_sil_record viewed = {.record = record, .module = view};
    ir_inst parts = ir_record_as_parts(record);

    if (ir_walk_record(walk, view->module, record))
        viewed.fields = ir_view_fields(view, walk, &parts, &view->arena);
    return viewed;
}

static void add_record(ir_sil_module *view, const ir_item *item, ir_walk *walk)
{
    ir_sil_record head = view_record(view, &item->head, walk);
    ir_sil_record *entries = IR_NEW(&view->arena, ir_sil_record, item->entry_count);

    for (uint32_t i = 0; i < item->entry_count; i++)
        entries[i] = view_record(view, &item->entries[i], walk);
    head.entries = entries;
    head.entry_count = item->entry_count;
    IR_VEC_PUSH(&view->records, head);
}

static void add_other_items(ir_sil_module *view)
{
    ir_walk walk = {0};

    for (uint32_t i = 0; i < view->module->file.all.count; i++) {
        const ir_item *item = view->module->file.all.items[i];
        ir_form form = item->head.form;

        if (form == IR_FORM_SCOPE)
            locate_function(view, ir_debug_scope_read(&item->head));
        else if (form != IR_FORM_FUNCTION && form != IR_FORM_DECLARATION && form != IR_FORM_STAGE)
            add_record(view, item, &walk);
    }
    ir_walk_free(&walk);
}

ir_sil_module *ir_sil_module_new(ir_sil *sil)
{
    ir_module *module = sil == NULL ? NULL : ir_sil_take_module(sil);

    if (module == NULL)
        return NULL;
    ir_sil_module *view = ir_alloc_zeroed(1, sizeof(*view));

    view->module = module;
    view->source = ir_shared_source_retain(sil->shared);
    view->scopes = ir_debug_scopes_of(module);
    view->types = IR_NEW(&view->arena, ir_view_types, 1);
    pthread_mutex_init(&view->types->lock, NULL);
    add_functions(view);
    add_other_items(view);
    return view;
}

void ir_sil_module_free(ir_sil_module *module)
{
    if (module == NULL)
        return;
    for (size_t i = 0; i < ir_sil_module_function_count(module); i++)
        ir_view_body_free(module->functions[i].body);
    pthread_mutex_destroy(&module->types->lock);
    ir_map_free(&module->types->handles);
    ir_arena_free(&module->types->arena);
    ir_table_free(&module->functions_by_symbol);
    IR_VEC_FREE(&module->records);
    ir_debug_scopes_free(&module->scopes);
    ir_arena_free(&module->arena);
    ir_module_free(module->module);
    ir_shared_source_release(module->source);
    free(module);
}

const char *ir_view_keep_text(const ir_sil_module *module, ir_buffer *text)
{
    ir_name kept = ir_intern(module->module->names, ir_buffer_text(text), text->length);

    ir_buffer_free(text);
    return kept;
}

const char *ir_sil_module_stage(const ir_sil_module *module)
{
    static const char *const names[] = {
        [IR_STAGE_RAW] = "raw", [IR_STAGE_CANONICAL] = "canonical", [IR_STAGE_LOWERED] = "lowered"};

    return module == NULL ? NULL : names[module->module->stage];
}

size_t ir_sil_module_function_count(const ir_sil_module *module)
{
    return module == NULL ? 0 : module->module->file.functions.count;
}

const ir_sil_function *ir_sil_module_function(const ir_sil_module *module, size_t index)
{
    return index < ir_sil_module_function_count(module) ? &module->functions[index] : NULL;
}

const ir_sil_function *ir_sil_module_find_function(const ir_sil_module *module, const char *symbol)
{
    return module == NULL || symbol == NULL ? NULL
                                            : find_function(module, symbol + (symbol[0] == '@'));
}

const ir_sil_record *ir_sil_module_record(const ir_sil_module *module, size_t index)
{
    return module != NULL && index < module->records.count ? &module->records.items[index] : NULL;
}

const char *ir_sil_record_keyword(const ir_sil_record *record)
{
    return record == NULL ? NULL : ir_form_describe(record->record->form)->keyword;
}

const ir_sil_field *ir_sil_record_field(const ir_sil_record *record, const char *role, size_t index)
{
    return record == NULL ? NULL : ir_view_find_part(record->fields, role, index);
}

const ir_sil_record *ir_sil_record_entry(const ir_sil_record *record, size_t index)
{
    return record != NULL && index < record->entry_count ? &record->entries[index] : NULL;
}

const ir_sil_module *ir_sil_function_module(const ir_sil_function *function)
{
    return function == NULL ? NULL : function->module;
}

size_t ir_sil_function_index(const ir_sil_function *function)
{
    return function == NULL ? 0 : (size_t)(function - function->module->functions);
}

const char *ir_sil_function_symbol(const ir_sil_function *function)
{
    return function == NULL ? NULL : function->func->name;
}

const ir_sil_type *ir_sil_function_type(const ir_sil_function *function)
{
    return function == NULL ? NULL : ir_view_type(function->module, function->func->type);
}

const char *ir_sil_function_linkage(const ir_sil_function *function)
{
    return function == NULL ? NULL : function->func->linkage;
}

const char *ir_sil_function_attribute(const ir_sil_function *function, size_t index)
{
    return function != NULL && index < function->func->attribute_count
               ? function->func->attributes[index]
               : NULL;
}
