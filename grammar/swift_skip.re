/* Skipping Swift text that is kept but not understood: bodies, default values and comments. */
#include "text/swift_parse.h"

/*!re2c
    re2c:define:YYCTYPE = "unsigned char";
    re2c:define:YYCURSOR = at;
    re2c:define:YYMARKER = marker;
    re2c:yyfill:enable = 0;
*/

typedef const unsigned char *position;

enum { MAX_INTERPOLATION_DEPTH = 32 };

/* `at` is inside a block comment, and those nest. */
static position skip_comment(position at)
{
    for (size_t depth = 1; depth > 0;) {
        /*!re2c
            "/" "*" { depth++; continue; }
            "*" "/" { depth--; continue; }
            [\x00]  { return at - 1; }
            *       { continue; }
        */
    }
    return at;
}

const char *ir_swift_skip_blanks(const char *text)
{
    for (position at = (position)text;;) {
        position start = at;

        /*!re2c
            [ \t\r\n]+ | "/" "/" [^\n\x00]* { continue; }
            "/" "*"                         { at = skip_comment(at); continue; }
            *                               { return (const char *)start; }
        */
    }
}

static position skip_group(position at, unsigned interpolations);

/* `at` is inside a string. One that is not closed ends with its line. */
static position skip_string(position at, bool is_multiline, unsigned interpolations)
{
    for (;;) {
        position start = at, marker;

        /*!re2c
            ["]{3}       { return is_multiline ? at : start + 1; }
            ["]          { if (is_multiline) continue; return at; }
            "\\("        { position end = interpolations < MAX_INTERPOLATION_DEPTH
                                              ? skip_group(at - 1, interpolations + 1) : NULL;
                           if (end == NULL) return start + strlen((const char *)start);
                           at = end;
                           continue; }
            "\\" [^\x00] { continue; }
            [\n]         { if (is_multiline) continue; return start; }
            [\x00]       { return start; }
            *            { continue; }
        */
    }
}

/* A raw string or a regular expression between `#`s, whose opening is the text from `start` to
 * `at`. It ends with that opening backwards, or else with its line unless the opening ends one. */
static position skip_raw(position start, position at)
{
    size_t length = (size_t)(at - start);
    bool is_multiline = *at == '\n' || *at == '\r';

    for (; *at != '\0' && (is_multiline || *at != '\n'); at++) {
        size_t matched = 0;

        while (matched < length && at[matched] == start[length - 1 - matched])
            matched++;
        if (matched == length)
            return at + length;
    }
    return at;
}

/* A slash divides unless it stands where an expression begins. */
static bool begins_expression(position at)
{
    return at[-1] == '(' || at[-1] == '[' ||
           (at[-1] == ' ' && (at[-2] == '=' || at[-2] == ',' || at[-2] == ':'));
}

/* Passes one character, or a whole word, literal or comment. */
static position skip_atom(position at, unsigned interpolations)
{
    position start = at, marker;

    /*!re2c
        ["]{3}                                  { return skip_string(at, true, interpolations); }
        ["]                                     { return skip_string(at, false, interpolations); }
        "#"+ ["]{3} [\r\n]                      { return skip_raw(start, at - 1); }
        "#"+ ["/]                               { return skip_raw(start, at); }
        "/" ([^ ),*/\\\n\x00] | "\\" [^\n\x00]) ([^/\\\n\x00] | "\\" [^\n\x00])* "/"
                                                { return begins_expression(start) ? at : start + 1; }
        "`" [^`\n\x00]+ "`"                     { return at; }
        [a-zA-Z0-9_:]+ (" " [a-zA-Z0-9_:]+)*    { return at; }
        "/" "/" [^\n\x00]*                      { return at; }
        "/" "*"                                 { return skip_comment(at); }
        *                                       { return at; }
    */
}

static bool opens(unsigned char character)
{
    return character == '(' || character == '[' || character == '{';
}

static bool closes(unsigned char character)
{
    return character == ')' || character == ']' || character == '}';
}

static position skip_group(position at, unsigned interpolations)
{
    for (size_t depth = 0; *at != '\0'; at = skip_atom(at, interpolations)) {
        if (opens(*at))
            depth++;
        else if (closes(*at) && --depth == 0)
            return at + 1;
    }
    return NULL;
}

const char *ir_swift_skip_group(const char *open)
{
    return (const char *)skip_group((position)open, 0);
}

/* Whether the line that starts with `at` belongs to the one before. */
static bool continues_line(position at)
{
    position marker;

    /*!re2c
        [{.=] | "->" | ("where" | "throws" | "rethrows") [ \t\r\n(] { return true; }
        *                                                           { return false; }
    */
}

const char *ir_swift_skip_rest(const char *text, bool stops_at_comma)
{
    position end = (position)text;

    for (size_t angles = 0;;) {
        position at = (position)ir_swift_skip_blanks((const char *)end);
        bool is_unfinished = end[-1] == ',' || (end[-1] == '=' && end[-2] == ' ') ||
                             (end[-1] == '>' && end[-2] == '-');

        if (*at == '\0' || *at == ';' || closes(*at) || (*at == ',' && stops_at_comma && angles == 0))
            break;
        if (at > end && memchr(end, '\n', (size_t)(at - end)) != NULL && !is_unfinished &&
            !continues_line(at))
            break;
        if (*at == '<' && at == end)
            angles++;
        else if (*at == '>' && angles > 0 && at[-1] != '-')
            angles--;
        position next = opens(*at) ? skip_group(at, 0) : skip_atom(at, 0);

        if (next == NULL)
            break;
        end = next;
        if (*at == '{' && !stops_at_comma)
            break;
    }
    return (const char *)end;
}
