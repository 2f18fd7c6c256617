/* irverify: checks SIL. Exits 0 if every file is valid, 1 if any is not, 2 on other trouble. */
#include "tools/verify_log.h"

#include "text/swift_places.h"
#include "verifier/isolation/isolation.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { PASS, ISOLATION, DISABLE, EXPLAIN, LIST_RULES, STATS, WARNINGS_AS_ERRORS };

static const tool_option options[] = {
    [PASS] = {.name = "pass", .help = "copy the input to the output if all of it is valid"},
    [ISOLATION] = {.name = "isolation", .help = "also report data races, as Swift 6 does"},
    [DISABLE] = {.name = "disable",
                 .argument = "RULE",
                 .help = "do not report this rule; may be repeated"},
    [EXPLAIN] = {.name = "explain",
                 .argument = "RULE",
                 .help = "say what a rule requires, and exit",
                 .needs_no_input = true},
    [LIST_RULES] = {.name = "list-rules",
                    .help = "list the rules, and exit",
                    .needs_no_input = true},
    [STATS] = {.name = "stats", .help = "say on standard error how much could not be checked"},
    [WARNINGS_AS_ERRORS] = {.name = "warnings-as-errors",
                            .help = "report each warning as an error"},
};

static const tool_example examples[] = {
    {"Check what the compiler emits", "swiftc -emit-silgen model.swift | irverify"},
    {"Check a derivative on its way to being run",
     "irdiff -f loss model.sil | irverify --pass | irrun -f loss --gradient --at=1.5,2"},
    {"Find data races, at their lines in Swift",
     "swiftc -emit-silgen -Xllvm -sil-print-debuginfo m.swift | irverify --isolation"},
    {"Find the pass that broke a function",
     "swiftc -O -c -Xllvm -sil-print-all m.swift 2>&1 | irverify"},
    {"Learn what an error means", "irverify --explain leak"},
};

static const tool_spec spec = {
    .name = "irverify",
    .summary = "check SIL",
    .operands = "[FILE]...",
    .description =
        "Checks structure, types, ownership, memory, coroutines and derivatives, and reports every "
        "fault at its line. What depends on a type that the file does not declare is not checked, "
        "and is never an error.\n"
        "A FILE may be a crash log, a build log or a Markdown page. In a log of passes each fault "
        "is "
        "reported once, with the pass after which it first appears.",
    .features = TOOL_OUTPUT | TOOL_DIAGNOSTICS | TOOL_REPORT_FORMAT | TOOL_JOBS,
    .options = options,
    .option_count = IR_COUNT_OF(options),
    .examples = examples,
    .example_count = IR_COUNT_OF(examples),
};

static ir_rule find_rule(tool *t, const char *name)
{
    ir_rule rule = ir_rule_find(name);

    if (rule == IR_RULE_COUNT)
        tool_usage_error(t, "no rule is called '%s'; --list-rules names them", name);
    return rule;
}

static void explain(tool *t, ir_rule rule)
{
    const ir_rule_info *info = ir_rule_describe(rule);

    ir_buffer_printf(&t->output, "%s: %s\n\n%s\n", info->name, info->summary, info->explanation);
}

static void list_rules(tool *t)
{
    const char *family = "";

    for (ir_rule rule = 0; rule < IR_RULE_COUNT; rule++) {
        const ir_rule_info *info = ir_rule_describe(rule);

        if (strcmp(family, info->family) != 0)
            ir_buffer_printf(&t->output, "%s%s\n", rule == 0 ? "" : "\n", info->family);
        ir_buffer_printf(&t->output, "  %-21s %s\n", info->name, info->summary);
        family = info->family;
    }
}

static void print_share(const char *what, uint64_t total, uint64_t unchecked, const char *why)
{
    fprintf(stderr, "%s: %" PRIu64 ", of which %" PRIu64 " %s\n", what, total, unchecked, why);
}

static void print_stats(const ir_verify_stats *stats)
{
    fprintf(stderr, "functions: %" PRIu64 "\n", stats->functions);
    print_share("instructions", stats->instructions, stats->unknown_instructions, "unknown");
    print_share("values", stats->values, stats->unknown_types, "of unknown type");
    print_share("values", stats->values, stats->unknown_ownerships, "of unknown ownership");
    print_share("memory locations", stats->locations, stats->escaped_locations, "not followed");
    print_share("differentiability witnesses", stats->witnesses, stats->unknown_witnesses,
                "with unknown tangents");
}

static ir_answer is_unsafe_in_swift(void *files, const ir_inst *declaration)
{
    return ir_local_is_unsafe(files, declaration);
}

/* A race is a fault of the Swift, so it is shown there. */
static bool check_isolation(tool *t, ir_module *module, const ir_verify_options *settings)
{
    ir_diags races = {0};
    ir_swift_files files = {.module = module};
    bool is_safe = ir_verify_isolation(module, settings,
                                       (ir_local_oracle){is_unsafe_in_swift, &files}, &races);

    ir_swift_files_free(&files);
    ir_diags_place_in_swift(&races, module);
    ir_diags_append(t->diags, &races);
    return is_safe;
}

static void verify_file(tool *t, const char *path, const ir_verify_options *settings)
{
    ir_read_options reading = {.thread_count = t->thread_count, .keeps_sound_functions = true};
    ir_input input = ir_input_open(path, &reading, t->diags);
    ir_module *module = input.module;

    if (input.log != NULL)
        tool_verify_log(t, input.log, settings, tool_has(t, PASS));
    ir_log_free(input.log);
    tool_drop_disabled_warnings(t->diags, settings);
    if (module != NULL && ir_verify_module(module, settings, t->diags) &&
        (!tool_has(t, ISOLATION) || check_isolation(t, module, settings)) && tool_has(t, PASS)) {
        const ir_source *source = module->sources.items[0].source;

        ir_buffer_add(&t->output, source->text, source->length);
    }
    tool_report(t);
    ir_module_free(module);
}

static void verify_files(tool *t)
{
    const tool_values *disabled = tool_all_values(t, DISABLE);
    ir_verify_stats stats = {0};
    ir_verify_options settings = {.thread_count = t->thread_count,
                                  .stats = tool_has(t, STATS) ? &stats : NULL};

    for (uint32_t i = 0; i < disabled->count; i++) {
        ir_rule rule = find_rule(t, disabled->items[i]);

        if (ir_rule_is_essential(rule))
            tool_usage_error(t, "'%s' cannot be disabled: such text cannot be read",
                             disabled->items[i]);
        settings.is_disabled[rule] = true;
    }
    t->reports_aside = tool_has(t, PASS);
    t->raises_warnings = tool_has(t, WARNINGS_AS_ERRORS);
    for (size_t i = 0; i < t->input_count; i++)
        verify_file(t, t->inputs[i], &settings);
    if (settings.stats != NULL)
        print_stats(&stats);
}

int main(int argc, char **argv)
{
    tool t;

    tool_init(&t, &spec, argc, argv);
    if (tool_has(&t, EXPLAIN))
        explain(&t, find_rule(&t, tool_value(&t, EXPLAIN)));
    else if (tool_has(&t, LIST_RULES))
        list_rules(&t);
    else
        verify_files(&t);
    return tool_finish(&t);
}
