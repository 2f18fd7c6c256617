/* Printing a module, or a part of it, as SIL text.
 *
 * What was read prints with its own names, comments and operand types. What was built or copied
 * prints in the file's dialect, with fresh names where it has none or they clash. */
#ifndef IR_TEXT_PRINT_H
#define IR_TEXT_PRINT_H

#include "ir/module.h"

typedef enum ir_dialect {
    IR_DIALECT_AS_WRITTEN,
    IR_DIALECT_TYPED,   /* `return %0 : $Int`, as up to Swift 6.0, wherever the type is known */
    IR_DIALECT_UNTYPED, /* `return %0`, as from Swift 6.1, wherever the type can be inferred */
} ir_dialect;

/* Zero-initialised prints a file as it was written. */
typedef struct ir_print_options {
    bool renumber; /* values and blocks, as swiftc does */
    bool strip_comments;
    bool strip_locations; /* `loc`, `scope` and sil_scope */
    ir_dialect dialect;
    unsigned thread_count; /* 0: one for each processor. The text does not depend on it. */
} ir_print_options;

/* Takes the next piece of the text. */
typedef void ir_print_sink(void *context, const char *text, size_t length);

/* `options` may be NULL in all of these. */
void ir_print_module(ir_buffer *out, const ir_module *module, const ir_print_options *options);
/* The same, a piece at a time and in order, so that the text is never in memory as a whole. */
void ir_print_module_to(ir_print_sink *sink, void *context, const ir_module *module,
                        const ir_print_options *options);
/* With the comments and blank lines above it. */
void ir_print_item(ir_buffer *out, const ir_module *module, const ir_item *item,
                   const ir_print_options *options);
/* The function need not be in the file. Its effects belong to its item, and are left out. */
void ir_print_function(ir_buffer *out, const ir_func *func, const ir_print_options *options);

/* Prints the lines of one function singly, with the names that they have in the whole. */
typedef struct ir_printer ir_printer;

ir_printer *ir_printer_new(const ir_func *func, const ir_print_options *options);
void ir_printer_free(ir_printer *printer);
/* These add no indentation, comments or line ending. */
void ir_printer_inst(ir_printer *printer, ir_buffer *out, const ir_inst *inst);
void ir_printer_label(ir_printer *printer, ir_buffer *out,
                      const ir_block *block); /* bb1(%2 : $T): */
void ir_printer_value(ir_printer *printer, ir_buffer *out, const ir_value *value); /* %2 */
void ir_printer_block(ir_printer *printer, ir_buffer *out, const ir_block *block); /* bb1 */

/* One field with its sigil, brackets or quotes. */
void ir_print_field(ir_buffer *out, const ir_field *field);

#endif
