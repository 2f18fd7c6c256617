/* Reading the attributes that say how the optimiser specialised a function. */
#include "mangle/read.h"

/* SPEC-INFO. Returns whether it says that only the representation changed. */
static bool add_information(ir_demangler *d)
{
    bool representation_changed;

    if (take_if(d, 'q'))
        ir_node_add_child(d, ir_node_leaf(d, NODE_IsSerialized));
    if (take_if(d, 'a'))
        ir_node_add_child(d, ir_node_leaf(d, NODE_AsyncRemoved));
    representation_changed = take_if(d, 'r');
    if (representation_changed)
        ir_node_add_child(d, ir_node_leaf(d, NODE_RepresentationChanged));
    if (is_digit(peek(d)))
        ir_node_add_child(d,
                          ir_node_number(d, NODE_SpecializationPassID, (uint64_t)(take(d) - '0')));
    else
        malformed(d);
    return representation_changed;
}

static ir_node *read_generic(ir_demangler *d, ir_node_kind kind, const ir_node *dropped)
{
    size_t begin = begin_node(d);
    ir_node *types = ir_demangle_list(d, NODE_TypeList, pop_type);

    add_information(d);
    for (size_t i = 0; dropped != NULL && i < dropped->count; i++)
        ir_node_add_child(d, dropped->child[i]);
    for (size_t i = 0; types != NULL && i < types->count; i++)
        ir_node_add_child(d, make1(d, NODE_GenericSpecializationParam, types->child[i]));
    return ir_node_end(d, kind, begin);
}

ir_node *ir_demangle_generic_specialization(ir_demangler *d, const ir_grammar_rule *rule)
{
    return read_generic(d, rule->kind, NULL);
}

ir_node *ir_demangle_dropped_arguments(ir_demangler *d, const ir_grammar_rule *rule)
{
    size_t begin = begin_node(d);
    ir_node *dropped;

    (void)rule;
    do
        ir_node_add_child(d, ir_node_number(d, NODE_DroppedArgument,
                                            is_digit(peek(d)) ? take_natural(d) + 1 : 0));
    while (take_if(d, 't'));
    dropped = ir_node_end(d, NODE_TypeList, begin);
    switch (take(d)) {
    case 'g':
        return read_generic(d, NODE_GenericSpecialization, dropped);
    case 'G':
        return read_generic(d, NODE_GenericSpecializationNotReAbstracted, dropped);
    case 'B':
        return read_generic(d, NODE_GenericSpecializationInResilienceDomain, dropped);
    default:
        return NULL;
    }
}

ir_node *ir_demangle_partial_specialization(ir_demangler *d, const ir_grammar_rule *rule)
{
    size_t begin = begin_node(d);

    add_information(d);
    ir_node_add_child(d, make1(d, NODE_GenericSpecializationParam, pop_type(d)));
    return ir_node_end(d, rule->kind, begin);
}

static void add_change(ir_demangler *d, uint64_t change)
{
    ir_node_add_child(d, ir_node_number(d, NODE_FunctionSignatureSpecializationParamKind, change));
}

static void add_constants(ir_demangler *d)
{
    const ir_term *constant;

    while ((constant = take_term(d, ir_terms_argument_constant)) != NULL) {
        size_t digits = strspn(d->at, "0123456789");

        add_change(d, constant->value);
        if (constant->value == ARGUMENT_STRING) {
            ir_node_add_child(d, make_term(d, take_term(d, ir_terms_string_encoding)));
        } else if (constant->value == ARGUMENT_INTEGER || constant->value == ARGUMENT_FLOAT) {
            if (digits == 0)
                malformed(d);
            ir_node_add_child(
                d, make_text(d, NODE_FunctionSignatureSpecializationParamPayload, d->at, digits));
            d->at += digits;
        }
    }
}

static void add_flags(ir_demangler *d, const ir_term *flag)
{
    uint64_t flags = flag->value;

    for (flag++; flag->word != NULL; flag++)
        if (take_if(d, (char)(flag->code[0] - 'a' + 'A')))
            flags |= flag->value;
    add_change(d, flags);
}

/* ARG-SPEC-KIND, still without its operands. */
static ir_node *take_argument(ir_demangler *d, ir_node_kind kind)
{
    size_t begin = begin_node(d);
    const ir_term *flag = take_term(d, ir_terms_argument_flag);
    const ir_term *change = flag == NULL ? take_term(d, ir_terms_argument_change) : NULL;

    if (flag != NULL) {
        add_flags(d, flag);
    } else if (change != NULL) {
        add_change(d, change->value);
        if (change->value == ARGUMENT_SAME_AS)
            ir_node_add_child(d, ir_node_number(d, NODE_FunctionSignatureSpecializationParamPayload,
                                                take_natural(d)));
    } else if (take_if(d, 'p')) {
        add_constants(d);
    } else {
        expect(d, 'n');
    }
    return ir_node_end(d, kind, begin);
}

/* Adds them last first. */
static void add_operands_of(ir_demangler *d, uint64_t change)
{
    switch (change) {
    case ARGUMENT_CLOSURE:
        while (add_optional_child(d, pop_type(d)))
            continue;
        break;
    case ARGUMENT_KEY_PATH:
        ir_node_add_child(d, pop_type(d));
        ir_node_add_child(d, pop_type(d));
        break;
    case ARGUMENT_STRUCT:
        ir_node_add_child(d, pop_type(d));
        return;
    case ARGUMENT_FUNCTION:
    case ARGUMENT_GLOBAL:
    case ARGUMENT_STRING:
        break;
    default:
        return;
    }
    ir_node_add_child(d, pop_kind(d, NODE_Identifier));
}

static ir_node *with_operands(ir_demangler *d, const ir_node *argument)
{
    size_t begin = begin_node(d);
    size_t operands;

    for (size_t i = 0; i < argument->count; i++)
        ir_node_add_child(d, argument->child[i]);
    operands = begin_node(d);
    for (size_t i = argument->count; i-- > 0;)
        if (argument->child[i]->kind == NODE_FunctionSignatureSpecializationParamKind)
            add_operands_of(d, argument->child[i]->number);
    ir_node_reverse_children(d, operands);
    return ir_node_end(d, argument->kind, begin);
}

ir_node *ir_demangle_signature_specialization(ir_demangler *d, const ir_grammar_rule *rule)
{
    size_t begin = begin_node(d);
    size_t first;

    if (add_information(d))
        return ir_node_end(d, rule->kind, begin);
    first = d->children.count;
    while (!take_if(d, '_') && !has_failed(d))
        ir_node_add_child(d, take_argument(d, NODE_FunctionSignatureSpecializationParam));
    if (!take_if(d, 'n'))
        ir_node_add_child(d, take_argument(d, NODE_FunctionSignatureSpecializationReturn));
    for (size_t i = d->children.count; i-- > first && !has_failed(d);) {
        ir_node *argument = d->children.items[i];

        if (argument->count > 0)
            argument = with_operands(d, argument);
        d->children.items[i] = argument;
    }
    return ir_node_end(d, rule->kind, begin);
}
