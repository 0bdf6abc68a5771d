#include "terminal.h"

static dp_console *connected;
static char reply[1000];
static size_t reply_length;
static size_t writes_left;

static bool receive(void *context, const char *bytes, size_t count)
{
    (void)context;
    if (writes_left == 0)
        return false;
    writes_left--;
    for (size_t at = 0; at < count && reply_length < sizeof reply - 1; at++)
        reply[reply_length++] = bytes[at];
    return true;
}

void connect_to(dp_console *console, dp_manager *manager, const dp_console_options *options)
{
    connected = console;
    reply_length = 0;
    writes_left = SIZE_MAX;
    dp_console_start(console, manager, (dp_sink){receive, NULL}, options);
}

void break_line_after(size_t writes)
{
    writes_left = writes;
}

const char *ask(const char *text)
{
    for (; *text; text++)
        dp_console_feed(connected, text, 1);
    reply[reply_length] = '\0';
    reply_length = 0;
    return reply;
}

const char *refusal(const char *text, const char *cause)
{
    size_t lines = 0;
    for (const char *at = text; *at; at++)
        lines += *at == '\n';
    bool is_error = lines == 1 && strlen(text) > 7 && memcmp(text, "error: ", 7) == 0;
    return is_error && (!DP_CONFIG_MESSAGES || text_contains(text, cause)) ? "refused" : text;
}
