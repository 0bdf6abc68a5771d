/* The worst hash there is. Results must not depend on the hash's quality. */
#define DP_PORT_HASH constant

DP_INLINE uint32_t dp_port_hash(const char *text, size_t length)
{
    (void)text;
    (void)length;
    return 0x12345678;
}
