MACHINE := -mcpu=cortex-m0 -mthumb
BOARD_SOURCES := port/cortex-m/nrf51.c
BOARD_STORAGE := port/cortex-m/nrf51_storage.c
QEMU := qemu-system-arm -M microbit -nic none -icount shift=7
PACKAGES := gcc-arm-none-eabi qemu-system-arm

include port/cortex-m/cortex-m.mk

# Benchmarks and other people's files need more than the chip's 16 KiB. Tests do not get it.
$(BUILD)/bench/%.elf $(BUILD)/tests/corpus/%.elf: MACHINE_MEMORY := -Wl,--defsym=board_memory=4M
$(BUILD)/bench/size/%.elf: MACHINE_MEMORY :=
bench corpus%: QEMU += -global nrf51-soc.sram-size=4194304 -global nrf51-soc.flash-size=4194304
