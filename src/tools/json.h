/* Moving text between the library and Jansson. */
#ifndef IR_TOOLS_JSON_H
#define IR_TOOLS_JSON_H

#include <jansson.h>

#include "base/buffer.h"

/* A JSON string from any bytes: what is not UTF-8 becomes U+FFFD. */
json_t *tool_json_bytes(const char *text, size_t length);

/* The same, but NULL gives JSON's null. */
json_t *tool_json_string(const char *text);

/* Adds `value` to `out` as one line, and releases it. */
void tool_json_print(ir_buffer *out, json_t *value);

#endif
