/* Formats: how the text of an instruction or of a top-level line is made of its parts.
 *
 *   text              stands for itself; blanks matter only in printing, and `\` quotes a character
 *   {name:kind}       a part; the name may be left out
 *   {name:kind a b}   a `word`, `flag` or `flags` that is, or begins with, one of these
 *   {?a|b}            at most one of the alternatives
 *   {!a|b}            exactly one of them
 *   {*a|b}            any number of them
 *   {,a}  {+a}        any number, or at least one, with commas between them
 *
 * A format compiles to steps for a backtracking matcher. The reader matches them against text, and
 * ir_walk_inst() against the operands, successors and fields that the reader or a builder made,
 * so what was read needs no record of the choices that led to it. */
#ifndef IR_IR_FORMAT_H
#define IR_IR_FORMAT_H

#include "base/vec.h"
#include "ir/item.h"

/*     step          in formats      field         what a message says was expected */
#define IR_PART_KINDS(X)                                                                       \
    X(OPERAND, "operand", WORD, "a value")   /* with its type, in the dialect that has them */ \
    X(TYPED, "typed", WORD, "a value")       /* with its type in both dialects */              \
    X(VALUE, "value", WORD, "a value")       /* never with its type */                         \
    X(ARGUMENT, "argument", WORD, "a value") /* an operand passed along the last edge */       \
    X(BLOCK, "block", WORD, "a block's name")                                                  \
    X(LABEL, "label", WORD, "a case such as '#Optional.some!enumelt'") /* of the next edge */  \
    X(FLAG, "flag", FLAG, "an attribute in brackets")                                          \
    X(ANY_FLAG, "flags", FLAG, "an attribute in brackets") /* any number; unknown ones too */  \
    X(EFFECTS, "effects", FLAG, "effects in brackets")                                         \
    X(TYPE, "type", TYPE, "a type that begins with '$'")                                       \
    X(SWIFT_TYPE, "swift_type", SWIFT_TYPE, "a type")                                          \
    X(SUBSTITUTION, "substitution", SUBSTITUTION, "a type")                                    \
    X(GENERICS, "generics", GENERICS, "a generic signature")                                   \
    X(MEMBER, "member", MEMBER, "a member such as '#Type.name'")                               \
    X(SYMBOL, "symbol", SYMBOL, "a name that begins with '@'")                                 \
    X(NUMBER, "number", NUMBER, "a number")                                                    \
    X(MARK, "mark", NUMBER, "")                /* no text: counts operands and edges */        \
    X(PARENTHESIS, "parenthesis", WORD, "'('") /* a `(` that no other part implies */          \
    X(STRING, "string", STRING, "a string")                                                    \
    X(WORD, "word", WORD, "a name")                                                            \
    X(RAW_NAME, "raw_name", WORD, "a name") /* up to a colon, blanks and all */                \
    X(BRACES, "braces", BRACES, "a block in braces")                                           \
    X(OWNERSHIP, "ownership", WORD, "an ownership such as '@owned'")                           \
    X(COUNT, "count", WORD, "a profile count")                                                 \
    X(EXPRESSION, "expression", WORD, "a debug expression")                                    \
    X(TEXT, "text", WORD, "more on this line") /* the rest of the line */                      \
    X(PLACE, "place", LOCATION, "a location such as \"a.swift\":1:2")                          \
    X(LOCATION, "location", LOCATION, "'loc'") /* `, loc` and a place, if they are there */    \
    X(SCOPE, "scope", SCOPE, "'scope'")        /* `, scope` and a number, if they are there */

typedef enum ir_format_step_kind {
#define X(kind, ...) IR_FORMAT_##kind,
    IR_PART_KINDS(X)
#undef X
        IR_FORMAT_LITERAL,
    IR_FORMAT_TRY,       /* go on, but should that fail, resume at `target` */
    IR_FORMAT_JUMP,      /* to `target` */
    IR_FORMAT_TEXT_ONLY, /* in an optional group without parts, which is read but never printed */
    IR_FORMAT_END,
} ir_format_step_kind;

typedef struct ir_format_step {
    uint8_t kind;
    uint8_t field_kind;
    uint16_t target; /* an index into the format's steps */
    uint16_t length;
    /* Of a TRY, so that most attempts need not be made: */
    char opener;      /* the character with which its text must begin, or else NUL */
    bool needs_field; /* whether its first part is a field, which must be of `field_kind` */
    const char *text; /* a literal, or the words that a part allows; not NUL-terminated */
    const char *name; /* of a part, or else of its kind */
} ir_format_step;

/* Every format, compiled. A module has one of these. */
typedef struct ir_formats ir_formats;

ir_formats *ir_formats_new(void);
void ir_formats_free(ir_formats *formats);
const ir_format_step *ir_formats_of_op(const ir_formats *formats, ir_op op);
const ir_format_step *ir_formats_of_form(const ir_formats *formats, ir_form form);

/* IR_OP_UNKNOWN if no row has this spelling. */
ir_op ir_formats_find_op(const ir_formats *formats, const char *spelling, size_t length);

/* Whether the word that begins `text` is among those that `step` allows. */
bool ir_format_step_allows(const ir_format_step *step, const char *text);

static inline bool ir_format_step_is_operand(const ir_format_step *step)
{
    return step->kind <= IR_FORMAT_ARGUMENT;
}

static inline bool ir_format_step_is_field(const ir_format_step *step)
{
    return step->kind >= IR_FORMAT_FLAG && step->kind < IR_FORMAT_LITERAL;
}

/* A literal or a part. `index` counts operands, edges (for a block or a label) or fields. */
typedef struct ir_format_piece {
    const ir_format_step *step;
    uint32_t index;
} ir_format_piece;

/* Zero-initialised is ready, and may serve for one walk after another. */
typedef struct ir_walk {
    IR_VEC(ir_format_piece) pieces;
    IR_VEC(struct ir_walk_choice) choices;
} ir_walk;

/* These leave the pieces of the text in `walk`, in order, and so give each part its name. They
 * fail if the parts do not fit the format, as those of an unknown instruction never do. */
bool ir_walk_inst(ir_walk *walk, const ir_module *module, const ir_inst *inst);
bool ir_walk_record(ir_walk *walk, const ir_module *module, const ir_record *record);
void ir_walk_free(ir_walk *walk);

#endif
