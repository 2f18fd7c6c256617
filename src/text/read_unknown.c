/* Instructions of a later compiler. They keep their text, with the values and blocks in it found,
 * so that those can be renamed and analyses see the uses. */
#include "text/reader.h"

/* Only the body's labels tell which words of an unknown instruction are successors. */
static void find_labels(ir_reader *reader)
{
    for (const char *line = reader->at.end; line < reader->limit; line += strcspn(line, "\n")) {
        line = ir_lex_blanks(line + 1);
        ir_token token = ir_lex_token(line);

        if (token.kind == IR_TOKEN_WORD && (*token.end == ':' || *token.end == '('))
            ir_reader_block_named(reader, (ir_slice){line, token.end});
    }
    reader->knows_all_labels = true;
}

static bool is_debug_suffix(const char *comma)
{
    const char *word = ir_lex_blanks(comma + 1);
    ir_slice text = {word, ir_lex_token(word).end};

    return *comma == ',' && (ir_slice_is(text, "loc") || ir_slice_is(text, "scope"));
}

static void take_operand(ir_reader *reader, ir_slice name, bool is_argument)
{
    ir_match *match = &reader->match;
    ir_read_operand operand = {.name = name};
    const char *sigil = *reader->at.next == ':' ? ir_lex_blanks(reader->at.next + 1) : "";

    if (*sigil == '$')
        operand.written = ir_reader_type(reader, sigil + 1, NULL);
    IR_VEC_PUSH(&match->operands, operand);
    if (is_argument)
        IR_VEC_LAST(&match->edges).edge.argument_count++;
}

static void read_text(ir_reader *reader, ir_buffer *text)
{
    ir_match *match = &reader->match;
    bool is_in_arguments = false;

    while (reader->at.newline == NULL && reader->at.next < reader->limit &&
           !is_debug_suffix(reader->at.next)) {
        ir_token token = ir_lex_token(reader->at.next);
        ir_slice slice = {reader->at.next, token.end};

        if (reader->at.next > reader->at.end)
            ir_buffer_add_char(text, ' ');
        ir_reader_advance(reader, token.end);
        if (token.kind == IR_TOKEN_VALUE) {
            take_operand(reader, slice, is_in_arguments);
            ir_buffer_add_char(text, IR_OPERAND_MARK);
        } else if (token.kind == IR_TOKEN_WORD &&
                   ir_map_has(&reader->blocks, ir_map_key(ir_reader_name(reader, slice)))) {
            IR_VEC_PUSH(&match->edges,
                        (ir_read_edge){slice, {.first_argument = match->operands.count}});
            ir_buffer_add_char(text, IR_EDGE_MARK);
            is_in_arguments = *token.end == '(';
        } else {
            for (const char *at = slice.start; at < slice.end; at++)
                if (*at != IR_OPERAND_MARK && *at != IR_EDGE_MARK)
                    ir_buffer_add_char(text, *at);
            is_in_arguments &= *slice.start != ')';
        }
    }
}

bool ir_reader_match_unknown(ir_reader *reader, ir_slice opcode)
{
    ir_match *match = &reader->match;
    ir_buffer text = {0};

    ir_diag_warning(reader->diags, ir_reader_span(reader, opcode), "unknown-instruction",
                    "unknown instruction '%.*s'; it is kept as written",
                    (int)ir_slice_length(opcode), opcode.start);
    if (!reader->knows_all_labels)
        find_labels(reader);
    ir_match_clear(match);
    read_text(reader, &text);
    IR_VEC_PUSH(&match->fields, (ir_field){IR_FIELD_WORD, .name = ir_reader_name(reader, opcode)});
    IR_VEC_PUSH(
        &match->fields,
        (ir_field){IR_FIELD_WORD, .name = ir_module_intern(reader->module, ir_buffer_text(&text))});
    ir_buffer_free(&text);
    return ir_reader_match_end(reader);
}
