/* Printing function types: Swift's, and the lowered ones of SIL. */
#include "mangle/print.h"

/* After a name or a generic signature, unless the type starts with a bracket. */
bool ir_wording_needs_space(ir_node *type)
{
    type = node_bare(type);
    return type->kind != NODE_FunctionType && type->kind != NODE_NoEscapeFunctionType &&
           type->kind != NODE_UncurriedFunctionType && type->kind != NODE_DependentGenericType;
}

static void print_label(ir_wording *w, const ir_node *label)
{
    if (label != NULL && label->payload == HOLDS_TEXT)
        put_text(w->d, label);
    else
        put_char(w->d, '_');
    put_char(w->d, ':');
}

static void print_parameter(ir_wording *w, ir_node *element, const ir_node *label)
{
    if (w->simplified) {
        print_label(w, label != NULL ? label : ir_node_find(element, NODE_TupleElementName));
        return;
    }
    if (label != NULL) {
        print_label(w, label);
        put_char(w->d, ' ');
    }
    ir_wording_tuple_element(w, element);
}

static void print_parameters(ir_wording *w, ir_node *parameters, const ir_node *labels)
{
    put_char(w->d, '(');
    if (parameters->kind == NODE_Tuple) {
        for (size_t i = 0; i < parameters->count; i++) {
            if (i > 0 && !w->simplified)
                put(w->d, ", ");
            print_parameter(w, parameters->child[i], labels != NULL ? node_child(labels, i) : NULL);
        }
    } else if (w->simplified) {
        print_label(w, NULL);
    } else {
        ir_wording_print(w, parameters);
    }
    put_char(w->d, ')');
}

/* The order in which the current scheme has the annotations of a function type. */
static int place_of(const ir_node *annotation)
{
    switch (annotation->kind) {
    case NODE_DifferentiableFunctionType:
        return 1;
    case NODE_ThrowsAnnotation:
    case NODE_TypedThrowsAnnotation:
        return 2;
    case NODE_ConcurrentFunctionType:
        return 3;
    case NODE_AsyncAnnotation:
        return 4;
    default:
        return 0;
    }
}

/* The old scheme has another order, and swift-demangle loses those that come too late. */
static void print_annotation(ir_wording *w, const ir_node *function, ir_node_kind kind)
{
    ir_node *annotation = ir_node_find(function, kind);

    for (size_t i = 0; annotation != NULL && function->child[i] != annotation; i++)
        if (place_of(function->child[i]) > place_of(annotation))
            return;
    ir_wording_print(w, annotation);
}

void ir_wording_labelled_function(ir_wording *w, ir_node *function, const ir_node *labels)
{
    bool is_annotated = function->count > 2;

    if (!node_has(function, TRAIT_FUNCTION_TYPE)) {
        malformed(w->d);
        return;
    }
    ir_wording_expand(w, function);
    if (is_annotated) {
        print_annotation(w, function, NODE_IsolatedAnyFunctionType);
        print_annotation(w, function, NODE_GlobalActorFunctionType);
        print_annotation(w, function, NODE_DifferentiableFunctionType);
        print_annotation(w, function, NODE_NonIsolatedCallerFunctionType);
        print_annotation(w, function, NODE_ConcurrentFunctionType);
    }
    print_parameters(w, node_parameters(function), labels);
    if (w->simplified)
        return;
    if (is_annotated) {
        ir_wording_print(w, ir_node_find(function, NODE_AsyncAnnotation));
        ir_wording_print(w, ir_node_find_trait(function, TRAIT_THROWS));
    }
    put(w->d, " -> ");
    if (is_annotated)
        ir_wording_print(w, ir_node_find(function, NODE_SendingResultFunctionType));
    ir_wording_print(w, node_last(function, 0)->child[0]);
}

void ir_wording_function_type(ir_wording *w, ir_node *node)
{
    ir_wording_labelled_function(w, node, NULL);
}

void ir_wording_differentiability(ir_wording *w, ir_node *node)
{
    ir_wording_put_term(w, ir_terms_differentiability, node);
    if (node->kind == NODE_DifferentiableFunctionType)
        put_char(w->d, ' ');
}

/* swift-demangle shows the marks of a parameter only if it has at most one besides
 * @noDerivative. */
void ir_wording_sil_value(ir_wording *w, ir_node *node)
{
    size_t shown = node->count > 4 ? 1 : node->count - 1;

    ir_wording_expand(w, node);
    for (size_t i = 0; i < shown; i++) {
        put_text(w->d, node->child[i]);
        if (node->child[i]->length > 0)
            put_char(w->d, ' ');
    }
    ir_wording_print(w, node_last(node, 0));
}

static void print_substitutions(ir_wording *w, const ir_node *substitutions)
{
    if (substitutions != NULL) {
        put(w->d, " for <");
        ir_wording_print(w, ir_node_find(substitutions, NODE_TypeList));
        put_char(w->d, '>');
    }
}

void ir_wording_sil_function_type(ir_wording *w, ir_node *node)
{
    ir_node *pattern = ir_node_find(node, NODE_ImplPatternSubstitutions);
    ir_node *invocation = ir_node_find(node, NODE_ImplInvocationSubstitutions);
    size_t parameters = (size_t)(pattern != NULL) + (invocation != NULL);
    size_t results;

    for (; parameters < node->count && !node_has(node->child[parameters], TRAIT_SIL_VALUE);
         parameters++) {
        if (node->child[parameters]->kind != NODE_ImplSendingResult) {
            ir_wording_print(w, node->child[parameters]);
            put_char(w->d, ' ');
        }
    }
    for (results = parameters; node_is(node_child(node, results), NODE_ImplParameter);)
        results++;
    ir_wording_print(w, pattern);
    put_char(w->d, '(');
    ir_wording_join(w, node, parameters, results, ", ");
    put(w->d, ") -> ");
    ir_wording_print(w, ir_node_find(node, NODE_ImplSendingResult));
    put_char(w->d, '(');
    ir_wording_join(w, node, results, node->count, ", ");
    put_char(w->d, ')');
    print_substitutions(w, pattern);
    print_substitutions(w, invocation);
}
