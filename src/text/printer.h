/* The printer's state, and what its files call in one another. */
#ifndef IR_TEXT_PRINTER_H
#define IR_TEXT_PRINTER_H

#include "ir/format.h"
#include "text/print.h"

/* The place of a value or a block in its function, and whether it prints by that or by name. */
typedef struct ir_printed_name {
    uint32_t number;
    enum { IR_NAME_MISSING, IR_NAME_OWN, IR_NAME_NUMBER } kind;
} ir_printed_name;

enum { IR_PRINTED_TYPES = 256 };

typedef struct ir_printed_type {
    const ir_type *type;
    ir_buffer text;
} ir_printed_type;

struct ir_printer {
    const ir_module *module;
    ir_print_options options;
    ir_walk walk;
    IR_VEC(ir_field) fields;

    const ir_func *func;
    bool is_initializer;
    bool renames;           /* so the two lists below apply */
    bool has_stale_numbers; /* in swiftc's comments on users and predecessors */
    IR_VEC(ir_printed_name) values, blocks;
    ir_map taken_names;
    ir_printed_type types[IR_PRINTED_TYPES];
};

/* print_names.c */
void ir_printer_init(ir_printer *printer, const ir_module *module, const ir_print_options *options);
void ir_printer_release(ir_printer *printer);
void ir_printer_enter(ir_printer *printer, const ir_func *func, bool is_initializer);

/* print.c */
void ir_printer_item(ir_printer *printer, ir_buffer *out, const ir_item *item);

/* print_lines.c */
void ir_printer_record(ir_printer *printer, ir_buffer *out, const ir_record *record);

/* print_comments.c. `indent` is for the comments that are indented at all. */
typedef enum ir_gap { IR_GAP_BLANK, IR_GAP_TAB, IR_GAP_COLUMN } ir_gap;

void ir_printer_above(const ir_printer *printer, ir_buffer *out, ir_comments comments,
                      const char *inner_comments, const char *indent);
/* Ends the line that began at `line_start` in `out`. */
void ir_printer_end_line(const ir_printer *printer, ir_buffer *out, size_t line_start,
                         ir_comments comments, ir_gap gap);
void ir_printer_declaration(const ir_printer *printer, ir_buffer *out, ir_span text);

static inline bool ir_item_has_code(const ir_item *item)
{
    return (item->head.form == IR_FORM_FUNCTION || item->head.form == IR_FORM_GLOBAL) &&
           item->func != NULL;
}

static inline void ir_buffer_add_name(ir_buffer *out, ir_name name)
{
    ir_buffer_add_short(out, name, ir_name_length(name));
}

#endif
