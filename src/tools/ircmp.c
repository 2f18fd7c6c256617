/* ircmp: compares two SIL modules. */
#include "compare/compare.h"
#include "compare/counts.h"
#include "text/identity.h"
#include "text/read.h"
#include "tools/json.h"
#include "tools/tool.h"

enum { CONTEXT, STAT, QUIET, FORMAT, JSON };
enum { DEFAULT_CONTEXT = 2, COLUMN_WIDTH = 12 };

static const tool_option options[] = {
    [CONTEXT] = {"unified", 'U', "N", .help = "show N lines around each change (default 2)"},
    [STAT] = {"stat", .help = "show how each function's counts of instructions changed"},
    [QUIET] = {"quiet", 'q', .help = "print nothing; the exit status tells"},
    [FORMAT] = {"format", 0, "text|json", .help = "json is one object for each changed item"},
    [JSON] = {"json", .help = "the same as --format=json"},
};

static const tool_example examples[] = {
    {"See what an edit did to the optimised code", "ircmp before.sil after.sil"},
    {"See where retains and calls came or went", "ircmp --stat before.sil after.sil"},
    {"Compare a compilation with a saved one", "swiftc -O -emit-sil m.swift | ircmp saved.sil -"},
};

static const tool_spec spec = {
    .name = "ircmp",
    .summary = "compare two SIL modules",
    .operands = "OLD NEW",
    .description =
        "Prints a unified diff for each function, global, table and declaration that differs. It "
        "ignores the names of values and blocks, comments, locations, UUIDs, the order of "
        "top-level items, and whether operands are written with their types.\n"
        "Values and blocks have the names that they have in NEW. One that only OLD has keeps its "
        "name, with a prime: %7'.",
    .exit_status = "0 if the modules are the same, 1 if they differ, 2 on any trouble.",
    .features = TOOL_OUTPUT | TOOL_DIAGNOSTICS | TOOL_JOBS | TOOL_DIFF_STATUS,
    .min_inputs = 2,
    .max_inputs = 2,
    .options = options,
    .option_count = IR_COUNT_OF(options),
    .examples = examples,
    .example_count = IR_COUNT_OF(examples),
};

#define BOLD "\033[1m"
#define RED "\033[31m"
#define GREEN "\033[32m"
#define CYAN "\033[36m"
#define PLAIN "\033[0m"

typedef struct page {
    ir_buffer *out;
    bool has_color;
} page;

IR_PRINTF(3, 4) static void paint(page p, const char *color, const char *format, ...)
{
    bool is_painted = p.has_color && color != NULL;
    va_list arguments;

    ir_buffer_add_string(p.out, is_painted ? color : "");
    va_start(arguments, format);
    ir_buffer_vprintf(p.out, format, arguments);
    va_end(arguments);
    ir_buffer_add_string(p.out, is_painted ? PLAIN : "");
}

static const char *color_of(bool is_red, bool is_green)
{
    if (is_red)
        return RED;
    return is_green ? GREEN : NULL;
}

static const ir_item *item_of(const ir_change *change)
{
    return change->after != NULL ? change->after : change->before;
}

static bool is_function(const ir_change *change)
{
    return item_of(change)->head.form == IR_FORM_FUNCTION;
}

static const char *status_of(const ir_change *change)
{
    if (change->before == NULL)
        return "added";
    return change->after == NULL ? "removed" : "changed";
}

static ir_counts counts_of(const ir_item *item)
{
    return ir_func_counts(item == NULL ? NULL : item->func);
}

/* The caller frees it. */
static char *title_of(const ir_change *change, bool has_kind)
{
    const ir_item *item = item_of(change);
    ir_buffer title = {0};

    if (has_kind && !is_function(change) && item->head.form != IR_FORM_DECLARATION)
        ir_buffer_printf(&title, "%s%s", ir_form_describe(item->head.form)->keyword,
                         item->head.form == IR_FORM_STAGE ? "" : " ");
    ir_item_print_title(&title, item);
    return ir_buffer_take(&title);
}

static void print_hunk(page p, const ir_hunk *hunk)
{
    paint(p, CYAN, "@@ -%u,%u +%u,%u @@", hunk->old_line, hunk->old_count, hunk->new_line,
          hunk->new_count);
    if (hunk->block != NULL)
        ir_buffer_printf(p.out, " %s", hunk->block);
    ir_buffer_add_char(p.out, '\n');
    for (const char *line = hunk->text; *line != '\0'; line += *line == '\n') {
        size_t length = strcspn(line, "\n");

        paint(p, color_of(*line == '-', *line == '+'), "%.*s", (int)length, line);
        ir_buffer_add_char(p.out, '\n');
        line += length;
    }
}

static void print_diff(page p, const char *const *paths, const ir_change *change)
{
    char *title = title_of(change, true);

    paint(p, BOLD, "--- %s\t%s", change->before == NULL ? "/dev/null" : paths[0], title);
    ir_buffer_add_char(p.out, '\n');
    paint(p, BOLD, "+++ %s\t%s", change->after == NULL ? "/dev/null" : paths[1], title);
    ir_buffer_add_char(p.out, '\n');
    for (uint32_t i = 0; i < change->hunks.count; i++)
        print_hunk(p, &change->hunks.items[i]);
    free(title);
}

/* More of anything is a cost, so it is red. */
static void print_growth(page p, const long long *growth)
{
    for (ir_measure i = 0; i < IR_MEASURE_COUNT; i++)
        paint(p, color_of(growth[i] > 0, growth[i] < 0), growth[i] == 0 ? "%*lld " : "%+*lld ",
              COLUMN_WIDTH, growth[i]);
}

static void print_stat_row(page p, const ir_change *change, long long *total)
{
    char *title = title_of(change, true);

    if (is_function(change)) {
        ir_counts before = counts_of(change->before);
        ir_counts after = counts_of(change->after);
        long long growth[IR_MEASURE_COUNT];

        for (ir_measure i = 0; i < IR_MEASURE_COUNT; i++) {
            growth[i] = (long long)after.of[i] - before.of[i];
            total[i] += growth[i];
        }
        print_growth(p, growth);
    } else {
        ir_buffer_add_repeated(p.out, ' ', (size_t)IR_MEASURE_COUNT * (COLUMN_WIDTH + 1));
    }
    ir_buffer_printf(p.out, " %-7s %s\n", status_of(change), title);
    free(title);
}

static void print_stat(page p, const ir_comparison *comparison)
{
    long long total[IR_MEASURE_COUNT] = {0};

    for (ir_measure i = 0; i < IR_MEASURE_COUNT; i++)
        paint(p, BOLD, "%*s%c", COLUMN_WIDTH, ir_measure_name(i),
              i + 1 < IR_MEASURE_COUNT ? ' ' : '\n');
    for (uint32_t i = 0; i < comparison->changes.count; i++)
        print_stat_row(p, &comparison->changes.items[i], total);
    print_growth(p, total);
    ir_buffer_add_string(p.out, " total\n");
}

static json_t *counts_json(const ir_change *change)
{
    ir_counts before = counts_of(change->before);
    ir_counts after = counts_of(change->after);
    json_t *counts = json_object();

    for (ir_measure i = 0; i < IR_MEASURE_COUNT; i++)
        json_object_set_new(counts, ir_measure_name(i),
                            json_pack("{sI sI sI}", "old", (json_int_t)before.of[i], "new",
                                      (json_int_t)after.of[i], "change",
                                      (json_int_t)after.of[i] - before.of[i]));
    return counts;
}

static json_t *hunk_json(const ir_hunk *hunk)
{
    json_t *lines = json_array();

    for (const char *line = hunk->text; *line != '\0'; line += *line == '\n') {
        size_t length = strcspn(line, "\n");

        json_array_append_new(lines, tool_json_bytes(line, length));
        line += length;
    }
    return json_pack("{sI sI so so}", "old_line", (json_int_t)hunk->old_line, "new_line",
                     (json_int_t)hunk->new_line, "block", tool_json_string(hunk->block), "lines",
                     lines);
}

static json_t *change_json(const ir_change *change, bool has_hunks)
{
    char *title = title_of(change, false);
    json_t *object = json_pack("{ss ss so so}", "kind", ir_item_kind(item_of(change)), "status",
                               status_of(change), "name", tool_json_string(title), "symbol",
                               tool_json_string(ir_item_symbol(item_of(change))));

    if (is_function(change))
        json_object_set_new(object, "counts", counts_json(change));
    if (has_hunks) {
        json_t *hunks = json_array();

        for (uint32_t i = 0; i < change->hunks.count; i++)
            json_array_append_new(hunks, hunk_json(&change->hunks.items[i]));
        json_object_set_new(object, "hunks", hunks);
    }
    free(title);
    return object;
}

static void print_comparison(tool *t, const ir_comparison *comparison)
{
    page p = {&t->output, tool_output_has_color(t)};
    bool is_json = tool_has(t, JSON) || tool_choice(t, FORMAT) == 1;

    if (tool_has(t, STAT) && !is_json) {
        print_stat(p, comparison);
        return;
    }
    for (uint32_t i = 0; i < comparison->changes.count; i++) {
        const ir_change *change = &comparison->changes.items[i];

        if (is_json)
            tool_json_print(p.out, change_json(change, !tool_has(t, STAT)));
        else
            print_diff(p, t->inputs, change);
    }
}

static ir_module *read_input(tool *t, size_t index)
{
    ir_read_options reading = {.thread_count = t->thread_count, .skips_inference = true};
    ir_module *module = ir_read_file_with(t->inputs[index], &reading, t->diags);

    tool_report(t);
    return module;
}

int main(int argc, char **argv)
{
    tool t;

    tool_init(&t, &spec, argc, argv);
    if (strcmp(t.inputs[0], "-") == 0 && strcmp(t.inputs[1], "-") == 0)
        tool_usage_error(&t, "only one of the two files can be standard input");
    uint64_t context = tool_number(&t, CONTEXT, DEFAULT_CONTEXT);
    ir_compare_options comparing = {context < UINT32_MAX ? (uint32_t)context : UINT32_MAX,
                                    t.thread_count};
    ir_module *before = read_input(&t, 0);
    ir_module *after = read_input(&t, 1);

    if (before != NULL && after != NULL) {
        ir_comparison comparison = ir_compare(before, after, comparing);

        if (comparison.changes.count > 0 && t.status == TOOL_EXIT_OK)
            t.status = TOOL_EXIT_BAD_INPUT;
        if (comparison.changes.count > 0 && !tool_has(&t, QUIET))
            print_comparison(&t, &comparison);
        ir_comparison_free(&comparison);
    }
    ir_module_free(before);
    ir_module_free(after);
    return tool_finish(&t);
}
