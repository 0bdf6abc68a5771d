#include "../json/emitter.h"
#include "write_steps.h"

const dp_write_format dp_json_format = {.syntax = &dp_json_emitter};

dp_status dp_write_json(dp_property value, char *text, size_t size, size_t *length,
                        const dp_write_options *options, dp_error *error)
{
    return dp_write_to_buffer(&dp_json_format, &value, text, size, length, options, error);
}

dp_status dp_write_json_to(dp_property value, dp_sink sink, const dp_write_options *options,
                           dp_error *error)
{
    return dp_write_to_sink(&dp_json_format, &value, sink, options, error);
}
