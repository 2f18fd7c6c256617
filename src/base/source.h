/* The text of an input, and places in it. */
#ifndef IR_BASE_SOURCE_H
#define IR_BASE_SOURCE_H

#include "base/memory.h"

struct ir_diags;

/* This many NUL bytes follow the text, so a lexer may look ahead without checking for the end. */
enum { IR_SOURCE_PADDING = 64 };

#define IR_SOURCE_MAX_LENGTH ((size_t)INT32_MAX)

/* Made only by the functions below. A leading byte order mark is not part of the text. */
typedef struct ir_source {
    const char *name;
    const char *text;
    size_t length;
} ir_source;

/* A range of bytes. `source` is NULL for something that has no place in any text. */
typedef struct ir_span {
    const ir_source *source;
    uint32_t offset, length;
} ir_span;

#define IR_NO_SPAN ((ir_span){0})

/* Reads `path`; "-" is standard input, named "<stdin>". Reports to `diags` and returns NULL if
 * the file cannot be read or is too long. */
ir_source *ir_source_open(const char *path, struct ir_diags *diags);

/* Copies `text`. Reports to `diags` and returns NULL if it is too long. */
ir_source *ir_source_copy(const char *name, const char *text, size_t length,
                          struct ir_diags *diags);

/* Uses `text` in place. It outlives the source, is within the limit, and already has its padding.
 */
ir_source *ir_source_borrow(const char *name, const char *text, size_t length);

void ir_source_free(ir_source *source);

/* Says that a pass over the text has gone from offset `from` to `to`. Now and then this lets go of
 * the pages of a mapped file that lie behind, which come back when they are touched. Any thread
 * may call it. */
void ir_source_pass(const ir_source *source, size_t from, size_t to);

typedef struct ir_line {
    uint32_t number;         /* from 1 */
    uint32_t offset, length; /* without the line ending */
} ir_line;

/* The line that holds `offset`. The first call indexes the text, and later ones take logarithmic
 * time. Several threads may call it at once. */
ir_line ir_source_line(const ir_source *source, uint32_t offset);

#endif
