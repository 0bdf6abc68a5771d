/* What the writer and the reader of saves agree on. docs/formats.md has the whole format.
 *
 *     55799(TAG([format version, game's version, table, content, checksum]))
 *
 * A value follows its form, which says what the value itself cannot: null for nothing, n for entry
 * n of the table, -1 - n for fixed point with n fraction bits, true if the value starts with
 * its entry's number, and [form] for a collection. */
#ifndef DP_CBOR_SAVE_FORMAT_H
#define DP_CBOR_SAVE_FORMAT_H

#include "../property/store.h"
#include "../type/shapes.h"
#include "cbor_input.h"

#define DP_SAVE_FORMAT_VERSION 1
#define DP_SAVE_ITEMS 4 /* before the checksum */
#define DP_SAVE_CHECKSUM_SIZE 4

/* The self-describe tag, and all but the last byte of the inner one. */
#define DP_SAVE_START \
    "\xd9\xd9\xf7\xda" \
    "DPS"

/* The inner tag says what the content is. */
#define DP_TAG_OF(letter) (UINT32_C(0x44505300) | (letter)) /* "DPS" and the letter */
#define DP_TAG_VALUE DP_TAG_OF('V')
#define DP_TAG_SETTINGS DP_TAG_OF('S')
#define DP_TAG_WORLD DP_TAG_OF('W')
#define DP_TAG_DOWNLOAD DP_TAG_OF('D')

/* An entry of the table is [name, [key, form...]] for a struct, or [kind, [name, value...]]. */
enum {
    DP_ENTRY_ENUM,
    DP_ENTRY_FLAGS,
    DP_ENTRY_STRUCT
};

DP_INLINE bool dp_field_is_saved(const dp_field_ *field)
{
    return !(field->flags & DP_FIELD_NOT_SAVED_) && field->type->kind != DP_KIND_OPAQUE;
}

/* An array that is indexed by an enum goes by its names, so that the enum may be renumbered. */
DP_INLINE bool dp_is_saved_as_map(const dp_type *type)
{
    return type->kind == DP_KIND_DICT || (type->shaping && type->shaping->form == DP_FORM_INDEXED_);
}

/* Puts the key of a collection's item in front of the path, or else `number`. */
void dp_error_in_saved_item(dp_error *error, const dp_type *type, const char *items, size_t index,
                            size_t number);

/* Flags and their masks are saved unsigned, and no wider than their type. */
DP_INLINE uint64_t dp_flags_as_saved(const dp_type *type, uint64_t bits)
{
    return type->size == 8 ? bits : (uint32_t)bits & UINT32_MAX >> (32 - 8 * type->size);
}

/* dp_check_string, which most text passes a word at a time. The text is known to fit. */
DP_INLINE dp_status dp_check_saved_text(dp_span text, dp_error *error)
{
    if (DP_CONFIG_FAST && DP_UNALIGNED_LOADS && text.length >= 4) {
        uint32_t last = dp_load_four(text.bytes + text.length - 4);
        uint32_t odd = last | (last - 0x01010101u);
        for (size_t at = 0; at < text.length - 4; at += 4) {
            uint32_t four = dp_load_four(text.bytes + at);
            odd |= four | (four - 0x01010101u);
        }
        if (!(odd & 0x80808080u))
            return DP_OK;
    }
    return dp_check_string(DP_TYPE(dp_text), text, error);
}

#endif
