/* Compiling a function, and its gradient, to C. docs/native.md describes the result. */
#ifndef IR_EMIT_EMIT_H
#define IR_EMIT_EMIT_H

#include "base/diag.h"
#include "ir/module.h"

/* Appends a self-contained C file to `source`, and its interface to `header` unless that is NULL.
 * `func` is a function of a valid module. `name` is what C calls it; NULL takes its Swift name. The
 * gradient is exported too if a differentiability witness has a derivative of it.
 * False, with a diagnostic and nothing appended, if any of it cannot be compiled. */
bool ir_emit_c(ir_module *module, const ir_func *func, const char *name, ir_buffer *source,
               ir_buffer *header, ir_diags *diags);

#endif
