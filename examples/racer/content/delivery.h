/* How a download reaches the shipping game. A build takes one of the delivery_ files. */
#ifndef RACER_DELIVERY_H
#define RACER_DELIVERY_H

#include <stddef.h>

/* Returns its size, or 0 if there is none or it does not fit. */
size_t delivery_fetch(void *into, size_t capacity);

#endif
