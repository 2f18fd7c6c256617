/* Printing declarations and their names.
 *
 * A declaration is a dotted path and then its type: `m.S.f(Swift.Int) -> ()`. A context that has
 * a type itself, or a name of several words, cannot be in a path, and follows after "in". */
#include "mangle/print.h"

enum { HAS_TYPE = TRAIT_TYPED | TRAIT_CALLABLE | TRAIT_ACCESSOR };

static bool is_local(const ir_node *node)
{
    return node_has(node, TRAIT_NAMED) && node->child[1]->kind == NODE_LocalDeclName;
}

static bool reads_as_local(const ir_wording *w, const ir_node *node)
{
    return is_local(node) && !w->style.hides_local_contexts;
}

static bool hides_module(const ir_wording *w, const ir_node *module)
{
    if (node_text_is(module, "Swift"))
        return w->style.hides_stdlib_module;
    if (node_text_is(module, "__C"))
        return w->style.hides_objc_module;
    return w->style.hidden_module != NULL && node_text_is(module, w->style.hidden_module);
}

static void print_qualifier(ir_wording *w, const ir_node *module)
{
    if (!w->hides_modules || !(w->simplified || hides_module(w, module))) {
        put_text(w->d, module);
        put_char(w->d, '.');
    }
}

static void print_word(ir_wording *w, ir_node *node)
{
    bool is_in_class = node->child[0]->kind == NODE_Class;

    if (is_in_class && node->kind == NODE_Allocator)
        put(w->d, "__allocating_");
    else if (is_in_class && node->kind == NODE_Deallocator)
        put(w->d, "__deallocating_");
    else if (is_in_class && node->kind == NODE_IsolatedDeallocator)
        put(w->d, "__isolated_deallocating_");
    ir_wording_expand(w, node);
}

static void print_name(ir_wording *w, ir_node *node)
{
    if (node_has(node, TRAIT_NAMED)) {
        ir_wording_print(w, node->child[1]);
        return;
    }
    if (node->kind == NODE_Constructor && node->count > 2) {
        size_t before = w->d->output_length;

        ir_wording_print(w, node->child[1]);
        ir_wording_print(w, ir_node_find(node, NODE_PrivateDeclName));
        if (w->d->output_length > before)
            put_char(w->d, '.');
    }
    print_word(w, node);
}

/* Prints as much of `context` as can be a path, with a dot after it, and returns the rest. */
static ir_node *print_path(ir_wording *w, ir_node *context)
{
    size_t before = w->d->output_length;
    ir_node *rest = NULL;

    if (context->kind == NODE_Module) {
        print_qualifier(w, context);
        return NULL;
    }
    if (!node_has(context, TRAIT_DECLARATION | TRAIT_ACCESSOR)) {
        ir_wording_print(w, context);
    } else if (node_has(context, HAS_TYPE | TRAIT_PHRASE) || reads_as_local(w, context)) {
        return node_has(context, TRAIT_BOUND | TRAIT_ACCESSOR) ? context->child[0] : context;
    } else {
        rest = print_path(w, context->child[0]);
        print_name(w, context);
    }
    if (w->d->output_length > before)
        put_char(w->d, '.');
    return rest;
}

/* `arguments`, if not NULL, stand in place of the generic signature. */
static void print_labelled_type(ir_wording *w, ir_node *node, const ir_node *arguments)
{
    ir_node *type = node_bare(ir_node_find(node, NODE_Type));
    ir_node *labels = ir_node_find(node, NODE_LabelList);

    if (labels == NULL && arguments == NULL) {
        ir_wording_print(w, type);
        return;
    }
    if (arguments != NULL) {
        put_char(w->d, '<');
        print_children(w, arguments, ", ");
        put_char(w->d, '>');
    }
    if (type->kind == NODE_DependentGenericType) {
        if (arguments == NULL)
            ir_wording_print(w, type->child[0]);
        type = node_bare(type->child[1]);
        if (ir_wording_needs_space(type))
            put_char(w->d, ' ');
    }
    ir_wording_labelled_function(w, type, labels);
}

static bool reads_as_parameters(const ir_node *function)
{
    return node_is(function, NODE_FunctionType) || node_is(function, NODE_NoEscapeFunctionType) ||
           node_is(function, NODE_UncurriedFunctionType) ||
           node_is(function, NODE_CFunctionPointer) || node_is(function, NODE_ThinFunctionType);
}

static void print_type_of(ir_wording *w, ir_node *node, ir_node *declared, bool is_phrase)
{
    ir_node *type = ir_node_find(declared, NODE_Type);
    ir_node *arguments = node->kind == NODE_BoundGenericFunction ? node->child[1] : NULL;

    if (node_has(node, TRAIT_CALLABLE) && reads_as_parameters(ir_node_function_type(type))) {
        if (node_has(node, TRAIT_PHRASE) && (w->simplified || w->style.hides_closure_types))
            return;
        if (is_phrase || ir_wording_needs_space(type))
            put_char(w->d, ' ');
        print_labelled_type(w, declared, arguments);
    } else if (!w->simplified) {
        put(w->d, " : ");
        print_labelled_type(w, declared, arguments);
    }
}

static void print_any_declaration(ir_wording *w, ir_node *node)
{
    bool is_accessor = node_has(node, TRAIT_ACCESSOR);
    ir_node *declared = is_accessor || node_has(node, TRAIT_BOUND) ? node->child[0] : node;
    bool is_phrase = node_has(node, TRAIT_PHRASE) || reads_as_local(w, declared);
    ir_node *rest = is_phrase ? declared->child[0] : print_path(w, declared->child[0]);

    if (is_accessor && is_phrase) {
        ir_wording_expand(w, node);
        put(w->d, " of ");
    }
    if (node->kind == NODE_BoundGenericFunction)
        ir_wording_print(w, declared->child[1]);
    else
        print_name(w, declared);
    if (is_accessor && !is_phrase) {
        put_char(w->d, '.');
        ir_wording_expand(w, node);
    }
    if (node_has(node, HAS_TYPE))
        print_type_of(w, node, declared, is_phrase);
    if (rest == NULL || (w->style.hides_local_contexts && is_local(declared)) ||
        (rest->kind == NODE_Module && hides_module(w, rest)))
        return;
    put(w->d, node_has(node, TRAIT_INITIALIZES) ? " of " : " in ");
    ir_wording_print(w, rest);
}

/* Most declarations are types at the top of a module, which need none of that. */
void ir_wording_declaration(ir_wording *w, ir_node *node)
{
    if (!node_has(node, TRAIT_NOMINAL) || node->child[0]->kind != NODE_Module ||
        node->child[1]->kind != NODE_Identifier) {
        print_any_declaration(w, node);
        return;
    }
    print_qualifier(w, node->child[0]);
    put_text(w->d, node->child[1]);
}

void ir_wording_local_name(ir_wording *w, ir_node *node)
{
    if (w->style.hides_local_contexts)
        ir_wording_print(w, node->child[1]);
    else
        ir_wording_expand(w, node);
}

void ir_wording_private_name(ir_wording *w, ir_node *node)
{
    ir_node *name = node_child(node, 1);

    if (w->simplified) {
        ir_wording_print(w, name);
        return;
    }
    put_char(w->d, '(');
    ir_wording_print(w, name);
    put(w->d, name != NULL ? " in " : "in ");
    put_text(w->d, node->child[0]);
    put_char(w->d, ')');
}

void ir_wording_anonymous_context(ir_wording *w, ir_node *node)
{
    ir_wording_expand(w, node);
    if (!w->simplified && node->child[2]->count > 0) {
        put_char(w->d, '<');
        ir_wording_print(w, node->child[2]);
        put_char(w->d, '>');
    }
}

void ir_wording_debugger_type(ir_wording *w, ir_node *node)
{
    if (node->child[0]->kind == NODE_LabelList)
        ir_wording_labelled_function(w, node_bare(node->child[1]), node->child[0]);
    else
        ir_wording_expand(w, node);
}

void ir_wording_once_variables(ir_wording *w, ir_node *node)
{
    if (node->count == 1)
        ir_wording_print(w, node->child[0]);
    else
        ir_wording_expand(w, node);
}

static void put_escaped(ir_demangler *d, unsigned char c)
{
    static const char plain[] = "\\\"\t\n\r";
    static const char escaped[] = "\\\"tnr0";
    static const char hexadecimal[] = "0123456789ABCDEF";
    const char *found = strchr(plain, c);

    if (found != NULL)
        ir_demangler_put_bytes(d, (char[]){'\\', escaped[found - plain]}, 2);
    else if (c < ' ' || c > '~')
        ir_demangler_put_bytes(d, (char[]){'\\', 'x', hexadecimal[c >> 4], hexadecimal[c & 0xF]},
                               4);
    else
        put_char(d, (char)c);
}

void ir_wording_suffix(ir_wording *w, ir_node *node)
{
    if (w->simplified)
        return;
    ir_wording_expand(w, node);
    put_char(w->d, '"');
    for (size_t i = 0; i < node->length; i++)
        put_escaped(w->d, (unsigned char)node->text[i]);
    put_char(w->d, '"');
}
