/* The program supplies the lock, so that it can time each hold or act between two. */
#define DP_PORT_LOCK
typedef uint32_t dp_port_lock_state;

dp_port_lock_state dp_port_lock(void);
void dp_port_unlock(dp_port_lock_state before);
