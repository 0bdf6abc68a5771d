# `make test` runs every target in TEST_STEPS; the fragments below add theirs.
TEST_STEPS :=
PACKAGES_FOR_TESTS := gcc g++ binutils python3 libcmocka-dev \
	$(shell sed -n 's/^PACKAGES := //p' port/*/board.mk)

$(BUILD)/obj/tests/%.o: LOCAL_FLAGS := -Iport -Itests/support -Isrc

include $(wildcard tests/*/build.mk)
include tests/lint.mk

.PHONY: deps test test-packages $(TEST_STEPS)
deps:
	@tests/packages install $(PACKAGES_FOR_TESTS)

test-packages: $(filter deps,$(MAKECMDGOALS))
	@tests/packages check $(PACKAGES_FOR_TESTS)

$(TEST_STEPS): | test-packages

test: $(TEST_STEPS)
	@echo "All tests passed."
