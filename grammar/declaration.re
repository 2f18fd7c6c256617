/* The lexer of Swift declarations. */
#include "grammar/declaration.tab.h"

/*!re2c
    re2c:define:YYCTYPE = "unsigned char";
    re2c:yyfill:enable = 0;

    space = [ \t\r\n];
    letter = [a-zA-Z_$\x80-\xff];
    word = letter (letter | [0-9])*;
    name = word | "`" [^`\n\x00]+ "`";

    access = "public" | "private" | "fileprivate" | "internal" | "package" | "open";
    modifier = access ("(set)")? | "final" | "override" | "required" | "convenience" | "dynamic"
        | "optional" | "mutating" | "nonmutating" | "__consuming" | "consuming" | "borrowing"
        | "nonisolated" ("(" word ")")? | "isolated" | "distributed" | "prefix" | "postfix"
        | "infix" | "_const" | "__setter_access" | "async" | "_local";
    other = "init" | "subscript" | "operator" | "precedencegroup" | "macro";
    member_of_class = "func" | "var" | "let" | "subscript" | "final" | "override";
*/

typedef struct lexeme {
    int token;
    unsigned detail; /* a modifier's flags, or a type's kind */
    const unsigned char *end;
} lexeme;

static lexeme attribute(const unsigned char *end, unsigned flags)
{
    const char *after = *end == '(' ? ir_swift_skip_group((const char *)end) : NULL;

    return (lexeme){DECL_TOKEN_MODIFIER, flags, after != NULL ? (const unsigned char *)after : end};
}

/* A property wrapper or a result builder is a type, such as `Outer<(Int) -> [Int]>.Inner`. */
static const unsigned char *skip_rest_of_type(const unsigned char *end)
{
    const unsigned char *YYCURSOR = end;

    for (size_t depth = 0;; end = depth == 0 ? YYCURSOR : end) {
        /*!re2c
            "." word      { continue; }
            "<"           { depth++; continue; }
            ">"           { if (depth-- == 0) return end; continue; }
            [\n\x00]      { return end; }
            "->" | [^]    { if (depth == 0) return end; continue; }
        */
    }
}

#define TOKEN(token, detail) return (lexeme){DECL_TOKEN_##token, detail, YYCURSOR}

static lexeme lex_token(const unsigned char *start)
{
    const unsigned char *YYCURSOR = start, *YYMARKER, *YYCTXMARKER;

    /*!re2c
        "@_hasStorage" | "@sil_stored"  { return attribute(YYCURSOR, IR_DECL_HAS_STORAGE); }
        "@noDerivative"                 { return attribute(YYCURSOR, IR_DECL_NO_DERIVATIVE); }
        "@_moveOnly"                    { return attribute(YYCURSOR, IR_DECL_MOVE_ONLY); }
        "@_nonescapable"                { return attribute(YYCURSOR, IR_DECL_NONESCAPABLE); }
        "@_rawLayout"                   { return attribute(YYCURSOR, IR_DECL_HIDES_STORAGE); }
        "@objc" | "@class_protocol"     { return attribute(YYCURSOR, IR_DECL_OBJC); }
        "@NSManaged"                    { return attribute(YYCURSOR, IR_DECL_COMPUTED); }
        "@" word                        { return attribute(skip_rest_of_type(YYCURSOR), 0); }

        modifier                        { TOKEN(MODIFIER, 0); }
        "static"                        { TOKEN(MODIFIER, IR_DECL_STATIC); }
        "class" / space+ (member_of_class | access) [ (<]
                                        { TOKEN(MODIFIER, IR_DECL_STATIC); }
        "indirect"                      { TOKEN(MODIFIER, IR_DECL_INDIRECT); }
        "lazy"                          { TOKEN(MODIFIER, IR_DECL_LAZY); }
        "weak"                          { TOKEN(MODIFIER, IR_DECL_WEAK); }
        "unowned" "(safe)"?             { TOKEN(MODIFIER, IR_DECL_UNOWNED); }
        "unowned(unsafe)"               { TOKEN(MODIFIER, IR_DECL_UNMANAGED); }

        "struct"                        { TOKEN(NOMINAL, IR_DECL_STRUCT); }
        "enum"                          { TOKEN(NOMINAL, IR_DECL_ENUM); }
        "class" | "actor"               { TOKEN(NOMINAL, IR_DECL_CLASS); }
        "func"                          { TOKEN(FUNC, 0); }
        "deinit"                        { TOKEN(DEINIT, 0); }
        "protocol"                      { TOKEN(NOMINAL, IR_DECL_PROTOCOL); }
        "extension"                     { TOKEN(EXTENSION, 0); }
        "typealias"                     { TOKEN(TYPEALIAS, 0); }
        "associatedtype"                { TOKEN(ASSOCIATEDTYPE, 0); }
        "var" | "let"                   { TOKEN(VAR, 0); }
        "case"                          { TOKEN(CASE, 0); }
        "import"                        { TOKEN(IMPORT, 0); }
        "where"                         { TOKEN(WHERE, 0); }
        other | "#" word                { TOKEN(OTHER, 0); }

        name                            { TOKEN(NAME, 0); }
        [(){}<,:;=]                     { return (lexeme){*start, 0, YYCURSOR}; }
        *                               { return (lexeme){DECL_TOKEN_IR_DECL_YYUNDEF, 0, start}; }
    */
}

/* Any word may be a name. A pattern in parentheses counts as one. */
static lexeme lex_name(const unsigned char *start)
{
    const unsigned char *YYCURSOR = start, *YYMARKER;

    /*!re2c
        name | "(" [^)\n\x00]* ")"+     { TOKEN(NAME, 0); }
        *                               { return lex_token(start); }
    */
}

int ir_decl_yylex(IR_DECL_YYSTYPE *value, ir_decl_parser *p)
{
    const char *start = ir_swift_skip_blanks(p->cursor.at);
    lexeme next = (p->expects_name ? lex_name : lex_token)((const unsigned char *)start);

    p->expects_name = false;
    p->prefix_start = p->follows_modifier ? p->prefix_start : start;
    p->follows_modifier = next.token == DECL_TOKEN_MODIFIER;
    p->cursor.previous_end = p->cursor.at;
    p->cursor.token = start;
    p->cursor.at = (const char *)next.end;
    if (next.token == DECL_TOKEN_NAME)
        value->DECL_TOKEN_NAME = ir_decl_name(p->cursor.types, start, (size_t)(p->cursor.at - start));
    else if (next.token == DECL_TOKEN_NOMINAL)
        value->DECL_TOKEN_NOMINAL = (ir_decl_kind)next.detail;
    else
        value->DECL_TOKEN_MODIFIER = next.detail;
    return next.token;
}

bool ir_starts_declaration(const char *text)
{
    int token = lex_token((const unsigned char *)text).token;

    return token >= DECL_TOKEN_MODIFIER && token <= DECL_TOKEN_OTHER && *text != '#';
}
