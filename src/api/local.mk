libcore_la_SOURCES += src/api/diagnostic.c src/api/sil.c src/api/sil.h
libcore_la_SOURCES += src/api/view/block.c src/api/view/body.c src/api/view/inst.c \
    src/api/view/module.c src/api/view/parts.c src/api/view/position.c src/api/view/type.c \
    src/api/view/view.h
pkginclude_HEADERS += src/include/libir/ir.h src/include/libir/module.h

pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = src/api/libir.pc

UNIT_TESTS += tests/unit/api tests/unit/api_module
