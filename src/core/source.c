#include "base.h"

dp_source dp_source_from_text(const char *name, const char *text)
{
    return (dp_source){.name = name, .bytes = text, .size = dp_strlen(text)};
}
