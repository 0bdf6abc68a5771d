/* The BBC micro:bit's nRF51822. Benchmarks define board_memory, and ask QEMU for that much. */
MEMORY
{
    ROM (rx) : ORIGIN = 0x00000000, LENGTH = DEFINED(board_memory) ? board_memory : 256K
    RAM (rw) : ORIGIN = 0x20000000, LENGTH = DEFINED(board_memory) ? board_memory : 16K
}

INCLUDE sections.ld
