/* irfmt --list: a line for each function that has a body, or for each version in a log. */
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

/* A dump of the whole module repeats most functions, and those are left out. */
static bool is_listed(ir_map *hashes, const ir_dump *dump, const ir_piece *piece, const char *name)
{
    if (piece->kind != IR_PIECE_FUNCTION || !piece->has_body ||
        (name != NULL && !ir_symbol_matches(piece->key, ir_symbol_without_sigil(name))))
        return false;
    const char *text = ir_buffer_text(&piece->passage.text);
    const char *head = strstr(text, "\nsil ");
    uint64_t *hash = ir_map_slot(hashes, ir_map_key(piece->key));
    uint64_t old = *hash;

    head = head == NULL ? text : head + 1;
    *hash = ir_hash_bytes(head, strlen(head));
    return !dump->has_stage || *hash != old;
}

void tool_print_versions(tool *t, ir_log *log, const char *name)
{
    ir_dump_reader reader = {.name = ir_log_name(log), .options = {1, .skips_inference = true}};
    ir_map hashes = {0};

    ir_buffer_add_string(&t->output, "instructions blocks   dump  function\n");
    for (const ir_dump *dump; (dump = ir_log_next(log, t->diags)) != NULL;) {
        for (uint32_t i = 0; i < dump->pieces.count; i++) {
            const ir_piece *piece = &dump->pieces.items[i];
            const ir_module *module = is_listed(&hashes, dump, piece, name)
                                          ? ir_read_passage(&reader, &piece->passage, t->diags)
                                          : NULL;

            if (module == NULL || module->file.functions.count == 0)
                continue;
            const ir_func *func = module->file.functions.items[0];
            ir_counts counts = ir_func_counts(func);
            char *title = ir_symbol_text(func->name);

            ir_buffer_printf(&t->output, "%12u %6u %6u  %s\t@%s\t",
                             counts.of[IR_MEASURE_INSTRUCTIONS], counts.blocks, dump->number,
                             title != NULL ? title : func->name, func->name);
            ir_banner_print(&t->output, &dump->banner);
            tool_write(t, "\n", 1);
            free(title);
        }
    }
    if (name != NULL && hashes.count == 0)
        ir_diag_error(t->diags, IR_NO_SPAN, "unknown-function", "no function is named '%s'", name);
    ir_map_free(&hashes);
    ir_dump_reader_free(&reader);
}
