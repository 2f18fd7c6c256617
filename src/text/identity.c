/* Picking an item's name out of its head. */
#include "text/identity.h"

#include "grammar/lexer.h"
#include "mangle/names.h"
#include "text/print.h"

const char *ir_item_kind(const ir_item *item)
{
    switch (item->head.form) {
    case IR_FORM_DECLARATION:
        return "declaration";
    case IR_FORM_FUNCTION:
        return "function";
    default:
        return ir_form_describe(item->head.form)->keyword + strlen("sil_");
    }
}

ir_name ir_item_symbol(const ir_item *item)
{
    ir_inst parts = ir_record_as_parts(&item->head);

    switch (item->head.form) {
    case IR_FORM_FUNCTION:
        return item->func->name;
    case IR_FORM_DERIVATIVE_WITNESS:
        return item->witness->original;
    case IR_FORM_GLOBAL:
        return ir_inst_symbol(&parts);
    default:
        return NULL;
    }
}

static const char *find_keyword(const char *word, size_t length)
{
    static const char *const keywords[] = {
        "struct", "class", "enum", "actor",  "protocol", "extension", "typealias",
        "func",   "var",   "let",  "import", "macro",    "operator",  "precedencegroup"};

    for (size_t i = 0; i < IR_COUNT_OF(keywords); i++)
        if (strlen(keywords[i]) == length && memcmp(keywords[i], word, length) == 0)
            return keywords[i];
    return NULL;
}

/* The end of the word, string, comment or single character at `text`. */
static const char *skip_token(const char *text, const char *end)
{
    const char *next = ir_lex_comment(text);

    if (next != NULL)
        return next;
    next = text + 1;
    if (*text == '"') {
        for (; next < end && *next != '"'; next++)
            next += *next == '\\';
        return next + 1;
    }
    while (next < end && ir_is_word_character(*text) && ir_is_word_character(*next))
        next++;
    return next;
}

static size_t length_of_name(const char *name)
{
    if (*name == '`')
        return 1 + strcspn(name + 1, "`\n");
    return strcspn(name, ir_is_word_character(*name) ? " \t\r\n(<{:=,;/" : " \t\r\n(");
}

ir_declared ir_declaration_subject(ir_span text)
{
    const char *at = text.source->text + text.offset;
    const char *end = at + text.length;
    int depth = 0; /* in the arguments of attributes */

    for (const char *next; at < end; at = next) {
        next = skip_token(at, end);
        depth += (*at == '(') - (*at == ')');
        const char *keyword =
            depth == 0 && next < end ? find_keyword(at, (size_t)(next - at)) : NULL;

        if (keyword != NULL) {
            const char *name = next + strspn(next, " \t");
            size_t length = length_of_name(name);

            return (ir_declared){keyword, name, length + (*name == '`' && name[length] == '`')};
        }
    }
    return (ir_declared){"", "", 0};
}

static void print_indices(ir_buffer *out, const char *name, ir_indices indices)
{
    ir_buffer_printf(out, ", %s", name);
    for (uint32_t i = 0; i < indices.count; i++)
        ir_buffer_printf(out, " %u", indices.items[i]);
}

/* The types that a table is for, the member of a property, or the names of a coverage map. */
static void print_subjects(ir_buffer *out, const ir_record *head)
{
    const char *separator = "";

    for (uint32_t i = 0; i < head->field_count; i++) {
        ir_field_kind kind = head->fields[i].kind;

        if (kind != IR_FIELD_TYPE && kind != IR_FIELD_SWIFT_TYPE && kind != IR_FIELD_MEMBER &&
            kind != IR_FIELD_STRING)
            continue;
        ir_buffer_add_string(out, separator);
        ir_print_field(out, &head->fields[i]);
        separator = ": ";
        if (kind == IR_FIELD_MEMBER)
            break;
    }
}

static void print_name(ir_buffer *out, const ir_item *item, const char *symbol)
{
    if (symbol != NULL) {
        ir_buffer_add_string(out, symbol);
    } else if (item->head.form == IR_FORM_DECLARATION) {
        ir_declared subject = ir_declaration_subject(item->text);

        ir_buffer_printf(out, "%s %.*s", subject.keyword, (int)subject.length, subject.name);
    } else {
        print_subjects(out, &item->head);
    }
    if (item->head.form == IR_FORM_DERIVATIVE_WITNESS) {
        print_indices(out, "parameters", item->witness->parameters);
        print_indices(out, "results", item->witness->results);
    }
}

void ir_item_print_identity(ir_buffer *out, const ir_item *item)
{
    print_name(out, item, ir_item_symbol(item));
}

void ir_item_print_title(ir_buffer *out, const ir_item *item)
{
    ir_name symbol = ir_item_symbol(item);
    char *text = symbol == NULL ? NULL : ir_symbol_text(symbol);

    print_name(out, item, text != NULL ? text : symbol);
    free(text);
}
