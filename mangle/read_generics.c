/* Reading generic parameters, their member types, signatures and conformances. */
#include "mangle/read.h"
#include "mangle/requirements.h"

const ir_requirement_syntax ir_requirement_syntaxes[] = {
    {"stTS", NODE_DependentGenericSameTypeRequirement, true},
    {"bcCB", NODE_DependentGenericConformanceRequirement, true},
    {"lmML", NODE_DependentGenericLayoutRequirement, false},
    {"i--I", NODE_DependentGenericInverseConformanceRequirement, false},
    {"h---", NODE_DependentGenericSameShapeRequirement, true},
    {"v---", NODE_DependentGenericParamPackMarker, false},
    {"V---", NODE_DependentGenericParamValueMarker, true},
    {"-pPQ", NODE_DependentGenericConformanceRequirement, false},
};

static ir_node *make_parameter(ir_demangler *d, uint64_t depth, uint64_t index)
{
    return make2(d, NODE_DependentGenericParamType, ir_node_number(d, NODE_Index, depth),
                 ir_node_number(d, NODE_Index, index));
}

ir_node *ir_demangle_parameter_index(ir_demangler *d)
{
    if (take_if(d, 'z'))
        return make_parameter(d, 0, 0);
    if (take_if(d, 's'))
        return ir_node_leaf(d, NODE_ConstrainedExistentialSelf);
    if (take_if(d, 'd')) {
        uint64_t depth = ir_demangle_index(d) + 1;

        return make_parameter(d, depth, ir_demangle_index(d));
    }
    return make_parameter(d, 0, ir_demangle_index(d) + 1);
}

ir_node *ir_demangle_generic_parameter(ir_demangler *d, const ir_grammar_rule *rule)
{
    bool is_first = rule->spelling[0] == 'x';

    return make_type(d, is_first ? make_parameter(d, 0, 0) : ir_demangle_parameter_index(d));
}

ir_node *ir_demangle_associated_name(ir_demangler *d)
{
    ir_node *protocol = pop_type(d);
    ir_node *name = pop_kind(d, NODE_Identifier);

    if (protocol == NULL)
        return make1(d, NODE_DependentAssociatedTypeRef, name);
    if (protocol->child[0]->kind != NODE_Protocol)
        return NULL;
    return make2(d, NODE_DependentAssociatedTypeRef, name, protocol);
}

/* Pops a name, or a list of them, and makes it a member of `base`, or else of the next operand. */
static ir_node *pop_member(ir_demangler *d, bool is_path, ir_node *base)
{
    ir_node *names = ir_demangle_field(d, is_path ? FIELD_ASSOCIATED_PATH : FIELD_ASSOCIATED_NAME);
    ir_node *type = base != NULL ? make_type(d, base) : pop_type(d);

    if (names == NULL)
        return malformed(d);
    for (size_t i = 0; i < (is_path ? names->count : 1); i++)
        type = make_type(
            d, make2(d, NODE_DependentMemberType, type, is_path ? names->child[i] : names));
    return remember(d, type);
}

/* `z` is based on the first parameter, `y` on the one that trails, `x` on an operand. */
ir_node *ir_demangle_member_type(ir_demangler *d, const ir_grammar_rule *rule)
{
    char letter = rule->spelling[1];
    ir_node *base = NULL;

    if (letter == 'z' || letter == 'Z')
        base = make_parameter(d, 0, 0);
    else if (letter == 'y' || letter == 'Y')
        base = ir_demangle_parameter_index(d);
    return pop_member(d, is_upper(letter), base);
}

static ir_node *read_subject(ir_demangler *d, ir_subject_form form)
{
    if (form == SUBJECT_TYPE)
        return pop_type(d);
    if (form == SUBJECT_PARAMETER)
        return make_type(d, ir_demangle_parameter_index(d));
    return pop_member(d, form == SUBJECT_PATH, ir_demangle_parameter_index(d));
}

static const ir_requirement_syntax *take_requirement_syntax(ir_demangler *d, ir_subject_form *form)
{
    for (const ir_requirement_syntax *syntax = ir_requirement_syntaxes;; syntax++) {
        for (*form = 0; *form < SUBJECT_FORM_COUNT; ++*form)
            if (syntax->letters[*form] != '-' && take_if(d, syntax->letters[*form]))
                return syntax;
        *form = SUBJECT_PARAMETER;
        if (requirement_takes_protocol(syntax))
            return syntax;
    }
}

static void add_layout(ir_demangler *d)
{
    const ir_term *layout = take_term(d, ir_terms_layout);

    ir_node_add_child(d, layout != NULL ? ir_node_word(d, NODE_Identifier, layout->code) : NULL);
    for (size_t i = 0; layout != NULL && i < layout->value; i++)
        ir_node_add_child(d, ir_demangle_field(d, FIELD_NUMBER));
}

ir_node *ir_demangle_requirement(ir_demangler *d, const ir_grammar_rule *rule)
{
    ir_subject_form form;
    const ir_requirement_syntax *syntax = take_requirement_syntax(d, &form);
    size_t begin = begin_node(d);
    ir_node *bit = NULL;

    (void)rule;
    if (syntax->kind == NODE_DependentGenericInverseConformanceRequirement)
        bit = ir_demangle_field(d, FIELD_NUMBER);
    ir_node_add_child(d, read_subject(d, form));
    add_optional_child(d, bit);
    if (syntax->takes_type)
        ir_node_add_child(d, pop_type(d));
    else if (requirement_takes_protocol(syntax))
        ir_node_add_child(d, ir_demangle_protocol(d));
    else if (syntax->kind == NODE_DependentGenericLayoutRequirement)
        add_layout(d);
    return ir_node_end(d, syntax->kind, begin);
}

/* `l` alone is one parameter; `r` counts those of each depth, up to an `l`. */
ir_node *ir_demangle_signature(ir_demangler *d, const ir_grammar_rule *rule)
{
    size_t begin = begin_node(d);
    size_t requirements;

    if (rule->spelling[0] == 'l')
        ir_node_add_child(d, ir_node_number(d, NODE_DependentGenericParamCount, 1));
    else
        while (!take_if(d, 'l') && !has_failed(d))
            ir_node_add_child(d, ir_node_number(d, NODE_DependentGenericParamCount,
                                                take_if(d, 'z') ? 0 : ir_demangle_index(d) + 1));
    requirements = begin_node(d);
    while (add_optional_child(d, pop_trait(d, TRAIT_REQUIREMENT)))
        continue;
    ir_node_reverse_children(d, requirements);
    return ir_node_end(d, NODE_DependentGenericSignature, begin);
}

ir_node *ir_demangle_conformance(ir_demangler *d)
{
    ir_node *signature = pop_kind(d, NODE_DependentGenericSignature);
    ir_node *parts[4];

    parts[2] = ir_demangle_module(d);
    parts[1] = ir_demangle_protocol(d);
    parts[3] = pop_kind(d, NODE_Identifier); /* the property, if it is a behaviour's conformance */
    parts[0] = pop_type(d);
    if (signature != NULL)
        parts[0] = make_type(d, make2(d, NODE_DependentGenericType, signature, parts[0]));
    return ir_node_make(d, NODE_ProtocolConformance, parts, parts[3] != NULL ? 4 : 3);
}
