/* A port for programs that use Dataport from several threads. Add lock.c to the program. */
#ifndef DATAPORT_HOST_PORT_H
#define DATAPORT_HOST_PORT_H

#define DP_PORT_LOCK
typedef int dp_port_lock_state;

DP_BEGIN_C_
dp_port_lock_state dp_port_lock(void);
void dp_port_unlock(dp_port_lock_state before);
DP_END_C_

#endif
