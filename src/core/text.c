#include "text.h"

char dp_fold(char letter)
{
    if (letter >= 'A' && letter <= 'Z')
        letter = (char)(letter - 'A' + 'a');
    return letter;
}

bool dp_span_is(dp_span span, const char *text)
{
    for (size_t at = 0; at < span.length; at++)
        if (text[at] == '\0' || text[at] != span.bytes[at])
            return false;
    return text[span.length] == '\0';
}

bool dp_span_is_folded(dp_span span, const char *text)
{
    for (size_t at = 0; at < span.length; at++)
        if (text[at] == '\0' || dp_fold(text[at]) != dp_fold(span.bytes[at]))
            return false;
    return text[span.length] == '\0';
}

bool dp_span_starts_with(dp_span span, const char *prefix)
{
    size_t length = dp_strlen(prefix);
    return length <= span.length && dp_memcmp(span.bytes, prefix, length) == 0;
}

bool dp_spans_equal(dp_span left, dp_span right)
{
    return left.length == right.length &&
           (left.length == 0 || dp_memcmp(left.bytes, right.bytes, left.length) == 0);
}
