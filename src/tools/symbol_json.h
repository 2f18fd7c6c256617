/* The object that `irdemangle --json` prints for a symbol. */
#ifndef IR_TOOLS_SYMBOL_JSON_H
#define IR_TOOLS_SYMBOL_JSON_H

#include "libir/demangle.h"
#include "tools/json.h"

/* `text` is the demangled text, or NULL for a name that did not demangle. */
json_t *tool_symbol_json(ir_demangler *demangler, const char *symbol, size_t length,
                         const char *text);

#endif
