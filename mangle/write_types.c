/* Writing structural types, builtin types and function types. */
#include "mangle/write.h"

/* The reverse of the tree's order: the type, the label, the variadic mark. */
static void write_tuple_element(ir_remangler *m, ir_node *element)
{
    for (size_t i = element->count; i-- > 0;)
        ir_remangle_node(m, element->child[i]);
}

void ir_remangle_tuple(ir_remangler *m, const ir_grammar_rule *rule, ir_node *node)
{
    ir_remangle_list(m, node, write_tuple_element);
    put(m->d, rule->spelling);
}

void ir_remangle_pack(ir_remangler *m, const ir_grammar_rule *rule, ir_node *node)
{
    ir_remangle_list(m, node, ir_remangle_node);
    put(m->d, rule->spelling);
}

void ir_remangle_protocol_list(ir_remangler *m, const ir_grammar_rule *rule, ir_node *node)
{
    ir_remangle_list(m, node->child[0], ir_remangle_protocol);
    put(m->d, rule->spelling);
}

static bool take_prefix(ir_word *text, const char *prefix)
{
    size_t length = strlen(prefix);

    if (text->length < length || memcmp(text->text, prefix, length) != 0)
        return false;
    *text = (ir_word){text->text + length, text->length - length};
    return true;
}

static void write_sized_builtin(ir_remangler *m, const char *code, ir_word size)
{
    put(m->d, code);
    ir_demangler_put_bytes(m->d, size.text, size.length);
    put_char(m->d, '_');
}

/* `name` is what follows "Builtin.". */
static void write_scalar_builtin(ir_remangler *m, ir_word name)
{
    for (const ir_term *term = ir_terms_builtin_type; term->word != NULL; term++) {
        ir_word rest = name;

        if (take_prefix(&rest, term->word + strlen("Builtin.")) && rest.length == 0) {
            put_char(m->d, 'B');
            put_term(m, term);
            return;
        }
    }
    if (take_prefix(&name, "Int"))
        write_sized_builtin(m, "Bi", name);
    else if (take_prefix(&name, "FPIEEE"))
        write_sized_builtin(m, "Bf", name);
    else
        malformed(m->d);
}

static void write_named_builtin(ir_remangler *m, ir_word name)
{
    ir_word count;

    take_prefix(&name, "Builtin.");
    if (!take_prefix(&name, "Vec")) {
        write_scalar_builtin(m, name);
        return;
    }
    for (count = (ir_word){name.text, 0}; !take_prefix(&name, "x"); count.length++)
        name = (ir_word){name.text + 1, name.length - 1};
    write_scalar_builtin(m, name);
    write_sized_builtin(m, "Bv", count);
}

void ir_remangle_builtin(ir_remangler *m, const ir_grammar_rule *rule, ir_node *node)
{
    if (node->kind == NODE_BuiltinTypeName) {
        write_named_builtin(m, (ir_word){node->text, node->length});
    } else {
        ir_remangle_children(m, rule, node);
        put(m->d, node->kind == NODE_BuiltinFixedArray ? "BV" : "BT");
    }
}

void ir_remangle_integer(ir_remangler *m, const ir_grammar_rule *rule, ir_node *node)
{
    bool is_negative = rule->kind == NODE_NegativeInteger;

    put(m->d, is_negative ? "$n" : "$");
    ir_remangle_index(m, is_negative ? -node->number : node->number);
}

static void write_box_field(ir_remangler *m, ir_node *field)
{
    ir_remangle_node(m, field->child[0]);
    if (field->kind == NODE_SILBoxMutableField)
        put_char(m->d, 'z');
}

void ir_remangle_box(ir_remangler *m, const ir_grammar_rule *rule, ir_node *node)
{
    ir_remangle_list(m, node->child[0], write_box_field);
    if (node->count > 1) {
        ir_remangle_list(m, node->child[2], ir_remangle_node);
        ir_remangle_node(m, node->child[1]);
    }
    put(m->d, node->count > 1 ? "XX" : rule->spelling);
}

void ir_remangle_opaque_result(ir_remangler *m, const ir_grammar_rule *rule, ir_node *node)
{
    const ir_node *index = ir_node_find(node, NODE_OpaqueReturnTypeIndex);

    put(m->d, index != NULL ? "QR" : rule->spelling);
    if (index != NULL)
        ir_remangle_index(m, index->number);
}

/* Does nothing with NULL. */
static void write_all(ir_remangler *m, const ir_node *list)
{
    if (list != NULL)
        ir_remangle_range(m, list, 0, list->count);
}

void ir_remangle_opaque_type(ir_remangler *m, const ir_grammar_rule *rule, ir_node *node)
{
    const ir_node *lists = node->child[2];

    if (ir_remangle_known(m, node))
        return;
    ir_remangle_node(m, node->child[0]);
    for (size_t i = 0; i < lists->count; i++) {
        put_char(m->d, i == 0 ? 'y' : '_');
        write_all(m, lists->child[i]);
    }
    write_all(m, node_child(node, 3));
    put(m->d, rule->spelling);
    ir_remangle_index(m, node->child[1]->number);
    ir_remangle_remember(m, node);
}

static void write_type_or_void(ir_remangler *m, const ir_node *holder)
{
    ir_node *type = node_bare(holder->child[0]);

    if (type->kind == NODE_Tuple && type->count == 0)
        put_char(m->d, 'y');
    else
        ir_remangle_node(m, type);
}

void ir_remangle_function_signature(ir_remangler *m, const ir_node *function)
{
    write_type_or_void(m, node_last(function, 0));
    write_type_or_void(m, node_last(function, 1));
    ir_remangle_node(m, ir_node_find(function, NODE_AsyncAnnotation));
    ir_remangle_node(m, ir_node_find(function, NODE_ConcurrentFunctionType));
    ir_remangle_node(m, ir_node_find_trait(function, TRAIT_THROWS));
    ir_remangle_node(m, ir_node_find(function, NODE_DifferentiableFunctionType));
    ir_remangle_node(m, ir_node_find_trait(function, TRAIT_ISOLATION));
    ir_remangle_node(m, ir_node_find(function, NODE_SendingResultFunctionType));
}

void ir_remangle_function_type(ir_remangler *m, const ir_grammar_rule *rule, ir_node *node)
{
    ir_remangle_function_signature(m, node);
    if (node->child[0]->kind == NODE_ClangType) {
        put(m->d, node->kind == NODE_ObjCBlock ? "XzB" : "XzC");
        ir_remangle_counted_text(m, node->child[0]);
    } else {
        put(m->d, rule->spelling);
    }
}

void ir_remangle_differentiability(ir_remangler *m, const ir_grammar_rule *rule, ir_node *node)
{
    put(m->d, rule->spelling);
    put_char(m->d, (char)node->number);
}

static void write_substitutions(ir_remangler *m, const ir_node *substitutions)
{
    size_t types;

    if (substitutions == NULL)
        return;
    types = substitutions->kind == NODE_ImplPatternSubstitutions;
    ir_remangle_range(m, substitutions, 0, types);
    put_char(m->d, 'y');
    write_all(m, substitutions->child[types]);
    write_all(m, node_child(substitutions, types + 1));
}

static void write_sil_value(ir_remangler *m, const ir_node *value)
{
    bool is_result = value->kind == NODE_ImplResult || value->kind == NODE_ImplErrorResult;

    if (value->kind == NODE_ImplYield || value->kind == NODE_ImplErrorResult)
        put_char(m->d, is_result ? 'z' : 'Y');
    put_term(m, term_of_text(is_result ? ir_terms_result_convention : ir_terms_parameter_convention,
                             value->child[0]));
    for (size_t i = 1; i + 1 < value->count; i++) {
        const ir_node *mark = value->child[i];

        if (mark->kind != NODE_ImplParameterResultDifferentiability)
            put_term(m, term_of_text(ir_terms_parameter_flag, mark));
        else if (mark->length > 0)
            put_char(m->d, 'w');
    }
}

static void write_representation(ir_remangler *m, const ir_node *convention)
{
    const ir_node *c_type = node_child(convention, 1);

    if (c_type != NULL)
        put_char(m->d, 'z');
    put_term(m, term_of_text(ir_terms_representation, convention->child[0]));
    if (c_type != NULL)
        ir_remangle_counted_text(m, c_type);
}

static void write_sil_attribute(ir_remangler *m, const ir_node *node)
{
    switch (node->kind) {
    case NODE_ImplEscaping:
        put_char(m->d, 'e');
        break;
    case NODE_ImplErasedIsolation:
        put_char(m->d, 'A');
        break;
    case NODE_ImplDifferentiabilityKind:
        put_char(m->d, (char)node->number);
        break;
    case NODE_ImplConvention:
        put_term(m, term_of_text(ir_terms_callee, node));
        break;
    case NODE_ImplFunctionConvention:
        write_representation(m, node);
        break;
    case NODE_ImplCoroutineKind:
        put_term(m, term_of_text(ir_terms_coroutine, node));
        break;
    case NODE_ImplFunctionAttribute:
        put_term(m, term_of_text(ir_terms_function_attribute, node));
        break;
    case NODE_ImplSendingResult:
        put_char(m->d, 'T');
        break;
    default:
        if (node_has(node, TRAIT_SIL_VALUE))
            write_sil_value(m, node);
    }
}

void ir_remangle_sil_function_type(ir_remangler *m, const ir_grammar_rule *rule, ir_node *node)
{
    ir_node *pattern = ir_node_find(node, NODE_ImplPatternSubstitutions);
    ir_node *invocation = ir_node_find(node, NODE_ImplInvocationSubstitutions);
    ir_node *pseudogeneric = ir_node_find(node, NODE_DependentPseudogenericSignature);

    for (size_t i = 0; i < node->count; i++)
        if (node_has(node->child[i], TRAIT_SIL_VALUE))
            ir_remangle_node(m, node_last(node->child[i], 0));
    ir_remangle_node(m, ir_node_find(node, NODE_DependentGenericSignature));
    ir_remangle_node(m, pseudogeneric);
    write_substitutions(m, invocation);
    write_substitutions(m, pattern);
    put(m->d, rule->spelling);
    put(m->d, pattern != NULL ? "s" : "");
    put(m->d, invocation != NULL ? "I" : "");
    put(m->d, pseudogeneric != NULL ? "P" : "");
    for (size_t i = 0; i < node->count; i++)
        write_sil_attribute(m, node->child[i]);
    put_char(m->d, '_');
}
