libcore_la_SOURCES += \
    src/text/complete.c \
    src/text/complete.h \
    src/text/extract.c \
    src/text/extract.h \
    src/text/identity.c \
    src/text/identity.h \
    src/text/input.c \
    src/text/input.h \
    src/text/locations.c \
    src/text/locations.h \
    src/text/log.c \
    src/text/log.h \
    src/text/log_line.c \
    src/text/log_line.h \
    src/text/log_mend.c \
    src/text/match.c \
    src/text/members.c \
    src/text/members.h \
    src/text/mend.c \
    src/text/mend.h \
    src/text/mend_patterns.c \
    src/text/merge.c \
    src/text/merge.h \
    src/text/merge_names.c \
    src/text/merge_names.h \
    src/text/mismatch.c \
    src/text/print.c \
    src/text/print.h \
    src/text/print_comments.c \
    src/text/print_lines.c \
    src/text/print_module.c \
    src/text/print_names.c \
    src/text/printer.h \
    src/text/read.c \
    src/text/read.h \
    src/text/read_bodies.c \
    src/text/read_body.c \
    src/text/read_items.c \
    src/text/read_unknown.c \
    src/text/reader.c \
    src/text/reader.h \
    src/text/snapshot.c \
    src/text/snapshot.h \
    src/text/stored.c \
    src/text/stored.h \
    src/text/structures.c \
    src/text/tokens.c \
    src/text/type_values.c

libcore_la_SOURCES += \
    src/text/decl_build.c \
    src/text/decl_build.h \
    src/text/swift_parse.h \
    src/text/swift_places.c \
    src/text/swift_places.h \
    src/text/type_build.c \
    src/text/type_syntax.c \
    src/text/type_syntax.h

# embed_text NAME, FILES: the files as one C array, with the padding that a source needs.
embed_text = \
    echo "const unsigned char $1[$$(cat $2 | wc -c) + IR_SOURCE_PADDING] = {" && \
    od -An -v -tu1 $2 | sed 's/[0-9][0-9]*/&,/g' && echo '};'

PRELUDE_DECLARATIONS = $(sort $(wildcard $(srcdir)/stdlib/generated/types/*.sil)) \
    $(srcdir)/stdlib/unmodelled.sil
FORMAT_1_DECLARATIONS = $(srcdir)/stdlib/format1/declarations.sil
nodist_libcore_la_SOURCES += src/text/prelude_declarations.c
CLEANFILES += src/text/prelude_declarations.c
src/text/prelude_declarations.c: $(PRELUDE_DECLARATIONS) $(FORMAT_1_DECLARATIONS)
	$(AM_V_GEN)$(MKDIR_P) $(@D) && { \
	    echo '#include "base/source.h"' && \
	    $(call embed_text,ir_prelude_declarations,$(PRELUDE_DECLARATIONS)) && \
	    $(call embed_text,ir_format_1_declarations,$(FORMAT_1_DECLARATIONS)); } >$@
UNIT_TESTS += tests/unit/text
