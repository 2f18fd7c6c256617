libcore_la_SOURCES += \
    src/ir/builtins.c \
    src/ir/builtins.def \
    src/ir/builtins.h \
    src/ir/evaluate.c
