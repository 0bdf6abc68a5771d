#include <dataport/port.h>

#include <pthread.h>

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;

dp_port_lock_state dp_port_lock(void)
{
    return pthread_mutex_lock(&mutex);
}

void dp_port_unlock(dp_port_lock_state before)
{
    (void)before;
    pthread_mutex_unlock(&mutex);
}
