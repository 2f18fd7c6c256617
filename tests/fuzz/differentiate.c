/* libFuzzer target for the reader with the differentiator, as irdiff runs them. The input's length
 * picks the mode, and now and then asks for every witness instead of one function. */
#include "autodiff/autodiff.h"
#include "tests/fuzz/fuzz.h"

/* The first public function with a body, or else the last with one. */
static const char *choose_function(const ir_module *module)
{
    const char *name = NULL;

    for (uint32_t i = 0; i < module->file.functions.count; i++) {
        const ir_func *func = module->file.functions.items[i];

        if (func->first != NULL && func->linkage == NULL)
            return func->name;
        if (func->first != NULL)
            name = func->name;
    }
    return name;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    ir_module *module = fuzz_read_valid(data, size);
    ir_diags diags = {0};

    if (module != NULL) {
        ir_diff_request request = {.kind = size % 2 == 0 ? IR_VJP : IR_JVP,
                                   .function = size % 11 == 0 ? NULL : choose_function(module)};

        if (ir_differentiate(module, &request, &diags))
            fuzz_check_output(module);
        else if (ir_diags_error_count(&diags) == 0)
            abort(); /* a refusal gives its reason */
    }
    ir_module_free(module);
    ir_diags_free(&diags);
    return 0;
}
