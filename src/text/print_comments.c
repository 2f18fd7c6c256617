/* Printing what is kept as text: comments, blank lines and Swift declarations. */
#include "base/diag.h"
#include "grammar/lexer.h"
#include "text/printer.h"

enum { COMMENT_COLUMN = 50 }; /* as swiftc has it */

/* Adds text with its line endings as LF, and without blanks at its very end. */
static void add_text(ir_buffer *out, const char *text, const char *end)
{
    while (end > text && (end[-1] == ' ' || end[-1] == '\t' || end[-1] == '\r'))
        end--;
    for (const char *cr; (cr = memchr(text, '\r', (size_t)(end - text))) != NULL; text = cr + 1)
        ir_buffer_add(out, text, (size_t)(cr - text));
    ir_buffer_add(out, text, (size_t)(end - text));
}

static bool is_stale(const char *comment)
{
    static const char *const openings[] = {"// user: %", "// users: %", "// id: %", "// Preds: bb",
                                           "// type-defs: %"};

    for (size_t i = 0; i < IR_COUNT_OF(openings); i++)
        if (strncmp(comment, openings[i], strlen(openings[i])) == 0)
            return true;
    return strncmp(comment, "// %", 4) == 0 && comment[4] >= '0' && comment[4] <= '9';
}

static bool is_dropped(const ir_printer *printer, const char *comment)
{
    return printer->options.strip_comments || (printer->has_stale_numbers && is_stale(comment));
}

static void print_lines(const ir_printer *printer, ir_buffer *out, const char *line,
                        const char *indent)
{
    for (;;) {
        const char *comment = ir_lex_blanks(line);
        const char *end = *comment == '\n' ? comment : ir_lex_comment(comment);

        if (end == NULL)
            return;
        if (end == comment) {
            ir_buffer_add_char(out, '\n');
        } else if (!is_dropped(printer, comment)) {
            ir_buffer_add_string(out, comment > line ? indent : "");
            add_text(out, comment, end);
            ir_buffer_add_char(out, '\n');
        }
        line = *ir_lex_blanks(end) == '\n' ? ir_lex_blanks(end) + 1 : end;
    }
}

void ir_printer_above(const ir_printer *printer, ir_buffer *out, ir_comments comments,
                      const char *inner_comments, const char *indent)
{
    if (comments.before != 0)
        print_lines(printer, out, ir_module_text(printer->module, comments.before), indent);
    if (inner_comments != NULL)
        print_lines(printer, out, inner_comments, indent);
}

static bool is_long_ascii(const char *text, size_t length)
{
    uint64_t bits = 0;

    if (length < sizeof(bits))
        return false;
    for (size_t i = 0; i + sizeof(bits) < length; i += sizeof(bits))
        bits |= ir_load_word(text + i);
    bits |= ir_load_word(text + length - sizeof(bits));
    return (bits & UINT64_C(0x8080808080808080)) == 0;
}

/* Characters from U+3000 on are mostly two columns wide. */
static size_t width_of(const char *text, size_t length)
{
    size_t width = 0;

    if (is_long_ascii(text, length))
        return length;
    for (size_t i = 0; i < length && width < COMMENT_COLUMN; i++)
        width += (unsigned char)text[i] >= 0xe3 ? 2 : !ir_is_utf8_continuation(text[i]);
    return width;
}

static size_t blanks_to_column(const ir_buffer *out, size_t line_start)
{
    size_t width = width_of(out->text + line_start, out->length - line_start);

    return width < COMMENT_COLUMN ? COMMENT_COLUMN - width : 1;
}

void ir_printer_end_line(const ir_printer *printer, ir_buffer *out, size_t line_start,
                         ir_comments comments, ir_gap gap)
{
    const char *comment =
        comments.after == 0 ? "" : ir_module_text(printer->module, comments.after);

    for (const char *end; *comment > ' ' && !is_dropped(printer, comment) &&
                          (end = ir_lex_comment(comment)) != NULL;) {
        ir_buffer_add_repeated(out, gap == IR_GAP_TAB ? '\t' : ' ',
                               gap == IR_GAP_COLUMN ? blanks_to_column(out, line_start) : 1);
        add_text(out, comment, end);
        comment = ir_lex_blanks(end);
        gap = IR_GAP_BLANK;
    }
    ir_buffer_add_char(out, '\n');
}

void ir_printer_declaration(const ir_printer *printer, ir_buffer *out, ir_span text)
{
    const char *code = text.source->text + text.offset;
    const char *end = code + text.length;

    while (code < end) {
        const char *comment =
            printer->options.strip_comments ? ir_lex_find_comment(code, end) : end;

        add_text(out, code, comment);
        code = comment < end ? ir_lex_comment(comment) : NULL;
        if (code == NULL)
            break;
        if (ir_is_word_character(*code))
            ir_buffer_add_char(out, ' ');
    }
}
