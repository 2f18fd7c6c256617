/* libFuzzer target for the reader with the differentiator, as irdiff runs them. It differentiates
 * the first function with a body, or now and then every witness; the input's length picks the mode.
 */
#include "diff/diff.h"
#include "tests/fuzz/fuzz.h"
#include "text/print.h"
#include "verifier/verify.h"

static const char *first_definition(const ir_module *module)
{
    for (uint32_t i = 0; i < module->file.functions.count; i++)
        if (module->file.functions.items[i]->first != NULL)
            return module->file.functions.items[i]->name;
    return NULL;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    ir_module *module = fuzz_read(data, size, false);
    ir_diags diags = {0};
    ir_buffer text = {0};

    if (module != NULL && ir_verify_for_transforming(module, 1, &diags)) {
        ir_diff_request request = {.kind = size % 2 == 0 ? IR_VJP : IR_JVP,
                                   .function = size % 5 == 0 ? NULL : first_definition(module)};

        if (ir_differentiate(module, &request, &diags))
            ir_print_module(&text, module, &(ir_print_options){.thread_count = 1});
        else if (ir_diags_error_count(&diags) == 0)
            abort(); /* a refusal gives its reason */
    }
    ir_buffer_free(&text);
    ir_module_free(module);
    ir_diags_free(&diags);
    return 0;
}
