libcore_la_SOURCES += \
    src/opt/alias.c \
    src/opt/alias.h \
    src/opt/clobber.c \
    src/opt/clobber.h \
    src/opt/context.c \
    src/opt/context.h \
    src/opt/copy_on_write.c \
    src/opt/copy_on_write.h \
    src/opt/edit.c \
    src/opt/edit.h \
    src/opt/inequalities.c \
    src/opt/inequalities.h \
    src/opt/invariants.c \
    src/opt/invariants.h \
    src/opt/library.c \
    src/opt/library.h \
    src/opt/loop_entry.c \
    src/opt/loop_entry.h \
    src/opt/no_derivative.c \
    src/opt/no_derivative.h \
    src/opt/optimise.c \
    src/opt/ownership/ownership.h \
    src/opt/ownership/plan.c \
    src/opt/ownership/plan.h \
    src/opt/ownership/restore.c \
    src/opt/ownership/strip.c \
    src/opt/ownership/strippable.c \
    src/opt/pass_manager.c \
    src/opt/pass_manager.h \
    src/opt/passes/box_to_stack.c \
    src/opt/passes/checks.c \
    src/opt/passes/cse.c \
    src/opt/passes/dce.c \
    src/opt/passes/definite_init.c \
    src/opt/passes/fold.c \
    src/opt/passes/fold.h \
    src/opt/passes/fold_arithmetic.c \
    src/opt/passes/fold_closures.c \
    src/opt/passes/globals.c \
    src/opt/passes/induction_variables.c \
    src/opt/passes/inline.c \
    src/opt/passes/inline.h \
    src/opt/passes/key_path_plan.c \
    src/opt/passes/key_path_plan.h \
    src/opt/passes/key_paths.c \
    src/opt/passes/licm.c \
    src/opt/passes/lower_raw.c \
    src/opt/passes/mem2reg.c \
    src/opt/passes/narrow_loads.c \
    src/opt/passes/passes.h \
    src/opt/passes/predicate.c \
    src/opt/passes/scalar_promotion.c \
    src/opt/passes/simplify_cfg.c \
    src/opt/passes/specialise.c \
    src/opt/passes/specialise.h \
    src/opt/passes/split_arguments.c \
    src/opt/passes/stub_unused.c \
    src/opt/passes/uniqueness.c \
    src/opt/pipeline.c \
    src/opt/pipeline.h \
    src/opt/ranges.c \
    src/opt/ranges.h \
    src/opt/reach.c \
    src/opt/reach.h \
    src/opt/ssa_updater.c \
    src/opt/ssa_updater.h

bin_PROGRAMS += iropt
iropt_SOURCES = src/tools/iropt.c

UNIT_TESTS += tests/unit/invariants
