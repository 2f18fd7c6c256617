/* The state behind an ir_demangler: its memory, its limits, and the making of nodes and text.
 *
 * The first failure is kept in `status`, and from then on results may be NULL. Everything that
 * takes a node to build with accepts NULL, so callers check once, at the end. This memory is
 * apart from src/base, which gives up when malloc fails; a crash reporter must not. */
#ifndef IR_MANGLE_DEMANGLER_H
#define IR_MANGLE_DEMANGLER_H

#include "libir/demangle.h"
#include "mangle/grammar.h"
#include "mangle/node.h"
#include "mangle/vocabulary.h"

enum {
    DEMANGLE_NAME_LIMIT = 1 << 18,    /* bytes */
    DEMANGLE_DEPTH_LIMIT = 768,       /* levels of a tree */
    DEMANGLE_WEIGHT_LIMIT = 1 << 21,  /* see ir_node.weight */
    DEMANGLE_STACK_LIMIT = 1 << 17,   /* operands, substitutions, or children of one node */
    DEMANGLE_MEMORY_LIMIT = 1 << 25,  /* bytes of nodes for one name */
    DEMANGLE_OUTPUT_LIMIT = 1 << 23,  /* bytes */
    DEMANGLE_PUNYCODE_LIMIT = 1 << 12 /* characters of one identifier */
};

typedef struct {
    ir_node **items;
    size_t count;
    size_t capacity;
} ir_node_stack;

typedef struct ir_demangler_block ir_demangler_block;

struct ir_demangler {
    ir_demangle_status status;

    /* Nodes and their text last until ir_demangler_reset(). */
    char *spare;
    char *spare_end;
    ir_demangler_block *blocks;
    size_t block_bytes;

    /* The reader's place, in a copy of the name that ends with NUL. */
    const char *at;
    const char *end;
    const char *failed_at;
    bool labels_in_tuples; /* as Swift 4.0 mangled them */
    ir_node_stack operands;
    ir_node_stack children; /* of the nodes being made */
    ir_node_stack substitutions;

    /* Few names refer to words, so identifiers are split into them only on demand. */
    ir_word words[WORD_LIMIT];
    size_t word_count;
    ir_word unsplit[WORD_LIMIT];
    size_t unsplit_first;
    size_t unsplit_end;

    char *output;
    size_t output_length;
    size_t output_capacity;

    ir_grammar_index grammar;
    ir_node *standard_types[2][GRAMMAR_ALPHABET]; /* by the last letter of Sx and Scx */
    ir_node *swift_module;
    char *first_spare; /* in the first block, after the standard types */
    _Alignas(ir_node) char first_block[1 << 15];
};

/* Forgets the last name, its status and its output. */
void ir_demangler_reset(ir_demangler *d);

/* Records the failure, unless there is one already, and returns NULL. */
ir_node *ir_demangler_fail(ir_demangler *d, ir_demangle_status status);

static inline ir_node *malformed(ir_demangler *d)
{
    return ir_demangler_fail(d, IR_DEMANGLE_MALFORMED);
}

static inline bool has_failed(const ir_demangler *d)
{
    return d->status != IR_DEMANGLE_OK;
}

/* Memory */

void *ir_demangler_allocate_block(ir_demangler *d, size_t size);

static inline void *allocate(ir_demangler *d, size_t size)
{
    char *memory = d->spare;

    size = (size + _Alignof(ir_node) - 1) & ~(_Alignof(ir_node) - 1);
    if (size > (size_t)(d->spare_end - memory))
        return ir_demangler_allocate_block(d, size);
    d->spare += size;
    return memory;
}

void ir_demangler_grow_and_push(ir_demangler *d, ir_node_stack *stack, ir_node *node);

/* Pushing NULL makes the name malformed. */
static inline void push(ir_demangler *d, ir_node_stack *stack, ir_node *node)
{
    if (node != NULL && stack->count < stack->capacity)
        stack->items[stack->count++] = node;
    else
        ir_demangler_grow_and_push(d, stack, node);
}

/* Nodes */

/* A node without children or payload, with room for `capacity` children. */
static inline ir_node *make_empty(ir_demangler *d, ir_node_kind kind, size_t capacity)
{
    ir_node *node = allocate(d, sizeof *node + capacity * sizeof(ir_node *));

    if (node != NULL)
        *node = (ir_node){.kind = (uint16_t)kind, .weight = 1};
    return node;
}

ir_node *ir_node_leaf(ir_demangler *d, ir_node_kind kind);

/* `text` is not copied. */
static inline ir_node *make_text(ir_demangler *d, ir_node_kind kind, const char *text,
                                 size_t length)
{
    ir_node *node = make_empty(d, kind, 0);

    if (node != NULL) {
        node->payload = HOLDS_TEXT;
        node->text = text;
        node->length = (uint32_t)length;
        node->weight += (uint32_t)length;
    }
    return node;
}

ir_node *ir_node_word(ir_demangler *d, ir_node_kind kind, const char *word);

static inline ir_node *make_term(ir_demangler *d, const ir_term *term)
{
    return term != NULL ? ir_node_word(d, term->value, term->word) : NULL;
}

ir_node *ir_node_number(ir_demangler *d, ir_node_kind kind, uint64_t number);

/* A NULL child makes the name malformed. */
ir_node *ir_node_make(ir_demangler *d, ir_node_kind kind, ir_node *const *children, size_t count);

/* The same without a loop, since most nodes have one child or two. */
ir_node *ir_node_make1(ir_demangler *d, ir_node_kind kind, ir_node *child);
ir_node *ir_node_make2(ir_demangler *d, ir_node_kind kind, ir_node *first, ir_node *second);

static inline ir_node *make1(ir_demangler *d, ir_node_kind kind, ir_node *child)
{
    return ir_node_make1(d, kind, child);
}

static inline ir_node *make2(ir_demangler *d, ir_node_kind kind, ir_node *first, ir_node *second)
{
    return ir_node_make2(d, kind, first, second);
}

static inline ir_node *make_type(ir_demangler *d, ir_node *node)
{
    return make1(d, NODE_Type, node);
}

/* A copy of `node` with one child replaced, or added if `index` is the count. */
ir_node *ir_node_with_child(ir_demangler *d, const ir_node *node, size_t index, ir_node *child);

/* A node with any number of children is made by begin_node(), ir_node_add_child() and
 * ir_node_end(). These calls nest. */
static inline size_t begin_node(const ir_demangler *d)
{
    return d->children.count;
}

void ir_node_add_child(ir_demangler *d, ir_node *child);

static inline bool add_optional_child(ir_demangler *d, ir_node *child)
{
    if (child != NULL)
        ir_node_add_child(d, child);
    return child != NULL;
}

/* Operands come off the stack last first. This turns round those added since `begin`. */
void ir_node_reverse_children(ir_demangler *d, size_t begin);

ir_node *ir_node_end(ir_demangler *d, ir_node_kind kind, size_t begin);

static inline ir_node *end_reversed_node(ir_demangler *d, ir_node_kind kind, size_t begin)
{
    ir_node_reverse_children(d, begin);
    return ir_node_end(d, kind, begin);
}

/* Output */

void ir_demangler_put_bytes(ir_demangler *d, const char *bytes, size_t length);

/* The same, for the hottest callers. A constant text needs no call at all. */
static inline void put_bytes(ir_demangler *d, const char *bytes, size_t length)
{
    size_t before = d->output_length;

    if (length <= d->output_capacity - before) {
        d->output_length = before + length;
        memcpy(d->output + before, bytes, length);
    } else {
        ir_demangler_put_bytes(d, bytes, length);
    }
}

static inline void put(ir_demangler *d, const char *text)
{
    put_bytes(d, text, strlen(text));
}

static inline void put_char(ir_demangler *d, char c)
{
    put_bytes(d, &c, 1);
}

/* Most text is short and in the first block. Copying a fixed size, more than is needed, then spares
 * memcpy's branches on the length, which processors cannot predict. */
static inline void put_text(ir_demangler *d, const ir_node *node)
{
    enum { SHORT = 32 };
    size_t before = d->output_length;

    if (node->length <= SHORT && d->output_capacity - before >= SHORT &&
        (uintptr_t)node->text - (uintptr_t)d->first_block <= sizeof d->first_block - SHORT) {
        d->output_length = before + node->length;
        memcpy(d->output + before, node->text, SHORT);
    } else {
        ir_demangler_put_bytes(d, node->text, node->length);
    }
}

void ir_demangler_put_number(ir_demangler *d, uint64_t number);

/* Moves the output from `begin` on into the text of a new node. */
ir_node *ir_node_of_output(ir_demangler *d, ir_node_kind kind, size_t begin);

/* malloc(), for what a caller will free(). NULL after a failure, which its own is too. */
void *ir_demangler_allocate_result(ir_demangler *d, size_t size);

/* The output as a string for the caller to free(); NULL after a failure. */
char *ir_demangler_copy_output(ir_demangler *d);

#endif
