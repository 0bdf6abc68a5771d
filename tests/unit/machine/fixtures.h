/* A pilot whose handlers and trace hook keep a log. */
#ifndef MACHINE_FIXTURES_H
#define MACHINE_FIXTURES_H

#include <dataport/machine.h>

#include "../../support/test.h"

typedef struct {
    int step;
} frame;
typedef struct {
    frame base;
} slow_frame;
typedef struct {
    DP_MACHINE_INSTANCE(3) mind;
    int work;
    bool is_shielded;
} pilot;

DP_DECLARE(frame);
DP_DECLARE(slow_frame);
DP_DECLARE(pilot);

enum {
    HIT,
    CLEAR,
    NUDGE,
    UNUSED
};
extern const char *const pilot_events[4];

/* Adds the frame's step to the pilot's work, and logs `work`. */
extern const dp_entry working;
/* Passes unless the pilot is shielded. */
extern const dp_entry unshielded;

void log_word(const char *mark, const char *word);

/* Logs `+state`, `-state`, `?ignored` and `!restarted`. */
dp_trace_hook log_trace;

/* The words since the last call, with spaces between. */
const char *take_log(void);

#define assert_log(expected) assert_string_equal(take_log(), expected)

#endif
