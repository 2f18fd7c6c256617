/* Reading the symbols of Swift 1 to 3, and the `_Tt` names by which the Objective-C runtime still
 * knows Swift types.
 *
 * In this old scheme an operator comes before its operands, so the reader is a recursive descent.
 * It makes the same nodes as the reader of the current scheme does. */
#include "mangle/read_old.h"

ir_node *ir_old_nested(ir_old_reader *r, ir_old_production *read)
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

ir_node *ir_old_list(ir_old_reader *r, ir_node_kind kind, ir_old_production *read)
{
    size_t begin = begin_node(r->d);

    while (!is_at_list_end(r->d, '_'))
        ir_node_add_child(r->d, ir_old_nested(r, read));
    return ir_node_end(r->d, kind, begin);
}

static ir_node *read_name(ir_old_reader *r)
{
    return ir_old_decl_name(r->d);
}

static ir_node *read_directness(ir_old_reader *r)
{
    return take_term_value(r->d, ir_terms_directness, NODE_Directness);
}

static ir_node *read_witness_kind(ir_old_reader *r)
{
    return take_term_value(r->d, ir_terms_value_witness, NODE_Index);
}

static ir_node *read_signature(ir_old_reader *r)
{
    return ir_old_signature(r, NODE_DependentGenericSignature);
}

static ir_node *read_global(ir_old_reader *r);

enum { OPERAND_LIMIT = 3 };

/* The first row whose code is next applies. What has no row is an entity. */
static const struct {
    char code[sizeof "PAo__T"];
    ir_node_kind kind;
    ir_old_production *operands[OPERAND_LIMIT];
} globals[] = {
    {"t", NODE_TypeMangling, {ir_old_type}},
    {"Mf", NODE_FullTypeMetadata, {ir_old_type}},
    {"MP", NODE_GenericTypeMetadataPattern, {ir_old_type}},
    {"Ma", NODE_TypeMetadataAccessFunction, {ir_old_type}},
    {"ML", NODE_TypeMetadataLazyCache, {ir_old_type}},
    {"Mm", NODE_Metaclass, {ir_old_type}},
    {"Mn", NODE_NominalTypeDescriptor, {ir_old_type}},
    {"Mp", NODE_ProtocolDescriptor, {ir_old_protocol}},
    {"M", NODE_TypeMetadata, {ir_old_type}},
    {"PAo__T", NODE_PartialApplyObjCForwarder, {read_global}},
    {"PAo", NODE_PartialApplyObjCForwarder, {NULL}},
    {"PA__T", NODE_PartialApplyForwarder, {read_global}},
    {"PA", NODE_PartialApplyForwarder, {NULL}},
    {"w", NODE_ValueWitness, {read_witness_kind, ir_old_type}},
    {"WV", NODE_ValueWitnessTable, {ir_old_type}},
    {"Wv", NODE_FieldOffset, {read_directness, ir_old_entity}},
    {"WP", NODE_ProtocolWitnessTable, {ir_old_conformance}},
    {"Wa", NODE_ProtocolWitnessTableAccessor, {ir_old_conformance}},
    {"WG", NODE_GenericProtocolWitnessTable, {ir_old_conformance}},
    {"WI", NODE_GenericProtocolWitnessTableInstantiationFunction, {ir_old_conformance}},
    {"Wl", NODE_LazyProtocolWitnessTableAccessor, {ir_old_type, ir_old_conformance}},
    {"WL", NODE_LazyProtocolWitnessTableCacheVariable, {ir_old_type, ir_old_conformance}},
    {"Wt", NODE_AssociatedTypeMetadataAccessor, {ir_old_conformance, read_name}},
    {"WT",
     NODE_AssociatedTypeWitnessTableAccessor,
     {ir_old_conformance, read_name, ir_old_protocol}},
    {"TRG", NODE_ReabstractionThunkHelper, {read_signature, ir_old_type, ir_old_type}},
    {"TR", NODE_ReabstractionThunkHelper, {ir_old_type, ir_old_type}},
    {"TrG", NODE_ReabstractionThunk, {read_signature, ir_old_type, ir_old_type}},
    {"Tr", NODE_ReabstractionThunk, {ir_old_type, ir_old_type}},
    {"TW", NODE_ProtocolWitness, {ir_old_conformance, ir_old_entity}},
};

static const ir_term attributes[] = {
    {"To", "", NODE_ObjCAttribute},    {"TO", "", NODE_NonObjCAttribute},
    {"TD", "", NODE_DynamicAttribute}, {"Td", "", NODE_DirectMethodReferenceAttribute},
    {"TV", "", NODE_VTableAttribute},  END_OF_TERMS,
};

static ir_node *read_global(ir_old_reader *r)
{
    size_t begin = begin_node(r->d);

    for (size_t row = 0; row < sizeof globals / sizeof *globals; row++) {
        if (!take_word(r->d, globals[row].code))
            continue;
        for (size_t i = 0; i < OPERAND_LIMIT && globals[row].operands[i] != NULL; i++)
            ir_node_add_child(r->d, ir_old_nested(r, globals[row].operands[i]));
        return ir_node_end(r->d, globals[row].kind, begin);
    }
    return ir_old_entity(r);
}

/* A name has one attribute or any number of specialisations. Each of those is followed by the
 * whole name of what it specialises, which has substitutions of its own. */
static void add_attributes(ir_old_reader *r)
{
    ir_demangler *d = r->d;
    const ir_term *attribute = take_term(d, attributes);

    if (attribute != NULL)
        ir_node_add_child(d, ir_node_leaf(d, attribute->value));
    while (attribute == NULL && !has_failed(d) && take_word(d, "TS")) {
        ir_node_add_child(d, ir_old_specialization(r));
        d->substitutions.count = 0;
        if (!take_word(d, "_T"))
            malformed(d);
    }
}

static ir_node *read_symbol(ir_old_reader *r)
{
    ir_demangler *d = r->d;
    size_t begin = begin_node(d);

    add_attributes(r);
    ir_node_add_child(d, ir_old_nested(r, read_global));
    if (d->at < d->end)
        ir_node_add_child(d, make_text(d, NODE_Suffix, d->at, (size_t)(d->end - d->at)));
    return ir_node_end(d, NODE_Global, begin);
}

/* C names such as `_TIFFOpen` have the same prefix, so only a `_Tt` name can be called malformed.
 */
ir_node *ir_demangle_old_symbol(ir_demangler *d, const char *text, size_t length)
{
    ir_node *symbol;
    bool is_type;

    if (!ir_demangle_begin(d, text + strlen("_T"), length - strlen("_T")))
        return NULL;
    is_type = peek(d) == 't';
    symbol = read_symbol(&(ir_old_reader){.d = d});
    if (d->status == IR_DEMANGLE_MALFORMED && !is_type)
        d->status = IR_DEMANGLE_NOT_SWIFT;
    return symbol;
}
