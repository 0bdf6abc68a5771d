/* MIPS Malta. All of it is RAM. Data comes first, since addresses below it fault. */
MEMORY
{
    ROM (rx) : ORIGIN = 0x81000000, LENGTH = 4M
    RAM (rw) : ORIGIN = 0x80000000, LENGTH = 16M
}

board_uart = 0xb80003f8;

INCLUDE sections.ld
