/* Finding Swift symbols in a stream of any bytes, as they arrive and in constant memory. */
#ifndef IR_TOOLS_SYMBOL_FILTER_H
#define IR_TOOLS_SYMBOL_FILTER_H

#include "libir/demangle.h"
#include "tools/tool.h"

typedef struct {
    const char *text; /* not terminated */
    size_t length;
    ir_demangler *demangler; /* of the calling thread */
    ir_buffer *out;
} tool_symbol;

/* Adds what stands for the symbol to `symbol->out`. Up to t->thread_count threads call it at
 * once. */
typedef void tool_symbol_handler(const void *context, const tool_symbol *symbol);

/* Reads standard input to its end. Other bytes go to the output if `keeps_text` is set. The output
 * is in the order of the input, and is flushed before each wait for more. */
void tool_filter_symbols(tool *t, bool keeps_text, tool_symbol_handler *handle,
                         const void *context);

#endif
