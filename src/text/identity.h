/* What a top-level item is, and what it is called. */
#ifndef IR_TEXT_IDENTITY_H
#define IR_TEXT_IDENTITY_H

#include "ir/module.h"

/* "function", "global", "witness_table", "declaration", ... */
const char *ir_item_kind(const ir_item *item);

/* Of a function or a global, or the original of a differentiability witness; else NULL. */
ir_name ir_item_symbol(const ir_item *item);

/* What tells the item from others of its kind, and outlasts an edit: a symbol, "S: P", "struct S".
 * Overloads, and extensions of one type, have the same. */
void ir_item_print_identity(ir_buffer *out, const ir_item *item);

/* The same for people, with symbols demangled. */
void ir_item_print_title(ir_buffer *out, const ir_item *item);

typedef struct ir_declared {
    const char *keyword; /* "struct", "func", ...; "" if none is known */
    const char *name;    /* in the source, and not terminated; of an extension, a dotted path */
    size_t length;
} ir_declared;

/* What the text of a Swift declaration declares. */
ir_declared ir_declaration_subject(ir_span text);

#endif
