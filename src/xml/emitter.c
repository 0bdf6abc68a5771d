/* A start tag stays open until something other than an attribute follows, which is what
 * `has_members` records. */
#include "emitter.h"

/* Editions of XML differ on names outside ASCII, and colons and `xmlns` belong to namespaces. */
bool dp_xml_emits_name(const char *name)
{
    dp_span whole = {name, 0};
    for (; name[whole.length]; whole.length++) {
        char byte = name[whole.length];
        bool may_start = (uint8_t)((byte | 0x20) - 'a') < 26 || byte == '_';
        bool may_follow = (uint8_t)(byte - '0') < 10 || byte == '-' || byte == '.';
        if (!may_start && (!may_follow || whole.length == 0))
            return false;
    }
    return whole.length != 0 && !dp_span_is(whole, "_key") && !dp_span_is(whole, "xmlns");
}

/* What stands for a byte that a reader would change or take for markup, or NULL. */
static const char *reference_for(char byte, bool in_attribute)
{
    switch (byte) {
    case '&':
        return "&amp;";
    case '<':
        return "&lt;";
    case '>':
        return "&gt;";
    case '\r':
        return "&#13;";
    case '"':
        return in_attribute ? "&quot;" : NULL;
    case '\t':
        return in_attribute ? "&#9;" : NULL;
    case '\n':
        return in_attribute ? "&#10;" : NULL;
    default:
        return NULL;
    }
}

/* Control characters, U+FFFE and U+FFFF. */
static bool is_forbidden(const char *bytes, size_t available)
{
    const uint8_t *at = (const uint8_t *)bytes;
    if (at[0] < ' ')
        return at[0] != '\t' && at[0] != '\n';
    return at[0] == 0xef && available >= 3 && at[1] == 0xbf && (at[2] | 1) == 0xbf;
}

static void put_escaped(dp_emitter *out, dp_span text, bool in_attribute)
{
    for (size_t at = 0; at < text.length;) {
        const char *reference = reference_for(text.bytes[at], in_attribute);
        if (reference) {
            dp_emit_text(out, reference);
            at++;
        } else if (is_forbidden(text.bytes + at, text.length - at)) {
            DP_EMIT_FAIL(out, DP_BAD_VALUE, "XML cannot carry the character at byte %zu", at);
            return;
        } else {
            at += dp_emit_character(out, text.bytes + at, text.length - at);
        }
    }
}

/* An attribute whose key is no name is written as a field. */
static bool is_attribute(const char *name, dp_role role)
{
    return role == DP_ROLE_ATTRIBUTE && dp_xml_emits_name(name);
}

static bool names_element(const char *name, dp_role role)
{
    return role != DP_ROLE_ENTRY && dp_xml_emits_name(name);
}

static void end_start_tag(dp_emitter *out)
{
    if (!out->has_members)
        dp_emit_char(out, '>');
    out->has_members = true;
}

static void begin_element(dp_emitter *out, const dp_label *label)
{
    if (out->depth != 0) {
        end_start_tag(out);
        if (!out->compact)
            dp_emit_line(out);
    }
    bool named = names_element(label->name, label->role);
    dp_emit_char(out, '<');
    dp_emit_text(out, named ? label->name : "item");
    if (!named && label->role != DP_ROLE_ITEM) {
        dp_emit_text(out, " _key=\"");
        put_escaped(out, (dp_span){label->name, label->length}, true);
        dp_emit_char(out, '"');
    }
    out->has_members = false;
}

static void end_element(dp_emitter *out, const char *name, dp_role role)
{
    if (out->has_members) {
        if (!out->compact && !out->after_text)
            dp_emit_line(out);
        dp_emit_text(out, "</");
        dp_emit_text(out, names_element(name, role) ? name : "item");
    } else {
        dp_emit_char(out, '/');
    }
    dp_emit_char(out, '>');
    out->has_members = true;
    out->after_text = false;
}

static void open_value(dp_emitter *out, const dp_label *label, dp_shape shape)
{
    if (is_attribute(label->name, label->role)) {
        dp_emit_char(out, ' ');
        dp_emit_text(out, label->name);
        dp_emit_text(out, "=\"");
        out->in_attribute = true;
    } else if (label->role != DP_ROLE_TEXT) {
        begin_element(out, label);
    }
    out->depth++;
    if (shape >= DP_SHAPE_NUMBER_ROW)
        out->row_separator = shape == DP_SHAPE_FLAG_ROW ? '|' : ' ';
}

static void close_value(dp_emitter *out, const char *name, dp_role role, dp_shape shape)
{
    (void)shape;
    out->depth--;
    out->row_separator = '\0';
    if (out->in_attribute) {
        dp_emit_char(out, '"');
        out->in_attribute = false;
        out->after_text = false;
    } else if (role != DP_ROLE_TEXT) {
        end_element(out, name, role);
    }
}

static void put_in_row(dp_emitter *out, dp_span text)
{
    if (out->after_text)
        dp_emit_char(out, out->row_separator);
    else if (!out->in_attribute)
        end_start_tag(out);
    out->after_text = true;
    put_escaped(out, text, out->in_attribute);
}

/* A lone scalar is a row of one, or of none when it is empty or null. */
static void put_scalar(dp_emitter *out, const dp_label *label, dp_span text, dp_spelling spelling)
{
    (void)spelling;
    if (out->row_separator) {
        put_in_row(out, text);
        return;
    }
    open_value(out, label, DP_SHAPE_NUMBER_ROW);
    if (text.length != 0)
        put_in_row(out, text);
    close_value(out, label->name, label->role, DP_SHAPE_NUMBER_ROW);
}

const dp_emit_syntax dp_xml_emitter = {open_value, close_value, put_scalar};
