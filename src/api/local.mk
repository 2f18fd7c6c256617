libcore_la_SOURCES += src/api/diagnostic.c src/api/sil.c src/api/sil.h
pkginclude_HEADERS += src/include/libir/ir.h

pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = src/api/libir.pc

UNIT_TESTS += tests/unit/api
