/* A BMFont in XML: attributes, comma lists, and wrappers with and without a count of their own. */
#include "record.h"

typedef uint8_t padding[4];
typedef uint8_t spacing[2];

// clang-format off
DP_ARRAY_TYPE(padding);
DP_ARRAY_TYPE(spacing);

#define font_info_FIELDS(F, T) F(T, dp_text, face) F(T, int16_t, size) F(T, bool, bold) \
    F(T, bool, italic) F(T, dp_text, charset) F(T, bool, unicode) F(T, uint8_t, stretchH) \
    F(T, bool, smooth) F(T, uint8_t, aa) F(T, padding, padding) F(T, spacing, spacing)
RECORD(font_info);

#define font_common_FIELDS(F, T) F(T, uint16_t, lineHeight) F(T, uint16_t, base) \
    F(T, uint16_t, scaleW) F(T, uint16_t, scaleH) F(T, uint8_t, pages) F(T, bool, packed) \
    F(T, uint8_t, alphaChnl) F(T, uint8_t, redChnl) F(T, uint8_t, greenChnl) F(T, uint8_t, blueChnl)
RECORD(font_common);

#define font_page_FIELDS(F, T) F(T, uint8_t, id) F(T, dp_text, file)
RECORD(font_page);
LIST_OF(font_pages, font_page);

#define glyph_FIELDS(F, T) F(T, uint32_t, id) F(T, uint16_t, x) F(T, uint16_t, y) \
    F(T, uint16_t, width) F(T, uint16_t, height) F(T, int16_t, xoffset) F(T, int16_t, yoffset) \
    F(T, int16_t, xadvance) F(T, uint8_t, page) F(T, uint8_t, chnl)
RECORD(glyph);
LIST_OF(glyph_list, glyph);

#define glyphs_FIELDS(F, T) F(T, uint16_t, count) F(T, glyph_list, char)
RECORD(glyphs);

#define kerning_FIELDS(F, T) F(T, uint32_t, first) F(T, uint32_t, second) F(T, int8_t, amount)
RECORD(kerning);
LIST_OF(kerning_list, kerning);

#define kernings_FIELDS(F, T) F(T, uint16_t, count) F(T, kerning_list, kerning)
RECORD(kernings);

#define font_FIELDS(F, T) F(T, font_info, info) F(T, font_common, common) \
    F(T, font_pages, pages) F(T, glyphs, chars) F(T, kernings, kernings)
RECORD(font);
// clang-format on
