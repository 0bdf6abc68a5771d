/* What differs between the controller and a desktop, besides the UART of board.h. */
#ifndef HARDWARE_H
#define HARDWARE_H

#include <dataport/store.h>

extern const bool hardware_echoes; /* whether the console must act as a terminal */
extern const dp_device *const hardware_storage;

/* Calls `control` about 50 times a second: from a timer interrupt, or else from hardware_idle. */
void hardware_start(void (*control)(void));
void hardware_idle(void);

#endif
