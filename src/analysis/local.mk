libcore_la_SOURCES += \
    src/analysis/cfg.c src/analysis/cfg.h \
    src/analysis/dataflow.c src/analysis/dataflow.h \
    src/analysis/dominance.c src/analysis/dominance.h \
    src/analysis/locations.c src/analysis/locations.h src/analysis/memory_use.c \
    src/analysis/induction.c src/analysis/induction.h \
    src/analysis/lookup.c src/analysis/lookup.h \
    src/analysis/loops.c src/analysis/loops.h \
    src/analysis/observable.c src/analysis/observable.h \
    src/analysis/ownership.c src/analysis/ownership.h src/analysis/use_effect.c \
    src/analysis/shared_set.c src/analysis/shared_set.h \
    src/analysis/uses.c src/analysis/uses.h

UNIT_TESTS += tests/unit/analysis
