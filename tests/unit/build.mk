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

# ONLY='text...' keeps the tests whose path contains one of the texts.
UNIT_TESTS := $(sort $(foreach text,$(or $(ONLY),tests),\
	$(foreach test,$(UNIT_TESTS),$(if $(findstring $(text),$(test)),$(test)))))
beside = $(filter-out %_test.c $(TEST_RUNNER),$(wildcard $(dir $(1))*.c))
$(foreach test,$(UNIT_TESTS),$(eval $(call program,$(test:.c=),\
	$(test) $(call beside,$(test)) $(TEST_RUNNER))))

.PHONY: unit run-unit
# The unit tests of one target: make unit [TARGET=board] [ONLY=text]
unit:
	$(MAKE) VARIANT=check run-unit

run-unit: $(UNIT_TESTS:%.c=$(BUILD)/%.run)

# A passing test shows only its closing line.
$(BUILD)/%.run: $(BUILD)/%$(EXE) FORCE
	if $(or $(RUN),timeout 120) $< </dev/null >$@ 2>&1; \
	then echo "$(notdir $(BUILD)) $*: $$(tail -n 1 $@)"; else cat $@; echo "FAILED: $<"; exit 1; fi

# Where a board can trap unaligned access only in a build made for that, the tests run in the check
# variant. Elsewhere they run on the archive that ships, and on Cortex-M3 on both.
UNIT_STEPS := unit-on-host unit-on-cortex-m3 unit-on-cortex-m7
board-tests: $(if $(QEMU),$(if $(filter cortex-m7,$(TARGET)),,run-unit))

.PHONY: check-tests
check-tests: run-unit
$(UNIT_STEPS): unit-on-%:
	$(MAKE) TARGET=$* VARIANT=check check-tests

# The variants of tests/variants.mk, and what runs in each.
PACKAGES_FOR_TESTS += clang lld
VARIANT_STEPS := unit-in-plain unit-in-least-gcc unit-in-least-clang unit-in-lto-gcc unit-in-lto-clang
TEST_STEPS += $(UNIT_STEPS)
MATRIX_STEPS += $(VARIANT_STEPS)

# Each target's other build, on the code that differs most between the two.
OTHER_BUILD_STEPS := $(addprefix fast-unit-on-,cortex-m0 cortex-m3 mips-be rv32)
MATRIX_STEPS += $(OTHER_BUILD_STEPS) small-unit-on-host
OTHER_BUILD_TESTS := reader/ manager/ pool/pool machine/machine_test

$(OTHER_BUILD_STEPS): fast-unit-on-%:
	$(MAKE) TARGET=$* VARIANT=fast ONLY='$(OTHER_BUILD_TESTS)' run-unit

small-unit-on-host:
	$(MAKE) VARIANT=small ONLY='$(OTHER_BUILD_TESTS)' run-unit

unit-in-plain:
	$(MAKE) VARIANT=plain run-unit

unit-in-least-gcc unit-in-least-clang: unit-in-%:
	$(MAKE) VARIANT=$* ONLY='unit/config unit/manager' run-unit check-symbols

unit-in-lto-gcc unit-in-lto-clang: unit-in-%: build/host/checksum.txt
	$(MAKE) VARIANT=$* ONLY='unit/config unit/type manager/register entry_test enlist' run-unit check-demo
