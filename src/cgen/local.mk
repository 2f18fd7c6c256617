libcore_la_SOURCES += \
    src/cgen/abi/abi.h \
    src/cgen/abi/c_types.c \
    src/cgen/abi/exports.c \
    src/cgen/abi/exports.h \
    src/cgen/abi/external.c \
    src/cgen/abi/gradient.c \
    src/cgen/abi/guarded.c \
    src/cgen/abi/jacobian.c \
    src/cgen/abi/marshal.c \
    src/cgen/abi/swift.h \
    src/cgen/abi/swift_access.c \
    src/cgen/abi/swift_convert.c \
    src/cgen/abi/swift_formal.c \
    src/cgen/abi/swift_globals.c \
    src/cgen/abi/swift_register.c \
    src/cgen/abi/tangents.c \
    src/cgen/abi/wrapper.c \
    src/cgen/body.c \
    src/cgen/body.h \
    src/cgen/branches.c \
    src/cgen/calls.c \
    src/cgen/cgen.c \
    src/cgen/cgen.h \
    src/cgen/context.h \
    src/cgen/instructions.c \
    src/cgen/objects.c \
    src/cgen/order.c \
    src/cgen/primitives.c \
    src/cgen/references.c \
    src/cgen/signatures.c \
    src/cgen/text.c \
    src/cgen/types.c \
    src/cgen/values.c \
    src/cgen/vector_plan.c \
    src/cgen/vector_plan.h \
    src/cgen/vectors.c

# The runtime is C that ir2c copies into its output, so it is built in as text.
EMIT_RUNTIME = src/cgen/runtime/core.inc src/cgen/runtime/heap.inc src/cgen/runtime/vectors.inc
EMIT_RUNTIME += src/cgen/runtime/host.inc
EMIT_RUNTIME += src/cgen/runtime/loans.inc
EMIT_RUNTIME += src/cgen/runtime/calls.inc src/cgen/runtime/status.inc
EMIT_RUNTIME += src/cgen/runtime/swift_probe.inc src/cgen/runtime/swift_support.inc
EMIT_RUNTIME += src/cgen/runtime/tracking.inc
BUILT_SOURCES += $(EMIT_RUNTIME)
CLEANFILES += $(EMIT_RUNTIME)
EXTRA_DIST += src/cgen/runtime/core.h src/cgen/runtime/heap.h src/cgen/runtime/vectors.h
EXTRA_DIST += src/cgen/runtime/loans.h src/cgen/runtime/host.h
EXTRA_DIST += src/cgen/runtime/calls.h src/cgen/runtime/status.h
EXTRA_DIST += src/cgen/runtime/tracking.h
EXTRA_DIST += src/cgen/runtime/swift_probe.txt src/cgen/runtime/swift_support.txt

QUOTE_LINES = $(AM_V_GEN)$(MKDIR_P) $(@D) && $(SED) 's/[\\"]/\\&/g; s/.*/"&\\n"/' $< >$@

src/cgen/runtime/%.inc: src/cgen/runtime/%.h
	$(QUOTE_LINES)

src/cgen/runtime/%.inc: src/cgen/runtime/%.txt
	$(QUOTE_LINES)

bin_PROGRAMS += ir2c
ir2c_SOURCES = src/tools/ir2c.c

UNIT_TESTS += tests/unit/back_ends
