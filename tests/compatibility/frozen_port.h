/* A game's own port. objects.c is compiled with it too. */
#define DP_PORT_HASH frozen

DP_INLINE uint32_t dp_port_hash(const char *text, size_t length)
{
    return length > 0 ? (uint32_t)(uint8_t)text[0] << 24 : 0;
}

#define DP_PORT_LOCK
typedef uint8_t dp_port_lock_state;

DP_INLINE dp_port_lock_state dp_port_lock(void)
{
    return 1;
}

DP_INLINE void dp_port_unlock(dp_port_lock_state before)
{
    (void)before;
}
