/* The top-level items of a file, in the order in which they print. */
#ifndef IR_IR_ITEM_H
#define IR_IR_ITEM_H

#include "ir/function.h"

/* The lines that forms.def describes. */
typedef enum ir_form {
#define IR_FORM(form, ...) IR_FORM_##form,
#include "ir/forms.def"
#undef IR_FORM
    IR_FORM_COUNT
} ir_form;

/* The head of an item, or an entry between its braces. The form's format names the fields. */
typedef struct ir_record {
    ir_form form;
    uint32_t position;
    uint32_t field_count;
    ir_comments comments;
    const ir_field *fields;
    const char *inner_comments; /* from within a record of several lines, or NULL */
} ir_record;

/* `head.form` tells which kind it is. A function and a differentiability witness print from their
 * structures, which may be edited; a Swift declaration prints as its text; the rest from records.
 */
typedef struct ir_item {
    ir_record head;
    const ir_record *entries;
    uint32_t entry_count;
    bool has_braces;
    ir_comments closing; /* around the `}` */
    const char *printed; /* NULL, or all of its text, kept instead of its body; see text/read.h */
    size_t printed_length;
    union {
        ir_func *func; /* of a function, or the initialiser of a global; the latter may be NULL */
        struct ir_derivative_witness *witness;
        ir_span text; /* of a Swift declaration or an import */
    };
} ir_item;

typedef struct ir_form_row {
    const char *keyword; /* "" if the line has none */
    const char *format;
} ir_form_row;

const ir_form_row *ir_form_describe(ir_form form);

/* A record has the parts of an instruction without operands or successors. */
ir_inst ir_record_as_parts(const ir_record *record);

#endif
