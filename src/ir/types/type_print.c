/* Printing types and generic signatures as swiftc does. */
#include "ir/module.h"
#include "ir/types/type_store.h"

/* swiftc puts a comment and a blank before `repeat ()`, which has only the length of a pack. */
static bool is_shape(const ir_type *type)
{
    return type != NULL && type->kind == IR_TYPE_MODIFIED && type->base->kind == IR_TYPE_TUPLE &&
           type->base->count == 0 && strcmp(type->name, "repeat") == 0;
}

static void print_list(ir_buffer *out, const char *open, const ir_type *list, const char *close)
{
    ir_buffer_add_string(out, open);
    for (uint32_t i = 0; i < list->count; i++) {
        if (i > 0)
            ir_buffer_add_string(out, ", ");
        if ((list->kind == IR_TYPE_PACK || list->kind == IR_TYPE_TUPLE) &&
            is_shape(list->elements[i]))
            ir_buffer_add_char(out, ' ');
        if (list->labels != NULL && list->labels[i] != NULL) {
            ir_buffer_add_string(out, list->labels[i]);
            ir_buffer_add_string(out, list->kind == IR_TYPE_BOX ? " " : ": ");
        }
        ir_type_print(out, list->elements[i]);
    }
    ir_buffer_add_string(out, close);
}

static void print_after(ir_buffer *out, const char *text, const ir_type *type)
{
    ir_buffer_add_string(out, text);
    ir_type_print(out, type);
}

static void print_word(ir_buffer *out, const char *word)
{
    ir_buffer_add_string(out, word);
    ir_buffer_add_char(out, ' ');
}

/* The canonical `Any` and `AnyObject` have no elements, and go without `any`. */
static void print_composition(ir_buffer *out, const ir_type *existential)
{
    if (existential->count == 0 && existential->name != NULL)
        ir_buffer_add_string(out, existential->name);
    for (uint32_t i = 0; i < existential->count; i++)
        print_after(out, i > 0 ? " & " : "", existential->elements[i]);
}

/* Prints what a `.` or `?` follows. */
static void print_operand(ir_buffer *out, const ir_type *type)
{
    bool is_compound = type->kind == IR_TYPE_FUNCTION || type->kind == IR_TYPE_SIL_FUNCTION ||
                       type->kind == IR_TYPE_EXISTENTIAL || type->kind == IR_TYPE_MODIFIED ||
                       type->form == IR_FORM_ANY_METATYPE;

    print_after(out, is_compound ? "(" : "", type);
    ir_buffer_add_string(out, is_compound ? ")" : "");
}

/* Prints what follows the `any` of an existential metatype. */
static void print_any_instance(ir_buffer *out, const ir_type *instance)
{
    if (instance->kind == IR_TYPE_EXISTENTIAL) {
        ir_buffer_add_string(out, instance->count > 1 ? "(" : "");
        print_composition(out, instance);
        ir_buffer_add_string(out, instance->count > 1 ? ")" : "");
    } else if (instance->form == IR_FORM_ANY_METATYPE) {
        print_any_instance(out, instance->base);
        ir_buffer_add_string(out, ".Type");
    } else {
        print_operand(out, instance);
    }
}

static void print_metatype(ir_buffer *out, const ir_type *type)
{
    const ir_type *instance = type->base;

    if (type->name != NULL) {
        ir_buffer_add_char(out, '@');
        print_word(out, type->name);
    }
    if (type->form == IR_FORM_ANY_METATYPE) {
        ir_buffer_add_string(out, "any ");
        print_any_instance(out, instance);
    } else if (instance->kind == IR_TYPE_MODIFIED && strcmp(instance->name, "@dynamic_self") == 0) {
        ir_type_print(out, instance);
    } else {
        print_operand(out, instance);
    }
    ir_buffer_add_string(out, type->form == IR_FORM_PROTOCOL_METATYPE ? ".Protocol" : ".Type");
}

static void print_function(ir_buffer *out, const ir_type *type)
{
    if (type->name != NULL)
        print_word(out, type->name);
    if (type->generics != NULL) {
        ir_generics_print(out, type->generics);
        ir_buffer_add_char(out, ' ');
    }
    if (type->pattern != NULL) {
        ir_buffer_add_string(out, "@substituted ");
        ir_generics_print(out, type->pattern);
        ir_buffer_add_char(out, ' ');
    }
    print_list(out, "(", type, ")");
    if (type->effects != NULL) {
        ir_buffer_add_char(out, ' ');
        ir_buffer_add_string(out, type->effects);
    }
    if (type->thrown != NULL) {
        print_after(out, "(", type->thrown);
        ir_buffer_add_char(out, ')');
    }
    print_after(out, " -> ", type->base);
    if (type->substitutions != NULL)
        print_list(out, " for <", type->substitutions, ">");
}

static void print_box(ir_buffer *out, const ir_type *type)
{
    if (type->name != NULL)
        print_word(out, type->name);
    if (type->pattern != NULL) {
        ir_generics_print(out, type->pattern);
        ir_buffer_add_char(out, ' ');
    }
    print_list(out, type->count == 0 ? "{" : "{ ", type, " }");
    if (type->substitutions != NULL)
        print_list(out, " <", type->substitutions, ">");
}

static void print_sugar(ir_buffer *out, const ir_type *type)
{
    if (type->form == IR_FORM_VARIADIC) {
        ir_type_print(out, type->elements[0]);
        ir_buffer_add_string(out, "...");
    } else if (type->form >= IR_FORM_OPTIONAL) {
        print_operand(out, type->elements[0]);
        ir_buffer_add_string(out, type->form == IR_FORM_OPTIONAL ? "?" : "!");
    } else {
        print_after(out, "[", type->elements[0]);
        if (type->count == 2)
            print_after(out, type->form == IR_FORM_DICTIONARY ? " : " : " of ", type->elements[1]);
        ir_buffer_add_char(out, ']');
    }
}

static void print_named(ir_buffer *out, const ir_type *type)
{
    if (type->base != NULL) {
        print_operand(out, type->base);
        ir_buffer_add_char(out, '.');
    }
    ir_buffer_add(out, type->name, ir_name_length(type->name));
    if (type->count > 0)
        print_list(out, "<", type, ">");
}

void ir_type_print(ir_buffer *out, const ir_type *type)
{
    if (type == NULL) {
        ir_buffer_add_string(out, "<unknown>");
        return;
    }
    switch (type->kind) {
    case IR_TYPE_BUILTIN:
        ir_buffer_add_string(out, "Builtin.");
        print_named(out, type);
        break;
    case IR_TYPE_NAMED:
    case IR_TYPE_INTEGER:
        print_named(out, type);
        break;
    case IR_TYPE_TUPLE:
        print_list(out, "(", type, ")");
        break;
    case IR_TYPE_PACK:
        print_list(out, "Pack{", type, "}");
        break;
    case IR_TYPE_ADDRESS:
        print_after(out, "*", type->base);
        break;
    case IR_TYPE_METATYPE:
        print_metatype(out, type);
        break;
    case IR_TYPE_BOX:
        print_box(out, type);
        break;
    case IR_TYPE_SIL_FUNCTION:
    case IR_TYPE_FUNCTION:
        print_function(out, type);
        break;
    case IR_TYPE_EXISTENTIAL:
        ir_buffer_add_string(out, type->name != NULL && type->count > 0 ? "any " : "");
        print_composition(out, type);
        break;
    case IR_TYPE_MODIFIED:
        ir_buffer_add_string(out, type->name);
        print_after(out, type->name[0] == '~' ? "" : " ", type->base);
        break;
    case IR_TYPE_OPENED:
        ir_buffer_printf(out, "@opened(%s, ", type->name);
        ir_type_print(out, type->base);
        print_after(out, ") ", type->elements[0]);
        break;
    case IR_TYPE_SUGAR:
        print_sugar(out, type);
        break;
    }
}

void ir_generics_print(ir_buffer *out, const ir_generics *generics)
{
    static const char *const introducers[IR_CLAUSE_SAME + 1] = {"", "each ", "let ", "", ""};

    if (generics == NULL)
        return;
    for (uint32_t i = 0; i < generics->clause_count; i++) {
        const ir_clause *clause = &generics->clauses[i];

        if (i == 0)
            ir_buffer_add_string(out, ir_clause_is_parameter(clause) ? "<" : "<where ");
        else if (clause->depth != clause[-1].depth)
            ir_buffer_add_string(out, "><");
        else if (ir_clause_is_parameter(clause) != ir_clause_is_parameter(&clause[-1]))
            ir_buffer_add_string(out, " where ");
        else
            ir_buffer_add_string(out, ", ");
        print_after(out, introducers[clause->kind], clause->subject);
        if (clause->constraint != NULL)
            print_after(out, clause->kind == IR_CLAUSE_SAME ? " == " : " : ", clause->constraint);
    }
    ir_buffer_add_char(out, '>');
}

const char *ir_type_text(ir_module *module, const ir_type *type)
{
    ir_buffer text = {0};

    ir_type_print(&text, type);
    ir_name name = ir_intern(module->names, text.text, text.length);

    ir_buffer_free(&text);
    return name;
}
