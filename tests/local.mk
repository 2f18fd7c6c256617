EXTRA_DIST += tests/run tests/cases tests/programs tests/unit/test.h

# A small tool, through which tests/cases/tool checks what all tools share.
check_PROGRAMS += tests/probe

check-local: $(check_PROGRAMS) $(bin_PROGRAMS)
	@$(srcdir)/tests/run $(filter $(UNIT_TESTS),$(check_PROGRAMS)) $(srcdir)/tests/cases \
	    $(srcdir)/tests/programs
