/* Reading a source: refusing what is not SIL text, then its items, then their bodies. */
#include "text/read.h"

#include "grammar/module.tab.h"
#include "ir/types/type_store.h"
#include "text/stored.h"

static bool begins_with(const ir_source *source, const char *magic)
{
    return strncmp(source->text, magic, strlen(magic)) == 0;
}

/* What the source is instead of UTF-8 text, and the remedy; NULL if nothing is wrong. */
static const char *describe_encoding(const ir_source *source)
{
    const char *text = source->text;
    bool has_wide_start =
        source->length >= 4 && ((text[0] == '\0' && text[2] == '\0' && text[1] != '\0') ||
                                (text[1] == '\0' && text[3] == '\0' && text[0] != '\0'));

    if (begins_with(source, "\xe2\x9c\xa8\x0e"))
        return "a binary .sib or .swiftmodule file, not SIL text; print it with sil-opt";
    if (begins_with(source, "\xff\xfe") || begins_with(source, "\xfe\xff") || has_wide_start)
        return "UTF-16 text; convert it with 'iconv -f UTF-16 -t UTF-8'";
    if (text[strcspn(text, "\n")] == '\0' && strcspn(text, "\r") + 1 < strlen(text) &&
        strlen(text) == source->length)
        return "text whose lines end in CR alone; convert it with \"tr '\\r' '\\n'\"";
    if (memchr(text, '\0', source->length) != NULL)
        return "not SIL text: it holds a NUL byte, as binary files do";
    return NULL;
}

static void refuse(const ir_source *source, ir_diags *diags, const char *description)
{
    ir_diag_error(diags, IR_NO_SPAN, "not-sil", "'%s' is %s", source->name, description);
}

static bool has_suffix(const char *text, const char *suffix)
{
    return strlen(text) >= strlen(suffix) &&
           strcmp(text + strlen(text) - strlen(suffix), suffix) == 0;
}

/* Hand-written SIL has Swift functions that are empty, or only hold a local type. */
static bool is_statement(const char *text)
{
    const char *newline;
    const char *start = ir_lex_trivia(text, &newline);
    ir_slice first = {start, ir_lex_token(start).end};

    return *start != '}' && !ir_slice_is(first, "struct") && !ir_slice_is(first, "enum") &&
           !ir_slice_is(first, "class");
}

/* swiftc prints a function's declaration without its code. */
static bool has_function_body(ir_span declaration)
{
    const char *text = declaration.source->text + declaration.offset;
    bool is_in_function = false;

    for (const char *end = text + declaration.length; text < end; text++) {
        is_in_function = (is_in_function && *text != '\n') || strncmp(text, "func ", 5) == 0;
        if (is_in_function && *text == '{' && is_statement(text + 1))
            return true;
    }
    return false;
}

/* Swift declarations alone are valid SIL too, so it takes more than that to be sure. */
static bool is_swift_source(const ir_reader *reader)
{
    bool has_errors = ir_diags_error_count(reader->diags) > 0;
    bool is_sure = has_suffix(reader->source->name, ".swift");

    for (uint32_t i = 0; i < reader->items->all.count; i++) {
        const ir_item *item = reader->items->all.items[i];

        if (item->head.form != IR_FORM_DECLARATION)
            return false;
        is_sure = is_sure || has_errors || has_function_body(item->text);
    }
    return is_sure && !reader->has_skipped && reader->bodies.count == 0;
}

static void read_items(ir_reader *reader)
{
    reader->first_token = SIL_READ_FILE;
    reader->line = reader->source->text;
    reader->limit = reader->source->text + reader->source->length;
    ir_reader_advance(reader, reader->source->text);
    ir_sil_parse(reader);
}

/* Takes over `source`. NULL, with a diagnostic, if it cannot be read at all. */
static ir_reader *open_reader(ir_module *module, ir_source *source, ir_items *items,
                              ir_diags *diags)
{
    if (source == NULL)
        return NULL;
    const char *encoding = describe_encoding(source);

    if (encoding != NULL) {
        refuse(source, diags, encoding);
        ir_source_free(source);
        return NULL;
    }
    uint32_t base = ir_module_add_source(module, source, strncmp(source->name, "<prelude", 8) == 0);

    if (base == 0) {
        ir_diag_error(diags, IR_NO_SPAN, "input-size", "the inputs together must be under 4 GiB");
        return NULL;
    }
    return ir_reader_new(module, base, items);
}

/* Passes on what the reader found, in the order of the text, and tells whether it was sound. */
static bool close_reader(ir_reader *reader, ir_diags *diags)
{
    bool is_sound = ir_diags_error_count(reader->diags) == 0;

    ir_diags_sort(reader->diags);
    ir_diags_append(diags, reader->diags);
    ir_reader_free(reader);
    return is_sound;
}

bool ir_read_into_file(ir_module *module, ir_source *source, const ir_read_options *options,
                       ir_diags *diags)
{
    bool is_first = module->sources.count == 0;
    ir_reader *reader = open_reader(module, source, &module->file, diags);
    ir_diags found = {0};

    if (reader == NULL)
        return false;
    reader->diags = &found;
    if (is_first && module->has_format_1_layouts)
        ir_type_reader_prelude(reader->types, ir_format_1_declarations);
    if (is_first)
        ir_type_reader_prelude(reader->types, ir_prelude_declarations);
    read_items(reader);
    module->final_comments = reader->above;
    if (is_first && is_swift_source(reader)) {
        ir_diags_free(&found);
        refuse(source, &found, "Swift source, not SIL; compile it with 'swiftc -emit-silgen'");
    }
    ir_decls_complete(module);
    bool is_kept = options->keeps_sound_functions && ir_diags_error_count(&found) == 0;

    ir_reader_bodies(reader, options);
    module->has_operand_types = reader->typed_lead >= 0;
    return close_reader(reader, diags) || is_kept;
}

static ir_module *read_module(ir_source *source, bool has_format_1_layouts,
                              const ir_read_options *options, ir_diags *diags)
{
    ir_module *module = ir_module_new();

    module->has_format_1_layouts = has_format_1_layouts;
    if (ir_read_into_file(module, source, options, diags))
        return module;
    ir_module_free(module);
    return NULL;
}

ir_module *ir_read_again_if_format_1(ir_module *module, const ir_read_options *options,
                                     ir_diags *diags)
{
    if (module == NULL || !module->shows_format_1)
        return module;
    /* Layouts are settled as a file is read, so it is read again. It has nothing new to report. */
    const ir_source *source = module->sources.items[0].source;
    ir_diags repeated = {0};
    ir_module *again =
        read_module(ir_source_copy(source->name, source->text, source->length, diags), true,
                    options, &repeated);

    ir_diags_free(&repeated);
    ir_module_free(module);
    return again;
}

ir_module *ir_read_source_with(ir_source *source, const ir_read_options *options, ir_diags *diags)
{
    return ir_read_again_if_format_1(read_module(source, false, options, diags), options, diags);
}

ir_module *ir_read_source(ir_source *source, ir_diags *diags)
{
    return ir_read_source_with(source, &(ir_read_options){0}, diags);
}

static bool read_into(ir_module *module, ir_source *source, ir_items *items, ir_diags *diags)
{
    ir_reader *reader = open_reader(module, source, items, diags);
    ir_diags found = {0};

    if (reader == NULL)
        return false;
    reader->diags = &found;
    read_items(reader);
    ir_reader_bodies(reader, &(ir_read_options){0});
    return close_reader(reader, diags);
}

/* The linked file's declarations are those from `first` on. */
static void note_linked_types(ir_decls *decls, uint32_t first, const ir_source *source,
                              ir_diags *diags)
{
    for (uint32_t i = first; i < decls->all.count; i++)
        decls->all.items[i]->linked_from = source;
    for (uint32_t i = first; i < decls->all.count; i++) {
        const ir_decl *decl = decls->all.items[i];
        const ir_decl *found = ir_decl_member(&decls->library, decl->name);

        if (found != NULL && found->sibling == decl && found->linked_from == NULL)
            ir_diag_warning(diags, IR_NO_SPAN, "type-clash",
                            "'%s' of %s is taken for the type of that name in Swift's library; "
                            "make one file of the package with irswift, which tells them apart",
                            decl->name, source->name);
    }
}

bool ir_read_library(ir_module *module, ir_source *source, ir_diags *diags)
{
    bool is_model = source != NULL && strcmp(source->name, "<prelude>") == 0;
    uint32_t old_count = module->library.functions.count;
    uint32_t old_table_count = module->library.witness_tables.count;
    uint32_t old_decl_count = module->types->decls.all.count;

    if (!read_into(module, source, &module->library, diags))
        return false;
    /* The real library declares the layouts that it uses. */
    const ir_decl *optional =
        ir_decl_member(&module->types->decls.library, module->types->words.optional);
    bool is_swift = optional != NULL && optional->sibling != NULL;

    if (!is_model && !is_swift) {
        ir_decls_adopt_witnesses(module, true, old_table_count);
        note_linked_types(&module->types->decls, old_decl_count, source, diags);
        ir_decls_notice_redeclarations(&module->types->decls);
        ir_types_forget(module->types); /* what was unknown may now be declared */
    }
    bool may_clash = !is_model && !is_swift && !module->has_format_1_layouts &&
                     !ir_stored_is_marked(module, true);
    const ir_inst *use = NULL;

    for (uint32_t i = old_count; may_clash && use == NULL && i < module->library.functions.count;
         i++)
        use = ir_stored_format_1_use(module->library.functions.items[i]);
    if (use != NULL)
        ir_diag_error(diags, ir_inst_span(use), "format",
                      "this linked file needs the layouts of format 1, and the main file does not "
                      "have them; make it the main file and link the other");
    return use == NULL;
}

static void reverse(ir_item **first, ir_item **end)
{
    for (; end - first > 1; first++) {
        ir_item *last = *--end;

        *end = *first;
        *first = last;
    }
}

bool ir_read_declarations(ir_module *module, const char *text, ir_diags *diags)
{
    ir_items *file = &module->file;
    uint32_t old_count = file->all.count;
    uint32_t place = 0;
    bool is_sound =
        read_into(module, ir_source_copy("<declarations>", text, strlen(text), diags), file, diags);

    while (place < old_count && file->all.items[place]->head.form <= IR_FORM_STAGE)
        place++;
    if (place == old_count)
        return is_sound;
    reverse(file->all.items + place, file->all.items + old_count);
    reverse(file->all.items + old_count, file->all.items + file->all.count);
    reverse(file->all.items + place, file->all.items + file->all.count);
    ir_items_reindex(file);
    return is_sound;
}

const ir_type *ir_read_type(ir_module *module, const char *text)
{
    ir_diags diags = {0};
    ir_source *source = ir_source_copy("<type>", text, strlen(text), &diags);
    ir_type_reader *reader = ir_type_reader_new(module);
    uint32_t offset = 0;
    const ir_type *type =
        source == NULL ? NULL : ir_type_reader_type(reader, source, &offset, NULL);

    if (type != NULL && *ir_lex_blanks(source->text + offset) != '\0')
        type = NULL;
    ir_type_reader_free(reader);
    ir_source_free(source);
    ir_diags_free(&diags);
    return type;
}
