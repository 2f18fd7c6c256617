/* Which lines and entities of one version of an item are which of the other. */
#ifndef IR_COMPARE_CORRESPOND_H
#define IR_COMPARE_CORRESPOND_H

#include "compare/align.h"
#include "compare/outline.h"

/* For each old line, the new line that says the same, or IR_UNPAIRED; the caller frees it. Every
 * line on both sides has a partner exactly if the outlines differ in no more than a consistent
 * renaming.
 *
 * This also renames the old entities: each takes the name of its counterpart, or else its own with
 * a prime. So the lines of both sides can be read as one text. */
uint32_t *ir_outlines_correspond(ir_outline *before, ir_outline *after);

#endif
