/* The reader's main loop: finds each operator, applies the regular rules, and makes a symbol of
 * what is left on the stack. */
#include "mangle/read.h"

uint32_t ir_demangle_index(ir_demangler *d)
{
    uint32_t index = peek(d) == '_' ? 0 : take_natural(d) + 1;

    expect(d, '_');
    return index;
}

/* `y`, or the elements with `_` after the first. */
ir_node *ir_demangle_list(ir_demangler *d, ir_node_kind kind, ir_node *(*pop)(ir_demangler *))
{
    size_t begin = begin_node(d);
    bool is_complete = pop_kind(d, NODE_EmptyList) != NULL;

    while (!is_complete && !has_failed(d)) {
        is_complete = pop_kind(d, NODE_FirstElementMarker) != NULL;
        ir_node_add_child(d, pop(d));
    }
    return end_reversed_node(d, kind, begin);
}

static ir_node *pop_filled_list(ir_demangler *d, ir_node_kind kind, ir_node *(*pop)(ir_demangler *))
{
    return node_is(top(d), NODE_EmptyList) ? NULL : ir_demangle_list(d, kind, pop);
}

static ir_node *pop_requirement(ir_demangler *d)
{
    return pop_trait(d, TRAIT_REQUIREMENT);
}

static ir_node *pop_any_conformance(ir_demangler *d)
{
    return pop_trait(d, TRAIT_CONFORMANCE);
}

static ir_node *pop_nominal(ir_demangler *d)
{
    ir_node *type = node_bare(pop_type(d));

    return type != NULL && (node_has(type, TRAIT_NOMINAL) || type->kind == NODE_BuiltinTupleType)
               ? type
               : NULL;
}

static ir_node *take_conformance_index(ir_demangler *d)
{
    uint32_t index = ir_demangle_index(d);

    if (index == 0)
        return NULL;
    return index == 1 ? ir_node_leaf(d, NODE_UnknownIndex)
                      : ir_node_number(d, NODE_Index, index - 2);
}

static ir_node *apply_fields(ir_demangler *d, const ir_grammar_rule *rule);

static ir_node *pop_unspelled(ir_demangler *d, ir_node_kind kind)
{
    return apply_fields(d, rule_of_kind(&d->grammar, kind));
}

ir_node *ir_demangle_field(ir_demangler *d, ir_grammar_field field)
{
    switch (field) {
    case FIELD_ANY:
        return pop_any(d);
    case FIELD_TYPE:
        return pop_type(d);
    case FIELD_BARE_TYPE:
        return node_bare(pop_type(d));
    case FIELD_NOMINAL:
        return pop_nominal(d);
    case FIELD_TYPE_LIST:
        return ir_demangle_list(d, NODE_TypeList, pop_type);
    case FIELD_IDENTIFIER:
        return pop_kind(d, NODE_Identifier);
    case FIELD_DECL_NAME:
        return pop_trait(d, TRAIT_NAME);
    case FIELD_MODULE:
        return ir_demangle_module(d);
    case FIELD_CONTEXT:
        return ir_demangle_context(d);
    case FIELD_MACRO_CONTEXT:
        return top(d) != NULL && node_has(top(d), TRAIT_MACRO_SITE) ? pop_any(d)
                                                                    : ir_demangle_context(d);
    case FIELD_ENTITY:
        return node_is(top(d), NODE_Type) ? pop_any(d) : pop_trait(d, TRAIT_CONTEXT);
    case FIELD_PROTOCOL:
        return ir_demangle_protocol(d);
    case FIELD_PROTOCOL_LIST:
        return ir_demangle_protocols(d);
    case FIELD_ASSOCIATED_NAME:
        return ir_demangle_associated_name(d);
    case FIELD_ASSOCIATED_PATH:
        return pop_filled_list(d, NODE_AssocTypePath, ir_demangle_associated_name);
    case FIELD_REQUIREMENTS:
        return pop_filled_list(d, NODE_ConstrainedExistentialRequirementList, pop_requirement);
    case FIELD_SIGNATURE:
    case FIELD_OPTIONAL_SIGNATURE:
        return pop_kind(d, NODE_DependentGenericSignature);
    case FIELD_CONFORMANCE:
        return ir_demangle_conformance(d);
    case FIELD_ANY_CONFORMANCE:
        return pop_any_conformance(d);
    case FIELD_CONFORMANCE_LIST:
        return ir_demangle_list(d, NODE_AnyProtocolConformanceList, pop_any_conformance);
    case FIELD_CONFORMANCE_REFERENCE:
        if (node_is(top(d), NODE_ProtocolConformanceRefInTypeModule) ||
            node_is(top(d), NODE_ProtocolConformanceRefInProtocolModule))
            return pop_any(d);
        return pop_unspelled(d, NODE_ProtocolConformanceRefInOtherModule);
    case FIELD_DEPENDENT_CONFORMANCE:
        return pop_trait(d, TRAIT_DEPENDENT);
    case FIELD_ASSOCIATED_CONFORMANCE:
        return pop_unspelled(d, NODE_DependentAssociatedConformance);
    case FIELD_OPTIONAL_FILE:
        return pop_kind(d, NODE_PrivateDeclName);
    case FIELD_NUMBER:
        return ir_node_number(d, NODE_Number, ir_demangle_index(d));
    case FIELD_INDEX:
        return ir_node_number(d, NODE_Index, ir_demangle_index(d));
    case FIELD_PACK_LEVEL:
        return ir_node_number(d, NODE_PackElementLevel, ir_demangle_index(d));
    case FIELD_CONFORMANCE_INDEX:
        return take_conformance_index(d);
    case FIELD_REPRESENTATION:
        return make_term(d, take_term(d, ir_terms_metatype_representation));
    case FIELD_DIRECTNESS:
        return take_term_value(d, ir_terms_directness, NODE_Directness);
    case FIELD_VALUE_WITNESS:
        return take_term_value(d, ir_terms_value_witness, NODE_Index);
    }
    return NULL;
}

static ir_node *apply_fields(ir_demangler *d, const ir_grammar_rule *rule)
{
    ir_node *values[RULE_FIELD_LIMIT];
    ir_node *children[RULE_FIELD_LIMIT];
    size_t operands = rule->field_count;
    size_t count = 0;

    while (operands > 0 && field_trails(rule->fields[operands - 1]))
        operands--;
    for (size_t i = operands; i < rule->field_count; i++)
        values[i] = ir_demangle_field(d, rule->fields[i]);
    while (operands-- > 0)
        values[operands] = ir_demangle_field(d, rule->fields[operands]);
    for (size_t i = 0; i < rule->field_count; i++) {
        size_t field = rule_field_of_child(rule, i);

        if (values[field] != NULL || !field_is_optional(rule->fields[field]))
            children[count++] = values[field];
    }
    return ir_node_make(d, rule->kind, children, count);
}

static ir_node *yield(ir_demangler *d, const ir_grammar_rule *rule, ir_node *node)
{
    if (rule->yield == YIELDS_NODE)
        return node;
    return rule->yield == YIELDS_TYPE ? make_type(d, node) : remember(d, make_type(d, node));
}

ir_node *ir_demangle_leaf(ir_demangler *d, const ir_grammar_rule *rule)
{
    return yield(d, rule, make_empty(d, rule->kind, 0));
}

ir_node *ir_demangle_fields(ir_demangler *d, const ir_grammar_rule *rule)
{
    bool has_one = rule->field_count == 1 && !field_is_optional(rule->fields[0]);

    return yield(d, rule,
                 has_one ? make1(d, rule->kind, ir_demangle_field(d, rule->fields[0]))
                         : apply_fields(d, rule));
}

static ir_node *read_operator(ir_demangler *d)
{
    const ir_grammar_rule *rule;
    const char *at = d->at;
    size_t state = 0;

    do {
        unsigned char c = (unsigned char)*at++;

        state = c < GRAMMAR_ALPHABET ? d->grammar.next[state][c] : 0;
        if (state == 0)
            return NULL;
    } while (state < GRAMMAR_STATE_LIMIT);
    d->at = at;
    rule = &ir_grammar_rules[state - GRAMMAR_STATE_LIMIT];
    return rule->read(d, rule);
}

bool ir_demangle_begin(ir_demangler *d, const char *text, size_t length)
{
    char *copy;

    if (length > DEMANGLE_NAME_LIMIT)
        ir_demangler_fail(d, IR_DEMANGLE_TOO_LARGE);
    copy = has_failed(d) ? NULL : allocate(d, length + 1);
    if (copy == NULL)
        return false;
    memcpy(copy, text, length);
    copy[length] = '\0';
    d->at = copy;
    d->end = copy + length;
    d->substitutions.count = 0;
    d->word_count = d->unsplit_first = d->unsplit_end = 0;
    return true;
}

void ir_demangle_piece(ir_demangler *d, const char *text, size_t length)
{
    if (!ir_demangle_begin(d, text, length))
        return;
    while (d->at < d->end && !has_failed(d)) {
        bool is_length = peek(d) >= '1' && peek(d) <= '9';

        push(d, &d->operands, is_length ? ir_demangle_identifier(d) : read_operator(d));
    }
}

/* Attributes come first, outermost first. A forwarder holds all that follows it. */
static void add_global_children(ir_demangler *d, unsigned depth)
{
    ir_node *attribute;

    while ((attribute = pop_trait(d, TRAIT_ATTRIBUTE)) != NULL) {
        size_t begin = begin_node(d);

        if (attribute->kind != NODE_PartialApplyForwarder &&
            attribute->kind != NODE_PartialApplyObjCForwarder) {
            ir_node_add_child(d, attribute);
        } else if (depth < DEMANGLE_DEPTH_LIMIT) {
            add_global_children(d, depth + 1);
            ir_node_add_child(d, ir_node_end(d, attribute->kind, begin));
        } else {
            ir_demangler_fail(d, IR_DEMANGLE_TOO_LARGE);
        }
    }
    for (size_t i = 0; i < d->operands.count; i++)
        ir_node_add_child(d, node_bare(d->operands.items[i]));
    d->operands.count = 0;
}

ir_node *ir_demangle_global(ir_demangler *d)
{
    size_t begin = begin_node(d);
    ir_node *suffix = pop_kind(d, NODE_Suffix);

    add_global_children(d, 0);
    add_optional_child(d, suffix);
    return d->children.count > begin ? ir_node_end(d, NODE_Global, begin) : malformed(d);
}

static bool starts_with(const char *name, size_t length, const char *prefix)
{
    return length >= strlen(prefix) && memcmp(name, prefix, strlen(prefix)) == 0;
}

size_t ir_demangle_prefix_length(const char *name, size_t length)
{
    size_t dollar = starts_with(name, length, "_"); /* Mach-O adds an underscore */

    if (length >= dollar + 2 && name[dollar] == '$' &&
        (name[dollar + 1] == 's' || name[dollar + 1] == 'S' || name[dollar + 1] == 'e'))
        return dollar + 2;
    if (starts_with(name, length, "_T0"))
        return strlen("_T0");
    return starts_with(name, length, MACRO_PREFIX) ? strlen(MACRO_PREFIX) : 0;
}

bool ir_demangle_has_swift_prefix(const char *name, size_t length)
{
    return ir_demangle_prefix_length(name, length) > 0 || starts_with(name, length, "_T");
}

bool ir_demangle_is_old(const char *name, size_t length)
{
    return starts_with(name, length, "_T") && !starts_with(name, length, "_T0");
}

static bool is_c_identifier_character(char c)
{
    return is_symbol_character(c) && c != '$';
}

/* `sinTJrSpSr`: nothing marks the end of the C name, so each place where a derivative's
 * operator may start is tried in turn. */
static ir_node *read_c_derivative(ir_demangler *d, const char *name, size_t length)
{
    for (size_t i = 1; i + 1 < length && is_c_identifier_character(name[i - 1]); i++) {
        ir_node *global;

        if ((name[i] != 'T' && name[i] != 'W') || name[i + 1] != 'J')
            continue;
        if (!ir_demangle_begin(d, name, i))
            return NULL;
        push(d, &d->operands, make_text(d, NODE_CName, d->at, i));
        ir_demangle_piece(d, name + i, length - i);
        global = ir_demangle_global(d);
        if (d->status != IR_DEMANGLE_MALFORMED)
            return global;
        d->status = IR_DEMANGLE_OK;
    }
    return ir_demangler_fail(d, IR_DEMANGLE_NOT_SWIFT);
}

ir_node *ir_demangle_symbol(ir_demangler *d, const char *name, size_t length)
{
    size_t prefix = ir_demangle_prefix_length(name, length);

    d->labels_in_tuples = starts_with(name, length, "_T0");
    if (prefix > 0) {
        ir_demangle_piece(d, name + prefix, length - prefix);
        return ir_demangle_global(d);
    }
    if (ir_demangle_is_old(name, length))
        return ir_demangle_old_symbol(d, name, length);
    return read_c_derivative(d, name, length);
}

ir_node *ir_demangle_type(ir_demangler *d, const char *name, size_t length)
{
    size_t below = d->operands.count;
    ir_node *type;

    d->labels_in_tuples = false;
    ir_demangle_piece(d, name, length);
    type = d->operands.count == below + 1 && !has_failed(d) ? pop_any(d) : NULL;
    return type != NULL ? type : malformed(d);
}

ir_node *ir_demangle_name(ir_demangler *d, const char *name, size_t length, unsigned flags)
{
    ir_demangler_reset(d);
    return flags & IR_DEMANGLE_TYPE ? ir_demangle_type(d, name, length)
                                    : ir_demangle_symbol(d, name, length);
}
