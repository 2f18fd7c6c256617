/* Writing names, contexts and declarations in the old scheme. */
#include "mangle/write_old.h"

void ir_write_old_operator(ir_remangler *m, ir_node *node)
{
    put(m->d, rule_of_kind(&m->d->grammar, node->kind)->spelling);
    ir_demangler_put_number(m->d, node->length);
    for (size_t i = 0; i < node->length; i++) {
        char letter = ir_operator_letter(node->text[i]);

        ir_demangler_put_bytes(m->d, letter != '\0' ? &letter : &node->text[i], 1);
    }
}

void ir_write_old_related_name(ir_remangler *m, ir_node *node)
{
    put(m->d, "P2$");
    put_text(m->d, node->child[0]);
    ir_write_old(m, node->child[1]);
}

static void write_module(ir_remangler *m, ir_node *module, const char *spelling)
{
    const ir_term *standard = term_of_text(ir_terms_standard_module, module);

    if (standard != NULL) {
        put_term(m, standard);
    } else if (!ir_write_old_known(m, module)) {
        ir_write_old_as(m, module, spelling);
        ir_remangle_remember(m, module);
    }
}

/* Anywhere but as a context, swift-demangle puts an `M` before a module. */
void ir_write_old_module(ir_remangler *m, ir_node *node)
{
    write_module(m, node, "M%n");
}

static bool write_known_type(ir_remangler *m, ir_node *node)
{
    const ir_term *term = term_of_text(ir_terms_old_standard_type, node->child[1]);

    if (term == NULL || !ir_node_is_standard(node, term->value, term->word))
        return ir_write_old_known(m, node);
    put_char(m->d, 'S');
    put_term(m, term);
    return true;
}

/* A type in an anonymous context is private to it. */
static void write_context_and_name(ir_remangler *m, ir_node *node)
{
    ir_node *context = node->child[0];

    if (context->kind == NODE_AnonymousContext)
        ir_write_old_as(m, context,
                        node->child[1]->kind == NODE_PrivateDeclName ? "%c1" : "%c1P%0");
    else if (node->kind == NODE_OtherNominalType)
        ir_write_old_as(m, node, "%c0P16_UnknownTypeKind");
    else
        ir_write_old_context(m, context);
    ir_write_old(m, node->child[1]);
}

static void write_plain_nominal(ir_remangler *m, ir_node *node, const char *letter)
{
    if (write_known_type(m, node))
        return;
    put(m->d, letter);
    write_context_and_name(m, node);
    ir_remangle_remember(m, node);
}

void ir_write_old_protocol(ir_remangler *m, ir_node *node)
{
    node = node_bare(node);
    if (node->kind == NODE_Protocol)
        write_plain_nominal(m, node, "");
    else
        malformed(m->d);
}

static size_t enclosing_child(const ir_node *node)
{
    return node->kind == NODE_Extension;
}

static bool is_specialized(const ir_node *node)
{
    if (node_has(node, TRAIT_BOUND))
        return true;
    return node_has(node, TRAIT_CONTEXT) && node->count > 0 &&
           node->kind != NODE_AnonymousContext &&
           is_specialized(node->child[enclosing_child(node)]);
}

static ir_node *unspecialized(ir_demangler *d, ir_node *node)
{
    size_t outer;

    if (node_has(node, TRAIT_BOUND))
        node = node_bare(node->child[0]);
    if (!is_specialized(node))
        return node;
    outer = enclosing_child(node);
    return ir_node_with_child(d, node, outer, unspecialized(d, node->child[outer]));
}

/* A list for each enclosing type, outermost first, empty if that type is not generic. */
static void write_arguments(ir_remangler *m, ir_node *node)
{
    switch (node->kind) {
    case NODE_Structure:
    case NODE_Enum:
    case NODE_Class:
        write_arguments(m, node->child[0]);
        put_char(m->d, '_');
        break;
    case NODE_BoundGenericStructure:
    case NODE_BoundGenericEnum:
    case NODE_BoundGenericClass:
        write_arguments(m, node_bare(node->child[0])->child[0]);
        ir_write_old(m, node->child[1]);
        break;
    case NODE_AnonymousContext:
    case NODE_Extension:
        write_arguments(m, node->child[1]);
        break;
    default:
        break;
    }
}

void ir_write_old_nominal(ir_remangler *m, ir_node *node)
{
    if (node->kind == NODE_BoundGenericFunction || node->kind == NODE_BoundGenericProtocol ||
        (node_has(node, TRAIT_NOMINAL) && node->count > 2)) {
        malformed(m->d);
    } else if (is_specialized(node)) {
        put_char(m->d, 'G');
        ir_write_old(m, unspecialized(m->d, node));
        write_arguments(m, node);
    } else if (node->kind == NODE_OtherNominalType) {
        write_plain_nominal(m, node, "V");
    } else {
        write_plain_nominal(m, node, rule_of_kind(&m->d->grammar, node->kind)->spelling);
    }
}

void ir_write_old_context(ir_remangler *m, ir_node *node)
{
    if (node->kind == NODE_Module)
        write_module(m, node, "%n");
    else
        ir_write_old(m, node);
}

void ir_write_old_extension(ir_remangler *m, ir_node *node)
{
    ir_write_old_as(m, node, node->count > 2 ? "e%c0%2%c1" : "E%c0%c1");
}

void ir_write_old_static(ir_remangler *m, ir_node *node)
{
    ir_node *member = node->child[0];

    if (member->kind == NODE_Type)
        malformed(m->d);
    ir_write_old_as(m, node, "Z%0");
}

/* The old scheme has the labels in the tuple of the parameters. */
static ir_node *labelled_tuple(ir_demangler *d, const ir_node *tuple, const ir_node *labels)
{
    size_t begin = begin_node(d);

    for (size_t i = 0; i < tuple->count && i < labels->count; i++) {
        const ir_node *label = labels->child[i];
        ir_node *element = tuple->child[i];

        if (label->kind == NODE_Identifier)
            element = make2(d, NODE_TupleElement, labels->child[i], node_last(element, 0));
        ir_node_add_child(d, element);
    }
    return ir_node_end(d, NODE_Tuple, begin);
}

static void write_declared_type(ir_remangler *m, const ir_node *declaration)
{
    ir_node *type = node_bare(ir_node_find(declaration, NODE_Type));
    const ir_node *labels = ir_node_find(declaration, NODE_LabelList);

    if (labels != NULL && labels->count > 0 && node_has(type, TRAIT_FUNCTION_TYPE) &&
        node_parameters(type)->kind == NODE_Tuple)
        type = ir_node_with_child(m->d, type, type->count - 2,
                                  labelled_tuple(m->d, node_parameters(type), labels));
    ir_write_old(m, type);
}

void ir_write_old_member(ir_remangler *m, ir_node *node)
{
    static const ir_term members[] = {
        {"", "F%c0%1", NODE_Function},         {"", "v%c0%1", NODE_Variable},
        {"", "i%c0", NODE_Subscript},          {"", "F%c0C", NODE_Allocator},
        {"", "F%c0c", NODE_Constructor},       {"", "F%c0U%1", NODE_ExplicitClosure},
        {"", "F%c0u%1", NODE_ImplicitClosure}, END_OF_TERMS,
    };
    ir_node *file = node_last(node, 0);

    ir_write_old_as(m, node, ir_term_of_value(members, node->kind)->word);
    if (node->kind == NODE_Subscript && node_has(node->child[1], TRAIT_NAME))
        malformed(m->d);
    if (node->kind == NODE_Subscript && file->kind == NODE_PrivateDeclName)
        ir_write_old(m, file);
    else if (file->kind == NODE_PrivateDeclName && ir_node_find(node, NODE_LabelList) != NULL)
        malformed(m->d); /* a private initializer with parameters, which swift-demangle refuses */
    write_declared_type(m, node);
}

/* The accessors of a subscript are spelled as those of a variable named `subscript`. */
void ir_write_old_accessor(ir_remangler *m, ir_node *node)
{
    ir_node *storage = node->child[0];
    ir_node *file = node_last(storage, 0);

    if (node->kind == NODE_BorrowAccessor || node->kind == NODE_MutateAccessor)
        malformed(m->d);
    ir_write_old_as(m, storage, "F%c0");
    if (node->kind == NODE_NativePinningMutableAddressor)
        put(m->d, "ap");
    else
        put_term(m, ir_term_of_value(ir_terms_accessor, node->kind));
    if (storage->kind == NODE_Variable) {
        ir_write_old(m, storage->child[1]);
    } else {
        if (file->kind == NODE_PrivateDeclName)
            ir_write_old(m, file);
        put(m->d, "9subscript");
    }
    write_declared_type(m, storage);
}
