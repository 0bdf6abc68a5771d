MACHINE := -mcpu=cortex-m7 -mthumb -mfloat-abi=hard -mfpu=fpv5-sp-d16
BOARD_SOURCES := port/cortex-m/mps2.c
QEMU := qemu-system-arm -M mps2-an500 -nic none -icount shift=7
PACKAGES := gcc-arm-none-eabi qemu-system-arm

include port/cortex-m/cortex-m.mk
