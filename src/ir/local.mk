libcore_la_SOURCES += \
    src/ir/builtins.c \
    src/ir/builtins.def \
    src/ir/builtins.h \
    src/ir/evaluate.c \
    src/ir/string_literal.c \
    src/ir/string_literal.h

libcore_la_SOURCES += \
    src/ir/flags.def \
    src/ir/format.c \
    src/ir/format.h \
    src/ir/forms.def \
    src/ir/function.c \
    src/ir/function.h \
    src/ir/item.c \
    src/ir/item.h \
    src/ir/key_path.c \
    src/ir/key_path.h \
    src/ir/member.c \
    src/ir/module.c \
    src/ir/module.h \
    src/ir/ops.c \
    src/ir/ops.def \
    src/ir/ops.h \
    src/ir/phrases.h \
    src/ir/shadowing.c \
    src/ir/shadowing.h \
    src/ir/walk.c

libcore_la_SOURCES += \
    src/ir/build.c \
    src/ir/build.h \
    src/ir/clone.c \
    src/ir/clone.h

libcore_la_SOURCES += \
    src/ir/infer.c \
    src/ir/infer.h \
    src/ir/infer_call.c \
    src/ir/infer_call.h \
    src/ir/types/decl.c \
    src/ir/types/decl.h \
    src/ir/types/decl_complete.c \
    src/ir/types/derivative.c \
    src/ir/types/derivative.h \
    src/ir/types/generics.c \
    src/ir/types/generics.h \
    src/ir/types/layout.c \
    src/ir/types/layout.h \
    src/ir/types/lower.c \
    src/ir/types/requirements.c \
    src/ir/types/requirements.h \
    src/ir/types/rewrite.c \
    src/ir/types/rewrite.h \
    src/ir/types/rewrite_constraint.c \
    src/ir/types/rewrite_function.c \
    src/ir/types/rewrite_kinds.h \
    src/ir/types/signature.c \
    src/ir/types/type.c \
    src/ir/types/type.h \
    src/ir/types/type_facts.c \
    src/ir/types/type_match.c \
    src/ir/types/type_name.c \
    src/ir/types/type_print.c \
    src/ir/types/type_query.c \
    src/ir/types/type_store.h

UNIT_TESTS += tests/unit/type_meaning tests/unit/type_syntax
libcore_la_SOURCES += src/ir/scopes.c src/ir/scopes.h
