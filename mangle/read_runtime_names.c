/* Reading the `_Tt` names by which the Objective-C runtime knows Swift types.
 *
 * They keep the prefix grammar of Swift 3, so this is a recursive descent. It makes the same
 * nodes as the current grammar does. A local type brings in the function that it is declared in. */
#include "mangle/punycode.h"
#include "mangle/read.h"

typedef struct {
    ir_demangler *d;
    unsigned depth;
} reader;

static ir_node *read_type(reader *r);
static ir_node *read_context(reader *r);

static const ir_term nominal_kinds[] = {
    {"V", "", NODE_Structure}, {"O", "", NODE_Enum},      {"C", "", NODE_Class},
    {"P", "", NODE_Protocol},  {"a", "", NODE_TypeAlias}, {0},
};

/* Those that the current grammar spells differently or not at all. */
static const ir_term former_standard_types[] = {
    {"c", "UnicodeScalar", NODE_Structure},
    {"Q", "ImplicitlyUnwrappedOptional", NODE_Enum},
    {0},
};

static const ir_term operator_kinds[] = {
    {"oi", "", NODE_InfixOperator},
    {"op", "", NODE_PrefixOperator},
    {"oP", "", NODE_PostfixOperator},
    {0},
};

static const ir_term function_kinds[] = {
    {"F", "", NODE_FunctionType},
    {"f", "", NODE_UncurriedFunctionType},
    {"b", "", NODE_ObjCBlock},
    {"c", "", NODE_CFunctionPointer},
    {"K", "", NODE_AutoClosureType},
    {"Xf", "", NODE_ThinFunctionType},
    {0},
};

static const ir_term wrapper_kinds[] = {
    {"M", "", NODE_Metatype},    {"PM", "", NODE_ExistentialMetatype},
    {"D", "", NODE_DynamicSelf}, {"Xb", "", NODE_SILBoxType},
    {"Xo", "", NODE_Unowned},    {"Xu", "", NODE_Unmanaged},
    {"Xw", "", NODE_Weak},       {0},
};

static const ir_term modifier_kinds[] = {{"R", "", NODE_InOut}, {"k", "", NODE_NoDerivative}, {0}};

static const ir_term untyped_members[] = {
    {"D", "", NODE_Deallocator},   {"Z", "", NODE_IsolatedDeallocator},
    {"d", "", NODE_Destructor},    {"e", "", NODE_IVarInitializer},
    {"E", "", NODE_IVarDestroyer}, {0},
};

static const ir_term constructors[] = {{"C", "", NODE_Allocator}, {"c", "", NODE_Constructor}, {0}};
static const ir_term closures[] = {
    {"U", "", NODE_ExplicitClosure}, {"u", "", NODE_ImplicitClosure}, {0}};

/* The conventions of SIL function types, in the order callee, parameter, result. */
static const struct {
    char letter;
    const char *words[3];
} conventions[] = {
    {'a', {NULL, NULL, "@autoreleased"}},
    {'d', {"@callee_unowned", "@unowned", "@unowned"}},
    {'D', {NULL, NULL, "@unowned_inner_pointer"}},
    {'g', {"@callee_guaranteed", "@guaranteed", NULL}},
    {'e', {NULL, "@deallocating", NULL}},
    {'i', {NULL, "@in", "@out"}},
    {'l', {NULL, "@inout", NULL}},
    {'o', {"@callee_owned", "@owned", "@owned"}},
    {'t', {"@convention(thin)", NULL, NULL}},
};

static const ir_term representations[] = {
    {"Cb", "block", NODE_ImplFunctionConventionName},
    {"Cc", "c", NODE_ImplFunctionConventionName},
    {"Cm", "method", NODE_ImplFunctionConventionName},
    {"CO", "objc_method", NODE_ImplFunctionConventionName},
    {"Cw", "witness_method", NODE_ImplFunctionConventionName},
    {0},
};

static ir_node *nested(reader *r, ir_node *(*read)(reader *))
{
    ir_node *node;

    if (r->depth >= DEMANGLE_DEPTH_LIMIT)
        ir_demangler_fail(r->d, IR_DEMANGLE_TOO_LARGE);
    if (has_failed(r->d))
        return NULL;
    r->depth++;
    node = read(r);
    r->depth--;
    return node != NULL ? node : malformed(r->d);
}

static bool is_at_list_end(ir_demangler *d, char terminator)
{
    return take_if(d, terminator) || has_failed(d);
}

/* Numbers had no limit, and wrap round. */
static uint64_t take_number(ir_demangler *d)
{
    uint64_t number = 0;

    if (!is_digit(peek(d)))
        malformed(d);
    while (is_digit(peek(d)))
        number = 10 * number + (uint64_t)(take(d) - '0');
    return number;
}

static uint64_t take_wide_index(ir_demangler *d)
{
    uint64_t index = peek(d) == '_' ? 0 : take_number(d) + 1;

    expect(d, '_');
    return index;
}

/* Names */

static ir_node *read_identifier(ir_demangler *d, ir_node_kind kind)
{
    bool is_punycode = take_if(d, 'X');
    const ir_term *fixity = kind == NODE_Identifier ? take_term(d, operator_kinds) : NULL;
    ir_node *name = ir_demangle_counted_text(d, kind);

    if (name != NULL && is_punycode) {
        size_t begin = d->output_length;

        ir_punycode_decode(d, name->text, name->length);
        name = ir_node_of_output(d, kind, begin);
    }
    return fixity != NULL ? ir_demangle_operator_name(d, fixity->value, name) : name;
}

static ir_node *read_decl_name(ir_demangler *d)
{
    bool is_local = take_if(d, 'L');
    ir_node *discriminator;

    if (!is_local && !take_if(d, 'P'))
        return read_identifier(d, NODE_Identifier);
    discriminator = is_local ? make_number(d, NODE_Number, take_wide_index(d))
                             : read_identifier(d, NODE_Identifier);
    return make2(d, is_local ? NODE_LocalDeclName : NODE_PrivateDeclName, discriminator,
                 read_identifier(d, NODE_Identifier));
}

/* What follows `S`. */
static ir_node *read_substitution(ir_demangler *d)
{
    const ir_term *former = take_term(d, former_standard_types);
    uint64_t index;

    if (former != NULL)
        return make2(d, former->value, make_word(d, NODE_Module, "Swift"),
                     make_word(d, NODE_Identifier, former->word));
    if (peek(d) == 'o' || peek(d) == 'C') {
        d->at--;
        return make_term(d, take_term(d, ir_terms_standard_module));
    }
    if (is_next_among(d, "abdfiVvPpqRrSu"))
        return node_bare(d->standard_types[0][(unsigned char)take(d)]);
    index = take_wide_index(d);
    return index < d->substitutions.count ? d->substitutions.items[index] : malformed(d);
}

static ir_node *read_module(ir_demangler *d)
{
    ir_node *module;

    if (take_if(d, 's'))
        return make_word(d, NODE_Module, "Swift");
    if (!take_if(d, 'S'))
        return remember(d, read_identifier(d, NODE_Module));
    module = read_substitution(d);
    return node_is(module, NODE_Module) ? module : malformed(d);
}

static ir_node *read_named_in(ir_demangler *d, ir_node_kind kind, ir_node *context)
{
    return remember(d, make2(d, kind, context, read_decl_name(d)));
}

/* A substitution here is the protocol, or its module. */
static ir_node *protocol_after(ir_demangler *d, ir_node *substitution)
{
    if (node_is(substitution, NODE_Module))
        substitution = read_named_in(d, NODE_Protocol, substitution);
    return make_type(d, node_is(substitution, NODE_Protocol) ? substitution : NULL);
}

static ir_node *read_protocol(reader *r)
{
    if (take_if(r->d, 'S'))
        return protocol_after(r->d, read_substitution(r->d));
    return make_type(r->d, read_named_in(r->d, NODE_Protocol, read_context(r)));
}

/* Generics */

static ir_node *read_parameter(ir_demangler *d)
{
    uint64_t depth = take_if(d, 'd') ? take_wide_index(d) + 1 : 0;
    uint64_t index = depth == 0 && take_if(d, 'x') ? 0 : take_wide_index(d) + (depth == 0);

    return make2(d, NODE_DependentGenericParamType, make_number(d, NODE_Index, depth),
                 make_number(d, NODE_Index, index));
}

static ir_node *read_member_of(reader *r, ir_node *base)
{
    ir_demangler *d = r->d;
    ir_node *name;

    if (take_if(d, 'S')) {
        name = read_substitution(d);
    } else if (take_if(d, 'P')) {
        ir_node *protocol = read_protocol(r);

        name = remember(d, make2(d, NODE_DependentAssociatedTypeRef,
                                 read_identifier(d, NODE_Identifier), protocol));
    } else {
        name = remember(
            d, make1(d, NODE_DependentAssociatedTypeRef, read_identifier(d, NODE_Identifier)));
    }
    return make2(d, NODE_DependentMemberType, make_type(d, base),
                 node_is(name, NODE_DependentAssociatedTypeRef) ? name : NULL);
}

/* A generic parameter, a member of one (`w`) or a path of members (`W`). */
static ir_node *read_dependent(reader *r)
{
    ir_demangler *d = r->d;
    bool is_member = take_if(d, 'w');
    bool is_path = !is_member && take_if(d, 'W');
    ir_node *type = read_parameter(d);

    while (is_path && !is_at_list_end(d, '_'))
        type = read_member_of(r, type);
    return is_member ? read_member_of(r, type) : type;
}

static ir_node *read_layout_requirement(ir_demangler *d, ir_node *subject)
{
    const ir_term *layout = is_next_among(d, "URNTEeMm") ? take_term(d, ir_terms_layout) : NULL;
    size_t begin = begin_node(d);

    if (layout == NULL)
        return malformed(d);
    add_child(d, subject);
    add_child(d, make_word(d, NODE_Identifier, layout->code));
    for (size_t i = 0; i < layout->value; i++) {
        if (i > 0)
            expect(d, '_');
        add_child(d, make_number(d, NODE_Number, take_number(d)));
    }
    return end_node(d, NODE_DependentGenericLayoutRequirement, begin);
}

static ir_node *read_requirement(reader *r)
{
    ir_demangler *d = r->d;
    ir_node *subject = make_type(d, read_dependent(r));
    ir_node *bound;

    if (take_if(d, 'z'))
        return make2(d, NODE_DependentGenericSameTypeRequirement, subject, read_type(r));
    if (take_if(d, 'l'))
        return read_layout_requirement(d, subject);
    if (take_if(d, 'S')) {
        bound = read_substitution(d);
        bound = node_is(bound, NODE_Class) ? make_type(d, bound) : protocol_after(d, bound);
    } else {
        bound = peek(d) == 'C' ? read_type(r) : read_protocol(r);
    }
    return make2(d, NODE_DependentGenericConformanceRequirement, subject, bound);
}

static ir_node *read_signature(reader *r, ir_node_kind kind)
{
    ir_demangler *d = r->d;
    size_t begin = begin_node(d);

    while (peek(d) != 'R' && peek(d) != 'r' && !has_failed(d))
        add_child(d, make_number(d, NODE_DependentGenericParamCount,
                                 take_if(d, 'z') ? 0 : take_wide_index(d) + 1));
    if (d->children.count == begin)
        add_child(d, make_number(d, NODE_DependentGenericParamCount, 1));
    take_if(d, 'R');
    while (!is_at_list_end(d, 'r'))
        add_child(d, read_requirement(r));
    return end_node(d, kind, begin);
}

static ir_node *read_list(reader *r, ir_node *(*read)(reader *))
{
    size_t begin = begin_node(r->d);

    while (!is_at_list_end(r->d, '_'))
        add_child(r->d, read(r));
    return end_node(r->d, NODE_TypeList, begin);
}

/* Each enclosing nominal type has a list of arguments, the outermost first. */
static ir_node *read_arguments_of(reader *r, ir_node *generic)
{
    if (generic == NULL || !node_has(generic, TRAIT_NOMINAL))
        return malformed(r->d);
    if (node_has(generic->child[0], TRAIT_NOMINAL)) {
        r->depth++;
        generic = ir_node_with_child(r->d, generic, 0, read_arguments_of(r, generic->child[0]));
        r->depth--;
    }
    return ir_demangle_bind(r->d, generic, read_list(r, read_type));
}

static ir_node *read_bound_generic(reader *r)
{
    return is_next_among(r->d, "SVOC") ? read_arguments_of(r, read_context(r)) : NULL;
}

/* Contexts */

static ir_node *read_named_member(reader *r, ir_node_kind kind, ir_node *context)
{
    ir_node *parts[3] = {context, read_decl_name(r->d)};

    parts[2] = read_type(r);
    if (kind == NODE_Variable && parts[1] != NULL && node_text_is(parts[1], "subscript"))
        return make2(r->d, NODE_Subscript, context, parts[2]);
    return ir_node_make(r->d, kind, parts, 3);
}

/* What follows the context of a function (`F`), a variable (`v`) or an initial value (`I`). */
static ir_node *read_member(reader *r, char sort, ir_node *context)
{
    ir_demangler *d = r->d;
    const ir_term *term = take_term(d, untyped_members);

    if (term != NULL)
        return make1(d, term->value, context);
    if ((term = take_term(d, constructors)) != NULL)
        return make2(d, term->value, context, read_type(r));
    if ((term = take_term(d, closures)) != NULL) {
        ir_node *parts[3] = {context, make_number(d, NODE_Number, take_wide_index(d))};

        parts[2] = read_type(r);
        return ir_node_make(d, term->value, parts, 3);
    }
    if (sort == 'I' && take_if(d, 'A'))
        return make2(d, NODE_DefaultArgumentInitializer, context,
                     make_number(d, NODE_Number, take_wide_index(d)));
    if (sort == 'I')
        return take_if(d, 'i') ? make1(d, NODE_Initializer, context) : NULL;
    if ((term = take_term(d, ir_terms_accessor)) != NULL)
        return make1(d, term->value, read_named_member(r, NODE_Variable, context));
    return read_named_member(r, sort == 'v' ? NODE_Variable : NODE_Function, context);
}

static ir_node *read_extension(reader *r, bool is_constrained)
{
    ir_node *parts[3] = {read_module(r->d)};

    parts[2] = is_constrained ? read_signature(r, NODE_DependentGenericSignature) : NULL;
    parts[1] = read_context(r);
    return ir_node_make(r->d, NODE_Extension, parts, is_constrained ? 3 : 2);
}

static ir_node *read_any_context(reader *r)
{
    ir_demangler *d = r->d;
    const ir_term *nominal = peek(d) != 'a' ? take_term(d, nominal_kinds) : NULL;
    char sort = peek(d);

    if (nominal != NULL)
        return read_named_in(d, nominal->value, read_context(r));
    if (take_if(d, 'S'))
        return read_substitution(d);
    if (take_if(d, 'G'))
        return read_bound_generic(r);
    if (take_if(d, 'E') || take_if(d, 'e'))
        return read_extension(r, sort == 'e');
    if (take_if(d, 'Z'))
        return make1(d, NODE_Static, read_context(r));
    if (take_if(d, 'F') || take_if(d, 'v') || take_if(d, 'I'))
        return read_member(r, sort, read_context(r));
    return read_module(d);
}

static ir_node *read_context(reader *r)
{
    return nested(r, read_any_context);
}

/* Types */

static ir_node *read_function(reader *r, ir_node_kind kind)
{
    ir_demangler *d = r->d;
    size_t begin = begin_node(d);

    if (take_if(d, 'z'))
        add_child(d, make_leaf(d, NODE_ThrowsAnnotation));
    if (take_if(d, 'y'))
        add_child(d, make_leaf(d, NODE_ConcurrentFunctionType));
    if (take_if(d, 'Z'))
        add_child(d, make_leaf(d, NODE_AsyncAnnotation));
    if (peek(d) == 'D' && ir_term_at(ir_terms_differentiability, ++d->at) != NULL)
        add_child(d,
                  take_term_value(d, ir_terms_differentiability, NODE_DifferentiableFunctionType));
    if (take_if(d, 'Y'))
        add_child(d, make1(d, NODE_GlobalActorFunctionType, read_type(r)));
    add_child(d, make1(d, NODE_ArgumentTuple, read_type(r)));
    add_child(d, make1(d, NODE_ReturnType, read_type(r)));
    return end_node(d, kind, begin);
}

static ir_node *read_convention(ir_demangler *d, size_t column)
{
    for (size_t i = 0; i < sizeof conventions / sizeof *conventions; i++)
        if (conventions[i].words[column] != NULL && take_if(d, conventions[i].letter))
            return make_word(d, NODE_ImplConvention, conventions[i].words[column]);
    return malformed(d);
}

static void add_sil_values(reader *r, ir_node_kind kind, size_t column)
{
    ir_demangler *d = r->d;

    while (!is_at_list_end(d, '_')) {
        bool is_error = kind == NODE_ImplResult && take_if(d, 'z');
        ir_node *convention = read_convention(d, column);

        add_child(d, make2(d, is_error ? NODE_ImplErrorResult : kind, convention, read_type(r)));
    }
}

static ir_node *read_sil_function(reader *r)
{
    ir_demangler *d = r->d;
    size_t begin = begin_node(d);

    add_child(d, read_convention(d, 0));
    if (peek(d) == 'C')
        add_child(
            d, make1(d, NODE_ImplFunctionConvention, make_term(d, take_term(d, representations))));
    for (const ir_term *term = ir_terms_function_attribute; term->code != NULL; term++)
        if (take_if(d, term->code[0]))
            add_child(d, make_term(d, term));
    if (take_if(d, 'G'))
        add_child(d, read_signature(r, NODE_DependentGenericSignature));
    else if (take_if(d, 'g'))
        add_child(d, read_signature(r, NODE_DependentPseudogenericSignature));
    expect(d, '_');
    add_sil_values(r, NODE_ImplParameter, 1);
    add_sil_values(r, NODE_ImplResult, 2);
    return end_node(d, NODE_ImplFunctionType, begin);
}

static ir_node *read_tuple(reader *r, bool is_variadic)
{
    ir_demangler *d = r->d;
    size_t tuple = begin_node(d);

    while (!is_at_list_end(d, '_')) {
        ir_node *label = is_digit(peek(d)) ? read_identifier(d, NODE_TupleElementName) : NULL;
        ir_node *type = read_type(r);
        size_t element = begin_node(d);

        if (is_variadic && peek(d) == '_')
            add_child(d, make_leaf(d, NODE_VariadicMarker));
        add_optional_child(d, label);
        add_child(d, type);
        add_child(d, end_node(d, NODE_TupleElement, element));
    }
    return end_node(d, NODE_Tuple, tuple);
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

static ir_node *read_box_field(reader *r)
{
    bool is_mutable = take_if(r->d, 'm');

    if (!is_mutable)
        expect(r->d, 'i');
    return make1(r->d, is_mutable ? NODE_SILBoxMutableField : NODE_SILBoxImmutableField,
                 read_type(r));
}

/* What follows `X`, apart from the plain wrappers. */
static ir_node *read_lowered_type(reader *r)
{
    ir_demangler *d = r->d;
    bool is_existential = take_if(d, 'P');
    ir_node *part;

    if (take_if(d, 'M')) {
        part = make_term(d, take_term(d, ir_terms_metatype_representation));
        return make2(d, is_existential ? NODE_ExistentialMetatype : NODE_Metatype, part,
                     read_type(r));
    }
    if (!is_existential && take_if(d, 'F'))
        return read_sil_function(r);
    if (is_existential || !take_if(d, 'B') || (part = read_list(r, read_box_field)) == NULL)
        return NULL;
    return make1(d, NODE_SILBoxTypeWithLayout,
                 ir_node_make(d, NODE_SILBoxLayout, part->child, part->count));
}

/* What follows `Q`. */
static ir_node *read_archetype(reader *r)
{
    ir_demangler *d = r->d;
    ir_node *base;

    if (take_if(d, 'u'))
        return make_leaf(d, NODE_OpaqueReturnType);
    if (take_if(d, 'U'))
        return make1(d, NODE_OpaqueReturnType,
                     make_number(d, NODE_OpaqueReturnTypeIndex, take_wide_index(d)));
    if (take_if(d, 'Q'))
        base = nested(r, read_archetype);
    else
        base = peek(d) == 'S' || peek(d) == 's' ? read_context(r) : NULL;
    return remember(d, make2(d, NODE_AssociatedTypeRef, base, read_identifier(d, NODE_Identifier)));
}

static ir_node *read_structural_type(reader *r)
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
        return make_word(d, NODE_ErrorType, "");
    case 'P':
        return make1(d, NODE_ProtocolList, read_list(r, read_protocol));
    case 'Q':
        return read_archetype(r);
    case 'T':
    case 't':
        return read_tuple(r, sort == 't');
    case 'X':
        return read_lowered_type(r);
    case 'a':
        return read_named_in(d, NODE_TypeAlias, read_context(r));
    case 'q':
        if (is_digit(peek(d)) || peek(d) == '_' || peek(d) == 'd')
            return read_parameter(d);
        return read_member_of(r, node_bare(read_type(r)));
    case 'u':
        part = read_signature(r, NODE_DependentGenericSignature);
        return make2(d, NODE_DependentGenericType, part, read_type(r));
    default:
        return NULL;
    }
}

static ir_node *read_bare_type(reader *r)
{
    ir_demangler *d = r->d;
    const ir_term *term = take_term(d, function_kinds);

    if (term != NULL)
        return read_function(r, term->value);
    if ((term = take_term(d, wrapper_kinds)) != NULL)
        return make1(d, term->value, read_type(r));
    if ((term = take_term(d, modifier_kinds)) != NULL)
        return make1(d, term->value, node_bare(read_type(r)));
    if (is_next_among(d, "SVOCG"))
        return read_any_context(r);
    return is_next_among(d, "xwW") ? read_dependent(r) : read_structural_type(r);
}

static ir_node *read_type(reader *r)
{
    return make_type(r->d, nested(r, read_bare_type));
}

ir_node *ir_demangle_runtime_name(ir_demangler *d, const char *text, size_t length)
{
    reader r = {d, 0};
    size_t begin = begin_node(d);

    if (!ir_demangle_begin(d, text, length))
        return NULL;
    add_child(d, make1(d, NODE_TypeMangling, read_type(&r)));
    if (d->at < d->end)
        add_child(d, make_text(d, NODE_Suffix, d->at, (size_t)(d->end - d->at)));
    return end_node(d, NODE_Global, begin);
}
