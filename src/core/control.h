/* Control characters, which a terminal would act on. Text from a file never reaches one with them.
 */
#ifndef DP_CORE_CONTROL_H
#define DP_CORE_CONTROL_H

#include "base.h"

/* The bytes of the control character that starts the text, or 0: C0, DEL, and C1 in UTF-8. Its
 * last byte is its code. */
DP_INLINE size_t dp_control_width(const char *bytes, size_t available)
{
    uint8_t lead = (uint8_t)bytes[0];
    if (lead == 0xc2)
        return available > 1 && (uint8_t)bytes[1] >> 5 == 4 ? 2 : 0;
    return lead < ' ' || lead == 0x7f;
}

/* As JSON spells it. */
#define DP_CONTROL_ESCAPE(code) \
    { \
        '\\', 'u', '0', '0', (char)('0' + ((uint8_t)(code) >> 4)), "0123456789abcdef"[(code)&15] \
    }

#endif
