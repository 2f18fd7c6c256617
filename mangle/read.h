/* Reading a mangled name into a tree. */
#ifndef IR_MANGLE_READ_H
#define IR_MANGLE_READ_H

#include "mangle/demangler.h"

#define MACRO_PREFIX "@__swiftmacro_"

/* The length of the prefix that marks the current grammar (`$s`, `_T0` and so on), or 0. */
size_t ir_demangle_prefix_length(const char *name, size_t length);

/* The same prefixes, and the `_T` of all older grammars. */
bool ir_demangle_has_swift_prefix(const char *name, size_t length);

/* Whether the name has the prefix of Swift 1 to 3: `_T`, but not `_T0`. */
bool ir_demangle_is_old(const char *name, size_t length);

/* Each returns NULL on failure. The tree lasts until ir_demangler_reset(). */
ir_node *ir_demangle_symbol(ir_demangler *d, const char *name, size_t length);
ir_node *ir_demangle_type(ir_demangler *d, const char *name, size_t length);

/* Resets the demangler, and reads a type if `flags` has IR_DEMANGLE_TYPE, or else a symbol. */
ir_node *ir_demangle_name(ir_demangler *d, const char *name, size_t length, unsigned flags);

/* A symbol can also be put together from pieces, each with its own substitutions. The first
 * function leaves a piece on the operand stack; the second makes a symbol of the whole stack. */
void ir_demangle_piece(ir_demangler *d, const char *text, size_t length);
ir_node *ir_demangle_global(ir_demangler *d);

/* The rest is for the files that read an area of the grammar. */

static inline char peek(const ir_demangler *d)
{
    return *d->at;
}

static inline bool is_next_among(const ir_demangler *d, const char *characters)
{
    return peek(d) != '\0' && strchr(characters, peek(d)) != NULL;
}

/* Stays at the end once it is there. */
static inline char take(ir_demangler *d)
{
    char c = *d->at;

    d->at += c != '\0';
    return c;
}

static inline bool take_if(ir_demangler *d, char c)
{
    bool is_next = *d->at == c;

    d->at += is_next;
    return is_next;
}

static inline void expect(ir_demangler *d, char c)
{
    if (!take_if(d, c))
        malformed(d);
}

/* NULL, without failing, if no term of the table is next. */
static inline const ir_term *take_term(ir_demangler *d, const ir_term *table)
{
    const ir_term *term = ir_term_at(table, d->at);

    if (term != NULL)
        d->at += term->code[1] != '\0' ? 2 : 1;
    return term;
}

static inline ir_node *take_term_value(ir_demangler *d, const ir_term *table, ir_node_kind kind)
{
    const ir_term *term = take_term(d, table);

    return term != NULL ? ir_node_number(d, kind, term->value) : malformed(d);
}

static inline uint32_t take_natural(ir_demangler *d)
{
    const char *at = d->at;
    uint64_t number = 0;
    bool has_digit = is_digit(*at);

    while (is_digit(*at) && number <= INT32_MAX)
        number = 10 * number + (unsigned char)(*at++ - '0');
    d->at = at;
    if (has_digit && number < INT32_MAX)
        return (uint32_t)number;
    malformed(d);
    return 0;
}

uint32_t ir_demangle_index(ir_demangler *d);

/* The pop functions return NULL if the operand is not there. Those here do not fail. */

static inline ir_node *top(const ir_demangler *d)
{
    return d->operands.count > 0 ? d->operands.items[d->operands.count - 1] : NULL;
}

static inline ir_node *pop_any(ir_demangler *d)
{
    return d->operands.count > 0 ? d->operands.items[--d->operands.count] : NULL;
}

static inline ir_node *pop_kind(ir_demangler *d, ir_node_kind kind)
{
    return node_is(top(d), kind) ? pop_any(d) : NULL;
}

static inline ir_node *pop_trait(ir_demangler *d, uint32_t traits)
{
    return d->operands.count > 0 && node_has(top(d), traits) ? pop_any(d) : NULL;
}

static inline ir_node *pop_type(ir_demangler *d)
{
    return pop_kind(d, NODE_Type);
}

/* Makes `node` the next substitution, and returns it. */
static inline ir_node *remember(ir_demangler *d, ir_node *node)
{
    push(d, &d->substitutions, node);
    return node;
}

/* read.c */
bool ir_demangle_begin(ir_demangler *d, const char *text, size_t length);
ir_node *ir_demangle_field(ir_demangler *d, ir_grammar_field field);
ir_node *ir_demangle_list(ir_demangler *d, ir_node_kind kind, ir_node *(*pop)(ir_demangler *));

typedef ir_node *ir_demangle_operator_function(ir_demangler *d, const ir_grammar_rule *rule);

ir_demangle_operator_function ir_demangle_leaf, ir_demangle_fields;

/* read_names.c */
ir_node *ir_demangle_identifier(ir_demangler *d);
ir_node *ir_demangle_counted_text(ir_demangler *d, ir_node_kind kind);
ir_node *ir_demangle_operator_name(ir_demangler *d, ir_node_kind kind, const ir_node *letters);
ir_demangle_operator_function ir_demangle_encoded_identifier, ir_demangle_substitutions,
    ir_demangle_standard, ir_demangle_swift_module, ir_demangle_decl_name, ir_demangle_operator,
    ir_demangle_suffix;

/* read_declarations.c */
ir_node *ir_demangle_module(ir_demangler *d);
ir_node *ir_demangle_context(ir_demangler *d);
ir_node *ir_demangle_protocol(ir_demangler *d);
ir_demangle_operator_function ir_demangle_nominal, ir_demangle_function, ir_demangle_storage,
    ir_demangle_labelled, ir_demangle_debugger_type, ir_demangle_once;

/* read_types.c */
ir_node *ir_demangle_protocols(ir_demangler *d);
ir_node *ir_demangle_sized_builtin(ir_demangler *d, const char *name, uint64_t size,
                                   const ir_node *element);
ir_node *ir_demangle_bind(ir_demangler *d, ir_node *generic, ir_node *arguments);
ir_node *ir_demangle_argument_lists(ir_demangler *d, ir_node **conformances);
ir_demangle_operator_function ir_demangle_bound_generic, ir_demangle_tuple, ir_demangle_builtin,
    ir_demangle_integer, ir_demangle_protocol_list, ir_demangle_box, ir_demangle_generic_box,
    ir_demangle_pack, ir_demangle_opaque_result, ir_demangle_opaque_type;

/* read_functions.c */
ir_node *ir_demangle_function_signature(ir_demangler *d, ir_node_kind kind, ir_node *c_type);
ir_demangle_operator_function ir_demangle_function_type, ir_demangle_c_function_type,
    ir_demangle_differentiability, ir_demangle_sil_function_type;

/* read_generics.c */
ir_node *ir_demangle_parameter_index(ir_demangler *d);
ir_node *ir_demangle_associated_name(ir_demangler *d);
ir_node *ir_demangle_conformance(ir_demangler *d);
ir_demangle_operator_function ir_demangle_signature, ir_demangle_requirement,
    ir_demangle_generic_parameter, ir_demangle_member_type;

/* read_thunks.c */
ir_demangle_operator_function ir_demangle_key_path_accessor, ir_demangle_key_path_operator,
    ir_demangle_forwarder, ir_demangle_outlined_variable, ir_demangle_bridged_method,
    ir_demangle_autodiff;

/* read_specializations.c */
ir_demangle_operator_function ir_demangle_generic_specialization, ir_demangle_dropped_arguments,
    ir_demangle_partial_specialization, ir_demangle_signature_specialization;

/* read_old.c: a whole name of Swift 1 to 3, which starts with `_T`. */
ir_node *ir_demangle_old_symbol(ir_demangler *d, const char *text, size_t length);

#endif
