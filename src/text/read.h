/* Reading SIL text into a module. */
#ifndef IR_TEXT_READ_H
#define IR_TEXT_READ_H

#include "base/diag.h"
#include "ir/module.h"

/* Reads `path` ("-" is standard input). Reading resumes after a bad line, so one call reports
 * every syntax error to `diags`; the result is NULL if there was any. Every value has its type
 * where that can be inferred. Of a log it reads the SIL (see text/input.h).
 * The caller releases the module with ir_module_free(). */
ir_module *ir_read_file(const char *path, ir_diags *diags);

/* The same for a source, which the module takes over, and which is no log. */
ir_module *ir_read_source(ir_source *source, ir_diags *diags);

/* Zero-initialised is what the two functions above use. */
typedef struct ir_read_options {
    unsigned thread_count; /* 0: one for each processor. The result does not depend on it. */
    bool skips_inference;  /* leaves results without types, which printing as written never needs */
    /* Gives a module despite errors in function bodies, with those bodies left out. */
    bool keeps_sound_functions;
    /* For a module that will only be printed, with these options: each body is printed while it is
     * in the cache, and only its text is kept. It goes with `skips_inference`. */
    const struct ir_print_options *printing;
} ir_read_options;

ir_module *ir_read_file_with(const char *path, const ir_read_options *options, ir_diags *diags);
ir_module *ir_read_source_with(ir_source *source, const ir_read_options *options, ir_diags *diags);

/* Reads `source`, which the module takes over, into the module's file, and tells whether the result
 * is of use. Only the first source of a module may have Swift declarations. */
bool ir_read_into_file(ir_module *module, ir_source *source, const ir_read_options *options,
                       ir_diags *diags);

/* Gives `module`, which may be NULL, or if its file needs the layouts of format 1 frees it and
 * gives another that has them. */
ir_module *ir_read_again_if_format_1(ir_module *module, const ir_read_options *options,
                                     ir_diags *diags);

/* Reads `source`, which the module takes over, into the module's library. */
bool ir_read_library(ir_module *module, ir_source *source, ir_diags *diags);

/* Adds the Swift declarations in `text` to those at the top of the file. */
bool ir_read_declarations(ir_module *module, const char *text, ir_diags *diags);

/* The type that `text` spells, without `$`; NULL if it is malformed. */
const ir_type *ir_read_type(ir_module *module, const char *text);

#endif
