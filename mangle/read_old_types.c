/* Reading the types of the old scheme. */
#include "mangle/read_old.h"

static const ir_term function_kinds[] = {
    {"F", "", NODE_FunctionType},
    {"f", "", NODE_UncurriedFunctionType},
    {"b", "", NODE_ObjCBlock},
    {"c", "", NODE_CFunctionPointer},
    {"K", "", NODE_AutoClosureType},
    {"Xf", "", NODE_ThinFunctionType},
    END_OF_TERMS,
};

static const ir_term wrapper_kinds[] = {
    {"M", "", NODE_Metatype},    {"PM", "", NODE_ExistentialMetatype},
    {"D", "", NODE_DynamicSelf}, {"Xb", "", NODE_SILBoxType},
    {"Xo", "", NODE_Unowned},    {"Xu", "", NODE_Unmanaged},
    {"Xw", "", NODE_Weak},       END_OF_TERMS,
};

static const ir_term modifier_kinds[] = {
    {"R", "", NODE_InOut}, {"k", "", NODE_NoDerivative}, END_OF_TERMS};

/* A letter that names no kind is skipped. */
static void add_differentiability(ir_demangler *d)
{
    const ir_term *kind = ir_term_of_value(ir_terms_differentiability, (unsigned char)take(d));

    if (kind != NULL)
        ir_node_add_child(d, ir_node_number(d, NODE_DifferentiableFunctionType, kind->value));
}

static ir_node *read_function(ir_old_reader *r, ir_node_kind kind)
{
    ir_demangler *d = r->d;
    size_t begin = begin_node(d);
    bool is_sendable;

    if (take_if(d, 'z'))
        ir_node_add_child(d, ir_node_leaf(d, NODE_ThrowsAnnotation));
    is_sendable = take_if(d, 'y');
    if (take_if(d, 'Z'))
        ir_node_add_child(d, ir_node_leaf(d, NODE_AsyncAnnotation));
    if (is_sendable)
        ir_node_add_child(d, ir_node_leaf(d, NODE_ConcurrentFunctionType));
    if (take_if(d, 'D'))
        add_differentiability(d);
    if (take_if(d, 'Y'))
        ir_node_add_child(d, make1(d, NODE_GlobalActorFunctionType, ir_old_type(r)));
    ir_node_add_child(d, make1(d, NODE_ArgumentTuple, ir_old_type(r)));
    ir_node_add_child(d, make1(d, NODE_ReturnType, ir_old_type(r)));
    return ir_node_end(d, kind, begin);
}

static void add_sil_values(ir_old_reader *r, ir_node_kind kind, const ir_term *conventions)
{
    ir_demangler *d = r->d;

    while (!is_at_list_end(d, '_')) {
        bool is_error = kind == NODE_ImplResult && take_if(d, 'z');
        ir_node *convention = make_term(d, take_term(d, conventions));

        ir_node_add_child(
            d, make2(d, is_error ? NODE_ImplErrorResult : kind, convention, ir_old_type(r)));
    }
}

static ir_node *read_sil_function(ir_old_reader *r)
{
    ir_demangler *d = r->d;
    size_t begin = begin_node(d);

    ir_node_add_child(d, make_term(d, take_term(d, ir_terms_old_callee)));
    if (peek(d) == 'C')
        ir_node_add_child(d, make1(d, NODE_ImplFunctionConvention,
                                   make_term(d, take_term(d, ir_terms_old_representation))));
    for (const ir_term *term = ir_terms_function_attribute; term->word != NULL; term++)
        if (take_if(d, term->code[0]))
            ir_node_add_child(d, make_term(d, term));
    if (take_if(d, 'G'))
        ir_node_add_child(d, ir_old_signature(r, NODE_DependentGenericSignature));
    else if (take_if(d, 'g'))
        ir_node_add_child(d, ir_old_signature(r, NODE_DependentPseudogenericSignature));
    expect(d, '_');
    add_sil_values(r, NODE_ImplParameter, ir_terms_old_parameter_convention);
    add_sil_values(r, NODE_ImplResult, ir_terms_old_result_convention);
    return ir_node_end(d, NODE_ImplFunctionType, begin);
}

static ir_node *read_tuple(ir_old_reader *r, bool is_variadic)
{
    ir_demangler *d = r->d;
    size_t tuple = begin_node(d);

    while (!is_at_list_end(d, '_')) {
        ir_node *label = is_digit(peek(d)) ? ir_old_identifier(d, NODE_TupleElementName) : NULL;
        ir_node *type = ir_old_type(r);
        size_t element = begin_node(d);

        if (is_variadic && peek(d) == '_')
            ir_node_add_child(d, ir_node_leaf(d, NODE_VariadicMarker));
        add_optional_child(d, label);
        ir_node_add_child(d, type);
        ir_node_add_child(d, ir_node_end(d, NODE_TupleElement, element));
    }
    return ir_node_end(d, NODE_Tuple, tuple);
}

static ir_node *read_builtin(ir_demangler *d, bool is_element)
{
    char sort = peek(d);
    uint64_t size;

    if (is_next_among(d, is_element ? "p" : "bBOoptw"))
        return make_term(d, take_term(d, ir_terms_builtin_type));
    if (!take_if(d, 'i') && !take_if(d, 'f') && (is_element || !take_if(d, 'v')))
        return malformed(d);
    size = take_number(d);
    expect(d, sort == 'v' ? 'B' : '_');
    if (sort == 'v')
        return ir_demangle_sized_builtin(d, "Vec", size, read_builtin(d, true));
    return ir_demangle_sized_builtin(d, sort == 'i' ? "Int" : "FPIEEE", size, NULL);
}

static ir_node *read_box_field(ir_old_reader *r)
{
    bool is_mutable = take_if(r->d, 'm');

    if (!is_mutable)
        expect(r->d, 'i');
    return make1(r->d, is_mutable ? NODE_SILBoxMutableField : NODE_SILBoxImmutableField,
                 ir_old_type(r));
}

static ir_node *read_box(ir_old_reader *r)
{
    bool is_generic = take_if(r->d, 'G');
    ir_node *parts[3] = {NULL};

    if (is_generic)
        parts[1] = ir_old_signature(r, NODE_DependentGenericSignature);
    parts[0] = ir_old_list(r, NODE_SILBoxLayout, read_box_field);
    if (is_generic)
        parts[2] = ir_old_list(r, NODE_TypeList, ir_old_type);
    return ir_node_make(r->d, NODE_SILBoxTypeWithLayout, parts, is_generic ? 3 : 1);
}

/* What follows `X`, apart from the plain wrappers. */
static ir_node *read_lowered_type(ir_old_reader *r)
{
    ir_demangler *d = r->d;
    bool is_existential = take_if(d, 'P');
    ir_node *part;

    if (take_if(d, 'M')) {
        part = make_term(d, take_term(d, ir_terms_metatype_representation));
        return make2(d, is_existential ? NODE_ExistentialMetatype : NODE_Metatype, part,
                     ir_old_type(r));
    }
    if (is_existential)
        return make1(d, NODE_ProtocolList, ir_old_list(r, NODE_TypeList, ir_old_protocol));
    if (take_if(d, 'F'))
        return read_sil_function(r);
    return take_if(d, 'B') ? read_box(r) : NULL;
}

static ir_node *read_archetype(ir_old_reader *r)
{
    ir_demangler *d = r->d;
    ir_node *base;

    if (take_if(d, 'Q'))
        base = ir_old_nested(r, read_archetype);
    else if (is_next_among(d, "Ss"))
        base = ir_old_context(r);
    else
        return NULL;
    return remember(d,
                    make2(d, NODE_AssociatedTypeRef, base, ir_old_identifier(d, NODE_Identifier)));
}

static ir_node *read_structural_type(ir_old_reader *r)
{
    ir_demangler *d = r->d;
    char sort = take(d);
    ir_node *part;

    switch (sort) {
    case 'B':
        return read_builtin(d, false);
    case 'E':
        expect(d, 'R');
        expect(d, 'R');
        return ir_node_word(d, NODE_ErrorType, "");
    case 'P':
        return make1(d, NODE_ProtocolList, ir_old_list(r, NODE_TypeList, ir_old_protocol));
    case 'Q':
        if (take_if(d, 'U'))
            return make1(d, NODE_OpaqueReturnType,
                         ir_node_number(d, NODE_OpaqueReturnTypeIndex, take_wide_index(d)));
        return take_if(d, 'u') ? ir_node_leaf(d, NODE_OpaqueReturnType) : read_archetype(r);
    case 'T':
    case 't':
        return read_tuple(r, sort == 't');
    case 'X':
        return read_lowered_type(r);
    case 'a':
        return ir_old_named_in(d, NODE_TypeAlias, ir_old_context(r));
    case 'q':
        if (is_digit(peek(d)) || peek(d) == '_' || peek(d) == 'd')
            return ir_old_parameter(d);
        return ir_old_member_of(r, node_bare(ir_old_type(r)));
    case 'u':
        part = ir_old_signature(r, NODE_DependentGenericSignature);
        return make2(d, NODE_DependentGenericType, part, ir_old_type(r));
    default:
        return NULL;
    }
}

static ir_node *read_bare_type(ir_old_reader *r)
{
    ir_demangler *d = r->d;
    const ir_term *term = take_term(d, function_kinds);

    if (term != NULL)
        return read_function(r, term->value);
    if ((term = take_term(d, wrapper_kinds)) != NULL)
        return make1(d, term->value, ir_old_type(r));
    if ((term = take_term(d, modifier_kinds)) != NULL)
        return make1(d, term->value, node_bare(ir_old_type(r)));
    if (is_next_among(d, "SVOCG"))
        return ir_old_context(r);
    return is_next_among(d, "xwW") ? ir_old_dependent(r) : read_structural_type(r);
}

ir_node *ir_old_type(ir_old_reader *r)
{
    return make_type(r->d, ir_old_nested(r, read_bare_type));
}
