CROSS := arm-none-eabi-
MACHINE := -mcpu=cortex-m3 -mthumb
SETTINGS := -Iport/cortex-m -DDP_PORT_HEADER='"dataport_port.h"'
BOARD_SOURCES := port/cortex-m/startup.c port/cortex-m/semihosting.c port/cortex-m/mps2.c
QEMU := qemu-system-arm -M mps2-an385 -nic none -icount shift=7
PACKAGES := gcc-arm-none-eabi qemu-system-arm

include port/bare/bare.mk
