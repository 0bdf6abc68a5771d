/* QEMU's virt machine. All of it is RAM; the startup code makes the first part read-only. */
MEMORY
{
    ROM (rx) : ORIGIN = 0x80000000, LENGTH = 4M
    RAM (rw) : ORIGIN = 0x80400000, LENGTH = 16M
}

board_uart = 0x10000000;

INCLUDE sections.ld
