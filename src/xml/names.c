/* The names of elements and attributes. */
#include "parts.h"
#include "plain.h"

static bool is_in(const uint16_t (*ranges)[2], size_t count, uint32_t character)
{
    for (size_t at = 0; at < count; at++)
        if (character >= ranges[at][0] && character <= ranges[at][1])
            return true;
    return false;
}

/* The letters of the first four editions of XML 1.0, which most parsers follow, by whole blocks. */
static bool may_be_in_name(uint32_t character, bool is_first)
{
    static const uint16_t letters[][2] = {
        {':', ':'},       {'A', 'Z'},       {'_', '_'},       {'a', 'z'},       {0xc0, 0xd6},
        {0xd8, 0xf6},     {0xf8, 0x2c1},    {0x386, 0x386},   {0x388, 0x11f9},  {0x1e00, 0x1ffc},
        {0x2126, 0x212e}, {0x2180, 0x2182}, {0x3007, 0x3007}, {0x3021, 0x3029}, {0x3041, 0x3094},
        {0x30a1, 0x30fa}, {0x3105, 0x312c}, {0x4e00, 0x9fa5}, {0xac00, 0xd7a3}};
    static const uint16_t followers[][2] = {{'-', '.'},       {'0', '9'},       {0xb7, 0xb7},
                                            {0x2d0, 0x2d1},   {0x300, 0x361},   {0x387, 0x387},
                                            {0x20d0, 0x20e1}, {0x3005, 0x3005}, {0x302a, 0x3035},
                                            {0x3099, 0x309e}, {0x30fc, 0x30fe}};
    return is_in(letters, sizeof letters / sizeof *letters, character) ||
           (!is_first && is_in(followers, sizeof followers / sizeof *followers, character));
}

/* The usual name: ASCII, and all in the window. */
static bool take_plain_name(dp_input *input)
{
    const char *at = input->cursor;
    if (input->is_buffered || at == input->end || !dp_xml_is_plain_letter(*at))
        return false;
    while (++at != input->end) {
        if (dp_xml_is_plain_in_name(*at))
            continue;
        if ((uint8_t)*at >= 0x80)
            return false;
        dp_input_borrow_run(input, at);
        return true;
    }
    return false;
}

DP_NOINLINE static dp_status take_any_name(dp_input *input)
{
    while (dp_input_peek(input) != DP_INPUT_END) {
        size_t before = dp_input_offset(input);
        uint32_t character;
        DP_TRY(dp_input_decode(input, &character));
        if (!may_be_in_name(character, input->spilled == 0)) {
            dp_input_seek(input, before);
            break;
        }
        DP_TRY(dp_input_spill_character(input, character));
    }
    return input->spilled > 0 ? DP_OK : dp_input_unexpected(input, "a name");
}

dp_status dp_xml_take_name(dp_input *input, dp_xml_name *name)
{
    name->offset = dp_input_offset(input);
    input->spilled = 0;
    if (!DP_SHORT_CUTS || !take_plain_name(input))
        DP_TRY(take_any_name(input));
    name->length = dp_input_offset(input) - name->offset;
    return DP_OK;
}

dp_status dp_xml_recall(dp_lexer *lexer, dp_xml_name name)
{
    size_t offset = dp_input_offset(&lexer->input);
    dp_input_seek(&lexer->input, name.offset);
    DP_TRY(dp_xml_take_name(&lexer->input, &name));
    dp_input_seek(&lexer->input, offset);
    return DP_OK;
}

/* Bytes of the source, in the window or else in `copy`. NULL if they cannot be read. */
static const char *bytes_at(dp_input *input, size_t byte_offset, size_t count, char *copy)
{
    size_t within = byte_offset - input->window_offset;
    size_t size = (size_t)(input->end - input->window);
    if (!dp_input_is_wide(input) && within <= size && count <= size - within)
        return input->window + within;
    return dp_input_fetch(input, byte_offset, copy, count) ? copy : NULL;
}

bool dp_xml_names_match(dp_input *input, dp_xml_name left, dp_xml_name right)
{
    if (left.length != right.length)
        return false;
    unsigned shift = dp_input_is_wide(input);
    char copies[2][24];
    for (size_t at = 0; at < left.length << shift; at += sizeof *copies) {
        size_t count = (left.length << shift) - at;
        count = count < sizeof *copies ? count : sizeof *copies;
        const char *first = bytes_at(input, (left.offset << shift) + at, count, copies[0]);
        const char *second = bytes_at(input, (right.offset << shift) + at, count, copies[1]);
        if (!first || !second || dp_memcmp(first, second, count) != 0)
            return false;
    }
    return true;
}

bool dp_xml_is_plumbing(dp_span name)
{
    return name.length > 4 && name.bytes[0] == 'x' &&
           (dp_span_is(name, "xmlns") || dp_span_starts_with(name, "xmlns:") ||
            dp_span_starts_with(name, "xml:") || dp_span_is(name, "xsi:schemaLocation") ||
            dp_span_is(name, "xsi:noNamespaceSchemaLocation"));
}
