libcore_la_SOURCES += \
    src/text/match.c \
    src/text/print.c \
    src/text/print.h \
    src/text/print_comments.c \
    src/text/print_lines.c \
    src/text/print_names.c \
    src/text/printer.h \
    src/text/read.c \
    src/text/read.h \
    src/text/read_body.c \
    src/text/read_items.c \
    src/text/read_unknown.c \
    src/text/reader.c \
    src/text/reader.h \
    src/text/structures.c \
    src/text/tokens.c \
    src/text/type_values.c
