/* Writing one value to a buffer or a sink. */
#include "write_steps.h"

typedef struct text_buffer {
    char *text;
    size_t size;
    size_t length; /* also of what did not fit */
} text_buffer;

static bool append(void *context, const char *bytes, size_t count)
{
    text_buffer *buffer = context;
    if (buffer->length + count < buffer->size)
        dp_memcpy(buffer->text + buffer->length, bytes, count);
    buffer->length += count;
    return true;
}

static dp_status write_once(const dp_write_format *format, const dp_property *value, dp_sink sink,
                            const dp_write_options *options, dp_error *error)
{
    if (!value->type || !value->data)
        return DP_FAIL(error, DP_NOT_FOUND, "there is no value to write");
    dp_writer writer;
    dp_writer_start(&writer, format, sink, options, error);
    dp_writer_value(&writer, value->type, value->data);
    return dp_writer_finish(&writer);
}

dp_status dp_write_to_buffer(const dp_write_format *format, const dp_property *value, char *text,
                             size_t size, size_t *length, const dp_write_options *options,
                             dp_error *error)
{
    DP_ASSERT(text || size == 0, "give a buffer, or a size of 0");
    text_buffer buffer = {text, size, 0};
    dp_status status = write_once(format, value, (dp_sink){append, &buffer}, options, error);
    if (length)
        *length = status == DP_OK ? buffer.length : 0;
    if (status == DP_OK && buffer.length >= size)
        status = DP_FAIL(error, DP_FULL, "the text needs %zu bytes, and the buffer has %zu",
                         buffer.length + 1, size);
    if (size != 0)
        text[status == DP_OK ? buffer.length : 0] = '\0';
    return status;
}

dp_status dp_write_to_sink(const dp_write_format *format, const dp_property *value, dp_sink sink,
                           const dp_write_options *options, dp_error *error)
{
    DP_ASSERT(sink.write, "a sink needs a write function");
    DP_TRY(write_once(format, value, (dp_sink){NULL, NULL}, options, error));
    return write_once(format, value, sink, options, error);
}
