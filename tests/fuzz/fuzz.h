/* What the libFuzzer targets for SIL share. scripts/fuzz builds and runs them. */
#ifndef IR_TESTS_FUZZ_H
#define IR_TESTS_FUZZ_H

#include "text/read.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* NULL if the text has an error that leaves no module. */
static inline ir_module *fuzz_read(const void *text, size_t length, bool keeps_sound_functions)
{
    ir_read_options options = {.thread_count = 1, .keeps_sound_functions = keeps_sound_functions};
    ir_diags diags = {0};
    ir_module *module =
        ir_read_source_with(ir_source_copy("fuzz.sil", text, length, &diags), &options, &diags);

    ir_diags_free(&diags);
    return module;
}

#endif
