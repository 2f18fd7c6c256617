/* Reading characters with the C library's UTF-8 locale. */
#include "tools/unicode.h"

#include <wchar.h>

enum { LAST_CODE_POINT = 0x10ffff };

tool_character tool_read_character(const char *text, size_t length)
{
    mbstate_t state = {0};
    wchar_t code;

    if (*text >= ' ' && *text <= '~')
        return (tool_character){.length = 1, .width = 1, .is_valid = true};
    size_t used = mbrtowc(&code, text, length, &state);

    if (used == 0)
        return (tool_character){.length = 1, .width = -1, .is_valid = true};
    if (used > length || code > LAST_CODE_POINT)
        return (tool_character){.length = 1, .width = -1};
    return (tool_character){.length = used, .width = wcwidth(code), .is_valid = true};
}
