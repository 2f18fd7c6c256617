/* The smallest tool that uses everything in tools/tool.h: it copies its inputs, and objects to
 * the words "bad" and "odd". */
#include "tools/tool.h"

enum { OPTION_PREFIX, OPTION_STREAM };

static const tool_option options[] = {
    [OPTION_PREFIX] = {.name = "prefix",
                       .letter = 'p',
                       .argument = "TEXT",
                       .help = "begin with TEXT; may be repeated"},
    [OPTION_STREAM] = {.name = "stream", .help = "write each input once it is checked"},
};

static const tool_example examples[] = {
    {"Copy a file", "probe -p 'a\\b' notes.txt"},
};

static const tool_spec spec = {
    .name = "probe",
    .summary = "copy good text",
    .operands = "[FILE]...",
    .description = "Copies each FILE.\nThe word 'bad' is an error.",
    .features = TOOL_OUTPUT | TOOL_DIAGNOSTICS | TOOL_REPORT_FORMAT,
    .max_inputs = 2,
    .too_many_inputs = "two are plenty",
    .options = options,
    .option_count = IR_COUNT_OF(options),
    .examples = examples,
    .example_count = IR_COUNT_OF(examples),
};

static void check(const ir_source *source, ir_diags *diags)
{
    ir_diags_set_function(diags, "main");
    for (uint32_t at = 0; at < source->length; at++) {
        ir_span word = {source, at, 3};

        if (memcmp(source->text + at, "bad", word.length) == 0)
            ir_diag_error(diags, word, "bad-word", "this is bad");
        if (memcmp(source->text + at, "odd", word.length) == 0) {
            ir_diag_warning(diags, word, "odd-word", "this is odd");
            ir_diag_note(diags, (ir_span){source, 0, 0}, "the text begins here");
        }
    }
}

int main(int argc, char **argv)
{
    tool t;

    tool_init(&t, &spec, argc, argv);
    const tool_values *prefixes = tool_all_values(&t, OPTION_PREFIX);

    for (uint32_t i = 0; i < prefixes->count; i++)
        ir_buffer_add_string(&t.output, prefixes->items[i]);
    for (size_t i = 0; i < t.input_count; i++) {
        ir_source *source = ir_source_open(t.inputs[i], t.diags);

        if (source != NULL) {
            check(source, t.diags);
            ir_buffer_add(&t.output, source->text, source->length);
        }
        tool_report(&t);
        if (tool_has(&t, OPTION_STREAM))
            tool_flush(&t);
        ir_source_free(source);
    }
    return tool_finish(&t);
}
