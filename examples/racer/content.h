/* Where the game's definitions come from. A build takes one of the files in content/. */
#ifndef RACER_CONTENT_H
#define RACER_CONTENT_H

#include "shared.h"

extern dp_manager ports;
extern dp_library library;

dp_status content_mount(dp_error *error);

/* Mounts one more downloaded ship and returns its name, or NULL when there is none. */
const char *content_next_download(void);

/* Takes up files that have changed. Returns what is wrong with them, or NULL. */
const dp_error *content_refresh(void);

#endif
