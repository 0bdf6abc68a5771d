/* The game's data files, and the library that publishes what is in them. */
#ifndef RACER_CONTENT_H
#define RACER_CONTENT_H

#include "shared.h"

extern dp_manager ports;

dp_status content_mount(dp_error *error);

#endif
