# Each tests/unit/MODULE/*_test.c is a program that runs on the host and on every board.
# *_host_test.c runs on the host alone, and tests/target/*_test.c on the boards alone. The other
# C files beside a test are linked into it.
ifeq ($(TARGET),host)
UNIT_TESTS := $(wildcard tests/unit/*/*_test.c)
TEST_RUNNER :=
$(BUILD)/tests/%: LOCAL_LIBS += -lcmocka -lm
else
UNIT_TESTS := $(filter-out %_host_test.c,$(wildcard tests/unit/*/*_test.c tests/target/*_test.c))
TEST_RUNNER := tests/target/runner.c
endif

# ONLY=text keeps the tests whose path contains the text.
UNIT_TESTS := $(foreach test,$(UNIT_TESTS),$(if $(findstring $(or $(ONLY),tests),$(test)),$(test)))
beside = $(filter-out %_test.c $(TEST_RUNNER),$(wildcard $(dir $(1))*.c))
$(foreach test,$(UNIT_TESTS),$(eval $(call program,$(test:.c=),\
	$(test) $(call beside,$(test)) $(TEST_RUNNER))))

.PHONY: unit run-unit
# The unit tests of one target: make unit [TARGET=board] [ONLY=text]
unit:
	@$(MAKE) VARIANT=check run-unit

run-unit: $(UNIT_TESTS:%.c=$(BUILD)/%.run)

# A passing test shows only its closing line.
$(BUILD)/%.run: $(BUILD)/%$(EXE) FORCE
	@if $(RUN) $< </dev/null >$@ 2>&1; then echo "$(notdir $(BUILD)) $*:"; tail -n 1 $@; \
	else cat $@; echo "FAILED: $<"; exit 1; fi

QEMU_BOARDS := $(patsubst port/%/board.mk,%,$(shell grep -l '^QEMU :=' port/*/board.mk))
UNIT_STEPS := $(addprefix unit-on-,host $(QEMU_BOARDS))
TEST_STEPS += $(UNIT_STEPS) unit-with-one-hash

$(UNIT_STEPS): unit-on-%:
	@$(MAKE) TARGET=$* VARIANT=check run-unit

unit-with-one-hash:
	@$(MAKE) TARGET=host VARIANT=one-hash run-unit
