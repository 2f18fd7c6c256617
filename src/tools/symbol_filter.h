/* Finding Swift symbols in a stream of any bytes, as they arrive and in constant memory. */
#ifndef IR_TOOLS_SYMBOL_FILTER_H
#define IR_TOOLS_SYMBOL_FILTER_H

#include "tools/tool.h"

/* Adds what stands for the symbol to the tool's output. */
typedef void tool_symbol_handler(void *context, const char *symbol, size_t length);

/* Reads standard input to its end. Other bytes go to the output if `keeps_text` is set. The output
 * is flushed before each wait for input. */
void tool_filter_symbols(tool *t, bool keeps_text, tool_symbol_handler *handle, void *context);

#endif
