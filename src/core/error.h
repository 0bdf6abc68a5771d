/* Filling in error records. The code that meets a failure states its cause; callers that know the
 * position and the path add those on the way out. `error` may always be NULL. */
#ifndef DP_CORE_ERROR_H
#define DP_CORE_ERROR_H

#include "text.h"

/* Clears the record and sets its status. */
#define dp_error_set DP_LINKED_(dp_error_set)
void dp_error_set(dp_error *error, dp_status status);

#if DP_CONFIG_MESSAGES

/* The formats are printf's %s, %.*s, %c, %zu and %%, and no others. Text from a file goes through
 * %.*s, which shortens it. Control characters and bad UTF-8 come out as '?'. */
void dp_error_say(dp_error *error, dp_status status, const char *format, ...) DP_PRINTF(3);
void dp_error_add(dp_error *error, const char *format, ...) DP_PRINTF(2);

/* Puts a step in front of the path, so a path is built from the inside out. */
void dp_error_in_key(dp_error *error, dp_span key);
void dp_error_in_item(dp_error *error, size_t index);

#else

/* An unoptimised build keeps helpers that only DP_MESSAGE calls, so these must still link. */
#define dp_error_say(error, status, ...) \
    ((void)(error), (void)(status), DP_UNUSED_TEXT(__VA_ARGS__))
#define dp_error_add(error, ...) ((void)(error), DP_UNUSED_TEXT(__VA_ARGS__))
#define dp_error_in_key(error, ...) ((void)(error), (void)(__VA_ARGS__))
#define dp_error_in_item(error, index) ((void)(error), (void)(index))
#define DP_UNUSED_TEXT(...) ((void)sizeof(dp_check_format(__VA_ARGS__)))
int dp_check_format(const char *format, ...) DP_PRINTF(1); /* never called */

#endif

/* DP_FAIL(error, status, format, ...) records a failure and is its status.
 * DP_MESSAGE(statement) is for calls that only add text, which may be compiled out. */
#if DP_CONFIG_MESSAGES
#define DP_FAIL(error, status, ...) (dp_error_say(error, status, __VA_ARGS__), (status))
#else
#define DP_FAIL(error, status, ...) \
    (DP_UNUSED_TEXT(__VA_ARGS__), dp_error_set(error, status), (status))
#endif
#define DP_MESSAGE(statement) \
    do { \
        if (DP_CONFIG_MESSAGES) { \
            statement; \
        } \
    } while (0)

#endif
