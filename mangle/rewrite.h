/* Writing a name again in another form, as the remangling flags of swift-demangle do. */
#ifndef IR_MANGLE_REWRITE_H
#define IR_MANGLE_REWRITE_H

#include "mangle/demangler.h"

typedef enum {
    IR_REWRITE_CURRENT,       /* with `$s`, whatever prefix it had, or `$e` if it had that */
    IR_REWRITE_UNSPECIALIZED, /* the same, without the outermost specialisation */
    IR_REWRITE_OLD            /* in the scheme of Swift 3 and the Objective-C runtime */
} ir_symbol_rewriting;

/* Appends the tree of `name`, a symbol or a type, to the demangler's output. False if it has no
 * such form. */
bool ir_symbol_rewrite(ir_demangler *d, ir_node *root, const char *name,
                       ir_symbol_rewriting rewriting);

#endif
