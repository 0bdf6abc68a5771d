/* The layout that the boards share. A board's script names its ROM and RAM, then includes this. */
ENTRY(board_reset)

SECTIONS
{
    .text : {
        KEEP(*(.start))
        *(.text .text.*)
        *(.rodata .rodata.* .srodata .srodata.*)
    } > ROM

    /* MIPS's libgcc finds its constants through this table. */
    .got : { _gp = . + 0x7ff0; *(.got) } > ROM

    /* The stack takes all the RAM that the data leaves. It lies below the data, so that an overflow
     * runs off the start of RAM and faults. */
    .stack (NOLOAD) : {
        board_stack_bottom = .;
        . += MAX(1024, (LENGTH(RAM) - MIN(LENGTH(RAM), SIZEOF(.data) + ALIGNOF(.data) +
                                                       SIZEOF(.bss) + ALIGNOF(.bss))) & ~15);
        board_stack_top = .;
    } > RAM AT > ROM

    .data : ALIGN(8) {
        board_data_start = .;
        *(.data .data.* .sdata .sdata.*)
        . = ALIGN(4);
        board_data_end = .;
    } > RAM AT > ROM
    board_data_image = LOADADDR(.data);

    .bss (NOLOAD) : ALIGN(8) {
        board_bss_start = .;
        *(.bss .bss.* .sbss .sbss.* COMMON)
        . = ALIGN(4);
        board_bss_end = .;
    } > RAM

    /DISCARD/ : { *(.ARM.exidx* .eh_frame .MIPS.abiflags .reginfo .note .note.*) }
}
