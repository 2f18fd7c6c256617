/* irdemangle: Swift symbols to text, with the arguments and the output of swift-demangle. */
#include "libir/demangle.h"
#include "mangle/classify.h"
#include "mangle/names.h"
#include "tools/symbol_filter.h"
#include "tools/symbol_json.h"

enum { COMPACT, SIMPLIFIED, NO_SUGAR, CLASSIFY, EXPAND, TREE_ONLY, TYPE, JSON };

static const tool_option options[] = {
    [COMPACT] = {.name = "compact", .help = "print only the text, not 'SYMBOL ---> ' before it"},
    [SIMPLIFIED] = {.name = "simplified", .help = "leave out modules and parameter types"},
    [NO_SUGAR] = {.name = "no-sugar", .help = "write Swift.Array<T> for [T], and so on"},
    [CLASSIFY] = {.name = "classify",
                  .help = "mark what is not Swift's {N}, a thunk {T:TARGET} or called as C {C}"},
    [EXPAND] = {.name = "expand", .help = "print the node tree before the text"},
    [TREE_ONLY] = {.name = "tree-only", .help = "print the node tree instead of the text"},
    [TYPE] = {.name = "type", .help = "read each operand as a type without a prefix, as SaySiG"},
    [JSON] = {.name = "json", .help = "print only a JSON object of parts for each symbol"},
};

static const tool_example examples[] = {
    {"Read the symbols of a library", "nm libFoo.so | irdemangle --simplified"},
    {"Explain one symbol; the $ may be left out", "irdemangle s1m4cubeyS2dFTJrSpSr"},
    {"Follow a log", "tail -f server.log | irdemangle"},
};

static const tool_spec spec = {
    .name = "irdemangle",
    .summary = "turn Swift symbols into text",
    .operands = "[SYMBOL]...",
    .description = "Prints what each SYMBOL stands for. Without one, copies standard input and "
                   "replaces the symbols in it.\n"
                   "A name that is malformed or not Swift's comes back unchanged. So do the names "
                   "of Swift 3 and earlier, apart from the _Tt names of types.",
    .exit_status = "0 even if a name does not demangle; 2 on a usage or I/O error.",
    .features = TOOL_OUTPUT | TOOL_SYMBOL_OPERANDS | TOOL_ONE_DASH,
    .options = options,
    .option_count = IR_COUNT_OF(options),
    .examples = examples,
    .example_count = IR_COUNT_OF(examples),
};

typedef struct {
    tool t;
    ir_demangler *demangler;
    unsigned flags;
} run;

/* Adds the text or the tree; failing that, the name. Returns whether it demangled. */
static bool add_text(run *r, ir_buffer *out, const char *name, size_t length, unsigned flags)
{
    size_t needed = length;

    do {
        ir_buffer_reserve(out, needed);
        needed = ir_demangler_text(r->demangler, name, length, flags, out->text + out->length,
                                   out->capacity - out->length);
    } while (needed >= out->capacity - out->length);
    out->length += needed;
    return ir_demangler_status(r->demangler) == IR_DEMANGLE_OK;
}

static bool has_tree(run *r, const char *name, size_t length)
{
    ir_demangler_text(r->demangler, name, length, r->flags | IR_DEMANGLE_TREE, NULL, 0);
    return ir_demangler_status(r->demangler) == IR_DEMANGLE_OK;
}

static void add_tree(run *r, const char *name, size_t length)
{
    ir_buffer *out = &r->t.output;
    size_t before;

    ir_buffer_printf(out, "Demangling for %.*s\n", (int)length, name);
    before = out->length;
    if (!add_text(r, out, name, length, r->flags | IR_DEMANGLE_TREE)) {
        ir_buffer_truncate(out, before);
        ir_buffer_add_string(out, "<<NULL>>");
    }
}

static void add_marks(run *r, const char *name, size_t length)
{
    ir_symbol_class marks = ir_symbol_classify(r->demangler, name, length);
    ir_buffer *out = &r->t.output;
    size_t before = out->length;

    if (!marks.is_swift)
        ir_buffer_add_string(out, ",N");
    if (marks.is_thunk)
        ir_buffer_printf(out, ",T:%.*s%s", (int)marks.target_length, name, marks.target_end);
    if (marks.has_c_convention || (r->flags & IR_DEMANGLE_TYPE))
        ir_buffer_add_string(out, ",C");
    if (out->length > before) {
        out->text[before] = '{';
        ir_buffer_add_string(out, "} ");
    }
}

static void print_json(void *context, const char *name, size_t length)
{
    run *r = context;
    ir_buffer symbol = {0};
    ir_buffer text = {0};
    bool has_text = add_text(r, &text, name, length, r->flags);

    ir_buffer_add(&symbol, name, length);
    if (has_text || r->t.input_count > 0)
        tool_json_print(&r->t.output, tool_symbol_json(symbol.text, has_text ? text.text : NULL));
    ir_buffer_free(&symbol);
    ir_buffer_free(&text);
}

static void print_text(void *context, const char *name, size_t length)
{
    run *r = context;

    add_text(r, &r->t.output, name, length, r->flags);
}

static void print_in_full(void *context, const char *name, size_t length)
{
    run *r = context;

    if (tool_has(&r->t, EXPAND) || tool_has(&r->t, TREE_ONLY))
        add_tree(r, name, length);
    if (tool_has(&r->t, TREE_ONLY))
        return;
    if (r->t.input_count > 0 && !tool_has(&r->t, COMPACT))
        ir_buffer_printf(&r->t.output, "%.*s ---> ", (int)length, name);
    if (tool_has(&r->t, CLASSIFY))
        add_marks(r, name, length);
    print_text(r, name, length);
}

/* With `$` before them, C names such as `ssl` or `exTJrSpSr` can demangle by chance. */
static bool is_convincing(run *r, const char *guess, size_t length)
{
    ir_symbol_parts *parts = ir_symbol_parts_of(guess);
    bool has_declaration = parts != NULL && parts->kind[0] != '\0';

    free(parts);
    return ir_symbol_classify(r->demangler, guess, length).is_whole &&
           strspn(guess + 1, "abcdefghijklmnopqrstuvwxyz_") < length - 1 &&
           (has_declaration || !has_tree(r, guess + 1, length - 1));
}

/* Shells make `$` awkward, so it may be left out; Mach-O adds an underscore. */
static void repair(run *r, const char *operand, ir_buffer *name)
{
    if (strspn(operand, "sSe") > 0) {
        ir_buffer_printf(name, "$%s", operand);
        if (is_convincing(r, name->text, name->length))
            return;
        ir_buffer_clear(name);
    } else if (strncmp(operand, "__", 2) == 0 && strspn(operand + 2, "$T") > 0 &&
               has_tree(r, operand + 1, strlen(operand + 1))) {
        operand++;
    }
    ir_buffer_add_string(name, operand);
}

static void print_operand(run *r, const char *operand)
{
    ir_buffer name = {0};

    if (r->flags & IR_DEMANGLE_TYPE)
        ir_buffer_add_string(&name, operand);
    else
        repair(r, operand, &name);
    if (tool_has(&r->t, JSON)) {
        print_json(r, name.text, name.length);
    } else if ((r->flags & IR_DEMANGLE_TYPE) && name.length > 0 &&
               !has_tree(r, name.text, name.length)) {
        ir_buffer_add_string(&r->t.output, "<<invalid type>>\n");
    } else if (name.length > 0) {
        print_in_full(r, name.text, name.length);
        ir_buffer_add_char(&r->t.output, '\n');
    } else {
        ir_diag_warning(r->t.diags, IR_NO_SPAN, "empty-symbol",
                        "an operand is empty; quote a symbol, or the shell expands its '$'");
    }
    ir_buffer_free(&name);
    tool_flush(&r->t);
}

static tool_symbol_handler *handler_for(const tool *t)
{
    if (tool_has(t, JSON))
        return print_json;
    return tool_has(t, EXPAND) || tool_has(t, TREE_ONLY) || tool_has(t, CLASSIFY) ? print_in_full
                                                                                  : print_text;
}

int main(int argc, char **argv)
{
    run r;
    tool *t = &r.t;

    tool_init(t, &spec, argc, argv);
    if (tool_has(t, TYPE) && t->input_count == 0)
        tool_usage_error(t, "--type needs operands: a type has no prefix to find it by");
    if (tool_has(t, JSON) && (tool_has(t, EXPAND) || tool_has(t, TREE_ONLY) || tool_has(t, TYPE)))
        tool_usage_error(t, "--json cannot be used with --expand, --tree-only or --type");
    r.flags = (tool_has(t, SIMPLIFIED) ? IR_DEMANGLE_SIMPLIFIED : 0U) |
              (tool_has(t, NO_SUGAR) ? IR_DEMANGLE_NO_SUGAR : 0U) |
              (tool_has(t, TYPE) ? IR_DEMANGLE_TYPE : 0U);
    r.demangler = ir_demangler_new();
    if (r.demangler == NULL)
        ir_out_of_memory();
    if (t->input_count == 0)
        tool_filter_symbols(t, !tool_has(t, JSON), handler_for(t), &r);
    for (size_t i = 0; i < t->input_count; i++)
        print_operand(&r, t->inputs[i]);
    ir_demangler_free(r.demangler);
    return tool_finish(t);
}
