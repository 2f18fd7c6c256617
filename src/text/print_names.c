/* The names under which values and blocks print.
 *
 * swiftc numbers arguments and results in order, and spends a number on an instruction without
 * results too. A function that was edited is numbered so again, but keeps the names that someone
 * chose, as far as they are distinct. */
#include "text/printer.h"

void ir_printer_init(ir_printer *printer, const ir_module *module, const ir_print_options *options)
{
    *printer = (ir_printer){.module = module};
    if (options != NULL)
        printer->options = *options;
}

void ir_printer_release(ir_printer *printer)
{
    ir_walk_free(&printer->walk);
    for (size_t i = 0; i < IR_PRINTED_TYPES; i++)
        ir_buffer_free(&printer->types[i].text);
    IR_VEC_FREE(&printer->fields);
    IR_VEC_FREE(&printer->values);
    IR_VEC_FREE(&printer->blocks);
    ir_map_free(&printer->taken_names);
}

ir_printer *ir_printer_new(const ir_func *func, const ir_print_options *options)
{
    ir_printer *printer = ir_alloc(sizeof(*printer));

    ir_printer_init(printer, func->module, options);
    ir_printer_enter(printer, func, false);
    return printer;
}

void ir_printer_free(ir_printer *printer)
{
    if (printer != NULL)
        ir_printer_release(printer);
    free(printer);
}

static bool is_number(const char *text)
{
    return *text != '\0' && text[strspn(text, "0123456789")] == '\0';
}

/* `prefix` is what stands before the number in a name that the printer gives. */
static ir_printed_name choose_name(ir_printer *printer, ir_name own, const char *prefix,
                                   uint32_t number)
{
    size_t skipped = strlen(prefix);

    if (own == NULL)
        return (ir_printed_name){number, IR_NAME_NUMBER};
    bool is_numbered = strncmp(own, prefix, skipped) == 0 && is_number(own + skipped);

    if (!is_numbered && !printer->options.renumber) {
        /* Names are aligned, so the low bit can keep those of values and blocks apart. */
        uint64_t *uses = ir_map_slot(&printer->taken_names, ir_map_key(own) | (skipped > 0));

        if ((*uses)++ == 0)
            return (ir_printed_name){number, IR_NAME_OWN};
    }
    if (!printer->has_stale_numbers)
        printer->has_stale_numbers = !is_numbered || strtoul(own + skipped, NULL, 10) != number;
    return (ir_printed_name){number, IR_NAME_NUMBER};
}

static void name_value(ir_printer *printer, const ir_value *value, uint32_t number)
{
    printer->values.items[value->id] = choose_name(printer, value->name, "", number);
}

static uint32_t name_values(ir_printer *printer, const ir_block *block, uint32_t number)
{
    for (uint32_t i = 0; i < block->argument_count; i++)
        name_value(printer, block->arguments[i], number++);
    IR_FOR_EACH_INST (inst, block) {
        if (printer->is_initializer && inst->next == NULL)
            break; /* it is %initval */
        for (uint32_t i = 0; i < inst->result_count; i++)
            name_value(printer, &inst->results[i], number++);
        number += inst->result_count == 0;
    }
    return number;
}

void ir_printer_enter(ir_printer *printer, const ir_func *func, bool is_initializer)
{
    uint32_t value_number = 0;
    uint32_t block_number = 0;

    printer->func = func;
    printer->is_initializer = is_initializer;
    printer->renames = func->is_edited || printer->options.renumber;
    printer->has_stale_numbers = func->is_edited;
    if (!printer->renames)
        return;
    printer->values.count = printer->blocks.count = 0;
    IR_VEC_RESIZE(&printer->values, func->value_count);
    IR_VEC_RESIZE(&printer->blocks, func->block_count);
    ir_map_clear(&printer->taken_names);
    IR_FOR_EACH_BLOCK (block, func) {
        printer->blocks.items[block->id] = choose_name(printer, block->name, "bb", block_number++);
        value_number = name_values(printer, block, value_number);
    }
}

static inline void print_name(ir_buffer *out, ir_printed_name printed, ir_name own,
                              const char *prefix)
{
    if (printed.kind == IR_NAME_OWN && own != NULL) {
        ir_buffer_add_name(out, own);
    } else if (printed.kind == IR_NAME_NUMBER) {
        ir_buffer_add_string(out, prefix);
        ir_buffer_add_unsigned(out, printed.number);
    } else {
        ir_buffer_add_string(out, "missing"); /* a faulty edit took it out of the function */
    }
}

void ir_printer_value(ir_printer *printer, ir_buffer *out, const ir_value *value)
{
    ir_printed_name printed = {.kind = IR_NAME_OWN};

    if (value == NULL || ir_value_is_undef(value)) {
        ir_buffer_add_string(out, "undef");
        return;
    }
    ir_buffer_add_char(out, '%');
    if (printer->renames && printer->is_initializer && value->inst != NULL &&
        value->inst->next == NULL) {
        ir_buffer_add_string(out, "initval");
        return;
    }
    if (printer->renames)
        printed = value->id < printer->values.count ? printer->values.items[value->id]
                                                    : (ir_printed_name){0};
    print_name(out, printed, value->name, "");
}

void ir_printer_block(ir_printer *printer, ir_buffer *out, const ir_block *block)
{
    ir_printed_name printed = {block->id, block->name == NULL ? IR_NAME_NUMBER : IR_NAME_OWN};

    if (printer->renames)
        printed = block->id < printer->blocks.count ? printer->blocks.items[block->id]
                                                    : (ir_printed_name){0};
    print_name(out, printed, block->name, "bb");
}
