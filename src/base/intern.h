/* Interned strings: one copy of each, so that comparing them is comparing pointers. */
#ifndef IR_BASE_INTERN_H
#define IR_BASE_INTERN_H

#include <string.h>

#include "base/memory.h"

/* NUL-terminated. Two names from one ir_names are equal exactly if the pointers are. */
typedef const char *ir_name;

/* Owns its names. Several threads may intern at once. */
typedef struct ir_names ir_names;

ir_names *ir_names_new(void);
void ir_names_free(ir_names *names);

ir_name ir_intern(ir_names *names, const char *text, size_t length);
ir_name ir_intern_string(ir_names *names, const char *text);

/* The length is stored just before the text. */
static inline size_t ir_name_length(ir_name name)
{
    uint32_t length;

    memcpy(&length, name - sizeof(length), sizeof(length));
    return length;
}

#endif
