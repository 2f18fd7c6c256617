/* An item as a list of lines, each split into its shape and the entities that it names.
 *
 * An entity is what has a name that means nothing: a value, a block, or the UUID of an opened type.
 * A shape is a line's text without those names, and without comments, locations and operand types.
 */
#ifndef IR_COMPARE_OUTLINE_H
#define IR_COMPARE_OUTLINE_H

#include "text/print.h"

typedef struct ir_entity {
    ir_name name; /* under which it prints; a UUID prints as it was written */
    uint32_t line;
    uint32_t place; /* among the definitions of that line */
} ir_entity;

typedef struct ir_entity_range {
    uint32_t first, count; /* in the outline's `mentions` */
} ir_entity_range;

/* An instruction, a label, or else a line outside the code, which has `text`. */
typedef struct ir_outline_line {
    ir_name shape;
    uint64_t kind; /* lines of one kind may be versions of each other */
    const ir_inst *inst;
    const ir_block *block; /* of an instruction too */
    ir_name text;
    uint32_t position; /* in the module; for a declaration, that of its beginning */
    uint32_t lines_below;
    ir_entity_range definitions, uses;
} ir_outline_line;

typedef struct ir_outline {
    const ir_module *module;
    IR_VEC(ir_outline_line) lines;
    IR_VEC(ir_entity) entities; /* values by id, then blocks by id, then UUIDs */
    IR_VEC(uint32_t) mentions;
    ir_names *names;

    /* The rest is private. */
    ir_func func; /* a copy that passes for unedited, so that the printer keeps any names */
    ir_printer *printer;
    ir_map uuids;
    ir_buffer text, shape;
} ir_outline;

/* Without an `item` the outline has no lines. Shapes and names go into `names`, so those of
 * outlines that share it are equal exactly if the pointers are. The outline must not be moved. */
void ir_outline_init(ir_outline *outline, const ir_module *module, const ir_item *item,
                     ir_names *names);
void ir_outline_release(ir_outline *outline);

/* Prints the line as it was written, but with the names that the entities now have. */
void ir_outline_print(const ir_outline *outline, ir_buffer *out, const ir_outline_line *line);

/* The type written beside an operand, without UUIDs; NULL if there is none. */
ir_name ir_outline_operand_type(ir_outline *outline, const ir_operand *operand);

/* The line's number in its file, or 0. */
uint32_t ir_outline_line_number(const ir_outline *outline, const ir_outline_line *line);

static inline uint32_t ir_outline_mention(const ir_outline *outline, ir_entity_range range,
                                          uint32_t index)
{
    return outline->mentions.items[range.first + index];
}

/* Prints an item without what never counts as a difference, so equal texts mean equal items. */
void ir_item_print_plainly(ir_buffer *out, const ir_module *module, const ir_item *item);

/* The function of an item, or the initialiser of a global; else NULL. */
const ir_func *ir_item_code(const ir_item *item);

#endif
