/* irmangle: builds the names of derivatives from their parts, and mangles symbols again. */
#include <ctype.h>

#include "mangle/derivative.h"
#include "mangle/names.h"
#include "mangle/read.h"
#include "mangle/write.h"
#include "tools/tool.h"

enum {
    KIND,
    WITNESS,
    WRT,
    RESULTS,
    PARAMETER_COUNT,
    RESULT_COUNT,
    SIGNATURE,
    VTABLE_THUNK,
    SUBSET,
    TYPE,
    REORDER_TO,
    REMANGLE
};

enum { MASK_LIMIT = 4096 };

/* The letters of the choices of --kind and --witness, in order. */
static const char kind_letters[] = "frdp";
static const char witness_letters[] = "rfdl";

static const tool_option options[] = {
    [KIND] = {.name = "kind",
              .argument = "jvp|vjp|differential|pullback",
              .help = "name this derivative of SYMBOL"},
    [WITNESS] = {.name = "witness",
                 .argument = "reverse|forward|normal|linear",
                 .is_argument_optional = true,
                 .help = "name the differentiability witness of SYMBOL"},
    [WRT] = {.name = "wrt", .argument = "SET", .help = "the differentiated parameters"},
    [RESULTS] = {.name = "results", .argument = "SET", .help = "the results; the default is 0"},
    [PARAMETER_COUNT] = {.name = "parameter-count",
                         .argument = "N",
                         .help = "how many parameters there are, self included"},
    [RESULT_COUNT] = {.name = "result-count",
                      .argument = "N",
                      .help = "how many results there are, inout parameters included"},
    [SIGNATURE] = {.name = "signature",
                   .argument = "MANGLING",
                   .help = "the generic signature of the derivative"},
    [VTABLE_THUNK] = {.name = "vtable-thunk", .help = "name the derivative's vtable thunk"},
    [SUBSET] = {.name = "subset",
                .argument = "SET",
                .help = "name the thunk that narrows --wrt to SET; needs --type"},
    [TYPE] = {.name = "type",
              .argument = "TYPE",
              .help = "the type in a thunk's name; alone, print its mangling",
              .needs_no_input = true},
    [REORDER_TO] = {.name = "reorder-to",
                    .argument = "TYPE",
                    .help = "name the self-reordering thunk from --type to TYPE"},
    [REMANGLE] = {.name = "remangle", .help = "rebuild each symbol from its tree"},
};

static const tool_example examples[] = {
    {"Name a VJP", "irmangle --kind=vjp --wrt=0,2 '$s1m1fyS2d_S2dtF'"},
    {"Name the VJP of a C function", "irmangle --kind=vjp --wrt=S --results=S sin"},
    {"Mangle the type of a coroutine",
     "irmangle --type='@convention(thin) @yield_once () -> (@yields @inout Double)'"},
    {"Rebuild symbols, one a line", "irmangle --remangle <symbols.txt"},
};

static const tool_spec spec = {
    .name = "irmangle",
    .summary = "build Swift symbols",
    .operands = "[SYMBOL]...",
    .description =
        "Prints the name of a derivative of each SYMBOL, which is Swift's or a plain C name.\n"
        "A SET is indices, as 0,2, or a mask, as SUS. With indices, the length of the mask comes "
        "from SYMBOL, or else from --parameter-count and --result-count.\n"
        "A TYPE is a mangling without a prefix, or a SIL function type as irdemangle prints it.\n"
        "With --remangle, an operand is a symbol or a file with a symbol on each line, and the "
        "default is standard input. A name that does not demangle comes back unchanged.",
    .features = TOOL_OUTPUT | TOOL_DIAGNOSTICS | TOOL_SYMBOL_OPERANDS,
    .options = options,
    .option_count = IR_COUNT_OF(options),
    .examples = examples,
    .example_count = IR_COUNT_OF(examples),
};

/* Remangling */

static void remangle(tool *t, ir_demangler *d, const char *name, size_t length, ir_span span)
{
    const char *symbol = ir_symbol_without_sigil(name);

    ir_demangler_remangle(d, symbol, length - (size_t)(symbol - name), 0, NULL, 0);
    if (!has_failed(d)) {
        ir_buffer_add(&t->output, d->output, d->output_length);
    } else {
        ir_buffer_add(&t->output, name, length);
        if (d->status != IR_DEMANGLE_NOT_SWIFT)
            ir_diag_warning(t->diags, span, "bad-symbol", "'%.*s' is %s, and is left as it is",
                            length < 80 ? (int)length : 80, name,
                            d->status == IR_DEMANGLE_MALFORMED ? "malformed" : "too large");
    }
    ir_buffer_add_char(&t->output, '\n');
}

static void remangle_file(tool *t, ir_demangler *d, const char *path)
{
    ir_source *source = ir_source_open(path, t->diags);

    for (size_t at = 0; source != NULL && at < source->length;) {
        const char *newline = memchr(source->text + at, '\n', source->length - at);
        size_t next = newline != NULL ? (size_t)(newline - source->text) + 1 : source->length;
        size_t end = next;

        at += strspn(source->text + at, " \t");
        while (end > at && isspace((unsigned char)source->text[end - 1]))
            end--;
        remangle(t, d, source->text + at, end - at,
                 (ir_span){source, (uint32_t)at, (uint32_t)(end - at)});
        at = next;
    }
    ir_source_free(source);
}

static ir_demangle_status status_of(ir_demangler *d, const char *name)
{
    ir_demangler_reset(d);
    ir_demangle_symbol(d, name, strlen(name));
    return d->status;
}

static void remangle_operands(tool *t, ir_demangler *d)
{
    for (size_t option = 0; option < REMANGLE; option++)
        if (tool_has(t, option))
            tool_usage_error(t, "--remangle cannot be used with --%s", options[option].name);
    if (t->input_count == 0)
        remangle_file(t, d, "-");
    for (size_t i = 0; i < t->input_count; i++) {
        if (t->inputs[i][0] != '@' && status_of(d, t->inputs[i]) == IR_DEMANGLE_NOT_SWIFT)
            remangle_file(t, d, t->inputs[i]);
        else
            remangle(t, d, t->inputs[i], strlen(t->inputs[i]), IR_NO_SPAN);
    }
}

/* Building */

/* `count` is what the symbol says, or 0. Returns the mask, which may be in `buffer`. */
static const char *mask_of(tool *t, size_t option, size_t count, char buffer[MASK_LIMIT + 1])
{
    size_t count_option = option == RESULTS ? RESULT_COUNT : PARAMETER_COUNT;
    const char *set = tool_has(t, option) ? tool_value(t, option) : "0";
    const char *name = options[option].name;

    if (*set != '\0' && set[strspn(set, "SU")] == '\0')
        return set;
    count = tool_number(t, count_option, count);
    if (count > MASK_LIMIT)
        tool_usage_error(t, "--%s is at most %d", options[count_option].name, MASK_LIMIT);
    memset(buffer, 'U', count);
    buffer[count] = '\0';
    for (const char *at = set;; at++) {
        size_t digits = strspn(at, "0123456789");
        unsigned long index = strtoul(at, NULL, 10);

        at += digits;
        if (digits == 0 || (*at != ',' && *at != '\0'))
            tool_usage_error(t, "--%s takes indices such as 0,2 or a mask such as SUS, not '%s'",
                             name, set);
        if (count == 0)
            tool_usage_error(t,
                             "the symbol does not say how long the mask for --%s is; give "
                             "--%s, or a mask such as SU",
                             name, options[count_option].name);
        if (index >= count)
            tool_usage_error(t,
                             "--%s=%s is out of range: the last index is %zu; if there are "
                             "more, give --%s",
                             name, set, count - 1, options[count_option].name);
        buffer[index] = 'S';
        if (*at == '\0')
            return buffer;
    }
}

static void require(tool *t, size_t option, bool is_wanted, const char *what)
{
    if (tool_has(t, option) != is_wanted)
        tool_usage_error(t, "%s %s --%s", what, is_wanted ? "needs" : "does not take",
                         options[option].name);
}

/* Which form the options ask for, if they agree. */
static ir_derivative_form form_of(tool *t)
{
    static const struct {
        size_t option;
        const char *what;
        unsigned needs, takes;
    } forms[] = {
        [IR_DERIVATIVE_FUNCTION] = {KIND, "a derivative", 1 << WRT, 1 << SIGNATURE},
        [IR_DERIVATIVE_VTABLE_THUNK] = {VTABLE_THUNK, "a vtable thunk", 1 << KIND | 1 << WRT,
                                        1 << SIGNATURE},
        [IR_DERIVATIVE_SUBSET_THUNK] = {SUBSET, "a subset thunk", 1 << KIND | 1 << WRT | 1 << TYPE,
                                        0},
        [IR_DERIVATIVE_REORDERING_THUNK] = {REORDER_TO, "a self-reordering thunk",
                                            1 << KIND | 1 << TYPE, 1 << SIGNATURE},
        [IR_DERIVATIVE_WITNESS] = {WITNESS, "a witness", 1 << WRT, 1 << SIGNATURE},
    };
    const unsigned with_wrt = 1 << RESULTS | 1 << PARAMETER_COUNT | 1 << RESULT_COUNT;
    size_t form = IR_COUNT_OF(forms) - 1;
    unsigned needs;
    unsigned takes;

    while (form > 0 && !tool_has(t, forms[form].option))
        form--;
    if (!tool_has(t, forms[form].option))
        tool_usage_error(t, "give --kind, --witness, --type or --remangle");
    needs = forms[form].needs | 1U << forms[form].option;
    takes = forms[form].takes | (needs & 1 << WRT ? with_wrt : 0);
    for (size_t option = 0; option < REMANGLE; option++)
        if ((takes >> option & 1) == 0)
            require(t, option, needs >> option & 1, forms[form].what);
    return (ir_derivative_form)form;
}

/* The option's value as a tree; NULL if it is not given, or after an error. */
static ir_node *read_part(tool *t, ir_demangler *d, size_t option)
{
    const char *text = tool_value(t, option);
    bool is_signature = option == SIGNATURE;
    ir_node *node;

    if (text == NULL)
        return NULL;
    ir_demangler_reset(d);
    node = ir_demangle_spelled_type(d, text);
    if (node_is(node, is_signature ? NODE_DependentGenericSignature : NODE_Type))
        return node;
    ir_diag_error(t->diags, IR_NO_SPAN, "bad-mangling", "--%s: '%s' is not %s",
                  options[option].name, text,
                  is_signature ? "the mangling of a generic signature, such as SQRzl"
                               : "the mangling of a type, or a SIL function type");
    return NULL;
}

static bool is_valid_original(ir_demangler *d, const char *original)
{
    ir_demangle_status status = status_of(d, original);
    size_t length = 0;

    while (is_symbol_character(original[length]) || original[length] == '.')
        length++;
    return status == IR_DEMANGLE_OK ||
           (status == IR_DEMANGLE_NOT_SWIFT && length > 0 && original[length] == '\0');
}

static void build(tool *t, ir_derivative_name name)
{
    ir_derivative_counts counts = {0};
    char masks[3][MASK_LIMIT + 1];
    char *symbol;

    if (name.original != NULL)
        counts = ir_derivative_counts_of(name.original);
    if (tool_has(t, WRT)) {
        name.parameters = mask_of(t, WRT, counts.parameters, masks[0]);
        name.results = mask_of(t, RESULTS, counts.results, masks[1]);
        if (tool_has(t, SUBSET))
            name.to_parameters = mask_of(t, SUBSET, strlen(name.parameters), masks[2]);
    }
    symbol = ir_derivative_name_build(&name);
    if (symbol != NULL)
        ir_buffer_printf(&t->output, "%s\n", symbol);
    else
        ir_diag_error(t->diags, IR_NO_SPAN, "bad-symbol", "these parts make too large a name");
    free(symbol);
}

static void build_names(tool *t, ir_demangler *d)
{
    ir_derivative_name name = {.form = form_of(t),
                               .kind = kind_letters[tool_choice(t, KIND)],
                               .type = tool_value(t, TYPE),
                               .to_type = tool_value(t, REORDER_TO),
                               .signature = tool_value(t, SIGNATURE)};
    bool is_of_linear_map = name.kind == 'd' || name.kind == 'p';
    bool has_original = name.type == NULL || (name.to_type == NULL && !is_of_linear_map);

    if (name.form == IR_DERIVATIVE_WITNESS)
        name.kind = witness_letters[tool_choice(t, WITNESS)];
    if (has_original != (t->input_count > 0))
        tool_usage_error(t, has_original ? "give the SYMBOL of the original function"
                                         : "this thunk is named after types, not a SYMBOL");
    read_part(t, d, TYPE);
    read_part(t, d, REORDER_TO);
    read_part(t, d, SIGNATURE);
    if (tool_report(t) && !has_original)
        build(t, name);
    for (size_t i = 0; i < t->input_count && tool_report(t); i++) {
        name.original = ir_symbol_without_sigil(t->inputs[i]);
        if (is_valid_original(d, name.original))
            build(t, name);
        else
            ir_diag_error(t->diags, IR_NO_SPAN, "bad-symbol",
                          "'%s' is neither a Swift symbol nor a C name", t->inputs[i]);
    }
}

static bool has_only_type(const tool *t)
{
    for (size_t option = 0; option < IR_COUNT_OF(options); option++)
        if (tool_has(t, option) != (option == TYPE))
            return false;
    return t->input_count == 0;
}

int main(int argc, char **argv)
{
    tool t;
    ir_demangler *d;

    tool_init(&t, &spec, argc, argv);
    d = ir_demangler_new();
    if (d == NULL)
        ir_out_of_memory();
    if (tool_has(&t, REMANGLE)) {
        remangle_operands(&t, d);
    } else if (has_only_type(&t)) {
        ir_remangle_tree(d, read_part(&t, d, TYPE));
        ir_buffer_printf(&t.output, "%.*s\n", (int)d->output_length, d->output);
    } else {
        build_names(&t, d);
    }
    ir_demangler_free(d);
    return tool_finish(&t);
}
