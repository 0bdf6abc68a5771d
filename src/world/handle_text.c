/* Handles as text. A type goes by its name, since its place in the family may change. */
#include <dataport/world.h>

#include "../type/type.h"

#define LONGEST_NUMBERS (sizeof "/65535/4294967295")

/* By subtraction, so that a small processor links no division for it. */
static char *put_handle_number(char *text, uint32_t number)
{
    static const uint32_t powers[] = {1000000000, 100000000, 10000000, 1000000, 100000,
                                      10000,      1000,      100,      10,      1};
    *text++ = '/';
    const uint32_t *power = powers;
    while (*power > number && *power > 1)
        power++;
    for (; power < powers + sizeof powers / sizeof *powers; power++, text++)
        for (*text = '0'; number >= *power; number -= *power)
            ++*text;
    return text;
}

void dp_show_handle_(const dp_family *family, const dp_handle *handle, char *text)
{
    const dp_type *type = dp_family_type(family, handle->member_ - (size_t)1);
    if (type && handle->slot_ > 0) {
        dp_span name = dp_span_of(dp_type_name(type));
        bool fits = name.length + LONGEST_NUMBERS <= DP_SHOWN_MAX_;
        DP_ASSERT(fits, "a handle's type has a name of at most 46 bytes: use DP_TYPE_NAME");
        name.length = fits ? name.length : 0;
        dp_memcpy(text, name.bytes, name.length);
        text = put_handle_number(put_handle_number(text + name.length, handle->slot_),
                                 handle->generation_);
    }
    *text = '\0';
}

/* Takes "/NUMBER" off the end. */
static bool take_handle_number(dp_span *text, uint32_t *number)
{
    size_t end = text->length;
    while (text->length > 0 && (unsigned)(text->bytes[text->length - 1] - '0') < 10)
        text->length--;
    *number = 0;
    for (size_t at = text->length; at < end; at++) {
        uint32_t digit = (uint32_t)(text->bytes[at] - '0');
        if (*number > UINT32_MAX / 10 || *number * 10 > UINT32_MAX - digit)
            return false;
        *number = *number * 10 + digit;
    }
    return text->length < end && text->length > 0 && text->bytes[--text->length] == '/';
}

/* A slot past the pool's end is let through: such a handle is merely stale. */
bool dp_take_handle_(const dp_family *family, dp_handle *handle, const char *text)
{
    dp_span rest = dp_span_of(text);
    uint32_t generation, slot;
    if (rest.length == 0) {
        *handle = (dp_handle){0};
        return true;
    }
    if (!take_handle_number(&rest, &generation) || !take_handle_number(&rest, &slot) || slot == 0 ||
        slot > UINT16_MAX)
        return false;
    const dp_member_ *member = dp_family_member_spelt(family, rest, true);
    if (member)
        *handle = (dp_handle){generation, (uint16_t)(member - family->members + 1), (uint16_t)slot};
    return member != NULL;
}
