# Each folder lists its own files in its local.mk, by adding to the variables set here.
# docs/contributing.md shows how.

ACLOCAL_AMFLAGS = -I m4
AM_MAKEFLAGS = --no-print-directory
.DELETE_ON_ERROR:

AM_CPPFLAGS = -D_DEFAULT_SOURCE -D_XOPEN_SOURCE=700 -I$(builddir)/src -I$(srcdir) -I$(srcdir)/src \
    -I$(srcdir)/src/include $(JANSSON_CFLAGS) $(CMOCKA_CFLAGS)
AM_CFLAGS = -std=c11 -Wall -Wextra -Wconversion -Wstrict-prototypes $(WERROR_CFLAGS) \
    -fvisibility=hidden $(SANITIZER_CFLAGS)

# libcore is the whole library. Tools and tests link it statically, and so reach its internals;
# the installed libir is the same code, exporting only what is marked IR_API.
noinst_LTLIBRARIES = libcore.la
libcore_la_SOURCES = $(GENERATED)
nodist_libcore_la_SOURCES =
lib_LTLIBRARIES = libir.la
libir_la_SOURCES =
libir_la_LIBADD = libcore.la
libir_la_LDFLAGS = -version-info 1:0:1 -no-undefined
pkginclude_HEADERS = src/include/libir/export.h

bin_PROGRAMS =
check_PROGRAMS =
LDADD = libcli.la libcore.la $(JANSSON_LIBS)

# cmocka programs: tests/unit/NAME is built from tests/unit/NAME.c.
UNIT_TESTS =
if UNIT_TESTS
check_PROGRAMS += $(UNIT_TESTS)
endif
$(UNIT_TESTS): private LIBS += $(CMOCKA_LIBS)

# What re2c and bison write: NAME.lex.c from NAME.re; NAME.tab.c and NAME.tab.h from NAME.y.
# These are distributed but never committed.
GENERATED =
BUILT_SOURCES = $(GENERATED)
MAINTAINERCLEANFILES = $(GENERATED)
CLEANFILES =
EXTRA_DIST = $(patsubst %.lex.c,%.re,$(filter %.lex.c,$(GENERATED))) \
    $(patsubst %.tab.c,%.y,$(filter %.tab.c,$(GENERATED)))

%.lex.c: %.re
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(RE2C) -W --no-generation-date -I $(srcdir) -o $@ $<

%.tab.c %.tab.h: %.y
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(BISON) -Wall --defines=$*.tab.h -o $*.tab.c $<

# BUILT_SOURCES alone would serve `make all` but not `make irfmt`.
$(libcore_la_OBJECTS): | $(BUILT_SOURCES)

# Plain `bench` would name the target below, and run it.
EXTRA_DIST += LICENSE Package.swift README.md bench/. docs examples plugins scripts

.PHONY: generated
generated: config.h $(BUILT_SOURCES) src/prelude/parts.inc

.PHONY: bench
bench: all
	@BUILD_DIR=$(abs_builddir) $(srcdir)/scripts/bench

dist-hook:
	rm -rf $(distdir)/examples/package/.build
	touch $(distdir)/.tarball

include src/base/local.mk
include mangle/local.mk
include grammar/local.mk
include src/ir/local.mk
include src/text/local.mk
include src/analysis/local.mk
include verifier/local.mk
include src/prelude/local.mk
include src/link/local.mk
include src/opt/local.mk
include src/interp/local.mk
include src/compare/local.mk
include src/reduce/local.mk
include src/cgen/local.mk
include src/autodiff/local.mk
include src/api/local.mk
include src/tools/local.mk
include tests/local.mk
