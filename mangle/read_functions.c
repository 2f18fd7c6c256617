/* Reading function types: Swift's, and the lowered ones of SIL. */
#include "mangle/read.h"

/* `y` is short for the empty tuple. */
static ir_node *pop_type_or_void(ir_demangler *d, ir_node_kind kind)
{
    bool is_void = pop_kind(d, NODE_EmptyList) != NULL;

    return make1(d, kind, is_void ? make_type(d, ir_node_leaf(d, NODE_Tuple)) : pop_type(d));
}

ir_node *ir_demangle_function_signature(ir_demangler *d, ir_node_kind kind, ir_node *c_type)
{
    size_t begin = begin_node(d);

    add_optional_child(d, c_type);
    add_optional_child(d, pop_kind(d, NODE_SendingResultFunctionType));
    add_optional_child(d, pop_trait(d, TRAIT_ISOLATION));
    add_optional_child(d, pop_kind(d, NODE_DifferentiableFunctionType));
    add_optional_child(d, pop_trait(d, TRAIT_THROWS));
    add_optional_child(d, pop_kind(d, NODE_ConcurrentFunctionType));
    add_optional_child(d, pop_kind(d, NODE_AsyncAnnotation));
    ir_node_add_child(d, pop_type_or_void(d, NODE_ArgumentTuple));
    ir_node_add_child(d, pop_type_or_void(d, NODE_ReturnType));
    return make_type(d, ir_node_end(d, kind, begin));
}

ir_node *ir_demangle_function_type(ir_demangler *d, const ir_grammar_rule *rule)
{
    return ir_demangle_function_signature(d, rule->kind, NULL);
}

ir_node *ir_demangle_c_function_type(ir_demangler *d, const ir_grammar_rule *rule)
{
    bool is_block = take_if(d, 'B');

    (void)rule;
    if (!is_block)
        expect(d, 'C');
    return ir_demangle_function_signature(d, is_block ? NODE_ObjCBlock : NODE_CFunctionPointer,
                                          ir_demangle_counted_text(d, NODE_ClangType));
}

ir_node *ir_demangle_differentiability(ir_demangler *d, const ir_grammar_rule *rule)
{
    return take_term_value(d, ir_terms_differentiability, rule->kind);
}

/* Pattern substitutions have a signature of their own; those of the invocation do not. */
static ir_node *pop_substitutions(ir_demangler *d, ir_node_kind kind)
{
    ir_node *conformances;
    ir_node *lists = ir_demangle_argument_lists(d, &conformances);
    size_t begin = begin_node(d);

    if (kind == NODE_ImplPatternSubstitutions)
        ir_node_add_child(d, pop_kind(d, NODE_DependentGenericSignature));
    ir_node_add_child(d, lists != NULL ? node_last(lists, 0) : NULL);
    add_optional_child(d, conformances);
    return ir_node_end(d, kind, begin);
}

static ir_node *pop_invocation_signature(ir_demangler *d)
{
    ir_node *signature = pop_kind(d, NODE_DependentGenericSignature);

    if (signature == NULL || !take_if(d, 'P'))
        return signature;
    return ir_node_make(d, NODE_DependentPseudogenericSignature, signature->child,
                        signature->count);
}

static ir_node *take_representation(ir_demangler *d)
{
    bool has_c_type = peek(d) == 'z' && (d->at[1] == 'B' || d->at[1] == 'C');
    ir_node *name;

    d->at += has_c_type;
    name = make_term(d, take_term(d, ir_terms_representation));
    if (has_c_type && is_digit(peek(d)))
        return make2(d, NODE_ImplFunctionConvention, name,
                     ir_demangle_counted_text(d, NODE_ClangType));
    return name != NULL ? make1(d, NODE_ImplFunctionConvention, name) : NULL;
}

static void add_attributes(ir_demangler *d)
{
    if (take_if(d, 'e'))
        ir_node_add_child(d, ir_node_leaf(d, NODE_ImplEscaping));
    if (take_if(d, 'A'))
        ir_node_add_child(d, ir_node_leaf(d, NODE_ImplErasedIsolation));
    if (ir_term_at(ir_terms_differentiability, d->at) != NULL)
        ir_node_add_child(
            d, take_term_value(d, ir_terms_differentiability, NODE_ImplDifferentiabilityKind));
    ir_node_add_child(d, make_term(d, take_term(d, ir_terms_callee)));
    add_optional_child(d, take_representation(d));
    add_optional_child(d, make_term(d, take_term(d, ir_terms_coroutine)));
    for (const ir_term *term = ir_terms_function_attribute; term->word != NULL; term++)
        if (take_if(d, term->code[0]))
            ir_node_add_child(d, make_term(d, term));
    if (take_if(d, 'T'))
        ir_node_add_child(d, ir_node_leaf(d, NODE_ImplSendingResult));
}

/* A parameter, result, yield or error, still without its type. NULL if none is next. */
static ir_node *take_value(ir_demangler *d, ir_node_kind kind, const ir_term *conventions)
{
    size_t begin = begin_node(d);

    if (!add_optional_child(d, make_term(d, take_term(d, conventions))))
        return NULL;
    if (kind == NODE_ImplParameter || kind == NODE_ImplResult)
        ir_node_add_child(d, ir_node_word(d, NODE_ImplParameterResultDifferentiability,
                                          take_if(d, 'w') ? "@noDerivative" : ""));
    if (kind == NODE_ImplParameter)
        for (const ir_term *flag = ir_terms_parameter_flag; flag->word != NULL; flag++)
            if (take_if(d, flag->code[0]))
                ir_node_add_child(d, make_term(d, flag));
    return ir_node_end(d, kind, begin);
}

static void add_values(ir_demangler *d)
{
    size_t first = d->children.count;

    while (add_optional_child(d, take_value(d, NODE_ImplParameter, ir_terms_parameter_convention)))
        continue;
    while (add_optional_child(d, take_value(d, NODE_ImplResult, ir_terms_result_convention)))
        continue;
    while (take_if(d, 'Y'))
        ir_node_add_child(d, take_value(d, NODE_ImplYield, ir_terms_parameter_convention));
    if (take_if(d, 'z'))
        ir_node_add_child(d, take_value(d, NODE_ImplErrorResult, ir_terms_result_convention));
    for (size_t i = d->children.count; i-- > first && !has_failed(d);) {
        ir_node *value = d->children.items[i];

        value = ir_node_with_child(d, value, value->count, pop_type(d));
        d->children.items[i] = value;
    }
}

ir_node *ir_demangle_sil_function_type(ir_demangler *d, const ir_grammar_rule *rule)
{
    size_t begin = begin_node(d);
    ir_node *signature;

    if (take_if(d, 's'))
        ir_node_add_child(d, pop_substitutions(d, NODE_ImplPatternSubstitutions));
    if (take_if(d, 'I'))
        ir_node_add_child(d, pop_substitutions(d, NODE_ImplInvocationSubstitutions));
    signature = pop_invocation_signature(d);
    add_attributes(d);
    add_optional_child(d, signature);
    add_values(d);
    expect(d, '_');
    return make_type(d, ir_node_end(d, rule->kind, begin));
}
