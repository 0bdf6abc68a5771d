# What the Cortex-M boards share.
CROSS := arm-none-eabi-
SETTINGS := -Iport/cortex-m -DDP_PORT_HEADER='"dataport_port.h"'
BOARD_SOURCES += port/cortex-m/startup.c port/bare/semihosting.c
# The startup code turns the trap on in a build that promises no unaligned access.
TRAP_UNALIGNED := -mno-unaligned-access

include port/bare/bare.mk
