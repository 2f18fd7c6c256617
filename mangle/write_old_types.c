/* Writing structural types and generic signatures in the old scheme. */
#include "mangle/write_old.h"

static bool skip(ir_word *text, const char *start)
{
    size_t length = strlen(start);

    if (text->length < length || memcmp(text->text, start, length) != 0)
        return false;
    *text = (ir_word){text->text + length, text->length - length};
    return true;
}

/* "Vec4xInt8" is Bv4Bi8_. */
static void write_builtin(ir_remangler *m, ir_word name)
{
    static const ir_term unsized[] = {
        {"b", "BridgeObject", 0},
        {"B", "UnsafeValueBuffer", 0},
        {"O", "UnknownObject", 0},
        {"o", "NativeObject", 0},
        {"p", "RawPointer", 0},
        {"w", "Word", 0},
        END_OF_TERMS,
    };
    bool is_integer = skip(&name, "Int");

    put_char(m->d, 'B');
    if (is_integer || skip(&name, "FPIEEE")) {
        put_char(m->d, is_integer ? 'i' : 'f');
        ir_demangler_put_bytes(m->d, name.text, name.length);
        put_char(m->d, '_');
    } else if (skip(&name, "Vec")) {
        put_char(m->d, 'v');
        for (; !skip(&name, "x"); name.text++, name.length--)
            put_char(m->d, name.text[0]);
        if (name.text[0] == 'V')
            malformed(m->d);
        else
            write_builtin(m, name);
    } else {
        put_term(m, ir_term_of_word(unsized, name.text, name.length));
    }
}

void ir_write_old_builtin(ir_remangler *m, ir_node *node)
{
    ir_word name = {node->text, node->length};

    skip(&name, "Builtin.");
    write_builtin(m, name);
}

void ir_write_old_tuple(ir_remangler *m, ir_node *node)
{
    bool is_variadic = node->count > 0 && node_last(node, 0)->child[0]->kind == NODE_VariadicMarker;

    ir_write_old_as(m, node, is_variadic ? "t%*_" : "T%*_");
}

void ir_write_old_metatype(ir_remangler *m, ir_node *node)
{
    put(m->d, node->count > 1 ? "X" : "");
    put(m->d, node->kind == NODE_ExistentialMetatype ? "PM" : "M");
    if (node->count > 1)
        put_term(m, term_of_text(ir_terms_metatype_representation, node->child[0]));
    ir_write_old(m, node_last(node, 0));
}

void ir_write_old_existential(ir_remangler *m, ir_node *node)
{
    ir_demangler *d = m->d;
    const ir_node *protocols = (node->kind == NODE_ProtocolList ? node : node->child[0])->child[0];

    ir_write_old_as(m, node, node->kind == NODE_ProtocolListWithClass ? "Xc%1" : "P");
    for (size_t i = 0; i < protocols->count; i++)
        ir_write_old_protocol(m, protocols->child[i]);
    if (node->kind == NODE_ProtocolListWithAnyObject) {
        ir_node *any_object = make2(d, NODE_Protocol, ir_node_word(d, NODE_Module, "Swift"),
                                    ir_node_word(d, NODE_Identifier, "AnyObject"));

        if (any_object != NULL)
            ir_write_old_protocol(m, any_object);
    }
    put_char(d, '_');
}

void ir_write_old_opaque_result(ir_remangler *m, ir_node *node)
{
    bool has_index = node_is(node_child(node, 0), NODE_OpaqueReturnTypeIndex);

    ir_write_old_as(m, node, has_index ? "QU%0" : "Qu");
}

void ir_write_old_sil_word(ir_remangler *m, ir_node *node)
{
    static const ir_term *const tables[] = {

        ir_terms_old_parameter_convention,
        ir_terms_old_result_convention,
        ir_terms_old_representation,
        ir_terms_function_attribute,
    };
    const ir_term *term = NULL;

    for (size_t i = 0; i < sizeof tables / sizeof *tables && term == NULL; i++)
        term = term_of_text(tables[i], node);
    put_term(m, term);
}

/* swift-demangle puts the representation among the results, where nothing reads it back. */
void ir_write_old_sil_function(ir_remangler *m, ir_node *node)
{
    size_t i = 0;

    put(m->d, "XF");
    if (node->child[0]->kind == NODE_ImplConvention)
        put_term(m, term_of_text(ir_terms_old_callee, node->child[i++]));
    else
        put_char(m->d, 't');
    while (node_is(node_child(node, i), NODE_ImplFunctionAttribute))
        ir_write_old(m, node->child[i++]);
    if (node_is(node_child(node, i), NODE_DependentGenericSignature) ||
        node_is(node_child(node, i), NODE_DependentPseudogenericSignature)) {
        put_char(m->d, node->child[i]->kind == NODE_DependentGenericSignature ? 'G' : 'g');
        ir_write_old(m, node->child[i++]);
    }
    put_char(m->d, '_');
    while (node_is(node_child(node, i), NODE_ImplParameter))
        ir_write_old(m, node->child[i++]);
    put_char(m->d, '_');
    while (i < node->count)
        ir_write_old(m, node->child[i++]);
    put_char(m->d, '_');
}

/* Generics */

static void write_parameter_index(ir_remangler *m, const ir_node *parameter)
{
    uint64_t depth = parameter->child[0]->number;
    uint64_t index = parameter->child[1]->number;

    if (depth > 0) {
        put_char(m->d, 'd');
        ir_remangle_index(m, depth - 1);
        ir_remangle_index(m, index);
    } else if (index > 0) {
        ir_remangle_index(m, index - 1);
    } else {
        put_char(m->d, 'x');
    }
}

void ir_write_old_parameter(ir_remangler *m, ir_node *node)
{
    if (node->child[0]->number > 0 || node->child[1]->number > 0)
        put_char(m->d, 'q');
    write_parameter_index(m, node);
}

static void write_member_path(ir_remangler *m, ir_node *type)
{
    if (type->kind == NODE_DependentMemberType) {
        write_member_path(m, node_bare(type->child[0]));
        ir_write_old(m, type->child[1]);
    } else if (type->kind == NODE_DependentGenericParamType) {
        write_parameter_index(m, type);
    } else {
        malformed(m->d);
    }
}

void ir_write_old_member_type(ir_remangler *m, ir_node *node)
{
    bool is_path = node_bare(node->child[0])->kind == NODE_DependentMemberType;

    put_char(m->d, is_path ? 'W' : 'w');
    write_member_path(m, node);
    put(m->d, is_path ? "_" : "");
}

static void write_shared(ir_remangler *m, ir_node *node, const char *spelling)
{
    if (!ir_write_old_known(m, node)) {
        ir_write_old_as(m, node, spelling);
        ir_remangle_remember(m, node);
    }
}

void ir_write_old_associated_type(ir_remangler *m, ir_node *node)
{
    write_shared(m, node, "Q%*");
}

void ir_write_old_associated_name(ir_remangler *m, ir_node *node)
{
    write_shared(m, node, node->count > 1 ? "P%p1%0" : "%0");
}

static void write_layout(ir_remangler *m, const ir_node *requirement)
{
    put_char(m->d, 'l');
    put_text(m->d, requirement->child[1]);
    for (size_t i = 2; i < requirement->count; i++) {
        put(m->d, i > 2 ? "_" : "");
        ir_demangler_put_number(m->d, requirement->child[i]->number);
    }
}

void ir_write_old_requirement(ir_remangler *m, ir_node *node)
{
    ir_node *subject = node_bare(node->child[0]);

    if (subject->kind == NODE_DependentGenericParamType)
        write_parameter_index(m, subject);
    else
        ir_write_old(m, subject);
    switch (node->kind) {
    case NODE_DependentGenericConformanceRequirement:
        ir_write_old_as(m, node, node_bare(node->child[1])->kind == NODE_Protocol ? "%p1" : "%1");
        break;
    case NODE_DependentGenericSameTypeRequirement:
        ir_write_old_as(m, node, "z%1");
        break;
    case NODE_DependentGenericInverseConformanceRequirement:
        ir_write_old_as(m, node, "%1");
        break;
    case NODE_DependentGenericLayoutRequirement:
        write_layout(m, node);
        break;
    default:
        malformed(m->d);
    }
}

/* One parameter alone needs no count. */
void ir_write_old_signature(ir_remangler *m, ir_node *node)
{
    size_t depths = 0;

    while (node_is(node_child(node, depths), NODE_DependentGenericParamCount))
        depths++;
    for (size_t i = 0; i < depths; i++) {
        if (node->child[i]->number == 0)
            put_char(m->d, 'z');
        else if (node->child[i]->number > 1 || depths > 1)
            ir_remangle_index(m, node->child[i]->number - 1);
    }
    put(m->d, depths < node->count ? "R" : "");
    for (size_t i = depths; i < node->count; i++)
        ir_write_old(m, node->child[i]);
    put_char(m->d, 'r');
}
