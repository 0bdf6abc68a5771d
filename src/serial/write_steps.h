/* What the writer's own files share. */
#ifndef DP_SERIAL_WRITE_STEPS_H
#define DP_SERIAL_WRITE_STEPS_H

#include "../property/value.h"
#include "writer.h"

/* dp_write_frame.layout */
enum {
    DP_LAYOUT_NESTED,
    DP_LAYOUT_REPEATED,   /* a list whose items take its place and its label */
    DP_LAYOUT_ATTRIBUTES, /* an object whose fields are attributes, but for its DP_XML_TEXT one, */
    DP_LAYOUT_TEXT        /* which a second pass writes */
};

struct dp_write_format {
    const dp_emit_syntax *syntax;
    /* These are NULL where a syntax has no choice to make. `arrange` may change the layout, the
     * shape and the item name of a frame that is about to open for a `type` with a field's `flags`.
     */
    void (*arrange)(const dp_writer *writer, dp_write_frame *frame, const dp_type *type,
                    unsigned flags);
    bool (*is_element_name)(const char *name);
    bool trims_names;
};

/* Items are called `item`, with as many underscores after it as set that apart from other names.
 * The reader takes no name that starts so for a misspelt type. */
#define DP_ITEM_NAME_MIN 4
#define DP_ITEM_NAME_MAX 8

DP_INLINE dp_span dp_item_name(size_t length)
{
    static const char names[][DP_ITEM_NAME_MAX + 1] = {"item", "item_", "item__", "item___",
                                                       "item____"};
    return (dp_span){names[length - DP_ITEM_NAME_MIN], length};
}

DP_INLINE dp_label dp_label_of(const char *name, dp_role role)
{
    return (dp_label){name, dp_strlen(name), role};
}

/* Whether a list of these is a row. */
DP_INLINE bool dp_writes_as_numbers(const dp_type *item)
{
    return item->kind == DP_KIND_INTEGER || item->kind == DP_KIND_FIXED ||
           item->kind == DP_KIND_FLOAT;
}

DP_INLINE bool dp_writer_wants(const dp_writer *writer, const dp_field_ *field)
{
    if (field->flags & DP_FIELD_NOT_SAVED_ &&
        (!writer->writes_unsaved ||
         (field->key_length && field->key[field->key_length - 1] == '_')))
        return false;
    return field->type->kind != DP_KIND_OPAQUE;
}

/* Fails, and is false, if another level would pass the depth limit. */
bool dp_writer_may_nest(dp_writer *writer);

/* Adds a frame with no children, and writes nothing. NULL after a failure. */
dp_write_frame *dp_writer_push(dp_writer *writer, const dp_label *label, dp_shape shape);

/* Writes a whole value of any kind. `flags` are its field's. */
void dp_writer_walk(dp_writer *writer, const dp_label *label, const dp_type *type, const void *data,
                    unsigned flags);

/* Writes a value of a kind before DP_KIND_POLYMORPHIC. */
void dp_writer_scalar(dp_writer *writer, const dp_label *label, const dp_type *type,
                      const void *data);

void dp_writer_string(dp_writer *writer, const dp_label *label, const char *text);
void dp_writer_null(dp_writer *writer, const dp_label *label);

/* Fails, and is false, for the text of a char[N] that has no NUL. */
bool dp_writer_check_length(dp_writer *writer, const dp_type *type, dp_span text);

/* The public calls, for either format. */
dp_status dp_write_to_buffer(const dp_write_format *format, const dp_property *value, char *text,
                             size_t size, size_t *length, const dp_write_options *options,
                             dp_error *error);
dp_status dp_write_to_sink(const dp_write_format *format, const dp_property *value, dp_sink sink,
                           const dp_write_options *options, dp_error *error);

#endif
