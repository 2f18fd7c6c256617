/* The printer's core: expands the wordings of kinds.def, and hands the other kinds on. */
#include "mangle/print.h"

#include "mangle/read.h"
#include "mangle/write.h"

enum {
    DECLARATIONS = TRAIT_DECLARATION | TRAIT_ACCESSOR,
    FAMILIES = DECLARATIONS | TRAIT_BOUND | TRAIT_FUNCTION_TYPE | TRAIT_SIL_VALUE |
               TRAIT_EXISTENTIAL | TRAIT_SPECIALIZATION
};

static ir_wording_function *const printer_of_kind[NODE_KIND_COUNT] = {
    [NODE_Suffix] = ir_wording_suffix,
    [NODE_TypeMangling] = ir_wording_debugger_type,
    [NODE_LocalDeclName] = ir_wording_local_name,
    [NODE_PrivateDeclName] = ir_wording_private_name,
    [NODE_AnonymousContext] = ir_wording_anonymous_context,
    [NODE_GlobalVariableOnceDeclList] = ir_wording_once_variables,
    [NODE_NegativeInteger] = ir_wording_negative_integer,
    [NODE_TupleElement] = ir_wording_tuple_element,
    [NODE_Metatype] = ir_wording_metatype,
    [NODE_ExtendedExistentialTypeShape] = ir_wording_existential_shape,
    [NODE_SugaredOptional] = ir_wording_sugared_optional,
    [NODE_SILBoxTypeWithLayout] = ir_wording_box,
    [NODE_DifferentiableFunctionType] = ir_wording_differentiability,
    [NODE_ImplDifferentiabilityKind] = ir_wording_differentiability,
    [NODE_ImplFunctionType] = ir_wording_sil_function_type,
    [NODE_DependentGenericType] = ir_wording_generic_type,
    [NODE_DependentGenericSignature] = ir_wording_signature,
    [NODE_DependentPseudogenericSignature] = ir_wording_signature,
    [NODE_DependentGenericParamType] = ir_wording_generic_parameter,
    [NODE_DependentAssociatedTypeRef] = ir_wording_associated_name,
    [NODE_AssociatedTypeRef] = ir_wording_archetype_member,
    [NODE_DependentGenericLayoutRequirement] = ir_wording_layout,
    [NODE_DependentGenericParamPackMarker] = ir_wording_stray_marker,
    [NODE_DependentGenericParamValueMarker] = ir_wording_stray_marker,
    [NODE_DependentGenericInverseConformanceRequirement] = ir_wording_inverse,
    [NODE_ProtocolConformance] = ir_wording_conformance,
    [NODE_ConcreteProtocolConformance] = ir_wording_concrete_conformance,
    [NODE_AnyProtocolConformanceList] = ir_wording_conformance_list,
    [NODE_DependentProtocolConformanceRoot] = ir_wording_dependent_conformance,
    [NODE_DependentProtocolConformanceInherited] = ir_wording_dependent_conformance,
    [NODE_DependentProtocolConformanceAssociated] = ir_wording_dependent_conformance,
    [NODE_ValueWitness] = ir_wording_value_witness,
    [NODE_Directness] = ir_wording_directness,
    [NODE_PartialApplyForwarder] = ir_wording_forwarder,
    [NODE_PartialApplyObjCForwarder] = ir_wording_forwarder,
    [NODE_ReabstractionThunk] = ir_wording_reabstraction,
    [NODE_ReabstractionThunkHelper] = ir_wording_reabstraction,
    [NODE_ReabstractionThunkHelperWithSelf] = ir_wording_reabstraction,
    [NODE_ObjCAsyncCompletionHandlerImpl] = ir_wording_completion_handler,
    [NODE_CheckedObjCAsyncCompletionHandlerImpl] = ir_wording_completion_handler,
    [NODE_KeyPathGetterThunkHelper] = ir_wording_key_path_accessor,
    [NODE_KeyPathSetterThunkHelper] = ir_wording_key_path_accessor,
    [NODE_KeyPathUnappliedMethodThunkHelper] = ir_wording_key_path_accessor,
    [NODE_KeyPathAppliedMethodThunkHelper] = ir_wording_key_path_accessor,
    [NODE_KeyPathEqualsThunkHelper] = ir_wording_key_path_operator,
    [NODE_KeyPathHashThunkHelper] = ir_wording_key_path_operator,
    [NODE_AutoDiffFunction] = ir_wording_derivative,
    [NODE_AutoDiffDerivativeVTableThunk] = ir_wording_derivative,
    [NODE_AutoDiffSubsetParametersThunk] = ir_wording_subset_thunk,
    [NODE_AutoDiffSelfReorderingReabstractionThunk] = ir_wording_reordering_thunk,
    [NODE_DifferentiabilityWitness] = ir_wording_differentiability_witness,
};

static ir_wording_function *printer_of_family(const ir_node *node)
{
    if (node_has(node, DECLARATIONS))
        return ir_wording_declaration;
    if (node_has(node, TRAIT_BOUND))
        return ir_wording_bound_generic;
    if (node_has(node, TRAIT_FUNCTION_TYPE))
        return ir_wording_function_type;
    if (node_has(node, TRAIT_SIL_VALUE))
        return ir_wording_sil_value;
    return node_has(node, TRAIT_EXISTENTIAL) ? ir_wording_existential : ir_wording_specialization;
}

void ir_wording_print(ir_wording *w, ir_node *node)
{
    node = node_bare(node);
    if (node == NULL)
        return;
    if (node->kind == NODE_Identifier)
        put_text(w->d, node);
    else if (node_has(node, FAMILIES))
        printer_of_family(node)(w, node);
    else if (printer_of_kind[node->kind] != NULL)
        printer_of_kind[node->kind](w, node);
    else
        ir_wording_expand(w, node);
}

void ir_wording_join(ir_wording *w, const ir_node *node, size_t first, size_t end,
                     const char *separator)
{
    for (size_t i = first; i < end; i++) {
        if (i > first)
            put(w->d, separator);
        ir_wording_print(w, node->child[i]);
    }
}

void ir_wording_put_term(ir_wording *w, const ir_term *table, const ir_node *number)
{
    put(w->d, ir_term_of_value(table, number->number)->word);
}

/* Returns what follows the directive. */
static const char *expand_directive(ir_wording *w, ir_node *node, const char *directive)
{
    switch (*directive) {
    case 't':
        put_text(w->d, node);
        break;
    case 'i':
        ir_demangler_put_number(w->d, node->number);
        break;
    case '+':
        ir_demangler_put_number(w->d, node->child[*++directive - '0']->number + 1);
        break;
    case '$':
        ir_wording_print(w, node_last(node, 0));
        break;
    case 'c':
        ir_wording_print(w, ir_node_find(node, NODE_ClangType));
        break;
    case '*':
        print_children(w, node, "");
        break;
    case ',':
        print_children(w, node, ", ");
        break;
    case '.':
        print_children(w, node, ".");
        break;
    default:
        ir_wording_print(w, node_child(node, (size_t)(*directive - '0')));
    }
    return directive + 1;
}

void ir_wording_expand_text(ir_wording *w, ir_node *node, const char *wording)
{
    const char *at = wording;

    while (*at != '\0') {
        if (*at == '%') {
            at = expand_directive(w, node, at + 1);
        } else {
            const char *directive = strchr(at, '%');
            size_t length = directive != NULL ? (size_t)(directive - at) : strlen(at);

            put_bytes(w->d, at, length);
            at += length;
        }
    }
}

void ir_wording_expand(ir_wording *w, ir_node *node)
{
    ir_wording_expand_text(w, node, node_wording(node, w->simplified));
}

static void dump(ir_demangler *d, ir_node *node, size_t indentation)
{
    for (size_t i = 0; i < indentation; i++)
        put(d, "  ");
    put(d, "kind=");
    put(d, ir_node_descriptions[node->kind].name);
    if (node->payload == HOLDS_NUMBER) {
        put(d, ", index=");
        ir_demangler_put_number(d, node->number);
    } else if (node->payload != HOLDS_CHILDREN) {
        put(d, ", text=\"");
        if (node->payload == HOLDS_OWNER)
            ir_remangle_tree(d, node->owner);
        else
            put_text(d, node);
        put_char(d, '"');
    }
    put_char(d, '\n');
    for (size_t i = 0; i < node->count && !has_failed(d); i++)
        dump(d, node->child[i], indentation + 1);
}

bool ir_wording_print_name(ir_demangler *d, const char *name, size_t length,
                           const ir_wording_style *style)
{
    ir_node *root = ir_demangle_name(d, name, length, style->flags);
    bool simplified = (style->flags & IR_DEMANGLE_SIMPLIFIED) != 0;
    ir_wording w = {.d = d,
                    .style = *style,
                    .simplified = simplified,
                    .hides_modules = simplified || style->hides_stdlib_module ||
                                     style->hides_objc_module || style->hidden_module != NULL,
                    .sugar = simplified || !(style->flags & IR_DEMANGLE_NO_SUGAR)};

    if (root == NULL)
        return false;
    w.depth = root->depth;
    if (style->flags & IR_DEMANGLE_TREE)
        dump(d, root, 0);
    else
        ir_wording_print(&w, root);
    if (d->output_length == 0)
        malformed(d);
    return !has_failed(d);
}
