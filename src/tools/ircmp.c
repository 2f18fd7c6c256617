/* ircmp: compares two SIL modules, or each dump of a log with the one before. */
#include "compare/compare.h"
#include "compare/counts.h"
#include "compare/history.h"
#include "mangle/names.h"
#include "text/identity.h"
#include "tools/json.h"
#include "tools/tool.h"

enum { CONTEXT, USUAL_CONTEXT, FUNCTION, STAT, SORT, QUIET, FORMAT, JSON };
enum { DEFAULT_CONTEXT = 2, CONTEXT_OF_DIFF = 3, COLUMN_WIDTH = 12 };

static const tool_option options[] = {
    [CONTEXT] = {"unified", 'U', "N", .help = "show N lines around each change (default 2)"},
    [USUAL_CONTEXT] = {"usual-context", 'u',
                       .help = "show 3 lines around each change, as diff -u does"},
    [FUNCTION] = {"function", 'f', "NAME", .help = "compare only this function; may be repeated"},
    [SORT] = {"sort", 0, "COLUMN", .is_argument_optional = true,
              .help = "put first what changed most in a column of --stat (default instructions), "
                      "or sort by 'name'"},
    [STAT] = {"stat", .help = "show how each function's counts of instructions changed"},
    [QUIET] = {"quiet", 'q', .help = "print nothing; the exit status tells"},
    [FORMAT] = {"format", 0, "text|json", .help = "json is one object for each changed item"},
    [JSON] = {"json", .help = "the same as --format=json"},
};

static const tool_example examples[] = {
    {"See what an edit did to the optimised code", "ircmp before.sil after.sil"},
    {"See where retains and calls came or went", "ircmp --stat before.sil after.sil"},
    {"Compare a compilation with a saved one", "swiftc -O -emit-sil m.swift | ircmp saved.sil -"},
    {"See what each pass did to a function",
     "swiftc -O -c -Xllvm -sil-print-all m.swift 2>&1 | ircmp -f loss"},
};

static const tool_spec spec = {
    .name = "ircmp",
    .summary = "compare two SIL modules, or the dumps of a pass log",
    .operands = "OLD NEW | LOG",
    .description =
        "Prints a unified diff for each function, global, table and declaration that differs. It "
        "ignores the names of values and blocks, comments, locations, UUIDs, the order of "
        "top-level items, and whether operands are written with their types.\n"
        "Values and blocks have the names that they have in NEW. One that only OLD has keeps its "
        "name, with a prime: %7'.\n"
        "Given the log of -sil-print-all or its kin, it shows what each pass changed.",
    .exit_status = "0 if the modules are the same, 1 if they differ, 2 on any trouble.",
    .features = TOOL_OUTPUT | TOOL_DIAGNOSTICS | TOOL_JOBS | TOOL_DIFF_STATUS,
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

static void print_moment(ir_buffer *out, const ir_dump *dump)
{
    ir_buffer_printf(out, "dump %u%s", dump->number,
                     dump->banner.pipeline[0] != '\0' || dump->banner.is_inlining ? ", " : "");
    ir_banner_print(out, &dump->banner);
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

static int width_of(ir_measure measure)
{
    return measure <= IR_MEASURE_CALLS ? COLUMN_WIDTH : (int)strlen(ir_measure_heading(measure));
}

/* More of anything is a cost, so it is red. */
static void print_growth(page p, const long long *growth)
{
    for (ir_measure i = 0; i < IR_MEASURE_COUNT; i++)
        paint(p, color_of(growth[i] > 0, growth[i] < 0), growth[i] == 0 ? "%*lld " : "%+*lld ",
              width_of(i), growth[i]);
}

static void print_stat_row(page p, const ir_change *change, const ir_dump *dump, long long *total)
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
        for (ir_measure i = 0; i < IR_MEASURE_COUNT; i++)
            ir_buffer_add_repeated(p.out, ' ', (size_t)width_of(i) + 1);
    }
    ir_buffer_printf(p.out, " %-7s %s", status_of(change), title);
    if (dump != NULL) {
        ir_buffer_add_char(p.out, '\t');
        print_moment(p.out, dump);
    }
    ir_buffer_add_char(p.out, '\n');
    free(title);
}

static void print_stat_headings(page p)
{
    for (ir_measure i = 0; i < IR_MEASURE_COUNT; i++)
        paint(p, BOLD, "%*s%c", width_of(i), ir_measure_heading(i),
              i + 1 < IR_MEASURE_COUNT ? ' ' : '\n');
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

/* One run of the tool. */
typedef struct report {
    tool *t;
    page page;
    const char *paths[2];
    ir_compare_options comparing;
    ir_measure order; /* with --sort; IR_MEASURE_COUNT is by name */
    bool is_json, is_table;
    bool has_changes, has_function;
    long long total[IR_MEASURE_COUNT];
} report;

static ir_measure find_order(tool *t)
{
    const char *name = tool_value(t, SORT);

    for (ir_measure i = 0; i < IR_MEASURE_COUNT; i++)
        if (name == NULL || *name == '\0' || strcmp(name, ir_measure_name(i)) == 0 ||
            strcmp(name, ir_measure_heading(i)) == 0)
            return i;
    if (strcmp(name, "name") != 0)
        tool_usage_error(t, "--sort takes 'name' or a column of --stat, not '%s'", name);
    return IR_MEASURE_COUNT;
}

static bool is_chosen(const report *r, ir_name symbol)
{
    const tool_values *names = tool_all_values(r->t, FUNCTION);

    for (uint32_t i = 0; symbol != NULL && i < names->count; i++)
        if (ir_symbol_matches(symbol, ir_symbol_without_sigil(names->items[i])))
            return true;
    return names->count == 0;
}

typedef struct row {
    const ir_change *change;
    long long size; /* of the change in the column to sort by */
    char *title;    /* only to sort by name */
} row;

static int compare_rows(const void *left, const void *right)
{
    const row *a = left;
    const row *b = right;

    if (a->size != b->size)
        return a->size > b->size ? -1 : 1;
    if (a->title != NULL && strcmp(a->title, b->title) != 0)
        return strcmp(a->title, b->title);
    return (a->change > b->change) - (a->change < b->change);
}

static row row_of(const report *r, const ir_change *change)
{
    row result = {.change = change};

    if (tool_has(r->t, SORT) && r->order == IR_MEASURE_COUNT)
        result.title = title_of(change, true);
    else if (tool_has(r->t, SORT) && is_function(change))
        result.size = llabs((long long)counts_of(change->after).of[r->order] -
                            counts_of(change->before).of[r->order]);
    return result;
}

static void print_change(report *r, const ir_change *change, const ir_dump *dump, bool is_first)
{
    if (r->is_json) {
        json_t *object = change_json(change, !tool_has(r->t, STAT));

        if (dump != NULL)
            tool_json_add_dump(object, dump);
        tool_json_print(r->page.out, object);
    } else if (r->is_table) {
        if (!r->has_changes)
            print_stat_headings(r->page);
        print_stat_row(r->page, change, dump, r->total);
    } else {
        if (dump != NULL && is_first) {
            ir_buffer_add_string(r->page.out, r->has_changes ? "\n*** " : "*** ");
            print_moment(r->page.out, dump);
            ir_buffer_add_char(r->page.out, '\n');
        }
        print_diff(r->page, r->paths, change);
    }
}

static void compare(report *r, const ir_module *before, const ir_module *after, const ir_dump *dump)
{
    ir_compare_result comparison = ir_compare(before, after, r->comparing);
    row *rows = ir_alloc_zeroed((size_t)comparison.changes.count + 1, sizeof(row));
    size_t count = 0;

    for (uint32_t i = 0; i < comparison.changes.count; i++) {
        const ir_change *change = &comparison.changes.items[i];

        if (is_chosen(r, is_function(change) ? ir_item_symbol(item_of(change)) : NULL))
            rows[count++] = row_of(r, change);
    }
    qsort(rows, count, sizeof(row), compare_rows);
    for (size_t i = 0; i < count; i++) {
        if (!tool_has(r->t, QUIET))
            print_change(r, rows[i].change, dump, i == 0);
        r->has_changes = true;
        free(rows[i].title);
    }
    free(rows);
    ir_comparison_free(&comparison);
}

static ir_module *read_module(report *r, size_t index, const ir_read_options *reading)
{
    ir_module *module = ir_read_file_with(r->paths[index], reading, r->t->diags);

    for (uint32_t i = 0; module != NULL && !r->has_function && i < module->file.functions.count;
         i++)
        r->has_function = is_chosen(r, module->file.functions.items[i]->name);
    tool_report(r->t);
    return module;
}

static void compare_files(report *r, const ir_read_options *reading)
{
    ir_module *before = read_module(r, 0, reading);
    ir_module *after = read_module(r, 1, reading);

    if (before != NULL && after != NULL)
        compare(r, before, after, NULL);
    ir_module_free(before);
    ir_module_free(after);
}

static void compare_dumps(report *r, const ir_read_options *reading)
{
    tool *t = r->t;
    ir_input input = ir_input_open(r->paths[0], reading, t->diags);

    ir_module_free(input.module);
    if (input.log == NULL) {
        if (!ir_diags_has_io_error(t->diags))
            tool_usage_error(t, "too few operands; expected OLD NEW, or a log of passes");
        return;
    }
    ir_history history = ir_history_new(input.log, t->thread_count);

    for (const ir_dump *dump; (dump = ir_log_next(input.log, t->diags)) != NULL;) {
        for (uint32_t i = 0; !r->has_function && i < dump->pieces.count; i++)
            r->has_function = is_chosen(r, dump->pieces.items[i].key);
        if (ir_history_add(&history, dump, t->diags))
            compare(r, history.before, history.after, dump);
        tool_report(t);
        tool_write(t, "", 0);
    }
    ir_log_report(input.log, t->diags);
    ir_history_free(&history);
    ir_log_free(input.log);
}

int main(int argc, char **argv)
{
    tool t;

    tool_init(&t, &spec, argc, argv);
    uint64_t context =
        tool_number(&t, CONTEXT, tool_has(&t, USUAL_CONTEXT) ? CONTEXT_OF_DIFF : DEFAULT_CONTEXT);
    ir_read_options reading = {.thread_count = t.thread_count, .skips_inference = true};
    report r = {
        .t = &t,
        .page = {&t.output, tool_output_has_color(&t)},
        .paths = {t.inputs[0], t.inputs[t.input_count - 1]},
        .comparing = {context < UINT32_MAX ? (uint32_t)context : UINT32_MAX, t.thread_count},
        .order = find_order(&t),
        .is_json = tool_has(&t, JSON) || tool_choice(&t, FORMAT) == 1};

    r.is_table = tool_has(&t, STAT) && !r.is_json && !tool_has(&t, QUIET);
    (t.input_count == 2 ? compare_files : compare_dumps)(&r, &reading);
    if (tool_report(&t) && tool_has(&t, FUNCTION) && !r.has_function)
        ir_diag_error(t.diags, IR_NO_SPAN, "unknown-function", "no function is named '%s'",
                      tool_value(&t, FUNCTION));
    if (r.has_changes && r.is_table) {
        print_growth(r.page, r.total);
        ir_buffer_add_string(&t.output, " total\n");
    }
    if (r.has_changes && t.status == TOOL_EXIT_OK)
        t.status = TOOL_EXIT_BAD_INPUT;
    return tool_finish(&t);
}
