# What all bare-metal boards share. A board.mk sets CROSS, MACHINE, BOARD_SOURCES, QEMU and
# PACKAGES, and then includes this. A board with no QEMU replaces RUN, and runs no unit tests.
override CC := $(CROSS)gcc
override AR := $(CROSS)ar
NM := $(CROSS)nm
EXE := .elf
OPTIMISE := -Os -g -ffreestanding
SETTINGS += -DNDEBUG
BOARD_SOURCES += port/bare/memory.c port/bare/runtime.c port/bare/probes.c
LINKER_SCRIPTS := $(wildcard linker/*.ld)
BOARD_LDFLAGS += -nostdlib -Wl,--gc-sections $(MACHINE_MEMORY) -Llinker -T linker/$(TARGET).ld
BOARD_LIBS := -lgcc

# Or the compiler turns these loops into calls to themselves.
$(BUILD)/obj/port/bare/memory.o: LOCAL_FLAGS := -Iport -fno-tree-loop-distribute-patterns

TIME_LIMIT := 60
RUN = timeout --foreground $(TIME_LIMIT) $(QEMU) -display none -monitor none -serial stdio \
	-semihosting-config enable=on,target=native -kernel
