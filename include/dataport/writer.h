/* Writing any described value as JSON or XML that reads back bit for bit.
 *
 *     char text[256];
 *     dp_write_json(DP_PROPERTY(tripod, &chase), text, sizeof text, NULL, NULL, &error);
 *
 * A value that no file could give back is refused, with its path in the error:
 *
 *     DP_BAD_VALUE      NaN, infinity, or in XML a character or a name that it cannot carry
 *     DP_BAD_ENCODING   a string that is not UTF-8
 *     DP_TOO_LONG       a char[N] without a NUL
 *     DP_NOT_FOUND      a reference without a name
 *     DP_TOO_DEEP       nesting past DP_CONFIG_MAX_DEPTH
 *     DP_UNSUPPORTED    an opaque value, or a float in a build without them
 *
 * These calls keep no pointer and use no memory but the stack. */
#ifndef DATAPORT_WRITER_H
#define DATAPORT_WRITER_H

#include <dataport/property.h>

DP_BEGIN_C_

/* Its members are public, and zero is each one's default. All are borrowed for the call. */
typedef struct dp_write_options {
    bool compact; /* no indentation and no line ends */
    /* The name of what a reference points to, or NULL if it has none. `type` is the reference's
     * declared type. The name need only last until the next call. */
    const char *(*name_of)(void *context, const dp_type *type, const void *object);
    void *context;
} dp_write_options;

#define dp_write_as DP_LINKED_(dp_write_as)
#define dp_write_json DP_LINKED_(dp_write_json)
#define dp_write_xml DP_LINKED_(dp_write_xml)
#define dp_write_json_to DP_LINKED_(dp_write_json_to)
#define dp_write_xml_to DP_LINKED_(dp_write_xml_to)

/* Fills `text` with the value and a NUL. *length, if asked for, is the length without the NUL.
 * When `size` is too small the status is DP_FULL and *length + 1 is the size needed; `text` may be
 * NULL if `size` is 0. Any other failure sets *length to 0. Every failure leaves `text` empty. */
dp_status dp_write_json(dp_property value, char *text, size_t size, size_t *length,
                        const dp_write_options *options, dp_error *error);
dp_status dp_write_xml(dp_property value, char *text, size_t size, size_t *length,
                       const dp_write_options *options, dp_error *error);

/* Gives the text to a sink in pieces, with no NUL. The whole value is checked first, so the sink
 * gets nothing of one that is refused. If the sink refuses, it is not called again and the status
 * is DP_IO_FAILED. */
dp_status dp_write_json_to(dp_property value, dp_sink sink, const dp_write_options *options,
                           dp_error *error);
dp_status dp_write_xml_to(dp_property value, dp_sink sink, const dp_write_options *options,
                          dp_error *error);

/* The same in any format. */
dp_status dp_write_as(const dp_format *format, dp_property value, dp_sink sink,
                      const dp_write_options *options, dp_error *error);

DP_END_C_

#endif
