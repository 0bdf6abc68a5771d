/* An Aseprite sheet: frames by name in file order, a quoted scale and #rrggbbaa colours. */
#include "record.h"

#define DIGITS "0123456789abcdef"

typedef uint32_t rgba;

static void get_rgba(const uint32_t *colour, char *text)
{
    *text++ = '#';
    for (int shift = 28; shift >= 0; shift -= 4)
        *text++ = DIGITS[*colour >> shift & 15];
    *text = '\0';
}

static bool set_rgba(uint32_t *colour, const char *text)
{
    uint32_t bits = 0;
    for (size_t at = 1; at <= 8; at++) {
        uint32_t digit = 0;
        while (digit < 16 && DIGITS[digit] != text[at])
            digit++;
        if (text[0] != '#' || digit == 16)
            return false;
        bits = bits << 4 | digit;
    }
    *colour = bits;
    return true;
}

typedef uint8_t direction;

// clang-format off
DP_TEXT_ACCESSOR(hex_rgba, uint32_t, sizeof "#rrggbbaa", get_rgba, set_rgba);
DP_VALUE_TYPE(rgba, DP_THROUGH(hex_rgba));
DP_ENUM_NAMES(directions, DP_VALUE(0, "reverse"), DP_VALUE(1, "forward"), DP_VALUE(2, "pingpong"));
DP_VALUE_TYPE(direction, DP_ENUM(directions));

#define extent_FIELDS(F, T) F(T, int16_t, w) F(T, int16_t, h)
RECORD(extent);

#define box_FIELDS(F, T) F(T, int16_t, x) F(T, int16_t, y) extent_FIELDS(F, T)
RECORD(box);

#define frame_FIELDS(F, T) F(T, box, frame) F(T, bool, rotated) F(T, bool, trimmed) \
    F(T, box, spriteSourceSize) F(T, extent, sourceSize) F(T, uint16_t, duration)
RECORD(frame);

typedef struct { const char *key; frame value; } named_frame;
typedef struct { const named_frame *entries; uint16_t count; } frame_table;
DP_ARENA_DICT_TYPE(frame_table, entries, count, named_frame, DP_AS(frame));

#define frame_tag_FIELDS(F, T) F(T, dp_text, name) F(T, uint8_t, from) F(T, uint8_t, to) \
    F(T, direction, direction) F(T, rgba, color)
RECORD(frame_tag);
LIST_OF(frame_tags, frame_tag);

#define sheet_layer_FIELDS(F, T) F(T, dp_text, name) F(T, uint8_t, opacity) F(T, dp_text, blendMode)
RECORD(sheet_layer);
LIST_OF(sheet_layers, sheet_layer);
LIST_OF(slices, box);

#define sheet_meta_FIELDS(F, T) F(T, dp_text, app) F(T, dp_text, version) F(T, dp_text, image) \
    F(T, dp_text, format) F(T, extent, size) F(T, uint8_t, scale) F(T, frame_tags, frameTags) \
    F(T, sheet_layers, layers) F(T, slices, slices)
RECORD(sheet_meta);

#define sprite_sheet_FIELDS(F, T) F(T, frame_table, frames) F(T, sheet_meta, meta)
RECORD(sprite_sheet);
// clang-format on
