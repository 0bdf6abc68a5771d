#include "scan.h"

#include "text.h"

#if DP_CONFIG_FAST

const char *dp_pass_any_blanks(const char *at, const char *limit)
{
    while (at < limit && dp_is_blank(*at))
        at = *at == '\t' ? dp_pass_run(at, limit, '\t') : dp_pass_run(at + 1, limit, ' ');
    return at;
}

DP_INLINE bool continues_character(char byte)
{
    return ((uint8_t)byte & 0xc0) == 0x80;
}

const char *dp_pass_utf8(const char *at, const char *limit)
{
    while (at < limit) {
        unsigned lead = (uint8_t)at[0];
        if (lead < 0xc2 || !continues_character(at[1]))
            break;
        if (lead < 0xe0) {
            at += 2;
        } else if (lead - 0xe1 < 0xed - 0xe1 && continues_character(at[2])) {
            at += 3;
        } else {
            size_t width = dp_utf8_width(at, 4);
            if (width == 0 || (lead == 0xef && (uint8_t)at[1] == 0xbf && (uint8_t)at[2] >= 0xbe))
                break;
            at += width;
        }
    }
    return at;
}

const char *dp_pass_text(const char *at, const char *limit, char first, char second, char third)
{
    while ((uint8_t)*at >= 0x80) {
        const char *after = dp_pass_utf8(at, limit);
        if (after == at || after >= limit)
            break;
        at = dp_pass_plain(after, limit, first, second, third);
    }
    return at;
}

#endif
