#include "bake_text.h"

#include <dataport/machine.h>

#include "../core/arena.h"
#include "../property/fields.h"
#include "../property/scalar.h"

#define WRAP_COLUMN 84
#define STRING_PIECE 64

/* How much of a definition's name goes into its identifier. */
#define IDENTIFIER_NAME_MAX 40

static void put_char(dp_baker *baker, char byte)
{
    dp_emit_char(&baker->out, byte);
    baker->column = byte == '\n' ? 0 : baker->column + 1;
}

void dp_bake_put(dp_baker *baker, const char *text)
{
    for (; *text; text++)
        put_char(baker, *text);
}

void dp_bake_line(dp_baker *baker)
{
    put_char(baker, '\n');
    for (unsigned level = 0; level < baker->indent; level++)
        dp_bake_put(baker, "    ");
}

void dp_bake_space(dp_baker *baker)
{
    if (baker->column >= WRAP_COLUMN)
        dp_bake_line(baker);
    else
        put_char(baker, ' ');
}

void dp_bake_unsigned(dp_baker *baker, uint64_t value)
{
    char text[DP_NUMBER_TEXT_MAX];
    text[dp_print_unsigned(value, text)] = '\0';
    dp_bake_put(baker, text);
}

/* Octal escapes always have three digits, so that a digit may follow. */
static void put_escaped(dp_baker *baker, char byte, bool needs_backslash)
{
    unsigned code = (uint8_t)byte;
    if (byte == '\n' || byte == '\t') {
        dp_bake_put(baker, byte == '\n' ? "\\n" : "\\t");
    } else if (code < ' ' || code > '~') {
        put_char(baker, '\\');
        for (int shift = 6; shift >= 0; shift -= 3)
            put_char(baker, (char)('0' + (code >> shift & 7)));
    } else {
        if (needs_backslash || byte == '\\')
            put_char(baker, '\\');
        put_char(baker, byte);
    }
}

static void put_literal(dp_baker *baker, dp_span text)
{
    put_char(baker, '"');
    baker->indent++;
    for (size_t i = 0; i < text.length; i++) {
        if (i > 0 && i % STRING_PIECE == 0) {
            put_char(baker, '"');
            dp_bake_line(baker);
            put_char(baker, '"');
        }
        char byte = text.bytes[i];
        bool starts_trigraph = byte == '?' && i > 0 && text.bytes[i - 1] == '?';
        put_escaped(baker, byte, byte == '"' || starts_trigraph);
    }
    baker->indent--;
    put_char(baker, '"');
}

static void put_char_list(dp_baker *baker, const char *bytes, size_t count)
{
    put_char(baker, '{');
    baker->indent++;
    for (size_t i = 0; i < count; i++) {
        put_char(baker, '\'');
        put_escaped(baker, bytes[i], bytes[i] == '\'');
        dp_bake_put(baker, i + 1 < count ? "'," : "'}");
        if (i + 1 < count)
            dp_bake_space(baker);
    }
    baker->indent--;
}

void dp_bake_string(dp_baker *baker, dp_span text)
{
    if (text.length <= DP_BAKE_LITERAL_MAX) {
        put_literal(baker, text);
    } else {
        dp_bake_put(baker, "DP_BAKED_ITEMS_V1(char)");
        put_char_list(baker, text.bytes, text.length + 1);
    }
}

/* An accessor's storage may have bytes after a NUL, or no NUL. */
void dp_bake_chars(dp_baker *baker, const char *bytes, size_t room)
{
    size_t length = room;
    while (length > 0 && bytes[length - 1] == '\0')
        length--;
    if (length < room && length <= DP_BAKE_LITERAL_MAX)
        put_literal(baker, (dp_span){bytes, length});
    else
        put_char_list(baker, bytes, length);
}

static bool is_word_char(char byte)
{
    return (unsigned)((byte | 0x20) - 'a') < 26 || (unsigned)(byte - '0') < 10 || byte == '_';
}

bool dp_bake_is_word(const char *text)
{
    while (is_word_char(*text))
        text++;
    return *text == '\0';
}

/* A name that had to be changed gets its index too, which keeps identifiers distinct. */
void dp_bake_identifier(dp_baker *baker, size_t index)
{
    const char *name = baker->definitions[index].name;
    dp_bake_put(baker, baker->symbol);
    dp_bake_put(baker, "_def");
    if (!dp_bake_is_word(name) || dp_strlen(name) > IDENTIFIER_NAME_MAX)
        dp_bake_unsigned(baker, index);
    put_char(baker, '_');
    for (size_t i = 0; name[i] && i < IDENTIFIER_NAME_MAX; i++)
        put_char(baker, (char)(is_word_char(name[i]) ? name[i] : '_'));
}

/* Adds to a comment, with a dot for anything that could end it or join lines. */
static void put_remark(dp_baker *baker, const char *text, bool *is_open)
{
    dp_bake_put(baker, *is_open ? " | " : " /* ");
    *is_open = true;
    for (; *text; text++)
        put_char(baker, (char)(is_word_char(*text) || *text == ' ' || *text == '-' ? *text : '.'));
}

/* Says what an integer stands for. */
static void explain(dp_baker *baker, const dp_type *type, uint64_t bits)
{
    bool is_open = false;
    if (type->kind == DP_KIND_FIXED && bits != 0) {
        char text[DP_SCALAR_TEXT_SIZE];
        dp_print_bits(type, bits, text);
        put_remark(baker, text, &is_open);
    } else if (type->kind == DP_KIND_ENUM && dp_enum_name(type, bits)) {
        put_remark(baker, dp_enum_name(type, bits), &is_open);
    } else if (type->kind == DP_KIND_FLAGS) {
        for (const char *flag; (flag = dp_take_flag(type, &bits)) != NULL;)
            put_remark(baker, flag, &is_open);
    }
    if (is_open)
        dp_bake_put(baker, " */");
}

static void put_integer(dp_baker *baker, dp_integer value, bool is_signed)
{
    if (value.negative && value.magnitude >> 63) {
        dp_bake_put(baker, "INT64_MIN"); /* its magnitude is no signed literal */
        return;
    }
    dp_bake_put(baker, value.negative ? "-" : "");
    dp_bake_unsigned(baker, value.magnitude);
    dp_bake_put(baker, !is_signed && value.magnitude > INT32_MAX ? "u" : "");
}

static dp_status put_real(dp_baker *baker, const dp_type *type, uint64_t bits)
{
    char text[DP_SCALAR_TEXT_SIZE];
    if (!DP_CONFIG_FLOATS)
        return DP_FAIL(baker->error, DP_UNSUPPORTED, "this build has no floats");
    if (dp_print_bits(type, bits, text) == 0)
        return DP_FAIL(baker->error, DP_BAD_VALUE, "NaN and infinity cannot be baked");
    const char *mark = text;
    while (*mark && *mark != '.' && *mark != 'e')
        mark++;
    dp_bake_put(baker, text);
    dp_bake_put(baker, *mark ? "" : ".0");
    dp_bake_put(baker, type->size == 4 ? "f" : "");
    return DP_OK;
}

dp_status dp_bake_number(dp_baker *baker, const dp_type *type, const void *data)
{
    uint64_t bits = dp_load_bits(type, data);
    if (type->kind == DP_KIND_FLOAT)
        return put_real(baker, type, bits);
    if (type->kind == DP_KIND_BOOL)
        dp_bake_put(baker, bits ? "true" : "false");
    else
        put_integer(baker, dp_integer_of(type, bits), dp_type_is_signed(type));
    explain(baker, type, bits);
    return DP_OK;
}

/* From a type's fields to the members of its C struct ----------------------------------------- */

static bool has_member_names(const dp_type *type)
{
    if (type->kind != DP_KIND_OBJECT)
        return !dp_type_is_counted(type) || type->members;
    for (dp_fields fields = dp_fields_of(type); dp_fields_next(&fields);)
        if (!fields.field->notes || !fields.field->notes->member)
            return false;
    return !type->parent || type->members || dp_type_is_view(type);
}

static void add_list(dp_bake_layout *layout, dp_bake_member member)
{
    const dp_type *list = member.type;
    member.name = list->members[0];
    member.offset = list->as.list.items_offset;
    member.size = dp_type_is_in_arena(list) ? sizeof(void *)
                                            : (size_t)list->as.list.capacity * list->item->size;
    layout->members[layout->count++] = member;
    member.name = list->members[1];
    member.offset = list->as.list.count_offset;
    member.size = list->detail;
    member.is_count = true;
    layout->members[layout->count++] = member;
}

static void add_member(dp_bake_layout *layout, dp_bake_member member, const dp_type *type,
                       size_t offset)
{
    member.type = type;
    member.offset = offset;
    member.size = type->size;
    if (dp_type_is_bit_field(type)) {
        const char *mask = type->shaping->with.bits;
        while (mask[member.size - 1] == 0)
            member.size--;
        for (; mask[member.offset] == 0; member.offset++)
            member.size--;
    }
    layout->members[layout->count++] = member;
}

static void add_optional(dp_bake_layout *layout, dp_bake_member member, const dp_type *type)
{
    dp_bake_member flag = member;
    flag.name = type->members[1];
    add_member(layout, flag, type->as.optional.flag, type->as.optional.flag_offset);
    member.optional = type;
    add_member(layout, member, type->item, type->shaping->offset);
}

static void add_fields(dp_bake_layout *layout)
{
    for (dp_fields fields = dp_fields_of(layout->type); dp_fields_next(&fields);) {
        const dp_field_ *field = fields.field;
        dp_bake_member member = {.name = field->notes->member,
                                 .owner = fields.owner,
                                 .field = field,
                                 .type = field->type,
                                 .offset = field->offset,
                                 .size = field->type->size};
        if (dp_type_is_counted(field->type) && !field->type->name)
            add_list(layout, member);
        else if (field->type->kind == DP_KIND_OPTIONAL)
            add_optional(layout, member, field->type);
        else if (dp_type_is_tag(field->type))
            add_member(layout, member, field->type->item, field->type->shaping->offset);
        else
            add_member(layout, member, field->type, field->offset);
    }
}

/* Of two fields on the same bytes, C lets only one be initialised. */
static bool hides(const dp_bake_member *other, const dp_bake_member *member)
{
    if (other->offset >= member->offset + member->size ||
        member->offset >= other->offset + other->size)
        return false;
    if (dp_type_is_bit_field(other->type) && dp_type_is_bit_field(member->type))
        return other < member && other->owner == member->owner &&
               dp_span_is(dp_span_of(other->name), member->name);
    if (other->size != member->size)
        return other->size > member->size;
    bool is_direct = other->type->kind != DP_KIND_ACCESSOR;
    return is_direct != (member->type->kind != DP_KIND_ACCESSOR) ? is_direct : other < member;
}

static size_t gap_at(const dp_bake_layout *layout, size_t offset)
{
    size_t end = layout->type->size;
    /* A baked machine is meant to lose `prepare_`: without it, it runs from where it lies. */
    if (layout->type == DP_TYPE(dp_machine))
        end = offsetof(dp_machine, prepare_);
    for (const dp_bake_member *next = layout->members; next < layout->members + layout->count;
         next++)
        if (next->offset + next->size > offset && next->offset < end)
            end = next->offset;
    return end > offset ? end - offset : 0;
}

static void find_overlaps_and_gaps(dp_bake_layout *layout)
{
    layout->gap = gap_at(layout, 0);
    for (size_t i = 0; i < layout->count; i++) {
        dp_bake_member *member = &layout->members[i];
        member->gap = gap_at(layout, member->offset + member->size);
        for (size_t other = 0; other < layout->count; other++)
            member->is_hidden |= hides(&layout->members[other], member);
    }
}

dp_status dp_bake_layout_of(dp_baker *baker, const dp_type *type, dp_bake_layout **layout)
{
    dp_bake_layout **link = &baker->layouts;
    while (*link && (*link)->type != type)
        link = &(*link)->next;
    *layout = *link;
    if (*layout)
        return DP_OK;
    if (!has_member_names(type))
        return DP_FAIL(baker->error, DP_UNSUPPORTED,
                       "%s has no member names: compile its description with DP_CONFIG_DOCS=1",
                       type->name);

    size_t most = 2 * (type->kind == DP_KIND_OBJECT ? dp_count_fields(type) : 1);
    *layout = dp_keep_or_fail(baker->scratch, sizeof **layout + most * sizeof(dp_bake_member),
                              _Alignof(dp_bake_layout), baker->error);
    if (!*layout)
        return DP_FULL;
    *link = dp_memset(*layout, 0, sizeof **layout);
    (*layout)->type = type;
    if (type->kind == DP_KIND_OBJECT)
        add_fields(*layout);
    else if (dp_type_is_counted(type))
        add_list(*layout, (dp_bake_member){.owner = type, .type = type});
    find_overlaps_and_gaps(*layout);
    return DP_OK;
}
