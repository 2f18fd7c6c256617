/* The life of a tool: starting, reporting, writing and finishing. */
#include "tools/tool.h"

#include <assert.h>
#include <errno.h>
#include <inttypes.h>
#include <jansson.h>
#include <locale.h>
#include <signal.h>
#include <unistd.h>

#include "base/parallel.h"
#include "config.h"
#include "tools/arguments.h"

enum { DEFAULT_ERROR_LIMIT = 20 };

/* In the order of the choices of --color and --help. */
enum { COLOR_ALWAYS, COLOR_NEVER, COLOR_AUTO };
static void (*const help_printers[])(const tool_spec *, ir_buffer *) = {
    tool_spec_print_help,
    tool_spec_print_man_page,
    tool_spec_print_completion,
};

/* For ir_out_of_memory(), which is given no tool. */
static const char *program_name = PACKAGE_NAME;

/* Takes the place of the library's, which is silent. Standard error has no buffer to allocate. */
void ir_out_of_memory(void)
{
    fprintf(stderr, "%s: error: out of memory\n", program_name);
    abort();
}

static size_t shared(const tool *t, tool_shared_option option)
{
    return t->spec->option_count + option;
}

static void close_destinations(tool *t)
{
    tool_destination_close(&t->destination);
    for (size_t i = 0; i < t->companion_count; i++)
        tool_destination_close(&t->companions[i]);
}

static _Noreturn void give_up(tool *t)
{
    close_destinations(t);
    exit(TOOL_EXIT_TROUBLE);
}

void tool_usage_error(tool *t, const char *format, ...)
{
    va_list arguments;

    fprintf(stderr, "%s: error: ", t->spec->name);
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fprintf(stderr, "\nTry '%s --help'.\n", t->spec->name);
    give_up(t);
}

static void require_written(tool *t, bool is_written)
{
    if (is_written)
        return;
    if (t->destination.path != NULL)
        fprintf(stderr, "%s: error: cannot write '%s': %s\n", t->spec->name, t->destination.path,
                strerror(errno));
    else if (errno != EPIPE)
        fprintf(stderr, "%s: error: cannot write to standard output: %s\n", t->spec->name,
                strerror(errno));
    give_up(t);
}

static bool has_color(const tool *t, int descriptor)
{
    size_t option = shared(t, TOOL_OPTION_COLOR);
    const char *no_color = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");

    if (tool_has(t, option) && tool_choice(t, option) != COLOR_AUTO)
        return tool_choice(t, option) == COLOR_ALWAYS;
    return (no_color == NULL || *no_color == '\0') &&
           (terminal == NULL || strcmp(terminal, "dumb") != 0) && isatty(descriptor);
}

bool tool_output_has_color(const tool *t)
{
    return has_color(t, t->destination.path == NULL ? STDOUT_FILENO : -1);
}

static void answer_help_or_version(tool *t)
{
    if (tool_has(t, shared(t, TOOL_OPTION_HELP)))
        help_printers[tool_choice(t, shared(t, TOOL_OPTION_HELP))](t->spec, &t->output);
    else if (tool_has(t, shared(t, TOOL_OPTION_VERSION)))
        ir_buffer_printf(&t->output, "%s (%s) %s\n", t->spec->name, PACKAGE_NAME, PACKAGE_VERSION);
    else
        return;
    exit(tool_finish(t));
}

static void apply_shared_options(tool *t)
{
    const char *path = tool_value(t, shared(t, TOOL_OPTION_OUTPUT));
    tool_format format = (tool_format)tool_choice(t, shared(t, TOOL_OPTION_FORMAT));
    uint64_t jobs = tool_number(t, shared(t, TOOL_OPTION_JOBS), 0);

    t->destination.path = path != NULL && strcmp(path, "-") != 0 ? path : NULL;
    t->thread_count = jobs > IR_MAX_THREADS ? IR_MAX_THREADS : (unsigned)jobs;
    if (jobs == 0)
        t->thread_count = ir_processor_count();
    t->reporter = (tool_reporter){
        .program = t->spec->name,
        .format = format,
        .has_color = has_color(t, STDERR_FILENO),
        .limit = tool_number(t, shared(t, TOOL_OPTION_ERROR_LIMIT),
                             format == TOOL_FORMAT_TEXT ? DEFAULT_ERROR_LIMIT : 0),
    };
}

static bool needs_input(const tool *t)
{
    for (size_t i = 0; i < t->spec->option_count; i++) {
        if (t->spec->options[i].needs_no_input && tool_has(t, i))
            return false;
    }
    return true;
}

static void settle_inputs(tool *t)
{
    static const char *const standard_input[] = {"-"};
    const tool_spec *spec = t->spec;
    size_t dashes = 0;

    if (t->input_count < spec->min_inputs)
        tool_usage_error(t, "too few operands; expected %s", spec->operands);
    if (spec->max_inputs != 0 && t->input_count > spec->max_inputs)
        tool_usage_error(t, "extra operand '%s'%s%s", t->inputs[spec->max_inputs],
                         spec->too_many_inputs != NULL ? ": " : "",
                         spec->too_many_inputs != NULL ? spec->too_many_inputs : "");
    if ((spec->features & TOOL_SYMBOL_OPERANDS) == 0) {
        if (t->input_count == 0) {
            t->inputs = standard_input;
            t->input_count = 1;
        }
        for (size_t i = 0; i < t->input_count; i++)
            dashes += strcmp(t->inputs[i], "-") == 0;
    }
    if (dashes > 1)
        tool_usage_error(t, "standard input ('-') can be read only once");
    if ((dashes > 0 || t->input_count == 0) && isatty(STDIN_FILENO))
        fprintf(stderr, "%s: reading from the terminal; end with Ctrl-D, or see '%s --help'\n",
                spec->name, spec->name);
}

void tool_init(tool *t, const tool_spec *spec, int argc, char **argv)
{
    /* SIL is UTF-8 whatever the user's locale. Numbers stay as the C locale writes them. */
    setlocale(LC_CTYPE, "C.UTF-8");
    /* A file size limit then fails the write, as a full disk does. */
    signal(SIGXFSZ, SIG_IGN);
    program_name = spec->name;
    /* Jansson would otherwise pass off a lack of memory as bad input, or as no value. */
    json_set_alloc_funcs(ir_alloc, free);
    *t = (tool){.spec = spec, .diags = ir_alloc_zeroed(1, sizeof(ir_diags))};
    tool_parse_arguments(t, argc, argv);
    answer_help_or_version(t);
    apply_shared_options(t);
    if (needs_input(t))
        settle_inputs(t);
}

static bool is_report_the_output(const tool *t)
{
    return t->reporter.format != TOOL_FORMAT_TEXT && !t->reports_aside;
}

static bool is_output_wanted(const tool *t)
{
    return !t->has_failed || t->keeps_output;
}

static void send_report(tool *t, ir_buffer *report)
{
    if (is_report_the_output(t))
        require_written(t, tool_destination_write(&t->destination, report->text, report->length));
    else
        fputs(ir_buffer_text(report), stderr);
    ir_buffer_free(report);
}

static void show(tool *t, const ir_diag *diag)
{
    tool_reporter *reporter = &t->reporter;
    ir_buffer report = {0};

    if (++reporter->counts[diag->severity] > reporter->limit && reporter->limit != 0)
        return;
    if (diag->severity == IR_SEVERITY_NOTE) {
        /* A note that stands alone is for people, and no finding. */
        tool_print_text(reporter, diag, &report);
        fputs(ir_buffer_text(&report), stderr);
        ir_buffer_free(&report);
        return;
    }
    switch (reporter->format) {
    case TOOL_FORMAT_TEXT:
        tool_print_text(reporter, diag, &report);
        break;
    case TOOL_FORMAT_JSON:
        tool_print_json_line(reporter, diag, &report);
        break;
    case TOOL_FORMAT_SARIF:
        tool_add_sarif_result(reporter, diag);
        break;
    }
    send_report(t, &report);
}

static void raise_warnings(ir_diags *diags)
{
    for (uint32_t i = 0; i < diags->list.count; i++) {
        if (diags->list.items[i]->severity == IR_SEVERITY_WARNING) {
            diags->list.items[i]->severity = IR_SEVERITY_ERROR;
            diags->error_count++;
        }
    }
}

bool tool_report(tool *t)
{
    if (t->raises_warnings)
        raise_warnings(t->diags);
    if (ir_diags_error_count(t->diags) > 0) {
        t->has_failed = true;
        if (ir_diags_has_io_error(t->diags) || (t->spec->features & TOOL_DIFF_STATUS) != 0)
            t->status = TOOL_EXIT_TROUBLE;
        else if (t->status == TOOL_EXIT_OK)
            t->status = TOOL_EXIT_BAD_INPUT;
    }
    ir_diags_sort(t->diags);
    for (size_t i = 0; i < ir_diags_count(t->diags); i++)
        show(t, ir_diags_get(t->diags, i));
    ir_diags_free(t->diags);
    return !t->has_failed;
}

void tool_write(tool *t, const char *text, size_t length)
{
    if (ir_diags_error_count(t->diags) > 0)
        tool_report(t);
    if (is_output_wanted(t)) {
        require_written(t,
                        tool_destination_write(&t->destination, t->output.text, t->output.length));
        require_written(t, tool_destination_write(&t->destination, text, length));
    }
    ir_buffer_clear(&t->output);
}

void tool_flush(tool *t)
{
    tool_write(t, "", 0);
    if (is_output_wanted(t))
        require_written(t, tool_destination_flush(&t->destination));
}

static void check_written(tool *t, const tool_destination *file, bool is_written)
{
    if (!is_written)
        ir_diag_io_error(t->diags, errno, "cannot write %s", file->path);
}

void tool_write_companion(tool *t, const char *path, const ir_buffer *text)
{
    assert(t->companion_count < IR_COUNT_OF(t->companions));
    tool_destination *file = &t->companions[t->companion_count++];

    file->path = path;
    check_written(t, file,
                  tool_destination_write(file, text->text, text->length) &&
                      tool_destination_complete(file));
}

/* All that is left to do for them is a rename, which hardly fails. */
static void commit_companions(tool *t)
{
    for (size_t i = 0; i < t->companion_count; i++)
        check_written(t, &t->companions[i], tool_destination_commit(&t->companions[i]));
    tool_report(t);
}

static void mention_hidden(const tool_reporter *reporter, ir_severity severity)
{
    if (reporter->limit == 0 || reporter->counts[severity] <= reporter->limit)
        return;
    uint64_t hidden = reporter->counts[severity] - reporter->limit;

    fprintf(stderr, "%s: %" PRIu64 " more %s%s not shown; --error-limit=0 shows all\n",
            reporter->program, hidden, ir_severity_name(severity), hidden == 1 ? "" : "s");
}

static void finish_report(tool *t)
{
    tool_report(t);
    mention_hidden(&t->reporter, IR_SEVERITY_WARNING);
    mention_hidden(&t->reporter, IR_SEVERITY_ERROR);
    if (t->reporter.format == TOOL_FORMAT_SARIF) {
        ir_buffer report = {0};

        tool_print_sarif(&t->reporter, t->status != TOOL_EXIT_TROUBLE, &report);
        send_report(t, &report);
    }
}

int tool_finish(tool *t)
{
    finish_report(t);
    tool_write(t, "", 0);
    if (is_output_wanted(t) || is_report_the_output(t))
        require_written(t, tool_destination_commit(&t->destination));
    if (is_output_wanted(t))
        commit_companions(t);
    close_destinations(t);
    for (size_t i = 0; i < tool_spec_option_count(t->spec); i++)
        IR_VEC_FREE(&t->values[i]);
    free(t->values);
    free(t->diags);
    ir_buffer_free(&t->output);
    return t->status;
}
