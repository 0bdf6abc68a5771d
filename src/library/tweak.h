/* What the console and the tool need of a library beyond its public calls. */
#ifndef DP_LIBRARY_TWEAK_H
#define DP_LIBRARY_TWEAK_H

#include <dataport/library.h>

#include "../core/arena.h"

/* Describes the library's definition at `object`. False if there is none. */
bool dp_definition_at(const dp_library *library, const void *object, dp_definition *found);

/* The `given` argument of DP_BAKED_ABSTRACT_V1 for an abstract definition. */
const char *dp_definition_given(const dp_definition *definition);

/* Describes the definition that it extends. False if none in its own pack. */
bool dp_definition_parent(const dp_definition *definition, dp_definition *parent);

/* What the pack was loaded with: "" and "_patch" by default. Good until it is next reloaded. */
const char *dp_pack_prefix(const dp_pack *pack);
const char *dp_pack_patch_key(const dp_pack *pack);

/* Changes at every mount, reload and unmount. */
DP_INLINE uint32_t dp_pack_version(const dp_pack *pack)
{
    return pack->version;
}

/* Sets *target to the definition that a reference to a `base` names. `holder` is the pack that
 * will keep the reference, whose prefix is tried first and which then needs the target's pack;
 * NULL if it is kept elsewhere. Fails with DP_NOT_FOUND, DP_WRONG_TYPE or DP_CYCLE, and a cause. */
dp_status dp_library_resolve(const dp_library *library, dp_pack *holder, dp_span name,
                             const dp_type *base, const void **target, dp_error *error);

/* A tweak writes in place to a definition that is not baked. No other definition shares its lists
 * or their items. New strings and lists go in this arena, until the pack is next reloaded. */
DP_INLINE dp_arena *dp_tweak_arena(const dp_definition *definition)
{
    return &definition->pack->arena;
}

/* Call after writing: runs the type's `finish` hook and marks the dataport as changed. If the hook
 * refuses, the caller puts the old value back and calls this again. */
dp_status dp_tweak_finish(const dp_definition *definition, dp_error *error);

#endif
