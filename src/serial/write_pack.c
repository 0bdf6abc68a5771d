/* Packs and patch files, which the caller puts together piece by piece. */
#include "write_steps.h"

/* Keeps the key for the path of a failure. */
static bool begin_member(dp_writer *writer, const char *key)
{
    if (writer->out.status != DP_OK)
        return false;
    if (writer->depth != 0)
        writer->frames[writer->depth - 1].tag = key;
    return true;
}

static void open_empty(dp_writer *writer, dp_label label, dp_shape shape)
{
    if (dp_writer_push(writer, &label, shape))
        writer->format->syntax->open(&writer->out, &label, shape);
}

static void write_attribute(dp_writer *writer, const char *key, const char *text)
{
    dp_label label = dp_label_of(key, DP_ROLE_ATTRIBUTE);
    dp_writer_string(writer, &label, text);
}

void dp_writer_open_pack(dp_writer *writer)
{
    open_empty(writer, dp_label_of("pack", DP_ROLE_ITEM), DP_SHAPE_LIST);
}

void dp_writer_open_definition(dp_writer *writer, const char *name, const dp_type *type)
{
    if (!begin_member(writer, name))
        return;
    const char *type_name = dp_type_name(type);
    open_empty(writer, dp_label_of(type_name, DP_ROLE_ITEM), DP_SHAPE_OBJECT);
    write_attribute(writer, "_name", name);
    if (!writer->format->is_element_name || !writer->format->is_element_name(type_name))
        write_attribute(writer, "_type", type_name);
}

void dp_writer_open_object(dp_writer *writer)
{
    open_empty(writer, dp_label_of("pack", DP_ROLE_ITEM), DP_SHAPE_OBJECT);
}

void dp_writer_fields(dp_writer *writer, const dp_type *type, const void *data)
{
    for (dp_fields fields = dp_fields_of(type); dp_fields_next(&fields);) {
        const dp_field_ *field = fields.field;
        dp_label label = {field->key, field->key_length, DP_ROLE_FIELD};
        if (dp_writer_wants(writer, field) && begin_member(writer, field->key))
            dp_writer_walk(writer, &label, field->type, (const char *)data + field->offset,
                           field->flags);
    }
}

void dp_writer_entry(dp_writer *writer, const char *key, const dp_type *type, const void *value)
{
    dp_label label = dp_label_of(key, DP_ROLE_ENTRY);
    if (begin_member(writer, key))
        dp_writer_walk(writer, &label, type, value, 0);
}

void dp_writer_open_member(dp_writer *writer, const char *key, dp_role role)
{
    if (begin_member(writer, key))
        open_empty(writer, dp_label_of(key, role), DP_SHAPE_OBJECT);
}
