libcore_la_SOURCES += \
    src/prelude/link.c \
    src/prelude/link.h \
    src/prelude/link_body.c \
    src/prelude/link_class.c \
    src/prelude/link_dispatch.c \
    src/prelude/link_witness.c \
    src/prelude/linker.h
