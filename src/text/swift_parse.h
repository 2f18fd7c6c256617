/* What the lexers and grammars of types and of Swift declarations share. */
#ifndef IR_TEXT_SWIFT_PARSE_H
#define IR_TEXT_SWIFT_PARSE_H

#include "ir/types/type_store.h"
#include "text/type_syntax.h"

/* A position in a text, as both lexers keep it. */
typedef struct ir_swift_cursor {
    ir_types *types;
    const ir_source *source;
    ir_diags *diags;
    const char *at;           /* the end of the last token */
    const char *token;        /* its start */
    const char *previous_end; /* the end of the token before it */
    bool is_in_declaration;   /* where a fault is a warning, and costs only the declaration */
} ir_swift_cursor;

/* Reports at the last token that one of `expected` should have stood there. */
void ir_swift_report(const ir_swift_cursor *cursor, const char *const *expected, size_t count);
void ir_swift_report_nesting(const ir_swift_cursor *cursor);

/* Skipping text that is kept but not understood. None of these passes the end of the text. */
const char *ir_swift_skip_blanks(const char *at);  /* and comments and line endings */
const char *ir_swift_skip_group(const char *open); /* NULL if it is not closed */
/* To the end of a declaration, or with `stops_at_comma` of an expression. */
const char *ir_swift_skip_rest(const char *at, bool stops_at_comma);

typedef enum ir_type_goal {
    IR_GOAL_TYPE,
    IR_GOAL_GENERICS,
    IR_GOAL_REQUIREMENTS, /* what follows `where` */
    IR_GOAL_STARTED,
} ir_type_goal;

/* What may stand before a type. With neither a modifier nor generics it is the `*` of an address.
 */
typedef struct ir_type_prefix {
    ir_name modifier;
    const ir_generics *generics;
    bool is_pattern;
} ir_type_prefix;

typedef struct ir_type_effects {
    ir_name words;
    const ir_type *thrown;
} ir_type_effects;

typedef struct ir_type_parser {
    ir_swift_cursor cursor;
    ir_type_goal goal;
    bool follows_dot, expects_type, is_too_deep;
    /* The lists that are open, innermost last. */
    ir_type_vec elements;
    IR_VEC(ir_name) labels;
    IR_VEC(ir_clause) clauses;
    IR_VEC(ir_type_prefix) prefixes;
    ir_buffer words;
    ir_type function; /* the draft */
    const ir_type *type;
    const ir_generics *generics;
} ir_type_parser;

/* Parses the goal at the cursor and leaves the cursor after it. */
bool ir_type_parser_run(ir_type_parser *parser, ir_type_goal goal);
void ir_type_parser_free(ir_type_parser *parser);

/* The grammar's actions. A list is the index of its first item, and making a type of it ends it. */
uint32_t ir_syntax_push(ir_type_parser *parser, ir_name label, const ir_type *type);
const ir_type *ir_syntax_make(ir_type_parser *parser, ir_type shape);
const ir_type *ir_syntax_list(ir_type_parser *parser, ir_type shape, uint32_t list);
const ir_type *ir_syntax_member(ir_type_parser *parser, const ir_type *base, ir_name name,
                                uint32_t arguments);
const ir_type *ir_syntax_sugar(ir_type_parser *parser, ir_type_form form, const ir_type *first,
                               const ir_type *second);
const ir_type *ir_syntax_modify(ir_type_parser *parser, ir_name modifier, const ir_type *type);
/* Drafts a function. Making it is slow, so that waits until its prefixes are applied. */
void ir_syntax_arrow(ir_type_parser *parser, const ir_type *parameters, ir_type_effects effects,
                     const ir_type *result, const ir_type *substitutions);
/* These apply a list of prefixes. They give NULL if a generic signature is out of place. */
const ir_type *ir_syntax_function(ir_type_parser *parser, uint32_t prefixes);
const ir_type *ir_syntax_prefixed(ir_type_parser *parser, uint32_t prefixes, const ir_type *type);
uint32_t ir_syntax_clause(ir_type_parser *parser, ir_clause_kind kind, const ir_type *subject,
                          const ir_type *constraint);
/* Makes the clauses from `group` on the next pair of angle brackets. */
void ir_syntax_deepen(ir_type_parser *parser, uint32_t group);
const ir_generics *ir_syntax_generics(ir_type_parser *parser, uint32_t list);
ir_name ir_syntax_join(ir_type_parser *parser, ir_name first, ir_name second);
/* After `$`, a function type is SIL's even if it has no word that says so. */
const ir_type *ir_syntax_as_sil(ir_types *types, const ir_type *type);

#endif
