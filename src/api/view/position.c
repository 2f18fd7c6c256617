/* Where the things of the view are, in the SIL text and in the Swift source. */
#include "api/view/view.h"
#include "ir/string_literal.h"

static const char *give(const char *file, uint32_t line, uint32_t column, unsigned *line_out,
                        unsigned *column_out)
{
    if (line_out != NULL)
        *line_out = line;
    if (column_out != NULL)
        *column_out = column;
    return file;
}

static const char *give_span(ir_span span, unsigned *line, unsigned *column)
{
    if (span.source == NULL)
        return give(NULL, 0, 0, line, column);
    ir_line found = ir_source_line(span.source, span.offset);

    return give(span.source->name, found.number, span.offset - found.offset + 1, line, column);
}

static const char *give_place(const ir_sil_module *module, ir_swift_place place, unsigned *line,
                              unsigned *column)
{
    if (place.file != NULL && strchr(place.file, '\\') != NULL) {
        ir_buffer path = {0};

        ir_string_literal_decode(place.file, &path);
        place.file = ir_view_keep_text(module, &path);
    }
    return give(place.file, place.line, place.column, line, column);
}

const char *ir_sil_function_position(const ir_sil_function *function, unsigned *line,
                                     unsigned *column)
{
    return give_span(function == NULL ? IR_NO_SPAN : ir_func_span(function->func), line, column);
}

const char *ir_sil_block_position(const ir_sil_block *block, unsigned *line, unsigned *column)
{
    return give_span(block == NULL ? IR_NO_SPAN : ir_block_span(block->block), line, column);
}

const char *ir_sil_inst_position(const ir_sil_inst *inst, unsigned *line, unsigned *column)
{
    return give_span(inst == NULL ? IR_NO_SPAN : ir_inst_span(inst->inst), line, column);
}

const char *ir_sil_record_position(const ir_sil_record *record, unsigned *line, unsigned *column)
{
    if (record == NULL)
        return give(NULL, 0, 0, line, column);
    return give_span(ir_record_span(record->module->module, record->record), line, column);
}

const char *ir_sil_function_location(const ir_sil_function *function, unsigned *line,
                                     unsigned *column)
{
    if (function == NULL)
        return give(NULL, 0, 0, line, column);
    const ir_sil_module *module = function->module;

    return give_place(module, ir_swift_place_read(module->module, function->location), line,
                      column);
}

const char *ir_sil_inst_location(const ir_sil_inst *inst, unsigned *line, unsigned *column)
{
    if (inst == NULL)
        return give(NULL, 0, 0, line, column);
    const ir_sil_module *module = inst->block->function->module;
    ir_swift_place inlined;

    return give_place(module, ir_inst_outer_place(&module->scopes, inst->inst, &inlined), line,
                      column);
}
