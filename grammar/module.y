/* The structure of a SIL file: its items, their entries, and the blocks and results of a body.
 *
 * What follows an opcode or a keyword is matched against that row's format (ir/format.h) by the
 * rule's action. Such a rule must therefore be reduced without a token of lookahead, which holds as
 * long as nothing can follow the keyword within it.
 *
 * The same parser reads a file, stepping over the bodies of functions, and then each body. */
%require "3.6"
%define api.prefix {ir_sil_}
%define api.token.prefix {SIL_}
%define api.pure full
%define api.value.type union
%define parse.error custom
%expect 0
%param {ir_reader *reader}

%code requires {
#include "text/reader.h"
}

%code provides {
int ir_sil_lex(IR_SIL_STYPE *value, ir_reader *reader);
}

%code {
static void ir_sil_error(ir_reader *reader, const char *message);
}

%token END 0
%token READ_FILE READ_BODY
%token DECLARATION "a Swift declaration"
%token FUNCTION "'sil'" GLOBAL "'sil_global'"
%token <ir_form> STATEMENT "another SIL keyword" TABLE "a table"
%token <ir_form> ENTRY "an entry of this table"
%token <ir_slice> VALUE "a value" LABEL "a block's label" OPCODE "an instruction"
%token <ir_slice> ATTRIBUTE "an attribute"
%token <const ir_type *> TYPE "a type that begins with '$'"
%token EFFECTS "effects"
%token STRAY "something else"

%%

input:
    READ_FILE items
  | READ_BODY lines
  ;

items:
    %empty
  | items item
  | items error { ir_reader_skip_item(reader); yyclearin; yyerrok; }
  ;

item:
    DECLARATION { ir_reader_declaration(reader); }
  | STATEMENT   { ir_reader_head(reader, $1); }
  | function
  | function body
  | global
  | global '=' body
  | table
  | table open entries close
  ;

function: FUNCTION { ir_reader_head(reader, IR_FORM_FUNCTION); } ;
global:   GLOBAL   { ir_reader_head(reader, IR_FORM_GLOBAL); } ;
table:    TABLE    { ir_reader_head(reader, $1); } ;

body:  '{' { ir_reader_step_over_body(reader); } ;
open:  '{' { ir_reader_open_table(reader); } ;
close: '}' { ir_reader_close_table(reader); } ;

entries:
    %empty
  | entries ENTRY { ir_reader_entry(reader, $2); }
  | entries error { ir_reader_skip_line(reader); yyclearin; yyerrok; }
  ;

lines:
    %empty
  | lines line
  | lines error { ir_reader_skip_line(reader); yyclearin; yyerrok; }
  ;

line:
    EFFECTS                     { ir_reader_entry(reader, IR_FORM_EFFECTS); }
  | label ':'                   { ir_reader_end_label(reader); }
  | label '(' ')' ':'           { ir_reader_end_label(reader); }
  | label '(' arguments ')' ':' { ir_reader_end_label(reader); }
  | OPCODE                      { ir_reader_instruction(reader, $1.start); }
  | VALUE '=' OPCODE            { IR_VEC_PUSH(&reader->results, $1);
                                  ir_reader_instruction(reader, $3.start); }
  | '(' results ')' '=' OPCODE  { ir_reader_instruction(reader, $5.start); }
  ;

label: LABEL { ir_reader_label(reader, $1); } ;

arguments: argument | arguments ',' argument ;
argument: VALUE ':' attributes TYPE { ir_reader_argument(reader, $1, $4); } ;

attributes:
    %empty
  | attributes ATTRIBUTE { ir_reader_argument_attribute(reader, $2); }
  ;

results: %empty | result_list ;
result_list: result | result_list ',' result ;
result: VALUE { IR_VEC_PUSH(&reader->results, $1); } ;

%%

static int yyreport_syntax_error(const yypcontext_t *context, ir_reader *reader)
{
    enum { MOST = 8 };
    yysymbol_kind_t symbols[MOST];
    const char *names[MOST];
    int found = yypcontext_expected_tokens(context, symbols, MOST);
    size_t count = 0;

    for (int i = 0; i < found; i++)
        if (symbols[i] != YYSYMBOL_YYEOF && symbols[i] != YYSYMBOL_EFFECTS)
            names[count++] = yysymbol_name(symbols[i]);
    ir_reader_unexpected_token(reader, names, count);
    return 0;
}

/* Bison calls this only when its stack is full, and these rules, all left-recursive, fill none. */
static void ir_sil_error(ir_reader *reader, const char *message)
{
    ir_reader_unexpected_token(reader, &message, 1);
}
