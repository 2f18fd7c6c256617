/* The grammar of Swift and SIL types and of generic signatures.
 *
 * A type stands inside other text, so the parser takes the longest one that it can: a token that
 * cannot continue the type leads by default reductions to `goal`, which accepts. */
%require "3.6"
%define api.pure full
%define api.prefix {ir_type_yy}
%define api.token.prefix {TYPE_TOKEN_}
%define api.value.type union
%define parse.error custom
%param {ir_type_parser *p}
%expect 0

%code requires {
#include "text/swift_parse.h"
}

%code provides {
int ir_type_yylex(IR_TYPE_YYSTYPE *value, ir_type_parser *p);
}

%code {
#define YYMAXDEPTH (IR_TYPE_MAX_DEPTH * 8)
#define MAKE(...) ir_syntax_make(p, (ir_type){__VA_ARGS__})
#define LIST(list, ...) ir_syntax_list(p, (ir_type){__VA_ARGS__}, list)
#define PREFIX(...) (IR_VEC_PUSH(&p->prefixes, (ir_type_prefix){__VA_ARGS__}), p->prefixes.count - 1)
#define EMPTY_LIST (p->elements.count)
#define WORD(field) (p->cursor.types->words.field)
#define FINISH() \
    do { \
        if (yychar != TYPE_TOKEN_IR_TYPE_YYEMPTY) \
            p->cursor.at = p->cursor.previous_end; \
        YYACCEPT; \
    } while (0)
#define REQUIRE(condition, what) \
    do { \
        if (!(condition)) { \
            ir_swift_report(&p->cursor, (const char *[]){what}, 1); \
            YYABORT; \
        } \
    } while (0)

/* Syntax errors are reported below, so this is called only when the stack is full. */
static void ir_type_yyerror(ir_type_parser *p, const char *message)
{
    (void)message;
    p->is_too_deep = true;
}
}

%token GOAL_TYPE GOAL_GENERICS GOAL_REQUIREMENTS
%token <ir_name> NAME "a name" NUMBER "a number" STRING "a string" MODIFIER "an attribute"
%token <ir_name> EACH "'each'" BINDING "'var' or 'let'" EFFECT "an effect" THROWS "'throws('"
%token OPENED "'@opened'" SUBSTITUTED "'@substituted'" PACK "'Pack{'" FOR "'for'" OF "'of'"
%token WHERE "'where'" ARROW "'->'" EQUALS "'=='" ELLIPSIS "'...'" DEFAULT "a default value"

%type <const ir_type *> type bare operand primary tuple box substitutions element_type
%type <const ir_type *> member bound parameter_name
%type <const ir_generics *> generics
%type <ir_type_effects> effects effect
%type <uint32_t> prefixes prefix arguments types elements element composition fields field
%type <uint32_t> groups group parameters parameter requirements requirement

/* `for` belongs to the nearest function, and `<` continues the signature before it. */
%precedence SHORTER
%precedence FOR '<'

%%

goal
    : GOAL_TYPE type                    { p->type = $2; FINISH(); }
    | GOAL_GENERICS generics            { p->generics = $2; FINISH(); }
    | GOAL_REQUIREMENTS requirements    { p->generics = ir_syntax_generics(p, $2); FINISH(); }
    ;

type
    : bare
    | function                          { $$ = ir_syntax_function(p, p->prefixes.count); }
    | prefixes bare                     { $$ = ir_syntax_prefixed(p, $1, $2);
                                          REQUIRE($$ != NULL, "'->'"); }
    | prefixes function                 { $$ = ir_syntax_function(p, $1);
                                          REQUIRE($$ != NULL, "one generic signature"); }
    ;

bare
    : member
    | composition                       { $$ = LIST($1, .kind = IR_TYPE_EXISTENTIAL); }
    | box
    ;

prefixes
    : prefix
    | prefixes prefix                   { $$ = $1; (void)$2; }
    ;

prefix
    : '*'                               { $$ = PREFIX(.modifier = NULL); }
    | MODIFIER                          { $$ = PREFIX(.modifier = $1); }
    | EACH                              { $$ = PREFIX(.modifier = $1); }
    | generics                          { $$ = PREFIX(.generics = $1); }
    | SUBSTITUTED generics              { $$ = PREFIX(.generics = $2, .is_pattern = true); }
    ;

composition
    : member '&' member                 { $$ = ir_syntax_push(p, NULL, $1);
                                          ir_syntax_push(p, NULL, $3); }
    | composition '&' member            { $$ = $1; ir_syntax_push(p, NULL, $3); }
    ;

member
    : operand
    | '~' operand                       { $$ = ir_syntax_modify(p, WORD(inverse), $2); }
    ;

operand
    : primary
    | operand '.' NAME arguments        { $$ = ir_syntax_member(p, $1, $3, $4); }
    | operand '?'                       { $$ = ir_syntax_sugar(p, IR_FORM_OPTIONAL, $1, NULL); }
    | operand '!'                       { $$ = ir_syntax_sugar(p, IR_FORM_UNWRAPPED, $1, NULL); }
    ;

primary
    : NAME arguments                    { $$ = LIST($2, .kind = IR_TYPE_NAMED, .name = $1); }
    | NUMBER                            { $$ = MAKE(.kind = IR_TYPE_INTEGER, .name = $1); }
    | tuple
    | '[' type ']'                      { $$ = ir_syntax_sugar(p, IR_FORM_ARRAY, $2, NULL); }
    | '[' type ':' type ']'             { $$ = ir_syntax_sugar(p, IR_FORM_DICTIONARY, $2, $4); }
    | '[' type OF type ']'              { $$ = ir_syntax_sugar(p, IR_FORM_INLINE_ARRAY, $2, $4); }
    | PACK '}'                          { $$ = MAKE(.kind = IR_TYPE_PACK); }
    | PACK types '}'                    { $$ = LIST($2, .kind = IR_TYPE_PACK); }
    | OPENED '(' STRING ',' type ')' parameter_name
                                        { $$ = LIST(ir_syntax_push(p, NULL, $7),
                                                    .kind = IR_TYPE_OPENED, .name = $3, .base = $5); }
    ;

arguments
    : %empty                            { $$ = EMPTY_LIST; }
    | '<' types '>'                     { $$ = $2; }
    | '<' '>'                           { $$ = ir_syntax_push(p, NULL, ir_type_no_argument(p->cursor.types)); }
    ;

types
    : type                              { $$ = ir_syntax_push(p, NULL, $1); }
    | types ',' type                    { $$ = $1; ir_syntax_push(p, NULL, $3); }
    ;

tuple
    : '(' ')'                           { $$ = p->cursor.types->empty_tuple; }
    | '(' elements ')'                  { $$ = LIST($2, .kind = IR_TYPE_TUPLE); }
    | '(' elements ',' ')'              { $$ = LIST($2, .kind = IR_TYPE_TUPLE); }
    ;

elements
    : element
    | elements ',' element              { $$ = $1; (void)$3; }
    ;

element
    : element_type                      { $$ = ir_syntax_push(p, NULL, $1); }
    | NAME ':' element_type             { $$ = ir_syntax_push(p, $1, $3); }
    | NAME NAME ':' element_type        { $$ = ir_syntax_push(p, ir_syntax_join(p, $1, $2), $4); }
    ;

element_type
    : type
    | type DEFAULT
    | type ELLIPSIS                     { $$ = ir_syntax_sugar(p, IR_FORM_VARIADIC, $1, NULL); }
    ;

function
    : operand ARROW type substitutions  { ir_syntax_arrow(p, $1, (ir_type_effects){0}, $3, $4); }
    | operand effects ARROW type substitutions
                                        { ir_syntax_arrow(p, $1, $2, $4, $5); }
    ;

effects
    : effect
    | EFFECT effect                     { $$ = $2; $$.words = ir_syntax_join(p, $1, $2.words); }
    ;

effect
    : EFFECT                            { $$ = (ir_type_effects){.words = $1}; }
    | THROWS type ')'                   { $$ = (ir_type_effects){.words = $1, .thrown = $2}; }
    ;

substitutions
    : %empty %prec SHORTER              { $$ = NULL; }
    | FOR '<' types '>'                 { $$ = LIST($3, .kind = IR_TYPE_PACK); }
    ;

box
    : '{' fields '}'                    { $$ = LIST($2, .kind = IR_TYPE_BOX); }
    | '{' fields '}' '<' types '>'      { const ir_type *arguments = LIST($5, .kind = IR_TYPE_PACK);
                                          $$ = LIST($2, .kind = IR_TYPE_BOX,
                                                    .substitutions = arguments); }
    ;

fields
    : %empty                            { $$ = EMPTY_LIST; }
    | field
    | fields ',' field                  { $$ = $1; (void)$3; }
    ;

field
    : BINDING type                      { $$ = ir_syntax_push(p, $1, $2); }
    ;

generics
    : groups %prec SHORTER              { $$ = ir_syntax_generics(p, $1); }
    ;

groups
    : group
    | groups group                      { $$ = $1; ir_syntax_deepen(p, $2); }
    ;

group
    : '<' parameters '>'                        { $$ = $2; }
    | '<' parameters WHERE requirements '>'     { $$ = $2; (void)$4; }
    ;

parameters
    : parameter
    | parameters ',' parameter          { $$ = $1; (void)$3; }
    ;

parameter
    : parameter_name bound              { $$ = ir_syntax_clause(p, IR_CLAUSE_PARAMETER, $1, $2); }
    | EACH parameter_name bound         { (void)$1;
                                          $$ = ir_syntax_clause(p, IR_CLAUSE_PACK_PARAMETER, $2, $3); }
    | BINDING parameter_name bound      { (void)$1;
                                          $$ = ir_syntax_clause(p, IR_CLAUSE_VALUE_PARAMETER, $2, $3); }
    | MODIFIER parameter                { (void)$1; $$ = $2; }
    ;

parameter_name
    : NAME                              { $$ = MAKE(.kind = IR_TYPE_NAMED, .name = $1); }
    ;

bound
    : %empty                            { $$ = NULL; }
    | ':' type                          { $$ = $2; }
    ;

requirements
    : requirement
    | requirements ',' requirement      { $$ = $1; (void)$3; }
    ;

requirement
    : type ':' type                     { $$ = ir_syntax_clause(p, IR_CLAUSE_CONFORMS, $1, $3); }
    | type EQUALS type                  { $$ = ir_syntax_clause(p, IR_CLAUSE_SAME, $1, $3); }
    ;

%%

static int yyreport_syntax_error(const yypcontext_t *context, ir_type_parser *p)
{
    yysymbol_kind_t tokens[YYNTOKENS];
    const char *expected[YYNTOKENS];
    int token_count = yypcontext_expected_tokens(context, tokens, YYNTOKENS);
    size_t count = 0;
    bool takes_type = false, takes_parenthesis = false;

    for (int i = 0; i < token_count; i++) {
        takes_type |= tokens[i] == YYSYMBOL_PACK;
        takes_parenthesis |= strcmp(yysymbol_name(tokens[i]), "')'") == 0;
        if (tokens[i] != YYSYMBOL_EFFECT && tokens[i] != YYSYMBOL_THROWS)
            expected[count++] = yysymbol_name(tokens[i]);
    }
    if (takes_type)
        ir_swift_report(&p->cursor, (const char *[]){"a type", "')'"}, takes_parenthesis ? 2 : 1);
    else
        ir_swift_report(&p->cursor, expected, count);
    return 0;
}

bool ir_type_parser_run(ir_type_parser *p, ir_type_goal goal)
{
    p->goal = goal;
    p->follows_dot = p->is_too_deep = false;
    p->expects_type = true;
    p->elements.count = p->labels.count = p->clauses.count = p->prefixes.count = 0;
    bool is_parsed = ir_type_yyparse(p) == 0;

    if (p->is_too_deep)
        ir_swift_report_nesting(&p->cursor);
    return is_parsed && !p->is_too_deep;
}
