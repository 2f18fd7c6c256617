/* libFuzzer target for the demangler, the remangler and the parts of a symbol.
 * docs/demangling.md shows how to run it. */
#include "libir/demangle.h"
#include "mangle/classify.h"
#include "mangle/derivative.h"
#include "mangle/names.h"
#include "mangle/print.h"
#include "mangle/read.h"
#include "mangle/rewrite.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { TEXT_SIZE = 1 << 12 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool holds)
{
    if (!holds)
        abort();
}

/* A name that fails comes back as it was. */
static void check_text(ir_demangler *d, const char *name, size_t size, unsigned flags)
{
    char text[TEXT_SIZE];
    size_t length = ir_demangler_text(d, name, size, flags, text, sizeof text);
    size_t kept = length < sizeof text ? length : sizeof text - 1;

    require(text[kept] == '\0');
    if (ir_demangler_status(d) != IR_DEMANGLE_OK)
        require(length == size && memcmp(text, name, kept) == 0);
}

static void rewrite(ir_demangler *d, const char *symbol, ir_symbol_rewriting rewriting)
{
    ir_node *root = ir_demangle_name(d, symbol, strlen(symbol), 0);

    if (root != NULL)
        ir_symbol_rewrite(d, root, symbol, rewriting);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const ir_wording_style brief = {.hides_stdlib_module = true,
                                           .hides_local_contexts = true,
                                           .hides_closure_types = true,
                                           .hidden_module = "m"};
    static const unsigned styles[] = {0, IR_DEMANGLE_SIMPLIFIED, IR_DEMANGLE_NO_SUGAR,
                                      IR_DEMANGLE_TREE, IR_DEMANGLE_TYPE};
    const char *name = (const char *)data;
    ir_demangler *d = ir_demangler_new();
    char *symbol = strndup(name, size);

    require(d != NULL && symbol != NULL);
    for (size_t i = 0; i < sizeof styles / sizeof *styles; i++)
        check_text(d, name, size, styles[i]);
    ir_demangler_remangle(d, name, size, 0, NULL, 0);
    ir_wording_print_name(d, name, size, &brief);
    rewrite(d, symbol, IR_REWRITE_UNSPECIALIZED);
    rewrite(d, symbol, IR_REWRITE_OLD);
    ir_name_parts_free(ir_demangler_parts(d, name, size));
    ir_symbol_classify(d, name, size);
    ir_symbol_matches(symbol, "m.f(_:).getter");
    ir_derivative_counts_of(symbol);
    free(ir_derivative_name_split(symbol));
    free(ir_symbol_of_reordering_thunk(IR_SYMBOL_PULLBACK, symbol, "Sd"));
    free(symbol);
    ir_demangler_free(d);
    return 0;
}
