/* The mark by which transformed SIL says its format, and the prelude's layouts that it relies on.
 * docs/prelude.md describes it. */
#ifndef IR_TEXT_STORED_H
#define IR_TEXT_STORED_H

#include "base/diag.h"
#include "ir/module.h"

/* Marks the file with the current format. If the prelude has been linked into it, this also
 * declares the modelled types that it builds or looks into. */
void ir_stored_mark(ir_module *module, bool is_linked);

/* The format that a Swift declaration marks, or 0 if it is no mark. */
unsigned long ir_stored_format(ir_span declaration);

/* Reports a mark, just read, of a format or of layouts that this release does not have. */
void ir_stored_check(ir_module *module, ir_span declaration, bool is_library, ir_diags *diags);

bool ir_stored_is_marked(ir_module *module, bool is_library);

/* Format 1 has no mark. It is known by looking into a library type whose layout has changed since,
 * otherwise than swiftc would. This gives such an instruction, or NULL. Any thread may call it. */
const ir_inst *ir_stored_format_1_use(const ir_func *func);

#endif
