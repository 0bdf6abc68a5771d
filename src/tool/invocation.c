#include "invocation.h"

#include <stdarg.h>

#include "../core/arena.h"
#include "../core/control.h"
#include "../core/text.h"
#include "../formats/formats.h"

/* The characters shown on either side of the fault, since a file may be one long line. */
#define CONTEXT 60

void dp_tool_print(dp_sink sink, ...)
{
    va_list texts;
    va_start(texts, sink);
    for (const char *text; (text = va_arg(texts, const char *));)
        dp_sink_put(sink, text);
    va_end(texts);
}

static bool ends_line(char byte)
{
    return byte == '\n' || byte == '\r';
}

static dp_span find_line(const dp_source *file, uint32_t number)
{
    const char *bytes = file->bytes;
    size_t start = dp_span_starts_with((dp_span){bytes, file->size}, "\xef\xbb\xbf") ? 3 : 0;
    for (; start < file->size && number > 1; start++) {
        bool is_pair = bytes[start] == '\r' && start + 1 < file->size && bytes[start + 1] == '\n';
        number -= ends_line(bytes[start]) && !is_pair;
    }
    size_t end = start;
    while (end < file->size && !ends_line(bytes[end]))
        end++;
    return (dp_span){bytes + start, end - start};
}

static bool is_utf16(const dp_source *file)
{
    const unsigned char *bytes = file->bytes;
    return file->size >= 2 && (bytes[0] == 0 || bytes[1] == 0 || bytes[0] >= 0xfe);
}

/* Prints the line around the column, or else blanks up to it. A file's control characters must not
 * reach the terminal. */
static void print_excerpt(dp_sink sink, dp_span line, size_t column, bool as_blanks)
{
    size_t first = column > CONTEXT ? column - CONTEXT : 1;
    size_t last = as_blanks ? column - 1 : column + CONTEXT;
    dp_tool_print(sink, first > 1 && !as_blanks ? " ..." : "    ", NULL);
    for (size_t at = 0, number = 1; at < line.length && number <= last; number++) {
        const char *bytes = line.bytes + at;
        size_t length = dp_utf8_width(bytes, line.length - at);
        unsigned char lead = (unsigned char)bytes[0];
        bool is_control = dp_control_width(bytes, line.length - at) > 0;
        at += length > 0 ? length : 1;
        if (number < first)
            continue;
        if (lead == '\t' || as_blanks)
            dp_tool_print(sink, lead == '\t' ? "\t" : " ", NULL);
        else if (is_control || length == 0)
            dp_tool_print(sink, "?", NULL);
        else
            sink.write(sink.context, bytes, length);
    }
    dp_tool_print(sink, as_blanks ? "^\n" : "\n", NULL);
}

void dp_tool_report(void *context, const dp_error *error)
{
    dp_invocation *call = context;
    dp_sink sink = call->io->errors;
    call->error_count++;
    if (!error->file && error->line == 0)
        dp_tool_print(sink, call->program, ": ", NULL);
    (void)dp_error_print(error, sink);
    if (!call->io->errors_to_terminal || error->line == 0 || error->column == 0)
        return;
    for (const dp_source *file = call->files;
         file < call->files + call->file_count + call->base_count; file++) {
        if (file->name == error->file && file->bytes && !is_utf16(file)) {
            dp_span line = find_line(file, error->line);
            print_excerpt(sink, line, error->column, false);
            print_excerpt(sink, line, error->column, true);
            return;
        }
    }
}

dp_status dp_tool_mount_files(dp_invocation *call, dp_pack *pack, const dp_source *files,
                              size_t count, dp_mount_options options)
{
    options.scratch = call->io->scratch;
    options.on_error = dp_tool_report;
    options.context = call;
    dp_status status = dp_mount_as(dp_tool_formats, call->tool->library, pack, files, count,
                                   &options, &call->error);
    if (status != DP_OK && call->error_count == 0)
        dp_tool_report(call, &call->error);
    return status;
}

/* The base is the game's own pack, so --prefix is not for it. */
dp_status dp_tool_mount_base(dp_invocation *call)
{
    if (call->base_count == 0)
        return DP_OK;
    size_t size = dp_arena_room(call->io->scratch) / 4;
    call->base = dp_pack_over("base", dp_arena_keep(call->io->scratch, size, 1), size);
    dp_mount_options options = call->options;
    options.prefix = call->tool->mount_options.prefix;
    return dp_tool_mount_files(call, &call->base, call->files + call->file_count, call->base_count,
                               options);
}

bool dp_tool_next_definition(const dp_invocation *call, dp_definition *each)
{
    while (dp_library_next(call->tool->library, NULL, each))
        if (each->pack == &call->base || each->pack == call->tool->pack)
            return true;
    return false;
}

int dp_tool_misused(dp_invocation *call)
{
    dp_tool_report(call, &call->error);
    dp_tool_print(call->io->errors, "Try \"", call->program, " ",
                  call->command ? call->command : "", call->command ? " " : "", "--help\".\n",
                  NULL);
    return DP_EXIT_BAD_USAGE;
}
