/* Reset and exceptions. The FPU is turned on here because C prologues save float registers. */
#define STATUS $12
#define CAUSE $13
#define FAULT_ADDRESS $14
#define VECTOR_BASE $15, 1
#define FPU_AND_INTERRUPTS_ON 0x20000001
#define FRAME 184

/* Applies a store or a load to each register that a C function may change. */
.macro each_scratch_register word, float
    .set .Lat, 16
    .irp number, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18
    \float $f\number, .Lat($sp)
    .set .Lat, .Lat + 8
    .endr
    .irp number, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 24, 25, 28, 31
    \word $\number, .Lat($sp)
    .set .Lat, .Lat + 4
    .endr
.endm

    .set noat
    .option pic0
    .section .start, "ax"
    .balign 4096
vectors:
    b fault /* an address below RAM */

    .org 0x180
    mfc0 $k0, CAUSE
    andi $k0, 0x7c
    bnez $k0, fault

    /* The timer is the only interrupt. */
    addiu $sp, -FRAME
    each_scratch_register sw, sdc1
    mfhi $t0
    mflo $t1
    cfc1 $t2, $31
    sw $t0, FRAME - 12($sp)
    sw $t1, FRAME - 8($sp)
    sw $t2, FRAME - 4($sp)
    jal board_timer_expired
    lw $t0, FRAME - 12($sp)
    lw $t1, FRAME - 8($sp)
    lw $t2, FRAME - 4($sp)
    mthi $t0
    mtlo $t1
    ctc1 $t2, $31
    each_scratch_register lw, ldc1
    addiu $sp, FRAME
    eret

fault:
    move $a0, $sp
    mfc0 $a1, FAULT_ADDRESS
    la $sp, board_stack_top - 16
    j board_fault

    .globl board_reset
board_reset:
    la $t0, vectors
    mtc0 $t0, VECTOR_BASE
    li $t0, FPU_AND_INTERRUPTS_ON
    mtc0 $t0, STATUS
    ehb
    la $sp, board_stack_top - 16
    j board_run

    .section .note.GNU-stack, "", @progbits
