/* The layout that the boards share. A board's script names its ROM and RAM, then includes this. */
ENTRY(board_reset)

SECTIONS
{
    .text : {
        KEEP(*(.start))
        *(.text .text.*)
        *(.rodata .rodata.*)
    } > ROM

    .data : ALIGN(8) {
        board_data_start = .;
        *(.data .data.*)
        . = ALIGN(4);
        board_data_end = .;
    } > RAM AT > ROM
    board_data_image = LOADADDR(.data);

    .bss (NOLOAD) : ALIGN(8) {
        board_bss_start = .;
        *(.bss .bss.* COMMON)
        . = ALIGN(4);
        board_bss_end = .;
    } > RAM

    board_stack_top = ORIGIN(RAM) + LENGTH(RAM);

    /DISCARD/ : { *(.ARM.exidx*) }
}
