/* Arm MPS2 with the AN385 image. */
MEMORY
{
    ROM (rx) : ORIGIN = 0x00000000, LENGTH = 4M
    RAM (rwx) : ORIGIN = 0x20000000, LENGTH = 4M
}

INCLUDE sections.ld
