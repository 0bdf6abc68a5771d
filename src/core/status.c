#include "base.h"

#define STATUS_TEXT(constant, text) text,

const char *dp_status_text(dp_status status)
{
    static const char *const texts[] = {DP_STATUSES_(STATUS_TEXT)};
    return (size_t)status < sizeof texts / sizeof texts[0] ? texts[status] : "unknown status";
}
