/* The operators of a mangled name, as rules that both the reader and the remangler follow.
 *
 * A name is a postfix expression. An operator takes its operands off a stack, reads what trails
 * it in the text, and leaves one node on the stack. */
#ifndef IR_MANGLE_GRAMMAR_H
#define IR_MANGLE_GRAMMAR_H

#include "libir/demangle.h"
#include "mangle/node.h"

typedef struct ir_remangler ir_remangler;

/* Each field of a rule gives one child. They are named after the nonterminals of Mangling.rst. */
typedef enum {
    /* Operands, which come before the operator. */
    FIELD_ANY,
    FIELD_TYPE,
    FIELD_BARE_TYPE, /* without its Type node */
    FIELD_NOMINAL,
    FIELD_TYPE_LIST,
    FIELD_IDENTIFIER,
    FIELD_DECL_NAME,
    FIELD_MODULE,
    FIELD_CONTEXT,
    FIELD_MACRO_CONTEXT,
    FIELD_ENTITY,
    FIELD_PROTOCOL,
    FIELD_PROTOCOL_LIST,
    FIELD_ASSOCIATED_NAME,
    FIELD_ASSOCIATED_PATH,
    FIELD_REQUIREMENTS,
    FIELD_SIGNATURE,
    FIELD_CONFORMANCE,
    FIELD_ANY_CONFORMANCE,
    FIELD_CONFORMANCE_LIST,
    FIELD_CONFORMANCE_REFERENCE,
    FIELD_DEPENDENT_CONFORMANCE,
    FIELD_ASSOCIATED_CONFORMANCE,
    FIELD_OPTIONAL_SIGNATURE,
    FIELD_OPTIONAL_FILE,
    /* What trails the operator. */
    FIELD_NUMBER,
    FIELD_INDEX,
    FIELD_PACK_LEVEL,
    FIELD_CONFORMANCE_INDEX,
    FIELD_REPRESENTATION,
    FIELD_DIRECTNESS,
    FIELD_VALUE_WITNESS
} ir_grammar_field;

typedef enum {
    YIELDS_NODE,
    YIELDS_TYPE,       /* the node is wrapped in a Type */
    YIELDS_SHARED_TYPE /* and later substitutions can refer to it */
} ir_grammar_yield;

enum { RULE_FIELD_LIMIT = 4 };

/* A rule is regular, and has fields, or has functions of its own that read and write it. */
typedef struct ir_grammar_rule ir_grammar_rule;
struct ir_grammar_rule {
    char spelling[4];                 /* "" if the kind has no operator of its own */
    char order[RULE_FIELD_LIMIT + 1]; /* the field of each child; "" if they are in order */
    uint8_t fields[RULE_FIELD_LIMIT]; /* in the order of the text */
    uint8_t field_count;
    uint8_t yield;
    uint16_t kind; /* NODE_KIND_COUNT if the function decides */
    ir_node *(*read)(ir_demangler *d, const ir_grammar_rule *rule);
    void (*write)(ir_remangler *m, const ir_grammar_rule *rule, ir_node *node);
};

extern const ir_grammar_rule ir_grammar_rules[];
extern const size_t ir_grammar_rule_count;

static inline bool field_trails(unsigned field)
{
    return field >= FIELD_NUMBER;
}

static inline bool field_is_optional(unsigned field)
{
    return field == FIELD_OPTIONAL_SIGNATURE || field == FIELD_OPTIONAL_FILE;
}

static inline size_t rule_field_of_child(const ir_grammar_rule *rule, size_t child)
{
    return rule->order[0] != '\0' ? (size_t)(rule->order[child] - '0') : child;
}

/* The rules by spelling and by kind. `next` is a trie: from state 0, each character leads to
 * another state, to GRAMMAR_STATE_LIMIT + the number of a rule, or to 0 for no operator. */
enum { GRAMMAR_STATE_LIMIT = 20, GRAMMAR_ALPHABET = 128 };

typedef struct {
    uint16_t next[GRAMMAR_STATE_LIMIT][GRAMMAR_ALPHABET];
    uint16_t of_kind[NODE_KIND_COUNT + 1]; /* 1 + the number of the kind's first rule, or 0 */
} ir_grammar_index;

/* `index` must be zeroed. */
void ir_grammar_build_index(ir_grammar_index *index);

/* The kind must have a rule. */
static inline const ir_grammar_rule *rule_of_kind(const ir_grammar_index *index, ir_node_kind kind)
{
    return &ir_grammar_rules[index->of_kind[kind] - 1];
}

#endif
