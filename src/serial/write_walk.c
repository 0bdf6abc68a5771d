/* Going through a value with a stack of frames, one for each open object or collection. */
#include "write_steps.h"

void dp_writer_start(dp_writer *writer, const dp_write_format *format, dp_sink sink,
                     const dp_write_options *options, dp_error *error)
{
    dp_memset(writer, 0, offsetof(dp_writer, out.buffer));
    writer->format = format;
    if (options)
        writer->options = *options;
    writer->out.cursor = writer->out.buffer;
    writer->out.sink = sink;
    writer->out.error = error;
    writer->out.compact = writer->options.compact;
}

bool dp_writer_may_nest(dp_writer *writer)
{
    if (writer->depth == DP_CONFIG_MAX_DEPTH)
        DP_EMIT_FAIL(&writer->out, DP_TOO_DEEP, "values nest more than %zu deep",
                     (size_t)DP_CONFIG_MAX_DEPTH);
    return writer->out.status == DP_OK;
}

dp_write_frame *dp_writer_push(dp_writer *writer, const dp_label *label, dp_shape shape)
{
    if (!dp_writer_may_nest(writer))
        return NULL;
    dp_write_frame *frame = &writer->frames[writer->depth++];
    *frame = (dp_write_frame){.name = label->name,
                              .role = (uint8_t)label->role,
                              .shape = (uint8_t)shape,
                              .item_name_length = DP_ITEM_NAME_MIN};
    return frame;
}

void dp_writer_close(dp_writer *writer)
{
    if (writer->out.status != DP_OK)
        return;
    const dp_write_frame *frame = &writer->frames[--writer->depth];
    if (frame->layout != DP_LAYOUT_REPEATED)
        writer->format->syntax->close(&writer->out, frame->name, (dp_role)frame->role,
                                      (dp_shape)frame->shape);
}

static dp_shape shape_of(const dp_type *type)
{
    if (type->kind != DP_KIND_ARRAY && type->kind != DP_KIND_LIST)
        return DP_SHAPE_OBJECT;
    return dp_writes_as_numbers(type->item) ? DP_SHAPE_NUMBER_ROW : DP_SHAPE_LIST;
}

static void open_container(dp_writer *writer, const dp_label *label, const dp_type *type,
                           const void *data, unsigned flags)
{
    dp_children children;
    if (!dp_children_open(&children, type, data)) {
        dp_writer_null(writer, label);
        return;
    }
    dp_write_frame *frame = dp_writer_push(writer, label, shape_of(type));
    if (!frame)
        return;
    frame->children = children;
    if (type->kind == DP_KIND_POLYMORPHIC)
        frame->tag = dp_variant_tag(type);
    if (writer->format->arrange)
        writer->format->arrange(writer, frame, type, flags);
    if (frame->layout != DP_LAYOUT_REPEATED)
        writer->format->syntax->open(&writer->out, label, (dp_shape)frame->shape);
    if (frame->tag) {
        dp_label tag = dp_label_of(frame->tag, DP_ROLE_ATTRIBUTE);
        dp_writer_string(writer, &tag, dp_type_name(children.fields.type));
    }
}

DP_INLINE void begin_value(dp_writer *writer, const dp_label *label, const dp_type *type,
                           const void *data, unsigned flags)
{
    if (type->kind < DP_KIND_POLYMORPHIC)
        dp_writer_scalar(writer, label, type, data);
    else
        open_container(writer, label, type, data, flags);
}

/* These write or open a frame's next child, and are false when there is none. */

DP_INLINE bool step_in_object(dp_writer *writer, dp_write_frame *frame)
{
    dp_fields *fields = &frame->children.fields;
    if (!dp_fields_next(fields)) {
        if (frame->layout != DP_LAYOUT_ATTRIBUTES)
            return false;
        frame->layout = DP_LAYOUT_TEXT;
        *fields = dp_fields_of(fields->type);
        return true;
    }
    const dp_field_ *field = fields->field;
    /* A field with the tag's key would be a duplicate. */
    if (!dp_writer_wants(writer, field) ||
        (frame->tag && dp_span_is(dp_field_key(field), frame->tag)))
        return true;
    dp_label label = {field->key, field->key_length, DP_ROLE_FIELD};
    if (frame->layout != DP_LAYOUT_NESTED) {
        bool is_text = field->flags & DP_FIELD_XML_TEXT_;
        if (is_text != (frame->layout == DP_LAYOUT_TEXT))
            return true;
        label.role = is_text ? DP_ROLE_TEXT : DP_ROLE_ATTRIBUTE;
    }
    begin_value(writer, &label, field->type, frame->children.base + field->offset, field->flags);
    return true;
}

DP_INLINE bool step_in_collection(dp_writer *writer, dp_write_frame *frame)
{
    dp_children *children = &frame->children;
    if (children->taken == children->count)
        return false;
    const dp_type *collection = children->fields.type;
    const dp_type *type = collection->item;
    const char *data = children->base + (size_t)children->taken++ * type->size;
    dp_span name = dp_item_name(frame->item_name_length);
    dp_label label = {name.bytes, name.length, DP_ROLE_ITEM};
    if (collection->kind == DP_KIND_DICT) {
        name = dp_entry_key(collection, data);
        if (!dp_writer_check_length(writer, dp_dict_key_field(collection)->type, name))
            return true;
        label = (dp_label){name.bytes, name.length, DP_ROLE_ENTRY};
        type = dp_dict_value_field(collection)->type;
        data += dp_dict_value_field(collection)->offset;
    } else if (frame->layout == DP_LAYOUT_REPEATED) {
        label = dp_label_of(frame->name, (dp_role)frame->role);
    }
    begin_value(writer, &label, type, data, 0);
    return true;
}

void dp_writer_walk(dp_writer *writer, const dp_label *label, const dp_type *type, const void *data,
                    unsigned flags)
{
    const unsigned outside = writer->depth;
    if (writer->out.status == DP_OK)
        begin_value(writer, label, type, data, flags);
    while (writer->depth != outside && writer->out.status == DP_OK) {
        dp_write_frame *frame = &writer->frames[writer->depth - 1];
        bool is_object = frame->children.fields.type->kind == DP_KIND_OBJECT;
        if (!(is_object ? step_in_object(writer, frame) : step_in_collection(writer, frame)))
            dp_writer_close(writer);
    }
}

void dp_writer_value(dp_writer *writer, const dp_type *type, const void *data)
{
    const char *name = dp_type_name(type);
    dp_label label = dp_label_of(*name ? name : "value", DP_ROLE_ITEM);
    dp_writer_walk(writer, &label, type, data, 0);
}

/* A failure leaves the frames as they were, so they spell its path. */
static void blame(const dp_writer *writer)
{
    dp_error *error = writer->out.error;
    for (unsigned level = writer->depth; level-- > 0;) {
        const dp_write_frame *frame = &writer->frames[level];
        const dp_children *at = &frame->children;
        const dp_type *type = at->fields.type;
        if (!type) {
            if (frame->tag)
                dp_error_in_key(error, dp_span_of(frame->tag));
        } else if (type->kind == DP_KIND_OBJECT) {
            if (at->fields.field)
                dp_error_in_key(error, dp_field_key(at->fields.field));
        } else if (at->taken != 0 && type->kind == DP_KIND_DICT) {
            const char *entry = at->base + (size_t)(at->taken - 1) * type->item->size;
            dp_error_in_key(error, dp_entry_key(type, entry));
        } else if (at->taken != 0) {
            dp_error_in_item(error, at->taken - 1);
        }
    }
}

dp_status dp_writer_finish(dp_writer *writer)
{
    if (!writer->out.compact)
        dp_emit_char(&writer->out, '\n');
    dp_emit_flush(&writer->out);
    if (writer->out.status != DP_OK && writer->out.status != DP_IO_FAILED)
        DP_MESSAGE(blame(writer));
    return writer->out.status;
}
