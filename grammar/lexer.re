/* The tokens of SIL text, outside types and Swift declarations. */
#include "grammar/lexer.h"

#include <stddef.h>
#include <string.h>

/*!re2c
    re2c:define:YYCTYPE = "unsigned char";
    re2c:define:YYCURSOR = cursor;
    re2c:define:YYMARKER = marker;
    re2c:yyfill:enable = 0;
    re2c:flags:bit-vectors = 1;

    blank     = [ \t\r];
    digits    = [0-9]+;
    letter    = [A-Za-z_\x80-\xff];
    character = letter | [0-9$];
    word      = letter character* | "`" [^`\n\x00]+ "`";
    string    = ["] ([^"\\\n\x00] | [\\] [^\n\x00])* ["];
    // In a member, swiftc prints the raw identifier of a type or a field without its backticks.
    raw_part  = (character | [-'+&=*^|~?] | "/" character)+;
    raw_name  = (letter | [$]) raw_part? (" "+ raw_part)*;
    numeral   = [0-9] raw_part? (" "+ raw_part)*;
    component = ("<" [a-z ]+ ">")? raw_name | "<" [a-z ]+ ">" | word | string;
    kind      = character+ ("(0x" [0-9a-f]+ ")")?;
    member    = "#" "#"? (component | numeral "." component) ("." (component | numeral))* ("!" kind ("." kind)*)?;
    setting   = ","? blank* "is" [A-Za-z]+ ":" blank* ("true" | "false");
*/

static const char *end_of_line(const char *text)
{
    const char *newline = strchr(text, '\n');

    return newline == NULL ? text + strlen(text) : newline;
}

static const char *past(const char *text, const char *closer)
{
    const char *found = strstr(text, closer);

    return found == NULL ? text + strlen(text) : found + strlen(closer);
}

/* A derivative's member ends in a generic signature: #P.f!jvp.SU.<Self where Self : P>. */
static const char *past_member_generics(const char *member_end)
{
    const char *cursor = member_end + 1;

    for (int depth = 0; *cursor != '\0' && *cursor != '\n'; cursor++) {
        depth += (*cursor == '<') - (*cursor == '>' && cursor[-1] != '-');
        if (depth == 0)
            return cursor + 1;
    }
    return member_end;
}

ir_token ir_lex_token(const char *text)
{
    const unsigned char *cursor = (const unsigned char *)text;
    const unsigned char *marker = cursor;

#define TOKEN(kind) ((ir_token){IR_TOKEN_##kind, (const char *)cursor})
    /*!re2c
        "\x00"                                      { return (ir_token){IR_TOKEN_END, text}; }
        word                                        { return TOKEN(WORD); }
        "%" character+                              { return TOKEN(VALUE); }
        "@" (character+ ("." character+)* | string) { return TOKEN(SYMBOL); }
        member                                      { return TOKEN(MEMBER); }
        member / ".<" {
            return (ir_token){IR_TOKEN_MEMBER, past_member_generics((const char *)cursor)};
        }
        "-"? ([0-9] [0-9_]* | "0" [xob] [0-9A-Fa-f_]+) { return TOKEN(NUMBER); }
        string                                      { return TOKEN(STRING); }
        "\"\"\"" { return (ir_token){IR_TOKEN_STRING, past((const char *)cursor, "\"\"\"")}; }
        "!" [a-z_]+ "(" digits ")"                  { return TOKEN(COUNT); }
        *                                           { return TOKEN(OTHER); }
    */
#undef TOKEN
}

const char *ir_lex_place(const char *text)
{
    const unsigned char *cursor = (const unsigned char *)text;
    const unsigned char *marker = cursor;

    /*!re2c
        ("*" blank*)? string ":" digits ":" digits setting* { return (const char *)cursor; }
        *                                                   { return NULL; }
    */
}

/* Block comments nest. One that is never closed is no comment, and so a syntax error. */
static const char *past_block_comment(const char *text)
{
    size_t depth = 0;

    while ((text = strpbrk(text, "/*")) != NULL) {
        bool opens = text[0] == '/' && text[1] == '*';
        bool closes = text[0] == '*' && text[1] == '/';

        text += opens || closes ? 2 : 1;
        depth = depth + opens - closes;
        if (depth == 0)
            return text;
    }
    return NULL;
}

const char *ir_lex_comment(const char *text)
{
    if (text[0] == '/' && text[1] == '*')
        return past_block_comment(text);
    /* -sil-print-function writes a banner of stars above each function. */
    if ((text[0] == '/' && text[1] == '/') || (text[0] == '*' && text[1] == '*' && text[2] == '*'))
        return end_of_line(text);
    return NULL;
}

const char *ir_lex_trivia(const char *text, const char **newline)
{
    *newline = NULL;
    for (;;) {
        const char *comment_end;

        text = ir_lex_many_blanks(text);
        if (*text == '\n') {
            *newline = *newline == NULL ? text : *newline;
            text++;
        } else if ((*text == '/' || *text == '*') && (comment_end = ir_lex_comment(text)) != NULL) {
            text = comment_end;
        } else {
            return text;
        }
    }
}

const char *ir_lex_brackets(const char *text)
{
    enum { MOST_LINES = 16 };
    size_t depth = 0;
    size_t lines = 1;

    for (const char *last = text; *text != '\0';) {
        if (*text == '\n' && (*last != ',' || ++lines > MOST_LINES))
            break;
        depth = depth + (*text == '[') - (*text == ']');
        if (depth == 0)
            return *text == ']' ? text + 1 : NULL;
        last = *text > ' ' ? text : last;
        text = *text == '"' ? ir_lex_token(text).end : text + 1;
    }
    return NULL;
}

/* Swift declarations have raw strings too. A string that is left open runs to the line's end. */
static const char *past_string(const char *quote, bool is_raw)
{
    ir_token token = ir_lex_token(quote);

    if (is_raw && strncmp(quote, "\"\"\"", 3) != 0) {
        do
            quote++;
        while (*quote != '\0' && *quote != '\n' && (quote[0] != '"' || quote[1] != '#'));
        return *quote == '"' ? quote + 1 : quote;
    }
    return token.kind == IR_TOKEN_STRING ? token.end : end_of_line(quote);
}

const char *ir_lex_find_comment(const char *text, const char *end)
{
    for (const char *start = text; text < end;) {
        if (text[0] == '/' && (text[1] == '/' || text[1] == '*'))
            return text;
        text = *text == '"' ? past_string(text, text > start && text[-1] == '#') : text + 1;
    }
    return end;
}

const char *ir_lex_line(const char *text)
{
    const char *end = ir_lex_find_comment(text, end_of_line(text));

    while (end > text && (end[-1] == ' ' || end[-1] == '\t' || end[-1] == '\r'))
        end--;
    return end;
}

static bool starts_item(const char *line)
{
    return strncmp(line, "sil", 3) == 0 && (line[3] == ' ' || line[3] == '\t' || line[3] == '_');
}

static const char *first_item(const char *text, const char *end)
{
    while ((text = memchr(text, '\n', (size_t)(end - text))) != NULL)
        if (starts_item(++text))
            return text;
    return end;
}

const char *ir_lex_braces(const char *text)
{
    for (size_t depth = 0; *text != '\0';) {
        const char *comment_end = *text == '/' ? ir_lex_comment(text) : NULL;

        depth = depth + (*text == '{') - (*text == '}');
        if (depth == 0)
            return text + 1;
        if (*text == '\n' && starts_item(text + 1))
            break;
        text = comment_end != NULL ? comment_end : *text == '"' ? past_string(text, false) : text + 1;
    }
    return text;
}

/* The block of a debug_value may close at the start of a line, as a body does. */
static bool opens_transform(const char *start, const char *brace)
{
    size_t length = strlen("transform ");

    return (size_t)(brace - start) >= length && strncmp(brace - length, "transform ", length) == 0;
}

/* Most lines of a body have a comment, and nothing that it could hide. */
static const char *past_plain_lines(const char *text)
{
    const char *stop = text + strcspn(text, "{}\"*");

    while (stop > text && stop[-1] != '\n')
        stop--;
    return stop;
}

const char *ir_lex_body(const char *text)
{
    const char *start = text;
    const char *searched = text; /* no top-level line begins before this */

    for (size_t depth = 1;;) {
        text += strcspn(text, "{}\"/");
        if (*text == '"') {
            text = past_string(text, false);
        } else if (text[0] == '/' && text[1] == '/') {
            text = past_plain_lines(end_of_line(text));
        } else if (*text == '/') {
            const char *comment_end = ir_lex_comment(text);

            if (comment_end == NULL && text[1] == '*')
                return text;
            text = comment_end == NULL ? text + 1 : comment_end;
            searched = comment_end != NULL ? text : searched;
        } else if (*text == '}') {
            if (--depth == 0 || text[-1] == '\n')
                return text;
            text++;
        } else if (strncmp(text, "{ var ", strlen("{ var ")) == 0 && text[-1] == '$') {
            depth++; /* a box, which is common, and no sign of a missing brace */
            text++;
        } else if (*text == '{' && opens_transform(start, text)) {
            text = ir_lex_braces(text);
        } else {
            searched = first_item(searched, text);
            if (searched < text || *text == '\0')
                return searched;
            depth++;
            text++;
        }
    }
}
