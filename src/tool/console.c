/* The `console` command. */
#include "job.h"

#define LINE_SIZE ((size_t)4096)

static dp_status converse(dp_job *job, dp_console *console, dp_pack *upload)
{
    const dp_tool_io *io = job->io;
    dp_library *library = job->tool->library;
    dp_pack *const packs[] = {job->tool->pack, upload, NULL};
    dp_console_options options = {.is_terminal = io->input_is_terminal,
                                  .context = job->tool->context,
                                  .library = library,
                                  .packs = packs,
                                  .mount_options = &job->options};
    dp_console_start(console, library->manager, io->output, &options);
    char input[512];
    size_t count;
    do
        count = io->read(io->context, input, sizeof input);
    while (count > 0 && dp_console_feed(console, input, count));
    dp_console_finish(console);

    /* Either pack may refer to the other, and neither may outlive the scratch. */
    for (size_t turn = 0; turn < 3; turn++)
        (void)dp_unmount(library, packs[turn % 2], NULL);
    return DP_OK;
}

dp_status dp_tool_console(dp_job *job)
{
    dp_arena *scratch = job->io->scratch;
    DP_TRY(dp_tool_mount(job));
    char *text = dp_arena_keep(scratch, 2 * (LINE_SIZE + 1), 1);
    size_t share = dp_arena_room(scratch) / 4;
    dp_session_ session = {0};
    dp_console console = {.text = text,
                          .line_size = LINE_SIZE,
                          .memory = dp_arena_keep(scratch, share, 1),
                          .memory_size = share,
                          .groups = {DP_ALL_COMMANDS, job->tool->commands},
                          .session = &session};
    void *bytes = dp_arena_keep(scratch, share, 1);
    if (!text || !console.memory || !bytes)
        return dp_arena_fail(scratch, &job->error);
    dp_pack upload = dp_pack_over("upload", bytes, share);
    return converse(job, &console, &upload);
}
