/* Reading the types that are neither functions nor generic parameters. */
#include "mangle/read.h"

enum { BUILTIN_SIZE_LIMIT = 4096 };

/* `y`, then lists of types with `_` between them, then any retroactive conformances. The result
 * has a TypeList for each, outermost first. */
ir_node *ir_demangle_argument_lists(ir_demangler *d, ir_node **conformances)
{
    size_t begin = begin_node(d);

    while (add_optional_child(d, pop_kind(d, NODE_RetroactiveConformance)))
        continue;
    *conformances = d->children.count > begin ? end_reversed_node(d, NODE_TypeList, begin) : NULL;
    do {
        size_t list = begin_node(d);

        while (add_optional_child(d, pop_type(d)))
            continue;
        ir_node_add_child(d, end_reversed_node(d, NODE_TypeList, list));
    } while (pop_kind(d, NODE_FirstElementMarker) != NULL);
    if (pop_kind(d, NODE_EmptyList) == NULL)
        malformed(d);
    return end_reversed_node(d, NODE_TypeList, begin);
}

ir_node *ir_demangle_bind(ir_demangler *d, ir_node *generic, ir_node *arguments)
{
    static const struct {
        ir_node_kind generic, bound;
    } kinds[] = {
        {NODE_Structure, NODE_BoundGenericStructure},
        {NODE_Enum, NODE_BoundGenericEnum},
        {NODE_Class, NODE_BoundGenericClass},
        {NODE_Protocol, NODE_BoundGenericProtocol},
        {NODE_TypeAlias, NODE_BoundGenericTypeAlias},
        {NODE_OtherNominalType, NODE_BoundGenericOtherNominalType},
    };

    if (generic == NULL || arguments == NULL)
        return malformed(d);
    if (arguments->count == 0)
        return generic;
    if (generic->kind == NODE_Function || generic->kind == NODE_Constructor)
        return make2(d, NODE_BoundGenericFunction, generic, arguments);
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        if (kinds[i].generic == generic->kind)
            return make2(d, kinds[i].bound, make_type(d, generic), arguments);
    return malformed(d);
}

/* Gives the first `count` lists to `node` and the contexts around it, the last to the innermost. */
static ir_node *bind_contexts(ir_demangler *d, ir_node *node, const ir_node *lists, size_t count)
{
    bool takes_list = !node_has(node, TRAIT_SHARES_ARGUMENTS);
    size_t outer_count = count - takes_list;

    if (node->count == 0 || !node_has(node, TRAIT_CONTEXT))
        return malformed(d);
    if (outer_count > 0) {
        ir_node *context = node->child[0];
        if (context->kind == NODE_Extension)
            context = ir_node_with_child(d, context, 1,
                                         bind_contexts(d, context->child[1], lists, outer_count));
        else
            context = bind_contexts(d, context, lists, outer_count);
        node = ir_node_with_child(d, node, 0, context);
    }
    return takes_list ? ir_demangle_bind(d, node, lists->child[count - 1]) : node;
}

ir_node *ir_demangle_bound_generic(ir_demangler *d, const ir_grammar_rule *rule)
{
    ir_node *conformances;
    ir_node *lists = ir_demangle_argument_lists(d, &conformances);
    ir_node *generic = ir_demangle_field(d, FIELD_NOMINAL);
    ir_node *bound;

    (void)rule;
    if (lists == NULL || generic == NULL)
        return NULL;
    bound = bind_contexts(d, generic, lists, lists->count);
    if (bound != NULL && conformances != NULL)
        bound = ir_node_with_child(d, bound, bound->count, conformances);
    return remember(d, make_type(d, bound));
}

static ir_node *pop_tuple_element(ir_demangler *d)
{
    size_t begin = begin_node(d);
    ir_node *label;

    add_optional_child(d, pop_kind(d, NODE_VariadicMarker));
    label = pop_kind(d, NODE_Identifier);
    if (label != NULL)
        ir_node_add_child(d, make_text(d, NODE_TupleElementName, label->text, label->length));
    ir_node_add_child(d, pop_type(d));
    return ir_node_end(d, NODE_TupleElement, begin);
}

ir_node *ir_demangle_tuple(ir_demangler *d, const ir_grammar_rule *rule)
{
    return make_type(d, ir_demangle_list(d, rule->kind, pop_tuple_element));
}

ir_node *ir_demangle_pack(ir_demangler *d, const ir_grammar_rule *rule)
{
    return make_type(d, ir_demangle_list(d, rule->kind, pop_type));
}

ir_node *ir_demangle_protocols(ir_demangler *d)
{
    return make1(d, NODE_ProtocolList, ir_demangle_list(d, NODE_TypeList, ir_demangle_protocol));
}

ir_node *ir_demangle_protocol_list(ir_demangler *d, const ir_grammar_rule *rule)
{
    (void)rule;
    return make_type(d, ir_demangle_protocols(d));
}

/* Builtin.Int32, or with the builtin type of its elements, Builtin.Vec4xInt32. */
ir_node *ir_demangle_sized_builtin(ir_demangler *d, const char *name, uint64_t size,
                                   const ir_node *element)
{
    static const char module[] = "Builtin.";
    size_t begin = d->output_length;

    put(d, module);
    put(d, name);
    ir_demangler_put_number(d, size);
    if (element != NULL) {
        put_char(d, 'x');
        ir_demangler_put_bytes(d, element->text + strlen(module), element->length - strlen(module));
    }
    return ir_node_of_output(d, NODE_BuiltinTypeName, begin);
}

static uint32_t take_builtin_size(ir_demangler *d)
{
    uint32_t size = take_natural(d);

    expect(d, '_');
    if (size == 0 || size > BUILTIN_SIZE_LIMIT)
        malformed(d);
    return size;
}

static ir_node *read_builtin(ir_demangler *d)
{
    ir_node *element;

    if (take_if(d, 'i'))
        return ir_demangle_sized_builtin(d, "Int", take_builtin_size(d), NULL);
    if (take_if(d, 'f'))
        return ir_demangle_sized_builtin(d, "FPIEEE", take_builtin_size(d), NULL);
    if (take_if(d, 'v')) {
        element = node_bare(pop_type(d));
        if (!node_is(element, NODE_BuiltinTypeName))
            return NULL;
        return ir_demangle_sized_builtin(d, "Vec", take_builtin_size(d), element);
    }
    if (take_if(d, 'V')) {
        element = pop_type(d);
        return make2(d, NODE_BuiltinFixedArray, pop_type(d), element);
    }
    if (take_if(d, 'T'))
        return ir_node_leaf(d, NODE_BuiltinTupleType);
    return make_term(d, take_term(d, ir_terms_builtin_type));
}

ir_node *ir_demangle_builtin(ir_demangler *d, const ir_grammar_rule *rule)
{
    (void)rule;
    return make_type(d, read_builtin(d));
}

ir_node *ir_demangle_integer(ir_demangler *d, const ir_grammar_rule *rule)
{
    if (take_if(d, 'n'))
        return make_type(d,
                         ir_node_number(d, NODE_NegativeInteger, -(uint64_t)ir_demangle_index(d)));
    return make_type(d, ir_node_number(d, rule->kind, ir_demangle_index(d)));
}

/* A field that is `var` is mangled as inout. */
static ir_node *pop_box_field(ir_demangler *d)
{
    ir_node *type = pop_type(d);

    if (node_is(node_bare(type), NODE_InOut))
        return make1(d, NODE_SILBoxMutableField, make_type(d, type->child[0]->child[0]));
    return make1(d, NODE_SILBoxImmutableField, type);
}

ir_node *ir_demangle_box(ir_demangler *d, const ir_grammar_rule *rule)
{
    return make_type(d,
                     make1(d, rule->kind, ir_demangle_list(d, NODE_SILBoxLayout, pop_box_field)));
}

ir_node *ir_demangle_generic_box(ir_demangler *d, const ir_grammar_rule *rule)
{
    ir_node *parts[3];

    (void)rule;
    parts[1] = pop_kind(d, NODE_DependentGenericSignature);
    parts[2] = ir_demangle_list(d, NODE_TypeList, pop_type);
    parts[0] = ir_demangle_list(d, NODE_SILBoxLayout, pop_box_field);
    return make_type(d, ir_node_make(d, NODE_SILBoxTypeWithLayout, parts, 3));
}

/* The node has room for one more child: the link to its declaration, once that is read. */
ir_node *ir_demangle_opaque_result(ir_demangler *d, const ir_grammar_rule *rule)
{
    ir_node *opaque = make_empty(d, NODE_OpaqueReturnType, 2);

    if (opaque == NULL)
        return NULL;
    opaque->has_unowned_opaque = true;
    if (rule->spelling[1] == 'R')
        opaque->child[opaque->count++] =
            ir_node_number(d, NODE_OpaqueReturnTypeIndex, ir_demangle_index(d));
    return make_type(d, opaque);
}

ir_node *ir_demangle_opaque_type(ir_demangler *d, const ir_grammar_rule *rule)
{
    ir_node *parts[4];

    parts[1] = ir_demangle_field(d, FIELD_INDEX);
    parts[2] = ir_demangle_argument_lists(d, &parts[3]);
    parts[0] = pop_any(d);
    return remember(d, make_type(d, ir_node_make(d, rule->kind, parts, parts[3] != NULL ? 4 : 3)));
}
