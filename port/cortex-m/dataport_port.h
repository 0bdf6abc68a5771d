/* The port for every Cortex-M: the lock masks interrupts. */
#ifndef DATAPORT_CORTEX_M_PORT_H
#define DATAPORT_CORTEX_M_PORT_H

#define DP_PORT_LOCK
typedef uint32_t dp_port_lock_state;

DP_BEGIN_C_
DP_NORETURN void dp_port_assert_failed(const char *file, int line, const char *advice);
DP_END_C_

DP_INLINE dp_port_lock_state dp_port_lock(void)
{
    uint32_t mask;
    __asm__ volatile("mrs %0, primask\n\tcpsid i" : "=r"(mask) : : "memory");
#if DP_CONFIG_ASSERTS
    /* An unprivileged thread's cpsid is ignored, with no fault. */
    uint32_t masked;
    __asm__ volatile("mrs %0, primask" : "=r"(masked));
    if (!masked)
        dp_port_assert_failed(__FILE__, __LINE__,
                              "an unprivileged thread cannot mask interrupts: use the RTOS's lock");
#endif
    return mask;
}

DP_INLINE void dp_port_unlock(dp_port_lock_state before)
{
    __asm__ volatile("msr primask, %0" : : "r"(before) : "memory");
}

#endif
