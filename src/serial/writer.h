/* The one writer, for modules that build a document out of several values.
 *
 *     dp_writer writer;
 *     dp_writer_start(&writer, &dp_json_format, sink, options, error);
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

#include "../core/emit.h"
#include "../property/walk.h"

typedef struct dp_writer dp_writer;
typedef struct dp_write_format dp_write_format;

/* Naming one of these is what links its syntax. */
extern const dp_write_format dp_json_format;
extern const dp_write_format dp_xml_format;

/* An open object or collection. */
typedef struct dp_write_frame {
    dp_children children; /* it has no type if the caller opened it */
    const char *name;
    const char *tag; /* a polymorphic value's, or the key that the caller gave last */
    uint8_t role;
    uint8_t shape;
    uint8_t layout;
    uint8_t item_name_length;
} dp_write_frame;

struct dp_writer {
    const dp_write_format *format;
    dp_write_options options;
    /* The caller may set this to include DP_NOT_SAVED fields, but for private ones like `table_`.
     */
    bool writes_unsaved;
    unsigned depth;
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

#endif
