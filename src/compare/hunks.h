/* The differences between two versions of one item, as the hunks of a unified diff. */
#ifndef IR_COMPARE_HUNKS_H
#define IR_COMPARE_HUNKS_H

#include "ir/module.h"

typedef struct ir_hunk {
    uint32_t old_line, new_line;   /* where it begins in each file; 0 if the item is not there */
    uint32_t old_count, new_count; /* of its lines, which leave out comments and blank lines */
    const char *block;             /* the one in which its first change lies, or NULL */
    const char *text;              /* lines that begin with ' ', '-' or '+' and end in a newline */
} ir_hunk;

typedef struct ir_hunks {
    const ir_hunk *items;
    uint32_t count;
} ir_hunks;

typedef struct ir_version {
    const ir_module *module;
    const ir_item *item; /* NULL if the module lacks it */
} ir_version;

/* There are none if the versions do not differ. `context` is the number of unchanged lines around
 * each change. The result lives in `arena`. Several threads may call this on the same modules. */
ir_hunks ir_hunks_between(ir_version before, ir_version after, uint32_t context, ir_arena *arena);

#endif
