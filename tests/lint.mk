# `make lint` checks layout, runs clang-tidy, and compiles the source strictly with GCC and clang.
# Each file has a stamp, so the checks run in parallel and only on what changed.
PACKAGES_FOR_LINT := clang clang-format clang-tidy mypy

ALL_CODE = $(shell find include src port tests bench examples \
	-name '*.[ch]' -o -name '*.cpp' | sort)
TIDY_FILES := $(filter %.c,$(ALL_CODE))
STRICT_FILES := $(filter src/% examples/% port/%,$(TIDY_FILES))
PYTHON_FILES := $(shell find port tests bench examples -name '*.py')
HEADERS := $(filter %.h,$(ALL_CODE))

LINT_FLAGS += -Iinclude -Iport -Itests/support -Isrc -Ibench
build/lint/port/cortex-m%: LINT_TARGET := --target=thumbv7m-none-eabi -ffreestanding
build/lint/port/cortex-m%: LINT_GCC := arm-none-eabi-gcc -mcpu=cortex-m3 -mthumb -ffreestanding
build/lint/port/rv32/%: LINT_TARGET := --target=riscv32-none-elf -ffreestanding
build/lint/port/rv32/%: LINT_GCC := riscv64-unknown-elf-gcc -march=rv32imc -mabi=ilp32 -ffreestanding
build/lint/port/mips-be/%: LINT_TARGET := --target=mips-none-elf -ffreestanding
build/lint/port/mips-be/%: LINT_GCC := mips-linux-gnu-gcc -ffreestanding
build/lint/port/gba/%: LINT_TARGET := --target=thumbv4t-none-eabi -ffreestanding
build/lint/port/gba/%: LINT_GCC := arm-none-eabi-gcc -mcpu=arm7tdmi -mthumb -ffreestanding
build/lint/port/bare/% build/lint/tests/target/%: LINT_TARGET := --target=thumbv7m-none-eabi -ffreestanding
build/lint/port/bare/%: LINT_GCC := arm-none-eabi-gcc -mcpu=cortex-m3 -mthumb -ffreestanding
build/lint/port/host/lock.%: LINT_FLAGS += -Iport/host -DDP_PORT_HEADER='"dataport_port.h"'
LINT_GCC := gcc

build/lint/%.tidy: % $(HEADERS) .clang-tidy | lint-packages $(GENERATED)
	@mkdir -p $(@D)
	@clang-tidy --quiet $< -- -std=c11 $(LINT_FLAGS) $(LINT_TARGET) 2>$@.log || \
		{ cat $@.log; exit 1; }
	@touch $@

build/lint/%.strict: % $(HEADERS) | lint-packages $(GENERATED)
	@mkdir -p $(@D)
	@$(LINT_GCC) $(STRICT) -Wstrict-prototypes -Wvla $(LINT_FLAGS) -fsyntax-only $<
	@clang $(STRICT) -Wstrict-prototypes -Wvla $(LINT_FLAGS) $(LINT_TARGET) -fsyntax-only $<
	@touch $@

.PHONY: lint lint-deps lint-packages format
# The benchmarks are checked too, which takes their peers' headers.
lint-deps:
	@tests/packages install $(PACKAGES_FOR_LINT) $(PACKAGES_FOR_BENCH)

lint-packages: $(filter lint-deps,$(MAKECMDGOALS))
	@tests/packages check $(PACKAGES_FOR_LINT) $(PACKAGES_FOR_BENCH)

# ONLY=prefix keeps the files whose path starts with it.
lint: $(patsubst %,build/lint/%.strict,$(filter $(ONLY)%,$(STRICT_FILES))) \
		$(patsubst %,build/lint/%.tidy,$(filter $(ONLY)%,$(TIDY_FILES))) | lint-packages
	$(if $(filter $(ONLY)%,$(ALL_CODE)),@clang-format --dry-run --Werror $(filter $(ONLY)%,$(ALL_CODE)))
	$(if $(filter $(ONLY)%,$(PYTHON_FILES)),@mypy --strict --ignore-missing-imports \
		--cache-dir build/mypy $(filter $(ONLY)%,$(PYTHON_FILES)))

format:
	@clang-format -i $(ALL_CODE)
