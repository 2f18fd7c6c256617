/* Reading the generic parameters, signatures, arguments and conformances of the old scheme. */
#include "mangle/read_old.h"

ir_node *ir_old_parameter(ir_demangler *d)
{
    bool is_inner = take_if(d, 'd');
    uint64_t depth = is_inner ? take_wide_index(d) + 1 : 0;
    uint64_t index = !is_inner && take_if(d, 'x') ? 0 : take_wide_index(d) + !is_inner;

    return make2(d, NODE_DependentGenericParamType, ir_node_number(d, NODE_Index, (uint32_t)depth),
                 ir_node_number(d, NODE_Index, (uint32_t)index));
}

ir_node *ir_old_member_of(ir_old_reader *r, ir_node *base)
{
    ir_demangler *d = r->d;
    ir_node *name;

    if (take_if(d, 'S')) {
        name = ir_old_substitution(d);
    } else if (take_if(d, 'P')) {
        ir_node *protocol = ir_old_nested(r, ir_old_protocol);

        name = remember(d, make2(d, NODE_DependentAssociatedTypeRef,
                                 ir_old_identifier(d, NODE_Identifier), protocol));
    } else {
        name = remember(
            d, make1(d, NODE_DependentAssociatedTypeRef, ir_old_identifier(d, NODE_Identifier)));
    }
    return make2(d, NODE_DependentMemberType, make_type(d, base),
                 node_is(name, NODE_DependentAssociatedTypeRef) ? name : NULL);
}

/* A generic parameter, a member of one (`w`) or a path of members (`W`). */
ir_node *ir_old_dependent(ir_old_reader *r)
{
    ir_demangler *d = r->d;
    bool is_member = take_if(d, 'w');
    bool is_path = !is_member && take_if(d, 'W');
    ir_node *type = ir_old_parameter(d);

    while (is_path && !is_at_list_end(d, '_'))
        type = ir_old_member_of(r, type);
    return is_member ? ir_old_member_of(r, type) : type;
}

static ir_node *read_layout_requirement(ir_demangler *d, ir_node *subject)
{
    const ir_term *layout = is_next_among(d, "URNTBSEeMm") ? take_term(d, ir_terms_layout) : NULL;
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

static ir_node *read_requirement(ir_old_reader *r)
{
    ir_demangler *d = r->d;
    ir_node *subject = make_type(d, ir_old_dependent(r));
    ir_node *bound;

    if (take_if(d, 'z'))
        return make2(d, NODE_DependentGenericSameTypeRequirement, subject, ir_old_type(r));
    if (take_if(d, 'l'))
        return read_layout_requirement(d, subject);
    if (take_if(d, 'S')) {
        bound = ir_old_substitution(d);
        bound = node_is(bound, NODE_Class) ? make_type(d, bound) : ir_old_protocol_after(d, bound);
    } else {
        bound = peek(d) == 'C' ? ir_old_type(r) : ir_old_protocol(r);
    }
    return make2(d, NODE_DependentGenericConformanceRequirement, subject, bound);
}

ir_node *ir_old_signature(ir_old_reader *r, ir_node_kind kind)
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
        ir_node_add_child(d, ir_old_nested(r, read_requirement));
    return ir_node_end(d, kind, begin);
}

/* A type has a list of arguments, and so has each context around it up to a module, an extension
 * or a function. The outermost comes first. Only the list of a struct, enum or class is filled. */
static ir_node *read_arguments_of(ir_old_reader *r, ir_node *generic)
{
    ir_node *context = generic != NULL ? node_child(generic, 0) : NULL;
    ir_node *arguments;

    if (context == NULL)
        return malformed(r->d);
    if (context->kind != NODE_Module && context->kind != NODE_Extension &&
        context->kind != NODE_Function) {
        r->depth++;
        generic = ir_node_with_child(r->d, generic, 0, read_arguments_of(r, context));
        r->depth--;
    }
    arguments = ir_old_list(r, NODE_TypeList, ir_old_type);
    if (node_is(generic, NODE_Structure) || node_is(generic, NODE_Enum) ||
        node_is(generic, NODE_Class))
        return ir_demangle_bind(r->d, generic, arguments);
    return arguments != NULL && arguments->count == 0 ? generic : malformed(r->d);
}

ir_node *ir_old_bound_generic(ir_old_reader *r)
{
    return is_next_among(r->d, "SVOCP") ? read_arguments_of(r, ir_old_context(r)) : NULL;
}

ir_node *ir_old_conformance(ir_old_reader *r)
{
    ir_node *parts[3] = {ir_old_type(r)};

    parts[1] = ir_old_protocol(r);
    parts[2] = ir_old_context(r);
    return ir_node_make(r->d, NODE_ProtocolConformance, parts, 3);
}
