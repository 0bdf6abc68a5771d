/* The port for MIPS32 release 2 and later, in kernel mode: the lock masks interrupts. */
#ifndef DATAPORT_MIPS_PORT_H
#define DATAPORT_MIPS_PORT_H

#define DP_PORT_LOCK
typedef uint32_t dp_port_lock_state;

DP_INLINE dp_port_lock_state dp_port_lock(void)
{
    uint32_t status;
    __asm__ volatile("di %0\n\tehb" : "=r"(status) : : "memory");
    return status;
}

DP_INLINE void dp_port_unlock(dp_port_lock_state before)
{
    if (before & 1)
        __asm__ volatile("ei" : : : "memory");
}

#endif
