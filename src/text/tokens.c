/* The tokens that the grammar sees, which depend on where the reader is, and recovery from those
 * that it did not expect. */
#include "grammar/module.tab.h"

static int take(ir_reader *reader, const char *end, int token)
{
    ir_reader_advance(reader, end);
    return token;
}

/* The form between `first` and `last` whose keyword is at `text`, or IR_FORM_COUNT. */
static ir_form find_form(const char *text, ir_form first, ir_form last)
{
    for (ir_form form = first; form <= last; form++) {
        const char *keyword = ir_form_describe(form)->keyword;
        size_t length = *keyword == *text ? strlen(keyword) : 0;

        if (length > 0 && strncmp(text, keyword, length) == 0 &&
            !ir_is_word_character(text[length]))
            return form;
    }
    return IR_FORM_COUNT;
}

static ir_form find_item(const char *text)
{
    return find_form(text, IR_FORM_STAGE, IR_FORM_COVERAGE_MAP);
}

static int take_keyword(ir_reader *reader, ir_form form, int token)
{
    return take(reader, reader->at.next + strlen(ir_form_describe(form)->keyword), token);
}

static int item_token(ir_form form)
{
    if (form == IR_FORM_FUNCTION || form == IR_FORM_GLOBAL)
        return form == IR_FORM_FUNCTION ? SIL_FUNCTION : SIL_GLOBAL;
    return form < IR_FORM_VTABLE ? SIL_STATEMENT : SIL_TABLE;
}

static int lex_at_top_level(ir_reader *reader, IR_SIL_STYPE *value)
{
    const char *text = reader->at.next;

    if (*text == '{' || *text == '=')
        return take(reader, text + 1, *text);
    ir_reader_begin_line(reader);
    if (text >= reader->limit)
        return SIL_END;
    ir_form form = find_item(text);

    value->SIL_STATEMENT = value->SIL_TABLE = form;
    if (form != IR_FORM_COUNT)
        return take_keyword(reader, form, item_token(form));
    return ir_starts_declaration(text) ? SIL_DECLARATION : SIL_STRAY;
}

static ir_form find_entry(ir_form table, const char *text)
{
    ir_form form;

    switch (table) {
    case IR_FORM_VTABLE:
        form = find_form(text, IR_FORM_CONFORMANCE, IR_FORM_NO_CONFORMANCE);
        return form != IR_FORM_COUNT ? form : IR_FORM_VTABLE_METHOD;
    case IR_FORM_DEFAULT_OVERRIDE_TABLE:
        return IR_FORM_OVERRIDE;
    case IR_FORM_DEINIT:
        return IR_FORM_DEINIT_FUNCTION;
    case IR_FORM_COVERAGE_MAP:
        return IR_FORM_REGION;
    case IR_FORM_DERIVATIVE_WITNESS:
        return find_form(text, IR_FORM_JVP, IR_FORM_VJP);
    default:
        return find_form(text, IR_FORM_METHOD, IR_FORM_NO_DEFAULT);
    }
}

static int lex_in_table(ir_reader *reader, IR_SIL_STYPE *value)
{
    const char *text = reader->at.next;

    ir_reader_begin_line(reader);
    if (*text == '}')
        return take(reader, text + 1, '}');
    if (text >= reader->limit || find_item(text) != IR_FORM_COUNT) {
        ir_reader_expected(reader, reader->at, (const char *[]){"'}'"}, 1);
        ir_diag_note(reader->diags, ir_record_span(reader->module, &reader->item->head),
                     "to close this");
        return '}';
    }
    value->SIL_ENTRY = find_entry(reader->item->head.form, text);
    if (value->SIL_ENTRY == IR_FORM_COUNT)
        return SIL_STRAY;
    return take_keyword(reader, value->SIL_ENTRY, SIL_ENTRY);
}

/* `unwind:` and `yield(%0 : $T):` are labels, `yield (%0), ...` is not, and `bb1(` always is. */
static bool is_label(const ir_reader *reader, ir_slice word)
{
    const char *after = ir_lex_blanks(word.end);

    if (*after != '(')
        return *after == ':';
    if (ir_formats_find_op(reader->module->formats, word.start, ir_slice_length(word)) ==
            IR_OP_UNKNOWN &&
        after == word.end)
        return true;
    for (size_t depth = 0; *after != '\0' && *after != '\n'; after++) {
        depth = depth + (*after == '(') - (*after == ')');
        if (depth == 0)
            return *ir_lex_blanks(after + 1) == ':';
    }
    return false;
}

static int lex_type(ir_reader *reader, IR_SIL_STYPE *value)
{
    value->SIL_TYPE = ir_reader_type(reader, reader->at.next + 1, reader->diags);
    reader->is_token_reported = value->SIL_TYPE == NULL;
    return value->SIL_TYPE == NULL ? SIL_STRAY : SIL_TYPE;
}

/* Nearly every line begins `%1 = opcode ` or `opcode `, which needs no grammar. */
static bool read_plain_instruction(ir_reader *reader)
{
    ir_slice result = {reader->at.next, reader->at.next}, opcode = result;

    if (*result.start == '%') {
        do
            result.end++;
        while (*result.end >= '0' && *result.end <= '9');
        if (ir_slice_length(result) == 1 || memcmp(result.end, " = ", strlen(" = ")) != 0)
            return false;
        opcode.start = opcode.end = result.end + strlen(" = ");
    }
    while (*opcode.end >= '_' && *opcode.end <= 'z' && *opcode.end != '`')
        opcode.end++;
    if (opcode.end == opcode.start || *opcode.end != ' ' || opcode.start >= reader->limit)
        return false;
    if (result.end > result.start)
        IR_VEC_PUSH(&reader->results, result);
    else if (is_label(reader, opcode))
        return false;
    ir_reader_advance(reader, opcode.end);
    ir_reader_instruction(reader, opcode.start);
    return true;
}

static int lex_in_body(ir_reader *reader, IR_SIL_STYPE *value)
{
    bool starts_line = !reader->is_within_line;

    if (starts_line) {
        do {
            ir_reader_begin_line(reader);
            reader->results.count = 0;
        } while (read_plain_instruction(reader));
        reader->before_token = reader->at;
    }
    const char *text = reader->at.next;

    if (text >= reader->limit)
        return starts_line ? SIL_END : SIL_STRAY;
    if (*text == '=' || *text == ':' || *text == ',' || *text == '(' || *text == ')')
        return take(reader, text + 1, *text);
    if (*text == '[' && starts_line && reader->block == NULL)
        return SIL_EFFECTS;
    if (*text == '$' && !starts_line)
        return lex_type(reader, value);
    ir_token token = ir_lex_token(text);
    ir_slice slice = {text, token.end};

    value->SIL_VALUE = slice; /* as are the other slices */
    if (token.kind == IR_TOKEN_VALUE || token.kind == IR_TOKEN_SYMBOL)
        return take(reader, token.end, token.kind == IR_TOKEN_VALUE ? SIL_VALUE : SIL_ATTRIBUTE);
    if (token.kind != IR_TOKEN_WORD ||
        ((unsigned char)*text >= 0x80 && ir_slice_has_no_break_space(slice)))
        return SIL_STRAY;
    return take(reader, token.end, starts_line && is_label(reader, slice) ? SIL_LABEL : SIL_OPCODE);
}

int ir_sil_lex(IR_SIL_STYPE *value, ir_reader *reader)
{
    int first = reader->first_token;

    reader->first_token = 0;
    if (first != 0)
        return first;
    reader->before_token = reader->at;
    if (reader->func != NULL)
        return lex_in_body(reader, value);
    return (reader->is_in_table ? lex_in_table : lex_at_top_level)(reader, value);
}

void ir_reader_unexpected_token(ir_reader *reader, const char *const *expected, size_t count)
{
    static const char *const item[] = {"'sil'", "another SIL keyword", "a Swift declaration"};
    static const char *const line[] = {"an instruction", "a block's label"};
    ir_cursor at = reader->before_token;

    if (reader->is_token_reported)
        reader->is_token_reported = false;
    else if (reader->func != NULL && at.next == reader->line)
        ir_reader_expected(reader, at, line, IR_COUNT_OF(line));
    else if (reader->func == NULL && !reader->is_in_table && *at.end != '=' && count > 1)
        ir_reader_expected(reader, (ir_cursor){reader->line, at.next, NULL}, item,
                           IR_COUNT_OF(item));
    else
        ir_reader_expected(reader, at, expected, count);
}

void ir_reader_skip_line(ir_reader *reader)
{
    ir_cursor at = reader->before_token;

    reader->argument = (ir_value){0};
    ir_reader_skip_rest_of_line(reader, at.end > reader->line ? at.end : at.next);
}

/* Resumes at the next line that begins, without indentation, as an item does. */
void ir_reader_skip_item(ir_reader *reader)
{
    const char *text = reader->before_token.next;

    if (strncmp(text, "/*", 2) == 0)
        text = reader->limit;
    while (text < reader->limit) {
        text += strcspn(text, "\n");
        if (text < reader->limit && ir_lex_blanks(text + 1) == text + 1 &&
            (find_item(text + 1) != IR_FORM_COUNT || ir_starts_declaration(text + 1)))
            break;
        text += text < reader->limit;
    }
    ir_reader_advance(reader, text);
    reader->trailing = NULL;
}
