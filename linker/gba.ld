/* Game Boy Advance. Variables go in the large, slower RAM; start.S puts the stack in the fast one. */
MEMORY
{
    ROM (rx) : ORIGIN = 0x08000000, LENGTH = 32M
    RAM (rwx) : ORIGIN = 0x02000000, LENGTH = 256K
}

INCLUDE sections.ld
