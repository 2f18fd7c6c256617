/* Writing generic parameters, their member types, signatures and conformances. */
#include "mangle/requirements.h"
#include "mangle/write.h"

static bool is_parameter(const ir_node *node)
{
    return node->kind == NODE_DependentGenericParamType ||
           node->kind == NODE_ConstrainedExistentialSelf;
}

static bool is_first_parameter(const ir_node *node)
{
    return node->kind == NODE_DependentGenericParamType && node->child[0]->number == 0 &&
           node->child[1]->number == 0;
}

static void write_parameter_index(ir_remangler *m, const ir_node *parameter)
{
    if (parameter->kind == NODE_ConstrainedExistentialSelf) {
        put_char(m->d, 's');
    } else if (is_first_parameter(parameter)) {
        put_char(m->d, 'z');
    } else if (parameter->child[0]->number == 0) {
        ir_remangle_index(m, parameter->child[1]->number - 1);
    } else {
        put_char(m->d, 'd');
        ir_remangle_index(m, parameter->child[0]->number - 1);
        ir_remangle_index(m, parameter->child[1]->number);
    }
}

void ir_remangle_generic_parameter(ir_remangler *m, const ir_grammar_rule *rule, ir_node *node)
{
    (void)rule;
    put_char(m->d, is_first_parameter(node) ? 'x' : 'q');
    if (!is_first_parameter(node))
        write_parameter_index(m, node);
}

/* The T of T.A.B. */
static ir_node *root_of(ir_node *type)
{
    while (type->kind == NODE_DependentMemberType)
        type = node_bare(type->child[0]);
    return type;
}

static bool is_path(ir_node *member)
{
    return node_bare(member->child[0])->kind == NODE_DependentMemberType;
}

static void write_member_names(ir_remangler *m, ir_node *member, bool is_list)
{
    if (is_path(member))
        write_member_names(m, node_bare(member->child[0]), is_list);
    ir_remangle_node(m, member->child[1]);
    if (is_list && !is_path(member))
        put_char(m->d, '_');
}

void ir_remangle_member_type(ir_remangler *m, const ir_grammar_rule *rule, ir_node *node)
{
    ir_node *root = root_of(node);
    const char *letters = is_first_parameter(root) ? "zZ" : "yY";

    (void)rule;
    if (ir_remangle_known(m, node))
        return;
    if (!is_parameter(root)) {
        ir_remangle_node(m, root);
        letters = "xX";
    }
    write_member_names(m, node, is_path(node));
    put_char(m->d, 'Q');
    put_char(m->d, letters[is_path(node)]);
    if (letters[0] == 'y')
        write_parameter_index(m, root);
    ir_remangle_remember(m, node);
}

static const ir_requirement_syntax *syntax_of(const ir_node *requirement)
{
    const ir_requirement_syntax *syntax = ir_requirement_syntaxes;
    bool is_to_protocol = requirement->kind == NODE_DependentGenericConformanceRequirement &&
                          node_bare(requirement->child[1])->kind == NODE_Protocol;

    while (syntax->kind != requirement->kind ||
           requirement_takes_protocol(syntax) != is_to_protocol)
        syntax++;
    return syntax;
}

/* Writes the operands of the subject, and returns the form that it took. */
static ir_subject_form write_subject(ir_remangler *m, const ir_requirement_syntax *syntax,
                                     ir_node *subject)
{
    if (is_parameter(subject))
        return SUBJECT_PARAMETER;
    if (!is_parameter(root_of(subject)) || syntax->letters[SUBJECT_MEMBER] == '-') {
        ir_remangle_node(m, subject);
        return SUBJECT_TYPE;
    }
    if (ir_remangle_known(m, subject))
        return SUBJECT_TYPE;
    write_member_names(m, subject, is_path(subject));
    ir_remangle_remember(m, subject);
    return is_path(subject) ? SUBJECT_PATH : SUBJECT_MEMBER;
}

void ir_remangle_requirement(ir_remangler *m, ir_node *node)
{
    const ir_requirement_syntax *syntax = syntax_of(node);
    ir_node *subject = node_bare(node->child[0]);
    ir_subject_form form;

    if (syntax->takes_type)
        ir_remangle_node(m, node->child[1]);
    else if (requirement_takes_protocol(syntax))
        ir_remangle_protocol(m, node->child[1]);
    form = write_subject(m, syntax, subject);
    put_char(m->d, 'R');
    if (syntax->letters[form] != '-')
        put_char(m->d, syntax->letters[form]);
    if (node->kind == NODE_DependentGenericInverseConformanceRequirement)
        ir_remangle_index(m, node->child[1]->number);
    if (form != SUBJECT_TYPE)
        write_parameter_index(m, root_of(subject));
    if (node->kind == NODE_DependentGenericLayoutRequirement) {
        put_text(m->d, node->child[1]);
        for (size_t i = 2; i < node->count; i++)
            ir_remangle_index(m, node->child[i]->number);
    }
}

void ir_remangle_signature(ir_remangler *m, const ir_grammar_rule *rule, ir_node *node)
{
    size_t depths = 0;

    (void)rule;
    while (node_is(node_child(node, depths), NODE_DependentGenericParamCount))
        depths++;
    ir_remangle_range(m, node, depths, node->count);
    if (depths != 1 || node->child[0]->number != 1) {
        put_char(m->d, 'r');
        for (size_t i = 0; i < depths; i++) {
            if (node->child[i]->number == 0)
                put_char(m->d, 'z');
            else
                ir_remangle_index(m, node->child[i]->number - 1);
        }
    }
    put_char(m->d, 'l');
}

void ir_remangle_conformance(ir_remangler *m, const ir_grammar_rule *rule, ir_node *node)
{
    ir_node *type = node_bare(node->child[0]);
    bool is_generic = type->kind == NODE_DependentGenericType;

    (void)rule;
    ir_remangle_node(m, is_generic ? type->child[1] : type);
    ir_remangle_node(m, node_child(node, 3));
    ir_remangle_protocol(m, node->child[1]);
    ir_remangle_node(m, node->child[2]);
    if (is_generic)
        ir_remangle_node(m, type->child[0]);
}
