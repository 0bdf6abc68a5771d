/* Formatting one line of text for people, with the formats that error.h lists. */
#ifndef DP_CORE_FORMAT_H
#define DP_CORE_FORMAT_H

#include <stdarg.h>

#include "base.h"

/* The most bytes that %.*s shows before "...". */
#define DP_FORMAT_QUOTE_MAX 64

/* The text always ends in a NUL, and is cut between characters if it does not fit. */
void dp_format(char *text, size_t size, const char *format, ...) DP_PRINTF(3);
void dp_format_list(char *text, size_t size, const char *format, va_list values);

#endif
