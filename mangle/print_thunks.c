/* Printing witnesses, thunks and the names of automatic differentiation. */
#include "mangle/print.h"

static void print_after(ir_wording *w, const char *words, ir_node *node)
{
    if (node != NULL) {
        put(w->d, words);
        ir_wording_print(w, node);
    }
}

void ir_wording_value_witness(ir_wording *w, ir_node *node)
{
    ir_wording_put_term(w, ir_terms_value_witness, node->child[0]);
    ir_wording_expand(w, node);
}

void ir_wording_directness(ir_wording *w, ir_node *node)
{
    ir_wording_put_term(w, ir_terms_directness, node);
}

void ir_wording_forwarder(ir_wording *w, ir_node *node)
{
    ir_wording_expand(w, node);
    if (node->count > 0)
        put(w->d, " for ");
    print_children(w, node, "");
}

void ir_wording_reabstraction(ir_wording *w, ir_node *node)
{
    bool has_self = node->kind == NODE_ReabstractionThunkHelperWithSelf;

    ir_wording_expand(w, node);
    if (w->simplified && !has_self)
        return;
    if (node->child[0]->kind == NODE_DependentGenericSignature) {
        ir_wording_print(w, node->child[0]);
        put_char(w->d, ' ');
    }
    print_after(w, "from ", node_last(node, 0));
    print_after(w, " to ", node_last(node, 1));
    if (has_self)
        print_after(w, " self ", node_last(node, 2));
}

void ir_wording_completion_handler(ir_wording *w, ir_node *node)
{
    static const char *const flags[] = {"", " nonzero on error", " zero on error"};
    uint64_t flag = node->child[2]->number;

    ir_wording_expand(w, node);
    put(w->d, flag < sizeof flags / sizeof *flags ? flags[flag] : " <invalid error flag>");
}

void ir_wording_key_path_accessor(ir_wording *w, ir_node *node)
{
    ir_wording_expand(w, node);
    for (size_t i = 1; i < node->count; i++)
        print_after(w, node->child[i]->kind == NODE_IsSerialized ? ", " : "", node->child[i]);
}

void ir_wording_key_path_operator(ir_wording *w, ir_node *node)
{
    size_t types = 0;

    while (node_is(node_child(node, types), NODE_Type))
        types++;
    ir_wording_expand(w, node);
    ir_wording_print(w, ir_node_find(node, NODE_DependentGenericSignature));
    put_char(w->d, '(');
    ir_wording_join(w, node, 0, types, ", ");
    put_char(w->d, ')');
}

static void print_indices(ir_wording *w, const char *words, const ir_node *subset)
{
    const char *separator = "";

    put(w->d, words);
    put_char(w->d, '{');
    for (size_t i = 0; i < subset->length; i++) {
        if (subset->text[i] == 'S') {
            put(w->d, separator);
            ir_demangler_put_number(w->d, i);
            separator = ", ";
        }
    }
    put_char(w->d, '}');
}

static void print_configuration(ir_wording *w, const ir_node_autodiff *parts)
{
    print_indices(w, " with respect to parameters ", parts->parameters);
    print_indices(w, " and results ", parts->results);
    print_after(w, " with ", parts->signature);
}

void ir_wording_derivative(ir_wording *w, ir_node *node)
{
    ir_node_autodiff parts = ir_node_autodiff_of(node);

    ir_wording_expand(w, node);
    ir_wording_put_term(w, ir_terms_derivative_kind, parts.kind);
    put(w->d, " of ");
    ir_wording_join(w, node, 0, parts.subject_count, "");
    if (!w->simplified)
        print_configuration(w, &parts);
}

void ir_wording_differentiability_witness(ir_wording *w, ir_node *node)
{
    ir_node_autodiff parts = ir_node_autodiff_of(node);

    ir_wording_put_term(w, ir_terms_witness_kind, parts.kind);
    ir_wording_expand(w, node);
    ir_wording_join(w, node, 0, parts.subject_count, "");
    print_configuration(w, &parts);
}

/* The subject is a linear map's type, or a function and then the thunk's type. */
void ir_wording_subset_thunk(ir_wording *w, ir_node *node)
{
    ir_node_autodiff parts = ir_node_autodiff_of(node);
    bool has_function = parts.subject_count > 1;

    ir_wording_expand(w, node);
    ir_wording_put_term(w, ir_terms_derivative_kind, parts.kind);
    put(w->d, " from ");
    ir_wording_join(w, node, 0, parts.subject_count - has_function, "");
    if (w->simplified)
        return;
    print_configuration(w, &parts);
    print_indices(w, " to parameters ", parts.to_parameters);
    if (has_function)
        print_after(w, " of type ", node->child[parts.subject_count - 1]);
}

void ir_wording_reordering_thunk(ir_wording *w, ir_node *node)
{
    ir_node_autodiff parts = ir_node_autodiff_of(node);

    ir_wording_expand(w, node);
    if (w->simplified) {
        ir_wording_print(w, node->child[0]);
        return;
    }
    ir_wording_put_term(w, ir_terms_derivative_kind, parts.kind);
    ir_wording_print(w, parts.signature);
    print_after(w, parts.signature != NULL ? "  from " : " from ", node->child[0]);
    print_after(w, " to ", node->child[1]);
}
