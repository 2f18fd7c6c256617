libcore_la_SOURCES += \
    src/ir/builtins.c \
    src/ir/builtins.def \
    src/ir/builtins.h \
    src/ir/evaluate.c

libcore_la_SOURCES += \
    src/ir/format.c \
    src/ir/format.h \
    src/ir/forms.def \
    src/ir/function.c \
    src/ir/function.h \
    src/ir/item.c \
    src/ir/item.h \
    src/ir/member.c \
    src/ir/module.c \
    src/ir/module.h \
    src/ir/ops.c \
    src/ir/ops.def \
    src/ir/ops.h \
    src/ir/phrases.h \
    src/ir/walk.c

libcore_la_SOURCES += \
    src/ir/build.c \
    src/ir/build.h \
    src/ir/clone.c \
    src/ir/clone.h
