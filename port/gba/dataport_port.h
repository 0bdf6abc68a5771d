/* The port for the Game Boy Advance: the lock clears the master interrupt switch. */
#ifndef DATAPORT_GBA_PORT_H
#define DATAPORT_GBA_PORT_H

#define DP_PORT_LOCK
typedef uint32_t dp_port_lock_state;

#define DP_PORT_INTERRUPT_SWITCH (*(volatile uint16_t *)0x04000208)

DP_INLINE dp_port_lock_state dp_port_lock(void)
{
    dp_port_lock_state before = DP_PORT_INTERRUPT_SWITCH;
    DP_PORT_INTERRUPT_SWITCH = 0;
    __asm__ volatile("" : : : "memory");
    return before;
}

DP_INLINE void dp_port_unlock(dp_port_lock_state before)
{
    __asm__ volatile("" : : : "memory");
    DP_PORT_INTERRUPT_SWITCH = (uint16_t)before;
}

#endif
