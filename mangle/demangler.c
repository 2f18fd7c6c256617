/* The memory of a demangler, and the making of nodes within the limits. */
#include "mangle/demangler.h"

#include <stdlib.h>

enum { BLOCK_SIZE = 1 << 16, FIRST_STACK_CAPACITY = 64, FIRST_OUTPUT_CAPACITY = 1024 };

struct ir_demangler_block {
    ir_demangler_block *next;
    _Alignas(ir_node) char memory[];
};

static void free_blocks(ir_demangler *d)
{
    while (d->blocks != NULL) {
        ir_demangler_block *block = d->blocks;

        d->blocks = block->next;
        free(block);
    }
    d->block_bytes = 0;
}

/* realloc(), failing past a limit. On failure `memory` stays valid. */
static void *resize(ir_demangler *d, void *memory, size_t size, size_t limit)
{
    if (size > limit)
        return ir_demangler_fail(d, IR_DEMANGLE_TOO_LARGE);
    memory = realloc(memory, size);
    return memory != NULL ? memory : ir_demangler_fail(d, IR_DEMANGLE_NO_MEMORY);
}

static bool grow_output(ir_demangler *d, size_t more)
{
    size_t capacity = FIRST_OUTPUT_CAPACITY;
    char *output;

    while (capacity <= DEMANGLE_OUTPUT_LIMIT && capacity < d->output_length + more)
        capacity *= 2;
    output = resize(d, d->output, capacity, DEMANGLE_OUTPUT_LIMIT);
    if (output != NULL) {
        d->output = output;
        d->output_capacity = capacity;
    }
    return output != NULL;
}

static bool grow_stack(ir_demangler *d, ir_node_stack *stack)
{
    size_t capacity = stack->capacity > 0 ? 2 * stack->capacity : FIRST_STACK_CAPACITY;
    void *items = resize(d, (void *)stack->items, capacity * sizeof(ir_node *),
                         DEMANGLE_STACK_LIMIT * sizeof(ir_node *));

    if (items != NULL) {
        stack->items = (ir_node **)items;
        stack->capacity = capacity;
    }
    return items != NULL;
}

static ir_node *copy_word(ir_demangler *d, ir_node_kind kind, const char *word)
{
    size_t length = strlen(word);

    return make_text(d, kind, memcpy(allocate(d, length), word, length), length);
}

/* Swift.Int and its like are in most names, so they are made once, at the start of the first
 * block, which has room for them all. */
static void make_standard_types(ir_demangler *d)
{
    d->swift_module = copy_word(d, NODE_Module, "Swift");
    for (const ir_term *term = ir_terms_standard_type; term->word != NULL; term++) {
        bool is_long = term->code[1] != '\0';

        d->standard_types[is_long][(unsigned char)term->code[is_long]] = make_type(
            d, make2(d, term->value, d->swift_module, copy_word(d, NODE_Identifier, term->word)));
    }
    d->first_spare = d->spare;
}

ir_demangler *ir_demangler_new(void)
{
    ir_demangler *d = malloc(sizeof *d);

    if (d == NULL)
        return NULL;
    memset(d, 0, offsetof(ir_demangler, first_block));
    d->spare = d->first_block;
    d->spare_end = d->first_block + sizeof d->first_block;
    ir_grammar_build_index(&d->grammar);
    make_standard_types(d);
    if (!grow_stack(d, &d->children) || !grow_output(d, 1)) {
        ir_demangler_free(d);
        return NULL;
    }
    return d;
}

void ir_demangler_free(ir_demangler *demangler)
{
    if (demangler == NULL)
        return;
    free_blocks(demangler);
    free((void *)demangler->operands.items);
    free((void *)demangler->children.items);
    free((void *)demangler->substitutions.items);
    free(demangler->output);
    free(demangler);
}

void ir_demangler_reset(ir_demangler *d)
{
    free_blocks(d);
    d->status = IR_DEMANGLE_OK;
    d->spare = d->first_spare;
    d->spare_end = d->first_block + sizeof d->first_block;
    d->operands.count = 0;
    d->children.count = 0;
    d->output_length = 0;
}

ir_node *ir_demangler_fail(ir_demangler *d, ir_demangle_status status)
{
    if (d->status == IR_DEMANGLE_OK) {
        d->status = status;
        d->failed_at = d->at;
    }
    return NULL;
}

void *ir_demangler_allocate_block(ir_demangler *d, size_t size)
{
    size_t capacity = size + BLOCK_SIZE;
    ir_demangler_block *block;

    if (capacity > DEMANGLE_MEMORY_LIMIT - d->block_bytes)
        return ir_demangler_fail(d, IR_DEMANGLE_TOO_LARGE);
    block = malloc(sizeof *block + capacity);
    if (block == NULL)
        return ir_demangler_fail(d, IR_DEMANGLE_NO_MEMORY);
    block->next = d->blocks;
    d->blocks = block;
    d->block_bytes += capacity;
    d->spare = block->memory + size;
    d->spare_end = block->memory + capacity;
    return block->memory;
}

void ir_demangler_grow_and_push(ir_demangler *d, ir_node_stack *stack, ir_node *node)
{
    if (node == NULL)
        malformed(d);
    else if (grow_stack(d, stack))
        stack->items[stack->count++] = node;
}

ir_node *ir_node_number(ir_demangler *d, ir_node_kind kind, uint64_t number)
{
    ir_node *node = make_empty(d, kind, 0);

    if (node != NULL) {
        node->payload = HOLDS_NUMBER;
        node->number = number;
    }
    return node;
}

ir_node *ir_node_word(ir_demangler *d, ir_node_kind kind, const char *word)
{
    return make_text(d, kind, word, strlen(word));
}

ir_node *ir_node_leaf(ir_demangler *d, ir_node_kind kind)
{
    return make_empty(d, kind, 0);
}

/* What a parent knows of its children. */
typedef struct {
    uint64_t weight;
    unsigned depth;
    bool has_unowned_opaque;
} measure;

static inline measure with_child(measure m, const ir_node *child)
{
    return (measure){m.weight + child->weight, child->depth > m.depth ? child->depth : m.depth,
                     m.has_unowned_opaque | child->has_unowned_opaque};
}

static inline bool is_within_limits(measure m)
{
    return m.weight < DEMANGLE_WEIGHT_LIMIT && m.depth < DEMANGLE_DEPTH_LIMIT;
}

static inline void set_parent(ir_node *node, ir_node_kind kind, size_t count, measure m)
{
    *node = (ir_node){.kind = (uint16_t)kind,
                      .depth = (uint16_t)(m.depth + 1),
                      .has_unowned_opaque = m.has_unowned_opaque,
                      .count = (uint32_t)count,
                      .weight = (uint32_t)m.weight + 1};
}

ir_node *ir_node_make(ir_demangler *d, ir_node_kind kind, ir_node *const *children, size_t count)
{
    ir_node *node = allocate(d, sizeof *node + count * sizeof(ir_node *));
    measure m = {0};

    if (node == NULL || has_failed(d))
        return NULL;
    for (size_t i = 0; i < count; i++) {
        if (children[i] == NULL)
            return malformed(d);
        node->child[i] = children[i];
        m = with_child(m, children[i]);
    }
    if (!is_within_limits(m))
        return ir_demangler_fail(d, IR_DEMANGLE_TOO_LARGE);
    set_parent(node, kind, count, m);
    return node;
}

/* NULL if anything is out of the ordinary, which is for ir_node_make() to deal with. */
static inline ir_node *make_quickly(ir_demangler *d, ir_node_kind kind, size_t count, measure m)
{
    ir_node *node = (void *)d->spare;
    size_t size = sizeof *node + count * sizeof(ir_node *);

    if (has_failed(d) || !is_within_limits(m) || size > (size_t)(d->spare_end - d->spare))
        return NULL;
    d->spare += size;
    set_parent(node, kind, count, m);
    return node;
}

ir_node *ir_node_make1(ir_demangler *d, ir_node_kind kind, ir_node *child)
{
    ir_node *node =
        child != NULL ? make_quickly(d, kind, 1, with_child((measure){0}, child)) : NULL;

    if (node == NULL)
        return ir_node_make(d, kind, (ir_node *[]){child}, 1);
    node->child[0] = child;
    return node;
}

ir_node *ir_node_make2(ir_demangler *d, ir_node_kind kind, ir_node *first, ir_node *second)
{
    ir_node *node = NULL;

    if (first != NULL && second != NULL)
        node = make_quickly(d, kind, 2, with_child(with_child((measure){0}, first), second));
    if (node == NULL)
        return ir_node_make(d, kind, (ir_node *[]){first, second}, 2);
    node->child[0] = first;
    node->child[1] = second;
    return node;
}

ir_node *ir_node_with_child(ir_demangler *d, const ir_node *node, size_t index, ir_node *child)
{
    size_t begin = begin_node(d);

    if (node == NULL)
        return malformed(d);
    for (size_t i = 0; i < node->count || i == index; i++)
        ir_node_add_child(d, i == index ? child : node->child[i]);
    return ir_node_end(d, node->kind, begin);
}

void ir_node_add_child(ir_demangler *d, ir_node *child)
{
    push(d, &d->children, child);
}

ir_node *ir_node_end(ir_demangler *d, ir_node_kind kind, size_t begin)
{
    size_t count = d->children.count - begin;

    d->children.count = begin;
    if (count == 1)
        return make1(d, kind, d->children.items[begin]);
    return ir_node_make(d, kind, d->children.items + begin, count);
}

void ir_node_reverse_children(ir_demangler *d, size_t begin)
{
    ir_node **items = d->children.items;

    for (size_t end = d->children.count; begin + 1 < end; begin++, end--) {
        ir_node *first = items[begin];

        items[begin] = items[end - 1];
        items[end - 1] = first;
    }
}

void ir_demangler_put_bytes(ir_demangler *d, const char *bytes, size_t length)
{
    if (length <= d->output_capacity - d->output_length || grow_output(d, length)) {
        d->output_length += length;
        memcpy(d->output + d->output_length - length, bytes, length);
    }
}

void ir_demangler_put_number(ir_demangler *d, uint64_t number)
{
    char digits[sizeof "18446744073709551615"];
    size_t first = sizeof digits;

    do {
        digits[--first] = (char)('0' + number % 10);
        number /= 10;
    } while (number > 0);
    ir_demangler_put_bytes(d, digits + first, sizeof digits - first);
}

ir_node *ir_node_of_output(ir_demangler *d, ir_node_kind kind, size_t begin)
{
    size_t length = d->output_length - begin;
    char *text = has_failed(d) ? NULL : allocate(d, length);

    d->output_length = begin;
    if (text == NULL)
        return NULL;
    memcpy(text, d->output + begin, length);
    return make_text(d, kind, text, length);
}

void *ir_demangler_allocate_result(ir_demangler *d, size_t size)
{
    return has_failed(d) ? NULL : resize(d, NULL, size, SIZE_MAX);
}

char *ir_demangler_copy_output(ir_demangler *d)
{
    char *copy = ir_demangler_allocate_result(d, d->output_length + 1);

    if (copy != NULL) {
        memcpy(copy, d->output, d->output_length);
        copy[d->output_length] = '\0';
    }
    return copy;
}
