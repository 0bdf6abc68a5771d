/* The port for every Cortex-M: the lock masks interrupts. */
#ifndef DATAPORT_CORTEX_M_PORT_H
#define DATAPORT_CORTEX_M_PORT_H

#define DP_PORT_LOCK
typedef uint32_t dp_port_lock_state;

DP_INLINE dp_port_lock_state dp_port_lock(void)
{
    uint32_t mask;
    __asm__ volatile("mrs %0, primask\n\tcpsid i" : "=r"(mask) : : "memory");
    return mask;
}

DP_INLINE void dp_port_unlock(dp_port_lock_state before)
{
    __asm__ volatile("msr primask, %0" : : "r"(before) : "memory");
}

#endif
