/* Punycode (RFC 3492) as Swift uses it: `_` is the delimiter, A to J stand for the digits, and an
 * ASCII character that a symbol cannot hold is first moved up to U+D800. */
#ifndef IR_MANGLE_PUNYCODE_H
#define IR_MANGLE_PUNYCODE_H

#include "mangle/demangler.h"

/* Each appends to the demangler's output, or fails. The plain side is UTF-8. */
void ir_punycode_decode(ir_demangler *d, const char *code, size_t length);
void ir_punycode_encode(ir_demangler *d, const char *text, size_t length);

#endif
