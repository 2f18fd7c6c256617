/* What a debugger wants to know of a symbol: the marks of `irdemangle --classify`. */
#ifndef IR_MANGLE_CLASSIFY_H
#define IR_MANGLE_CLASSIFY_H

#include "libir/demangle.h"

#include <stdbool.h>

typedef struct {
    bool is_swift; /* by its prefix, even if it is malformed; or the derivative of a C name */
    bool is_whole; /* one entity, not pieces side by side as a cut symbol leaves them */
    bool has_c_convention;
    bool is_thunk;
    /* The thunk's target is the start of the name, `target_length` bytes, then `target_end`,
     * which lasts until the demangler is used again. */
    size_t target_length;
    const char *target_end;
} ir_symbol_class;

ir_symbol_class ir_symbol_classify(ir_demangler *d, const char *name, size_t length);

#endif
