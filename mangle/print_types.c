/* Printing the types that a wording alone cannot express. */
#include "mangle/print.h"

static size_t protocol_count(const ir_node *existential)
{
    if (existential->kind != NODE_ProtocolList)
        existential = existential->child[0];
    return existential->child[0]->count;
}

static bool is_simple(const ir_node *type)
{
    if (type->kind == NODE_ProtocolList)
        return protocol_count(type) <= 1;
    if (type->kind == NODE_ProtocolListWithAnyObject)
        return protocol_count(type) == 0;
    return node_has(type, TRAIT_SIMPLE);
}

static void print_before(ir_wording *w, ir_node *type, const char *suffix)
{
    bool needs_parentheses = !is_simple(node_bare(type));

    if (needs_parentheses)
        put_char(w->d, '(');
    ir_wording_print(w, type);
    if (needs_parentheses)
        put_char(w->d, ')');
    put(w->d, suffix);
}

static bool print_sugar(ir_wording *w, const ir_node *generic, const ir_node *arguments)
{
    bool has_one = arguments->count == 1;

    if (has_one && ir_node_is_standard(generic, NODE_Enum, "Optional")) {
        print_before(w, arguments->child[0], "?");
    } else if (has_one && ir_node_is_standard(generic, NODE_Enum, "ImplicitlyUnwrappedOptional")) {
        print_before(w, arguments->child[0], "!");
    } else if (arguments->count <= 2 &&
               ir_node_is_standard(generic, NODE_Structure, has_one ? "Array" : "Dictionary")) {
        put_char(w->d, '[');
        print_children(w, arguments, " : ");
        put_char(w->d, ']');
    } else {
        return false;
    }
    return true;
}

void ir_wording_bound_generic(ir_wording *w, ir_node *node)
{
    ir_node *generic = node_bare(node->child[0]);
    ir_node *arguments = node->child[1];
    bool may_use_sugar = w->sugar && node->count == 2;

    if (may_use_sugar && node->kind == NODE_BoundGenericProtocol) {
        ir_wording_print(w, arguments);
        put(w->d, " as ");
        ir_wording_print(w, generic);
    } else if (!may_use_sugar || !print_sugar(w, generic, arguments)) {
        ir_wording_print(w, generic);
        put_char(w->d, '<');
        print_children(w, arguments, ", ");
        put_char(w->d, '>');
    }
}

void ir_wording_sugared_optional(ir_wording *w, ir_node *node)
{
    print_before(w, node->child[0], "?");
}

void ir_wording_tuple_element(ir_wording *w, ir_node *node)
{
    bool is_variadic = node->child[0]->kind == NODE_VariadicMarker;

    for (size_t i = is_variadic; i < node->count; i++)
        ir_wording_print(w, node->child[i]);
    if (is_variadic)
        put(w->d, "...");
}

void ir_wording_metatype(ir_wording *w, ir_node *node)
{
    ir_node *type = node_bare(node_last(node, 0));
    bool is_existential =
        node_has(type, TRAIT_EXISTENTIAL) || type->kind == NODE_ExistentialMetatype;

    ir_wording_print(w, node_last(node, 1));
    print_before(w, type, is_existential ? ".Protocol" : ".Type");
}

void ir_wording_existential(ir_wording *w, ir_node *node)
{
    ir_node *list = node->kind == NODE_ProtocolList ? node : node->child[0];

    if (node->kind == NODE_ProtocolListWithClass) {
        ir_wording_print(w, node->child[1]);
        put(w->d, " & ");
    }
    print_children(w, list->child[0], " & ");
    if (node->kind == NODE_ProtocolListWithAnyObject) {
        put(w->d, protocol_count(node) > 0 ? " & " : "");
        put(w->d, w->style.hides_stdlib_module ? "AnyObject" : "Swift.AnyObject");
    } else if (node->kind == NODE_ProtocolList && protocol_count(node) == 0) {
        put(w->d, "Any");
    }
}

/* swift-demangle is one child off here, and loses the type. This follows it. */
void ir_wording_existential_shape(ir_wording *w, ir_node *node)
{
    ir_wording_expand(w, node);
    if (node->count > 1) {
        ir_wording_print(w, node->child[1]);
        put_char(w->d, ' ');
    }
    put(w->d, "any <null node pointer>");
}

void ir_wording_box(ir_wording *w, ir_node *node)
{
    bool is_generic = node->count > 1;

    if (is_generic) {
        ir_wording_print(w, node->child[1]);
        put_char(w->d, ' ');
    }
    put_char(w->d, '{');
    print_children(w, node->child[0], ",");
    put(w->d, " }");
    if (is_generic) {
        put(w->d, " <");
        print_children(w, node->child[2], ", ");
        put_char(w->d, '>');
    }
}

void ir_wording_negative_integer(ir_wording *w, ir_node *node)
{
    if (node->number != 0)
        put_char(w->d, '-');
    ir_demangler_put_number(w->d, -node->number);
}
