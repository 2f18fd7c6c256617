EXTRA_DIST += tests/run tests/cases tests/programs tests/unit/test.h

# A small tool, through which tests/cases/tool checks what all tools share.
check_PROGRAMS += tests/probe

check-local: $(check_PROGRAMS) $(bin_PROGRAMS)
	@$(srcdir)/tests/run $(filter $(UNIT_TESTS),$(check_PROGRAMS)) $(srcdir)/tests/cases \
	    $(srcdir)/tests/programs
	@$(srcdir)/tests/run $(filter $(UNIT_TESTS),$(check_PROGRAMS)) $(srcdir)/tests/cases

# libFuzzer targets. They need a library that is instrumented, as scripts/fuzz configures it.
EXTRA_DIST += tests/fuzz
CLEANFILES += fuzz-*
fuzz-%: tests/fuzz/%.c tests/fuzz/fuzz.h libcore.la
	$(AM_V_CCLD)$(LIBTOOL) --silent --tag=CC --mode=link $(COMPILE) -fsanitize=fuzzer -o $@ $< libcore.la $(LIBS)
