/* Definitions and packs: constant instances, loaded from files and published as dataports.
 *
 *     DP_FAMILY(parts, DP_POOLED(weapon, 64));
 *     DP_LIBRARY(library, &ports, &parts);
 *     DP_PACK(base, 4096);
 *
 *     dp_source file = dp_source_from_text("weapons.json", text);
 *     dp_error error;
 *     if (dp_mount(&library, &base, &file, 1, NULL, &error) != DP_OK) report(&error);
 */
#ifndef DATAPORT_LIBRARY_H
#define DATAPORT_LIBRARY_H

#include <dataport/manager.h>
#include <dataport/pool.h>

DP_BEGIN_C_

typedef struct dp_library {
    dp_manager *manager;
    const dp_family *family;
} dp_library;

typedef struct dp_pack {
    dp_arena arena;
    dp_library *library;
    struct dp_definition_ *newest;
} dp_pack;

/* Defines a library that keeps definitions in `family`'s pools and publishes them in `manager`. */
#define DP_LIBRARY(name, manager, family) dp_library name = {manager, family}

/* Defines a place to mount one pack, with `size` bytes for its names, strings and lists. */
#define DP_PACK(name, size) dp_pack name = {DP_ARENA_OF_(name, size), NULL, NULL}

/* Its members are public, and zero is each one's default. */
typedef struct dp_mount_options {
    const dp_type *default_type; /* for a definition that names no type */
    bool strict;                 /* refuse everything but RFC 8259 and exact spellings */
    bool skip_unknown;           /* skip keys that name no field */
} dp_mount_options;

/* Loads the files as one pack and publishes each definition as a read-only dataport, all or
 * nothing. The files need last only for the call. `options` may be NULL. */
#define dp_mount DP_LINKED_(dp_mount)
dp_status dp_mount(dp_library *library, dp_pack *pack, const dp_source *files, size_t file_count,
                   const dp_mount_options *options, dp_error *error);

DP_END_C_

#endif
