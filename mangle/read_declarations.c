/* Reading contexts, and the declarations that have argument labels. */
#include "mangle/read.h"

ir_node *ir_demangle_module(ir_demangler *d)
{
    ir_node *name = pop_kind(d, NODE_Identifier);

    if (name == NULL)
        return pop_kind(d, NODE_Module);
    return make_text(d, NODE_Module, name->text, name->length);
}

ir_node *ir_demangle_context(ir_demangler *d)
{
    ir_node *context = node_is(top(d), NODE_Identifier) ? ir_demangle_module(d) : pop_any(d);

    context = node_bare(context);
    return context != NULL && node_has(context, TRAIT_CONTEXT) ? context : NULL;
}

/* By far the commonest operators, which so have a shorter path than their fields would give. */
ir_node *ir_demangle_nominal(ir_demangler *d, const ir_grammar_rule *rule)
{
    ir_node *name = pop_trait(d, TRAIT_NAME);

    return remember(d, make_type(d, make2(d, rule->kind, ir_demangle_context(d), name)));
}

/* Where only a protocol can stand, its `P` may be left out. */
ir_node *ir_demangle_protocol(ir_demangler *d)
{
    ir_node *type = pop_type(d);
    ir_node *name;

    if (type != NULL)
        return type->child[0]->kind == NODE_Protocol ? type : NULL;
    name = pop_trait(d, TRAIT_NAME);
    return make_type(d, make2(d, NODE_Protocol, ir_demangle_context(d), name));
}

/* Swift 4.0 kept the labels in the parameter tuple. This takes one out of there. */
static ir_node *detach_label(ir_demangler *d, ir_node *element)
{
    ir_node *name = node_last(element, 1);

    if (!node_is(name, NODE_TupleElementName))
        return ir_node_leaf(d, NODE_FirstElementMarker);
    element->child[element->count - 2] = element->child[element->count - 1];
    element->count--;
    return make_text(d, NODE_Identifier, name->text, name->length);
}

static bool is_label(const ir_node *node)
{
    return node_is(node, NODE_Identifier) || node_is(node, NODE_FirstElementMarker);
}

/* The labels of a declaration of that type. NULL, without failing, if it has no list of them. */
static ir_node *pop_labels(ir_demangler *d, ir_node *type)
{
    ir_node *function = ir_node_function_type(type);
    size_t begin = begin_node(d);
    bool has_label = false;

    if (!d->labels_in_tuples && pop_kind(d, NODE_EmptyList) != NULL)
        return ir_node_leaf(d, NODE_LabelList);
    if ((!node_is(function, NODE_FunctionType) && !node_is(function, NODE_NoEscapeFunctionType)) ||
        node_parameter_count(function) == 0)
        return NULL;
    if (d->labels_in_tuples && node_parameters(function)->kind != NODE_Tuple)
        return ir_node_leaf(d, NODE_LabelList);
    for (size_t i = node_parameter_count(function); i-- > 0;) {
        ir_node *label =
            d->labels_in_tuples ? detach_label(d, node_parameters(function)->child[i]) : pop_any(d);

        if (!is_label(label)) {
            d->children.count = begin;
            return NULL;
        }
        has_label |= label->kind == NODE_Identifier;
        ir_node_add_child(d, label);
    }
    if (!has_label)
        d->children.count = begin;
    return end_reversed_node(d, NODE_LabelList, begin);
}

/* `some` types are spelled alike in every declaration, but are not the same type. */
static void claim_opaque_types(ir_demangler *d, ir_node *node, ir_node *owner)
{
    if (!node->has_unowned_opaque)
        return;
    node->has_unowned_opaque = false;
    for (size_t i = 0; i < node->count; i++)
        claim_opaque_types(d, node->child[i], owner);
    if (node->kind == NODE_OpaqueReturnType) {
        ir_node *link = ir_node_leaf(d, NODE_OpaqueReturnTypeParent);

        if (link != NULL) {
            link->payload = HOLDS_OWNER;
            link->owner = owner;
            node->child[node->count++] = link;
        }
    }
}

/* Pops the context, name and labels that come before `type`. `file` may be NULL. */
static ir_node *pop_declaration(ir_demangler *d, ir_node_kind kind, ir_node *type, ir_node *file)
{
    size_t begin = begin_node(d);
    ir_node *declaration;

    add_optional_child(d, file);
    ir_node_add_child(d, type);
    add_optional_child(d, pop_labels(d, type));
    if (ir_node_descriptions[kind].traits & TRAIT_NAMED)
        ir_node_add_child(d, pop_trait(d, TRAIT_NAME));
    ir_node_add_child(d, ir_demangle_context(d));
    declaration = end_reversed_node(d, kind, begin);
    if (declaration != NULL && kind != NODE_Allocator && kind != NODE_Constructor)
        claim_opaque_types(d, type, declaration);
    return declaration;
}

ir_node *ir_demangle_function(ir_demangler *d, const ir_grammar_rule *rule)
{
    ir_node *signature = pop_kind(d, NODE_DependentGenericSignature);
    ir_node *type = ir_demangle_function_signature(d, NODE_FunctionType, NULL);

    if (signature != NULL)
        type = make_type(d, make2(d, NODE_DependentGenericType, signature, type));
    return pop_declaration(d, rule->kind, type, NULL);
}

ir_node *ir_demangle_labelled(ir_demangler *d, const ir_grammar_rule *rule)
{
    bool is_named = ir_node_descriptions[rule->kind].traits & TRAIT_NAMED;
    ir_node *file = is_named ? NULL : pop_kind(d, NODE_PrivateDeclName);

    return pop_declaration(d, rule->kind, pop_type(d), file);
}

ir_node *ir_demangle_storage(ir_demangler *d, const ir_grammar_rule *rule)
{
    ir_node *storage = ir_demangle_labelled(d, rule);
    const ir_term *accessor;

    if (take_if(d, 'p'))
        return storage;
    accessor = take_term(d, ir_terms_accessor);
    return accessor != NULL ? make1(d, accessor->value, storage) : NULL;
}

ir_node *ir_demangle_debugger_type(ir_demangler *d, const ir_grammar_rule *rule)
{
    ir_node *type = pop_type(d);
    ir_node *labels = pop_labels(d, type);

    return labels != NULL ? make2(d, rule->kind, labels, type) : make1(d, rule->kind, type);
}

ir_node *ir_demangle_once(ir_demangler *d, const ir_grammar_rule *rule)
{
    size_t begin = begin_node(d);
    ir_node *variables;

    while (pop_kind(d, NODE_FirstElementMarker) != NULL)
        ir_node_add_child(d, pop_trait(d, TRAIT_NAME));
    variables = end_reversed_node(d, NODE_GlobalVariableOnceDeclList, begin);
    return make2(d, rule->kind, ir_demangle_context(d), variables);
}
