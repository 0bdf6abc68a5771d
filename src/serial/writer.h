/* The writer, for modules that build a document out of several values.
 *
 *     dp_writer writer;
 *     dp_writer_start(&writer, &dp_json_writing, sink, options, error);
 *     dp_writer_open_pack(&writer);
 *     dp_writer_open_definition(&writer, "feisar", type);
 *     dp_writer_fields(&writer, type, data);
 *     dp_writer_close(&writer);
 *     dp_writer_close(&writer);
 *     return dp_writer_finish(&writer);
 *
 * After a failure the other calls do nothing, so only dp_writer_finish needs checking. The sink may
 * have had some text by then: to avoid that, write everything first to a sink without `write`.
 * Names and keys are borrowed until their value is closed. */
#ifndef DP_SERIAL_WRITER_H
#define DP_SERIAL_WRITER_H

#include <dataport/writer.h>

#include "../property/walk.h"
#include "format.h"

/* An open object or collection. */
typedef struct dp_write_frame {
    dp_children children; /* it has no type if the caller opened it */
    const char *name;
    const char *tag; /* a polymorphic value's, or the key that the caller gave last */
    uint8_t role;
    uint8_t container;
    uint8_t layout;
    uint8_t item_name_length;
} dp_write_frame;

struct dp_writer {
    const dp_write_format *format;
    dp_write_options options;
    /* Set by the caller to write DP_NOT_SAVED fields too, but for private ones like `table_`. */
    bool writes_unsaved;
    bool hides_secrets; /* set by the caller to leave DP_SECRET fields out */
    unsigned depth;
#if DP_CONFIG_FAST
    const dp_type *plain_types[8];
#endif
    dp_emitter out;
    dp_write_frame frames[DP_CONFIG_MAX_DEPTH];
};

void dp_writer_start(dp_writer *writer, const dp_write_format *format, dp_sink sink,
                     const dp_write_options *options, dp_error *error);

/* Indented text ends with a line feed, and compact text does not. */
dp_status dp_writer_finish(dp_writer *writer);

/* A whole document of one value. */
void dp_writer_value(dp_writer *writer, const dp_type *type, const void *data);

/* A list of definitions, or <pack>. */
void dp_writer_open_pack(dp_writer *writer);

/* An object that starts with `_name` and `_type`, or <type _name="">. */
void dp_writer_open_definition(dp_writer *writer, const char *name, const dp_type *type);

/* A whole document that is an object, or <pack>, for the caller to fill. */
void dp_writer_open_object(dp_writer *writer);

/* Every field of an object, as members of what is open. */
void dp_writer_fields(dp_writer *writer, const dp_type *type, const void *data);

/* One member of what is open. */
void dp_writer_entry(dp_writer *writer, const char *key, const dp_type *type, const void *value);

/* A member that is an object or a dictionary, for the caller to fill in part. `role` is
 * DP_ROLE_FIELD or DP_ROLE_ENTRY. */
void dp_writer_open_member(dp_writer *writer, const char *key, dp_role role);

void dp_writer_close(dp_writer *writer);

void dp_write_decimal(dp_writer *writer, const dp_label *label, const dp_type *type, uint64_t bits);

/* dp_write_frame.layout */
enum {
    DP_LAYOUT_NESTED,
    DP_LAYOUT_REPEATED,   /* a list whose items take its place and its label */
    DP_LAYOUT_ATTRIBUTES, /* an object whose fields are attributes, but for its DP_XML_TEXT one, */
    DP_LAYOUT_TEXT        /* which a second pass writes */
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

/* dp_field_is_hidden, with a memory of the types that have no such field. */
DP_INLINE bool dp_writer_hides(dp_writer *writer, const dp_type *owner, const dp_field_ *field)
{
#if DP_CONFIG_FAST
    const dp_type **known = &writer->plain_types[(uintptr_t)owner / sizeof *owner % 8];
    if (DP_LIKELY(*known == owner))
        return false;
    if (!dp_has_hidden_field(owner)) {
        *known = owner;
        return false;
    }
#endif
    (void)writer;
    return dp_field_is_hidden(owner, field);
}

DP_INLINE bool dp_writer_wants(const dp_writer *writer, const dp_field_ *field)
{
    if (field->flags & DP_FIELD_NOT_SAVED_ &&
        (!writer->writes_unsaved || dp_field_is_private(field)))
        return false;
    if (field->flags & DP_FIELD_SECRET_ && writer->hides_secrets)
        return false;
    return field->type->kind != DP_KIND_OPAQUE;
}

/* The public calls, for any format. */
dp_status dp_write_to_buffer(const dp_write_format *format, const dp_property *value, char *text,
                             size_t size, size_t *length, const dp_write_options *options,
                             dp_error *error);
dp_status dp_write_to_sink(const dp_write_format *format, const dp_property *value, dp_sink sink,
                           const dp_write_options *options, dp_error *error);

#endif
