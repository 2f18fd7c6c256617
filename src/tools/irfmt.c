/* irfmt: reads SIL and prints it back. */
#include <errno.h>

#include "analysis/lookup.h"
#include "text/complete.h"
#include "text/extract.h"
#include "text/identity.h"
#include "text/mend.h"
#include "text/print.h"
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
    FOR_SIL_OPT,
    DECLARATIONS,
    DUMP,
    LIST,
    COSTS,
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
    [FOR_SIL_OPT] = {"for-sil-opt",
                     .help = "prune and mend the Swift declarations, so that sil-opt loads them"},
    [DECLARATIONS] = {"declarations", 0, "FILE",
                      .help = "with --for-sil-opt, take them from this SIL, since logs have none"},
    [DUMP] = {"dump", 0, "N", .help = "of a log, take the module as it stood at this dump"},
    [COSTS] = {"costs", .help = "count retains, allocations and dynamic calls by Swift line"},
    [LIST] = {"list", .help = "list the functions that have bodies, or their versions in a log"},
    [DOT] = {"dot", .help = "print control flow as a graph for Graphviz"},
    [JSON] = {"json", .help = "print the module, or its costs, as JSON"},
};

static const tool_example examples[] = {
    {"Make two dumps ready for diff", "irfmt --renumber --strip-comments --strip-locations a.sil"},
    {"Convert new SIL for an old tool", "irfmt --operand-types=add new.sil -o old.sil"},
    {"Format hand-written tests", "irfmt -i test/*.sil"},
    {"Find the largest functions", "irfmt --list m.sil | sort -rn | head"},
    {"See why it is slow", "swiftc -O -g -emit-sil m.swift | irfmt --costs"},
    {"Take the SIL out of a log", "irfmt crash.log -o crash.sil"},
    {"Give sil-opt a function from a log",
     "irfmt -f loss --dump=12 --for-sil-opt --declarations=m.sil m.log"},
    {"Draw a function's control flow", "irfmt --dot -f loss m.sil | dot -Tsvg -o loss.svg"},
};

static const tool_spec spec = {
    .name = "irfmt",
    .summary = "read SIL and print it back",
    .operands = "[FILE]...",
    .description = "Reads SIL, or a log that holds it, and prints it in swiftc's layout. "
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

static ir_print_options print_options(const tool *t)
{
    return (ir_print_options){.renumber = tool_has(t, RENUMBER),
                              .strip_comments = tool_has(t, STRIP_COMMENTS),
                              .strip_locations = tool_has(t, STRIP_LOCATIONS),
                              .dialect = (ir_dialect)tool_choice(t, OPERAND_TYPES),
                              .thread_count = t->thread_count};
}

/* Whether the output is something else than each whole file, printed. */
static bool explores(const tool *t)
{
    return tool_has(t, LIST) || tool_has(t, DOT) || tool_has(t, JSON) || tool_has(t, COSTS) ||
           tool_has(t, FUNCTION) || tool_has(t, DUMP) || tool_has(t, FOR_SIL_OPT);
}

static void format_module(tool *t, const char *path, ir_module *module, ir_func *only)
{
    ir_print_options printing = print_options(t);
    tool_view view = {.module = module, .only = only, .printing = &printing};

    if (tool_has(t, LIST)) {
        tool_print_list(t, view);
    } else if (tool_has(t, COSTS)) {
        tool_print_costs(t, view, tool_has(t, JSON));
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
    } else if (tool_has(t, FOR_SIL_OPT)) {
        ir_buffer text = {0};

        ir_print_module(&text, module, &printing);
        ir_mend_patterns(&t->output, ir_buffer_text(&text));
        ir_buffer_free(&text);
    } else if (t->input_count > 1) {
        ir_print_module(&t->output, module, &printing); /* a later file may fail */
    } else if (tool_report(t)) {
        ir_print_module_to(write_piece, t, module, &printing);
    }
}

static void format_for_sil_opt(tool *t, const char *path, const ir_module *part,
                               const ir_func *func)
{
    bool has_context = tool_has(t, DECLARATIONS);
    ir_module *context = has_context ? ir_read_file(tool_value(t, DECLARATIONS), t->diags) : NULL;
    ir_module *whole =
        has_context && context == NULL ? NULL : ir_module_complete(part, context, t->diags);

    if (whole != NULL) {
        ir_func *only =
            func == NULL ? NULL : ir_module_function(whole, ir_module_intern(whole, func->name));

        ir_module_mend_for_sil_opt(whole, only, context);
        format_module(t, path, whole, only);
    }
    tool_report(t);
    ir_module_free(whole);
    ir_module_free(context);
}

static void format_chosen_part(tool *t, const char *path, ir_module *module)
{
    ir_func *only = NULL;

    if (tool_has(t, FUNCTION)) {
        only = ir_lookup_function(module, tool_value(t, FUNCTION), t->diags);
        if (only == NULL)
            return;
    }
    if (tool_has(t, FOR_SIL_OPT)) {
        format_for_sil_opt(t, path, module, only);
        return;
    }
    if (only != NULL)
        ir_module_extract(module, only);
    format_module(t, path, module, only);
}

static void format_dumps(tool *t, const char *path, ir_log *log, const ir_read_options *reading)
{
    ir_dump_reader reader = {.name = ir_log_name(log), .options = *reading};

    for (const ir_dump *dump; (dump = ir_log_next(log, t->diags)) != NULL; tool_report(t)) {
        ir_module *module = ir_read_dump(&reader, dump, t->diags);

        if (module != NULL)
            format_module(t, path, module, NULL);
    }
    ir_dump_reader_free(&reader);
}

/* A file of nothing but banners and SIL loses nothing, since banners are kept as comments. */
static ir_module *read_to_replace(tool *t, const char *path, const ir_read_options *reading)
{
    ir_diags syntax = {0};
    ir_module *module = strcmp(path, "-") == 0
                            ? NULL
                            : ir_read_source_with(ir_source_open(path, &syntax), reading, &syntax);

    if (module == NULL)
        ir_diag_error(t->diags, IR_NO_SPAN, "not-sil",
                      "'%s' is a log, and formatting would drop all but its SIL; use -o", path);
    ir_diags_free(&syntax);
    return module;
}

static void note_lack_of_declarations(tool *t, const ir_module *module)
{
    for (uint32_t i = 0; i < module->file.all.count; i++) {
        const ir_item *item = module->file.all.items[i];

        if (item->head.form == IR_FORM_DECLARATION &&
            strcmp(ir_declaration_subject(item->text).keyword, "import") != 0)
            return;
    }
    tool_report(t);
    ir_diag_note(t->diags, IR_NO_SPAN,
                 "the log declares no Swift types; if sil-opt misses any, give the output of "
                 "'swiftc -emit-silgen' to --declarations");
}

static void format_file(tool *t, const char *path)
{
    ir_print_options printing = print_options(t);
    bool is_as_written = printing.dialect == IR_DIALECT_AS_WRITTEN;
    ir_read_options reading = {.thread_count = t->thread_count,
                               .skips_inference = is_as_written && !tool_has(t, JSON),
                               .printing = is_as_written && !explores(t) ? &printing : NULL};
    ir_input input = ir_input_open(path, &reading, t->diags);
    bool wants_one_module = tool_has(t, FOR_SIL_OPT) || tool_has(t, DUMP) || tool_has(t, COSTS) ||
                            tool_has(t, JSON) || tool_has(t, DOT) ||
                            (tool_has(t, FUNCTION) && !tool_has(t, LIST));

    if (input.log == NULL) {
        if (input.module != NULL && tool_number(t, DUMP, 1) != 1)
            ir_diag_error(t->diags, IR_NO_SPAN, "unknown-dump", "'%s' is not a log", path);
    } else if (wants_one_module) {
        input.module =
            ir_read_log(input.log, (uint32_t)tool_number(t, DUMP, 0), &reading, t->diags);
        input.log = NULL;
        if (input.module != NULL && tool_has(t, FOR_SIL_OPT) && !tool_has(t, DECLARATIONS))
            note_lack_of_declarations(t, input.module);
    } else if (tool_has(t, CHECK) || tool_has(t, IN_PLACE)) {
        input.module = read_to_replace(t, path, &reading);
    } else if (tool_has(t, LIST)) {
        tool_print_versions(t, input.log, tool_value(t, FUNCTION));
    } else {
        format_dumps(t, path, input.log, &reading);
    }
    if (input.log != NULL)
        ir_log_report(input.log, t->diags);
    if (input.module != NULL)
        format_chosen_part(t, path, input.module);
    tool_report(t);
    ir_module_free(input.module);
    ir_log_free(input.log);
}

static void check_usage(tool *t)
{
    bool has_output = tool_has(t, spec.option_count + TOOL_OPTION_OUTPUT);
    int views = tool_has(t, LIST) + tool_has(t, DOT) + (tool_has(t, JSON) || tool_has(t, COSTS));

    if (views > 1)
        tool_usage_error(t, "give only one of --list, --dot and --json or --costs");
    if (tool_has(t, DECLARATIONS) && !tool_has(t, FOR_SIL_OPT))
        tool_usage_error(t, "--declarations goes with --for-sil-opt");
    if (tool_number(t, DUMP, 1) - 1 >= UINT32_MAX)
        tool_usage_error(t, "--dump takes a number that --list shows, from 1");
    if (explores(t) && (t->input_count > 1 || tool_has(t, CHECK) || tool_has(t, IN_PLACE)))
        tool_usage_error(
            t, "-f, --for-sil-opt, --dump, --list, --costs, --dot and --json take one file, and "
               "neither --check nor -i");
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
    for (size_t i = 0; i < t.input_count; i++)
        format_file(&t, t.inputs[i]);
    return tool_finish(&t);
}
