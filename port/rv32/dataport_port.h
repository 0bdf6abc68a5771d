/* The port for RISC-V in machine mode: the lock masks interrupts. */
#ifndef DATAPORT_RV32_PORT_H
#define DATAPORT_RV32_PORT_H

/* Lets GCC assemble control-register instructions whatever -march says. */
#ifdef __clang__
#define DP_PORT_CSR(code) code
#else
#define DP_PORT_CSR(code) ".option push\n\t.option arch, +zicsr\n\t" code "\n\t.option pop"
#endif

#define DP_PORT_LOCK
typedef uint32_t dp_port_lock_state;

DP_INLINE dp_port_lock_state dp_port_lock(void)
{
    uint32_t status;
    __asm__ volatile(DP_PORT_CSR("csrrci %0, mstatus, 8") : "=r"(status) : : "memory");
    return status;
}

DP_INLINE void dp_port_unlock(dp_port_lock_state before)
{
    __asm__ volatile(DP_PORT_CSR("csrs mstatus, %0") : : "r"(before & 8) : "memory");
}

#endif
