/* Printing generic parameters, signatures and conformances. */
#include "mangle/print.h"

enum { SHOWN_PARAMETER_LIMIT = 128 };
enum { PLAIN, PACK, VALUE };

/* A, B, ... Z, AB, BB; those of an inner declaration are followed by its depth. */
static void put_parameter_name(ir_demangler *d, uint64_t depth, uint64_t index)
{
    do {
        put_char(d, (char)('A' + index % LETTER_COUNT));
        index /= LETTER_COUNT;
    } while (index > 0);
    if (depth > 0)
        ir_demangler_put_number(d, depth);
}

void ir_wording_generic_parameter(ir_wording *w, ir_node *node)
{
    put_parameter_name(w->d, node->child[0]->number, node->child[1]->number);
}

void ir_wording_generic_type(ir_wording *w, ir_node *node)
{
    ir_wording_print(w, node->child[0]);
    if (ir_wording_needs_space(node->child[1]))
        put_char(w->d, ' ');
    ir_wording_print(w, node->child[1]);
}

void ir_wording_associated_name(ir_wording *w, ir_node *node)
{
    if (node->count > 1) {
        ir_wording_print(w, node->child[1]);
        put_char(w->d, '.');
    }
    ir_wording_print(w, node->child[0]);
}

void ir_wording_archetype_member(ir_wording *w, ir_node *node)
{
    ir_wording_print(w, node->child[0]);
    put_char(w->d, '.');
    put_text(w->d, node->child[1]);
}

static bool is_marker(const ir_node *node)
{
    return node_is(node, NODE_DependentGenericParamPackMarker) ||
           node_is(node, NODE_DependentGenericParamValueMarker);
}

/* Finds the `each` or `let` of each parameter of one depth. swift-demangle takes a marker's depth
 * for its index and the reverse; this follows it. */
static void find_markers(const ir_node *signature, size_t first, size_t depth, char *markers)
{
    for (size_t i = first; is_marker(node_child(signature, i)); i++) {
        const ir_node *parameter = node_bare(signature->child[i]->child[0]);

        if (parameter->kind == NODE_DependentGenericParamType &&
            parameter->child[1]->number == depth &&
            parameter->child[0]->number < SHOWN_PARAMETER_LIMIT)
            markers[parameter->child[0]->number] =
                signature->child[i]->kind == NODE_DependentGenericParamPackMarker ? PACK : VALUE;
    }
}

static void print_parameters(ir_wording *w, const ir_node *signature, size_t depth, size_t depths)
{
    char markers[SHOWN_PARAMETER_LIMIT] = {PLAIN};
    uint32_t count = (uint32_t)signature->child[depth]->number; /* as swift-demangle cuts it */
    size_t shown = count < SHOWN_PARAMETER_LIMIT ? count : SHOWN_PARAMETER_LIMIT;

    if (depth < SHOWN_PARAMETER_LIMIT)
        find_markers(signature, depths, depth, markers);
    for (size_t i = 0; i < shown; i++) {
        if (i > 0)
            put(w->d, ", ");
        if (markers[i] != PLAIN)
            put(w->d, markers[i] == PACK ? "each " : "let ");
        put_parameter_name(w->d, depth, i);
    }
    if (shown < count)
        put(w->d, ", ...");
}

void ir_wording_signature(ir_wording *w, ir_node *node)
{
    size_t depths = 0;
    size_t requirements;

    while (node_is(node_child(node, depths), NODE_DependentGenericParamCount))
        depths++;
    put_char(w->d, '<');
    for (size_t depth = 0; depth < depths && !has_failed(w->d); depth++) {
        if (depth > 0)
            put(w->d, "><");
        print_parameters(w, node, depth, depths);
    }
    for (requirements = depths; is_marker(node_child(node, requirements));)
        requirements++;
    if (requirements < node->count && !w->simplified) {
        put(w->d, " where ");
        ir_wording_join(w, node, requirements, node->count, ", ");
    }
    put_char(w->d, '>');
}

/* A marker that is not at the start of a signature marks nothing. */
void ir_wording_stray_marker(ir_wording *w, ir_node *node)
{
    (void)node;
    malformed(w->d);
}

void ir_wording_layout(ir_wording *w, ir_node *node)
{
    ir_wording_expand(w, node);
    put(w->d, ir_term_at(ir_terms_layout, node->child[1]->text)->word);
    if (node->count > 2) {
        put_char(w->d, '(');
        ir_wording_join(w, node, 2, node->count, ", ");
        put_char(w->d, ')');
    }
}

void ir_wording_inverse(ir_wording *w, ir_node *node)
{
    static const char *const protocols[] = {"Copyable", "Escapable"};
    uint64_t bit = node->child[1]->number;

    ir_wording_expand(w, node);
    if (bit < sizeof protocols / sizeof *protocols) {
        put(w->d, protocols[bit]);
    } else {
        put(w->d, "<bit ");
        ir_demangler_put_number(w->d, bit);
        put_char(w->d, '>');
    }
}

void ir_wording_conformance(ir_wording *w, ir_node *node)
{
    if (node->count > 3)
        ir_wording_expand_text(w, node, "property behavior storage of %2 in %0 : %1");
    else
        ir_wording_expand(w, node);
}

void ir_wording_concrete_conformance(ir_wording *w, ir_node *node)
{
    ir_wording_expand(w, node);
    if (node->child[2]->count > 0) {
        put(w->d, " with conditional requirements: ");
        ir_wording_print(w, node->child[2]);
    }
}

void ir_wording_conformance_list(ir_wording *w, ir_node *node)
{
    if (node->count > 0)
        ir_wording_expand(w, node);
}

void ir_wording_dependent_conformance(ir_wording *w, ir_node *node)
{
    ir_wording_expand(w, node);
    if (node->child[2]->kind == NODE_Index) {
        put_char(w->d, '#');
        ir_wording_print(w, node->child[2]);
        put_char(w->d, ' ');
    }
    ir_wording_join(w, node, 0, 2, " to ");
}
