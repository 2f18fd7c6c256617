libcore_la_SOURCES += \
    src/emit/body.c \
    src/emit/body.h \
    src/emit/boundary.h \
    src/emit/branches.c \
    src/emit/calls.c \
    src/emit/convert.c \
    src/emit/emit.c \
    src/emit/emit.h \
    src/emit/emitter.h \
    src/emit/exports.c \
    src/emit/instructions.c \
    src/emit/objects.c \
    src/emit/order.c \
    src/emit/plain.c \
    src/emit/primitives.c \
    src/emit/signatures.c \
    src/emit/tangents.c \
    src/emit/text.c \
    src/emit/types.c \
    src/emit/values.c

# The runtime is C that ir2c copies into its output, so it is built in as text.
EMIT_RUNTIME = src/emit/runtime/core.inc src/emit/runtime/heap.inc
BUILT_SOURCES += $(EMIT_RUNTIME)
CLEANFILES += $(EMIT_RUNTIME)
EXTRA_DIST += src/emit/runtime/core.h src/emit/runtime/heap.h

src/emit/runtime/%.inc: src/emit/runtime/%.h
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(SED) 's/[\\"]/\\&/g; s/.*/"&\\n"/' $< >$@

bin_PROGRAMS += ir2c
ir2c_SOURCES = src/tools/ir2c.c
