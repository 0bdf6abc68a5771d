# `make test` runs every target in TEST_STEPS, and `board-tests` for each board. The fragments
# below add to the first, and give prerequisites to the second. Two makes must never work in one
# build folder, so a step that needs a board's release build belongs in `board-tests`.
TEST_STEPS := $(BOARDS:%=test-on-%)
PACKAGES_FOR_TESTS := gcc g++ binutils python3 libcmocka-dev \
	$(shell sed -n 's/^PACKAGES := //p' port/*/board.mk)

$(BUILD)/obj/tests/%.o: LOCAL_FLAGS := -Iport -Itests/support -Isrc

include $(wildcard tests/*/build.mk)
include tests/lint.mk

.PHONY: deps test test-steps board-tests
deps:
	@tests/packages install $(PACKAGES_FOR_TESTS)

# A new make runs the steps, so that none starts before the packages are there, or beside the
# other goals of the command line.
test: $(filter-out test lint clean,$(MAKECMDGOALS))
	@tests/packages check $(PACKAGES_FOR_TESTS)
	@$(MAKE) test-steps
	@echo "All tests passed."

$(BOARDS:%=test-on-%): test-on-%:
	@$(MAKE) TARGET=$* board-tests

# Benchmarks add steps too, after this file is read.
.SECONDEXPANSION:
.PHONY: $(TEST_STEPS)
test-steps: $$(TEST_STEPS)
