/* irfmt --dot: control flow as a graph for Graphviz, with a cluster for each function. */
#include "mangle/names.h"
#include "tools/explore.h"
#include "tools/unicode.h"

/* In characters and lines. Graphviz cannot lay out a node of any size. */
enum { LINE_WIDTH = 90, MAX_BLOCK_LINES = 200 };

typedef struct graph {
    ir_buffer *out;
    ir_printer *printer;
    uint32_t function; /* its number, which keeps its nodes apart from the others' */
    ir_buffer line;
} graph;

/* Adds text within quotes. Graphviz reads escapes and HTML entities there, and limits the length of
 * a quoted string, but not that of several joined by `+`. */
static void add_text(ir_buffer *out, const char *text)
{
    size_t column = 0;

    for (size_t left = strlen(text); left > 0;) {
        tool_character character = tool_read_character(text, left);

        if (++column > LINE_WIDTH) {
            ir_buffer_add_string(out, "\\l\" + \"      ");
            column = strlen("      ") + 1;
        }
        if (*text == '"' || *text == '\\')
            ir_buffer_printf(out, "\\%c", *text);
        else if (*text == '&')
            ir_buffer_add_string(out, "&amp;");
        else if (!character.is_valid || (unsigned char)*text < ' ')
            ir_buffer_add_string(out, TOOL_REPLACEMENT_CHARACTER);
        else
            ir_buffer_add(out, text, character.length);
        text += character.length;
        left -= character.length;
    }
}

static void add_line(graph *g)
{
    ir_buffer_add_char(g->out, '"');
    add_text(g->out, ir_buffer_text(&g->line));
    ir_buffer_add_string(g->out, "\\l\"");
    ir_buffer_clear(&g->line);
}

static const char *fill_of(const ir_block *block)
{
    if (block->last != NULL && block->last->op == IR_OP_UNREACHABLE)
        return "mistyrose";
    if (block->last != NULL && ir_op_has(block->last->op, IR_EXIT))
        return "honeydew";
    return block->prev == NULL ? "aliceblue" : "white";
}

static void add_node(graph *g, const ir_block *block)
{
    uint32_t count = 0;

    ir_buffer_printf(g->out, "    f%u_%u [fillcolor=%s, label=", g->function, block->id,
                     fill_of(block));
    ir_printer_label(g->printer, &g->line, block);
    add_line(g);
    IR_FOR_EACH_INST (inst, block) {
        if (++count > MAX_BLOCK_LINES && inst->next != NULL)
            continue;
        if (count > MAX_BLOCK_LINES + 1)
            ir_buffer_printf(g->out, "\n      + \"  ... %u more\\l\"", count - MAX_BLOCK_LINES - 1);
        ir_buffer_add_string(g->out, "\n      + ");
        ir_buffer_add_string(&g->line, "  ");
        ir_printer_inst(g->printer, &g->line, inst);
        add_line(g);
    }
    ir_buffer_add_string(g->out, "];\n");
}

/* When the edge is taken, or NULL if there is nothing to say. */
static const char *condition_of(graph *g, const ir_inst *inst, uint32_t edge)
{
    static const char *const outcomes[IR_OP_COUNT][2] = {
        [IR_OP_COND_BR] = {"true", "false"},
        [IR_OP_TRY_APPLY] = {"normal", "error"},
        [IR_OP_YIELD] = {"resume", "unwind"},
        [IR_OP_AWAIT_ASYNC_CONTINUATION] = {"resume", "error"},
        [IR_OP_CHECKED_CAST_BR] = {"success", "failure"},
        [IR_OP_CHECKED_CAST_ADDR_BR] = {"success", "failure"},
        [IR_OP_DYNAMIC_METHOD_BR] = {"found", "missing"},
    };

    if (inst->edges[edge].label != NULL)
        return inst->edges[edge].label->name;
    if (inst->op == IR_OP_SWITCH_VALUE && edge + 1 < inst->operand_count) {
        ir_printer_value(g->printer, &g->line, ir_inst_operand(inst, edge + 1));
        return ir_buffer_text(&g->line);
    }
    if (inst->op == IR_OP_SWITCH_VALUE || inst->op == IR_OP_SWITCH_ENUM ||
        inst->op == IR_OP_SWITCH_ENUM_ADDR)
        return "default";
    return edge < IR_COUNT_OF(outcomes[0]) ? outcomes[inst->op][edge] : NULL;
}

static void add_edges(graph *g, const ir_inst *inst)
{
    for (uint32_t i = 0; i < inst->edge_count; i++) {
        const char *condition = condition_of(g, inst, i);

        ir_buffer_printf(g->out, "    f%u_%u -> f%u_%u", g->function, inst->block->id, g->function,
                         inst->edges[i].target->id);
        if (condition != NULL) {
            ir_buffer_add_string(g->out, " [label=\" ");
            add_text(g->out, condition);
            ir_buffer_add_string(g->out, "\"]");
        }
        ir_buffer_add_string(g->out, ";\n");
        ir_buffer_clear(&g->line);
    }
}

static void add_function(graph *g, const ir_func *func, ir_print_options printing)
{
    char *name = ir_symbol_text(func->name);

    printing.strip_locations = true;
    g->printer = ir_printer_new(func, &printing);
    ir_buffer_printf(g->out, "  subgraph cluster_%u {\n    label=\"", g->function);
    add_text(g->out, name != NULL ? name : func->name);
    ir_buffer_add_string(g->out, "\";\n");
    IR_FOR_EACH_BLOCK (block, func)
        add_node(g, block);
    IR_FOR_EACH_BLOCK (block, func)
        if (block->last != NULL)
            add_edges(g, block->last);
    ir_buffer_add_string(g->out, "  }\n");
    ir_printer_free(g->printer);
    free(name);
}

void tool_print_dot(tool *t, tool_view view)
{
    graph g = {.out = &t->output};

    if (view.only != NULL && view.only->first == NULL) {
        ir_diag_error(t->diags, ir_func_span(view.only), "no-body",
                      "@%s has no body in this file, so there is nothing to draw", view.only->name);
        return;
    }
    ir_buffer_add_string(g.out, "digraph sil {\n"
                                "  graph [fontname=Courier, color=gray];\n"
                                "  node [fontname=Courier, fontsize=10, shape=box, style=filled];\n"
                                "  edge [fontname=Courier, fontsize=10];\n");
    for (; g.function < view.module->file.functions.count; g.function++) {
        const ir_func *func = view.module->file.functions.items[g.function];

        if (func->first != NULL && tool_view_shows(view, func))
            add_function(&g, func, *view.printing);
    }
    ir_buffer_add_string(g.out, "}\n");
    ir_buffer_free(&g.line);
}
