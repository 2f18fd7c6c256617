/* The reader's state, and what its files and the grammar call in one another.
 *
 * One reader goes through the file and steps over the bodies of functions. Once all declarations
 * are known, a reader for each thread reads the bodies. */
#ifndef IR_TEXT_READER_H
#define IR_TEXT_READER_H

#include "base/diag.h"
#include "grammar/lexer.h"
#include "ir/format.h"
#include "ir/module.h"
#include "text/read.h"
#include "text/type_syntax.h"

typedef struct ir_slice {
    const char *start, *end;
} ir_slice;

/* Between two tokens. */
typedef struct ir_cursor {
    const char *end;     /* of the last */
    const char *next;    /* the start of the next */
    const char *newline; /* the first between them, or NULL */
} ir_cursor;

typedef struct ir_read_operand {
    ir_slice name; /* with its `%`, or `undef` */
    const ir_type *written;
    bool tells_dialect;
} ir_read_operand;

typedef struct ir_read_edge {
    ir_slice name;
    ir_edge edge; /* without its target */
} ir_read_edge;

/* What a format has matched. */
typedef struct ir_match {
    IR_VEC(ir_read_operand) operands;
    IR_VEC(ir_read_edge) edges;
    IR_VEC(ir_field) fields;
    IR_VEC(ir_slice) unknown_flags;
    const ir_member *label; /* for the next edge */
    ir_name location, scope;
    IR_VEC(struct ir_match_choice) choices;
} ir_match;

enum { IR_MOST_EXPECTED = 6 };

/* The furthest place that a format reached, and the steps that failed there. */
typedef struct ir_mismatch {
    ir_cursor at;
    const ir_format_step *expected[IR_MOST_EXPECTED];
    size_t count;
} ir_mismatch;

/* A body that was stepped over. */
typedef struct ir_body_reader {
    ir_item *item;
    ir_slice text; /* between the braces */
    bool has_sound_head, is_closed;
} ir_body_reader;

/* A name that is used before it is defined. */
typedef struct ir_primal_use {
    ir_slice name;
    ir_operand *operand; /* or else */
    ir_block *block;
} ir_primal_use;

enum { IR_NAME_CACHE_SIZE = 2048, IR_MEMBER_CACHE_SIZE = 256 };

typedef struct ir_reader {
    ir_module *module;
    const ir_source *source;
    uint32_t base;
    ir_items *items; /* the file's or the library's */
    ir_diags *diags;
    ir_type_reader *types;
    ir_arena arena; /* for what it reads; the module adopts it */

    ir_cursor at;
    ir_cursor before_token; /* where it was before the grammar's last token */
    const char *limit;      /* the end of the file or of the body */
    int first_token;        /* tells the grammar which of the two it reads */
    bool is_in_table, is_within_line;
    bool is_token_reported, has_skipped;

    const char *line;   /* the start of the item, entry, label or instruction */
    uint32_t above;     /* the position of the comments above it */
    uint32_t *trailing; /* where to note the comments that end the line, or NULL */
    ir_match match;

    ir_item *item;
    bool is_item_sound;
    IR_VEC(ir_record) entries;
    IR_VEC(ir_body_reader) bodies;

    ir_func *func;
    ir_block *block;
    IR_VEC(ir_slice) results;
    ir_unknown_attribute **unknown_attributes_end; /* of the block's list */
    ir_value argument;                             /* the attributes of the next */
    ir_map values, blocks;                         /* by name */
    IR_VEC(ir_value *) numbered_values;
    IR_VEC(ir_primal_use) forward_uses;
    bool knows_all_labels;
    int64_t typed_lead; /* operands with types, less those without */

    ir_buffer scratch;
    IR_VEC(ir_name) numerals;
    ir_name names[IR_NAME_CACHE_SIZE];
    const ir_member *members[IR_MEMBER_CACHE_SIZE];
} ir_reader;

static inline size_t ir_slice_length(ir_slice slice)
{
    return (size_t)(slice.end - slice.start);
}

static inline bool ir_slice_is(ir_slice slice, const char *text)
{
    return ir_slice_length(slice) == strlen(text) && memcmp(slice.start, text, strlen(text)) == 0;
}

/* Whether the last token was `word`. At least as much text lies before the cursor. */
static inline bool ir_cursor_follows(ir_cursor at, const char *word)
{
    return strncmp(at.end - strlen(word), word, strlen(word)) == 0;
}

/* Moves to just after a token that ends at `end`. */
static inline void ir_reader_advance(ir_reader *reader, const char *end)
{
    const char *next = end + (*end == ' ');

    if ((unsigned char)*next > ' ' && *next != '/' && *next != '*')
        reader->at = (ir_cursor){end, next, NULL};
    else
        reader->at.end = end, reader->at.next = ir_lex_trivia(next, &reader->at.newline);
}

static inline uint32_t ir_reader_position(const ir_reader *reader, const char *text)
{
    return reader->base + (uint32_t)(text - reader->source->text);
}

/* reader.c: names, types, comments and errors */
ir_reader *ir_reader_new(ir_module *module, uint32_t base, ir_items *items);
void ir_reader_free(ir_reader *reader);
ir_name ir_reader_name(ir_reader *reader, ir_slice text);
ir_slice ir_reader_tidy(ir_reader *reader, ir_slice text); /* one blank for each run of them */
const ir_member *ir_reader_member(ir_reader *reader, ir_slice text);
/* These move past what they read. `diags` is NULL for a trial. */
const ir_type *ir_reader_type(ir_reader *reader, const char *text, ir_diags *diags);
const ir_generics *ir_reader_generics(ir_reader *reader, const char *text, ir_diags *diags);
void ir_reader_begin_line(ir_reader *reader);
void ir_reader_end_line(ir_reader *reader, ir_comments *comments);
const char *ir_reader_inner_comments(ir_reader *reader, ir_arena *arena);
bool ir_slice_has_no_break_space(ir_slice text);
ir_span ir_reader_span(const ir_reader *reader, ir_slice text);
void ir_reader_expected(ir_reader *reader, ir_cursor at, const char *const *names, size_t count);
void ir_reader_skip_rest_of_line(ir_reader *reader, const char *from);

/* tokens.c: what the grammar sees */
void ir_reader_unexpected_token(ir_reader *reader, const char *const *expected, size_t count);
void ir_reader_skip_line(ir_reader *reader);
void ir_reader_skip_item(ir_reader *reader);

/* match.c. On failure it reports, and leaves the cursor where the text stopped fitting. */
typedef enum ir_line_kind { IR_LINE_HEAD, IR_LINE_ENTRY, IR_LINE_INSTRUCTION } ir_line_kind;

bool ir_reader_match(ir_reader *reader, const ir_format_step *format, ir_line_kind kind);
bool ir_reader_match_end(ir_reader *reader); /* adds an instruction's `loc` and `scope` */
void ir_match_clear(ir_match *match);
void ir_match_free(ir_match *match);

/* mismatch.c */
void ir_reader_report_mismatch(ir_reader *reader, const ir_mismatch *furthest);

/* read_items.c */
void ir_reader_declaration(ir_reader *reader);
void ir_reader_head(ir_reader *reader, ir_form form);
void ir_reader_entry(ir_reader *reader, ir_form form);
void ir_reader_keep_entries(ir_reader *reader, ir_arena *arena);
void ir_reader_open_table(ir_reader *reader);
void ir_reader_close_table(ir_reader *reader);
void ir_reader_step_over_body(ir_reader *reader);

/* structures.c: what an item's records mean */
void ir_reader_structure_head(ir_reader *reader);
void ir_reader_structure_entries(ir_reader *reader);

/* read_bodies.c: those that the reader of a file stepped over */
void ir_reader_bodies(ir_reader *file, const ir_read_options *options);

/* read_body.c */
bool ir_reader_body(ir_reader *reader, const ir_body_reader *body, ir_arena *arena);
ir_block *ir_reader_block_named(ir_reader *reader, ir_slice text);
void ir_reader_label(ir_reader *reader, ir_slice name);
void ir_reader_argument_attribute(ir_reader *reader, ir_slice attribute);
void ir_reader_argument(ir_reader *reader, ir_slice name, const ir_type *type);
void ir_reader_end_label(ir_reader *reader);
void ir_reader_instruction(ir_reader *reader, const char *start); /* of the opcode, just read */

/* read_unknown.c: fills in `match` for an instruction that has no row */
void ir_reader_warn_of_flag(ir_reader *reader, ir_slice flag);
void ir_reader_warn_of_opcode(ir_reader *reader, ir_slice opcode);
/* Whether what follows the opcode is a form that its row lacks. It is then read as unknown. */
bool ir_reader_is_at_later_form(ir_reader *reader, ir_op op);
bool ir_reader_match_unknown(ir_reader *reader, ir_slice opcode);

/* type_values.c */
void ir_type_values(ir_func *func);

#endif
