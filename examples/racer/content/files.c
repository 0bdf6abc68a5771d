/* A desktop: data/ is one pack and each file in downloads/ another, and all are watched. The
 * environment variable RACER_FOLDER says where they are, if not beside the source. */
#define _POSIX_C_SOURCE 200809L

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "../content.h"
#include "board.h"

enum {
    MAX_FILES = 3,
    FILE_SIZE = 16384,
    MAX_DOWNLOADS = 8,
    PACK_SIZE = 65536
};

typedef struct {
    dp_pack pack;
    char prefix[DP_CONFIG_NAME_MAX + 1];
    char paths[MAX_FILES][256];
    char texts[MAX_FILES][FILE_SIZE];
    dp_source files[MAX_FILES]; /* as they were last read */
    size_t file_count;
    dp_error error;
    bool is_announced;
    char memory[PACK_SIZE];
} watched_pack;

/* A reload needs room for a second copy. */
DP_FAMILY(definitions, DP_POOLED(ship_class, 64), DP_MACHINES(4));
DP_LIBRARY(library, &ports, &definitions);

static const dp_format *const formats[] = {&dp_csv, &dp_xml, &dp_json, NULL};
static watched_pack packs[1 + MAX_DOWNLOADS];
static size_t pack_count;

static watched_pack *add_pack(void)
{
    watched_pack *added = &packs[pack_count++];
    added->pack = dp_pack_over(pack_count == 1 ? "base" : added->prefix, added->memory, PACK_SIZE);
    return added;
}

static void add_file(watched_pack *watched, const char *path)
{
    size_t at = watched->file_count++;
    snprintf(watched->paths[at], sizeof watched->paths[at], "%s", path);
    watched->files[at] = (dp_source){.name = watched->paths[at], .size = SIZE_MAX};
}

/* A file that cannot be read counts as empty, which the library reports by name. */
static bool read_changes(watched_pack *watched)
{
    static char text[FILE_SIZE];
    bool has_changed = false;
    for (size_t at = 0; at < watched->file_count; at++) {
        dp_source *file = &watched->files[at];
        size_t size = 0;
        if (!board_read_file(file->name, text, sizeof text, &size))
            size = 0;
        has_changed |= size != file->size || memcmp(text, watched->texts[at], size) != 0;
        file->bytes = memcpy(watched->texts[at], text, size);
        file->size = size;
    }
    return has_changed;
}

/* Whatever fails here leaves the old values in the race. */
static void catch_up(watched_pack *watched)
{
    if (!read_changes(watched))
        return;
    dp_pack *pack = &watched->pack;
    dp_mount_options options = {.prefix = watched->prefix};
    bool is_deleted = watched != packs && access(watched->paths[0], F_OK) != 0;
    watched->error.status = DP_OK;
    if (is_deleted && dp_pack_is_mounted(pack))
        dp_unmount(&library, pack, &watched->error);
    else if (dp_pack_is_mounted(pack))
        dp_reload_as(formats, &library, pack, watched->files, watched->file_count, &options,
                     &watched->error);
    else if (!is_deleted)
        dp_mount_as(formats, &library, pack, watched->files, watched->file_count, &options,
                    &watched->error);
}

static void watch_download(const char *path)
{
    for (size_t at = 1; at < pack_count; at++)
        if (strcmp(packs[at].paths[0], path) == 0)
            return;
    if (pack_count == 1 + MAX_DOWNLOADS)
        return;
    const char *name = strrchr(path, '/') + 1;
    watched_pack *added = add_pack();
    snprintf(added->prefix, sizeof added->prefix, "%.*s", (int)(strrchr(name, '.') - name), name);
    add_file(added, path);
    catch_up(added);
}

dp_status content_mount(dp_error *error)
{
    const char *chosen = getenv("RACER_FOLDER");
    const char *folder = chosen ? chosen : RACER_FOLDER;
    if (chdir(folder) != 0)
        perror(folder);
    watched_pack *base = add_pack();
    add_file(base, "data/ships.json");
    add_file(base, "data/pilot.json");
    add_file(base, "data/handling.csv");
    catch_up(base);
    *error = base->error;
    return error->status;
}

const char *content_next_download(void)
{
    glob_t found;
    if (glob("downloads/*.*[!~]", 0, NULL, &found) == 0) {
        for (size_t at = 0; at < found.gl_pathc; at++)
            watch_download(found.gl_pathv[at]);
        globfree(&found);
    }
    for (watched_pack *each = packs + 1; each < packs + pack_count; each++) {
        if (dp_pack_is_mounted(&each->pack) && !each->is_announced) {
            each->is_announced = true;
            return each->prefix;
        }
    }
    return NULL;
}

const dp_error *content_refresh(void)
{
    const dp_error *problem = NULL;
    for (watched_pack *each = packs; each < packs + pack_count; each++) {
        catch_up(each);
        if (!problem && each->error.status != DP_OK)
            problem = &each->error;
    }
    return problem;
}
