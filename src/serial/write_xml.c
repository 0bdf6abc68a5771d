/* Laying a value out as XML, so that the reader's rules for unclear cases give it back. */
#include "../xml/emitter.h"
#include "write_steps.h"

static bool has_field(const dp_type *type, dp_span name)
{
    size_t ordinal;
    return type->kind == DP_KIND_OBJECT && dp_find_field(type, name, false, &ordinal);
}

/* Whether a child of that name would be taken for part of an item, or for an item's type. */
static bool is_taken(const dp_type *item, dp_span name)
{
    if (item->kind != DP_KIND_POLYMORPHIC)
        return has_field(item, name);
    const dp_variant_info_ *variant = &item->as.variant;
    for (size_t at = 0; at < dp_family_count(variant->family); at++) {
        const dp_type *member = dp_family_type(variant->family, at);
        if (has_field(member, name) || dp_span_is_folded(name, dp_type_name(member)))
            return true;
    }
    return has_field(item->item, name) || (variant->tag && dp_span_is_folded(name, variant->tag));
}

static void arrange_list(dp_write_frame *frame, const dp_type *type, unsigned flags)
{
    if (flags & DP_FIELD_XML_REPEATED_ && frame->role == DP_ROLE_FIELD) {
        frame->layout = DP_LAYOUT_REPEATED;
        return;
    }
    while (frame->item_name_length < DP_ITEM_NAME_MAX &&
           is_taken(type->item, dp_item_name(frame->item_name_length)))
        frame->item_name_length++;
}

static bool is_blank(dp_span text)
{
    for (size_t at = 0; at < text.length; at++)
        if ((uint8_t)text.bytes[at] > ' ')
            return false;
    return true;
}

/* Text that is empty or only white space could not be told from no text at all. */
static bool shows_as_text(const dp_type *type, const void *data)
{
    if (type->kind == DP_KIND_STRING)
        return !is_blank(dp_load_string(type, data));
    if (type->kind == DP_KIND_ARRAY || type->kind == DP_KIND_LIST)
        return dp_writes_as_numbers(type->item) && dp_list_count(type, data) != 0;
    return dp_type_is_number(type) && type->kind != DP_KIND_FLAGS;
}

static bool shows_as_attribute(const dp_field_ *field)
{
    const dp_type *type = field->type;
    return type->kind <= DP_KIND_ACCESSOR && dp_xml_emits_name(field->key);
}

/* Where the text cannot stand beside attributes, its field is a child like any other. */
static void arrange_object(const dp_writer *writer, dp_write_frame *frame)
{
    size_t texts = 0;
    for (dp_fields fields = dp_fields_of(frame->children.fields.type); dp_fields_next(&fields);) {
        const dp_field_ *field = fields.field;
        if (!dp_writer_wants(writer, field))
            continue;
        bool is_text = field->flags & DP_FIELD_XML_TEXT_;
        if (is_text ? !shows_as_text(field->type, frame->children.base + field->offset)
                    : !shows_as_attribute(field))
            return;
        texts += is_text;
    }
    if (texts == 1 && (!frame->tag || dp_xml_emits_name(frame->tag)))
        frame->layout = DP_LAYOUT_ATTRIBUTES;
}

static void arrange(const dp_writer *writer, dp_write_frame *frame, const dp_type *type,
                    unsigned flags)
{
    if (frame->shape != DP_SHAPE_OBJECT)
        arrange_list(frame, type, flags);
    else if (type->kind != DP_KIND_DICT)
        arrange_object(writer, frame);
}

const dp_write_format dp_xml_format = {&dp_xml_emitter, arrange, dp_xml_emits_name, true};

dp_status dp_write_xml(dp_property value, char *text, size_t size, size_t *length,
                       const dp_write_options *options, dp_error *error)
{
    return dp_write_to_buffer(&dp_xml_format, &value, text, size, length, options, error);
}

dp_status dp_write_xml_to(dp_property value, dp_sink sink, const dp_write_options *options,
                          dp_error *error)
{
    return dp_write_to_sink(&dp_xml_format, &value, sink, options, error);
}
