MACHINE := -mcpu=cortex-m3 -mthumb
BOARD_SOURCES := port/cortex-m/mps2.c
BOARD_STORAGE := port/cortex-m/mps2_storage.c
QEMU := qemu-system-arm -M mps2-an385 -nic none -icount shift=7
PACKAGES := gcc-arm-none-eabi qemu-system-arm

include port/cortex-m/cortex-m.mk
