/* The old scheme's writer: expands the spellings of old_spellings.def, and hands the other kinds
 * on. */
#include "mangle/write_old.h"

static const char *const spellings[NODE_KIND_COUNT] = {
#define OLD(name, spelling) [NODE_##name] = (spelling),
#include "mangle/old_spellings.def"
};

bool ir_write_old_known(ir_remangler *m, ir_node *node)
{
    size_t number;

    if (!ir_remangle_find(m, node, &number))
        return false;
    put_char(m->d, 'S');
    ir_remangle_index(m, number);
    return true;
}

/* Returns what follows the directive. */
static const char *expand_directive(ir_remangler *m, ir_node *node, const char *directive)
{
    switch (*directive) {
    case '*':
        for (size_t i = 0; i < node->count; i++)
            ir_write_old(m, node->child[i]);
        break;
    case 't':
        put_text(m->d, node);
        break;
    case 'n':
        ir_remangle_counted_text(m, node);
        break;
    case 'i':
        ir_remangle_index(m, node->number);
        break;
    case 'c':
        ir_write_old_context(m, node->child[*++directive - '0']);
        break;
    case 'p':
        ir_write_old_protocol(m, node->child[*++directive - '0']);
        break;
    default:
        ir_write_old(m, node->child[*directive - '0']);
    }
    return directive + 1;
}

void ir_write_old_as(ir_remangler *m, ir_node *node, const char *spelling)
{
    while (*spelling != '\0') {
        if (*spelling == '%')
            spelling = expand_directive(m, node, spelling + 1);
        else
            put_char(m->d, *spelling++);
    }
}

/* The target is a whole name. swift-demangle drops one that has attributes of its own. */
static void write_forwarder(ir_remangler *m, ir_node *node)
{
    put(m->d, node->kind == NODE_PartialApplyForwarder ? "PA" : "PAo");
    if (node->count == 1)
        ir_write_old_as(m, node, "__T%0");
}

static void write_value_witness(ir_remangler *m, ir_node *node)
{
    put_char(m->d, 'w');
    put_term(m, ir_term_of_value(ir_terms_value_witness, node->child[0]->number));
    ir_write_old(m, node->child[1]);
}

static void write_directness(ir_remangler *m, ir_node *node)
{
    put_term(m, ir_term_of_value(ir_terms_directness, node->number));
}

static ir_write_old_function *const writer_of_kind[NODE_KIND_COUNT] = {
    [NODE_Module] = ir_write_old_module,
    [NODE_InfixOperator] = ir_write_old_operator,
    [NODE_PrefixOperator] = ir_write_old_operator,
    [NODE_PostfixOperator] = ir_write_old_operator,
    [NODE_RelatedEntityDeclName] = ir_write_old_related_name,
    [NODE_Extension] = ir_write_old_extension,
    [NODE_Static] = ir_write_old_static,
    [NODE_Function] = ir_write_old_member,
    [NODE_Variable] = ir_write_old_member,
    [NODE_Subscript] = ir_write_old_member,
    [NODE_Allocator] = ir_write_old_member,
    [NODE_Constructor] = ir_write_old_member,
    [NODE_ExplicitClosure] = ir_write_old_member,
    [NODE_ImplicitClosure] = ir_write_old_member,
    [NODE_BuiltinTypeName] = ir_write_old_builtin,
    [NODE_Tuple] = ir_write_old_tuple,
    [NODE_Metatype] = ir_write_old_metatype,
    [NODE_ExistentialMetatype] = ir_write_old_metatype,
    [NODE_ProtocolList] = ir_write_old_existential,
    [NODE_ProtocolListWithClass] = ir_write_old_existential,
    [NODE_ProtocolListWithAnyObject] = ir_write_old_existential,
    [NODE_OpaqueReturnType] = ir_write_old_opaque_result,
    [NODE_ImplFunctionType] = ir_write_old_sil_function,
    [NODE_ImplConvention] = ir_write_old_sil_word,
    [NODE_ImplFunctionConventionName] = ir_write_old_sil_word,
    [NODE_ImplFunctionAttribute] = ir_write_old_sil_word,
    [NODE_ImplCoroutineKind] = ir_write_old_sil_word,
    [NODE_DependentGenericSignature] = ir_write_old_signature,
    [NODE_DependentPseudogenericSignature] = ir_write_old_signature,
    [NODE_DependentGenericParamType] = ir_write_old_parameter,
    [NODE_DependentMemberType] = ir_write_old_member_type,
    [NODE_AssociatedTypeRef] = ir_write_old_associated_type,
    [NODE_DependentAssociatedTypeRef] = ir_write_old_associated_name,
    [NODE_PartialApplyForwarder] = write_forwarder,
    [NODE_PartialApplyObjCForwarder] = write_forwarder,
    [NODE_ValueWitness] = write_value_witness,
    [NODE_Directness] = write_directness,
};

void ir_write_old(ir_remangler *m, ir_node *node)
{
    if (has_failed(m->d))
        return;
    if (spellings[node->kind] != NULL)
        ir_write_old_as(m, node, spellings[node->kind]);
    else if (writer_of_kind[node->kind] != NULL)
        writer_of_kind[node->kind](m, node);
    else if (node_has(node, TRAIT_NOMINAL | TRAIT_BOUND))
        ir_write_old_nominal(m, node);
    else if (node_has(node, TRAIT_ACCESSOR))
        ir_write_old_accessor(m, node);
    else if (node_has(node, TRAIT_REQUIREMENT))
        ir_write_old_requirement(m, node);
    else
        malformed(m->d);
}

void ir_write_old_tree(ir_demangler *d, ir_node *root)
{
    ir_remangler m = {.d = d};

    ir_write_old(&m, root);
}
