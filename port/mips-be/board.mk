CROSS := mips-linux-gnu-
# Debian's libgcc for MIPS has hard floats and position-independent calls; these flags match it.
MACHINE := -march=mips32r2 -mabi=32 -mabicalls -mplt -mno-shared -fno-pic -fno-pie -G0
SETTINGS := -Iport/mips-be -DDP_PORT_HEADER='"dataport_port.h"'
BOARD_SOURCES := port/mips-be/vectors.S port/mips-be/malta.c port/bare/uart16550.c
BOARD_LDFLAGS = -static -no-pie -Wl,--build-id=none
QEMU := qemu-system-mips -M malta -vga none -nic none -icount shift=4
PACKAGES := gcc-mips-linux-gnu qemu-system-mips

include port/bare/bare.mk
