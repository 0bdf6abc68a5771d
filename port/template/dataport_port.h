/* A port to copy. Build the archive and the game with -DDP_PORT_HEADER='"dataport_port.h"' and
 * this folder on the include path. Delete either part to keep its default. */
#ifndef MY_DATAPORT_PORT_H
#define MY_DATAPORT_PORT_H

/* The name hash. DP_PORT_HASH is any identifier; it becomes part of the link symbols, so change it
 * when the function changes. The top 16 bits of the result choose a bucket. A poor hash is slow
 * but never wrong. Forced inlining and unrolling let DP_NAME("literal") fold to a constant. */
#define DP_PORT_HASH fnv1a

DP_INLINE uint32_t dp_port_hash(const char *text, size_t length)
{
    uint32_t hash = 2166136261u;
    DP_UNROLL(64)
    for (size_t at = 0; at < length; at++)
        hash = (hash ^ (uint8_t)text[at]) * 16777619u;
    return hash * 16777619u;
}

/* The lock. Mask interrupts or take a mutex here, and return what unlocking needs to restore.
 * The library holds it briefly, never takes it twice, and calls no game code while it does. */
#define DP_PORT_LOCK
typedef uint32_t dp_port_lock_state;

DP_INLINE dp_port_lock_state dp_port_lock(void)
{
    return 0;
}

DP_INLINE void dp_port_unlock(dp_port_lock_state before)
{
    (void)before;
}

/* The assert handler is a function, dp_port_assert_failed: define it in any C file of the game. */

#endif
