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

libcore_la_SOURCES += \
    src/ir/decl.c \
    src/ir/decl.h \
    src/ir/decl_complete.c \
    src/ir/derivative.c \
    src/ir/derivative.h \
    src/ir/generics.c \
    src/ir/generics.h \
    src/ir/infer.c \
    src/ir/infer.h \
    src/ir/infer_call.c \
    src/ir/infer_call.h \
    src/ir/layout.c \
    src/ir/layout.h \
    src/ir/lower.c \
    src/ir/requirements.c \
    src/ir/requirements.h \
    src/ir/rewrite.c \
    src/ir/rewrite.h \
    src/ir/rewrite_constraint.c \
    src/ir/rewrite_function.c \
    src/ir/rewrite_kinds.h \
    src/ir/signature.c \
    src/ir/type.c \
    src/ir/type.h \
    src/ir/type_facts.c \
    src/ir/type_match.c \
    src/ir/type_name.c \
    src/ir/type_print.c \
    src/ir/type_store.h

UNIT_TESTS += tests/unit/type_meaning tests/unit/type_syntax
libcore_la_SOURCES += src/ir/scopes.c src/ir/scopes.h
