/* irdemangle: Swift symbols to text, with the arguments and the output of swift-demangle. */
#include "mangle/classify.h"
#include "mangle/names.h"
#include "mangle/print.h"
#include "mangle/read.h"
#include "mangle/rewrite.h"
#include "tools/symbol_filter.h"
#include "tools/symbol_json.h"

enum {
    COMPACT,
    SIMPLIFIED,
    NO_SUGAR,
    HIDING_MODULE,
    STDLIB_MODULE,
    OBJC_MODULE,
    LOCAL_CONTEXTS,
    CLOSURE_SIGNATURE,
    CLASSIFY,
    EXPAND,
    TREE_ONLY,
    TYPE,
    /* What to print in place of the text. Of several, the first counts. */
    JSON,
    TEST_REMANGLE,
    REMANGLE_OLD,
    REMANGLE_NEW,
    STRIP,
    TEXT
};

static const tool_option options[] = {
    [COMPACT] = {.name = "compact", .help = "print only the text, not 'SYMBOL ---> ' before it"},
    [SIMPLIFIED] = {.name = "simplified", .help = "leave out modules and parameter types"},
    [NO_SUGAR] = {.name = "no-sugar", .help = "write Swift.Array<T> for [T], and so on"},
    [HIDING_MODULE] = {.name = "hiding-module",
                       .argument = "MODULE",
                       .help = "leave out 'MODULE.' before names"},
    [STDLIB_MODULE] = {.name = "display-stdlib-module",
                       .is_on_by_default = true,
                       .help = "leave out 'Swift.' before names"},
    [OBJC_MODULE] = {.name = "display-objc-module",
                     .is_on_by_default = true,
                     .help = "leave out '__C.' before names"},
    [LOCAL_CONTEXTS] = {.name = "display-local-name-contexts",
                        .is_on_by_default = true,
                        .help = "leave out the number of a local name, and what it is in"},
    [CLOSURE_SIGNATURE] = {.name = "show-closure-signature",
                           .is_on_by_default = true,
                           .help = "leave out the types of closures"},
    [CLASSIFY] = {.name = "classify",
                  .help = "mark what is not Swift's {N}, a thunk {T:TARGET} or called as C {C}"},
    [EXPAND] = {.name = "expand", .help = "print the node tree before the text"},
    [TREE_ONLY] = {.name = "tree-only", .help = "print the node tree instead of the text"},
    [TYPE] = {.name = "type", .help = "read each operand as a type without a prefix, as SaySiG"},
    [JSON] = {.name = "json", .help = "print only a JSON object of parts for each symbol"},
    [TEST_REMANGLE] = {.name = "test-remangle",
                       .help = "print each symbol, and check that its tree mangles back to it"},
    [REMANGLE_OLD] = {.name = "remangle-objc-rt",
                      .help = "print each symbol in the old scheme, as the Objective-C runtime "
                              "names classes"},
    [REMANGLE_NEW] = {.name = "remangle-new", .help = "print each symbol in today's scheme"},
    [STRIP] = {.name = "strip-specialization",
               .help = "print the symbol that each is a specialization of"},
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
                   "replaces the symbols in it. A name that is malformed or not Swift's comes "
                   "back unchanged.\n"
                   "As in swift-demangle, an option may have one dash, and a flag may be followed "
                   "by =true, =false, =1 or =0.",
    .exit_status = "0 even if a name does not demangle; 1 if one could not be mangled again as "
                   "asked; 2 on a usage or I/O error.",
    .features = TOOL_OUTPUT | TOOL_DIAGNOSTICS | TOOL_JOBS | TOOL_SYMBOL_OPERANDS | TOOL_LLVM_FLAGS,
    .options = options,
    .option_count = IR_COUNT_OF(options),
    .examples = examples,
    .example_count = IR_COUNT_OF(examples),
};

enum { QUOTED_LIMIT = 500 };

typedef struct {
    tool *t;
    ir_wording_style style;
    size_t form; /* from JSON to TEXT */
} run;

static void add_name(const tool_symbol *s)
{
    ir_buffer_add(s->out, s->text, s->length);
}

static void add_output(const tool_symbol *s)
{
    ir_buffer_add(s->out, s->demangler->output, s->demangler->output_length);
}

static ir_node *tree_of(const run *r, const tool_symbol *s)
{
    return ir_demangle_name(s->demangler, s->text, s->length, r->style.flags);
}

static void print_text(const void *context, const tool_symbol *s)
{
    const run *r = context;

    if (ir_wording_print_name(s->demangler, s->text, s->length, &r->style))
        add_output(s);
    else
        add_name(s);
}

static void print_tree(const run *r, const tool_symbol *s)
{
    ir_wording_style style = {.flags = r->style.flags | IR_DEMANGLE_TREE};

    ir_buffer_printf(s->out, "Demangling for %.*s\n", (int)s->length, s->text);
    if (ir_wording_print_name(s->demangler, s->text, s->length, &style))
        add_output(s);
    else
        ir_buffer_add_string(s->out, "<<NULL>>");
}

static void print_marks(const run *r, const tool_symbol *s)
{
    ir_symbol_class marks = ir_symbol_classify(s->demangler, s->text, s->length);
    ir_buffer *out = s->out;
    size_t before = out->length;

    if (!marks.is_swift)
        ir_buffer_add_string(out, ",N");
    if (marks.is_thunk)
        ir_buffer_printf(out, ",T:%.*s%s", (int)marks.target_length, s->text, marks.target_end);
    if (marks.has_c_convention || (r->style.flags & IR_DEMANGLE_TYPE))
        ir_buffer_add_string(out, ",C");
    if (out->length > before) {
        out->text[before] = '{';
        ir_buffer_add_string(out, "} ");
    }
}

static void print_json(const void *context, const tool_symbol *s)
{
    const run *r = context;
    ir_demangler *d = s->demangler;
    ir_buffer text = {0};

    if (ir_wording_print_name(d, s->text, s->length, &r->style))
        ir_buffer_add(&text, d->output, d->output_length);
    if (text.text != NULL || r->t->input_count > 0)
        tool_json_print(s->out, tool_symbol_json(d, s->text, s->length, text.text));
    ir_buffer_free(&text);
}

static void refuse(const run *r, const tool_symbol *s, const char *reason)
{
    ir_diag_error(r->t->diags, IR_NO_SPAN, "remangle", "'%.*s' %s",
                  s->length < QUOTED_LIMIT ? (int)s->length : QUOTED_LIMIT, s->text, reason);
}

/* Only a name in today's scheme can be expected to come back as it was. */
static void test_remangling(const run *r, const tool_symbol *s)
{
    ir_demangler *d = s->demangler;
    ir_node *root = tree_of(r, s);

    add_name(s);
    if (!node_is(root, NODE_Global) || s->text[0] != '$' || s->text[1] != 's')
        return;
    if (!ir_symbol_rewrite(d, root, s->text, IR_REWRITE_CURRENT)) {
        refuse(r, s, "cannot be mangled again");
    } else if (d->output_length != s->length || memcmp(d->output, s->text, s->length) != 0) {
        refuse(r, s, "does not come back as it was");
        ir_diag_note(r->t->diags, IR_NO_SPAN, "its tree is mangled as '%.*s'",
                     d->output_length < QUOTED_LIMIT ? (int)d->output_length : QUOTED_LIMIT,
                     d->output);
    }
}

static void print_rewritten(const run *r, const tool_symbol *s, ir_symbol_rewriting rewriting)
{
    ir_node *root = tree_of(r, s);

    if (root != NULL && ir_symbol_rewrite(s->demangler, root, s->text, rewriting)) {
        add_output(s);
        return;
    }
    add_name(s);
    if (root != NULL)
        refuse(r, s,
               rewriting == IR_REWRITE_OLD ? "has no name in the old scheme"
                                           : "has no name in today's scheme");
    else if (rewriting != IR_REWRITE_OLD)
        refuse(r, s, "does not demangle");
}

static void print_in_full(const void *context, const tool_symbol *s)
{
    const run *r = context;
    const tool *t = r->t;

    if (tool_has(t, EXPAND) || tool_has(t, TREE_ONLY))
        print_tree(r, s);
    if (r->form == TEST_REMANGLE) {
        test_remangling(r, s);
    } else if (r->form == REMANGLE_OLD) {
        print_rewritten(r, s, IR_REWRITE_OLD);
    } else if (tool_has(t, TREE_ONLY)) {
        return;
    } else if (r->form != TEXT) {
        print_rewritten(r, s, r->form == STRIP ? IR_REWRITE_UNSPECIALIZED : IR_REWRITE_CURRENT);
    } else {
        if (t->input_count > 0 && !tool_has(t, COMPACT))
            ir_buffer_printf(s->out, "%.*s ---> ", (int)s->length, s->text);
        if (tool_has(t, CLASSIFY))
            print_marks(r, s);
        print_text(r, s);
    }
}

static bool has_tree(ir_demangler *d, const char *name)
{
    return ir_demangle_name(d, name, strlen(name), 0) != NULL;
}

/* With `$` before them, C names such as `ssl` or `exTJrSpSr` can demangle by chance. */
static bool is_convincing(ir_demangler *d, const char *guess, size_t length)
{
    ir_symbol_parts *parts = ir_symbol_parts_of(guess);
    bool has_declaration = parts != NULL && parts->kind[0] != '\0';

    free(parts);
    return ir_symbol_classify(d, guess, length).is_whole &&
           strspn(guess + 1, "abcdefghijklmnopqrstuvwxyz_") < length - 1 &&
           (has_declaration || !has_tree(d, guess + 1));
}

/* Shells make `$` awkward, so it may be left out. Mach-O adds an underscore, and SIL an `@`. */
static void repair(const run *r, ir_demangler *d, const char *operand, ir_buffer *name)
{
    const char *bare = ir_symbol_without_sigil(operand);

    if (strspn(operand, "sSe") > 0) {
        ir_buffer_printf(name, "$%s", operand);
        if (is_convincing(d, name->text, name->length))
            return;
        ir_buffer_clear(name);
    } else if (strncmp(operand, "__", 2) == 0 && strspn(operand + 2, "$T") > 0) {
        operand += r->form != TEST_REMANGLE && has_tree(d, operand + 1);
    } else if (has_tree(d, bare)) {
        operand = bare;
    }
    ir_buffer_add_string(name, operand);
}

static void print_operand(const run *r, ir_demangler *d, const char *operand)
{
    ir_buffer name = {0};

    if (tool_has(r->t, TYPE))
        ir_buffer_add_string(&name, operand);
    else
        repair(r, d, operand, &name);
    tool_symbol s = {name.text, name.length, d, &r->t->output};

    if (r->form == JSON) {
        print_json(r, &s);
    } else if (name.length == 0) {
        ir_diag_warning(r->t->diags, IR_NO_SPAN, "empty-symbol",
                        "an operand is empty; quote a symbol, or the shell expands its '$'");
    } else if (tool_has(r->t, TYPE) && tree_of(r, &s) == NULL) {
        ir_buffer_add_string(s.out, "<<invalid type>>\n");
    } else {
        print_in_full(r, &s);
        ir_buffer_add_char(s.out, '\n');
    }
    ir_buffer_free(&name);
    tool_flush(r->t);
}

static void print_operands(const run *r)
{
    ir_demangler *d = ir_demangler_new();

    if (d == NULL)
        ir_out_of_memory();
    for (size_t i = 0; i < r->t->input_count; i++)
        print_operand(r, d, r->t->inputs[i]);
    ir_demangler_free(d);
}

static tool_symbol_handler *handler_for(const run *r)
{
    const tool *t = r->t;
    bool has_more = tool_has(t, EXPAND) || tool_has(t, TREE_ONLY) || tool_has(t, CLASSIFY);

    if (r->form == JSON)
        return print_json;
    return has_more || r->form != TEXT ? print_in_full : print_text;
}

static ir_wording_style style_of(const tool *t)
{
    return (ir_wording_style){
        .flags = (tool_has(t, SIMPLIFIED) ? IR_DEMANGLE_SIMPLIFIED : 0U) |
                 (tool_has(t, NO_SUGAR) ? IR_DEMANGLE_NO_SUGAR : 0U) |
                 (tool_has(t, TYPE) ? IR_DEMANGLE_TYPE : 0U),
        .hides_stdlib_module = !tool_has(t, STDLIB_MODULE),
        .hides_objc_module = !tool_has(t, OBJC_MODULE),
        .hides_local_contexts = !tool_has(t, LOCAL_CONTEXTS),
        .hides_closure_types = !tool_has(t, CLOSURE_SIGNATURE),
        .hidden_module = tool_value(t, HIDING_MODULE),
    };
}

int main(int argc, char **argv)
{
    tool t;
    run r = {.t = &t, .form = JSON};

    tool_init(&t, &spec, argc, argv);
    if (tool_has(&t, TYPE) && t.input_count == 0)
        tool_usage_error(&t, "--type needs operands: a type has no prefix to find it by");
    for (size_t option = EXPAND; option < TEXT && tool_has(&t, JSON); option++)
        if (option != JSON && tool_has(&t, option))
            tool_usage_error(&t, "--json cannot be used with --%s", options[option].name);
    r.style = style_of(&t);
    while (r.form < TEXT && !tool_has(&t, r.form))
        r.form++;
    /* Diagnostics have one list, and Jansson has global state. */
    if (r.form != TEXT)
        t.thread_count = 1;
    t.keeps_output = r.form != TEXT && r.form != JSON;
    if (t.input_count > 0)
        print_operands(&r);
    else
        tool_filter_symbols(&t, r.form != JSON, handler_for(&r), &r);
    return tool_finish(&t);
}
