GENERATED += grammar/lexer.lex.c grammar/module.tab.c grammar/module.tab.h
libcore_la_SOURCES += grammar/lexer.h
