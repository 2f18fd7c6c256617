/* What the two files that read `_Tt` names share. Each function reads the production that it is
 * named after, and returns NULL or fails if that is not next. */
#ifndef IR_MANGLE_READ_RUNTIME_H
#define IR_MANGLE_READ_RUNTIME_H

#include "mangle/read.h"

typedef struct {
    ir_demangler *d;
    unsigned depth;
} ir_runtime_reader;

static inline bool is_at_list_end(ir_demangler *d, char terminator)
{
    return take_if(d, terminator) || has_failed(d);
}

/* Numbers had no limit, and wrap round. */
static inline uint64_t take_number(ir_demangler *d)
{
    uint64_t number = 0;

    if (!is_digit(peek(d)))
        malformed(d);
    while (is_digit(peek(d)))
        number = 10 * number + (uint64_t)(take(d) - '0');
    return number;
}

static inline uint64_t take_wide_index(ir_demangler *d)
{
    uint64_t index = peek(d) == '_' ? 0 : take_number(d) + 1;

    expect(d, '_');
    return index;
}

/* Calls `read` one level deeper, within the limit. */
ir_node *ir_runtime_nested(ir_runtime_reader *r, ir_node *(*read)(ir_runtime_reader *));

ir_node *ir_runtime_list(ir_runtime_reader *r, ir_node *(*read)(ir_runtime_reader *));
ir_node *ir_runtime_identifier(ir_demangler *d, ir_node_kind kind);
ir_node *ir_runtime_named_in(ir_demangler *d, ir_node_kind kind, ir_node *context);
ir_node *ir_runtime_protocol(ir_runtime_reader *r);
ir_node *ir_runtime_parameter(ir_demangler *d);
ir_node *ir_runtime_member_of(ir_runtime_reader *r, ir_node *base);
ir_node *ir_runtime_dependent(ir_runtime_reader *r);
ir_node *ir_runtime_signature(ir_runtime_reader *r, ir_node_kind kind);
ir_node *ir_runtime_context(ir_runtime_reader *r);
ir_node *ir_runtime_type(ir_runtime_reader *r);

#endif
