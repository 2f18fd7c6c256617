# The demangler uses nothing else in libir, so that a program can link it alone.
libcore_la_SOURCES += \
    mangle/classify.c \
    mangle/classify.h \
    mangle/demangle.c \
    mangle/demangler.c \
    mangle/demangler.h \
    mangle/derivative.c \
    mangle/derivative.h \
    mangle/grammar.c \
    mangle/grammar.def \
    mangle/grammar.h \
    mangle/kinds.def \
    mangle/names.c \
    mangle/names.h \
    mangle/node.c \
    mangle/node.h \
    mangle/old_spellings.def \
    mangle/parts.c \
    mangle/print.c \
    mangle/print.h \
    mangle/print_declarations.c \
    mangle/print_functions.c \
    mangle/print_generics.c \
    mangle/print_specializations.c \
    mangle/print_thunks.c \
    mangle/print_types.c \
    mangle/punycode.c \
    mangle/punycode.h \
    mangle/read.c \
    mangle/read.h \
    mangle/read_declarations.c \
    mangle/read_functions.c \
    mangle/read_generics.c \
    mangle/read_names.c \
    mangle/read_old.c \
    mangle/read_old.h \
    mangle/read_old_generics.c \
    mangle/read_old_names.c \
    mangle/read_old_specializations.c \
    mangle/read_old_types.c \
    mangle/read_specializations.c \
    mangle/read_thunks.c \
    mangle/read_types.c \
    mangle/requirements.h \
    mangle/rewrite.c \
    mangle/rewrite.h \
    mangle/spelled_type.c \
    mangle/vocabulary.c \
    mangle/vocabulary.h \
    mangle/write.c \
    mangle/write.h \
    mangle/write_declarations.c \
    mangle/write_generics.c \
    mangle/write_names.c \
    mangle/write_old.c \
    mangle/write_old.h \
    mangle/write_old_declarations.c \
    mangle/write_old_types.c \
    mangle/write_thunks.c \
    mangle/write_types.c
pkginclude_HEADERS += src/include/libir/demangle.h

bin_PROGRAMS += irdemangle irmangle
irdemangle_SOURCES = \
    src/tools/irdemangle.c \
    src/tools/symbol_filter.c \
    src/tools/symbol_filter.h \
    src/tools/symbol_json.c \
    src/tools/symbol_json.h
irmangle_SOURCES = src/tools/irmangle.c

UNIT_TESTS += tests/unit/demangle tests/unit/symbol_names
tests_unit_demangle_LDFLAGS = -Wl,--wrap=malloc,--wrap=realloc
