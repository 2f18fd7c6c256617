/* Reading how the optimiser of Swift 1 to 3 specialised a function. */
#include "mangle/read_old.h"

static const ir_term specialization_kinds[] = {
    {"g", "", NODE_GenericSpecialization},
    {"r", "", NODE_GenericSpecializationNotReAbstracted},
    {"f", "", NODE_FunctionSignatureSpecialization},
    END_OF_TERMS,
};

/* The values in these tables are those of the tree. */
static const ir_term constants[] = {
    {"fr", "", ARGUMENT_FUNCTION}, {"g", "", ARGUMENT_GLOBAL},  {"i", "", ARGUMENT_INTEGER},
    {"fl", "", ARGUMENT_FLOAT},    {"se", "", ARGUMENT_STRING}, END_OF_TERMS,
};

static const ir_term promotions[] = {
    {"i", "", ARGUMENT_BOX_TO_VALUE},
    {"k", "", ARGUMENT_BOX_TO_STACK},
    {"r", "", ARGUMENT_INOUT_TO_OUT},
    END_OF_TERMS,
};

/* In the order in which they are combined. */
static const ir_term flags[] = {
    {"d", "", ARGUMENT_DEAD},
    {"g", "", ARGUMENT_TO_GUARANTEED},
    {"o", "", ARGUMENT_TO_OWNED},
    {"s", "", ARGUMENT_EXPLODED},
    END_OF_TERMS,
};

static const ir_term string_encodings[] = {
    {"0v", "u8", NODE_FunctionSignatureSpecializationParamPayload},
    {"1v", "u16", NODE_FunctionSignatureSpecializationParamPayload},
    END_OF_TERMS,
};

static ir_node *read_generic_argument(ir_old_reader *r)
{
    size_t begin = begin_node(r->d);

    ir_node_add_child(r->d, ir_old_type(r));
    while (!is_at_list_end(r->d, '_'))
        ir_node_add_child(r->d, ir_old_conformance(r));
    return ir_node_end(r->d, NODE_GenericSpecializationParam, begin);
}

static void add_change(ir_demangler *d, uint64_t change)
{
    ir_node_add_child(d, ir_node_number(d, NODE_FunctionSignatureSpecializationParamKind, change));
}

/* An identifier of any form, as plain text. */
static void add_text(ir_demangler *d, ir_node_kind kind)
{
    const ir_node *name = ir_old_identifier(d, NODE_Identifier);

    ir_node_add_child(d, name != NULL ? make_text(d, kind, name->text, name->length) : NULL);
}

static void add_constant(ir_demangler *d)
{
    const ir_term *constant = take_term(d, constants);

    if (constant == NULL) {
        malformed(d);
        return;
    }
    add_change(d, constant->value);
    if (constant->value == ARGUMENT_INTEGER || constant->value == ARGUMENT_FLOAT) {
        size_t length = strcspn(d->at, "_");

        ir_node_add_child(
            d, make_text(d, NODE_FunctionSignatureSpecializationParamPayload, d->at, length));
        d->at += length;
        return;
    }
    if (constant->value == ARGUMENT_STRING)
        ir_node_add_child(d, make_term(d, take_term(d, string_encodings)));
    add_text(d, NODE_Identifier);
}

/* swift-demangle drops a captured type that it cannot read, and goes on from where it stopped. */
static void add_closure(ir_old_reader *r)
{
    ir_demangler *d = r->d;

    add_change(d, ARGUMENT_CLOSURE);
    add_text(d, NODE_FunctionSignatureSpecializationParamPayload);
    if (has_failed(d))
        return;
    while (peek(d) != '_' && add_optional_child(d, ir_old_type(r)))
        continue;
    if (d->status == IR_DEMANGLE_MALFORMED) {
        d->status = IR_DEMANGLE_OK;
        d->at = d->failed_at;
    }
}

static void add_flags(ir_demangler *d)
{
    uint64_t changes = 0;

    for (const ir_term *flag = flags; flag->word != NULL; flag++)
        if (take_if(d, flag->code[0]))
            changes |= flag->value;
    add_change(d, changes);
}

static ir_node *read_changed_argument(ir_old_reader *r)
{
    ir_demangler *d = r->d;
    size_t begin = begin_node(d);
    const ir_term *promotion = take_term(d, promotions);

    if (promotion != NULL)
        add_change(d, promotion->value);
    else if (take_word(d, "cp"))
        add_constant(d);
    else if (take_word(d, "cl"))
        add_closure(r);
    else if (!take_if(d, 'n'))
        add_flags(d);
    expect(d, '_');
    return ir_node_end(d, NODE_FunctionSignatureSpecializationParam, begin);
}

/* Any character counts as the number of the pass. */
ir_node *ir_old_specialization(ir_old_reader *r)
{
    ir_demangler *d = r->d;
    const ir_term *kind = take_term(d, specialization_kinds);
    size_t begin = begin_node(d);

    if (kind == NULL)
        return NULL;
    if (take_if(d, 'q'))
        ir_node_add_child(d, ir_node_leaf(d, NODE_IsSerialized));
    ir_node_add_child(d, ir_node_number(d, NODE_SpecializationPassID, (uint32_t)(take(d) - '0')));
    while (!is_at_list_end(d, '_'))
        ir_node_add_child(d, kind->value == NODE_FunctionSignatureSpecialization
                                 ? read_changed_argument(r)
                                 : read_generic_argument(r));
    return ir_node_end(d, kind->value, begin);
}
