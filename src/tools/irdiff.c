/* irdiff: differentiate SIL. */
#include "autodiff/autodiff.h"
#include "text/print.h"
#include "tools/entry.h"
#include "verifier/verify.h"

enum { FUNCTION, MODE, WRT, RESULTS, VJP, JVP, GENERIC, LINK, CHECKPOINT, ACTIVITY };
enum { REVERSE, FORWARD };

static const tool_option options[] = {
    [FUNCTION] = {"function", 'f', "NAME",
                  .help = "the function to differentiate: a Swift name or a symbol"},
    [MODE] = {"mode", 0, "reverse|forward",
              .help = "make VJPs and pullbacks, or JVPs and differentials"},
    [WRT] = {"wrt", 0, "SET",
             .help = "its parameters to differentiate by, as 0,2 or SUS; self is last"},
    [RESULTS] = {"results", 0, "SET",
                 .help = "its results to differentiate; inout parameters come after them"},
    [VJP] = {"vjp", 0, "ORIGINAL=FUNCTION",
             .help = "use FUNCTION as the VJP of ORIGINAL; may be repeated"},
    [JVP] = {"jvp", 0, "ORIGINAL=FUNCTION",
             .help = "use FUNCTION as the JVP of ORIGINAL; may be repeated"},
    [GENERIC] = TOOL_GENERIC_OPTION,
    [LINK] = TOOL_LINK_OPTION,
    [CHECKPOINT] =
        {"checkpoint",
         .help =
             "run long loops twice, to need memory for only about the square root of their steps"},
    [ACTIVITY] = {"activity", .help = "list what is varied, useful and active, instead of the SIL"},
};

static const tool_example examples[] = {
    {"Take a gradient",
     "swiftc -emit-silgen model.swift | irdiff -f loss | irrun -f loss --gradient --at=1.5,2"},
    {"Fill in every @differentiable function, in both modes",
     "irdiff model.sil | irdiff --mode=forward -o derived.sil"},
    {"Give a function a derivative of your own", "irdiff -f loss --vjp=clamp=clampVJP model.sil"},
    {"See why a derivative is zero", "irdiff -f loss --wrt=0 --activity model.sil"},
};

static const tool_spec spec = {
    .name = "irdiff",
    .summary = "differentiate SIL",
    .operands = "[FILE]",
    .description = "Reads what swiftc -emit-silgen prints, and prints it with derivative functions "
                   "added and differentiability witnesses that name them. "
                   "Without -f it fills in every witness of the file.\n"
                   "What cannot be differentiated is refused at its instruction, with the calls "
                   "that lead there.",
    .features = TOOL_OUTPUT | TOOL_DIAGNOSTICS,
    .max_inputs = 1,
    .too_many_inputs = "irdiff differentiates one file; ircmp compares two",
    .options = options,
    .option_count = IR_COUNT_OF(options),
    .examples = examples,
    .example_count = IR_COUNT_OF(examples),
};

static const ir_indices *read_indices(tool *t, size_t option, ir_arena *arena)
{
    if (!tool_has(t, option))
        return NULL;
    ir_indices indices = tool_index_set(t, option, arena);
    return ir_arena_copy(arena, &indices, sizeof(indices));
}

/* The last `=` divides the two, since the original may be an operator such as `*=`. */
static void read_customs(tool *t, size_t option, ir_custom_derivative *customs, size_t *count,
                         ir_arena *arena)
{
    const tool_values *values = tool_all_values(t, option);

    for (uint32_t i = 0; i < values->count; i++) {
        const char *text = values->items[i], *equals = strrchr(text, '=');

        if (equals == NULL || equals == text || equals[1] == '\0') {
            ir_arena_free(arena);
            tool_usage_error(t, "--%s takes ORIGINAL=FUNCTION, not '%s'", options[option].name,
                             text);
        }
        customs[(*count)++] = (ir_custom_derivative){
            option == VJP ? IR_VJP : IR_JVP, ir_arena_string(arena, text, (size_t)(equals - text)),
            equals + 1};
    }
}

static ir_diff_request read_request(tool *t, ir_arena *arena)
{
    if (!tool_has(t, FUNCTION) && (tool_has(t, RESULTS) || tool_has(t, GENERIC) ||
                                   (tool_has(t, WRT) && !tool_has(t, VJP) && !tool_has(t, JVP))))
        tool_usage_error(t,
                         "--wrt, --results and --generic describe one function; name it with -f");
    ir_custom_derivative *customs =
        IR_NEW(arena, ir_custom_derivative,
               tool_all_values(t, VJP)->count + tool_all_values(t, JVP)->count);
    ir_diff_request request = {
        .kind = tool_choice(t, MODE) == FORWARD ? IR_JVP : IR_VJP,
        .function = tool_value(t, FUNCTION),
        .parameters = read_indices(t, WRT, arena),
        .results = read_indices(t, RESULTS, arena),
        .customs = customs,
        .checkpoints = tool_has(t, CHECKPOINT),
        .activity = tool_has(t, ACTIVITY) ? &t->output : NULL,
    };

    read_customs(t, VJP, customs, &request.custom_count, arena);
    read_customs(t, JVP, customs, &request.custom_count, arena);
    return request;
}

int main(int argc, char **argv)
{
    tool t;
    ir_arena arena = {0};

    tool_init(&t, &spec, argc, argv);
    ir_diff_request request = read_request(&t, &arena);
    ir_module *module = tool_read_linked(&t, LINK);

    if (tool_all_values(&t, FUNCTION)->count > 1)
        ir_diag_warning(
            t.diags, IR_NO_SPAN, "usage",
            "only the last -f counts; for several functions, pipe one run into the next");
    if (module != NULL &&
        (request.function == NULL ? ir_verify_for_transforming(module, 1, t.diags)
                                  : ir_verify_for_linking(module, 1, t.diags)) &&
        tool_generic_arguments(&t, GENERIC, module, &request.generic_arguments) &&
        ir_differentiate(module, &request, t.diags) && request.activity == NULL &&
        ir_verify_transformed(module, t.diags))
        ir_print_module(&t.output, module, NULL);
    tool_close_linked(&t, module);
    ir_arena_free(&arena);
    return tool_finish(&t);
}
