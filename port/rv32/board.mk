CROSS := riscv64-unknown-elf-
# Naming zicsr here would pick the 64-bit libgcc, so the code turns it on where it is needed.
MACHINE := -march=rv32imc -mabi=ilp32
SETTINGS := -Iport/rv32 -DDP_PORT_HEADER='"dataport_port.h"'
BOARD_SOURCES := port/rv32/startup.c port/bare/semihosting.c port/bare/uart16550.c
QEMU := qemu-system-riscv32 -M virt -bios none -cpu rv32,a=false,f=false,d=false -nic none -icount shift=8
PACKAGES := gcc-riscv64-unknown-elf qemu-system-misc

include port/bare/bare.mk
