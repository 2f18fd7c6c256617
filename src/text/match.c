/* Matching a format against text.
 *
 * The matcher backtracks, and when nothing fits it reports what was expected at the furthest place
 * that it reached. The formats are unambiguous, so a wrong turn fails within a few tokens. */
#include <ctype.h>

#include "text/reader.h"

typedef struct ir_match_choice {
    ir_cursor at;
    uint32_t step, operand_count, edge_count, field_count, unknown_flag_count;
} choice;

void ir_match_clear(ir_match *match)
{
    match->operands.count = match->edges.count = match->fields.count = 0;
    match->unknown_flags.count = match->choices.count = 0;
    match->label = NULL;
    match->location = match->scope = NULL;
}

void ir_match_free(ir_match *match)
{
    IR_VEC_FREE(&match->operands);
    IR_VEC_FREE(&match->edges);
    IR_VEC_FREE(&match->fields);
    IR_VEC_FREE(&match->unknown_flags);
    IR_VEC_FREE(&match->choices);
}

/* Blanks in a literal stand for any gap between tokens, and there may be one around punctuation. */
static bool take_literal(ir_reader *reader, const char *literal, size_t length)
{
    for (const char *end = literal + length; literal < end;) {
        const char *text = reader->at.next;

        if (*literal == ' ') {
            literal++;
            continue;
        }
        if (*text != *literal)
            return false;
        if (!ir_is_word_character(*literal)) {
            literal++;
            ir_reader_advance(reader, text + 1);
            continue;
        }
        while (literal < end && *text == *literal && ir_is_word_character(*literal))
            text++, literal++;
        if (ir_is_word_character(*text) || (literal < end && ir_is_word_character(*literal)))
            return false;
        ir_reader_advance(reader, text);
    }
    return true;
}

static bool take_token(ir_reader *reader, ir_token_kind kind, ir_slice *text)
{
    ir_token token = ir_lex_token(reader->at.next);

    if (token.kind != kind)
        return false;
    *text = (ir_slice){reader->at.next, token.end};
    ir_reader_advance(reader, token.end);
    return true;
}

/* A failure within a type is further along than one at its `$`. */
static const ir_type *take_sil_type(ir_reader *reader)
{
    if (*reader->at.next != '$')
        return NULL;
    reader->at = (ir_cursor){reader->at.next + 1, reader->at.next + 1, NULL};
    return ir_reader_type(reader, reader->at.next, NULL);
}

static bool take_operand(ir_reader *reader, const ir_format_step *step)
{
    ir_cursor start = reader->at;
    ir_token token = ir_lex_token(start.next);
    ir_read_operand operand = {{start.next, token.end},
                               .tells_dialect = step->kind == IR_FORMAT_OPERAND};

    if (token.kind != IR_TOKEN_VALUE && !ir_slice_is(operand.name, "undef"))
        return false;
    ir_reader_advance(reader, token.end);
    if (*reader->at.next == '=') { /* it is the result of the next line */
        reader->at = start;
        return false;
    }
    if (step->kind != IR_FORMAT_VALUE && *reader->at.next == ':') {
        ir_reader_advance(reader, reader->at.next + 1);
        if ((operand.written = take_sil_type(reader)) == NULL)
            return false;
    }
    IR_VEC_PUSH(&reader->match.operands, operand);
    if (step->kind == IR_FORMAT_ARGUMENT) {
        ir_edge *edge = &IR_VEC_LAST(&reader->match.edges).edge;

        edge->argument_count = reader->match.operands.count - edge->first_argument;
    }
    return step->kind != IR_FORMAT_TYPED || operand.written != NULL;
}

static bool take_edge(ir_reader *reader)
{
    ir_match *match = &reader->match;
    ir_cursor start = reader->at;
    ir_read_edge edge = {.edge = {.label = match->label, .first_argument = match->operands.count}};

    match->label = NULL;
    if (!take_token(reader, IR_TOKEN_WORD, &edge.name))
        return false;
    if (start.newline != NULL &&
        (*reader->at.next == ':' || start.next[-1] == '\n')) { /* it is the next block's label */
        reader->at = start;
        return false;
    }
    IR_VEC_PUSH(&match->edges, edge);
    return true;
}

static const ir_member *take_member(ir_reader *reader)
{
    ir_slice text;

    if (!take_token(reader, IR_TOKEN_MEMBER, &text))
        return NULL;
    return ir_reader_member(reader, (ir_slice){text.start + 1, text.end});
}

static ir_name take_until(ir_reader *reader, const char *end)
{
    ir_slice text = {reader->at.next, end};

    if (end == NULL || end == text.start)
        return NULL;
    ir_reader_advance(reader, end);
    return ir_reader_name(reader, ir_reader_tidy(reader, text));
}

static ir_name take_brackets(ir_reader *reader, const ir_format_step *step)
{
    const char *open = reader->at.next;
    const char *end = *open == '[' ? ir_lex_brackets(open) : NULL;

    if (end == NULL)
        return NULL;
    ir_slice inside = {ir_lex_blanks(open + 1), end - 1};

    if (!ir_format_step_allows(step, inside.start)) {
        /* A capital would begin an array type, and tail elements have a format of their own. */
        if (step->kind != IR_FORMAT_ANY_FLAG ||
            !(islower(*inside.start & 0x7f) || *inside.start == '_') ||
            strncmp(inside.start, "tail_elems", strlen("tail_elems")) == 0)
            return NULL;
        IR_VEC_PUSH(&reader->match.unknown_flags,
                    (ir_slice){inside.start, ir_lex_token(inside.start).end});
    }
    ir_reader_advance(reader, end);
    /* Effects may end in a blank: `[global: ]`. */
    return ir_reader_name(reader, step->kind == IR_FORMAT_EFFECTS ? inside
                                                                  : ir_reader_tidy(reader, inside));
}

/* The token without so many characters at its two ends. */
static ir_name take_name(ir_reader *reader, ir_token_kind kind, size_t opening, size_t closing)
{
    ir_slice text;

    if (!take_token(reader, kind, &text))
        return NULL;
    return ir_reader_name(reader, (ir_slice){text.start + opening, text.end - closing});
}

static ir_name take_symbol(ir_reader *reader)
{
    ir_name name = take_name(reader, IR_TOKEN_SYMBOL, 1, 0);

    if (name == NULL && take_literal(reader, "@", 1)) /* a gap may follow the `@` */
        return take_name(reader, IR_TOKEN_WORD, 0, 0);
    return name;
}

static ir_name take_lines(ir_reader *reader, ir_slice text)
{
    ir_buffer_clear(&reader->scratch);
    for (const char *at = text.start; at < text.end; at++)
        if (*at != '\r')
            ir_buffer_add_char(&reader->scratch, *at);
    return ir_intern(reader->module->names, reader->scratch.text, reader->scratch.length);
}

static ir_name take_braces(ir_reader *reader)
{
    const char *start = reader->at.next;
    const char *end = *start == '{' ? ir_lex_braces(start) : NULL;

    if (end == NULL || end[-1] != '}' || end > reader->limit)
        return NULL;
    ir_reader_advance(reader, end);
    return take_lines(reader, (ir_slice){start, end});
}

static ir_name take_raw_name(ir_reader *reader)
{
    const char *end = reader->at.next + strcspn(reader->at.next, ":{\n");

    while (end > reader->at.next && end[-1] == ' ')
        end--;
    return take_until(reader, end);
}

/* Of a multi-line string, the other two quotes at each end stay with the text. */
static ir_name take_string(ir_reader *reader)
{
    ir_slice text;

    if (strncmp(reader->at.next, "\"\"\"", 3) != 0)
        return take_name(reader, IR_TOKEN_STRING, 1, 1);
    if (strstr(reader->at.next + 3, "\"\"\"") == NULL ||
        !take_token(reader, IR_TOKEN_STRING, &text))
        return NULL;
    return take_lines(reader, (ir_slice){text.start + 1, text.end - 1});
}

/* op_deref:op_fragment:#S.x:op_tuple_fragment:$(A, B):0 */
static ir_name take_expression(ir_reader *reader)
{
    const char *start = reader->at.next;

    for (bool goes_on = true; goes_on; goes_on = take_literal(reader, ":", 1)) {
        ir_token token = ir_lex_token(reader->at.next);

        if (token.kind == IR_TOKEN_WORD || token.kind == IR_TOKEN_MEMBER ||
            token.kind == IR_TOKEN_NUMBER)
            ir_reader_advance(reader, token.end);
        else if (take_sil_type(reader) == NULL)
            return NULL;
    }
    return ir_reader_name(reader, ir_reader_tidy(reader, (ir_slice){start, reader->at.end}));
}

/* A table that is written on one line ends with it. */
static ir_name take_rest_of_line(ir_reader *reader)
{
    const char *start = reader->at.next;
    const char *end = ir_lex_line(start);

    if (end > start &&
        (end[-1] == '{' || (end[-1] == '}' && memchr(start, '{', (size_t)(end - start)) == NULL)))
        end--;
    return take_until(reader, end);
}

static ir_name take_location(ir_reader *reader)
{
    if (!take_literal(reader, ", loc", strlen(", loc")))
        return NULL;
    return take_until(reader, ir_lex_place(reader->at.next));
}

static ir_name take_scope(ir_reader *reader)
{
    if (!take_literal(reader, ", scope", strlen(", scope")))
        return NULL;
    return take_name(reader, IR_TOKEN_NUMBER, 0, 0);
}

static ir_name make_mark(ir_reader *reader)
{
    ir_buffer_clear(&reader->scratch);
    ir_buffer_add_unsigned(&reader->scratch,
                           reader->match.operands.count + reader->match.edges.count);
    return ir_module_intern(reader->module, reader->scratch.text);
}

static ir_name take_text(ir_reader *reader, const ir_format_step *step)
{
    switch (step->kind) {
    case IR_FORMAT_SYMBOL:
        return take_symbol(reader);
    case IR_FORMAT_NUMBER:
        return take_name(reader, IR_TOKEN_NUMBER, 0, 0);
    case IR_FORMAT_MARK:
        return *reader->at.next != '\0' && strchr("[!);", *reader->at.next) != NULL
                   ? make_mark(reader)
                   : NULL;
    case IR_FORMAT_PARENTHESIS:
        return take_until(reader, reader->at.next + (*reader->at.next == '('));
    case IR_FORMAT_STRING:
        return take_string(reader);
    case IR_FORMAT_WORD:
        return ir_format_step_allows(step, reader->at.next) ? take_name(reader, IR_TOKEN_WORD, 0, 0)
                                                            : NULL;
    case IR_FORMAT_RAW_NAME:
        return take_raw_name(reader);
    case IR_FORMAT_BRACES:
        return take_braces(reader);
    case IR_FORMAT_OWNERSHIP:
        return take_name(reader, IR_TOKEN_SYMBOL, 0, 0);
    case IR_FORMAT_COUNT:
        return take_name(reader, IR_TOKEN_COUNT, 0, 0);
    case IR_FORMAT_EXPRESSION:
        return take_expression(reader);
    case IR_FORMAT_TEXT:
        return take_rest_of_line(reader);
    case IR_FORMAT_PLACE:
        return take_until(reader, ir_lex_place(reader->at.next));
    case IR_FORMAT_LOCATION:
        return take_location(reader);
    case IR_FORMAT_SCOPE:
        return take_scope(reader);
    default:
        return take_brackets(reader, step);
    }
}

static bool take_field(ir_reader *reader, const ir_format_step *step)
{
    ir_field field = {.kind = step->field_kind};

    if (step->kind == IR_FORMAT_TYPE)
        field.type = take_sil_type(reader);
    else if (step->kind == IR_FORMAT_SWIFT_TYPE || step->kind == IR_FORMAT_SUBSTITUTION)
        field.type = ir_reader_type(reader, reader->at.next, NULL);
    else if (step->kind == IR_FORMAT_MEMBER)
        field.member = take_member(reader);
    else if (step->kind != IR_FORMAT_GENERICS)
        field.name = take_text(reader, step);
    else if (*reader->at.next == '<')
        field.generics = ir_reader_generics(reader, reader->at.next, NULL);
    IR_VEC_PUSH(&reader->match.fields, field);
    return field.name != NULL; /* whichever pointer it is */
}

static bool take_end(ir_reader *reader, ir_line_kind kind)
{
    ir_match *match = &reader->match;

    match->location = match->scope = NULL;
    if (kind == IR_LINE_INSTRUCTION && *reader->at.next == ',') {
        ir_cursor comma = reader->at;

        if ((match->location = take_location(reader)) == NULL &&
            ir_cursor_follows(reader->at, "loc"))
            return false;
        if (match->location == NULL)
            reader->at = comma;
        if (*reader->at.next == ',' && (match->scope = take_scope(reader)) == NULL)
            return false;
    }
    char next = *reader->at.next;

    if (kind == IR_LINE_HEAD)
        return reader->at.newline != NULL || next == '\0' || next == '{' || next == '=';
    return (reader->at.newline != NULL && next != ',') || next == '\0' || next == '}';
}

static bool take_step(ir_reader *reader, const ir_format_step *step, ir_line_kind kind)
{
    switch (step->kind) {
    case IR_FORMAT_LITERAL:
        return take_literal(reader, step->text, step->length);
    case IR_FORMAT_OPERAND:
    case IR_FORMAT_TYPED:
    case IR_FORMAT_VALUE:
    case IR_FORMAT_ARGUMENT:
        return take_operand(reader, step);
    case IR_FORMAT_BLOCK:
        return take_edge(reader);
    case IR_FORMAT_LABEL:
        return (reader->match.label = take_member(reader)) != NULL;
    case IR_FORMAT_TEXT_ONLY:
        return true;
    case IR_FORMAT_END:
        return take_end(reader, kind);
    default:
        return take_field(reader, step);
    }
}

static void note_failure(ir_mismatch *furthest, ir_cursor at, const ir_format_step *step)
{
    if (step->kind == IR_FORMAT_PARENTHESIS) /* another alternative begins with a literal one */
        return;
    if (at.next > furthest->at.next || furthest->count == 0)
        *furthest = (ir_mismatch){.at = at};
    if (at.next == furthest->at.next && furthest->count < IR_MOST_EXPECTED)
        furthest->expected[furthest->count++] = step;
}

static uint32_t backtrack(ir_reader *reader)
{
    ir_match *match = &reader->match;
    choice last = IR_VEC_POP(&match->choices);

    reader->at = last.at;
    match->operands.count = last.operand_count;
    match->edges.count = last.edge_count;
    match->fields.count = last.field_count;
    match->unknown_flags.count = last.unknown_flag_count;
    return last.step;
}

/* `furthest` is NULL on the first run, which has no need to say why it fails. */
static bool run(ir_reader *reader, const ir_format_step *format, ir_line_kind kind,
                ir_mismatch *furthest)
{
    ir_match *match = &reader->match;

    ir_match_clear(match);
    for (uint32_t index = 0;;) {
        const ir_format_step *step = &format[index++];

        if (step->kind == IR_FORMAT_JUMP) {
            index = step->target;
        } else if (step->kind == IR_FORMAT_TRY) {
            if (furthest == NULL && step->opener != '\0' && step->opener != *reader->at.next)
                index = step->target;
            else
                IR_VEC_PUSH(&match->choices,
                            (choice){reader->at, step->target, match->operands.count,
                                     match->edges.count, match->fields.count,
                                     match->unknown_flags.count});
        } else if (!take_step(reader, step, kind)) {
            if (furthest != NULL)
                note_failure(furthest, reader->at, step);
            if (match->choices.count == 0)
                return false;
            index = backtrack(reader);
        } else if (step->kind == IR_FORMAT_END) {
            return true;
        }
    }
}

bool ir_reader_match(ir_reader *reader, const ir_format_step *format, ir_line_kind kind)
{
    ir_cursor start = reader->at;

    if (!run(reader, format, kind, NULL)) {
        ir_mismatch furthest = {0};

        reader->at = start;
        run(reader, format, kind, &furthest);
        ir_reader_report_mismatch(reader, &furthest);
        reader->at = furthest.at;
        return false;
    }
    for (uint32_t i = 0; i < reader->match.unknown_flags.count; i++)
        ir_reader_warn_of_flag(reader, reader->match.unknown_flags.items[i]);
    return true;
}

bool ir_reader_match_end(ir_reader *reader)
{
    static const ir_format_step end = {.kind = IR_FORMAT_END};

    if (take_end(reader, IR_LINE_INSTRUCTION))
        return true;
    ir_reader_report_mismatch(reader, &(ir_mismatch){reader->at, {&end}, 1});
    return false;
}
