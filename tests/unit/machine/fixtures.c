#include "fixtures.h"

DP_STRUCT(frame, DP_FIELD(frame, step));
DP_DERIVED(slow_frame, frame, base);
DP_OPAQUE(pilot);

const char *const pilot_events[4] = {"hit", "clear", "nudge", NULL};

static char log_text[256];
static size_t log_length;

void log_word(const char *mark, const char *word)
{
    const char *const parts[] = {log_length > 0 ? " " : "", mark, word};
    for (size_t at = 0; at < COUNT_OF(parts); at++) {
        size_t length = strlen(parts[at]);
        assert_true(log_length + length < sizeof log_text);
        memcpy(log_text + log_length, parts[at], length);
        log_length += length;
    }
}

void log_trace(void *context, void *object, dp_trace_kind kind, const char *name)
{
    static const char *const marks[] = {[DP_TRACE_ENTER] = "+",
                                        [DP_TRACE_EXIT] = "-",
                                        [DP_TRACE_IGNORED] = "?",
                                        [DP_TRACE_RESTARTED] = "!",
                                        [DP_TRACE_DONE] = "."};
    if (marks[kind] && (!context || context == object))
        log_word(marks[kind], name);
}

const char *take_log(void)
{
    log_text[log_length] = '\0';
    log_length = 0;
    return log_text;
}

static void work(pilot *self, const frame *now)
{
    self->work += now->step;
    log_word("", "work");
}

static bool is_unshielded(const pilot *self)
{
    return !self->is_shielded;
}

DP_ENTRY_FUNCTION(work, pilot, frame);
DP_GUARD_FUNCTION(is_unshielded, pilot, void);
const dp_entry working = DP_SHARED_ENTRY(work);
const dp_entry unshielded = DP_SHARED_ENTRY(is_unshielded);
