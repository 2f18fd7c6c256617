/* What the files that read the old scheme share. Each function reads the production that it is
 * named after, and returns NULL or fails if that is not next. */
#ifndef IR_MANGLE_READ_OLD_H
#define IR_MANGLE_READ_OLD_H

#include "mangle/read.h"

typedef struct {
    ir_demangler *d;
    unsigned depth;
} ir_old_reader;

static inline bool is_next(const ir_demangler *d, const char *word)
{
    return peek(d) == word[0] && strncmp(d->at, word, strlen(word)) == 0;
}

static inline bool take_word(ir_demangler *d, const char *word)
{
    if (!is_next(d, word))
        return false;
    d->at += strlen(word);
    return true;
}

static inline bool is_at_list_end(ir_demangler *d, char terminator)
{
    return take_if(d, terminator) || has_failed(d);
}

/* Numbers had no limit, and wrap round. */
static inline uint64_t take_number(ir_demangler *d)
{
    uint64_t number = 0;

    if (!is_digit(peek(d))) {
        take(d);
        malformed(d);
    }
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

typedef ir_node *ir_old_production(ir_old_reader *r);

/* read_old.c */
ir_node *ir_old_nested(ir_old_reader *r, ir_old_production *read); /* within the depth limit */
ir_node *ir_old_list(ir_old_reader *r, ir_node_kind kind, ir_old_production *read);

/* read_old_names.c */
ir_node *ir_old_identifier(ir_demangler *d, ir_node_kind kind);
ir_node *ir_old_decl_name(ir_demangler *d);
ir_node *ir_old_substitution(ir_demangler *d);
ir_node *ir_old_named_in(ir_demangler *d, ir_node_kind kind, ir_node *context);
ir_node *ir_old_protocol_after(ir_demangler *d, ir_node *substitution);
ir_old_production ir_old_protocol, ir_old_entity, ir_old_context;

/* read_old_generics.c */
ir_node *ir_old_parameter(ir_demangler *d);
ir_node *ir_old_member_of(ir_old_reader *r, ir_node *base);
ir_node *ir_old_signature(ir_old_reader *r, ir_node_kind kind);
ir_old_production ir_old_dependent, ir_old_bound_generic, ir_old_conformance;

/* read_old_types.c */
ir_old_production ir_old_type;

/* read_old_specializations.c: what follows `TS`. */
ir_old_production ir_old_specialization;

#endif
