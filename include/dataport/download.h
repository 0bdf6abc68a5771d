/* Downloads: what the tool's `pack` writes, mounted on a shipped game with no text parser.
 *
 *     static DP_PACK(extra, 1024);
 *
 *     dp_source file = {.name = "piranha", .bytes = received, .size = length};
 *     if (dp_mount_download(&library, &extra, &file, NULL, &error) != DP_OK) report(&error);
 *
 * A download adds definitions and changes those of earlier packs. It is an ordinary pack once it is
 * mounted, and dp_unmount undoes all of it. */
#ifndef DATAPORT_DOWNLOAD_H
#define DATAPORT_DOWNLOAD_H

#include <dataport/library.h>

DP_BEGIN_C_

/* Its members are public, and zero is each one's default. All are borrowed for the call. */
typedef struct dp_download_options {
    const char *prefix; /* goes in front of each new name; other names try it first */
    dp_arena *scratch;  /* for staging, in place of the pack's own free space */
} dp_download_options;

#define dp_mount_download DP_LINKED_(dp_mount_download)

/* All or nothing. The source need last only for the call. Besides the failures of dp_mount:
 *
 *     DP_BAD_SYNTAX     it is cut off or damaged
 *     DP_UNSUPPORTED    a newer release wrote it
 *     DP_NOT_FOUND      it changes or refers to a definition that is absent
 *     DP_READ_ONLY      it changes a baked definition that is not patchable */
dp_status dp_mount_download(dp_library *library, dp_pack *pack, const dp_source *source,
                            const dp_download_options *options, dp_error *error);

DP_END_C_

#endif
