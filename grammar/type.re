/* The lexer of types. No word is reserved: what follows a word tells whether it is a keyword. */
#include "grammar/type.tab.h"

/*!re2c
    re2c:define:YYCTYPE = "unsigned char";
    re2c:yyfill:enable = 0;

    space = [ \t\r\n];
    letter = [a-zA-Z_$\x80-\xff];
    word = letter (letter | [0-9])*;
    name = word | "`" [^`\n\x00]+ "`";
    string = ["] ([^"\\\n\x00] | "\\" [^\n\x00])* ["];
    type_start = space+ (letter | [`@~<]) | space* [([];
*/

/* The attribute with its arguments, spaced as swiftc spaces them. */
static ir_name spell_attribute(ir_types *types, const char *at, const char *end)
{
    ir_buffer text = {0};
    bool is_in_string = false, wants_space = false;

    for (; at < end; at++) {
        if (!is_in_string && strchr(" \t\r\n", *at) != NULL) {
            wants_space |= strchr("(@", text.text[text.length - 1]) == NULL;
            continue;
        }
        if (wants_space && strchr("(),:", *at) == NULL)
            ir_buffer_add_char(&text, ' ');
        ir_buffer_add_char(&text, *at);
        if (*at == '"' && at[-1] != '\\')
            is_in_string = !is_in_string;
        wants_space = !is_in_string && (*at == ',' || *at == ':');
    }
    ir_name name = ir_intern(types->names, text.text, text.length);

    ir_buffer_free(&text);
    return name;
}

static int finish(ir_type_parser *p, const unsigned char *end, int token)
{
    p->cursor.at = (const char *)end;
    p->follows_dot = token == '.';
    p->expects_type = token != ')' && token != '>' && token != ']' && token != '?' &&
                      token != TYPE_TOKEN_NAME && token != TYPE_TOKEN_EFFECT;
    return token;
}

static int spelled(ir_type_parser *p, IR_TYPE_YYSTYPE *value, const unsigned char *end, int token)
{
    const char *start = p->cursor.token;

    value->TYPE_TOKEN_NAME =
        ir_intern(p->cursor.types->names, start, (size_t)((const char *)end - start));
    return finish(p, end, token);
}

static int attribute_with_arguments(ir_type_parser *p, IR_TYPE_YYSTYPE *value,
                                    const unsigned char *open)
{
    const char *end = ir_swift_skip_group((const char *)open);

    if (end == NULL)
        return finish(p, open, TYPE_TOKEN_IR_TYPE_YYUNDEF);
    value->TYPE_TOKEN_MODIFIER = spell_attribute(p->cursor.types, p->cursor.token, end);
    return finish(p, (const unsigned char *)end, TYPE_TOKEN_MODIFIER);
}

/* Parentheses after an unknown attribute are its own if a function type is still to come. */
static bool has_arguments(const unsigned char *open)
{
    const char *end = ir_swift_skip_group((const char *)open);

    return end != NULL && end[0] == ' ' && end[1] != '\0' && strchr("@(<", end[1]) != NULL;
}

static int lex_member_name(ir_type_parser *p, IR_TYPE_YYSTYPE *value)
{
    const unsigned char *YYCURSOR = (const unsigned char *)p->cursor.token, *YYMARKER;

    /*!re2c
        name { return spelled(p, value, YYCURSOR, TYPE_TOKEN_NAME); }
        *    { return finish(p, YYCURSOR - 1, TYPE_TOKEN_IR_TYPE_YYUNDEF); }
    */
}

static int lex_token(ir_type_parser *p, IR_TYPE_YYSTYPE *value)
{
    const unsigned char *start = (const unsigned char *)p->cursor.token;
    const unsigned char *YYCURSOR = start, *YYMARKER, *YYCTXMARKER = start;

    /*!re2c
        specifier = "any" | "some" | "repeat" | "inout" | "__owned" | "__shared" | "borrowing"
            | "consuming" | "sending" | "transferring" | "isolated" | "nonisolated" | "_const";
        effect = "async" | "throws" | "rethrows";
        with_arguments = "convention" | "differentiable" | "lifetime" | "_lifetime" | "isolated"
            | "opened" | "pack_element" | "_opaqueReturnTypeOf";

        specifier / type_start          { return spelled(p, value, YYCURSOR, TYPE_TOKEN_MODIFIER); }
        "nonisolated(nonsending)"       { return spelled(p, value, YYCURSOR, TYPE_TOKEN_MODIFIER); }
        "each" / type_start             { return spelled(p, value, YYCURSOR, TYPE_TOKEN_EACH); }
        ("var" | "let") / (type_start | space* "{")
                                        { return spelled(p, value, YYCURSOR, TYPE_TOKEN_BINDING); }
        effect / space* ":"             { return spelled(p, value, YYCURSOR, TYPE_TOKEN_NAME); }
        effect                          { return spelled(p, value, YYCURSOR, p->expects_type
                                              ? TYPE_TOKEN_NAME : TYPE_TOKEN_EFFECT); }
        "throws" [ ]* "("               { spelled(p, value, start + 6, TYPE_TOKEN_THROWS);
                                          return finish(p, YYCURSOR, TYPE_TOKEN_THROWS); }
        "where" / type_start            { return finish(p, YYCURSOR, TYPE_TOKEN_WHERE); }
        "of" / type_start               { return finish(p, YYCURSOR, TYPE_TOKEN_OF); }
        "for" / space* "<"              { return finish(p, YYCURSOR, TYPE_TOKEN_FOR); }
        "Pack{"                         { return finish(p, YYCURSOR, TYPE_TOKEN_PACK); }
        "_Trivial" word? "(" [0-9, ]+ ")"
                                        { return spelled(p, value, YYCURSOR, TYPE_TOKEN_NAME); }
        "$"                             { return finish(p, start, TYPE_TOKEN_IR_TYPE_YYUNDEF); }
        name | "<<" [a-z ]+ ">>" | "<anonymous>"
                                        { return spelled(p, value, YYCURSOR, TYPE_TOKEN_NAME); }

        "@substituted"                  { return finish(p, YYCURSOR, TYPE_TOKEN_SUBSTITUTED); }
        "@opened" / "(" space* string space* ","
                                        { return finish(p, YYCURSOR, TYPE_TOKEN_OPENED); }
        "@" with_arguments / "("        { return attribute_with_arguments(p, value, YYCURSOR); }
        "@convention" space+ / "("      { return attribute_with_arguments(p, value, YYCURSOR); }
        "@" space+ word                 { value->TYPE_TOKEN_MODIFIER = spell_attribute(
                                              p->cursor.types, p->cursor.token, (const char *)YYCURSOR);
                                          return finish(p, YYCURSOR, TYPE_TOKEN_MODIFIER); }
        "@" word / "("                  { if (has_arguments(YYCURSOR))
                                              return attribute_with_arguments(p, value, YYCURSOR);
                                          return spelled(p, value, YYCURSOR, TYPE_TOKEN_MODIFIER); }
        "@" word ("." word)*            { return spelled(p, value, YYCURSOR, TYPE_TOKEN_MODIFIER); }

        "-"? [0-9]+                     { return spelled(p, value, YYCURSOR, TYPE_TOKEN_NUMBER); }
        string                          { return spelled(p, value, YYCURSOR, TYPE_TOKEN_STRING); }
        "->"                            { return finish(p, YYCURSOR, TYPE_TOKEN_ARROW); }
        "=="                            { return finish(p, YYCURSOR, TYPE_TOKEN_EQUALS); }
        "..."                           { return finish(p, YYCURSOR, TYPE_TOKEN_ELLIPSIS); }
        "="                             { const char *end = ir_swift_skip_rest((const char *)YYCURSOR, true);
                                          return finish(p, (const unsigned char *)end, TYPE_TOKEN_DEFAULT); }
        "!" [a-z]                       { return finish(p, start, TYPE_TOKEN_IR_TYPE_YYUNDEF); } // a profile count
        [()[\]{}<>,:.?!&~*]             { return finish(p, YYCURSOR, *start); }
        *                               { return finish(p, start, TYPE_TOKEN_IR_TYPE_YYUNDEF); }
    */
}

int ir_type_yylex(IR_TYPE_YYSTYPE *value, ir_type_parser *p)
{
    static const int goals[] = {TYPE_TOKEN_GOAL_TYPE, TYPE_TOKEN_GOAL_GENERICS,
                                TYPE_TOKEN_GOAL_REQUIREMENTS};
    ir_type_goal goal = p->goal;

    p->goal = IR_GOAL_STARTED;
    if (goal != IR_GOAL_STARTED)
        return goals[goal];
    p->cursor.previous_end = p->cursor.at;
    p->cursor.token = ir_swift_skip_blanks(p->cursor.at);
    return p->follows_dot ? lex_member_name(p, value) : lex_token(p, value);
}
