/* The short codes of the grammar and the words that they stand for. Reading, printing and
 * remangling all use these tables. */
#ifndef IR_MANGLE_VOCABULARY_H
#define IR_MANGLE_VOCABULARY_H

#include "mangle/node.h"

/* A table of terms ends with a NULL word. No code in a table is the start of a later one. */
typedef struct {
    char code[3];
    const char *word;
    unsigned value; /* a node kind, unless the table says otherwise */
} ir_term;

// clang-format off
#define END_OF_TERMS {"", NULL, 0}
// clang-format on

extern const ir_term ir_terms_standard_type[];
extern const ir_term ir_terms_standard_module[];
extern const ir_term ir_terms_builtin_type[];
extern const ir_term ir_terms_accessor[];
extern const ir_term ir_terms_metatype_representation[];
extern const ir_term ir_terms_value_witness[];     /* value: its number in the tree */
extern const ir_term ir_terms_layout[];            /* value: how many numbers follow */
extern const ir_term ir_terms_differentiability[]; /* value: the letter */
extern const ir_term ir_terms_witness_kind[];      /* value: the letter */
extern const ir_term ir_terms_derivative_kind[];   /* value: the letter */
extern const ir_term ir_terms_directness[];        /* value: its number in the tree */

/* SIL function types */
extern const ir_term ir_terms_callee[];
extern const ir_term ir_terms_representation[];
extern const ir_term ir_terms_coroutine[];
extern const ir_term ir_terms_function_attribute[];
extern const ir_term ir_terms_parameter_convention[];
extern const ir_term ir_terms_result_convention[];
extern const ir_term ir_terms_parameter_flag[];

/* Function signature specialisations. The values are those of the tree. */
enum {
    ARGUMENT_FUNCTION = 0,
    ARGUMENT_GLOBAL = 1,
    ARGUMENT_INTEGER = 2,
    ARGUMENT_FLOAT = 3,
    ARGUMENT_STRING = 4,
    ARGUMENT_CLOSURE = 5,
    ARGUMENT_BOX_TO_VALUE = 6,
    ARGUMENT_BOX_TO_STACK = 7,
    ARGUMENT_INOUT_TO_OUT = 8,
    ARGUMENT_KEY_PATH = 9,
    ARGUMENT_STRUCT = 10,
    ARGUMENT_SAME_AS = 11,
    ARGUMENT_DEAD = 64,
    ARGUMENT_TO_GUARANTEED = 128,
    ARGUMENT_EXPLODED = 256,
    ARGUMENT_TO_OWNED = 512,
    ARGUMENT_TO_GENERIC = 1024,
    ARGUMENT_FIRST_FLAG = ARGUMENT_DEAD
};

extern const ir_term ir_terms_argument_change[];
extern const ir_term ir_terms_argument_constant[];
extern const ir_term ir_terms_argument_flag[]; /* in order; all but the first in capitals */
extern const ir_term ir_terms_string_encoding[];

/* Where the old scheme differs */
extern const ir_term ir_terms_old_standard_type[];
extern const ir_term ir_terms_old_callee[];
extern const ir_term ir_terms_old_parameter_convention[];
extern const ir_term ir_terms_old_result_convention[];
extern const ir_term ir_terms_old_representation[];

/* Each returns NULL if the table has no such term. `text` is terminated and may go on. */
const ir_term *ir_term_at(const ir_term *table, const char *text);
const ir_term *ir_term_of_word(const ir_term *table, const char *word, size_t length);
const ir_term *ir_term_of_value(const ir_term *table, uint64_t value);

static inline const ir_term *term_of_text(const ir_term *table, const ir_node *node)
{
    return ir_term_of_word(table, node->text, node->length);
}

/* The operator character that a letter stands for, and the reverse; 0 if there is none. */
char ir_operator_character(char letter);
char ir_operator_letter(char character);

/* Mangled names are ASCII whatever the locale. */
static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool is_lower(char c)
{
    return c >= 'a' && c <= 'z';
}

static inline bool is_upper(char c)
{
    return c >= 'A' && c <= 'Z';
}

static inline bool is_symbol_character(char c)
{
    return is_lower(c) || is_upper(c) || is_digit(c) || c == '_' || c == '$';
}

/* A letter can refer to one of the first words or substitutions of a name, with a count. */
enum { LETTER_COUNT = 26, WORD_LIMIT = LETTER_COUNT, REPEAT_LIMIT = 2048 };

typedef struct {
    const char *text;
    size_t length;
} ir_word;

/* Takes the next word of two or more characters off the front of `rest`. */
bool ir_word_next(ir_word *rest, ir_word *word);

#endif
