#include "utf8.h"

size_t dp_utf8_width(const char *bytes, size_t available)
{
    uint32_t lead = (uint8_t)bytes[0];
    if (lead < 0x80)
        return 1;
    size_t width = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    if (lead < 0xc2 || lead > 0xf4 || width > available)
        return 0;
    uint32_t code_point = lead & (0x7fu >> width);
    for (size_t at = 1; at < width; at++) {
        if (((uint8_t)bytes[at] & 0xc0) != 0x80)
            return 0;
        code_point = code_point << 6 | ((uint8_t)bytes[at] & 0x3fu);
    }
    bool is_overlong = width > 2 && code_point >> (5 * width - 4) == 0;
    return is_overlong || code_point >> 11 == 0xd800 >> 11 || code_point > 0x10ffff ? 0 : width;
}

size_t dp_utf8_encode(uint32_t code_point, char *bytes)
{
    size_t width = code_point < 0x80 ? 1 : code_point < 0x800 ? 2 : code_point < 0x10000 ? 3 : 4;
    for (size_t at = width - 1; at > 0; at--) {
        bytes[at] = (char)(0x80 | (code_point & 0x3f));
        code_point >>= 6;
    }
    bytes[0] = (char)(width == 1 ? code_point : (0xf00u >> width & 0xff) | code_point);
    return width;
}

bool dp_join_surrogates(uint32_t *high, uint32_t low)
{
    if (*high >> 10 != 0xd800 >> 10 || low >> 10 != 0xdc00 >> 10)
        return false;
    *high = 0x10000 + ((*high & 0x3ff) << 10 | (low & 0x3ff));
    return true;
}
