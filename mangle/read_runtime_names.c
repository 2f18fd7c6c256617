/* Reading the `_Tt` names by which the Objective-C runtime knows Swift types.
 *
 * They keep the prefix grammar of Swift 3, so this is a recursive descent. It makes the same
 * nodes as the current grammar does. A local type brings in the function that it is declared in. */
#include "mangle/punycode.h"
#include "mangle/read_runtime.h"

static const ir_term nominal_kinds[] = {
    {"V", "", NODE_Structure}, {"O", "", NODE_Enum},      {"C", "", NODE_Class},
    {"P", "", NODE_Protocol},  {"a", "", NODE_TypeAlias}, END_OF_TERMS,
};

/* Those that the current grammar spells differently or not at all. */
static const ir_term former_standard_types[] = {
    {"c", "UnicodeScalar", NODE_Structure},
    {"Q", "ImplicitlyUnwrappedOptional", NODE_Enum},
    END_OF_TERMS,
};

static const ir_term operator_kinds[] = {
    {"oi", "", NODE_InfixOperator},
    {"op", "", NODE_PrefixOperator},
    {"oP", "", NODE_PostfixOperator},
    END_OF_TERMS,
};

static const ir_term untyped_members[] = {
    {"D", "", NODE_Deallocator},   {"Z", "", NODE_IsolatedDeallocator},
    {"d", "", NODE_Destructor},    {"e", "", NODE_IVarInitializer},
    {"E", "", NODE_IVarDestroyer}, END_OF_TERMS,
};

static const ir_term constructors[] = {
    {"C", "", NODE_Allocator}, {"c", "", NODE_Constructor}, END_OF_TERMS};
static const ir_term closures[] = {
    {"U", "", NODE_ExplicitClosure}, {"u", "", NODE_ImplicitClosure}, END_OF_TERMS};

ir_node *ir_runtime_nested(ir_runtime_reader *r, ir_node *(*read)(ir_runtime_reader *))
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

/* Names */

ir_node *ir_runtime_identifier(ir_demangler *d, ir_node_kind kind)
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
        return ir_runtime_identifier(d, NODE_Identifier);
    discriminator = is_local ? ir_node_number(d, NODE_Number, take_wide_index(d))
                             : ir_runtime_identifier(d, NODE_Identifier);
    return make2(d, is_local ? NODE_LocalDeclName : NODE_PrivateDeclName, discriminator,
                 ir_runtime_identifier(d, NODE_Identifier));
}

/* What follows `S`. */
static ir_node *read_substitution(ir_demangler *d)
{
    const ir_term *former = take_term(d, former_standard_types);
    uint64_t index;

    if (former != NULL)
        return make2(d, former->value, ir_node_word(d, NODE_Module, "Swift"),
                     ir_node_word(d, NODE_Identifier, former->word));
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
        return ir_node_word(d, NODE_Module, "Swift");
    if (!take_if(d, 'S'))
        return remember(d, ir_runtime_identifier(d, NODE_Module));
    module = read_substitution(d);
    return node_is(module, NODE_Module) ? module : malformed(d);
}

ir_node *ir_runtime_named_in(ir_demangler *d, ir_node_kind kind, ir_node *context)
{
    return remember(d, make2(d, kind, context, read_decl_name(d)));
}

/* A substitution here is the protocol, or its module. */
static ir_node *protocol_after(ir_demangler *d, ir_node *substitution)
{
    if (node_is(substitution, NODE_Module))
        substitution = ir_runtime_named_in(d, NODE_Protocol, substitution);
    return make_type(d, node_is(substitution, NODE_Protocol) ? substitution : NULL);
}

ir_node *ir_runtime_protocol(ir_runtime_reader *r)
{
    if (take_if(r->d, 'S'))
        return protocol_after(r->d, read_substitution(r->d));
    return make_type(r->d, ir_runtime_named_in(r->d, NODE_Protocol, ir_runtime_context(r)));
}

/* Generics */

ir_node *ir_runtime_parameter(ir_demangler *d)
{
    uint64_t depth = take_if(d, 'd') ? take_wide_index(d) + 1 : 0;
    uint64_t index = depth == 0 && take_if(d, 'x') ? 0 : take_wide_index(d) + (depth == 0);

    return make2(d, NODE_DependentGenericParamType, ir_node_number(d, NODE_Index, depth),
                 ir_node_number(d, NODE_Index, index));
}

ir_node *ir_runtime_member_of(ir_runtime_reader *r, ir_node *base)
{
    ir_demangler *d = r->d;
    ir_node *name;

    if (take_if(d, 'S')) {
        name = read_substitution(d);
    } else if (take_if(d, 'P')) {
        ir_node *protocol = ir_runtime_protocol(r);

        name = remember(d, make2(d, NODE_DependentAssociatedTypeRef,
                                 ir_runtime_identifier(d, NODE_Identifier), protocol));
    } else {
        name = remember(d, make1(d, NODE_DependentAssociatedTypeRef,
                                 ir_runtime_identifier(d, NODE_Identifier)));
    }
    return make2(d, NODE_DependentMemberType, make_type(d, base),
                 node_is(name, NODE_DependentAssociatedTypeRef) ? name : NULL);
}

/* A generic parameter, a member of one (`w`) or a path of members (`W`). */
ir_node *ir_runtime_dependent(ir_runtime_reader *r)
{
    ir_demangler *d = r->d;
    bool is_member = take_if(d, 'w');
    bool is_path = !is_member && take_if(d, 'W');
    ir_node *type = ir_runtime_parameter(d);

    while (is_path && !is_at_list_end(d, '_'))
        type = ir_runtime_member_of(r, type);
    return is_member ? ir_runtime_member_of(r, type) : type;
}

static ir_node *read_layout_requirement(ir_demangler *d, ir_node *subject)
{
    const ir_term *layout = is_next_among(d, "URNTEeMm") ? take_term(d, ir_terms_layout) : NULL;
    size_t begin = begin_node(d);

    if (layout == NULL)
        return malformed(d);
    ir_node_add_child(d, subject);
    ir_node_add_child(d, ir_node_word(d, NODE_Identifier, layout->code));
    for (size_t i = 0; i < layout->value; i++) {
        if (i > 0)
            expect(d, '_');
        ir_node_add_child(d, ir_node_number(d, NODE_Number, take_number(d)));
    }
    return ir_node_end(d, NODE_DependentGenericLayoutRequirement, begin);
}

static ir_node *read_requirement(ir_runtime_reader *r)
{
    ir_demangler *d = r->d;
    ir_node *subject = make_type(d, ir_runtime_dependent(r));
    ir_node *bound;

    if (take_if(d, 'z'))
        return make2(d, NODE_DependentGenericSameTypeRequirement, subject, ir_runtime_type(r));
    if (take_if(d, 'l'))
        return read_layout_requirement(d, subject);
    if (take_if(d, 'S')) {
        bound = read_substitution(d);
        bound = node_is(bound, NODE_Class) ? make_type(d, bound) : protocol_after(d, bound);
    } else {
        bound = peek(d) == 'C' ? ir_runtime_type(r) : ir_runtime_protocol(r);
    }
    return make2(d, NODE_DependentGenericConformanceRequirement, subject, bound);
}

ir_node *ir_runtime_signature(ir_runtime_reader *r, ir_node_kind kind)
{
    ir_demangler *d = r->d;
    size_t begin = begin_node(d);

    while (peek(d) != 'R' && peek(d) != 'r' && !has_failed(d))
        ir_node_add_child(d, ir_node_number(d, NODE_DependentGenericParamCount,
                                            take_if(d, 'z') ? 0 : take_wide_index(d) + 1));
    if (d->children.count == begin)
        ir_node_add_child(d, ir_node_number(d, NODE_DependentGenericParamCount, 1));
    take_if(d, 'R');
    while (!is_at_list_end(d, 'r'))
        ir_node_add_child(d, read_requirement(r));
    return ir_node_end(d, kind, begin);
}

ir_node *ir_runtime_list(ir_runtime_reader *r, ir_node *(*read)(ir_runtime_reader *))
{
    size_t begin = begin_node(r->d);

    while (!is_at_list_end(r->d, '_'))
        ir_node_add_child(r->d, read(r));
    return ir_node_end(r->d, NODE_TypeList, begin);
}

/* Each enclosing nominal type has a list of arguments, the outermost first. */
static ir_node *read_arguments_of(ir_runtime_reader *r, ir_node *generic)
{
    if (generic == NULL || !node_has(generic, TRAIT_NOMINAL))
        return malformed(r->d);
    if (node_has(generic->child[0], TRAIT_NOMINAL)) {
        r->depth++;
        generic = ir_node_with_child(r->d, generic, 0, read_arguments_of(r, generic->child[0]));
        r->depth--;
    }
    return ir_demangle_bind(r->d, generic, ir_runtime_list(r, ir_runtime_type));
}

static ir_node *read_bound_generic(ir_runtime_reader *r)
{
    return is_next_among(r->d, "SVOC") ? read_arguments_of(r, ir_runtime_context(r)) : NULL;
}

/* Contexts */

static ir_node *read_named_member(ir_runtime_reader *r, ir_node_kind kind, ir_node *context)
{
    ir_node *parts[3] = {context, read_decl_name(r->d)};

    parts[2] = ir_runtime_type(r);
    if (kind == NODE_Variable && parts[1] != NULL && node_text_is(parts[1], "subscript"))
        return make2(r->d, NODE_Subscript, context, parts[2]);
    return ir_node_make(r->d, kind, parts, 3);
}

/* What follows the context of a function (`F`), a variable (`v`) or an initial value (`I`). */
static ir_node *read_member(ir_runtime_reader *r, char sort, ir_node *context)
{
    ir_demangler *d = r->d;
    const ir_term *term = take_term(d, untyped_members);

    if (term != NULL)
        return make1(d, term->value, context);
    if ((term = take_term(d, constructors)) != NULL)
        return make2(d, term->value, context, ir_runtime_type(r));
    if ((term = take_term(d, closures)) != NULL) {
        ir_node *parts[3] = {context, ir_node_number(d, NODE_Number, take_wide_index(d))};

        parts[2] = ir_runtime_type(r);
        return ir_node_make(d, term->value, parts, 3);
    }
    if (sort == 'I' && take_if(d, 'A'))
        return make2(d, NODE_DefaultArgumentInitializer, context,
                     ir_node_number(d, NODE_Number, take_wide_index(d)));
    if (sort == 'I')
        return take_if(d, 'i') ? make1(d, NODE_Initializer, context) : NULL;
    if ((term = take_term(d, ir_terms_accessor)) != NULL)
        return make1(d, term->value, read_named_member(r, NODE_Variable, context));
    return read_named_member(r, sort == 'v' ? NODE_Variable : NODE_Function, context);
}

static ir_node *read_extension(ir_runtime_reader *r, bool is_constrained)
{
    ir_node *parts[3] = {read_module(r->d)};

    parts[2] = is_constrained ? ir_runtime_signature(r, NODE_DependentGenericSignature) : NULL;
    parts[1] = ir_runtime_context(r);
    return ir_node_make(r->d, NODE_Extension, parts, is_constrained ? 3 : 2);
}

static ir_node *read_any_context(ir_runtime_reader *r)
{
    ir_demangler *d = r->d;
    const ir_term *nominal = peek(d) != 'a' ? take_term(d, nominal_kinds) : NULL;
    char sort = peek(d);

    if (nominal != NULL)
        return ir_runtime_named_in(d, nominal->value, ir_runtime_context(r));
    if (take_if(d, 'S'))
        return read_substitution(d);
    if (take_if(d, 'G'))
        return read_bound_generic(r);
    if (take_if(d, 'E') || take_if(d, 'e'))
        return read_extension(r, sort == 'e');
    if (take_if(d, 'Z'))
        return make1(d, NODE_Static, ir_runtime_context(r));
    if (take_if(d, 'F') || take_if(d, 'v') || take_if(d, 'I'))
        return read_member(r, sort, ir_runtime_context(r));
    return read_module(d);
}

ir_node *ir_runtime_context(ir_runtime_reader *r)
{
    return ir_runtime_nested(r, read_any_context);
}

ir_node *ir_demangle_runtime_name(ir_demangler *d, const char *text, size_t length)
{
    ir_runtime_reader r = {d, 0};
    size_t begin = begin_node(d);

    if (!ir_demangle_begin(d, text, length))
        return NULL;
    ir_node_add_child(d, make1(d, NODE_TypeMangling, ir_runtime_type(&r)));
    if (d->at < d->end)
        ir_node_add_child(d, make_text(d, NODE_Suffix, d->at, (size_t)(d->end - d->at)));
    return ir_node_end(d, NODE_Global, begin);
}
