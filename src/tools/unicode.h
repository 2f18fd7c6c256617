/* Reading characters from bytes that should be UTF-8, but need not be. */
#ifndef IR_TOOLS_UNICODE_H
#define IR_TOOLS_UNICODE_H

#include <stdbool.h>
#include <stddef.h>

#define TOOL_REPLACEMENT_CHARACTER "\xef\xbf\xbd"

typedef struct tool_character {
    size_t length; /* in bytes; 1 if not valid */
    int width;     /* in a terminal's columns; negative if it cannot be shown */
    bool is_valid;
} tool_character;

/* The first character of `text`, which is not empty. Needs the locale that tool_init() sets. */
tool_character tool_read_character(const char *text, size_t length);

#endif
