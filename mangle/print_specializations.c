/* Printing how the optimiser specialised a function. */
#include "mangle/print.h"

#include "mangle/read.h"

/* A constant can be the symbol of a function or a global. It is printed without sugar. */
static void print_symbol(ir_wording *w, const ir_node *name)
{
    ir_demangler *d = w->d;
    ir_node *symbol;

    if (has_failed(d))
        return;
    symbol = ir_demangle_symbol(d, name->text, name->length);
    if (d->status == IR_DEMANGLE_MALFORMED || d->status == IR_DEMANGLE_NOT_SWIFT)
        d->status = IR_DEMANGLE_OK;
    if (symbol == NULL || !ir_demangle_has_swift_prefix(name->text, name->length))
        put_text(d, name);
    else if (w->depth + symbol->depth > DEMANGLE_DEPTH_LIMIT)
        ir_demangler_fail(d, IR_DEMANGLE_TOO_LARGE);
    else
        ir_wording_print(&(ir_wording){.d = d, .depth = w->depth + symbol->depth}, symbol);
}

/* The compiler puts `_` before a string that starts with a digit or `_`. */
static void print_string(ir_wording *w, const ir_node *encoding, const ir_node *string)
{
    size_t skipped = string->text[0] == '_';

    put_text(w->d, encoding);
    put_char(w->d, '\'');
    ir_demangler_put_bytes(w->d, string->text + skipped, string->length - skipped);
    put_char(w->d, '\'');
}

/* Returns how many of the operands it used. */
static size_t print_constant(ir_wording *w, ir_node *const *change, ir_node *const *operands)
{
    switch (change[0]->number) {
    case ARGUMENT_INTEGER:
    case ARGUMENT_FLOAT:
        print_symbol(w, change[1]);
        return 0;
    case ARGUMENT_STRING:
        print_string(w, change[1], operands[0]);
        return 1;
    case ARGUMENT_STRUCT:
        ir_wording_print(w, operands[0]);
        return 1;
    case ARGUMENT_KEY_PATH:
        put_text(w->d, operands[0]);
        put_char(w->d, '<');
        ir_wording_print(w, operands[1]);
        put_char(w->d, ',');
        ir_wording_print(w, operands[2]);
        put_char(w->d, '>');
        return 3;
    default:
        print_symbol(w, operands[0]);
        return 1;
    }
}

static bool is_change(const ir_node *node)
{
    return node_is(node, NODE_FunctionSignatureSpecializationParamKind);
}

/* The kinds of the constants come first, then the operands of them all. */
static void print_constants(ir_wording *w, const ir_node *argument)
{
    size_t operand = 0;

    while (is_change(node_child(argument, operand)) ||
           node_is(node_child(argument, operand), NODE_FunctionSignatureSpecializationParamPayload))
        operand++;
    for (size_t i = 0; i < argument->count; i++) {
        if (!is_change(argument->child[i]))
            continue;
        put_char(w->d, '[');
        ir_wording_put_term(w, ir_terms_argument_constant, argument->child[i]);
        put(w->d, " : ");
        operand += print_constant(w, argument->child + i, argument->child + operand);
        put_char(w->d, ']');
    }
}

static void print_flags(ir_wording *w, uint64_t flags)
{
    const char *separator = "";

    for (const ir_term *flag = ir_terms_argument_flag; flag->word != NULL; flag++) {
        if (flags & flag->value) {
            put(w->d, separator);
            put(w->d, flag->word);
            separator = " and ";
        }
    }
}

/* The bracket that opens a closure is never closed, and only in the old scheme is the closure's
 * name demangled; swift-demangle has it so. */
static void print_change(ir_wording *w, const ir_node *argument, const ir_term *change)
{
    bool has_details = argument->count > 1;

    put(w->d, has_details ? "[" : "");
    put(w->d, change->word);
    if (change->value == ARGUMENT_CLOSURE) {
        put(w->d, " : ");
        if (argument->child[1]->kind == NODE_Identifier)
            put_text(w->d, argument->child[1]);
        else
            print_symbol(w, argument->child[1]);
        put(w->d, ", Argument Types : [");
        ir_wording_join(w, argument, 2, argument->count, "");
    } else if (change->value == ARGUMENT_SAME_AS) {
        put_char(w->d, ' ');
        ir_demangler_put_number(w->d, argument->child[1]->number);
    }
    put(w->d, has_details ? "]" : "");
}

static void print_argument(ir_wording *w, const ir_node *argument, size_t number)
{
    uint64_t kind = argument->child[0]->number;
    const ir_term *change = ir_term_of_value(ir_terms_argument_change, kind);

    if (argument->kind == NODE_FunctionSignatureSpecializationReturn) {
        put(w->d, "Return = ");
    } else {
        put(w->d, "Arg[");
        ir_demangler_put_number(w->d, number);
        put(w->d, "] = ");
    }
    if (kind >= ARGUMENT_FIRST_FLAG)
        print_flags(w, kind);
    else if (change != NULL)
        print_change(w, argument, change);
    else
        print_constants(w, argument);
}

/* The old scheme lists them after a generic argument. */
static void print_conformances(ir_wording *w, const ir_node *argument)
{
    if (argument->count > 1) {
        put(w->d, " with ");
        ir_wording_join(w, argument, 1, argument->count, " and ");
    }
}

static void print_details(ir_wording *w, ir_node *node)
{
    bool is_partial = node->kind == NODE_GenericPartialSpecialization ||
                      node->kind == NODE_GenericPartialSpecializationNotReAbstracted;
    const char *separator = "";
    size_t number = 0;

    for (size_t i = 0; i < node->count; i++) {
        ir_node *detail = node->child[i];

        if (detail->count > 0 || detail->kind == NODE_IsSerialized) {
            put(w->d, separator);
            separator = ", ";
            if (is_change(node_child(detail, 0))) {
                print_argument(w, detail, number);
            } else {
                put(w->d, is_partial && detail->count > 0 ? "Signature = " : "");
                ir_wording_print(w, detail);
                print_conformances(w, detail);
            }
        }
        number += detail->kind == NODE_FunctionSignatureSpecializationParam;
    }
}

void ir_wording_specialization(ir_wording *w, ir_node *node)
{
    if (w->simplified) {
        put(w->d, w->said_specialized ? "" : "specialized ");
        w->said_specialized = true;
    } else if (node->child[0]->kind == NODE_RepresentationChanged) {
        ir_wording_print(w, node->child[0]);
    } else {
        ir_wording_expand(w, node);
        put(w->d, " <");
        print_details(w, node);
        put(w->d, "> of ");
    }
}
