/* The shipping game: definitions are baked, a download adds to them, and no parser is linked. */
#include "../content.h"
#include "board.h"
#include "delivery.h"

extern const dp_baked_pack racer_pack;

DP_FAMILY(definitions, DP_POOLED(ship_class, 4));
DP_LIBRARY(library, &ports, &definitions);
static DP_PACK(download, 400 * sizeof(void *));

static char received[1024];
static dp_source file = {.name = "the download", .bytes = received};
static dp_definition announced;

dp_status content_mount(dp_error *error)
{
    static dp_pack base;
    file.size = delivery_fetch(received, sizeof received);
    return dp_mount_baked(&library, &base, &racer_pack, error);
}

/* A download that is refused changes nothing, so the race goes on without it. */
const char *content_next_download(void)
{
    dp_error error;
    if (file.size > 0 && dp_mount_download(&library, &download, &file, NULL, &error) != DP_OK)
        dp_error_print(&error, board_sink());
    file.size = 0;
    dp_definition next = announced;
    if (!dp_pack_is_mounted(&download) || !dp_pack_next(&download, &next))
        return NULL;
    announced = next;
    return next.name;
}

const dp_error *content_refresh(void)
{
    return NULL;
}
