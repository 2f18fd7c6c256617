/* Printing functions and other items. */
#include "text/printer.h"

static void print_block(ir_printer *printer, ir_buffer *out, const ir_block *block)
{
    bool is_first = block->prev == NULL;

    if (!is_first && (block->position == 0 || block->hides_label))
        ir_buffer_add_char(out, '\n');
    if (!is_first || !(printer->is_initializer || (block->hides_label && !printer->renames))) {
        ir_printer_above(printer, out, block->comments, block->inner_comments, "  ");
        size_t start = out->length;

        ir_printer_label(printer, out, block);
        ir_printer_end_line(printer, out, start, block->comments, IR_GAP_COLUMN);
    }
    IR_FOR_EACH_INST (inst, block) {
        bool has_inner = inst->is_as_read && inst->notes != NULL;

        ir_inst_prefetch_ahead(inst);
        if (has_inner || inst->comments.before != 0)
            ir_printer_above(printer, out, inst->comments,
                             has_inner ? inst->notes->inner_comments : NULL, "  ");
        size_t start = out->length;

        ir_buffer_add_string(out, "  ");
        ir_printer_inst(printer, out, inst);
        /* The decimal value of a literal comes right after its bits. */
        ir_printer_end_line(printer, out, start, inst->comments,
                            inst->op == IR_OP_FLOAT_LITERAL ? IR_GAP_BLANK : IR_GAP_COLUMN);
    }
}

static void print_symbol(ir_buffer *out, ir_name name, const ir_type *type)
{
    ir_buffer_add_char(out, '@');
    ir_buffer_add_string(out, name);
    ir_buffer_add_string(out, " : $");
    ir_type_print(out, type);
}

/* Adds `text` and a blank, unless it is NULL. */
static void print_word(ir_buffer *out, const char *text)
{
    if (text != NULL) {
        ir_buffer_add_string(out, text);
        ir_buffer_add_char(out, ' ');
    }
}

static void print_flag(ir_buffer *out, const char *text)
{
    if (text != NULL) {
        ir_buffer_add_char(out, '[');
        ir_buffer_add_string(out, text);
        ir_buffer_add_string(out, "] ");
    }
}

static void print_function_head(ir_buffer *out, const ir_func *func)
{
    bool owes_ossa = func->is_ossa;

    print_word(out, "sil");
    print_word(out, func->linkage);
    for (uint32_t i = 0; i < func->attribute_count; i++) {
        bool is_ossa = strcmp(func->attributes[i], "ossa") == 0;

        if (!is_ossa || func->is_ossa)
            print_flag(out, func->attributes[i]);
        owes_ossa &= !is_ossa;
    }
    print_flag(out, owes_ossa ? "ossa" : NULL);
    print_symbol(out, func->name, func->type);
    if (func->entry_count != NULL)
        ir_buffer_printf(out, " %s", func->entry_count);
}

static void print_indices(ir_buffer *out, const char *name, ir_indices indices)
{
    ir_buffer_printf(out, "[%s", name);
    for (uint32_t i = 0; i < indices.count; i++)
        ir_buffer_printf(out, " %u", indices.items[i]);
    ir_buffer_add_string(out, "] ");
}

static void print_witness_head(ir_buffer *out, const ir_derivative_witness *witness)
{
    print_word(out, ir_form_describe(IR_FORM_DERIVATIVE_WITNESS)->keyword);
    print_word(out, witness->linkage);
    print_flag(out, witness->serialization);
    print_flag(out, witness->kind);
    print_indices(out, "parameters", witness->parameters);
    print_indices(out, "results", witness->results);
    if (witness->generics != NULL) {
        ir_generics_print(out, witness->generics);
        ir_buffer_add_char(out, ' ');
    }
    print_symbol(out, witness->original, witness->original_type);
}

static void print_entry(ir_printer *printer, ir_buffer *out, const ir_record *entry)
{
    ir_printer_above(printer, out, entry->comments, entry->inner_comments, "  ");
    ir_buffer_add_string(out, entry->form == IR_FORM_EFFECTS ? "" : "  ");
    ir_printer_record(printer, out, entry);
    ir_printer_end_line(printer, out, 0, entry->comments, IR_GAP_TAB);
}

/* The witness says what the line holds, and the record that was read, if any, has its comments. */
static void print_derivative(ir_printer *printer, ir_buffer *out, const ir_item *item, ir_form form)
{
    const ir_derivative_witness *witness = item->witness;
    bool is_jvp = form == IR_FORM_JVP;
    ir_field fields[] = {{IR_FIELD_SYMBOL, .name = is_jvp ? witness->jvp : witness->vjp},
                         {IR_FIELD_TYPE, .type = is_jvp ? witness->jvp_type : witness->vjp_type}};
    ir_record entry = {.form = form};

    for (uint32_t i = 0; i < item->entry_count; i++)
        if (item->entries[i].form == form)
            entry = item->entries[i];
    entry.fields = fields;
    entry.field_count = IR_COUNT_OF(fields);
    if (fields[0].name != NULL)
        print_entry(printer, out, &entry);
}

static bool has_braces(const ir_item *item)
{
    if (item->head.form == IR_FORM_DERIVATIVE_WITNESS)
        return item->witness->has_body || item->witness->jvp != NULL || item->witness->vjp != NULL;
    if (ir_item_has_code(item) && item->func->is_edited)
        return item->func->first != NULL;
    return item->has_braces;
}

static void print_head(ir_printer *printer, ir_buffer *out, const ir_item *item)
{
    if (item->head.form == IR_FORM_DECLARATION)
        ir_printer_declaration(printer, out, item->text);
    else if (item->head.form == IR_FORM_FUNCTION)
        print_function_head(out, item->func);
    else if (item->head.form == IR_FORM_DERIVATIVE_WITNESS)
        print_witness_head(out, item->witness);
    else
        ir_printer_record(printer, out, &item->head);
}

static void print_contents(ir_printer *printer, ir_buffer *out, const ir_item *item)
{
    if (item->head.form == IR_FORM_DERIVATIVE_WITNESS) {
        print_derivative(printer, out, item, IR_FORM_JVP);
        print_derivative(printer, out, item, IR_FORM_VJP);
        return;
    }
    for (uint32_t i = 0; i < item->entry_count; i++)
        print_entry(printer, out, &item->entries[i]);
    if (!ir_item_has_code(item))
        return;
    ir_printer_enter(printer, item->func, item->head.form == IR_FORM_GLOBAL);
    IR_FOR_EACH_BLOCK (block, item->func)
        print_block(printer, out, block);
    printer->has_stale_numbers = false;
}

void ir_printer_item(ir_printer *printer, ir_buffer *out, const ir_item *item)
{
    const ir_record *head = &item->head;
    bool is_added = head->position == 0;

    if (head->form == IR_FORM_SCOPE && printer->options.strip_locations)
        return;
    ir_printer_above(printer, out, head->comments, head->inner_comments, "");
    print_head(printer, out, item);
    if (has_braces(item))
        ir_buffer_add_string(out, head->form == IR_FORM_GLOBAL ? " = {" : " {");
    ir_printer_end_line(printer, out, 0, head->comments,
                        head->form == IR_FORM_COVERAGE_MAP ? IR_GAP_TAB : IR_GAP_BLANK);
    if (!has_braces(item))
        return;
    print_contents(printer, out, item);
    ir_printer_above(printer, out, item->closing, NULL, "  ");
    ir_buffer_add_char(out, '}');
    if (is_added && head->form == IR_FORM_FUNCTION && !printer->options.strip_comments)
        ir_buffer_printf(out, " // end sil function '%s'", item->func->name);
    ir_printer_end_line(printer, out, 0, item->closing, IR_GAP_BLANK);
}

void ir_print_item(ir_buffer *out, const ir_module *module, const ir_item *item,
                   const ir_print_options *options)
{
    ir_printer printer;

    ir_printer_init(&printer, module, options);
    ir_printer_item(&printer, out, item);
    ir_printer_release(&printer);
}

void ir_print_function(ir_buffer *out, const ir_func *func, const ir_print_options *options)
{
    ir_item item = {
        .head.form = IR_FORM_FUNCTION, .has_braces = func->first != NULL, .func = (ir_func *)func};

    ir_print_item(out, func->module, &item, options);
}
