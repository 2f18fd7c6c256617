/* Reading key path helpers, outlined code and the names of automatic differentiation. */
#include "mangle/read.h"

static bool take_pair(ir_demangler *d, const char *pair)
{
    bool is_next = peek(d) == pair[0] && d->at[1] == pair[1];

    d->at += is_next ? 2 : 0;
    return is_next;
}

static void add_serialized_mark(ir_demangler *d)
{
    if (take_if(d, 'q'))
        ir_node_add_child(d, ir_node_leaf(d, NODE_IsSerialized));
}

ir_node *ir_demangle_key_path_accessor(ir_demangler *d, const ir_grammar_rule *rule)
{
    ir_node_kind kind = rule->kind;
    size_t begin = begin_node(d);

    if (take_pair(d, "mu"))
        kind = NODE_KeyPathUnappliedMethodThunkHelper;
    else if (take_pair(d, "MA"))
        kind = NODE_KeyPathAppliedMethodThunkHelper;
    add_serialized_mark(d);
    ir_node_add_child(d, pop_type(d));
    while (add_optional_child(d, pop_type(d)))
        continue;
    add_optional_child(d, pop_kind(d, NODE_DependentGenericSignature));
    ir_node_add_child(d, pop_any(d));
    return end_reversed_node(d, kind, begin);
}

/* The types of the indices are all that is on the stack. */
ir_node *ir_demangle_key_path_operator(ir_demangler *d, const ir_grammar_rule *rule)
{
    size_t begin = begin_node(d);

    if (top(d) == NULL)
        return NULL;
    add_serialized_mark(d);
    add_optional_child(d, pop_kind(d, NODE_DependentGenericSignature));
    while (top(d) != NULL && !has_failed(d))
        ir_node_add_child(d, pop_type(d));
    return end_reversed_node(d, rule->kind, begin);
}

/* It gets its children in ir_demangle_global(). */
ir_node *ir_demangle_forwarder(ir_demangler *d, const ir_grammar_rule *rule)
{
    return ir_node_leaf(d, rule->kind);
}

/* Like swift-demangle, this drops the next character whatever it is. */
ir_node *ir_demangle_outlined_variable(ir_demangler *d, const ir_grammar_rule *rule)
{
    uint32_t index = ir_demangle_index(d);

    return ir_node_number(d, take(d) == 'r' ? NODE_OutlinedReadOnlyObject : rule->kind, index);
}

ir_node *ir_demangle_bridged_method(ir_demangler *d, const ir_grammar_rule *rule)
{
    const char *start = d->at;
    size_t length;

    if (!is_next_among(d, "amop"))
        return NULL;
    length = 1 + strspn(start + 1, "nbg");
    d->at += length;
    expect(d, '_');
    return make_text(d, rule->kind, start, length);
}

static void add_index_subset(ir_demangler *d, char terminator)
{
    size_t length = strspn(d->at, "SU");

    ir_node_add_child(d, length > 0 ? make_text(d, NODE_IndexSubset, d->at, length) : NULL);
    d->at += length;
    expect(d, terminator);
}

static ir_node_kind take_autodiff_variant(ir_demangler *d)
{
    if (take_if(d, 'V'))
        return NODE_AutoDiffDerivativeVTableThunk;
    if (take_if(d, 'S'))
        return NODE_AutoDiffSubsetParametersThunk;
    return take_if(d, 'O') ? NODE_AutoDiffSelfReorderingReabstractionThunk : NODE_AutoDiffFunction;
}

ir_node *ir_demangle_autodiff(ir_demangler *d, const ir_grammar_rule *rule)
{
    bool is_witness = rule->kind == NODE_DifferentiabilityWitness;
    ir_node_kind kind = is_witness ? rule->kind : take_autodiff_variant(d);
    bool is_reordering = kind == NODE_AutoDiffSelfReorderingReabstractionThunk;
    ir_node *signature = pop_kind(d, NODE_DependentGenericSignature);
    size_t begin = begin_node(d);

    if (is_reordering) {
        ir_node_add_child(d, pop_type(d));
        ir_node_add_child(d, pop_type(d));
    } else {
        while (add_optional_child(d, pop_any(d)))
            continue;
    }
    ir_node_reverse_children(d, begin);
    if (is_witness) {
        ir_node_add_child(d, take_term_value(d, ir_terms_witness_kind, NODE_Index));
    } else {
        add_optional_child(d, signature);
        ir_node_add_child(d,
                          take_term_value(d, ir_terms_derivative_kind, NODE_AutoDiffFunctionKind));
    }
    if (!is_reordering) {
        add_index_subset(d, 'p');
        add_index_subset(d, 'r');
    }
    if (kind == NODE_AutoDiffSubsetParametersThunk)
        add_index_subset(d, 'P');
    if (is_witness)
        add_optional_child(d, signature);
    return ir_node_end(d, kind, begin);
}
