/* A game's tool with one more command, `dump-all FILE...`, which prints what baked.c does. */
#include <string.h>

#include <dataport/tool_stdio.h>

#include "board.h"
#include "dump.h"

#define FILES_MAX 4

static int dump_all(char **paths, size_t count)
{
    static char text[FILES_MAX][256 * 1024];
    dp_source files[FILES_MAX] = {{0}};
    for (size_t i = 0; i < count; i++) {
        if (i == FILES_MAX || !board_read_file(paths[i], text[i], sizeof text[i], &files[i].size))
            return 2;
        files[i].name = paths[i];
        files[i].bytes = text[i];
    }
    dp_error error;
    const dp_tool *tool = &game_tool;
    if (dp_mount(tool->library, tool->pack, files, count, &tool->mount_options, &error) == DP_OK)
        return dump_pack(tool->library, tool->pack);
    dp_error_print(&error, board_sink());
    return 1;
}

int main(int argc, char **argv)
{
    if (argc > 2 && strcmp(argv[1], "dump-all") == 0)
        return dump_all(argv + 2, (size_t)argc - 2);
    return dp_tool_main(&game_tool, argc, argv);
}
