/* The tree that a symbol stands for. Substitutions share subtrees, so it is really a DAG. */
#ifndef IR_MANGLE_NODE_H
#define IR_MANGLE_NODE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef enum {
#define KIND(name, traits, wording) NODE_##name,
#define KIND2(name, traits, wording, simplified) NODE_##name,
#include "mangle/kinds.def"
    NODE_KIND_COUNT
} ir_node_kind;

/* What the grammar and the printer need to know about a kind. kinds.def leaves out "TRAIT_". */
enum {
    TRAIT_NAME = 1 << 0,              /* can name a declaration */
    TRAIT_CONTEXT = 1 << 1,           /* can enclose a declaration */
    TRAIT_DECLARATION = 1 << 2,       /* child 0 is its context */
    TRAIT_NAMED = 1 << 3,             /* child 1 is its name */
    TRAIT_TYPED = 1 << 4,             /* is printed with its type after a colon */
    TRAIT_CALLABLE = 1 << 5,          /* is printed with its parameters */
    TRAIT_PHRASE = 1 << 6,            /* is worded "... in CONTEXT", not as part of a path */
    TRAIT_INITIALIZES = 1 << 7,       /* computes a value for its context: "... of CONTEXT" */
    TRAIT_ACCESSOR = 1 << 8,          /* child 0 is a variable or a subscript */
    TRAIT_NOMINAL = 1 << 9,           /* a type with a name */
    TRAIT_BOUND = 1 << 10,            /* child 0 with the generic arguments in child 1 */
    TRAIT_SHARES_ARGUMENTS = 1 << 11, /* has no generic argument list apart from its context's */
    TRAIT_MACRO_SITE = 1 << 12,       /* can enclose a macro expansion */
    TRAIT_SIMPLE = 1 << 13,           /* needs no parentheses before `?` or `.Type` */
    TRAIT_EXISTENTIAL = 1 << 14,      /* its metatype is `.Protocol` */
    TRAIT_FUNCTION_TYPE = 1 << 15,    /* its last children are the arguments and the result */
    TRAIT_THROWS = 1 << 16,           /* one of the ways a function type throws */
    TRAIT_ISOLATION = 1 << 17,        /* one of the ways a function type is isolated */
    TRAIT_SIL_VALUE = 1 << 18,        /* a convention first and a type last */
    TRAIT_REQUIREMENT = 1 << 19,      /* part of a generic signature; child 0 is its subject */
    TRAIT_CONFORMANCE = 1 << 20,      /* any-protocol-conformance */
    TRAIT_DEPENDENT = 1 << 21,        /* dependent-protocol-conformance */
    TRAIT_ATTRIBUTE = 1 << 22,        /* modifies the whole symbol before it */
    TRAIT_SPECIALIZATION = 1 << 23,   /* an attribute that the optimiser adds */
    TRAIT_AUTODIFF = 1 << 24,         /* see ir_node_autodiff */
    TRAIT_FORWARDS = 1 << 25,         /* code that only passes a call on */
    TRAIT_THUNK = 1 << 26,            /* --classify marks it T */
    TRAIT_C_CALL = 1 << 27            /* --classify marks it C */
};

/* The wordings follow the name in one string, since each pointer would cost every program that
 * links the demangler a relocation. */
typedef struct {
    const char *name;
    uint32_t traits;
    uint8_t wording_offset[2]; /* full, simplified */
} ir_node_description;

extern const ir_node_description ir_node_descriptions[NODE_KIND_COUNT];

typedef enum { HOLDS_CHILDREN, HOLDS_TEXT, HOLDS_NUMBER, HOLDS_OWNER } ir_node_payload;

/* `depth` and `weight` are checked as a node is made, so any walk over a tree is bounded. */
typedef struct ir_node ir_node;
struct ir_node {
    uint16_t kind;
    uint16_t depth;
    uint8_t payload;
    bool has_unowned_opaque; /* holds a `some` type whose declaration is not yet read */
    uint32_t count;          /* of children */
    uint32_t length;         /* of text */
    uint32_t weight;         /* nodes and bytes of text, with shared subtrees counted each time */
    uint32_t hash;           /* 0 until the remangler needs it */
    union {
        const char *text; /* not terminated */
        uint64_t number;
        ir_node *owner; /* the declaration that returns an opaque type; it encloses this node */
    };
    ir_node *child[];
};

static inline bool node_has(const ir_node *node, uint32_t traits)
{
    return (ir_node_descriptions[node->kind].traits & traits) != 0;
}

static inline const char *node_wording(const ir_node *node, bool simplified)
{
    const ir_node_description *kind = &ir_node_descriptions[node->kind];

    return kind->name + kind->wording_offset[simplified];
}

static inline bool node_is(const ir_node *node, ir_node_kind kind)
{
    return node != NULL && node->kind == kind;
}

static inline bool node_text_is(const ir_node *node, const char *text)
{
    return node->payload == HOLDS_TEXT && node->length == strlen(text) &&
           memcmp(node->text, text, node->length) == 0;
}

static inline ir_node *node_child(const ir_node *node, size_t index)
{
    return index < node->count ? node->child[index] : NULL;
}

/* Counts from the end: 0 is the last child. */
static inline ir_node *node_last(const ir_node *node, size_t index)
{
    return index < node->count ? node->child[node->count - 1 - index] : NULL;
}

/* Looks through the Type node that wraps a type wherever the grammar says `type`. */
static inline ir_node *node_bare(ir_node *node)
{
    return node_is(node, NODE_Type) ? node->child[0] : node;
}

/* The first child of that kind or with one of those traits, or NULL. */
ir_node *ir_node_find(const ir_node *node, ir_node_kind kind);
ir_node *ir_node_find_trait(const ir_node *node, uint32_t traits);

/* Whether `node` is the nominal type Swift.`name`. */
bool ir_node_is_standard(const ir_node *node, ir_node_kind kind, const char *name);

/* The function type under any generic signatures, or NULL. */
ir_node *ir_node_function_type(ir_node *type);

/* The parameters of a function type: a Tuple, or the one parameter. */
static inline ir_node *node_parameters(const ir_node *function_type)
{
    return node_bare(node_last(function_type, 1)->child[0]);
}

static inline size_t node_parameter_count(const ir_node *function_type)
{
    const ir_node *parameters = node_parameters(function_type);

    return parameters->kind == NODE_Tuple ? parameters->count : 1;
}

/* The children of an AUTODIFF node by role. What it lacks is NULL. */
typedef struct {
    size_t subject_count; /* its first children: the original function, or a thunk's types */
    ir_node *signature;
    ir_node *kind; /* its number is the kind's letter */
    ir_node *parameters;
    ir_node *results;
    ir_node *to_parameters;
} ir_node_autodiff;

ir_node_autodiff ir_node_autodiff_of(const ir_node *node);

/* Whether two trees are the same, an identifier and a module of one name included. */
bool ir_node_equal(const ir_node *a, const ir_node *b);

/* Equal trees hash alike. The result is kept in the node. */
uint32_t ir_node_hash(ir_node *node);

#endif
