/* irfmt: reads SIL and prints it back. */
#include <errno.h>

#include "analysis/lookup.h"
#include "text/extract.h"
#include "text/print.h"
#include "text/read.h"
#include "tools/explore.h"
#include "tools/tool.h"

enum {
    RENUMBER,
    STRIP_COMMENTS,
    STRIP_LOCATIONS,
    OPERAND_TYPES,
    CHECK,
    IN_PLACE,
    FUNCTION,
    LIST,
    DOT,
    JSON
};

static const tool_option options[] = {
    [RENUMBER] = {"renumber", .help = "number values and blocks as swiftc does"},
    [STRIP_COMMENTS] = {"strip-comments", .help = "leave out comments"},
    [STRIP_LOCATIONS] = {"strip-locations", .help = "leave out source locations and debug scopes"},
    [OPERAND_TYPES] = {"operand-types", 0, "keep|add|remove",
                       .help = "write operands with types, as Swift 6.0 does, or without"},
    [CHECK] = {"check", .help = "print nothing, and fail if a file would change"},
    [IN_PLACE] = {"in-place", 'i', .help = "replace each file that would change"},
    [FUNCTION] = {"function", 'f', "NAME", .help = "keep only this function and what it needs"},
    [LIST] = {"list", .help = "list the functions that have bodies, with their sizes"},
    [DOT] = {"dot", .help = "print control flow as a graph for Graphviz"},
    [JSON] = {"json", .help = "print the module as JSON"},
};

static const tool_example examples[] = {
    {"Make two dumps ready for diff", "irfmt --renumber --strip-comments --strip-locations a.sil"},
    {"Convert new SIL for an old tool", "irfmt --operand-types=add new.sil -o old.sil"},
    {"Format hand-written tests", "irfmt -i test/*.sil"},
    {"Find the largest functions", "irfmt --list m.sil | sort -rn | head"},
    {"Draw one", "irfmt --dot -f loss m.sil | dot -Tsvg -o loss.svg"},
};

static const tool_spec spec = {
    .name = "irfmt",
    .summary = "read SIL and print it back",
    .operands = "[FILE]...",
    .description = "Reads the SIL of any Swift 6 compiler and prints it in swiftc's layout. "
                   "Comments, blank lines and the names of values and blocks are kept.",
    .features = TOOL_OUTPUT | TOOL_DIAGNOSTICS | TOOL_JOBS,
    .options = options,
    .option_count = IR_COUNT_OF(options),
    .examples = examples,
    .example_count = IR_COUNT_OF(examples),
};

typedef struct comparison {
    const ir_source *source;
    size_t agreed; /* the length of the common beginning */
    bool differs;
} comparison;

static void compare_piece(void *context, const char *text, size_t length)
{
    comparison *so_far = context;

    for (size_t i = 0; i < length && !so_far->differs; i++) {
        so_far->differs = so_far->source->text[so_far->agreed] != text[i];
        so_far->agreed += !so_far->differs;
    }
}

/* Where printing would first change the file; no span if it would not. */
static ir_span find_change(const ir_module *module, const ir_print_options *printing)
{
    comparison result = {.source = module->sources.items[0].source};

    ir_print_module_to(compare_piece, &result, module, printing);
    if (!result.differs && result.agreed == result.source->length)
        return IR_NO_SPAN;
    return (ir_span){result.source, (uint32_t)result.agreed, 0};
}

static void replace_file(tool *t, const char *path, const ir_module *module,
                         const ir_print_options *printing)
{
    tool_destination file = {.path = path};
    ir_buffer text = {0};

    ir_print_module(&text, module, printing);
    if (!tool_destination_write(&file, ir_buffer_text(&text), text.length) ||
        !tool_destination_commit(&file))
        ir_diag_io_error(t->diags, errno, "cannot write '%s'", path);
    tool_destination_close(&file);
    ir_buffer_free(&text);
}

static void write_piece(void *t, const char *text, size_t length)
{
    tool_write(t, text, length);
}

static void format_module(tool *t, const char *path, ir_module *module)
{
    ir_print_options printing = {.renumber = tool_has(t, RENUMBER),
                                 .strip_comments = tool_has(t, STRIP_COMMENTS),
                                 .strip_locations = tool_has(t, STRIP_LOCATIONS),
                                 .dialect = (ir_dialect)tool_choice(t, OPERAND_TYPES),
                                 .thread_count = t->thread_count};
    tool_view view = {.module = module, .printing = &printing};

    if (tool_has(t, FUNCTION)) {
        view.only = ir_lookup_function(module, tool_value(t, FUNCTION), t->diags);
        if (view.only == NULL)
            return;
        ir_module_extract(module, view.only);
    }
    if (tool_has(t, LIST)) {
        tool_print_list(t, view);
    } else if (tool_has(t, DOT)) {
        tool_print_dot(t, view);
    } else if (tool_has(t, JSON)) {
        tool_print_module_json(t, view);
    } else if (tool_has(t, CHECK) || tool_has(t, IN_PLACE)) {
        ir_span change = find_change(module, &printing);

        if (change.source != NULL && tool_has(t, CHECK))
            ir_diag_error(t->diags, change, "format", "irfmt would change the file, first here");
        else if (change.source != NULL)
            replace_file(t, path, module, &printing);
    } else if (t->input_count > 1) {
        ir_print_module(&t->output, module, &printing); /* a later file may fail */
    } else if (tool_report(t)) {
        ir_print_module_to(write_piece, t, module, &printing);
    }
}

static void check_usage(tool *t)
{
    bool has_output = tool_has(t, spec.option_count + TOOL_OPTION_OUTPUT);
    int views = tool_has(t, LIST) + tool_has(t, DOT) + tool_has(t, JSON);
    bool explores = views > 0 || tool_has(t, FUNCTION);

    if (views > 1)
        tool_usage_error(t, "give only one of --list, --dot and --json");
    if (explores && (t->input_count > 1 || tool_has(t, CHECK) || tool_has(t, IN_PLACE)))
        tool_usage_error(t,
                         "-f, --list, --dot and --json take one file, and neither --check nor -i");
    if (tool_has(t, CHECK) + tool_has(t, IN_PLACE) + has_output > 1)
        tool_usage_error(t, "give only one of --check, -i and -o");
    for (size_t i = 0; i < t->input_count; i++)
        if (tool_has(t, IN_PLACE) && strcmp(t->inputs[i], "-") == 0)
            tool_usage_error(t, "-i needs files, not standard input");
}

int main(int argc, char **argv)
{
    tool t;

    tool_init(&t, &spec, argc, argv);
    check_usage(&t);
    for (size_t i = 0; i < t.input_count; i++) {
        ir_read_options reading = {.thread_count = t.thread_count,
                                   .skips_inference =
                                       tool_choice(&t, OPERAND_TYPES) == 0 && !tool_has(&t, JSON)};
        ir_module *module = ir_read_file_with(t.inputs[i], &reading, t.diags);

        if (module != NULL)
            format_module(&t, t.inputs[i], module);
        tool_report(&t);
        ir_module_free(module);
    }
    return tool_finish(&t);
}
