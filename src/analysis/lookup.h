/* Finding the function that a user names, as in `-f NAME`. */
#ifndef IR_ANALYSIS_LOOKUP_H
#define IR_ANALYSIS_LOOKUP_H

#include "base/diag.h"
#include "ir/module.h"

/* The function of the file that `name` means: a symbol, with or without `@`, or a Swift name such
 * as `loss`, `loss(_:_:)` or `S.x.modify`. An original wins over its derivatives, closures and
 * thunks, a definition over a declaration, and a top-level function over a member.
 * NULL if the name is unknown or ambiguous, with a diagnostic that lists the candidates. */
ir_func *ir_lookup_function(const ir_module *module, const char *name, ir_diags *diags);

#endif
