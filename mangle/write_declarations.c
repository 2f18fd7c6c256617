/* Writing nominal types with their generic arguments, and the declarations that have labels. */
#include "mangle/write.h"

/* What takes the generic argument list before that of `node`, or NULL. */
static ir_node *outer_context(ir_node *node)
{
    ir_node *context;

    if (node_has(node, TRAIT_BOUND))
        node = node_bare(node->child[0]);
    if (!node_has(node, TRAIT_DECLARATION | TRAIT_ACCESSOR) && node->kind != NODE_Static)
        return NULL;
    context = node_bare(node->child[0]);
    return context->kind == NODE_Extension ? context->child[1] : context;
}

/* Retroactive conformances are the last child of a type that is bound, even by empty lists. */
static ir_node *conformances_of(const ir_node *node)
{
    return node_child(node, 2);
}

/* How many contexts, from `node` outwards, it takes to reach the last with generic arguments. */
static size_t count_bound_levels(ir_node *node)
{
    size_t levels = 0;

    for (size_t level = 1; node != NULL; node = outer_context(node), level++)
        if (node_has(node, TRAIT_BOUND))
            levels = level;
    return levels;
}

static ir_node *without_arguments(ir_demangler *d, ir_node *node, size_t levels)
{
    ir_node *context;

    if (node_has(node, TRAIT_BOUND))
        node = node_bare(node->child[0]);
    if (node_has(node, TRAIT_NOMINAL) && node->count > 2)
        node = make2(d, node->kind, node->child[0], node->child[1]);
    if (node == NULL || levels <= 1)
        return node;
    context = without_arguments(d, outer_context(node), levels - 1);
    if (node->child[0]->kind == NODE_Extension)
        context = ir_node_with_child(d, node->child[0], 1, context);
    return ir_node_with_child(d, node, 0, context);
}

/* Every context that could be generic has a list, if only an empty one. Returns whether it
 * wrote any. */
static bool write_argument_lists(ir_remangler *m, ir_node *node)
{
    ir_node *outer = outer_context(node);
    bool has_begun = outer != NULL && write_argument_lists(m, outer);

    if (outer == NULL || node_has(node, TRAIT_SHARES_ARGUMENTS))
        return has_begun;
    put_char(m->d, has_begun ? '_' : 'y');
    if (node_has(node, TRAIT_BOUND))
        ir_remangle_range(m, node->child[1], 0, node->child[1]->count);
    return true;
}

static void write_bound(ir_remangler *m, ir_node *node, size_t levels)
{
    ir_node *conformances = conformances_of(node);

    if (node->kind == NODE_BoundGenericEnum && node->child[1]->count == 1 && conformances == NULL &&
        ir_node_is_standard(node_bare(node->child[0]), NODE_Enum, "Optional")) {
        ir_remangle_node(m, node->child[1]->child[0]);
        put(m->d, "Sg");
        return;
    }
    ir_remangle_node(m, without_arguments(m->d, node, levels));
    write_argument_lists(m, node);
    if (conformances != NULL)
        ir_remangle_range(m, conformances, 0, conformances->count);
    put_char(m->d, 'G');
}

void ir_remangle_nominal(ir_remangler *m, ir_node *node)
{
    size_t levels;

    if (ir_remangle_known(m, node))
        return;
    levels = count_bound_levels(node);
    if (levels > 0 || conformances_of(node) != NULL)
        write_bound(m, node, levels);
    else if (ir_remangle_standard(m, node))
        return;
    else
        ir_remangle_children(m, rule_of_kind(&m->d->grammar, node->kind), node);
    ir_remangle_remember(m, node);
}

/* Where only a protocol can stand, it has no `P` and is no substitution. */
void ir_remangle_protocol(ir_remangler *m, ir_node *protocol)
{
    protocol = node_bare(protocol);
    if (!ir_remangle_standard(m, protocol))
        ir_remangle_range(m, protocol, 0, 2);
}

void ir_remangle_labels(ir_remangler *m, const ir_grammar_rule *rule, ir_node *node)
{
    if (node->count == 0)
        put_char(m->d, 'y');
    ir_remangle_children(m, rule, node);
}

/* What comes before the type. A runtime name has no list of labels, but this grammar needs one. */
static ir_node *write_head(ir_remangler *m, const ir_node *node)
{
    ir_node *type = ir_node_find(node, NODE_Type);
    ir_node *function = ir_node_function_type(type);
    ir_node *labels = ir_node_find(node, NODE_LabelList);
    bool has_name =
        node_has(node, TRAIT_NAMED) || (m->is_loose && node_has(node->child[1], TRAIT_NAME));

    ir_remangle_range(m, node, 0, has_name ? 2 : 1);
    ir_remangle_node(m, labels);
    if (labels == NULL && !m->is_loose && function != NULL && node_parameter_count(function) > 0 &&
        (function->kind == NODE_FunctionType || node->kind == NODE_Function))
        put_char(m->d, 'y');
    return node_bare(type);
}

void ir_remangle_function(ir_remangler *m, const ir_grammar_rule *rule, ir_node *node)
{
    ir_node *type = write_head(m, node);
    ir_node *function = ir_node_function_type(type);

    if (function == NULL) {
        malformed(m->d);
        return;
    }
    ir_remangle_function_signature(m, function);
    if (type->kind == NODE_DependentGenericType)
        ir_remangle_node(m, type->child[0]);
    put(m->d, rule->spelling);
}

void ir_remangle_labelled(ir_remangler *m, const ir_grammar_rule *rule, ir_node *node)
{
    ir_remangle_node(m, write_head(m, node));
    if (node_last(node, 0)->kind == NODE_PrivateDeclName)
        ir_remangle_node(m, node_last(node, 0));
    put(m->d, rule->spelling);
}

void ir_remangle_storage(ir_remangler *m, const ir_grammar_rule *rule, ir_node *node)
{
    ir_remangle_labelled(m, rule, node);
    put_char(m->d, 'p');
}

void ir_remangle_accessor(ir_remangler *m, ir_node *node)
{
    ir_node *storage = node->child[0];

    ir_remangle_labelled(m, rule_of_kind(&m->d->grammar, storage->kind), storage);
    put_term(m, ir_term_of_value(ir_terms_accessor, node->kind));
}

void ir_remangle_once(ir_remangler *m, const ir_grammar_rule *rule, ir_node *node)
{
    const ir_node *variables = node->child[1];

    ir_remangle_node(m, node->child[0]);
    for (size_t i = 0; i < variables->count; i++) {
        ir_remangle_node(m, variables->child[i]);
        put_char(m->d, '_');
    }
    put(m->d, rule->spelling);
}
