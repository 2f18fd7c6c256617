/* Reading the names, substitutions and declarations of the old scheme. */
#include "mangle/punycode.h"
#include "mangle/read_old.h"

static const ir_term nominal_kinds[] = {
    {"V", "", NODE_Structure}, {"O", "", NODE_Enum}, {"C", "", NODE_Class},
    {"P", "", NODE_Protocol},  END_OF_TERMS,
};

/* The kind holds for a member with a name; the others say themselves what they are. */
static const ir_term member_kinds[] = {
    {"F", "", NODE_Function},
    {"v", "", NODE_Variable},
    {"i", "", NODE_Subscript},
    {"I", "", NODE_Initializer},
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

/* Names */

static ir_node *read_counted_text(ir_demangler *d, ir_node_kind kind)
{
    uint64_t length = take_number(d);
    const char *text = d->at;

    if (length == 0 || length > (uint64_t)(d->end - text))
        return malformed(d);
    d->at += length;
    return make_text(d, kind, text, (size_t)length);
}

ir_node *ir_old_identifier(ir_demangler *d, ir_node_kind kind)
{
    bool is_punycode = take_if(d, 'X');
    const ir_term *fixity = kind == NODE_Identifier ? take_term(d, operator_kinds) : NULL;
    ir_node *name = read_counted_text(d, kind);

    if (name != NULL && is_punycode) {
        size_t begin = d->output_length;

        ir_punycode_decode(d, name->text, name->length);
        name = d->output_length > begin ? ir_node_of_output(d, kind, begin) : malformed(d);
    }
    return fixity != NULL ? ir_demangle_operator_name(d, fixity->value, name) : name;
}

ir_node *ir_old_decl_name(ir_demangler *d)
{
    bool is_local = take_if(d, 'L');
    ir_node *discriminator;

    if (!is_local && !take_if(d, 'P'))
        return ir_old_identifier(d, NODE_Identifier);
    discriminator = is_local ? ir_node_number(d, NODE_Number, take_wide_index(d))
                             : ir_old_identifier(d, NODE_Identifier);
    return make2(d, is_local ? NODE_LocalDeclName : NODE_PrivateDeclName, discriminator,
                 ir_old_identifier(d, NODE_Identifier));
}

/* What follows `S`. */
ir_node *ir_old_substitution(ir_demangler *d)
{
    const ir_term *standard = take_term(d, ir_terms_old_standard_type);
    uint64_t index;

    if (standard != NULL)
        return make2(d, standard->value, ir_node_word(d, NODE_Module, "Swift"),
                     ir_node_word(d, NODE_Identifier, standard->word));
    if (peek(d) == 'o' || peek(d) == 'C') {
        d->at--;
        return make_term(d, take_term(d, ir_terms_standard_module));
    }
    index = take_wide_index(d);
    return index < d->substitutions.count ? d->substitutions.items[index] : malformed(d);
}

static ir_node *read_module(ir_demangler *d)
{
    ir_node *module;

    if (take_if(d, 's'))
        return ir_node_word(d, NODE_Module, "Swift");
    if (!take_if(d, 'S'))
        return remember(d, ir_old_identifier(d, NODE_Module));
    module = ir_old_substitution(d);
    return node_is(module, NODE_Module) ? module : malformed(d);
}

ir_node *ir_old_named_in(ir_demangler *d, ir_node_kind kind, ir_node *context)
{
    return remember(d, make2(d, kind, context, ir_old_decl_name(d)));
}

/* A substitution here is the protocol, or its module. */
ir_node *ir_old_protocol_after(ir_demangler *d, ir_node *substitution)
{
    if (node_is(substitution, NODE_Module))
        substitution = ir_old_named_in(d, NODE_Protocol, substitution);
    return make_type(d, node_is(substitution, NODE_Protocol) ? substitution : NULL);
}

ir_node *ir_old_protocol(ir_old_reader *r)
{
    if (take_if(r->d, 'S'))
        return ir_old_protocol_after(r->d, ir_old_substitution(r->d));
    return make_type(r->d, ir_old_named_in(r->d, NODE_Protocol, ir_old_context(r)));
}

/* Contexts */

static ir_node *read_named_member(ir_old_reader *r, ir_node_kind kind, ir_node *context)
{
    ir_node *parts[3] = {context, ir_old_decl_name(r->d)};

    parts[2] = ir_old_type(r);
    return ir_node_make(r->d, kind, parts, 3);
}

/* The accessors of a subscript are spelled as those of a variable named `subscript`. */
static ir_node *read_storage(ir_old_reader *r, ir_node *context)
{
    ir_demangler *d = r->d;
    ir_node *variable = read_named_member(r, NODE_Variable, context);
    ir_node *name = variable != NULL ? variable->child[1] : NULL;
    bool is_private = node_is(name, NODE_PrivateDeclName);
    ir_node *subscript;

    if (name == NULL || !node_text_is(is_private ? name->child[1] : name, "subscript"))
        return variable;
    subscript = make2(d, NODE_Subscript, context, variable->child[2]);
    if (!is_private)
        return subscript;
    return ir_node_with_child(d, subscript, 2, make1(d, NODE_PrivateDeclName, name->child[0]));
}

static const ir_term *take_accessor(ir_demangler *d)
{
    if (take_word(d, "ap"))
        return ir_term_of_value(ir_terms_accessor, NODE_NativePinningMutableAddressor);
    if (!is_next_among(d, "gGsmwWrMal") || is_next(d, "aP"))
        return NULL;
    return take_term(d, ir_terms_accessor);
}

static ir_node *read_member(ir_old_reader *r, ir_node_kind kind)
{
    ir_demangler *d = r->d;
    ir_node *context = ir_old_context(r);
    const ir_term *term = take_term(d, untyped_members);

    if (term != NULL)
        return make1(d, term->value, context);
    if ((term = take_term(d, constructors)) != NULL)
        return make2(d, term->value, context, ir_old_type(r));
    if ((term = take_term(d, closures)) != NULL) {
        ir_node *parts[3] = {context, ir_demangle_field(d, FIELD_NUMBER)};

        parts[2] = ir_old_type(r);
        return ir_node_make(d, term->value, parts, 3);
    }
    if ((term = take_accessor(d)) != NULL)
        return make1(d, term->value, read_storage(r, context));
    if (kind != NODE_Initializer)
        return read_named_member(r, kind, context);
    if (take_if(d, 'A'))
        return make2(d, NODE_DefaultArgumentInitializer, context,
                     ir_demangle_field(d, FIELD_NUMBER));
    return take_if(d, 'i') ? make1(d, NODE_Initializer, context) : NULL;
}

/* The `Z` of a static member may stand before a type too, where it means nothing. */
ir_node *ir_old_entity(ir_old_reader *r)
{
    ir_demangler *d = r->d;
    bool is_static = take_if(d, 'Z');
    const ir_term *term = take_term(d, member_kinds);

    if (term != NULL) {
        ir_node *member = read_member(r, term->value);

        return is_static ? make1(d, NODE_Static, member) : member;
    }
    if ((term = take_term(d, nominal_kinds)) != NULL)
        return ir_old_named_in(d, term->value, ir_old_context(r));
    return take_if(d, 'S') ? ir_old_substitution(d) : NULL;
}

static ir_node *read_extension(ir_old_reader *r)
{
    bool is_constrained = take(r->d) == 'e';
    ir_node *parts[3] = {read_module(r->d)};

    parts[2] = is_constrained ? ir_old_signature(r, NODE_DependentGenericSignature) : NULL;
    parts[1] = ir_old_context(r);
    return ir_node_make(r->d, NODE_Extension, parts, is_constrained ? 3 : 2);
}

static ir_node *read_any_context(ir_old_reader *r)
{
    ir_demangler *d = r->d;

    if (is_next_among(d, "SVOCPFvIZ"))
        return ir_old_entity(r);
    if (is_next_among(d, "Ee"))
        return read_extension(r);
    return take_if(d, 'G') ? ir_old_bound_generic(r) : read_module(d);
}

ir_node *ir_old_context(ir_old_reader *r)
{
    return ir_old_nested(r, read_any_context);
}
