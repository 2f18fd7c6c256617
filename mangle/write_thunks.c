/* Writing thunks, specialisations and the names of automatic differentiation. */
#include "mangle/write.h"

static const char *spelling_of(const ir_grammar_rule *rule)
{
    switch (rule->kind) {
    case NODE_KeyPathUnappliedMethodThunkHelper:
        return "Tkmu";
    case NODE_KeyPathAppliedMethodThunkHelper:
        return "TkMA";
    case NODE_AutoDiffDerivativeVTableThunk:
        return "TJV";
    case NODE_AutoDiffSubsetParametersThunk:
        return "TJS";
    case NODE_AutoDiffSelfReorderingReabstractionThunk:
        return "TJO";
    default:
        return rule->spelling;
    }
}

void ir_remangle_key_path(ir_remangler *m, const ir_grammar_rule *rule, ir_node *node)
{
    bool is_serialized = node_is(node_last(node, 0), NODE_IsSerialized);

    ir_remangle_range(m, node, 0, node->count - is_serialized);
    put(m->d, spelling_of(rule));
    put(m->d, is_serialized ? "q" : "");
}

void ir_remangle_outlined_variable(ir_remangler *m, const ir_grammar_rule *rule, ir_node *node)
{
    put(m->d, "Tv");
    ir_remangle_index(m, node->number);
    put(m->d, rule->kind == NODE_OutlinedReadOnlyObject ? "r" : "");
}

static void write_terminated(ir_remangler *m, const ir_node *text, char terminator)
{
    if (text != NULL) {
        put_text(m->d, text);
        put_char(m->d, terminator);
    }
}

void ir_remangle_bridged_method(ir_remangler *m, const ir_grammar_rule *rule, ir_node *node)
{
    put(m->d, rule->spelling);
    write_terminated(m, node, '_');
}

void ir_remangle_autodiff(ir_remangler *m, const ir_grammar_rule *rule, ir_node *node)
{
    ir_node_autodiff parts = ir_node_autodiff_of(node);

    ir_remangle_range(m, node, 0, parts.subject_count);
    ir_remangle_node(m, parts.signature);
    put(m->d, spelling_of(rule));
    put_char(m->d, (char)parts.kind->number);
    write_terminated(m, parts.parameters, 'p');
    write_terminated(m, parts.results, 'r');
    write_terminated(m, parts.to_parameters, 'P');
}

/* The operator, with any dropped arguments inside it, and SPEC-INFO. */
static void write_specialization_operator(ir_remangler *m, const ir_grammar_rule *rule,
                                          const ir_node *node)
{
    put_char(m->d, 'T');
    for (size_t i = 0; i < node->count; i++) {
        if (node->child[i]->kind != NODE_DroppedArgument)
            continue;
        put_char(m->d, 't');
        if (node->child[i]->number > 0)
            ir_demangler_put_number(m->d, node->child[i]->number - 1);
    }
    put(m->d, rule->spelling + 1);
    put(m->d, ir_node_find(node, NODE_IsSerialized) != NULL ? "q" : "");
    put(m->d, ir_node_find(node, NODE_AsyncRemoved) != NULL ? "a" : "");
    put(m->d, ir_node_find(node, NODE_RepresentationChanged) != NULL ? "r" : "");
    ir_demangler_put_number(m->d, ir_node_find(node, NODE_SpecializationPassID)->number);
}

void ir_remangle_generic_specialization(ir_remangler *m, const ir_grammar_rule *rule, ir_node *node)
{
    size_t written = 0;

    for (size_t i = 0; i < node->count; i++) {
        if (node->child[i]->kind == NODE_GenericSpecializationParam) {
            ir_remangle_node(m, node->child[i]->child[0]);
            put(m->d, written++ == 0 ? "_" : "");
        }
    }
    put(m->d, written == 0 ? "y" : "");
    write_specialization_operator(m, rule, node);
}

void ir_remangle_partial_specialization(ir_remangler *m, const ir_grammar_rule *rule, ir_node *node)
{
    ir_remangle_node(m, node_last(node, 0)->child[0]);
    write_specialization_operator(m, rule, node);
}

static void write_flags(ir_remangler *m, uint64_t flags)
{
    char first_letter = 'a';

    for (const ir_term *flag = ir_terms_argument_flag; flag->word != NULL; flag++) {
        if (flags & flag->value) {
            put_char(m->d, (char)(flag->code[0] - 'a' + first_letter));
            first_letter = 'A';
        }
    }
}

static void write_change(ir_remangler *m, uint64_t kind, bool is_first)
{
    const ir_term *constant = ir_term_of_value(ir_terms_argument_constant, kind);

    if (kind >= ARGUMENT_FIRST_FLAG) {
        write_flags(m, kind);
    } else if (constant == NULL) {
        put_term(m, ir_term_of_value(ir_terms_argument_change, kind));
    } else {
        put(m->d, is_first ? "p" : "");
        put_term(m, constant);
    }
}

/* The old scheme has a closure's name among the changes; today it is an operand. */
static bool is_old_closure_name(const ir_node *argument, size_t index)
{
    return argument->child[index]->kind == NODE_FunctionSignatureSpecializationParamPayload &&
           argument->child[0]->number == ARGUMENT_CLOSURE;
}

static void write_operands(ir_remangler *m, const ir_grammar_rule *rule, const ir_node *argument)
{
    for (size_t i = 0; i < argument->count; i++) {
        ir_node *part = argument->child[i];

        if (part->kind == NODE_Type || node_has(part, TRAIT_NAME))
            ir_remangle_node(m, part);
        else if (is_old_closure_name(argument, i) && !m->is_loose)
            ir_remangle_identifier(m, rule,
                                   make_text(m->d, NODE_Identifier, part->text, part->length));
    }
}

static void write_argument(ir_remangler *m, const ir_node *argument)
{
    if (argument == NULL || argument->count == 0) {
        put_char(m->d, 'n');
        return;
    }
    for (size_t i = 0; i < argument->count; i++) {
        const ir_node *part = argument->child[i];

        if (part->kind == NODE_FunctionSignatureSpecializationParamKind)
            write_change(m, part->number, i == 0);
        else if (part->kind != NODE_FunctionSignatureSpecializationParamPayload ||
                 is_old_closure_name(argument, i))
            return;
        else if (part->payload == HOLDS_NUMBER)
            ir_demangler_put_number(m->d, part->number);
        else if (is_digit(part->text[0]))
            put_text(m->d, part);
        else
            put_term(m, term_of_text(ir_terms_string_encoding, part));
    }
}

void ir_remangle_signature_specialization(ir_remangler *m, const ir_grammar_rule *rule,
                                          ir_node *node)
{
    for (size_t i = 0; i < node->count; i++)
        write_operands(m, rule, node->child[i]);
    write_specialization_operator(m, rule, node);
    if (ir_node_find(node, NODE_RepresentationChanged) != NULL)
        return;
    for (size_t i = 0; i < node->count; i++)
        if (node->child[i]->kind == NODE_FunctionSignatureSpecializationParam)
            write_argument(m, node->child[i]);
    put_char(m->d, '_');
    write_argument(m, ir_node_find(node, NODE_FunctionSignatureSpecializationReturn));
}
