GENERATED += grammar/lexer.lex.c grammar/module.tab.c grammar/module.tab.h
libcore_la_SOURCES += grammar/lexer.h

GENERATED += \
    grammar/declaration.lex.c \
    grammar/declaration.tab.c \
    grammar/declaration.tab.h \
    grammar/swift_skip.lex.c \
    grammar/type.lex.c \
    grammar/type.tab.c \
    grammar/type.tab.h
