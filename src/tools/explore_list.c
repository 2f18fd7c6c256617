/* irfmt --list: a line for each function that has a body. */
#include "compare/counts.h"
#include "mangle/names.h"
#include "tools/explore.h"

void tool_print_list(tool *t, tool_view view)
{
    const ir_items *file = &view.module->file;

    ir_buffer_add_string(&t->output, "instructions blocks  function\n");
    for (uint32_t i = 0; i < file->functions.count; i++) {
        const ir_func *func = file->functions.items[i];

        if (!tool_view_shows(view, func) || (func->first == NULL && view.only == NULL))
            continue;
        ir_counts counts = ir_func_counts(func);
        char *name = ir_symbol_text(func->name);

        ir_buffer_printf(&t->output, "%12u %6u  %s\t@%s\n", counts.of[IR_MEASURE_INSTRUCTIONS],
                         counts.blocks, name != NULL ? name : func->name, func->name);
        free(name);
    }
}
